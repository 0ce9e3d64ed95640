package proctor

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/host"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib"
)

// Try implements [verdict.Notebook].
func (p *core) Try(t verdict.Trial, f func()) (steps int64, err error) {
	options := machine.Options{Steps: t.Steps}
	if !p.card.Probing() {
		options.Late = p.reviewLate
	}
	if t.Unseen {
		options.Debugger = new(machine.Debugger) // which is off
	}
	options.Observe = p.observers(t.Watch)
	options.Env = p.inTurns(host.Current()) // which matters only to a check outside a test cell
	if t.Quiet {
		options.Env = output.Muted(options.Env)
	}
	if t.Console != nil {
		options.Env.Stdin, options.Env.Stdout = t.Console, t.Console
		options.Env.StdinReaders.Forget()
		tail := new(stderrTail)
		options.Env.Stderr = io.MultiWriter(tail, options.Env.Stderr)
		p.stderr.Store(tail)
	}
	var spent atomic.Int64 // f's goroutine may outlast an interrupt
	if t.Work {
		options.Work = &spent
	}
	var unstarted atomic.Pointer[error]
	err = machine.Run(machine.Context(), options, func() {
		defer func() { spent.Add(machine.Steps()) }()
		if t.Console != nil {
			if err := p.restartProgram(); err != nil {
				unstarted.Store(&err)
				return
			}
		}
		f()
		for t.Again != nil && machine.RenewBudget() && t.Again() {
			f()
		}
	})
	if failure := unstarted.Load(); failure != nil {
		err = *failure
	}
	if err != nil {
		return spent.Load(), p.crashed(p.session().Explain(err))
	}
	return spent.Load(), nil
}

// observers gives the machine's form of a trial's watchers.
func (p *core) observers(watchers map[string]func(verdict.Call)) map[string]func(machine.Call) {
	if watchers == nil {
		return nil
	}
	var mu sync.Mutex
	observers := map[string]func(machine.Call){}
	for target, watch := range watchers {
		if d := p.session().Lookup(p.resolve(target)); d != nil && d.Cell != "" {
			target = "main." + p.resolve(target)
		}
		observe(observers, target, func(c machine.Call) {
			mu.Lock()
			defer mu.Unlock()
			watch(verdict.Call(c))
		})
	}
	return observers
}

// reviewLate tells of a panic that would have ended a Go program, but whose check has its verdict.
func (p *core) reviewLate(err error) {
	if _, ok := errors.AsType[*machine.Panic](err); ok {
		p.card.Review("a goroutine failed after the call or check that started it had ended: " + p.describe(p.session().Explain(err)).Error())
	}
}

// Value implements [verdict.Notebook].
func (p *core) Value(name string) (reflect.Value, string, error) {
	if obstacle := p.obstacle(name); obstacle != nil {
		return reflect.Value{}, "", obstacle
	}
	v, err := p.session().Value(p.resolve(name))
	if err != nil {
		return v, "", &verdict.Obstacle{Status: verdict.Failed, Message: fmt.Sprintf("%s has no value: %v", name, err)}
	}
	p.noteOutdated(name)
	return v, p.origin(name).Stopped(), nil
}

// Uses implements [verdict.Notebook].
func (p *core) Uses(name, target string) bool { return p.origin(name).Uses(p.target(target)) }

// Loops implements [verdict.Notebook].
func (p *core) Loops(name string) []verdict.Loop {
	loops := p.track().Loops(p.resolve(name))
	for i, l := range loops {
		loops[i].Uses = func(target string) bool { return l.Uses(p.target(target)) }
	}
	return loops
}

// CallSites implements [verdict.Notebook].
func (p *core) CallSites(from, to string) int {
	return p.track().CallSites(p.resolve(from), p.target(to))
}

// Plots implements [verdict.Notebook].
func (p *core) Plots() []output.Plot {
	if p.tracker == nil {
		return p.screen().Plots()
	}
	// An answer that defines no name is there to show something.
	for _, id := range slices.Sorted(maps.Keys(p.failed)) {
		if p.card.Rules.Defines[id] == nil {
			p.card.Caveat(p.failed[id])
		}
	}
	var plots []output.Plot
	for _, shown := range p.plots {
		plots = append(plots, shown.plots...)
	}
	return plots
}

// History implements [verdict.Notebook].
func (p *core) History(name string) verdict.History {
	all := verdict.History{Calls: map[string][]verdict.Call{}}
	for _, run := range p.origin(name).Runs() {
		if all.Draws == nil { // there may be megabytes, and usually one run has them all
			all.Draws = slices.Clip(run.History.Draws)
		} else {
			all.Draws = append(all.Draws, run.History.Draws...)
		}
		all.OtherSets += run.History.OtherSets
		for target, calls := range run.History.Calls {
			all.Calls[target] = append(all.Calls[target], calls...)
		}
	}
	return all
}

// target spells a test's target as the tracker knows it.
func (p *core) target(target string) string {
	if p.track().Lookup(p.resolve(target)) != nil || slices.Contains(p.card.Rules.Required(), target) {
		return p.resolve(target)
	}
	if path, name, ok := libraryName(target); ok {
		return path + "." + name
	}
	return target
}

var packagePaths = sync.OnceValue(stdlib.SelfImports)

// libraryName splits "rand.Rand.Intn" or "math/rand.Intn" into an import path and the rest.
func libraryName(target string) (path, name string, ok bool) {
	if standsFor := session.Predeclared[target]; standsFor != "" {
		target = "battleship." + standsFor
	}
	folder := strings.LastIndex(target, "/") + 1
	pkg, name, ok := strings.Cut(target[folder:], ".")
	if path = target[:folder] + pkg; packagePaths()[path] != "" {
		path = packagePaths()[path]
	}
	return path, name, ok
}

// observe enters f under each name by which the machine may know a target.
func observe(observers map[string]func(machine.Call), target string, f func(machine.Call)) {
	path, name, _ := libraryName(target)
	receiver, method, isMethod := strings.Cut(name, ".")
	if !isMethod {
		observers[path+"."+name] = f
		return
	}
	observers["("+path+"."+receiver+")."+method] = f
	observers["(*"+path+"."+receiver+")."+method] = f
}
