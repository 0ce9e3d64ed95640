package proctor

import (
	"fmt"
	"strings"
	"testing"
)

func TestLinesThatStartWithPercent(t *testing.T) {
	const setUp, test = "//salvo:setup rules\ncheck.Answer(\"x\", \"X\")", "//salvo:test t 1\nX == 2"
	for _, c := range []struct{ answer, want, says string }{
		{"one := 1\n%% the result\nX := two(one)\n%%\nfunc two(n int) int { return 2 * n }", "t:passed", ""},
		{"one := 1\n% it's twice (that\nX := 2 * one", "t:passed", "this line is skipped"},
		{"%%Statistics\nX := 2", "t:passed", "there is no magic %%Statistics"},
		{"%time X := 1\nX++", "t:passed", ""},
		{"X := 2\n%time fmt.Println(X +)", "t:passed", ""},
		{"%time X := two()\nfunc two() int { return 2 }", "t:blocked", "undefined: two"},
		{"%%writefile notes.txt\nX := 2", "t:blocked", "X is not defined"},
	} {
		g := expectAlike(t, c.want, c.says, setUp, "//salvo:answer x\n"+c.answer, test)
		if unrun := g.replies[1].Unrun; (unrun != nil) != strings.Contains(c.answer, "writefile") {
			t.Errorf("%q: reported as not run: %q", c.answer, unrun)
		}
	}
}

func TestAHintDoesNotLeadToAForbiddenFunction(t *testing.T) {
	for rule, isGiven := range map[string]bool{"check.Forbid(`battleship`, `*`)": false, "check.Allow(`battleship`, `Randi`)": false, "check.Forbid(`math`, `*`)": true} {
		n := inNotebook(t, "//salvo:setup rules\ncheck.Answer(`x`, `X`)\n"+rule)
		answer := errorText(n.run(t.Context(), sessionCell("//salvo:answer x\nX := mean([]int{1})"), nil))
		for _, shown := range []string{answer, n.execute(sessionCell("//salvo:test t 1\nX == 1"))} {
			if !strings.Contains(shown, "undefined: mean") || strings.Contains(shown, "battleship.Stats") != isGiven {
				t.Errorf("under %s:\n%s", rule, shown)
			}
		}
	}
}

func TestTheStubSaysToDeleteItself(t *testing.T) {
	err := inNotebook(t).run(t.Context(), sessionCell("//salvo:answer x\npanic(`not answered yet`)\nX := 1"), nil)
	if shown := errorText(err); !strings.Contains(shown, "delete its line") {
		t.Error(shown)
	}
}

func TestATestDoesNotBlameAnErrorThatHasBeenMended(t *testing.T) {
	const x, y, testX, testY = "//salvo:answer x\n", "//salvo:answer y\nY := X", "//salvo:test tx 1\nX == 1", "//salvo:test ty 1\nY == 1"
	for says, cells := range map[string][]string{
		"you have declared x":              {x + "X := zeros", x + "x := 1", testX},
		"X is not defined":                 {x + "X := zeros", x + "X := ones", x + "z := 1", testX},
		"last ran: run it again":           {x + "X := zeros", y, x + "X := 1", testY},
		"did not compile when it last ran": {x + "X := zeros", "zeros := 1", testX},
		"no cell with that header has run": {testX},
		"line 2: undefined: stillNotHere":  {x + "X := stillNotHere", y, y, testX},
	} {
		n := inNotebook(t, append([]string{"//salvo:setup rules\ncheck.Answer(`x`, `X`)\ncheck.Answer(`y`, `Y`)"}, cells[:len(cells)-1]...)...)
		if shown := n.execute(sessionCell(cells[len(cells)-1])); !strings.Contains(shown, says) || strings.Contains(shown, "zeros") {
			t.Errorf("want %q in:\n%s", says, shown)
		}
	}
}

func TestAVariableThatRestsOnAForbiddenNameIsListed(t *testing.T) {
	g := expectAlike(t, "t:failed", "does not allow math.Abs", "//salvo:setup rules\ncheck.Answer(`x`, `X`)\ncheck.Forbid(`math`, `Abs`)",
		"//salvo:answer x\nX := math.Abs(1)", "//salvo:test t 1\nX == 1")
	if len(g.checks[0].Review) != 1 {
		t.Errorf("the review is %q", g.checks[0].Review)
	}
}

func TestARequiredNameMayStandForAVariableOfItsType(t *testing.T) {
	n := inNotebook(t, "//salvo:setup rules\ncheck.Answer(`f`, `F`)\ncheck.Answer(`board`, `Board`)",
		"//salvo:answer f\nfunc F(b battleship.Board) int { return Board.At(1, 1) }")
	if shown := n.execute(sessionCell("//salvo:test t 1\nF(battleship.Board{}) == 0")); !strings.Contains(shown, "did you mean b?") {
		t.Errorf("the parameter is not suggested:\n%s", shown)
	}
}

func TestASumThatIsNotStartedAfreshIsNamed(t *testing.T) {
	const x, says = "//salvo:answer x\n", "an earlier run of its answer"
	for _, c := range []struct {
		cells []string
		named bool
	}{
		{[]string{x + "X := 0\nX += 2", x + "X += 2"}, true},
		{[]string{"sum := 0", x + "sum += 2\nX := sum", x + "sum += 2\nX := sum"}, true},
		{[]string{x + "sum := 0\nsum += 3\nX := sum", x + "sum := 0\nsum += 3\nX := sum"}, false},
		{[]string{x + "func f() int { return 3 }\nX := f()", x + "func f() int { return 3 }\nX := f()"}, false},
	} {
		n := inNotebook(t, append([]string{"//salvo:setup rules\ncheck.Answer(`x`, `X`)"}, c.cells...)...)
		if shown := n.execute(sessionCell("//salvo:test t 1\ncheck.Equal(`X`, X, 2)")); strings.Contains(shown, says) != c.named {
			t.Errorf("after %q:\n%s", c.cells, shown)
		}
	}
}

func TestARefusedLineCostsOnlyItself(t *testing.T) {
	expectAlike(t, "t:passed", "", "//salvo:setup rules\nn := 0", "//salvo:answer x\nimport \"io\"\nn++\n%time n++\nio.EOF = nil\nX := n", "//salvo:test t 1\nimport \"io\"\nX == 2 && io.EOF != nil")
}

func TestTheLibrarysVariablesCannotBeAssigned(t *testing.T) {
	const test = "//salvo:test t 1\nA() == 1"
	for code, name := range map[string]string{
		"io.EOF = nil":                          "io.EOF",
		"(io.EOF), _ = nil, 1":                  "io.EOF",
		"p := &io.EOF; *p = nil":                "io.EOF",
		"for _, io.EOF = range []error{nil} {}": "io.EOF",
		"func() { os.Stdout = nil }()":          "os.Stdout",
		"*time.UTC = time.Location{}":           "time.UTC",
		"unicode.Upper.R16[0].Lo++":             "unicode.Upper",
	} {
		expectAlike(t, "t:blocked", name+" belongs to the library", "//salvo:answer a\nimport (\"io\"; \"unicode\")\nfunc A() int { "+code+"; return 1 }", test)
	}
	expectAlike(t, "t:passed", "", "//salvo:answer a\nimport \"io\"\nfunc A() int { err, c := io.EOF, battleship.Coord{}; err, c.X = nil, 1; _ = &err; return c.X }", test)
}

func TestChangesToSharedDataAreReported(t *testing.T) {
	const setUp = "//salvo:setup rules\ndata, table, big := []int{3, 1, 2}, map[string]*int{\"a\": new(1)}, make([]byte, 300_000)\nref := func() int { return 6 }"
	const test = "//salvo:test t 1\n" + `check.Run("twice", 1, func() { check.True(Sum(data) >= 0, ""); check.True(Sum(data) >= 0, "") })`
	for body, want := range map[string]string{
		"_ = xs[0] + *table[\"a\"] + ref()":      "[]",
		"xs = nil":                               "[]",
		"data = nil":                             "[{data false false}]",
		"clear(xs)":                              "[{data false false}]",
		"slices.Sort(xs)":                        "[{data false true}]",
		"xs[0] = -xs[0]":                         "[{data false false}]", // the second call undoes it
		"*table[\"a\"] = 0":                      "[{table false false}]",
		"big[len(big)-1] = 1":                    "[{big false false}]",
		"ref = func() int { return 0 }":          "[{ref false false}]",
		"t := unicode.Ogham; t.LatinOffset ^= 1": "[{unicode.Ogham true false}]",
	} {
		g := inBatch(t, setUp, "//salvo:answer a\nimport \"unicode\"\nfunc Sum(xs []int) int { "+body+"; return 0 }", test)
		if got := fmt.Sprint(g.replies[2].Changes); got != want || statuses(g.checks) != "twice:passed" {
			t.Errorf("%s: the changes are %s, want %s\n%s", body, got, want, said(g.checks))
		}
	}
	// The set-up's variable is watched even when the student's has taken its name.
	g := inBatch(t, setUp, "//salvo:answer a\ndata := 1\nfunc Sum(xs []int) int { clear(xs); return 0 }", test)
	if len(g.replies[2].Changes) != 1 {
		t.Errorf("behind a namesake, the changes are %v", g.replies[2].Changes)
	}
}
