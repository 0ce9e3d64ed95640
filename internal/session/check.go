package session

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag/typeerr"
	"github.com/salvo-notebook/salvo/internal/engine/lower"
	"github.com/salvo-notebook/salvo/internal/version/gorelease"
)

const mainPath = "main"

// A problem is a compile error or warning that has not been put into words for the user yet.
type problem struct {
	pos        token.Pos
	code       typeerr.Code // if go/types found it
	message    string
	hint       string
	missing    string // the name that is undefined or stale
	stale      bool
	required   bool   // the missing name is one that an assignment asks for
	inNotebook bool   // the missing name is in a user's cell, and not in a test or a debugger's expression
	declaredIn string // the cell that declares the missing name, but did not compile
	mayBeLocal bool   // as in diag.Diagnostic
	refused    bool   // by the cell's own Refuse
}

// isUnused reports whether p is one of Go's complaints that a cell may ignore.
func (p problem) isUnused() bool { return p.code.IsUnused() }

// A checked is a package that go/types has been through.
type checked struct {
	lower.Package
	problems  []problem
	earlier   []*decl // what it holds besides the code being compiled
	goVersion string  // of the language, if it is not the current one
}

func newChecked(path string) *checked {
	return &checked{Package: lower.Package{Fset: token.NewFileSet(), Types: types.NewPackage(path, ""), Info: lower.NewInfo()}}
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (c *checked) check(importer importerFunc, skipBodies bool) {
	config := types.Config{
		GoVersion:        cmp.Or(c.goVersion, gorelease.Current()),
		Importer:         importer,
		IgnoreFuncBodies: skipBodies,
		FakeImportC:      skipBodies, // for a module that only the compiler will build
		Sizes:            types.SizesFor("gc", runtime.GOARCH),
		Error: func(err error) {
			// A line that starts with a tab continues the error before it.
			if e := err.(types.Error); !strings.HasPrefix(e.Msg, "\t") {
				c.problems = append(c.problems, problem{pos: e.Pos, code: typeerr.Of(e), message: e.Msg})
			}
		},
	}
	_ = types.NewChecker(&config, c.Fset, c.Types, c.Info).Files(c.Files) // Error has had them all
}

func (c *checked) failed() bool {
	return slices.ContainsFunc(c.problems, func(p problem) bool { return !p.isUnused() })
}

// check makes a package of code and of the declarations that links reach,
// other than those that code itself holds.
func (t *table) check(code []ast.Decl, holds map[*decl]bool, links []string, skipBodies bool, sources ...*source) *checked {
	c := newChecked(mainPath)
	imports := &ast.GenDecl{Tok: token.IMPORT}
	file := &ast.File{Name: ast.NewIdent("main")}
	packages := map[string]*types.Package{}
	for _, d := range t.closure(links, func(d *decl) []string { return d.needs }) {
		if d.src != nil {
			sources = append(sources, d.src)
		}
		switch {
		case holds[d]:
		case d.Kind == imported:
			c.earlier = append(c.earlier, d)
			packages[d.pkg.Path()] = d.pkg
			spec := &ast.ImportSpec{Name: ast.NewIdent(d.link()), Path: &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(d.pkg.Path())}}
			imports.Specs, file.Imports = append(imports.Specs, spec), append(file.Imports, spec)
		case d.syntax != nil:
			c.earlier = append(c.earlier, d)
			file.Decls = append(file.Decls, cmp.Or(d.unlinked, d.syntax))
			d.declareForeign(c.Types)
		}
	}
	for d := range holds {
		d.declareForeign(c.Types)
	}
	files := make([]*token.File, len(sources))
	c.Texts, c.Sources = map[*token.File]string{}, map[*token.File]string{}
	for i, src := range sources {
		files[i], c.Texts[src.file] = src.file, src.digest
		if src.typed != "" {
			c.Sources[src.file] = src.typed
		}
	}
	c.Fset.AddExistingFiles(files...)
	if len(imports.Specs) > 0 {
		file.Decls = slices.Insert(file.Decls, 0, ast.Decl(imports))
	}
	file.Decls = append(file.Decls, code...)
	c.Files = []*ast.File{file}
	c.check(func(path string) (*types.Package, error) { return packages[path], nil }, skipBodies)
	return c
}

// nameForeign returns an expression for a type that no cell declares. The type
// of an embedded field must be spelled with the field's name at the end.
func (d *decl) nameForeign(t types.Type, field string) ast.Expr {
	if basic, ok := t.(*types.Basic); ok && basic.Kind() != types.UnsafePointer {
		return ast.NewIdent(basic.Name())
	}
	if types.Universe.Lookup(field) != nil {
		return ast.NewIdent(field)
	}
	if d.foreign == nil {
		d.foreign = map[string]types.Type{}
	}
	name := suffixed(fmt.Sprint(d.link(), "Type", len(d.foreign)), 0)
	if field == "" {
		d.foreign[name] = t
		return ast.NewIdent(name)
	}
	d.foreign[name+"."+field] = t
	return &ast.SelectorExpr{X: ast.NewIdent(name), Sel: ast.NewIdent(field)}
}

// declareForeign gives pkg the names that nameForeign made up.
func (d *decl) declareForeign(pkg *types.Package) {
	for name, t := range d.foreign {
		home := pkg
		if qualifier, field, ok := strings.Cut(name, "."); ok {
			home, name = types.NewPackage(qualifier, qualifier), field
			pkg.Scope().Insert(types.NewPkgName(token.NoPos, pkg, qualifier, home))
		}
		home.Scope().Insert(types.NewTypeName(token.NoPos, home, name, t))
	}
}
