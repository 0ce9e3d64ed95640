package editing

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/doc/comment"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag/hint"
	"github.com/salvo-notebook/salvo/internal/session"
)

// Inspect describes the name at the cursor, what stands before a dot that has
// just been typed, or failing those the function whose arguments the cursor is
// among. With source, a function of the user's is shown whole. The answer is
// plain text, and empty if there is nothing to say.
func Inspect(s *session.Session, code string, cursor int, source bool) string {
	cursor = clamp(code, cursor)
	lexemes, open := scan(code[:cursor])
	if start, end := wordAt(code, cursor); !open && start == end && len(lexemes) > 0 && lexemes[len(lexemes)-1].token == token.PERIOD {
		if text := describeOperand(s, code, cursor); text != "" {
			return text
		}
	}
	var offsets []int
	if !open {
		offsets = append(offsets, cursor)
	}
	for _, l := range slices.Backward(levels(lexemes)) {
		if l.bracket.token == token.LPAREN {
			offsets = append(offsets, l.bracket.offset)
		}
	}
	if strings.HasSuffix(code[:cursor], ")") && !open {
		inside := levels(lexemes[:len(lexemes)-1])
		offsets = slices.Insert(offsets, 1, inside[len(inside)-1].bracket.offset)
	}
	const mostTries = 4
	for _, offset := range offsets[:min(len(offsets), mostTries)] {
		start, end := wordAt(code, offset)
		if !token.IsIdentifier(code[start:end]) {
			continue
		}
		if text := describe(s, locate(s, code, start), source); text != "" {
			return text
		}
		if text := describe(s, locateTyped(s, code, end, "", start), source); text != "" {
			return text
		}
	}
	return ""
}

// Doc describes what a name such as "fmt.Println", "Board.At", "math/rand/v2"
// or "net/url.Parse" stands for. Its package need not have been imported.
func Doc(s *session.Session, name string) (string, error) {
	name = strings.TrimSuffix(strings.Trim(strings.TrimSpace(name), `"`), "()")
	attempts := []string{name, "battleship." + name}
	slash := strings.LastIndex(name, "/") + 1
	last, member, _ := strings.Cut(name[slash:], ".")
	if slash > 0 {
		attempts = nil
	}
	for _, path := range s.Library().Paths() {
		if path == name[:slash]+last || strings.HasSuffix(path, "/"+name[:slash]+last) {
			if member == "" && slash > 0 {
				return describePath(s.Library(), path), nil
			}
			attempts = append(attempts, strings.TrimSuffix(fmt.Sprintf("import p %q\np.%s", path, member), "."))
		}
	}
	// A module's path may have a dot in its last part too, as gopkg.in/yaml.v3 has.
	for end := len(name); slash > 0 && end > slash; end = strings.LastIndex(name[:end], ".") {
		attempts = append(attempts, fmt.Sprintf("import p %q\np%s", name[:end], name[end:]))
	}
	for _, code := range attempts {
		if start, end := wordAt(code, len(code)); start < end {
			if text := describe(s, locate(s, code, start), true); text != "" {
				return text, nil
			}
		}
	}
	if advice := hint.ForeignName(name); advice != "" {
		return advice, nil
	}
	return "", fmt.Errorf("nothing is called %q; try a package (strings), a function (fmt.Println) or a method (battleship.Game.Fire)", name)
}

func describe(s *session.Session, at *site, source bool) string {
	if at == nil || at.ident == nil {
		return ""
	}
	if p := at.packageNamed(at.ident); p != nil && at.operand() == nil && at.Info.Defs[at.ident] == nil {
		return describePackage(at.Library, p)
	}
	obj := at.object()
	if obj == nil {
		return ""
	}
	declaration, doc := at.declaration(obj), ""
	switch {
	case obj.Pkg() == nil:
		if text, ok := builtins[obj.Name()]; ok {
			return text
		}
	case obj.Pkg().Path() == at.Pkg.Path():
		doc = at.docInCell(obj)
		if d := s.Lookup(session.Plain(docName(obj))); d != nil && doc == "" && (obj.Parent() == nil && !isField(obj) || obj.Parent() == obj.Pkg().Scope()) {
			doc = d.Doc
			if source && d.Kind != session.Var {
				declaration = d.Source
			}
		} else if name := session.Predeclared[obj.Name()]; name != "" && d == nil && !obj.Pos().IsValid() {
			doc = "This is battleship." + name + ".\n\n" + reflow(at.Library.Doc("battleship", name))
		}
	default:
		doc = reflow(at.Library.Doc(obj.Pkg().Path(), docName(obj)))
	}
	return paragraphs(declaration, at.Library.Refusal(obj), doc, at.memberList(obj.Type()))
}

// describeOperand describes the x of "x.", with what can follow the dot.
func describeOperand(s *session.Session, code string, cursor int) string {
	at := locateTyped(s, code, cursor, placeholder, cursor)
	if at == nil || at.operand() == nil {
		return ""
	}
	if p := at.packageNamed(at.operand()); p != nil {
		return describePackage(at.Library, p)
	}
	t := at.Info.TypeOf(at.operand())
	if t == nil || t == types.Typ[types.Invalid] {
		return ""
	}
	return paragraphs(types.ExprString(at.operand())+" "+session.Plain(types.TypeString(t, at.qualify)), at.memberList(t))
}

// object returns what the identifier means. A selector is looked up again,
// since the checker records nothing for T.field, or for T.m if m needs a *T.
func (at *site) object() types.Object {
	if obj := at.Info.ObjectOf(at.ident); obj != nil {
		return obj
	}
	x := at.operand()
	if p := at.packageNamed(x); p != nil && at.ident.IsExported() {
		return p.Scope().Lookup(at.ident.Name)
	}
	if x == nil || at.Info.TypeOf(x) == nil {
		return nil
	}
	obj, _, _ := types.LookupFieldOrMethod(at.Info.TypeOf(x), true, at.Pkg, at.ident.Name)
	return obj
}

// reflow fits a doc comment to JupyterLab's tooltip, and takes the brackets off its links.
func reflow(doc string) string {
	parser := comment.Parser{LookupSym: func(_, _ string) bool { return true }}
	printer := comment.Printer{TextWidth: 76}
	return string(printer.Text(parser.Parse(doc)))
}

func paragraphs(parts ...string) string {
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func describePath(library session.Library, path string) string {
	p, err := library.Import(path)
	if err != nil {
		return err.Error()
	}
	return describePackage(library, p)
}

func describePackage(library session.Library, p *types.Package) string {
	names := slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	list, width := "Names:", len("Names:")
	for _, name := range names {
		if width += 1 + len(name); width > 80 {
			list, width = list+"\n ", 2+len(name)
		}
		list += " " + name
	}
	return paragraphs(fmt.Sprintf("package %s // import %q", p.Name(), p.Path()), reflow(library.Doc(p.Path(), "")), list)
}

func (at *site) declaration(obj types.Object) string {
	if named, ok := obj.Type().(*types.Named); ok && kind(obj) == "class" && session.Plain(named.Obj().Name()) == obj.Name() {
		obj = named.Obj() // a view knows the types of earlier cells through aliases
	}
	text := types.ObjectString(obj, at.qualify)
	switch obj := obj.(type) {
	case *types.Const:
		text += " = " + obj.Val().String()
	case *types.TypeName:
		// Members are listed below, without the ones that cannot be used.
		for _, keyword := range []string{" struct{", " interface{"} {
			if head, _, found := strings.Cut(text, keyword); found && len(at.members(obj.Type())) > 0 {
				text = head + strings.TrimSuffix(keyword, "{")
			}
		}
	}
	return session.Plain(text)
}

// memberList lists the fields and methods of a type.
func (at *site) memberList(t types.Type) string {
	var fields, methods string
	for _, member := range at.members(t) {
		if isField(member) {
			fields += "\n  " + member.Name() + " " + at.signature(member)
		} else {
			methods += "\n  " + member.Name() + at.signature(member)
		}
	}
	if fields != "" {
		fields = "Fields:" + fields
	}
	if methods != "" {
		methods = "Methods:" + methods
	}
	return paragraphs(fields, methods)
}

// docName returns "Name" or "Type.Member".
func docName(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Func:
		if receiver := obj.Signature().Recv(); receiver != nil {
			t := receiver.Type()
			if pointer, ok := t.(*types.Pointer); ok {
				t = pointer.Elem()
			}
			if named, ok := types.Unalias(t).(*types.Named); ok {
				return named.Obj().Name() + "." + obj.Name()
			}
		}
	case *types.Var:
		if obj.IsField() {
			return ownerOf(obj.Origin()) + "." + obj.Name()
		}
	}
	return obj.Name()
}

// ownerOf names the struct type that declares a field, if it has a name.
func ownerOf(field *types.Var) string {
	scope := field.Pkg().Scope()
	for _, name := range scope.Names() {
		if obj, ok := scope.Lookup(name).(*types.TypeName); ok && !obj.IsAlias() {
			if t, ok := obj.Type().Underlying().(*types.Struct); ok && slices.Contains(slices.Collect(t.Fields()), field) {
				return name
			}
		}
	}
	return ""
}

// docInCell returns the comment on an object that the cell itself declares.
func (at *site) docInCell(obj types.Object) (doc string) {
	var group *ast.CommentGroup
	for n := range ast.Preorder(at.Syntax) {
		var names []*ast.Ident
		var own *ast.CommentGroup
		switch n := n.(type) {
		case *ast.GenDecl:
			group = n.Doc
		case *ast.FuncDecl:
			names, own, group = []*ast.Ident{n.Name}, n.Doc, nil
		case *ast.TypeSpec:
			names, own = []*ast.Ident{n.Name}, n.Doc
		case *ast.ValueSpec:
			names, own = n.Names, n.Doc
		}
		if slices.ContainsFunc(names, func(id *ast.Ident) bool { return at.Info.Defs[id] == obj }) {
			return cmp.Or(own, group).Text()
		}
	}
	return ""
}
