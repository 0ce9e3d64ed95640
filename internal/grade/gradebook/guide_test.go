package gradebook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/dev/salvotest"
	"github.com/salvo-notebook/salvo/internal/notebook"
)

// A course is a folder with the guide's assignment and a class's downloads.
type course struct {
	t     *testing.T
	dir   string
	steps [][]string // the guide's commands and sheets: the block's language, then its text
}

func newCourse(t *testing.T) *course {
	c := &course{t: t, dir: t.TempDir()}
	source := notebook.New()
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(read(t, "../../../docs/instructors.md"), -1) {
		switch block[1] {
		case "go":
			source.Cells = append(source.Cells, notebook.NewCell(notebook.Code, block[2]))
		case "markdown":
			source.Cells = append(source.Cells, notebook.NewCell(notebook.Markdown, block[2]))
		default:
			c.steps = append(c.steps, block[1:])
		}
	}
	must(t, source.Write(filepath.Join(c.dir, "leap.ipynb")))
	save(t, filepath.Join(c.dir, "gradebook.csv"), read(t, "testdata/canvas.csv"))
	right := read(t, c.dir, "leap.ipynb")
	c.download("submissions.zip", map[string]string{
		"student1_101_901_leap.ipynb":      right,
		"student1_101_900_draft.go":        "func IsLeap(int) bool { return true }",
		"student2_LATE_102_903_leap.ipynb": strings.Replace(right, " || year%400 == 0", "", 1),
		"student3_103_904_leap.ipynb":      right[:100],
		"student9_109_905_leap.go":         "func IsLeap(y int) bool { panic(\"student9 was here\") }",
	})
	return c
}

func (c *course) download(name string, files map[string]string) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := w.Create(name)
		must(c.t, err)
		_, err = entry.Write([]byte(files[name]))
		must(c.t, err)
	}
	must(c.t, w.Close())
	save(c.t, filepath.Join(c.dir, name), archive.String())
}

func (c *course) command(line string) *exec.Cmd {
	var args []string
	for _, word := range regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(line, -1)[1:] {
		args = append(args, strings.Trim(word, `"`))
	}
	cmd := exec.CommandContext(c.t.Context(), salvotest.Binary(c.t), args...)
	cmd.Dir = c.dir
	return cmd
}

func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	said, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, said)
	}
	return string(said)
}

func contains(t *testing.T, what, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%.6000s", what, want, text)
		}
	}
}

func TestGuide(t *testing.T) {
	c := newCourse(t)
	var said []string
	for _, step := range c.steps {
		switch {
		case step[0] == "csv":
			header, _, _ := strings.Cut(step[1], "\n")
			contains(t, "the fresh marks sheet", read(t, c.dir, "graded", MarksFile), header+"\nstudent1,101,,,,\nstudent2,102,,,,\nstudent3,103,,,,\n")
			contains(t, "the first sheet", read(t, c.dir, "graded/gradebook.csv"), "9.50,8,95.00", "7.00,5,70.00", "student3,B,,,,0.00")
			save(t, filepath.Join(c.dir, "graded", MarksFile), step[1])
		case !strings.Contains(step[1], "--gradescope"): // which has a test of its own
			said = append(said, succeed(t, c.command(step[1])))
		}
	}
	if handout := read(t, c.dir, "handout/leap.ipynb"); strings.Contains(handout, "400") || strings.Contains(handout, "1900") {
		t.Errorf("the handout gives something away:\n%s", handout)
	}
	contains(t, "the first run", said[1], "To review: One, Student: double submission", "Late, with no penalty taken (1): Twö, Student", "Unreadable, with no score: Three, Student",
		"Unmatched, so not in the sheet: student9", "Missing, with no submission (1): Four, Student", "Not yet marked by hand: 3", "--scale 100")
	if n := strings.Count(said[2], "reusing an earlier run"); n != 4 {
		t.Errorf("the second run reused %d records: want 4", n)
	}
	want := strings.NewReplacer("9.50,,", "9.50,100,", "7.00,,", "7.00,65,", "B,,,", "B,,60,").Replace(read(t, "testdata/canvas.csv"))
	if got := read(t, c.dir, "graded/gradebook.csv"); got != want {
		t.Errorf("the sheet is\n%s\nwant\n%s", got, want)
	}
	contains(t, "a feedback page", read(t, c.dir, "graded/feedback/student2.html"), "Say why 2000", "<b>65</b> of 100", "the rule for centuries is wrong")
	contains(t, "the written answers", read(t, c.dir, "graded/written.html"), "365¼", "1.5 / 2", "Not answered")
	contains(t, "the class page", read(t, c.dir, "graded/class.html"), "student9 was here", "<b>1</b> × centuries", "<img")
	if page := read(t, c.dir, "graded/class.html") + read(t, c.dir, "graded/feedback/student3.html"); strings.Contains(page, "no score") {
		t.Error("a student with an override is said to have no score")
	}
	if page := read(t, c.dir, "graded/class-anonymous.html"); regexp.MustCompile(`student\d|centuries is wrong`).MatchString(page) {
		t.Error("the anonymous page shows a name or a hidden test's message")
	}

	source, err := notebook.Read(filepath.Join(c.dir, "leap.ipynb"))
	must(t, err)
	source.Cells = append(source.Cells, notebook.NewCell(notebook.Code, "//salvo:test later 1\nIsLeap(2400)"))
	must(t, source.Write(filepath.Join(c.dir, "leap.ipynb")))
	contains(t, "a run with a new test", succeed(t, c.command(c.steps[1][1])), ": 9 of 9", "student2: 5 of 9", "The last run had --scale 100")

	contains(t, "a run with no sheet", succeed(t, c.command("salvo grade leap.ipynb submissions.zip -o graded --cap 7")), "held the grades of an earlier run")
	if _, err := os.Stat(filepath.Join(c.dir, "graded/gradebook.csv")); err == nil || read(t, c.dir, "graded/outdated/gradebook.csv") == "" {
		t.Error("the stale sheet is still where the guide says to upload from")
	}
}

func TestAKilledRunResumes(t *testing.T) {
	c := newCourse(t)
	files := map[string]string{}
	for i := range 8 {
		files[fmt.Sprintf("Student %d_%d_assignsubmission_file/a.go", i, 100+i)] = fmt.Sprintf("func IsLeap(y int) bool { return y%%%d == 0 }", i+1)
	}
	c.download("moodle.zip", files)
	save(t, filepath.Join(c.dir, "worksheet.csv"), read(t, "testdata/moodle.csv"))
	const grade = "salvo grade leap.ipynb moodle.zip --sheet worksheet.csv -j 1 -o "
	contains(t, "the run", succeed(t, c.command(grade+"graded")), "Late, with no penalty taken (1): Student Twö (102)", "Filled in 4 of the grades")
	must(t, os.Rename(filepath.Join(c.dir, "graded"), filepath.Join(c.dir, "whole")))

	for _, lines := range []int{1, 4, 8} {
		cmd := c.command(grade + "graded")
		progress, err := cmd.StderrPipe()
		must(t, err)
		must(t, cmd.Start())
		for scanner := bufio.NewScanner(progress); lines > 0 && scanner.Scan(); lines-- {
		}
		_ = cmd.Process.Kill() // it may have finished
		_ = cmd.Wait()
	}
	if n := strings.Count(succeed(t, c.command(grade+"graded")), "reusing an earlier run"); n != 8 {
		t.Errorf("%d submissions were not graded again: want 8", n)
	}
	must(t, fs.WalkDir(os.DirFS(filepath.Join(c.dir, "whole")), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && read(t, c.dir, "whole", file) != read(t, c.dir, "graded", file) {
			t.Errorf("%s differs after the kills", file)
		}
		return err
	}))
}

func TestLeaderboard(t *testing.T) {
	c := newCourse(t)
	source := notebook.New(
		notebook.NewCell(notebook.Code, "//salvo:answer s\nfunc S(g *battleship.Game) {\n// BEGIN SOLUTION\nbattleship.Parity().Play(g)\n// END SOLUTION\n}"),
		notebook.NewCell(notebook.Code, "//salvo:test t 1\ncheck.Strategy(S).Efficiency(90, 80)"))
	must(t, source.Write(filepath.Join(c.dir, "duel.ipynb")))
	plays := func(shooter string) string {
		return "func S(g *battleship.Game) { battleship." + shooter + "().Play(g) }"
	}
	c.download("class.zip", map[string]string{"dense.go": plays("Density"), "blind.go": plays("Random"), "quits.go": "func S(*battleship.Game) {}"})
	succeed(t, c.command("salvo grade duel.ipynb class.zip -o graded"))
	rows := func(page string) string {
		_, table, _ := strings.Cut(read(t, c.dir, "graded", page), "</thead>")
		table, _, _ = strings.Cut(table, "</table>")
		return strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(table, " ")), " ")
	}
	for page, want := range map[string]string{
		"class.html":           `1 dense 5\d\.\d\d .*built-in parity 6\d\.\d\d .*built-in hunt .*2 blind 9\d\.\d\d 0\.\d\d 200`,
		"class-anonymous.html": `1 a student 5\d.*2 a student 9\d`,
	} {
		if got := rows(page); !regexp.MustCompile(want).MatchString(got) || strings.Contains(got, "quits") {
			t.Errorf("%s ranks: %s", page, got)
		}
	}
}

func TestTheInstructorsNotebook(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), salvotest.Binary(t), "run", filepath.Join(salvotest.Root(t), "examples/homework/gradebook.ipynb"))
	scratch := t.TempDir()
	cmd.Env = append(os.Environ(), "TMPDIR="+scratch, "TMP="+scratch)
	contains(t, "its output", succeed(t, cmd), "Graded 6 of 7", "right: 101 of 101", "dividing by n", "Where most points were lost")
}

// installAutograder lays a zip out as Gradescope does, and returns the folder.
func installAutograder(t *testing.T, file string) (root string) {
	archive, err := zip.OpenReader(file)
	must(t, err)
	defer archive.Close()
	root = t.TempDir()
	must(t, os.CopyFS(filepath.Join(root, "source"), archive))
	must(t, os.Mkdir(filepath.Join(root, "submission"), 0o755))
	must(t, os.WriteFile(filepath.Join(root, "run_autograder"), []byte(read(t, root, "source/run_autograder")), 0o755))
	succeed(t, exec.CommandContext(t.Context(), "bash", filepath.Join(root, "source/setup.sh")))
	return root
}

func TestGradescope(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("an autograder runs on Linux on x86-64")
	}
	c := newCourse(t)
	succeed(t, c.command(strings.Replace(c.steps[len(c.steps)-1][1], "leap.ipynb", filepath.Join(salvotest.Root(t), "examples/sorting/source.ipynb"), 1)))
	root := installAutograder(t, filepath.Join(c.dir, "gradescope/autograder.zip"))

	type result struct {
		Score       float64
		Output      string
		Tests       []struct{ Name, Status, Visibility, Output string }
		Leaderboard []struct{ Name, Order string }
	}
	run := func() (r result) {
		// The grader and its one worker may each have half of Gradescope's 768 MB.
		cmd := exec.CommandContext(t.Context(), "bash", "-c", "ulimit -d 375000 && ./run_autograder")
		cmd.Dir = root
		succeed(t, cmd)
		must(t, json.Unmarshal([]byte(read(t, root, "results/results.json")), &r))
		return r
	}
	if r := run(); r.Score != 0 || !strings.Contains(r.Output, "Nothing was graded") {
		t.Errorf("with no file: %+v", r)
	}
	greedy := strings.Replace(read(t, root, "source/source.ipynb"), "if len(xs) < 2 {",
		"for all := [][]byte{}; len(xs) == 0; { all = append(all, bytes.Repeat([]byte{1}, 1<<22)) }; if len(xs) < 2 {", 1)
	save(t, filepath.Join(root, "submission/mine.ipynb"), greedy)
	r := run()
	if r.Score != 18 {
		t.Errorf("the score is %v: want 18", r.Score)
	}
	contains(t, "the result", fmt.Sprint(r), "{sorts passed visible", "{edge_cases failed after_published", "out of memory", "[{comparisons asc}]")
	if strings.Contains(fmt.Sprint(r.Tests), " hidden ") {
		t.Errorf("a hidden test keeps the total from the student: %+v", r.Tests)
	}
}
