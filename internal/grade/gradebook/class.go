package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A class is the students of one run, on their way to grades.
type class struct {
	students []*student
	roster   *Roster // nil without a sheet
	marks    *Marks
	policy   Policy
	notices  []string

	partlyLate []string   // groups whose members are late by different times
	unused     []*markRow // with marks for someone who has no submission

	dated          map[string][]batch.Dated // as in the results
	askedDownloads []string                 // on whose lateness someone's total depends
	recalled       []string                 // students whose totals rest on what is in dated
}

// newClass works out every student's grade, and lists the submissions in results anew:
// each student's that counts, and then those that do not.
func newClass(results, earlier *batch.Results, marks *Marks, roster *Roster, policy Policy) (*class, error) {
	c := &class{roster: roster, marks: marks, policy: policy, notices: marks.notices, dated: map[string][]batch.Dated{}}
	if results.Dated = c.dated; earlier != nil {
		maps.Copy(c.dated, earlier.Dated)
	}
	byKey := map[[2]string]*student{}
	for _, s := range results.Submissions {
		if byKey[s.Key()] == nil {
			byKey[s.Key()] = newStudent(s.Owner)
			c.students = append(c.students, byKey[s.Key()])
		}
		byKey[s.Key()].versions = append(byKey[s.Key()].versions, s)
	}
	if roster != nil {
		roster.examine(c.students)
		c.joinRenamed()
		c.notices = append(c.notices, roster.match(c.students)...)
		for _, s := range c.students {
			c.readLateness(s)
		}
	}
	c.noticeSharedNumbers()
	if err := c.assignMarks(); err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	members := c.studentsWhere(func(s *student) bool { return s.group != nil }) // whose groups must be graded first
	for _, s := range append(c.studentsWhere(func(s *student) bool { return s.group == nil }), members...) {
		s.Student = batch.UnusedName(s.Student, taken)
		s.label = c.labelOf(s)
		c.grade(s)
	}
	slices.SortStableFunc(c.students, func(a, b *student) int { return cmp.Compare(a.Student, b.Student) })
	results.Scale, results.Cap, results.LatePenalty = policy.Scale, policy.Cap, policy.Late.String()
	full := fullPoints(&batch.Submission{MaxScore: marks.automatic, ManualPoints: marks.byHand})
	results.OutOf, results.Submissions = cmp.Or(policy.Scale, full), nil
	for _, s := range c.students {
		t := newTiming(s, s.allMarks())
		for _, v := range s.versions {
			*v = t.dated(v)
		}
		results.Submissions = append(append(results.Submissions, s.counted), s.supersede(taken)...)
	}
	return c, nil
}

func (c *class) notice(format string, args ...any) {
	c.notices = append(c.notices, fmt.Sprintf(format, args...))
}

// grade chooses the submission that counts for a student, and marks it.
func (c *class) grade(s *student) {
	if s.group != nil {
		maps.Copy(s.recorded, s.group.recorded)
		maps.Copy(s.settled, s.group.settled)
	}
	marks := s.allMarks()
	best := c.choose(s, marks)
	if s.chosen, s.counted = best.original, &best.Submission; s.chosen == nil {
		s.counted = &batch.Submission{
			Owner: s.Owner, Status: batch.NoFile, MaxScore: c.marks.automatic, ManualPoints: c.marks.byHand, Notes: []string{}, Checks: []verdict.Check{},
		}
	}
	s.counted.Student, s.lateAnswers = s.Student, best.lateAnswers
	if s.group != nil {
		s.counted.ID, s.counted.Group = s.ID, s.group.Student
		switch {
		case s.chosen == s.group.chosen:
			isListed := func(why string) bool { return slices.Contains(s.group.counted.Review, why) }
			s.counted.Review = slices.DeleteFunc(slices.Clone(s.counted.Review), isListed)
		case slices.Contains(s.versions, s.chosen):
			s.counted.Review = append(s.counted.Review, fmt.Sprintf("double submission: their own %s counts for them alone, and not the group's %s; "+
				"the group's marks apply wherever their row in %s has none", s.chosen.FileList(), s.group.chosen.FileList(), MarksFile))
		default:
			s.counted.Review = append(s.counted.Review, fmt.Sprintf("with their own marks %s counts, and not the group's %s", s.chosen.FileList(), s.group.chosen.FileList()))
		}
	}
	if s.isGroup {
		s.counted.Members = []string{} // even if all are marked apart
		for _, row := range s.rows {
			s.counted.Members = append(s.counted.Members, c.roster.label(row))
		}
	}
	if own, shared := s.marks, s.groupMarks(); own != nil && len(own.points) > 0 && own.override == nil && marks.override != nil {
		c.notice("%s: line %d has marks for %s, which do not count, since line %d overrides their group's total: give them an override or an adjust of their own",
			c.marks.file, own.line, s.Student, shared.line)
	}
	c.mark(s.counted, marks, best.daysLate, best.penalty)
	c.noteRecorded(s)
	c.askAboutUploads(s)
	c.compareVersions(s)
}

func (c *class) studentsWhere(holds func(*student) bool) []*student {
	return slices.DeleteFunc(slices.Clone(c.students), func(s *student) bool { return !holds(s) })
}
