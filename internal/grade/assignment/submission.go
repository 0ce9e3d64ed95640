package assignment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A Plan is a submission made ready to grade: the student's answers and added
// cells among the instructor's set-up and tests.
type Plan struct {
	Cells     []PlanCell
	Written   map[string][]*notebook.Cell // by id, the answers that a person marks
	Elsewhere map[string][]*notebook.Cell // by id, what else the student typed that may be part of such an answer
	Notes     []string
	Unrun     []string // where the student's code is in a cell that is not run
	Review    []string // what a person should look at, whatever the score
	Found     int      // how many answers have a cell, filled in or not
}

// A PlanCell is one cell to run.
type PlanCell struct {
	Header
	Name   string // what messages call it
	Code   string
	Mixed  bool // it holds more than one answer
	Marked bool `json:",omitempty"` // a person marks it, so it is run even if no test follows
}

// IsStudents reports whether the student wrote the cell.
func (p PlanCell) IsStudents() bool { return p.Role == Answer || p.Role == Added }

// A submittedCell is a cell of a submission.
type submittedCell struct {
	name     string // what messages call it
	file     int
	original *notebook.Cell
	source   string
	isCode   bool
	names    []string
	origin   *SourceCell // the instructor's cell that it is a copy of, or the answer to
	ignored  bool
	mixed    bool
	added    string      // of a set-up or test: the student's code in it that is run
	partOf   *SourceCell // the answer, marked by a person, as which it is shown
}

// isStudents reports whether the cell is an answer's code, or code that the student added.
func (e *submittedCell) isStudents() bool {
	return e.isCode && (e.origin == nil || e.origin.Role == Answer)
}

// Solution returns the plan of the instructor's own answers.
func (a *Assignment) Solution() *Plan { return a.plan(func(p *SourceCell) string { return p.Source }) }

// Blank returns the plan of the handout's stubs, with all the tests.
func (a *Assignment) Blank() *Plan {
	return a.plan(func(p *SourceCell) string {
		if p.Role == Answer {
			return p.Released
		}
		return p.Source
	})
}

// Visible returns the plan of the instructor's answers, with the tests that students get.
func (a *Assignment) Visible() *Plan {
	return a.plan(func(p *SourceCell) string {
		if p.Role == Answer {
			return p.Source
		}
		return p.Released
	})
}

func (a *Assignment) plan(code func(*SourceCell) string) *Plan {
	plan := new(Plan)
	for _, p := range a.Cells {
		if p.IsCode() && p.Role != Task {
			plan.Cells = append(plan.Cells, p.planCell(code(p)))
		}
	}
	return plan
}

func (p *SourceCell) planCell(code string) PlanCell {
	name := "cell " + p.ID
	if p.Plain {
		name = fmt.Sprint("the assignment's cell ", p.number)
	}
	return PlanCell{Header: p.Header, Name: name, Code: code}
}

// Match finds the answers in a notebook by their header lines, their metadata,
// or the names that the rules say they define.
func (a *Assignment) Match(nb *notebook.Notebook, rules *verdict.Rules) *Plan {
	return a.MatchFiles([]File{{Notebook: nb}}, rules)
}

// MatchFiles is [Assignment.Match] for a submission in one or more files.
func (a *Assignment) MatchFiles(files []File, rules *verdict.Rules) *Plan {
	m := a.match(files, rules)
	if len(files) > 1 {
		m.joinCycles()
	}
	m.noteChanges(files)
	m.findForeign()
	m.findUnreached()
	m.placeStrays()
	m.findElsewhere()
	m.arrange()
	return m.plan
}

func (a *Assignment) match(files []File, rules *verdict.Rules) *matcher {
	m := &matcher{Assignment: a, rules: rules, answers: map[*SourceCell]*submittedCell{}}
	m.plan = &Plan{Written: map[string][]*notebook.Cell{}, Elsewhere: map[string][]*notebook.Cell{}}
	for file, f := range files {
		for i, c := range f.Cells {
			for _, source := range m.split(c) {
				e := &submittedCell{name: fmt.Sprint("cell ", i+1), file: file, original: c, source: source, isCode: c.Type == notebook.Code}
				if len(files) > 1 {
					e.name += " of " + f.Name
				}
				if e.isCode {
					e.names = Declared(source)
				}
				if e.origin = m.recognise(e, c); !e.isCode {
					e.source = a.reveal(source)
				}
				m.submitted = append(m.submitted, e)
			}
		}
	}
	for _, p := range a.Cells {
		switch p.Role {
		case Answer:
			m.findAnswer(p)
		case Written:
			m.findWritten(p)
		}
	}
	for _, p := range a.Cells {
		if p.Role == Answer && p.IsManual() {
			m.findMarkedCode(p)
		}
	}
	return m
}

type matcher struct {
	*Assignment
	rules     *verdict.Rules
	submitted []*submittedCell
	answers   map[*SourceCell]*submittedCell
	plan      *Plan
}

func (m *matcher) note(format string, args ...any) {
	m.plan.Notes = append(m.plan.Notes, fmt.Sprintf(format, args...))
}

// recognise gives the instructor's cell that a student's came from. The header goes first, since it
// moves with the code.
func (m *matcher) recognise(e *submittedCell, c *notebook.Cell) *SourceCell {
	typed, _ := ParseHeader(e.source)
	stored, _ := c.Metadata["nbgrader"].(map[string]any)
	text := normalize(e.source)
	for _, is := range []func(*SourceCell) bool{
		func(p *SourceCell) bool { return p.ID != "" && p.ID == typed.ID && p.Role == typed.Role },
		func(p *SourceCell) bool { return p.ID != "" && p.ID == stored["grade_id"] },
		func(p *SourceCell) bool {
			return p.Role != Answer && p.Role != Written && text != "" && text == p.normalized
		},
		func(p *SourceCell) bool { return p.Role == Written && c.ID != "" && c.ID == p.original.ID },
	} {
		if i := slices.IndexFunc(m.Cells, func(p *SourceCell) bool { return is(p) && (p.IsCode() == e.isCode || p.Role == Written) }); i >= 0 {
			return m.Cells[i]
		}
	}
	return nil
}

func (m *matcher) copiesOf(p *SourceCell) []*submittedCell {
	return slices.DeleteFunc(slices.Clone(m.submitted), func(e *submittedCell) bool { return e.origin != p })
}

func isBlank(e *submittedCell, p *SourceCell) bool {
	text := normalize(e.source)
	return text == "" || text == p.normalized
}

func (m *matcher) findAnswer(p *SourceCell) {
	copies := m.copiesOf(p)
	if len(copies) > 1 {
		m.note("The answer %s is in %d cells.", p.ID, len(copies))
	}
	var chosen *submittedCell
	for _, e := range copies {
		switch {
		case isBlank(e, p) || chosen != nil && normalize(e.source) == normalize(chosen.source):
			e.ignored = true
		case chosen == nil:
			chosen = e
		default:
			e.origin = nil // it runs as a cell that the student added
		}
	}
	if chosen == nil {
		chosen = m.findByNames(p)
	}
	if chosen == nil && len(copies) > 0 {
		chosen, copies[0].ignored = copies[0], false
	}
	if chosen == nil {
		if m.rules.Defines[p.ID] != nil {
			m.note("No cell holds the answer %s.", p.ID)
		}
		return
	}
	m.answers[p] = chosen
	m.plan.Found++
}

// forMarker returns the cell as the person who marks it sees it: without its header or outputs.
func (e *submittedCell) forMarker(cellType string) *notebook.Cell {
	c := notebook.NewCell(cellType, withoutHeader(e.source))
	c.Attachments = e.original.Attachments
	return c
}

func (m *matcher) findByNames(p *SourceCell) *submittedCell {
	i := slices.IndexFunc(m.submitted, func(e *submittedCell) bool {
		isStudents := e.origin == nil || e.origin.Role == Answer && !isBlank(e, e.origin)
		return isStudents && !e.ignored && m.rules.SpellsAny(m.rules.Defines[p.ID], e.names)
	})
	if i < 0 {
		return nil
	}
	e := m.submitted[i]
	m.note("The answer %s was found in %s, by the names that it defines.", p.ID, e.name)
	if e.mixed = e.origin != nil; !e.mixed {
		e.origin = p
	}
	return e
}

func (m *matcher) noteChanges(files []File) {
	if !slices.ContainsFunc(files, func(f File) bool { return len(f.Cells) > 0 && !isScript(f.Notebook) }) {
		return // a script is not expected to hold the instructor's cells
	}
	if !slices.ContainsFunc(m.submitted, func(e *submittedCell) bool { return e.original.Metadata["nbgrader"] != nil }) {
		m.note("The cells have lost their metadata, so answers were found by their header lines and names.")
	}
	var changed []string
	for _, p := range m.Cells {
		if (p.Role == Test || p.Role == Setup) && !p.Plain && !slices.ContainsFunc(m.copiesOf(p), func(e *submittedCell) bool {
			return isBlank(e, p) || normalize(e.source) == normalize(p.Source)
		}) {
			changed = append(changed, p.ID)
		}
	}
	if changed != nil {
		m.note("The instructor's current version of these cells was used, since the file has another or none: %s.", strings.Join(changed, ", "))
	}
}

// arrange puts everything in the instructor's order. An added cell follows the cell
// that it follows in the submission.
func (m *matcher) arrange() {
	added := map[*SourceCell][]PlanCell{}
	first := slices.IndexFunc(m.Cells, func(p *SourceCell) bool { return p.Role == Answer })
	var anchor *SourceCell
	for _, e := range m.submitted {
		switch {
		case e.origin != nil && e.isCode:
			if anchor = e.origin; e.added != "" {
				at := m.runsAfter(anchor)
				added[at] = append(added[at], PlanCell{Header: Header{Role: Added}, Name: e.name, Code: e.added})
			}
		case e.origin == nil && e.isCode && normalize(e.source) != "":
			at := m.runsAfter(anchor)
			added[at] = append(added[at], PlanCell{Header: Header{Role: Added}, Name: e.name, Code: e.source, Marked: e.partOf != nil})
		}
	}
	placed := map[*submittedCell]bool{}
	for i, p := range m.Cells {
		if i == first {
			m.plan.Cells = append(m.plan.Cells, added[nil]...)
		}
		if e := m.answers[p]; e != nil && !placed[e] {
			cell := p.planCell(e.source)
			if cell.Mixed, placed[e] = e.mixed, true; e.mixed {
				cell.Name = e.name
			}
			m.plan.Cells = append(m.plan.Cells, cell)
		} else if p.Role == Setup || p.Role == Test {
			m.plan.Cells = append(m.plan.Cells, p.planCell(p.Source))
		}
		m.plan.Cells = append(m.plan.Cells, added[p]...)
	}
}

// runsAfter gives the instructor's cell after which to run an added one that follows anchor. If the
// answer above is blank, the cell may be that answer, so it goes before the tests.
func (m *matcher) runsAfter(anchor *SourceCell) *SourceCell {
	if anchor == nil {
		return nil
	}
	for _, p := range slices.Backward(m.Cells[:anchor.number]) {
		if p.Role == Answer {
			if e := m.answers[p]; e == nil || isBlank(e, p) {
				return p
			}
			break
		}
	}
	return anchor
}
