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
	if s.site() != batch.Moodle && (marks.daysLate == nil || *marks.daysLate <= s.leastDays()) {
		return nil
	}
	seen := map[string]bool{}
	for _, u := range s.earlierUploads() {
		if _, isGiven := marks.earlier[u.Download]; !isGiven && !s.settled[keyOf(u)] && !seen[u.Digest] {
			undated = append(undated, u)
		}
		seen[u.Digest] = true
	}
	return undated
}

// leastDays is the least that an upload which costs anything can be late by. Canvas says which files are.
func (s *student) leastDays() float64 {
	if s.site() == batch.Canvas && s.hasLateFile() {
		return 1
	}
	return 0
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
	dates := "the worksheet"
	if s.site() != batch.Moodle {
		dates = daysLateColumn
	}
	review := func(format string, args ...any) {
		s.counted.Review = append(slices.Clip(s.counted.Review), dates+" only dates the last upload, so "+fmt.Sprintf(format, args...))
	}
	if s.counted.LatePenalty > 0 && !s.hasChangedFiles() && len(s.versions) > 1 && s.Site == batch.Moodle && marks.daysLate == nil && marks.adjust == 0 {
		review("all of their files are taken to be as late: if one came before, grade with the earlier download too, or use %s in %s; if none did, fill in %s",
			adjustColumn, MarksFile, daysLateColumn)
	}
	if v, total := c.bestUnseparated(s); v != nil {
		review("%s is taken to be as late, for a total of %s. If it was 1 day late the total is %s: use %s in %s",
			v.FileList(), verdict.Points(*s.counted.Total), verdict.Points(total), adjustColumn, MarksFile)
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

// bestUnseparated returns the late Canvas submission that would raise a student's total most if it was one day
// late, or nil. It looks at those that another followed in the same download, since no column can date them.
func (c *class) bestUnseparated(s *student) (best *batch.Submission, total float64) {
	marks, total := s.allMarks(), *s.counted.Total
	if s.leastDays() == 0 || marks.daysLate == nil || marks.adjust != 0 {
		return nil, 0
	}
	versions := slices.DeleteFunc(slices.Clone(s.allVersions()), s.isPart)
	for _, v := range versions[:len(versions)-1] {
		files := append([]string{v.File}, v.Files...)
		if v.Score == nil || slices.ContainsFunc(s.earlierUploads(), func(u batch.Upload) bool { return containsAll(u.Files, files) }) {
			continue
		}
		t := newTiming(s, marks)
		for _, file := range files {
			t.earlier[file] = min(t.ofFile(v, file), 1)
		}
		if other := *c.try(c.consider(v, t, marks), marks).Total; other > total && t.of(v) > 0 {
			best, total = v, other
		}
	}
	return best, total
}

// betterTotals words what a student would gain if an upload was as late as the one before it, a day more, and so on.
func (c *class) betterTotals(s *student, u batch.Upload) (outcomes []string) {
	const most = 5
	marks, least := s.allMarks(), s.leastDays()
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
