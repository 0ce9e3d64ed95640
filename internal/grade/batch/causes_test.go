package batch

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A small change can make these pass, though none of them is that slip.
func TestAWrongIdeaIsNotCalledASlip(t *testing.T) {
	g := example(t, "homework")
	hunt := func(next, skipped string) func(work) work {
		return func(w work) work {
			return w.write("part2", `func Part2(g *battleship.Game) {
				todo := []battleship.Coord{}
				for !g.Over() {
					c := g.RandomCoord()
					if len(todo) > 0 { c = todo[0]; `+next+` }
					if `+skipped+` { continue }
					if g.Fire(c.X, c.Y).Hit {
						todo = append(todo, []battleship.Coord{{c.X + 1, c.Y}, {c.X - 1, c.Y}, {c.X, c.Y + 1}, {c.X, c.Y - 1}}...)
					}
				}
			}`)
		}
	}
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
		"one colour only":           {"test_part2", scan("(x+y)%2 == 0"), ""},
		"no look at the edges":      {"test_part2", hunt("todo = todo[1:]", "g.Tried(c.X, c.Y)"), ""},
		"a list that never shrinks": {"test_part2", hunt("", "min(c.X, c.Y) < 1 || max(c.X, c.Y) > 10 || g.Tried(c.X, c.Y)"), ""},
		"a look at the board":       {"test_part2", scan("Board.At(x, y) > 0"), "where the ships lie on Board"},
		"1 for any ship":            {"test_solve", func(w work) work { return w.edit("solve", "At(x, y) > 0", "At(x, y) == 1") }, ""},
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

// Asking for a longer list would end the panic too, and lose few shots.
func TestAnIndexFromOneIsNamedInEveryListThatHasIt(t *testing.T) {
	g := example(t, "homework")
	said := messages(solved(t, g).write("part2", `func Part2(g *battleship.Game) {
		var xs, ys []int
		for !g.Over() {
			x, y := battleship.Randi(10), battleship.Randi(10)
			if len(xs) > 0 {
				x = xs[1]
				y = ys[1]
				xs, ys = xs[1:], ys[1:]
			}
			if min(x, y) >= 1 && max(x, y) <= 10 && !g.Tried(x, y) && g.Fire(x, y).Hit {
				xs, ys = append(xs, x-1, x+1, x, x), append(ys, y, y, y-1, y+1)
			}
		}
	}`).grade(g, "test_part2"))
	if !strings.Contains(said, "Look at xs[1] and ys[1] in") || strings.Contains(said, "len(xs) > 0") {
		t.Errorf("want the indices named, and not the test before them:\n%s", said)
	}
}

func TestAStrategyMustNotSeeTheShips(t *testing.T) {
	g := example(t, "homework")
	for name, c := range map[string]struct{ first, lost string }{
		"it fires at them first":    {"for i := range 100 { if Board.At(i%10+1, i/10+1) > 0 { targets = append(targets, battleship.Coord{i%10 + 1, i/10 + 1}) } }", "true_hit_percent2:failed improvement:blocked"},
		"it only asks for the size": {"Board.Size()", ""},
		"it marks a copy":           {"marks := Board\nmarks.Set(1, 1, battleship.Hit)\nif marks.At(1, 1) != battleship.Hit { return }", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := solved(t, g).edit("part2", "\tfor !g.Over()", c.first+"\n\tfor !g.Over()")
			if lost := strings.Replace(losses(w.grade(g, "test_part2")), " efficiency:partial", "", 1); lost != c.lost {
				t.Errorf("it lost %q, want %q", lost, c.lost)
			}
		})
	}
}

func TestAScriptThatScansTheBoardGetsItsCauses(t *testing.T) {
	const scan = "func left(b battleship.Board) bool {\nn := 0\nfor i := 1; i <= 10; i++ {\nfor j := 1; j <= 10; j++ {\nif b.At(i, j) > 0 { n++ }\n}\n}\nreturn n > 0\n}\n"
	g := example(t, "homework")
	for named, edits := range map[string][]string{
		"Board2 is not refreshed": {"\tBoard2 := Board\n", "", "HitPercent := make", "Board2 := Board\nHitPercent := make"},
		"i < 10 and j < 10":       {"i <= 10", "i < 10", "j <= 10", "j < 10"},
	} {
		t.Run(named, func(t *testing.T) {
			t.Parallel()
			w := solved(t, g).edit("solve", "hits < 17", "left(Board2)", "Board := board_gen()", scan+"Board := board_gen()").edit("solve", edits...)
			if said := messages(w.grade(g, "test_solve")); !strings.Contains(said, named) {
				t.Errorf("want %q in:\n%s", named, said)
			}
		})
	}
}

func TestASumThatIsOverwrittenIsNamed(t *testing.T) {
	g := example(t, "homework")
	for _, sum := range []string{"sum", "squares"} {
		said := messages(solved(t, g).edit("statistics", sum+" += ", sum+" = ").grade(g, "test_statistics"))
		if !strings.Contains(said, "write +=.\nLook at "+sum+" = ") {
			t.Errorf("want %s named in:\n%s", sum, said)
		}
	}
}

func TestABoardThatIsNotResetIsToldItsEmptyValue(t *testing.T) {
	g := example(t, "homework")
	w := solved(t, g).edit("board_gen", "\tvar b battleship.Board\n", "", "func board_gen", "var b battleship.Board\nfunc board_gen")
	if said := messages(w.grade(g, "test_board_gen")); !strings.Contains(said, "with b = battleship.Board{}, inside") {
		t.Errorf("want the statement in:\n%s", said)
	}
}

func TestAnExperimentIsNotTakenForAFunctionsOwnVariable(t *testing.T) {
	g := example(t, "homework")
	for experiment, want := range map[string][]string{
		"b := zeros(10)":         {"cell board_gen does not compile", "undefined: b", "declared inside it"},
		"var b battleship.Board": {"Declare an empty one inside the function"},
	} {
		said := messages(solved(t, g).edit("board_gen", "\tvar b battleship.Board\n", "").addAfter("check_spaces", experiment).grade(g, "test_board_gen"))
		for _, text := range want {
			if !strings.Contains(said, text) {
				t.Errorf("after %s, want %q in:\n%s", experiment, text, said)
			}
		}
	}
}

func TestAGameThatEndsEarlyIsNotBlamedOnItsSlot(t *testing.T) {
	g := example(t, "homework")
	for name, second := range map[string][]string{
		"never filled": {"game := range HitPercent", "game := 1; game < 100; game++"},
		"append adds":  {"HitPercent[game] = 100 * float64(hits) / float64(guesses)", "_ = game\nHitPercent = append(HitPercent, 100*float64(hits)/float64(guesses))"},
	} {
		for _, c := range solved(t, g).edit("solve", "At(x, y) > 0", "At(x, y) != 0").edit("solve", second...).grade(g, "test_solve").Checks {
			if strings.Contains(c.Message, name) != (c.ID == "one_board_100_games") {
				t.Errorf("want %q under the count of games alone, but %s says: %s", name, c.ID, c.Message)
			}
		}
	}
}

func TestTwoMistakesDoNotExchangeTheirCauses(t *testing.T) {
	const coin, refusal, mark = "battleship.Randi(2) == 1", "!across && !down", "Set(x, y,"
	g := example(t, "homework")
	for _, c := range []struct {
		answer, check, has, lacks string
		edits                     []string
	}{
		{"check_spaces", "direction", "chose horizontal", "one short", []string{"+1 >= length", " >= length", coin, "battleship.Randi(3) == 1"}},
		{"check_spaces", "success_flag", "only if both directions fit", "always", []string{refusal, "!across || !down", coin, "true"}},
		{"check_spaces", "ship_covers_start", "wrong length", "for the number", []string{"i < first+length", "i < first+length-1", ", ship)\n", ", length)\n"}},
		{"solve", "one_board_100_games", "never filled", "swapped", []string{mark, "Set(y, x,", "game := range HitPercent", "game := 1; game < 100; game++"}},
		{"solve", "hit_percent", "For example", "reseeding", []string{"Board2 := Board", "Board2 := Board\nbattleship.Seed(1)", "0, 0", "0, 1"}},
	} {
		checks := solved(t, g).edit(c.answer, c.edits...).grade(g, "test_"+c.answer).Checks
		said := checks[slices.IndexFunc(checks, func(v verdict.Check) bool { return v.ID == c.check })].Message
		if !strings.Contains(said, c.has) || strings.Contains(said, c.lacks) {
			t.Errorf("%s: want %q and not %q in:\n%s", c.check, c.has, c.lacks, said)
		}
	}
}

func TestGamesThatForgetTheirMarksFail(t *testing.T) {
	g := example(t, "homework")
	w := solved(t, g).edit("solve", "At(x, y) > 0", "At(x, y) == 1", "guesses++", "guesses++\nBoard2 = Board")
	if lost := losses(w.grade(g, "test_solve")); lost != "random_guesses:failed hit_percent:failed" {
		t.Errorf("it lost %q", lost)
	}
}

// Each of these looks like a known mistake in a part of what it does.
func TestACauseIsTrueOfTheCode(t *testing.T) {
	const (
		coin        = "battleship.Randi(2) == 1"
		improvement = "battleship.Stats(HitPercent2).Mean / battleship.Stats(HitPercent).Mean"
		strategy    = "\tvar targets"
	)
	g := example(t, "homework")
	for name, c := range map[string]bug{ // with no cause, unless one is named
		"a ship of one cell":        {"", "check_spaces", []string{"i := first; i < first+length", "i := at + 0*first; i <= at"}},
		"a ship each way":           {"", "check_spaces", []string{"b.Set(i, start.Y, ship)\n\t\t} else {", "}\n{\nb.Set(i, start.Y, ship)"}},
		"the board is wiped":        {"", "check_spaces", []string{"for i := first", "b = battleship.Board{}\nfor i := first"}},
		"the longer span for coin":  {"", "check_spaces", []string{coin, "xMax-xMin >= yMax-yMin"}},
		"the start for coin":        {"", "check_spaces", []string{coin, "(start.X+start.Y)%2 == 0"}},
		"Randi for a fraction":      {"always horizontal", "check_spaces", []string{coin, "float64(battleship.Randi(2)) > 0.5"}},
		"another board is returned": {"", "board_gen", []string{"\treturn b", "return battleship.Board{}"}},
		"three tries":               {"", "board_gen", []string{"for !placed", "for k := 0; k < 3 && !placed; k++"}},
		"water is a hit":            {"", "solve", []string{"At(x, y) > 0", "At(x, y) == 0"}},
		"misses become ships":       {"", "solve", []string{"hits++", "hits++\n} else if Board2.At(x, y) == 0 {\nBoard2.Set(x, y, 1)"}},
		"misses for guesses":        {"the misses alone", "solve", []string{"hits++", "hits++\nguesses--"}},
		"guesses over hits":         {"divided by the hits", "solve", []string{ratio, "100 * float64(guesses) / float64(hits)"}},
		"guesses only on a hit":     {"as if each guess had hit", "solve", []string{"guesses++", "", "hits++", "hits++; guesses++"}},
		"no test for water":         {"holds a ship already", "board_gen", []string{"b.At(start.X, start.Y) == 0", "true"}},
		"1 off after dividing":      {"parentheses", "statistics", []string{"(n - 1)", "n - 1"}},
		"nothing is stored":         {"", "solve", []string{"make([]float64, 100)", "[]float64{}", "game := range HitPercent", "range 100", "HitPercent[game] =", "_ ="}},
		"a value for each guess":    {"after every guess", "solve", []string{"make([]float64, 100)", "[]float64{}", "game := range HitPercent", "range 100", "HitPercent[game] =", "_ =", "guesses++", "guesses++\nHitPercent = append(HitPercent, " + ratio + ")"}},
		"a second Min":              {"a second variable", "statistics", []string{"Max, Min := slices.Max(HitPercent), slices.Min(HitPercent)", "Max, Min := slices.Max(HitPercent), 0.0\nfor i, p := range HitPercent {\nif i == 0 || p < Min { Min := p }\n}"}},
		"rounded down":              {"math.Floor", "solve", []string{ratio, "math.Floor(" + ratio + ")"}},
		"a mean over n - 1":         {"off by one", "statistics", []string{"sum / n", "sum / (n - 1)"}},
		"over n, with a wrong Mean": {"dividing by n", "statistics", []string{"HitPercent {\n\tsum", "HitPercent[1:] {\n\tsum", "(n - 1)", "n"}},
		"the gain over the mean":    {"", "part2", []string{improvement, "(battleship.Stats(HitPercent2).Mean - Mean) / Mean"}},
		"the ratio as a percentage": {"", "part2", []string{improvement, "100 * " + improvement}},
		"every other row":           {"", "part2", []string{strategy, "for y := 1; y <= 10; y += 2 { for x := 1; x <= 10 && !g.Over(); x++ { g.Fire(x, y) } }\nreturn\n" + strategy}},
		"a board of its own":        {"", "part2", []string{strategy, "b := board_gen()\nfor i := range 100 { if b.At(i%10+1, i/10+1) > 0 && !g.Over() { g.Fire(i%10+1, i/10+1) } }\nreturn\n" + strategy}},
		"no test for the edge":      {"", "part2", []string{strategy, "for !g.Over() { if c := g.RandomCoord(); !g.Tried(c.X, c.Y) && g.Fire(c.X, c.Y).Hit && !g.Over() { g.Fire(c.X+1, c.Y) } }\n" + strategy}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			said := messages(solved(t, g).edit(c.answer, c.edits...).grade(g, "test_"+c.answer))
			if c.mustBeNamedIn(t, said); said == "" || c.named == "" && strings.Contains(said, verdict.LikelyCause) {
				t.Errorf("want a failure with no cause:\n%s", said)
			}
			if strings.Contains(said, "float64(len(") || strings.Contains(said, "new starts") || strings.Contains(said, "another board") {
				t.Errorf("it points away from the mistake:\n%s", said)
			}
		})
	}
}

func TestAWrongIdeaCostsItsOwnChecks(t *testing.T) {
	g := example(t, "homework")
	for name, c := range map[string]struct {
		bug
		test, lost string
	}{
		"the example is returned":     {bug{"repeated an earlier board", "board_gen", []string{"\treturn b", "return battleship.ExampleBoard()"}}, "test_board_gen", "legal_boards:failed"},
		"a typed board is returned":   {bug{"repeated an earlier board", "board_gen", []string{"\treturn b", fmt.Sprintf("b, _ = battleship.ParseBoard(%q)\nreturn b", battleship.ExampleBoard().String())}}, "test_board_gen", "legal_boards:failed"},
		"a list of ints":              {bug{"holds ints", "solve", []string{"[]float64", "[]int", ratio, "hits / guesses"}}, "test_solve", "hit_percent:failed"},
		"a histogram of no values":    {bug{"", "solve", []string{"make([]float64, 100)", "[]float64{}", "game := range HitPercent", "range 100", "HitPercent[game] =", "_ ="}}, "test_histogram", ""},
		"statistics of no values":     {bug{"", "solve", []string{"make([]float64, 100)", "[]float64{}", "game := range HitPercent", "range 100", "HitPercent[game] =", "_ ="}}, "test_statistics", ""},
		"a board inside the loop":     {bug{"", "solve", []string{"Board := board_gen()", "", "Board2 := Board", "Board := board_gen()\nBoard2 := Board", "\nBoard\n", "\n"}}, "test_statistics", ""},
		"one hit for 17":              {bug{"", "solve", []string{ratio, "100 / float64(guesses)"}}, "test_part2", ""},
		"17 guesses":                  {bug{"ship cells not hit", "solve", []string{"hits < 17", "guesses < 17"}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"one hit ends a game":         {bug{"16 of the 17 ship cells not hit", "solve", []string{"hits < 17", "hits == 0"}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"every guess is a hit":        {bug{"ship cells not hit", "solve", []string{"hits++", "", "guesses++", "guesses++; hits++"}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"a test that is always true":  {bug{"no guess ever missed", "solve", []string{"At(x, y) > 0", "At(x, y) != 0 || Board2.At(x, y) != -999"}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"marks on a copy":             {bug{"the marks do not last", "solve", []string{"Board2.Set(", "other := Board2\nother.Set("}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"no marks":                    {bug{"hits are not marked", "solve", []string{"Board2.Set(x, y, battleship.Hit)", ""}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"no game at all":              {bug{"", "solve", []string{"game := range HitPercent", "game := 0; game > 100; game++"}}, "test_solve", "one_board_100_games:failed random_guesses:failed hit_percent:failed"},
		"a mean of all but the first": {bug{"Mean is", "statistics", []string{"HitPercent {\n\tsum", "HitPercent[1:] {\n\tsum", "sum / n", "sum / (n - 1)"}}, "test_statistics", "mean:failed"},
		"a rounded mean":              {bug{"", "statistics", []string{"sum / n", "math.Round(100*sum/n) / 100"}}, "test_statistics", ""},
		"no guess at all":             {bug{"No guess", "solve", []string{"hits < 17", "hits == 17"}}, "test_solve", "one_board_100_games:failed random_guesses:failed hit_percent:failed"},
		"17 hits in no guess":         {bug{"No guess", "solve", []string{"hits < 17", "hits > 17", ratio, "17 / float64(guesses)"}}, "test_solve", "one_board_100_games:failed random_guesses:failed hit_percent:failed"},
		"a histogram of no guesses":   {bug{"", "solve", []string{"hits < 17", "hits == 17"}}, "test_histogram", ""},
		"at most 500 guesses":         {bug{"ship cells not hit", "solve", []string{"hits < 17", "hits < 17 && guesses < 500"}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"cell by cell":                {bug{"a wide spread", "solve", []string{drawGuess, "x, y := guesses%10+1, guesses/10+1"}}, "test_solve", "random_guesses:failed hit_percent:failed"},
		"ships made of -999":          {bug{"", "check_spaces", []string{", ship)", ", battleship.Hit)"}}, "test_solve", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			mustLose(t, solved(t, g).edit(c.answer, c.edits...).grade(g, c.test), c.lost, c.named)
		})
	}
}

func TestAComparisonIsNoMark(t *testing.T) {
	g := example(t, "homework")
	w := solved(t, g).edit("solve", "battleship.Hit)", "0)", "At(x, y) > 0", "At(x, y) != 0 && Board2.At(x, y) != -999")
	if said := messages(w.grade(g, "test_solve")); !strings.Contains(said, "no cell is set to -999") {
		t.Errorf("hits were marked with 0, and the checks say:\n%s", said)
	}
}

func TestEachLineThatCouldHoldTheSlipIsNamed(t *testing.T) {
	g := example(t, "homework")
	w := solved(t, g).write("statistics", `n := len(HitPercent)
		sum := 0.0
		for _, v := range HitPercent { sum += v }
		Mean := sum / float64(n - 1)
		Min, Max, Std := 0.0, 0.0, 0.0`)
	if said := messages(w.grade(g, "test_statistics")); !regexp.MustCompile(`len\(HitPercent\).*, or at .*n - 1`).MatchString(said) {
		t.Errorf("want both lines named:\n%s", said)
	}
}

func TestAnEdgeThatIsOverlookedCostsTheSameOnAnyBoard(t *testing.T) {
	g := example(t, "homework")
	const inland = `func board_gen() (b battleship.Board) {
		for i, length := range []int{5, 4, 3, 3, 2} { for k := range length { b.Set(3+k, 3+i, i+1) } }
		return b
	}`
	for loops, lost := range map[string]string{
		"x := 1; x <= 10; x++ { for y := 1; y <= 10": "",
		"x := 2; x <= 10; x++ { for y := 1; y <= 10": "random_guesses:failed hit_percent:failed",
		"x := 1; x < 10; x++ { for y := 1; y <= 10":  "random_guesses:failed hit_percent:failed",
		"x := 1; x <= 10; x++ { for y := 2; y <= 10": "random_guesses:failed hit_percent:failed",
		"x := 1; x <= 10; x++ { for y := 1; y < 10":  "random_guesses:failed hit_percent:failed",
	} {
		t.Run(loops, func(t *testing.T) {
			t.Parallel()
			scan := "func afloat(b battleship.Board) bool { for " + loops + "; y++ { if b.At(x, y) > 0 { return true } } }; return false }\nBoard := "
			record := solved(t, g).write("board_gen", inland).edit("solve", "Board := ", scan, "hits < 17", "afloat(Board2)").grade(g, "test_solve")
			if got := losses(record); got != lost || lost != "" && !strings.Contains(messages(record), "all four edges") {
				t.Errorf("lost %q, want %q:\n%s", got, lost, messages(record))
			}
		})
	}
}

func TestAnAnswerThatDoesNotCompileSaysSoBesideAStandIn(t *testing.T) {
	g := example(t, "homework")
	w := solved(t, g).edit("solve", "[]float64", "[]int", ratio, "hits / guesses")
	if said := messages(w.grade(g, "test_statistics")); !strings.Contains(said, "cell statistics does not compile") {
		t.Errorf("want the compile error:\n%s", said)
	}
}

func TestARightGeneratorIsNotBlamedForTheScriptsBoard(t *testing.T) {
	g := example(t, "homework")
	for _, edits := range [][]string{
		{"Board := board_gen()", "var Board battleship.Board\nboard_gen()"},
		{"Board2 := Board\n", "", "Board2.", "Board.", "battleship.Hit", "0"},
	} {
		if said := messages(solved(t, g).edit("solve", edits...).grade(g, "test_solve")); said == "" || strings.Contains(said, "gave no legal board") {
			t.Errorf("%q: want a failure of the script:\n%s", edits, said)
		}
	}
}
