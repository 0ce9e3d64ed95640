package hint

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/salvo-notebook/salvo/internal/diag/spell"
)

// A Problem is an error that go/types found, with its surroundings.
type Problem struct {
	Message string
	Pos     token.Pos
	Line    string // the text of the line
	Files   []*ast.File
	Info    *types.Info
	// Required says that the undefined name is one that an assignment asks the student to declare.
	Required bool
	// InNotebook says that the code is a user's cell, so another cell may declare what it lacks.
	InNotebook bool
	// DeclaredIn is a cell that declares the undefined name, but did not compile.
	DeclaredIn string
	// MayBeLocal says that the function around the name may mean a variable of its own instead.
	MayBeLocal bool

	Names   func(packages bool) []string // the top-level names in scope, with or without those of packages
	Plain   func(string) string          // gives names as they were typed
	Library Library
}

// A Library holds the packages that can be imported.
type Library interface {
	Paths() []string
	Import(path string) (*types.Package, error)
}

// A site is a Problem that has been found in the syntax.
type site struct {
	Problem
	path []ast.Node // from the file to the innermost node that starts at Pos
}

func locate(p Problem) *site {
	s := &site{Problem: p}
	for _, file := range p.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if _, isExpr := n.(ast.Expr); isExpr && n.Pos() == p.Pos && (s.path == nil || slices.Contains(stack, s.path[len(s.path)-1]) || s.isMadeUp()) {
				s.path = append(slices.Clone(stack), n)
			}
			return true
		})
	}
	return s
}

// isMadeUp reports whether the path ends in a name that the user did not type.
func (s *site) isMadeUp() bool {
	id, ok := s.path[len(s.path)-1].(*ast.Ident)
	words := strings.FieldsFunc(s.Line, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return ok && (!slices.Contains(words, s.Plain(id.Name)) || s.Info.Defs[id] != nil)
}

func (s *site) parent() ast.Node {
	if len(s.path) < 2 {
		return nil
	}
	return s.path[len(s.path)-2]
}

// around returns the innermost node of type N on the path.
func around[N ast.Node](s *site) (n N, ok bool) {
	for _, node := range slices.Backward(s.path) {
		if n, ok = node.(N); ok {
			break
		}
	}
	return n, ok
}

func (s *site) text(e ast.Expr) string { return s.Plain(types.ExprString(e)) }

// mayBeMATLAB matches an end, or parentheses after a plain name.
var mayBeMATLAB = regexp.MustCompile(`\bend\b|(?:^|[^\w.])\w+\(`)

// textOr gives a placeholder for an expression that may not be Go, and so is no part of a fix.
func (s *site) textOr(e ast.Expr, placeholder string) string {
	if t := s.Info.TypeOf(e); (t == nil || t == types.Typ[types.Invalid]) && mayBeMATLAB.MatchString(s.text(e)) {
		return placeholder
	}
	return s.text(e)
}

// Check advises on an error of go/types.
func Check(p Problem) string {
	s := locate(p)
	if advice := cmp.Or(s.newerRelease(), s.indexForElement(), s.elementForIndex(), s.coinFromRandi(), s.numbers(), s.misordered()); advice != "" {
		return advice
	}
	has := func(part string) bool { return strings.Contains(p.Message, part) }
	var advice string
	id, isName := around[*ast.Ident](s)
	switch {
	case isName && (strings.HasPrefix(p.Message, "undefined: ") || has(" not exported by package ")):
		advice = s.undefined(id)
	case has(" undefined (type "):
		if selector, ok := around[*ast.SelectorExpr](s); ok && !has(", but does have field ") && !has(", but does have method ") {
			advice = s.noMember(selector)
		}
	case strings.HasPrefix(p.Message, "unknown field ") && isName:
		if lit, ok := around[*ast.CompositeLit](s); ok && s.Info.TypeOf(lit) != nil {
			advice = didYouMean(spell.Nearest(id.Name, members(s.Info.TypeOf(lit))))
		}
	case has("cannot index "), has("more than one index"):
		advice = cmp.Or(s.uncalled(), s.indexed())
	case has("(no value) used as value"):
		advice = cmp.Or(s.assignedToCall(), s.calledTooSoon())
	case has("cannot call pointer method"):
		advice = "this method needs a variable: copy the value into one first"
		if method, ok := around[*ast.SelectorExpr](s); ok {
			if _, inMap := method.X.(*ast.IndexExpr); inMap {
				advice += ", or keep pointers in the map"
			}
		}
	case has(" arguments in call to "):
		advice = cmp.Or(s.coordArguments(), s.roundedToDecimals())
	case strings.HasPrefix(p.Message, "cannot assign to ") && has(".At("):
		advice = s.assignedToAt()
	case has("cannot call "):
		advice = s.called()
	case boolWithNumber.MatchString(p.Message):
		advice = s.boolAndNumber()
	case has(") as bool value"):
		advice = s.numberForBool()
	case has("non-boolean condition"):
		advice = s.notCondition()
	case has("operator ! not defined"):
		advice = s.negated()
	case has("cannot indirect") && strings.Contains(p.Line, "**"):
		advice = usePow
	case isName && has(" is not a type"):
		if qualified := s.inLibrary(s.Plain(id.Name)); qualified != "" && !strings.Contains(p.Message, "(function)") {
			advice = fmt.Sprintf("%s is your variable; the type is %s", s.text(id), qualified)
		} else if field, ok := s.parent().(*ast.Field); ok && field.Names == nil && s.isParameter(field) {
			advice = typeAfterName
		}
	}
	if advice == "" {
		advice = cmp.Or(s.summaryForNumber(), s.elementForList(), s.comparedShot(), advise(checkHabits(), p.Message), s.uncalled())
	}
	return s.withOwnList(advice)
}

var checkHabits = lazily(
	`^label otherwise declared`, useDefault,
	`type (?:Coord|Board)\) as (battleship\.(?:Coord|Board)) value`, "a type of your own is not the library's, even with the same name and fields: use $1",
	`^cannot assign to float64\((\w+)\)`, "a conversion cannot change a variable's type: declare $1 as a float64, or give its first value a decimal point",
	`type \[\]int\) (?:as \[\]|to type (?:\[\])?)float64`, "a list is converted one element at a time: for _, n := range ns { xs = append(xs, float64(n)) }",
	`cannot use (HitPercent\w*) \(.* type battleship\.Results\) as \[\]float64`, "$1 was given whole games: add .HitPercent() after battleship.Play(…) where it is declared",
	`^cannot use (\w+) \(.* type \[\d+\]\w+\) as \[\]`, "$1 is an array, whose length is fixed: $1[:] gives it as a list",
	`^in call to slices\.\w+, S \(type \[\d+\]\w+\)`, "this is an array, whose length is fixed: write [:] after it to give it as a list",
	`cannot use (.+) \(.* type battleship\.Results\) as \[\]float64`, "$1.HitPercent() is the list of the games' hit percents",
	`^cannot use ([\w.]+) \(.* type (?:func\(\w* ?\*battleship\.Game\)|battleship\.Strategy)\) as battleship\.Shooter`, `give the function a name to show in the results: battleship.Named("$1", $1)`,
	`^cannot use ([\w.]+\([^"\n]*\)) \(value of .*type (?:func\(\w* ?\*battleship\.Game\)|battleship\.Strategy)\) as battleship\.Shooter`, `give the function a name to show in the results: battleship.Named("$1", $1)`,
	`^cannot use .* type func\(\w* ?\*battleship\.Game\)\) as battleship\.Shooter`, `give the function a name to show in the results: battleship.Named("mine", func…)`,
	`^cannot use ([\w.]+) \(.* type func\(\) battleship\.Board\) as battleship\.Placer`, `give the function a name to show in the results: battleship.PlacerFunc("$1", $1)`,
	` \+=? .*mismatched types (?:untyped )?string and (?:untyped )?(?:int|float)`, `join text and numbers with fmt.Sprint("hits: ", hits)`,
	`operator \^ not defined`, usePow,
	`operator % not defined on .*float64`, "math.Mod(x, y) is the remainder for fractions",
	`operator (?:&&|\|\|) not defined on .*(?:int|float64)(?: constant)?\)$`, eachCompared,
	`operator [&|] not defined on .*bool`, useAndOr,
	`^invalid operation: (\w+) \+= (.+) \(mismatched types \[\]\w+ and [^\[]`, "$1 = append($1, $2) adds an element; to change every element, loop over them",
	`operator / not defined on .*type \[\]float64`, "Go does not divide lists: divide one number from each, such as battleship.Stats(xs).Mean, or divide element by element in a loop",
	`operator [-+*/] not defined on .*type \[|mismatched types (?:\[|(?:untyped )?(?:int|float\d*) and \[)`, "Go has no operators on whole lists: loop over the elements with for i := range xs",
	`mismatched types battleship\.Board and|^cannot range over .*type battleship\.Board\)|type battleship\.Board\) cannot be ordered`, "a board is read one cell at a time: loop over x and y from 1 to 10, with At(x, y)",
	`^cannot use (\w+) \(.* type battleship\.Coord\) as int value`, "a cell's parts have names: $1.X and $1.Y",
	`^assignment mismatch: 2 variables but (\w+\.RandomCoord) returns 1`, "it returns one value: c := $1(), with c.X and c.Y",
	`^cannot use .* type \*battleship\.Game\) as battleship\.Game`, "a game is passed by its pointer: declare the parameter as g *battleship.Game",
	`^cannot use .* type \[\d*\]\[\d*\]\w+\) as battleship\.Board`, "a matrix is not a board: declare it as var b battleship.Board, and use b.At(x, y) and b.Set(x, y, v)",
	`^cannot use .*(?: type bool|untyped bool [\w ]+)\) as int value in (?:multiple )?assignment`, "true and false are not 1 and 0 in Go: a variable that holds them starts as true in place of 1, or false in place of 0",
	`^cannot use (?:false|0) \(.* as (\[\d+\]\S+) value in assignment`, "a whole array is cleared by giving it $1{}, and one element is set by its index",
	`^cannot use battleship\.Hit .* as battleship\.Board value in assignment`, "one cell of a board is marked by its Set(x, y, battleship.Hit)",
	`^too many arguments in call to rand\.Float64\n`, "rand.Float64() takes nothing, and gives a fraction from 0 to 1; battleship.Randi(n) gives a whole number from 1 to n",
	`^too many arguments in call to (?:battleship\.Randi|rand\.Int[nN]?)\n`, useRandi,
	`^battleship\.Board \(type\) is not an expression`, "this is the name of a type: for a board that you have, write its variable's name; a new, empty one is battleship.Board{}",
	`^(?:missing argument|too many arguments) in conversion to battleship\.Board`, "an empty board is battleship.Board{}, with braces",
	`^in call to slices\.Clone, S \(type battleship\.Board\)`, "a board needs no Clone: := or = copies it",
	`not enough arguments for copy\(`, "a board or an array is copied by := or = alone, and a list by slices.Clone",
	`type battleship\.Board\) for built-in len`, "a board's Size() gives its width and its height",
	`^cannot use "(?:.*) as io\.Writer value in argument to fmt\.Fprint(\w*):`, "fmt.Fprint$1 writes to a file: fmt.Print$1 prints under the cell",
	`\(untyped rune constant \d+\) as string value|mismatched types (?:rune and (?:untyped )?string|string and untyped rune)`, useDoubleQuotes,
	`^invalid append: argument must be a slice; have [^(]+ \(.*type (?:int|float64|battleship\.Coord)\)`, "append takes the list first, and then the new element: xs = append(xs, …)",
	`^cannot use (\w+) \(.* type \[\](int|float64)\) as (?:int|float64) value in argument`, "$1 is a whole list: one element is $1[…], counted from 0",
	`^cannot index ([\w.]+) \(.* type func\([^)]`, "$1 is a function, so what it needs goes between parentheses: $1(…)",
	`^cannot assign to .*\.(Title|XLabel|YLabel) \(neither`, `$1 is a method, so the text goes between parentheses: .$1("…")`,
	`^(\[\]\S+) \(type\) is not an expression`, "an empty list is $1{}, and make($1, n) is one of length n",
	`^non-name [\w.]+\.At\((.*)\) on left side of :=`, "a board's cell is changed by its Set($1, …)",
	`^assignment mismatch: 2 variables but slices\.(Max|Min) returns 1`, "slices.$1 gives only the value; slices.Index(xs, value) finds its place, counted from 0",
	`type battleship\.Board\) as \*battleship\.Game value in argument to (\w+)`, "a strategy takes a game, not a board: battleship.Play($1, board, n) plays n games with it",
	`type battleship\.Coord\) as (\[2?\]int) value`, "a $1 is wanted here, and is written $1{…, …}",
	`(?:type int|int constant)\) as (?:\[2?\]int|battleship\.Coord) value in argument to append`, newElement,
	`^invalid composite literal element type (?:int|float64)|int constant\) as \[\]\w+ value in array or slice literal`, useMatrix,
	`^((?:\[\d+\])+\w+) \(type\) is not an expression`, "this is a type: $1{} is a value of it, with all its elements zero",
	`^battleship\.Stats\.\w+ undefined`, useStats,
	`^non-name \w+\[.*\] on left side of :=`, "an element is set with =; := only makes a new variable",
	`^too many arguments in conversion to battleship\.Coord|^cannot use .* type (?:\[2?\])?int\) as battleship\.Coord`, useCoord,
	`^not enough arguments in call to math\.(Max|Min)\n\thave \(\[\]`, "for a list, write slices.$1(xs)",
	`^too many arguments in call to plot\.Hist\n`, "the number of bins is a method: plot.Hist(xs).Bins(…)",
	`cannot use ~ outside`, `write ! for "not"`,
	`^no new variables`, "the variable exists already: assign to it with =",
	`^missing function body`, "the body goes between { and }, and the { stays on this line",
	`^cannot define new methods on non-local type (\S+)`, "a method belongs to a type of your own: write a function that takes a $1 instead",
	`^(\w+\.\w+)\(.*\(no value\) used as value`, "$1 returns nothing: call it on a line of its own, with no = before it",
	`\(no value\) used as value`, "the function returns nothing: give it a result type after its parameters, and a return",
	`\) is not constant$`, "a constant is a number, a string or a bool that is known beforehand: for anything else use var",
	`^cannot infer`, "a generic function needs arguments, or its types in square brackets",
	`^missing return`, "every way through the function must end in a return, also after the last if or loop",
	`^append\((\w+),.* is not used`, "append returns the longer list: $1 = append($1, …)",
	`^([\w.]+)\.At\((.*)\) == (\S+) \(.* is not used`, "== only compares: to change the cell, write $1.Set($2, $3)",
	`^[^&|]+ == .* is not used`, "== compares; a single = assigns",
	`^(\w+) [-+] 1 \(value.* is not used`, "this leaves $1 as it is: $1++ and $1-- change it, and fmt.Println prints a value",
	`^(?:float64|int)\((\w+)\) \(value.* is not used`, "a conversion leaves $1 as it is: write it where the value is used",
	`^\w+\.Fire\(.*\)\.Hit \(.* is not used`, "to fire and no more, leave out .Hit; to act on a hit, write if before it and { … } after it",
	`\) is not used$`, "this value goes nowhere: give it to a variable, or print it with fmt.Println. Only a cell's last line is shown by itself",
	`index (\d+) out of bounds \[0:\d+\]`, fromZero,
	`(?:index|argument) (.+) \((?:value|variable) of type float64\) must be integer`, "an index or a length is an int: int($1) drops the fraction",
	`^invalid argument: \[\]\w+\{…\} .* cannot be ordered`, noListForMin,
	`^invalid argument: (\w+) \(.*type \[\](?:int|float64|string)\) cannot be ordered`, "min and max compare their arguments; for a list, write slices.Min($1) or slices.Max($1)",
	`type (?:\[\d*\]){2}\w+\) cannot be ordered`, "min and max compare their arguments; for a matrix, look at each element in a loop over the rows and columns",
	`^assignment mismatch: \d+ variables but battleship\.Stats returns`, "it gives one summary, whose parts have names: battleship.Stats(…).Mean, .Max, .Min and .Std",
	`^assignment mismatch: \d+ variables? but \S+ returns (\d+) values`, "it gives $1 results, so the left side needs $1 names: write _ for one that you do not want",
	`^assignment mismatch: \d+ variables but (?:1 value|battleship\.Randi returns)`, "each name on the left needs a value of its own on the right, with commas between them",
	`^too many arguments in conversion to \[\](\w+)|^cannot convert \d+ .* to type \[\](\w+)`, "a list's elements go between braces, []$1$2{…}, and make([]$1$2, n) is a list of n zeros",
	`^invalid append: .* have (\w+) \(.*type \[\d+\]`, "$1 is an array, whose length is fixed: set an element with $1[…] = …",
	`mismatched types (?:int|float64) \(previous argument\) and (?:int|float64) `, "min and max take ints or float64s, not both: a variable that is to hold fractions starts with a decimal point, as in 0.0",
	`^multiple-value fmt\.Print(\w*)\(`, "fmt.Print$1 only prints: to keep the text in a variable, use fmt.Sprint$1",
	`^multiple-value `, "put the results in variables first: a, b := f(…) for new ones, a, b = f(…) for ones that exist",
	`^not enough return values\n\thave \(\)\n\twant \([^,]+\)$`, "the result goes after the return, on the same line",
	`^not enough return values\n\thave \(\)`, "the results go after the return, on the same line and with commas between them",
	`^not enough return values\n\thave .*\n\twant (.*)`, "each return gives all of the function's results, with commas between them: $1",
	`^too many return values\n\thave .*\n\twant \(\)`, "only a function with result types returns a value; they go after its parameters: func f(x int) int {",
	`^cannot assign to struct field (.+)\.(\w+) in map`, "copy it out and back: v := $1; v.$2 = …; $1 = v",
	`^cannot convert .* to type error`, `panic("what went wrong") stops with a message`,
	`cannot call (true|false) \(`, "slices.Repeat([]bool{$1}, n) is a list of n of them; var grid [10][10]bool is a matrix of false",
	`use of package log not in selector`, "log is a package: math.Log(x) is the natural logarithm",
	`use of package plot not in selector`, "plot is a package: for plot(…), write plot.Line(…), with one list or with x and y values",
	`use of package rand not in selector`, "rand is a package: rand.Float64() gives a fraction from 0 to 1",
	`use of package sort not in selector`, "slices.Sort(xs) sorts a list in place",
	`use of package display not in selector`, "fmt.Println(x) prints a value",
	`^(?:clear|close) \(built-in\) must be called`, notNeeded,
)
