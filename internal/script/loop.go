package script

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/salvo-notebook/salvo/internal/script/record"
	"github.com/salvo-notebook/salvo/internal/script/syntax"
)

// A binding is a loop variable's value in one turn: a name, a list of numbers, or else a number.
type binding struct {
	name   string
	sweep  int // tells one run of a loop from another
	value  string
	number float64
	ref    *syntax.Ref
	list   *[]float64
}

func numberBinding(v float64) binding { return binding{number: v, value: figure(v)} }

func (b binding) isNumber() bool { return b.ref == nil && b.list == nil }

func (b binding) record() record.Variable {
	v := record.Variable{Name: b.name, Value: b.value, Number: b.isNumber()}
	if b.list != nil {
		v.List = *b.list
	} else if b.ref != nil && b.ref.Key() == "parity" && b.ref.File.Line == 0 {
		v.Value = b.ref.Text // format 1 has it without its number
	}
	return v
}

func figure(v float64) string { return fmt.Sprintf("%.15g", v) }

// describe writes "n = 6, f = sunk".
func describe(loop []binding) string {
	texts := make([]string, len(loop))
	for i, b := range loop {
		texts[i] = b.name + " = " + b.value
	}
	return strings.Join(texts, ", ")
}

// sweep unrolls a loop. Settings and strategies made in a turn end with it.
func (c *checker) sweep(s syntax.For) {
	c.sweeps++
	sweep, outer, settings, strategies := c.sweeps, c.loop, c.settings, c.strategies
	idle, turns, playedBefore := c.idle, c.turns(s), c.played
	c.played = map[string]goName{}
	for _, b := range turns {
		c.count(s.Pos)
		b.name, b.sweep = s.Variable.Text, sweep
		c.loop, c.settings, c.strategies = append(slices.Clip(outer), b), settings, maps.Clone(strategies)
		c.block(s.Body)
	}
	c.endedLoops[s.Variable.Text] = true
	c.remarkIdle("loop", idle)
	played := c.played
	maps.Copy(playedBefore, played)
	c.loop, c.settings, c.strategies, c.played = outer, settings, strategies, playedBefore
	if c.mistakes == nil && len(played) > 0 {
		c.noClash(s.Variable, c.usedSweeps[sweep], played)
	}
}

// afterItsLoop gives a hint if an unknown name is the variable of a loop that is over.
func (c *checker) afterItsLoop(r syntax.Ref) string {
	if !c.endedLoops[r.Text] {
		return ""
	}
	return r.Text + " has a value only inside its loop: move this statement between the loop's { and }"
}

// noClash keeps a loop from seeming to set a variable of the Go code that it plays.
func (c *checker) noClash(variable syntax.Word, used bool, played map[string]goName) {
	name := variable.Text
	const remedy = "To sweep a number of your own strategy, write %s and then compare Make(%s)"
	hint := fmt.Sprintf(remedy, makerExample("Make"), name)
	for _, key := range slices.Sorted(maps.Keys(played)) {
		switch code := played[key]; {
		case !code.scope.Reads(code.name, name):
		case used:
			c.remark(variable.Pos, fmt.Sprintf("On line %d, the loop's %s is not the Go variable %[2]s that %s uses, which kept its value.", variable.Line, name, code.name))
			return
		default:
			c.fail(variable, "t"+hint[1:], "a loop cannot set the Go variable %s, so %s would play the same in every turn", name, code.name)
		}
	}
	if !used {
		c.remark(variable.Pos, fmt.Sprintf("On line %d, nothing in the loop uses %s. %s.", variable.Line, name, hint))
	}
}

// notePlayed records the user's Go code that a statement runs.
func (c *checker) notePlayed(names []goName) {
	for _, n := range names {
		c.played[n.key] = n
	}
}

func (c *checker) turns(s syntax.For) []binding {
	if s.From != nil {
		return c.rangeTurns(s)
	}
	if len(s.Values) > maxTurns {
		c.fail(s.Values[maxTurns], "", "a loop can have at most %d turns", maxTurns)
	}
	c.noBareArithmetic(s.Values, "a range is written 6..12, and a list 6, 8, 12")
	turns := make([]binding, len(s.Values))
	for i, value := range s.Values {
		turns[i] = c.turn(value)
	}
	return turns
}

func (c *checker) turn(value syntax.Expr) binding {
	switch value := value.(type) {
	case syntax.Bracket:
		c.noBareArithmetic(value.Values, "put spaces between the numbers, as in [5 4 3]")
		var list []float64
		var texts []string
		for _, e := range c.spliced(value.Values) {
			list, texts = append(list, c.constant(e)), append(texts, figure(c.constant(e)))
		}
		return binding{list: &list, value: strings.Join(texts, " ")}
	case syntax.Ref:
		if b := c.bound(value); b != nil {
			return *b
		}
		ref := c.substitute(value)
		b := binding{ref: &ref, value: c.callName(ref)}
		if ref.Arg != nil {
			b.value += " " + figure(c.constant(ref.Arg))
		}
		return b
	}
	return numberBinding(c.constant(value))
}

// spliced puts its numbers in the place of each loop variable that holds a list.
func (c *checker) spliced(values []syntax.Expr) (all []syntax.Expr) {
	for _, e := range values {
		ref, _ := e.(syntax.Ref)
		b := c.bound(ref)
		if b == nil || b.list == nil {
			all = append(all, e)
			continue
		}
		for _, v := range *b.list {
			all = append(all, syntax.Number{Word: syntax.Word{Pos: ref.Pos, Text: figure(v)}})
		}
		if len(all) > maxShips {
			c.fail(e, "", "a list can have at most %d numbers", maxShips)
		}
	}
	return all
}

func (c *checker) rangeTurns(s syntax.For) (turns []binding) {
	read := func(e syntax.Expr, what string) float64 {
		// Without a step, 0.1..0.9 would be one turn.
		if v := c.constant(e); s.Step != nil && v != math.Trunc(v) && math.Abs(v) < math.MaxInt32 {
			return v
		} else if v != math.Trunc(v) {
			c.fail(e, "for fractions, give a step, as in 0..1 step 0.25", "%s must be a whole number, not %s", what, figure(v))
		}
		return float64(c.whole(e, what, -math.MaxInt32, math.MaxInt32))
	}
	from, to, step := read(s.From, "a loop's start"), read(s.To, "a loop's end"), 1.0
	if s.Step != nil {
		if step = read(s.Step, "a step"); step == 0 {
			c.fail(s.Step, "", "a step of 0 never reaches the end")
		}
	}
	if to != from && (to < from) != (step < 0) {
		c.fail(s.From, "to count down, add step -1", "%s..%s in steps of %s is empty", figure(from), figure(to), figure(step))
	}
	// Sums of tenths are not exact in binary, so they are rounded to the decimals that were typed.
	decimals := 0
	for _, v := range []float64{from, step} {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
		decimals = max(decimals, len(fraction))
	}
	at := func(i float64) float64 {
		v, _ := strconv.ParseFloat(strconv.FormatFloat(from+i*step, 'f', decimals, 64), 64)
		return v + 0 // and never -0
	}
	last := math.Round((to - from) / step)
	if (at(last)-to)/step > 1e-12 {
		last--
	}
	if last >= maxTurns {
		c.fail(s.From, "take a larger step, as in 1000..10000 step 1000", "this loop has %s turns, and the limit is %d", figure(last+1), maxTurns)
	}
	for i := range int(last) + 1 {
		turns = append(turns, numberBinding(at(float64(i))))
	}
	return turns
}

// bound returns the loop variable that a name means, or nil.
func (c *checker) bound(r syntax.Ref) *binding {
	i := slices.IndexFunc(c.loop, func(b binding) bool { return b.name == r.Text })
	if i < 0 || r.Quoted || r.File.Line > 0 || r.HasNumbers() {
		return nil
	}
	c.usedSweeps[c.loop[i].sweep] = true
	return &c.loop[i]
}

// substitute replaces a loop variable by the name that it stands for, also in a call.
func (c *checker) substitute(r syntax.Ref) syntax.Ref {
	if r.Args != nil {
		if b := c.bound(syntax.Ref{Word: r.Word, File: r.File}); b != nil && b.ref != nil && !b.ref.HasNumbers() {
			called := *b.ref
			called.Args = r.Args
			return called
		}
	}
	b := c.bound(r)
	switch {
	case b == nil:
		return r
	case b.list != nil:
		c.fail(r, "", "%s is a list of numbers, and a name is needed here", r.Text)
	case b.ref == nil:
		c.fail(r, "", "%s is a number, and a name is needed here", r.Text)
	}
	return *b.ref
}
