package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// A Roster is the grade sheet that a course site gave the instructor.
type Roster struct {
	sheet        *csvedit.Sheet
	site         batch.Site // empty for a sheet of the instructor's own
	header       *csvedit.Row
	students     []*csvedit.Row
	id           int      // the column of ids, or -1
	grade        int      // the column to fill in
	most         string   // the highest grade, as the sheet writes it
	labels       []string // the grades of a Moodle scale
	decimalComma bool

	byID, byName map[string][]*csvedit.Row // by lookupKey
	group        int                       // Moodle's column of groups, or -1
	groupOf      map[*csvedit.Row]string   // on Canvas
	doubtIDs     bool                      // the numbers in a Moodle download may be groups'
	claims       map[*csvedit.Row]int      // how many students' files fit each row
}

// ReadRoster reads a Canvas gradebook, a Moodle offline worksheet, or any table with
// a row for each student. column, if not empty, names the column to fill in.
func ReadRoster(file, column string) (*Roster, error) {
	s, err := csvedit.Read(file)
	if err != nil {
		return nil, err
	}
	r := &Roster{sheet: s, id: -1, grade: -1, group: -1}
	// A title may stand above the header, which is the first row to be about as full as any.
	filled := func(row *csvedit.Row) int {
		return len(slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" }))
	}
	fullest := 0
	for _, row := range s.Rows {
		fullest = max(fullest, filled(row))
	}
	first := slices.IndexFunc(s.Rows, func(row *csvedit.Row) bool { return 2*filled(row) > fullest })
	r.header, r.students = s.Rows[first], s.Rows[first+1:]
	if len(r.students) == 0 {
		return nil, fmt.Errorf("%s: it lists no students", file)
	}
	var candidates []int
	if r.id = r.participantColumn(); r.id >= 0 {
		candidates = r.readMoodle()
	} else {
		candidates = r.readCanvas()
	}
	if err := r.chooseColumn(column, candidates); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, row := range r.students {
		if len(row.Cells) > len(r.header.Cells) && strings.Join(row.Cells[len(r.header.Cells):], "") != "" {
			return nil, fmt.Errorf("%s: line %d has more cells than the header, so its grade could land in the wrong column", file, row.Line)
		}
	}
	r.readMost(s.Rows[first+1:])
	r.readDecimalSign()
	r.index()
	return r, nil
}

var (
	participant = regexp.MustCompile(`^\pL[^\d@]*?(\d+)$`)
	canvasTitle = regexp.MustCompile(`\(\d+\)$`)
)

func (r *Roster) named(names ...string) int { return columnNamed(r.header, names...) }

func columnNamed(header *csvedit.Row, names ...string) int {
	return slices.IndexFunc(header.Cells, func(cell string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(cell, name) })
	})
}

// mostly reports whether a column is so in more than half of the students' rows.
func (r *Roster) mostly(column int, holds func(cell string) bool) bool {
	n := 0
	for _, row := range r.students {
		if holds(row.Cell(column)) {
			n++
		}
	}
	return 2*n > len(r.students)
}

// participantColumn finds Moodle's "Participant 17", in any language.
func (r *Roster) participantColumn() int {
	if column := r.named("Identifier"); column >= 0 {
		return column
	}
	word := strings.TrimRight(r.students[0].Cell(0), "0123456789")
	if r.named("Student", "Section") < 0 && r.mostly(0, func(cell string) bool { return participant.MatchString(cell) && strings.HasPrefix(cell, word) }) {
		return 0
	}
	return -1
}

// readMoodle finds the grade by its name or, in translation, as the column before
// the maximum or the scale, which is the same in every row.
func (r *Roster) readMoodle() (candidates []int) {
	r.site, r.group = batch.Moodle, r.named("Group")
	r.students = slices.DeleteFunc(slices.Clone(r.students), func(row *csvedit.Row) bool { return !participant.MatchString(row.Cell(r.id)) })
	if column := r.named("Grade"); column >= 0 || len(r.students) == 0 {
		return []int{max(column, 0)}
	}
	for column := len(r.header.Cells) - 1; column > 1; column-- {
		_, isNumber := csvedit.Number(r.students[0].Cell(column))
		constant := !slices.ContainsFunc(r.students, func(row *csvedit.Row) bool { return row.Cell(column) != r.students[0].Cell(column) })
		isScale := strings.Contains(r.students[0].Cell(column), "\n")
		if constant && (isScale || isNumber && r.mostly(column-1, isGrade)) {
			return []int{column - 1}
		}
	}
	// A worksheet that was cut down has no maximum. The time of grading is "-" until there is a grade.
	for column := 2; column < len(r.header.Cells); column++ {
		if r.mostly(column-1, isGrade) && r.mostly(column, func(cell string) bool { return cell == "-" }) {
			candidates = append(candidates, column-1)
		}
	}
	return candidates
}

func isGrade(cell string) bool {
	_, isNumber := csvedit.Number(cell)
	return isNumber || cell == ""
}

// readCanvas finds the ids, and the columns that can be an assignment's.
func (r *Roster) readCanvas() (candidates []int) {
	isID := func(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }
	if r.id = r.named("ID"); r.id < 0 && slices.ContainsFunc(r.header.Cells, canvasTitle.MatchString) &&
		slices.ContainsFunc(r.students, func(row *csvedit.Row) bool { return isID(row.Cell(1)) }) {
		r.id = 1
	}
	if r.id < 0 {
		if column := r.named("grade", "score", "points", "mark"); column >= 0 {
			candidates = append(candidates, column)
		}
		return candidates
	}
	r.site = batch.Canvas
	leading := r.students[:max(slices.IndexFunc(r.students, func(row *csvedit.Row) bool { return row.Cell(r.id) != "" }), 0)]
	r.students = r.students[len(leading):]
	for column, title := range r.header.Cells {
		if canvasTitle.MatchString(title) && !slices.ContainsFunc(leading, func(row *csvedit.Row) bool { return strings.HasPrefix(row.Cell(column), "(") }) {
			candidates = append(candidates, column)
		}
	}
	if candidates != nil {
		return candidates
	}
	computed := regexp.MustCompile(`(?i)(Current|Final|Override) (Score|Points|Grade)|^(SIS |Integration ID|Root Account|$)`)
	for column := max(r.named("Section"), r.id) + 1; column < len(r.header.Cells); column++ {
		if !computed.MatchString(r.header.Cells[column]) && r.mostly(column, isGrade) {
			candidates = append(candidates, column)
		}
	}
	return candidates
}

func (r *Roster) chooseColumn(name string, candidates []int) error {
	titles := func(columns []int) string {
		var list []string
		for column, title := range r.header.Cells {
			if columns == nil || slices.Contains(columns, column) {
				list = append(list, fmt.Sprintf("%q", title))
			}
		}
		return strings.Join(list, ", ")
	}
	if name != "" {
		candidates = nil
		for column, title := range r.header.Cells {
			if strings.EqualFold(title, name) || strings.EqualFold(strings.TrimSpace(canvasTitle.ReplaceAllString(title, "")), name) {
				candidates = append(candidates, column)
			}
		}
	}
	switch {
	case len(candidates) == 1 && name != "" && r.isFixed(candidates[0]):
		return fmt.Errorf("the column %q cannot take grades: it says who a student is, or the site works it out", r.header.Cells[candidates[0]])
	case len(candidates) == 1:
		r.grade = candidates[0]
		return nil
	case len(candidates) > 1:
		return fmt.Errorf("say with --column which to fill in: %s", titles(candidates))
	case name != "":
		return fmt.Errorf("no column is called %q: it has %s", name, titles(nil))
	}
	return fmt.Errorf("no column is plainly the grade's: name one with --column, or create the assignment and download the sheet again; it has %s", titles(nil))
}

var personTitle = regexp.MustCompile(`(?i)^(student|(full )?name|section|group|status|email( address)?|SIS .*)$`)

// isFixed reports whether a column identifies the students, or is one that Canvas marks "(read only)".
func (r *Roster) isFixed(column int) bool {
	return column == r.id || personTitle.MatchString(r.header.Cells[column]) ||
		slices.ContainsFunc(r.sheet.Rows, func(row *csvedit.Row) bool { return row.Cell(column) == "(read only)" })
}

// readMost finds the highest grade: Canvas's Points Possible, or Moodle's next column,
// which may instead list the grades of a scale, one on each line.
func (r *Roster) readMost(rows []*csvedit.Row) {
	if r.site == batch.Moodle && len(r.students) > 0 {
		next := r.students[0].Cell(r.grade + 1)
		if column := r.named("Scale"); column >= 0 {
			r.labels = strings.Split(r.students[0].Cell(column), "\n")
			return
		} else if r.named("Identifier") < 0 && strings.Contains(next, "\n") {
			r.labels = strings.Split(next, "\n")
			return
		}
	}
	for _, row := range rows {
		cell := ""
		if r.site == batch.Moodle && r.mostly(r.grade+1, func(cell string) bool { return cell == row.Cell(r.grade+1) }) {
			cell = row.Cell(r.grade + 1)
		} else if r.site == batch.Canvas && row.Cell(r.id) == "" {
			cell = row.Cell(r.grade)
		}
		if _, ok := csvedit.Number(cell); ok {
			r.most = cell
			return
		}
	}
}

// readDecimalSign goes by the sheet's own fractions or, if it has none, by its separator.
func (r *Roster) readDecimalSign() {
	samples := []string{r.most}
	for _, row := range r.students {
		samples = append(samples, row.Cells[min(r.grade, len(row.Cells)):]...)
	}
	r.decimalComma = r.sheet.Separator == ';'
	for _, cell := range samples {
		if _, isNumber := csvedit.Number(cell); isNumber && strings.ContainsAny(cell, ".,") {
			r.decimalComma = strings.Contains(cell, ",")
			return
		}
	}
}
