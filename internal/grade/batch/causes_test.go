package batch

import (
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A small change can make these pass, though none of them is that slip.
func TestAWrongIdeaIsNotCalledASlip(t *testing.T) {
	g := example(t, "homework")
	scan := func(condition string) func(work) work {
		return func(w work) work {
			return w.write("part2", "func Part2(g *battleship.Game) {\nfor x := 1; x <= 10; x++ {\nfor y := 1; y <= 10 && !g.Over(); y++ {\nif "+condition+" { g.Fire(x, y) }\n}\n}\n}")
		}
	}
	for name, c := range map[string]struct {
		test   string
		change func(work) work
		cause  string
	}{
		"one colour only":     {"test_part2", scan("(x+y)%2 == 0"), ""},
		"a look at the board": {"test_part2", scan("Board.At(x, y) > 0"), ""},
		"1 for any ship":      {"test_solve", func(w work) work { return w.edit("solve", "At(x, y) > 0", "At(x, y) == 1") }, ""},
		"a board that is full": {"test_board_gen", func(w work) work {
			return w.edit("board_gen", "var b battleship.Board", "b := battleship.ExampleBoard()")
		}, "has ships already"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			said := messages(c.change(solved(t, g)).grade(g, c.test))
			if c.cause != "" {
				bug{named: c.cause}.mustBeNamedIn(t, said)
			} else if said == "" || strings.Contains(said, verdict.LikelyCause) {
				t.Errorf("want a failure with no cause:\n%s", said)
			}
		})
	}
}

func TestGamesThatForgetTheirMarksFail(t *testing.T) {
	g := example(t, "homework")
	w := solved(t, g).edit("solve", "At(x, y) > 0", "At(x, y) == 1", "guesses++", "guesses++\nBoard2 = Board")
	if lost := losses(w.grade(g, "test_solve")); lost != "random_guesses:failed hit_percent:failed" {
		t.Errorf("it lost %q", lost)
	}
}
