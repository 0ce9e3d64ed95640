package hint

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var (
	// MATLAB's for i = from:step:to, in which the step may be left out.
	colonLoop = regexp.MustCompile(`^\s*for\s+(\w+)(?:\s*:?=|\s+in\b)\s*(?:range\s+)?([^:;{\[]+?)\s*:\s*(?:(-?)\s*([\w.]+)\s*:\s*)?([^:;{%\s][^:;{%]*?)\s*(?:[;{%]|,?\s*$)`)

	foreignLength = regexp.MustCompile(`(^|[^\w.])(?:length|numel)\(`)
	listLength    = regexp.MustCompile(`\blen\(([\w.]+)\)`)
	plainCall     = regexp.MustCompile(`(?:^|[^\w.])(\w+)\(`)
	decimal       = regexp.MustCompile(`^\d*\.\d+$`)
	integer       = regexp.MustCompile(`^-?\d+$`)
)

// withLen gives code with Go's name for the length of a list.
func withLen(code string) string { return foreignLength.ReplaceAllString(code, "${1}len(") }

// countedLoop advises on a line that starts one of MATLAB's loops.
func countedLoop(line string) string {
	match := colonLoop.FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	i, from, down, step, to := match[1], match[2], match[3] != "", match[4], match[5]
	to = beforeComma(to)
	list := listLength.FindStringSubmatch(from + ":" + to)
	var note string
	if advice := foreignPart(from); advice != "" {
		from, note = "first", ". Here first stands for "+from+": "+advice
	}
	if advice := foreignPart(to); advice != "" {
		to, note = "last", note+". Here last stands for "+to+": "+advice
	}
	if list != nil && from != "0" && to != "0" {
		note += fmt.Sprintf(". A list is counted from 0, so MATLAB's %s(%s) is then %[1]s[%[2]s-1]", list[1], i)
	}
	if decimal.MatchString(step) && integer.MatchString(from) {
		from += ".0"
	}
	if decimal.MatchString(step) {
		note += ". Steps of a fraction add up with small errors, so the last value may be missed"
	} else if step != "" && !down && !integer.MatchString(step) {
		note += fmt.Sprintf(". If %s is negative, write >= in place of <=", step)
	}
	test, next := "<=", i+"++"
	if down {
		test, next = ">=", i+" -= "+step
	} else if step != "" {
		next = i + " += " + step
	}
	return fmt.Sprintf("a counted loop is for %s := %s; %[1]s %[3]s %s; %s { … }%s", i, from, test, to, next, note)
}

// beforeComma cuts off the body that may follow a MATLAB header on its line.
func beforeComma(code string) string {
	for i, r := range code {
		if r == ',' && enclosing(code, i, -1) < 0 {
			return strings.TrimSpace(code[:i])
		}
	}
	return code
}

// foreignPart advises on what an expression has that is not Go.
func foreignPart(code string) (advice string) {
	if strings.Contains(code, "^") {
		return usePow
	}
	for _, call := range plainCall.FindAllStringSubmatch(code, -1) {
		advice = cmp.Or(advice, ForeignName(call[1]))
	}
	return advice
}

var (
	header       = regexp.MustCompile(`^\s*(?:}\s*else\s+)?(?:if|for|switch)\b`)
	namedLiteral = regexp.MustCompile(`[=!]=\s*((?:battleship\.)?[A-Z]\w*\{[^{}]*\})[^;]*\{|[\s(&|]((?:battleship\.)?[A-Z]\w*\{[^{}]*\})\s*[=!]=`)
)

// literalInHeader advises on if c == Coord{1, 1} {, where Go takes the first brace for the body's.
func literalInHeader(line string) string {
	at := namedLiteral.FindStringSubmatchIndex(line)
	if at == nil || !header.MatchString(line) {
		return ""
	}
	from, to := max(at[2], at[4]), max(at[3], at[5])
	if open := enclosing(line, from, -1); open >= 0 && line[open] != '{' {
		return ""
	}
	return fmt.Sprintf("in a condition, a value with braces needs parentheses around it: (%s)", line[from:to])
}
