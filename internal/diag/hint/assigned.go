package hint

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// assigned advises on an undefined name to the left of an assignment.
func (s *site) assigned(id *ast.Ident) string {
	name := s.Plain(id.Name)
	if loop, ok := s.parent().(*ast.RangeStmt); ok && loop.X != id {
		return "a loop's variables are declared with :=, in place of the = before range"
	}
	assign, ok := s.parent().(*ast.AssignStmt)
	if !ok || !slices.Contains(assign.Lhs, ast.Expr(id)) {
		return ""
	}
	reads := func(right ast.Expr) bool {
		return slices.ContainsFunc(slices.Collect(ast.Preorder(right)), func(n ast.Node) bool {
			use, ok := n.(*ast.Ident)
			return ok && s.Plain(use.Name) == name
		})
	}
	if assign.Tok != token.ASSIGN || slices.ContainsFunc(assign.Rhs, reads) {
		return fmt.Sprintf("%s needs a first value before this line: declare it with :=, as in %[1]s := …", name)
	}
	var targets []string
	for _, target := range assign.Lhs {
		targets = append(targets, s.text(target))
	}
	advice := fmt.Sprintf("a new variable is declared with :=, as in %s := …", strings.Join(targets, ", "))
	// The path ends in the function, its body, the assignment and the name, unless an inner block is between.
	if _, inBlock := s.path[len(s.path)-3].(*ast.BlockStmt); inBlock {
		if _, isBody := s.path[len(s.path)-4].(*ast.FuncDecl); !isBody {
			if kept, declarations := s.mixedTargets(assign); kept != "" {
				return fmt.Sprintf("write %s on a line before this one, and keep the =: a := here would make a second %s inside these braces", declarations, kept)
			}
			advice += ", above the { } if it is needed after them"
		}
	}
	return advice
}

// mixedTargets returns a variable from outside the site's block that assign changes,
// if there is one, and declarations for the names on its left that mean nothing.
func (s *site) mixedTargets(assign *ast.AssignStmt) (outer, declarations string) {
	block := s.path[len(s.path)-3]
	results, _ := s.Info.TypeOf(assign.Rhs[0]).(*types.Tuple)
	var list []string
	for i, target := range assign.Lhs {
		id, ok := target.(*ast.Ident)
		switch v := s.Info.Uses[id]; {
		case !ok || id.Name == "_":
		case v == nil && results.Len() == len(assign.Lhs):
			list = append(list, fmt.Sprintf("var %s %s", s.text(id), s.typeText(results.At(i).Type())))
		case v == nil:
			list = append(list, s.text(id)+" := …")
		case v.Pos() < block.Pos() || v.Pos() > block.End():
			outer = s.text(id)
		}
	}
	return outer, strings.Join(list, "; ")
}

// Hidden advises on an unused variable whose := hides another, given the types of both.
func Hidden(name string, outer, inner types.Type) string {
	problem := fmt.Sprintf(":= makes a second %s inside these braces", name)
	switch {
	case types.Identical(outer, inner):
		return problem + ": write = to change the outer one"
	case types.Identical(elementOf(outer), inner):
		return problem + fmt.Sprintf(": to set an element of the outer one, write %s[…] = … with its index", name)
	}
	return problem + ", and leaves the outer one as it is"
}

// packageName gives a package's name as a cell writes it.
func packageName(pkg *types.Package) string {
	if pkg.Path() == "main" {
		return ""
	}
	return pkg.Name()
}
