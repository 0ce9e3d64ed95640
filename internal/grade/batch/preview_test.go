package batch

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/notebook"
)

func TestGradeForgivesWhatTheBatchForgives(t *testing.T) {
	g := example(t, "sorting")
	for says, w := range map[string]work{
		"Left out as an experiment, because it overwrites an answer or the set-up: cell ": solved(t, g).
			addAfter("sort", "func Sort(xs []int, _ func(a, b int) bool) []int { return xs }"),
		"which needs its short": solved(t, g).edit("sort", "len(xs) < 2", "short(xs)").
			addAfter("test_cost", "func short(xs []int) bool { return len(xs) < 2 }"),
	} {
		k := newKernel(t)
		k.runAll(w)
		// The other 2 points are for a hidden check.
		if s := k.run("%grade"); losses(w.grade(g)) != "" || !strings.Contains(s.text, "Score so far: 18 of 20") || !strings.Contains(s.text, says) {
			t.Errorf("want 18 points and %q, but %%grade showed %+v", says, s)
		}
	}
}

func TestResetInAnAnswerIsSkippedInTheNotebookToo(t *testing.T) {
	g := example(t, "sorting")
	k := newKernel(t)
	k.runAll(solved(t, g).edit("sort", "func Sort", "%reset\nfunc Sort"))
	if s := k.run("%grade"); !strings.Contains(s.text, "Score so far: 18 of 20") || strings.Contains(s.text, "No set-up") {
		t.Errorf("%%grade showed %+v", s)
	}
}

func TestGradeUsesASavedHelperThatHasNotRun(t *testing.T) {
	g := example(t, "sorting")
	w := solved(t, g).edit("sort", "len(xs) < 2", "short(xs)")
	ran := slices.Clone(w.Cells)
	file := filepath.Join(t.TempDir(), "sorting.ipynb")
	must(t, w.addAfter("test_cost", "func short(xs []int) bool { return len(xs) < 2 }").Write(file))
	t.Setenv("JPY_SESSION_NAME", file)
	k := newKernel(t)
	for _, c := range ran {
		if c.Type == notebook.Code {
			k.runAs(c.ID, c.Source)
		}
	}
	if s := k.run("%grade"); !strings.Contains(s.text, "Score so far: 18 of 20") {
		t.Errorf("%%grade showed %+v", s)
	}
}
