package hint

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

const (
	useAndOr     = `write && for "and", and || for "or"`
	notNumber    = "a number is not true or false in Go: "
	eachCompared = notNumber + "each side of && (and) or || (or) is a comparison of its own, as in a != 0 && b != 0"
)

var (
	singleAndOr    = regexp.MustCompile(`[\w)\]]\s*[&|]\s*[\w(!-]`)
	boolWithNumber = regexp.MustCompile(`mismatched types (?:untyped )?(?:bool and (?:untyped )?(?:int|float)|(?:int|float\d*) and (?:untyped )?bool)`)
)

// notCondition advises on an if or a for whose condition is no bool.
func (s *site) notCondition() string {
	var e ast.Expr
	if statement, ok := around[*ast.IfStmt](s); ok && statement.Cond.Pos() == s.Pos {
		e = statement.Cond
	}
	loop, inLoop := around[*ast.ForStmt](s)
	if inLoop = inLoop && loop.Cond != nil && loop.Cond.Pos() == s.Pos; inLoop {
		e = loop.Cond
	}
	if e == nil {
		return ""
	}
	_, isFunc := s.Info.TypeOf(e).(*types.Signature)
	switch text := s.text(e); {
	case s.isLibrary(e, "Shot"):
		return "to ask whether the shot was a hit, add .Hit after " + text
	case strings.HasPrefix(text, "any("):
		return useAny
	case isFunc:
		return s.callIt(e)
	case hasLength(s.Info.TypeOf(e)):
		return fmt.Sprintf("to ask whether it has anything in it, write len(%s) > 0", text)
	case !has(s.Info, e, types.IsNumeric):
		return s.otherResult(e)
	case s.joinsNumbers(e):
		return eachCompared
	case text == "battleship.Hit":
		return "battleship.Hit is the number -999, which marks a cell that has been hit: a condition compares a cell, such as b.At(x, y), with a number"
	case strings.HasPrefix(text, "battleship.Randi("):
		return notNumber + fmt.Sprintf("%s is a whole number from 1, so compare it with the one that you want: %[1]s == …", text)
	case inLoop && (loop.Init != nil || loop.Post != nil):
		return notNumber + fmt.Sprintf("the loop goes on while this part is true, so compare its counter with %s", text)
	case inLoop && s.Info.Types[e].Value == nil:
		return notNumber + fmt.Sprintf("to go on until it is 0, write for %s != 0 { … }; to repeat that many times, write for range %[1]s { … }", text)
	case inLoop:
		return notNumber + fmt.Sprintf("for { … } goes on until a break, and for range %s { … } repeats that many times", text)
	default:
		return notNumber + fmt.Sprintf("compare it, as in %s != 0", text)
	}
}

// joinsNumbers reports whether e is MATLAB's a & b or a | b. With a constant, as in n & 1, it tests bits.
func (s *site) joinsNumbers(e ast.Expr) bool {
	op, ok := ast.Unparen(e).(*ast.BinaryExpr)
	return ok && (op.Op == token.AND || op.Op == token.OR) && s.Info.Types[op.X].Value == nil && s.Info.Types[op.Y].Value == nil
}

// negated advises on !x, where x is no bool.
func (s *site) negated() string {
	not, ok := around[*ast.UnaryExpr](s)
	if !ok {
		return ""
	}
	text := s.text(not.X)
	if outer, ok := s.parentOf(not).(*ast.BinaryExpr); ok && isComparison(outer.Op) && outer.X == not {
		return fmt.Sprintf("! applies to %s alone: write !(%[1]s %s %s)", text, outer.Op, s.text(outer.Y))
	}
	switch {
	case s.isLibrary(not.X, "Shot"):
		return fmt.Sprintf("to ask whether the shot was a miss, write !%s.Hit", text)
	case hasLength(s.Info.TypeOf(not.X)):
		return fmt.Sprintf("to ask whether it is empty, write len(%s) == 0", text)
	case s.joinsNumbers(not.X):
		return eachCompared
	case has(s.Info, not.X, types.IsNumeric):
		return notNumber + fmt.Sprintf("write %s == 0", text)
	}
	return ""
}

// comparedShot advises on a shot that is compared as if it were a number or a bool.
func (s *site) comparedShot() string {
	op, ok := s.operation()
	if !ok || !strings.Contains(s.Message, "mismatched types") {
		return ""
	}
	for _, e := range []ast.Expr{op.X, op.Y} {
		if s.isLibrary(e, "Shot") {
			return fmt.Sprintf("%s.Hit is true after a hit, and !%[1]s.Hit after a miss: each is a condition by itself", s.text(e))
		}
	}
	return ""
}

// boolAndNumber advises on an operator between the two.
func (s *site) boolAndNumber() string {
	op, ok := s.operation()
	left, _ := op.X.(*ast.BinaryExpr)
	switch {
	case !ok:
		return ""
	case (left != nil || op.Op == token.AND || op.Op == token.OR) && singleAndOr.MatchString(bare(s.Line)):
		return useAndOr
	case op.Op == token.LAND || op.Op == token.LOR:
		return "each side of && and || is a comparison of its own, as in x == 1 || x == 2. A number is not true by itself: write x != 0"
	case isArithmetic(op.Op):
		return "true and false are not numbers in Go: count with an if, as in if hit { n++ }"
	case !isComparison(op.Op):
		return ""
	case left != nil && isComparison(left.Op):
		return fmt.Sprintf("comparisons do not chain: write %s && %s %s %s", s.text(left), s.text(left.Y), op.Op, s.text(op.Y))
	}
	return "true and false are not 1 and 0 in Go: a bool is a condition by itself, as in if ok or if !ok"
}

// numberForBool advises on a number that stands where a bool must.
func (s *site) numberForBool() string {
	value, _ := s.misfit()
	if value == nil {
		return ""
	}
	if isZeroOrOne(value) {
		return "write true in place of 1, and false in place of 0"
	}
	if !has(s.Info, value, types.IsNumeric) {
		return ""
	}
	// A number that is given anything else may be a count, or stand in the wrong place.
	values := s.valuesOf(value)
	if len(values) == 0 || slices.ContainsFunc(values, func(e ast.Expr) bool { return !isZeroOrOne(e) }) || s.isStepped(value) {
		return ""
	}
	return notNumber + fmt.Sprintf("give %s the values true and false in place of 1 and 0", s.text(value))
}

func isZeroOrOne(e ast.Expr) bool {
	lit, ok := e.(*ast.BasicLit)
	return ok && (lit.Value == "0" || lit.Value == "1")
}

// isStepped reports whether the code counts with the variable e, by ++, += or the like.
func (s *site) isStepped(e ast.Expr) bool {
	for n := range ast.Preorder(s.path[0]) {
		if step, ok := n.(*ast.IncDecStmt); ok && s.text(step.X) == s.text(e) {
			return true
		}
		if step, ok := n.(*ast.AssignStmt); ok && step.Tok != token.ASSIGN && step.Tok != token.DEFINE && s.text(step.Lhs[0]) == s.text(e) {
			return true
		}
	}
	return false
}
