package session

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/salvo-notebook/salvo/internal/engine/lower"
)

// A Library supplies the packages that are not the user's. See library.Library.
type Library interface {
	lower.Library
	// Import returns the same package each time. The error is fs.ErrNotExist if the path is unknown.
	Import(path string) (*types.Package, error)
	// Paths lists what can be imported.
	Paths() []string
	// SelfImports gives the paths of the packages that need no import, by name.
	SelfImports() map[string]string
	// Refusal says why no cell may use obj, or is empty.
	Refusal(obj types.Object) string
	// Doc returns the doc comment of "Name" or "Type.Member", or with no name the package's.
	Doc(path, name string) string
}

// checking is held while packages are imported or their scopes read, which
// all sessions of a process share.
var checking sync.Mutex

// Warm loads the packages that most first cells need.
func (s *Session) Warm() {
	for _, path := range []string{"fmt", "battleship"} {
		checking.Lock()
		_, _ = s.library.Import(path) // the cell that needs it will say what is wrong
		checking.Unlock()
	}
}

// libraryLink returns the link of a name that needs no declaration, or "".
func (t *table) libraryLink(role Role, name string) string {
	if types.Universe.Lookup(name) != nil {
		return name
	}
	if path, ok := t.selfImports[name]; ok {
		if pkg, err := t.library.Import(path); err == nil {
			return t.importLink(name, pkg)
		}
	}
	f := t.predeclared(name)
	if f == nil || slices.Contains(t.withdrawn, name) {
		return ""
	}
	// The instructor's code has a copy of its own, which the notebook cannot replace.
	role = min(role, Setup)
	if link := t.codeLink(role, name); link != "" {
		return link
	}
	link := suffixed(name, t.next())
	if role == Notebook {
		link = t.freshLink(name)
	}
	d := t.predeclare(link, role, f)
	t.put(d)
	return d.link()
}

func (t *table) predeclared(name string) *types.Func {
	if Predeclared[name] == "" {
		return nil
	}
	pkg, err := t.library.Import("battleship")
	if err != nil {
		return nil
	}
	f, _ := pkg.Scope().Lookup(Predeclared[name]).(*types.Func)
	return f
}

// predeclare makes a function that passes its calls on to the library's f. Being
// one of the session's own, it can be redefined for its callers like any other.
func (t *table) predeclare(link string, role Role, f *types.Func) *decl {
	d := &decl{Decl: Decl{Kind: Func, Names: []string{Plain(link)}, Role: role, Type: f.Type()}, links: []string{link}, standsFor: f, callable: true}
	d.needs = []string{t.importLink(f.Pkg().Name(), f.Pkg())}
	forward := call(&ast.SelectorExpr{X: ast.NewIdent(d.needs[0]), Sel: ast.NewIdent(f.Name())})
	signature := &ast.FuncType{Params: &ast.FieldList{}, Results: &ast.FieldList{}}
	for v := range f.Signature().Params().Variables() {
		signature.Params.List = append(signature.Params.List, &ast.Field{Names: []*ast.Ident{ast.NewIdent(v.Name())}, Type: d.nameForeign(v.Type(), "")})
		forward.Args = append(forward.Args, ast.NewIdent(v.Name()))
	}
	for v := range f.Signature().Results().Variables() {
		result := &ast.Field{Type: d.nameForeign(v.Type(), "")}
		if v.Name() != "" {
			result.Names = []*ast.Ident{ast.NewIdent(v.Name())}
		}
		signature.Results.List = append(signature.Results.List, result)
	}
	body := &ast.BlockStmt{List: []ast.Stmt{&ast.ReturnStmt{Results: []ast.Expr{forward}}}}
	d.syntax = &ast.FuncDecl{Name: ast.NewIdent(link), Type: signature}
	d.unlinked = &ast.FuncDecl{Name: ast.NewIdent(link), Type: signature, Body: body}
	return d
}

// importLink returns the link under which code knows pkg by that name.
func (t *table) importLink(name string, pkg *types.Package) string {
	is := func(d *decl) bool { return d.pkg != nil && d.pkg.Path() == pkg.Path() }
	if links := t.linksOf(name, is); links != nil {
		return links[0]
	}
	link := t.freshLink(name)
	t.put(&decl{Decl: Decl{Kind: imported, Names: []string{name}}, links: []string{link}, pkg: pkg})
	return link
}

// A linkLibrary is the library as the linker sees it, with a session's overrides and local packages.
type linkLibrary struct {
	Library
	session *Session
	locals  localPackages
}

func (s *Session) linkLibrary(locals localPackages) linkLibrary {
	return linkLibrary{s.library, s, locals}
}

func (s *Session) newLinker(locals localPackages) *lower.Linker {
	linker := lower.NewLinker(s.linkLibrary(locals))
	linker.Plain, linker.Checking = Plain, &checking
	linker.Concurrent = func() { s.Env().Goroutines.Concurrent.Store(true) }
	return linker
}

func (l linkLibrary) Value(path, name string) (reflect.Value, bool) {
	if value, ok := l.session.options.Override[path+"."+name]; ok {
		return reflect.ValueOf(value), true
	}
	return l.Library.Value(path, name)
}

// Source is asked about every package that linked code uses.
func (l linkLibrary) Source(p *types.Package) *lower.Package {
	if local := l.locals[p.Path()]; local != nil && local.Types == p {
		return &local.Package
	}
	if path := p.Path(); path == "net" || path == "os/exec" || path == "os/signal" || strings.HasPrefix(path, "net/http") {
		l.session.Env().Goroutines.External.Store(true)
	}
	return l.Library.Source(p)
}

// isLibrary reports whether obj comes from the library and not from the user.
func isLibrary(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && obj.Pkg().Path() != mainPath && !FromFiles(obj.Pkg())
}

// libraryName gives "math.Sqrt" or "strings.Builder.Len", and "" for a field.
func libraryName(obj types.Object) string {
	name := obj.Name()
	switch obj := obj.(type) {
	case *types.Var:
		if obj.IsField() {
			return ""
		}
	case *types.Func:
		if named := receiverType(obj); named != nil {
			name = named.Obj().Name() + "." + name
		}
	}
	return obj.Pkg().Path() + "." + name
}

// receiverType returns the named type that a method belongs to, or nil.
func receiverType(f *types.Func) *types.Named {
	receiver := f.Signature().Recv()
	if receiver == nil {
		return nil
	}
	return namedBase(receiver.Type())
}

// namedBase returns the T of T or *T, or nil.
func namedBase(t types.Type) *types.Named {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

// refusal returns the problem with a use of a library object in src, if there is one.
func (s *Session) refusal(src *source, pos token.Pos, obj types.Object) (p problem, found bool) {
	if src.refuse != nil {
		if why := src.refuse(obj); why != "" {
			return problem{pos: pos, message: why, refused: true}, true
		}
	}
	why := s.library.Refusal(obj)
	return problem{pos: pos, message: why}, why != ""
}
