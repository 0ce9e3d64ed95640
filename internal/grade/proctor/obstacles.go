package proctor

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib"
)

// admit says why one of the names cannot be graded. Otherwise it tells the
// running check of any value that is incomplete or out of date.
func (p *core) admit(names []string) *verdict.Obstacle {
	for _, name := range names {
		if obstacle := p.obstacle(name); obstacle != nil {
			return obstacle
		}
		if caveat := p.origin(name).Stopped(); caveat != "" {
			p.card.Caveat(caveat)
		}
		p.noteOutdated(name)
	}
	return nil
}

// noteOutdated tells the running check if a variable was computed from another
// answer, or from the set-up's data, which has changed since. Other variables
// do not count, since cells reuse names such as n and sum.
func (p *core) noteOutdated(name string) {
	for _, input := range p.track().ChangedInputs(p.resolve(name)) {
		if d := p.track().Lookup(input); p.card.Rules.IsRequired(input) || d != nil && d.Role == session.Setup {
			p.card.Outdated(fmt.Sprintf("%s is older than %s, from which it was computed: %s", name, input, p.howToRefresh(name, input)))
			if _, inNotebook := p.user.(*notebookUser); !inNotebook && p.card.Rules.IsRequired(input) {
				p.card.Review(input + " is changed after an answer was computed from it")
			}
			return
		}
	}
	if _, inNotebook := p.user.(*notebookUser); inNotebook && p.restsOnTwoRuns(name) {
		p.card.Outdated(name + " builds on what an earlier run of its answer left: give each variable its first value in that cell, with :=, and run it again")
	}
}

// howToRefresh gives the remedy. If another answer changes the input, running cells again would go in a circle.
func (p *core) howToRefresh(name, input string) string {
	if runs, own := p.origin(input).Runs(), p.answerOf(input); len(runs) > 0 && own != "" {
		if last := runs[len(runs)-1]; last.Header.ID != own && p.isAnswerCell(last.Cell.Name) {
			return fmt.Sprintf("the answer %s changes %s, which belongs to the answer %s. Take that change out, and run the cells from the top", last.Header.ID, input, own)
		}
	}
	return "run the cell that computes " + name + " again"
}

// restsOnTwoRuns reports whether a name's own answer had a part in it more than once, as when a sum is not started afresh.
func (p *core) restsOnTwoRuns(name string) bool {
	id, cells := p.answerOf(name), map[string]bool{}
	for _, run := range p.origin(name).Runs() {
		if id != "" && run.Header.ID == id {
			cells[run.Cell.Name] = true
		}
	}
	return len(cells) > 1
}

func blocked(format string, args ...any) *verdict.Obstacle {
	return &verdict.Obstacle{Status: verdict.Blocked, Message: fmt.Sprintf(format, args...)}
}

// obstacle says why a name cannot be graded: it is missing or broken, or its code
// uses what the assignment does not allow.
func (p *core) obstacle(name string) *verdict.Obstacle {
	spelled := p.resolve(name)
	if !slices.Contains(p.test.graded, spelled) {
		p.test.graded = append(p.test.graded, spelled)
	}
	d, origin := p.track().Lookup(spelled), p.origin(spelled)
	switch {
	case p.broken[spelled] != "":
		return blocked("%s is missing, because %s", name, p.broken[spelled])
	case d == nil && p.awaitsRules() && session.Predeclared[name] != "":
		return blocked("%s is not defined: run the notebook's cells from the top", name)
	case d == nil:
		return blocked("%s is not defined%s", name, p.whoDefines(name))
	case d.Stale != "" && origin.Stopped() != "":
		return blocked("%s has no value, because %s", name, origin.Stopped())
	case d.Stale != "":
		return blocked("%s cannot be used: %s", name, d.Stale)
	}
	for _, run := range origin.Runs() {
		if race := p.racyCells[run.Cell.Name]; race != "" && d.Kind == session.Var {
			return &verdict.Obstacle{Status: verdict.Failed, Message: name + " was computed with a " + race}
		}
	}
	units := origin.Units()
	for _, u := range units {
		for _, used := range slices.Sorted(maps.Keys(u.Names)) {
			if why := p.broken[used]; why != "" && u.Func != "" {
				return blocked("%s needs %s, but %s", name, used, why)
			}
		}
	}
	return p.forbiddenUse(name, d, units)
}

// forbiddenUse fails a name whose own code breaks the rules, and blocks one that rests on another answer that does.
func (p *core) forbiddenUse(name string, d *session.Decl, units []*provenance.Unit) (found *verdict.Obstacle) {
	for _, u := range units {
		for _, use := range u.Library {
			why := p.whyNotAllowed(use)
			if why == "" || !u.Student {
				continue
			}
			if use.Typed != "" && p.answerOf(use.Typed) != "" {
				return blocked("%s rests on the library's %s, because yours had not run (%s, line %d): run the cells from the top, so that the one with your %[2]s comes first",
					name, use.Typed, u.Cell, use.Line)
			}
			message := fmt.Sprintf("%s (%s, line %d)", why, u.Cell, use.Line)
			if d.Kind == session.Var { // what a statement does to one is not always certain
				p.card.Review("the instructor should confirm that the variable depends on this use: " + message)
			}
			if u.Cell == d.Cell || !p.isAnswerCell(u.Cell) {
				return &verdict.Obstacle{Status: verdict.Failed, Message: name + " earns nothing: " + message}
			}
			if found == nil {
				found = blocked("%s rests on another answer that breaks the rules: %s", name, message)
			}
		}
	}
	return found
}

func (p *core) whyNotAllowed(use provenance.Use) string {
	switch why := stdlib.GradingRefusal(use.Path, use.Name); {
	case why == "" || p.files.holdsPackage(use.Path):
	case use.FromFiles:
		return use.String() + " cannot be used in a graded answer: its package did not come with the assignment, so the grader does not have it"
	default:
		return why
	}
	if use.Active && !p.card.Rules.Permits(use.Path, use.Name) {
		return fmt.Sprintf("this assignment does not allow %s in an answer", use)
	}
	return ""
}

func (p *core) isAnswerCell(cell string) bool {
	return slices.ContainsFunc(p.card.Rules.Required(), func(name string) bool {
		d := p.session().Lookup(p.resolve(name))
		return d != nil && d.Cell == cell
	})
}

func (p *core) whoDefines(name string) string {
	for _, d := range p.session().Decls() {
		for _, declared := range d.Names {
			declared = session.Plain(declared)
			if d.Role == session.Notebook && declared != name && strings.EqualFold(strings.ReplaceAll(declared, "_", ""), strings.ReplaceAll(name, "_", "")) && p.answerOf(declared) == "" {
				return fmt.Sprintf(": you have declared %s, but the assignment calls it %s, and capitals and underscores count", declared, name)
			}
		}
	}
	if id := p.answerOf(name); id != "" {
		if !slices.ContainsFunc(p.runs, func(run *provenance.Run) bool { return run.Header.ID == id }) {
			return ": the answer " + id + " must define it, and no cell with that header has run"
		}
		return ": the answer " + id + " must define it, at the top level of its cell"
	}
	return ""
}

// resolve gives the student's spelling of a required name: the latest that is not a stub.
func (p *core) resolve(name string) string {
	if p.card.Rules.Spellings[name] == nil {
		return name
	}
	for _, d := range slices.Backward(p.session().Decls()) {
		for _, declared := range d.Names {
			if declared = session.Plain(declared); p.card.Rules.Spells(name, declared) && !isStub(d) {
				return declared
			}
		}
	}
	return name
}

// isStub reports whether d is a function that reaches the handout's panic before any return.
func isStub(d *session.Decl) bool {
	f, ok := d.Node.(*ast.FuncDecl)
	if !ok || f.Body == nil {
		return false
	}
	for n := range ast.Preorder(f.Body) {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			return false
		case *ast.CallExpr:
			if callee, _ := n.Fun.(*ast.Ident); d.Info.Uses[callee] == types.Universe.Lookup("panic") {
				if v := d.Info.Types[n.Args[0]].Value; v != nil && constant.Val(v) == verdict.Unanswered {
					return true
				}
			}
		}
	}
	return false
}

func (p *core) origin(name string) provenance.Origin { return p.track().Of(p.resolve(name)) }
