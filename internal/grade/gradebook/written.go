package gradebook

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/show/output"
)

const writtenFile = "written.html"

func manualCells(a *assignment.Assignment) []*assignment.SourceCell {
	return slices.DeleteFunc(slices.Clone(a.Cells), func(p *assignment.SourceCell) bool { return !p.IsManual() })
}

type question struct {
	*assignment.SourceCell
	Prompt  *notebook.Cell
	Answers []answer
}

type answer struct {
	*batch.Submission
	Label  string              // what the sheet adds to their name
	Others []*batch.Submission // that do not count, and answer differently
	Prose  []*notebook.Cell    // typed elsewhere, in any of their submissions
	Drawn  batch.CellRun       // with only its figures, on which the answer may comment

	Lateness   string // what marking it costs, if it is from a late file
	IsOutdated bool   // its mark was given for another answer
}

// otherAnswers returns a submission for each answer to a part that is not the one that counts.
func (s *student) otherAnswers(id string) (others []*batch.Submission) {
	for _, v := range s.allVersions() {
		same := func(shown *batch.Submission) bool { return !answersOtherwise(v, shown, id) }
		if !same(s.counted) && !slices.ContainsFunc(others, same) {
			others = append(others, v)
		}
	}
	return others
}

// answersAbove returns the ids of the answers in code between a written one and the one before.
func answersAbove(a *assignment.Assignment, p *assignment.SourceCell) (ids []string) {
	if p.Role != assignment.Written {
		return nil
	}
	for _, c := range a.Cells[:slices.Index(a.Cells, p)] {
		switch c.Role {
		case assignment.Written:
			ids = nil
		case assignment.Answer:
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// lastFigures returns the figures of the last cell that drew any, among some answers and the cells added below them.
func lastFigures(s *batch.Submission, ids []string) (last batch.CellRun, err error) {
	if ids == nil || s.Record == "" {
		return last, nil
	}
	record, err := batch.ReadRecord(s.Record)
	if err != nil {
		return last, err
	}
	isWanted := false
	for _, c := range s.Code {
		if c.Role == assignment.Answer {
			isWanted = slices.Contains(ids, c.ID)
		}
		if i := slices.IndexFunc(record.Cells, func(run batch.CellRun) bool { return run.Name == c.Name }); isWanted && i >= 0 {
			if figures := slices.DeleteFunc(record.Cells[i].Outputs, func(o notebook.Output) bool { return !isFigure(o) }); len(figures) > 0 {
				last = batch.CellRun{Name: c.Name, Outputs: figures}
			}
		}
	}
	return last, nil
}

var signsAsMarkup = regexp.MustCompile(`\w<\pL|\w\*\w`)

// mayLoseSigns reports whether a cell has arithmetic, such as a<b or 2*3*4, that Markdown can take for a tag or for emphasis.
func mayLoseSigns(c *notebook.Cell) bool {
	return c.Type == notebook.Markdown && signsAsMarkup.MatchString(c.Source)
}

func isFigure(o notebook.Output) bool {
	return slices.ContainsFunc([]string{output.PNG, output.JPEG, output.SVG}, func(mime string) bool { return o.Bundle.Form(mime) != "" })
}

// writeAnswers writes the page of answers that a person marks, if there are any.
func writeAnswers(a *assignment.Assignment, class []*student, dir string) error {
	var questions []question
	for _, p := range manualCells(a) {
		q := question{SourceCell: p, Prompt: a.Prompt(p)}
		for _, s := range class {
			if s.versions == nil && !s.answersApart(p.ID) {
				continue
			}
			own := answer{Submission: s.counted, Label: wordIf(s.label != s.Student, strings.TrimPrefix(s.label, s.Student+" ")), Others: s.otherAnswers(p.ID), Lateness: s.lateAnswers[p.ID]}
			own.IsOutdated = hasChanged(s.counted, p.ID) || s.inheritsOtherMark(p.ID)
			for _, v := range s.allVersions() {
				for _, c := range v.Elsewhere[p.ID] {
					if !slices.ContainsFunc(own.Prose, func(shown *notebook.Cell) bool { return reflect.DeepEqual(shown, c) }) {
						own.Prose = append(own.Prose, c)
					}
				}
			}
			var err error
			if own.Drawn, err = lastFigures(s.counted, answersAbove(a, p)); err != nil {
				return err
			}
			q.Answers = append(q.Answers, own)
		}
		questions = append(questions, q)
	}
	if questions == nil {
		return nil
	}
	return writePage(filepath.Join(dir, writtenFile), "written.html", a.Title+": written answers", map[string]any{"Title": a.Title, "Questions": questions})
}
