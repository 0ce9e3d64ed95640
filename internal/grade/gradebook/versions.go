package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A candidate is a copy of a submission, as it would count.
type candidate struct {
	batch.Submission
	original *batch.Submission
	daysLate *float64
	penalty  float64
}

// choose returns the author's submission that is worth most under some marks, or the zero
// candidate if there is none. A member's marks may choose another than the group's do.
func (c *class) choose(author *student, marks markRow) candidate {
	worth := func(v candidate) float64 {
		v.Overrides = marks.points
		return verdict.Round(*v.Score + checkOverrides(&v.Submission) - v.penalty)
	}
	best := candidate{daysLate: marks.daysLate}
	for _, original := range author.allVersions() {
		if v := c.consider(original, author, marks); best.Score == nil || v.Score != nil && worth(v) >= worth(best) {
			best = v
		}
	}
	for _, id := range author.loweredChecks(marks) {
		best.Review = append(best.Review, fmt.Sprintf("your override of %s is less than a file of theirs earns there: if it was meant for earlier work, clear it in %s", id, MarksFile))
	}
	return best
}

// loweredChecks returns the checks whose overrides take points from any of the student's
// submissions. One that was a kindness to an earlier file is a loss to a corrected one.
func (s *student) loweredChecks(marks markRow) (ids []string) {
	for _, v := range s.allVersions() {
		for _, check := range v.Checks {
			if points, ok := marks.points[check.ID]; ok && marks.override == nil && points < verdict.Round(check.Score) && !slices.Contains(ids, check.ID) {
				ids = append(ids, check.ID)
			}
		}
	}
	return ids
}

// consider works out what lateness costs one of the author's submissions. An answer that a person
// marks may come from another of them, or from a file such as a PDF, and if that is late the penalty is taken from its mark alone.
func (c *class) consider(original *batch.Submission, author *student, marks markRow) candidate {
	v := candidate{Submission: *original, original: original}
	v.Notes, v.Review, v.Written = slices.Clip(v.Notes), slices.Clip(v.Review), maps.Clone(v.Written)
	days, lateMarks := cmp.Or(marks.daysLate, original.DaysLate), 0.0
	var doubtful []string // parts whose marks may rest on a late file
	for _, p := range c.marks.manual {
		from := author.answerTo(p.ID)
		switch {
		case v.Score == nil:
		case from != nil && len(v.Written[p.ID]) == 0:
			v.Written[p.ID] = from.Written[p.ID]
			v.Notes = append(v.Notes, fmt.Sprintf("The answer %s is taken from %s.", p.ID, from.FileList()))
			if from.Late {
				days, lateMarks = cmp.Or(days, from.DaysLate), lateMarks+marks.points[p.ID]
			} else if v.LateFiles != nil {
				doubtful = append(doubtful, p.ID)
			}
		case from == nil && p.Role == assignment.Written && len(v.Elsewhere[p.ID]) == 0 && v.LateFiles != nil && len(v.LateFiles) == len(v.OtherFiles):
			lateMarks += marks.points[p.ID] // nothing that came on time can have earned it
		case v.LateFiles != nil || slices.ContainsFunc(author.allVersions(), func(other *batch.Submission) bool {
			return other.Late && len(other.Elsewhere[p.ID]) > len(v.Elsewhere[p.ID])
		}):
			doubtful = append(doubtful, p.ID)
		}
		if _, isMarked := marks.points[p.ID]; isMarked && from != nil && !from.Late && !slices.Contains(doubtful, p.ID) &&
			slices.ContainsFunc(author.allVersions(), func(other *batch.Submission) bool { return other.Late && answersOtherwise(other, &v.Submission, p.ID) }) {
			doubtful = append(doubtful, p.ID) // the marker saw both
		}
	}
	if isWaived := days != nil && *days == 0; doubtful != nil && !v.Late && !isWaived && c.policy.Late.amount > 0 {
		v.Review = append(v.Review, fmt.Sprintf("a late file may hold work for %s, and no penalty is taken for that: if your mark rests on it, use %s in %s",
			strings.Join(doubtful, ", "), adjustColumn, MarksFile))
	}
	switch {
	case v.Late || !author.hasLateFile():
		v.daysLate, v.penalty = days, c.policy.Late.points(&v.Submission, days)
	case lateMarks > 0:
		v.Late = true
		v.daysLate, v.penalty = days, min(c.policy.Late.points(&v.Submission, days), verdict.Round(lateMarks))
	}
	return v
}

func (s *student) hasLateFile() bool {
	return slices.ContainsFunc(s.allVersions(), func(v *batch.Submission) bool { return v.Late || v.LateFiles != nil })
}

// answerTo returns the newest submission that answers a part, and one on time if there is any.
func (s *student) answerTo(id string) (found *batch.Submission) {
	for _, v := range s.allVersions() {
		if len(v.Written[id]) > 0 && (found == nil || found.Late || !v.Late) {
			found = v
		}
	}
	return found
}

// isPart reports whether a submission is just the files of another that came on time, or earlier.
func (s *student) isPart(v *batch.Submission) bool {
	own := append([]string{v.File}, v.Files...)
	return slices.ContainsFunc(s.versions, func(whole *batch.Submission) bool {
		return (whole.Late && !v.Late || len(whole.Earlier) < len(v.Earlier)) && !slices.ContainsFunc(own, func(file string) bool { return !slices.Contains(whole.Files, file) })
	})
}

// supersede returns the student's submissions that do not count, each marked so and under a name of its own.
func (s *student) supersede(taken map[string]bool) (others []*batch.Submission) {
	for _, v := range s.versions {
		if v == s.chosen || s.isPart(v) {
			continue
		}
		why, note := "which scores no higher", fmt.Sprintf("This submission does not count: %s does.", s.counted.FileList())
		if v.Score == nil {
			why = "which is unreadable"
		} else if len(s.counted.Overrides) > 0 {
			why = "which scores no higher after your overrides (they apply to every file)" + wordIf(v.Late, " and any late penalty")
			note += " The points that your instructor set for a check apply to both."
		} else if *v.Score > *s.counted.Score {
			why, note = "which scores no higher after the late penalty", note+" This one scores no higher after the late penalty."
		}
		v.Superseded, v.Student = true, batch.UnusedName(s.Student, taken)
		v.Notes = append([]string{note}, v.Notes...)
		s.counted.Review = append(s.counted.Review, fmt.Sprintf("double submission: %s counts, and %s, %s, does not", s.counted.FileList(), v.FileList(), why))
		others = append(others, v)
	}
	return others
}
