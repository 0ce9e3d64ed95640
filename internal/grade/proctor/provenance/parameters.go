package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// onlyReadsArgument reports whether a call is known neither to change an argument's storage
// nor to keep it. The callers are the parameters already being asked about, which end a recursion.
func (t *Tracker) onlyReadsArgument(info *types.Info, call *ast.CallExpr, index int, callers []*types.Var) bool {
	callee := calleeOf(info, call)
	if builtin, ok := callee.(*types.Builtin); ok && index > 0 {
		if builtin.Name() == "copy" {
			return true
		}
		if list, ok := info.TypeOf(call.Args[index]).Underlying().(*types.Slice); ok && builtin.Name() == "append" && call.Ellipsis.IsValid() {
			return !shares(list.Elem(), 0)
		}
	}
	name, inNotebook := notebookName(callee)
	if !inNotebook {
		return onlyReads(callee)
	}
	d := t.Lookup(name)
	if d == nil {
		return false
	}
	f, ok := d.Node.(*ast.FuncDecl)
	if !ok || f.Body == nil {
		return false
	}
	function, ok := d.Info.Defs[f.Name].(*types.Func)
	if !ok || function.Signature().Variadic() || function.Signature().Params().Len() != len(call.Args) {
		return false
	}
	asked := function.Signature().Params().At(index)
	if slices.Contains(callers, asked) {
		return true
	}
	reads := true
	ast.PreorderStack(f.Body, nil, func(n ast.Node, around []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && d.Info.Uses[id] == asked {
			reads = reads && t.isRead(d.Info, id, around, append(callers, asked))
		}
		return reads
	})
	return reads
}

// isRead reports whether the code around an expression only looks at it.
func (t *Tracker) isRead(info *types.Info, e ast.Expr, around []ast.Node, callers []*types.Var) bool {
	isCopied := !shares(info.TypeOf(e), 0)
	switch parent := around[len(around)-1].(type) {
	case *ast.ParenExpr, *ast.SliceExpr, *ast.StarExpr:
		return t.isRead(info, parent.(ast.Expr), around[:len(around)-1], callers)
	case *ast.IndexExpr:
		return parent.Index == e || t.isRead(info, parent, around[:len(around)-1], callers)
	case *ast.SelectorExpr:
		selected := info.Selections[parent]
		return selected != nil && selected.Kind() == types.FieldVal && t.isRead(info, parent, around[:len(around)-1], callers)
	case *ast.AssignStmt:
		return isCopied && !slices.Contains(parent.Lhs, e)
	case *ast.IncDecStmt:
		return false
	case *ast.UnaryExpr:
		return parent.Op != token.AND && parent.Op != token.ARROW
	case *ast.BinaryExpr:
		return true
	case *ast.RangeStmt:
		return parent.X == e && (parent.Value == nil || !shares(info.TypeOf(parent.Value), 0))
	case *ast.CallExpr:
		index := slices.Index(parent.Args, e)
		return isCopied || index >= 0 && t.onlyReadsArgument(info, parent, index, callers)
	}
	return isCopied
}

func calleeOf(info *types.Info, call *ast.CallExpr) types.Object {
	switch f := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		return info.Uses[f]
	case *ast.SelectorExpr:
		return info.Uses[f.Sel]
	}
	return nil
}
