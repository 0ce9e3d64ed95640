package homework

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

func TestDistributionOfBlindGuessing(t *testing.T) {
	e := &evidence{ships: 17}
	if mean := e.meanGuesses(); math.Abs(mean-343.955) > 1e-3 {
		t.Errorf("the mean is %v: want 343.955", mean)
	}
	battleship.Seed(1)
	var guesses []float64
	for _, percent := range battleship.Solve(battleship.ExampleBoard(), 5000) {
		guesses = append(guesses, math.Round(1700/percent))
	}
	if at, got, want, likely := stats.WidestGap(guesses, e.chanceToFinish); !likely {
		t.Errorf("%v of the games took at most %v guesses: want %v", got, at, want)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range guesses {
		guesses[i] = 344 + 120*random.NormFloat64()
	}
	if _, _, _, likely := stats.WidestGap(guesses, e.chanceToFinish); likely {
		t.Error("a normal distribution passed for that of blind guessing")
	}
}

// 17 hits in 425 guesses are exactly 4%.
func TestEqualGamesWithAWholePercentageHaveLostNoDecimals(t *testing.T) {
	e := &evidence{ships: 17, values: slices.Repeat([]float64{4}, 100)}
	e.guesses = slices.Repeat([]int{425}, 100)
	if cause := e.cause(playing).Text; !strings.HasPrefix(cause, "reseeding") || e.inWholePercents() {
		t.Errorf("the cause is %q, and inWholePercents is %v", cause, e.inWholePercents())
	}
}
