package repair

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// sums writes += for each = by which a loop overwrites a number that it never reads.
func (f *finder) sums() {
	f.walk(func(n ast.Node, around []ast.Node) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 || !f.has(assign.Lhs[0], types.IsNumeric) {
			return
		}
		name, ok := assign.Lhs[0].(*ast.Ident)
		if !ok {
			return
		}
		var body *ast.BlockStmt
		for _, outer := range around {
			switch loop := outer.(type) {
			case *ast.ForStmt:
				body = loop.Body
			case *ast.RangeStmt:
				body = loop.Body
			}
		}
		if body != nil && assign.Pos() > body.Pos() && !contains(body, func(n ast.Node) bool { return n != name && isNamed(n, name.Name) }) {
			f.add(verdict.Change{Slip: verdict.Overwritten, Subject: f.quote(assign)}, assign.TokPos, assign.TokPos, "+")
		}
	})
}
