package repair

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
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
		if !ok || !f.has(e.Index, types.IsInteger) || f.Info.Types[e.Index].IsType() {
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
		var subjects []string
		var indices []ast.Expr
		for _, e := range uses[at] {
			if indices = append(indices, e.Index); !slices.Contains(subjects, f.quote(e)) {
				subjects = append(subjects, f.quote(e))
			}
		}
		if len(indices) > 1 {
			f.moveAll(verdict.Change{Subject: strings.Join(subjects, " and ")}, indices, -1)
		}
	}
}

// loops starts from 0 all the loops that have one header and start from 1, as do the
// two that write a ship across and down. They keep their number of turns, or their end.
func (f *finder) loops() {
	var headers []string
	starts, limits := map[string][]ast.Expr{}, map[string][]ast.Expr{}
	f.walk(func(n ast.Node, _ []ast.Node) {
		loop, ok := n.(*ast.ForStmt)
		if !ok {
			return
		}
		init, isAssignment := loop.Init.(*ast.AssignStmt)
		test, isComparison := loop.Cond.(*ast.BinaryExpr)
		if !isAssignment || !isComparison || len(init.Rhs) != 1 || f.text(init.Rhs[0]) != "1" || test.Op != token.LEQ && test.Op != token.LSS {
			return
		}
		header := f.quote(init) + "; " + f.quote(test)
		if starts[header] == nil {
			headers = append(headers, header)
		}
		starts[header], limits[header] = append(starts[header], init.Rhs[0]), append(limits[header], test.Y)
	})
	for _, header := range headers {
		if len(starts[header]) > 1 {
			change := verdict.Change{Subject: header, Repeated: true}
			f.moveAll(change, starts[header], -1)
			f.moveAll(change, slices.Concat(starts[header], limits[header]), -1)
		}
	}
}

// limits moves together the limit of two comparisons that differ only in their variable,
// on one line or the next, as in x < 10 and y < 10.
func (f *finder) limits() {
	var earlier []*ast.BinaryExpr
	f.walk(func(n ast.Node, _ []ast.Node) {
		b, ok := n.(*ast.BinaryExpr)
		if !ok || !slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, b.Op) || !f.has(b.Y, types.IsInteger) {
			return
		}
		for _, a := range earlier {
			if a.Op != b.Op || f.text(a.Y) != f.text(b.Y) || f.text(a.X) == f.text(b.X) || f.File.Line(b.Pos()) > f.File.Line(a.Pos())+1 {
				continue
			}
			for _, by := range []int64{+1, -1} {
				if !f.decides(a, a.Y, by) && !f.decides(b, b.Y, by) {
					f.moveAll(verdict.Change{Subject: f.quote(a) + " and " + f.quote(b)}, []ast.Expr{a.Y, b.Y}, by)
				}
			}
		}
		earlier = append(earlier, b)
	})
}

// moveAll moves several numbers in one change.
func (f *finder) moveAll(change verdict.Change, numbers []ast.Expr, by int64) {
	slices.SortFunc(numbers, func(a, b ast.Expr) int { return cmp.Compare(a.Pos(), b.Pos()) })
	var text strings.Builder
	from := numbers[0].Pos()
	for _, e := range numbers {
		if e.Pos() < from { // inside the one before
			return
		}
		fmt.Fprintf(&text, "%s((%s)%+d)", f.between(from, e.Pos()), f.text(e), by)
		from = e.End()
	}
	change.Slip = verdict.OffByOne
	f.add(change, numbers[0].Pos(), from, text.String())
}
