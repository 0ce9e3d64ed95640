package hint_test

import (
	"strings"
	"testing"
)

const game = "g, _ := battleship.NewGame(battleship.Rules{}, battleship.ExampleBoard())\nc := battleship.Coord{X: 1, Y: 2}\n"

func wantHints(t *testing.T, cases map[string][]string) {
	t.Helper()
	for want, cells := range cases {
		for _, code := range cells {
			if got := hintOn(t, game+code); !strings.Contains(got, want) {
				t.Errorf("%s: got the hint %q, want %q in it", code, got, want)
			}
		}
	}
}

func TestAGuessAtTheLibraryLeadsToWhatItHas(t *testing.T) {
	wantHints(t, map[string][]string{
		"At(x, y) to read":           {"b.Get(1, 2)", "b.Value(1, 2)", "b.Copy()"},
		"Tried(x, y) to ask":         {"g.Fired(1, 2)", "g.Shoot(1, 2)"},
		"did you mean RandomCoord?":  {"g.RandomCord()"},
		"X, its column":              {"c.Row"},
		"false after a miss":         {"g.Fire(1, 2).Miss"},
		"N, Mean, Std":               {"battleship.Stats(xs).Stdev"},
		`XLabel("…") and YLabel`:     {`plot.Hist(xs).Label("a")`},
		"g.Fire(…)":                  {"Fire(1, 2)", "battleship.Fire(1, 2)"},
		"b.Set(…)":                   {"Set(1, 2, 3)"},
		"methods of a figure":        {`Title("a")`, `plot.XLabel("a")`},
		`.Title("…")`:                {`plot.Hist(xs).Title = "a"`, "plot.Histogram(xs)"},
		"battleship.Stats(ys) has":   {"battleship.Mean(ys)", "math.Std(ys)", "average(ys)"},
		"battleship.Stats(ys).Mean":  {"Mean := 1.0\nMean(ys)"},
		"add up in a loop":           {"Sum(xs)", "slices.Sum(xs)"},
		"function of your own":       {"Sum(xs)", "Rand()"},
		"mean battleship.Randi?":     {"rand.Randi(10)"},
		"mean plot.Hist?":            {"battleship.Hist(xs)"},
		"water is 0":                 {"battleship.Water"},
		"a board's Set writes it":    {"battleship.Hit(1, 2)"},
		":= or =":                    {"copy(b)", "slices.Clone(b)"},
		"%grade":                     {"grade", "grade()"},
		"write max(1, c.X - n + 1)":  {"math.Max(1, c.X-n+1)"},
		"write min(n, 0)":            {"math.Min(n, 0)"},
		"write float64(n)":           {"math.Max(n, x)", "math.Max(n, 0.5)"},
		"end this one in the dot":    {"plot.Hist(xs) ...\n.Title(\"a\")"},
		"a % b":                      {"math.Mod(n, 2)", "if (n+1) mod 2 == 0 {}"},
		"a product needs its sign":   {"2(n+1)", "(x-y)(x-y)"},
		"fmt.Printf prints":          {`fmt.Fprintf("%d", n)`},
		"g.Tried(…)":                 {"g.Tried[1][2]"},
		"one element is lengths[…]":  {"lengths := []int{5}\nCheckSpaces(b, lengths, c, 1)"},
		"its type after its name":    {"func place(b, n) {}"},
		"xMin, xMax := get_limits(…": {"[xMin, xMax] = get_limits(b, c)"},
	})
}

func TestValuesInTheWrongOrderAreToldTheRightOne(t *testing.T) {
	wantHints(t, map[string][]string{
		"takes (b battleship.Board, length int, start battleship.Coord, ship int)": {"CheckSpaces(b, c, 3, 1)"},
		"(battleship.Board, bool)": {
			"ok, b = CheckSpaces(b, 3, c, 1)",
			"fits, after := CheckSpaces(b, 3, c, 1)\nif fits { b = after }",
			"func place() (battleship.Board, bool) { return true, b }",
			"place := func() (battleship.Board, bool) { return true, b }",
		},
		// No order would do for these.
		"c.X and c.Y":      {"CheckSpaces(b, c, c, 1)"},
		"true in place of": {"func place() (battleship.Board, bool) { return b, 1 }"},
	})
}
