package homework

import (
	"fmt"

	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// edgeBoard is the body of a generator whose fleet lies along all four edges.
const edgeBoard = `var b battleship.Board
	for i, s := range [][5]int{{6, 10, 1, 0, 5}, {10, 1, 0, 1, 4}, {1, 1, 1, 0, 3}, {1, 8, 0, 1, 3}, {5, 5, 1, 0, 2}} {
		for k := range s[4] {
			b.Set(s[0]+k*s[2], s[1]+k*s[3], i+1)
		}
	}
	return b`

// mustSinkShipsAtTheEdges asserts that no game ends early on such a board. A test for the
// end that overlooks a row or column would otherwise pass whenever no ship lies there.
func (g Guessing) mustSinkShipsAtTheEdges() {
	edges := verdict.StandIn{
		Name: g.Generator,
		Code: fmt.Sprintf("func %s() battleship.Board {\n%s\n}", g.Generator, edgeBoard),
		Note: fmt.Sprintf("Your games end well on %s, so this check also ran your code on a board with ships along all four edges.", g.Board),
	}
	endsEarly := false
	running.Passes(func() {
		if running.Sheet().Substitute(edges) {
			e := g.examine()
			endsEarly = e.stopped == "" && !running.Passes(func() { e.mustSinkEveryFleet(); running.Pass() })
		}
	})
	if endsEarly && running.Sheet().Substitute(edges) {
		g.examine().mustSinkEveryFleet()
	}
}
