package repair

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// indices lowers by one an index that a block repeats, as in xs[1] and ys[1], or in
// next[1].X and next[1].Y. That is one slip, which no change at one place undoes.
func (f *finder) indices() {
	type place struct {
		block ast.Node
		index string
	}
	var places []place
	uses := map[place][]*ast.IndexExpr{}
	f.walk(func(n ast.Node, around []ast.Node) {
		e, ok := n.(*ast.IndexExpr)
		if !ok || !f.has(e.Index, types.IsInteger) || f.Info.Types[e.Index].IsType() || contains(e.Index, isIndexing) {
			return
		}
		list, ok := e.X.(*ast.Ident)
		if !ok {
			return
		}
		at := place{index: strings.ReplaceAll(f.quote(e.Index), "len("+list.Name+")", "len()")}
		for _, outer := range around {
			if _, isBlock := outer.(*ast.BlockStmt); isBlock {
				at.block = outer
			}
		}
		if !slices.Contains(places, at) {
			places = append(places, at)
		}
		uses[at] = append(uses[at], e)
	})
	for _, at := range places {
		if list := uses[at]; len(list) > 1 {
			f.lower(list)
		}
	}
}

func (f *finder) lower(list []*ast.IndexExpr) {
	var text strings.Builder
	var subjects []string
	from := list[0].Pos()
	for _, e := range list {
		fmt.Fprintf(&text, "%s((%s)-1)", f.between(from, e.Index.Pos()), f.text(e.Index))
		from = e.Index.End()
		if !slices.Contains(subjects, f.quote(e)) {
			subjects = append(subjects, f.quote(e))
		}
	}
	f.add(verdict.Change{Slip: verdict.OffByOne, Subject: strings.Join(subjects, " and ")}, list[0].Pos(), from, text.String())
}

func isIndexing(n ast.Node) bool {
	_, is := n.(*ast.IndexExpr)
	return is
}
