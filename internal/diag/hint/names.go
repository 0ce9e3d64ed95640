package hint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag/spell"
	"github.com/salvo-notebook/salvo/internal/version/gorelease"
)

// foreignNames gives Go's way for names from other languages.
var foreignNames = map[string]string{
	"randi":                    "battleship.Randi(n) gives a whole number from 1 to n",
	"randint random":           "battleship.Randi(n) gives a whole number from 1 to n, and rand.Float64() a fraction",
	"randn":                    "rand.NormFloat64() draws from the normal distribution",
	"randperm":                 "rand.Perm(n) shuffles the numbers from 0 to n-1",
	"rng":                      "battleship.Seed(n) fixes the random numbers",
	"zeros":                    "make([]float64, n) is a list of zeros, var grid [10][10]int a matrix, and var b battleship.Board an empty board",
	"ones repmat":              "slices.Repeat([]float64{1}, n) is a list of ones",
	"length numel":             "len(xs) is the length of a list",
	"size":                     "len(xs) is the length of a list, len(grid[0]) the width of a matrix, and b.Size() the size of a board",
	"isempty":                  "write len(xs) == 0",
	"disp display console":     "fmt.Println(x) prints a value",
	"Display":                  "display.Show(x) shows a value; display.HTML and display.Markdown show their text by themselves",
	"fprintf printf":           `fmt.Printf("%d hits\n", hits) prints with a format`,
	"sprintf num2str str":      `fmt.Sprint(x) and fmt.Sprintf("%.2f", x) make text`,
	"mean std median":          "battleship.Stats(xs) has Mean, Std, Median, Min and Max",
	"sum":                      "add up in a loop: sum := 0.0; for _, x := range xs { sum += x }",
	"rem":                      "the remainder is a % b",
	"mod":                      "the remainder is a % b, which is negative if a is; MATLAB's mod is (a%b + b) % b",
	"sqrt abs floor ceil":      "write math.$Name(x), which takes and gives a float64",
	"round exp log sin cos":    "write math.$Name(x), which takes and gives a float64",
	"pow power":                "write math.Pow(x, y)",
	"pi":                       "write math.Pi",
	"inf Inf nan NaN":          "write math.Inf(1) for infinity, and math.NaN() for not a number",
	"hist histogram":           `plot.Hist(xs).Title("…").XLabel("…").YLabel("…") draws a histogram`,
	"title xlabel ylabel":      `these are methods of a figure: plot.Hist(xs).Title("…").XLabel("…").YLabel("…")`,
	"bar":                      "plot.Bar draws a bar chart",
	"imagesc":                  "plot.Heatmap(grid) draws a matrix",
	"figure":                   "this is not needed: each figure is shown under its cell",
	"clc":                      notNeeded,
	"tic toc":                  "put %time on the first line of the cell",
	"isequal strcmp":           "== compares numbers, text, boards and arrays, and slices.Equal lists",
	"ismember":                 "write slices.Contains(xs, x)",
	"find":                     "slices.Index(xs, x) gives the first place of x, from 0, or -1; for all the places, or for a condition, write a loop",
	"input":                    "fmt.Scan(&x) asks for a value",
	"double float":             "Go's type for fractions is float64",
	"True False":               "true and false are in lower case",
	"None null NULL":           "write nil",
	"end":                      useBraces + "; the last element of a list is xs[len(xs)-1]",
	"while":                    "Go's while is spelled for: for hits < 17 { … }",
	"elseif elif":              "write } else if … {",
	"endif endfor endwhile":    useBraces,
	"otherwise":                "the last case of a switch is default:",
	"function":                 useFunc,
	"ans":                      "results have no name of their own: give one with :=",
	"linspace arange meshgrid": "fill a list in a loop: for i := range n { xs = append(xs, …) }",
}

// alsoVariables are the foreign names that are likelier to be the user's own, unless they are called.
var alsoVariables = strings.Fields("length size mean std median sum power title input zeros ones round")

func foreignName(name string) string {
	for names, advice := range foreignNames {
		if slices.Contains(strings.Fields(names), name) {
			return strings.ReplaceAll(advice, "$Name", strings.ToUpper(name[:1])+name[1:])
		}
	}
	return ""
}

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
	if field, ok := s.parent().(*ast.Field); ok && field.Names == nil && s.isParameter(field) && !token.IsExported(name) && spell.Nearest(name, s.visibleNames()) == "" && foreignName(name) == "" {
		return fmt.Sprintf("each parameter has its type after its name, as in (%s int)", name)
	}
	if field, ok := s.parent().(*ast.Field); ok && len(field.Names) == 1 && s.isParameter(field) && isTypeName(field.Names[0].Name) {
		return fmt.Sprintf("each parameter has its type after its name, as in (%s %s)", name, field.Names[0].Name)
	}
	if s.isCalled() && slices.Contains(s.beingDeclared(), name) && slices.Contains([]string{"Mean", "Max", "Min", "Std"}, name) {
		return fmt.Sprintf("there is no function %s: for a list xs, write battleship.Stats(xs).%[1]s", name)
	}
	if index, ok := around[*ast.IndexExpr](s); ok && name == "end" && s.text(index.Index) == "end + 1" {
		return fmt.Sprintf("a list grows by %s = append(%[1]s, x)", s.text(index.X))
	}
	if advice := s.missingImport(name); advice != "" {
		return advice
	}
	if s.InNotebook && s.DeclaredIn != "" && !s.isDeclaredElsewhere(name) {
		return s.DeclaredIn + " declares this name, but it did not compile: correct that cell and run it again"
	}
	visible := s.visibleNames()
	near := spell.Nearest(name, slices.DeleteFunc(slices.Clone(visible), func(other string) bool { return areSiblings(name, other) }))
	if s.Required {
		return s.required(id, near, visible)
	}
	if binary, ok := s.parent().(*ast.BinaryExpr); ok && binary.Op == token.REM && binary.Y == id && near == "" && len(name) > 2 && !s.isDeclaredElsewhere(name) && strings.HasSuffix(strings.TrimSpace(s.Line), name) {
		return percentComment
	}
	if advice := s.assigned(id); advice != "" && near == "" {
		return advice
	} else if advice != "" && !strings.EqualFold(near, name) {
		return didYouMean(near) + " If not, " + advice
	}
	isCalled, advice := s.isCalled(), foreignName(name)
	if !isCalled && slices.Contains(alsoVariables, name) {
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
	if near = cmp.Or(near, spell.Prefixed(name, visible)); near != "" {
		return didYouMean(near)
	}
	// An unknown function is likelier to be another language's, and one letter a loop's counter.
	if s.InNotebook && !isCalled && len(name) > 1 {
		return "if a cell above declares this name, see that it does so outside any { } and runs without an error. After a restart, run the cells from the top"
	}
	return ""
}

var siblingMarks = regexp.MustCompile(`min|max|[xy]`)

// areSiblings reports whether two names differ as xMin and yMin do, or Board and Board2.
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
	call, ok := s.parent().(*ast.CallExpr)
	return ok && call.Fun == s.path[len(s.path)-1]
}

func (s *site) isParameter(field *ast.Field) bool {
	f, ok := around[*ast.FuncType](s)
	return ok && slices.Contains(f.Params.List, field)
}

func outOfScope(name string) string {
	return fmt.Sprintf("a variable exists only from its := to the end of the { } around it: declare %s earlier, or outside", name)
}

// assigned advises on an undefined name to the left of an assignment.
func (s *site) assigned(id *ast.Ident) string {
	name := s.Plain(id.Name)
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
			list = append(list, fmt.Sprintf("var %s %s", s.text(id), s.Plain(types.TypeString(results.At(i).Type(), packageName))))
		case v == nil:
			list = append(list, s.text(id)+" := …")
		case v.Pos() < block.Pos() || v.Pos() > block.End():
			outer = s.text(id)
		}
	}
	return outer, strings.Join(list, "; ")
}

// packageName gives a package's name as a cell writes it.
func packageName(pkg *types.Package) string {
	if pkg.Path() == "main" {
		return ""
	}
	return pkg.Name()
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
	return name + " is yours to write in this assignment: declare it here, or run the cell that declares it and see that it compiles"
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
	for _, n := range s.path {
		switch f := n.(type) {
		case *ast.FuncDecl:
			n = f.Type
		case *ast.FuncLit:
			n = f.Type
		}
		scope := s.Info.Scopes[n]
		if scope == nil {
			continue
		}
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

// inLibrary finds a name that only lacks its package.
func (s *site) inLibrary(name string) string {
	for _, path := range []string{"battleship", "fmt", "math", "plot", "math/rand"} {
		if pkg, err := s.Library.Import(path); err == nil {
			for _, member := range exported(pkg) {
				if _, isType := pkg.Scope().Lookup(member).(*types.TypeName); isType && s.isUsedAsVariable() {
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
	if name := selector.Sel.Name; pkg.Imported().Name() == "plot" && slices.Contains([]string{"Title", "XLabel", "YLabel"}, name) {
		return foreignName(strings.ToLower(name))
	}
	if near := spell.Nearest(selector.Sel.Name, exported(pkg.Imported())); near != "" {
		return didYouMean(s.Plain(qualifier.Name) + "." + near)
	}
	if paths := s.packagesWith(pkg.Imported().Name(), selector.Sel.Name); paths != "" {
		return "add import " + paths
	}
	return ""
}

// noMember advises on x.m where x has no m.
func (s *site) noMember(selector *ast.SelectorExpr) string {
	t := s.Info.TypeOf(selector.X)
	if t == nil {
		return ""
	}
	name := selector.Sel.Name
	if id, ok := selector.X.(*ast.Ident); ok {
		if paths := s.packagesWith(s.Plain(id.Name), name); paths != "" {
			return fmt.Sprintf("your %s hides the package of that name: rename it, then run import %s", s.text(id), paths)
		}
	}
	if _, isList := t.Underlying().(*types.Slice); isList {
		switch strings.ToLower(name) {
		case "append", "push":
			return fmt.Sprintf("write %[1]s = append(%[1]s, x)", s.text(selector.X))
		case "length", "len", "size":
			return fmt.Sprintf("write len(%s)", s.text(selector.X))
		}
	}
	return didYouMean(spell.Nearest(name, members(t)))
}

// members returns the names of the fields and methods of t that a cell may use.
func members(t types.Type) []string {
	var names []string
	add := func(obj types.Object) {
		if obj.Exported() || obj.Pkg() != nil && obj.Pkg().Name() == "main" {
			names = append(names, obj.Name())
		}
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			add(field)
		}
	}
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for method := range types.NewMethodSet(t).Methods() {
		add(method.Obj())
	}
	return names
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
