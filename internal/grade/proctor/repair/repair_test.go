package repair

import (
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/library"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

func editsOf(code string) []Edit {
	view := session.New(library.Library{}, session.Options{}).View(code)
	return Edits(Source{code, view.File, view.Syntax, view.Info})
}

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		slip               verdict.Slip
		code, has, subject string
	}{
		{verdict.Swapped, "x, y := 1, 2\nn := 3 * x", "n := 3 * y", "3 * x"},
		{verdict.Swapped, "xmax, ymax := 1, 2\nn := xmax", "n := ymax", "n := xmax"},
		{verdict.Swapped, "row, col := 1, 2\nn := -row", "n := -col", "-row"},
		{verdict.Swapped, "var b battleship.Board\nfor i := range 3 { b.Set(1, i, 7) }", "b.Set(i, 1, 7)", "b.Set(1, i, 7)"},
		{verdict.Swapped, "c := battleship.RandomCoord()\nok := c.X > 1", "c.Y > 1", "c.X > 1"},
		{verdict.Swapped, "var a [3][3]int\ni, j := 1, 2\na[i][j]++", "a[j][i]++", "a[i][j]"},
		{verdict.IndexForValue, "xs, n := []int{7}, 0\nfor v := range xs { n += v }", "for _, v := range xs", "for v := range xs"},
		{verdict.IndexForValue, "xs, n := []int{7}, 0\nfor v, i := range xs { n += v - i }", "for i, v := range xs", "for v, i := range xs"},
		{verdict.Shadowed, "n := 0\nfor range 3 { n := n + 1 }", "{ n = n + 1 }", "n := n + 1"},
		{verdict.Shadowed, "func f(ok bool) { if !ok { _, ok := map[int]int{}[1] } }", "_, ok = map", "_, ok := map[int]int{}[1]"},
		{verdict.Overwritten, "n := 0\nfor i := range 3 { n = i * i }", "{ n += i * i }", "n = i * i"},
		{verdict.OffByOne, "for i := 0; i < 5; i++ {}", "i < ((5)+1)", "i < 5"},
		{verdict.OffByOne, "n := rand.Intn(10)", "n := ((rand.Intn(10))+1)", "n := rand.Intn(10)"},
		{verdict.OffByOne, "xs := []int{7}\nn := float64(len(xs))\nm := 7 / (n - 1)", "7 / (((n - 1))+1)", "7 / (n - 1)"},
		{verdict.OffByOne, "var xs, ys []int\nx := xs[1]\ny := ys[1]", "xs[((1)-1)]\ny := ys[((1)-1)]", "xs[1] and ys[1]"},
		{verdict.OffByOne, "var xs, ys []int\nn := xs[len(xs)] + ys[len(ys)]", "xs[((len(xs))-1)] + ys[((len(ys))-1)]", "xs[len(xs)] and ys[len(ys)]"},
		{verdict.OffByOne, "var cs [][]int\nn := cs[1][0] + cs[1][1]", "cs[((1)-1)][0] + cs[((1)-1)][1]", "cs[1]"},
		{verdict.OffByOne, "var xs []int\nif len(xs) > 1 {}", "> ((1)-1)", "len(xs) > 1"},
		{verdict.OffByOne, "for i := 1; i <= 3; i++ {}\nfor i := 1; i <= 3; i++ {}", "((3)-1); i++ {}\nfor i := ((1)-1); i <= ((3)-1)", "i := 1; i <= 3"},
		{verdict.OffByOne, "for i := 1; i < 3; i++ {}\nfor i := 1; i < 3; i++ {}", "((1)-1); i < 3; i++ {}\nfor i := ((1)-1); i < 3", "i := 1; i < 3"},
		{verdict.OffByOne, "x, y := 1, 2\nif x < 0 || y < 0 {}", "x < ((0)+1) || y < ((0)+1)", "x < 0 and y < 0"},
		{verdict.IntegerDivision, "a, b := 1, 2\nx := float64(100*a/b)", "float64(((float64(100)*float64(a))/float64(b)))", "100*a/b"},
		{verdict.NotReset, "a, b := 0, 1\nfor range 3 { a++; b++ }", "{a, b = 0, 1; a++", "a, b"},
		{verdict.NotReset, "var seen [3]bool\nfunc f() { seen[0] = true }", "{seen = *new([3]bool); seen[0]", "seen"},
		{verdict.NotReset, "var seen [3]bool\nfunc mark() { seen[0] = true }\nfunc play() { mark() }", "{seen = *new([3]bool); mark()", "seen"},
		{verdict.OffByOne, "if battleship.Randi(2) == 0 {}", "== ((0)+1)", "battleship.Randi(2) == 0"},
		{verdict.NotReset, "n := rand.Intn(6)\nfor range 3 { fmt.Println(n) }", "{n = rand.Intn(6); fmt", "n"},
	} {
		edits := editsOf(c.code)
		if !slices.ContainsFunc(edits, func(e Edit) bool {
			return e.Slip == c.slip && e.Subject == c.subject && strings.Contains(e.Code, c.has)
		}) {
			t.Errorf("%q: no edit of %q gives %q: %+v", c.code, c.subject, c.has, edits)
		}
	}
}

func TestCodeWithNothingToChange(t *testing.T) {
	for _, code := range []string{"", "import \"fmt\"", "s := \"a\"\nfor range s { fmt.Println(s) }", "func f()", "undefined(x, y)\nfor { z := w; for { z++ } }"} {
		for _, e := range editsOf(code) {
			if e.Slip != verdict.NotReset {
				t.Errorf("%q gave %+v", code, e)
			}
		}
	}
}

func TestSwitchingAConditionOffIsNoRepair(t *testing.T) {
	for code, never := range map[string]string{
		"var b battleship.Board\nif b.At(1, 1) > 0 {}":       "((0)-1)",
		"var v int\nif v != -999 {}":                         "((-999)",
		"var v int\nif v == battleship.Hit {}":               "((battleship.Hit)",
		"var h, low float64\nif h < low {}":                  "((low)",
		"var xs []int\nif len(xs) > 0 {}":                    "((0)",
		"var xs []int\nif len(xs) < 1 {}":                    "((1)",
		"var dir int\ndir = 1\ndir = 2\nif dir == 1 {}":      "== ((1)",
		"var m int\nfor v := range 3 { if v > m { m = v } }": "+=",
		"if rand.Float64() < 0.5 {}":                         "((0.5)",
		"if battleship.Randi(2) == 1 {}":                     "((1)-1)",
		"if rand.Intn(2) == 1 {}":                            "((1)+1)",
		"if battleship.Randi(2) == 2 {}":                     "Randi(((2)-1))",
	} {
		for _, e := range editsOf(code) {
			if strings.Contains(e.Code, never) {
				t.Errorf("%q is changed to %q", code, e.Code)
			}
		}
	}
}
