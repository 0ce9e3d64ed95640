package gradebook

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

const feedbackDir = "feedback"

// nameFeedback gives each submission a page of its own, also where file names ignore case.
func nameFeedback(results *batch.Results) {
	taken := map[string]bool{}
	for _, s := range results.Submissions {
		name := fileName(s.Student)
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", fileName(s.Student), n)
		}
		taken[strings.ToLower(name)], s.Feedback = true, path.Join(feedbackDir, name+".html")
	}
}

// writeFeedback writes the students' pages, which show nothing of the tests but their verdicts.
func writeFeedback(a *assignment.Assignment, class []*student, results *batch.Results, dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, feedbackDir), 0o755); err != nil {
		return err
	}
	owners := map[*batch.Submission]*student{}
	for _, s := range class {
		owners[s.counted] = s
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range results.Submissions {
		group.Go(func() (err error) {
			view := struct {
				*batch.Submission
				Label              string // their name in the sheet
				Assignment         *assignment.Assignment
				Results            *batch.Results
				Run                *batch.Record
				Manual             []*assignment.SourceCell
				Others             map[string][]*batch.Submission // by id, the files that answer otherwise
				HasBlocked         bool
				IsOwnWork, IsApart bool // of a member of a group
			}{Submission: s, Label: s.Student, Assignment: a, Results: results, Manual: manualCells(a), Others: map[string][]*batch.Submission{}}
			view.HasBlocked = slices.ContainsFunc(s.Checks, func(c verdict.Check) bool { return c.Status == verdict.Blocked })
			if s.Record != "" {
				if view.Run, err = batch.ReadRecord(s.Record); err != nil {
					return err
				}
			}
			if owner := owners[s]; owner != nil {
				view.Label, view.IsOwnWork, view.IsApart = owner.label, slices.Contains(owner.versions, owner.chosen), owner.isMarkedApart()
				for _, p := range view.Manual {
					view.Others[p.ID] = owner.otherAnswers(p.ID)
				}
				if view.Run != nil {
					view.Run.Cells = slices.DeleteFunc(view.Run.Cells, owner.isReplacedStub)
				}
			}
			return writePage(filepath.Join(dir, s.Feedback), "feedback.html", a.Title+": "+view.Label, view)
		})
	}
	return group.Wait()
}

// isReplacedStub reports whether a cell is a blank answer in whose place one from another file is marked.
func (s *student) isReplacedStub(run batch.CellRun) bool {
	return slices.ContainsFunc(s.chosen.Code, func(c assignment.PlanCell) bool {
		return c.Name == run.Name && len(s.chosen.Written[c.ID]) == 0 && len(s.counted.Written[c.ID]) > 0
	})
}

// fileName turns a student's name into one that every file system takes.
func fileName(student string) string {
	const mostBytes = 120
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '-' {
			return r
		}
		return '_'
	}, student)
	name = strings.ToValidUTF8(name[:min(len(name), mostBytes)], "")
	reserved := strings.Contains(" CON PRN AUX NUL COM LPT ", " "+strings.ToUpper(strings.TrimRight(name, "0123456789"))+" ")
	if name == "" || name[0] == '-' || reserved {
		return "_" + name
	}
	return name
}
