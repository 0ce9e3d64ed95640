// Package gradebook takes a class from automatic scores to grades: it merges the
// instructor's marks, fills in the course site's sheet, and writes the tables and pages.
package gradebook

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/textfile"
)

// The files that every folder of results has.
const (
	resultsFile = "results.json"
	tableFile   = "grades.csv"
	// The table's name when the course site's sheet has taken the usual one.
	otherTableFile = "salvo-grades.csv"
)

// Options say how points become grades, and where those go. The zero value is ready.
type Options struct {
	Policy
	Sheet  string // the course site's grade sheet
	Column string // its column to fill in
	Groups string // Canvas's list of who is in which group
}

// A Book is one folder of results.
type Book struct {
	Sheet string // the file that the filled sheet goes to
	Table string // the name of the table of grades

	dir     string
	policy  Policy
	roster  *Roster // nil without a sheet
	notices []string
}

// Open checks what it can before any grading is done.
func Open(dir string, o Options) (b *Book, err error) {
	b = &Book{dir: dir, policy: o.Policy, Table: tableFile}
	if o.Sheet == "" {
		return b, nil
	}
	name := filepath.Base(o.Sheet)
	b.Sheet = filepath.Join(dir, name)
	if strings.EqualFold(name, MarksFile) {
		return nil, fmt.Errorf("%s: rename it, since %s is where manual marks are kept", o.Sheet, b.Sheet)
	}
	if strings.EqualFold(name, b.Table) {
		b.Table = otherTableFile
	}
	from, _ := os.Stat(o.Sheet)
	if to, err := os.Stat(b.Sheet); err == nil && os.SameFile(from, to) {
		return nil, fmt.Errorf("%s: the filled sheet would replace it; keep the download outside %s", o.Sheet, dir)
	}
	if b.roster, err = ReadRoster(o.Sheet, o.Column); err == nil && o.Groups != "" {
		err = b.roster.ReadGroups(o.Groups)
	}
	return b, err
}

// Identify uses the sheet, if there is one, to tell whose each file is.
func (b *Book) Identify(files *batch.Collection) {
	switch {
	case b.roster == nil:
	case b.roster.group >= 0:
		list, notices := b.roster.groupFolders(files.Folders())
		b.notices = append(files.Identify(list), notices...)
	default:
		b.notices = files.Identify(b.roster.lookup)
	}
}

// Check finds a fault in the marks sheet, which is better known before a long run than after.
func (b *Book) Check(g *batch.Grader) error {
	_, err := ReadMarks(filepath.Join(b.dir, MarksFile), g)
	return err
}

// Write works out the grades, puts them and the notices in results, and writes every
// file. It returns how many grades went into the sheet.
func (b *Book) Write(ctx context.Context, g *batch.Grader, results *batch.Results) (filled int, err error) {
	marks, err := ReadMarks(filepath.Join(b.dir, MarksFile), g)
	if err != nil {
		return 0, err
	}
	earlier := b.earlierResults()
	c, err := newClass(results, earlier, marks, b.roster, b.policy)
	if err != nil {
		return 0, err
	}
	if err := marks.extend(c.studentsWhere(func(s *student) bool { return s.marks == nil }), b.policy, c.askedDownloads); err != nil {
		return 0, err
	}
	nameFeedback(results)
	known := traces(earlier)
	c.noteChangedWork(known)
	results.Absent = c.carryOver(known)
	aboutEarlier, err := b.clearEarlier(c, earlier, results)
	if err != nil {
		return 0, err
	}
	var aboutSheet, sheetFacts []string
	if b.roster != nil {
		var data []byte
		if data, filled, aboutSheet, sheetFacts = b.roster.fill(c.students, c.rowsOf(results.Absent), results); b.roster.site == batch.Moodle && filled > 0 {
			sheetFacts = append(sheetFacts, secondUpload)
		}
		if err := textfile.Write(b.Sheet, data); err != nil {
			return 0, err
		}
	}
	aboutCode, err := writeCode(g.Assignment, c.students, b.dir)
	if err != nil {
		return 0, err
	}
	aboutWork, workFacts := c.aboutSubmissions(b.dir)
	toReview := slices.Concat(b.notices, c.aboutOldWorksheet(), aboutWork, c.notices, c.aboutUnusedMarks(results.Absent), aboutSheet, aboutEarlier, aboutCode, sameAnswers(g.Assignment, c.students, b.roster))
	results.Notices = slices.Concat(toReview, workFacts, sheetFacts, c.aboutNewGrades(earlier))
	if err := writeFeedback(g.Assignment, c.students, results, b.dir); err != nil {
		return 0, err
	}
	if err := textfile.Write(filepath.Join(b.dir, b.Table), table(g.Rubric, results)); err != nil {
		return 0, err
	}
	if err := batch.WriteJSON(filepath.Join(b.dir, resultsFile), results); err != nil {
		return 0, err
	}
	if err := writeClassPages(ctx, g, results, c.labels(), len(toReview), b.dir); err != nil {
		return 0, err
	}
	return filled, writeAnswers(g.Assignment, c.students, b.dir)
}

const secondUpload = "If you have uploaded this worksheet before, Moodle skips every row that it changed then: " +
	`tick "Allow updating records that have been modified more recently", or grade with a new download.`
