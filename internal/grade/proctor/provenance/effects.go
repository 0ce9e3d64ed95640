package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// effects are what a unit's own text may do to the notebook's variables.
type effects struct {
	writes  map[string]bool // true if what is written may have come in as an argument
	replace []string        // a statement's whole assignments, which forget the old value
	escapes []string        // whose storage may now be shared
	calls   []string        // the notebook's functions that it calls with arguments
}

func (u *Unit) effects() effects {
	e := effects{writes: map[string]bool{}}
	if u.node == nil {
		return e
	}
	write := func(target ast.Expr, carries bool) {
		if name, ok := u.root(target); ok {
			e.writes[name] = e.writes[name] || carries
		}
	}
	escape := func(value ast.Expr) {
		if name, ok := u.root(value); ok && shares(u.info.TypeOf(value), 0) {
			e.escapes = append(e.escapes, name)
			write(value, !isRandomSource(u.info.TypeOf(value)))
		}
	}
	ast.Inspect(u.node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, left := range n.Lhs {
				write(left, slices.ContainsFunc(n.Rhs, func(right ast.Expr) bool { return u.info.Types[right].Value == nil }))
				if name, ok := u.variable(left); ok && n == u.node && (n.Tok == token.ASSIGN || n.Tok == token.DEFINE) {
					e.replace = append(e.replace, name)
				}
			}
			for _, right := range n.Rhs {
				escape(right)
			}
		case *ast.ValueSpec:
			for _, id := range n.Names {
				write(id, true)
			}
			for _, value := range n.Values {
				escape(value)
			}
		case *ast.IncDecStmt:
			write(n.X, false)
		case *ast.SendStmt:
			write(n.Chan, true)
		case *ast.RangeStmt:
			write(n.Key, true)
			write(n.Value, true)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				escape(n)
			}
		case *ast.CompositeLit:
			for _, element := range n.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					element = pair.Value
				}
				escape(element)
			}
		case *ast.CallExpr:
			u.noteCall(n, &e, write, escape)
		}
		return true
	})
	return e
}

func (u *Unit) noteCall(call *ast.CallExpr, e *effects, write func(ast.Expr, bool), escape func(ast.Expr)) {
	callee := calleeOf(u.info, call)
	if f, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if method, ok := callee.(*types.Func); ok && method.Signature().Recv() != nil {
			if receiver := method.Signature().Recv().Type(); shares(receiver, 0) {
				write(f.X, !isRandomSource(receiver))
			}
		}
	}
	if name, ok := notebookName(callee); ok && len(call.Args) > 0 {
		e.calls = append(e.calls, name)
	}
	for i, arg := range call.Args {
		if _, isVariable := u.root(arg); isVariable && shares(u.info.TypeOf(arg), 0) && !u.tracker.onlyReadsArgument(u.info, call, i, nil) {
			escape(arg)
		}
	}
}

// onlyReads reports whether a function is known to leave its arguments alone.
func onlyReads(callee types.Object) bool {
	if callee == nil {
		return false
	}
	if _, ok := callee.(*types.Builtin); ok {
		return slices.Contains([]string{"len", "cap", "print", "println"}, callee.Name())
	}
	use, ok := LibraryUse(callee)
	if !ok {
		return false
	}
	switch path.Base(use.Path) {
	case "fmt":
		return strings.Contains(strings.ToLower(use.Name), "print")
	case "slices":
		return slices.Contains([]string{"Max", "Min", "Clone", "Contains", "Index", "Equal", "Values", "Concat"}, use.Name)
	case "battleship", "plot", "display":
		return true
	}
	return false
}

// root gives the notebook's variable at the root of an expression.
func (u *Unit) root(e ast.Expr) (string, bool) {
	if id := rootName(u.info, e); id != nil {
		return u.variable(id)
	}
	return "", false
}

// rootName returns the v of an expression such as v.f[i], &v[1:] or pkg.v.f, or nil.
func rootName(info *types.Info, e ast.Expr) *ast.Ident {
	for {
		switch x := e.(type) {
		case *ast.ParenExpr:
			e = x.X
		case *ast.IndexExpr:
			e = x.X
		case *ast.SliceExpr:
			e = x.X
		case *ast.StarExpr:
			e = x.X
		case *ast.UnaryExpr:
			e = x.X
		case *ast.TypeAssertExpr:
			e = x.X
		case *ast.SelectorExpr:
			if e = x.X; info.Selections[x] == nil {
				return x.Sel
			}
		case *ast.Ident:
			return x
		default:
			return nil
		}
	}
}

func (u *Unit) variable(e ast.Expr) (string, bool) {
	if id, ok := e.(*ast.Ident); ok {
		if v, ok := u.info.ObjectOf(id).(*types.Var); ok {
			return notebookName(v)
		}
	}
	return "", false
}

// shares reports whether a copy of a value can change what the original holds.
func shares(t types.Type, depth int) bool {
	if t == nil || depth > 8 {
		return t != nil
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Array:
		return shares(t.Elem(), depth+1)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return shares(f.Type(), depth+1) })
	}
	return true
}

// Drawing from a source changes it, but puts nothing of the caller's into it.
func isRandomSource(t types.Type) bool {
	return strings.HasPrefix(strings.TrimPrefix(t.String(), "*"), "math/rand")
}
