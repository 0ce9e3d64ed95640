package hint

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// An operation is x op y, or x op= y.
type operation struct {
	ast.BinaryExpr
	assigns bool
}

// operation returns the innermost one around the site that did not compile.
func (s *site) operation() (operation, bool) {
	for _, n := range slices.Backward(s.path) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if t := s.Info.TypeOf(n); t == nil || t == types.Typ[types.Invalid] {
				return operation{BinaryExpr: *n}, true
			}
		case *ast.AssignStmt:
			if n.Tok == token.ASSIGN || n.Tok == token.DEFINE {
				return operation{}, false
			}
			return operation{ast.BinaryExpr{X: n.Lhs[0], Op: n.Tok - token.ADD_ASSIGN + token.ADD, Y: n.Rhs[0]}, true}, true
		case ast.Stmt:
			return operation{}, false
		}
	}
	return operation{}, false
}

// isPlace reports whether op is a sum that stands as an index, or as an argument that must be an int.
func (s *site) isPlace(op operation) bool {
	if op.Op != token.ADD && op.Op != token.SUB {
		return false
	}
	for i, n := range slices.Backward(s.path) {
		if sum, ok := n.(*ast.BinaryExpr); !ok || sum.Op != token.ADD && sum.Op != token.SUB {
			continue
		}
		switch parent := s.path[i-1].(type) {
		case *ast.IndexExpr:
			return elementOf(s.Info.TypeOf(parent.X)) != nil
		case *ast.CallExpr:
			callee, ok := s.Info.TypeOf(parent.Fun).(*types.Signature)
			at := slices.Index(parent.Args, n.(ast.Expr))
			return ok && 0 <= at && at < callee.Params().Len() && isKind(callee.Params().At(at).Type(), types.IsInteger)
		}
	}
	return false
}

// misfit returns the x and the T of "cannot use x (…) as T value".
func (s *site) misfit() (value ast.Expr, wanted string) {
	for _, n := range s.path {
		if e, ok := n.(ast.Expr); ok && e.Pos() == s.Pos {
			if rest, ok := strings.CutPrefix(s.Message, "cannot use "+s.text(e)+" ("); ok {
				_, rest, _ = strings.Cut(rest, ") as ")
				wanted, _, _ = strings.Cut(rest, " value")
				return e, wanted
			}
		}
	}
	return nil, ""
}

// parentOf returns the node around e, which is on the path or an operand of something that is.
func (s *site) parentOf(e ast.Expr) ast.Node {
	if i := slices.Index(s.path, ast.Node(e)); i > 0 {
		return s.path[i-1]
	}
	assign, _ := around[*ast.AssignStmt](s)
	if assign != nil && slices.Contains(assign.Rhs, e) {
		return assign
	}
	return nil
}

// elementOf returns the element type of a slice or an array, or nil.
func elementOf(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	switch list := t.Underlying().(type) {
	case *types.Slice:
		return list.Elem()
	case *types.Array:
		return list.Elem()
	}
	return nil
}

// isKind reports whether t is a basic type of one of the kinds.
func isKind(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

func hasLength(t types.Type) bool { return elementOf(t) != nil || isKind(t, types.IsString) }

func isComparison(op token.Token) bool { return op.Precedence() == token.EQL.Precedence() }

// isNamed reports whether t is, or points to, the type whose full name has this end.
func isNamed(t types.Type, end string) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return ok && strings.HasSuffix(named.String(), end)
}
