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
	if advice := cmp.Or(s.misplaced(name), s.endOfList(name), s.missingImport(name)); advice != "" {
		return advice
	}
	if s.InNotebook && s.DeclaredIn != "" && !s.isDeclaredElsewhere(name) {
		if s.MayBeLocal {
			return fmt.Sprintf("a function's own variables are declared inside it, by := or var, above their first use. If you mean the %s of %s instead, that cell did not compile: correct it, and run it again", name, s.DeclaredIn)
		}
		return s.DeclaredIn + " declares this name, but it did not compile: correct the error shown under that cell, and run it again"
	}
	if advice := cmp.Or(s.droppedResult(name), s.missingDot(id)); advice != "" {
		return advice
	}
	visible := s.visibleNames()
	near := spell.Nearest(name, slices.DeleteFunc(slices.Clone(visible), func(other string) bool { return areSiblings(name, other) }))
	if s.Required {
		return s.required(id, near, visible)
	}
	if near == "" && s.isComment(id) {
		return percentComment
	}
	if advice := s.assigned(id); advice != "" && near == "" {
		return advice
	} else if advice != "" && !strings.EqualFold(near, name) {
		return didYouMean(near) + " If not, " + advice
	}
	return cmp.Or(s.knownElsewhere(name, near), s.undeclared(name, near, visible))
}

// misplaced advises on a name whose place shows the mistake, whatever else is declared.
func (s *site) misplaced(name string) string {
	switch parent := s.parent().(type) {
	case *ast.SelectorExpr:
		return foreignDisplay(name, parent.Sel.Name)
	case *ast.Field:
		switch {
		case !s.isParameter(parent):
		case parent.Names == nil && !token.IsExported(name) && spell.Nearest(name, s.visibleNames()) == "" && (ForeignName(name) == "" || slices.Contains(alsoVariables, name)):
			return typeAfterName
		case len(parent.Names) == 1 && isTypeName(parent.Names[0].Name):
			return fmt.Sprintf("each parameter has its type after its name, as in (%s %s)", name, parent.Names[0].Name)
		}
	case *ast.CallExpr:
		if s.isCalled() && slices.Contains(s.beingDeclared(), name) && slices.Contains(statistics, name) {
			return fmt.Sprintf("there is no function %s: for a list, write battleship.Stats(xs).%[1]s", name)
		}
	}
	return ""
}

// missingDot advises on startX for start.X.
func (s *site) missingDot(id *ast.Ident) string {
	cell := s.variableOfType("Coord")
	for _, part := range []string{"X", "Y"} {
		if cell != "" && strings.EqualFold(s.text(id), cell+part) && s.assigned(id) == "" {
			return didYouMean(cell + "." + part)
		}
	}
	return ""
}

// isComment reports whether a name is the one word of a MATLAB comment, which Go takes for a remainder.
func (s *site) isComment(id *ast.Ident) bool {
	name := s.text(id)
	binary, ok := s.parent().(*ast.BinaryExpr)
	return ok && binary.Op == token.REM && binary.Y == id && len(name) > 2 && strings.HasSuffix(strings.TrimSpace(s.Line), name) &&
		(!s.isDeclaredElsewhere(name) || slices.Contains(s.beingDeclared(), name))
}

// knownElsewhere advises on a name of another language, of the library, or of another block.
func (s *site) knownElsewhere(name, near string) string {
	isCalled, advice := s.isCalled(), ForeignName(name)
	call, _ := s.parent().(*ast.CallExpr)
	if isCalled && strings.EqualFold(name, "round") && call != nil && len(call.Args) == 2 {
		return s.toDecimals(call)
	}
	if !isCalled && slices.Contains(alsoVariables, name) || isCalled && s.isLengthOfNumber(call) {
		advice = ""
	}
	// A variable that differs only in case is likelier than a habit, unless it is called.
	nearIsOwn := types.Universe.Lookup(near) == nil
	differsInCase := nearIsOwn && strings.EqualFold(near, name)
	switch guess := guessed(name); {
	case advice != "" && (isCalled || !differsInCase):
		return advice
	case s.inLibrary(name) != "" && !differsInCase:
		return didYouMean(s.inLibrary(name))
	case near == "" && s.isDeclaredElsewhere(name):
		return outOfScope(name)
	case guess == "" || !isCalled || !s.InNotebook || !nearIsOwn:
		return ""
	case differsInCase:
		return didYouMean(near) + " If not, " + guess
	default:
		return guess + ". But " + ownFunction
	}
}

// undeclared advises on a name that is known nowhere.
func (s *site) undeclared(name, near string, visible []string) string {
	switch {
	case !s.InNotebook || near != "":
	case strings.Trim(s.Line, "(); \t") == "grade":
		return "for your score, write %grade, with its %"
	case (name == "xs" || name == "ys") && !s.isElementSet():
		return fmt.Sprintf("in a hint or the manual, %s stands for any list: write your own list's name. If you have declared %[1]s, run that cell first", name)
	}
	isCalled := s.isCalled()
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
	advice := name + " is yours to write, in the answer that asks for it: that cell must declare it outside any { }, and must have run without an error"
	if own := s.variableOfType(name); own != "" {
		return didYouMean(own) + " If not, " + advice
	}
	return advice
}
