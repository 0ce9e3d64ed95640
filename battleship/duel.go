package battleship

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/salvo-notebook/salvo/internal/random"
)

// A Player shoots at the other's fleet by Shooter, and places its own by Placer.
type Player struct {
	Shooter Shooter
	Placer  Placer
}

// On returns the player who shoots by s and places its own fleet by p.
func (s Shooter) On(p Placer) Player { return Player{s, p} }

// Name returns a name such as "density on edges".
func (p Player) Name() string { return p.Shooter.Name() + " on " + p.Placer.Name() }

// String returns the name.
func (p Player) String() string { return p.Name() }

// Match is the outcome of a [Duel].
type Match struct {
	A      string  `json:"a"`
	B      string  `json:"b"`
	Rules  Rules   `json:"rules"`
	Games  int     `json:"games"` // of each side
	Seed   uint64  `json:"seed"`
	Win    float64 `json:"win"` // A's chance, from 0 to 1
	SE     float64 `json:"se"`
	Low    float64 `json:"low"`     // Win's 95% interval runs from Low
	High   float64 `json:"high"`    // to High
	ShotsA Results `json:"shots_a"` // what A needs to sink B's fleet
	ShotsB Results `json:"shots_b"`
}

// String returns the outcome on one line.
func (m Match) String() string {
	if m.Games == 0 {
		return empty("Match")
	}
	return fmt.Sprintf("%s beats %s in %.1f%% of games (95%% interval %.1f to %.1f; %.2f shots against %.2f)",
		m.A, m.B, 100*m.Win, 100*m.Low, 100*m.High, m.ShotsA.Mean, m.ShotsB.Mean)
}

// Duel estimates a's chance of beating b when they fire in turn and a coin decides who starts.
// Each side plays o.Games games against the other's placer, and every game of one is set against
// every game of the other. o.Boards is not used. A strategy's [*Fault] is returned as the error.
func Duel(o Options, a, b Player) (Match, error) {
	r, err := o.begin(defaultGames)
	if err != nil {
		return Match{}, err
	}
	defer r.measure("duelling", 2*r.Games)()
	shotsA, err := r.with(b.Placer, r.Seed, r.Games).solo(a.Shooter)
	if err != nil {
		return Match{}, err
	}
	shotsB, err := r.with(a.Placer, r.otherSeed(1), r.Games).solo(b.Shooter)
	if err != nil {
		return Match{}, err
	}
	return r.match(a, b, shotsA, shotsB), nil
}

// otherSeed returns the nth seed whose games are independent of the run's own, short enough to be typed again.
func (r *run) otherSeed(n int) uint64 { return 1 + random.Derive(^r.Seed, uint64(n))%999_999_999_999 }

func (r *run) match(a, b Player, shotsA, shotsB Results) Match {
	m := Match{A: a.Name(), B: b.Name(), Rules: r.Rules, Games: r.Games, Seed: r.Seed, ShotsA: shotsA, ShotsB: shotsB}
	win, varianceA := winChance(shotsA, shotsB)
	_, varianceB := winChance(shotsB, shotsA)
	m.Win, m.SE = win, math.Sqrt(varianceA+varianceB)
	half := t95(int64(r.Games-1)) * m.SE
	if m.SE == 0 { // no spread was seen, which bounds only how rare it is
		half = 3 / float64(r.Games)
	}
	m.Low, m.High = max(win-half, 0), min(win+half, 1)
	return m
}

// winChance returns P(mine < theirs) + ½P(mine = theirs), and the part of that estimate's
// variance that comes from sampling mine.
func winChance(mine, theirs Results) (win, variance float64) {
	longer, squares := theirs.Games, 0.0
	for shots, games := range mine.Counts {
		equal := 0
		if shots < len(theirs.Counts) {
			equal = theirs.Counts[shots]
		}
		longer -= equal
		chance, share := (float64(longer)+float64(equal)/2)/float64(theirs.Games), float64(games)/float64(mine.Games)
		win, squares = win+share*chance, squares+share*chance*chance
	}
	return min(win, 1), max(squares-win*win, 0) / float64(max(mine.Games-1, 1))
}

// Standing is the outcome of a [Gauntlet].
type Standing struct {
	Name    string  `json:"name"`
	Rules   Rules   `json:"rules"`
	Games   int     `json:"games"`
	Seed    uint64  `json:"seed"`
	Matches []Match `json:"matches"` // the worst first
}

// String returns a table of the matches.
func (s Standing) String() string {
	if s.Games == 0 {
		return empty("Standing")
	}
	rows := []string{"opponent\twin\t95% interval\town shots\ttheir shots"}
	for _, m := range s.Matches {
		rows = append(rows, fmt.Sprintf("%s\t%.1f%%\t%.1f to %.1f\t%.2f\t%.2f", m.B, 100*m.Win, 100*m.Low, 100*m.High, m.ShotsA.Mean, m.ShotsB.Mean))
	}
	return fmt.Sprintf("%s, %d games a side, seed %d (%s)\n%s", s.Name, s.Games, s.Seed, s.Rules, aligned(rows))
}

// Gauntlet gives the [Duel] of p against every shooter on every placer, at the cost of one run
// for each shooter and one for each placer. Empty lists are filled as for [Equilibrium].
func Gauntlet(o Options, p Player, shooters []Shooter, placers []Placer) (Standing, error) {
	r, err := o.begin(defaultGames)
	if err != nil {
		return Standing{}, err
	}
	if shooters, placers, err = r.orBuiltIn(shooters, placers); err != nil {
		return Standing{}, err
	}
	defer r.measure("duelling", r.Games*(len(shooters)+len(placers)))()
	theirs := make([]Results, len(shooters))
	for i, s := range shooters {
		if theirs[i], err = r.with(p.Placer, r.otherSeed(1), r.Games).solo(s); err != nil {
			return Standing{}, err
		}
	}
	standing := Standing{Name: p.Name(), Rules: r.Rules, Games: r.Games, Seed: r.Seed}
	defer r.watchAcrossPlacers(placers, p.Shooter)()
	for _, placer := range placers {
		mine, err := r.with(placer, r.Seed, r.Games).solo(p.Shooter)
		if err != nil {
			return Standing{}, err
		}
		for i, s := range shooters {
			standing.Matches = append(standing.Matches, r.match(p, s.On(placer), mine, theirs[i]))
		}
	}
	slices.SortStableFunc(standing.Matches, func(a, b Match) int { return cmp.Compare(a.Win, b.Win) })
	return standing, nil
}
