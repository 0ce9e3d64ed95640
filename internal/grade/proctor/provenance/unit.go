package provenance

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"path"
	"reflect"
	"strings"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/session"
)

// A Unit is one declaration or top-level statement, and what it mentions.
type Unit struct {
	Func    string // the function that it declares, if it does
	Cell    string
	Student bool // it is not the instructor's
	Mentions

	FirstLine, LastLine int // closing brackets aside

	tracker *Tracker
	node    ast.Node
	info    *types.Info
	fset    *token.FileSet
	run     *Run // of a statement
	// Why a statement did not finish or did not start.
	stopped string
}

// Mentions is what a piece of code refers to.
type Mentions struct {
	Names   map[string]int // the notebook's, with how often
	Library []Use
	numbers map[string]bool
}

// A Use is a mention of a library object.
type Use struct {
	Path, Name string // Name is "Type.Method" for a method
	Active     bool   // a function, method or variable, and not a type, field or constant
	FromFiles  bool   // its package is a folder or a module, which is interpreted
	Typed      string // the predeclared name that stood for it, if one did
	Line       int
	Column     int
}

// String gives the name as it is written in code: "rand.Intn".
func (u Use) String() string {
	return cmp.Or(u.Typed, path.Base(strings.TrimSuffix(u.Path, "/v2"))+"."+u.Name)
}

func (t *Tracker) newUnit(d *session.Decl, node ast.Node) *Unit {
	u := &Unit{Cell: d.Cell, Student: d.Role == session.Notebook, tracker: t, node: node, info: d.Info, fset: d.Fset}
	if d.Kind == session.Func || d.Kind == session.Method {
		u.Func = session.Plain(d.Names[0])
	}
	if node != nil {
		// End is of no use here: the session has made the names longer than they were typed.
		u.FirstLine = u.line(node.Pos())
		for n := range ast.Preorder(node) {
			u.LastLine = max(u.LastLine, u.line(n.Pos()))
		}
	}
	u.Mentions = t.Scan(d, node)
	return u
}

// Scan lists what a node of a declaration mentions.
func (t *Tracker) Scan(d *session.Decl, node ast.Node) Mentions { return t.scan(d.Fset, d.Info, node) }

func (t *Tracker) scan(fset *token.FileSet, info *types.Info, node ast.Node) Mentions {
	m := Mentions{Names: map[string]int{}, numbers: map[string]bool{}}
	if node == nil {
		return m
	}
	for n := range ast.Preorder(node) {
		t.note(&m, fset, info, n)
	}
	return m
}

// note adds what one node, apart from those below it, refers to.
func (t *Tracker) note(m *Mentions, fset *token.FileSet, info *types.Info, n ast.Node) {
	if e, ok := n.(ast.Expr); ok && info.Types[e].Value != nil {
		if v := constant.ToInt(info.Types[e].Value); v.Kind() == constant.Int {
			m.numbers[v.ExactString()] = true
		}
	}
	id, ok := n.(*ast.Ident)
	if !ok || info.Uses[id] == nil {
		return
	}
	object := info.Uses[id]
	name, inNotebook := notebookName(object)
	use, inLibrary := LibraryUse(object)
	if standsFor := session.Predeclared[name]; inNotebook && standsFor != "" && t.Lookup(name) == nil {
		use, inLibrary = Use{Path: reflect.TypeFor[battleship.Board]().PkgPath(), Name: standsFor, Typed: name, Active: true}, true
	}
	if inLibrary {
		use.Line = fset.Position(id.Pos()).Line
		m.Library = append(m.Library, use)
	} else if inNotebook {
		m.Names[name]++
	}
}

const notebookPath = "main"

// notebookName names a top-level object of the notebook, and a method as "T.m".
func notebookName(object types.Object) (string, bool) {
	if object == nil || object.Pkg() == nil || object.Pkg().Path() != notebookPath {
		return "", false
	}
	if receiver := receiverOf(object); receiver != "" {
		return session.Plain(receiver + "." + object.Name()), true
	}
	_, isPackage := object.(*types.PkgName)
	return session.Plain(object.Name()), !isPackage && object.Parent() == object.Pkg().Scope()
}

// LibraryUse describes an object, if it is a library's.
func LibraryUse(object types.Object) (Use, bool) {
	if object.Pkg() == nil || object.Pkg().Path() == notebookPath {
		return Use{}, false
	}
	use := Use{Path: object.Pkg().Path(), Name: object.Name(), FromFiles: session.FromFiles(object.Pkg())}
	switch o := object.(type) {
	case *types.PkgName:
		return Use{}, false
	case *types.Func:
		use.Active = true
		if receiver := receiverOf(o); receiver != "" {
			use.Name = receiver + "." + use.Name
		}
	case *types.Var:
		use.Active = !o.IsField()
	}
	return use, true
}

func receiverOf(object types.Object) string {
	f, ok := object.(*types.Func)
	if !ok || f.Signature().Recv() == nil {
		return ""
	}
	t := f.Signature().Recv().Type()
	if p, ok := t.(*types.Pointer); ok {
		t = p.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

// count says how often a target is mentioned: a notebook's name, a library's with
// its full path, or a whole number.
func (m Mentions) count(target string) int {
	n := m.Names[target]
	if m.numbers[target] {
		n++
	}
	for _, use := range m.Library {
		if rest, ok := strings.CutPrefix(target, use.Path); ok && rest == "."+use.Name {
			n++
		}
	}
	return n
}

func (u *Unit) line(pos token.Pos) int { return u.fset.Position(pos).Line }
