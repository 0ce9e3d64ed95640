package script

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/script/syntax"
)

// A shooter is what a name in a script resolved to.
type shooter struct {
	battleship.Shooter
	key  string // the same for the same shooter, however it was written
	code string // as Go source
	uses []goName
	// make is set if a maker must be called first. Shooter then has only the name.
	make func(*making) (battleship.Shooter, error)
}

// A placer is the same for a way of placing the fleet.
type placer struct {
	battleship.Placer
	key, code string
	fixed     []battleship.Board // the user's own, if it deals those
	at        syntax.Pos
	uses      []goName
}

func constructor(name string) string {
	return "battleship." + strings.ToUpper(name[:1]) + name[1:] + "()"
}

func builtInShooters() map[string]shooter {
	all := map[string]shooter{
		"finish line": {Shooter: battleship.FinishLine(), key: "finish line", code: "battleship.FinishLine()"},
		"recommended": {Shooter: battleship.Recommended().Shooter, key: "recommended", code: "battleship.Recommended().Shooter"},
	}
	for _, s := range battleship.Shooters() {
		all[s.Name()] = shooter{Shooter: s, key: s.Name(), code: constructor(s.Name())}
	}
	return all
}

func builtInPlacers() map[string]placer {
	all := map[string]placer{"recommended": {Placer: battleship.Recommended().Placer, key: "recommended", code: "battleship.Recommended().Placer"}}
	for _, p := range battleship.Placers() {
		all[p.Name()] = placer{Placer: p, key: p.Name(), code: constructor(p.Name())}
	}
	return all
}

// A goName is a user's function or variable.
type goName struct {
	value any
	name  string // for results
	key   string
	scope Scope
}

// lookUp finds a name in the file that it gives, or else in the loaded files and then the notebook.
func (c *checker) lookUp(r syntax.Ref) (goName, bool) {
	var scope Scope
	found := goName{name: r.Text}
	if r.File.Line > 0 {
		u := c.unit(r.File)
		if scope = u; !slices.Contains(u.Names(), r.Text) {
			c.fail(r, "", "%s has no function %s%s", r.File.Text, syntax.Brief(r.Text), syntax.Suggest(r.Text, u.Names()))
		}
		found.key = u.files[0].Name
	} else {
		for _, u := range c.units {
			if !u.open || !slices.Contains(u.Names(), r.Text) {
				continue
			}
			if scope != nil {
				c.fail(r, fmt.Sprintf("say which, as in %q:%s", u.files[0].Name, r.Text), "%s is in both %s and %s", r.Text, found.key, u.files[0].Name)
			}
			scope, found.key = u, u.files[0].Name
		}
	}
	if scope == nil {
		if scope = c.Notebook; scope == nil || !slices.Contains(scope.Names(), r.Text) {
			return found, false
		}
	}
	var err error
	if found.value, err = scope.Value(r.Text); err != nil {
		c.fail(r, "", "%v", err)
	}
	found.key, found.scope = found.key+":"+r.Text, scope
	return found, true
}

// usable returns a user's value as one of the wanted types. If it is none, and only a
// variable that happens to share a built-in's name, the built-in is meant.
func (c *checker) usable(r syntax.Ref, builtIn bool, want string, types ...reflect.Type) (goName, bool) {
	found, ok := c.lookUp(r)
	if !ok {
		return found, false
	}
	v := reflect.ValueOf(found.value)
	if _, pending := found.value.(Pending); pending && !builtIn {
		v = placeholder(types[0])
	} else if pending {
		return found, false
	}
	if as, ok := convert(v, types); ok {
		if c.dry {
			as = placeholder(as.Type())
		} else if as.IsZero() && as.Type() != reflect.TypeFor[battleship.Board]() || as.Kind() == reflect.Slice && as.Len() == 0 {
			c.fail(r, "", "%s has no value yet", r.Text)
		}
		if _, pending := found.value.(Pending); !pending { // else its type, once known, gives a better message
			c.noNumbers(r, r.Text)
		}
		found.value = as.Interface()
		return found, true
	}
	if builtIn && v.Kind() != reflect.Func && r.File.Line == 0 {
		return found, false
	}
	hint := ""
	if builtIn && r.File.Line == 0 {
		hint = "for the built-in one, write it in other letters, such as " + strings.ToUpper(r.Text)
	}
	if makerResult(reflect.TypeOf(found.value)) != nil && slices.Equal(types, shooterTypes) {
		hint = fmt.Sprintf("call it, with any numbers in brackets, as in %s(%s)", r.Text, strings.Join(slices.Repeat([]string{"1"}, v.Type().NumIn()), ", "))
	}
	if v.Kind() == reflect.Func && v.Type().NumOut() == 1 && v.Type().Out(0) == reflect.TypeFor[battleship.Placer]() && slices.Equal(types, placerTypes) {
		hint = fmt.Sprintf("a script cannot call it: write var Mine = %s(…) in Go, and use Mine", r.Text)
	}
	c.fail(r, hint, "%s is a %T, but %s", r.Text, found.value, want)
	return found, false
}

func (c *checker) noNumbers(r syntax.Ref, name string) {
	switch {
	case r.Arg != nil:
		c.fail(r.Arg, "", "%s takes no number", name)
	case r.Args != nil:
		c.fail(r, "", "%s takes no number", name)
	}
}

var (
	shooterTypes = []reflect.Type{reflect.TypeFor[battleship.Shooter](), reflect.TypeFor[battleship.Strategy]()}
	placerTypes  = []reflect.Type{
		reflect.TypeFor[func() battleship.Board](), reflect.TypeFor[func(battleship.Rules) battleship.Board](),
		reflect.TypeFor[battleship.Placer](), reflect.TypeFor[battleship.Board](), reflect.TypeFor[[]battleship.Board](),
	}
)

func convert(v reflect.Value, types []reflect.Type) (reflect.Value, bool) {
	for _, t := range types {
		if v.IsValid() && v.CanConvert(t) {
			return v.Convert(t), true
		}
	}
	return v, false
}

// unknown refuses a name, and offers the nearest or else all that could stand there.
func (c *checker) unknown(r syntax.Ref, role string, known []string, types []reflect.Type) {
	scopes := []Scope{c.Notebook}
	var pending []string
	for _, u := range c.units {
		if u.open {
			scopes = append(scopes, u)
		}
	}
	for _, scope := range slices.DeleteFunc(scopes, func(s Scope) bool { return s == nil }) {
		for _, name := range scope.Names() {
			value, _ := scope.Value(name) // a stale name is not offered
			if _, ok := convert(reflect.ValueOf(value), types); ok || role == "shooter" && makerResult(reflect.TypeOf(value)) != nil {
				known = append(known, name)
			} else if _, ok := value.(Pending); ok {
				pending = append(pending, name)
			}
		}
	}
	slices.Sort(known)
	suggestion, hint := syntax.Suggest(r.Text, slices.Concat(known, pending)), ""
	if suggestion == "" {
		if known = slices.Compact(known); pending != nil {
			known = append(known, "a name from a loaded file")
		}
		hint = "choose " + syntax.List(known)
		if len(c.units) == 0 && token.IsExported(r.Text) {
			hint += fmt.Sprintf(`; a function in a file is written "mine.go":%s`, syntax.Brief(r.Text))
		}
		hint = cmp.Or(c.afterItsLoop(r), hint)
	}
	c.fail(r, hint, "unknown %s %q%s", role, syntax.Brief(r.Text), suggestion)
}

func (c *checker) shooter(r syntax.Ref) shooter {
	s := c.findShooter(r)
	c.notePlayed(s.uses)
	return s
}

func (c *checker) findShooter(r syntax.Ref) shooter {
	if r = c.substitute(r); r.Quoted {
		c.fail(r, `a function in a file is written "mine.go":Mine`, "a shooter's name has no quotes")
	}
	if s, ok := c.strategies[r.Text]; ok && r.File.Line == 0 {
		if s.key == "" {
			c.skip()
		}
		c.noNumbers(r, r.Text)
		return s
	}
	if r.Text == skipWater {
		return shooter{Shooter: battleship.SkipWater(), key: skipWater, code: "battleship.SkipWater()"}
	}
	builtIns := builtInShooters()
	builtIn, isBuiltIn := builtIns[r.Key()]
	if r.Args != nil {
		if s, ok := c.made(r, isBuiltIn); ok {
			return s
		}
		if r.Key() == "parity" && len(r.Args) != 1 {
			c.fail(r, "for example: parity 2", "parity takes one number")
		} else if r.Key() == "parity" {
			r.Arg = r.Args[0]
		}
	}
	if r.Arg != nil && r.Key() == "parity" && r.File.Line == 0 {
		n := c.whole(r.Arg, "parity's number", 1, 2*maxSide)
		return shooter{Shooter: battleship.EveryNth(n), key: fmt.Sprint("parity ", n), code: fmt.Sprintf("battleship.EveryNth(%d)", n)}
	}
	if found, ok := c.usable(r, isBuiltIn, "a strategy is a func(g *battleship.Game)", shooterTypes...); ok {
		s := shooter{key: found.key, uses: []goName{found}}
		if theirs, ok := found.value.(battleship.Shooter); ok {
			s.Shooter, s.code = theirs.As(found.name), fmt.Sprintf("%s.As(%[1]q)", found.name)
		} else {
			s.Shooter, s.code = battleship.Named(found.name, found.value.(battleship.Strategy)), fmt.Sprintf("battleship.Named(%q, %[1]s)", found.name)
		}
		return s
	}
	if r.Key() == "skip" {
		c.fail(r, "for example: strategy tidy = hunt, skip water", "skip water is a part of a strategy, and no shooter")
	}
	if !isBuiltIn {
		c.unknown(r, "shooter", slices.AppendSeq(slices.Collect(maps.Keys(builtIns)), maps.Keys(c.strategies)), shooterTypes)
	}
	c.noNumbers(r, r.Key())
	return builtIn
}

// shooters resolves a list. Equal names from files are told apart by their files' names.
func (c *checker) shooters(refs []syntax.Ref) []shooter {
	if len(refs) > maxShooters {
		c.fail(refs[maxShooters], "", "a list can have at most %d shooters", maxShooters)
	}
	list := make([]shooter, len(refs))
	for i, r := range refs {
		list[i] = c.shooter(r)
	}
	named := slices.Clone(list)
	for i, s := range list {
		if file := c.substitute(refs[i]).File.Text; file != "" && slices.ContainsFunc(list, func(o shooter) bool { return o.Name() == s.Name() && o.key != s.key }) {
			named[i] = s.as(file + ":" + s.Name())
		}
	}
	return named
}

func (s shooter) as(name string) shooter {
	s.Shooter, s.code = s.As(name), fmt.Sprintf("%s.As(%q)", s.code, name)
	return s
}

func (c *checker) placer(r syntax.Ref) placer {
	if r = c.substitute(r); r.Quoted {
		return c.boardFile(r.Word)
	}
	builtIns := builtInPlacers()
	builtIn, isBuiltIn := builtIns[r.Key()]
	found, ok := c.usable(r, isBuiltIn, "boards come from a Placer, a Board, a []Board, or a function that takes nothing or the Rules and returns a Board", placerTypes...)
	if !ok {
		if !isBuiltIn {
			c.unknown(r, "boards", slices.Collect(maps.Keys(builtIns)), placerTypes)
		}
		c.noNumbers(r, r.Key())
		return builtIn
	}
	p, name, call := placer{key: found.key, at: r.Pos, uses: []goName{found}}, found.name, ""
	switch v := found.value.(type) {
	case func() battleship.Board:
		p.Placer, call = battleship.PlacerFunc(name, v), "battleship.PlacerFunc(%q, %[1]s)"
	case func(battleship.Rules) battleship.Board:
		p.Placer, call = battleship.PlacerFor(name, v), "battleship.PlacerFor(%q, %[1]s)"
	case battleship.Placer:
		p.Placer, call = v.As(name), "%s.As(%[1]q)"
	case battleship.Board:
		p.Placer, p.fixed, call = battleship.FromBoards(name, v), []battleship.Board{v}, "battleship.FromBoards(%q, %[1]s)"
	case []battleship.Board:
		p.Placer, p.fixed, call = battleship.FromBoards(name, v...), v, "battleship.FromBoards(%q, %[1]s...)"
	}
	p.code = fmt.Sprintf(call, name)
	return p
}

// on returns the placer that a statement names, or else that of the boards setting.
func (c *checker) on(r *syntax.Ref) placer {
	if r == nil {
		return c.boards
	}
	return c.placer(*r)
}

func bare(list []shooter) []battleship.Shooter {
	var shooters []battleship.Shooter
	for _, s := range list {
		shooters = append(shooters, s.Shooter)
	}
	return shooters
}

func codeOf(list []shooter) string {
	var codes []string
	for _, s := range list {
		codes = append(codes, s.code)
	}
	return strings.Join(codes, ", ")
}
