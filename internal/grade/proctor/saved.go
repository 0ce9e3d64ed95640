package proctor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/session/magic"
)

// A savedNotebook is the file that the student will hand in. Of a cell's saved text and
// the text that ran, the newer counts: the saved one if the file has been written since the run.
type savedNotebook struct {
	*notebook.Notebook
	name string
	time time.Time
}

// A notebookFile is where the notebook is saved, if the front end says.
type notebookFile struct {
	path string
	info os.FileInfo // when it was last seen
}

// modTime is compared only with itself, since a file server's clock may be wrong.
func (f *notebookFile) modTime() time.Time {
	info, err := os.Stat(f.path)
	if err != nil && f.followRename() {
		info, err = os.Stat(f.path)
	}
	if err != nil {
		return time.Time{}
	}
	f.info = info
	return info.ModTime()
}

// followRename looks for the file under another name, of which a running kernel is not told.
func (f *notebookFile) followRename() bool {
	if f.info == nil {
		return false
	}
	entries, _ := os.ReadDir(filepath.Dir(f.path)) // then it is not found
	for _, e := range entries {
		if info, err := e.Info(); err == nil && os.SameFile(info, f.info) {
			f.path = filepath.Join(filepath.Dir(f.path), e.Name())
			return true
		}
	}
	f.info = nil
	return false
}

// readSaved gives nil unless the file is this notebook's, and knows where the assignment's cells are.
func (o *cellOrder) readSaved() *savedNotebook {
	savedAt := o.file.modTime()
	nb, err := notebook.Read(o.file.path)
	if err != nil {
		return nil
	}
	s := &savedNotebook{nb, filepath.Base(o.file.path), savedAt}
	if !slices.ContainsFunc(o.tests(), func(c *ranCell) bool { return s.index(c) >= 0 }) ||
		slices.ContainsFunc(o.cells, func(c *ranCell) bool { return c.ID != "" && s.index(c) < 0 && !s.isNewerThan(c) }) {
		return nil
	}
	return s
}

func (s *savedNotebook) index(c *ranCell) int {
	return slices.IndexFunc(s.Cells, func(saved *notebook.Cell) bool { return saved.ID == c.frontEndID && saved.ID != "" })
}

func (s *savedNotebook) isNewerThan(c *ranCell) bool {
	return c.frontEndID != "" && !c.fileTime.Equal(s.time)
}

// merge lists the notebook's cells in the file's order, each with its newest text.
// One that is not saved yet follows the cell that ran above it.
func (s *savedNotebook) merge(o *cellOrder) (cells []*ranCell, notes []string) {
	ranks, rank := map[*ranCell]int{}, -1
	var edited []string
	isUnsaved := false
	for _, c := range o.cells {
		code := ""
		if i := s.index(c); i >= 0 {
			if rank = i; s.Cells[i].Type == notebook.Code {
				code = s.Cells[i].Source
			}
		}
		switch {
		case c.isLocked() || code == c.Code:
		case s.isNewerThan(c):
			if c.bearsOnScore() && code != "" {
				edited = append(edited, c.title())
			}
			c = notRun(c.Header, c.Name, code)
		default:
			isUnsaved = isUnsaved || c.bearsOnScore()
		}
		cells, ranks[c] = append(cells, c), rank
	}
	for i, saved := range s.Cells {
		if c := s.neverRun(o, saved, i); c != nil {
			if cells, ranks[c] = append(cells, c), i; c.Role == assignment.Setup {
				notes = append(notes, "The set-up "+c.ID+" has not run since the kernel started or %reset, so the tests here may mislead: run all cells from the top.")
			}
		}
	}
	sortByRank(cells, ranks)

	if edited != nil {
		notes = append(notes, fmt.Sprintf("This score is for the text saved in %s, where these have changed since they ran: %s. Run all cells again.", s.name, strings.Join(edited, ", ")))
	}
	if isUnsaved {
		notes = append(notes, s.name+" does not have your latest changes yet: save it before you hand it in.")
	}
	return cells, append(notes, s.unusableAnswers()...)
}

// unusableAnswers tells of those that can earn nothing as they are saved.
func (s *savedNotebook) unusableAnswers() (notes []string) {
	for _, c := range s.Cells {
		switch header, _ := assignment.ParseHeader(c.Source); {
		case header.Role == assignment.Answer && c.Type != notebook.Code:
			notes = append(notes, fmt.Sprintf("The answer %s is in a %s cell, which is not run. Select it, choose Code in the toolbar, and run it.", header.ID, c.Type))
		case header.Role == assignment.Written && strings.Contains(c.Source, assignment.TextStub):
			notes = append(notes, fmt.Sprintf("In %s, the written answer %q still says %s: replace those words.", s.name, header.ID, assignment.TextStub))
		}
	}
	return notes
}

// neverRun returns a saved cell that the grader would run and this kernel has not, or nil.
func (s *savedNotebook) neverRun(o *cellOrder, saved *notebook.Cell, index int) *ranCell {
	header, _ := assignment.ParseHeader(saved.Source) // a cell with a bad one is the student's own
	deletedAt, isDeleted := o.deleted[saved.ID]
	if saved.Type != notebook.Code || header.Role == assignment.Test || isDeleted && deletedAt.Equal(s.time) ||
		slices.ContainsFunc(o.cells, func(c *ranCell) bool {
			return c.frontEndID == saved.ID || c.ID == header.ID && c.ID != "" && s.index(c) >= 0
		}) {
		return nil
	}
	if header.Role != assignment.Answer && header.Role != assignment.Setup {
		header = assignment.Header{Role: assignment.Added}
	}
	return notRun(header, fmt.Sprintf("the cell in place %d from the top", index+1), saved.Source)
}

// notRun is a cell's saved text, which may do anything.
func notRun(header assignment.Header, name, code string) *ranCell {
	return &ranCell{
		PlanCell: assignment.PlanCell{Header: header, Name: name, Code: code},
		compiled: true, hasEffect: strings.TrimSpace(magic.Strip(code)) != "",
	}
}
