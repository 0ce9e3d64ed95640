package hint

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	growth     = regexp.MustCompile(`^\s*(\w+)\s*=\s*\[\s*(\w+)[\s,;]+([^\]]+?)\s*\]\s*;?\s*$`)
	oneValue   = regexp.MustCompile(`^-?[\w.]+$`)
	numberList = regexp.MustCompile(`^\s*(for\s+)?(\w+)\s*:?=\s*\[\s*(-?[\d.]+(?:[\s,]+-?[\d.]+)*)\s*\]\s*[;{]?\s*$`)
)

// grownList advises on MATLAB's xs = [xs, x].
func grownList(line string) string {
	match := growth.FindStringSubmatch(line)
	if match == nil || match[1] != match[2] {
		return ""
	}
	if !oneValue.MatchString(match[3]) {
		match[3] = "…"
	}
	return fmt.Sprintf(useAppend, match[1], match[3])
}

// splitRow gives the elements of a MATLAB row, which has commas or spaces between them.
func splitRow(row string) []string { return strings.Fields(strings.ReplaceAll(row, ",", " ")) }

// writtenList advises on MATLAB's xs = [5 4 3] and for x = [5 4 3].
func writtenList(line string) string {
	match := numberList.FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	elements := "{" + strings.Join(splitRow(match[3]), ", ") + "}"
	list, other := "[]int"+elements, ", or []float64"+elements+" if it is to hold fractions"
	if strings.Contains(elements, ".") {
		list, other = "[]float64"+elements, ""
	}
	if match[1] != "" {
		return fmt.Sprintf("a loop over a list is for _, %s := range %s { … }", match[2], list)
	}
	return "a list is written with its type: " + list + other
}

var (
	matrix       = regexp.MustCompile(`(?:=|\brange)\s*(?:\[([^\[\]]*;[^\[\]]*)\]|(?:\[\])+\w+\{([^{}]*;[^{}]*)\})`)
	matrixNumber = regexp.MustCompile(`^-?[\d.]+$`)
)

// writtenMatrix advises on MATLAB's [1 0; 0 1], and on a column such as [5; 4; 3].
func writtenMatrix(line string) string {
	match := matrix.FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	text, isColumn := strings.Trim(match[1]+match[2], "; "), true
	var rows []string
	for row := range strings.SplitSeq(text, ";") {
		numbers := splitRow(row)
		if slices.ContainsFunc(numbers, func(n string) bool { return !matrixNumber.MatchString(n) }) {
			return useMatrix
		}
		rows, isColumn = append(rows, strings.Join(numbers, ", ")), isColumn && len(numbers) == 1
	}
	element := "int"
	if strings.Contains(text, ".") {
		element = "float64"
	}
	if isColumn {
		return fmt.Sprintf("a list is neither a row nor a column, and is written with its type: []%s{%s}", element, strings.Join(rows, ", "))
	}
	return fmt.Sprintf("a matrix is a list of rows: [][]%s{{%s}}", element, strings.Join(rows, "}, {"))
}

var (
	placeholderList  = regexp.MustCompile(`\bxs\b`)
	placeholderOther = regexp.MustCompile(`\bys\b`) // beside it, the user's list may be either
)

// withOwnList puts the list that the faulty call was given in place of the advice's xs.
func (s *site) withOwnList(advice string) string {
	if !placeholderList.MatchString(advice) || placeholderOther.MatchString(advice) {
		return advice
	}
	call := s.miscounted()
	if inner, ok := around[*ast.CallExpr](s); call == nil && ok && (inner.Pos() == s.Pos || s.isCalled()) {
		call = inner
	}
	if call == nil || len(call.Args) == 0 {
		return advice
	}
	list, isName := call.Args[0].(*ast.Ident)
	if _, isList := s.Info.TypeOf(call.Args[0]).(*types.Slice); !isName || !isList || s.text(list) != "xs" && placeholderList.MatchString(s.Line) {
		return advice
	}
	if isKind(elementOf(s.Info.TypeOf(list)), types.IsInteger) {
		advice = strings.Replace(advice, "sum := 0.0", "sum := 0", 1)
		if strings.Contains(advice, "battleship.Stats(xs)") {
			return placeholderList.ReplaceAllLiteralString(advice, "fs") + fmt.Sprintf(". It takes a []float64, so first make one of %s: var fs []float64; for _, n := range %[1]s { fs = append(fs, float64(n)) }", s.text(list))
		}
	}
	return placeholderList.ReplaceAllLiteralString(advice, s.text(list))
}
