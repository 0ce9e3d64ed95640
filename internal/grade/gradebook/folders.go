package gradebook

import (
	"path"
	"reflect"
	"slices"
	"strings"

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

// joinFolders makes one student of each group whose files Moodle has copied into a folder for each member.
func (c *class) joinFolders() {
	r := c.roster
	var groups, differ []string
	folders := map[string][]*student{}
	isCopy := map[*student]bool{}
	for _, s := range c.students {
		rows, isGroup, _ := r.find(s.Owner)
		if len(rows) == 0 || r.group < 0 {
			continue
		}
		group := r.groupName(rows[0])
		if isCopy[s] = !isGroup && s.Site == batch.Moodle && r.isMembersFolder(rows[0], s.Name); folders[group] == nil {
			groups = append(groups, group)
		}
		folders[group] = append(folders[group], s)
	}
	for _, group := range groups {
		first, name := folders[group][0], strings.ReplaceAll(group, "_", " ") // as Moodle names a group's folder
		members := r.rowsWhere(func(row *csvedit.Row) bool { return r.groupName(row) == group })
		switch {
		case slices.ContainsFunc(folders[group], func(s *student) bool { return !isCopy[s] }), !slices.Equal(r.groupRows(name), members):
		case slices.ContainsFunc(folders[group], func(s *student) bool { return !s.hasWorkOf(first) || !first.hasWorkOf(s) }):
			differ = append(differ, group)
		default:
			first.Owner = batch.Owner{Student: name, Name: name, Site: batch.Moodle}
			for _, v := range first.versions {
				v.Owner = first.Owner
			}
			c.students = slices.DeleteFunc(c.students, func(s *student) bool { return slices.Contains(folders[group][1:], s) })
		}
	}
	c.notices = appendList(c.notices, "Groups that are graded member by member, each with their own lateness, since the members' folders differ", differ)
}

// hasWorkOf reports whether a student has handed in all that another has.
func (s *student) hasWorkOf(other *student) bool {
	work := func(v *batch.Submission) []any {
		all := []any{v.Record, v.Written, v.Elsewhere}
		for _, file := range v.OtherFiles {
			all = append(all, path.Base(file))
		}
		return all
	}
	return !slices.ContainsFunc(other.versions, func(theirs *batch.Submission) bool {
		return !slices.ContainsFunc(s.versions, func(own *batch.Submission) bool { return reflect.DeepEqual(work(own), work(theirs)) })
	})
}
