package session

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/diag/typeerr"
	"github.com/salvo-notebook/salvo/internal/engine/lower"
	"github.com/salvo-notebook/salvo/internal/session/cell"
)

// A compilation checks drafts of a cell until one finds nothing new. Most cells
// need one. A cell that changes a type, a constant or a signature needs more:
// the first finds the change, the next compiles what depends on it, and each
// further one leaves out what has turned out to be stale. Its sets only
// grow, so this ends.
type compilation struct {
	session   *Session
	imports   *importer
	base      *table
	src       *source
	funcName  string
	skipMain  bool
	showAll   bool
	defines   map[string]bool // the names of the cell's variables
	preloaded []*localPackage // to be linked, though the cell does not import them

	dirty     map[string]bool     // links whose users are affected
	redo      map[*decl]bool      // earlier code to compile again
	stale     map[*decl]staleness // earlier declarations that cannot stand
	valueKeys map[token.Pos]bool  // keys in literals that are not field names
	callable  map[string]bool     // the cell's variables that hold functions
}

// A staleness says why a declaration is stale.
type staleness struct {
	reason      string
	remedy      string
	tried       *decl // its latest form, if it was compiled again
	inMethodSet bool  // it is a method that stays in its method set
	detached    bool  // it is a method that does not fit its changed type
}

func (v staleness) apply(d *decl) {
	d.Stale, d.remedy, d.detached = v.reason, v.remedy, v.detached
	if v.tried != nil {
		d.bound, d.uses, d.needs, d.syntax = v.tried.bound, v.tried.uses, v.tried.needs, v.tried.syntax
	}
	if !v.inMethodSet {
		d.syntax, d.needs = nil, nil
	}
}

func (s *Session) newCompilation(base *table, c Cell) *compilation {
	return &compilation{
		session: s, imports: s.newImporter(s.locals), base: base, src: s.archive.add(c), funcName: cellFuncName, skipMain: c.SkipMain,
		dirty: map[string]bool{}, redo: map[*decl]bool{}, stale: map[*decl]staleness{},
		valueKeys: map[token.Pos]bool{}, defines: map[string]bool{}, callable: map[string]bool{},
	}
}

// compile returns the final draft, or the reason to refuse the cell.
func (c *compilation) compile() (*draft, *diag.Error) {
	parsed := c.src.parse()
	if len(parsed.Errors) > 0 {
		return nil, c.src.syntaxRefusal(parsed.Errors, c.isList)
	}
	for _, stmt := range parsed.Stmts {
		for _, id := range cell.Declared(stmt) {
			c.defines[id.Name] = true
		}
	}
	for ; ; parsed = c.src.parse() { // a draft changes its syntax
		d := c.draft(parsed)
		if d.importFailure != nil {
			return nil, d.importFailure
		}
		if c.imports.ctx.Err() != nil {
			return nil, &diag.Error{Kind: diag.Interrupted}
		}
		problems := d.allProblems()
		if d.learnKeys() || d.learnBroken(problems) {
			continue
		}
		if !d.hasBadOutline(problems) && (d.learnAffected() || d.learnStaleVariables() || d.learnLostInstances(problems)) {
			continue
		}
		if refusal := d.refusal(problems); refusal != nil {
			return nil, refusal
		}
		d.describeAll()
		d.noteInstances()
		return d, nil
	}
}

// allProblems returns errors and warnings in order of position.
func (d *draft) allProblems() []problem {
	all := slices.DeleteFunc(slices.Concat(d.problems, d.checked.problems), d.isHarmless)
	if len(all) == 0 {
		return nil
	}
	refs := map[token.Pos]*ref{}
	for _, r := range d.refs {
		refs[r.Ident.Pos()] = r
	}
	for i, p := range all {
		if method := d.missingMethod(p); method != nil {
			all[i] = staleUse(p.pos, method.name(), method)
			continue
		}
		r := refs[p.pos]
		if r == nil {
			continue
		}
		switch target := d.table.decl(r.link); {
		case p.code != typeerr.UndeclaredName:
			all[i].hint = cmp.Or(p.hint, d.mistakenKind(p, r))
		case target != nil && target.Stale != "":
			all[i] = staleUse(p.pos, r.name, target)
			if target.Kind == Var && d.assignsAtTop(r.Ident) {
				all[i].hint = fmt.Sprintf("declare it anew with :=, as in %s := …", r.name)
			}
		case r.link == "":
			all[i].missing, all[i].required = r.name, slices.Contains(d.table.withdrawn, r.name)
			all[i].inNotebook = d.src.role == Notebook && d.funcName != evaluationName
			all[i].declaredIn = d.session.uncompiled.cellOf(r, d.src)
			all[i].mayBeLocal = all[i].declaredIn != "" && !all[i].required && d.session.uncompiled.mayBeLocal(r, d.parsed.Decls)
		}
	}
	sortProblems(all)
	return slices.Compact(all)
}

// mistakenKind gives a hint when a name is not the kind of thing that its use
// needs, which is hard to see if another cell declared it.
func (d *draft) mistakenKind(p problem, r *ref) string {
	target := d.table.decl(r.link)
	if target == nil {
		return ""
	}
	switch hidden := d.table.decl(d.table.codeLink(target.Role, r.name)); {
	case target.Kind == Const && p.code == typeerr.UnassignableOperand:
		return fmt.Sprintf("%s is a constant (%s): declare it with %[1]s := … to make it a variable", r.name, target.cellName())
	case target.Kind == Var && hidden != nil && hidden.src != nil && hidden.src != target.src && hidden.Kind != Const &&
		(r.Called && p.code == typeerr.InvalidCall || p.code == typeerr.NotAType):
		return fmt.Sprintf("the variable %s hides the %s of that name: rename the variable, then run %s again", target.title(), hidden.Kind, hidden.cellName())
	}
	return ""
}

// isHarmless reports whether p comes only of the way a cell is made into a package.
func (d *draft) isHarmless(p problem) bool {
	return p.isUnused() && !d.src.holds(p.pos) ||
		p.code == typeerr.InvalidInitCycle && !d.declaresOnly()
}

// assignsAtTop reports whether id is on the left of a plain = among the cell's own statements.
func (d *draft) assignsAtTop(id *ast.Ident) bool {
	i := slices.IndexFunc(d.steps, func(s *step) bool { return s.span.holds(id.Pos()) })
	if i < 0 {
		return false
	}
	assign, ok := d.steps[i].stmt.(*ast.AssignStmt)
	return ok && assign.Tok == token.ASSIGN && slices.Contains(assign.Lhs, ast.Expr(id))
}

func staleUse(pos token.Pos, name string, d *decl) problem {
	return problem{pos: pos, message: fmt.Sprintf("%s is stale: %s", name, d.Stale), hint: cmp.Or(d.remedy, remedyFor(name, d)), missing: name, stale: true}
}

func remedyFor(name string, d *decl) string {
	if d.Kind == Var {
		return fmt.Sprintf("run %s again to give %s a value", d.cellName(), name)
	}
	return fmt.Sprintf("correct %s in %s and run it again", name, d.cellName())
}

func (d *decl) cellName() string { return cmp.Or(d.Cell, "its cell") }

// learnKeys finds the keys in literals that were taken for field names and are not.
func (d *draft) learnKeys() (learned bool) {
	for _, r := range d.refs {
		if r.KeyOf == nil {
			continue
		}
		t := d.Info.TypeOf(r.KeyOf)
		if _, isField := d.Info.Uses[r.Ident].(*types.Var); t == nil || isField && d.Info.Uses[r.Ident].Parent() == nil {
			continue
		}
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if _, isStruct := t.Underlying().(*types.Struct); !isStruct && isValid(t) {
			d.valueKeys[r.Ident.Pos()], learned = true, true
		}
	}
	return learned
}

// learnBroken finds the earlier code that has errors now.
func (d *draft) learnBroken(problems []problem) (learned bool) {
	if d.hasBadOutline(problems) {
		return false
	}
	var broken []*decl
	markStale := func(now, tried *decl) {
		old := d.base.decl(now.link())
		within := problemsIn(problems, now.span)
		if len(within) == 0 || old == nil {
			return
		}
		p := within[0]
		if tried == nil && old.Stale == "" && !d.redo[old] { // perhaps its names mean something else now
			d.redo[old], learned = true, true
			return
		}
		v := staleness{tried: tried, detached: now.Kind == Method && (old.detached || d.hasNewDefinition(now.receiver()))}
		v.inMethodSet = tried != nil && now.Kind == Method && now.body.holds(p.pos) && !now.isGeneric() && !v.detached
		v.reason = fmt.Sprintf("line %d no longer compiles: %s", now.src.file.Line(p.pos), firstLine(tidy(p.message)))
		if p.stale {
			v.reason, v.remedy = usesStale(p.missing), p.hint
		}
		d.stale[old], learned = v, true
		d.dirtyAll(old)
		broken = append(broken, old)
	}
	for _, u := range d.redone {
		markStale(u.decl, u.decl)
	}
	for _, e := range d.earlier {
		if e.isCode() {
			markStale(e, nil)
		}
	}
	if learned {
		d.markCallersStale(broken)
		d.markDependents()
	}
	return learned
}

// markCallersStale follows chains of plain functions from some that have gone stale.
// Further drafts would find the same, but only one link at a time.
func (d *draft) markCallersStale(todo []*decl) {
	isPlain := func(f *decl) bool { return f.Kind == Func && f.Stale == "" && !f.isGeneric() }
	isAsItWas := func(f *decl) bool {
		for name, was := range f.bound {
			if d.table.relookup(f, name) != was {
				return false
			}
		}
		return !d.redo[f] && d.table.decl(f.link()) == f
	}
	for ; len(todo) > 0; todo = todo[1:] {
		callee := todo[0]
		if !isPlain(callee) {
			continue
		}
		remedy := cmp.Or(d.stale[callee].remedy, remedyFor(callee.name(), callee))
		for _, f := range d.base.mentioning(callee.link(), func(f *decl) bool { return slices.Contains(f.uses, callee.link()) }) {
			if _, known := d.stale[f]; !known && isPlain(f) && isAsItWas(f) {
				d.stale[f] = staleness{reason: usesStale(callee.name()), remedy: remedy}
				d.dirtyAll(f)
				todo = append(todo, f)
			}
		}
	}
}

func usesStale(name string) string { return fmt.Sprintf("it uses %s, which is stale", name) }

// hasNewDefinition reports whether the draft changes what a type is made of.
func (d *draft) hasNewDefinition(link string) bool {
	old, obj := d.base.decl(link), d.Types.Scope().Lookup(link)
	return old != nil && old.meanings != nil && obj != nil && isValid(obj.Type().Underlying()) && old.meanings[link] != lower.Meaning(obj)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// hasBadOutline reports whether the cell has an error in a type, a constant or
// a signature that no further draft can mend. Its effects on earlier code would
// only follow from it.
func (d *draft) hasBadOutline(problems []problem) bool {
	return slices.ContainsFunc(d.units, func(u *unit) bool {
		return slices.ContainsFunc(problemsIn(problems, u.span), func(p problem) bool { return !p.stale && !u.body.holds(p.pos) })
	})
}

// problemsIn returns those of the sorted problems that lie in a span.
func problemsIn(problems []problem, s span) []problem {
	byPos := func(p problem, pos token.Pos) int { return cmp.Compare(p.pos, pos) }
	from, _ := slices.BinarySearchFunc(problems, s.from, byPos)
	to, _ := slices.BinarySearchFunc(problems, s.to, byPos)
	return problems[from:max(from, to)]
}

func (c *compilation) dirtyAll(d *decl) {
	for _, link := range d.links {
		c.dirty[link] = true
	}
}

// learnAffected finds what the cell changes, and the earlier code that this touches.
func (d *draft) learnAffected() bool {
	before := len(d.dirty) + len(d.redo) + len(d.callable)
	for _, u := range d.units {
		u.outline = d.outlineOf(u)
		for _, link := range u.links {
			if old := d.base.decl(link); old == nil && u.Kind == Method || old != nil && (old.outline != u.outline || old.Stale != "") {
				d.dirty[link] = true
			}
		}
	}
	for _, v := range d.vars {
		if v.callable && d.base.kind(v.hides) != Var && d.base.codeLink(v.Role, v.name()) != "" {
			d.callable[v.name()] = true
		}
	}
	for _, name := range d.declared {
		if d.table.named(d.src.role, name) == d.base.named(d.src.role, name) {
			continue
		}
		for _, old := range d.base.mentioning(name, func(old *decl) bool { return !d.redo[old] }) {
			was, mentions := old.bound[name]
			if mentions && d.table.decl(old.link()) == old && d.table.relookup(old, name) != was {
				d.redo[old] = true
				d.dirtyAll(old)
			}
		}
	}
	d.markDependents()
	return len(d.dirty)+len(d.redo)+len(d.callable) > before && d.concernsEarlier()
}

// concernsEarlier reports whether anything is to be compiled or examined that this draft did not.
func (d *draft) concernsEarlier() bool {
	for old := range d.redo {
		if slices.ContainsFunc(old.links, func(link string) bool { return d.table.decl(link) == old }) {
			return true
		}
	}
	for link := range d.dirty {
		e := d.table.decl(link)
		if e != nil && e.Stale == "" && (e.Kind == Var && d.typeOf(link) == nil || e.Kind == instance && !slices.Contains(d.earlier, e)) {
			return true
		}
	}
	return false
}

// markDependents marks for recompilation all the code that uses a dirty link. That
// code is dirty itself if the link is part of its outline.
func (c *compilation) markDependents() {
	todo := slices.Collect(maps.Keys(c.dirty))
	mark := func(links ...string) {
		for _, link := range links {
			if !c.dirty[link] {
				c.dirty[link], todo = true, append(todo, link)
			}
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		link := todo[0]
		if owner, _, dotted := strings.Cut(link, "."); dotted && c.base.kind(link) != instance {
			mark(owner) // its method set has changed
		}
		for _, old := range c.base.mentioning(link, func(old *decl) bool { return slices.Contains(old.uses, link) }) {
			if old.isCode() {
				c.redo[old] = true
			}
			if old.Stale != "" && old.isCode() || slices.Contains(old.needs, link) {
				mark(old.links...)
			}
		}
	}
}

// learnStaleVariables finds the variables whose values no longer fit their types.
func (d *draft) learnStaleVariables() (learned bool) {
	for link := range d.dirty {
		old := d.base.decl(link)
		if _, known := d.stale[old]; known || old == nil || old.Kind != Var || old.Stale != "" {
			continue
		}
		if t := d.typeOf(link); !isValid(t) || lower.Shape(t) != old.outline {
			reason := fmt.Sprintf("its type, %s, has changed", typeText(old.Type))
			d.stale[old], learned = staleness{reason: reason}, true
		}
	}
	return learned
}

// outlineOf returns all about a unit that other code's meaning can depend on.
func (d *draft) outlineOf(u *unit) string {
	if u.isGeneric() { // its users hold copies of its body
		return u.Source + fmt.Sprint(u.uses)
	}
	var outline strings.Builder
	for _, obj := range d.objectsOf(u) {
		outline.WriteString(types.ObjectString(obj, nil))
		if c, ok := obj.(*types.Const); ok {
			outline.WriteString(c.Val().ExactString())
		}
	}
	return outline.String()
}
