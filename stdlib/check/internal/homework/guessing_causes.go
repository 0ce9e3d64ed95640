package homework

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// A topic is what a failure is about. A script may have two mistakes, and the cause
// of one must not stand under the failure of the other.
type topic int

const (
	anyTopic topic = iota
	playing        // how a game guesses, marks and ends
	storing        // which slots hold values
	dividing       // how a game's value is worked out
)

func (e *evidence) fail(about topic, message string) {
	if running.Sheet().Probing() {
		running.Fail("%s", message)
	}
	notRefreshed := running.Cause{Slip: verdict.NotReset, OnlyFor: "battleship.Board",
		Text: "Board2 is not refreshed. Copy " + e.Board + " again at the start of every game, inside the loop"}
	countNotReset := running.Cause{Slip: verdict.NotReset, OnlyFor: "hits",
		Text: "the count of hits is not reset. It must start from 0 in every game"}
	// Each change to a script costs a run of it, so none is tried that cannot add to what is known.
	cause := e.cause(about)
	if cause.Text != "" && cause.Slip == verdict.NoSlip {
		running.Fail("%s%s", message, cause)
	}
	running.Fail("%s%s", message, running.Explain(e.Values, e.Values, func() {
		changed := e.examine()
		running.True(changed.stopped == "", "it did not finish")
		running.True(changed.guesses != nil || e.guesses == nil, "its games can no longer be followed")
		running.True(2*len(changed.values) >= len(e.values), "it has thrown the wrong values away")
		running.True(len(changed.marks) > 0 || len(e.marks) == 0, "its marks can no longer be seen")
		running.True(len(changed.marksOnWater()) == 0 || len(e.marksOnWater()) > 0, "it now marks water")
		changed.mustHaveGames(cmp.Or(e.gamesWanted, len(changed.values)))
		changed.mustHaveShares()
		changed.mustKeepRules()
	}, cause, notRefreshed, countNotReset))
}

// cause names the mistake that the evidence leaves no doubt of, if there is one.
func (e *evidence) cause(about topic) running.Cause {
	mayBeInPlay := about == anyTopic || about == playing
	switch crash := causeOfCrash(e.stopped); {
	case crash.Text != "":
		return crash
	case mayBeInPlay && e.missesTen():
		return neverTen
	case mayBeInPlay && e.marksTransposed():
		return running.Swapped
	case (e.firstGameOnly() || e.stopped != "" && e.stored() > 0 && e.stored() < fewestGames) && isClassic(e.board) && len(unhit(e.board)) == 0:
		return running.Cause{Text: fmt.Sprintf("hits are marked on %[1]s itself, which leaves no ship for a later game. Start each game with Board2 := %[1]s, and read and mark only that copy", e.Board)}
	case e.stopped != "" || e.firstGameOnly():
		return running.Cause{}
	}
	switch cause, found := e.causeInSlots(); {
	case found && (about == playing || about == dividing && e.guesses == nil):
		return running.Cause{} // the other causes go by the values, which are out of place
	case found:
		return cause
	case e.eachGameCounts(e.ships, side*side) && stats.Mean(stats.Percent(e.values)) < 20: // such games take 95 guesses, and hit with 18%
		return running.Cause{Text: "repeated guesses are avoided or not counted. Every guess counts, a repeat too"}
	case e.gamesAreAlike() && mayBeInPlay:
		return running.Cause{Text: "reseeding. Seeding the random numbers in every game makes every game the same"}
	case e.guesses != nil:
		return e.causeInValues()
	case len(e.marks) > 0 || len(e.draws) >= 10*len(e.values):
		return e.causeInGames()
	}
	return running.Cause{}
}

// causeInSlots reports whether the slots do not hold one value for each game, and why if that is known.
func (e *evidence) causeInSlots() (running.Cause, bool) {
	switch padding := running.Padding(e.values, cmp.Or(e.gamesWanted, len(e.guesses), len(e.values)/2)); {
	case padding.Text != "":
		return padding, true
	case e.endUnfilled():
		return running.Cause{Slip: verdict.OffByOne, Text: fmt.Sprintf("off by one. %s[%d] is never filled. A slice counts from 0: n games need n slots, and game k of 1 to n goes in slot k-1",
			e.Values, slices.Index(e.values, 0))}, true
	case len(e.guesses) > fewestGames && math.Abs(float64(len(e.values)-stats.Sum(e.guesses))) < float64(len(e.guesses)): // the first count may be a little high
		return running.Cause{Text: "a value is stored after every guess. Store one for each game, below the loop of guesses"}, true
	case e.gamesWanted > 0 && len(e.values) != e.gamesWanted:
		return causeOfCount(len(e.values), e.gamesWanted), true
	}
	return running.Cause{}, false
}

// endUnfilled reports whether the first or the last value is 0, and all between them could be games'.
func (e *evidence) endUnfilled() bool {
	last := len(e.values) - 1
	return last > fewestGames && (e.values[0] == 0 || e.values[last] == 0) && slices.Min(e.values[1:last]) > 0
}

// causeInValues explains wrong values from games that were followed. Some causes leave out
// the first game, whose count may include draws that made the board.
func (e *evidence) causeInValues() running.Cause {
	percents := e.percents(e.guesses)
	cutShort := slices.EqualFunc(e.values, percents, func(x, percent float64) bool { return x == math.Trunc(percent) })
	wholeHits := slices.EqualFunc(stats.Percent(e.values), e.guesses, func(percent float64, guesses int) bool {
		return rounds(percent, 100*math.Round(percent*float64(guesses)/100)/float64(guesses))
	})
	switch {
	case len(e.values) == 0 || e.gamesAreAlike(): // equal values fit too many causes
		return running.Cause{}
	case cutShort && !slices.Equal(e.values, percents):
		return running.Cause{Slip: verdict.IntegerDivision, Text: "the decimals are cut off, as by int(…), math.Floor or integer division. In Go 1/2 is 0: convert first, as in float64(a) / float64(b)"}
	case e.holdsInts() && all(e.values, isNoShare):
		return running.Cause{Text: e.Values + " holds ints, and in Go 1/2 is 0. Make it a []float64, and convert before you divide, as in float64(a) / float64(b)"}
	case min(len(e.values), len(e.guesses)) > 2 && stats.Proportional(e.values[1:], floats(e.guesses[1:])):
		return running.Cause{Text: "the guesses are stored, or divided by the hits: expected hits ÷ guesses"}
	case all(e.values, func(x float64) bool { return x == 100 }) || all(e.values, func(x float64) bool { return x == 1 }):
		return running.Cause{Text: "every game scores as if each guess had hit. A miss counts as a guess, and not as a hit"}
	case e.countsOnlyMisses():
		return running.Cause{Text: "the hits are divided by the misses alone. A guess that hits is a guess too"}
	case wholeHits && len(e.marks) > 0 && e.hitsAtEveryShipCell():
		return e.recounted()
	case e.leavesGuessesOut():
		return running.Cause{Text: "some guesses are not counted. Every guess counts, also one at a cell that was hit before"}
	}
	return running.Cause{}
}

func (e *evidence) gamesAreAlike() bool {
	return len(e.guesses) > 2 && slices.Min(e.guesses[1:]) == slices.Max(e.guesses[1:])
}

func (e *evidence) countsOnlyMisses() bool {
	return len(e.guesses) > 2 && len(e.values) > 2 && slices.EqualFunc(stats.Percent(e.values)[1:], e.guesses[1:], func(percent float64, guesses int) bool {
		return rounds(percent, 100*float64(e.ships)/float64(guesses-e.ships))
	})
}

// holdsInts reports whether the values were computed, and stored as ints.
func (e *evidence) holdsInts() bool {
	return len(e.values) > 0 && running.Value(e.Values).Index(0).CanInt() && running.Notebook().Uses(e.Values, e.Board)
}

// leavesGuessesOut reports whether every game counted all the hits but not all the guesses,
// and left out too many, and too unevenly, for a count that starts wrong or for rounding.
func (e *evidence) leavesGuessesOut() bool {
	if len(e.values) != len(e.guesses) || !e.eachGameCounts(e.ships, math.MaxInt) {
		return false
	}
	var left []float64
	for i, percent := range stats.Percent(e.values) {
		counted, _ := guessesFor(percent, e.ships)
		left = append(left, float64(e.guesses[i]-counted))
	}
	return slices.Min(left) >= 0 && stats.Mean(left) > float64(e.ships) && slices.Max(left)-slices.Min(left) > float64(e.ships)
}

// recounted says why a ship's cell is a hit each time that it is guessed.
func (e *evidence) recounted() running.Cause {
	switch most := e.mostMarked(); {
	case most == 1:
		return running.Cause{Text: "the marks do not last: no board ever held -999 in two cells. A Board is copied by := and when it is passed, so keep one copy for a whole game, and have a function that marks it return it"}
	case most > 1:
		return running.Cause{Text: "counting a -999 cell again. A repeat is never a hit: test the cell of Board2 for > 0, since -999 is not 0 either, and keep its marks until the game ends"}
	case !e.mentionsMark():
		return running.Cause{Text: "hits are not marked with -999, so a repeat counts as a hit again. Set each cell that is hit to that number"}
	}
	return running.Cause{}
}

// causeInGames explains values whose draws are not those of right games.
func (e *evidence) causeInGames() running.Cause {
	if e.eachGameCounts(e.ships, math.MaxInt) {
		if e.hitsAtEveryShipCell() && len(e.marksOnWater()) == 0 {
			return e.recounted()
		}
		return running.Cause{}
	}
	for _, hits := range []int{e.ships - 1, e.ships + 1} {
		if e.eachGameCounts(hits, math.MaxInt) && !e.inWholePercents() { // those fit any count
			return running.Cause{Slip: verdict.OffByOne, Text: fmt.Sprintf("the stopping rule or the count is off by one. Each game counts %d hits, but there are %d cells to hit", hits, e.ships)}
		}
	}
	return running.Cause{}
}

// eachGameCounts is areShares, for values that differ enough for it to be no coincidence.
func (e *evidence) eachGameCounts(hits, mostGuesses int) bool {
	const enough = 10
	distinct := len(slices.Compact(sorted(e.values)))
	return distinct >= enough && e.areShares(hits, mostGuesses)
}

// areShares reports whether each value is so many hits over a whole number of guesses.
func (e *evidence) areShares(hits, mostGuesses int) bool {
	return all(stats.Percent(e.values), func(percent float64) bool {
		n, whole := guessesFor(percent, hits)
		return whole && n <= mostGuesses
	})
}

// hitsAtEveryShipCell reports whether guesses hit about as often as they fall on a
// ship, marked or not. In right games they hit a third as often.
func (e *evidence) hitsAtEveryShipCell() bool {
	mean, onShips := stats.Mean(stats.Percent(e.values)), 100*float64(e.ships)/(side*side)
	return (len(e.marks) > 0 || !e.mentionsMark()) && mean > 0.85*onShips && mean < 1.2*onShips
}

func (e *evidence) missesTen() bool {
	short := 0
	for _, d := range e.draws {
		if d.N == side-1 || d.N == side*side-1 {
			short++
		}
	}
	return 3*short > len(e.draws)
}

func markedAt(set verdict.Call) battleship.Coord {
	return battleship.Coord{X: int(set.Args[1].Int()), Y: int(set.Args[2].Int())}
}

func (e *evidence) isShip(c battleship.Coord) bool {
	return isClassic(e.board) && onBoard(c) && e.board.At(c.X, c.Y) != 0
}

func (e *evidence) marksOnWater() []verdict.Call {
	return slices.DeleteFunc(slices.Clone(e.marks), func(set verdict.Call) bool { return e.isShip(markedAt(set)) })
}

// marksTransposed reports whether -999 is written on water, always at the mirror image of a ship's cell.
func (e *evidence) marksTransposed() bool {
	const enough = 5 // to be no coincidence
	return len(e.marksOnWater()) >= enough && all(e.marks, func(set verdict.Call) bool {
		c := markedAt(set)
		return e.isShip(battleship.Coord{X: c.Y, Y: c.X})
	})
}

func (e *evidence) stored() int {
	return len(slices.DeleteFunc(slices.Clone(e.values), func(x float64) bool { return x == 0 }))
}

// progress says how far a script got that did not finish.
func (e *evidence) progress() string {
	text := fmt.Sprintf("The script did not finish. It had stored %d values", e.stored())
	if e.stored() == 1 {
		text = "The script did not finish. It had stored one value"
	}
	if len(e.marks) == 0 {
		return text + "."
	}
	last := e.marks[len(e.marks)-1].Args[0].Interface().(battleship.Board)
	running.Show("the board that it marked last", last)
	left := len(slices.DeleteFunc(slices.Concat(last.Rows()...), func(v int) bool { return v <= 0 }))
	return fmt.Sprintf("%s, and the board that it marked last had %d of its %d ship cells left to hit.", text, left, e.ships)
}
