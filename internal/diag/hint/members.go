package hint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag/spell"
)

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
			value := "…"
			if call, ok := s.parentOf(selector).(*ast.CallExpr); ok && call.Fun == selector && len(call.Args) == 1 {
				value = s.text(call.Args[0])
			}
			return fmt.Sprintf(useAppend, s.text(selector.X), value)
		case "mean", "std", "median", "min", "max":
			if isKind(elementOf(t), types.IsNumeric) {
				return "a list has no methods: " + strings.Replace(useStats, "xs", s.text(selector.X), 1)
			}
		case "length", "len", "size":
			return fmt.Sprintf("write len(%s)", s.text(selector.X))
		}
	}
	isGame := strings.HasSuffix(t.String(), "/battleship.Game")
	if name == "At" && isGame {
		return fmt.Sprintf("a game hides its board: %s.Tried(x, y) tells whether a cell was fired at, and %[1]s.Fire(x, y).Hit whether a shot hits", s.text(selector.X))
	}
	if strings.EqualFold(name, "Hit") && isGame {
		return fmt.Sprintf("Hit belongs to the shot that Fire returns: shoot once, with hit := %s.Fire(x, y).Hit, and then test hit", s.text(selector.X))
	}
	near := spell.Nearest(name, members(t))
	if strings.EqualFold(near, name) || len(near) > len("XLabel") {
		return didYouMean(near)
	}
	return cmp.Or(membersOfLibrary(t), didYouMean(near))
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
