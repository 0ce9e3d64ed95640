package hint

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// A comparison sets an integer against a constant, as x > 10 does.
type comparison struct {
	operand ast.Expr
	op      token.Token
	limit   int64
}

func comparisonOf(e ast.Expr, info *types.Info) (c comparison, ok bool) {
	b, ok := ast.Unparen(e).(*ast.BinaryExpr)
	if !ok || !isComparison(b.Op) || !has(info, b.X, types.IsInteger) {
		return c, false
	}
	c = comparison{operand: ast.Unparen(b.X), op: b.Op}
	c.limit, ok = smallConstant(b.Y, info)
	return c, ok && info.Types[b.X].Value == nil
}

// smallConstant returns a constant integer that can be moved by one without overflow.
func smallConstant(e ast.Expr, info *types.Info) (int64, bool) {
	value := info.Types[e].Value
	if value == nil || value.Kind() != constant.Int {
		return 0, false
	}
	n, exact := constant.Int64Val(value)
	return n, exact && n == int64(int32(n))
}

func (c comparison) holdsFor(n int64) bool {
	return constant.Compare(constant.MakeInt64(n), c.op, constant.MakeInt64(c.limit))
}

// turningPoints are the values among which a comparison takes every outcome that it can.
func (c comparison) turningPoints() []int64 { return []int64{c.limit - 1, c.limit, c.limit + 1} }

// isSameFor reports whether a condition has one outcome for all the values, and which.
func isSameFor(values []int64, holds func(int64) bool) (outcome, same bool) {
	outcome = holds(values[0])
	return outcome, !slices.ContainsFunc(values, func(n int64) bool { return holds(n) != outcome })
}

// fixedCondition describes a condition whose outcome cannot change: v != 0 || v != -999,
// x < 1 && x > 10, or Randi(2) == 0.
func fixedCondition(e *ast.BinaryExpr, info *types.Info) (message, advice string) {
	if c, ok := comparisonOf(e, info); ok {
		return fixedDraw(c, info)
	}
	left, isLeft := comparisonOf(e.X, info)
	right, isRight := comparisonOf(e.Y, info)
	if e.Op != token.LAND && e.Op != token.LOR || !isLeft || !isRight ||
		types.ExprString(left.operand) != types.ExprString(right.operand) || !isRepeatable(left.operand, info) {
		return "", ""
	}
	outcome, same := isSameFor(slices.Concat(left.turningPoints(), right.turningPoints()), func(n int64) bool {
		if e.Op == token.LAND {
			return left.holdsFor(n) && right.holdsFor(n)
		}
		return left.holdsFor(n) || right.holdsFor(n)
	})
	if !same {
		return "", ""
	}
	return fmt.Sprintf("%s is %t for every value of %s", types.ExprString(e), outcome, types.ExprString(left.operand)),
		"&& is true if both sides are, and || if at least one is"
}

// isRepeatable reports whether e surely gives the same value twice in a row.
func isRepeatable(e ast.Expr, info *types.Info) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.CallExpr:
			if calledName(n, info) != "battleship.Board.At" {
				return false
			}
		}
	}
	return true
}

// fixedDraw describes a comparison that all the values of a random number pass, or none.
func fixedDraw(c comparison, info *types.Info) (message, advice string) {
	call, ok := c.operand.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 {
		return "", ""
	}
	var low int64
	switch calledName(call, info) {
	case "battleship.Randi":
		low = 1
	case "math/rand.Intn", "math/rand/v2.IntN":
	default:
		return "", ""
	}
	count, ok := smallConstant(call.Args[0], info)
	if !ok || count < 1 {
		return "", ""
	}
	high := low + count - 1
	outcome, same := isSameFor([]int64{low, high, min(max(c.limit, low), high)}, c.holdsFor)
	if !same {
		return "", ""
	}
	return fmt.Sprintf("this comparison is always %t", outcome), fmt.Sprintf("%s draws a whole number from %d to %d", types.ExprString(call), low, high)
}

// endOfFirstTurn returns the return or break with which a counted loop's body always ends, or nil.
func endOfFirstTurn(loop *ast.ForStmt) ast.Stmt {
	if loop.Post == nil {
		return nil
	}
	for n := range ast.Preorder(loop.Body) {
		if branch, ok := n.(*ast.BranchStmt); ok && (branch.Tok == token.CONTINUE || branch.Tok == token.GOTO) {
			return nil
		}
	}
	return finalExit(loop.Body)
}

// finalExit returns the last return or break of a statement that cannot end without one, or nil.
func finalExit(s ast.Stmt) ast.Stmt {
	switch s := s.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return s
	case *ast.BlockStmt:
		if len(s.List) > 0 {
			return finalExit(s.List[len(s.List)-1])
		}
	case *ast.IfStmt:
		if finalExit(s.Body) != nil {
			return finalExit(s.Else)
		}
	}
	return nil
}
