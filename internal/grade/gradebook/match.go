package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// match gives each student their rows in the sheet, and leaves out any that is in doubt.
func (r *Roster) match(class []*student) (notices []string) {
	groups := map[*csvedit.Row]*student{}
	for _, s := range class {
		if s.rows, s.isGroup, s.unmatched = r.find(s.Owner); s.isGroup {
			s.members = slices.Clone(s.rows)
			for _, row := range s.members {
				groups[row] = s
			}
		}
	}
	for _, s := range class {
		if !s.isGroup && len(s.rows) == 1 && groups[s.rows[0]] != nil {
			s.setApart(groups[s.rows[0]])
		}
	}
	claims := map[*csvedit.Row]int{}
	for _, s := range class {
		for _, row := range s.rows {
			claims[row]++
		}
	}
	r.claims = claims
	var foreign, alone, moved []string
	for _, s := range class {
		moved = append(moved, r.formerUploaders(s)...)
		if i := slices.IndexFunc(s.rows, func(row *csvedit.Row) bool { return claims[row] > 1 }); i >= 0 {
			s.rows, s.unmatched = nil, fmt.Sprintf("another submission fits line %d too", s.rows[i].Line)
		}
		if len(s.rows) == 1 && !s.isGroup && s.Site == batch.Canvas && !r.mayBeCalled(s.rows[0], s.Name) {
			foreign = append(foreign, fmt.Sprintf("%s as %s", s.Student, r.label(s.rows[0])))
		}
		if len(s.rows) == 1 && !s.isGroup && s.group == nil && r.groupOf[s.rows[0]] != "" {
			alone = append(alone, fmt.Sprintf("%s of %s", r.label(s.rows[0]), r.groupOf[s.rows[0]]))
		}
	}
	notices = appendList(notices, movedNotice, moved)
	notices = appendList(notices, "Handed in under their own name and not their group's, so the other members do not get the grade", alone)
	return appendList(notices, "Matched by id alone; if these are groups, give --groups so that every member gets the grade", foreign)
}

// examine finds out whether a Moodle download is of groups. A group's folder bears the
// group's number, which some participant may have too, so ids then prove nothing.
func (r *Roster) examine(class []*student) {
	if r.site != batch.Moodle {
		return
	}
	votes := 0
	for _, s := range class {
		rows := r.byID[lookupKey(s.ID)]
		switch {
		case s.Site != batch.Moodle:
		case len(rows) == 1 && r.mayBeCalled(rows[0], s.Name):
			votes++
		default:
			votes -= len(rows)
			// In a translated worksheet, the column of groups is known by what it holds.
			for column := r.id + 2; column < r.grade && r.group < 0; column++ {
				if slices.ContainsFunc(r.students, func(row *csvedit.Row) bool { return s.Name != "" && letters(row.Cell(column)) == letters(s.Name) }) {
					r.group = column
				}
			}
		}
	}
	r.doubtIDs = r.group >= 0 || votes < 0
}

// find returns the rows that get an owner's grade, or why there are none.
func (r *Roster) find(o batch.Owner) (rows []*csvedit.Row, isGroup bool, why string) {
	if o.Site == batch.Moodle && r.group >= 0 {
		if rows := r.groupRows(o.Name); rows != nil {
			return rows, true, ""
		}
	}
	if o.ID != "" && o.Site != r.site && r.id >= 0 {
		return nil, false, fmt.Sprintf("the file is from %s, but the sheet from %s", o.Site, r.site)
	}
	group, bears := r.canvasGroup(o.ID, o.Name)
	if bears {
		return r.rowsWhere(func(member *csvedit.Row) bool { return r.groupOf[member] == group }), true, ""
	}
	row, why := r.findOne(o.Name, o.ID)
	switch {
	case row == nil:
		return nil, false, why
	case o.Site == batch.Moodle && r.folderGroup(row, o.Name) != "" && !r.isMembersFolder(row, o.Name):
		return nil, false, fmt.Sprintf("it is work in %s, and %s is no longer in that group", r.folderGroup(row, o.Name), r.label(row))
	case group != "" && !r.mayBeCalled(row, o.Name):
		return nil, false, fmt.Sprintf("it was handed in by %s, whose group is %q", r.label(row), group)
	}
	return []*csvedit.Row{row}, false, ""
}

// canvasGroup returns the group that the name beside an id bears, whoever is in it now. Failing
// that, it returns the group of the student with the id, unless the name is their own.
func (r *Roster) canvasGroup(id, name string) (group string, bears bool) {
	if rows := r.byID[lookupKey(id)]; len(rows) == 1 && !slices.Contains(r.rowsCalled(name), rows[0]) {
		group = r.groupOf[rows[0]]
	}
	if group != "" && matches("^"+transliterations(group)+"$", letters(name)) {
		return group, true
	}
	if r.groupOf != nil && id != "" && r.rowsCalled(name) == nil {
		if members := r.groupRows(name); members != nil {
			return r.groupOf[members[0]], true
		}
	}
	return group, false
}

// membersOf returns the rows of the group that a row of marks.csv names, or nil if it names
// a person. The id beside a group's name is that of whoever handed in, so it only settles a doubt.
func (r *Roster) membersOf(name, id string) []*csvedit.Row {
	if group, bears := r.canvasGroup(id, name); bears {
		return r.rowsWhere(func(member *csvedit.Row) bool { return r.groupOf[member] == group })
	}
	if name == "" || r.rowsCalled(name) != nil {
		return nil
	}
	return r.groupRows(name)
}

// groupName is empty for a student who is in no group.
func (r *Roster) groupName(row *csvedit.Row) string {
	if r.group >= 0 {
		return row.Cell(r.group)
	}
	return r.groupOf[row]
}

// rowsCalled returns the rows with a name that stands beside an id. A number there is a group's name.
func (r *Roster) rowsCalled(name string) []*csvedit.Row {
	if _, isNumber := csvedit.Number(name); isNumber {
		return nil
	}
	return r.byName[lookupKey(name)]
}

// findOne returns a person's row: by the site's id, or else by a name, login, address or number in it.
func (r *Roster) findOne(name, id string) (row *csvedit.Row, why string) {
	named := r.byName[lookupKey(name)]
	rows := named
	if id != "" && r.id >= 0 {
		rows, named = r.byID[lookupKey(id)], r.rowsCalled(name)
	}
	switch {
	case len(rows) == 0:
		return nil, "no row has that id or name"
	case len(rows) > 1:
		return nil, fmt.Sprintf("the sheet's lines %d and %d both fit", rows[0].Line, rows[1].Line)
	case name == "" || slices.Contains(named, rows[0]) || r.isMembersFolder(rows[0], name):
	case len(named) > 0 && !holdsName(name, r.fullName(rows[0])):
		return nil, fmt.Sprintf("its name is on line %d, but its number is that of %s", named[0].Line, r.label(rows[0]))
	case r.doubtIDs && !r.mayBeCalled(rows[0], name),
		r.group >= 0 && (!hasASCII(r.fullName(rows[0])) || !holdsName(name, r.fullName(rows[0]))):
		return nil, fmt.Sprintf("its number is that of %s, but may be a group's", r.label(rows[0]))
	}
	return rows[0], ""
}

// isMembersFolder recognises "Team 1-Ann Bell", as Moodle may call each member's copy of a group's files.
func (r *Roster) isMembersFolder(row *csvedit.Row, name string) bool {
	group := row.Cell(r.group)
	return group != "" && strings.Contains(name, "-") && letters(name) != letters(group) &&
		matches("^"+transliterations(group+" "+r.fullName(row))+"$", letters(name))
}

// groupRows returns the members of the one group that a name can mean.
func (r *Roster) groupRows(name string) []*csvedit.Row {
	for _, fits := range []func(group string) bool{
		func(group string) bool { return sameCell(strings.ReplaceAll(group, "_", " "), name) },
		func(group string) bool { return letters(group) == letters(name) },
		func(group string) bool {
			return hasASCII(group) && !isASCII(group) && matches("^"+transliterations(group)+"$", letters(name))
		},
	} {
		rows := r.rowsWhere(func(row *csvedit.Row) bool { return r.groupName(row) != "" && fits(r.groupName(row)) })
		if slices.ContainsFunc(rows, func(row *csvedit.Row) bool { return r.groupName(row) != r.groupName(rows[0]) }) {
			break
		}
		if len(rows) > 0 {
			return rows
		}
	}
	return nil
}

func isASCII(text string) bool { return len(text) == len([]rune(text)) }

func (r *Roster) rowsWhere(holds func(*csvedit.Row) bool) []*csvedit.Row {
	return slices.DeleteFunc(slices.Clone(r.students), func(row *csvedit.Row) bool { return !holds(row) })
}

// mayBeCalled reports whether a name can be a row's. Any can, if the row gives none.
func (r *Roster) mayBeCalled(row *csvedit.Row, name string) bool {
	return slices.Contains(r.rowsCalled(name), row) || resembles(name, r.fullName(row))
}

// lookup is the sheet as a [batch.ClassList].
func (r *Roster) lookup(id, name string) batch.Listing {
	rows := r.byID[lookupKey(id)]
	if r.site != batch.Canvas {
		return batch.Listing{}
	}
	group, bears := r.canvasGroup(id, name)
	l := batch.Listing{Listed: len(rows) > 0, Site: batch.Canvas, Team: wordIf(bears, group)}
	if l.Listed {
		person := r.fullName(rows[0])
		l.Named = slices.Contains(r.rowsCalled(name), rows[0]) || hasASCII(person) && holdsName(name, person)
	}
	return l
}

var (
	sharedTitle = regexp.MustCompile(`(?i)^(section|status|group|team|class)$`)
	numberTitle = regexp.MustCompile(`(?i)id\b|num|\bn[or]\b|#|matr|login|user|student`)
)

// index lists the rows by their ids, and by the cells that say who a student is.
// A number counts only in a column of ids, so that a file 10.go does not go to whoever scored 10.
func (r *Roster) index() {
	r.byID, r.byName = map[string][]*csvedit.Row{}, map[string][]*csvedit.Row{}
	add := func(index map[string][]*csvedit.Row, text string, row *csvedit.Row) {
		if key := lookupKey(text); key != "" && !slices.Contains(index[key], row) {
			index[key] = append(index[key], row)
		}
	}
	var naming, numbering []int
	for column, title := range r.header.Cells[:r.grade] {
		if !sharedTitle.MatchString(title) && !canvasTitle.MatchString(title) {
			if naming = append(naming, column); column == 0 || numberTitle.MatchString(title) {
				numbering = append(numbering, column)
			}
		}
	}
	for _, row := range r.students {
		add(r.byID, r.idOf(row), row)
		add(r.byName, r.idOf(row), row)
		add(r.byName, r.fullName(row), row)
		for _, column := range naming {
			cell := row.Cell(column)
			if _, isNumber := csvedit.Number(cell); isNumber && !slices.Contains(numbering, column) {
				continue
			}
			login, _, _ := strings.Cut(cell, "@")
			last, first, _ := strings.Cut(cell, ",")
			for _, name := range []string{cell, login, first + last} {
				add(r.byName, name, row)
			}
		}
	}
}

// ReadGroups reads who is in which group from Canvas's export of a group set, or any
// table with the columns id and group.
func (r *Roster) ReadGroups(file string) error {
	if r.site != batch.Canvas {
		return fmt.Errorf("%s: groups are read only for a Canvas sheet; a Moodle worksheet has its own column for them", file)
	}
	s, err := csvedit.Read(file)
	if err != nil {
		return err
	}
	for i, header := range s.Rows {
		id, group := columnNamed(header, "canvas_user_id", "canvas user id", "id"), columnNamed(header, "group_name", "group name", "group")
		if id < 0 || group < 0 {
			continue
		}
		r.groupOf = map[*csvedit.Row]string{}
		for _, member := range s.Rows[i+1:] {
			if len(member.Cells) > len(header.Cells) && strings.Join(member.Cells[len(header.Cells):], "") != "" {
				return fmt.Errorf("%s: line %d has more cells than the header", file, member.Line)
			}
			for _, row := range r.byID[lookupKey(member.Cell(id))] {
				if other := r.groupOf[row]; other != "" && other != member.Cell(group) {
					return fmt.Errorf("%s: line %d: %s is already in the group %q", file, member.Line, r.label(row), other)
				}
				r.groupOf[row] = member.Cell(group)
			}
		}
		if len(r.groupOf) == 0 {
			return fmt.Errorf("%s: none of its ids is in the sheet", file)
		}
		return nil
	}
	return fmt.Errorf("%s: expected the columns canvas_user_id and group_name, or id and group", file)
}

func (r *Roster) idOf(row *csvedit.Row) string {
	if m := participant.FindStringSubmatch(row.Cell(r.id)); m != nil && r.site == batch.Moodle {
		return m[1]
	}
	return row.Cell(r.id)
}

// label names a row's student, with the id where a name may not be enough.
func (r *Roster) label(row *csvedit.Row) string {
	switch name := r.fullName(row); {
	case name == "":
		return row.Cell(max(r.id, 0))
	case r.site == batch.Moodle, r.id >= 0 && len(r.rowsCalled(name)) > 1:
		return name + " (" + r.idOf(row) + ")"
	default:
		return name
	}
}

// fullName is the name in a row, which in translation is known by its place.
func (r *Roster) fullName(row *csvedit.Row) string {
	switch {
	case r.site != batch.Moodle:
		if column := r.named("Student", "Name"); column >= 0 {
			return row.Cell(column)
		}
		if r.id == 0 {
			return row.Cell(1)
		}
		return row.Cell(0)
	case r.named("Identifier") >= 0:
		return row.Cell(r.named("Full name"))
	case r.grade <= r.id+2: // under blind marking there is no name, and the status comes second
		return ""
	}
	return row.Cell(r.id + 1)
}
