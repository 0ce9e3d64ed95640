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

func TestHabitsThatTheParserReportsAsSomethingElse(t *testing.T) {
	wantHints(t, map[string][]string{
		`write that in place of "end"`:  {"if true {\n\tn++\nend", "func f() {\n\tif true {\n\t\tn++\n\tend\nend", "for range 3 {\nif true {\nn++\nend;\n}"},
		"a comment starts with //":      {"k := 0 % don't count", "k := 0 %ship's"},
		"math.Round((x + y)*100) / 100": {"round(x+y, 2)", "Round(x+y, 2)"},
		"by the indentation":            {"if true {\n\tn++ // to the\n\t// end\nn--"},
	})
}

func TestAGuessAtTheLibraryLeadsToWhatItHas(t *testing.T) {
	wantHints(t, map[string][]string{
		"At(x, y) to read":                   {"b.Get(1, 2)", "b.Value(1, 2)", "b.Copy()"},
		"Tried(x, y) to ask":                 {"g.Fired(1, 2)", "g.Shoot(1, 2)"},
		"hit := g.Fire(x, y).Hit":            {"g.Hit", "g.hit(1, 2)"},
		"did you mean RandomCoord?":          {"g.RandomCord()"},
		"X, its column":                      {"c.Row"},
		"false after a miss":                 {"g.Fire(1, 2).Miss"},
		"N, Mean, Std":                       {"battleship.Stats(xs).Stdev"},
		`XLabel("…") and YLabel`:             {`plot.Hist(xs).Label("a")`},
		"g.Fire(…)":                          {"Fire(1, 2)", "battleship.Fire(1, 2)"},
		"b.Set(…)":                           {"Set(1, 2, 3)"},
		"methods of a figure":                {`Title("a")`, `plot.XLabel("a")`},
		`.Title("…")`:                        {`plot.Hist(xs).Title = "a"`, "plot.Histogram(xs)"},
		"battleship.Stats(ys) has":           {"battleship.Mean(ys)", "math.Std(ys)", "average(ys)"},
		"battleship.Stats(ys).Mean":          {"Mean := 1.0\nMean(ys)"},
		"add up in a loop":                   {"Sum(xs)", "slices.Sum(xs)"},
		"function of your own":               {"Sum(xs)", "Rand()"},
		"mean battleship.Randi?":             {"rand.Randi(10)"},
		"mean plot.Hist?":                    {"battleship.Hist(xs)"},
		"water is 0":                         {"battleship.Water"},
		"a board's Set writes it":            {"battleship.Hit(1, 2)"},
		":= or =":                            {"copy(b)", "slices.Clone(b)"},
		"%grade":                             {"grade", "grade()"},
		"write max(1, c.X - n + 1)":          {"math.Max(1, c.X-n+1)"},
		"write min(n, 10 - 3 + 1)":           {"math.Min(n, 10-3+1)"},
		`"default:"`:                         {"switch n {\ncase 1:\notherwise:\nn++\n}"},
		"must end in a colon":                {"switch n {\ncase 1\nn++\n}", "switch n {\ndefault\nn++\n}"},
		"no braces: case 1, 2:":              {"switch n {\ncase {1, 2}:\nn++\n}"},
		"giving it [3][3]bool{}":             {"var seen [3][3]bool\nseen = false"},
		"Set(x, y, battleship.Hit)":          {"b = battleship.Hit"},
		"semicolon between them":             {"x = 1, y = 2"},
		"write float64(n - 1)":               {"n = math.Abs(n-1)"},
		"is one number":                      {"n[1] = 2"},
		"takes nothing":                      {"x = rand.Float64(10)", "n = rand.Float64(10)"},
		"sum := 0; for":                      {"ns := []int{1}\nsum(ns)", "xs := []int{1}\nsum(xs)"},
		"first make one of ns":               {"ns := []int{1}\nmean(ns)"},
		"write xs[n-1] if n counts from 1":   {"xs(n)"},
		"&&":                                 {"ok := true\nif ok == 1 & ok == 1 {}"},
		"its Set(n, 2, …)":                   {"b.At(n, 2) := 3"},
		"gives only the value":               {"m, i := slices.Max(xs)"},
		"battleship.Play(mine, ":             {"func mine(g *battleship.Game) {}\nmine(b)"},
		"xs is a whole list":                 {"xs = n / 2"},
		"xs = append(xs, x) adds":            {"xs += x"},
		"one from a to b":                    {"rand.Intn(1, 10)"},
		"write b.Set(n, 2, -999)":            {"if n > 0 { b.At(n, 2) == -999 }"},
		"a single = assigns":                 {"if n > 0 { xs[n + 1] == 2 }"},
		"b.Set(n + 1, …, 3)":                 {"b(c(2), n+1) = 3"},
		"no list around them":                {"min([n, 2])", "max([]int{n, 2})"},
		"int(x) drops":                       {"b.Set(x+n, 1, 1)", "b.At(1, n+x-1)", "xs[x+n]"},
		"write xs[n] if n + 1 counts from 1": {"xs(n+1)"},
		"write xs[n - 1 - 1] if":             {"xs(n-1)"},
		"n is one number, not a list":        {"x = n[1]"},
		"write plot.Line(…), with one list":  {"ns := []int{1}\nplot(ns)"},
		"plot.Scatter(xs, ys)":               {"fs := []float64{1}\nscatter(fs, fs)"},
		"this is a random fraction":          {"b.At(rand.Float64()*10, 1)"},
		"a != 0 && b != 0":                   {"if n & c.X {}", "for (n | c.X) {}", "if !(n & c.X) {}", "if n && c.X {}", "if n != (0 || -999) {}"},
		"n & 1 != 0":                         {"if n & 1 {}"},
		"xs(2:end) is xs[1:len(xs)]":         {"xs = xs[2:end]"},
		"is xs[0:len(xs) - 1]":               {"xs = xs[1:end-1]"},
		"start at n - 1":                     {"xs = xs[n:end]"},
		"has Mean, Std":                      {"battleship.Stats.Mean(xs)"},
		"write min(n, 0)":                    {"math.Min(n, 0)"},
		"write float64(n)":                   {"math.Max(n, x)", "math.Max(n, 0.5)"},
		"end this one in the dot":            {"plot.Hist(xs) ...\n.Title(\"a\")"},
		"a % b":                              {"math.Mod(n, 2)", "if (n+1) mod 2 == 0 {}"},
		"a product needs its sign":           {"2(n+1)", "(x-y)(x-y)"},
		"fmt.Printf prints":                  {`fmt.Fprintf("%d", n)`},
		"g.Tried(…)":                         {"g.Tried[1][2]"},
		"one element is lengths[…]":          {"lengths := []int{5}\nCheckSpaces(b, lengths, c, 1)"},
		"its type after its name":            {"func place(b, n) {}"},
		"xMin, xMax := get_limits(…":         {"[xMin, xMax] = get_limits(b, c)"},
	})
}

func TestAMatrixIsAListOfRows(t *testing.T) {
	wantHints(t, map[string][]string{
		"[][]int{{1, 0}, {-1, 0}}":      {"dirs := [1 0; -1 0]", "dirs := [1, 0; -1, 0];", "dirs := []int{1, 0; -1, 0}", "dirs := [][]int{1 0; -1 0}"},
		"[][]float64{{1, 0.5}, {0, 1}}": {"m := [1 0.5; 0 1]"},
		"[]int{5, 4, 3}":                {"lengths := [5; 4; 3]"},
		"[][]int{{…, …}, {…, …}}":       {"next := [n+1 n; n-1 n]", "m := [[1,0],[0,1]]", "m := {{1,0},{0,1}}", "m := [][]int{[1,0]}", "m := []int{{1,0}}", "m := [][]int{1, 0}", "m := [1 0;\n0 1]", "m := [][]int{{1,0};{0,1}}"},
		"commas between them":           {"m := [][]int{{1 0}}", "m := []int{n n}"},
		"[3][3]int{} is a value":        {"m := [3][3]int"},
		"xs has no rows and columns":    {"xs(1, n)", "xs[0][1]", "xs[n, n]"},
		"[]int{…, …} for a [][]int":     {"var todo [][]int\ntodo = append(todo, [n n])", "var todo [][]int\ntodo = append(todo, {n+1, n})", "var todo [][]int\ntodo = append(todo, n, n)", "var todo [][]int\ntodo = append(todo, (n, n))"},
		"is written []int{…, …}":        {"var todo [][]int\ntodo = append(todo, c)"},
	})
}

func TestAFractionThatAVariableLostIsNotConvertedLater(t *testing.T) {
	wantHints(t, map[string][]string{
		"compute ratio as float64(n) / 7": {"ratio := n / 7\nx = ratio * 100", "ratio := n / 7\np := 100 * ratio\nx = p", "ratio := n / 7\nxs = append(xs, (ratio)*100)"},
		"the result of a division":        {"func pct(a, b int) int { return a / b }\nx = pct(1, 2)"},
		"write float64(k * 100)":          {"k := n\nk = k + 1\nx = k * 100"},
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

func TestHintsThatAreCopiedLeadStraightToTheFix(t *testing.T) {
	wantHints(t, map[string][]string{
		"(battleship.Coord{X: 1, Y: 1})": {
			"if c == battleship.Coord{X: 1, Y: 1} {\nn++\n}",
			"func f() {\nfor n > 0 && c != battleship.Coord{X: 1, Y: 1} {\n}\n}",
			"if battleship.Coord{X: 1, Y: 1} == c {\n}",
		},
		"(battleship.Board{})":              {"if b == battleship.Board{} {\n}"},
		"b.Set(…, …, 3)":                    {"b[n-1][n-1] = 3"},
		"a board has At(x, y)":              {"b[n-1, n-1] = 3"},
		"b.At(…, …)":                        {"b[0][0]"},
		"b.At(c.X - 1, c.Y)":                {"b[c.Y][c.X-1]"},
		"write int(math.Floor(x * 10) + 1)": {"n = math.Floor(x*10) + 1"},
		"write max(n, c.X)":                 {"n = math.Max(n, c.X)"},
		"where it is declared":              {"var HitPercent2 battleship.Results\nbattleship.Stats(HitPercent2)"},
		"a cell is one value":               {"d := {X: 1, Y: 2}", "c = (x, y)", "var d battleship.Coord = {1, 2}"},
		"written with its type":             {"ls := int[5,4]", "ls := []int[5,4]", "ls := []{5,4}", "var ls []int = {5,4}"},
		"[]int{…}, and make":                {"[]int(5, 4)", "[]int(100)"},
		"a value of its own":                {"i := j := 0", "i, j := 0", "i, j := battleship.Randi(10)"},
		"for _, v := range xs":              {"for _, v in range xs {\n}", "for _, v := xs {\n}"},
		"the = before range":                {"for _, v = range xs {\n}"},
		`without the word "end"`:            {"if ok {\nn++\n} end"},
		"set an element with a[…]":          {"var a [3]int\na = append(a, 1)"},
		"not both":                          {"least := 100\nleast = min(least, x)"},
		"parentheses":                       {"b.At[n, n]", "g.Fire[c.X, c.Y].Hit", "b.Set[n, n, 3]", "get_limits[b, c]"},
		"start.Y?":                          {"func f(start battleship.Coord) int { return startY }"},
		"a name is declared":                {"fitsH := true\nfitsV"},
		"another name":                      {"range := n - 1"},
		"[:]":                               {"var a [3]float64\nslices.Max(a)", "var a [3]float64\nbattleship.Stats(a)"},
		"double quotes":                     {"dir := 'h'\ndir == \"h\""},
		"all of the function's results":     {"func place() (battleship.Board, bool) { return b }"},
	})
}

func TestOtherMistakesGetNoHintOfAHabitThatTheyResemble(t *testing.T) {
	for _, code := range []string{
		"xMin, xMax yMin, yMax := get_limits(b, c)",
		"get_limits{b, c}",
		"if b.At{n, n} == 0 {\n}",
		"type pair[K, V any] struct { k K v V }",
		"func double[T ~int](n T) T { return 2 * }",
	} {
		if got := hintOn(t, game+code); got != "" {
			t.Errorf("%s: got the hint %q", code, got)
		}
	}
}
