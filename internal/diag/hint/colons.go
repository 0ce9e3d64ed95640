package hint

import (
	"go/token"
	"regexp"
	"strings"
)

const useLoop = "Go has no ranges such as 1:10, so take the numbers one at a time: for i := first; i <= last; i++ { … }"

var (
	callee      = regexp.MustCompile(`[\w.]+$`)
	wholeRow    = regexp.MustCompile(`(?:^|,)\s*:\s*(?:,|$)`)
	oneRange    = regexp.MustCompile(`^[^,:]+:[^,:]+$`)
	isAssigned  = regexp.MustCompile(`^\s*=[^=]`)
	deletes     = regexp.MustCompile(deletion)
	inSignature = regexp.MustCompile(`^\s*func\b[^{]*$`)
	namesAxis   = regexp.MustCompile(`^\s*[XY]\s*:`)
)

// colon advises on a : among the arguments of a call, at which the parser has stopped.
func colon(before, after string, isList func(name string) bool) string {
	if !strings.HasPrefix(after, ":") || strings.HasPrefix(after, ":=") {
		return ""
	}
	line := bare(before) + bare(after)
	open := enclosing(line, len(bare(before)), -1)
	if open < 0 || line[open] != '(' {
		return ""
	}
	end := enclosing(line, open, 1)
	name, arguments := callee.FindString(line[:open]), line[open+1:end]
	switch {
	case name == "" || token.IsKeyword(name) || deletes.MatchString(line):
		return ""
	case inSignature.MatchString(line[:open]):
		return "each parameter has its type after its name, with no colon, as in (x int)"
	case strings.HasSuffix(name, "Coord") && namesAxis.MatchString(arguments):
		return "the fields go between braces: battleship.Coord{X: x, Y: y}"
	case wholeRow.MatchString(arguments):
		return `a ":" cannot stand for a whole row or column in Go: loop over its elements`
	case isList(name) && oneRange.MatchString(arguments) && !isAssigned.MatchString(strings.TrimPrefix(line[end:], ")")):
		return "a part of a list is " + name + "[from:to], which counts from 0 and stops just before " + name + "[to]"
	}
	return useLoop
}

// enclosing returns the place of the bracket around line[at], to the left with a step
// of -1 and to the right with 1. If there is none, the place is just outside the line.
func enclosing(line string, at, step int) int {
	depth := 0
	for at += step; 0 <= at && at < len(line); at += step {
		switch line[at] {
		case '(', '[', '{':
			depth += step
		case ')', ']', '}':
			depth -= step
		}
		if depth < 0 {
			break
		}
	}
	return at
}

// declaresList reports whether code, which does not parse, spells out that name is a list.
func declaresList(code, name string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\s*(?::?=\s*(?:make\()?| )\[\w*\][A-Za-z]`).MatchString(code)
}
