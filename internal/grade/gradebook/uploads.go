package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// undatedUploads returns the earlier uploads that may be less late than is counted. One that repeats another adds no work.
func (s *student) undatedUploads(marks markRow) (undated []batch.Upload) {
	seen := map[string]bool{}
	for _, u := range s.earlierUploads() {
		if _, isGiven := marks.earlier[u.Download]; !isGiven && !s.settled[keyOf(u)] && !seen[u.Digest] {
			undated = append(undated, u)
		}
		seen[u.Digest] = true
	}
	return undated
}

// askAboutUploads lists a graded student for review if their total depends on how late an earlier upload was, and nothing says.
func (c *class) askAboutUploads(s *student) {
	marks, uploads := s.allMarks(), s.earlierUploads()
	for _, download := range slices.Sorted(maps.Keys(marks.earlier)) {
		if !slices.ContainsFunc(uploads, func(u batch.Upload) bool { return u.Download == download }) {
			c.notice("%s: line %d has days under %q, which do not count: in this run no earlier upload of %s is from there", c.marks.file, marks.line, earlierColumn+download, s.Student)
		}
	}
	if s.counted.Score == nil {
		return
	}
	review := func(format string, args ...any) {
		s.counted.Review = append(slices.Clip(s.counted.Review), "the worksheet only dates the last upload, so "+fmt.Sprintf(format, args...))
	}
	if s.counted.LatePenalty > 0 && !s.hasChangedFiles() && len(s.versions) > 1 && s.Site == batch.Moodle && marks.daysLate == nil && marks.adjust == 0 {
		review("all of their files are taken to be as late: if one came before, grade with the earlier download too, or use %s in %s; if none did, fill in %s",
			adjustColumn, MarksFile, daysLateColumn)
	}
	if marks.daysLate != nil && !s.hasChangedFiles() {
		return // the instructor has dated the only files there are
	}
	for _, u := range s.undatedUploads(marks) {
		if outcomes := c.betterTotals(s, u); outcomes != nil {
			c.askedDownloads = append(c.askedDownloads, u.Download)
			taken := "as late as what followed"
			if _, ok := s.recorded[keyOf(u)]; ok {
				taken = "no later than an earlier worksheet said"
			}
			review("the work in %s is taken to be %s, for a total of %s. Put its own days under %q in %s: %s",
				u.Download, taken, verdict.Points(*s.counted.Total), earlierColumn+u.Download, MarksFile, strings.Join(outcomes, ", "))
		}
	}
}

// betterTotals words what a student would gain if an upload was as late as the one before it, a day more, and so on.
func (c *class) betterTotals(s *student, u batch.Upload) (outcomes []string) {
	const most = 5
	marks, least := s.allMarks(), 0.0
	for _, before := range s.earlierUploads() {
		days, isGiven := marks.earlier[before.Download]
		if !isGiven && s.settled[keyOf(before)] {
			days = s.recorded[keyOf(before)].DaysLate
		}
		if before.Order < u.Order && containsAll(u.Files, before.Files) {
			least = max(least, days)
		}
	}
	for days := least; days < least+most; days++ {
		total := c.totalIf(s, markRow{earlier: map[string]float64{u.Download: days}}.over(&marks))
		if total <= *s.counted.Total {
			return outcomes
		}
		outcomes = append(outcomes, fmt.Sprintf("%s gives %s", verdict.Points(days), verdict.Points(total)))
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
		if d, ok := s.recorded[keyOf(u)]; ok && !isGiven {
			said = append(said, fmt.Sprintf("%s in %s%s", lateness(&d.DaysLate), u.Download, quoteMoodle(d)))
		}
	}
	c.recalled = append(c.recalled, fmt.Sprintf("%s (%s)", s.label, strings.Join(said, ", ")))
}
