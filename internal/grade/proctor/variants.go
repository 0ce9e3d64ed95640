package proctor

import (
	"go/types"
	"maps"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/grade/proctor/repair"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// Variants implements [verdict.Copier]. They all share one copy, in which each runs
// the changed cell again.
func (p *core) Variants(name string) (verdict.Notebook, []verdict.Variant) {
	d := p.track().Lookup(p.resolve(name))
	if d == nil || d.Type == nil {
		return nil, nil
	}
	origin, runs := p.origin(name), p.runs
	var needed []*provenance.Run
	wanted := []string{p.resolve(name)}
	for u := range origin {
		wanted = slices.AppendSeq(wanted, maps.Keys(u.Names))
	}
	_, isFunction := d.Type.Underlying().(*types.Signature)
	if !isFunction {
		if needed = origin.Runs(); len(needed) > 0 {
			runs = runs[:slices.Index(runs, needed[len(needed)-1])+1]
		}
	}
	v := &variants{core: p.emptyCopy(), changed: map[int]bool{}}
	for _, run := range runs {
		s := v.prepare(run, run.Cell.Code, slices.Contains(needed, run), wanted...)
		s.quickFor, s.forValue = name, !isFunction
		_ = v.replay(s) // what is left compiles
		v.steps = append(v.steps, s)
	}
	return v.core, v.list(p.tracker.Own(p.resolve(name), p.ofEarlierAnswers(name)))
}

// answerOf gives the id of the answer that must define a name, or "".
func (p *core) answerOf(name string) string {
	for _, id := range slices.Sorted(maps.Keys(p.card.Rules.Defines)) {
		if slices.Contains(p.card.Rules.Defines[id], name) {
			return id
		}
	}
	return ""
}

// ofEarlierAnswers lists the names that other answers must define, but for those known to come after this name's.
func (p *core) ofEarlierAnswers(name string) (others []string) {
	rules, own := p.card.Rules, p.answerOf(name)
	for id, names := range rules.Defines {
		if at := slices.Index(rules.Answers, own); id != own && (at < 0 || slices.Index(rules.Answers, id) < at) {
			for _, other := range names {
				others = append(others, p.resolve(other))
			}
		}
	}
	return others
}

// variants is a copy in which one step at a time is changed.
type variants struct {
	*core
	steps   []step
	changed map[int]bool // the steps that last ran with a change
}

// list gives the changes that fall within the given code.
func (v *variants) list(own []*provenance.Unit) (list []verdict.Variant) {
	for i, s := range v.steps {
		inCell := slices.DeleteFunc(slices.Clone(own), func(u *provenance.Unit) bool { return u.Cell != s.Cell.Name })
		if len(inCell) == 0 {
			continue
		}
		view := v.session().View(s.code)
		if view == nil {
			continue
		}
		for _, e := range repair.Edits(repair.Source{Code: s.code, File: view.File, Syntax: view.Syntax, Info: view.Info}) {
			// A statement that changes only a second variable has no part in the first.
			if e.Slip == verdict.Shadowed || slices.ContainsFunc(inCell, func(u *provenance.Unit) bool { return u.FirstLine <= e.Line && e.Line <= u.LastLine }) {
				e.Cell = s.Cell.Name
				list = append(list, verdict.Variant{Change: e.Change, Apply: func() (verdict.Notebook, error) { return v.core, v.apply(i, e.Code) }})
			}
		}
	}
	return list
}

// apply runs a step with other code, undoes the last change, and runs the statements that follow either.
func (v *variants) apply(at int, code string) error {
	v.changed[at], v.runs = true, nil // nothing copies this copy
	started := false
	for i, s := range v.steps {
		if i == at {
			s.code = code
		}
		if v.changed[i] || started && s.whole {
			if err := v.replay(s); err != nil {
				return err
			}
			started, v.changed[i] = true, i == at
		}
	}
	return nil
}
