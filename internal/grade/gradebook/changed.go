package gradebook

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
)

// noteChangedWork asks for review where a row of marks was filled in for other work than now counts.
func (c *class) noteChangedWork(earlier []batch.Trace) {
	for _, s := range c.students {
		now, r := s.counted, s.marks
		var all []any
		for _, v := range s.allVersions() {
			all = append(all, c.workOf(v))
		}
		if now.Work, now.AllWork = c.workOf(now), digest(all...); s.shared != nil {
			merged := s.allMarks()
			r = &merged
		}
		if r == nil || len(r.points) == 0 && !r.isForAllWork() {
			continue
		}
		now.Marked = &batch.Marked{Row: r.digest(), Work: now.Work}
		if before := sameStudent(earlier, now); before != nil && before.Work != nil {
			now.Marked.Work = markedWork(before, now)
		}
		if parts := c.outdatedParts(now, r); parts != nil {
			now.Review = append(slices.Clip(now.Review), fmt.Sprintf(
				"the work that counts has changed in %s since it was marked, and the old marks still count: edit its row in %s again, if only the remarks", strings.Join(parts, " and "), MarksFile))
		}
	}
}

// workOf returns digests of a submission's code and of each answer that a person marks.
func (c *class) workOf(s *batch.Submission) map[string]string {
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
			if cells = s.Elsewhere[p.ID]; s.OtherFiles != nil {
				written = append(written, s.OtherFiles)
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

// outdatedParts names what has changed of the work that a row bears on.
func (c *class) outdatedParts(s *batch.Submission, r *markRow) (parts []string) {
	if (r.isForAllWork() || len(s.Overrides) > 0) && hasChanged(s, allCode) {
		parts = append(parts, "the code")
	}
	for _, p := range c.marks.manual {
		if _, isMarked := s.Marks[p.ID]; (r.isForAllWork() || isMarked) && hasChanged(s, p.ID) {
			parts = append(parts, p.ID)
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
