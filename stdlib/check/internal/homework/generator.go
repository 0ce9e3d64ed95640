package homework

import (
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// LegalBoard fails the check, and draws b, unless b holds exactly the classic
// fleet. The message calls b by what.
func LegalBoard(what string, b battleship.Board) {
	if err := (battleship.Rules{}).Check(b); err != nil {
		running.Show(what, b)
		running.Fail("%s is not legal: %v.%s", what, err, causeOfBoard(b))
	}
	running.Pass()
}

// Generator is a student's board_gen. Each method asserts one requirement:
type Generator func() battleship.Board

// Fleet asserts that f knows the five lengths: among 100 boards, at least one has
// ships 1 to 5 on 5, 4, 3, 3 and 2 cells.
func (f Generator) Fleet() { f.apartFromSpaces(Generator.fleet) }

func (f Generator) fleet() {
	for n := range 100 {
		if slices.Equal(shipSizes(f.make(n)), fleet) {
			running.Pass()
			return
		}
	}
	b := f.make(0)
	f.fail(0, b, fmt.Sprintf("has ships 1 to 5 on %v cells: expected %v", shipSizes(b), fleet))
}

// Legal asserts that so many boards are all legal, and so is one with a start that has no room.
func (f Generator) Legal(boards int) {
	met := f.meetNoRoom()
	met.mustBeRetried(f, illegality) // first, or a trial that met the case by luck would blame something else
	f.mustMake(boards, nil, illegality)
	met.mustEndLegal(f)
}

func illegality(b battleship.Board) string {
	if err := (battleship.Rules{}).Check(b); err != nil {
		return "is not legal: " + err.Error()
	}
	return ""
}

// Varies asserts that most of 50 boards differ.
func (f Generator) Varies() {
	const boards = 50
	seen := map[battleship.Board]bool{}
	for n := range boards {
		seen[f.make(n)] = true
	}
	if len(seen) <= boards/2 {
		var cause running.Cause
		if reseeds(func() { f() }) {
			cause = reseeded
		}
		running.Show("the board", f.make(0))
		running.Fail("%d of %d calls of board_gen() repeated an earlier board: expected a new one each time.%s", boards-len(seen), boards, f.explain(0, cause))
	}
	running.Pass()
}

// UniformStart asserts that the first cell that f tries is uniform over the board.
// A finished board hides that cell, so it is seen in the call of get_limits or, if
// there is none, of CheckSpaces. It fails a right answer at most at the rate [stats.FalseFailure].
func (f Generator) UniformStart() { f.apartFromSpaces(Generator.uniformStart) }

func (f Generator) uniformStart() {
	const boards = 2000
	var start battleship.Coord
	note := func(c battleship.Coord) {
		if start == (battleship.Coord{}) {
			start = c
		}
	}
	watch := watchLimits(func(_ battleship.Board, c battleship.Coord) { note(c) })
	// A panic after the start was drawn is another check's finding.
	mustHaveGotToStart := func(n int, crash *verdict.Crash) {
		if crash != nil && (crash.OutOfSteps || !onBoard(start)) {
			f.crashed(n, crash)
		}
	}
	_, crash := f.attempt(0, watch)
	if mustHaveGotToStart(0, crash); !onBoard(start) {
		watch = map[string]func(verdict.Call){spacesName: func(c verdict.Call) {
			for _, arg := range c.Args {
				if at, ok := arg.Interface().(battleship.Coord); ok {
					note(at)
				}
			}
		}}
	}
	cells, columns, rows := make([]int, side*side), make([]int, side), make([]int, side)
	start = battleship.Coord{}
	endless := 0
	if m := f.firstRefused(boards, watch, func(m made) bool {
		if m.crash != nil && m.crash.OutOfSteps {
			endless++
			noteEndless(m.n)
		}
		// An endless loop is another check's finding too, if it is rare enough to wait for.
		if !onBoard(start) || endless > 3+m.n/200 {
			return false
		}
		cells[(start.Y-1)*side+start.X-1]++
		columns[start.X-1]++
		rows[start.Y-1]++
		start = battleship.Coord{}
		return true
	}); m != nil {
		mustHaveGotToStart(m.n, m.crash)
		running.Block("the start that board_gen draws is seen through CheckSpaces and get_limits, which were not called")
	}
	for i, counts := range [][]int{columns, rows, cells} {
		if statistic, limit := stats.ChiSquare(counts, stats.FalseFailure/3); statistic > limit {
			if slices.Max(cells) > boards/2 {
				f.Varies()
			}
			running.Fail("Over %d boards, the first start fell in each %s from %d to %d times: expected about %d.\nx = 1 to 10: %v\ny = 1 to 10: %v%s",
				boards, []string{"column", "row", "cell"}[i], slices.Min(counts), slices.Max(counts), boards/len(counts), columns, rows, f.explain(0, causeOfStarts(columns, rows, cells)))
		}
	}
	if endless > 0 {
		running.Credit(1, "The starts are uniform, but board_gen() did not return on %d of %d boards.", endless, boards)
	}
	running.Pass()
}

// Retries asserts that f draws again after a start that is taken or has no room:
// it places no ship from an occupied cell, and leaves none out.
func (f Generator) Retries() {
	f.apartFromSpaces(func(f Generator) {
		f.meetNoRoom().mustBeRetried(f, missingShip)
		f.retries()
		f.mustEndWhereItDidNot()
	})
}

func (f Generator) retries() {
	var boards []battleship.Board
	var starts []battleship.Coord
	watch := watchLimits(func(b battleship.Board, c battleship.Coord) { boards, starts = append(boards, b), append(starts, c) })
	f.mustMake(100, watch, func(b battleship.Board) string {
		defer func() { boards, starts = boards[:0], starts[:0] }()
		boards = append(boards, b)
		for i, c := range starts {
			if boards[i].At(c.X, c.Y) != 0 && overwritten(boards[i], boards[i+1]) {
				return fmt.Sprintf("has a ship placed from %s, which was occupied: expected another start to be drawn", cellName(c))
			}
		}
		return missingShip(b)
	})
}

func missingShip(b battleship.Board) string {
	if missing := slices.Index(shipSizes(b), 0); missing >= 0 && shipCells(b) < stats.Sum(fleet) {
		return fmt.Sprintf("lacks ship %d: expected all five ships", missing+1)
	}
	return ""
}

func overwritten(before, after battleship.Board) bool {
	return isClassic(before) && isClassic(after) &&
		len(cellsWhere(func(x, y int) bool { return before.At(x, y) != 0 && before.At(x, y) != after.At(x, y) })) > 0
}

// shipSizes counts the cells of ships 1 to 5.
func shipSizes(b battleship.Board) []int {
	sizes := make([]int, len(fleet))
	for _, v := range slices.Concat(b.Rows()...) {
		if v >= 1 && v <= len(sizes) {
			sizes[v-1]++
		}
	}
	return sizes
}
