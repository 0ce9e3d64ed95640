package hint

import (
	"slices"
	"strings"
)

// foreignNames gives Go's way for names from other languages.
var foreignNames = map[string]string{
	"randi":                    "battleship.Randi(n) gives a whole number from 1 to n",
	"randint random":           "battleship.Randi(n) gives a whole number from 1 to n, and rand.Float64() a fraction",
	"randn":                    "rand.NormFloat64() draws from the normal distribution",
	"randperm":                 "rand.Perm(n) shuffles the numbers from 0 to n-1",
	"rng":                      "battleship.Seed(n) fixes the random numbers",
	"zeros":                    "make([]float64, n) is a list of zeros, var grid [10][10]int a matrix, and var b battleship.Board an empty board",
	"ones repmat":              "slices.Repeat([]float64{1}, n) is a list of ones",
	"length numel":             "len(xs) is the length of a list",
	"size":                     "len(xs) is the length of a list, len(grid[0]) the width of a matrix, and b.Size() the size of a board",
	"isempty":                  "write len(xs) == 0",
	"disp display console":     "fmt.Println(x) prints a value",
	"Display":                  "display.Show(x) shows a value; display.HTML and display.Markdown show their text by themselves",
	"fprintf printf":           `fmt.Printf("%d hits\n", hits) prints with a format`,
	"sprintf num2str str":      `fmt.Sprint(x) and fmt.Sprintf("%.2f", x) make text`,
	"mean std median":          "battleship.Stats(xs) has Mean, Std, Median, Min and Max",
	"sum":                      "add up in a loop: sum := 0.0; for _, x := range xs { sum += x }",
	"rem":                      "the remainder is a % b",
	"mod":                      "the remainder is a % b, which is negative if a is; MATLAB's mod is (a%b + b) % b",
	"sqrt abs floor ceil":      "write math.$Name(x), which takes and gives a float64",
	"round exp log sin cos":    "write math.$Name(x), which takes and gives a float64",
	"pow power":                "write math.Pow(x, y)",
	"pi":                       "write math.Pi",
	"inf Inf nan NaN":          "write math.Inf(1) for infinity, and math.NaN() for not a number",
	"hist histogram":           `plot.Hist(xs).Title("…").XLabel("…").YLabel("…") draws a histogram`,
	"title xlabel ylabel":      `these are methods of a figure: plot.Hist(xs).Title("…").XLabel("…").YLabel("…")`,
	"bar":                      "plot.Bar draws a bar chart",
	"imagesc":                  "plot.Heatmap(grid) draws a matrix",
	"figure":                   "this is not needed: each figure is shown under its cell",
	"clc":                      notNeeded,
	"tic toc":                  "put %time on the first line of the cell",
	"isequal strcmp":           "== compares numbers, text, boards and arrays, and slices.Equal lists",
	"ismember":                 "write slices.Contains(xs, x)",
	"find":                     "slices.Index(xs, x) gives the first place of x, from 0, or -1; for all the places, or for a condition, write a loop",
	"input":                    "fmt.Scan(&x) asks for a value",
	"double float":             "Go's type for fractions is float64",
	"True False":               "true and false are in lower case",
	"None null NULL":           "write nil",
	"end":                      useBraces + "; the last element of a list is xs[len(xs)-1]",
	"while":                    "Go's while is spelled for: for hits < 17 { … }",
	"elseif elif":              "write } else if … {",
	"endif endfor endwhile":    useBraces,
	"otherwise":                "the last case of a switch is default:",
	"function":                 useFunc,
	"ans":                      "results have no name of their own: give one with :=",
	"linspace arange meshgrid": "fill a list in a loop: for i := range n { xs = append(xs, …) }",
}

// alsoVariables are the foreign names that are likelier to be the user's own, unless they are called.
var alsoVariables = strings.Fields("length size mean std median sum power title input zeros ones round")

func foreignName(name string) string {
	for names, advice := range foreignNames {
		if slices.Contains(strings.Fields(names), name) {
			return strings.ReplaceAll(advice, "$Name", strings.ToUpper(name[:1])+name[1:])
		}
	}
	return ""
}
