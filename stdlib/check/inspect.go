package check

import (
	"reflect"
	"slices"

	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/stats"
)

// Get stores what the student's name holds in the variable that into points to.
// It asserts that the type is the same, and blocks the check if the name is undefined.
func Get(name string, into any) { running.Get(name, into) }

// Number returns the student's variable, which may be of any type of number.
func Number(name string) float64 {
	v := running.Value(name)
	x, ok := running.AsNumber(v)
	if !ok {
		Fail("%s has the type %s: expected a number", name, v.Type())
	}
	return x
}

// Numbers returns a copy of the student's slice or array of any type of number.
func Numbers(name string) []float64 { return running.Numbers(name) }

// Percent returns shares as percentages: a list with nothing above 1 is taken to
// hold fractions, and is multiplied by 100.
func Percent(shares []float64) []float64 { return stats.Percent(shares) }

// Uses reports whether the student's function, or the code that computed the
// student's variable, uses target, directly or through helpers. A target is one
// of the notebook's names, a library's ("battleship.GetLimits", "sort.Ints",
// "battleship.Board.Set") or a whole number ("-999").
func Uses(name, target string) bool {
	running.Value(name)
	return running.Notebook().Uses(name, target)
}

// CallSites counts the ways through the source by which the student's function
// from calls target. It tells a loop, which has one, from lines that were copied.
func CallSites(from, target string) int {
	running.Value(from)
	return running.Notebook().CallSites(from, target)
}

// A Loop is a way of repeating in the student's code.
type Loop struct {
	Kind string // "for", "range", "goto" or "recursion"
	In   string // the function, or "" at a cell's top level
	Line int    // in its cell
}

// Loops lists the loops in the code that [Uses] looks at. With targets, it lists
// only those that use all of them.
func Loops(name string, targets ...string) []Loop {
	running.Value(name)
	var loops []Loop
	for _, l := range running.Notebook().Loops(name) {
		if !slices.ContainsFunc(targets, func(target string) bool { return !l.Uses(target) }) {
			loops = append(loops, Loop{l.Kind, l.In, l.Line})
		}
	}
	return loops
}

// A Call is one call of a function. A method's receiver is its first argument.
type Call struct{ Args, Results []any }

// Calls runs f and returns, in order, the calls that it made of a function,
// which is named as for [Uses].
func Calls(target string, f func()) []Call {
	var calls []Call
	running.MustTry(verdict.Trial{Watch: map[string]func(verdict.Call){target: func(c verdict.Call) {
		calls = append(calls, Call{interfaces(c.Args), interfaces(c.Results)})
	}}}, f)
	return calls
}

// A Plot is a figure as the student's cell showed it.
type Plot struct {
	Title, XLabel, YLabel string
	Series                []Series
}

// A Series is one set of data in a [Plot].
type Series struct {
	Kind string    // "hist", "cdf", "line", "scatter", "bar" or "heatmap"
	Name string    // its entry in the legend
	X    []float64 // a line's or scatter's x values; a histogram's bin edges
	Y    []float64 // the values given: a histogram's raw data, a heat map row by row
}

// Plots lists the figures that the student's cells showed when they last ran.
func Plots() []Plot {
	var plots []Plot
	for _, p := range running.Notebook().Plots() {
		plots = append(plots, plotOf(p))
	}
	return plots
}

// Histogram returns the student's histogram of xs, in any order and at any
// scale, and fails the check if there is none. The message calls xs by what.
// Of several, it returns the one with the most labels.
func Histogram(what string, xs []float64) Plot {
	best, most, others := Plot{}, -1, 0
	for _, p := range Plots() {
		labels := len(slices.DeleteFunc([]string{p.Title, p.XLabel, p.YLabel}, func(s string) bool { return s == "" }))
		for _, s := range p.Series {
			if s.Kind != "hist" {
				continue
			}
			if others++; labels > most && stats.Proportional(s.Y, xs) {
				best, most = p, labels
			}
		}
	}
	True(others > 0, "no histogram was shown: expected plot.Hist(%s)", what)
	True(most >= 0, "the histogram is not of %[1]s as it now stands: expected plot.Hist(%[1]s), run after %[1]s last changed", what)
	return best
}

func plotOf(p output.Plot) Plot {
	plot := Plot{Title: p.Title, XLabel: p.XLabel, YLabel: p.YLabel}
	for _, s := range p.Series {
		plot.Series = append(plot.Series, Series{s.Kind, s.Name, slices.Clone(s.X), slices.Clone(s.Y)})
	}
	return plot
}

func interfaces(values []reflect.Value) []any {
	list := make([]any, len(values))
	for i, v := range values {
		list[i] = v.Interface()
	}
	return list
}
