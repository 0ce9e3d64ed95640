package battleship

import (
	"github.com/salvo-notebook/salvo/battleship/internal/aim"
	"github.com/salvo-notebook/salvo/battleship/internal/odds"
)

// Density fires where most placements of the ships afloat pass, taking each ship alone.
// A placement counts for more with each unresolved hit that it covers.
func Density() Shooter { return densityShooter }

// Exact fires at the untried cell that most layouts of the whole fleet cover, among those
// that agree with the shots so far. While they are too many to count, it fires like [Density].
func Exact() Shooter { return exactShooter }

// Best is the strongest built-in shooter on uniform boards. It counts layouts like [Exact],
// and also weighs what a shot does for the search that will follow. Its weights were fitted on
// the classic game. They carry over to the other boards and fleets that we tried, except that
// a fleet with a one-cell ship gains nothing over [Exact].
func Best() Shooter { return bestShooter }

// Search says when [BestWith] searches. A field left zero turns that search off.
type Search struct {
	// Endgame is the number of layouts left, at most 64, from which it plays perfectly,
	// unless the search for a shot passes a bound on its work.
	Endgame int
	// LookAhead is the number of layouts left, at most 20,000, from which it plays each of
	// its six favourite shots out against them all, and takes the one that misses least.
	LookAhead int
}

// BestWith returns [Best] with search, which is slightly stronger and far slower. It panics
// if a field of s is out of range.
func BestWith(s Search) Shooter {
	if s.Endgame < 0 || s.Endgame > odds.MaxEndgame {
		panic(misuse("an endgame cannot have %d layouts: Endgame runs from 0 to %d", s.Endgame, odds.MaxEndgame))
	}
	if s.LookAhead < 0 || s.LookAhead > odds.MaxLookAhead {
		panic(misuse("cannot look ahead over %d layouts: LookAhead runs from 0 to %d", s.LookAhead, odds.MaxLookAhead))
	}
	return builtIn("best+search", func(r Rules) aim.Aimer {
		return odds.NewSearch(r.layout(), r.Feedback.level(), s.Endgame, s.LookAhead)
	})
}

// DensityExpecting returns a [Density] shooter that has studied o.Games boards (100,000 by
// default) of o.Boards, and weighs each placement by how often it was used. On a board of
// another size than o.Rules gives, it expects nothing.
func DensityExpecting(o Options) (Shooter, error) {
	r, err := o.begin(defaultSamples)
	if err != nil {
		return Shooter{}, err
	}
	defer r.measure("sampling", r.Games)()
	habits := odds.NewHabits(r.Rules.Width, r.Rules.Height)
	err = r.eachBlock(1, 1, func(b *block) error {
		habits.Add(b.spots[:b.games*b.ships])
		return nil
	})
	if err != nil {
		return Shooter{}, err
	}
	return builtIn("density expecting "+r.Boards.name, func(r Rules) aim.Aimer {
		return odds.NewDensity(r.layout(), r.Feedback.level(), habits)
	}), nil
}

var (
	densityShooter = builtIn("density", func(r Rules) aim.Aimer { return odds.NewDensity(r.layout(), r.Feedback.level(), nil) })
	exactShooter   = builtIn("exact", func(r Rules) aim.Aimer { return odds.NewExact(r.layout(), r.Feedback.level()) })
	bestShooter    = builtIn("best", func(r Rules) aim.Aimer { return odds.NewBest(r.layout(), r.Feedback.level()) })
)

// SetCacheLimit empties the caches of decisions and posteriors, which the whole process
// shares, sets the most bytes that they may take, and returns the limit before: at first,
// 256 MiB. The caches change how long a result takes, never the result.
func SetCacheLimit(bytes int) (previous int) {
	if bytes < 0 {
		panic(misuse("a cache cannot be limited to %d bytes: 0 turns it off", bytes))
	}
	return odds.SetCacheLimit(bytes)
}
