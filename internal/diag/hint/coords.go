package hint

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// coordArguments advises on a call that has a Coord where x and y are wanted, or the reverse.
func (s *site) coordArguments() string {
	call := s.miscounted()
	if call == nil {
		return ""
	}
	callee, ok := s.Info.TypeOf(call.Fun).(*types.Signature)
	if !ok {
		return ""
	}
	params := slices.Collect(callee.Params().Variables())
	for i, arg := range call.Args[:min(len(call.Args), len(params))] {
		switch {
		case s.isLibrary(arg, "Coord") && i+1 < len(params) && isAxis(params[i], "x") && isAxis(params[i+1], "y"):
			advice := s.text(call.Fun) + " takes x and y as two numbers: "
			if _, isCall := arg.(*ast.CallExpr); isCall { // a second call could give another cell
				return advice + fmt.Sprintf("write c := %s first, and then pass c.X, c.Y", s.text(arg))
			}
			return advice + fmt.Sprintf("write %s.X, %[1]s.Y in place of %[1]s", s.text(arg))
		case isNamed(params[i].Type(), "/battleship.Coord") && len(call.Args) > len(params) && has(s.Info, arg, types.IsInteger) && has(s.Info, call.Args[i+1], types.IsInteger):
			x, y := s.text(arg), s.text(call.Args[i+1])
			typed := x + ", " + y
			if suggests(x, rowName, columnName) && suggests(y, columnName, rowName) {
				x, y = y, x
			}
			return fmt.Sprintf("%s takes x and y as one value: write battleship.Coord{X: %s, Y: %s} in place of %s", s.text(call.Fun), x, y, typed)
		}
	}
	return ""
}

// miscounted returns the call whose arguments are too few or too many. The error
// is at its closing parenthesis, or at the first argument too many.
func (s *site) miscounted() (found *ast.CallExpr) {
	isHere := func(arg ast.Expr) bool { return arg.Pos() == s.Pos }
	for _, file := range s.Files {
		for n := range ast.Preorder(file) {
			call, ok := n.(*ast.CallExpr)
			if ok && (call.Rparen == s.Pos || slices.ContainsFunc(call.Args, isHere)) && strings.Contains(s.Message, " in call to "+s.text(call.Fun)+"\n") {
				found = call
			}
		}
	}
	return found
}

func isAxis(param *types.Var, name string) bool {
	return strings.EqualFold(param.Name(), name) && isKind(param.Type(), types.IsInteger)
}
