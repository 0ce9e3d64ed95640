package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// noneOnTime, under on_time, says that every file was late.
const noneOnTime = "none"

// mayBeOnTime names the student's work that a worksheet's lateness, which is that of the last
// upload, may not hold for: their earlier downloads or, if the order is unknown, each submission.
func (s *student) mayBeOnTime() (names []string) {
	if len(s.versions) == 0 || s.versions[0].Site != batch.Moodle {
		return nil
	}
	for _, v := range s.versions {
		names = slices.AppendSeq(names, maps.Keys(v.Earlier))
	}
	if names == nil && len(s.versions) > 1 {
		for _, v := range s.versions {
			names = append(names, v.FileList())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// withOnTime returns copies of some submissions, of which those in a download or with a name are not late.
func withOnTime(versions []*batch.Submission, name string) (copies []*batch.Submission) {
	for _, original := range versions {
		v := *original
		if later, ok := v.Earlier[name]; v.Late && (ok || v.FileList() == name) {
			if v.Late, v.LateFiles = false, later; later == nil {
				v.DaysLate = nil
			}
		}
		copies = append(copies, &v)
	}
	return copies
}

// settleOnTime takes the instructor's word for which of a student's work came on time. It reports whether there is any.
func (c *class) settleOnTime(s *student) bool {
	marks, names := s.allMarks(), s.mayBeOnTime()
	switch {
	case strings.EqualFold(marks.onTime, noneOnTime):
		return true
	case slices.Contains(names, marks.onTime):
		s.versions = withOnTime(s.versions, marks.onTime)
		return true
	case s.marks != nil && s.marks.onTime != "":
		c.notice("%s: line %d has %q under %s, which does not count: it names no earlier work of %s in this run%s",
			c.marks.file, s.marks.line, marks.onTime, onTimeColumn, s.Student, wordIf(s.group != nil, "; a group's goes in the group's row"))
	}
	return false
}

// askOnTime lists a graded student for review if their total depends on whether earlier work came on time.
func (c *class) askOnTime(s *student) {
	if s.counted.LatePenalty == 0 {
		return
	}
	marks := s.allMarks()
	var outcomes []string
	for _, name := range s.mayBeOnTime() {
		best := c.choose(&student{versions: withOnTime(s.versions, name), group: s.group}, marks)
		trial := class{marks: c.marks, policy: c.policy} // whose notices are dropped
		if trial.mark(&best.Submission, marks, best.daysLate, best.penalty); *best.Total > *s.counted.Total {
			outcomes = append(outcomes, fmt.Sprintf("If the work in %s came on time, the total is %s: put %[1]s under %[3]s in %[4]s.",
				name, verdict.Points(*best.Total), onTimeColumn, MarksFile))
		}
	}
	if outcomes != nil {
		c.asksOnTime = true
		s.counted.Review = append(slices.Clip(s.counted.Review), fmt.Sprintf(
			"the worksheet only says that the last upload was late, so all of their files are taken as late, for a total of %s. %s If all was late, put the word %q there",
			verdict.Points(*s.counted.Total), strings.Join(outcomes, " "), noneOnTime))
	}
}

// noteOldWorksheet tells of those whose files have changed since a run in which the worksheet said the same of their last upload.
func (c *class) noteOldWorksheet(earlier []batch.Trace) {
	if c.roster == nil || c.roster.named(modifiedColumn) < 0 {
		return
	}
	var changed []string
	for _, s := range c.students {
		rows := s.ownRows()
		if len(rows) == 0 || len(s.versions) == 0 {
			continue
		}
		var said []any
		for _, row := range rows {
			said = append(said, row.Cell(c.roster.named(modifiedColumn)), c.roster.daysLate(row))
		}
		now := batch.Dated{Row: digest(said...), Files: s.versions[len(s.versions)-1].LastUpload}
		s.counted.Dated = &now
		if before := sameStudent(earlier, s.counted); before != nil && before.Dated != nil && before.Dated.Row == now.Row && before.Dated.Files != now.Files {
			s.counted.Dated, changed = before.Dated, append(changed, s.Student) // so that the next run says it too
		}
	}
	c.notices = appendList(c.notices, fmt.Sprintf("To review: the worksheet may be older than the work, and so miss that it is late; if so, download it again. "+
		"Files that changed since an earlier run while %q did not", modifiedColumn), changed)
}

const modifiedColumn = "Last modified (submission)"
