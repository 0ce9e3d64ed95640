package homework

import (
	"fmt"
	"math"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// Guessing names the parts of a student's script that plays games of blind
// guessing, as battleship.Solve does, and keeps each game's hits ÷ guesses.
//
// Its methods replay the random numbers that the script drew against its board,
// and so know what each game must have given. Where the draws cannot be followed,
// they test the distribution of the values, run the script again on two other
// boards to see that it plays at all, and ask for a review.
type Guessing struct {
	Values    string // the slice of hit percentages or fractions
	Board     string // the board that is played on
	Generator string // the function that made the board
}

// Games asserts that one board was generated and left unchanged, and that so many
// games were played, each on a fresh copy of it.
func (g Guessing) Games(games int) { g.mustHavePlayed(games).mustHaveGames(games) }

// Rules asserts that guesses are uniform with repeats allowed, that a hit is
// marked -999, and that a game stops when the last ship cell is hit.
func (g Guessing) Rules() {
	g.mustHavePlayed(0).mustKeepRules()
	g.mustSinkShipsAtTheEdges()
}

// Shares asserts that each value is its game's hits ÷ guesses, all as percentages
// or all as fractions.
func (g Guessing) Shares() {
	g.mustHavePlayed(0).mustHaveShares()
	g.mustSinkShipsAtTheEdges()
}

func (e *evidence) mustHaveGames(games int) {
	if marked := cellsWhere(func(x, y int) bool { return isClassic(e.board) && e.board.At(x, y) == battleship.Hit }); len(marked) > 0 {
		running.Show(e.Board, e.board)
		running.Fail("%s holds -999 at %s: expected it to stay unchanged, with each game played on a copy", e.Board, cellName(marked[0]))
	}
	e.mustGoOnAfterFirstGame()
	if other, found := e.otherBoard(); found {
		running.Show(e.Board, e.board)
		running.Show("a board that was played on", other)
		running.Fail("a game was played on another board: expected every game on a copy of the one %s", e.Board)
	}
	running.True(running.Notebook().Uses(e.Board, e.Generator), "%s does not come from %s: expected %[1]s := %[2]s()", e.Board, e.Generator)
	if len(e.values) != games {
		e.fail(storing, fmt.Sprintf("%s has %d values: expected %d, one for each game.", e.Values, len(e.values), games))
	}
	if e.guesses != nil && len(e.guesses) < games {
		e.fail(anyTopic, fmt.Sprintf("%d games were played: expected %d.", len(e.guesses), games))
	}
	if empty := slices.Index(e.values, 0); e.guesses == nil && empty >= 0 && slices.Max(e.values) > 0 && e.gamesMarked() < games {
		if 2*len(e.marks) >= e.ships*e.gamesMarked() {
			e.fail(storing, fmt.Sprintf("%s[%d] is 0, as if its game was not played: expected %d games.", e.Values, empty, games))
		}
		running.Review("the games end so early that the zeros in %s were taken for games without a hit", e.Values)
	}
}

// gamesMarked counts the marks that were the first on their board.
func (e *evidence) gamesMarked() (games int) {
	for _, set := range e.marks {
		if hitsOn(set) == 1 {
			games++
		}
	}
	return games
}

func (e *evidence) mustGoOnAfterFirstGame() {
	if e.firstGameOnly() {
		e.fail(anyTopic, fmt.Sprintf("Only the first game was played, and %s starts %.4g: expected every game to start afresh and sink the fleet.",
			e.Values, e.values[:min(len(e.values), 3)]))
	}
}

func (e *evidence) mustKeepRules() {
	switch {
	case e.isRounded:
		running.Fail("The first and last numbers are drawn half as often as the others: expected every cell to be as likely.%s",
			running.Cause{Text: "rounding a random fraction. battleship.Randi(10) draws from 1 to 10 evenly"})
	case e.guesses != nil:
		e.mustBeLikely(floats(e.guesses))
	case e.onlyMarksShowGames():
		running.Review("neither the random numbers nor the values of %s could be followed, so its guesses passed on the hits that were marked", e.Values)
	default:
		e.mustBePlausible()
	}
	// Marks in a matrix of the student's own cannot be seen, so there a mention must do.
	mayMarkElsewhere := e.otherMarks < e.ships*len(e.values) && e.mentionsMark()
	running.True(len(e.marks) > 0 || mayMarkElsewhere, "no cell is set to -999: expected each hit to be marked with it (battleship.Hit)")
}

func (e *evidence) mentionsMark() bool {
	return running.Notebook().Uses(e.Values, fmt.Sprint(battleship.Hit))
}

// onlyMarksShowGames reports whether each game marked the whole fleet, with random
// numbers that are not seen and values that tell nothing of the guesses.
func (e *evidence) onlyMarksShowGames() bool {
	return len(e.draws) < len(e.marks) && len(e.marks) == e.ships*len(e.values) && len(e.marksOnWater()) == 0 && !e.couldBeGames()
}

// couldBeGames reports whether each value is all the hits over a whole number of guesses.
func (e *evidence) couldBeGames() bool { return e.areShares(e.ships, math.MaxInt) }

func (e *evidence) mustHaveShares() {
	if e.guesses == nil {
		if e.mustSinkEveryFleet(); e.inWholePercents() {
			e.fail(dividing, fmt.Sprintf("%s holds only whole percentages, and starts %.4g: expected each game's hits ÷ guesses, with its decimals.", e.Values, e.values[:3]))
		}
		e.mustBePlausible()
	} else if want := e.percents(e.guesses); !sameShares(e.values, want) {
		e.fail(dividing, e.firstWrongShare(want))
	}
	running.Pass()
}

func (e *evidence) firstWrongShare(want []float64) string {
	percents := stats.Percent(e.values)
	games := len(want)
	for n := 0; n < games && len(percents) == games; n++ {
		// The first game comes last: its count may include draws that made the board.
		if i := (n + 1) % games; !rounds(percents[i], want[i]) {
			expected := want[i]
			if percents[i] != e.values[i] {
				expected /= 100
			}
			got, wanted := running.Apart(e.values[i], expected, 4)
			return fmt.Sprintf("For example, game %d made %d hits in %d guesses, but %s[%d] is %s: expected %s.", i+1, e.ships, e.guesses[i], e.Values, i, got, wanted)
		}
	}
	return fmt.Sprintf("%d games were played, but %s has %d values: expected one for each game.", len(want), e.Values, len(percents))
}

// evidence is what is known of a script's games.
type evidence struct {
	Guessing
	values  []float64
	board   battleship.Board
	ships   int    // cells to hit
	stopped string // why the script did not reach its end
	draws   []verdict.Draw
	marks   []verdict.Call // the calls of Set that wrote -999
	replayed

	isShipCell  [side * side]bool // row by row
	otherMarks  int               // the calls of Set that wrote something else
	gamesWanted int               // by the check, or 0 if it does not say
}

func (g Guessing) examine() *evidence {
	e := &evidence{Guessing: g}
	running.Get(g.Board, &e.board)
	e.values, e.ships = running.Numbers(g.Values), shipCells(e.board)
	_, e.stopped, _ = running.Notebook().Value(g.Values)
	history := running.Notebook().History(g.Values)
	e.draws, e.marks, e.otherMarks = history.Draws, history.Calls[verdict.BoardSet], history.OtherSets
	if e.ships == 0 {
		running.Block("%s has no ships", g.Board)
	}
	if isClassic(e.board) {
		for cell, v := range slices.Concat(e.board.Rows()...) {
			e.isShipCell[cell] = v != 0
		}
		e.replayed = e.replayOnce()
	}
	return e
}

func (e *evidence) percents(guesses []int) []float64 {
	percents := make([]float64, len(guesses))
	for i, n := range guesses {
		percents[i] = 100 * float64(e.ships) / float64(n)
	}
	return percents
}

// firstGameOnly reports whether one game marked the ships, and those after it ended at once or never.
func (e *evidence) firstGameOnly() bool {
	if len(e.marks) != e.ships && len(e.marks) > 0 || len(e.values) == 0 || isNoShare(e.values[0]) || e.values[0] < 0 || len(e.draws)+len(e.marks) == 0 {
		return false
	}
	// With no count reset, a game that ends at once gives the first game's value again.
	empty := all(e.values[1:], func(x float64) bool {
		return isNoShare(x) || x == e.values[0] && len(e.marks) > 0
	})
	return empty && (len(e.values) > 1 || e.stopped != "") && (len(e.marks) > 0 || e.stopped == "")
}

// isNoShare reports whether a value is what an unfilled slot holds, or a game without a guess gives.
func isNoShare(x float64) bool { return x == 0 || math.IsNaN(x) || math.IsInf(x, 0) }

// otherBoard finds a board with a hit on it that is not a copy of the student's. A copy
// may have its misses marked too, but has no water in place of a ship.
func (e *evidence) otherBoard() (battleship.Board, bool) {
	if e.guesses != nil || !isClassic(e.board) {
		return battleship.Board{}, false
	}
	for _, call := range e.marks {
		b := call.Args[0].Interface().(battleship.Board)
		gained := func(x, y int) bool { return b.At(x, y) > 0 && b.At(x, y) != e.board.At(x, y) }
		lost := func(x, y int) bool { return b.At(x, y) == 0 && e.board.At(x, y) > 0 }
		if !isClassic(b) || len(cellsWhere(gained)) > 0 && len(cellsWhere(lost)) > 0 {
			return b, true
		}
	}
	return battleship.Board{}, false
}
