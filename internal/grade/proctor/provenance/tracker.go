// Package provenance knows the code that each name of a notebook depends on: for
// a function what it reaches, and for a variable the statements that computed it.
// That is how a graded answer is held to the library names that it may use, while
// a scratch cell beside it is free.
//
// It reads the source for what a statement may write, and compares values before
// and after a cell for what it did.
package provenance

import (
	"go/ast"
	"maps"
	"reflect"
	"slices"

	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A Run is one run of a cell that compiled.
type Run struct {
	Header  assignment.Header
	Mixed   bool // the cell holds several answers
	Cell    session.Cell
	Checked []*session.Checked // more than one if magics cut the cell up
	History verdict.History

	Stopped   string // why it did not finish
	StoppedAt int    // the line of the top-level statement, or 0 if unknown

	// Uncompiled are the cells that came next and did not compile.
	Uncompiled []*Run

	number int
}

// A Tracker follows one session.
type Tracker struct {
	session      *session.Session
	runs         int
	units        map[*session.Decl]*Unit
	origins      map[string]Origin
	fingerprints map[string]fingerprint
	inputs       map[string]map[string]fingerprint // of each variable: those that it was last computed from, as they were
	aliases      map[string][]string               // variables that may share storage
}

// New starts a tracker. Variables that exist already have no origin.
func New(s *session.Session) *Tracker {
	return &Tracker{
		session: s, units: map[*session.Decl]*Unit{}, origins: map[string]Origin{},
		fingerprints: map[string]fingerprint{}, inputs: map[string]map[string]fingerprint{}, aliases: map[string][]string{},
	}
}

// Lookup finds a declaration that a cell made, which a predeclared name is not.
func (t *Tracker) Lookup(name string) *session.Decl {
	if d := t.session.Lookup(name); d != nil && d.Cell != "" {
		return d
	}
	return nil
}

// Of returns the code behind the names as they now stand.
func (t *Tracker) Of(names ...string) Origin {
	var roots []*session.Decl
	for _, name := range names {
		if d := t.session.Lookup(name); d != nil {
			roots = append(roots, d)
		}
	}
	origin := Origin{}
	for _, d := range t.session.Reach(roots...) {
		if d.Kind != session.Var {
			origin[t.unit(d)] = true
			continue
		}
		for _, name := range d.Names {
			maps.Copy(origin, t.origins[session.Plain(name)])
		}
	}
	return origin
}

func (t *Tracker) unit(d *session.Decl) *Unit {
	if t.units[d] == nil {
		t.units[d] = t.newUnit(d, d.Node)
	}
	return t.units[d]
}

func (t *Tracker) originOf(m Mentions) Origin { return t.Of(slices.Sorted(maps.Keys(m.Names))...) }

// Update fingerprints every variable, and says which have changed. Call it after
// code that is not recorded has run.
func (t *Tracker) Update() (changed map[string]bool) {
	const maxNodes = 200_000 // since this follows every cell
	changed = map[string]bool{}
	for _, d := range t.session.Decls() {
		if d.Kind != session.Var {
			continue
		}
		for _, name := range d.Names {
			name = session.Plain(name)
			if v, err := t.session.Value(name); err == nil {
				before, known := t.fingerprints[name]
				machine.Pause(func() { t.fingerprints[name] = fingerprintOf(v, maxNodes) }) // a goroutine may be writing it
				changed[name] = !known || before != t.fingerprints[name]
			}
		}
	}
	return changed
}

// Record follows a run that has just ended, and returns the variables that it wrote.
// If strict, all that an unfinished statement might have written counts as incomplete.
func (t *Tracker) Record(run *Run, strict bool) (written []string) {
	t.runs++
	run.number = t.runs
	t.forgetReplaced(run)
	changed, explained := t.Update(), map[string]bool{}
	whole := Origin{}
	for _, checked := range run.Checked {
		for _, u := range t.statements(run, checked.Stmts) {
			whole[u] = true
			maps.Copy(whole, t.originOf(u.Mentions))
			t.follow(u, changed, explained, strict)
		}
	}
	for name, differs := range changed {
		if differs && !explained[name] && t.origins[name] != nil {
			t.extend(name, whole)
		}
		if differs || explained[name] {
			written = append(written, name)
			t.noteInputs(name, run)
		}
	}
	slices.Sort(written)
	return written
}

// noteInputs remembers the other variables that a run read to compute one.
func (t *Tracker) noteInputs(name string, run *Run) {
	t.inputs[name] = map[string]fingerprint{}
	for u := range t.origins[name] {
		for input := range u.Names {
			if f, isVariable := t.fingerprints[input]; isVariable && input != name && (u.run == run || u.Func != "") {
				t.inputs[name][input] = f
			}
		}
	}
}

// ChangedInputs lists the variables that have changed since a variable was computed from them.
func (t *Tracker) ChangedInputs(name string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.inputs[name])), func(input string) bool {
		return t.inputs[name][input] == t.fingerprints[input]
	})
}

// forgetReplaced drops what earlier runs of a cell drew, and where they stopped. They stay
// in the origin of a variable that they only advanced, such as the student's random source.
func (t *Tracker) forgetReplaced(run *Run) {
	declared := run.variables()
	for _, origin := range t.origins {
		for u := range origin {
			if old := u.run; old != nil && (old.Cell.Name == run.Cell.Name || old.Header.Role == assignment.Answer && old.Header.ID == run.Header.ID) {
				if before := old.variables(); len(before) > 0 && !slices.ContainsFunc(before, func(name string) bool { return !slices.Contains(declared, name) }) {
					u.stopped, old.History = "", verdict.History{}
				}
			}
		}
	}
}

func (r *Run) variables() (names []string) {
	for _, checked := range r.Checked {
		for _, d := range checked.Decls {
			for _, name := range d.Names {
				if d.Kind == session.Var {
					names = append(names, session.Plain(name))
				}
			}
		}
	}
	return names
}

func (t *Tracker) statements(run *Run, d *session.Decl) []*Unit {
	if d == nil {
		return nil
	}
	var units []*Unit
	list := d.Node.(*ast.BlockStmt).List
	for i, s := range list {
		u := t.newUnit(d, s)
		u.run = run
		if i+1 == len(list) || u.line(s.Pos()) >= run.StoppedAt || u.line(list[i+1].Pos()) > run.StoppedAt {
			u.stopped = run.Stopped
		}
		units = append(units, u)
	}
	return units
}

// follow gives the variables that a statement wrote their new origins.
func (t *Tracker) follow(u *Unit, changed, explained map[string]bool, strict bool) {
	e := u.effects()
	read := Mentions{Names: maps.Clone(u.Names)}
	for _, name := range e.replace {
		if read.Names[name]--; read.Names[name] <= 0 {
			delete(read.Names, name)
		}
	}
	sources := t.originOf(read)
	sources[u] = true
	counts := func(name string) bool { return changed[name] || strict && u.stopped != "" }
	gains := map[string]Origin{}
	gain := func(name string, o Origin) {
		for _, shared := range append(slices.Clone(t.aliases[name]), name) {
			if counts(shared) {
				gains[shared] = union(gains[shared], o)
			}
		}
	}
	for name, carries := range e.writes {
		// Handing a value on, as in b := a, changes nothing in a by itself.
		if len(e.replace) > 0 && !slices.Contains(e.replace, name) && isPlainCopy(u.node) {
			continue
		}
		if slices.Contains(e.replace, name) {
			continue
		}
		if carries {
			gain(name, sources)
		} else {
			gain(name, Origin{u.withoutData(): true})
		}
	}
	// What a function writes comes from the statement only by way of arguments.
	passed := t.calledWithArguments(e.calls)
	for f := range sources {
		if f.Func == "" || f == u {
			continue
		}
		for name, carries := range f.effects().writes {
			if carries && passed[f.Func] {
				gain(name, sources)
			} else {
				gain(name, union(t.Of(f.Func), Origin{u.withoutData(): true}))
			}
		}
	}
	for name, o := range gains {
		t.extend(name, o)
		explained[name] = true
	}
	for _, name := range e.replace {
		if u.stopped == "" || counts(name) {
			// The statements below may change it, even if it ends as the last run left it.
			t.origins[name], explained[name], changed[name] = sources, true, true
			t.share(name, e.escapes)
		}
	}
}

func isPlainCopy(n ast.Node) bool {
	plain := true
	ast.Inspect(n, func(n ast.Node) bool {
		_, isCall := n.(*ast.CallExpr)
		plain = plain && !isCall
		return plain
	})
	return plain
}

// withoutData stands for a statement that called code but passed it no data.
func (u *Unit) withoutData() *Unit {
	return &Unit{Cell: u.Cell, FirstLine: u.FirstLine, LastLine: u.LastLine, run: u.run, stopped: u.stopped}
}

func (t *Tracker) extend(name string, o Origin) { t.origins[name] = union(t.origins[name], o) }

func (t *Tracker) share(name string, with []string) {
	for _, other := range t.aliases[name] {
		t.aliases[other] = slices.DeleteFunc(t.aliases[other], func(n string) bool { return n == name })
	}
	delete(t.aliases, name)
	if v, err := t.session.Value(name); err == nil && v.Kind() <= reflect.Complex128 {
		return // a number shares nothing with what it was computed from
	}
	for _, other := range with {
		for _, shared := range append(slices.Clone(t.aliases[other]), other) {
			if shared != name && !slices.Contains(t.aliases[name], shared) {
				t.aliases[name], t.aliases[shared] = append(t.aliases[name], shared), append(t.aliases[shared], name)
			}
		}
	}
}

func (t *Tracker) calledWithArguments(names []string) map[string]bool {
	called := map[string]bool{}
	for len(names) > 0 {
		name := names[0]
		names = names[1:]
		if d := t.session.Lookup(name); !called[name] && d != nil && d.Kind != session.Var {
			names = append(names, t.unit(d).effects().calls...)
		}
		called[name] = true
	}
	return called
}
