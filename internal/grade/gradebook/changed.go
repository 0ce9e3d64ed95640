package gradebook

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
)

// noteChangedWork asks for review where a row of marks was filled in for other work than now counts.
func (c *class) noteChangedWork(earlier []batch.Trace) {
	for _, s := range c.students {
		c.noteMarkedWork(s, earlier)
	}
	for _, s := range c.students { // whose groups' work is now known
		var inherited []string
		for _, p := range c.marks.manual {
			if s.answersApart(p.ID) && s.inheritsOtherMark(p.ID) {
				inherited = append(inherited, p.ID)
			}
		}
		if inherited != nil {
			s.counted.Review = append(slices.Clip(s.counted.Review), fmt.Sprintf(
				"the group's mark for %s counts for them, but was given for another answer than theirs: give them their own in %s", quoted(inherited), MarksFile))
		}
		if parts := c.outdatedParts(s, inherited); parts != nil {
			s.counted.Review = append(slices.Clip(s.counted.Review), fmt.Sprintf(
				"the work that counts has changed in %s since it was marked, and its row in %s still applies: edit that row again, if only the remarks", strings.Join(parts, " and "), MarksFile))
		}
	}
}

// noteMarkedWork records a student's work, and that which their row was filled in for.
func (c *class) noteMarkedWork(s *student, earlier []batch.Trace) {
	now, r := s.counted, s.followedRow()
	var all []any
	for _, v := range s.allVersions() {
		all = append(all, c.workOf(v, nil))
	}
	var later []string
	if s.chosen != nil && !s.chosen.Late {
		later = now.LateFiles
	}
	now.Work, now.AllWork = c.workOf(now, later), digest(all...)
	if r == nil || len(r.points) == 0 && !r.isForAllWork() {
		return
	}
	now.Marked = &batch.Marked{Row: r.digest(), Work: now.Work}
	before := sameStudent(earlier, now)
	if before == nil && s.group != nil && s.chosen != s.group.chosen {
		before = sameStudent(earlier, s.group.counted) // whose work was theirs until now
	}
	if before != nil && before.Work != nil {
		now.Marked.Work = markedWork(before, now)
	}
}

// followedRow returns the marks whose work is followed under the student's name, or nil.
func (s *student) followedRow() *markRow {
	if s.shared == nil {
		return s.marks
	}
	merged := s.allMarks()
	return &merged
}

// answersApart reports whether another answer to a part counts for a member than for their group.
func (s *student) answersApart(id string) bool {
	return s.group != nil && s.counted.Work[id] != s.group.counted.Work[id]
}

// inheritsOtherMark reports whether a member has the group's mark for a part, which was given for another answer than theirs.
func (s *student) inheritsOtherMark(id string) bool {
	if s.group == nil || s.group.counted.Marked == nil || s.counted.Override != nil {
		return false
	}
	_, isMarked := s.counted.Marks[id]
	_, isOwn := cmp.Or(s.marks, &markRow{}).points[id]
	return isMarked && !isOwn && s.counted.Work[id] != s.group.counted.Marked.Work[id]
}

// workOf returns digests of a submission's code and of each answer that a person marks.
// The later files are no part of an answer that may be typed elsewhere in the notebook.
func (c *class) workOf(s *batch.Submission, later []string) map[string]string {
	work := map[string]string{}
	if s.Status == batch.NoFile {
		return work
	}
	var code []any
	for _, cell := range s.Code {
		code = append(code, cell.Code)
	}
	work[allCode] = digest(code...)
	for _, p := range c.marks.manual {
		cells := s.Written[p.ID]
		var written []any
		if len(cells) == 0 {
			cells = s.Elsewhere[p.ID]
			files := slices.DeleteFunc(slices.Clone(s.OtherFiles), func(file string) bool { return len(cells) > 0 && slices.Contains(later, file) })
			if len(files) > 0 {
				written = append(written, files)
			}
		}
		for _, cell := range cells {
			written = append(written, cell.Source, cell.Attachments)
		}
		work[p.ID] = digest(written...)
	}
	return work
}

// markedWork returns the work that a row is for: that of the last run before it was edited. With nothing
// new handed in, the edit is for whichever file it makes count, but a part's mark for the answer that counted then.
func markedWork(before *batch.Trace, now *batch.Submission) map[string]string {
	switch {
	case before.Marked != nil && before.Marked.Row == now.Marked.Row:
		return before.Marked.Work
	case before.AllWork != now.AllWork:
		return before.Work
	}
	work := maps.Clone(now.Work)
	for id := range now.Marks {
		work[id] = before.Work[id]
	}
	return work
}

// outdatedParts names what has changed of the work that a row bears on, but for some parts that are listed already.
func (c *class) outdatedParts(author *student, listed []string) (parts []string) {
	s, r := author.counted, author.followedRow()
	if s.Marked == nil {
		return nil
	}
	if (r.isForAllWork() || len(s.Overrides) > 0) && hasChanged(s, allCode) {
		parts = append(parts, "the code")
	}
	for _, p := range c.marks.manual {
		if _, isMarked := s.Marks[p.ID]; (r.isForAllWork() || isMarked) && hasChanged(s, p.ID) && !slices.Contains(listed, p.ID) {
			parts = append(parts, strconv.Quote(p.ID))
		}
	}
	return parts
}

// hasChanged reports whether a part of the work is not what was marked.
func hasChanged(s *batch.Submission, part string) bool {
	return s.Marked != nil && s.Work[part] != s.Marked.Work[part]
}

func digest(values ...any) string {
	data, _ := json.Marshal(values) // plain data, with no NaN
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}
