// Package magic runs the lines of a cell that start with a percent sign. One
// table serves to run them, to complete them and to write %help.
package magic

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/editing"
)

// A Magic is one command. A name with one percent sign takes the rest of its
// line, and one with two, which takesBody must list, the rest of the cell.
type Magic struct {
	Name, Args, Help string

	// Outside marks a magic that reaches files or processes, or that would undo
	// an assignment's set-up. A confined table skips it.
	Outside bool
	Run     func(context.Context, Call) error

	// Complete and Inspect, if set, serve an editor inside the magic's body.
	Complete func(body string, cursor int) editing.Completion
	Inspect  func(body string, cursor int) string
}

// A Runner runs a cell.
type Runner = func(context.Context, session.Cell) error

// A Call is one use of a magic.
type Call struct {
	Cell string // the cell's name
	Line int    // of the magic; Body starts on the next
	Args string
	Body string

	part
	*execution
}

// An execution is the run of one cell that has magics.
type execution struct {
	cell  session.Cell
	typed string // its code, with its section lines
	run   Runner
	edits []edit // in order of place
}

// An edit is text for the front end to put in place of a magic.
type edit struct {
	part
	text string
}

// A Host is what magics need of the worker.
type Host interface {
	Session() *session.Session
	Reset()
	Guard(ctx context.Context, userCode func()) error
	ReplaceCell(text string)
}

// A Table holds the magics that a worker knows.
type Table struct {
	host     Host
	confined bool
	magics   []Magic
}

// New returns a table of the built-in magics.
func New(host Host, confined bool) *Table {
	t := &Table{host: host, confined: confined}
	t.magics = []Magic{
		{Name: "%help", Help: "lists the magics", Run: t.help},
		{Name: "%doc", Args: "NAME", Help: "describes a package, function, type or variable", Run: t.doc},
		{Name: "%who", Help: "lists your variables, constants, types and functions", Run: t.who},
		{Name: "%reset", Help: "forgets all of them", Run: t.reset, Outside: true},
		{Name: "%time", Args: "[STATEMENT]", Help: "times one run of a statement, or of the rest of the cell", Run: t.time},
		{Name: "%timeit", Args: "[STATEMENT]", Help: "times many runs of it, and gives their mean", Run: t.timeit},
		{Name: "%fmt", Help: "lays the cell out as gofmt would", Run: t.format},
		{Name: "%load", Args: "FILE", Help: "puts a file's code into the cell and runs it", Run: t.load, Outside: true},
		{Name: "%%writefile", Args: "[-a] FILE", Help: "saves the rest of the cell; -a appends", Run: writeFile, Outside: true},
		{Name: "%get", Args: "MODULE[@VERSION]", Help: "adds a module to the notebook's go.mod, so that cells can import it", Run: t.get, Outside: true},
		{Name: "%sh", Args: "COMMAND", Help: "runs a shell command", Run: shell, Outside: true},
		{Name: "%%sh", Help: "runs the rest of the cell in a shell", Run: shell, Outside: true},
	}
	return t
}

// Add adds a magic.
func (t *Table) Add(m Magic) { t.magics = append(t.magics, m) }

func (t *Table) find(name string) *Magic {
	if takesGo(name) { // %%time is %time alone on its line
		name = "%" + strings.TrimLeft(name, "%")
	}
	if i := slices.IndexFunc(t.magics, func(m Magic) bool { return m.Name == name }); i >= 0 {
		return &t.magics[i]
	}
	return nil
}

// Run runs a cell from the top: its magics itself, and the Go between them by
// run. If a magic is wrongly written, nothing runs.
func (t *Table) Run(ctx context.Context, cell session.Cell, run Runner) error {
	typed := cell.Code
	cell.Code = withoutSections(typed)
	parts := split(cell.Code)
	if !slices.ContainsFunc(parts, part.isMagic) {
		return withShellHint(run(ctx, cell))
	}
	e := &execution{cell: cell, typed: typed, run: run}
	for _, p := range parts {
		if mistake := t.mistake(e.call(p)); mistake != nil {
			return mistake
		}
	}
	for _, p := range parts {
		if err := t.runPart(ctx, e.call(p)); err != nil {
			return err
		}
	}
	return nil
}

// mistake says why a call is of no magic or is wrongly written, or is nil.
func (t *Table) mistake(c Call) *diag.Error {
	switch m := t.find(c.name); {
	case !c.isMagic() || c.isSection():
	case m == nil:
		return t.unknown(c)
	case !m.accepts(c.Args):
		hint := "if this is a comment, start it with //. If not, write it as: " + m.usage()
		if m.Name == "%help" {
			hint += ", or %doc NAME to ask about one name"
		}
		return c.refuse("this is not how the magic "+m.Name+" is written", hint)
	}
	return nil
}

func (t *Table) runPart(ctx context.Context, c Call) error {
	if c.name == "" {
		return c.run(ctx, c.goCell())
	}
	m := t.find(c.name)
	if m.Outside && t.confined {
		fmt.Fprintf(os.Stderr, "%s, line %d: %s does not run under the grader\n", c.Cell, c.Line, m.Name)
		return nil
	}
	return m.Run(ctx, c)
}

func (m Magic) accepts(args string) bool {
	if m.Args == "" { // -f is IPython's "do not ask"
		return args == "" || strings.HasPrefix(args, "//") || m.Name == "%reset" && args == "-f"
	}
	if first, _, _ := strings.Cut(args, " "); m.Name == "%get" {
		return strings.Contains(first, ".") // a module's path starts with a host's name
	}
	if (takesGo(m.Name) || m.Name == "%test") && isSentence(args) {
		return false
	}
	return args != "" || strings.HasPrefix(m.Args, "[") && strings.HasSuffix(m.Args, "]")
}

// isSentence reports whether text is several words and no more, as in "%time to stop".
func isSentence(text string) bool {
	words := strings.Fields(strings.TrimSuffix(text, "."))
	return len(words) > 1 && words[0] != "var" && words[0] != "type" && strings.TrimFunc(strings.Join(words, ""), isNameRune) == ""
}

func (m Magic) usage() string { return strings.TrimSpace(m.Name + " " + m.Args) }

func (e *execution) call(p part) Call {
	code := e.cell.Code
	args, body, _ := strings.Cut(code[p.start+len(p.name):p.end], "\n")
	if args = strings.TrimSpace(args); args == ";" { // MATLAB's habit
		args = ""
	}
	return Call{
		Cell: e.cell.Name, Line: 1 + strings.Count(code[:p.start], "\n"),
		Args: args, Body: body, part: p, execution: e,
	}
}

// goCell is the cell with nothing but this part's Go.
func (c Call) goCell() session.Cell {
	cell := c.cell
	start, end := c.goText(cell.Code)
	cell.Code = inPlace(cell.Code, start, end)
	return cell
}

func (c Call) place() diag.Place {
	code := c.cell.Code
	start := lineStart(code, c.start)
	return diag.Place{Cell: c.Cell, Line: c.Line, Column: c.start - start + 1, Source: code[start:lineEnd(code, c.start)]}
}

// refuse reports a magic that is wrongly written.
func (c Call) refuse(message, hint string) *diag.Error {
	return diag.Refusal(diag.Diagnostic{Place: c.place(), Message: message, Hint: hint})
}

// fail reports a magic that could not do its work.
func (c Call) fail(err error) error {
	return &diag.Error{Kind: diag.Kind(c.name), Message: err.Error(), Trace: []diag.Frame{{Place: c.place()}}}
}

const commentHint = "a comment in Go starts with //, not %"

func (t *Table) unknown(c Call) *diag.Error {
	word := strings.TrimLeft(c.name, "%")
	if word == "" {
		return c.refuse("a line that starts with % is a magic, such as %help", commentHint)
	}
	if advice := foreignMagic(c.name); advice != "" {
		return c.refuse("there is no magic "+c.name, advice+". If this is a comment, start it with //")
	}
	hint := commentHint + "; %help lists the magics"
	for _, m := range t.magics {
		if known := strings.TrimLeft(m.Name, "%"); isNear(strings.ToLower(word), known) {
			hint = "did you mean " + m.Name + "? If this is a comment, start it with //"
			break
		}
	}
	return c.refuse("there is no magic "+c.name, hint)
}

// isNear reports whether two words differ by at most one slip of the fingers.
func isNear(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// edited puts text in place of the call's magic, and returns the cell with all edits so far.
func (c Call) edited(text string) string {
	c.edits = append(c.edits, edit{c.part, text})
	code := c.typed
	for _, e := range slices.Backward(c.edits) {
		code = code[:e.start] + e.text + code[e.end:]
	}
	return code
}
