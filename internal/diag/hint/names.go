package hint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag/spell"
)

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %s?", name)
}

// undefined advises on a name that means nothing.
func (s *site) undefined(id *ast.Ident) string {
	name := s.Plain(id.Name)
	if selector, ok := s.parent().(*ast.SelectorExpr); ok && selector.Sel == id {
		return s.notInPackage(selector)
	}
	if selector, ok := s.parent().(*ast.SelectorExpr); ok && foreignDisplay(name, selector.Sel.Name) != "" {
		return foreignDisplay(name, selector.Sel.Name)
	}
	if field, ok := s.parent().(*ast.Field); ok && field.Names == nil && s.isParameter(field) && !token.IsExported(name) && spell.Nearest(name, s.visibleNames()) == "" && ForeignName(name) == "" {
		return typeAfterName
	}
	if field, ok := s.parent().(*ast.Field); ok && len(field.Names) == 1 && s.isParameter(field) && isTypeName(field.Names[0].Name) {
		return fmt.Sprintf("each parameter has its type after its name, as in (%s %s)", name, field.Names[0].Name)
	}
	if s.isCalled() && slices.Contains(s.beingDeclared(), name) && slices.Contains(statistics, name) {
		return fmt.Sprintf("there is no function %s: for a list, write battleship.Stats(xs).%[1]s", name)
	}
	if advice := cmp.Or(s.endOfList(name), s.missingImport(name)); advice != "" {
		return advice
	}
	if s.InNotebook && s.DeclaredIn != "" && !s.isDeclaredElsewhere(name) {
		return s.DeclaredIn + " declares this name, but it did not compile: correct that cell and run it again"
	}
	if advice := s.droppedResult(name); advice != "" {
		return advice
	}
	if cell := s.variableOfType("Coord"); cell != "" && (strings.EqualFold(name, cell+"X") || strings.EqualFold(name, cell+"Y")) && s.assigned(id) == "" {
		return didYouMean(cell + "." + strings.ToUpper(name[len(cell):]))
	}
	visible := s.visibleNames()
	near := spell.Nearest(name, slices.DeleteFunc(slices.Clone(visible), func(other string) bool { return areSiblings(name, other) }))
	if s.Required {
		return s.required(id, near, visible)
	}
	if binary, ok := s.parent().(*ast.BinaryExpr); ok && binary.Op == token.REM && binary.Y == id && near == "" && len(name) > 2 && (!s.isDeclaredElsewhere(name) || slices.Contains(s.beingDeclared(), name)) && strings.HasSuffix(strings.TrimSpace(s.Line), name) {
		return percentComment
	}
	if advice := s.assigned(id); advice != "" && near == "" {
		return advice
	} else if advice != "" && !strings.EqualFold(near, name) {
		return didYouMean(near) + " If not, " + advice
	}
	isCalled, advice := s.isCalled(), ForeignName(name)
	if call, _ := s.parent().(*ast.CallExpr); !isCalled && slices.Contains(alsoVariables, name) || isCalled && s.isLengthOfNumber(call) {
		advice = ""
	}
	// A variable that differs only in case is likelier than a habit, unless it is called.
	if advice != "" && (isCalled || !strings.EqualFold(near, name) || types.Universe.Lookup(near) != nil) {
		return advice
	}
	if qualified := s.inLibrary(name); qualified != "" && (!strings.EqualFold(near, name) || types.Universe.Lookup(near) != nil) {
		return didYouMean(qualified)
	}
	if near == "" && s.isDeclaredElsewhere(name) {
		return outOfScope(name)
	}
	if advice := guessed(name); advice != "" && isCalled && s.InNotebook && types.Universe.Lookup(near) == nil {
		if strings.EqualFold(near, name) {
			return didYouMean(near) + " If not, " + advice
		}
		return advice + ". But " + ownFunction
	}
	if s.InNotebook && near == "" && strings.Trim(s.Line, "(); \t") == "grade" {
		return "for your score, write %grade, with its %"
	}
	if (name == "xs" || name == "ys") && s.InNotebook && near == "" && !s.isElementSet() {
		return fmt.Sprintf("in a hint or the manual, %s stands for any list: write your own list's name. If you have declared %[1]s, run that cell first", name)
	}
	near = cmp.Or(near, spell.Prefixed(name, visible))
	switch {
	case !s.InNotebook:
	case near == "" && s.isElementSet():
		return fmt.Sprintf("a list is made before its elements are set, and above the loop that fills it: %s := make([]float64, …) with its length. If a cell above does that, run it", name)
	case isCalled && near == "":
		return ownFunction
	case isCalled && !strings.EqualFold(near, name) && types.Universe.Lookup(near) == nil:
		return didYouMean(near) + " If not, and " + strings.TrimPrefix(ownFunction, "if ")
	case near == "" && len(name) > 1: // one letter is likelier a loop's counter
		return "a name is declared before it is used. If a cell above declares this one, see that it does so outside any { } and runs without an error; if a cell below does, move that one up. After a restart, run the cells from the top"
	}
	return didYouMean(near)
}

const typeAfterName = "each parameter has its type after its name, as in (g *battleship.Game, b battleship.Board, n int)"

// MATLAB's scripts have their functions at the end.
const ownFunction = "if this is a function of your own, its cell must run first: move it above this one, and run it"

var siblingMarks = regexp.MustCompile(`(?:min|max|[xyhv])+`)

// areSiblings reports whether two names differ as xMin and yMin do, fitsH and fitsV, or Board and Board2.
// One in place of the other would compile, and give a wrong answer.
func areSiblings(a, b string) bool {
	stem := func(name string) string {
		return siblingMarks.ReplaceAllString(strings.ToLower(strings.TrimRight(name, "0123456789")), "?")
	}
	return types.Universe.Lookup(b) == nil && !strings.EqualFold(a, b) && stem(a) == stem(b)
}

func isTypeName(name string) bool {
	_, ok := types.Universe.Lookup(name).(*types.TypeName)
	return ok
}

func (s *site) isCalled() bool {
	call, ok := around[*ast.CallExpr](s)
	if !ok {
		return false
	}
	selector, isQualified := call.Fun.(*ast.SelectorExpr)
	return call.Fun == s.path[len(s.path)-1] || isQualified && selector.Sel == s.path[len(s.path)-1]
}

// isElementSet reports whether the name at the site is the xs of xs[i] = v or xs(i) = v.
func (s *site) isElementSet() bool {
	switch parent := s.parent().(type) {
	case *ast.IndexExpr:
		return parent.X.Pos() == s.Pos && s.valueFor(parent) != nil && !has(s.Info, parent.Index, types.IsString)
	case *ast.CallExpr:
		return s.isCalled() && len(parent.Args) == 1 && s.valueFor(parent) != nil
	}
	return false
}

func (s *site) isParameter(field *ast.Field) bool {
	f, ok := around[*ast.FuncType](s)
	return ok && slices.Contains(f.Params.List, field)
}

func outOfScope(name string) string {
	return fmt.Sprintf("a variable exists only from its := to the end of the { } around it: declare %s earlier, or outside, and then change it with =", name)
}

// required advises on a name that the student is to declare. Names that are merely
// near, such as Board2 for Board, are likely to be other answers.
func (s *site) required(id *ast.Ident, near string, visible []string) string {
	name := s.Plain(id.Name)
	switch {
	case s.assigned(id) != "":
		return s.assigned(id)
	case spell.Prefixed(name, visible) != "":
		return didYouMean(spell.Prefixed(name, visible))
	case s.isDeclaredElsewhere(name):
		return outOfScope(name)
	case s.isTypePosition(id) && s.inLibrary(name) != "":
		return didYouMean(s.inLibrary(name))
	case strings.EqualFold(near, name):
		return fmt.Sprintf("you have declared %s, but the assignment calls it %s", near, name)
	}
	advice := name + " is yours to write in this assignment: declare it here, or run the cell that declares it and see that it compiles"
	if own := s.variableOfType(name); own != "" {
		return didYouMean(own) + " If not, " + advice
	}
	return advice
}

// variableOfType returns a variable at hand whose type is the library's of that name, as b is a Board.
func (s *site) variableOfType(name string) string {
	for scope := range s.scopes() {
		for _, other := range scope.Names() {
			if v := scope.Lookup(other); v.Pos() < s.Pos && s.Plain(other) == other && isNamed(v.Type(), "/battleship."+name) && !areSiblings(name, other) && !slices.Contains(s.beingDeclared(), other) {
				return other
			}
		}
	}
	return ""
}

// scopes yields those of the functions and blocks around the site.
func (s *site) scopes() iter.Seq[*types.Scope] {
	return func(yield func(*types.Scope) bool) {
		for _, n := range s.path {
			switch f := n.(type) {
			case *ast.FuncDecl:
				n = f.Type
			case *ast.FuncLit:
				n = f.Type
			}
			if scope := s.Info.Scopes[n]; scope != nil && !yield(scope) {
				return
			}
		}
	}
}

// isTypePosition reports whether id stands where only a type can.
func (s *site) isTypePosition(id *ast.Ident) bool {
	switch parent := s.parent().(type) {
	case *ast.Field:
		return true
	case *ast.ValueSpec:
		return parent.Type == id
	case *ast.CompositeLit:
		return parent.Type == id
	case *ast.ArrayType:
		return parent.Elt == id
	}
	return false
}

// visibleNames returns the names in scope that could stand at the site.
func (s *site) visibleNames() []string {
	_, isQualifier := s.parent().(*ast.SelectorExpr)
	names := s.Names(isQualifier)
	if id, _ := around[*ast.Ident](s); !isQualifier && s.assigned(id) == "" {
		for _, name := range types.Universe.Names() {
			_, isFunc := types.Universe.Lookup(name).(*types.Builtin)
			if (!isFunc || s.isCalled()) && (!isTypeName(name) || !s.isUsedAsVariable()) {
				names = append(names, name)
			}
		}
	}
	for scope := range s.scopes() {
		for _, name := range scope.Names() {
			if scope.Lookup(name).Pos() < s.Pos && s.Plain(name) == name {
				names = append(names, name)
			}
		}
	}
	declared := s.beingDeclared()
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(declared, name) })
}

// beingDeclared returns the names on the left of a := that has the site on its right.
// It reads the text, since a cell's top level has been rewritten by now.
func (s *site) beingDeclared() []string {
	id, _ := around[*ast.Ident](s)
	match := regexp.MustCompile(`([\w, ]+):=[^;{]*\b` + regexp.QuoteMeta(s.text(id)) + `\b`).FindStringSubmatch(bare(s.Line))
	if match == nil {
		return nil
	}
	return strings.Fields(strings.ReplaceAll(match[1], ",", " "))
}

func (s *site) isDeclaredElsewhere(name string) bool {
	for id, obj := range s.Info.Defs {
		if v, ok := obj.(*types.Var); ok && v.Kind() != types.FieldVar && v.Kind() != types.ParamVar && s.Plain(id.Name) == name {
			return true
		}
	}
	return false
}

// isUsedAsVariable reports whether the name at the site stands where no type can.
func (s *site) isUsedAsVariable() bool {
	switch parent := s.parent().(type) {
	case *ast.SelectorExpr, *ast.AssignStmt, *ast.BinaryExpr, *ast.RangeStmt, *ast.ReturnStmt, *ast.ExprStmt:
		return true
	case *ast.ValueSpec:
		return parent.Type == nil || parent.Type.Pos() != s.Pos
	case *ast.CallExpr:
		return !s.isCalled() && s.text(parent.Fun) != "new" && s.text(parent.Fun) != "make"
	case *ast.IndexExpr:
		return parent.X.Pos() == s.Pos
	}
	return false
}
