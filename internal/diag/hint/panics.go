package hint

const fromZero = "a list of n elements runs from 0 to n-1"

var panicHabits = lazily(
	`index out of range \[\d+\] with length 0.*\n.*\w\]\[\w`, "this list is empty, or its row is. make([][]int, n) makes only empty rows, while var grid [10][10]int is a whole matrix",
	`index out of range \[\d+\] with length 0.*\n.*\]\s*(?:[-+*/]?=[^=]|\+\+)`, "the list is empty: make it with its length, as in make([]float64, n), or grow it with append",
	`index out of range \[-?\d+\] with length 0`, "a list is empty here: it has not been filled yet, or else this line should run only if its len is above 0",
	`in a row without firing`, "the loop goes round and round without a shot: look at the cells that it skips, and whether it can still reach every one that it has not tried",
	`index out of range`, fromZero,
	`assignment to entry in nil map`, "make the map first: m := map[string]int{}",
	`nil pointer dereference`, "a pointer, function or interface on this line is nil: it was never given a value",
)

// Panic advises on the text of a panic, which arose in a line of code.
func Panic(text, line string) string { return advise(panicHabits(), text+"\n"+line) }
