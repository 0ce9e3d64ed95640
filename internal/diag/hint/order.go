package hint

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// misordered advises on arguments or results that would fit in another order.
func (s *site) misordered() string {
	if !strings.HasPrefix(s.Message, "cannot use ") {
		return ""
	}
	value, _ := s.misfit()
	switch parent := s.parentOf(value).(type) {
	case *ast.CallExpr:
		if f, ok := s.Info.TypeOf(parent.Fun).(*types.Signature); ok && fitsReordered(s.typesOf(parent.Args), typesIn(f.Params())) {
			return fmt.Sprintf("the arguments are in the wrong order: %s takes %s", s.text(parent.Fun), s.typeText(f.Params()))
		}
	case *ast.AssignStmt:
		if results, ok := s.Info.TypeOf(value).(*types.Tuple); ok && fitsReordered(typesIn(results), s.typesOf(parent.Lhs)) {
			return "the names on the left must be in the order of the results, which is " + s.typeText(results)
		}
	case *ast.ReturnStmt:
		if results := s.ownResults(); fitsReordered(s.typesOf(parent.Results), typesIn(results)) {
			return "the results must be in the order that the function declares, which is " + s.typeText(results)
		}
	}
	return ""
}

// otherResult advises on a condition that got one result of a call, when another is the bool.
func (s *site) otherResult(condition ast.Expr) string {
	id, _ := condition.(*ast.Ident)
	variable := s.Info.Uses[id]
	if variable == nil {
		return ""
	}
	for n := range ast.Preorder(s.path[0]) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || !slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return e.Pos() == variable.Pos() }) {
			continue
		}
		results, _ := s.Info.TypeOf(assign.Rhs[0]).(*types.Tuple)
		if slices.ContainsFunc(typesIn(results), func(t types.Type) bool { return isKind(t, types.IsBoolean) }) {
			return fmt.Sprintf("%s is a %s: names get a call's results in order, and those of %s are %s",
				s.text(id), s.typeText(variable.Type()), s.text(assign.Rhs[0]), s.typeText(results))
		}
	}
	return ""
}

// fitsReordered reports whether each wanted type can have a value of its own.
func fitsReordered(values, wanted []types.Type) bool {
	if len(values) != len(wanted) || len(values) < 2 || slices.Contains(values, nil) || slices.Contains(wanted, nil) {
		return false
	}
	for _, want := range wanted {
		i := slices.IndexFunc(values, func(t types.Type) bool { return types.Identical(types.Default(t), want) })
		if i < 0 {
			return false
		}
		values = slices.Delete(values, i, i+1)
	}
	return true
}

// ownResults returns those of the function around the site.
func (s *site) ownResults() *types.Tuple {
	if literal, ok := around[*ast.FuncLit](s); ok {
		if f, ok := s.Info.TypeOf(literal).(*types.Signature); ok {
			return f.Results()
		}
	} else if declared, ok := around[*ast.FuncDecl](s); ok {
		if f, ok := s.Info.Defs[declared.Name].(*types.Func); ok {
			return f.Signature().Results()
		}
	}
	return nil
}

func (s *site) typesOf(values []ast.Expr) (list []types.Type) {
	for _, e := range values {
		list = append(list, s.Info.TypeOf(e))
	}
	return list
}

func typesIn(tuple *types.Tuple) (list []types.Type) {
	for v := range tuple.Variables() {
		list = append(list, v.Type())
	}
	return list
}

func (s *site) typeText(t types.Type) string { return s.Plain(types.TypeString(t, packageName)) }
