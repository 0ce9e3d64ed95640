package homework

import (
	"reflect"
	"slices"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

const (
	boardName = "Board"
	peeking   = "its shots depend on where the ships lie on Board. A strategy must not see them: it learns only from g.Fire(x, y).Hit"
)

// mustNotPeek fails a strategy that is shown to look at the ships, and asks for a review of one that may.
func (s Strategy) mustNotPeek() {
	if s.mentionsBoard() {
		running.True(!s.peeks(), "%s reads Board, and %s", strategyName, peeking)
		running.Review("%s uses Board, or a variable computed from it: the instructor should confirm that it does not look at the ships", strategyName)
	}
}

func (s Strategy) mentionsBoard() bool {
	return isAnswer(strategyName, s) && running.Notebook().Uses(strategyName, boardName)
}

// peeks reports whether s plays one game in one way while the student's Board holds that game's
// ships, and in another while it holds others. A copy of Board that only notes the shots is no peek.
func (s Strategy) peeks() (proven bool) {
	running.Passes(func() {
		variable := running.Value(boardName)
		own, isBoard := reflect.TypeAssert[battleship.Board](variable)
		if !isBoard || !variable.CanSet() {
			return
		}
		defer variable.Set(reflect.ValueOf(own))
		var boards []battleship.Board
		for b := range verdict.CommonBoards(running.Sheet().Seed) {
			if boards = append(boards, b); len(boards) == 2 {
				break
			}
		}
		shotsWith := func(seen battleship.Board) [][2]int64 {
			variable.Set(reflect.ValueOf(seen))
			return s.shotsOn(boards[0])
		}
		// The second game with the same ships tells whether something else makes the games differ.
		first, other, again := shotsWith(boards[0]), shotsWith(boards[1]), shotsWith(boards[0])
		proven = slices.Equal(first, again) && !slices.Equal(first, other)
	})
	return proven
}

// shotsOn lists where s fires on b, always from one seed, until the game ends or goes wrong.
func (s Strategy) shotsOn(b battleship.Board) (cells [][2]int64) {
	note := func(cell [2]int64) { cells = append(cells, cell) }
	battleship.Seed(trialSeed(0))
	_, _ = running.Try(verdict.Trial{Steps: gameSteps, Quiet: true, Watch: watchShots(note)}, func() {
		battleship.Play(battleship.Strategy(s), b, 1)
	})
	return cells
}

// explainByPeek gives the cause of bad games on the grader's boards, if s looks at the student's.
func (s Strategy) explainByPeek() string {
	if !s.peeks() {
		return ""
	}
	return running.Cause{Text: "the grader plays on other boards, but " + peeking}.String()
}
