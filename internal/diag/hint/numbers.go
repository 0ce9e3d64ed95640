package hint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	mixesNumbers = regexp.MustCompile(`mismatched types (?:int and float64|float64 and int)|untyped float constant.*(?:truncated| to int)`)
	wholeNumbers = regexp.MustCompile(`^[-+*()\d ]+$`)
	isStored     = regexp.MustCompile(` in (?:assignment|argument to append|return statement)$`)
	isRounded    = regexp.MustCompile(`^math\.(?:Floor|Ceil|Round|Trunc)\(`)
)

// numbers advises where an int meets a float64. A conversion is the remedy only
// if the int is not meant to hold a fraction, and has not lost one already.
func (s *site) numbers() string {
	if value, wanted := s.misfit(); wanted == "float64" && s.isInt(value) {
		return cmp.Or(s.forInts(s.parentOf(value)), s.toFloat(value))
	} else if wanted == "int" && s.isFraction(value) {
		return s.toInt(value)
	}
	op, ok := s.operation()
	switch {
	case !ok || !mixesNumbers.MatchString(s.Message):
		return ""
	case op.Op == token.XOR:
		return usePow
	case s.isInt(op.X) && s.isFraction(op.Y):
		if op.assigns || s.isPlace(op) {
			return s.toInt(op.Y)
		}
		return s.toFloat(op.X)
	case s.isFraction(op.X) && s.isInt(op.Y):
		if s.isPlace(op) {
			return s.toInt(op.X)
		}
		return s.toFloat(op.Y)
	}
	return ""
}

// forInts advises on a function of math that is given only ints, when Go has one for those.
func (s *site) forInts(n ast.Node) string {
	call, ok := n.(*ast.CallExpr)
	if !ok || len(call.Args) != 2 || slices.ContainsFunc(call.Args, func(e ast.Expr) bool {
		return divides(e) || !s.isInt(e) && !wholeNumbers.MatchString(s.text(e))
	}) {
		return ""
	}
	switch name := s.text(call.Fun); name {
	case "math.Max", "math.Min":
		return fmt.Sprintf("%s is for float64s: for ints, write %s(%s, %s)", name, strings.ToLower(name[len("math."):]), s.text(call.Args[0]), s.text(call.Args[1]))
	case "math.Mod":
		return "math.Mod is for float64s: for ints, " + useRemainder
	}
	return ""
}

// roundedToDecimals advises on MATLAB's round(x, 2).
func (s *site) roundedToDecimals() string {
	call := s.miscounted()
	if call == nil || len(call.Args) != 2 || s.text(call.Fun) != "math.Round" {
		return ""
	}
	return s.toDecimals(call)
}

func (s *site) toDecimals(call *ast.CallExpr) string {
	const problem = "math.Round rounds to a whole number: "
	x, decimals := s.text(call.Args[0]), whole(call.Args[1])
	if _, isOperation := call.Args[0].(*ast.BinaryExpr); isOperation {
		x = "(" + x + ")"
	}
	if decimals < 1 || decimals > 9 {
		return problem + fmt.Sprintf("for decimals, write math.Round(%s*math.Pow10(%s)) / math.Pow10(%[2]s)", x, s.text(call.Args[1]))
	}
	return problem + fmt.Sprintf("for decimals, write math.Round(%s*1%s) / 1%[2]s, or print with %%.%[3]df", x, strings.Repeat("0", int(decimals)), decimals)
}

func (s *site) isInt(e ast.Expr) bool { return s.Info.TypeOf(e) == types.Typ[types.Int] }

// isFraction reports whether e is a float64, or would be if it compiled.
func (s *site) isFraction(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return e.Kind == token.FLOAT && constant.ToInt(constant.MakeFromLiteral(e.Value, e.Kind, 0)).Kind() != constant.Int
	case *ast.BinaryExpr:
		if (isArithmetic(e.Op) || e.Op == token.XOR) && (s.isFraction(e.X) || s.isFraction(e.Y)) { // ^ is meant as a power
			return true
		}
	}
	return has(s.Info, e, types.IsFloat)
}

// isWholeFloat reports whether e is a rounded number, or a sum or product of one and whole numbers.
func (s *site) isWholeFloat(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		return isRounded.MatchString(s.text(e))
	case *ast.BinaryExpr:
		return isArithmetic(e.Op) && e.Op != token.QUO && (s.isWholeFloat(e.X) && whole(e.Y) > 0 || whole(e.X) > 0 && s.isWholeFloat(e.Y))
	}
	return false
}

// getsFraction reports whether the code assigns a fraction to the int e, which no conversion of e can mend.
func (s *site) getsFraction(e ast.Expr) bool {
	values := s.valuesOf(e)
	if assign, ok := around[*ast.AssignStmt](s); ok && assign.Tok == token.ASSIGN && len(assign.Lhs) == 1 && s.text(assign.Lhs[0]) == s.text(e) {
		values = append(values, assign.Rhs[0]) // e may be an element or a field
	}
	return s.isInt(e) && slices.ContainsFunc(values, func(value ast.Expr) bool {
		return s.isFraction(value) && !s.isWholeFloat(value)
	})
}

// toFloat advises on an int that stands where a float64 must.
func (s *site) toFloat(e ast.Expr) string {
	if quotient, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && quotient.Op == token.QUO && s.getsFraction(quotient.X) {
		return s.declareAsFloat(quotient.X)
	}
	if divides(e) {
		return "an int divided by an int drops the fraction, so convert before you divide: " + s.converted(ast.Unparen(e))
	}
	if s.getsFraction(e) {
		return s.declareAsFloat(e)
	}
	advice := fmt.Sprintf("Go never mixes int and float64: write float64(%s)", s.text(ast.Unparen(e)))
	if isStored.MatchString(s.Message) { // it may come of another cell or function
		advice += ". But if this number is the result of a division, convert before that, or its fraction is lost"
	}
	return cmp.Or(s.dividedEarlier(e, map[ast.Expr]bool{}), advice)
}

// dividedEarlier advises on arithmetic with a variable that comes of a division of ints.
func (s *site) dividedEarlier(e ast.Expr, seen map[ast.Expr]bool) string {
	if e = ast.Unparen(e); seen[e] {
		return ""
	}
	seen[e] = true
	if op, ok := e.(*ast.BinaryExpr); ok && isArithmetic(op.Op) {
		return cmp.Or(s.dividedEarlier(op.X, seen), s.dividedEarlier(op.Y, seen))
	}
	for _, value := range s.valuesOf(e) {
		if divides(value) && s.isInt(value) {
			return fmt.Sprintf("%s is an int, and its division has dropped the fraction already: to keep it, compute %[1]s as %s", s.text(e), s.converted(value))
		}
		if advice := s.dividedEarlier(value, seen); advice != "" {
			return advice
		}
	}
	return ""
}

// toInt advises on a float64 that stands where an int must.
func (s *site) toInt(e ast.Expr) string {
	if s.isWholeFloat(e) {
		return fmt.Sprintf("this is a whole number, but still a float64: write int(%s)", s.text(e))
	}
	if _, isArgument := s.parentOf(e).(*ast.CallExpr); isArgument && strings.Contains(s.text(e), "rand.Float64()") && !strings.HasSuffix(s.Message, "append") {
		return "this is a random fraction: battleship.Randi(n) gives a whole number from 1 to n"
	}
	if advice := s.forInts(e); advice != "" {
		return advice
	}
	switch parent := s.parentOf(e).(type) {
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, e); i >= 0 && i < len(parent.Lhs) {
			advice := s.declareAsFloat(parent.Lhs[i])
			if _, isCall := e.(*ast.CallExpr); isCall { // math.Abs and others may well give a whole number
				advice += fmt.Sprintf(". If you mean a whole number, write int(%s)", s.text(e))
			}
			return advice
		}
	case *ast.ReturnStmt:
		return "the function's result is an int, which cannot hold a fraction: declare it as a float64"
	case *ast.CompositeLit:
		if elementOf(s.Info.TypeOf(parent)) != nil {
			return "a list of fractions is a []float64"
		}
	case *ast.CallExpr:
		if s.text(parent.Fun) == "append" {
			return s.declareAsFloat(&ast.IndexExpr{X: parent.Args[0]})
		}
	}
	if _, isWritten := e.(*ast.BasicLit); isWritten {
		return ""
	}
	if strings.Contains(s.Message, "float constant") { // which int() refuses too
		return fmt.Sprintf("an int is needed here: int(math.Floor(%s)) rounds down, and int(math.Round(%[1]s)) to the nearest", s.text(e))
	}
	return fmt.Sprintf("an int is needed here: int(%s) drops the fraction, and int(math.Round(%[1]s)) rounds", s.text(e))
}

func (s *site) declareAsFloat(target ast.Expr) string {
	switch target := target.(type) {
	case *ast.Ident:
		problem := s.text(target) + " is an int, which cannot hold a fraction: "
		switch first := s.firstValue(target); {
		case first == nil:
			if v, ok := s.Info.Uses[target].(*types.Var); ok && v.Kind() == types.PackageVar {
				return problem + "where it is declared, write float64 in place of int, or else give its first value a decimal point"
			}
		case integer.MatchString(s.text(first)):
			return problem + fmt.Sprintf("give its first value a decimal point, as in %s := %s.0", s.text(target), s.text(first))
		default:
			return problem + fmt.Sprintf("start it as %s := %s", s.text(target), s.converted(first))
		}
	case *ast.IndexExpr:
		return fmt.Sprintf("the elements of %s are ints, which cannot hold fractions: declare it with float64 in place of int", s.text(target.X))
	}
	return s.text(target) + " is an int, which cannot hold a fraction: declare it as a float64"
}

func isArithmetic(op token.Token) bool {
	return op == token.ADD || op == token.SUB || op == token.MUL || op == token.QUO
}

// divides reports whether e is arithmetic with a division in it.
func divides(e ast.Expr) bool {
	op, ok := ast.Unparen(e).(*ast.BinaryExpr)
	return ok && isArithmetic(op.Op) && (op.Op == token.QUO || divides(op.X) || divides(op.Y))
}

// converted writes arithmetic on ints so that each division keeps its fraction.
func (s *site) converted(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		return e.Value
	case *ast.ParenExpr:
		if divides(e) {
			return "(" + s.converted(e.X) + ")"
		}
	case *ast.BinaryExpr:
		if divides(e) {
			left := s.converted(e.X)
			if whole(e.X) > 0 && whole(e.Y) > 0 {
				left += ".0"
			}
			return strings.Join([]string{left, e.Op.String(), s.converted(e.Y)}, " ")
		}
	}
	return "float64(" + s.text(ast.Unparen(e)) + ")"
}

var randiAndFraction = regexp.MustCompile(`(?:Randi|rand\.Int[nN]?)\(\d*\)\s*[<>]=?\s*0?\.\d`)

// coinFromRandi advises on MATLAB's rand < 0.5 with Randi in its place, which a conversion would leave always true or always false.
func (s *site) coinFromRandi() string {
	if !strings.Contains(s.Message, "truncated") || !randiAndFraction.MatchString(s.Line) {
		return ""
	}
	return "this draws a whole number: a coin is battleship.Randi(2) == 1, and rand.Float64() gives a fraction from 0 to 1"
}
