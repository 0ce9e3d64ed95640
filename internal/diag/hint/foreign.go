package hint

import (
	"cmp"
	"slices"
	"strings"
)

const (
	anyIsType = `Go's "any" is a type, not MATLAB's function: `
	useAny    = anyIsType + "slices.ContainsFunc(xs, func(x float64) bool { return x != 0 }) tells whether any element is not 0"
	useLabels = `these are methods of a figure: plot.Hist(xs).Title("…").XLabel("…").YLabel("…")`
	useMath   = "write math.$Name(x), which takes and gives a float64"
)

// foreignNames gives Go's way for names from other languages.
var foreignNames = map[string]string{
	// The workspace
	"who whos workspace exist":   "%who lists your variables and functions",
	"clc clearvars format":       notNeeded,
	"help doc lookfor":           "%doc NAME describes a package or a function, and %help lists the magics",
	"tic toc timeit cputime":     "put %time on the first line of the cell",
	"pause":                      "time.Sleep(500 * time.Millisecond) waits half a second",
	"pwd ls dir":                 "%sh runs a command of the shell, as in %sh ls",
	"save load fopen fclose":     `os.WriteFile("a.txt", []byte(text), 0o644) writes a file, and os.ReadFile("a.txt") reads one`,
	"csvread readmatrix":         "package encoding/csv reads a table: see %doc encoding/csv",
	"class isa isnumeric ischar": `a variable's type never changes, and fmt.Sprintf("%T", x) names it`,
	"input":                      "fmt.Scan(&x) asks for a value",
	"disp display console":       "fmt.Println(x) prints a value",
	"Display":                    "display.Show(x) shows a value; display.HTML and display.Markdown show their text by themselves",
	"fprintf printf":             `fmt.Printf("%v hits\n", hits) prints with a format: %v takes any value, %d only an int, and %.1f only a float64`,
	"assert":                     `write if !ok { panic("what went wrong") }`,
	"ans":                        "results have no name of their own: give one with :=",
	"nargin nargout varargin":    "a function gets all of its parameters at each call, and gives all of its results",

	// Random numbers
	"randi":          "battleship.Randi(n) gives a whole number from 1 to n",
	"randint random": "battleship.Randi(n) gives a whole number from 1 to n, and rand.Float64() a fraction",
	"randn":          "rand.NormFloat64() draws from the normal distribution",
	"randperm":       "rand.Perm(n) shuffles the numbers from 0 to n-1",
	"rng":            "battleship.Seed(1) fixes the random numbers",

	// Numbers
	"rem":                        useRemainder,
	"mod":                        useRemainder + ". It is negative if a is; MATLAB's mod is (a%b + b) % b",
	"sqrt abs floor ceil round":  useMath,
	"exp log log2 log10":         useMath,
	"sin cos tan asin acos atan": useMath,
	"atan2 hypot":                "write math.$Name(x, y), which takes and gives float64s",
	"fix":                        "math.Trunc(x) drops the fraction, and int(x) also makes an int",
	"sign":                       "cmp.Compare(x, 0) is -1, 0 or 1",
	"pow power":                  "write math.Pow(x, y)",
	"factorial":                  "multiply in a loop: f := 1; for i := 2; i <= n; i++ { f *= i }",
	"pi":                         "write math.Pi",
	"inf Inf nan NaN":            "write math.Inf(1) for infinity, and math.NaN() for not a number",
	"isnan isinf":                "write math.IsNaN(x) or math.IsInf(x, 0)",
	"double float single":        "Go's type for fractions is float64",
	"logical":                    "a number becomes true or false by a comparison: x != 0",
	"xor":                        "for two bools, write p != q",

	// Lists
	"zeros":                    "make([]float64, n) is a list of zeros, var grid [10][10]int a matrix, and var b battleship.Board an empty board",
	"ones repmat":              "slices.Repeat([]float64{1}, n) is a list of ones",
	"eye":                      "write var eye [3][3]float64; for i := range eye { eye[i][i] = 1 }",
	"linspace arange meshgrid": "fill a list in a loop: for i := range n { xs = append(xs, float64(i)) }",
	"length numel":             "len(xs) is the length of a list",
	"size":                     "len(xs) is the length of a list, len(grid[0]) the width of a matrix, and b.Size() the size of a board",
	"isempty":                  "write len(xs) == 0",
	"mean std median":          useStats,
	"var":                      useVariance,
	"sum":                      "add up in a loop: sum := 0.0; for _, x := range xs { sum += x }",
	"prod":                     "multiply in a loop: product := 1.0; for _, x := range xs { product *= x }",
	"dot norm":                 "add up the products in a loop: dot := 0.0; for i := range xs { dot += xs[i] * ys[i] }",
	"cumsum":                   "add up in a loop: sums := slices.Clone(xs); for i := 1; i < len(sums); i++ { sums[i] += sums[i-1] }",
	"diff":                     "subtract in a loop: var steps []float64; for i := 1; i < len(xs); i++ { steps = append(steps, xs[i]-xs[i-1]) }",
	"nnz":                      "count in a loop: count := 0; for _, x := range xs { if x != 0 { count++ } }",
	"mode histcounts":          "count each value in a map: counts := map[float64]int{}; for _, x := range xs { counts[x]++ }",
	"all":                      "!slices.Contains(xs, 0) tells whether no element is 0; for another condition, write a loop",
	"isequal strcmp":           "== compares numbers, text, boards and arrays, and slices.Equal lists",
	"ismember":                 "write slices.Contains(xs, x)",
	"find":                     "slices.Index(xs, x) gives the first place of x, from 0, or -1; for all the places, or for a condition, write a loop",
	"unique":                   "slices.Compact(slices.Sorted(slices.Values(xs))) lists each value once, in order",
	"sortrows":                 "slices.SortFunc(rows, slices.Compare) sorts a list of rows in place",
	"flip fliplr flipud":       "slices.Reverse(xs) reverses a list in place",
	"cat horzcat vertcat":      "slices.Concat(xs, ys) joins lists",
	"reshape transpose":        "a list keeps its shape: copy its elements into a new one, in a loop",
	"arrayfun cellfun":         "call the function in a loop: for i, x := range xs { ys[i] = f(x) }",

	// Text
	"sprintf num2str int2str mat2str str": `fmt.Sprint(x) and fmt.Sprintf("%.2f", x) make text`,
	"str2num str2double":                  "x, err := strconv.ParseFloat(text, 64) reads a number",
	"strcat":                              `+ joins text, as in text + "!"`,
	"strcmpi":                             "strings.EqualFold(text, other) compares without regard to case",
	"upper lower":                         "write strings.To$Name(text)",
	"strsplit strjoin":                    `strings.Split(text, ",") cuts text into a list, and strings.Join(words, ",") joins one`,
	"strrep":                              `write strings.ReplaceAll(text, "old", "new")`,
	"strtrim":                             "write strings.TrimSpace(text)",
	"strfind contains":                    "strings.Contains(text, other) tells whether text has the other in it, and strings.Index(text, other) where, from 0",

	// Figures
	"figure clf shg drawnow gcf gca": "this is not needed: each figure is shown under its cell",
	"hist histogram":                 `plot.Hist(xs).Title("…").XLabel("…").YLabel("…") draws a histogram`,
	"title xlabel ylabel":            useLabels,
	"legend":                         `this is a method of a figure: plot.Line(xs).Line(ys).Legend("first", "second")`,
	"xlim ylim axis":                 "the ends of the axes are methods of a figure: plot.Line(xs, ys).XLim(0, 10).YLim(0, 1)",
	"hold":                           "this is not needed: a figure takes more series as methods, as in plot.Line(xs, ys).Scatter(xs, ys)",
	"grid colorbar colormap":         "this is not needed: a figure chooses its own grid lines and colours",
	"bar":                            "plot.Bar(xs) draws a bar chart",
	"scatter":                        "plot.Scatter(xs, ys) marks points",
	"semilogx semilogy loglog":       "plot.Line(xs, ys).LogX().LogY() makes both axes logarithmic; leave out the one that you do not want",
	"errorbar":                       "write plot.Line(xs, ys).ErrorBars(es)",
	"ecdf cdfplot":                   "plot.CDF(xs) draws a cumulative distribution",
	"imagesc imshow heatmap pcolor":  "plot.Heatmap(grid) draws a matrix",
	"surf mesh contour":              "figures are flat: plot.Heatmap(grid) draws a matrix in colours",
	"subplot tiledlayout nexttile":   "plot.SideBySide(plot.Hist(xs), plot.Hist(ys)) joins figures",
	"saveas savefig":                 `this is a method of a figure: plot.Hist(xs).Save("a.png")`,

	// Keywords
	"True False":            "true and false are in lower case",
	"None null NULL":        "write nil",
	"end":                   useBraces + "; the last element of a list is xs[len(xs)-1]",
	"while":                 useFor,
	"elseif elif":           "write } else if … {",
	"endif endfor endwhile": useBraces,
	"otherwise":             useDefault,
	"function":              useFunc,
}

// alsoVariables are the foreign names that are likelier to be the user's own, unless they are called.
var alsoVariables = strings.Fields(`length size mean std median sum power title input zeros ones round
	all class contains diff dir dot flip format grid heatmap load lower mode norm prod sign single unique upper`)

// ForeignName gives Go's way for a name from another language.
func ForeignName(name string) string { return lookUp(foreignNames, name) }

// lookUp finds a name in a table whose keys list names, and whose advice may use $Name.
func lookUp(table map[string]string, name string) string {
	for names, advice := range table {
		if slices.Contains(strings.Fields(names), name) {
			return strings.ReplaceAll(advice, "$Name", strings.ToUpper(name[:1])+name[1:])
		}
	}
	return ""
}

// command matches MATLAB's calls without parentheses, such as axis equal.
var command = lazily(`^\s*(whos?|hold|axis|legend|colormap|save|load|pause|lookfor|exist|disp|rng)\s+[\w."-][\w.\s"-]*;?\s*$`, "$1")

var helpCommand = lazily(`^\s*(?:help|doc)\s+([\w.]+)\s*;?\s*$`, "$1")

// foreignCommand advises on a line that is one of MATLAB's commands.
func foreignCommand(line string) string {
	if topic := advise(helpCommand(), line); topic != "" {
		return cmp.Or(ForeignName(topic), "write %doc "+topic)
	}
	return ForeignName(advise(command(), line))
}
