package homework

import (
	"fmt"
	"math"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// Strategy is a student's strategy, to be refereed: the grader holds the ships and
// counts the shots, with hit-or-miss feedback, on uniform boards that are the same
// for everybody.
type Strategy func(g *battleship.Game)

// Legal asserts that s finishes so many games, with no shot off the board.
func (s Strategy) Legal(games int) {
	s.playCommonBoards(func(shots []float64) bool { return len(shots) >= games })
	running.Pass()
}

// The games behind a leaderboard's figure, and the most behind a mark.
const (
	rankedGames = 200
	markedGames = 2000
)

// Efficiency gives credit that slides from none at a mean of worst shots to all at
// best or fewer, and enters s in the leaderboard. It plays 200 games, and goes on
// to 2,000 unless the mean is five standard errors outside that range. A slow
// strategy is judged on the games that fit in half of the check's budget.
func (s Strategy) Efficiency(worst, best float64) {
	if !(best < worst) {
		panic(fmt.Sprintf("Efficiency(%v, %v): expected the mean that earns nothing, then the lower one that earns all", worst, best))
	}
	estimate := func(shots []float64) (mean, se float64) {
		summary := battleship.Stats(shots)
		return summary.Mean, summary.Std / math.Sqrt(float64(summary.N))
	}
	shots := s.playCommonBoards(func(shots []float64) bool {
		if len(shots)%rankedGames != 0 {
			return false
		}
		mean, se := estimate(shots)
		return len(shots) >= markedGames || mean+5*se <= best || mean-5*se >= worst
	})
	ranked := shots[:min(len(shots), rankedGames)]
	mean, se := estimate(ranked)
	sheet := running.Sheet()
	sheet.Rank(verdict.Ranking{Name: "mean shots", Value: verdict.Round(mean), LowerIsBetter: true, SE: verdict.Round(se), Games: len(ranked), Seed: sheet.Seed})

	mean, se = estimate(shots)
	if len(shots) < markedGames && mean+5*se > best && mean-5*se < worst {
		running.Review("the strategy is so slow that only %d games fitted the budget, which leaves its mean uncertain by %.1f shots", len(shots), se)
	}
	why := ""
	if mean > best {
		why = s.explainShots(shots, best)
	}
	shown := fmt.Sprintf("%.2f", mean)
	if mean > best && shown == fmt.Sprintf("%.2f", best) {
		shown = fmt.Sprintf("%.4f", mean)
	}
	running.Credit((worst-mean)/(worst-best), "a mean of %s shots (standard error %.2f) over %d games; %g or fewer earns all, and %g or more nothing%s",
		shown, se, len(shots), best, worst, why)
}

// playCommonBoards plays on the common boards until enough says so, or half the budget is spent.
func (s Strategy) playCommonBoards(enough func(shots []float64) bool) (shots []float64) {
	sheet := running.Sheet()
	_, left := sheet.Running()
	left /= 2
	for b := range verdict.CommonBoards(sheet.Seed) {
		taken, steps := s.play(b, len(shots))
		if shots, left = append(shots, taken), left-steps; left <= 0 || enough(shots) {
			break
		}
	}
	return shots
}

func (s Strategy) play(b battleship.Board, n int) (shots float64, steps int64) {
	battleship.Seed(trialSeed(n))
	steps, crash := running.Try(verdict.Trial{Steps: gameSteps, Quiet: true}, func() {
		shots = battleship.Play(battleship.Strategy(s), b, 1).Mean
	})
	if crash == nil {
		return shots, steps
	}
	problem := "did not finish: " + crash.Error()
	if fault, ok := crash.Value.(*battleship.Fault); ok {
		problem = fmt.Sprintf("%s: %s", fault.Kind, fault.Message)
	}
	showProblem(b)
	running.Fail("After battleship.Seed(%d), the strategy in battleship.Play(strategy, b, 1) %s.%s", trialSeed(n), problem, s.explainFault(b, n))
	return 0, 0
}

func shipCells(b battleship.Board) (cells int) {
	for _, v := range slices.Concat(b.Rows()...) {
		if v != 0 {
			cells++
		}
	}
	return cells
}
