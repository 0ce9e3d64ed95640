package gradebook

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/show/output"
)

func TestWhatThePagesShow(t *testing.T) {
	class, dir := t.TempDir(), t.TempDir()
	handIn := func(file, code, prose string) {
		answer := notebook.NewCell(notebook.Markdown, "<!-- salvo:written why 2 -->\n"+prose)
		answer.Attachments = map[string]output.Bundle{"image.png": {Data: map[string]any{output.PNG: "AAAA"}}}
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(class, file)), 0o755))
		must(t, notebook.New(notebook.NewCell(notebook.Code, code), answer).Write(filepath.Join(class, file)))
	}
	handIn("ann/hw.ipynb", "func A() int { return 1 }", "At first, $x^2$.")
	handIn("ann/2/hw.ipynb", "func A() int { return 2 }", "On reflection ![](attachment:image.png)")
	handIn("=O'Neil, Zoë & co.ipynb", "for range 30 { fmt.Println(strings.Repeat(\"x\", 100_000)) }\nfunc A() int { panic(\"<script>boo</script>\") }", "<script>boo</script>")
	must(t, os.Mkdir(filepath.Join(class, "bo"), 0o755))
	save(t, filepath.Join(class, "bo/first.go"), "func A() int { return 1 }")
	save(t, filepath.Join(class, "bo/second.go"), "func B() int { return A() }")
	g := smallGrader(t)
	results := gradeInto(t, g, dir, dir, Options{}, class)

	contains(t, "grades.csv", read(t, dir, tableFile), `"'=O'Neil, Zoë & co",`, "\nbo,bo/first.go + bo/second.go,graded,10,")
	contains(t, "the written answers", read(t, dir, writtenFile), "At first", "<msup>", "whose code does not count", "On reflection", "data:image/png;base64,AAAA")
	page := read(t, dir, results.Submissions[0].Feedback)
	contains(t, "a feedback page", page, "&lt;script&gt;boo", "Zoë &amp; co", "the rest of the output was cut")
	if all := page + read(t, dir, writtenFile) + read(t, dir, "class.html"); len(page) > 200_000 || strings.Contains(all, "<script") {
		t.Errorf("the page has %d bytes, or a page holds a script", len(page))
	}
	contains(t, "a student's code", read(t, dir, codeDir, "bo.go"), "func A()", "func B()")

	gradeInto(t, g, dir, dir, Options{}, filepath.Join(class, "bo"))
	if left, _ := filepath.Glob(filepath.Join(dir, "[af]*", "*")); len(left) != 2 {
		t.Errorf("a run on one student left %q", left)
	}
}

func TestResultsAmongTheSubmissions(t *testing.T) {
	dir, g := t.TempDir(), smallGrader(t)
	must(t, os.Mkdir(filepath.Join(dir, codeDir), 0o755))
	const code = "func A() int { return 1 }"
	file := save(t, filepath.Join(dir, codeDir, "ann.go"), code)
	save(t, filepath.Join(dir, "bo.go"), code)
	for range 2 {
		if results := gradeInto(t, g, dir, dir, Options{}, dir); len(results.Submissions) != 2 || read(t, file) != code {
			t.Fatalf("%d submissions, and ann's became %q", len(results.Submissions), read(t, file))
		}
	}
}

func TestAProgramInSeveralFiles(t *testing.T) {
	class, dir := t.TempDir(), t.TempDir()
	for name, code := range map[string]string{
		"ann_1_10_main.go": "import \"strings\"\ntype word string\nfunc A() int { return size(word(strings.ToUpper(\"a\"))) }\nfunc B() int { return one() }",
		"ann_1_11_size.go": "import \"strings\"\nfunc size(w word) int { return strings.Count(string(w), \"A\") }",
		"ann_1_12_one.go":  "func one() int { return 1 }",
		"bo_2_13_main.go":  "type T struct{}\nfunc A() int { return T{}.one() }\nfunc B() int { return 1 }",
		"bo_2_14_one.go":   "func (T) one() int { return 1 }",
	} {
		save(t, filepath.Join(class, name), "package main\n"+code)
	}
	for _, s := range gradeInto(t, smallGrader(t), dir, dir, Options{}, class).Submissions {
		if *s.Score != 10 {
			t.Errorf("%s has %v points: %v", s.Student, *s.Score, s.Checks)
		}
	}
}

func TestAnswersAreAGoFile(t *testing.T) {
	var cells []assignment.PlanCell
	for _, code := range []string{
		"import \"fmt\"\n// Sum adds.\nfunc Sum() int { return 1 }\nx := Sum(); var y = 2\n%time fmt.Println(x)\ntype T struct{}\nx + y",
		"package main\nimport (\n\"fmt\"\nr \"math/rand\"\n)\nvar z = r.Int()",
		"func Broken( {",
	} {
		cells = append(cells, assignment.PlanCell{Name: "cell of a\nb.go", Code: code})
	}
	source := goFile(cells)
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil || len(file.Imports) != 2 {
		t.Fatalf("%v\n%s", err, source)
	}
	contains(t, "the file", string(source), "// Sum adds.\nfunc Sum", "\tfmt.Println(x)", "\ntype T", "\tx + y", "\nvar z", "// func Broken")
}

func TestTheSameAnswers(t *testing.T) {
	const sorter = `type tally struct{ swaps int }
func A(xs []int, t *tally) []int {
	out := slices.Clone(xs)
	for i := 1; i < len(out); i++ {
		for j := i; j > 0 && out[j-1] > out[j]; j-- {
			out[j-1], out[j] = out[j], out[j-1]
			t.swaps++
		}
	}
	for i := range out {
		if i > 0 && out[i] == out[i-1] {
			fmt.Println("twice", out[i])
		}
	}
	return out
}`
	a, err := assignment.Read("testdata/sites/source.ipynb")
	must(t, err)
	renamed := strings.NewReplacer("out[i])", "res[p])", "out", "res /* mine */", "xs", "max", "tally", "counter", "swaps", "n", "\t", " ", "j", "k",
		"i := range out", "p := range res", "i > 0 && out[i] == out[i-1]", "p > 0 && res[p] == res[p-1]").Replace(sorter)
	for _, c := range []struct {
		name, first, second string
		same                bool
	}{
		{"renamed", sorter, "import \"fmt\"\n" + renamed, true},
		{"beside other code", sorter, renamed + "\nfunc other() {}", true},
		{"another operator", sorter, strings.Replace(sorter, "> out", ">= out", 1), false},
		{"another variable", sorter, strings.Replace(sorter, "j := i;", "j := xs;", 1), false},
		{"another library call", sorter, strings.Replace(sorter, "Clone", "Compact", 1), false},
		{"short", "func A(y int) bool { return y%4 == 0 }", "func A(y int) bool { return y%4 == 0 }", false},
	} {
		var class []*student
		for i, code := range []string{c.first, c.second} {
			cell := assignment.PlanCell{Name: "cell leap", Code: code}
			class = append(class, &student{label: fmt.Sprint("s", i), counted: &batch.Submission{Code: []assignment.PlanCell{cell}}})
		}
		if notices := sameAnswers(a, class, nil); (len(notices) == 1 && strings.HasSuffix(notices[0], ": s0; s1")) != c.same {
			t.Errorf("%s: said %q", c.name, notices)
		}
	}
	withCells := func(name, first string) *student {
		cells := []assignment.PlanCell{{Name: "cell x", Code: first}, {Name: "cell y", Code: sorter}, {Name: "cell z", Code: "z := 1"}}
		return &student{label: name, counted: &batch.Submission{Code: cells}}
	}
	contains(t, "the notices", strings.Join(sameAnswers(a, []*student{withCells("ann", "x := 1"), withCells("bo", "y := 1"), withCells("cy", "x := 2")}, nil), "\n"),
		"in all their code: ann; bo\n", "in cell y: ann; bo; cy")
}

func TestPagesSayWhatTheyShow(t *testing.T) {
	g, dir := smallGrader(t), t.TempDir()
	save(t, filepath.Join(dir, MarksFile), "student,ta\nann,4\n")
	gradeInto(t, g, dir, dir, Options{}, save(t, filepath.Join(t.TempDir(), "ann.ipynb"), handedIn(t, "0", "0", "Yes.")))
	const label = "The automatic result of ta, before your instructor set its points:"
	page := read(t, dir, "feedback/ann.html")
	if _, below, _ := strings.Cut(page, label); strings.Count(page, label) != 1 || !strings.Contains(below, "ta</b> failed, 0/4") {
		t.Errorf("want %q above the overridden check alone, in:\n%s", label, page)
	}
	contains(t, writtenFile, read(t, dir, writtenFile), "grade again.</p>", `<p>Questions: <a href="#why">`)
}
