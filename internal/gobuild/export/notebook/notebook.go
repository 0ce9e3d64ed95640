// Package notebook does for an exported notebook what salvo does around its cells.
package notebook

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/show/render"
)

// Show prints the values of a cell's last expression, side by side if each fits on a line.
// A nil that ends several is a missing error, and is left out.
func Show(values ...any) {
	if n := len(values); n > 1 && values[n-1] == nil {
		values = values[:n-1]
	}
	var bundles []output.Bundle
	var words []string
	output.Current().DrawResult(func() {
		for i, v := range values {
			bundles = append(bundles, render.Value(v))
			words = append(words, bundles[i].Text())
		}
	})
	if !slices.ContainsFunc(bundles, func(b output.Bundle) bool { return len(b.Data) > 1 || strings.Contains(b.Text(), "\n") }) {
		bundles = []output.Bundle{output.Text(strings.Join(words, " "))}
	}
	for _, b := range bundles {
		output.Display(b)
	}
}

// ShowUnlessNil is Show for a call whose last result is an error.
func ShowUnlessNil(values ...any) {
	if last := len(values) - 1; values[last] == nil {
		values = values[:last]
	}
	Show(values...)
}

var waiting func()

// AtEnd puts off Show or ShowUnlessNil until EndCell, which comes after a cell's deferred calls.
func AtEnd(show func(...any)) func(...any) {
	return func(values ...any) { waiting = func() { show(values...) } }
}

// EndCell prints what was put off, and then the figures that have been made and not shown.
func EndCell() {
	if show := waiting; show != nil {
		waiting = nil
		show()
	}
	output.Current().Flush()
}

// Try runs a cell that is expected to panic.
func Try(cell func()) {
	defer func() {
		if v := recover(); v != nil {
			fmt.Fprintln(os.Stderr, "panic:", v)
		}
	}()
	cell()
}
