package hint

import (
	"cmp"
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
	oneIndex   = "%s has no rows and columns, so it takes one index, counted from 0: %[1]s[…]. A matrix is a list of rows, such as a [][]int"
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

// valueFor returns what the site's statement gives to target by a plain =, or nil.
func (s *site) valueFor(target ast.Expr) ast.Expr {
	assign, ok := around[*ast.AssignStmt](s)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != len(assign.Rhs) || !slices.Contains(assign.Lhs, target) {
		return nil
	}
	return assign.Rhs[slices.Index(assign.Lhs, target)]
}

// boardAccess gives the method for reading or writing a board's cell at e.
// The indices are as they were typed: row first, unless their names say otherwise.
func (s *site) boardAccess(board, e ast.Expr, indices ...ast.Expr) string {
	x, y, note := "x", "y", boardAxes
	if _, isCall := e.(*ast.CallExpr); !isCall && s.countFromZero(indices) {
		x, y, note = "…", "…", "x, the column, comes first and then y, the row. A board counts both from 1, not from 0"
	} else if len(indices) == 2 {
		column, row := indices[0], indices[1]
		if !suggests(s.text(column), columnName, rowName) && !suggests(s.text(row), rowName, columnName) {
			column, row, note = row, column, note+", so the order is the reverse of MATLAB's"
		}
		x, y = s.textOr(column, "…"), s.textOr(row, "…")
	}
	if value := s.valueFor(e); value != nil {
		return fmt.Sprintf("write %s.Set(%s, %s, %s): %s", s.text(board), x, y, s.textOr(value, "value"), note)
	}
	return fmt.Sprintf("write %s.At(%s, %s): %s", s.text(board), x, y, note)
}

// countFromZero reports whether one of two indices is 0, or both end in - 1.
func (s *site) countFromZero(indices []ast.Expr) bool {
	isZero := func(e ast.Expr) bool { return s.text(e) == "0" }
	isLowered := func(e ast.Expr) bool { return strings.HasSuffix(s.text(e), " - 1") }
	return len(indices) == 2 && (slices.ContainsFunc(indices, isZero) || isLowered(indices[0]) && isLowered(indices[1]))
}

// suggests reports whether an index is named after one axis, and not after the other.
func suggests(index string, axis, other *regexp.Regexp) bool {
	return axis.MatchString(index) && !other.MatchString(index)
}

// assignedToAt advises on b.At(x, y) = v.
func (s *site) assignedToAt() string {
	call, ok := around[*ast.CallExpr](s)
	if !ok || len(call.Args) != 2 {
		return ""
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !s.isBoard(method.X) {
		return ""
	}
	value := "…"
	if e := s.valueFor(call); e != nil {
		value = s.textOr(e, value)
	}
	return fmt.Sprintf("write %s.Set(%s, %s, %s)", s.text(method.X), s.text(call.Args[0]), s.text(call.Args[1]), value)
}

// assignedToCall advises on b.Set(x, y) = v, and on any other call that is assigned to.
func (s *site) assignedToCall() string {
	call, ok := around[*ast.CallExpr](s)
	if assign, isAssigned := s.parentOf(call).(*ast.AssignStmt); !ok || !isAssigned || !slices.Contains(assign.Lhs, ast.Expr(call)) {
		return ""
	}
	return cmp.Or(s.assignedToAt(), "a call cannot stand before =: what the function needs goes between its parentheses")
}

// indexed advises on Board[y][x] and Board[y, x].
func (s *site) indexed() string {
	for i, n := range slices.Backward(s.path) {
		switch e := n.(type) {
		case *ast.IndexListExpr:
			if s.isBoard(e.X) {
				return s.boardAccess(e.X, e, e.Indices...)
			}
			if element := elementOf(s.Info.TypeOf(e.X)); element == nil {
				return ""
			} else if isKind(element, types.IsNumeric|types.IsBoolean) {
				return fmt.Sprintf(oneIndex, s.text(e.X))
			}
			return "each index has brackets of its own: grid[row][column]"
		case *ast.IndexExpr:
			if s.isLibrary(e.X, "Coord") {
				return fmt.Sprintf(coordParts, s.text(e.X))
			}
			if id, ok := e.X.(*ast.Ident); ok && has(s.Info, id, types.IsNumeric) {
				if s.valueFor(e) == nil {
					return s.text(id) + " is one number, not a list"
				}
				return s.text(id) + " is one number, and does not grow into a list: declare a list with make([]float64, n)"
			}
			if inner, ok := e.X.(*ast.IndexExpr); ok && has(s.Info, inner, types.IsNumeric|types.IsBoolean) && elementOf(s.Info.TypeOf(inner.X)) != nil {
				return fmt.Sprintf(oneIndex, s.text(inner.X))
			}
			if !s.isBoard(e.X) {
				continue
			}
			if outer, ok := s.path[i-1].(*ast.IndexExpr); ok && outer.X == e {
				return s.boardAccess(e.X, outer, e.Index, outer.Index)
			}
			return s.boardAccess(e.X, e)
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
		return s.boardAccess(call.Fun, call, call.Args...)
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
			if len(call.Args) == 2 && elementOf(elementOf(t)) == nil {
				return fmt.Sprintf(oneIndex, name)
			}
			if len(call.Args) == 2 {
				return fmt.Sprintf("an element is %s[row][column], with square brackets, and the first is %[1]s[0][0]", name)
			}
			if len(call.Args) == 1 && s.text(call.Args[0]) == "end + 1" {
				return s.grown(call.Fun, call)
			}
			if len(call.Args) == 1 && whole(call.Args[0]) > 0 {
				return fmt.Sprintf("an element has square brackets and is counted from 0, so MATLAB's %s is %s[%d]", s.text(call), name, whole(call.Args[0])-1)
			}
			index := "…"
			if len(call.Args) == 1 && !strings.ContainsAny(s.text(call.Args[0]), "<>=") { // a condition is no index in Go
				index = s.textOr(call.Args[0], index)
			}
			if index == "…" || index == "0" {
				return fmt.Sprintf("an element has square brackets, and the first is %s[0]", name)
			}
			lower := index + "-1"
			if less, ok := strings.CutSuffix(index, " + 1"); ok {
				lower = less
			} else if !token.IsIdentifier(index) {
				lower = index + " - 1"
			}
			return fmt.Sprintf("an element has square brackets, and the first is %s[0]: write %[1]s[%s] if %s counts from 1, and %[1]s[%[3]s] if from 0", name, lower, index)
		case *types.Map:
			return fmt.Sprintf("an element is %s[key], with square brackets", name)
		}
	}
	return cmp.Or(s.calledNumber(call), ForeignName(name))
}

// calledNumber advises on 2(x+1), and on a variable that is named like a function.
func (s *site) calledNumber(call *ast.CallExpr) string {
	if !has(s.Info, call.Fun, types.IsNumeric) {
		return ""
	}
	switch call.Fun.(type) {
	case *ast.BasicLit, *ast.ParenExpr:
		return "a product needs its sign: write * between its two parts"
	}
	switch name := s.text(call.Fun); {
	case name == "length":
		return "your length is a number, and takes no parentheses; the length of a list is len(…)"
	case name == "battleship.Hit":
		return "battleship.Hit is the number -999, which marks a cell that has been hit: a board's Set writes it"
	case slices.Contains(statistics, name) && len(call.Args) == 1:
		return fmt.Sprintf("your %s is a number, not a function: for a list, write battleship.Stats(%s).%[1]s", name, s.text(call.Args[0]))
	}
	return ""
}

// isLengthOfNumber reports whether a call is such as length(3), which means an element or a variable, and not len.
func (s *site) isLengthOfNumber(call *ast.CallExpr) bool {
	return s.text(call.Fun) == "length" && len(call.Args) == 1 && has(s.Info, call.Args[0], types.IsNumeric)
}

// endOfList advises on MATLAB's end between square brackets.
func (s *site) endOfList(name string) string {
	const lastPlace = "write len(%s)-1 in place of end: it is the number of the last element"
	if name != "end" {
		return ""
	}
	for _, n := range slices.Backward(s.path) {
		switch e := n.(type) {
		case *ast.SliceExpr:
			if e.High != nil && e.High.Pos() <= s.Pos {
				return s.partToEnd(e)
			}
			return fmt.Sprintf(lastPlace, s.text(e.X))
		case *ast.IndexExpr:
			if s.text(e.Index) == "end + 1" {
				return s.grown(e.X, e)
			}
			return fmt.Sprintf(lastPlace, s.text(e.X))
		}
	}
	return ""
}

// partToEnd advises on MATLAB's xs(2:end), whose start counts from 1.
func (s *site) partToEnd(e *ast.SliceExpr) string {
	list := s.text(e.X)
	advice := fmt.Sprintf("after the colon, write len(%s) in place of end", list)
	switch first := whole(e.Low); {
	case first > 0:
		high := strings.Replace(s.text(e.High), "end", "len("+list+")", 1)
		return fmt.Sprintf("Go has no end, and counts from 0: MATLAB's %s(%d:%s) is %[1]s[%[4]d:%[5]s]", list, first, s.text(e.High), first-1, high)
	case e.Low == nil || s.text(e.Low) == "0" || strings.HasPrefix(s.text(e.Low), "end"):
		return advice
	}
	return advice + fmt.Sprintf(". The first element is number 0, so if %s counts from 1, start at %[1]s - 1", s.text(e.Low))
}

// grown advises on MATLAB's xs(end+1) = v, of which element is the left side.
func (s *site) grown(list, element ast.Expr) string {
	value := "…"
	if e := s.valueFor(element); e != nil {
		value = s.textOr(e, value)
	}
	return fmt.Sprintf(useAppend, s.text(list), value)
}

// elementForList advises on xs = v, where v would fit an element of xs.
func (s *site) elementForList() string {
	value, _ := s.misfit()
	assign, ok := s.parentOf(value).(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 || s.Info.TypeOf(value) == nil {
		return ""
	}
	list := assign.Lhs[0]
	element := elementOf(s.Info.TypeOf(list))
	converts := s.isInt(value) && isKind(element, types.IsFloat)
	if element == nil || !converts && !types.AssignableTo(s.Info.TypeOf(value), element) {
		return ""
	}
	return fmt.Sprintf("%s is a whole list: to set one element, put its index in square brackets, as in %[1]s[…] = %s", s.text(list), s.text(value))
}
