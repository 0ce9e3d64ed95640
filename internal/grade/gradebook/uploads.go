package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

const modifiedColumn = "Last modified (submission)"

// recordUpload keeps what the worksheet says of a student's last upload, and looks up what
// those of earlier runs said of the others. One that contradicts them is not kept.
func (c *class) recordUpload(s *student) {
	uploads, column := s.versions[len(s.versions)-1].Uploads, c.roster.named(modifiedColumn)
	if uploads == nil || column < 0 {
		return
	}
	var ids, times []string
	isSubmitted := true
	for _, row := range s.ownRows() {
		status := row.Cell(c.roster.named("Status"))
		ids, times = append(ids, c.roster.idOf(row)), append(times, row.Cell(column))
		isSubmitted = isSubmitted && !moodleDraft.MatchString(status) && !moodleNone.MatchString(status)
	}
	slices.Sort(ids)
	slices.Sort(times)
	who := strings.Join(ids, " ")
	now := s.last
	now.Upload, now.Time = uploads[len(uploads)-1].Digest, strings.Join(slices.Compact(times), "; ")
	for _, before := range c.dated[who] {
		// An extension changes the days, but not the time.
		isOtherWork := before.Time == now.Time && before.Upload != now.Upload
		wasLater := before.Time != now.Time && before.Upload == now.Upload && before.DaysLate > now.DaysLate
		s.hasOldRow = s.hasOldRow || isOtherWork || wasLater
		isDisputed := slices.ContainsFunc(c.dated[who], func(other batch.Dated) bool {
			return other.Upload == before.Upload && other.DaysLate != before.DaysLate
		})
		if before.Time != now.Time && !isDisputed {
			s.recorded[before.Upload] = before
		}
	}
	if isSubmitted && !s.hasOldRow {
		c.dated[who] = append(slices.DeleteFunc(c.dated[who], func(before batch.Dated) bool { return before.Time == now.Time }), now)
	}
}

// askAboutUploads lists a graded student for review if their total depends on how late an earlier upload was, and nothing says.
func (c *class) askAboutUploads(s *student) {
	marks, uploads := s.allMarks(), s.earlierUploads()
	for _, download := range slices.Sorted(maps.Keys(marks.earlier)) {
		if !slices.ContainsFunc(uploads, func(u batch.Upload) bool { return u.Download == download }) {
			c.notice("%s: line %d has days under %q, which do not count: in this run no earlier upload of %s is from there", c.marks.file, marks.line, earlierColumn+download, s.Student)
		}
	}
	if s.counted.LatePenalty == 0 {
		return
	}
	review := func(format string, args ...any) {
		s.counted.Review = append(slices.Clip(s.counted.Review), "the worksheet only dates the last upload, so "+fmt.Sprintf(format, args...))
	}
	if uploads == nil && len(s.versions) > 1 && s.Site == batch.Moodle && marks.daysLate == nil && marks.adjust == 0 {
		review("all of their files are taken to be as late: if one came before, grade with the earlier download too, or use %s in %s; if none did, fill in %s",
			adjustColumn, MarksFile, daysLateColumn)
	}
	for _, u := range uploads {
		_, isGiven := marks.earlier[u.Download]
		if _, isRecorded := s.recorded[u.Digest]; isGiven || isRecorded {
			continue
		}
		if outcomes := c.betterTotals(s, u); outcomes != nil {
			c.askedDownloads = append(c.askedDownloads, u.Download)
			review("the work in %s is taken to be as late as what followed, for a total of %s. Put its own days under %q in %s: %s",
				u.Download, verdict.Points(*s.counted.Total), earlierColumn+u.Download, MarksFile, strings.Join(outcomes, ", "))
		}
	}
}

// betterTotals words what a student would gain if an upload was 0 days late, 1 day, and so on.
func (c *class) betterTotals(s *student, u batch.Upload) (outcomes []string) {
	const most = 5
	marks := s.allMarks()
	for days := range most {
		total := c.totalIf(s, markRow{earlier: map[string]float64{u.Download: float64(days)}}.over(&marks))
		if total <= *s.counted.Total {
			return outcomes
		}
		outcomes = append(outcomes, fmt.Sprintf("%d gives %s", days, verdict.Points(total)))
	}
	return append(outcomes, "and so on")
}

// noteRecorded keeps for the summary the days from earlier runs on which a graded student's total rests.
func (c *class) noteRecorded(s *student) {
	marks, forgotten := s.allMarks(), *s
	if forgotten.recorded = nil; s.counted.Score == nil || c.totalIf(&forgotten, marks) == *s.counted.Total {
		return
	}
	var said []string
	for _, u := range s.earlierUploads() {
		_, isGiven := marks.earlier[u.Download]
		if d, ok := s.recorded[u.Digest]; ok && !isGiven {
			said = append(said, fmt.Sprintf("%s in %s%s", lateness(&d.DaysLate), u.Download, quoteMoodle(d)))
		}
	}
	c.recalled = append(c.recalled, fmt.Sprintf("%s (%s)", s.label, strings.Join(said, ", ")))
}

// aboutOldWorksheet names those of whom the worksheet contradicts an earlier one.
func (c *class) aboutOldWorksheet() []string {
	var names []string
	for _, s := range c.students {
		if s.hasOldRow {
			names = append(names, s.label)
		}
	}
	return appendList(nil, fmt.Sprintf("To review: the worksheet may be older than the work, and so miss that it is late; if so, download both again. "+
		"An earlier run had other files at the same %q, or the same files with more days late", modifiedColumn), names)
}
