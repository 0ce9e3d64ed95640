package hint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

const (
	dividesInts      = "this divides ints and drops the fraction, in spite of the decimal point"
	convertVariables = "to keep it, convert the variables: float64(a) / float64(b)"
)

// Doubt describes an expression that compiles but is unlikely to mean what it
// does, with the place of its operator and advice. The message is "" for any other.
func Doubt(n ast.Node, info *types.Info) (pos token.Pos, message, advice string) {
	if copied, advice := lostWrite(n, info); copied != nil {
		return copied.Pos(), "this gives a copy, so assigning to a part of it changes nothing", advice
	}
	if call, advice := anyOfList(n, info); call != nil {
		return call.Pos(), "this tests nothing, and gives back what is in its parentheses", advice
	}
	switch e := n.(type) {
	case *ast.RangeStmt:
		if index := unreadElements(e, info); index != nil {
			return e.Key.Pos(), index.Name() + " counts 0, 1, 2, …, and is not an element of the list", fmt.Sprintf("for the elements, write for _, %s := range …", index.Name())
		}
	case *ast.ForStmt:
		if exit := endOfFirstTurn(e); exit != nil {
			return exit.Pos(), "the loop ends here in its first turn, and never has a second", "what should happen after all the turns goes below the loop's closing }"
		}
	case *ast.BinaryExpr:
		if message, advice := fixedCondition(e, info); message != "" {
			return e.OpPos, message, advice
		}
		if advice := power(e, info); advice != "" {
			return e.OpPos, "this operator is exclusive or, not a power", advice
		}
		if either, ok := ast.Unparen(e.Y).(*ast.BinaryExpr); ok && (e.Op == token.EQL || e.Op == token.NEQ) && either.Op == token.OR && isWrittenNumber(either.X) && isWrittenNumber(either.Y) {
			return either.OpPos, fmt.Sprintf("this joins the bits of two numbers, and compares with %s alone", info.Types[either].Value), "compare with each: v == a || v == b, or v != a && v != b"
		}
		if readsAsComment(e) {
			return e.OpPos, "this takes a remainder, and is no comment", "a comment starts with // in Go; for a remainder, put a space after the %"
		}
		if e.Op == token.QUO && has(info, e, types.IsInteger) && info.Types[e].Value == nil && (hasDecimalPoint(e.X) || hasDecimalPoint(e.Y)) {
			return e.OpPos, dividesInts, convertVariables
		}
		if e.Op == token.MUL && hasDecimalPoint(e.Y) && has(info, e, types.IsInteger) {
			if quotient := division(e.X, info); quotient != nil {
				return quotient.OpPos, dividesInts, convertVariables
			}
		}
		if x, y := whole(e.X), whole(e.Y); e.Op == token.QUO && 0 < x && 0 < y && (x < y || x%y != 0 && has(info, e, types.IsFloat)) {
			return e.OpPos, fmt.Sprint("this division of whole numbers gives ", x/y), fmt.Sprintf("an int divided by an int drops the fraction: write %d.0/%d", x, y)
		}
	case *ast.CallExpr:
		if value, message, advice := misprinted(e, info); value != nil {
			return value.Pos(), message, advice
		}
		if len(e.Args) == 3 && types.ExprString(e.Fun) == "make" && whole(e.Args[1]) == 1 && whole(e.Args[2]) >= 10 && isKind(elementOf(info.TypeOf(e)), types.IsNumeric) {
			return e.Args[1].Pos(), "this makes a list of length 1", fmt.Sprintf("a list has one size, unlike MATLAB's zeros(1, %d): for that many zeros, leave the 1 out", whole(e.Args[2]))
		}
		if len(e.Args) != 1 || !info.Types[e.Fun].IsType() {
			break
		}
		arg := ast.Unparen(e.Args[0])
		if quotient := division(arg, info); quotient != nil && has(info, arg, types.IsInteger) && has(info, e, types.IsFloat) {
			return quotient.OpPos, "this division drops the fraction before the conversion", "to keep it, convert first: float64(a) / float64(b)"
		}
		if has(info, e, types.IsString) && info.TypeOf(arg) == types.Typ[types.Int] {
			return e.Pos(), "this gives the character with that number, not its digits", "fmt.Sprint(n) gives the digits; for the character, write string(rune(n))"
		}
	}
	return token.NoPos, "", ""
}

func isWrittenNumber(e ast.Expr) bool { return integer.MatchString(types.ExprString(e)) }

// readsAsComment finds n := 17 %hits, with a space before the % and a word right after it.
func readsAsComment(e *ast.BinaryExpr) bool {
	_, isNumber := e.X.(*ast.BasicLit)
	word, isWord := e.Y.(*ast.Ident)
	return e.Op == token.REM && isNumber && isWord && e.X.End() < e.OpPos && word.Pos() == e.OpPos+1
}

// anyOfList finds MATLAB's any(xs) among the values that n stores or passes on.
// That leaves out Go's own any(xs).(T).
func anyOfList(n ast.Node, info *types.Info) (call *ast.CallExpr, advice string) {
	var values []ast.Expr
	switch n := n.(type) {
	case *ast.AssignStmt:
		values = n.Rhs
	case *ast.ValueSpec:
		values = n.Values
	case *ast.CallExpr:
		values = n.Args
	}
	for _, value := range values {
		call, ok := value.(*ast.CallExpr)
		if !ok || len(call.Args) != 1 || !info.Types[call.Fun].IsType() || types.ExprString(call.Fun) != "any" {
			continue
		}
		switch element := elementOf(info.TypeOf(call.Args[0])); {
		case isKind(element, types.IsBoolean):
			return call, anyIsType + "slices.Contains(xs, true) tells whether any element is true"
		case isKind(element, types.IsNumeric):
			return call, useAny
		case isKind(elementOf(element), types.IsBoolean|types.IsNumeric), isNamed(info.TypeOf(call.Args[0]), "/battleship.Board"):
			return call, anyIsType + "look at each cell in a loop over the rows and columns"
		}
	}
	return nil, ""
}

// division returns a division of variables in the arithmetic e, or nil.
func division(e ast.Expr, info *types.Info) *ast.BinaryExpr {
	op, ok := ast.Unparen(e).(*ast.BinaryExpr)
	if !ok || !isArithmetic(op.Op) || info.Types[op].Value != nil {
		return nil
	}
	if op.Op == token.QUO {
		return op
	}
	left := division(op.X, info)
	if op.Op == token.MUL && left == ast.Unparen(op.X) && types.ExprString(left.Y) == types.ExprString(op.Y) {
		return nil // n/10*10 rounds down on purpose
	}
	return cmp.Or(left, division(op.Y, info))
}

// hasDecimalPoint reports whether e is a number such as 100.0, or a product with one.
func hasDecimalPoint(e ast.Expr) bool {
	if product, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && product.Op == token.MUL {
		return hasDecimalPoint(product.X) || hasDecimalPoint(product.Y)
	}
	lit, ok := ast.Unparen(e).(*ast.BasicLit)
	return ok && decimal.MatchString(lit.Value)
}

func has(info *types.Info, e ast.Expr, kind types.BasicInfo) bool {
	return isKind(info.TypeOf(e), kind)
}

// power advises on an expression that compiles as an exclusive or, but reads
// like a power: x^2, 2^n or 10^n.
func power(e *ast.BinaryExpr, info *types.Info) string {
	is := func(operand ast.Expr, spellings ...string) bool {
		lit, ok := operand.(*ast.BasicLit)
		return ok && slices.Contains(spellings, lit.Value)
	}
	if e.Op != token.XOR || !is(e.Y, "2", "3") && !is(e.X, "2", "10") {
		return ""
	}
	if value := info.Types[e].Value; value != nil && value.Kind() == constant.Int {
		return fmt.Sprintf("this gives %s. %s", value, usePow)
	}
	return usePow
}

// whole returns a whole number that is written out, or 0.
func whole(e ast.Expr) int64 {
	lit, ok := e.(*ast.BasicLit)
	if !ok || lit.Kind != token.INT {
		return 0
	}
	n, _ := strconv.ParseInt(lit.Value, 0, 64) // a huge number comes out as the largest
	return n
}
