package session

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/session/cell"
)

// uncompiled holds, by name, what refused cells would have declared. It serves
// only the hint on a later use of such a name.
type uncompiled map[string]lostName

type lostName struct {
	cell, cellID string
	callable     bool // as far as its syntax tells
}

// forgetReplaced drops the earlier texts of a cell, and the cells that are deleted.
func (u uncompiled) forgetReplaced(c Cell) {
	maps.DeleteFunc(u, func(_ string, lost lostName) bool {
		return lost.cellID != "" && (lost.cellID == c.ID && lost.cell != c.Name || slices.Contains(c.Deleted, lost.cellID))
	})
}

func (u uncompiled) add(c Cell, refusal *diag.Error) {
	if refusal.Kind != diag.Compile || c.Role == Test {
		return
	}
	var items []cell.Item
	for _, text := range cell.Cut(c.Code) {
		items = append(items, cell.Outline(text)...)
	}
	for _, item := range items {
		callable := item.Keyword == token.FUNC || item.Keyword == token.TYPE
		for n := range ast.Preorder(item.Node) {
			_, isFunc := n.(*ast.FuncType)
			callable = callable || isFunc
		}
		for _, name := range item.Names {
			u[name] = lostName{c.Name, c.ID, callable}
		}
	}
}

// mayBeLocal reports whether r is in a function that may just lack a variable of its own,
// whose name a refused cell happens to declare too.
func (u uncompiled) mayBeLocal(r *ref, decls []ast.Decl) bool {
	lost, isLost := u[r.name]
	return isLost && !lost.callable && slices.ContainsFunc(decls, func(d ast.Decl) bool {
		f, ok := d.(*ast.FuncDecl)
		return ok && f.Body != nil && f.Body.Lbrace < r.Ident.Pos() && r.Ident.Pos() < f.Body.Rbrace
	})
}

// cellOf names the other cell that would have given a meaning to r, or is "".
// A call of mean is MATLAB's function, whatever variable was to have that name.
func (u uncompiled) cellOf(r *ref, user *source) string {
	if lost := u[r.name]; lost.cell != user.name && (lost.callable || !r.Called) {
		return lost.cell
	}
	return ""
}
