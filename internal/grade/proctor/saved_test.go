package proctor

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/session"
)

// An editor is a notebook open in JupyterLab.
type editor struct {
	*testNotebook
	nb    *notebook.Notebook
	path  string
	saves int64
}

// openEditor takes ids and code in turn.
func openEditor(t *testing.T, pairs ...string) *editor {
	e := &editor{nb: notebook.New(), path: filepath.Join(t.TempDir(), "homework.ipynb")}
	t.Setenv("JPY_SESSION_NAME", e.path)
	e.testNotebook = inNotebook(t)
	for pair := range slices.Chunk(pairs, 2) {
		c := notebook.NewCell(notebook.Code, pair[1])
		c.ID, e.nb.Cells = pair[0], append(e.nb.Cells, c)
	}
	return e.save()
}

func (e *editor) cell(id string) *notebook.Cell {
	return e.nb.Cells[slices.IndexFunc(e.nb.Cells, func(c *notebook.Cell) bool { return c.ID == id })]
}

func (e *editor) edit(id, old, text string) *editor {
	e.cell(id).Source = strings.Replace(e.cell(id).Source, old, text, 1)
	return e
}

func (e *editor) remove(id string) *editor {
	e.nb.Cells = slices.DeleteFunc(e.nb.Cells, func(c *notebook.Cell) bool { return c.ID == id })
	return e
}

func (e *editor) rename(name string) *editor {
	renamed := filepath.Join(filepath.Dir(e.path), name)
	if err := os.Rename(e.path, renamed); err != nil {
		e.t.Fatal(err)
	}
	e.path = renamed
	return e
}

func (e *editor) runs(ids string) *editor {
	for id := range strings.FieldsSeq(ids) {
		e.execute(session.Cell{ID: id, Code: e.cell(id).Source})
	}
	return e
}

// save writes in place, as Jupyter does. It dates the file long ago, as a file server with a wrong clock would.
func (e *editor) save() *editor {
	e.saves++
	data, err := e.nb.Marshal()
	if err := errors.Join(err, os.WriteFile(e.path, data, 0o644), os.Chtimes(e.path, time.Time{}, time.Unix(e.saves, 0))); err != nil {
		e.t.Fatal(err)
	}
	return e
}

func TestGradeIsForTheNewestTextOfEachCell(t *testing.T) {
	const all, changed, unsaved = "rules helper x t below", "have changed since they ran", "save it before"
	for name, c := range map[string]struct {
		do          func(*editor)
		score, says string
	}{
		"as saved":                {func(e *editor) { e.runs(all).save() }, "1", ""},
		"in the file's order":     {func(e *editor) { e.edit("x", "one", "0").save().runs("rules x below t") }, "0", ""},
		"with the file gone":      {func(e *editor) { _ = os.Remove(e.edit("x", "one", "0").runs("rules x below t").path) }, "1", "as they last ran"},
		"an edit that is not run": {func(e *editor) { e.runs(all).edit("x", "one", "2").save() }, "0", changed + ": cell x."},
		"an edit after a rename":  {func(e *editor) { e.runs(all).rename("mine.ipynb").edit("x", "one", "2").save() }, "0", "saved in mine.ipynb"},
		"a blank written answer": {func(e *editor) {
			e.nb.Cells = append(e.nb.Cells, notebook.NewCell(notebook.Markdown, "<!-- salvo:written why 1 -->\nYOUR ANSWER HERE"))
			e.save().runs(all)
		}, "1", `the written answer "why" still says`},
		"a mend that is not run":    {func(e *editor) { e.edit("x", "one", "2").runs(all).edit("x", "2", "1").save() }, "1", changed},
		"an edit to a helper":       {func(e *editor) { e.runs(all).edit("helper", "1", "2").save() }, "0", changed},
		"a deleted helper":          {func(e *editor) { e.runs(all).remove("helper").save() }, "0", "undefined: one"},
		"an answer made Markdown":   {func(e *editor) { e.runs(all).cell("x").Type = notebook.Markdown; e.save() }, "0", "The answer x is in a markdown cell"},
		"an edit that is not saved": {func(e *editor) { e.edit("x", "one", "2").save().edit("x", "2", "1").runs(all) }, "1", unsaved},
		"a helper that has not run": {func(e *editor) { e.runs("rules x t") }, "1", ""},
		"a set-up that has not run": {func(e *editor) { e.edit("x", "one", "int(math.Abs(1))").save().runs("helper x t") }, "0", "The set-up rules has not run"},
		"a deletion that's unsaved": {func(e *editor) { e.runs(all).execute(session.Cell{ID: "new", Deleted: []string{"helper"}}) }, "0", ""},
	} {
		t.Run(name, func(t *testing.T) {
			e := openEditor(t, "rules", "//salvo:setup rules 1\ncheck.Answer(`x`, `X`)\ncheck.Forbid(`math`, `Abs`)",
				"helper", "one := 1", "x", "//salvo:answer x\nX := one", "t", "//salvo:test t 1\ncheck.Equal(`X`, X, 1)", "below", "X++")
			c.do(e)
			shown := e.execute(session.Cell{ID: "grade", Code: "%grade"})
			if !strings.Contains(shown, "Score so far: "+c.score+" of 1") || !strings.Contains(shown, c.says) ||
				c.says == "" && (strings.Contains(shown, changed) || strings.Contains(shown, unsaved)) {
				t.Errorf("want %s points and %q in:\n%s", c.score, c.says, shown)
			}
		})
	}
}

func TestATestDoesNotJudgeANameThatItsAnswerHasLost(t *testing.T) {
	e := openEditor(t, "rules", "//salvo:setup rules 1\ncheck.Answer(`x`, `Std`)",
		"x", "//salvo:answer x\nStd := 1", "t", "//salvo:test t 1\ncheck.Equal(`Std`, Std, 1)", "added", "Std := 1")
	test := func() string { return e.execute(session.Cell{ID: "t", Code: e.cell("t").Source}) }
	if e.runs("rules x").edit("x", "Std", "std").runs("x"); !strings.Contains(test(), "no longer defines it: you have declared std") {
		t.Errorf("with the name misspelled:\n%s", test())
	}
	if e.edit("x", "std :=", "Std =").runs("x"); !strings.Contains(test(), "no longer defines it") {
		t.Errorf("with the name only assigned to:\n%s", test())
	}
	if e.runs("added x"); !strings.Contains(test(), "passed") {
		t.Errorf("with the name in an added cell:\n%s", test())
	}
}

func TestGradeDoesNotCountALockedCellThatWasChanged(t *testing.T) {
	source := notebook.New()
	for _, code := range []string{"//salvo:setup rules\nlimit := 1", "//salvo:answer x\nX := 1", "//salvo:test t 1\nX == limit", "//salvo:test u 2\nX > 0"} {
		source.Cells = append(source.Cells, notebook.NewCell(notebook.Code, code))
	}
	a, err := assignment.New("source.ipynb", source)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, text, score, says string }{
		{"X == limit", "// a remark\r\nX==limit", "3", ""},
		{"X == limit", "X <= limit", "2", "The locked cell t is not"},
		{"test u 2", "test u 20", "1", "The locked cell u is not"},
		{"limit := 1", "limit := 2 - 1", "0", "The locked cell rules is not"},
	} {
		cells := a.Handout().Cells
		cells[1].Source = source.Cells[1].Source
		n := inNotebook(t)
		for _, cell := range cells {
			n.execute(sessionCell(strings.Replace(cell.Source, c.old, c.text, 1)))
		}
		if shown := n.execute(sessionCell("%grade")); !strings.Contains(shown, "Score so far: "+c.score+" of") || !strings.Contains(shown, c.says) {
			t.Errorf("with %q, want %s points and %q in:\n%s", c.text, c.score, c.says, shown)
		}
	}
}
