package proctor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/session"
)

// markBroken keeps an earlier definition from being graded in place of the latest.
// It spares the names that the cell did get to.
func (p *core) markBroken(cell assignment.Header, declared, spared []string, why string) {
	if cell.Role == assignment.Answer {
		p.failed[cell.ID] = why
	}
	for _, name := range declared {
		if cell.Role == assignment.Answer || p.track().Lookup(name) == nil {
			p.broken[name] = why
		}
	}
	for _, name := range p.card.Rules.Defines[cell.ID] {
		if !slices.Contains(spared, name) {
			p.broken[name] = why
		}
	}
}

// markLeftovers keeps a name that only an earlier run of an answer's cell gave from being graded.
func (p *core) markLeftovers(id string, c session.Cell) {
	for _, required := range p.card.Rules.Defines[id] {
		name := p.resolve(required)
		d := p.track().Lookup(name)
		if d == nil || c.ID == "" || d.Cell == c.Name || slices.Contains(assignment.Declared(c.Code), name) {
			continue
		}
		if slices.ContainsFunc(p.runs, func(run *provenance.Run) bool { return run.Cell.ID == c.ID && run.Cell.Name == d.Cell }) {
			p.broken[name] = "its cell no longer defines it" + p.whoDefines(required)
			if d.Kind == session.Var {
				p.broken[name] += ". A variable is defined by :=, and only changed by ="
			}
		}
	}
}

// A cellFailure is why the latest run of a cell left its names broken.
type cellFailure struct {
	cell, why string
	names     []string
	undefined string // the name for want of which it did not compile, if any
}

// cellKey is the same for all runs of a cell, as far as that can be known.
func cellKey(r Request, c session.Cell) string { return cmp.Or(r.ID, c.ID, c.Name) }

func (p *core) noteFailure(r Request, c session.Cell, why, undefined string) {
	p.failures[cellKey(r, c)] = cellFailure{c.Name, why, append(assignment.Declared(c.Code), p.card.Rules.Defines[r.ID]...), undefined}
}

// forgetFailure stops names from being blamed on the last text of a cell that runs again.
func (p *core) forgetFailure(key string) {
	last := p.failures[key]
	delete(p.failures, key)
	for name, why := range p.broken {
		switch {
		case why != last.why:
		case slices.Contains(last.names, name):
			delete(p.broken, name)
		case strings.HasPrefix(why, last.cell+" "): // another cell failed for want of this one
			p.broken[name] = runAgain
		}
	}
}

const runAgain = "its cell did not compile when it last ran: run it again"

// forgetUndefined stops names from being blamed on the lack of others that have just been declared.
func (p *core) forgetUndefined(declared []string) {
	for _, last := range p.failures {
		for _, name := range last.names {
			if slices.Contains(declared, last.undefined) && p.broken[name] == last.why {
				p.broken[name] = runAgain
			}
		}
	}
}
