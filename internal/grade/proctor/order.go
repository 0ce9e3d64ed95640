package proctor

import (
	"cmp"
	"go/token"
	"slices"
	"time"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/cell"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A ranCell is the latest run of one of a notebook's cells.
type ranCell struct {
	assignment.PlanCell
	frontEndID string    // empty if the front end gives none
	fileTime   time.Time // of the notebook's file when the cell ran
	declared   []string
	compiled   bool
	hasEffect  bool     // it declared, imported, wrote or plotted something
	twin       *ranCell // of an answer: another cell with its header, which ran earlier

	// Of a test:
	graded   []string // the student's names that it asked about
	score    float64
	outdated bool // one of them has changed since
}

func newRanCell(header assignment.Header, c session.Cell) *ranCell {
	ran := &ranCell{PlanCell: assignment.PlanCell{Header: header, Name: c.Name, Code: c.Code}, frontEndID: c.ID}
	for _, item := range cell.Outline(magic.Strip(c.Code)) {
		ran.hasEffect = ran.hasEffect || item.Keyword != token.ILLEGAL
		if item.Keyword != token.IMPORT {
			ran.declared = append(ran.declared, item.Names...)
		}
	}
	return ran
}

// isRunOf reports whether c is a later run of the same cell as old. Without
// headers or ids, that can only be guessed.
func (c *ranCell) isRunOf(old *ranCell) bool {
	switch {
	case c.ID != "" && c.ID == old.ID:
		return true
	case c.frontEndID != "" && old.frontEndID != "":
		return c.frontEndID == old.frontEndID
	}
	return c.ID == old.ID && (c.Code == old.Code || c.declared != nil && slices.Equal(c.declared, old.declared))
}

// isUntracked reports whether c is an added cell whose deletion the front end would not report.
func (c *ranCell) isUntracked() bool { return c.Role == assignment.Added && c.frontEndID == "" }

// title names a cell as the grader would, if it has a header.
func (c *ranCell) title() string {
	if c.ID != "" {
		return "cell " + c.ID
	}
	return c.Name
}

func (c *ranCell) bearsOnScore() bool { return c.Role != assignment.Added || c.compiled && c.hasEffect }

func (c *ranCell) isLocked() bool { return c.Role == assignment.Setup || c.Role == assignment.Test }

// uses reports whether the cell mentions one of the names without declaring it.
func (c *ranCell) uses(names []string) bool {
	for _, item := range cell.Outline(magic.Strip(c.Code)) {
		for _, ref := range cell.Free(item.Node) {
			if slices.Contains(names, ref.Ident.Name) && !slices.Contains(c.declared, ref.Ident.Name) {
				return true
			}
		}
	}
	return false
}

// A cellOrder works out what a notebook holds from the cells that are run,
// since a kernel is sent one cell at a time and the saved file may be minutes old.
type cellOrder struct {
	file    *notebookFile
	cells   []*ranCell
	last    *ranCell             // the cell that ran last
	deleted map[string]time.Time // by the front end's id: the file's time when the cell was deleted
}

// add enters a run. A cell keeps its place once it has worked there.
func (o *cellOrder) add(c *ranCell) {
	const maxCells = 1000
	defer func() { o.last = c }()
	c.fileTime = o.file.modTime()
	afterLast := len(o.cells)
	if i := slices.Index(o.cells, o.last); i >= 0 {
		afterLast = i + 1
	}
	i := slices.IndexFunc(o.cells, c.isRunOf)
	if i < 0 {
		at := len(o.cells)
		if c.Role == assignment.Added {
			at = afterLast
		}
		o.cells = slices.Insert(o.cells, at, c)
		if oldest := slices.IndexFunc(o.cells, func(c *ranCell) bool { return c.Role == assignment.Added }); len(o.cells) > maxCells && oldest >= 0 {
			o.cells = slices.Delete(o.cells, oldest, oldest+1)
		}
		return
	}
	old := o.cells[i]
	o.cells[i], c.twin = c, old.twin
	if c.Role == assignment.Answer && c.frontEndID != "" && old.frontEndID != "" && c.frontEndID != old.frontEndID {
		c.twin, old.twin = old, nil
	}
	// It was first run too early if it works better after a cell that is listed below it.
	if improved := c.score > old.score || c.compiled && !old.compiled; improved && afterLast > i+1 {
		o.cells = slices.Delete(slices.Insert(o.cells, afterLast, c), i, i+1)
	}
	c.compiled = c.compiled || old.compiled
}

// remove forgets the cells that the front end has deleted.
func (o *cellOrder) remove(frontEndIDs []string) {
	for _, id := range frontEndIDs {
		o.deleted[id] = o.file.modTime()
	}
	for i, c := range o.cells {
		if c.twin != nil && slices.Contains(frontEndIDs, c.twin.frontEndID) {
			c.twin = nil
		} else if c.twin != nil && slices.Contains(frontEndIDs, c.frontEndID) {
			o.cells[i] = c.twin
		}
	}
	o.cells = slices.DeleteFunc(o.cells, func(c *ranCell) bool {
		return !c.isLocked() && slices.Contains(frontEndIDs, c.frontEndID)
	})
}

func (o *cellOrder) tests() []*ranCell {
	return slices.DeleteFunc(slices.Clone(o.cells), func(c *ranCell) bool { return c.Role != assignment.Test })
}

// testOf returns the test cell of a check, or a blank one if it has none.
func (o *cellOrder) testOf(check verdict.Check) *ranCell {
	if i := slices.IndexFunc(o.cells, func(c *ranCell) bool { return c.Role == assignment.Test && c.ID == check.Test }); i >= 0 {
		return o.cells[i]
	}
	return new(ranCell)
}

// isGraded reports whether a test has asked about a name.
func (o *cellOrder) isGraded(name string) bool {
	return slices.ContainsFunc(o.cells, func(c *ranCell) bool { return slices.Contains(c.graded, name) })
}

// plan lists the cells that can bear on the score, from the top of the notebook,
// and says how what is handed in may differ from them.
func (o *cellOrder) plan(rules *verdict.Rules) (plan []assignment.PlanCell, notes []string) {
	var cells []*ranCell
	if saved := o.readSaved(); saved != nil {
		cells, notes = saved.merge(o)
	} else {
		cells, notes = o.guess(rules)
	}
	for _, c := range cells {
		if c.bearsOnScore() {
			plan = append(plan, c.PlanCell)
			plan[len(plan)-1].Name = c.title()
		}
	}
	return plan, notes
}

// guess does without the file: it orders the cells by the set-up's answers, or else by their runs.
func (o *cellOrder) guess(rules *verdict.Rules) (cells []*ranCell, notes []string) {
	if cells = slices.Clone(o.cells); o.followsSetup(rules) {
		sortByRank(cells, answerRanks(cells, rules))
	}
	if len(o.tests()) > 0 && !slices.ContainsFunc(cells, func(c *ranCell) bool { return c.Role == assignment.Setup }) {
		notes = append(notes, "No set-up cell has run since the kernel started or %reset. If the notebook has one, this score may be wrong: run all cells from the top.")
	}
	return cells, append(notes, "This score is for your cells as they last ran, not for later edits.")
}

func sortByRank(cells []*ranCell, ranks map[*ranCell]int) {
	slices.SortStableFunc(cells, func(a, b *ranCell) int { return cmp.Compare(ranks[a], ranks[b]) })
}

// followsSetup reports whether the set-up may have listed the answers in the
// notebook's order. It has not if one needs a required name of a later one.
func (o *cellOrder) followsSetup(rules *verdict.Rules) bool {
	for _, c := range o.cells {
		if i := slices.Index(rules.Answers, c.ID); i >= 0 && slices.ContainsFunc(rules.Answers[i+1:], func(id string) bool { return c.uses(rules.Defines[id]) }) {
			return false
		}
	}
	return true
}

// answerRanks numbers the answers as the set-up lists them. Other cells go with
// the answer above them, but a test goes after all the answers that it grades,
// and an answer that is not listed after those that it uses.
func answerRanks(cells []*ranCell, rules *verdict.Rules) map[*ranCell]int {
	ranks, rank := map[*ranCell]int{}, -1
	for _, c := range cells {
		if i := slices.Index(rules.Answers, c.ID); i >= 0 {
			rank = 2 * i
		}
		ranks[c] = rank
		for i, id := range rules.Answers {
			grades := slices.ContainsFunc(rules.Defines[id], func(name string) bool { return slices.Contains(c.graded, name) })
			if 2*i > rank && (grades || c.Role == assignment.Answer && !slices.Contains(rules.Answers, c.ID) && c.uses(rules.Defines[id])) {
				ranks[c] = 2*i + 1
			}
		}
	}
	return ranks
}
