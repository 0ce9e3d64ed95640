package batch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/internal/worker"
	"github.com/salvo-notebook/salvo/internal/worker/link"
)

// A kernel runs cells as a student's notebook does, by their text alone.
type kernel struct {
	t      *testing.T
	client *worker.Client
	count  int
}

// A shown is what a cell left in the notebook.
type shown struct{ text, stderr, result, failure string }

func newKernel(t *testing.T) *kernel {
	client := worker.New(worker.Config{Command: workerCommand(t), TextOnly: true})
	t.Cleanup(client.Close)
	return &kernel{t: t, client: client}
}

func (k *kernel) run(code string) shown { return k.runAs("", code) }

// runAs gives the cell's id too, as JupyterLab does.
func (k *kernel) runAs(id, code string) (s shown) {
	k.count++
	err := k.client.Execute(k.t.Context(), worker.Cell{Source: link.Source{Name: fmt.Sprint("cell ", k.count), Code: code, ID: id}, Listen: func(e link.Event) {
		switch e.Kind {
		case link.Stderr:
			s.stderr += e.Text
		case link.Result:
			s.result += e.Bundle.Text()
		default:
			s.text += e.Text + e.Bundle.Text() + "\n"
		}
	}})
	if failure, ok := errors.AsType[*diag.Error](err); ok {
		s.failure = failure.Error()
	} else if err != nil {
		k.t.Fatal(err)
	}
	return s
}

// runAll goes on after errors, and returns what each cell showed by its id.
func (k *kernel) runAll(w work) map[string]shown {
	all := map[string]shown{}
	for _, c := range w.Cells {
		if c.Type == notebook.Code {
			all[c.ID] = k.run(c.Source)
		}
	}
	return all
}

func TestNotebookAndBatchAgree(t *testing.T) {
	homework, sorting := example(t, "homework"), example(t, "sorting")
	for name, c := range map[string]struct {
		g *Grader
		w work
	}{
		"blank":         {homework, work{t, homework.Assignment.Handout()}},
		"two bugs":      {homework, solved(t, homework).edit("check_spaces", "+1 >= length", " >= length").edit("statistics", "(n - 1)", "n")},
		"broken solve":  {homework, solved(t, homework).edit("solve", "guesses++", "guesses+")},
		"forbidden use": {sorting, inSort("slices.Sort(slices.Clone(xs))")(solved(t, sorting))},
		"refused use":   {sorting, inMedian(`os.Getenv("HOME")`)(solved(t, sorting))},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cells := newKernel(t).runAll(c.w)
			for _, check := range c.w.grade(c.g).Checks {
				seen := cells[check.Test].text
				earned := fmt.Sprintf(", %s/%s", verdict.Points(check.Score), verdict.Points(check.MaxScore))
				_, line, _ := strings.Cut(seen, " "+check.ID+": ")
				if line, _, _ = strings.Cut(line, "\n"); !check.Hidden && !strings.HasSuffix(line, earned) {
					t.Errorf("the batch gave %s%s, but the notebook showed:\n%s", check.ID, earned, seen)
				}
			}
		})
	}
}

func TestTestCellsEndAsNbgraderExpects(t *testing.T) {
	g, k := example(t, "sorting"), newKernel(t)
	w := inMedian(`fmt.Fprintln(os.Stderr, "in Median"); log.Print("logged")`)(solved(t, g)).
		edit("shuffle", "i > 0", "i >= 0", "i + 1", "len(xs)").edit("cost", "plot.Line(sizes, counts)", "plot.Line(counts)").
		edit("median", "func Median", "import \"log\"\n\nfunc Median")
	cells := k.runAll(w)
	if s := cells["test_median"]; s.result != "" || s.failure != "" || s.stderr != "" || !strings.Contains(s.text, "in Median") {
		t.Errorf("a test that earns all left %+v: want no result, error or stderr", s)
	}
	if s := cells["test_shuffle"]; s.result != "2" || s.failure != "" {
		t.Errorf("a test that earns part left %+v: want the result 2", s)
	}
	if s := cells["test_cost"]; s.failure != "test failed: 0 of 3 points" {
		t.Errorf("a test that earns nothing left %+v: want an error", s)
	}
	if s := k.run("%grade"); !strings.Contains(s.text, "Score so far: 11 of 20") || !strings.Contains(s.text, "2 are for checks that are hidden") || strings.Contains(s.text, "has changed") {
		t.Errorf("%%grade showed:\n%s", s.text)
	}

	// The earlier definition lives on, but it is not what would be handed in.
	k.run(inSort("return 1")(w).Cells[w.index("sort")].Source)
	if s := k.run("%grade"); strings.Count(s.text, "has changed") != 3 {
		t.Errorf("after Sort changed, %%grade showed:\n%s", s.text)
	}
	if s := k.run(w.Cells[w.index("test_median")].Source); !strings.Contains(s.text, "blocked, 0/3") {
		t.Errorf("with Sort broken, the test of Median showed:\n%s", s.text)
	}
}

func TestTestsLeaveTheStudentsRandomNumbersAlone(t *testing.T) {
	k := newKernel(t)
	const draw = "battleship.Randi(1 << 30)"
	want := k.run("battleship.Seed(7)\n" + draw).result
	k.run("battleship.Seed(7)")
	k.run("//salvo:test chance 1\ncheck.True(" + draw + " > 0, \"\")")
	if got := k.run(draw).result; got != want {
		t.Errorf("drew %s after a test: want %s", got, want)
	}
}

func TestTheLibraryEarnsNothingBeforeTheSetUpHasRun(t *testing.T) {
	w, k := solved(t, example(t, "homework")), newKernel(t)
	for _, id := range []string{"test_check_spaces", "test_board_gen"} {
		s := k.run(w.Cells[w.index(id)].Source)
		if !strings.HasPrefix(s.failure, "test failed: 0 of") || !strings.Contains(s.text, "run the notebook's cells from the top") {
			t.Errorf("%s in a fresh kernel left %+v: want no points, and what to do", id, s)
		}
	}
}

func TestWarningsKeepTheirHints(t *testing.T) {
	if s := newKernel(t).run("10^2"); !strings.Contains(s.stderr+s.text, "hint: this gives 8") {
		t.Errorf("10^2 left %+v: want a warning with its hint", s)
	}
}

func TestGradeAgreesWithTheBatchDespiteLeftovers(t *testing.T) {
	g, k := example(t, "sorting"), newKernel(t)
	k.runAll(solved(t, g).edit("median", "func Median", "two := 2.0\nfunc Median"))
	w := solved(t, g).edit("median", "/ 2\n", "/ two\n")
	k.run(w.Cells[w.index("median")].Source)
	if s := k.run(w.Cells[w.index("test_median")].Source); !strings.Contains(s.text, "passed, 3/3") {
		t.Fatalf("the leftover variable did not serve in the notebook: %+v", s)
	}
	visible := slices.DeleteFunc(w.grade(g).Checks, func(c verdict.Check) bool { return c.ID == "edge_cases" })
	score, _ := verdict.Total(visible)
	if s := k.run("%grade"); !strings.Contains(s.text, fmt.Sprintf("Score so far: %v of 20", score)) || !strings.Contains(s.text, "undefined: two") {
		t.Errorf("the batch gives %v for the checks that students have, but %%grade showed %+v", score, s)
	}
}
