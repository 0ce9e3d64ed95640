package gradebook

import (
	"cmp"
	"maps"
	"strings"
)

// A markRow is one row of the marks sheet.
type markRow struct {
	line        int
	student, id string
	points      map[string]float64
	override    *float64
	adjust      float64
	daysLate    *float64
	earlier     map[string]float64 // the days late of earlier uploads, by download
	remarks     string
}

func (r *markRow) isEmpty() bool {
	return len(r.points) == 0 && !r.isForAllWork() && len(r.earlier) == 0
}

// names reports whether the row has a student's name, whatever its id.
func (r *markRow) names(s *student) bool {
	return r.student != "" && (sameCell(r.student, s.Name) || sameCell(r.student, s.Student))
}

func (r *markRow) hasID(s *student) bool { return r.id != "" && s.ID != "" && sameCell(r.id, s.ID) }

// fits reports whether the row has a student's name, and no other id than theirs.
func (r *markRow) fits(s *student) bool {
	return r.names(s) && (r.id == "" || s.ID == "" || r.hasID(s))
}

// over returns a member's row with the group's marks wherever it has none. Adjustments add up.
func (r markRow) over(group *markRow) markRow {
	if r.isEmpty() {
		r.line = group.line
	}
	merge := func(own, shared map[string]float64) map[string]float64 {
		all := map[string]float64{}
		maps.Copy(all, shared)
		maps.Copy(all, own)
		return all
	}
	r.points, r.earlier = merge(r.points, group.points), merge(r.earlier, group.earlier)
	r.override, r.daysLate = cmp.Or(r.override, group.override), cmp.Or(r.daysLate, group.daysLate)
	r.adjust, r.remarks = r.adjust+group.adjust, strings.TrimSpace(group.remarks+"\n"+r.remarks)
	return r
}

// isForAllWork reports whether the row has a cell that bears on the whole submission.
func (r *markRow) isForAllWork() bool {
	return r.override != nil || r.adjust != 0 || r.daysLate != nil || r.remarks != ""
}

func (r *markRow) digest() string {
	cells := []any{r.student, r.id, r.points, r.override, r.adjust, r.daysLate, r.remarks}
	if len(r.earlier) > 0 { // any other row keeps the digest that folders have stored
		cells = append(cells, r.earlier)
	}
	return digest(cells...)
}
