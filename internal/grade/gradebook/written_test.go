package gradebook

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/dev/salvotest"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
)

func TestTheMarkerSeesAnAnswerWhereverItIsTyped(t *testing.T) {
	prose := func(text string) *notebook.Cell { return notebook.NewCell(notebook.Markdown, text) }
	a, err := assignment.New("hw.ipynb", notebook.New(
		prose("# Calendars"), prose("Why?\n<!-- Be brief. -->"), prose("<!-- salvo:written why 2 -->"),
		notebook.NewCell(notebook.Code, "//salvo:answer a\nA := 1"), notebook.NewCell(notebook.Code, "//salvo:test t 1\nA == 1")))
	must(t, err)
	g, err := batch.New(t.Context(), a, batch.Options{Command: []string{salvotest.Binary(t), "worker"}})
	must(t, err)
	type cells = []*notebook.Cell
	insert := func(i int) func(cells) cells {
		return func(c cells) cells { return slices.Insert(c, i, prose("It drifts.")) }
	}
	edit := func(i int, old, typed string) func(cells) cells {
		return func(c cells) cells {
			c[i].Source = strings.Replace(c[i].Source, old, typed, 1)
			return c
		}
	}
	inCode := func(text string) func(cells) cells {
		return func(c cells) cells { return append(c, notebook.NewCell(notebook.Code, text)) }
	}
	const stub = "YOUR ANSWER HERE"
	records, hidden := t.TempDir(), regexp.MustCompile(`(?s)<!--.*?-->`)
	shown := func(handedIn cells) string {
		dir, file := t.TempDir(), filepath.Join(t.TempDir(), "ann.ipynb")
		must(t, notebook.New(handedIn...).Write(file))
		gradeInto(t, g, records, dir, Options{}, file)
		_, answers, _ := strings.Cut(read(t, dir, writtenFile), `<div class="answers`)
		return hidden.ReplaceAllString(answers, "")
	}
	for name, change := range map[string]func(cells) cells{
		"at the end":                   insert(5),
		"above the question":           insert(1),
		"in the title's cell":          edit(0, "Calendars", "Calendars\nIt drifts."),
		"in the question's comment":    edit(1, "Be brief.", "It drifts."),
		"in the header":                edit(2, "2 -->", "2 It drifts. -->"),
		"in place of its points":       edit(2, "2 -->", "It drifts. -->"),
		"on lines of the header":       edit(2, "2 -->", "2\nIt drifts.\n-->"),
		"after the header":             edit(2, "-->", "--> It drifts."),
		"in a comment":                 edit(2, stub, "<!-- It drifts. -->"),
		"in a comment left open":       edit(2, stub, "<!-- It drifts."),
		"at the end, with a pointer":   func(c cells) cells { return insert(5)(edit(2, stub, "See the end.")(c)) },
		"as a comment at the end":      inCode("// It drifts."),
		"as a long comment":            inCode("/*\nIt drifts.\n*/"),
		"as a MATLAB comment":          inCode("% It drifts."),
		"as prose in a code cell":      inCode("Q1: a year is no whole number of days. It drifts."),
		"as a comment, with a pointer": func(c cells) cells { return inCode("// It drifts.")(edit(2, stub, "See the end.")(c)) },
		"beside code":                  inCode("// It drifts. So we skip some.\nx := 1"),
		"printed":                      inCode(`fmt.Println("It drifts. So we skip some.")`),
		"below a test":                 edit(4, "A == 1", "A == 1\n// It drifts. So we skip some."),
		"below an answer": func(c cells) cells {
			c[3].Source = "//salvo:answer a\nA := 1\n// It drifts. So we skip some."
			return c
		},
		"inside an answer": func(c cells) cells {
			c[3].Source = "//salvo:answer a\nA := 0 +\n// It drifts.\n1"
			return c
		},
		"at the end, with no cell": func(c cells) cells { return slices.Delete(insert(5)(c), 2, 3) },
	} {
		if page := shown(change(a.Handout().Cells)); strings.Count(page, "It drifts.") != 1 || strings.Contains(page, "Not answered") || strings.Contains(page, "Calendars") {
			t.Errorf("%s: want the student's text once in:\n%s", name, page)
		}
	}
	for name, change := range map[string]func(cells) cells{
		"scratch code": inCode("var c chan int // unused"),
		"broken code":  inCode("for x := range {"),
		"a magic":      inCode("%grade"),
		"a short comment beside code, after answering": func(c cells) cells { return inCode("// Try it.\nx := 1")(edit(2, stub, "It drifts.")(c)) },
		"what an answer prints, after answering": func(c cells) cells {
			c[3].Source = "//salvo:answer a\nA := 1\nfmt.Println(\"This is what was asked.\", A, A, A, A)"
			return edit(2, stub, "It drifts.")(c)
		},
		"a comment in graded code, after answering": func(c cells) cells {
			c[3].Source = "//salvo:answer a\nA := 0 +\n// This is what was asked.\n1"
			return edit(2, stub, "It drifts.")(c)
		},
	} {
		if page := shown(change(a.Handout().Cells)); strings.Contains(page, "elsewhere") {
			t.Errorf("%s is taken for prose:\n%s", name, page)
		}
	}
	if page := shown(a.Handout().Cells); !strings.Contains(page, "Not answered.") || strings.Contains(page, "elsewhere") {
		t.Errorf("the blank handout shows:\n%s", page)
	}
}

func TestTheMarkerSeesTheFigureAboveAQuestion(t *testing.T) {
	code := func(text string) *notebook.Cell { return notebook.NewCell(notebook.Code, text) }
	written := func(id string) *notebook.Cell {
		return notebook.NewCell(notebook.Markdown, "<!-- salvo:written "+id+" 2 -->\nIt is flat.")
	}
	source := notebook.New(written("before"),
		code("//salvo:answer first\nplot.Hist([]float64{1})"),
		code("//salvo:answer second\nfmt.Println(`printed`)\nplot.Hist([]float64{1, 2})"),
		code("//salvo:answer a\nA := 1"), code("//salvo:test t 1\nA == 1"), written("comment"), written("after"))
	a, err := assignment.New("hw.ipynb", source)
	must(t, err)
	g, err := batch.New(t.Context(), a, batch.Options{Command: []string{salvotest.Binary(t), "worker"}})
	must(t, err)
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "ann.ipynb")
	must(t, source.Write(file))
	gradeInto(t, g, dir, dir, Options{}, file)
	page := read(t, dir, writtenFile)
	var figures []int
	for _, question := range strings.Split(page, "<h2 id=")[1:] {
		figures = append(figures, strings.Count(question, "<img"))
	}
	if !slices.Equal(figures, []int{0, 1, 0}) || strings.Contains(page, "printed") || !regexp.MustCompile(`Drawn by .*(second|cell 3)`).MatchString(page) {
		t.Errorf("the questions have %v figures, want the last that was drawn, at the second question:\n%.6000s", figures, page)
	}
}

func TestArithmeticInProseIsAlsoShownAsTyped(t *testing.T) {
	const sums = "if a<b and c>d then 2*3*4"
	w := newWeek(t, smallGrader(t), canvasClass)
	w.grade(zipped{onTimeFile: handedIn(t, "1", "1", sums), "foxed_4_3_hw.ipynb": handedIn(t, "1", "1", "It is **so**.")}, "", ",,10,10")
	if page := w.page(writtenFile); !strings.Contains(page, sums) || strings.Count(page, "As typed") != 1 {
		t.Errorf("want one answer as typed:\n%s", page)
	}
}
