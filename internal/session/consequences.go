package session

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
)

// holdsAnother reports whether p is about a value of the wrong type that has an error
// in one of its calls. That one comes first, since advice on p would repeat it.
func (c *checked) holdsAnother(p problem, problems []problem) bool {
	if !strings.HasPrefix(p.message, "cannot use ") {
		return false
	}
	for _, file := range c.Files {
		for n := range ast.Preorder(file) {
			if e, ok := n.(ast.Expr); ok && e.Pos() == p.pos && strings.HasPrefix(p.message, "cannot use "+types.ExprString(e)+" (") {
				return slices.ContainsFunc(problems, func(other problem) bool { return isInCall(e, other.pos) })
			}
		}
	}
	return false
}

// isInCall goes by parentheses, since a name with a suffix seems to end later than it does.
func isInCall(e ast.Expr, pos token.Pos) bool {
	for n := range ast.Preorder(e) {
		if call, ok := n.(*ast.CallExpr); ok && call.Lparen < pos && pos <= call.Rparen {
			return true
		}
	}
	return false
}

// followsFrom reports whether p is about types, on a line that uses a variable whose own line has an
// error. Mending that one may change the variable's type, and advice on p would then break a right line.
func (src *source) followsFrom(earlier []diag.Diagnostic, p problem, info *types.Info) bool {
	if !strings.HasPrefix(p.message, "cannot use ") && !strings.Contains(p.message, "mismatched types") && !strings.HasSuffix(p.message, "must be integer") {
		return false
	}
	lineOf := func(pos token.Pos) int {
		if !src.holds(pos) {
			return 0
		}
		return src.place(pos).Line
	}
	for id, used := range info.Uses {
		v, isVariable := used.(*types.Var)
		if isVariable && !strings.HasPrefix(id.Name, showName) && lineOf(id.Pos()) == lineOf(p.pos) && slices.ContainsFunc(earlier, func(d diag.Diagnostic) bool { return d.Line == lineOf(v.Pos()) }) {
			return true
		}
	}
	return false
}
