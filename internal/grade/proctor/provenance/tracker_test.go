package provenance

import (
	"fmt"
	"slices"
	"testing"

	"github.com/salvo-notebook/salvo/internal/host"
	"github.com/salvo-notebook/salvo/internal/library"
	"github.com/salvo-notebook/salvo/internal/session"
)

// tracked runs cells under a tracker, and returns what the last one wrote.
func tracked(t *testing.T, cells ...string) (tracker *Tracker, written []string) {
	t.Helper()
	s := session.New(library.Library{}, session.Options{Env: host.New()})
	tracker = New(s)
	for i, code := range cells {
		run := &Run{Cell: session.Cell{Name: fmt.Sprint("cell ", i+1), Code: code}}
		c := run.Cell
		c.Checked = func(checked *session.Checked) { run.Checked = append(run.Checked, checked) }
		if _, err := s.Run(t.Context(), c); err != nil {
			t.Fatal(err)
		}
		written = tracker.Record(run, true)
	}
	return tracker, written
}

func TestWhatAVariableWasComputedWith(t *testing.T) {
	for _, c := range []struct {
		uses  bool // math.Sqrt
		cells []string
	}{
		{true, []string{"x := math.Sqrt(4)"}},
		{true, []string{"func f() float64 { return math.Sqrt(4) }", "y := f()", "x := y + 1"}},
		{true, []string{"x := make([]float64, 1)\nview := x[:]", "view[0] = math.Sqrt(4)"}},
		{true, []string{"var x float64\nfunc keep(v float64) { x = v }", "keep(math.Sqrt(4))"}},
		{true, []string{"x := map[int]float64{}", "for i := range 3 { x[i] = math.Sqrt(2) }"}},
		{true, []string{"var x float64\nfunc set(p *float64) { *p = math.Sqrt(4) }", "set(&x)"}},
		{true, []string{"x := 2.0", "x := 0.0\nx += math.Sqrt(4)"}},
		{false, []string{"xs := []float64{2, 1}\nfunc least(a []float64) float64 { slices.Sort(a); return a[0] }", "x := least(xs)\nxs[0] = math.Sqrt(4)"}},
		{false, []string{"x := 2.0\ny := math.Sqrt(x)"}},
		{false, []string{"x := math.Sqrt(4)", "x := 2.0"}},
		{false, []string{"x := []float64{2}", "_ = fmt.Sprint(x, math.Sqrt(4))"}},
		{false, []string{"x := []float64{2}\nfunc gap(a []float64, b float64) float64 { return a[0] - b }", "gap(x, math.Sqrt(4))"}},
	} {
		if tracker, _ := tracked(t, c.cells...); tracker.Of("x").Uses("math.Sqrt") != c.uses {
			t.Errorf("%q: x uses math.Sqrt is %v, want %v", c.cells, !c.uses, c.uses)
		}
	}
}

func TestAHelperThatOnlyReadsAListDoesNotComputeIt(t *testing.T) {
	for body, mayWrite := range map[string]bool{
		"for _, p := range xs { v += p }":                         false,
		"if xs != nil { v = xs[len(xs)-1] * -xs[0] }":             false,
		"s := append([]float64(nil), xs...); s[0] = v":            false,
		"s := make([]float64, 1); copy(s, xs[:1]); s[0] = v":      false,
		"if len(xs) > 0 { use(xs[1:], slices.Max(xs)) }":          false,
		"fmt.Sprint(first(xs))":                                   false,
		"xs[0] = v":                                               true,
		"(xs[:1])[0]++":                                           true,
		"s := xs; s[0] = v":                                       true,
		"p := &xs[0]; *p = v":                                     true,
		"copy(xs, []float64{v})":                                  true,
		"_ = append(xs[:0], v)":                                   true,
		"for _, xs[0] = range []float64{v} {}":                    true,
		"fill(xs, v); v = xs[0]":                                  true,
		"func() { slices.Replace(xs, 0, 1, v) }(); _ = first(xs)": true,
	} {
		tracker, _ := tracked(t, "func first(xs []float64) float64 { return xs[0] }\nfunc fill(xs []float64, v float64) { xs[0] = v }\n"+
			"func use(xs []float64, v float64) { "+body+" }\nx := []float64{1}\nuse(x, math.Sqrt(4))")
		if tracker.Of("x").Uses("math.Sqrt") != mayWrite {
			t.Errorf("%s: x rests on the argument is %v, want %v", body, !mayWrite, mayWrite)
		}
	}
}

func TestWhatACellWrote(t *testing.T) {
	const variables = "a, b, m := []int{1}, 2, map[int]*int{}\nfor i := range 50 { m[i] = &b }\nfunc grow() { a[0]++ }"
	for code, want := range map[string][]string{
		"_ = fmt.Sprint(a, len(m))": nil,
		"grow()":                    {"a"},
		"c := a":                    {"c"},
		"*m[3] = 9":                 {"b", "m"},
	} {
		if _, got := tracked(t, variables, code); !slices.Equal(got, want) {
			t.Errorf("%s wrote %q, want %q", code, got, want)
		}
	}
}

func TestLoopsAndCallSites(t *testing.T) {
	tracker, _ := tracked(t, `func leaf() {}
func twice() { leaf(); leaf() }
func down(n int) { if n > 0 { down(n - 1) } }
func f() {
	for range 2 { twice() }
	for i := 0; i < 2; i++ { down(i) }
again:
	if twice(); false { goto again }
}`)
	var got []string
	for _, l := range tracker.Loops("f") {
		got = append(got, fmt.Sprint(l.Kind, ":", l.Line, ":", l.Uses("leaf")))
	}
	if want := []string{"recursion:3:false", "range:5:true", "for:6:false", "goto:8:true"}; !slices.Equal(got, want) {
		t.Errorf("the loops are %q, want %q", got, want)
	}
	if n := tracker.CallSites("f", "leaf"); n != 4 {
		t.Errorf("%d ways lead from f to leaf, want 4", n)
	}
}

func TestAClosureCountsLikeAHelper(t *testing.T) {
	const body = "for range 2 { try() }; try(); try() }"
	for _, code := range []string{
		"func try() { leaf() }\nfunc f() { " + body,
		"try := func() { leaf() }\nfunc f() { " + body,
		"func f() { try := func() { leaf() }; " + body,
		"func f() { other := leaf; var try = other; " + body,
	} {
		tracker, _ := tracked(t, "func leaf() {}", code)
		if loops, sites := tracker.Loops("f"), tracker.CallSites("f", "leaf"); len(loops) != 1 || !loops[0].Uses("leaf") || sites != 3 {
			t.Errorf("%s: %d call sites and the loops %v, want 3 and one that uses leaf", code, sites, loops)
		}
	}
}

func TestChangedInputs(t *testing.T) {
	tracker, _ := tracked(t, "a, b, c := 1, 2, 3\nfunc readB() int { return b }", "x := a + readB()", "b, c = 5, 6")
	if got := tracker.ChangedInputs("x"); !slices.Equal(got, []string{"b"}) {
		t.Errorf("the changed inputs of x are %q, want b", got)
	}
}
