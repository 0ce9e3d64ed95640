// Package robust holds the recommended shooter, which is fitted so that no board
// costs it much more than any other. It expects ships near the border and near each other.
// With over 24 ships or 64 ship cells, or too many ways to explain its hits, it fires like density.
//
// Seeded games must be the same on every processor. So play uses no library function
// that rounds, and converts each product before adding it, which forbids a fused multiply-add.
//
// It is fitted against the search that users run, package hardest. It has its own
// approximate count (covers.go), because a fit needs a million games.
package robust

import (
	"github.com/salvo-notebook/salvo/battleship/internal/aim"
	"github.com/salvo-notebook/salvo/battleship/internal/layout"
)

//go:generate go run ./fit -feedback sunk -price 46.8 -rounds 40 -thorough
//go:generate go run ./fit -feedback ship -price 46.8 -rounds 40 -thorough
//go:generate go run ./fit -feedback hit -price 49.8 -rounds 16

// Fitted returns the tuning for a feedback rule, which must not be changed.
func Fitted(feedback aim.Feedback) *Tuning {
	return [...]*Tuning{aim.HitOnly: &hitTuning, aim.SunkNamed: &sunkTuning, aim.ShipNamed: &shipTuning}[feedback]
}

// A Tuning tells apart so many lengths. Any other counts as the nearest that is listed.
const (
	shortest = 2
	lengths  = 4
)

// reach is how far from a spot the border, or another ship, bears on its weight.
const reach = 2

// A Tuning is all that is fitted in a shooter. No number in it is negative.
type Tuning struct {
	Ships [lengths]Expectation // from the shortest

	Follow float64 // the worth of hitting a ship again
	Growth float64 // by the last hit, each Flat has grown by so many times itself
	// Ships that touch can pass for others when sinkings are not told. So in searching, a cell's
	// score gains Doubt times the square root of its chance of being a follow-up.
	Doubt float64

	// The rest are the sizes of the random factors that each game gives the cells.
	Early, Late float64 // in searching: at the first shot, and once half the board is tried
	Lines       float64 // in searching, for whole rows and columns
	Parity      float64 // for one colour of the checkerboard, while a ship of two may be hidden
	Finish      float64 // in following up hits
}

// An Expectation says where the ships of one length are looked for. A spot's weight is a product of factors.
type Expectation struct {
	Side, End [reach + 1]float64 // by the cells between the border and the ship's side, or its end
	Corner    float64            // if both are 0
	// Near has a factor for each hit near the spot, by its distance from the side and from the end.
	// These make the shooter look into the gaps between ships.
	Near [reach + 1][reach + 1]float64

	// Worth is that of finding such a ship. A game lasts until the last is found, which is usually a short one.
	Worth float64
	// A cell through which such a ship may hide counts as if Flat more spots did.
	// Otherwise the cells with few spots left would always be the last.
	Flat float64
}

func (t *Tuning) expectation(length int) *Expectation {
	return &t.Ships[min(max(length-shortest, 0), lengths-1)]
}

// weight returns that of a spot before any hit.
func (e *Expectation) weight(r layout.Rules, p layout.Spot) float64 {
	weight := 1.0
	if p.Wide == p.High { // every shot tests one such spot, so none needs favouring
		return weight
	}
	end, side := r.Margins(p)
	if p.High > 1 {
		side, end = end, side
	}
	if side <= reach {
		weight *= e.Side[side]
	}
	if end <= reach {
		weight *= e.End[end]
	}
	if side+end == 0 {
		weight *= e.Corner
	}
	return weight
}
