package battleship

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/battleship/internal/aim"
	"github.com/salvo-notebook/salvo/battleship/internal/layout"
)

// Touching says how close two ships may lie.
type Touching string

// The touching rules.
const (
	TouchingAllowed Touching = "allowed" // side by side
	TouchingCorners Touching = "corners" // corner to corner, but not side by side
	TouchingNone    Touching = "none"    // not even at a corner
)

// Feedback says what a shooter is told.
type Feedback string

// The feedback rules.
const (
	FeedbackHit  Feedback = "hit"  // hit or miss, as in the homework
	FeedbackSunk Feedback = "sunk" // and which ship, when one sinks
	FeedbackShip Feedback = "ship" // and which ship, on every hit
)

// In the order of their internal counterparts.
var (
	touchingRules = []Touching{TouchingAllowed, TouchingCorners, TouchingNone}
	feedbackRules = []Feedback{FeedbackHit, FeedbackSunk, FeedbackShip}
)

// Rules describe a game. A field left zero takes the homework's value: 10×10, ships of
// 5, 4, 3, 3 and 2 that may touch, and hit-or-miss feedback.
type Rules struct {
	Width    int      `json:"width"`  // 1 to 26
	Height   int      `json:"height"` // 1 to 26
	Fleet    []int    `json:"fleet"`  // the lengths of ships 1, 2, …
	Touching Touching `json:"touching"`
	Feedback Feedback `json:"feedback"`
}

// Validate returns an error unless a game can be played by these rules, which includes
// finding room for the fleet. The search for room is bounded.
func (r Rules) Validate() error {
	_, err := r.complete()
	return err
}

// String describes the rules on one line, with the defaults filled in.
func (r Rules) String() string {
	r = r.withDefaults()
	return fmt.Sprintf("%d×%d, fleet %s, touching %s, feedback %s", r.Width, r.Height, r.fleetText(), r.Touching, r.Feedback)
}

func (r Rules) fleetText() string { return strings.Trim(fmt.Sprint(r.Fleet), "[]") }

func (r Rules) withDefaults() Rules {
	r.Width, r.Height = cmp.Or(r.Width, classicSide), cmp.Or(r.Height, classicSide)
	r.Touching, r.Feedback = cmp.Or(r.Touching, TouchingAllowed), cmp.Or(r.Feedback, FeedbackHit)
	if r.Fleet == nil {
		r.Fleet = classicFleet
	}
	r.Fleet = slices.Clone(r.Fleet)
	return r
}

// complete returns valid rules with every field set, which share no memory with r.
func (r Rules) complete() (Rules, error) {
	r = r.withDefaults()
	if err := r.checkFields(); err != nil {
		return r, err
	}
	if _, err := r.layout().Find(); err != nil {
		return r, r.explain(err)
	}
	return r, nil
}

func (r Rules) checkFields() error {
	if err := checkSize(r.Width, r.Height); err != nil {
		return err
	}
	if !slices.Contains(touchingRules, r.Touching) {
		return fmt.Errorf("touching cannot be %q: it is allowed, corners or none", r.Touching)
	}
	if !slices.Contains(feedbackRules, r.Feedback) {
		return fmt.Errorf("feedback cannot be %q: it is hit, sunk or ship", r.Feedback)
	}
	if len(r.Fleet) == 0 {
		return errors.New("the fleet has no ships")
	}
	for i, length := range r.Fleet {
		if longest := max(r.Width, r.Height); length < 1 || length > longest {
			return fmt.Errorf("ship %d has length %d: on a %d×%d board a length runs from 1 to %d", i+1, length, r.Width, r.Height, longest)
		}
	}
	if cells := r.layout().ShipCells(); cells > r.Width*r.Height {
		return fmt.Errorf("the fleet covers %d cells, but a %d×%d board has only %d", cells, r.Width, r.Height, r.Width*r.Height)
	}
	return nil
}

// explain puts the rules into an error about placing the fleet.
func (r Rules) explain(err error) error {
	return fmt.Errorf("fleet %s on a %d×%d board with touching %s: %w", r.fleetText(), r.Width, r.Height, r.Touching, err)
}

func (r Rules) layout() layout.Rules {
	return layout.Rules{Width: r.Width, Height: r.Height, Fleet: r.Fleet, Touching: layout.Touching(slices.Index(touchingRules, r.Touching))}
}

func (f Feedback) level() aim.Feedback { return aim.Feedback(slices.Index(feedbackRules, f)) }

// Check returns nil if b holds exactly this fleet: ships numbered from 1 in the fleet's order,
// each straight and unbroken, and no closer than the rules allow. Otherwise it names the first fault.
func (r Rules) Check(b Board) error {
	r = r.withDefaults()
	if err := r.checkFields(); err != nil {
		return err
	}
	_, err := r.layoutOf(b)
	return err
}

func (r Rules) layoutOf(b Board) (layout.Layout, error) {
	if width, height := b.Size(); width != r.Width || height != r.Height {
		return nil, fmt.Errorf("the board is %d×%d, but the rules say %d×%d", width, height, r.Width, r.Height)
	}
	type extent struct {
		cells     int
		low, high Coord
	}
	ships := make([]extent, len(r.Fleet))
	for cell := range r.Width * r.Height {
		v := b.value(cell)
		if v == 0 {
			continue
		}
		c := coordOf(cell, r.Width)
		if v < 0 || v > len(ships) {
			return nil, fmt.Errorf("(%d,%d) holds %d: a cell is 0 for water or a ship's number from 1 to %d", c.X, c.Y, v, len(ships))
		}
		e := &ships[v-1]
		if e.cells++; e.cells == 1 {
			e.low = c
		}
		e.low.X, e.high = min(e.low.X, c.X), Coord{max(e.high.X, c.X), c.Y}
	}
	spots, touching := make(layout.Layout, len(ships)), r.layout().Touching
	for i, e := range ships {
		wide, high := e.high.X-e.low.X+1, e.high.Y-e.low.Y+1
		switch {
		case e.cells == 0:
			return nil, fmt.Errorf("ship %d is missing", i+1)
		case e.cells == 1 && r.Fleet[i] != 1:
			return nil, fmt.Errorf("ship %d covers 1 cell, but its length is %d", i+1, r.Fleet[i])
		case e.cells != r.Fleet[i]:
			return nil, fmt.Errorf("ship %d covers %d cells, but its length is %d", i+1, e.cells, r.Fleet[i])
		case wide > 1 && high > 1:
			return nil, fmt.Errorf("ship %d is not straight", i+1)
		case wide*high != e.cells:
			return nil, fmt.Errorf("ship %d has a gap between (%d,%d) and (%d,%d)", i+1, e.low.X, e.low.Y, e.high.X, e.high.Y)
		}
		spots[i] = layout.Spot{X: uint8(e.low.X - 1), Y: uint8(e.low.Y - 1), Wide: uint8(wide), High: uint8(high)}
		for j, other := range spots[:i] {
			if spots[i].Clashes(other, touching) {
				return nil, fmt.Errorf("ships %d and %d touch, but the rules say touching %s", j+1, i+1, r.Touching)
			}
		}
	}
	return spots, nil
}
