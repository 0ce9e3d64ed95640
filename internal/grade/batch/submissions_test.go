package batch

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

const sortLost = "sorts:blocked comparisons:blocked edge_cases:blocked test_median:blocked test_cost:blocked"

// stripped takes away all that marks the cells.
func stripped(w work) work {
	for _, c := range w.Cells {
		c.Metadata, c.ID = map[string]any{}, ""
		if first, rest, _ := strings.Cut(c.Source, "\n"); strings.Contains(first, "salvo:") {
			c.Source = rest
		}
	}
	return w
}

func inSort(code string) func(work) work {
	return func(w work) work { return w.edit("sort", "\tif len(xs) < 2 {", "\t"+code+"\n\tif len(xs) < 2 {") }
}

func inMedian(code string) func(work) work {
	return func(w work) work { return w.edit("median", "\tif len(xs) == 0 {", "\t"+code+"\n\tif len(xs) == 0 {") }
}

func TestSubmissionsAsStudentsLeaveThem(t *testing.T) {
	g := example(t, "sorting")
	for _, c := range []struct {
		name   string
		change func(work) work
		lost   string
		says   string // in a message, a note or a reason to review
	}{
		{"right", func(w work) work { return w }, "", ""},
		{"prints to stderr", inSort(`fmt.Fprintln(os.Stderr, "sorting")`), "", ""},
		{"shadows the tests' names", func(w work) work {
			return w.addAfter("test_shuffle", "check, figure, rand := 1, 2, 3\nfunc upTo(n int) []int { return make([]int, n) }").
				edit("cost", "Shuffle(xs)", "for i := range xs { xs[i] = i * 7 % n }")
		}, "", ""},
		{"a test deleted", func(w work) work { return w.remove("test_sort") }, "", "has another or none: test_sort"},
		{"the set-up deleted", func(w work) work { return w.remove("rules") }, "", "has another or none: rules"},
		{"metadata and headers stripped", stripped, "", "lost their metadata"},
		{"a cell duplicated", func(w work) work { return w.addAfter("sort", w.Cells[w.index("sort")].Source) }, "", "is in 2 cells"},
		{"the answer in a new cell below its test", func(w work) work {
			code := strings.TrimPrefix(w.Cells[w.index("sort")].Source, "//salvo:answer sort")
			return w.write("sort", g.Assignment.Handout().Cells[w.index("sort")].Source).addAfter("test_sort", code)
		}, "", "by the names that it defines"},
		{"a helper below the answer that needs it", func(w work) work {
			return w.edit("sort", "len(xs) < 2", "short(xs)").addAfter("test_cost", "func short(xs []int) bool { return len(xs) < 2 }")
		}, "", "which needs its short"},
		{"that, below a function with an open brace", func(w work) work {
			return w.edit("sort", "len(xs) < 2", "short(xs)", "func Sort", "func draft() {\n\tif true {\n}\n\nfunc Sort").
				addAfter("test_cost", "func short(xs []int) bool { return len(xs) < 2 }")
		}, "", "which needs its short"},
		{"an experiment that overwrites an answer", func(w work) work {
			return w.addAfter("sort", "func Sort(xs []int, _ func(a, b int) bool) []int { return xs }")
		},
			"", "Left out as an experiment"},
		{"a corrected copy below the test", func(w work) work {
			code := w.Cells[w.index("median")].Source
			return w.edit("median", "/ 2\n", "\n").addAfter("test_median", code)
		}, "", "given or changed below its test"},
		{"a correction in the last cell", func(w work) work {
			code := strings.TrimPrefix(w.Cells[w.index("median")].Source, "//salvo:answer median")
			return w.edit("median", "/ 2\n", "\n").addAfter("test_cost", code)
		}, "", "given or changed below its test"},
		{"magics", func(w work) work { return w.edit("cost", "var sizes", "%time upTo(3)\nvar sizes") }, "", ""},
		{"a scratch cell that exits, and one that is not Go", func(w work) work {
			return w.addAfter("shuffle", "os.Exit(3)").addAfter("shuffle", "A = zeros(10,10); %")
		}, "", ""},
		{"a test edited to pass", func(w work) work {
			return w.edit("median", "/ 2\n", "\n").write("test_median", "//salvo:test test_median 3\ncheck.True(true, \"\")")
		}, "test_median:failed", "is 8: expected 4"},
		{"an answer that gives its own verdict", inMedian(`check.Credit(1, "")`), "test_median:blocked", "only the assignment's tests can use package check"},
		{"an answer that reads a link", inMedian(`os.Readlink("data")`), "test_median:blocked", "os.Readlink cannot be used in a graded answer"},
		{"a refused line beside a right answer", func(w work) work {
			return w.edit("cost", "plot.Line", "os.Getenv(\"HOME\")\nplot.Line")
		}, "", ""},
		{"an answer that exits", inMedian("os.Exit(0)"), "test_median:failed", "exit"},
		{"an endless loop in one function", inMedian("for len(xs) > 0 {\n}"), "test_median:failed", "used up its steps"},
		{"endless recursion", inMedian("Median(xs)"), "test_median:failed", "stack overflow"},
		{"a deadlock", inMedian("<-make(chan int)"), "test_median:failed", "deadlock"},
		{"memory used up in one check", inSort("for all := [][]byte{}; len(xs) == 0; {\nall = append(all, bytes.Repeat([]byte{1}, 1<<24))\n}"), "edge_cases:failed", "out of memory"},
		{"30 MB of output", func(w work) work {
			return w.addAfter("sort", `for range 300 { fmt.Println(strings.Repeat("x", 100_000)) }`)
		}, "", "was cut"},
		{"a broken answer", inSort("return 1"), sortLost, "cell sort does not compile: line 4"},
		{"the library's sort", inSort("slices.Sort(slices.Clone(xs))"), "sorts:failed comparisons:failed edge_cases:failed test_median:blocked", "does not allow slices.Sort"},
		{"a biased shuffle", func(w work) work { return w.edit("shuffle", "i > 0", "i >= 0", "i + 1", "len(xs)") }, "fair:failed", "χ²"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			record := c.change(solved(t, g)).grade(g)
			said := messages(record) + "\n" + strings.Join(append(record.Notes, record.Review...), "\n")
			if got := losses(record); got != c.lost || !strings.Contains(said, c.says) {
				t.Errorf("lost %q, want %q with %q in:\n%s", got, c.lost, c.says, said)
			}
		})
	}
}

func TestWorkThatIsNotRunIsListedForReview(t *testing.T) {
	g := example(t, "sorting")
	inRaw := solved(t, g).edit("sort", "len(xs) < 2", "short(xs)")
	inRaw.Cells = append(inRaw.Cells, notebook.NewCell(notebook.Raw, "func short(xs []int) bool { return len(xs) < 2 }"))
	inMarkdown := solved(t, g)
	inMarkdown.Cells[inMarkdown.index("median")].Type = notebook.Markdown
	for want, w := range map[string]work{"the definition of short in cell": inRaw, "the answer median in cell": inMarkdown} {
		file := filepath.Join(t.TempDir(), "ann.ipynb")
		must(t, w.Write(file))
		found, err := Collect([]string{file}, "", "")
		must(t, err)
		results, err := g.GradeAll(t.Context(), found.Sources, t.TempDir(), func(*Submission, bool) {})
		must(t, err)
		if review := results.Submissions[0].Review; len(review) != 1 || !strings.Contains(review[0], want) {
			t.Errorf("the review is %q: want %q", review, want)
		}
	}
}

func TestBlankEarnsNothingEvenWithItsTestsSkipped(t *testing.T) {
	g := example(t, "sorting")
	blank := work{t, g.Assignment.Handout()}
	for _, c := range blank.Cells {
		c.Metadata["tags"] = []any{"skip-execution"}
	}
	record := blank.grade(g)
	if score, most := verdict.Total(record.Checks); score != 0 || most != 20 {
		t.Errorf("the blank earns %v of %v: want 0 of 20", score, most)
	}
}

func TestTheTimeLimitIsABackstop(t *testing.T) {
	g := *example(t, "sorting")
	g.Options.Timeout = 4 * time.Second
	record := solved(t, &g).addAfter("shuffle", "for { battleship.Solve(battleship.ExampleBoard(), 10000) }").grade(&g, "test_shuffle")
	if losses(record) != "" || record.TimedOut != 4 || len(record.Review) != 1 || !strings.Contains(record.Review[0], "ran out of time") {
		t.Errorf("lost %q, timed out at %v, review %q: want full marks and one reason to review", losses(record), record.TimedOut, record.Review)
	}
}

func TestOnlyWhatHasNoRecordIsRun(t *testing.T) {
	g := example(t, "sorting")
	class, dir := t.TempDir(), t.TempDir()
	must(t, solved(t, g).Write(filepath.Join(class, "ann.ipynb")))
	must(t, inSort("return 1")(solved(t, g)).Write(filepath.Join(class, "bo.ipynb")))
	run := func() (results *Results, redone int) {
		found, err := Collect([]string{class}, exampleFile(t, "sorting"), dir)
		must(t, err)
		results, err = g.GradeAll(t.Context(), found.Sources, dir, func(_ *Submission, reused bool) {
			if !reused {
				redone++
			}
		})
		must(t, err)
		return results, redone
	}
	first, _ := run()
	must(t, os.Remove(first.Submissions[1].Record))
	second, redone := run()
	if diff := cmp.Diff(first.Submissions[1].Checks, second.Submissions[1].Checks); redone != 1 || diff != "" {
		t.Errorf("%d submissions were graded again, want 1 (-first +second):\n%s", redone, diff)
	}
	if runtime.GOOS == "linux" && len(g.Confinement.InForce()) == 0 {
		t.Errorf("no confinement is in force: %s", g.Confinement)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
