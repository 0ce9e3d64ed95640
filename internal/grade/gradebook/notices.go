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
			spared = append(spared, student.label)
		case !s.Late:
		case s.LatePenalty > 0:
			penalised = append(penalised, fmt.Sprintf("%s (%s, −%s%s)", student.label, lateness(s.DaysLate), verdict.Points(s.LatePenalty), quoteMoodle(student.countedDate())))
		case s.DaysLate != nil && *s.DaysLate == 0:
			waived = append(waived, student.label)
		case s.Override != nil && c.policy.Late.amount > 0:
			overridden = append(overridden, student.label)
		default:
			free = append(free, student.label)
		}
	}
	notices = appendList(notices, "Late, with the penalty taken", penalised)
	notices = appendList(notices, "Late, with the penalty waived", waived)
	notices = appendList(notices, "Late, with no penalty taken from the override", overridden)
	notices = appendList(notices, "Late, with no penalty taken", free)
	notices = appendList(notices, "Late with a file, but the code that counts came on time", spared)
	notices = appendList(notices, fmt.Sprintf("Groups whose members are not equally late, where the least counts unless %s in %s says otherwise", daysLateColumn, MarksFile), c.partlyLate)
	notices = appendList(notices, "Earlier uploads, dated by the worksheet of an earlier run", c.recalled)
	if notices == nil && c.policy.Late.amount > 0 {
		notices = append(notices, fmt.Sprintf("--late-penalty took nothing: no work is known to be late. That is read from Canvas's file names, "+
			"an English Moodle worksheet, and %s in %s.", daysLateColumn, MarksFile))
	}
	return notices
}
