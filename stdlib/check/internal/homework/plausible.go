package homework

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// mustBePlausible judges values whose draws could not be followed.
func (e *evidence) mustBePlausible() {
	percents := stats.Percent(e.values)
	if len(percents) == 0 {
		e.fail(storing, e.Values+" is empty: expected one value for each game.")
	}
	e.mustGoOnAfterFirstGame()
	if e.missesTen() {
		e.fail(playing, "The guesses are drawn from too small a range: expected every cell to be as likely.")
	}
	e.mustSinkEveryFleet()
	if e.neverMisses() {
		e.fail(playing, fmt.Sprintf("%s is 100%% for every game, as if no guess ever missed: expected about %.0f%%.", e.Values, 100*float64(e.ships)/e.meanGuesses()))
	}
	var guesses []float64
	cutShort := e.inWholePercents()
	for i, p := range percents {
		n, whole := guessesFor(p, e.ships)
		if !whole {
			about := dividing
			if p == 0 {
				about = storing
			}
			e.fail(about, fmt.Sprintf("%s[%d] is %.6g, which no game with %d hits gives. Check when a game ends, what it counts and what it stores.", e.Values, i, e.values[i], e.ships))
		}
		if cutShort { // even decimals stand for the lost ones, so that only the check of the values fails
			n, _ = guessesFor(min(p+float64(i%10)/10, 100), e.ships)
		}
		guesses = append(guesses, float64(n))
	}
	e.mustBeLikely(guesses)
	if most := e.mostMarked(); len(e.marks) > 2*len(e.values) && most < e.ships/2 {
		e.fail(playing, fmt.Sprintf("No board ever held -999 in more than %d of its %d ship cells: expected each game to keep its marks until all are hit.", most, e.ships))
	}
	if _, found := e.otherBoard(); !found {
		running.Review("the random numbers behind %s could not be followed, so it passed on its distribution and on changing with the board", e.Values)
	}
}

// mostMarked is the most hits that one board held.
func (e *evidence) mostMarked() (most int) {
	for _, set := range e.marks {
		most = max(most, hitsOn(set))
	}
	return most
}

// hitsOn counts the cells that hold -999 after a mark.
func hitsOn(set verdict.Call) (hits int) {
	for _, v := range slices.Concat(set.Args[0].Interface().(battleship.Board).Rows()...) {
		if v == battleship.Hit {
			hits++
		}
	}
	return hits
}

// mustSinkEveryFleet asserts that no game's last mark left a ship cell, unless the marks show more games than there are values.
func (e *evidence) mustSinkEveryFleet() {
	boards := e.lastBoards()
	if len(boards) == 0 || len(boards) > len(e.values) {
		return
	}
	isEvery := len(boards) == len(e.values)
	if !isEvery { // some games left no mark, or the record of marks stops within one
		boards = boards[:len(boards)-1]
	}
	for i, b := range boards {
		if left := unhit(b); len(left) > 0 {
			game := "A game"
			if isEvery {
				game = fmt.Sprint("Game ", i+1)
			}
			running.Show("the board at the end of "+strings.ToLower(game), b)
			e.fail(playing, fmt.Sprintf("%s ended with %d of the %d ship cells not hit, such as %s: expected it to go on until only 0 and -999 remain.",
				game, len(left), e.ships, cellName(left[0])))
		}
	}
}

// lastBoards gives each game's board after its last mark, or nil unless every game
// began afresh and every mark took one ship cell.
func (e *evidence) lastBoards() (boards []battleship.Board) {
	before := 0
	for _, set := range e.marks {
		b := set.Args[0].Interface().(battleship.Board)
		if !isClassic(b) {
			return nil
		}
		left := len(unhit(b))
		switch left {
		case e.ships - 1:
			boards = append(boards, b)
		case before - 1:
			boards[len(boards)-1] = b
		default:
			return nil
		}
		before = left
	}
	return boards
}

func unhit(b battleship.Board) []battleship.Coord {
	return cellsWhere(func(x, y int) bool { return b.At(x, y) > 0 })
}

func (e *evidence) neverMisses() bool {
	return all(stats.Percent(e.values), func(p float64) bool { return p == 100 })
}

// inWholePercents reports whether the values have lost their decimals. One alone could be a
// rounded value, but not all.
func (e *evidence) inWholePercents() bool {
	return len(e.values) >= fewestGames && slices.Min(e.values) < slices.Max(e.values) && all(stats.Percent(e.values), func(p float64) bool { return p >= 1 && stats.Close(p, math.Round(p)) })
}

func (e *evidence) mustBeLikely(guesses []float64) {
	if _, _, _, likely := stats.WidestGap(guesses, e.chanceToFinish); !likely {
		e.mustSinkEveryFleet()
		took := fmt.Sprintf("%.0f to %.0f guesses, %.0f on average", slices.Min(guesses), slices.Max(guesses), stats.Mean(guesses))
		if last := guesses[len(guesses)-1]; e.gamesAreAlike() || slices.Min(guesses) == slices.Max(guesses) {
			took = fmt.Sprintf("%.0f guesses again and again", last)
		}
		e.fail(playing, fmt.Sprintf("At %d hits each, the games took %s: expected a wide spread around %.0f, from uniform guesses with repeats.", e.ships, took, e.meanGuesses()))
	}
}

// guessesFor gives the number of guesses in which so many hits are this percentage.
func guessesFor(percent float64, hits int) (guesses int, whole bool) {
	if !(percent > 0.01 && percent <= 100) {
		return 0, false
	}
	n := math.Round(100 * float64(hits) / percent)
	return int(n), rounds(percent, 100*float64(hits)/n)
}

// chanceToFinish is the chance that so many guesses find every ship cell, by inclusion and exclusion.
func (e *evidence) chanceToFinish(guesses float64) float64 {
	chance, ways := 0.0, 1.0
	for missed := range e.ships + 1 {
		chance += ways * math.Pow(1-float64(missed)/(side*side), math.Floor(guesses))
		ways *= -float64(e.ships-missed) / float64(missed+1)
	}
	return min(max(chance, 0), 1)
}

func (e *evidence) meanGuesses() (mean float64) {
	for left := 1; left <= e.ships; left++ {
		mean += side * side / float64(left)
	}
	return mean
}

func floats(ns []int) []float64 {
	xs := make([]float64, len(ns))
	for i, n := range ns {
		xs[i] = float64(n)
	}
	return xs
}
