package homework

import (
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// A problem is the arguments of one call of CheckSpaces.
type problem struct {
	board  battleship.Board
	length int
	start  battleship.Coord
	ship   int
}

func (p problem) String() string {
	return fmt.Sprintf("CheckSpaces(b, %d, battleship.Coord{X: %d, Y: %d}, %d)", p.length, p.start.X, p.start.Y, p.ship)
}

// An attempt is what a student's CheckSpaces made of a problem.
type attempt struct {
	problem
	seed   uint64
	limits [4]int             // the true xMin, xMax, yMin, yMax
	asked  []battleship.Coord // of get_limits
	result battleship.Board
	placed bool
	cells  []battleship.Coord // that changed, row by row
	crash  *verdict.Crash
}

type direction string

const (
	horizontal direction = "horizontal"
	vertical   direction = "vertical"
	crooked    direction = ""
)

func directionOf(across bool) direction {
	if across {
		return horizontal
	}
	return vertical
}

func (a *attempt) spans() (across, down int) {
	return a.limits[1] - a.limits[0] + 1, a.limits[3] - a.limits[2] + 1
}

func (a *attempt) fitsAcross() bool { return a.limits[1]-a.limits[0]+1 >= a.length }
func (a *attempt) fitsDown() bool   { return a.limits[3]-a.limits[2]+1 >= a.length }
func (a *attempt) fits() bool       { return a.fitsAcross() || a.fitsDown() }
func (a *attempt) isExactFit() bool {
	across, down := a.spans()
	return max(across, down) == a.length
}

// forced is the direction that the ship must take, or crooked unless exactly one fits.
func (a *attempt) forced() direction {
	if a.fitsAcross() == a.fitsDown() {
		return crooked
	}
	return directionOf(a.fitsAcross())
}

func (a *attempt) room() string {
	across, down := a.spans()
	return fmt.Sprintf("the free span is %d across and %d down, for a ship of %d", across, down, a.length)
}

// direction is that of the changed cells. A lone cell beside the start has one too.
func (a *attempt) direction() direction {
	cells := a.cells
	if len(cells) == 1 && cells[0] != a.start {
		cells = []battleship.Coord{cells[0], a.start}
	}
	switch {
	case len(cells) < 2:
		return crooked
	case all(cells, func(c battleship.Coord) bool { return c.Y == cells[0].Y }):
		return horizontal
	case all(cells, func(c battleship.Coord) bool { return c.X == cells[0].X }):
		return vertical
	}
	return crooked
}

func (a *attempt) overwrites(c battleship.Coord) bool { return a.board.At(c.X, c.Y) != 0 }

// shipError says what is wrong with the ship that was written, if anything.
func (a *attempt) shipError() string {
	if len(a.cells) != a.length {
		return fmt.Sprintf("expected a ship of %d cells, but %d changed", a.length, len(a.cells))
	}
	first, last := a.cells[0], a.cells[len(a.cells)-1]
	if a.direction() == crooked || last.X-first.X+last.Y-first.Y != a.length-1 {
		return "expected a straight ship with no gap"
	}
	for _, c := range a.cells {
		if a.overwrites(c) {
			return "expected a ship on water, but it overwrote " + cellName(c)
		}
		if v := a.result.At(c.X, c.Y); v != a.ship {
			return fmt.Sprintf("expected the ship's number %d in %s, but found %d", a.ship, cellName(c), v)
		}
	}
	if !slices.Contains(a.cells, a.start) {
		return fmt.Sprintf("expected the ship to cover %s, but it runs from %s to %s", cellName(a.start), cellName(first), cellName(last))
	}
	return ""
}

func (a *attempt) isRight() bool {
	if a.crash != nil || a.placed != a.fits() {
		return false
	}
	return a.placed && a.shipError() == "" || !a.placed && a.result == a.board
}

// fail ends the check with this attempt as the example, and with what explains all of the attempts.
func (a *attempt) fail(list attempts, shown symptom, expected string) {
	showProblem(a.board)
	outcome := fmt.Sprintf("returned %v", a.placed)
	if a.crash != nil {
		outcome, shown = "did not return: "+a.crash.Error(), badShip
	} else if a.result != a.board {
		running.Show("the board returned", a.result)
	}
	running.Fail("After battleship.Seed(%d), %s %s;\n%s.%s", a.seed, a.problem, outcome, expected, list.explain(shown, running.Cause{}))
}
