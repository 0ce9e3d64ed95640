package session

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/diag/hint"
)

// warnings points out what compiles but is unlikely to be meant.
func (d *draft) warnings() []diag.Diagnostic {
	problems := slices.Concat(d.allProblems(), d.doubts(), d.hiddenPlot(), d.earlyUses())
	sortProblems(problems)
	var warnings []diag.Diagnostic
	for _, p := range problems[:min(len(problems), maxDiagnostics)] {
		if p.hint == "" && p.isUnused() {
			p.hint = d.shadowing(p.pos)
		}
		warnings = append(warnings, diag.Diagnostic{Place: d.src.place(p.pos), Message: tidy(p.message), Hint: p.hint})
	}
	return diag.HintsOnce(warnings)
}

func (d *draft) doubts() []problem {
	var problems []problem
	for n := range ast.Preorder(d.Files[0]) {
		if pos, message, advice := hint.Doubt(n, d.Info); message != "" && d.src.holds(pos) {
			problems = append(problems, problem{pos: pos, message: message, hint: advice})
		}
	}
	return problems
}

// hiddenPlot finds where a figure takes the name of package plot, and where it is then taken for the package.
func (d *draft) hiddenPlot() []problem {
	var problems []problem
	for _, v := range d.vars {
		if hint.HidesPlot(v.name(), v.Type) {
			problems = append(problems, problem{pos: v.pos, message: "this variable hides the package plot, so plot.Hist and the like will add to this figure and make no new one", hint: hint.RenameFigure})
		}
	}
	for n := range ast.Preorder(d.Files[0]) {
		if method := hint.AddsToFigure(n, d.Info, Plain); method != nil && d.src.holds(method.Pos()) {
			problems = append(problems, problem{pos: method.Pos(), message: "this adds to the figure in your variable plot, and makes no new one", hint: hint.RenameFigure})
		}
	}
	return problems
}

// shadowing gives a hint if the := at pos hides a variable.
func (d *draft) shadowing(pos token.Pos) string {
	for n := range ast.Preorder(d.Files[0]) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || assign.Tok != token.DEFINE {
			continue
		}
		for _, target := range assign.Lhs {
			id, _ := target.(*ast.Ident)
			inner := d.Info.Defs[id]
			if inner == nil || id.Pos() != pos || inner.Parent() == nil {
				continue
			}
			_, outer := inner.Parent().Parent().LookupParent(id.Name, pos)
			for _, used := range d.Info.Uses { // a cell's own variables may have suffixes
				if v, ok := used.(*types.Var); ok && outer == nil && v.Kind() == types.PackageVar && v.Pkg() == inner.Pkg() && Plain(v.Name()) == id.Name {
					outer = v
				}
			}
			if _, isVar := outer.(*types.Var); isVar {
				return hint.Hidden(Plain(id.Name), outer.Type(), inner.Type())
			}
		}
	}
	return ""
}

// earlyUses finds the calls that lead to a new variable before the statement
// that declares it has run. They would read zero.
func (d *draft) earlyUses() []problem {
	if d.declaresOnly() {
		return nil
	}
	pending := map[*decl]bool{}
	for _, v := range d.vars {
		if v.isNew && len(d.table.users(v.link())) > 0 {
			pending[v.decl] = true
		}
	}
	var problems []problem
	seen := map[*decl]bool{}
	for _, s := range d.steps {
		if len(pending) == 0 {
			break
		}
		stored := s.captures()
		for _, r := range s.refs {
			if !r.Called || d.table.kind(r.link) != Func || slices.Contains(stored, r.link) {
				continue
			}
			for _, v := range d.table.reach(seen, []string{r.link}, func(e *decl) []string { return e.uses }) {
				if pending[v] {
					problems = append(problems, problem{
						pos:     r.Ident.Pos(),
						message: fmt.Sprintf("%s uses %s, which has no value until line %d has run", r.name, v.name(), v.Line),
						hint:    fmt.Sprintf("declare %s above this line", v.name()),
					})
					break
				}
			}
		}
		for _, v := range s.vars {
			if v != nil {
				delete(pending, v.decl)
			}
		}
	}
	return problems
}
