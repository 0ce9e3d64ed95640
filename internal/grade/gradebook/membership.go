package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// Work belongs to the group whose name it bears, and the sheet says who is in that group now.

const movedNotice = "To review: students who had work in another group. It no longer counts for them, though any row of their own in " + MarksFile + " does"

// A memberFolder is one member's copy of a group's files on Moodle: "Team 1-Ann Bell".
type memberFolder struct {
	batch.Folder
	row   *csvedit.Row
	group string
}

// groupFolders returns a class list that gives each member's folder to the group that it names.
func (r *Roster) groupFolders(folders []batch.Folder) (list batch.ClassList, notices []string) {
	var copies []memberFolder
	var others []batch.Folder
	for _, f := range folders {
		if rows := r.byID[lookupKey(f.ID)]; len(rows) == 1 && r.folderGroup(rows[0], f.Name) != "" {
			copies = append(copies, memberFolder{f, rows[0], r.folderGroup(rows[0], f.Name)})
		} else {
			others = append(others, f)
		}
	}
	renamed := r.followRenames(copies)
	var differ, moved []string
	for _, f := range copies {
		if slices.ContainsFunc(copies, func(o memberFolder) bool {
			return o.group == f.group && o.Download == f.Download && o.Digest != f.Digest
		}) {
			differ = appendNew(differ, f.group)
		}
		if f.group != r.groupName(f.row) {
			moved = appendNew(moved, r.describeMove(f.row, f.group))
		}
	}
	listings := map[[2]string]batch.Listing{}
	for _, f := range copies {
		if slices.Contains(differ, f.group) {
			continue
		}
		l := batch.Listing{Site: batch.Moodle, Team: strings.ReplaceAll(f.group, "_", " ")} // as Moodle names a group's folder
		if i := slices.IndexFunc(others, func(o batch.Folder) bool { return o.Name == l.Team }); i >= 0 {
			l.TeamID = others[i].ID
		}
		listings[[2]string{f.ID, f.Name}] = l
		for _, o := range others { // of members who have left the course, or changed their names
			if o.Download == f.Download && o.Digest == f.Digest && strings.HasPrefix(o.Name, l.Team+"-") && r.groupRows(o.Name) == nil {
				listings[[2]string{o.ID, o.Name}] = l
			}
		}
	}
	notices = appendList(notices, movedNotice, moved)
	notices = appendList(notices, "Groups with a new name and the same members, whose earlier work counts; give their rows in "+MarksFile+" the new name", renamed)
	notices = appendList(notices, "Groups that are graded member by member, each with their own lateness, since the members' folders differ", differ)
	return func(id, name string) batch.Listing { return listings[[2]string{id, name}] }, notices
}

// folderGroup returns the group that stands before a student's name in a folder's, as the sheet spells it if it still has it.
func (r *Roster) folderGroup(row *csvedit.Row, name string) string {
	person := r.fullName(row)
	if r.group < 0 || !strings.Contains(name, "-") || r.groupRows(name) != nil {
		return ""
	}
	if r.isMembersFolder(row, name) {
		return r.groupName(row)
	}
	if matches("^"+transliterations(person)+"$", letters(name)) {
		return ""
	}
	for i, c := range slices.Backward([]byte(name)) {
		if c == '-' && person != "" && matches("^"+transliterations(person)+"$", letters(name[i:])) {
			if members := r.groupRows(name[:i]); members != nil {
				return r.groupName(members[0])
			}
			return name[:i]
		}
	}
	return ""
}

// followRenames gives a group that the sheet no longer has the name of the one with just its
// members, unless both are in one download. It returns the changes in words.
func (r *Roster) followRenames(copies []memberFolder) (renamed []string) {
	for _, first := range copies {
		was, is := first.group, r.groupName(first.row)
		if is == "" || was == is || r.groupRows(was) != nil {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(copies), func(f memberFolder) bool { return f.group != was })
		members := r.rowsWhere(func(row *csvedit.Row) bool {
			return slices.ContainsFunc(own, func(f memberFolder) bool { return f.row == row })
		})
		if !slices.Equal(members, r.groupRows(is)) || slices.ContainsFunc(copies, func(f memberFolder) bool {
			return f.group == is && slices.ContainsFunc(own, func(o memberFolder) bool { return o.Download == f.Download })
		}) {
			continue
		}
		for i := range copies {
			if copies[i].group == was {
				copies[i].group = is
			}
		}
		renamed = append(renamed, fmt.Sprintf("%s (was %s)", is, was))
	}
	return renamed
}

// formerUploaders describes those who handed in for a Canvas group, and are no longer in it.
func (r *Roster) formerUploaders(s *student) (moved []string) {
	for _, v := range s.versions {
		if rows := r.byID[lookupKey(v.ID)]; s.isGroup && v.Team != "" && len(rows) == 1 && r.groupName(rows[0]) != v.Team {
			moved = appendNew(moved, r.describeMove(rows[0], v.Team))
		}
	}
	return moved
}

func (r *Roster) describeMove(row *csvedit.Row, from string) string {
	if to := r.groupName(row); to != "" {
		return fmt.Sprintf("%s, from %s to %s", r.label(row), from, to)
	}
	return fmt.Sprintf("%s, from %s to no group", r.label(row), from)
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
