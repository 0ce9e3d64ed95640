package gradebook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// aboutSubmissions lists the students whose grades the instructor should look at, and then what is only good to know.
func (c *class) aboutSubmissions(dir string) (notices, facts []string) {
	var reasons, joined, noFile, apart, unmarked, elsewhere []string
	toReview, unmarkedGrades := map[string][]string{}, 0
	for _, student := range c.students {
		s := student.counted
		if len(s.Unmarked) > 0 && (s.People() > 0 || student.unmatched != "") && !c.isExcused(student) {
			unmarked, unmarkedGrades = append(unmarked, student.label), unmarkedGrades+max(s.People(), 1)
		}
		if s.Score != nil && s.Group == "" && s.OtherFiles != nil && slices.ContainsFunc(c.marks.manual, func(p *assignment.SourceCell) bool {
			return p.Role == assignment.Written && len(s.Written[p.ID]) == 0
		}) {
			elsewhere = append(elsewhere, fmt.Sprintf("%s (%s)", student.label, firstFew(s.OtherFiles)))
		}
		switch {
		case s.Group != "":
			if student.isMarkedApart() {
				apart = append(apart, fmt.Sprintf("%s of %s", student.label, student.group.label))
			}
		case s.File == "":
			noFile = append(noFile, student.label)
		case s.Grade == nil:
			notices = append(notices, fmt.Sprintf("Unreadable, with no score: %s (%s)", student.label, s.Notes[len(s.Notes)-1]))
		case s.Files != nil:
			joined = append(joined, student.label)
		}
		if s.Score == nil {
			continue
		}
		for _, why := range s.Review {
			if toReview[why] == nil {
				reasons = append(reasons, why)
			}
			toReview[why] = append(toReview[why], student.label)
		}
	}
	for _, why := range reasons {
		notices = append(notices, fmt.Sprintf("To review: %s: %s", strings.Join(toReview[why], "; "), why))
	}
	facts = appendList(facts, "Several files, graded as one submission", joined)
	facts = appendList(facts, "Graded by an override, with no file", noFile)
	facts = appendList(facts, "Marked apart from their group", apart)
	notices = appendList(notices, "A written answer is blank, but may be in another file that they handed in", elsewhere)
	if unmarked != nil {
		notices = append(notices, fmt.Sprintf("Not yet marked by hand: %d of the grades (%s), which count only the points so far. Read %s, fill in %s and grade again.",
			unmarkedGrades, firstFew(unmarked), filepath.Join(dir, writtenFile), filepath.Join(dir, MarksFile)))
	}
	return notices, slices.Concat(facts, c.aboutLateness(), c.aboutScaledOverrides())
}

// aboutScaledOverrides shows what --scale makes of each override, which may have been meant as the grade.
func (c *class) aboutScaledOverrides() []string {
	full := verdict.Round(c.marks.automatic + c.marks.byHand)
	if c.policy.Scale == 0 || c.policy.Scale == full {
		return nil
	}
	var scaled []string
	for _, s := range c.students {
		if points := s.counted.Override; points != nil {
			scaled = append(scaled, fmt.Sprintf("%s (%s is %s)", s.label, verdict.Points(*points), verdict.Points(Policy{Scale: c.policy.Scale}.grade(*points, full))))
		}
	}
	return appendList(nil, fmt.Sprintf("An override is in points out of %s, and is then scaled to %s", verdict.Points(full), verdict.Points(c.policy.Scale)), scaled)
}

// isExcused reports whether the sheet excuses everyone who gets a student's grade.
func (c *class) isExcused(s *student) bool {
	return len(s.rows) > 0 && !slices.ContainsFunc(s.rows, func(row *csvedit.Row) bool { return !c.roster.isExcused(row) })
}

// aboutUnusedMarks tells of the rows of marks.csv that give nobody a grade. After a partial download those are most.
func (c *class) aboutUnusedMarks(absent []batch.Trace) (notices []string) {
	var waiting []string
	for _, r := range c.unused {
		name := cmp.Or(r.student, r.id)
		if slices.ContainsFunc(absent, func(e batch.Trace) bool {
			s := &student{Owner: batch.Owner{Student: e.Student, ID: e.ID}}
			return r.names(s) || r.hasID(s)
		}) {
			waiting = append(waiting, name)
		} else {
			notices = append(notices, fmt.Sprintf("%s: line %d has marks for %q, who has no submission here: an override would give them a grade", c.marks.file, r.line, name))
		}
	}
	return appendFew(notices, fmt.Sprintf("Not in this download, so with no grade here; their marks in %s count again with their files", MarksFile), waiting)
}
