package session

import (
	"cmp"
	"context"
	"fmt"
	"go/parser"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/engine/lower"
	"github.com/salvo-notebook/salvo/internal/engine/machine"
)

// Run checks and runs a cell. The error is a *diag.Error.
func (s *Session) Run(ctx context.Context, c Cell) (Result, error) {
	return s.run(ctx, c, false)
}

// Eval gives the value of one expression.
func (s *Session) Eval(ctx context.Context, expr string) (any, error) {
	refuse := func(why string) error {
		return diag.Refusal(diag.Diagnostic{Message: fmt.Sprintf("%s %s", firstLine(expr), why)})
	}
	if _, err := parser.ParseExpr(expr); err != nil {
		return nil, refuse("is not an expression")
	}
	result, err := s.run(ctx, Cell{Name: "expression", Code: expr}, true)
	switch {
	case err != nil:
		return nil, err
	case len(result.Values) != 1:
		return nil, refuse(fmt.Sprintf("has %d values, not one", len(result.Values)))
	}
	return result.Values[0], nil
}

// A preparedCell is a cell that has been compiled and committed.
type preparedCell struct {
	*draft
	slot    int
	inits   *initialisers
	body    cellFunc
	options machine.Options
	public  *Checked
	result  Result
}

func (s *Session) run(ctx context.Context, c Cell, showAll bool) (Result, error) {
	l, err := s.prepare(ctx, c, showAll)
	if err != nil {
		return Result{}, unlessInterrupted(ctx, err)
	}
	if c.Checked != nil {
		c.Checked(l.public)
	}
	// The cell's goroutine may outlast an interrupt, so it shares these under a lock.
	var progress struct {
		sync.Mutex
		values []any
		steps  int
	}
	show := func(values ...any) {
		progress.Lock()
		defer progress.Unlock()
		progress.values = values
	}
	reached := func(steps int) {
		progress.Lock()
		defer progress.Unlock()
		progress.steps = max(progress.steps, steps)
	}
	if c.Dry {
		reached(len(l.steps))
	} else if len(l.inits.packages)+len(l.steps) > 0 || c.Then != nil {
		defer s.follow(l, func() int {
			progress.Lock()
			defer progress.Unlock()
			return progress.steps
		})()
		err = machine.Run(ctx, l.options, func() {
			l.inits.run()
			if l.body(show, reached); c.Then != nil {
				c.Then()
			}
		})
	}
	progress.Lock()
	values, steps := progress.values, progress.steps
	progress.Unlock()
	s.keepUnfinished(l.inits)
	var failure error
	if err != nil {
		failure = l.inits.addHint(s.Explain(err))
	} else {
		l.result.Values = l.shows.of(values)
	}
	s.finish(l, steps)
	return l.result, failure
}

// unlessInterrupted is for the error of a compilation, whose imports fail when they are interrupted.
func unlessInterrupted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return &diag.Error{Kind: diag.Interrupted}
	}
	return err
}

func (s *Session) prepare(ctx context.Context, c Cell, showAll bool) (_ *preparedCell, err error) {
	defer s.lock()()
	defer recoverFault(&err)
	// Cells can run inside one another, and each needs a function of its own.
	slot := slices.Index(s.running, false)
	if slot < 0 {
		slot, s.running = len(s.running), append(s.running, false)
	}
	compilation := s.newCompilation(s.table, c)
	compilation.showAll, compilation.funcName = showAll, suffixed(cellFuncName, slot)
	compilation.imports.ctx, compilation.imports.download = ctx, true
	s.uncompiled.forgetReplaced(c)
	d, refusal := compilation.compile()
	if refusal != nil {
		s.uncompiled.add(c, refusal)
		return nil, refusal
	}
	l := &preparedCell{draft: d, slot: slot, inits: &initialisers{}, result: Result{Warnings: d.warnings()}}
	if c.Checked != nil {
		l.public = d.public()
	}
	if !c.Dry {
		if err := s.link(d); err != nil {
			return nil, err
		}
		body, _ := s.linker.Func(mainPath, d.funcName)
		l.body, l.inits = body.Interface().(cellFunc), newInitialisers(s.linker, s.packagesFor(d))
		l.options = s.machineOptions(c, d.table)
	}
	s.commit(d)
	s.archive.remember(d.src)
	s.running[slot] = true
	return l, nil
}

func (s *Session) link(d *draft) error {
	var locals []*lower.Package
	add := func(local *localPackage) {
		if !slices.Contains(locals, &local.Package) {
			locals = append(locals, &local.Package)
		}
	}
	for _, local := range d.locals {
		if !local.linked {
			add(local)
		}
	}
	for _, e := range d.earlier {
		// A new instance of a generic function should show in traces like the rest of its package.
		if e.Kind == imported && FromFiles(e.pkg) && s.locals[e.pkg.Path()].Types == e.pkg && !s.locals[e.pkg.Path()].Fixed && hasGenerics(e.pkg) {
			add(s.locals[e.pkg.Path()])
		}
	}
	d.retireInstances()
	if err := s.linker.Link(d.imports.ctx, &d.Package, locals...); err != nil {
		return s.explain(err, d.src)
	}
	for _, local := range d.locals {
		local.linked = true
	}
	for _, e := range d.earlier {
		if e.unlinked != nil {
			e.unlinked = nil
		}
	}
	return nil
}

// commit makes a draft the session's state.
func (s *Session) commit(d *draft) {
	for old := range d.stale {
		for _, link := range old.links {
			switch now := d.table.decl(link); {
			case now == nil || now.Stale == "":
			case now.Kind == Var:
				s.linker.Forget(mainPath, link)
			case now.callable:
				s.linker.MarkStale(mainPath, link, fmt.Sprintf("%s is stale: %s", now.title(), now.Stale))
			}
		}
	}
	for _, u := range d.units {
		for _, link := range u.links {
			if old := d.base.decl(link); old != nil && old.Kind == Func && u.Kind != Func {
				s.linker.MarkStale(mainPath, link, fmt.Sprintf("%s is now %s", old.name(), u.summary()))
			}
		}
	}
	s.table = d.table
	if len(d.units)+len(d.redone)+len(d.stale)+len(d.parsed.Imports) > 0 || slices.ContainsFunc(d.vars, func(v *variable) bool { return v.isNew }) {
		s.version++
	}
}

// finish takes back the variables that the cell did not get to, so that none
// passes for zero, and frees those that nothing can reach any more.
func (s *Session) finish(l *preparedCell, stepsDone int) {
	defer s.lock()()
	s.running[l.slot] = false
	notes := l.notes()
	var unset []*variable
	for _, step := range l.steps[min(stepsDone, len(l.steps)):] {
		for _, v := range step.vars {
			if v != nil && v.isNew && s.table.decl(v.link()) == v.decl {
				unset = append(unset, v)
			}
		}
	}
	isUnset := map[string]bool{}
	if len(unset) > 0 {
		c := s.newCompilation(s.table.clone(), Cell{})
		for _, v := range unset {
			isUnset[v.name()] = true
			c.stale[v.decl] = staleness{
				reason: v.cellName() + " stopped before giving it a value",
				remedy: fmt.Sprintf("see why %s stopped, and then run it again", v.cellName()),
			}
			c.dirtyAll(v.decl)
			if hidden := c.base.decl(v.hides); hidden != nil && hidden.Stale == "" {
				c.base.setName(v.Role, v.name(), v.hides)
			}
		}
		_ = s.recompile(c) // only a fault of ours could fail it, and the cell's own error matters more
	}
	for _, n := range notes {
		if !isUnset[n.newName] {
			l.result.Notes = append(l.result.Notes, n.text)
		}
	}
	if len(l.declared) > 0 {
		s.table = s.table.clone()
		for _, link := range s.table.removeUnreachable() {
			s.linker.Forget(mainPath, link)
		}
	}
}

func (s *Session) machineOptions(c Cell, t *table) machine.Options {
	options := machine.Options{Env: cmp.Or(c.Env, s.Env()), Steps: c.Steps, Debugger: s.options.Debugger}
	if s.options.Late != nil {
		options.Late = func(err error) { s.options.Late(s.Explain(err)) }
	}
	if len(c.Observe) == 0 {
		return options
	}
	options.Observe = maps.Clone(c.Observe)
	for name, observer := range c.Observe {
		if name, isOwn := strings.CutPrefix(name, mainPath+"."); isOwn && t.kind(t.visible(name)) == Func {
			options.Observe[mainPath+"."+t.visible(name)] = observer
		}
	}
	return options
}
