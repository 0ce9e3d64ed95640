package session

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/engine/lower"
	"github.com/salvo-notebook/salvo/internal/host"
	"github.com/salvo-notebook/salvo/internal/session/localpkg"
)

// A Session holds what a notebook's cells have declared. Its methods may be
// called from any goroutine, also from library code while a cell runs.
type Session struct {
	library Library
	options Options
	folder  *localpkg.Folder

	mu       sync.Mutex // not held while the user's code runs
	table    *table
	linker   *lower.Linker
	archive  archive
	locals   localPackages
	halfDone bool // some package's initialiser has not finished
	version  int
	running  []bool // which numbers the functions of running cells have
	view     viewBase

	uncompiled uncompiled
	inProgress map[*preparedCell]func() int // how many steps each running cell has done
}

// New returns a session in which nothing is declared.
func New(library Library, options Options) *Session {
	s := &Session{library: library, options: options, folder: &localpkg.Folder{Dir: options.Dir, Files: options.Files}}
	s.Reset()
	return s
}

// Library returns what the session's cells can import.
func (s *Session) Library() Library { return s.library }

// Env returns the environment in which the caller's cells run.
func (s *Session) Env() *host.Env { return cmp.Or(s.options.Env, host.Current()) }

// Reset forgets everything.
func (s *Session) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.table, s.locals, s.view, s.uncompiled = newTable(s.library), localPackages{}, viewBase{}, uncompiled{}
	s.linker, s.halfDone = s.newLinker(s.locals), false
	s.version++
}

// lock is for work that involves go/types. It returns the function that unlocks.
func (s *Session) lock() (unlock func()) {
	s.mu.Lock()
	checking.Lock()
	return func() {
		checking.Unlock()
		s.mu.Unlock()
	}
}

func (s *Session) current() *table {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.table
}

// Check compiles a cell and declares nothing.
func (s *Session) Check(c Cell) (_ *Checked, err error) {
	defer s.lock()()
	defer recoverFault(&err)
	s.uncompiled.forgetReplaced(c)
	d, refusal := s.newCompilation(s.table, c).compile()
	if refusal != nil {
		s.uncompiled.add(c, refusal)
		return nil, refusal
	}
	checked := d.public()
	for _, decl := range append(slices.Clone(checked.Decls), checked.Stmts) {
		if decl != nil {
			decl.among = d.table
		}
	}
	return checked, nil
}

// Value gives a function, or an addressable variable, that the notebook can
// see. A name with its suffix finds one that it no longer can.
func (s *Session) Value(name string) (_ reflect.Value, err error) {
	defer s.lock()()
	defer recoverFault(&err)
	d := s.table.decl(s.table.visible(name))
	if name != Plain(name) {
		d = s.table.decl(name)
	}
	refuse := func(format string, args ...any) (reflect.Value, error) {
		return reflect.Value{}, diag.Refusal(diag.Diagnostic{Message: fmt.Sprintf(format, args...), Missing: name})
	}
	var value reflect.Value
	switch f := s.table.predeclared(name); {
	case d == nil && f != nil && !slices.Contains(s.table.withdrawn, name):
		value, _ = s.linkLibrary(nil).Value(f.Pkg().Path(), f.Name())
	case d == nil:
		return refuse("undefined: %s", name)
	case d.Stale != "":
		return refuse("%s is stale: %s", name, d.Stale)
	case d.Kind == Var:
		value, _ = s.linker.Var(mainPath, d.link())
	case d.Kind != Func:
		return refuse("%s is %s, not a function or variable", name, d.summary())
	case d.isGeneric():
		return refuse("%s is generic, so it has no value until it is given types", name)
	default:
		value, _ = s.linker.Func(mainPath, d.link())
	}
	if !value.IsValid() {
		return refuse("%s has no value yet", name)
	}
	return value, nil
}

// Func gives a function that a cell of any role has declared.
func (s *Session) Func(d *Decl) (_ reflect.Value, err error) {
	defer s.lock()()
	defer recoverFault(&err)
	if d.Stale != "" {
		return reflect.Value{}, fmt.Errorf("%s is stale: %s", d.Names[0], d.Stale)
	}
	value, ok := s.linker.Func(mainPath, d.firstLink)
	if !ok {
		return value, fmt.Errorf("%s has no value", d.Names[0])
	}
	return value, nil
}

// Decls lists what the notebook can see, oldest first.
func (s *Session) Decls() []*Decl {
	t := s.current()
	return publicDecls(t.where(t.isVisible))
}

// Lookup finds a name, or a method "T.m", that the notebook can see, or returns nil.
func (s *Session) Lookup(name string) *Decl {
	t := s.current()
	if d := t.decl(t.visible(name)); d != nil && d.Kind != imported {
		return &d.Decl
	}
	return nil
}

// Reach gives roots and all that they use, directly or not. A type brings its
// methods; a variable brings only its type. What is declared comes oldest first.
func (s *Session) Reach(roots ...*Decl) []*Decl {
	t := s.current()
	var links []string
	for _, root := range roots {
		if root.among != nil {
			t = root.among
		}
		links = append(links, root.uses...)
	}
	for _, root := range roots {
		if d := t.decl(root.firstLink); d != nil && &d.Decl == root {
			links = append(links, root.firstLink)
		}
	}
	reached := publicDecls(t.closure(links, func(d *decl) []string { return d.uses }))
	for _, root := range roots {
		if !slices.Contains(reached, root) {
			reached = append(reached, root)
		}
	}
	return reached
}

// Withdraw removes predeclared names, and makes them mean the notebook's in Setup and Test cells.
func (s *Session) Withdraw(names ...string) {
	defer s.lock()()
	base := s.table.clone()
	base.withdrawn = slices.Concat(base.withdrawn, names)
	c := s.newCompilation(base, Cell{})
	for _, d := range base.where(func(d *decl) bool { return d.standsFor != nil && slices.Contains(names, d.name()) }) {
		base.remove(d.link())
		c.dirty[d.link()] = true
		s.linker.MarkStale(mainPath, d.link(), d.name()+" is yours to write in this assignment")
	}
	s.table = base
	s.version++
	_ = s.recompile(c) // only a fault of ours could fail it, and the names are withdrawn all the same
}

// recompile applies a change that no cell makes.
func (s *Session) recompile(c *compilation) (err error) {
	defer recoverFault(&err)
	c.markDependents()
	d, refusal := c.compile()
	if refusal != nil {
		return refusal
	}
	if len(d.redone)+len(d.locals) > 0 {
		if err := s.link(d); err != nil {
			return err
		}
	}
	s.commit(d)
	return nil
}
