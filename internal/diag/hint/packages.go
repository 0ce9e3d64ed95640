package hint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag/spell"
	"github.com/salvo-notebook/salvo/internal/version/gorelease"
)

// missingImport advises on name.Member, where name is that of a library package.
func (s *site) missingImport(name string) string {
	selector, ok := s.parent().(*ast.SelectorExpr)
	if !ok || s.Required || s.isDeclaredElsewhere(name) {
		return ""
	}
	member := selector.Sel.Name
	if paths := s.packagesWith(name, member); paths != "" {
		return "add import " + paths
	}
	for _, pkg := range s.packagesNamed(name) {
		if near := spell.Nearest(member, exported(pkg.Package)); near != "" {
			return fmt.Sprintf("add import %q, which has %s.%s", pkg.path, name, near)
		}
	}
	return ""
}

// everyday are the packages among which a student looks for a function.
var everyday = []string{"battleship", "fmt", "math", "plot", "rand", "slices"}

// inLibrary finds a name that only lacks its package.
func (s *site) inLibrary(name string) string {
	for _, path := range []string{"battleship", "fmt", "math", "plot", "math/rand"} {
		if pkg, err := s.Library.Import(path); err == nil {
			for _, member := range exported(pkg) {
				if _, isType := pkg.Scope().Lookup(member).(*types.TypeName); isType && (s.isUsedAsVariable() || s.isCalled() && path != "battleship") {
					continue
				}
				// Max and Min are variables of the homework, and only strategies are commonly passed around.
				if _, isFunc := pkg.Scope().Lookup(member).(*types.Func); isFunc && path != "battleship" && !s.isCalled() {
					continue
				}
				if member == name || len(name) > 5 && strings.EqualFold(member, strings.ReplaceAll(name, "_", "")) {
					return pkg.Name() + "." + member
				}
			}
		}
	}
	return ""
}

type libraryPackage struct {
	*types.Package
	path string // as it is imported
}

func (s *site) packagesNamed(name string) (found []libraryPackage) {
	for _, candidate := range s.Library.Paths() {
		if path.Base(strings.TrimSuffix(candidate, "/v2")) != name {
			continue
		}
		if pkg, err := s.Library.Import(candidate); err == nil {
			found = append(found, libraryPackage{pkg, candidate})
		}
	}
	return found
}

// packagesWith lists the quoted paths of the packages of that name with that member, or is "".
func (s *site) packagesWith(name, member string) string {
	var paths []string
	for _, pkg := range s.packagesNamed(name) {
		if pkg.Scope().Lookup(member) != nil && ast.IsExported(member) {
			paths = append(paths, strconv.Quote(pkg.path))
		}
	}
	return strings.Join(paths, " or ")
}

func exported(pkg *types.Package) []string {
	return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !ast.IsExported(name) })
}

func (s *site) notInPackage(selector *ast.SelectorExpr) string {
	qualifier, _ := selector.X.(*ast.Ident)
	pkg, ok := s.Info.Uses[qualifier].(*types.PkgName)
	if !ok {
		return ""
	}
	if advice := foreignDisplay(pkg.Imported().Name(), selector.Sel.Name); advice != "" {
		return advice
	}
	for _, own := range []string{"board_gen", "CheckSpaces", "get_limits"} { // which may be the student's
		if pkg.Imported().Name() == "battleship" && strings.EqualFold(selector.Sel.Name, own) {
			return fmt.Sprintf("write %s, without battleship. before it", own)
		}
	}
	name, near := selector.Sel.Name, spell.Nearest(selector.Sel.Name, exported(pkg.Imported()))
	if paths := s.packagesWith(pkg.Imported().Name(), name); paths != "" && near == "" {
		return "add import " + paths
	}
	if !strings.EqualFold(near, name) && slices.Contains(everyday, pkg.Imported().Name()) {
		if advice := cmp.Or(guessed(name), didYouMean(s.inLibrary(name))); advice != "" {
			return advice
		}
	}
	if near == "" {
		return ""
	}
	return didYouMean(s.Plain(qualifier.Name) + "." + near)
}

// The remedies for a module's code that salvo cannot run, in a notebook and in a program.
const (
	NeedsCompiler = `only the Go compiler can run it: save the notebook, run "salvo export NOTEBOOK -o DIR", and then "go run ." in DIR`
	NeedsGoRun    = `only the Go compiler can run it: use "go run", after "salvo export" if the program imports salvo's packages`
)

// Import advises on an import path that is none of the known ones.
func Import(importPath string, known []string) string {
	if advice := cmp.Or(foreignImport(importPath), gorelease.Missing(gorelease.Since(importPath, ""))); advice != "" {
		return advice
	}
	for _, candidate := range known {
		if path.Base(candidate) == path.Base(importPath) && !strings.Contains(importPath, ".") {
			return didYouMean(fmt.Sprintf("%q", candidate))
		}
	}
	if near := spell.Nearest(strings.TrimPrefix(importPath, "./"), known); near != "" {
		return didYouMean(fmt.Sprintf("%q", near))
	}
	return ""
}
