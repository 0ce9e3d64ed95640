package assignment

import (
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/session/cell"
)

// A figure is an answer that has no name, so work on one is known by its use of package plot.

// GradesFigures reports whether the cell is a test that asks for the student's figures.
func (p PlanCell) GradesFigures() bool {
	return p.Role == Test && (strings.Contains(p.Code, "check.Plots") || strings.Contains(p.Code, "check.Histogram"))
}

// Draws reports whether a cell makes a figure.
func Draws(code string) bool {
	return strings.Contains(code, "plot.") && slices.ContainsFunc(Items(code), draws)
}

func draws(item cell.Item) bool { return slices.Contains(uses(item), "plot") }
