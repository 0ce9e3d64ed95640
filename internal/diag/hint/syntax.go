// Package hint suggests the next step after an error, above all for the habits
// that people bring from MATLAB, Python and C. Each function returns "" when it
// has nothing to add.
//
// People copy a hint as it stands. So a value, bound or index in one is the user's
// own, or is left out as …: one that is made up may compile and give a wrong answer.
package hint

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// A habit is a pattern, and what to say of it. The advice may use $1.
type habit struct {
	pattern *regexp.Regexp
	advice  string
}

// lazily takes patterns and advice in turn. Compiling them waits for the first
// error, so that it does not slow the start.
func lazily(pairs ...string) func() []habit {
	return sync.OnceValue(func() []habit {
		var list []habit
		for i := 0; i < len(pairs); i += 2 {
			list = append(list, habit{regexp.MustCompile(pairs[i]), pairs[i+1]})
		}
		return list
	})
}

func advise(list []habit, text string) string {
	for _, h := range list {
		if match := h.pattern.FindStringSubmatchIndex(text); match != nil {
			return string(h.pattern.ExpandString(nil, h.advice, text, match))
		}
	}
	return ""
}

const (
	percentComment  = "a comment starts with // in Go; % is the remainder of a division"
	useDoubleQuotes = `text goes in double quotes, "like this"; single quotes hold one character`
	useBraces       = `a block goes between { and } in Go, without the word "end"`
	usePow          = "Go has no operator for powers: math.Pow(x, y) is x to the power y, and x*x a square"
	notNeeded       = "this MATLAB command is not needed here: delete it"
	useCoord        = "a cell is one value: battleship.Coord{X: x, Y: y}"
	useRandi        = "battleship.Randi(n) gives one whole number from 1 to n, and a-1+battleship.Randi(b-a+1) one from a to b"
	useEquals       = "compare with ==; a single = assigns"
	useFor          = `write "for" in place of "while", and put the body between { and }`
	useFunc         = "a function is declared as func name(x int, y int) int { … }"
	useDefault      = `write "default:" in place of "otherwise"`
	useSlice        = "a list is written with its type: []int{…}, []float64{…} or []string{…}"
	useMatrix       = "a matrix is a list of rows, each between braces: [][]int{{…, …}, {…, …}}"
	newElement      = "a new element is written with the type of the list's elements: []int{…, …} for a [][]int, and battleship.Coord{X: …, Y: …} for a list of Coords"
	noListForMin    = "min and max take the numbers themselves, with no list around them: min(a, b)"
	useRemainder    = "the remainder is a % b, with parentheses around a sum"
	useAppend       = "a list grows by %s = append(%[1]s, %s)"
	useVariance     = "var declares a variable in Go; the variance is math.Pow(battleship.Stats(xs).Std, 2)"
)

// notAHabit matches Go that looks like MATLAB: type parameters, and for i = range xs {.
var notAHabit = regexp.MustCompile(`^\s*(?:(?:type\s+|func\s+|func\s*\(\w+\s+\*?)\w+\[|for\s[\w\s,.]+=\s*range\s[^:]*{\s*$)`)

// lineHabit advises on a line whose strings are emptied and whose comment is cut off.
func lineHabit(line string) string {
	if notAHabit.MatchString(line) {
		return ""
	}
	line = withLen(line) // the advice may quote it
	return cmp.Or(advise(firstHabits(), line), writtenMatrix(line), countedLoop(line), writtenList(line), advise(laterHabits(), line))
}

// firstHabits outrank a MATLAB loop, and laterHabits do not.
var firstHabits = lazily(
	`^\s*%\s+grade\s*$`, "write %grade, with no space",
	`^\s*%|[;{]\s*%|}\s*%\s*[A-Za-z]`, percentComment,
	`^\s*#`, "a comment starts with // in Go",
	`[“”„]`, `these are curly quotes, as word processors make them: type straight ones, "like this"`,
	`[‘’]`, `these are curly quotes, as word processors make them: type "text" or 'c' with straight ones`,
	`[\x{A0}\x{2000}-\x{200A}\x{202F}\x{3000}]`, "this line has a non-breaking space, which comes with text pasted from a web page or PDF: delete it and type a space",
	`[\x{200B}-\x{200F}\x{2060}\x{FEFF}\x{AD}]`, "this line has an invisible character, which comes with pasted text: delete it, or type the line again",
	`[−–—]`, "this is a typographic dash, which comes with pasted text: type a minus sign, -",
	`[≤≥≠×÷]`, "type these signs as <=, >=, !=, * and /",
	`^\s*(?:}\s*)?while\b`, useFor,
	`^\s*\.[A-Za-z]`, "to go on in the next line, put the dot at the end of the line before",
	`[-+*/,&|=]\s*\.\.\.\s*$`, "Go needs no ... here: a line that ends in an operator or a comma goes on in the next",
	`\)\s*\.\.\.\s*$`, "Go needs no ... here: to go on in the next line, end this one in the dot, operator or comma that comes next",
	`\bvar\(\w+\)`, useVariance,
	`^\s*(range|type|map|func|select|default|case|go|var|const|switch|break|return)\s*:?=[^=]`, "$1 is a word of Go's own: give the variable another name",
	`^\s*do\s*{`, "Go has no do loop: write for { … } and leave it by break",
	`~=|<>|^\s*(?:if|for)\s[^{;]*[\w\s)\]]=!`, `write != for "not equal"`,
	`~`, `Go has no ~: write ! for "not", and _ for a result that you do not want`,
	`^\s*(?:function|def)\b|^\s*func\s+(?:\w+|\[[\w\s,]*\])\s*=`, useFunc,
	`(?:^|})\s*(elseif|elif)\b`, "Go spells $1 as two words: } else if … {",
	`^\s*else\b`, `put "else" on the same line as the } before it: } else {`,
	`^\s*for\s+(\w+)\s*(?:in|:?=)\s*range\s*\(([^,()]+),\s*([^,:{]+)\)\s*(?:[:{]|$)`, "a counted loop is for $1 := $2; $1 < $3; $1++ { … }",
	`^\s*for\s+(\w+)\s+in\s+range\s*\(([^,:{]+)\)\s*(?:[:{]|$)`, "a counted loop is for $1 := range $2 { … }, which starts at 0",
	`^\s*for\s+(\w+)\s+in\s+range\s+([\w.]+)\s*(?:[:{]|$)`, `write := in place of "in": for $1 := range $2 { … }`,
	`^\s*for\s+(\w+)\s+in\s+range\b`, "a counted loop has a start, a condition and a step: for $1 := …; …; $1 += … { … }",
)

var laterHabits = lazily(
	`=\s*(?:\[\s*\[|{\s*{|\[\]\[\]\w+{\s*(?:\[\s*-?\w|.*}\s*;\s*{)|\[\s*-?[\d.]+[\s,]+-?[\d.]+\s*;?\s*$)`, useMatrix,
	`^\s*case\s*\{([^{}]*)\}`, "several values need no braces: case $1:",
	`^\s*(?:case\s[^:]*[^:,\s]|default)\s*$`, "this line must end in a colon",
	`^\s*for\s+(\w+)\s*:?=\s*([^;{]+?),\s*([^,;{]*[<>][^,;{]*),\s*([^,;{]+?)\s*(?:{|$)`, "the three parts have semicolons between them: for $1 := $2; $3; $4 { … }",
	`^\s*for\s+int\s+(\w+)\s*=\s*([^;]+);`, "the counter needs no type: for $1 := $2; …",
	`^\s*for\s+(\w+)\s*:?=[^;{]*;[^;{]*{`, "a counted loop has three parts, with semicolons between them: its start, a condition, and a step such as $1++ or $1--",
	`^\s*for\s+(\w+)\s*,\s*(\w+)\s+in\s+enumerate\((\w+)\)`, "a loop over a list is for $1, $2 := range $3 { … }",
	`^\s*for\s+(\w+)\s*,\s*(\w+)\s*(?:\sin\s+range\s|:=)\s*([\w.]+)\s*{`, "a loop over a list is for $1, $2 := range $3 { … }",
	`^\s*for\s+\w+\s*=\s*(?:true|false)\b`, useEquals,
	`^\s*for\s+(\w+)\s*=\s*([A-Za-z_][\w.]*)\s*{`, "to compare, write $1 == $2; a loop over a list is for _, $1 := range $2 { … }",
	`^\s*for\s+(\w+)(?:\s+in\s|\s*:?=)\s*([A-Za-z_][\w.]*)\s*(?:[:{]|$)`, "a loop over a list is for _, $1 := range $2 { … }",
	`^\s*for\s*\(.*;.*;`, "the header of a for loop has no parentheses around it: leave them out",
	`(?:^|})\s*end\s*;?\s*$`, useBraces,
	`^\s*import\s+([\w/]+)\s*$`, `an import path goes in quotes: import "$1"`,
	`^\s*(int|float64|bool|string)\s+(\w+)\s*[=;]`, "the type comes after the name: var $2 $1, or var $2 $1 = value",
	`^\s*\[[\w\s,]*\w\s+\w[\w\s,]*\]\s*(:?=)`, "several results have commas between them, and no brackets: a, b $1 f(…)",
	`^\s*\[([\w\s,]+)\]\s*=\s*get_limits\(`, "several results need no brackets, and new variables are declared by :=, as in $1 := get_limits(…)",
	`^\s*\[([\w\s,]+)\]\s*(:?=)`, "several results need no brackets: $1 $2 f(…)",
	`\b(?:min|max)\(\s*\[[^\]]`, noListForMin,
	`\b[rR]andi\(\s*\[`, useRandi,
	`\b(?:get_limits|CheckSpaces)\(.*,\s*(?:\[[^\]]+\]|{[^}]+}|\([^(),]+,[^(),]+\))\s*[,)]`, useCoord,
	deletion, "$1 = slices.Delete($1, i, i+1) takes element i out of a list, counted from 0",
	`^\s*\w+\s*:?=\s*\[\s*\]\s*;?\s*$`, "an empty list is written with its type, such as []float64{}, []int{} or []battleship.Coord{}",
	`^\s*for\s+(\w+)\s*:?=\s*\[[^\]]+\]\s*(?:{|$)`, "a loop over a list is for _, $1 := range []int{…} { … }",
	`\breturn\s*\([^()]*,[^()]*\)[\s;}]*$`, "several results need no parentheses: return a, b",
	`^\s*(?:\w+\s*:?=\s*[\[(]?\s*-?\w|[\[(]?\s*-?\d)[\w.]*\s*(?::[\w\s.*/()+-]+){1,2}\]?\s*;?\s*$`, "Go has no ranges of numbers: fill a list in a loop, as in for i := first; i <= last; i++ { xs = append(xs, i) }",
	`\bCoord\{\s*[XYxy]\s*=[^=]`, "a field's name has a colon after it: battleship.Coord{X: …, Y: …}",
	`(?:&&|\|\|)\s*(?:[=!]=|>|<[^-])`, "each side of && or || is a whole comparison, so name the value again: v != a && v != b",
	`=\s*[{(]\s*(?:X\s*:|x\s*,\s*y\s*[})])|\bCoord\s*=\s*\{`, useCoord,
	`^\s*(?:\w+\s*:?|var\s+\w+\s*\[\]\w+\s*)=\s*(?:\[\d*\]\s*)?\{[^{}]*\}\s*;?\s*$|=\s*(?:\[\])?(?:int|float64)\[\d`, useSlice,
	`^\s*\w+\s*:?=\s*\w+\s*:?=[^=<>]`, "each variable gets a value of its own, on two lines or as in a, b := 0, 0; to compare, write ==",
	`^\s*\w+\s*:?=\s*[\w.]+(?:\(\w*\))?\s*,\s*\w+\s*:?=[^=]`, "two statements go on two lines, or have a semicolon between them",
	`\belse\s+(?:[^\si{]|i[^f]|if\w)[^{]*{`, "a condition after else needs an if: write } else if … { with one, or } else { without",
	`\]\w+\{+\s*[\w.]+\s+(?:-?[\d.]|\w)`, "the elements have commas between them",
	`\breturn\s*\[[^\]]*,[^\]]*\][\s;}]*$`, "several results need no brackets, and "+useSlice,
	`=\s*\[\s*(?:[xy]|[\w.]*[rR]andi\(\d+\))[\s,]+(?:[xy]|[\w.]*[rR]andi\(\d+\))\s*\]\s*;?\s*$`, useCoord,
	`\bappend\(\w+,\s*(?:\[[^\]]+\]|{[^}]+}|\([^(),]+,[^(),]+\))\s*[,)]`, newElement+". Single numbers need no brackets",
	`[=(]\s*\[(?:[^\]]*\b(?:num2str|int2str)\(|\s*""[\s,]+[A-Za-z])`, "square brackets do not join text in Go: fmt.Println(…) prints text and numbers that have commas between them, and fmt.Sprint(…) joins them",
	`(?:=|\(|return)\s*\[[^\]]*\]\s*(?:[;),]|$)`, useSlice,
	`(\.(?:At|Set|Fire|Tried)|\bget_limits|\bCheckSpaces)\[`, "$1 is called with parentheses, not square brackets: $1(…)",
	`\w\[(?:[^\[\]():]*:[^\[\]():]*,|[^\[\]():]*,[^\[\]():]*:)[^\[\]]*\]`, useLoop,
	transpose, "Go has no transpose, and a list is neither a row nor a column",
	`\w\[[\w.\s+-]+,[\w.\s+-]+\]`, "each index has brackets of its own: grid[row][column]; a board has At(x, y) instead",
	`(?:\b[A-Za-z_]\w*|[)\]\s])\.[*/^]\s*[\w(]`, "Go has no .*, ./ or .^: for single numbers write *, / or math.Pow(x, y), and for lists do so in a loop over the elements",
	`\s(and|or)\s|\bif\s+not\s`, `write && for "and", || for "or", and ! for "not"`,
	`[\w)]\s+mod\s+[\w(]`, useRemainder,
	`\?.*:`, "Go has no ?: operator: use if and else",
	`^\s*(\+\+|--)(\w[\w.\[\]]*)`, "++ and -- go after the variable: $2$1",
	`[^=]=(?:>|<[^-])`, "write >= or <=, with the = second",
	`^\s*(?:}\s*else\s+)?(?:if|for)\s[^;{]*[\w\s)\]]=[^=;][^;{]*{[^;]*$`, useEquals,
	`^\s*func\s+\w+\([^()]*\)\s*(?:->|[\w.\[\]]+\s*,)`, "result types follow the parameters, in parentheses if there are several: func f(x int) (int, bool) {",
	`\s%\s*[A-Za-z]+(?:\s+|')[A-Za-z]`, percentComment,
	`#`, "a comment starts with // in Go",
	`^\s*(?:if|for)\b[^{]*[;,]\s*end\s*;?\s*$|^\s*if\s*\([^{]*\)\s*\w[^{]*$`, `the body goes between { and }, even on one line, and without the word "end"`,
	`^\s*{\s*$`, "the { goes at the end of the line before",
	`^\s*(?:if|for|func|switch)\b[^{]*[^{\s,(&|]\s*$`, "the line must end in {, since the body goes between { and }",
	`(?:^|[;,])\s*clear(?:vars)?(?:\s+\w+)*\s*(?:[;,]|$)`, notNeeded,
	`^\s*(?:clc|close|hold|grid|figure|format)(?:\s+\w+)?\s*(?:[;,]\s*(?:clc|close|hold|grid|figure|format)\b.*|;?\s*$)`, notNeeded,
)

var messageHabits = lazily(
	`^illegal rune literal|^rune literal not terminated`, useDoubleQuotes,
	`^expected ';', found 'else'`, "this else follows no if: look above it for a { that is not closed, or a } too many",
	`^missing ',' before newline`, "when the closing bracket is on a later line, this line must end in a comma",
	`^expected '\(', found (\w+)`, "inside a function, write $1 := func(…) { … }, or move func $1 outside",
)

// A comment, a transpose, or a loop with two variables and no :=.
var outranksMessage = regexp.MustCompile(`^[^']*[%#]|` + transpose + `|^\s*for\s+\w+\s*,\s*\w+\s+in\b`)

// MATLAB's xs(i) = [].
const deletion = `^\s*(\w+)[(\[].*[)\]]\s*=\s*\[\s*\]\s*;?\s*$`

var fence = regexp.MustCompile("^\\s*(?:```|~~~)")

const transpose = `^[^']*[\w)\]]'\s*(?:[*;)]|$)`

var literalsAndComments = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|'(?:[^'\\\\]|\\\\.)'|//.*")

func bare(line string) string {
	return literalsAndComments.ReplaceAllStringFunc(line, func(match string) string {
		if strings.HasPrefix(match, "//") {
			return ""
		}
		return `""`
	})
}

var endForBrace = lazily(`(?ms)\A\{.*^[ \t]*end[ \t;]*\r?$`, `a block ends with } in Go: write that in place of "end"`)

// Unclosed advises on a brace that is never closed, given the code from there on.
func Unclosed(rest string) string { return advise(endForBrace(), bare(rest)) }

// Syntax advises on a syntax error at an offset in code. isList reports whether
// earlier code has a list of that name.
func Syntax(code string, offset int, message string, isList func(name string) bool) string {
	if advice := newerSyntax(message); advice != "" {
		return advice
	}
	start := strings.LastIndex(code[:offset], "\n") + 1
	line, _, _ := strings.Cut(code[start:], "\n")
	if fence.MatchString(line) {
		return "this line is Markdown's mark around code, which comes with pasted text: delete every line that starts with " + strings.TrimSpace(line)[:3]
	}
	if advice := colon(line[:offset-start], line[offset-start:], func(name string) bool { return isList(name) || declaresList(code, name) }); advice != "" {
		return advice
	}
	line = bare(line)
	if advice := cmp.Or(grownList(line), literalInHeader(line)); advice != "" {
		return advice
	}
	// Text in single quotes could hold anything, so few habits outrank the message.
	if advice := advise(messageHabits(), message); advice != "" && !outranksMessage.MatchString(line) {
		return advice
	}
	if advice := cmp.Or(foreignCommand(line), lineHabit(line)); advice != "" {
		return advice
	}
	if strings.HasPrefix(message, "expected 1 expression") && !strings.ContainsAny(line, "{}=:") {
		return "values with commas between them are no statement: to show several, write fmt.Println(a, b)"
	}
	// The parser may notice a habit only on the next line.
	before := strings.TrimRight(code[:start], " \t\r\n")
	before = before[strings.LastIndex(before, "\n")+1:]
	if advice := lineHabit(bare(before)); advice != "" {
		return fmt.Sprintf("look at the line before (%s): %s", strings.TrimSpace(before), advice)
	}
	return ""
}
