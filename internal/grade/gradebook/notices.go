package gradebook

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// aboutSubmissions lists the students whose grades the instructor should look at.
func (c *class) aboutSubmissions(dir string) (notices []string) {
	var reasons, joined, noFile, apart, unmarked, elsewhere []string
	toReview := map[string][]string{}
	for _, student := range c.students {
		s := student.counted
		if len(s.Unmarked) > 0 && (s.People() > 0 || student.unmatched != "") && !c.isExcused(student) {
			unmarked = append(unmarked, s.Student)
		}
		if s.Score != nil && s.Group == "" && s.OtherFiles != nil && slices.ContainsFunc(c.marks.manual, func(p *assignment.SourceCell) bool {
			return p.Role == assignment.Written && len(s.Written[p.ID]) == 0
		}) {
			elsewhere = append(elsewhere, fmt.Sprintf("%s (%s)", s.Student, firstFew(s.OtherFiles)))
		}
		switch {
		case s.Group != "":
			if student.isMarkedApart() {
				apart = append(apart, fmt.Sprintf("%s of %s", s.Student, s.Group))
			}
		case s.File == "":
			noFile = append(noFile, s.Student)
		case s.Grade == nil:
			notices = append(notices, fmt.Sprintf("Unreadable, with no score: %s (%s)", s.Student, s.Notes[len(s.Notes)-1]))
		case s.Files != nil:
			joined = append(joined, s.Student)
		}
		if s.Score == nil {
			continue
		}
		for _, why := range s.Review {
			if toReview[why] == nil {
				reasons = append(reasons, why)
			}
			toReview[why] = append(toReview[why], s.Student)
		}
	}
	for _, why := range reasons {
		notices = append(notices, fmt.Sprintf("To review: %s: %s", strings.Join(toReview[why], "; "), why))
	}
	notices = appendList(notices, "Several files, graded as one submission", joined)
	notices = appendList(notices, "Graded by an override, with no file", noFile)
	notices = appendList(notices, "Marked apart from their group", apart)
	notices = append(notices, c.aboutLateness()...)
	notices = appendList(notices, "A written answer is blank, but may be in another file that they handed in", elsewhere)
	if unmarked != nil {
		notices = append(notices, fmt.Sprintf("Not yet marked by hand: %d of the grades (%s), which count only the points so far. Read %s, fill in %s and grade again.",
			len(unmarked), firstFew(unmarked), filepath.Join(dir, writtenFile), filepath.Join(dir, MarksFile)))
	}
	return notices
}

// isExcused reports whether the sheet excuses everyone who gets a student's grade.
func (c *class) isExcused(s *student) bool {
	return len(s.rows) > 0 && !slices.ContainsFunc(s.rows, func(row *csvedit.Row) bool { return !c.roster.isExcused(row) })
}

// firstFew shortens a list that may be long.
func firstFew(names []string) string {
	const most = 10
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], "; "), len(names)-most)
	}
	return strings.Join(names, "; ")
}

func (c *class) aboutLateness() (notices []string) {
	var penalised, waived, overridden, free, spared []string
	for _, student := range c.students {
		switch s := student.counted; {
		case !s.Late && student.hasLateFile():
			spared = append(spared, s.Student)
		case !s.Late:
		case s.LatePenalty > 0:
			penalised = append(penalised, fmt.Sprintf("%s (%s, −%s)", s.Student, lateness(s), verdict.Points(s.LatePenalty)))
		case s.DaysLate != nil && *s.DaysLate == 0:
			waived = append(waived, s.Student)
		case s.Override != nil && c.policy.Late.amount > 0:
			overridden = append(overridden, s.Student)
		default:
			free = append(free, s.Student)
		}
	}
	notices = appendList(notices, "Late, with the penalty taken", penalised)
	notices = appendList(notices, "Late, with the penalty waived", waived)
	notices = appendList(notices, "Late, with no penalty taken from the override", overridden)
	notices = appendList(notices, "Late, with no penalty taken", free)
	notices = appendList(notices, "Late with a file, but graded on those that came on time", spared)
	notices = appendList(notices, fmt.Sprintf("Groups whose members are not equally late, where the least counts unless %s in %s says otherwise", daysLateColumn, MarksFile), c.partlyLate)
	if notices == nil && c.policy.Late.amount > 0 {
		notices = append(notices, fmt.Sprintf("--late-penalty took nothing: no work is known to be late. That is read from Canvas's file names, "+
			"an English Moodle worksheet, and %s in %s.", daysLateColumn, MarksFile))
	}
	return notices
}
