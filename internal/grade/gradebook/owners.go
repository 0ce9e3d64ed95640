package gradebook

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// assignMarks gives each row of marks.csv to its student. A row for a member of a group,
// or with an override for someone who handed in no file, adds a student to the class.
func (c *class) assignMarks() error {
	var rest []*markRow
	for _, r := range c.marks.rows {
		if members := c.membersOf(r); members == nil || c.groupWith(members) != nil {
			rest = append(rest, r)
		} else if err := c.share(r, members); err != nil {
			return err
		}
	}
	for _, r := range rest {
		s, err := c.ownerOf(r)
		switch {
		case r.isEmpty():
			if s != nil && s.marks == nil {
				s.marks = r
			}
		case err != nil:
			return fmt.Errorf("%s: line %d %w", c.marks.file, r.line, err)
		case s == nil:
			c.unused = append(c.unused, r)
		case s.marks != nil && !s.marks.isEmpty():
			return fmt.Errorf("%s: lines %d and %d both have marks for %s", c.marks.file, s.marks.line, r.line, s.Student)
		default:
			s.marks = r
		}
	}
	return nil
}

// membersOf returns the sheet's rows of the group that a row of marks.csv is for, or nil.
func (c *class) membersOf(r *markRow) []*csvedit.Row {
	if c.roster == nil || slices.ContainsFunc(c.students, r.fits) {
		return nil
	}
	return c.roster.membersOf(r.student, r.id)
}

// groupWith returns the group that handed in for some members, or nil.
func (c *class) groupWith(members []*csvedit.Row) *student {
	for _, s := range c.students {
		if members != nil && slices.Equal(s.members, members) {
			return s
		}
	}
	return nil
}

// share gives each member the row of a group that has no submission: each has their own, or it was on paper.
func (c *class) share(r *markRow, members []*csvedit.Row) error {
	if r.isEmpty() {
		return nil
	}
	used := false
	for _, row := range members {
		found := c.studentsWhere(func(s *student) bool { return slices.Contains(s.rows, row) })
		if len(found) == 0 && r.override != nil {
			found = append(found, c.add(new(markRow), row, nil))
		}
		for _, s := range found {
			if s.shared != nil {
				return fmt.Errorf("%s: lines %d and %d both have marks for %s", c.marks.file, s.shared.line, r.line, r.student)
			}
			s.shared, used = r, true
		}
	}
	if !used {
		c.unused = append(c.unused, r)
	}
	return nil
}

// ownerOf returns the student whom a row of marks.csv is for, or nil.
func (c *class) ownerOf(r *markRow) (*student, error) {
	if group := c.groupWith(c.membersOf(r)); group != nil {
		return group, nil
	}
	named, found := c.studentsWhere(r.names), c.studentsWhere(r.fits)
	if len(found) > 1 && slices.ContainsFunc(found, func(s *student) bool { return s.Student == r.student }) && r.id == "" && found[0].ID == "" {
		found = slices.DeleteFunc(found, func(s *student) bool { return s.Student != r.student })
	}
	var row *csvedit.Row
	why := ""
	if len(found) == 0 && c.roster != nil {
		if row, why = c.roster.findOne(r.student, r.id); row != nil {
			found = c.studentsWhere(func(s *student) bool { return slices.Contains(s.rows, row) })
		}
		switch {
		case len(found) != 1 || !found[0].isGroup:
		case r.isEmpty():
			return nil, nil
		case r.student != "" && !c.roster.mayBeCalled(row, r.student): // as when the group was renamed
			return nil, fmt.Errorf("has the id of %s, but neither that name nor their group's, %s", c.roster.label(row), found[0].Name)
		default:
			return c.add(r, row, found[0]), nil
		}
	}
	if len(found) == 0 && row == nil {
		// A Moodle folder's number may be a group's, so it does not outweigh a name while the folder has a row of its own.
		found = c.studentsWhere(func(s *student) bool {
			return r.hasID(s) && (s.Site != batch.Moodle || r.student == "" || resembles(s.Name, r.student) ||
				!slices.ContainsFunc(c.marks.rows, func(other *markRow) bool { return other.names(s) }))
		})
		if len(found) == 1 && len(named) > 0 && !named[0].isGroup {
			return nil, fmt.Errorf("has the name of %s but the id of %s", named[0].Student, found[0].Student)
		}
	}
	switch {
	case len(found) > 1:
		return nil, fmt.Errorf("fits both %s and %s: give it an id", found[0].Student, found[1].Student)
	case len(found) == 1:
		return found[0], nil
	case r.override == nil || r.student == "" && r.id == "":
		return nil, nil
	}
	s := c.add(r, row, nil)
	s.unmatched = why
	return s, nil
}

// add makes a student of a row of marks.csv. The sheet's row and the group may be nil.
func (c *class) add(r *markRow, row *csvedit.Row, group *student) *student {
	s := newStudent(batch.Owner{Name: r.student, ID: r.id})
	if row != nil {
		s.rows, s.Name, s.ID = []*csvedit.Row{row}, cmp.Or(s.Name, c.roster.fullName(row)), cmp.Or(c.roster.idOf(row), s.ID)
	}
	if group != nil {
		s.setApart(group)
	}
	s.Student, c.students = cmp.Or(s.Name, s.ID), append(c.students, s)
	return s
}
