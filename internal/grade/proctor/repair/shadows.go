package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// shadows writes = for each := whose variables all hide outer ones.
func (f *finder) shadows() {
	f.walk(func(n ast.Node, _ []ast.Node) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || assign.Tok != token.DEFINE || slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return !isNamed(e, "_") && !f.hides(e) }) {
			return
		}
		f.add(verdict.Change{Slip: verdict.Shadowed, Subject: f.quote(assign)}, assign.TokPos, assign.TokPos+token.Pos(len(":=")), "=")
	})
}

// hides reports whether e declares a variable of the same name and type as one around it.
func (f *finder) hides(e ast.Expr) bool {
	id, _ := e.(*ast.Ident)
	inner := f.Info.Defs[id]
	if inner == nil || inner.Parent() == nil {
		return false
	}
	_, outer := inner.Parent().Parent().LookupParent(id.Name, id.Pos())
	_, isVariable := outer.(*types.Var)
	return isVariable && types.Identical(outer.Type(), inner.Type())
}
