package repair

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// axisWords are the parts of names that tell the axes apart.
var axisWords = [][2]string{{"x", "y"}, {"X", "Y"}, {"row", "col"}, {"Row", "Col"}, {"row", "column"}, {"Row", "Column"}}

var secondAxis = regexp.MustCompile(`[yY]|[rR]ow`)

// cellMethods take x and y as their first arguments, whatever those are called.
var cellMethods = []string{"At", "Set", "Fire", "Tried"}

// swaps exchanges each pair of coordinates, and puts each name of one axis in place
// of its counterpart on the other, such as yMin for xMin.
func (f *finder) swaps() {
	names := map[string]bool{"X": true, "Y": true}
	f.walk(func(n ast.Node, _ []ast.Node) {
		if id, ok := n.(*ast.Ident); ok {
			names[id.Name] = true
		}
	})
	counterparts := func(n ast.Node) []string {
		id, ok := n.(*ast.Ident)
		if _, isVariable := f.Info.Uses[id].(*types.Var); !ok || !isVariable {
			return nil
		}
		return slices.DeleteFunc(onOtherAxis(id.Name), func(name string) bool { return !names[name] })
	}
	namesY := func(e ast.Expr) bool {
		return contains(e, func(n ast.Node) bool {
			id, ok := n.(*ast.Ident)
			return ok && len(counterparts(id)) > 0 && secondAxis.MatchString(id.Name)
		})
	}
	namesAxis := func(e ast.Expr) bool {
		return contains(e, func(n ast.Node) bool { return len(counterparts(n)) > 0 })
	}

	// Where At(x, y) meets Set(y, x), exchanging either pair makes them agree. Blame the one that has y first.
	for _, yFirst := range []bool{true, false} {
		f.walk(func(n ast.Node, _ []ast.Node) {
			list, startsWithCell := neighbours(n)
			for i := 1; i < len(list); i++ {
				a, b := list[i-1], list[i]
				isPair := i == 1 && startsWithCell || namesAxis(a) && namesAxis(b)
				if isPair && f.has(a, types.IsInteger) && f.has(b, types.IsInteger) && namesY(a) == yFirst {
					f.add(verdict.Change{Slip: verdict.Swapped, Subject: f.quote(n)}, a.Pos(), b.End(), f.text(b)+f.between(a.End(), b.Pos())+f.text(a))
				}
			}
		})
	}
	f.walk(func(n ast.Node, around []ast.Node) {
		for _, name := range counterparts(n) {
			if where := context(n, around); !f.doubles(where, n, name) {
				f.add(verdict.Change{Slip: verdict.Swapped, Subject: f.quote(where)}, n.Pos(), n.End(), name)
			}
		}
	})
}

// doubles reports whether a name in place of n gives such as x+x or At(y, y). That undoes
// no swap, though it can mend an answer by switching off a condition.
func (f *finder) doubles(where, n ast.Node, name string) bool {
	list, _ := neighbours(where)
	if b, ok := where.(*ast.BinaryExpr); ok {
		list = []ast.Expr{b.X, b.Y}
	}
	i := slices.IndexFunc(list, func(e ast.Expr) bool { return e.Pos() <= n.Pos() && n.End() <= e.End() })
	return i >= 0 && slices.ContainsFunc(list, func(other ast.Expr) bool {
		return f.text(other) == f.between(list[i].Pos(), n.Pos())+name+f.between(n.End(), list[i].End())
	})
}

// neighbours lists the expressions that stand side by side in n, and says whether
// the first two are coordinates by their place alone.
func neighbours(n ast.Node) (list []ast.Expr, startsWithCell bool) {
	switch n := n.(type) {
	case *ast.CallExpr:
		method, ok := n.Fun.(*ast.SelectorExpr)
		return n.Args, ok && slices.Contains(cellMethods, method.Sel.Name)
	case *ast.CompositeLit:
		return values(n), len(n.Elts) == 2
	case *ast.AssignStmt:
		return n.Rhs, false
	case *ast.IndexExpr:
		if inner, ok := n.X.(*ast.IndexExpr); ok {
			return []ast.Expr{inner.Index, n.Index}, true
		}
	}
	return nil, false
}

// onOtherAxis lists what a name would be called on the other axis. "xmax" gives "ymax" and "xmay".
func onOtherAxis(name string) (others []string) {
	for _, words := range axisWords {
		for side, word := range words {
			for i := range name {
				if rest, found := strings.CutPrefix(name[i:], word); found {
					others = append(others, name[:i]+words[1-side]+rest)
				}
			}
		}
	}
	return others
}

// context widens a name to enough of its expression or statement to be found by eye.
func context(n ast.Node, around []ast.Node) ast.Node {
	for _, outer := range slices.Backward(around) {
		switch outer.(type) {
		case *ast.SelectorExpr, *ast.KeyValueExpr:
			n = outer
		case ast.Expr, *ast.AssignStmt, *ast.IncDecStmt:
			return outer
		default:
			return n
		}
	}
	return n
}
