package gradebook

import (
	"cmp"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// A person is a row of the sheet, or else a name in the results.
type person struct {
	row     *csvedit.Row
	student string
}

// A history is the submissions that gave one person a grade in two runs. Either may be nil.
type history struct {
	name    string
	was, is *batch.Submission
}

// histories follows each person from an earlier run, since a member may have left or joined a group's grade.
func (c *class) histories(earlier *batch.Results) (all []history) {
	before, byName := map[person]*batch.Submission{}, map[string]*batch.Submission{}
	var order []person
	for _, e := range earlier.Submissions {
		if e.Superseded {
			continue
		}
		byName[e.Student] = e
		if e.Members == nil && slices.ContainsFunc(earlier.Submissions, func(member *batch.Submission) bool { return member.Group == e.Student }) && c.roster != nil {
			continue // all of the group were marked apart
		}
		for _, p := range c.earlierPeople(e) {
			if _, twice := before[p]; twice {
				before[p] = nil // the row was left unfilled
			} else {
				before[p], order = e, append(order, p)
			}
		}
	}
	followed := map[person]bool{}
	for _, s := range c.students {
		for _, p := range s.people() {
			was := before[p]
			if unmatched := (person{student: s.Student}); was == nil && (before[unmatched] != nil || len(earlier.Sheets) == 0) {
				was, followed[unmatched] = byName[s.Student], true // that run did not say who got its grade
			}
			all, followed[p] = append(all, history{c.nameOf(p, s.Student), was, s.counted}), true
		}
	}
	for _, p := range order {
		if !followed[p] && before[p] != nil {
			all = append(all, history{name: c.nameOf(p, before[p].Student), was: before[p]})
		}
	}
	return all
}

// people returns those who get the student's grade.
func (s *student) people() (people []person) {
	for _, row := range s.rows {
		people = append(people, person{row: row})
	}
	if people == nil && (!s.isGroup || s.unmatched != "") {
		return []person{{student: s.Student}}
	}
	return people
}

// earlierPeople returns those who got the grade of a submission in an earlier run.
func (c *class) earlierPeople(e *batch.Submission) (people []person) {
	if c.roster == nil {
		return []person{{student: e.Student}}
	}
	if e.Members != nil {
		for _, label := range e.Members {
			if i := slices.IndexFunc(c.roster.students, func(row *csvedit.Row) bool { return c.roster.label(row) == label }); i >= 0 {
				people = append(people, person{row: c.roster.students[i]})
			} else {
				people = append(people, person{student: label})
			}
		}
		return people
	}
	if i := slices.IndexFunc(c.students, func(s *student) bool {
		return (!s.isGroup || s.unmatched != "") && s.Student == e.Student && s.counted.ID == e.ID
	}); i >= 0 {
		return c.students[i].people()
	}
	// A member who was marked apart, or graded on paper, bears the sheet's own id.
	if row, _ := c.roster.findOne(wordIf(e.ID == "" || e.Group == "" && e.Status != batch.NoFile, e.Student), e.ID); row != nil {
		return []person{{row: row}}
	}
	return []person{{student: e.Student}}
}

// nameOf names a person as the sheet does, if that has ids to tell namesakes apart.
func (c *class) nameOf(p person, otherwise string) string {
	if p.row != nil && c.roster.id >= 0 {
		return c.roster.label(p.row)
	}
	return cmp.Or(p.student, otherwise)
}

// labelOf names a student as the course site does, and not as their file does.
func (c *class) labelOf(s *student) string {
	if s.isGroup {
		return c.roster.groupName(s.members[0])
	}
	return c.nameOf(s.people()[0], s.Student)
}

// labels has the label of each submission that counts.
func (c *class) labels() map[*batch.Submission]string {
	names := map[*batch.Submission]string{}
	for _, s := range c.students {
		names[s.counted] = s.label
	}
	return names
}
