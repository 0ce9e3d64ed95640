package homework

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// A mistake in one answer must not cost the points of those that build on it. So a
// check whose subject rests on a broken answer judges a copy of the notebook, in
// which the library's code stands in for that answer.

var rightSpaces = verdict.StandIn{
	Name: spacesName,
	Code: `func CheckSpaces(b battleship.Board, length int, start battleship.Coord, ship int) (battleship.Board, bool) {
		return battleship.CheckSpaces(b, length, start, ship)
	}`,
	Note: "CheckSpaces is not right yet, so this check used a right one in its place.",
}

// restsOnWrongSpaces reports whether f is the student's board_gen, and calls a CheckSpaces that is wrong.
func (f Generator) restsOnWrongSpaces() bool {
	return isAnswer(generatorName, f) && running.Notebook().Uses(generatorName, spacesName) && spacesAreWrong()
}

// apartFromSpaces asserts something of f's own code.
func (f Generator) apartFromSpaces(assert func(Generator)) {
	if f.restsOnWrongSpaces() {
		if running.Passes(func() { assert(f) }) {
			running.Pass()
			return
		}
		if running.Sheet().Substitute(rightSpaces) {
			running.Get(generatorName, &f)
		}
	}
	assert(f)
}

// GameBoard returns the board that the games are played on, with stand-ins for a
// generator that gave no legal one and for a script that did not finish.
func (g Guessing) GameBoard() (b battleship.Board) {
	g.apartFromGenerator()
	if _, stopped, err := running.Notebook().Value(g.Values); err == nil && stopped != "" {
		g.examine().apartFromScript()
	}
	running.Get(g.Board, &b)
	return b
}

// apartFromGenerator replaces a generator that gave the script no legal board.
func (g Guessing) apartFromGenerator() {
	nb := running.Notebook()
	if _, _, err := nb.Value(g.Generator); err != nil {
		return
	}
	hasHits := func(b battleship.Board) bool { return slices.Contains(slices.Concat(b.Rows()...), battleship.Hit) }
	note := fmt.Sprintf("%s gave no legal board, so this check ran your code again with a right one.", g.Generator)
	if v, _, err := nb.Value(g.Board); err == nil {
		b, isBoard := v.Interface().(battleship.Board)
		// A board with hits on it was spoiled by the script, unless a new one has them too.
		if !isBoard || (battleship.Rules{}).Check(b) == nil || !nb.Uses(g.Board, g.Generator) ||
			hasHits(b) && !running.Passes(func() { running.True(hasHits(g.generator().make(0)), "no hits") }) {
			return
		}
		// The script may have spoiled it in another way.
		note = fmt.Sprintf("%s is not a legal board, so this check ran your code again with a right %s.", g.Board, g.Generator)
	} else if running.Passes(func() { g.generator().Legal(100) }) {
		return
	}
	running.Sheet().Substitute(verdict.StandIn{
		Name: g.Generator,
		Code: fmt.Sprintf("func %s() battleship.Board { return battleship.BoardGen() }", g.Generator),
		Note: note,
	})
}

func (g Guessing) generator() (f Generator) {
	running.Get(g.Generator, &f)
	return f
}

// apartFromScript replaces values that nothing can be computed from, because their
// script did not finish, stored at most one, or divided by zero. It reports whether it did.
func (e *evidence) apartFromScript() bool {
	why := "is incomplete, because " + e.stopped
	if e.stopped == "" {
		i := slices.IndexFunc(e.values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
		switch {
		case len(e.values) < 2:
			why = fmt.Sprintf("is %v, not a value for each game", e.values)
		case i >= 0:
			why = fmt.Sprintf("holds %v, from a division by zero", e.values[i])
		default:
			return false
		}
		if !running.Notebook().Uses(e.Values, e.Board) && !e.played() {
			return false
		}
	}
	return e.useRightValues(why)
}

func (g Guessing) useRightValues(why string) bool {
	return running.Sheet().Substitute(verdict.StandIn{
		Name:    g.Values,
		Code:    rightValues(g.Values),
		Note:    fmt.Sprintf("%s is not usable yet, so this check ran your code again with right values.", g.Values),
		Blocked: g.Values + " " + why,
	})
}

// rightValues is code that assigns the results of 100 games to the student's slice or array.
func rightValues(name string) string {
	t := running.Value(name).Type()
	empty := fmt.Sprintf("make([]%s, 100)", t.Elem().Kind())
	if t.Kind() == reflect.Array {
		empty = fmt.Sprintf("[%d]%s{}", t.Len(), t.Elem().Kind())
	}
	return fmt.Sprintf("%[1]s = %[2]s\nfor i, p := range battleship.Solve(battleship.ExampleBoard(), len(%[1]s)) { %[1]s[i] = %[3]s(p) }", name, empty, t.Elem().Kind())
}
