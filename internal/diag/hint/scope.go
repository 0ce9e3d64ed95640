package hint

import (
	"go/ast"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// What is in scope at a site, and how the name there is used.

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
	for scope := range s.scopes() {
		for _, name := range scope.Names() {
			if scope.Lookup(name).Pos() < s.Pos && s.Plain(name) == name {
				names = append(names, name)
			}
		}
	}
	declared := s.beingDeclared()
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(declared, name) })
}

// scopes yields those of the functions and blocks around the site.
func (s *site) scopes() iter.Seq[*types.Scope] {
	return func(yield func(*types.Scope) bool) {
		for _, n := range s.path {
			switch f := n.(type) {
			case *ast.FuncDecl:
				n = f.Type
			case *ast.FuncLit:
				n = f.Type
			}
			if scope := s.Info.Scopes[n]; scope != nil && !yield(scope) {
				return
			}
		}
	}
}

// variableOfType returns a variable at hand whose type is the library's of that name, as b is a Board.
func (s *site) variableOfType(name string) string {
	for scope := range s.scopes() {
		for _, other := range scope.Names() {
			if v := scope.Lookup(other); v.Pos() < s.Pos && s.Plain(other) == other && isNamed(v.Type(), "/battleship."+name) && !areSiblings(name, other) && !slices.Contains(s.beingDeclared(), other) {
				return other
			}
		}
	}
	return ""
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

func isTypeName(name string) bool {
	_, ok := types.Universe.Lookup(name).(*types.TypeName)
	return ok
}

func (s *site) isCalled() bool {
	call, ok := around[*ast.CallExpr](s)
	if !ok {
		return false
	}
	selector, isQualified := call.Fun.(*ast.SelectorExpr)
	return call.Fun == s.path[len(s.path)-1] || isQualified && selector.Sel == s.path[len(s.path)-1]
}

// isElementSet reports whether the name at the site is the xs of xs[i] = v or xs(i) = v.
func (s *site) isElementSet() bool {
	switch parent := s.parent().(type) {
	case *ast.IndexExpr:
		return parent.X.Pos() == s.Pos && s.valueFor(parent) != nil && !has(s.Info, parent.Index, types.IsString)
	case *ast.CallExpr:
		return s.isCalled() && len(parent.Args) == 1 && s.valueFor(parent) != nil
	}
	return false
}

func (s *site) isParameter(field *ast.Field) bool {
	f, ok := around[*ast.FuncType](s)
	return ok && slices.Contains(f.Params.List, field)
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
