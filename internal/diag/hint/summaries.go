package hint

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

// statistics are the fields of a summary that students name variables after.
var statistics = []string{"Mean", "Std", "Median", "Min", "Max"}

// summaryForNumber advises on the result of battleship.Stats where one number must stand.
func (s *site) summaryForNumber() string {
	var operands []ast.Expr
	if value, wanted := s.misfit(); wanted == "float64" {
		operands = []ast.Expr{value}
	} else if call, ok := around[*ast.CallExpr](s); ok && strings.HasSuffix(s.Message, "battleship.Summary) to type float64") {
		operands = call.Args
	} else if op, ok := s.operation(); ok && strings.HasPrefix(s.Message, "invalid operation: ") {
		operands = []ast.Expr{op.X, op.Y}
	}
	for _, e := range operands {
		if name := s.text(e); s.isLibrary(e, "Summary") && slices.Contains(statistics, name) {
			return fmt.Sprintf("%s was given a whole summary: add .%[1]s after battleship.Stats(…) where it is declared", name)
		} else if s.isLibrary(e, "Summary") {
			return fmt.Sprintf("%s holds several numbers: pick one, as in %[1]s.Mean. The others are Std, Median, Min, Max and N", s.text(e))
		}
	}
	return ""
}
