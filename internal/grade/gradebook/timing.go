package gradebook

import (
	"cmp"
	"math"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
)

// A timing tells how late each of an author's files is under some marks.
type timing struct {
	author  *student
	given   float64            // by days_late, unless that waives the penalty
	least   float64            // that the last upload can be, where no worksheet dates it
	earlier map[string]float64 // by file, the days of the earlier upload that had it
	undated []batch.Upload
}

func newTiming(author *student, marks markRow) timing {
	t := timing{author: author, given: *cmp.Or(marks.daysLate, new(float64)), earlier: map[string]float64{}, undated: author.undatedUploads(marks)}
	for _, u := range author.earlierUploads() {
		days, ok := marks.earlier[u.Download]
		if author.site() != batch.Moodle && marks.daysLate == nil {
			t.least = max(t.least, days)
		}
		if !ok {
			recorded, isRecorded := author.recorded[keyOf(u)]
			days, ok = recorded.DaysLate, isRecorded
		}
		for _, file := range u.Files {
			if least, seen := t.earlier[file]; ok && (!seen || days < least) {
				t.earlier[file] = days
			}
		}
	}
	return t
}

// ofFile returns the days by which a file of a submission is late. An unknown time is one day.
func (t timing) ofFile(v *batch.Submission, file string) (days float64) {
	switch {
	case v.Late || slices.Contains(v.LateFiles, file):
		days = cmp.Or(t.given, *cmp.Or(v.DaysLate, new(float64)), max(t.least, 1))
	case !t.author.hasLateFile():
		days = cmp.Or(t.given, t.least)
	}
	if earlier, ok := t.earlier[file]; ok {
		return min(days, earlier)
	}
	return days
}

// of returns the days by which the last of a submission's graded files is late.
func (t timing) of(v *batch.Submission) float64 {
	days := t.ofFile(v, v.File)
	for _, file := range v.Files {
		days = max(days, t.ofFile(v, file))
	}
	return days
}

// ofOthers returns the least and the most days by which the files that are not graded are late.
func (t timing) ofOthers(v *batch.Submission) (least, most float64) {
	for i, file := range v.OtherFiles {
		days := t.ofFile(v, file)
		if most = max(most, days); i == 0 || days < least {
			least = days
		}
	}
	return least, most
}

// isUndated reports whether a submission was replaced, and nothing says when it came.
func (t timing) isUndated(v *batch.Submission) bool {
	files := append([]string{v.File}, v.Files...)
	earlier := t.author.earlierUploads()
	first := slices.IndexFunc(earlier, func(u batch.Upload) bool { return containsAll(u.Files, files) })
	return first >= 0 && slices.ContainsFunc(t.undated, sameAs(earlier[first])) &&
		!slices.ContainsFunc(v.Uploads, func(u batch.Upload) bool {
			return containsAll(u.Held, files) && !slices.ContainsFunc(earlier, sameAs(u))
		})
}

func containsAll(files, some []string) bool {
	return !slices.ContainsFunc(some, func(file string) bool { return !slices.Contains(files, file) })
}

// dated returns a copy of a submission that says how late it is itself, where the worksheet spoke of a later upload.
func (t timing) dated(original *batch.Submission) batch.Submission {
	v, days := *original, t.of(original)
	v.Undated = days > 0 && t.isUndated(original)
	if v.Late && len(t.earlier) > 0 {
		v.LateFiles = nil
		for _, file := range v.OtherFiles {
			if t.ofFile(original, file) > 0 {
				v.LateFiles = append(v.LateFiles, file)
			}
		}
		if v.Late, v.DaysLate = days > 0, &days; !v.Late {
			v.DaysLate = nil
		}
	}
	return v
}

// firstPlace returns the least days by which anything is late that may hold an answer outside its cell: text
// typed elsewhere, or one of v's files that are not graded. Most code has comments, so those count only if they
// have the answer's words. With none it is infinite.
func (t timing) firstPlace(v *batch.Submission, p *assignment.SourceCell, answer []*notebook.Cell) float64 {
	least := math.Inf(1)
	if p.Role == assignment.Written && len(v.OtherFiles) > 0 {
		least, _ = t.ofOthers(v)
	}
	for _, other := range t.author.allVersions() {
		if cells := other.Elsewhere[p.ID]; holdsWords(cells, answer) || slices.ContainsFunc(cells, func(c *notebook.Cell) bool { return c.Type != notebook.Code }) {
			least = min(least, t.of(other))
		}
	}
	return least
}

// answerTo returns the newest of the least late submissions that answer a part, or nil.
func (t timing) answerTo(id string) (found *batch.Submission) {
	for _, v := range t.author.allVersions() {
		if len(v.Written[id]) > 0 && (found == nil || t.of(v) <= t.of(found)) {
			found = v
		}
	}
	return found
}
