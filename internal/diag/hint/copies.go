package hint

import (
	"cmp"
	"go/ast"
	"go/types"
)

const keepCopy = "put the result in a variable, and change that"

// copiers are the library's functions whose result shares nothing with other
// values, each with its advice if that is not keepCopy.
var copiers = map[string]string{
	"battleship.Board.Rows": "to change a board, write b.Set(x, y, value): x is the column, and both count from 1",
	"battleship.Game.Fleet": "", "battleship.Game.Shots": "", "battleship.Solve": "",
	"battleship.Results.CDF": "", "battleship.Results.HitPercent": "", "battleship.Results.Shots": "",
	"battleship.Scores.Plus": "", "battleship.Scores.Times": "",
	"battleship.View.Afloat": "", "battleship.View.OpenHits": "", "battleship.View.Untried": "",
	"battleship.View.Placements": "", "battleship.View.Posterior": "",
	"strings.Fields": "", "strings.Split": "",
}

// lostWrite describes an assignment to part of a copy that nothing else holds.
func lostWrite(n ast.Node, info *types.Info) (copied ast.Expr, advice string) {
	for _, target := range assigned(n) {
		if whole := container(target); whole != ast.Unparen(target) {
			if advice := copyAdvice(whole, info); advice != "" {
				return whole, advice
			}
		}
	}
	if loop, ok := n.(*ast.RangeStmt); ok {
		row, _ := loop.Value.(*ast.Ident)
		if advice := copyAdvice(ast.Unparen(loop.X), info); advice != "" && info.Defs[row] != nil && onlyWritten(info.Defs[row], loop.Body, info) {
			return loop.X, advice
		}
	}
	return nil, ""
}

func assigned(n ast.Node) []ast.Expr {
	switch s := n.(type) {
	case *ast.AssignStmt:
		return s.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{s.X}
	}
	return nil
}

// container gives the x of x[i][j].f.
func container(e ast.Expr) ast.Expr {
	for {
		switch part := ast.Unparen(e).(type) {
		case *ast.IndexExpr:
			e = part.X
		case *ast.SelectorExpr:
			e = part.X
		default:
			return part
		}
	}
}

// copyAdvice is empty unless e is certain to give a copy.
func copyAdvice(e ast.Expr, info *types.Info) string {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return ""
	}
	if info.Types[call.Fun].IsType() && len(call.Args) == 1 && has(info, call.Args[0], types.IsString) {
		return "a string cannot be changed: " + keepCopy
	}
	if advice, ok := copiers[calledName(call, info)]; ok {
		return cmp.Or(advice, keepCopy)
	}
	return ""
}

// onlyWritten reports whether a loop's body assigns to parts of v, and reads at most its length.
func onlyWritten(v types.Object, body *ast.BlockStmt, info *types.Info) bool {
	is := func(e ast.Expr) bool { id, _ := e.(*ast.Ident); return info.Uses[id] == v }
	uses, writes, lengths := 0, 0, 0
	for n := range ast.Preorder(body) {
		for _, target := range assigned(n) {
			if is(container(target)) && !is(target) {
				writes++
			}
		}
		switch n := n.(type) {
		case *ast.Ident:
			if is(n) {
				uses++
			}
		case *ast.RangeStmt:
			if is(n.X) && n.Value == nil {
				lengths++
			}
		}
	}
	return writes > 0 && uses == writes+lengths
}
