package hint_test

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/diag/hint"
	"github.com/salvo-notebook/salvo/internal/host"
	"github.com/salvo-notebook/salvo/internal/library"
	"github.com/salvo-notebook/salvo/internal/session"
)

const workspace = `xs, ys, es := []float64{3, 0, 3, 1}, []float64{1, 2, 3, 4}, []float64{1, 1, 1, 1}
x, y, n, hits, ok, p, q := 0.25, 2.0, 3, 17.0, true, true, false
text, other, words := "1.5", ".", []string{"a", "b"}
grid, rows := [][]int{{1, 2, 3}}, [][]int{{2, 1}, {1, 5}}
f := func(x float64) float64 { return 2 * x }
var b battleship.Board
`

// runAfterWorkspace runs code in a new session that has the variables which the hints speak of.
func runAfterWorkspace(t *testing.T, code string) (session.Result, error) {
	t.Helper()
	s := session.New(library.Library{}, session.Options{Env: host.New()})
	if _, err := s.Run(t.Context(), session.Cell{Name: "cell 1", Code: workspace}); err != nil {
		t.Fatal(err)
	}
	return s.Run(t.Context(), session.Cell{Name: "cell 2", Code: code})
}

func hintOn(t *testing.T, code string) string {
	t.Helper()
	_, err := runAfterWorkspace(t, code)
	failure, ok := errors.AsType[*diag.Error](err)
	if !ok || failure.Kind != diag.Compile {
		t.Errorf("%s: got %v, want a compile error", code, err)
		return ""
	}
	return failure.Diagnostics[0].Hint
}

// A snippet is Go that a hint gives. In its cell, @ stands for the snippet.
type snippet struct{ cell, want string }

func gives(want string) snippet     { return snippet{"@", want} }
func leaves(e, want string) snippet { return snippet{"@\n" + e, want} }

// compiles is for a snippet that would draw, wait, or touch a file.
var compiles = snippet{"func unused() {\n@\n}\n1", "1"}

var snippets = map[string]snippet{
	"time.Sleep(500 * time.Millisecond)":         compiles,
	`os.WriteFile("a.txt", []byte(text), 0o644)`: compiles,
	`os.ReadFile("a.txt")`:                       compiles,
	`fmt.Sprintf("%T", x)`:                       gives("float64"),
	"fmt.Scan(&x)":                               compiles,
	"fmt.Println(x)":                             compiles,
	"display.Show(x)":                            compiles,
	`fmt.Printf("%v hits\n", hits)`:              compiles,
	`if !ok { panic("what went wrong") }`:        leaves("ok", "true"),

	"battleship.Randi(n)": {"n = 1\n@", "1"},
	"rand.Float64()":      {"@ < 1", "true"},
	"rand.NormFloat64()":  compiles,
	"rand.Perm(n)":        {"slices.Sorted(slices.Values(@))", "[0 1 2]"},
	"battleship.Seed(1)":  compiles,

	"a % b":             {"a, b := -1, 3\n@", "-1"},
	"(a%b + b) % b":     {"a, b := -1, 3\n@", "2"},
	"math.Trunc(x)":     {"x = -1.5\n@", "-1"},
	"int(x)":            {"x = -1.5\n@", "-1"},
	"cmp.Compare(x, 0)": gives("1"),
	"math.Pow(x, y)":    gives("0.0625"),
	"math.Inf(1)":       gives("+Inf"),
	"math.NaN()":        gives("NaN"),
	"math.IsNaN(x)":     gives("false"),
	"math.IsInf(x, 0)":  {"x = math.Inf(-1)\n@", "true"},
	"x != 0":            gives("true"),
	"p != q":            gives("true"),
	"f := 1; for i := 2; i <= n; i++ { f *= i }": leaves("f", "6"),

	"make([]float64, n)":                    gives("[0 0 0]"),
	"var grid [10][10]int":                  leaves("grid[9][9]", "0"),
	"slices.Repeat([]float64{1}, n)":        gives("[1 1 1]"),
	"slices.Repeat([]bool{true}, n)":        gives("[true true true]"),
	"math.Pow(battleship.Stats(xs).Std, 2)": gives("2.25"),
	"len(xs)":                               gives("4"),
	"len(grid[0])":                          gives("3"),
	"b.Size()":                              gives("10 10"),
	"len(xs) == 0":                          gives("false"),
	"xs[len(xs)-1]":                         gives("1"),
	"battleship.Stats(xs)":                  {"@.Median", "2"},
	"!slices.Contains(xs, 0)":               gives("false"),
	"slices.Contains(xs, x)":                {"x = 3\n@", "true"},
	"slices.Index(xs, x)":                   {"x = 1\n@", "3"},
	"slices.Reverse(xs)":                    leaves("xs", "[1 3 0 3]"),
	"slices.Concat(xs, ys)":                 gives("[3 0 3 1 1 2 3 4]"),

	"slices.SortFunc(rows, slices.Compare)":                             leaves("rows", "[[1 5] [2 1]]"),
	"slices.Compact(slices.Sorted(slices.Values(xs)))":                  gives("[0 1 3]"),
	"slices.ContainsFunc(xs, func(x float64) bool { return x != 0 })":   gives("true"),
	"var eye [3][3]float64; for i := range eye { eye[i][i] = 1 }":       leaves("eye", "[[1 0 0] [0 1 0] [0 0 1]]"),
	"for i := range n { xs = append(xs, float64(i)) }":                  {"xs = nil\n@\nxs", "[0 1 2]"},
	"for i := first; i <= last; i++ { xs = append(xs, i) }":             {"xs, first, last := []int{}, 2, 4\n@\nxs", "[2 3 4]"},
	"sum := 0.0; for _, x := range xs { sum += x }":                     leaves("sum", "7"),
	"product := 1.0; for _, x := range xs { product *= x }":             {"xs = ys\n@\nproduct", "24"},
	"dot := 0.0; for i := range xs { dot += xs[i] * ys[i] }":            leaves("dot", "16"),
	"count := 0; for _, x := range xs { if x != 0 { count++ } }":        leaves("count", "3"),
	"counts := map[float64]int{}; for _, x := range xs { counts[x]++ }": leaves("counts", "map[0:1 1:1 3:2]"),
	"for i, x := range xs { ys[i] = f(x) }":                             leaves("ys", "[6 0 6 2]"),

	"sums := slices.Clone(xs); for i := 1; i < len(sums); i++ { sums[i] += sums[i-1] }":          leaves("sums", "[3 3 6 7]"),
	"var steps []float64; for i := 1; i < len(xs); i++ { steps = append(steps, xs[i]-xs[i-1]) }": leaves("steps", "[-3 3 -2]"),

	"fmt.Sprint(x)":                          gives("0.25"),
	`fmt.Sprintf("%.2f", x)`:                 gives("0.25"),
	"x, err := strconv.ParseFloat(text, 64)": leaves("x", "1.5"),
	`text + "!"`:                             gives("1.5!"),
	"strings.EqualFold(text, other)":         {"text, other = `Ab`, `aB`\n@", "true"},
	"strings.ToUpper(text)":                  {"text = `Ab`\n@", "AB"},
	"strings.ToLower(text)":                  {"text = `Ab`\n@", "ab"},
	`strings.Split(text, ",")`:               {"text = `a,b`\n@", "[a b]"},
	`strings.Join(words, ",")`:               gives("a,b"),
	`strings.ReplaceAll(text, "old", "new")`: {"text = `old old`\n@", "new new"},
	"strings.TrimSpace(text)":                {"text = ` a `\n@", "a"},
	"strings.Contains(text, other)":          gives("true"),
	"strings.Index(text, other)":             gives("1"),
}

var (
	// Snippets with nothing to check but that they compile.
	plainCalls  = regexp.MustCompile(`plot\.[^ (]+\((?:[^()]|\([^()]*\))*\)(?:\.\w+\([^()]*\))*|math\.\w+\(x(?:, y)?\)`)
	looksLikeGo = regexp.MustCompile(`\w[(\[]|\w := `)
)

func TestTheGoInHintsIsRight(t *testing.T) {
	for code, s := range snippets {
		result, err := runAfterWorkspace(t, strings.Replace(s.cell, "@", code, 1))
		if got := strings.TrimSpace(fmt.Sprintln(result.Values...)); err != nil || got != s.want || len(result.Warnings) > 0 {
			t.Errorf("%s: got %s, %v, %v; want %s", code, got, result.Warnings, err, s.want)
		}
	}
}

func TestEachForeignNameGetsGoThatIsTested(t *testing.T) {
	longestFirst := slices.SortedFunc(maps.Keys(snippets), func(a, b string) int { return len(b) - len(a) })
	for names, advice := range hint.ForeignNames {
		for name := range strings.FieldsSeq(names) {
			want := strings.ReplaceAll(advice, "$Name", strings.ToUpper(name[:1])+name[1:])
			// These three mean a variable or a package here.
			if name != "grid" && name != "display" && name != "log" {
				if got := hintOn(t, name+"(xs)"); got != want {
					t.Errorf("%s: got the hint %q, want %q", name, got, want)
				}
			}
			if strings.Contains(want, " … ") { // a pattern to fill in
				continue
			}
			for _, code := range longestFirst {
				want = strings.ReplaceAll(want, code, "")
			}
			for _, code := range plainCalls.FindAllString(want, -1) {
				if _, err := runAfterWorkspace(t, strings.Replace(compiles.cell, "@", code, 1)); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
			if rest := plainCalls.ReplaceAllString(want, ""); looksLikeGo.MatchString(rest) {
				t.Errorf("%s: no snippet tests %q", name, rest)
			}
		}
	}
}

func TestMATLABsCommandsAndRangesGetTheirGo(t *testing.T) {
	for want, cells := range map[string][]string{
		"%who":                           {"who", "whos", "whos xs", "who;"},
		"%time":                          {"tic", "toc", "elapsed := toc"},
		"not needed":                     {"clc", "clf", "clear", "clear all", "close all", "figure", "figure(1)", "grid on", "colorbar", "format long", "drawnow"},
		"more series":                    {"hold on", "hold off;", "hold"},
		"XLim":                           {"axis equal"},
		"time.Sleep":                     {"pause", "pause(0.5)", "pause 1"},
		"os.ReadFile":                    {"load data.mat", "save results"},
		"slices.ContainsFunc":            {"if any(xs) { n++ }"},
		"slices.Repeat([]bool{true}, n)": {"true(1, 3)"},
		"the variance":                   {"var(xs)", "v := var(xs)"},
		"slices.Sort":                    {"sort(xs)"},
		"math.Log(x)":                    {"log(x)"},
		"panic(":                         {`error("no")`},
		"no ranges of numbers":           {"1:10", "1:n", "0:0.1:1", "10:-1:1;", "(1:10)", "[1:10]", "v := 1:10", "v = 0:0.1:2*n", "v := 1:len(xs)", "v := [1:n]"},
		"must end in a comma":            {"m := map[int]int{\n1: 2\n}"},
		"move it above":                  {"shoot(1, 2)", "func mine() { shoot(1, 2) }", "shots := 0\nshoot(shots)", "word(1)"},
		"move that one up":               {"battleship.Play(shoot, b, 1)"},
	} {
		for _, code := range cells {
			if got := hintOn(t, code); !strings.Contains(got, want) {
				t.Errorf("%s: got the hint %q, want %q in it", code, got, want)
			}
		}
	}
}
