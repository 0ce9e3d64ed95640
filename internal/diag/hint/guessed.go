package hint

import (
	"go/types"
	"slices"
	"strings"
)

const useStats = "battleship.Stats(xs) has Mean, Std, Median, Min and Max"

// guessedNames gives the way to what people take for a function or constant of the library.
var guessedNames = map[string]string{
	"Fire Tried Over":     "$Name is a method of a game, and goes after the game's name: g.$Name(…)",
	"At Set":              "$Name is a method of a board, and goes after the board's name: b.$Name(…)",
	"Title XLabel YLabel": useLabels,
	"Mean Std Median Max Min Average average avg Stdev stdev": useStats,
	"Miss Water": "water is 0, and a miss needs no mark",
}

// capitalised are MATLAB's functions that people expect Go to have with a capital.
var capitalised = strings.Fields("Sum Length Size Zeros Ones Histogram Disp Power Random")

func guessed(name string) string {
	if slices.Contains(capitalised, name) {
		return ForeignName(strings.ToLower(name))
	}
	return lookUp(guessedNames, name)
}

// libraryMembers lists what the homework's types have. Their names are so short that
// the nearest in spelling is often another thing, as Set is for Get.
var libraryMembers = map[string]string{
	"/battleship.Board":   "a board has At(x, y) to read a cell, Set(x, y, v) to write one, Size() and Rows(); := copies it",
	"/battleship.Game":    "a game has Fire(x, y) to shoot, Tried(x, y) to ask whether you have, Over() and RandomCoord(); %doc battleship.Game lists the rest",
	"/battleship.Coord":   "a cell has X, its column, and Y, its row",
	"/battleship.Shot":    "a shot has Hit, which is false after a miss, X and Y; %doc battleship.Shot lists the rest",
	"/battleship.Summary": "a summary has N, Mean, Std, Median, Min and Max",
	"/stdlib/plot.Figure": `a figure has Title("…"), XLabel("…") and YLabel("…"); %doc plot.Figure lists the rest`,
}

func membersOfLibrary(t types.Type) string {
	for name, advice := range libraryMembers {
		if isNamed(t, name) {
			return advice
		}
	}
	return ""
}
