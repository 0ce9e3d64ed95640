package proctor

import (
	"cmp"
	"errors"
	"go/ast"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/cell"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

var errNoRuns = errors.New("its cell is not known")

// A substitution is kept until another cell runs.
type substitution struct {
	name, code string
	last       *provenance.Run
	copy       *core
}

// Substitute implements [verdict.Copier].
func (p *core) Substitute(name, code string) (verdict.Notebook, error) {
	if len(p.runs) == 0 {
		return nil, errNoRuns
	}
	last := p.runs[len(p.runs)-1]
	if n := len(last.Uncompiled); n > 0 {
		last = last.Uncompiled[n-1]
	}
	p.substitutions = slices.DeleteFunc(p.substitutions, func(s substitution) bool { return s.last != last })
	if i := slices.IndexFunc(p.substitutions, func(s substitution) bool { return s.name == name && s.code == code }); i >= 0 {
		return p.substitutions[i].copy, nil
	}
	c, err := p.substitute(p.resolve(name), p.respell(code))
	if err != nil {
		return nil, err
	}
	p.substitutions = append(p.substitutions, substitution{name, code, last, c})
	return c, nil
}

func (p *core) substitute(name, code string) (*core, error) {
	c := p.emptyCopy()
	standIn := step{Run: &provenance.Run{Cell: session.Cell{Name: "the stand-in for " + name, Role: session.Setup, Steps: verdict.DefaultSteps}}, code: code}
	var after *provenance.Run // the last run that computed the variable
	if slices.Contains(assignment.Declared(code), name) {
		if err := c.replay(standIn); err != nil {
			return nil, err
		}
	} else if runs := p.origin(name).Runs(); len(runs) > 0 {
		after = runs[len(runs)-1]
	} else {
		return nil, errNoRuns
	}
	graded, stopped, retried := p.gradedRuns(), false, ""
	for _, run := range p.runs {
		code := run.Cell.Code
		for _, item := range cell.Outline(magic.Strip(code)) {
			if after == nil && slices.Contains(item.Names, name) {
				code = blankItem(code, item)
			}
		}
		switch {
		case run.Cell.Name == retried: // a part of a cell that has now run whole
		case run == after:
			// The cell may go on to use the variable.
			first, rest := c.prepare(run, code, true).splitAfter(cmp.Or(run.StoppedAt, p.origin(name).LastLine(run)))
			if run.Stopped != "" {
				first.quickFor = name
			}
			if err := errors.Join(c.replay(first), c.replay(standIn)); err != nil {
				return nil, err
			}
			_ = c.replay(c.prepare(run, rest.code, true)) // what is left compiles
		default:
			_ = c.replay(c.prepare(run, code, graded[run])) // what is left compiles
		}
		// A cell that stopped leaves variables undefined, without which later ones do not compile.
		stopped = stopped || graded[run] && run.Stopped != ""
		for _, next := range run.Uncompiled {
			if stopped && next.Cell.Role == session.Notebook {
				retried = next.Cell.Name
				c.seed(next.Header.ID)
				_, _ = c.runStudent(machine.Context(), Request{Header: next.Header, Mixed: next.Mixed}, next.Cell) // checks report a failure
			}
		}
	}
	for missing, why := range p.broken {
		if c.track().Lookup(missing) == nil && c.broken[missing] == "" {
			c.broken[missing] = why
		}
	}
	return c, nil
}

// splitAfter moves the statements that start below a line to a step of their own.
func (s step) splitAfter(line int) (first, rest step) {
	first, rest = s, s
	for _, item := range cell.Outline(s.code) {
		if _, isStatement := item.Node.(ast.Stmt); isStatement && strings.Count(s.code[:item.Start], "\n") >= line {
			first.code = blankItem(first.code, item)
		} else {
			rest.code = blankItem(rest.code, item)
		}
	}
	return first, rest
}

// gradedRuns are the latest run of each answer, and the runs that had a part in a required name or showed a figure.
func (p *core) gradedRuns() map[*provenance.Run]bool {
	latest, graded := map[string]*provenance.Run{}, map[*provenance.Run]bool{}
	for _, run := range p.runs {
		if run.Header.Role == assignment.Answer {
			latest[run.Header.ID] = run
		}
	}
	for _, run := range latest {
		graded[run] = true
	}
	for _, shown := range p.plots {
		graded[shown.run] = true
	}
	for _, name := range p.card.Rules.Required() {
		for _, run := range p.origin(name).Runs() {
			graded[run] = true
		}
	}
	return graded
}
