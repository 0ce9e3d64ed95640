package homework

import (
	"iter"
	"math"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A reading takes a script's draws for the guesses of its games.
type reading struct {
	cells []uint8 // numbered row by row
	// gap is how many cells go unused between games, as when a guess is drawn before
	// the loop and again at the end of its body.
	gap int
	// block, unless it is 0, is how many cells each game draws, however few it needs.
	block int
}

// after gives the start of the next game, from the start and the end of one.
func (r reading) after(start, end int) int {
	if r.block > 0 {
		return start + r.block
	}
	return end + r.gap
}

// readings gives the ways in which the draws could stand for so many games, the usual ones first.
func readings(draws []verdict.Draw, games int) iter.Seq[reading] {
	const widestGap, smallestBlock = 3, 500
	return func(yield func(reading) bool) {
		var lists [][]uint8
		for cells := range cellLists(draws) {
			if lists = append(lists, cells); !yield(reading{cells: cells}) {
				return
			}
		}
		for gap := 1; gap <= widestGap; gap++ {
			for _, cells := range lists {
				if !yield(reading{cells: cells, gap: gap}) {
					return
				}
			}
		}
		if games == 0 || len(draws) < games*smallestBlock {
			return
		}
		halves := pairedByHalves(outcomes(draws, side), games)
		for _, cells := range append(lists, halves, transposed(halves)) {
			if block := len(cells) / games; block >= smallestBlock && !yield(reading{cells: cells, block: block}) {
				return
			}
		}
	}
}

// cellLists gives the ways in which the draws could stand for cells: one draw or two
// for a cell, and x or y first.
func cellLists(draws []verdict.Draw) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		digits := outcomes(draws, side)
		for first := range 2 {
			cells := make([]uint8, 0, len(digits)/2)
			for i := first; i+1 < len(digits); i += 2 {
				cells = append(cells, digits[i+1]*side+digits[i])
			}
			if !yield(cells) || !yield(transposed(cells)) {
				return
			}
		}
		if cells := outcomes(draws, side*side); yield(cells) {
			yield(transposed(cells))
		}
	}
}

// pairedByHalves gives the cells of games that each draw a list of xs and then a list of ys.
func pairedByHalves(digits []uint8, games int) (cells []uint8) {
	half := len(digits) / games / 2
	for start := len(digits) - 2*half*games; start < len(digits); start += 2 * half {
		for i := start; i < start+half; i++ {
			cells = append(cells, digits[i+half]*side+digits[i])
		}
	}
	return cells
}

func transposed(cells []uint8) []uint8 {
	list := make([]uint8, len(cells))
	for i, cell := range cells {
		list[i] = cell%side*side + cell/side
	}
	return list
}

// outcomes keeps the draws that can choose among n things, as numbers from 0.
func outcomes(draws []verdict.Draw, n int32) []uint8 {
	list := make([]uint8, 0, len(draws))
	for _, d := range draws {
		switch d.N {
		case n:
			list = append(list, uint8(d.Value))
		case 0:
			list = append(list, uint8(d.Value*float64(n)))
		case verdict.Unbounded:
			list = append(list, uint8(int32(d.Value)%n))
		}
	}
	return list
}

func isFraction(d verdict.Draw) bool { return d.N == 0 }

// rounded reads each fraction as the nearest of n evenly spaced numbers, of which the two ends are half as likely.
func rounded(draws []verdict.Draw, n int32) (list []verdict.Draw) {
	for _, d := range draws {
		if isFraction(d) {
			list = append(list, verdict.Draw{N: n, Value: math.Round(d.Value * float64(n-1))})
		}
	}
	return list
}
