package hint

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	columnName = regexp.MustCompile(`(?i)(^|\W)(x|col)|x$`)
	rowName    = regexp.MustCompile(`(?i)(^|\W)(y|row)|y$`)
)

const (
	boardAxes  = "x is the column and y the row, both from 1"
	coordParts = "a cell's parts have names: %s.X and %[1]s.Y"
)

func (s *site) isBoard(e ast.Expr) bool { return s.isLibrary(e, "Board") }

// isLibrary reports whether e has the type of this name in package battleship.
func (s *site) isLibrary(e ast.Expr, name string) bool {
	t := s.Info.TypeOf(e)
	if id, ok := e.(*ast.Ident); ok && s.Info.Uses[id] != nil {
		t = s.Info.Uses[id].Type()
	}
	return isNamed(t, "/battleship."+name)
}

// boardAccess gives the method for reading or writing a board's cell at e.
func (s *site) boardAccess(board, e ast.Expr, x, y string) string {
	if assign, ok := around[*ast.AssignStmt](s); ok && assign.Tok == token.ASSIGN && slices.Contains(assign.Lhs, e) {
		return fmt.Sprintf("write %s.Set(%s, %s, %s): %s", s.text(board), x, y, s.textOr(assign.Rhs[0], "value"), boardAxes)
	}
	return fmt.Sprintf("write %s.At(%s, %s): %s", s.text(board), x, y, boardAxes)
}

// indexed advises on Board[y][x] and Board[y, x].
func (s *site) indexed() string {
	for i, n := range slices.Backward(s.path) {
		switch e := n.(type) {
		case *ast.IndexListExpr:
			if s.isBoard(e.X) {
				return s.boardAccess(e.X, e, "x", "y")
			}
			return "each index has brackets of its own: grid[row][column]"
		case *ast.IndexExpr:
			if s.isLibrary(e.X, "Coord") {
				return fmt.Sprintf(coordParts, s.text(e.X))
			}
			if !s.isBoard(e.X) {
				continue
			}
			if outer, ok := s.path[i-1].(*ast.IndexExpr); ok && outer.X == e {
				return s.boardAccess(e.X, outer, "x", "y")
			}
			return s.boardAccess(e.X, e, "x", "y")
		}
	}
	return ""
}

// called advises on Board(row, column) and xs(i).
func (s *site) called() string {
	var call *ast.CallExpr
	for _, n := range s.path { // in f(x).Mean(), the innermost call is not the one at fault
		if e, ok := n.(*ast.CallExpr); ok && e.Pos() == s.Pos && (call == nil || strings.Contains(s.Message, "cannot call "+s.text(e.Fun)+" (")) {
			call = e
		}
	}
	if call == nil {
		return ""
	}
	name := s.text(call.Fun)
	if s.isBoard(call.Fun) {
		if len(call.Args) != 2 {
			return s.boardAccess(call.Fun, call, "x", "y")
		}
		first, second := s.text(call.Args[0]), s.text(call.Args[1])
		if columnName.MatchString(first) && !rowName.MatchString(first) || rowName.MatchString(second) && !columnName.MatchString(second) {
			return s.boardAccess(call.Fun, call, s.textOr(call.Args[0], "x"), s.textOr(call.Args[1], "y"))
		}
		return s.boardAccess(call.Fun, call, s.textOr(call.Args[1], "x"), s.textOr(call.Args[0], "y")) + ", so the order is the reverse of MATLAB's"
	}
	if s.isLibrary(call.Fun, "Coord") {
		return fmt.Sprintf(coordParts, name)
	}
	if field, ok := call.Fun.(*ast.SelectorExpr); ok && len(call.Args) == 0 {
		return fmt.Sprintf("%s is a value, not a function: leave out its parentheses", s.text(field.Sel))
	}
	if _, hides := types.Universe.Lookup(name).(*types.Builtin); hides {
		return fmt.Sprintf("your variable %s hides Go's function of that name: rename it. In a notebook, then restart the kernel and run the cells from the top", name)
	}
	if t := s.Info.TypeOf(call.Fun); t != nil {
		switch t.Underlying().(type) {
		case *types.Slice, *types.Array:
			if len(call.Args) == 1 && s.text(call.Args[0]) == "end" {
				return fmt.Sprintf("the last element is %s[len(%[1]s)-1]", name)
			}
			if len(call.Args) == 2 && isNamed(elementOf(t), "/battleship.Coord") {
				return fmt.Sprintf("an element is %s[i], counted from 0, and its parts are %[1]s[i].X and %[1]s[i].Y", name)
			}
			if len(call.Args) == 2 {
				return fmt.Sprintf("an element is %s[row][column], with square brackets, and the first is %[1]s[0][0]", name)
			}
			if len(call.Args) == 1 && s.text(call.Args[0]) == "end + 1" {
				return fmt.Sprintf("a list grows by %s = append(%[1]s, x)", name)
			}
			return fmt.Sprintf("an element is %s[i], with square brackets, and the first is %[1]s[0]", name)
		case *types.Map:
			return fmt.Sprintf("an element is %s[key], with square brackets", name)
		}
	}
	return foreignName(name)
}
