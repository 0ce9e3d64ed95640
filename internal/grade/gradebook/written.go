package gradebook

import (
	"path/filepath"
	"reflect"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/notebook/page"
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
	Others []*batch.Submission // that do not count, and answer differently
	Prose  []*notebook.Cell    // typed elsewhere, in any of their submissions
}

// answersOtherwise reports whether v answers a part, and not as another submission does, to the marker's eye.
func answersOtherwise(v, other *batch.Submission, id string) bool {
	return len(v.Written[id]) > 0 && !slices.EqualFunc(v.Written[id], other.Written[id], func(a, b *notebook.Cell) bool { return page.Cell(a) == page.Cell(b) })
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

// writeAnswers writes the page of answers that a person marks, if there are any.
func writeAnswers(a *assignment.Assignment, class []*student, dir string) error {
	var questions []question
	for _, p := range manualCells(a) {
		q := question{SourceCell: p, Prompt: a.Prompt(p)}
		for _, s := range class {
			if s.versions == nil {
				continue
			}
			own := answer{Submission: s.counted, Others: s.otherAnswers(p.ID)}
			for _, v := range s.versions {
				for _, c := range v.Elsewhere[p.ID] {
					if !slices.ContainsFunc(own.Prose, func(shown *notebook.Cell) bool { return reflect.DeepEqual(shown, c) }) {
						own.Prose = append(own.Prose, c)
					}
				}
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
