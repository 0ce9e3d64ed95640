package hint

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// loneIndex returns the v of for v := range xs, and the type of the elements. It
// returns nil if the loop uses its element too, or indexes anything with v, since
// its writer then knows what v is.
func loneIndex(loop *ast.RangeStmt, info *types.Info) (index types.Object, element types.Type) {
	key, _ := loop.Key.(*ast.Ident)
	value, _ := loop.Value.(*ast.Ident)
	index, element = info.Defs[key], elementOf(info.TypeOf(loop.X))
	if index == nil || element == nil || info.Defs[value] != nil && uses(loop.Body, info.Defs[value], info) > 0 {
		return nil, nil
	}
	for n := range ast.Preorder(loop.Body) {
		switch n := n.(type) {
		case *ast.IndexExpr:
			if uses(n.Index, index, info) > 0 {
				return nil, nil
			}
		case *ast.SliceExpr:
			if uses(n, index, info) > uses(n.X, index, info) {
				return nil, nil
			}
		}
	}
	return index, element
}

func uses(n ast.Node, object types.Object, info *types.Info) (count int) {
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok && info.Uses[id] == object {
			count++
		}
	}
	return count
}

// terms counts the uses of v in e that lie under nothing but operators and conversions.
func terms(e ast.Expr, v types.Object, info *types.Info) int {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return uses(e, v, info)
	case *ast.UnaryExpr:
		return terms(e.X, v, info)
	case *ast.BinaryExpr:
		return terms(e.X, v, info) + terms(e.Y, v, info)
	case *ast.CallExpr:
		if len(e.Args) == 1 && info.Types[e.Fun].IsType() {
			return terms(e.Args[0], v, info)
		}
	}
	return 0
}

// indexForElement advises on an error that comes of taking a loop's index for its element.
func (s *site) indexForElement() string {
	for _, n := range slices.Backward(s.path) {
		loop, ok := n.(*ast.RangeStmt)
		if !ok {
			continue
		}
		index, element := loneIndex(loop, s.Info)
		if index == nil || !s.wouldFit(index, element) {
			continue
		}
		name := s.Plain(index.Name())
		advice := fmt.Sprintf("%s counts 0, 1, 2, …; for the elements, write for _, %[1]s := range %s", name, s.text(loop.X))
		if slices.Contains([]string{"i", "j", "k", "idx", "index"}, name) && isKind(element, types.IsNumeric) {
			advice += fmt.Sprintf(". If you do mean the count, write float64(%s)", name)
		}
		return advice
	}
	return ""
}

// elementForIndex advises on the opposite error: a loop's element that is taken for its index.
func (s *site) elementForIndex() string {
	index, ok := around[*ast.IndexExpr](s)
	if !ok || !strings.HasSuffix(s.Message, "must be integer") {
		return ""
	}
	for _, n := range s.path {
		loop, ok := n.(*ast.RangeStmt)
		if !ok {
			continue
		}
		value, _ := loop.Value.(*ast.Ident)
		if value != nil && s.text(index.Index) == s.text(value) && s.text(index.X) == s.text(loop.X) {
			return fmt.Sprintf("%s is an element of %s, not its place: use %[1]s itself, or count the places with for %[1]s := range %[2]s", s.text(value), s.text(loop.X))
		}
	}
	return ""
}

// wouldFit reports whether the error is about the index, where an element would make sense.
func (s *site) wouldFit(index types.Object, element types.Type) bool {
	isNumber := isKind(element, types.IsNumeric)
	holdsIndex := func(e ast.Expr) bool { return s.isInt(e) && terms(e, index, s.Info) > 0 }
	if value, wanted := s.misfit(); value != nil {
		name := s.Plain(types.TypeString(element, (*types.Package).Name))
		return holdsIndex(value) && (wanted == strings.TrimPrefix(name, "main.") || wanted == "float64" && isNumber)
	}
	if op, ok := s.operation(); ok && (strings.Contains(s.Message, "mismatched types") || mixesNumbers.MatchString(s.Message)) {
		fits := func(other ast.Expr) bool {
			t := s.Info.TypeOf(other)
			return isNumber && s.isFraction(other) || t != nil && types.Identical(types.Default(t), element)
		}
		return holdsIndex(op.X) && fits(op.Y) || holdsIndex(op.Y) && fits(op.X)
	}
	is := func(e ast.Expr) bool { id, _ := e.(*ast.Ident); return s.Info.Uses[id] == index }
	switch parent := s.parent().(type) {
	case *ast.SelectorExpr:
		return is(parent.X) && slices.Contains(members(element), parent.Sel.Name)
	case *ast.IndexExpr:
		return is(parent.X) && hasLength(element)
	case *ast.RangeStmt:
		return is(parent.X) && hasLength(element)
	case *ast.CallExpr:
		return s.text(parent.Fun) == "len" && slices.ContainsFunc(parent.Args, is) && hasLength(element)
	}
	return false
}

// unreadElements returns the index of a loop over numbers that compiles, but
// seems to want the elements: it only adds up and compares its index, or its list
// is written out on the spot, where nothing else can read it.
func unreadElements(loop *ast.RangeStmt, info *types.Info) types.Object {
	index, element := loneIndex(loop, info)
	if index == nil || !isKind(element, types.IsNumeric) {
		return nil
	}
	all := uses(loop.Body, index, info)
	if list, ok := loop.X.(*ast.CompositeLit); ok && len(list.Elts) > 0 && all > 0 {
		return index
	}
	added, compared := 0, 0
	ast.Inspect(loop.Body, func(n ast.Node) bool {
		if value := accumulated(n, info); value != nil {
			added += terms(value, index, info)
			return false
		}
		if e, ok := n.(*ast.BinaryExpr); ok && isComparison(e.Op) {
			compared += terms(e, index, info)
			return false
		}
		return true
	})
	if added > 0 && added+compared == all {
		return index
	}
	return nil
}

// accumulated returns the right side of t += x, t *= x or t = t + x, or nil.
func accumulated(n ast.Node, info *types.Info) ast.Expr {
	assign, ok := n.(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 {
		return nil
	}
	total, _ := assign.Lhs[0].(*ast.Ident)
	if assign.Tok == token.ADD_ASSIGN || assign.Tok == token.MUL_ASSIGN ||
		assign.Tok == token.ASSIGN && info.Uses[total] != nil && terms(assign.Rhs[0], info.Uses[total], info) > 0 {
		return assign.Rhs[0]
	}
	return nil
}
