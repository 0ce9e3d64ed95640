package hint

import (
	"go/ast"
	"go/types"
	"slices"
)

// Most variables that hide a package make its next use an error, or are meant to stand
// in for it, as in rand := rand.New(…). A figure is neither: plot.Hist(xs) still
// compiles, as its method, and draws nothing new.

// RenameFigure is the way out when a figure hides package plot.
const RenameFigure = `give your variable another name, such as fig. Then run import "plot" once, in a cell of its own, to get the package back`

// HidesPlot reports whether a variable of this name and type is a figure that hides package plot.
func HidesPlot(name string, t types.Type) bool {
	return name == "plot" && isNamed(t, "/stdlib/plot.Figure")
}

// AddsToFigure returns the method if n reads like a function of package plot, but is
// that of a figure which hides the package at the top level. Otherwise it returns nil.
func AddsToFigure(n ast.Node, info *types.Info, plain func(string) string) *ast.Ident {
	selector, ok := n.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	id, _ := selector.X.(*ast.Ident)
	v, ok := info.Uses[id].(*types.Var)
	if !ok || v.Kind() != types.PackageVar || !HidesPlot(plain(v.Name()), v.Type()) {
		return nil
	}
	if method := info.Uses[selector.Sel]; method == nil || !slices.Contains(exported(method.Pkg()), method.Name()) {
		return nil
	}
	return selector.Sel
}
