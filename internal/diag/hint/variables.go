package hint

import (
	"go/ast"
	"slices"
)

// firstValue returns the value from which a variable has its type. It is nil if the
// type is written out, or if the variable is another cell's.
func (s *site) firstValue(use *ast.Ident) (first ast.Expr) {
	variable := s.Info.Uses[use]
	if variable == nil {
		return nil
	}
	for n := range ast.Preorder(s.path[0]) {
		var values []ast.Expr
		var names int
		i := -1
		switch n := n.(type) {
		case *ast.AssignStmt: // a := at a cell's top level is an = by now
			names, values = len(n.Lhs), n.Rhs
			i = slices.IndexFunc(n.Lhs, func(e ast.Expr) bool { return e.Pos() == variable.Pos() })
		case *ast.ValueSpec:
			names, values = len(n.Names), n.Values
			i = slices.IndexFunc(n.Names, func(id *ast.Ident) bool { return id.Pos() == variable.Pos() })
			if i >= 0 && n.Type != nil && n.Type.Pos().IsValid() {
				return nil
			}
		}
		if i >= 0 && names == len(values) {
			first = values[i]
		}
	}
	return first
}

// valuesOf lists what the code assigns to e, if that is a variable.
func (s *site) valuesOf(e ast.Expr) (values []ast.Expr) {
	id, _ := ast.Unparen(e).(*ast.Ident)
	variable := s.Info.Uses[id]
	if variable == nil {
		return nil
	}
	for n := range ast.Preorder(s.path[0]) {
		if assign, ok := n.(*ast.AssignStmt); ok && len(assign.Lhs) == len(assign.Rhs) {
			for i, target := range assign.Lhs {
				if id, ok := target.(*ast.Ident); ok && s.Info.ObjectOf(id) == variable {
					values = append(values, assign.Rhs[i])
				}
			}
		}
	}
	return values
}
