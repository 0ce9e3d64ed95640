package session

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"

	"github.com/salvo-notebook/salvo/internal/diag"
)

// load parses and checks p's sources, which are whole Go files.
func (im *importer) load(p *localPackage) *importFailure {
	if diagnostics := p.parse(); len(diagnostics) > 0 {
		return p.failure(diagnostics)
	}
	if p.Types.Path() != mainPath && p.Files[0].Name.Name == "main" {
		return &importFailure{message: fmt.Sprintf("cannot import folder %s: it holds a program (package main), not a package", p.found.Name)}
	}
	if p.isModule() && im.options.ForCompiler {
		p.checkDeclarations(im)
		return nil
	}
	if p.isModule() {
		if failure := p.needsCompiler(); failure != nil {
			return failure
		}
	}
	packages, failure := im.findImports(p)
	if failure != nil {
		return failure
	}
	if p.Fixed {
		for _, file := range p.Files {
			packByteTables(file)
		}
	}
	p.checkFiles(packages)
	p.readEmbedded()
	if !p.isModule() {
		im.addRefusals(p)
	}
	if len(p.problems) == 0 {
		return nil
	}
	sortProblems(p.problems)
	var diagnostics []diag.Diagnostic
	for _, src := range p.sources {
		problems := slices.DeleteFunc(slices.Clone(p.problems), func(p problem) bool { return !src.holds(p.pos) })
		diagnostics = append(diagnostics, src.diagnose(im.library, problems, p.checked, func(bool) []string { return p.Types.Scope().Names() })...)
	}
	if diagnostics == nil { // no problem has a place
		diagnostics = []diag.Diagnostic{{Place: diag.Place{Cell: p.sources[0].name}, Message: p.problems[0].message}}
	}
	return p.failure(diagnostics)
}

// failure reports errors in p's files. Those of a module are not the user's to mend, so one is enough.
func (p *localPackage) failure(diagnostics []diag.Diagnostic) *importFailure {
	if !p.Fixed {
		return &importFailure{inside: diagnostics}
	}
	d := diagnostics[0]
	return needsCompiler(p, fmt.Sprintf("does not compile in salvo: %s, line %d: %s", path.Base(d.Cell), d.Line, d.Message))
}

func (p *localPackage) parse() (diagnostics []diag.Diagnostic) {
	for _, src := range p.sources {
		p.Fset.AddExistingFiles(src.file)
		file, err := src.parseFile()
		if list := (scanner.ErrorList)(nil); errors.As(err, &list) {
			diagnostics = append(diagnostics, src.fileSyntaxDiagnostic(list[0]))
		} else {
			p.Files = append(p.Files, file)
		}
	}
	return diagnostics
}

// fileSyntaxDiagnostic prefers what a cell's parser says of an unbalanced brace, since it knows the indentation.
func (src *source) fileSyntaxDiagnostic(first *scanner.Error) diag.Diagnostic {
	if errors := src.parse().Errors; len(errors) > 0 && errors[0].Hint != "" {
		return src.syntaxRefusal(errors, noLists).Diagnostics[0]
	}
	return src.syntaxDiagnostic(src.file.Pos(first.Pos.Offset), first.Msg, noLists)
}

func (src *source) parseFile() (*ast.File, error) {
	fset := token.NewFileSet()
	fset.AddFile("", src.file.Base()-1, 0) // the next file starts where src does
	return parser.ParseFile(fset, "", src.code, parser.ParseComments|parser.SkipObjectResolution)
}

// needsCompiler refuses a module's package that has C, assembly or raw memory in it.
func (p *localPackage) needsCompiler() *importFailure {
	needs := map[string]string{}
	for i, file := range slices.Backward(p.Files) {
		for _, spec := range file.Imports {
			needs[importPathOf(spec)] = p.sources[i].name
		}
		if len(withoutBodies(file)) > 0 {
			needs["a body"] = p.sources[i].name
		}
	}
	for _, need := range [][2]string{{"C", "cgo"}, {"unsafe", "package unsafe"}, {"a body", "assembly"}} {
		if name, ok := needs[need[0]]; ok {
			return needsCompiler(p, fmt.Sprintf("needs %s (in %s)", need[1], path.Base(name)))
		}
	}
	return nil
}

func withoutBodies(file *ast.File) (names []*ast.Ident) {
	for _, node := range file.Decls {
		if f, ok := node.(*ast.FuncDecl); ok && f.Body == nil {
			names = append(names, f.Name)
		}
	}
	return names
}

func importPathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return importPath
}

// findImports returns what p's files import, by the paths that they give.
func (im *importer) findImports(p *localPackage) (map[string]*types.Package, *importFailure) {
	packages := map[string]*types.Package{}
	for i, file := range p.Files {
		for _, spec := range file.Imports {
			importPath := importPathOf(spec)
			pkg, failure := im.findFrom(p, importPath)
			switch {
			case failure == nil:
			case p.isModule():
				return nil, failure
			default:
				return nil, &importFailure{inside: im.report(failure, importPath, p.sources[i].place(spec.Path.Pos())).Diagnostics}
			}
			if packages[importPath] = pkg; FromFiles(pkg) {
				p.imports[importPath] = im.known[pkg.Path()]
			}
		}
	}
	return packages, nil
}

// checkFiles checks by all the compiler's rules. Before Go 1.22 a loop's turns share its
// variables, so that version is kept to, unless the files use a later one all the same.
func (p *localPackage) checkFiles(packages map[string]*types.Package) {
	importer := func(path string) (*types.Package, error) { return packages[path], nil }
	if p.found != nil && p.found.SharesLoopVariables() {
		old := newChecked(p.Types.Path())
		old.Fset, old.Files, old.Fixed, old.goVersion = p.Fset, p.Files, p.Fixed, p.found.GoVersion
		if old.check(importer, false); len(old.problems) == 0 {
			p.checked = old
			return
		}
	}
	p.check(importer, false)
}

// checkDeclarations checks as much of a package as its users need. What is
// missing or wrong is for the Go compiler to find.
func (p *localPackage) checkDeclarations(im *importer) {
	p.check(func(importPath string) (*types.Package, error) {
		if importPath == "unsafe" {
			return types.Unsafe, nil
		}
		pkg, failure := im.findFrom(p, importPath)
		if failure != nil {
			return nil, errors.New("not available")
		}
		if FromFiles(pkg) {
			p.imports[importPath] = im.known[pkg.Path()]
		}
		return pkg, nil
	}, true)
}

// addRefusals adds the problems that go/types does not see in the user's own files.
func (im *importer) addRefusals(p *localPackage) {
	for _, file := range p.Files {
		for _, name := range withoutBodies(file) {
			p.problems = append(p.problems, problem{pos: name.Pos(), message: "missing function body"})
		}
	}
	for id, obj := range p.Info.Uses {
		if !isLibrary(obj) {
			continue
		}
		src := p.sources[slices.IndexFunc(p.sources, func(src *source) bool { return src.holds(id.Pos()) })]
		if refusal, found := im.refusal(src, id.Pos(), obj); found {
			p.problems = append(p.problems, refusal)
		}
	}
}
