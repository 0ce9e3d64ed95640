// Package batch grades submissions against an assignment, each in a confined
// worker of its own, and keeps a record of each run.
package batch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/internal/worker/confine"
)

// Format is the version of results.json and of the records beside it.
const Format = 1

// Results is the content of results.json.
type Results struct {
	Format      int            `json:"format"`
	Assignment  string         `json:"assignment"`
	Seed        uint64         `json:"seed"`
	Scale       float64        `json:"scale,omitempty"`        // the grade that full marks are
	Cap         float64        `json:"cap,omitempty"`          // the highest grade
	OutOf       float64        `json:"out_of"`                 // the grade that full marks are, with or without a scale
	LatePenalty string         `json:"late_penalty,omitempty"` // as the instructor gave it
	Sheets      []string       `json:"sheets"`                 // the filled sheets in the folder, which hold these grades
	Confinement confine.Report `json:"confinement"`
	Notices     []string       `json:"notices,omitempty"` // what the instructor should know before the grades go out
	Submissions []*Submission  `json:"submissions"`
	Absent      []Trace        `json:"absent,omitempty"` // those whose files were in an earlier run, and are not in this one
	// Dated has what Moodle's worksheets have said in any run, by a student's id, and by a group's name and its members' ids.
	Dated map[string][]Dated `json:"dated,omitempty"`
}

// A Trace is what later runs need to know of a student's last [Submission].
type Trace struct {
	Student     string            `json:"student"`
	ID          string            `json:"id,omitempty"`
	Members     []string          `json:"members,omitzero"`
	Group       string            `json:"group,omitempty"`
	Work        map[string]string `json:"work"`
	AllWork     string            `json:"all_work,omitempty"`
	Marked      *Marked           `json:"marked,omitempty"`
	Provisional []float64         `json:"provisional,omitempty"`
}

// Dated is what a worksheet said of a student's last [Upload].
type Dated struct {
	Upload    string  `json:"upload"`             // its digest
	Download  string  `json:"download,omitempty"` // the id of the one that held it
	Time      string  `json:"time"`               // as the worksheet wrote it
	DaysLate  float64 `json:"days_late"`
	Words     string  `json:"words,omitempty"`     // for the lateness, if they leave out the part of a day
	Extension string  `json:"extension,omitempty"` // as the worksheet wrote it
	Draft     bool    `json:"draft,omitempty"`     // then the time is not that of handing in
}

// Grades returns a grade for each person who has one, and how many people there are.
func (r *Results) Grades() (grades []float64, people int) {
	for _, s := range r.Submissions {
		if people += s.People(); s.Grade != nil {
			grades = append(grades, slices.Repeat([]float64{*s.Grade}, s.People())...)
		}
	}
	return grades, people
}

// Status says whether a submission has a score.
type Status string

// The statuses of a submission.
const (
	Graded     Status = "graded"
	Unreadable Status = "unreadable"
	NoFile     Status = "no_file" // the instructor graded work that was handed in some other way
)

// A Submission is one student's result.
type Submission struct {
	Owner
	File         string          `json:"file"`
	Files        []string        `json:"files,omitempty"`       // all of them, if there are several
	OtherFiles   []string        `json:"other_files,omitempty"` // that are not graded, but may hold a written answer
	LateFiles    []string        `json:"-"`                     // those of OtherFiles that came late
	Members      []string        `json:"members,omitempty"`     // of a group: those who get this grade
	Group        string          `json:"group,omitempty"`       // of a member with marks of their own
	Status       Status          `json:"status"`
	Score        *float64        `json:"score"`         // of the automatic points; nil unless Graded
	MaxScore     float64         `json:"max_score"`     // the automatic points
	ManualPoints float64         `json:"manual_points"` // that a person can give
	Notes        []string        `json:"notes"`
	Review       []string        `json:"review,omitempty"` // why a person should look before the grade goes out
	Checks       []verdict.Check `json:"checks"`
	Feedback     string          `json:"feedback,omitempty"` // the page, from the results' folder
	// Superseded is set if another file of the same student counts instead.
	Superseded bool `json:"superseded,omitempty"`
	// Work has a digest of the code and of each written answer, by which a later run knows that they changed.
	Work map[string]string `json:"work"`
	// AllWork is a digest of the work in all of the student's submissions, whichever counts.
	AllWork string `json:"all_work,omitempty"`
	// Provisional has the grades that this and earlier runs gave while a part had no mark.
	Provisional []float64 `json:"provisional,omitempty"`
	Marking

	Uploads []Upload `json:"-"` // all of its student's, oldest first
	Undated bool     `json:"-"` // nothing says when it came, so it is taken to be as late as the next of them

	Written   map[string][]*notebook.Cell `json:"-"` // by id, the answers that a person marks
	Elsewhere map[string][]*notebook.Cell `json:"-"` // by id, what else may be part of such an answer
	Code      []assignment.PlanCell       `json:"-"` // the student's own cells
	Record    string                      `json:"-"` // the file that holds its [Record], if it was graded in a batch
}

// People returns how many get the submission's grade.
func (s *Submission) People() int {
	switch {
	case s.Superseded:
		return 0
	case s.Members != nil:
		return len(s.Members)
	}
	return 1
}

// FileList names the submission's files.
func (s *Submission) FileList() string { return cmp.Or(strings.Join(s.Files, " + "), s.File) }

// Marking is what the instructor has added to the automatic score.
type Marking struct {
	Marks       map[string]float64 `json:"marks,omitempty"`        // by the id of a cell that a person marks
	ManualScore *float64           `json:"manual_score,omitempty"` // their sum, if there are any
	Unmarked    []string           `json:"unmarked,omitempty"`     // the cells that still lack a mark
	Overrides   map[string]float64 `json:"overrides,omitempty"`    // by check id
	Override    *float64           `json:"override,omitempty"`     // of the total
	DaysLate    *float64           `json:"days_late,omitempty"`    // if they are known; 0 if the penalty is waived
	LatePenalty float64            `json:"late_penalty,omitempty"` // the points taken
	Adjust      float64            `json:"adjust,omitempty"`       // the points added last
	Remarks     string             `json:"remarks,omitempty"`
	Marked      *Marked            `json:"marked,omitempty"`
	Total       *float64           `json:"total"` // of all points; nil if there is no grade
	Grade       *float64           `json:"grade"` // Total after any scale and cap
}

// Marked tells what work a row of marks was given to.
type Marked struct {
	Row  string            `json:"row"` // a digest of the row
	Work map[string]string `json:"work"`
}

// A Record is all that came of running one submission. It depends only on the code
// that was run, so it is reused when the same code is graded.
type Record struct {
	Format      int             `json:"format"`
	Checks      []verdict.Check `json:"checks"` // with their pictures
	Cells       []CellRun       `json:"cells"`
	Notes       []string        `json:"notes"`
	Review      []string        `json:"review"`
	Confinement confine.Report  `json:"confinement"`
	TimedOut    float64         `json:"timed_out,omitempty"` // the limit in seconds, if something ran into it
}

func (r *Record) isFull() bool {
	score, most := verdict.Total(r.Checks)
	return score == most
}

func (r *Record) beats(other *Record) bool {
	score, _ := verdict.Total(r.Checks)
	others, _ := verdict.Total(other.Checks)
	return score > others
}

// A CellRun is one of the student's cells as it ran.
type CellRun struct {
	Name    string            `json:"name"`
	Code    string            `json:"code"`
	Outputs []notebook.Output `json:"outputs"`
}
