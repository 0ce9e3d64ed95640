package batch

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A bug is the solution with one mistake in one answer.
type bug struct {
	named  string // what the feedback must say
	answer string
	edits  []string
}

const (
	slide     = "lowest + battleship.Randi(highest-lowest+1) - 1"
	bothFit   = "\tif across && down {\n\t\tacross = battleship.Randi(2) == 1\n\t}\n"
	drawStart = "X: battleship.Randi(10), Y: battleship.Randi(10)"
	drawGuess = "x, y := battleship.Randi(10), battleship.Randi(10)"
	ratio     = "100 * float64(hits) / float64(guesses)"
	afloat    = "func afloat(b battleship.Board) bool { return strings.Count(b.String(), \"-999\") < 17 }\nBoard := board_gen()"
)

var bugs = []bug{
	{"x and y are swapped", "check_spaces", []string{"b.Set(i, start.Y,", "b.Set(start.Y, i,", "b.Set(start.X, i,", "b.Set(i, start.X,"}},
	{"x and y are swapped", "check_spaces", []string{"get_limits(b, start)", "get_limits(b, battleship.Coord{X: start.Y, Y: start.X})"}},
	{"counting from 0", "board_gen", []string{drawStart, "X: rand.Intn(10), Y: rand.Intn(10)"}},
	{"counting from 0", "check_spaces", []string{"b.Set(i, start.Y,", "b.Set(i-1, start.Y-1,", "b.Set(start.X, i,", "b.Set(start.X-1, i-1,"}},
	{"counting from 0", "solve", []string{drawGuess, "x, y := rand.Intn(10), rand.Intn(10)"}},
	{"never drawing 10", "board_gen", []string{drawStart, "X: rand.Intn(9) + 1, Y: rand.Intn(9) + 1"}},
	{"never drawing 10", "solve", []string{drawGuess, "x, y := battleship.Randi(9), battleship.Randi(9)"}},
	{"an exact fit is refused", "check_spaces", []string{"+1 >= length", " >= length"}},
	{"limits are read in the wrong order", "check_spaces", []string{"xMin, xMax, yMin, yMax :=", "xMin, yMin, xMax, yMax :="}},
	{"get_limits returns xMin, xMax, yMin, yMax", "check_spaces", []string{"xMin, xMax, yMin, yMax :=", "yMin, yMax, xMin, xMax :="}},
	{"extending only rightwards or downwards", "check_spaces", []string{"xMax-xMin+1", "xMax-start.X+1", "yMax-yMin+1", "yMax-start.Y+1", slide, "at"}},
	{"extending only rightwards or downwards", "check_spaces", []string{slide, "at"}},
	{"starting at xMin", "check_spaces", []string{slide, "from"}},
	{"checking only the end cells", "check_spaces", []string{
		"xMax-xMin+1 >= length", "start.X+length <= 11 && b.At(start.X+length-1, start.Y) == 0",
		"yMax-yMin+1 >= length", "start.Y+length <= 11 && b.At(start.X, start.Y+length-1) == 0", slide, "at",
	}},
	{"wrong length", "check_spaces", []string{"i < first+length", "i <= first+length"}},
	{"wrong length", "check_spaces", []string{"i < first+length", "i < first+length-1"}},
	{"wrong length", "board_gen", []string{"{5, 4, 3, 3, 2}", "{5, 4, 3, 2, 2}"}},
	{"writing the length for the number", "check_spaces", []string{", ship)", ", length)"}},
	{"writing the length for the number", "board_gen", []string{"start, ship)", "start, lengths[ship-1])"}},
	{"always horizontal", "check_spaces", []string{bothFit, ""}},
	{"always horizontal", "check_spaces", []string{"yMax-yMin+1 >= length", "false"}},
	{"tossing the coin before checking the fit", "check_spaces", []string{"\tif !across && !down {", "\theads := battleship.Randi(2) == 1\n\tacross, down = across && heads, down && !heads\n\tif !across && !down {"}},
	{"writing on failure", "check_spaces", []string{"\t\treturn b, false", "\t\tb.Set(start.X, start.Y, ship)\n\t\treturn b, false"}},
	{"success flag is never reset", "board_gen", []string{"\t\tplaced := false\n", "", "\tvar b battleship.Board\n", "\tvar b battleship.Board\n\tplaced := false\n"}},
	{"success flag is never reset", "check_spaces", []string{"func CheckSpaces", "var success bool\n\nfunc CheckSpaces", "return b, false", "return b, success", "return b, true", "success = true\n\treturn b, success"}},
	{"some guesses are not counted", "solve", []string{"guesses++", "if Board2.At(x, y) == battleship.Hit {\n\t\t\tcontinue\n\t\t}\n\t\tguesses++"}},
	{"append adds after the zeros", "solve", []string{"game := range HitPercent", "range 100", "HitPercent[game] = " + ratio, "HitPercent = append(HitPercent, " + ratio + ")"}},
	{"append adds after the zeros", "part2", []string{"battleship.Play(Part2, Board, 100).HitPercent()", "append(make([]float64, 100), battleship.Play(Part2, Board, 100).HitPercent()...)"}},
	{"reseeding", "board_gen", []string{"\tvar b battleship.Board\n", "\tvar b battleship.Board\n\trand.Seed(42)\n"}},
	{"Board2 is not refreshed", "solve", []string{"\tBoard2 := Board\n", "", "HitPercent := make", "Board2 := Board\nHitPercent := make", "Board := board_gen()", afloat, "hits < 17", "afloat(Board2)"}},
	{"Board2 is not refreshed", "solve", []string{"\tBoard2 := Board\n", "", "HitPercent := make", "Board2 := Board\nHitPercent := make"}},
	{"counting a -999 cell again", "solve", []string{"Board2.At(x, y) > 0", "Board2.At(x, y) != 0"}},
	{"counting a -999 cell again", "solve", []string{"Board2.At(x, y) > 0", "Board2.At(x, y) != 0", "hits, guesses := 0, 0", "hits, guesses, left := 0, 0, 17", "hits < 17", "left > 0", "\t\t\tBoard2.Set", "\t\t\tleft -= max(min(Board2.At(x, y), 1), 0)\n\t\t\tBoard2.Set"}},
	{"integer division", "solve", []string{ratio, "float64(hits / guesses)"}},
	{"integer division", "solve", []string{ratio, "float64(100 * hits / guesses)"}},
	{"dividing by n", "statistics", []string{"(n - 1)", "n"}},
	{"a fraction is compared with a percentage", "part2", []string{"HitPercent2 := ", "for i := range HitPercent {\n\tHitPercent[i] /= 100\n}\nHitPercent2 := "}},
	{"reseeding", "solve", []string{"\tBoard2 := Board\n", "\tBoard2 := Board\n\tbattleship.Seed(7)\n"}},
	{"the stopping rule", "solve", []string{"hits < 17", "hits < 16"}},
	{"repeated guesses are avoided or not counted", "solve", []string{"\t\tguesses++\n", "\t\tif Board2.At(x, y) < 0 {\n\t\t\tcontinue\n\t\t} else if Board2.At(x, y) == 0 {\n\t\t\tBoard2.Set(x, y, -1)\n\t\t}\n\t\tguesses++\n"}},
	{"marked on Board itself", "solve", []string{"\tBoard2 := Board\n", "", "Board2.", "Board."}},
	{"marked on Board itself", "solve", []string{"Board2.Set", "Board.Set"}},
	{"have changed places", "board_gen", []string{"lengths[ship-1], start, ship)", "ship, start, lengths[ship-1])"}},
	{"makes a second variable", "check_spaces", []string{"across = battleship", "across := battleship"}},
	{"makes a second variable", "board_gen", []string{"b, placed = ", "b, placed := "}},
	{"makes a second variable", "solve", []string{"hits++", "hits := hits + 1"}},
	{"makes a second variable", "statistics", []string{"sum += p", "sum := sum + p"}},
	{"this is the variance", "statistics", []string{"math.Sqrt(", "("}},
	{"must start from one of them", "statistics", []string{"slices.Min(HitPercent)", "min(0, slices.Min(HitPercent))"}},
	{"integer division", "statistics", []string{"squares / (n - 1)", "1 / 99 * squares"}},
	{"upside down", "part2", []string{"Stats(HitPercent2).Mean / battleship.Stats(HitPercent).Mean", "Stats(HitPercent).Mean / battleship.Stats(HitPercent2).Mean"}},
	{"another board", "solve", []string{"Board2 := Board", "Board2 := board_gen()"}},
	{"each ship has lines of its own", "board_gen", []string{"\treturn b\n", strings.Repeat("\tCheckSpaces(b, 2, battleship.RandomCoord(), 5)\n", 4) + "\treturn b\n"}},
	{"the index is taken for the value", "statistics", []string{"for _, p := range HitPercent {\n\tsum += p", "for p := range HitPercent {\n\tsum += float64(p)"}},
	{"the statistic is a fraction, but HitPercent holds percentages", "statistics", []string{"fmt.Printf(", "Mean, Max, Min, Std = Mean/100, Max/100, Min/100, Std/100\nfmt.Printf("}},
	{"has no title", "histogram", []string{`.Title("Random guessing, 100 games")`, ""}},
}

// A slip is named with its line, and costs only the checks that it breaks.
func TestOneSlipCostsOnlyItsOwnChecks(t *testing.T) {
	g := example(t, "homework")
	for _, c := range []struct {
		bug
		line, lost string
	}{
		{bug{"the span across is one short", "check_spaces", []string{"xMax-xMin+1", "xMax-xMin"}},
			"xMax-xMin >= length in cell check_spaces, line 5", "success_flag:failed"},
		{bug{"x and y are swapped", "check_spaces", []string{"b.Set(i, start.Y,", "b.Set(start.Y, i,"}},
			"b.Set(start.Y, i, ship) in cell check_spaces, line 24", "ship_covers_start:failed direction:failed legal_boards:failed"},
		{bug{"x and y are swapped", "solve", []string{"Set(x, y,", "Set(y, x,"}},
			"Board2.Set(y, x, battleship.Hit) in cell solve, line 14", "random_guesses:failed hit_percent:failed"},
		{bug{"the count of hits is not reset", "solve", []string{"hits, guesses := 0, 0", "guesses := 0", "HitPercent := make", "hits := 0\nHitPercent := make"}},
			"cell solve, line 8", solveLost},
		{bug{"off by one", "solve", []string{"hits < 17", "hits <= 17"}},
			"hits <= 17 in cell solve, line 10", "one_board_100_games:blocked random_guesses:blocked hit_percent:blocked"},
		{bug{"it repeats shots", "part2", []string{" || g.Tried(c.X, c.Y)", ""}}, "cells that it had already tried", "efficiency:failed"},
	} {
		t.Run(c.named, func(t *testing.T) {
			t.Parallel()
			record := solved(t, g).edit(c.answer, c.edits...).grade(g)
			c.mustBeNamedIn(t, messages(record))
			if got := losses(record); got != c.lost || !strings.Contains(messages(record), c.line) {
				t.Errorf("lost %q, want %q with %q in:\n%s", got, c.lost, c.line, messages(record))
			}
		})
	}
}

func (b bug) mustBeNamedIn(t *testing.T, said string) {
	t.Helper()
	if !strings.Contains(said, b.named) {
		t.Errorf("the feedback does not name the bug:\n%s", said)
	}
	for line := range strings.Lines(said) {
		if strings.HasPrefix(line, verdict.LikelyCause) && !strings.Contains(line, b.named) {
			t.Errorf("the feedback names another bug: %s", line)
		}
	}
}

func TestFeedbackNamesEachBug(t *testing.T) {
	g := example(t, "homework")
	for _, b := range bugs {
		t.Run(b.named, func(t *testing.T) {
			t.Parallel()
			record := solved(t, g).edit(b.answer, b.edits...).grade(g, "test_"+b.answer)
			b.mustBeNamedIn(t, messages(record))
			t.Logf("%s\n%s", losses(record), messages(record))
		})
	}
}

var seeds = flag.Int("seeds", 1, "how many seeds to grade the right solutions under")

func rightSolutions(t testing.TB) map[string]*notebook.Notebook {
	files, _ := filepath.Glob("testdata/right/*.go")
	if len(files) < 5 {
		t.Fatalf("found %d right solutions: expected 5 or more", len(files))
	}
	solutions := map[string]*notebook.Notebook{}
	for _, file := range files {
		nb, err := notebook.Read(file)
		if err != nil {
			t.Fatal(err)
		}
		solutions[stem(filepath.Base(file))] = nb
	}
	return solutions
}

func TestRightSolutionsEarnFullMarks(t *testing.T) {
	solutions := rightSolutions(t)
	solutions["instructor"] = solved(t, example(t, "homework")).Notebook
	for name, nb := range solutions {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := *example(t, "homework")
			for seed := range uint64(*seeds) {
				g.Options.Seed = verdict.DefaultSeed + seed
				record := work{t, nb}.grade(&g)
				if score, _ := verdict.Total(record.Checks); score != 101 {
					t.Errorf("seed %d gave %v points:\n%s", g.Options.Seed, score, messages(record))
				}
				if (len(record.Review) > 0) != (name == "own_generator") {
					t.Errorf("seed %d: review = %q", g.Options.Seed, record.Review)
				}
			}
		})
	}
}

const (
	solveLost      = "one_board_100_games:failed random_guesses:failed hit_percent:failed"
	statisticsLost = "mean:blocked max:blocked min:blocked std:blocked"
)

func TestResultsMustBeEarned(t *testing.T) {
	g := example(t, "homework")
	solve := func(code string) func(work) work {
		return func(w work) work { return w.write("solve", "Board := board_gen()\n"+code) }
	}
	for _, c := range []struct {
		name, tests string
		change      func(work) work
		lost, says  string
	}{
		{"values typed in", "test_solve test_statistics", solve("HitPercent := slices.Repeat([]float64{1700.0 / 300, 1700.0 / 400}, 50)"),
			solveLost + " " + statisticsLost, "Made-up values earn nothing"},
		{"values drawn from the right distribution", "test_solve", solve(`HitPercent := make([]float64, 100)
			for i := range HitPercent {
				n := 0
				for left := 17; left > 0; n++ {
					if battleship.Randi(100) <= left && Board.At(1, 1) != battleship.Hit { left-- }
				}
				HitPercent[i] = 1700 / float64(n)
			}`), solveLost, "does not come from games on Board"},
		{"games in goroutines", "test_solve", solve(`HitPercent := make([]float64, 100)
			var games sync.WaitGroup
			for i := range HitPercent {
				games.Go(func() {
					random, Board2, guesses := rand.New(rand.NewSource(int64(i))), Board, 0
					for hits := 0; hits < 17; guesses++ {
						if x, y := random.Intn(10)+1, random.Intn(10)+1; Board2.At(x, y) > 0 { Board2.Set(x, y, -999); hits++ }
					}
					HitPercent[i] = 1700 / float64(guesses)
				})
			}
			games.Wait()`), "", ""},
		{"true games, then other values", "test_solve", func(w work) work { return w.edit("solve", ratio, "1700 / float64(250+game)") },
			"hit_percent:failed", "game 2 made 17 hits"},
		{"the library's Solve", "test_solve test_statistics", solve("HitPercent := battleship.Solve(Board, 100)"),
			solveLost + " " + statisticsLost, "does not allow battleship.Solve"},
		{"Solve by way of another cell and an alias", "test_solve", func(w work) work {
			return solve("HitPercent := make([]float64, 100)\nview := HitPercent[:]\ncopy(view, kept)")(w).
				addAfter("test_board_gen", "var kept []float64\nfunc keep(xs []float64) { kept = xs }\nkeep(battleship.Solve(battleship.ExampleBoard(), 100))")
		}, solveLost, "does not allow battleship.Solve"},
		{"the library's CheckSpaces", "test_check_spaces", func(w work) work { return w.write("check_spaces", "var CheckSpaces = battleship.CheckSpaces") },
			"signature:failed calls_get_limits:failed success_flag:failed ship_covers_start:failed direction:failed", "does not allow battleship.CheckSpaces"},
		{"HitPercent2 typed in", "test_part2", func(w work) work {
			return w.edit("part2", "battleship.Play(Part2, Board, 100).HitPercent()", "slices.Repeat([]float64{30}, 100)")
		}, "true_hit_percent2:failed improvement:blocked", "made up"},
		{"HitPercent2 improved", "test_part2", func(w work) work { return w.edit("part2", "Improvement :=", "HitPercent2[0] = 50\nImprovement :=") },
			"true_hit_percent2:failed improvement:blocked", "altered"},
		{"HitPercent2 of a strategy that looks", "test_part2", func(w work) work {
			return w.edit("part2", "battleship.Play(Part2,", `battleship.Play(func(g *battleship.Game) {
				for i := range 100 { if Board.At(i%10+1, i/10+1) > 0 { g.Fire(i%10+1, i/10+1) } }
			},`)
		}, "true_hit_percent2:failed improvement:blocked", "expected the games of this strategy"},
		{"a built-in shooter", "test_part2", func(w work) work {
			return w.edit("part2", "\tvar targets", "\tbattleship.Hunt().Play(g)\n\tvar targets")
		},
			"legal_strategy:failed true_hit_percent2:failed efficiency:failed improvement:blocked", "does not allow battleship.Hunt"},
		{"a weak strategy", "test_part2", func(w work) work {
			return w.edit("part2", "(c.X+c.Y)%2 != 0", "false", ".Hit {", ".Hit && len(targets) == 0 {")
		}, "efficiency:partial", "over 2000 games"},
		{"experiments with the library", "test_solve test_statistics", func(w work) work {
			return w.addAfter("solve", "func gap(a, b []float64) float64 { return a[0] - b[0] }\ngap(HitPercent, battleship.Solve(Board, 100))\nos.Getenv(\"HOME\")").
				addAfter("test_solve", "Board := battleship.BoardGen()\nHitPercent := battleship.Solve(Board, 100)")
		}, "", ""},
		{"a copy of get_limits", "test_check_spaces", func(w work) work {
			return w.addAfter("rules", `func get_limits(b battleship.Board, c battleship.Coord) (x0, x1, y0, y1 int) {
				reach := func(dx, dy int) (n int) {
					for x, y := c.X+dx, c.Y+dy; min(x, y) >= 1 && max(x, y) <= 10 && b.At(x, y) == 0; x, y = x+dx, y+dy { n++ }
					return n
				}
				return c.X - reach(-1, 0), c.X + reach(1, 0), c.Y - reach(0, -1), c.Y + reach(0, 1)
			}`)
		}, "", ""},
		{"get_limits reused as a name", "test_check_spaces", func(w work) work { return w.addAfter("check_spaces", "get_limits := 3") }, "", ""},
		{"right statistics of all zeros", "test_statistics", func(w work) work { return w.edit("solve", ratio, "float64(hits / guesses)") }, "", ""},
		{"wrong statistics of all zeros", "test_statistics", func(w work) work {
			return w.edit("solve", ratio, "float64(hits / guesses)").edit("statistics", "slices.Min(HitPercent)", "0.0", "(n - 1)", "n")
		}, "min:blocked std:blocked", "also failed with right values"},
		{"a crash spares the signature", "test_check_spaces", func(w work) work { return w.edit("check_spaces", "return b, true", "return b, []bool{}[at]") },
			"success_flag:failed ship_covers_start:failed direction:failed", "index out of range"},
		{"a broken solve spares the strategy", "test_statistics test_part2", func(w work) work { return w.edit("solve", "guesses++", "guesses+") },
			statisticsLost + " true_hit_percent2:blocked improvement:blocked", "cell solve does not compile"},
		{"the library does not stand in", "test_board_gen", func(w work) work { return w.edit("check_spaces", "return b, true", "return b") },
			"five_lengths:blocked legal_boards:blocked loops_over_ships:blocked uniform_start:blocked retries:blocked", "cell check_spaces does not compile"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			record := c.change(solved(t, g)).grade(g, strings.Fields(c.tests)...)
			if got := losses(record); got != c.lost || !strings.Contains(messages(record), c.says) {
				t.Errorf("lost %q, want %q with %q in:\n%s", got, c.lost, c.says, messages(record))
			}
		})
	}
}

// mustLose asserts which checks were lost, and that the feedback gives no other cause than the one that it says.
func mustLose(t *testing.T, record *Record, lost, says string) {
	t.Helper()
	if got := losses(record); got != lost {
		t.Errorf("lost %q, want %q:\n%s", got, lost, messages(record))
	}
	bug{named: says}.mustBeNamedIn(t, messages(record))
}

// A start with no room is rare, so without being forced it decides the grade by the seed.
func TestStartWithNoRoom(t *testing.T) {
	const (
		call    = "b, placed = CheckSpaces(b, lengths[ship-1], start, ship)"
		noFlag  = "b, _ = CheckSpaces(b, lengths[ship-1], start, ship)\nplaced = true"
		lost    = "legal_boards:failed retries:failed"
		ignored = "goes on to the next ship"
	)
	ownSource := []string{drawStart, "X: dice.Intn(10) + 1, Y: dice.Intn(10) + 1", "func board_gen", "var dice = rand.New(rand.NewSource(5))\n\nfunc board_gen"}
	for _, c := range []struct {
		name       string
		edits      []string
		lost, says string
	}{
		{"the flag is ignored", []string{call, noFlag}, lost, ignored},
		{"the flag is ignored, with a source of its own", append(ownSource, call, noFlag), lost, ignored},
		{"the same start is tried for ever", []string{call, "for !placed { " + call + " }"}, lost, "had no room for ship"},
		{"a source of its own", ownSource, "", ""},
		{"it finds the room by itself", []string{call, "if x0, x1, y0, y1 := get_limits(b, start); max(x1-x0, y1-y0)+1 >= lengths[ship-1] { " + noFlag + " }"}, "", ""},
		{"it looks at the board for the flag", []string{call, noFlag + " && b.At(start.X, start.Y) == ship"}, "", ""},
		{"it starts afresh", []string{call, call + "\nif !placed { return board_gen() }"}, "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := *example(t, "homework")
			for seed := range uint64(max(*seeds, 3)) {
				g.Options.Seed = verdict.DefaultSeed + seed
				mustLose(t, solved(t, &g).edit("board_gen", c.edits...).grade(&g, "test_board_gen"), c.lost, c.says)
			}
		})
	}
}

// drawnAbove moves the drawing of a start out of the loop that retries, but for what is drawn again.
func drawnAbove(again string) []string {
	return []string{drawStart, "X: x, Y: y", "for !placed {", "x := battleship.Randi(10)\ny := battleship.Randi(10)\nfor !placed {\n" + again}
}

func TestGeneratorIsToldItsCommonFailureAndTheWholeFix(t *testing.T) {
	for _, c := range []struct {
		bug
		says, never string
	}{
		{bug{"x, y are not reset", "board_gen", drawnAbove("")}, "Set x, y again", "in a thousand"},
		{bug{"goes on to the next ship", "board_gen", []string{"for !placed {", "if !placed {"}}, "lacks ship", "in a thousand"},
		{bug{"is not kept", "board_gen", []string{"b, placed =", "_, placed ="}}, "_ throws", "not :="},
	} {
		t.Run(c.named, func(t *testing.T) {
			t.Parallel()
			g := *example(t, "homework")
			for seed := range uint64(max(*seeds, 2)) {
				g.Options.Seed = verdict.DefaultSeed + seed
				said := messages(solved(t, &g).edit(c.answer, c.edits...).grade(&g, "test_board_gen"))
				if c.mustBeNamedIn(t, said); !strings.Contains(said, c.says) || strings.Contains(said, c.never) {
					t.Errorf("seed %d: want %q and not %q in:\n%s", g.Options.Seed, c.says, c.never, said)
				}
			}
		})
	}
}

// Drawing only x again never ends if row y has no room, on about one board in 1,500.
func TestGeneratorThatRarelyNeverEnds(t *testing.T) {
	g, seen := *example(t, "homework"), 0
	for seed := range uint64(max(*seeds, 7)) {
		g.Options.Seed = verdict.DefaultSeed + seed
		record := solved(t, &g).edit("board_gen", drawnAbove("x = battleship.Randi(10)")...).grade(&g, "test_board_gen")
		if len(record.Review) == 0 {
			continue
		}
		seen++
		said := messages(record)
		if !strings.Contains(said, "did not return") || strings.Contains(said, verdict.LikelyCause) && !strings.Contains(said, ": y is not reset") {
			t.Errorf("seed %d lost %q:\n%s", g.Options.Seed, losses(record), said)
		}
	}
	if seen == 0 {
		t.Error("no seed met such a board")
	}
}

func TestGameThatEndsEarlyIsNotBlamedOnItsDivision(t *testing.T) {
	early := []string{"hits < 17", "hits < 17-game%2"}
	for _, c := range []struct {
		edits []string
		says  string
	}{
		{early, "Game 2 ended with 1 of the 17 ship cells not hit"},
		{append(early, "Board2 := Board", "Board2 := Board.Rows()", "Board2.At(x, y)", "Board2[y-1][x-1]", "Board2.Set(x, y, battleship.Hit)", "Board2[y-1][x-1] = -999"),
			"which no game with 17 hits gives"},
	} {
		g := example(t, "homework")
		said := messages(solved(t, g).edit("solve", c.edits...).grade(g, "test_solve"))
		if !strings.Contains(said, c.says) || strings.Contains(said, "÷") {
			t.Errorf("want %q and no division in:\n%s", c.says, said)
		}
	}
}

func TestCheckSpacesThatIsWrongOnlyWithNoRoom(t *testing.T) {
	for _, instead := range []string{"return b, true", "b.Set(start.X, start.Y, ship)\nreturn b, false", `panic("no room")`} {
		t.Run(instead, func(t *testing.T) {
			t.Parallel()
			g := *example(t, "homework")
			for seed := range uint64(max(*seeds, 3)) {
				g.Options.Seed = verdict.DefaultSeed + seed
				mustLose(t, solved(t, &g).edit("check_spaces", "return b, false", instead).grade(&g, "test_board_gen"), "legal_boards:failed", "CheckSpaces")
			}
		})
	}
}

func TestGamesWithUnusedDraws(t *testing.T) {
	const (
		loop   = "for hits < 17 {\n\t\t" + drawGuess
		redraw = "x, y = battleship.Randi(10), battleship.Randi(10)"
	)
	drawnAhead := []string{loop, drawGuess + "\nfor hits < 17 {", "hits++\n\t\t}", "hits++\n\t\t}\n" + redraw}
	ownMarks := []string{"Board2 := Board", "Board2 := Board.Rows()", "Board2.At(x, y)", "Board2[y-1][x-1]", "Board2.Set(x, y, battleship.Hit)", "Board2[y-1][x-1] = -999"}
	whole := bug{"integer division", "solve", []string{ratio, "float64(100 * hits / guesses)"}}
	miscounts := []bug{
		whole,
		{"off by one", "solve", []string{"hits, guesses := 0, 0", "hits, guesses := 0, 1"}},
		{"", "solve", []string{"float64(guesses)", "float64(guesses-hits)"}},
		{"some guesses are not counted", "solve", []string{"guesses++", "if Board2.At(x, y) != battleship.Hit { guesses++ }"}},
	}
	for _, c := range []struct {
		name     string
		edits    []string
		followed bool
		bugs     []bug
	}{
		{"drawn before the loop and at its end", drawnAhead, true, miscounts},
		{"drawn before the loop and at its start", []string{loop, drawGuess + "\nfor hits < 17 {\n" + redraw}, true, miscounts},
		{"drawn ahead, with marks that are not seen", append(drawnAhead, ownMarks...), true, []bug{whole, miscounts[2]}},
		{"a loop of fixed length", []string{loop, "for range 1400 {\n" + drawGuess + "\nif hits == 17 { continue }"}, true, []bug{whole, miscounts[2]}},
		{"lists of xs and ys", []string{loop, `var xs, ys [1400]int
			for i := range xs { xs[i] = battleship.Randi(10) }
			for i := range ys { ys[i] = battleship.Randi(10) }
			for i := 0; hits < 17; i++ {
				x, y := xs[i], ys[i]`}, true, []bug{miscounts[2]}},
		{"an uneven number", []string{"Board2 := Board", "Board2 := Board\nfor range game % 7 { battleship.Randi(10) }"}, false, []bug{whole}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := example(t, "homework")
			for seed := range uint64(*seeds) {
				g := *g
				g.Options.Seed = verdict.DefaultSeed + seed
				record := solved(t, &g).edit("solve", c.edits...).grade(&g, "test_solve")
				if mustLose(t, record, "", ""); (len(record.Review) == 0) != c.followed {
					t.Errorf("seed %d: review = %q", g.Options.Seed, record.Review)
				}
			}
			for _, b := range c.bugs {
				mustLose(t, solved(t, g).edit("solve", c.edits...).edit("solve", b.edits...).grade(g, "test_solve"), "hit_percent:failed", b.named)
			}
		})
	}
}

// The statistics earn their points whether they count the slot or not.
func TestSlotThatIsNeverFilled(t *testing.T) {
	const solveLost = "one_board_100_games:failed hit_percent:failed"
	fromOne := []string{"float64, 100", "float64, 101", "game := range HitPercent", "game := 1; game <= 100; game++"}
	for _, c := range []struct {
		name              string
		solve, statistics []string
		lost, says        string
	}{
		{"n is 100", fromOne, []string{"float64(len(HitPercent))", "100.0"}, solveLost, "HitPercent[0] is never filled"},
		{"n is 101", fromOne, []string{"float64(len(HitPercent))", "101.0"}, solveLost, "HitPercent[0] is never filled"},
		{"the slot is left out", fromOne, []string{"HitPercent", "HitPercent[1:101]"}, solveLost, "HitPercent[0] is never filled"},
		{"n is the length", fromOne, nil, solveLost, "HitPercent[0] is never filled"},
		{"a slip of its own", fromOne, []string{"sum / n", "sum / 50"}, solveLost + " mean:blocked", "HitPercent[0] is never filled"},
		{"the last slot", []string{"float64, 100", "float64, 101", "range HitPercent", "range 100"}, nil, solveLost, "HitPercent[100] is never filled"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := example(t, "homework")
			mustLose(t, solved(t, g).edit("solve", c.solve...).edit("statistics", c.statistics...).grade(g, "test_solve", "test_statistics"), c.lost, c.says)
		})
	}
}

func TestZerosBeforeAppendedValuesCostOnlyTheSolve(t *testing.T) {
	g := example(t, "homework")
	appended := []string{"game := range HitPercent", "range 100", "HitPercent[game] = " + ratio, "HitPercent = append(HitPercent, " + ratio + ")"}
	record := solved(t, g).edit("solve", appended...).edit("statistics", "float64(len(HitPercent))", "100.0").grade(g)
	mustLose(t, record, "one_board_100_games:failed hit_percent:failed", "append adds after the zeros")
}

func TestAMeanFromBeforeAChangeOfUnitDoesCostTheImprovement(t *testing.T) {
	g := example(t, "homework")
	w := solved(t, g).edit("solve", "100 * float64", "float64").
		edit("part2", "battleship.Stats(HitPercent).Mean", "Mean", "HitPercent2 :=", "for i := range HitPercent { HitPercent[i] *= 100 }\nHitPercent2 :=")
	mustLose(t, w.grade(g), "improvement:failed", "is not in the unit")
}

func TestABoardThatIsReplacedLaterIsListedForReview(t *testing.T) {
	g := example(t, "homework")
	record := solved(t, g).edit("part2", "HitPercent2 :=", "Board = board_gen()\nHitPercent2 :=").grade(g, "test_part2")
	if !slices.ContainsFunc(record.Checks, func(c verdict.Check) bool {
		return slices.Contains(c.Review, "Board is changed after an answer was computed from it")
	}) {
		t.Errorf("no check asks for a review: %+v", record.Checks)
	}
	if said := fmt.Sprint(record.Checks); !strings.Contains(said, "the answer part2 changes Board") {
		t.Errorf("no check says where Board changes: %s", said)
	}
}

func TestAWrongMeanDoesNotCostTheImprovement(t *testing.T) {
	g := example(t, "homework")
	own := solved(t, g).edit("statistics", "sum += p", "sum = p")
	mustLose(t, own.edit("part2", "battleship.Stats(HitPercent).Mean", "Mean").grade(g), "mean:failed", "write +=")
	mustLose(t, solved(t, g).edit("part2", "/ battleship.Stats(HitPercent).Mean", "* Mean").grade(g), "improvement:failed", "Improvement is")
}

func TestValuesOfNoOneUnitDoNotCostTheImprovement(t *testing.T) {
	g := example(t, "homework")
	growing := solved(t, g).edit("solve", ratio, "float64(hits*(game+1)) / float64(guesses)")
	mustLose(t, growing.edit("part2", "Improvement := ", "Improvement := 0.01 * ").grade(g), "hit_percent:failed", "game 2")
}

// With 100 games, a sum that is not divided looks like a mean in another unit.
func TestMeanAloneIsNotBlamedOnItsUnit(t *testing.T) {
	g := example(t, "homework")
	record := solved(t, g).edit("solve", "100 * float64(hits)", "float64(hits)").edit("statistics", "sum / n", "sum").grade(g, "test_statistics")
	if mustLose(t, record, "mean:failed", "holds fractions"); strings.Contains(messages(record), verdict.LikelyCause) {
		t.Errorf("a cause is named:\n%s", messages(record))
	}
}

// The values' distribution shows this slip on some boards only.
func TestRoundedGuessesFailOnEveryBoard(t *testing.T) {
	g := *example(t, "homework")
	for seed := range uint64(4) {
		g.Options.Seed = seed + 1
		mustLose(t, solved(t, &g).edit("solve", drawGuess, "x, y := int(math.Round(rand.Float64()*9))+1, int(math.Round(rand.Float64()*9))+1").grade(&g, "test_solve"),
			"random_guesses:failed", "rounding a random fraction")
	}
	mustLose(t, solved(t, &g).edit("solve", drawGuess, "x, y := int(math.Ceil(rand.Float64()*10)), int(rand.Float64()*10)+1").grade(&g, "test_solve"), "", "")
}

func TestTooFewGamesFailThoughTheyCannotBeFollowed(t *testing.T) {
	g := example(t, "homework")
	for loop, lost := range map[string]string{"range 50": solveLost, "range 99": solveLost, "range 100": "random_guesses:failed hit_percent:failed"} {
		record := solved(t, g).edit("solve", "range HitPercent", loop, "At(x, y) > 0", "At(x, y) != 0").grade(g, "test_solve")
		if losses(record) != lost {
			t.Errorf("%s lost %q:\n%s", loop, losses(record), messages(record))
		}
	}
}

func TestALikelyCauseExplainsTheFailureThatItStandsUnder(t *testing.T) {
	g := example(t, "homework")
	for name, second := range map[string][]string{"success_flag": {"+1 >= length", " >= length"}, "direction": {"battleship.Randi(2) == 1", "battleship.Randi(9) > 3"}} {
		record := solved(t, g).edit("check_spaces", "i < first+length", "i < first+length-1").edit("check_spaces", second...).grade(g, "test_check_spaces")
		for _, c := range record.Checks {
			if c.ID == name && c.Status == verdict.Passed || strings.Contains(c.Message, "wrong length") != (c.ID == "ship_covers_start") {
				t.Errorf("with a second slip for %s, %s is %s: %s", name, c.ID, c.Status, c.Message)
			}
		}
	}
}
