package repair

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// bounds moves by one each whole number that limits, counts or locates something.
// Comparisons come first, as the likeliest place.
func (f *finder) bounds() {
	move := func(subject string, within ast.Node, e ast.Expr) {
		change := verdict.Change{Slip: verdict.OffByOne, Subject: subject}
		for _, by := range []int64{+1, -1} {
			if !f.decides(within, e, by) {
				f.add(change, e.Pos(), e.End(), fmt.Sprintf("((%s)%+d)", f.text(e), by))
			}
		}
	}
	f.walk(func(n ast.Node, _ []ast.Node) {
		// A float variable is a measure, such as the least value so far, and no count.
		if b, ok := n.(*ast.BinaryExpr); ok && (f.has(b.Y, types.IsInteger) || f.has(b.Y, types.IsNumeric) && f.Info.Types[b.Y].Value != nil) {
			switch b.Op {
			case token.LSS, token.LEQ, token.GTR, token.GEQ, token.EQL, token.NEQ:
				move(f.quote(b), b, b.Y)
			}
		}
	})
	f.walk(func(n ast.Node, _ []ast.Node) {
		var operands []ast.Expr
		switch n := n.(type) {
		case *ast.RangeStmt:
			if f.has(n.X, types.IsInteger) {
				move("range "+f.quote(n.X), n, n.X)
			}
		case *ast.BinaryExpr:
			if n.Op == token.QUO && f.isCount(n.Y) {
				move(f.quote(n), n, n.Y)
			}
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE || n.Tok == token.ASSIGN { // a step, as in y += 2, is chosen
				operands = n.Rhs
			}
		case *ast.ValueSpec:
			operands = n.Values
		case *ast.ReturnStmt:
			operands = n.Results
		case *ast.CallExpr:
			if f.converted(n) == nil { // a converted count is moved where it divides
				operands = n.Args
			}
		case *ast.CompositeLit:
			operands = values(n)
		case *ast.IndexExpr:
			operands = []ast.Expr{n.Index}
		}
		for _, e := range operands {
			if f.has(e, types.IsInteger) && !f.Info.Types[e].IsType() {
				move(f.quote(n), n, e)
			}
		}
	})
}

// isCount reports whether a number is whole or constant, or is made of such numbers
// and of variables last given them. A mean is not.
func (f *finder) isCount(e ast.Expr) (is bool) {
	if f.has(e, types.IsInteger) || f.Info.Types[e].Value != nil {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return e.Op != token.QUO && f.isCount(e.X) && f.isCount(e.Y)
	case *ast.CallExpr:
		return f.converted(e) != nil && f.isCount(f.converted(e))
	case *ast.Ident:
		f.walk(func(n ast.Node, _ []ast.Node) {
			if s, ok := n.(*ast.AssignStmt); ok && s.End() < e.Pos() && len(s.Lhs) == len(s.Rhs) {
				for i, left := range s.Lhs {
					if isNamed(left, e.Name) {
						is = f.isCount(s.Rhs[i])
					}
				}
			}
		})
	}
	return is
}

// decides reports whether moving a constant would only switch a condition on or off. That
// can hide a slip of another kind, which must not be called off by one.
func (f *finder) decides(within ast.Node, e ast.Expr, by int64) bool {
	const lowestCount = -2 // anything lower is a code, such as -999
	if f.Info.Types[e].Value == nil {
		return false
	}
	n, isWhole := f.whole(e)
	switch within := within.(type) {
	case *ast.BinaryExpr:
		if low, high, isDraw := f.drawn(within.X); isDraw && isWhole && (within.Op == token.EQL || within.Op == token.NEQ) {
			return n+by < low || n+by > high
		}
		if isWhole && testsEmptiness(within, n) || f.holdsCode(within.X) {
			return true
		}
		// A cell holds a code: it equals no count, and water must not pass for a ship.
		if op := within.Op; callsMethod(within.X, "At") && (op == token.EQL || op == token.NEQ || op == token.GTR && n+by < 0 || op == token.GEQ && n+by < 1) {
			return true
		}
		return !isWhole || n < lowestCount && (within.Op == token.EQL || within.Op == token.NEQ)
	case *ast.CallExpr:
		_, _, isDraw := f.drawn(within)
		return isDraw && n+by < 2 || callsMethod(within, "Set") && len(within.Args) == 3 && e == within.Args[2]
	}
	return false
}

// testsEmptiness reports whether a comparison with n asks if a list is empty. Asking for
// more elements would hide a wrong index.
func testsEmptiness(e *ast.BinaryExpr, n int64) bool {
	if call, ok := e.X.(*ast.CallExpr); !ok || !isNamed(call.Fun, "len") {
		return false
	}
	if e.Op == token.GEQ || e.Op == token.LSS {
		return n == 1
	}
	return n == 0
}

// holdsCode reports whether e is a variable that is set to one constant or another, as dir
// is to 1 or 2. Its numbers name cases, and count nothing.
func (f *finder) holdsCode(e ast.Expr) bool {
	id, isName := e.(*ast.Ident)
	if !isName {
		return false
	}
	codes, stepped := map[int64]bool{}, false
	f.walk(func(n ast.Node, _ []ast.Node) {
		if !writes(n, id.Name) {
			return
		}
		if s, ok := n.(*ast.AssignStmt); !ok || s.Tok != token.ASSIGN {
			stepped = true
		} else if code, isWhole := f.whole(s.Rhs[0]); isWhole && len(s.Lhs) == 1 {
			codes[code] = true
		}
	})
	return len(codes) > 1 && !stepped
}

func callsMethod(e ast.Expr, name string) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return false
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	return ok && method.Sel.Name == name
}

func (f *finder) whole(e ast.Expr) (int64, bool) {
	if value := f.Info.Types[e].Value; value != nil {
		return constant.Int64Val(constant.ToInt(value))
	}
	return 0, false
}

// drawn gives the range of a call such as battleship.Randi(2) or rand.Intn(2).
func (f *finder) drawn(e ast.Expr) (low, high int64, ok bool) {
	call, _ := e.(*ast.CallExpr)
	if call == nil || len(call.Args) != 1 {
		return 0, 0, false
	}
	n, isWhole := f.whole(call.Args[0])
	if function, isSelector := call.Fun.(*ast.SelectorExpr); isSelector && isWhole {
		switch function.Sel.Name {
		case "Randi":
			return 1, n, true
		case "Intn", "IntN":
			return 0, n - 1, true
		}
	}
	return 0, 0, false
}

// values lists a literal's elements without their keys.
func values(literal *ast.CompositeLit) []ast.Expr {
	var list []ast.Expr
	for _, e := range literal.Elts {
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			e = pair.Value
		}
		list = append(list, e)
	}
	return list
}

// divisions redoes in floating point each division of integers whose result is
// converted to a float, or is given to a new variable, and each such as 1/2.
func (f *finder) divisions() {
	redo := func(e ast.Expr) {
		divides := contains(e, func(n ast.Node) bool {
			b, ok := n.(*ast.BinaryExpr)
			return ok && b.Op == token.QUO && f.has(b.X, types.IsInteger) && f.has(b.Y, types.IsInteger)
		})
		if divides && f.has(e, types.IsNumeric) {
			f.add(verdict.Change{Slip: verdict.IntegerDivision, Subject: f.quote(e)}, e.Pos(), e.End(), f.inFloats(e))
		}
	}
	f.walk(func(n ast.Node, _ []ast.Node) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if value := f.Info.Types[n].Value; n.Op == token.QUO && value != nil && constant.Sign(value) == 0 && f.has(n, types.IsFloat) {
				f.add(verdict.Change{Slip: verdict.IntegerDivision, Subject: f.quote(n)}, n.Pos(), n.End(), f.inFloats(n))
			}
		case *ast.CallExpr:
			if arg := f.converted(n); arg != nil && f.has(n, types.IsFloat) {
				redo(arg)
			}
		case *ast.AssignStmt:
			for _, e := range n.Rhs {
				if n.Tok == token.DEFINE && f.has(e, types.IsInteger) {
					redo(e)
				}
			}
		}
	})
}

// inFloats writes a sum of products with each operand a float64.
func (f *finder) inFloats(e ast.Expr) string {
	e = ast.Unparen(e)
	if b, ok := e.(*ast.BinaryExpr); ok {
		switch b.Op {
		case token.ADD, token.SUB, token.MUL, token.QUO:
			return "(" + f.inFloats(b.X) + b.Op.String() + f.inFloats(b.Y) + ")"
		}
	}
	if arg := f.converted(e); arg != nil {
		return f.inFloats(arg)
	}
	return "float64(" + f.text(e) + ")"
}
