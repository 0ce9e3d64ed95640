package proctor

import (
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/session"
)

func TestGradePromisesNoMoreThanAFreshRun(t *testing.T) {
	const (
		setUp = "//salvo:setup rules 2\ncheck.Answer(\"x\", \"X\")\ncheck.Answer(\"y\", \"Y\")"
		x, y  = "//salvo:answer x\n", "//salvo:answer y\n"
		testX = "//salvo:test test_x 1\nX == 1"
		testY = "//salvo:test test_y 1\nY == 2"
	)
	type cell = session.Cell
	cells := func(codes ...string) (list []cell) {
		for _, code := range codes {
			list = append(list, cell{Code: code})
		}
		return list
	}
	rest := cells(x+"X := one", testX, y+"Y := 2", testY)
	twins := []cell{{ID: "x", Code: x + "X := 1"}, {ID: "copy", Code: x + "X := 0"}}
	for _, c := range []struct {
		name        string
		runs        []cell
		score, says string
	}{
		{"from the top", cells(x+"X := 1", testX, y+"Y := X + 1", testY), "2", ""},
		{"a variable of an earlier version", append(cells(x+"one := 1\nX := one"), rest...), "1", "undefined: one"},
		{"a function of an earlier version", cells(x+"func one() int { return 1 }", x+"X := one()", testX), "0", "undefined: one"},
		{"a variable of a later answer", cells(y+"one := 1\nY := 2", x+"X := one", testX, testY), "1", "undefined: one"},
		{"a cell that must run twice", cells("n := 0", x+"X := 1", testX, y+"n++\nY := n", y+"n++\nY := n", testY), "1", "test_y: "},
		{"cells first run too early", cells(testY, y+"Y := X + 1", x+"X := 1", testX, y+"Y := X + 1", testY), "2", ""},
		{"a later answer reuses a name", cells(x+"X := 0", testX, y+"X, Y := 5, 2", testY, x+"X := 1", testX), "2", ""},
		{"a helper cell", append(cells("one := 1"), rest...), "2", "This score needs cell 2 to be in the notebook"},
		{"a helper cell that is edited", append([]cell{{ID: "h", Code: "one := 1"}, {ID: "h", Code: "fmt.Println()"}}, rest...), "1", "undefined: one"},
		{"a helper cell that is deleted", append([]cell{{ID: "h", Code: "one := 1"}, {ID: "g", Deleted: []string{"h"}}}, rest...), "1", "undefined: one"},
		{"a mended answer after its test", cells(x+"X := 0", testX, x+"X := 1"), "1", "passed now that the answer has changed"},
		{"a cell that defines an answer again", cells(x+"X := 1", "X := 0", testX), "0", "X is defined both in the answer x and in cell 3"},
		{"a copy of an answer's cell", append(twins, cells(testX)...), "0", "run from both cell 2 and cell 3"},
		{"a copy that is deleted", append(twins, cell{Code: testX, Deleted: []string{"copy"}}), "1", "these checks earn more: test_x"},
		{"an answer that has come to need a deleted cell", append(cells(x+"X := 1", testX), cell{ID: "h", Code: "one := 1"}, cell{Code: x + "X := one"}, cell{Deleted: []string{"h"}}), "0", "undefined: one"},
		{"a broken answer after its test", cells(x+"X := 1", testX, x+"X := "), "0", "blocked now that the answer has changed"},
	} {
		n := inNotebook(t, setUp)
		for _, run := range c.runs {
			n.execute(run)
		}
		if shown := n.execute(cell{Code: "%grade"}); !strings.Contains(shown, "Score so far: "+c.score+" of 2") || !strings.Contains(shown, c.says) {
			t.Errorf("%s: want %s points and %q in:\n%s", c.name, c.score, c.says, shown)
		}
	}
}

func TestGradeAsksOnlyForTheAddedCellsThatTheScoreNeeds(t *testing.T) {
	const (
		setUp = "//salvo:setup rules 1\ncheck.Answer(\"x\", \"X\")"
		x     = "//salvo:answer x\n"
		test  = "//salvo:test t 1\nX == 1"
	)
	for name, c := range map[string]struct {
		cells []string
		needs string
	}{
		"a scratch cell that declares the answer again": {[]string{x + "X := 1", "X := 1"}, ""},
		"a scratch cell that assigns to the answer":     {[]string{x + "X := 1", "X = 1"}, ""},
		"a scratch cell that alone declares the answer": {[]string{"X := 0", x + "X = 1"}, "cell 2"},
		"a helper beside a scratch cell":                {[]string{"one := 1", x + "X := one", "X *= 1"}, "cell 2"},
		"a helper with an earlier version":              {[]string{"one := 1", "one, two := 1, 2", x + "X := one"}, "cell 3"},
	} {
		shown := inNotebook(t, slices.Concat([]string{setUp}, c.cells, []string{test})...).execute(sessionCell("%grade"))
		_, needs, _ := strings.Cut(shown, "This score needs ")
		if needs, _, _ = strings.Cut(needs, " to be"); needs != c.needs || !strings.Contains(shown, "1 of 1") {
			t.Errorf("%s: want full points that need %q in:\n%s", name, c.needs, shown)
		}
	}
}

func TestGradeDoesNotTrustASetUpThatListsAnswersOutOfOrder(t *testing.T) {
	n := inNotebook(t, "//salvo:setup rules 1\ncheck.Answer(\"y\", \"Y\")\ncheck.Answer(\"x\", \"X\")",
		"//salvo:answer x\nX := 1", "//salvo:answer y\nY := X + 1", "//salvo:test t 1\nY == 2")
	if shown := n.execute(sessionCell("%grade")); !strings.Contains(shown, "Score so far: 1 of 1") {
		t.Errorf("%%grade showed:\n%s", shown)
	}
}

func TestGradeGivesNothingForTheLibraryBeforeTheSetUpHasRun(t *testing.T) {
	n := inNotebook(t, "//salvo:test t 1\ncheck.Run(`fleet`, 1, func() { check.Generator(board_gen).Fleet() })")
	if shown := n.execute(sessionCell("%grade")); !strings.Contains(shown, "Score so far: 0 of 1") {
		t.Errorf("%%grade showed:\n%s", shown)
	}
}

func TestAnAnswerThatDefinesNoNameFollowsThoseThatItUses(t *testing.T) {
	n := inNotebook(t, "//salvo:answer more\n1", "//salvo:setup rules\ncheck.Answer(`data`, `Xs`)\ncheck.Answer(`y`, `Y`)",
		"//salvo:answer data\nXs := []float64{1}", "//salvo:answer y\nY := 1", "//salvo:answer more\ncount := len(Xs)")
	n.execute(sessionCell("//salvo:test t 1\ncheck.Equal(`count`, count, Y)"))
	if shown := n.execute(sessionCell("%grade")); !strings.Contains(shown, "1 of 1") {
		t.Errorf("the second answer is not counted:\n%s", shown)
	}
}
