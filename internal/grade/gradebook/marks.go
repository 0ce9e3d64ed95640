package gradebook

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/textfile"
	"github.com/salvo-notebook/salvo/internal/textfile/csvcell"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// MarksFile is the instructor's own sheet in the folder of results.
const MarksFile = "marks.csv"

// The columns of the marks sheet that any assignment can have.
const (
	studentColumn  = "student"
	idColumn       = "id"
	overrideColumn = "override"
	remarksColumn  = "remarks"
	// An answer or check that has one of these as its id keeps the column.
	adjustColumn   = "adjust"
	daysLateColumn = "days_late"
	// The name of a download follows.
	earlierColumn = "days_late in "
)

// Marks is the sheet of manual marks, overrides and remarks. Rows and columns are
// added to it as they are needed, and nothing in it is ever changed.
type Marks struct {
	file              string
	sheet             *csvedit.Sheet
	header            *csvedit.Row
	manual            []*assignment.SourceCell
	automatic, byHand float64        // the assignment's points
	fixed             map[string]int // the columns above
	points            map[string]int // the columns of answers and checks, by id
	earlier           map[string]int // the columns of days late, by download
	rows              []*markRow
	notices           []string
}

// ReadMarks reads the marks sheet, if there is one yet. A cell that cannot be a
// mark is an error that names its line.
func ReadMarks(file string, g *batch.Grader) (*Marks, error) {
	m := &Marks{file: file, fixed: map[string]int{}, points: map[string]int{}, earlier: map[string]int{}, manual: manualCells(g.Assignment), notices: otherCopies(file)}
	m.automatic, m.byHand = g.Assignment.Points()
	most := map[string]float64{}
	for _, c := range g.Rubric {
		most[c.ID] = c.MaxScore
	}
	header := []string{studentColumn, idColumn}
	for _, p := range m.manual {
		most[p.ID], header = p.Points, append(header, heading(p))
	}
	header = append(header, overrideColumn, remarksColumn)
	if _, isID := most[adjustColumn]; !isID {
		header = append(header, adjustColumn)
	}
	var err error
	if m.sheet, err = csvedit.Read(file); errors.Is(err, fs.ErrNotExist) {
		m.sheet, err = csvedit.Parse(file, csvedit.New([][]string{header}))
	}
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(m.sheet.Rows, func(r *csvedit.Row) bool {
		return slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.EqualFold(cell, studentColumn) })
	})
	if first < 0 {
		return nil, fmt.Errorf("%s: no column is headed %q", file, studentColumn)
	}
	m.header = m.sheet.Rows[first]
	if err := m.readHeader(most, m.sheet.Rows[first+1:]); err != nil {
		return nil, err
	}
	for _, r := range m.sheet.Rows[first+1:] {
		if err := m.readRow(r, most); err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", file, r.Line, err)
		}
	}
	return m, nil
}

// otherCopies tells of files beside the marks sheet in which marks may have been saved by mistake.
func otherCopies(file string) (notices []string) {
	entries, _ := os.ReadDir(filepath.Dir(file)) // before the first run there is no folder
	own, _ := os.Stat(file)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && isMarksCopy(e.Name()) && !os.SameFile(own, info) {
			notices = append(notices, fmt.Sprintf("%s is not read: if your marks are in it, save it as CSV under the name %s", filepath.Join(filepath.Dir(file), e.Name()), MarksFile))
		}
	}
	return notices
}

func isMarksCopy(name string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(name), "marks")
	return ok && name != MarksFile && rest != "" && strings.ContainsAny(rest[:1], ". -_(0123456789") && !strings.HasSuffix(rest, "~")
}

func heading(p *assignment.SourceCell) string {
	return csvcell.AsText(fmt.Sprintf("%s (of %s)", p.ID, verdict.Points(p.Points)))
}

func (m *Marks) readHeader(most map[string]float64, rows []*csvedit.Row) error {
	for i, text := range m.header.Cells {
		name, columns := strings.ToLower(text), m.fixed
		if slices.Contains([]string{"days late", "days-late"}, name) {
			name = daysLateColumn
		}
		_, isID := most[text]
		if download, ok := strings.CutPrefix(text, earlierColumn); ok {
			name, columns = download, m.earlier
		} else if !slices.Contains([]string{studentColumn, idColumn, overrideColumn, remarksColumn}, name) && (isID || !slices.Contains([]string{adjustColumn, daysLateColumn}, name)) {
			bare, outOf, _ := strings.Cut(strings.TrimPrefix(text, "'"), " (of ")
			ids := slices.Sorted(maps.Keys(most))
			at := slices.IndexFunc(ids, func(id string) bool { return id == bare })
			if at < 0 {
				at = slices.IndexFunc(ids, func(id string) bool { return strings.EqualFold(id, strings.Fields(bare + " .")[0]) })
			}
			if at < 0 {
				if slices.ContainsFunc(rows, func(r *csvedit.Row) bool { return r.Cell(i) != "" }) {
					m.notices = append(m.notices, fmt.Sprintf("%s: the column %q is not counted: no answer or check has that id", m.file, text))
				}
				continue
			}
			name, columns = ids[at], m.points
			if was, ok := csvedit.Number(strings.TrimSuffix(outOf, ")")); ok && was != most[name] {
				m.notices = append(m.notices, fmt.Sprintf("%s: the marks under %q now count out of %s: correct them, and the heading", m.file, text, verdict.Points(most[name])))
			}
		}
		if _, twice := columns[name]; twice {
			return fmt.Errorf("%s: line %d: two columns are for %s", m.file, m.header.Line, name)
		}
		columns[name] = i
	}
	return nil
}

func (m *Marks) cell(r *csvedit.Row, name string) string {
	if column, ok := m.fixed[name]; ok {
		return r.Cell(column)
	}
	return ""
}

func (m *Marks) readRow(r *csvedit.Row, most map[string]float64) error {
	if len(r.Cells) > len(m.header.Cells) && strings.Join(r.Cells[len(m.header.Cells):], "") != "" {
		return fmt.Errorf("it has more cells than the header: put quotes around a mark or remark with %q in it", m.sheet.Separator)
	}
	row := &markRow{line: r.Line, student: m.cell(r, studentColumn), id: m.cell(r, idColumn), remarks: m.cell(r, remarksColumn), points: map[string]float64{}, earlier: map[string]float64{}}
	for _, id := range slices.Sorted(maps.Keys(m.points)) {
		if text := r.Cell(m.points[id]); text != "" {
			mark, ok := csvedit.Number(text)
			if !ok || mark < 0 || mark > most[id] {
				return fmt.Errorf("the mark for %s is %q: expected a number from 0 to %s, or nothing", id, text, verdict.Points(most[id]))
			}
			row.points[id] = mark
		}
	}
	if text := m.cell(r, overrideColumn); text != "" {
		total, ok := csvedit.Number(text)
		if !ok || total < 0 || text[0] == '+' {
			return fmt.Errorf("the override is %q: expected the student's total points, or nothing", text)
		}
		row.override = &total
	}
	if text := m.cell(r, adjustColumn); text != "" {
		var ok bool
		if row.adjust, ok = csvedit.Number(strings.NewReplacer("−", "-", "–", "-", "'", "").Replace(text)); !ok {
			return fmt.Errorf("%s is %q: expected points to add, such as 2, or to take, such as -2, or nothing", adjustColumn, text)
		}
	}
	if text := m.cell(r, daysLateColumn); text != "" {
		days, ok := csvedit.Number(text)
		if !ok || days < 0 {
			return fmt.Errorf("%s is %q: expected a number of days, 0 to waive the penalty, or nothing", daysLateColumn, text)
		}
		row.daysLate = &days
	}
	for _, download := range slices.Sorted(maps.Keys(m.earlier)) {
		if text := r.Cell(m.earlier[download]); text != "" {
			days, ok := csvedit.Number(text)
			if !ok || days < 0 {
				return fmt.Errorf("%s is %q: expected a number of days, 0 if it came on time, or nothing", earlierColumn+download, text)
			}
			row.earlier[download] = days
		}
	}
	if len(r.Cells) > len(m.header.Cells) && !row.isEmpty() {
		m.notices = append(m.notices, fmt.Sprintf("%s: line %d has more cells than the header, so %s's marks may be in the wrong columns: put quotes around a mark or remark with %q in it",
			m.file, r.Line, row.student, m.sheet.Separator))
	}
	m.rows = append(m.rows, row)
	return nil
}

// extend adds the missing columns, and rows for some students, and otherwise leaves the file untouched.
func (m *Marks) extend(unlisted []*student, policy Policy, downloads []string) error {
	var titles []string
	for _, p := range m.manual {
		if _, ok := m.points[p.ID]; !ok {
			titles = append(titles, heading(p))
		}
	}
	if _, ok := m.fixed[daysLateColumn]; !ok && policy.Late.amount > 0 && columnNamed(m.header, daysLateColumn) < 0 {
		titles = append(titles, daysLateColumn)
	}
	for _, download := range downloads {
		if _, ok := m.earlier[download]; !ok && !slices.Contains(titles, earlierColumn+download) {
			titles = append(titles, earlierColumn+download)
		}
	}
	if len(unlisted) == 0 && titles == nil {
		return nil
	}
	for i, title := range titles {
		m.header.Set(len(m.header.Cells)+i, title)
	}
	for _, r := range m.sheet.Rows {
		if len(r.Cells) > len(m.header.Cells) && titles != nil {
			r.Set(len(r.Cells)+len(titles)-1, "") // so that it keeps its notice
		}
	}
	for _, s := range unlisted {
		cells := make([]string, len(m.header.Cells)+len(titles))
		cells[m.fixed[studentColumn]] = csvcell.AsText(s.Student)
		if column, ok := m.fixed[idColumn]; ok {
			cells[m.fixed[studentColumn]], cells[column] = csvcell.AsText(s.Name), s.ID
		}
		m.sheet.Append(cells)
	}
	return textfile.Write(m.file, m.sheet.Bytes())
}
