// Package repair lists the small changes to a cell that would undo a beginner's
// slip. It does not judge them: the grader tries each, and names a slip only when
// undoing it makes the answer pass.
package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// Source is a cell that has been type-checked.
type Source struct {
	Code string
	File *token.File // covers exactly Code
	// Syntax ends in a function that holds the cell's statements.
	Syntax *ast.File
	Info   *types.Info
}

// An Edit is a cell with one change. It may not compile.
type Edit struct {
	verdict.Change
	Code string
}

// Edits lists the changes to try. They keep the lines' numbers.
func Edits(s Source) []Edit {
	f := &finder{Source: s}
	f.shadows()
	f.sums()
	f.divisions()
	f.resets()
	f.swaps()
	f.ranges()
	f.indices()
	f.loops()
	f.limits()
	f.bounds()
	return f.edits
}

type finder struct {
	Source
	edits []Edit
}

// add notes the edit that puts text between two positions.
func (f *finder) add(c verdict.Change, from, to token.Pos, text string) {
	c.Line = f.File.Line(from)
	code := f.Code[:f.File.Offset(from)] + text + f.Code[f.File.Offset(to):]
	if code != f.Code && !slices.ContainsFunc(f.edits, func(e Edit) bool { return e.Code == code }) {
		f.edits = append(f.edits, Edit{c, code})
	}
}

func (f *finder) between(from, to token.Pos) string {
	return f.Code[f.File.Offset(from):f.File.Offset(to)]
}

func (f *finder) text(n ast.Node) string { return f.between(n.Pos(), n.End()) }

// quote gives a node's text on one line, for a message.
func (f *finder) quote(n ast.Node) string { return strings.Join(strings.Fields(f.text(n)), " ") }

// walk visits what the student wrote, with the nodes around it, outermost first.
func (f *finder) walk(visit func(n ast.Node, around []ast.Node)) {
	for _, d := range f.Syntax.Decls {
		if gen, ok := d.(*ast.GenDecl); ok && gen.Tok == token.IMPORT {
			continue
		}
		ast.PreorderStack(d, nil, func(n ast.Node, around []ast.Node) bool {
			visit(n, around)
			return true
		})
	}
}

func (f *finder) has(e ast.Expr, kind types.BasicInfo) bool {
	t := f.Info.TypeOf(e)
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}

// converted returns the x of T(x), or nil.
func (f *finder) converted(e ast.Expr) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 && f.Info.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return nil
}

func contains(root ast.Node, holds func(ast.Node) bool) bool {
	for n := range ast.Preorder(root) {
		if holds(n) {
			return true
		}
	}
	return false
}
