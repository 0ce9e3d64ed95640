package homework

import (
	"cmp"
	"math"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// Gave asserts that the student's variable holds the hit percentages, or fractions,
// of so many games of s on b, played through battleship.Play or shot by shot.
func (s Strategy) Gave(name string, b battleship.Board, games int) {
	xs, nb := running.Numbers(name), running.Notebook()
	cause := cmp.Or(running.Padding(xs, games), causeOfCount(len(xs), games))
	running.True(len(xs) == games, "%s has %d values: expected %d, one for each game.%s", name, len(xs), games, cause)
	s.mustNotPeek()
	history := nb.History(name)
	plays, own := history.Calls[verdict.Play], history.Calls[verdict.NewGame]
	if calls := callsThatGave(xs, plays, percentsOfPlay); calls != nil {
		mustBeOn(name, b, calls)
		if !all(calls, func(call verdict.Call) bool {
			return sameFunc(Strategy(call.Args[0].Interface().(battleship.Strategy)), s)
		}) {
			s.mustPlayLike(name, b, stats.Percent(xs))
		}
		return
	}
	if calls := callsThatGave(xs, own, percentOfGame); calls != nil {
		mustBeOn(name, b, calls)
		s.mustPlayLike(name, b, stats.Percent(xs))
		return
	}
	switch start := xs[:min(len(xs), 3)]; {
	case len(own) > 0:
	case len(plays) > 0:
		running.Fail("%s starts %.4g: expected the hit percentages that battleship.Play gave, unaltered", name, start)
	case len(history.Draws) == 0 && !nb.Uses(name, "battleship.Board.At") && !nb.Uses(name, "battleship.Board.Rows"):
		running.Fail("%s is made up: its code plays no game and looks at no board. Expected it to come from battleship.Play", name)
	}
	running.Review("the games behind %s could not be followed, so it was judged by how the strategy scores on that board", name)
	s.mustPlayLike(name, b, stats.Percent(xs))
}

// callsThatGave finds consecutive calls whose first games have these hit percentages or fractions.
func callsThatGave(xs []float64, calls []verdict.Call, percentsOf func(verdict.Call) []float64) []verdict.Call {
	each := make([][]float64, len(calls))
	for i, call := range calls {
		each[i] = percentsOf(call)
	}
	for first := range calls {
		var percents []float64
		for last := first; last < len(calls) && len(percents) < len(xs); last++ {
			if percents = append(percents, each[last]...); len(percents) >= len(xs) && sameShares(xs, percents[:len(xs)]) {
				return calls[first : last+1]
			}
		}
	}
	return nil
}

func percentsOfPlay(play verdict.Call) []float64 {
	return play.Results[0].Interface().(battleship.Results).HitPercent()
}

// percentOfGame has nothing for a game that was not played to its end. A Game lists no repeated shots.
func percentOfGame(newGame verdict.Call) []float64 {
	g := newGame.Results[0].Interface().(*battleship.Game)
	if g == nil {
		return nil
	}
	shots, ships := g.Shots(), shipCells(newGame.Args[1].Interface().(battleship.Board))
	if hits := slices.DeleteFunc(slices.Clone(shots), func(s battleship.Shot) bool { return !s.Hit }); len(hits) < ships {
		return nil
	}
	return []float64{100 * float64(ships) / float64(len(shots))}
}

// mustBeOn asserts that the calls of Play or NewGame were given b.
func mustBeOn(name string, b battleship.Board, calls []verdict.Call) {
	for _, call := range calls {
		if other := call.Args[1].Interface().(battleship.Board); other != b {
			running.Show("expected", b)
			running.Show("played on", other)
			running.Fail("%s comes from games on another board", name)
		}
	}
}

// mustPlayLike asserts that games of s on b could have given these percentages.
func (s Strategy) mustPlayLike(name string, b battleship.Board, percents []float64) {
	var again []float64
	for n := range percents {
		shots, _ := s.play(b, n)
		again = append(again, 100*float64(shipCells(b))/shots)
	}
	// Rounded values stand for the exact ones, which a strategy with no chance in it would tell apart.
	for i, percent := range percents {
		if shots, whole := guessesFor(percent, shipCells(b)); whole {
			percents[i] = 100 * float64(shipCells(b)) / float64(shots)
		}
	}
	// Two samples of one size differ by this much at most at the rate stats.FalseFailure.
	limit := math.Sqrt(math.Log(math.E/stats.FalseFailure) / float64(len(again)))
	slices.Sort(again)
	_, got, want, _ := stats.WidestGap(percents, func(x float64) float64 {
		above, _ := slices.BinarySearch(again, math.Nextafter(x, math.Inf(1)))
		return float64(above) / float64(len(again))
	})
	running.True(math.Abs(got-want) <= limit, "%s has a mean of %.1f%%, but the strategy scores %.1f%% on that board: expected the games of this strategy",
		name, stats.Mean(percents), stats.Mean(again))
}
