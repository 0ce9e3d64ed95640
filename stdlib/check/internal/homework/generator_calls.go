package homework

import (
	"cmp"
	"fmt"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// made is how the nth call of a generator ended.
type made struct {
	n     int
	board battleship.Board
	crash *verdict.Crash
}

// firstRefused calls f so many times, and returns the first call that is not accepted, or nil.
func (f Generator) firstRefused(count int, watch map[string]func(verdict.Call), accept func(made) bool) *made {
	var m made
	try := func(n int) {
		m = made{n: n}
		battleship.Seed(trialSeed(n))
		m.board = f()
	}
	if running.TryEach(verdict.Trial{Steps: boardSteps, Watch: watch, Quiet: true}, count, try, func(crash *verdict.Crash) bool {
		m.crash = crash
		return accept(m)
	}) {
		return nil
	}
	return &m
}

// mustMake asserts that f makes so many boards, and that problemWith says nothing of any.
func (f Generator) mustMake(count int, watch map[string]func(verdict.Call), problemWith func(battleship.Board) string) {
	problem := ""
	switch m := f.firstRefused(count, watch, func(m made) bool {
		if m.crash == nil {
			problem = problemWith(m.board)
		}
		return m.crash == nil && problem == ""
	}); {
	case m != nil && m.crash != nil:
		f.crashed(m.n, m.crash)
	case m != nil:
		f.fail(m.n, m.board, problem)
	case count > 0:
		running.Pass()
	}
}

// commonFailure returns a call that crashed or whose board has a problem, if such calls
// are far more common than starts with no room.
func (f Generator) commonFailure(problemWith func(battleship.Board) string) *made {
	const boards, tooMany = 60, 3
	failures := 0
	return f.firstRefused(boards, nil, func(m made) bool {
		if m.crash != nil || problemWith(m.board) != "" {
			failures++
		}
		return failures < tooMany
	})
}

// An endlessCall is the latest one that UniformStart saw run out of steps. That check makes
// the most boards, and leaves the verdict to Retries.
type endlessCall struct {
	n    int
	seen bool
}

func lastEndless() *endlessCall {
	return verdict.Remember(running.Sheet(), endlessCall{}, func() *endlessCall { return new(endlessCall) })
}

func noteEndless(n int) {
	if !running.Sheet().Probing() {
		*lastEndless() = endlessCall{n, true}
	}
}

// mustEndWhereItDidNot makes that call again, since f may have changed. It looks for no
// cause: any change that shifts the random numbers would seem to mend so rare a failure.
func (f Generator) mustEndWhereItDidNot() {
	if last := lastEndless(); last.seen {
		if _, crash := f.attempt(last.n, nil); crash != nil {
			running.Fail("After battleship.Seed(%d), board_gen() did not return: %v.\nFew boards meet this: expected a whole new start, x and y, to be drawn until each ship is placed.", trialSeed(last.n), crash)
		}
	}
}

// make returns the nth board, and ends the check if f does not return.
func (f Generator) make(n int) battleship.Board {
	b, crash := f.attempt(n, nil)
	if crash != nil {
		f.crashed(n, crash)
	}
	return b
}

func (f Generator) attempt(n int, watch map[string]func(verdict.Call)) (b battleship.Board, crash *verdict.Crash) {
	battleship.Seed(trialSeed(n))
	_, crash = running.Try(verdict.Trial{Steps: boardSteps, Watch: watch, Quiet: true}, func() { b = f() })
	return b, crash
}

func (f Generator) crashed(n int, crash *verdict.Crash) {
	cause := causeOfCrash(crash.Message)
	if crash.OutOfSteps && reseeds(func() { f() }) {
		cause = reseeded
	} else if crash.OutOfSteps && !running.Sheet().Probing() && f.startsWithShips(n) {
		cause = notEmpty
	}
	running.Fail("After battleship.Seed(%d), board_gen() did not return: %v.%s", trialSeed(n), crash, f.explain(n, cause))
}

func (f Generator) fail(n int, b battleship.Board, problem string) {
	running.Fail("%s%s.%s", f.present(n, b), problem, f.explain(n, cmp.Or(f.causeOfBoards(b), f.causeInStarts(n))))
}

// present draws the nth board and starts a sentence about it. It names the seed only if
// that does bring the board back, which a generator with a source of its own prevents.
func (f Generator) present(n int, b battleship.Board) string {
	subject := "A board from board_gen() "
	if f.make(n) == b {
		subject = fmt.Sprintf("After battleship.Seed(%d), the board from board_gen() ", trialSeed(n))
	}
	running.Show("the board", b)
	return subject
}
