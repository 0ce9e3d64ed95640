package homework

import (
	"fmt"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// quickGameSteps is the budget of a game in a search for a repair. A slower strategy gets none.
const quickGameSteps = 200_000

// quickMean is the mean shots of the student's strategy on the first common boards.
func quickMean(games int) float64 {
	var s Strategy
	running.Get(strategyName, &s)
	var shots []float64
	for b := range verdict.CommonBoards(running.Sheet().Seed) {
		if shots = append(shots, s.playQuickly(b, len(shots))); len(shots) == games {
			break
		}
	}
	return stats.Mean(shots)
}

func (s Strategy) playQuickly(b battleship.Board, n int) (shots float64) {
	within(quickGameSteps, func() { shots, _ = s.play(b, n) })
	return shots
}

// explainFault says why s did not finish its nth game, on b.
func (s Strategy) explainFault(b battleship.Board, n int) string {
	if running.Sheet().Probing() || !isAnswer(strategyName, s) {
		return ""
	}
	if s.mentionsBoard() { // one that looks at a board fails on any other, whatever its bounds
		return s.explainByPeek()
	}
	// A change can also end the fault by switching off a part of the strategy, which costs shots.
	// Shooting blindly takes 95, so one that heeds its hits must stay well below that.
	most := float64(side * side)
	if running.Notebook().Uses(strategyName, "battleship.Hit") {
		most = 80
	}
	return running.Explain("fault", strategyName, func() {
		var changed Strategy
		running.Get(strategyName, &changed)
		changed.playQuickly(b, n)
		mean := quickMean(100)
		running.True(mean <= most, "it takes too many shots")
		running.Credit(float64(stats.Sum(fleet))/mean, "")
	})
}

// explainShots says why s took so many shots on the first common boards, where best
// on average would have earned all points.
func (s Strategy) explainShots(shots []float64, best float64) string {
	// A change counts as a repair if it saves four standard errors of the mean of 200 games.
	const screening, gain = 20, 4
	if running.Sheet().Probing() || len(shots) < rankedGames {
		return ""
	}
	if s.mentionsBoard() {
		if why := s.explainByPeek(); why != "" {
			return why
		}
	}
	fact, cause := s.repeats()
	if !isAnswer(strategyName, s) {
		return fact + cause.String()
	}
	goal := min(best, stats.Mean(shots[:rankedGames])-gain)
	return fact + running.Explain("shots", strategyName, func() {
		early := quickMean(screening)
		running.True(early != stats.Mean(shots[:screening]) && early < goal+2*gain, "no better")
		running.True(quickMean(rankedGames) <= goal, "no better")
		running.Credit(float64(stats.Sum(fleet))/early, "")
	}, cause)
}

// repeats tells how often s fires at a cell again, if it does so once a game or more.
func (s Strategy) repeats() (fact string, cause running.Cause) {
	const games = 20
	played, shots, repeats, onDiagonal := 0, 0, 0, 0
	running.Passes(func() { // a strategy too slow for all the games is judged on fewer
		for b := range verdict.CommonBoards(running.Sheet().Seed) {
			tried := map[[2]int64]bool{}
			note := func(cell [2]int64) {
				if shots++; tried[cell] {
					repeats++
					if cell[0] == cell[1] {
						onDiagonal++
					}
				}
				tried[cell] = true
			}
			played++
			running.MustTry(verdict.Trial{Steps: quickGameSteps, Watch: watchShots(note)}, func() { s.play(b, played-1) })
			if played == games {
				return
			}
		}
	})
	if repeats < played {
		return "", cause
	}
	// Where x equals y, a test of the wrong cell would have been a test of the right one.
	if onDiagonal > 0 {
		cause.Text = "it repeats shots, and a repeat never hits. Fire only where g.Tried(x, y) is false, and only once: each call of g.Fire is a shot"
	}
	return fmt.Sprintf("\n%.0f%% of its shots were at cells that it had already tried.", 100*float64(repeats)/float64(shots)), cause
}
