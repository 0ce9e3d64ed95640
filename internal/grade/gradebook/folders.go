package gradebook

import (
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// sharesNumber reports whether two students' Moodle folders bear one number.
func (s *student) sharesNumber(other *student) bool {
	return s.Site == batch.Moodle && other.Site == batch.Moodle && s.ID != "" && s.ID == other.ID
}

// joinRenamed makes one student of Moodle folders that have one number, like names and the same
// rows in the sheet, as when a name changed between two downloads.
func (c *class) joinRenamed() {
	rows := func(s *student) []*csvedit.Row {
		found, _, _ := c.roster.find(s.Owner)
		return found
	}
	var kept []*student
	for _, s := range c.students {
		if i := slices.IndexFunc(kept, func(first *student) bool {
			return first.sharesNumber(s) && resembles(first.Name, s.Name) && rows(s) != nil && slices.Equal(rows(first), rows(s))
		}); i >= 0 {
			kept[i].versions = append(kept[i].versions, s.versions...)
		} else {
			kept = append(kept, s)
		}
	}
	c.students = kept
}

// noticeSharedNumbers asks about Moodle folders with one number, unless the sheet shows that one is a group's and the other a person's.
func (c *class) noticeSharedNumbers() {
	for i, s := range c.students {
		for _, other := range c.students[:i] {
			if s.sharesNumber(other) && (s.isGroup == other.isGroup || s.unmatched != "" || other.unmatched != "") {
				c.notice("To review: %s and %s have the same number in Moodle, and are graded apart. If only a name has changed, give the folders one name.", other.Student, s.Student)
			}
		}
	}
}
