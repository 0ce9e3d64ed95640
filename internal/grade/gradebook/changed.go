package gradebook

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
)

// noteChangedWork asks for review where a mark was given to work that has since been
// replaced. A mark is taken to be for the work of the last run before its row was edited.
func (c *class) noteChangedWork(earlier []batch.Trace) {
	for _, s := range c.students {
		now := s.counted
		now.Work = map[string]string{}
		if now.Status != batch.NoFile {
			var code []any
			for _, cell := range now.Code {
				code = append(code, cell.Code)
			}
			now.Work[allCode] = digest(code...)
			for _, p := range c.marks.manual {
				var written []any
				for _, cell := range now.Written[p.ID] {
					written = append(written, cell.Source, cell.Attachments)
				}
				if written == nil && now.OtherFiles != nil {
					written = append(written, now.OtherFiles)
				}
				if len(now.Written[p.ID]) == 0 {
					for _, cell := range now.Elsewhere[p.ID] {
						written = append(written, cell.Source, cell.Attachments)
					}
				}
				now.Work[p.ID] = digest(written...)
			}
		}
		r := s.marks
		if s.shared != nil {
			all := s.allMarks()
			r = &all
		}
		if r == nil || len(r.points) == 0 && r.override == nil && r.adjust == 0 && r.daysLate == nil {
			continue
		}
		now.Marked = &batch.Marked{Row: digest(r.student, r.id, r.points, r.override, r.adjust, r.daysLate, r.remarks), Work: now.Work}
		switch before := sameStudent(earlier, now); {
		case before == nil || before.Work == nil:
		case before.Marked != nil && before.Marked.Row == now.Marked.Row:
			now.Marked.Work = before.Marked.Work
		default:
			now.Marked.Work = before.Work
		}
		if isOutdated(now, r) {
			now.Review = append(slices.Clip(now.Review), fmt.Sprintf("the work, or which file counts, has changed since it was marked, and the old marks still count: edit its row in %s, if only the remarks", MarksFile))
		}
	}
}

func isOutdated(s *batch.Submission, r *markRow) bool {
	changed := func(part string) bool { return hasChanged(s, part) }
	return (s.Override != nil || r.adjust != 0 || r.daysLate != nil) && !maps.Equal(s.Work, s.Marked.Work) ||
		len(s.Overrides) > 0 && changed(allCode) ||
		slices.ContainsFunc(slices.Collect(maps.Keys(s.Marks)), changed)
}

// hasChanged reports whether a part of the work is not what was marked.
func hasChanged(s *batch.Submission, part string) bool {
	return s.Marked != nil && s.Work[part] != s.Marked.Work[part]
}

func digest(values ...any) string {
	data, _ := json.Marshal(values) // plain data, with no NaN
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}
