package homework

import (
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// attempts are calls of one CheckSpaces.
type attempts []*attempt

func (list attempts) where(holds func(*attempt) bool) attempts {
	return slices.DeleteFunc(slices.Clone(list), func(a *attempt) bool { return !holds(a) })
}

// every is false of no attempts, which are no evidence.
func (list attempts) every(holds func(*attempt) bool) bool { return len(list) > 0 && all(list, holds) }

func (list attempts) wrong() attempts {
	return list.where(func(a *attempt) bool { return !a.isRight() })
}

func (list attempts) ships() attempts {
	return list.where(func(a *attempt) bool { return a.placed && len(a.cells) > 0 })
}

// A symptom is what a message shows to be wrong. Each has fewer causes than the one before.
type symptom int

const (
	badShip   symptom = iota // or a crash
	badChoice                // of whether to place a ship, or of its only direction
	unfairCoin
)

// cause names the mistake that all of the attempts show, if there is one and it can explain the symptom.
func (list attempts) cause(shown symptom) running.Cause {
	if len(list.wrong()) == 0 {
		return running.Cause{}
	}
	for _, kind := range []struct {
		find func() running.Cause
		upTo symptom
	}{
		{list.causeInResults, badChoice}, {list.causeInCells, badShip},
		{list.causeInCoordinates, unfairCoin}, {list.causeInChoice, badChoice}, {list.causeInPosition, badChoice},
	} {
		if c := kind.find(); c.Text != "" && shown <= kind.upTo {
			return c
		} else if c.Text != "" {
			break
		}
	}
	return running.Cause{}
}

// causeInResults covers what is returned.
func (list attempts) causeInResults() running.Cause {
	wrong := list.wrong()
	claimsNothing := func(a *attempt) bool { return a.placed && len(a.cells) == 0 }
	switch {
	case wrong.every(func(a *attempt) bool { return a.crash == nil && !a.placed && !a.fits() }):
		return running.Cause{Text: "writing on failure. When the ship does not fit, return the board as it came"}
	case wrong.every(claimsNothing) && len(wrong) == len(list.where(func(a *attempt) bool { return !a.fits() })) && !wrong[0].fits():
		return running.Cause{Slip: verdict.NotReset, Text: "the success flag is never reset, or never false. It must be false whenever no ship is placed"}
	case list.where((*attempt).fits).every(claimsNothing) && !list.every(claimsNothing):
		return running.Cause{Text: "no ship is written to the board that is returned. A Board is copied by := and when it is passed"}
	}
	return running.Cause{}
}

// causeInCells covers what is written, and in how many cells.
func (list attempts) causeInCells() running.Cause {
	ships := list.ships()
	for _, extra := range []int{-1, 1} {
		if ships.every(func(a *attempt) bool { return len(a.cells) == a.length+extra }) {
			return running.Cause{Slip: verdict.OffByOne, Text: "wrong length, off by one. A ship that starts at first ends at first + length - 1"}
		}
	}
	if ships.every(func(a *attempt) bool { return a.result.At(a.cells[0].X, a.cells[0].Y) == a.length }) {
		return running.Cause{Text: "writing the length for the number. The cells must hold ship, not length"}
	}
	return running.Cause{}
}

func (list attempts) causeInCoordinates() running.Cause {
	wrong, asking := list.wrong(), list.where(func(a *attempt) bool { return len(a.asked) > 0 })
	transposed := func(c battleship.Coord) battleship.Coord { return battleship.Coord{X: c.Y, Y: c.X} }
	shifted := func(c battleship.Coord) battleship.Coord { return battleship.Coord{X: c.X - 1, Y: c.Y - 1} }
	explains := func(move func(battleship.Coord) battleship.Coord) bool {
		return asking.every(func(a *attempt) bool { return a.asked[0] == move(a.start) }) ||
			wrong.where(func(a *attempt) bool { return a.crash == nil }).every(func(a *attempt) bool { return a.isRightShipMoved(move) })
	}
	switch {
	case explains(transposed):
		return running.Swapped
	case explains(shifted):
		return fromZero
	}
	return running.Cause{}
}

// isRightShipMoved reports whether the result is that of a right placement with each of its cells moved.
func (a *attempt) isRightShipMoved(move func(battleship.Coord) battleship.Coord) bool {
	for axis, step := range []battleship.Coord{{X: 1}, {Y: 1}} {
		at := a.start.X*step.X + a.start.Y*step.Y
		for first := max(a.limits[2*axis], at-a.length+1); first <= min(at, a.limits[2*axis+1]-a.length+1); first++ {
			b := a.board
			for i := first - at; i < first-at+a.length; i++ {
				if c := move(battleship.Coord{X: a.start.X + i*step.X, Y: a.start.Y + i*step.Y}); onBoard(c) {
					b.Set(c.X, c.Y, a.ship)
				}
			}
			if b == a.result {
				return true
			}
		}
	}
	return false
}

// causeInChoice covers whether a ship is placed, and in which direction.
func (list attempts) causeInChoice() running.Cause {
	wrong, ships := list.wrong(), list.ships()
	if wrong.every(func(a *attempt) bool { return a.crash == nil && !a.placed }) {
		if list.every(func(a *attempt) bool { return a.placed == (a.fitsAcross() && a.fitsDown()) }) {
			return running.Cause{Text: "a ship is placed only if both directions fit. One is enough: return false only when neither does"}
		}
		for _, short := range []struct {
			span         string
			across, down int
		}{{"the span across", 1, 0}, {"the span down", 0, 1}, {"each span", 1, 1}} {
			if list.choosesAsIf(func(l [4]int) [4]int { return [4]int{l[0], l[1] - short.across, l[2], l[3] - short.down} }) {
				return running.Cause{Slip: verdict.OffByOne, Text: "off by one: " + short.span + " is one short, or is compared by > in place of >=, so an exact fit is refused. " +
					"Both limits are included: from 3 to 5, say, is 5 - 3 + 1 cells, which is room for a ship of 3"}
			}
		}
	}
	for _, d := range []direction{horizontal, vertical} {
		if ships.every(func(a *attempt) bool { return a.direction() == d && slices.Contains(a.cells, a.start) }) &&
			list.where(func(a *attempt) bool { return a.fitsAcross() && a.fitsDown() || a.forced() == d && !a.isExactFit() }).every((*attempt).isRight) {
			return running.Cause{Text: fmt.Sprintf("always %s. A ship must be able to lie along the row and down the column", d)}
		}
	}
	const order = "get_limits returns xMin, xMax, yMin, yMax"
	if list.choosesAsIf(func(l [4]int) [4]int { return [4]int{l[2], l[3], l[0], l[1]} }) {
		return running.Cause{Slip: verdict.Swapped, Text: "x and y are swapped: where only one direction fits, the ship is laid in the other. " +
			"Look at the direction that each branch lays it in, and at the spans: " + order}
	}
	for _, from := range [][4]int{{0, 2, 1, 3}, {2, 0, 3, 1}, {0, 3, 1, 2}, {0, 3, 2, 1}, {1, 3, 0, 2}} {
		if list.choosesAsIf(func(l [4]int) [4]int { return [4]int{l[from[0]], l[from[1]], l[from[2]], l[from[3]]} }) {
			return running.Cause{Slip: verdict.Swapped, Text: "the limits are read in the wrong order. " + order}
		}
	}
	// A coin tossed too early spoils about half of the problems that have one answer, on each axis.
	halfWrong := func(forced direction) bool {
		kind := list.where(func(a *attempt) bool { return a.forced() == forced })
		share := float64(len(kind.wrong())) / float64(len(kind))
		return share > 0.2 && share < 0.8 && slices.ContainsFunc(kind, func(a *attempt) bool { return !a.isRight() && !a.isExactFit() })
	}
	tookTheOther := func(a *attempt) bool { return a.forced() != crooked && a.direction() != a.forced() }
	if wrong.every(tookTheOther) && halfWrong(horizontal) && halfWrong(vertical) {
		return running.Cause{Text: "tossing the coin before checking the fit. Toss only when both directions fit, and otherwise take the one that does"}
	}
	return running.Cause{}
}

// choosesAsIf reports whether every call that returned chose as it would have with other
// limits, and some chose as they would not have with the true ones.
func (list attempts) choosesAsIf(misread func(limits [4]int) [4]int) bool {
	const enough = 20
	returned := list.where(func(a *attempt) bool { return a.crash == nil })
	follows := func(a *attempt, limits [4]int) bool {
		seen := *a
		seen.limits = limits
		return a.placed == seen.fits() && (seen.forced() == crooked || a.direction() == crooked || a.direction() == seen.forced())
	}
	return len(returned) >= enough && len(list.ships()) > 0 &&
		returned.every(func(a *attempt) bool { return follows(a, misread(a.limits)) }) &&
		!returned.every(func(a *attempt) bool { return follows(a, a.limits) })
}

// causeInPosition covers where along its span a ship of the right length lies.
func (list attempts) causeInPosition() running.Cause {
	wrong, ships := list.wrong(), list.ships()
	if !ships.every(func(a *attempt) bool { return len(a.cells) == a.length && a.direction() != crooked }) {
		return running.Cause{}
	}
	crosses := func(a *attempt) bool { return slices.ContainsFunc(a.cells, a.overwrites) }
	endsOnWater := func(a *attempt) bool { return !a.overwrites(a.cells[0]) && !a.overwrites(a.cells[a.length-1]) }
	mustSlide := func(a *attempt) bool { return min(a.limits[1]-a.start.X, a.limits[3]-a.start.Y)+1 < a.length }
	beginsAtLimit := func(a *attempt) bool {
		return a.cells[0] == battleship.Coord{X: a.limits[0], Y: a.start.Y} || a.cells[0] == battleship.Coord{X: a.start.X, Y: a.limits[2]}
	}
	switch {
	case slices.ContainsFunc(ships, crosses) && ships.every(endsOnWater):
		return running.Cause{Text: "checking only the end cells. Another ship can lie between them: use the whole free span"}
	case ships.every(func(a *attempt) bool { return a.cells[0] == a.start }) && wrong.every(mustSlide):
		return running.Cause{Text: "extending only rightwards or downwards from the start. The start may be any cell of the ship, so the room on both sides of it counts, and some ships must begin before it"}
	case ships.every(beginsAtLimit) && wrong.every(func(a *attempt) bool { return a.placed && !slices.Contains(a.cells, a.start) }):
		return running.Cause{Text: "starting at xMin or yMin and missing the start cell. The first cell must be at least start - length + 1, and still at least xMin or yMin"}
	}
	return running.Cause{}
}
