package homework

import (
	"reflect"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

const mendSpacesFirst = "\nCheckSpaces is not right yet: mend that first."

// explain says why f failed on its nth board.
func (f Generator) explain(n int, cause running.Cause) string {
	const boards, quickSteps = 100, 100_000
	if running.Sheet().Probing() {
		return ""
	}
	isLegal := func(f Generator, n int) {
		within(quickSteps, func() { running.True(battleship.Rules{}.Check(f.make(n)) == nil, "not legal") })
	}
	makesLegalBoards := func() (f Generator) {
		running.Get(generatorName, &f)
		isLegal(f, n)
		for n := range boards {
			isLegal(f, n)
		}
		return f
	}
	if f.restsOnWrongSpaces() {
		if running.Passes(func() { running.True(running.Sheet().Substitute(rightSpaces), "no copy"); makesLegalBoards() }) {
			return "\nWith a right CheckSpaces its boards are legal: mend CheckSpaces first."
		}
		return mendSpacesFirst
	}
	b, crash := f.attempt(n, nil)
	givesUp := n > 0 && crash == nil && missingShip(b) != "" && running.Notebook().Uses(generatorName, spacesName)
	return running.Explain(generatorName, generatorName, func() {
		f := makesLegalBoards()
		f.Varies()
		f.retries()
		f.uniformStart()
		// One more try makes a lost ship rarer, and mends nothing.
		running.True(!givesUp || f.outlastsRefusals(), "it still gives up")
	}, cause, flagNotReset)
}

// causeInStarts explains the nth board, if a ship was placed over a start that was not water.
func (f Generator) causeInStarts(n int) running.Cause {
	seen := false
	_, crash := f.attempt(n, map[string]func(verdict.Call){spacesName: func(c verdict.Call) {
		if len(c.Args) == 4 && len(c.Results) == 2 && c.Results[1].Interface() == true {
			b, _ := reflect.TypeAssert[battleship.Board](c.Args[0])
			start, _ := reflect.TypeAssert[battleship.Coord](c.Args[2])
			seen = seen || min(start.X, start.Y) >= 1 && max(start.X, start.Y) <= side && b.At(start.X, start.Y) != 0
		}
	}})
	if !seen || crash != nil {
		return running.Cause{}
	}
	return running.Cause{Text: "CheckSpaces was given a start that holds a ship already, and wrote over that ship. Call it only where b.At(start.X, start.Y) is 0"}
}

var notEmpty = running.Cause{Text: "board_gen starts from a board that has ships already. Declare an empty one inside the function, above its loops: var b battleship.Board"}

// startsWithShips reports whether the first board that f reads, before it has written to any, holds ships.
func (f Generator) startsWithShips(n int) (found bool) {
	seen := false
	read := func(b battleship.Board, _ battleship.Coord) { found, seen = found || !seen && shipCells(b) > 0, true }
	watch := watchLimits(read)
	watch["battleship.Board.Set"] = func(verdict.Call) { seen = true }
	watch["battleship.Board.At"] = func(c verdict.Call) {
		if b, ok := reflect.TypeAssert[battleship.Board](c.Args[0]); ok && !seen {
			read(b, battleship.Coord{})
		}
	}
	_, _ = f.attempt(n, watch) // it is asked of calls that do not return
	return found
}

// causeOfBoards names the mistake that b shows, or that all of f's boards do.
func (f Generator) causeOfBoards(b battleship.Board) running.Cause {
	const boards = 20
	sizes := shipSizes(b)
	for n := range boards {
		if other, crash := f.attempt(n, nil); crash != nil || !slices.Equal(shipSizes(other), sizes) {
			return running.Cause{}
		}
	}
	placed, askedRightly, askedInReverse, given := false, true, true, []battleship.Board{}
	isShip := func(ship, length int) bool { return ship >= 1 && ship <= len(fleet) && length == fleet[ship-1] }
	_, _ = f.attempt(0, map[string]func(verdict.Call){spacesName: func(c verdict.Call) { // a crash was ruled out above
		placed = placed || len(c.Results) == 2 && c.Results[1].Interface() == true
		if len(c.Args) == 4 && c.Args[1].CanInt() && c.Args[3].CanInt() {
			board, _ := reflect.TypeAssert[battleship.Board](c.Args[0])
			length, ship := int(c.Args[1].Int()), int(c.Args[3].Int())
			given, askedRightly, askedInReverse = append(given, board), askedRightly && isShip(ship, length), askedInReverse && isShip(length, ship)
		}
	}})
	switch {
	case len(given) > 0 && shipCells(given[0]) > 0:
		return notEmpty
	case askedInReverse && !askedRightly:
		return running.Cause{Text: "the length and the ship's number have changed places in the call. It is CheckSpaces(b, length, start, ship)"}
	case placed && shipCells(b) == 0 && all(given, func(board battleship.Board) bool { return shipCells(board) == 0 }):
		return running.Cause{Text: "the board that CheckSpaces returns is not kept. Write b, placed = CheckSpaces(b, …), with b declared once, above the loops: _ throws the board away, and := or var inside a loop makes a second b"}
	case !slices.Contains(sizes, 0) && !slices.Equal(sizes, fleet) && !askedRightly:
		return running.Cause{Slip: verdict.OffByOne, Text: "wrong length. Ships 1 to 5 are 5, 4, 3, 3 and 2 cells long"}
	}
	return causeOfBoard(b)
}

// causeOfBoard names the mistakes that leave one pattern of sizes, which no other does.
func causeOfBoard(b battleship.Board) running.Cause {
	switch sizes := shipSizes(b); {
	case slices.Equal(sizes, []int{0, 2, 6, 4, 5}):
		return running.Cause{Text: "writing the length for the number. A ship's cells hold its number, from 1 to 5"}
	case slices.Equal(sizes, []int{4, 3, 3, 2, 0}):
		return running.Cause{Slip: verdict.OffByOne, Text: "counting from 0. Ships are numbered from 1, and 0 is water, but a slice of lengths counts from 0"}
	}
	return running.Cause{}
}

func causeOfStarts(columns, rows, cells []int) running.Cause {
	diagonal := 0
	for i := range side {
		diagonal += cells[i*side+i]
	}
	switch {
	case slices.Index(columns, 0) == side-1 || slices.Index(rows, 0) == side-1:
		return neverTen
	case diagonal == stats.Sum(cells) && slices.Max(cells) < diagonal:
		return running.Cause{Slip: verdict.Swapped, Text: "one random number is used for both x and y"}
	}
	return running.Cause{}
}
