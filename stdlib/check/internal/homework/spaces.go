package homework

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// Spaces is a student's CheckSpaces. Each method asserts one requirement, on
// lopsided and crowded boards and always from a start on water:
type Spaces func(b battleship.Board, length int, start battleship.Coord, ship int) (battleship.Board, bool)

// Answered asserts only that f is no longer the handout's stub, on which Try blocks the check.
func (f Spaces) Answered() {
	_, _ = running.Try(verdict.Trial{Steps: placementSteps, Quiet: true}, func() { f(battleship.Board{}, 2, battleship.Coord{X: 5, Y: 5}, 1) })
	running.Pass()
}

// CallsLimits asserts that f calls get_limits.
func (f Spaces) CallsLimits() {
	list := f.survey()
	if slices.ContainsFunc(list, func(a *attempt) bool { return len(a.asked) > 0 }) {
		running.Pass()
		return
	}
	if a := list[0]; a.crash != nil {
		a.fail(list, badChoice, "expected it to call get_limits")
	}
	running.Fail("CheckSpaces never called get_limits: expected it to find the free spans that way")
}

// Flag asserts that f reports success exactly when the ship fits, an exact fit
// included, and leaves the board unchanged when it does not.
func (f Spaces) Flag() {
	list := f.survey()
	for _, a := range list {
		switch {
		case a.crash != nil || a.placed != a.fits():
			a.fail(list, badChoice, fmt.Sprintf("expected %v, since %s", a.fits(), a.room()))
		case !a.placed && a.result != a.board:
			a.fail(list, badChoice, "expected the board back unchanged, since "+a.room())
		}
	}
	running.Pass()
}

// Ship asserts that a ship which f places is straight, of the right length, on
// water, over the start, and written with its number.
func (f Spaces) Ship() {
	list, placed := f.survey(), 0
	for _, a := range list {
		if a.placed && a.fits() {
			if placed++; a.shipError() != "" {
				a.fail(list, badShip, a.shipError())
			}
		}
	}
	if placed == 0 {
		list[0].fail(list, badChoice, "expected it to place the ship")
	}
	running.Pass()
}

// Direction asserts that f takes the only direction that fits, and each half
// the time when both do. It fails a right answer at most at the rate [stats.FalseFailure].
func (f Spaces) Direction() {
	list := f.survey()
	for _, a := range list {
		// A crash or a refused exact fit is Flag's finding, and a ship of one cell is Ship's.
		if a.forced() == crooked || a.crash != nil || !a.placed && a.isExactFit() || a.placed && len(a.cells) == 1 {
			continue
		}
		if want := a.forced(); !a.placed || a.direction() != want {
			a.fail(list, badChoice, fmt.Sprintf("expected a %s ship, since %s", want, a.room()))
		}
	}
	f.mustChooseFairly(list)
	running.Pass()
}

// mustChooseFairly asserts that each direction is taken half the time when both fit.
func (f Spaces) mustChooseFairly(list attempts) {
	const calls = 1000
	// The second start has more room one way, which must not sway the choice. Both are
	// far enough from the edge for a misplaced ship to show its direction.
	starts := []problem{{length: 3, start: battleship.Coord{X: 5, Y: 6}, ship: 4}, {length: 4, start: battleship.Coord{X: 6, Y: 5}, ship: 2}}
	starts[1].board.Set(6, 2, 5)
	starts[1].board.Set(6, 9, 5)
	low, high := stats.BinomialRange(calls, 0.5, stats.FalseFailure/float64(len(starts)))
	for _, p := range starts {
		count := map[direction]int{}
		if a := f.firstRefused(calls, func(int) problem { return p }, func(a *attempt) bool {
			taken := a.direction()
			count[taken]++
			return a.placed && taken != crooked
		}); a != nil {
			a.fail(list, badShip, "expected a horizontal or a vertical ship, since "+a.room())
		}
		if count[horizontal] < low || count[horizontal] > high {
			showProblem(p.board)
			running.Fail("%s chose horizontal %d times out of %d: expected %d to %d, since both directions fit.%s",
				p, count[horizontal], calls, low, high, list.explain(unfairCoin, f.causeOfBias(list, p, count)))
		}
	}
}

func (f Spaces) causeOfBias(list attempts, p problem, count map[direction]int) running.Cause {
	taken := directionOf(count[vertical] == 0)
	switch {
	case count[horizontal] > 0 && count[vertical] > 0:
		return running.Cause{}
	case reseeds(func() { f(p.board, p.length, p.start, p.ship) }):
		return reseeded
	case !list.where(func(a *attempt) bool { return a.fitsAcross() && a.fitsDown() }).every(func(a *attempt) bool { return a.direction() == taken }):
		return running.Cause{}
	}
	return running.Cause{Text: fmt.Sprintf("always %s when both directions fit. A coin must fall both ways, as battleship.Randi(2) == 1 does, and no other line may choose in its place", taken)}
}

// explain says why the student's CheckSpaces failed. The other cause counts only if
// all of the attempts were right.
func (list attempts) explain(shown symptom, other running.Cause) string {
	if len(list.wrong()) > 0 {
		other = list.cause(shown)
	}
	ps := problems()
	return running.Explain(spacesName, spacesName, func() {
		var f Spaces
		running.Get(spacesName, &f)
		f.mustSolve(ps)
		f.mustChooseFairly(nil)
	}, other, flagNotReset)
}

// mustSolve asserts that f is right on each problem.
func (f Spaces) mustSolve(ps []problem) {
	if a := f.firstRefused(len(ps), func(n int) problem { return ps[n] }, (*attempt).isRight); a != nil {
		running.Fail("%s is wrong", a.problem)
	}
	running.Pass()
}

// spacesAreWrong reports whether the student has a CheckSpaces that gets a problem wrong.
func spacesAreWrong() bool {
	var f Spaces
	return running.Passes(func() { running.Get(spacesName, &f) }) && !running.Passes(func() { f.mustSolve(problems()) })
}

// reseeds reports whether f starts a source of random numbers afresh.
func reseeds(f func()) (found bool) {
	watch := map[string]func(verdict.Call){}
	for _, name := range []string{"battleship.Seed", "math/rand.Seed", "math/rand.NewSource", "math/rand.Rand.Seed", "math/rand/v2.NewPCG"} {
		watch[name] = func(verdict.Call) { found = true }
	}
	_, _ = running.Try(verdict.Trial{Steps: boardSteps, Watch: watch, Quiet: true}, f) // a crash leaves what was seen
	return found
}

// survey tries f on every problem. One call that never ends is enough.
func (f Spaces) survey() attempts {
	var list attempts
	ps := problems()
	if a := f.firstRefused(len(ps), func(n int) problem { return ps[n] }, func(a *attempt) bool {
		list = append(list, a)
		return a.crash == nil || !a.crash.OutOfSteps
	}); a != nil {
		a.fail(nil, badChoice, "expected it to return")
	}
	return list
}

// firstRefused tries f on so many problems, and returns the first attempt that is not accepted, or nil.
func (f Spaces) firstRefused(count int, nth func(int) problem, accept func(*attempt) bool) *attempt {
	a := new(attempt)
	watch := watchLimits(func(_ battleship.Board, c battleship.Coord) { a.asked = append(a.asked, c) })
	try := func(n int) {
		p := nth(n)
		a = &attempt{problem: p, seed: trialSeed(n), result: p.board}
		a.limits[0], a.limits[1], a.limits[2], a.limits[3] = battleship.GetLimits(p.board, p.start)
		battleship.Seed(a.seed)
		a.result, a.placed = f(p.board, p.length, p.start, p.ship)
	}
	if running.TryEach(verdict.Trial{Steps: placementSteps, Watch: watch, Quiet: true}, count, try, func(crash *verdict.Crash) bool {
		if a.crash = crash; isClassic(a.result) && a.result != a.board {
			a.cells = cellsWhere(func(x, y int) bool { return a.result.At(x, y) != a.board.At(x, y) })
		}
		return accept(a)
	}) {
		return nil
	}
	return a
}

// problems gives the same number of each kind, from the plain to the tight, so
// that the first failure is the easiest to follow. The ship's number is never its
// length, and is not yet on the board.
func problems() []problem {
	type problemsOf struct{ seed uint64 }
	sheet := running.Sheet()
	return verdict.Remember(sheet, problemsOf{sheet.Seed}, func() []problem { return drawProblems(sheet.Seed) })
}

func drawProblems(seed uint64) []problem {
	const perKind = 24
	random := rand.New(rand.NewPCG(seed, 1))
	// By the room across and down: to spare, exact, or too little.
	var kinds [3][3][]problem
	for missing := len(kinds) * len(kinds[0]) * perKind; missing > 0; {
		p := problem{length: 2 + random.IntN(4), ship: 1 + random.IntN(5)}
		for range random.IntN(45) {
			p.board.Set(1+random.IntN(side), 1+random.IntN(side), (p.ship+random.IntN(4))%5+1)
		}
		for range 8 {
			p.start = battleship.Coord{X: 1 + random.IntN(side), Y: 1 + random.IntN(side)}
			if p.ship == p.length || p.start.X == p.start.Y || p.board.At(p.start.X, p.start.Y) != 0 {
				continue
			}
			xMin, xMax, yMin, yMax := battleship.GetLimits(p.board, p.start)
			tightness := func(span int) int { return 1 + min(max(p.length-span, -1), 1) }
			if kind := &kinds[tightness(xMax-xMin+1)][tightness(yMax-yMin+1)]; len(*kind) < perKind {
				*kind, missing = append(*kind, p), missing-1
			}
		}
	}
	var list []problem
	for _, corner := range []battleship.Coord{{X: 4, Y: 7}, {X: 1, Y: 10}, {X: 10, Y: 1}, {X: 1, Y: 1}, {X: 10, Y: 10}} {
		list = append(list, problem{battleship.Board{}, 5, corner, 1})
	}
	for _, row := range kinds {
		list = append(list, slices.Concat(row[:]...)...)
	}
	return list
}
