package hint

import (
	"go/ast"
	"go/types"
	"strings"
)

// calledFunc returns the method, or the function of a package, that is called, or nil.
func calledFunc(call *ast.CallExpr, info *types.Info) (f *types.Func) {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		f, _ = info.Uses[selector.Sel].(*types.Func)
	}
	return f
}

// calledName names that function as in "battleship.Board.At" or "math/rand.Intn", or is "".
func calledName(call *ast.CallExpr, info *types.Info) string {
	f := calledFunc(call, info)
	if f == nil {
		return ""
	}
	return strings.NewReplacer("(", "", "*", "", ")", "", "github.com/salvo-notebook/salvo/", "").Replace(f.FullName())
}
