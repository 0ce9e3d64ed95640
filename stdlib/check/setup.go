package check

import (
	"fmt"
	"path"
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// Answer says, in a set-up cell, which names the answer cell with this id must
// define. The library's namesakes are withdrawn, so that none stands in for an
// answer, and a submission that lost its metadata is matched by these names.
func Answer(id string, names ...string) {
	declare(func(r *verdict.Rules) { r.Define(id, names...) })
}

// Files hands out files and folders that lie beside the source notebook: data, starter
// packages, a go.mod and its vendor folder. Give their paths in quotes, in a set-up
// cell. They may hold 32 MiB in 5,000 files, and no path may lead out of that folder.
// Answers may import all that is handed out, unless [Forbid] says otherwise.
//
// The assignment's cells reach them through os, io/fs, path/filepath and text/template,
// and see nothing else of the disk. What those cells write stays in memory: each check
// finds the files as they were handed out, and other changes are undone at the end of
// the test cell. A student whose copies have changed is warned by the set-up and %grade.
func Files(paths ...string) {
	if sheet := running.Sheet(); sheet.HandOut != nil {
		if err := sheet.HandOut(paths); err != nil {
			panic(err)
		}
	}
	declare(func(*verdict.Rules) {}) // which makes a cell with no header a set-up
}

// Spelling accepts other spellings for a required name, in which * stands for
// any letters: Spelling("board_gen", "hw6_*_board_gen"). Tests use the first name.
func Spelling(name string, patterns ...string) {
	declare(func(r *verdict.Rules) { verdict.Add(&r.Spellings, name, words(patterns)...) })
}

// Allow says that answers may use only these functions, variables and methods of
// a package: Allow("battleship", "Randi GetLimits", "Board.*"). Types, fields and
// constants are always allowed. Only uses that a graded answer reaches count.
func Allow(pkg string, names ...string) {
	declare(func(r *verdict.Rules) { verdict.Add(&r.Allowed, pkg, words(names)...) })
}

// Forbid says that answers may not use these names of a package, written as for
// [Allow]: Forbid("slices", "Sort*").
func Forbid(pkg string, names ...string) {
	declare(func(r *verdict.Rules) { verdict.Add(&r.Forbidden, pkg, words(names)...) })
}

// Budget sets how many steps the answer cell, test cell or check with this id may
// take. A test cell's budget is also that of each check in it.
func Budget(id string, steps int64) {
	if steps < 1 {
		panic(fmt.Sprintf("check.Budget(%q) is %d steps: expected 1 or more", id, steps))
	}
	declare(func(r *verdict.Rules) { verdict.Set(&r.Budgets, id, steps) })
}

// DrawBudget sets how many random numbers the answer cell with this id may draw.
// It stops a simulation that never ends sooner than a generous [Budget] does.
func DrawBudget(id string, draws int64) {
	if draws < 1 {
		panic(fmt.Sprintf("check.DrawBudget(%q) is %d draws: expected 1 or more", id, draws))
	}
	declare(func(r *verdict.Rules) { verdict.Set(&r.Draws, id, draws) })
}

func declare(change func(*verdict.Rules)) {
	sheet := running.Sheet()
	change(&sheet.Rules)
	if sheet.Declared != nil {
		sheet.Declared()
	}
}

func words(lists []string) []string {
	patterns := strings.Fields(strings.Join(lists, " "))
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			panic(fmt.Sprintf("%q is not a name, or a pattern with *", pattern))
		}
	}
	return patterns
}
