package homework

import (
	"fmt"
	"html"
	"reflect"
	"strings"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/show/render"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// The budgets of one call of a student's function, far above what a right one takes.
const (
	placementSteps = 200_000
	boardSteps     = 2_000_000
	gameSteps      = 20_000_000
)

// trialSeed is the seed of a check's nth trial, short enough to type.
func trialSeed(n int) uint64 { return running.Sheet().Seed*100_000 + uint64(n) }

// watchLimits passes on the arguments of each call of get_limits, the library's or
// the student's own copy.
func watchLimits(f func(battleship.Board, battleship.Coord)) map[string]func(verdict.Call) {
	watch := func(call verdict.Call) {
		if len(call.Args) != 2 {
			return
		}
		b, isBoard := reflect.TypeAssert[battleship.Board](call.Args[0])
		if c, isCoord := reflect.TypeAssert[battleship.Coord](call.Args[1]); isBoard && isCoord {
			f(b, c)
		}
	}
	return map[string]func(verdict.Call){"battleship.GetLimits": watch, "get_limits": watch}
}

// watchShots passes on the cell of each shot.
func watchShots(f func(cell [2]int64)) map[string]func(verdict.Call) {
	return map[string]func(verdict.Call){"battleship.Game.Fire": func(fire verdict.Call) {
		f([2]int64{fire.Args[1].Int(), fire.Args[2].Int()})
	}}
}

// The names that the homework gives its functions.
const (
	spacesName    = "CheckSpaces"
	generatorName = "board_gen"
	strategyName  = "Part2"
)

// Causes that several answers can have.
var (
	fromZero     = running.Cause{Slip: verdict.OffByOne, Text: "counting from 0. Coordinates run from 1 to 10, as battleship.Randi(10) does. A loop over them starts at 1; range 10 and rand.Intn(10) give 0 to 9"}
	neverTen     = running.Cause{Slip: verdict.OffByOne, Text: "never drawing 10. battleship.Randi(10) draws from 1 to 10, and so does rand.Intn(10) + 1"}
	reseeded     = running.Cause{Text: "reseeding. Seeding the random numbers in every call makes every board the same: seed once, outside the function, or not at all"}
	flagNotReset = running.Cause{Slip: verdict.NotReset, OnlyFor: "bool", Text: "the success flag is never reset, so it stays true after the first ship"}
)

func causeOfCount(games, wanted int) running.Cause {
	if games == wanted-1 || games == wanted+1 {
		return running.Cause{Slip: verdict.OffByOne, Text: "the count of games is off by one. A loop from 1 while <= n runs n times, and so does one from 0 while < n"}
	}
	return running.Cause{}
}

func causeOfCrash(text string) running.Cause {
	if strings.Contains(text, "= 0 is off the board") {
		return fromZero
	}
	return running.Cause{}
}

// within runs f, and fails the check if that takes more than so many steps. It keeps
// a search for a repair from waiting long on each change that never ends.
func within(steps int64, f func()) { running.MustTry(verdict.Trial{Steps: steps}, f) }

// isAnswer reports whether f is the student's function of that name.
func isAnswer[F any](name string, f F) bool {
	var answer F
	return running.Passes(func() { running.Get(name, &answer) }) && sameFunc(f, answer)
}

// sameFunc compares closures, since interpreted functions share their code pointer.
func sameFunc[F any](a, b F) bool {
	closure := func(f *F) uintptr { return *(*uintptr)(reflect.ValueOf(f).UnsafePointer()) }
	return closure(&a) == closure(&b)
}

// showProblem draws the board b of a failed call, with the line that makes it again.
func showProblem(b battleship.Board) {
	code := fmt.Sprintf("b, _ := battleship.ParseBoard(`\n%s`)", b)
	picture := verdict.Captioned("b", render.Value(b))
	running.Sheet().Show(output.Rich(code, picture.Form(output.HTML)+"<details><summary>as code</summary><pre>"+html.EscapeString(code)+"</pre></details>"))
}

func cellName(c battleship.Coord) string { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }

const side = 10

// cellsWhere lists cells of the classic board, row by row.
func cellsWhere(holds func(x, y int) bool) []battleship.Coord {
	var cells []battleship.Coord
	for y := 1; y <= side; y++ {
		for x := 1; x <= side; x++ {
			if holds(x, y) {
				cells = append(cells, battleship.Coord{X: x, Y: y})
			}
		}
	}
	return cells
}

func onBoard(c battleship.Coord) bool { return min(c.X, c.Y) >= 1 && max(c.X, c.Y) <= side }

func isClassic(b battleship.Board) bool {
	width, height := b.Size()
	return width == side && height == side
}

var fleet = []int{5, 4, 3, 3, 2}
