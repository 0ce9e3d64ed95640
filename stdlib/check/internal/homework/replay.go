package homework

import (
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// How many draws may come before the first game: those that made the board.
const mostSetupDraws = 600

// replayOnce is replay, which a dozen checks ask for. A cell's history never changes,
// so the address of its draws stands for them and for its marks.
func (e *evidence) replayOnce() replayed {
	if len(e.draws) == 0 {
		return replayed{}
	}
	type script struct {
		first        *verdict.Draw
		draws, marks int
		board        battleship.Board
		values       string
	}
	return verdict.Remember(running.Sheet(), script{&e.draws[0], len(e.draws), len(e.marks), e.board, fmt.Sprint(e.values)}, func() replayed {
		if guesses := e.replay(); guesses != nil || e.markedHits() == nil || !slices.ContainsFunc(e.draws, isFraction) {
			return replayed{guesses: guesses}
		}
		for _, n := range []int32{side, side * side} {
			other := *e
			other.draws = rounded(e.draws, n)
			if guesses := other.replay(); guesses != nil {
				return replayed{guesses, true}
			}
		}
		return replayed{}
	})
}

type replayed struct {
	guesses   []int // of each game, if the draws could be followed
	isRounded bool  // they could only as MATLAB's round(rand*9) + 1
}

// Fewer games than this could fit a reading by chance.
const fewestGames = 10

// replay finds a reading of the draws as whole games on the board, and returns the
// guesses that each took, or nil. The hits that were marked are the best evidence,
// since a wrong count can match a wrong reading.
func (e *evidence) replay() []int {
	hits := e.markedHits()
	marked := e.replayMarks(hits)
	if marked != nil && len(marked) == len(e.values) {
		return marked
	}
	if guesses := e.replayValues(len(hits) == 0); guesses != nil {
		return guesses
	}
	if len(hits) > 0 {
		return marked
	}
	return e.replayAll()
}

// replayMarks finds the games that make these hits in this order. If some of them give
// the student's values, it returns only those.
func (e *evidence) replayMarks(hits []uint8) (found []int) {
	games := len(hits) / e.ships
	if games < fewestGames {
		return nil
	}
	for r := range readings(e.draws, games) {
		// Misses leave no mark, so several starts of the first game can fit.
		for start := range min(len(r.cells), mostSetupDraws) {
			guesses, rest := e.games(r, start, games, hits, nil)
			if len(guesses) < games {
				continue
			}
			for i, n := 0, len(e.values); n > 0 && i+n <= games; i++ {
				if sameShares(e.values, e.percents(guesses[i:i+n])) {
					return guesses[i : i+n]
				}
			}
			// With a game for each value, any other draws were for something else.
			if found == nil && (games == len(e.values) || rest <= 0) {
				found = guesses
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// replayValues finds games that give the student's values. Readings with unused draws
// are slow to rule out, so they are tried only if asked for.
func (e *evidence) replayValues(unusedDraws bool) []int {
	wanted := sorted(stats.Percent(e.values))
	isWanted := func(guesses int) bool {
		percent := 100 * float64(e.ships) / float64(guesses)
		i, _ := slices.BinarySearch(wanted, percent)
		return i < len(wanted) && rounds(wanted[i], percent) || i > 0 && rounds(wanted[i-1], percent)
	}
	for r := range readings(e.draws, len(wanted)) {
		if len(wanted) == 0 || !unusedDraws && r.gap+r.block > 0 {
			break
		}
		for start := range min(len(r.cells), mostSetupDraws) {
			if guesses, _ := e.games(r, start, len(wanted), nil, isWanted); len(guesses) == len(wanted) && sameShares(e.values, e.percents(guesses)) {
				return guesses
			}
		}
	}
	return nil
}

// replayAll reads all the cells as games, for a script whose values are wrong and whose
// marks were not seen. Draws from several goroutines can end with a game by chance,
// so the values must allow the reading.
func (e *evidence) replayAll() []int {
	for r := range readings(e.draws, 0) {
		if guesses, rest := e.games(r, 0, len(r.cells), nil, nil); rest == 0 && len(guesses) >= fewestGames && e.valuesAllow(guesses) {
			return guesses
		}
	}
	return nil
}

// valuesAllow reports whether the values are no right games', or only rise or only
// fall with these guesses, as a wrong formula's would.
func (e *evidence) valuesAllow(guesses []int) bool {
	// The draws that made the board may have been taken for the first games'.
	n := min(len(guesses), len(e.values)) / 2
	guesses, values := guesses[len(guesses)-n:], e.values[len(e.values)-n:]
	rises, falls := false, false
	for i := range n {
		for j := range n {
			if guesses[i] < guesses[j] {
				rises, falls = rises || values[i] < values[j], falls || values[i] > values[j]
			}
		}
	}
	return !e.couldBeGames() || !rises || !falls
}

// markedHits lists the ships' cells that were marked, in order.
func (e *evidence) markedHits() (cells []uint8) {
	isShip := e.isShipCell
	for _, set := range e.marks {
		x, y := set.Args[1].Int()-1, set.Args[2].Int()-1
		if x < side && y < side && isShip[y*side+x] {
			cells = append(cells, uint8(y*side+x))
		}
	}
	return cells
}

// games plays a reading from a start, until it has enough games, a hit is not the next
// of hits, or a game is not accepted. Both of those may be nil. It also returns how
// many cells would be left for another game.
func (e *evidence) games(r reading, start, enough int, hits []uint8, accept func(guesses int) bool) (guesses []int, rest int) {
	for len(guesses) < enough && start < len(r.cells) {
		n := e.game(r.cells[start:], hits)
		if n == 0 || r.block > 0 && n > r.block || accept != nil && !accept(n) {
			break
		}
		if guesses, start = append(guesses, n), r.after(start, start+n); hits != nil {
			hits = hits[e.ships:]
		}
	}
	return guesses, len(r.cells) - start
}

// game gives how many of the cells it takes to sink the fleet, or 0 if they do not or
// make other hits than these.
func (e *evidence) game(cells, hits []uint8) int {
	left, made := e.isShipCell, 0
	for i, cell := range cells {
		if !left[cell] {
			continue
		}
		if hits != nil && cell != hits[made] {
			break
		}
		if left[cell], made = false, made+1; made == e.ships {
			return i + 1
		}
	}
	return 0
}
