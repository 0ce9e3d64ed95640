package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// An initialisation gives one variable its starting value.
type initialisation struct {
	statement ast.Stmt
	name      *ast.Ident
	value     string
	callee    string // the function that it calls, if any, so the value may differ each time
}

// zeroLiteral gives T{} for var v T, if that is v's value.
func (init initialisation) zeroLiteral(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		if name, isZero := strings.CutPrefix(init.value, "*new("); isZero {
			return strings.TrimSuffix(name, ")") + "{}"
		}
	}
	return ""
}

// resets repeats, at the start of each loop's or function's body, an initialisation
// that stands before it.
func (f *finder) resets() {
	cell := f.Syntax.Decls[len(f.Syntax.Decls)-1].(*ast.FuncDecl)
	f.walk(func(n ast.Node, around []ast.Node) {
		var body *ast.BlockStmt
		switch n := n.(type) {
		case *ast.ForStmt:
			body = n.Body
		case *ast.RangeStmt:
			body = n.Body
		case *ast.FuncDecl:
			body = n.Body
		}
		if body == nil || n == cell {
			return
		}
		var before []ast.Stmt
		if len(around) == 0 || around[0] != cell {
			before = slices.Clone(cell.Body.List)
		}
		for _, outer := range around {
			if block, ok := outer.(*ast.BlockStmt); ok {
				before = append(before, slices.DeleteFunc(slices.Clone(block.List), func(s ast.Stmt) bool { return s.End() > n.Pos() })...)
			}
		}
		f.resetIn(body, f.mayNeedReset(before, body))
	})
}

// mayNeedReset picks the last initialisation of each variable that the body changes,
// or that it reads and a call supplied.
func (f *finder) mayNeedReset(before []ast.Stmt, body *ast.BlockStmt) (list []initialisation) {
	for _, s := range before {
		for _, init := range f.initialisations(s) {
			name := init.name.Name
			list = slices.DeleteFunc(list, func(old initialisation) bool { return old.name.Name == name })
			reads := contains(body, func(n ast.Node) bool { return isNamed(n, name) })
			if (init.callee != "" && reads || f.changes(body, name, map[*ast.FuncDecl]bool{})) && !f.drawsAgain(body, init) {
				list = append(list, init)
			}
		}
	}
	return list
}

// drawsAgain reports whether a body repeats an initialisation's call already. Once more
// would only shift the random numbers, and could pass by luck.
func (f *finder) drawsAgain(body *ast.BlockStmt, init initialisation) bool {
	return init.callee != "" && slices.ContainsFunc(body.List, func(s ast.Stmt) bool {
		return slices.ContainsFunc(f.initialisations(s), func(again initialisation) bool {
			return again.value == init.value && f.Info.ObjectOf(again.name) == f.Info.ObjectOf(init.name)
		})
	})
}

// resetIn tries the variables one at a time, then by statement, then all but those that gather results.
// Those that one function supplied go together: of a random x and y, either alone nearly mends a loop.
func (f *finder) resetIn(body *ast.BlockStmt, list []initialisation) {
	reset := func(belongs func(initialisation) bool) {
		var names, values, kinds []string
		var zero string
		for _, init := range list {
			if t := f.Info.TypeOf(init.name); t != nil && belongs(init) {
				names, values = append(names, init.name.Name), append(values, init.value)
				kinds = append(kinds, types.TypeString(t, (*types.Package).Name))
				zero = init.zeroLiteral(t)
			}
		}
		if names != nil {
			change := verdict.Change{Slip: verdict.NotReset, Subject: strings.Join(names, ", "), Type: strings.Join(kinds, ", ")}
			if len(names) == 1 {
				change.Zero = zero
			}
			f.add(change, body.Lbrace+1, body.Lbrace+1, change.Subject+" = "+strings.Join(values, ", ")+";")
		}
	}
	for _, one := range list {
		if one.callee != "" {
			reset(func(init initialisation) bool { return init.callee == one.callee })
		}
		reset(func(init initialisation) bool { return init == one })
	}
	for _, one := range list {
		reset(func(init initialisation) bool { return init.statement == one.statement })
	}
	reset(func(init initialisation) bool {
		_, gathers := f.Info.TypeOf(init.name).Underlying().(*types.Slice)
		return !gathers && init.callee == ""
	})
}

func (f *finder) initialisations(s ast.Stmt) (list []initialisation) {
	note := func(left, right ast.Expr) {
		if name, ok := left.(*ast.Ident); ok && name.Name != "_" {
			list = append(list, initialisation{s, name, f.text(right), f.callee(right)})
		}
	}
	switch s := s.(type) {
	case *ast.AssignStmt:
		if len(s.Lhs) == len(s.Rhs) && (s.Tok == token.DEFINE || s.Tok == token.ASSIGN) {
			for i := range s.Lhs {
				note(s.Lhs[i], s.Rhs[i])
			}
		}
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			spec, ok := spec.(*ast.ValueSpec)
			for i := 0; ok && i < len(spec.Names); i++ {
				if len(spec.Values) == len(spec.Names) {
					note(spec.Names[i], spec.Values[i])
				} else if spec.Values == nil && spec.Type != nil {
					list = append(list, initialisation{s, spec.Names[i], "*new(" + f.text(spec.Type) + ")", ""})
				}
			}
		}
	}
	return list
}

// callee gives the first function that e calls, or nothing.
func (f *finder) callee(e ast.Expr) string {
	for n := range ast.Preorder(e) {
		if call, ok := n.(*ast.CallExpr); ok && f.converted(call) == nil && !f.Info.Types[call.Fun].IsBuiltin() {
			return f.text(call.Fun)
		}
	}
	return ""
}

// changes reports whether a body may change a variable, itself or in a function of the cell.
func (f *finder) changes(body *ast.BlockStmt, name string, seen map[*ast.FuncDecl]bool) bool {
	return contains(body, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			for _, d := range f.Syntax.Decls {
				if callee, ok := d.(*ast.FuncDecl); ok && callee.Body != nil && !seen[callee] && isNamed(call.Fun, callee.Name.Name) {
					if seen[callee] = true; f.changes(callee.Body, name, seen) {
						return true
					}
				}
			}
		}
		return writes(n, name)
	})
}

// writes reports whether n may change a variable or a part of it.
func writes(n ast.Node, name string) bool {
	var targets []ast.Expr
	switch n := n.(type) {
	case *ast.AssignStmt:
		if n.Tok != token.DEFINE {
			targets = n.Lhs
		}
	case *ast.IncDecStmt:
		targets = []ast.Expr{n.X}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			targets = []ast.Expr{n.X}
		}
	case *ast.CallExpr:
		if method, ok := n.Fun.(*ast.SelectorExpr); ok {
			targets = []ast.Expr{method.X}
		}
	}
	return slices.ContainsFunc(targets, func(e ast.Expr) bool { return isNamed(variableOf(e), name) })
}

// variableOf gives the a of a[i].f.
func variableOf(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return variableOf(e.X)
	case *ast.SelectorExpr:
		return variableOf(e.X)
	default:
		return e
	}
}

func isNamed(n ast.Node, name string) bool {
	id, ok := n.(*ast.Ident)
	return ok && id.Name == name
}
