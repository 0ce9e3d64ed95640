package gradebook

import (
	"fmt"
	"maps"
	"slices"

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
	borrowed []string // in words, the marked answers that are in other files

	lateAnswers map[string]string // by part, what to tell the marker of an answer from a later file
}

// worth is what decides between candidates.
func (v candidate) worth(marks markRow) float64 {
	v.Overrides = marks.points
	return verdict.Round(*v.Score + checkOverrides(&v.Submission) - v.penalty)
}

// choose returns the author's submission that is worth most under some marks, or the zero
// candidate if there is none. A member's marks may choose another than the group's do.
func (c *class) choose(author *student, marks markRow) candidate {
	best, t := candidate{daysLate: marks.daysLate}, newTiming(author, marks)
	for _, original := range author.allVersions() {
		if v := c.consider(original, t, marks); best.Score == nil || v.Score != nil && v.worth(marks) >= best.worth(marks) {
			best = v
		}
	}
	for _, id := range author.loweredChecks(marks) {
		best.Review = append(best.Review, fmt.Sprintf("your override of %q is less than a file of theirs earns there: if it was meant for earlier work, clear it in %s", id, MarksFile))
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
// marks may come from another of them, or from a file such as a PDF, and if nothing earlier can hold it the further penalty is taken from its mark alone.
func (c *class) consider(original *batch.Submission, t timing, marks markRow) candidate {
	v := candidate{Submission: t.dated(original), original: original, lateAnswers: map[string]string{}}
	v.Notes, v.Review, v.Written = slices.Clip(v.Notes), slices.Clip(v.Review), maps.Clone(v.Written)
	days, versions := t.of(original), t.author.allVersions()
	_, lastOther := t.ofOthers(original)
	isWaived := marks.daysLate != nil && *marks.daysLate == 0
	lateMarks := map[float64]float64{} // by the days that their answers are late
	var doubtful []string              // parts whose marks may rest on a later file
	for _, p := range c.marks.manual {
		from, restsOn, source := t.answerTo(p.ID), days, ""
		mark, isMarked := marks.points[p.ID]
		isNew := false // the answer is taken from a late file, though an earlier one may hold it in other words
		switch {
		case v.Score == nil:
			continue
		case len(v.Written[p.ID]) > 0:
		case from != nil && (t.of(from) <= days || answersOtherwise(from, original, p.ID)):
			v.Written[p.ID], source = from.Written[p.ID], from.FileList()
			v.Notes = append(v.Notes, fmt.Sprintf("The answer %q is taken from %s.", p.ID, source))
			restsOn = max(days, min(t.of(from), t.firstPlace(original, p, from.Written[p.ID])))
			isNew = !slices.ContainsFunc(versions, func(other *batch.Submission) bool {
				return t.of(other) <= restsOn && !answersOtherwise(from, other, p.ID)
			})
		case from == nil && p.Role == assignment.Written && len(v.OtherFiles) > 0:
			restsOn = max(days, t.firstPlace(original, p, nil))
			source = wordIf(restsOn > days, firstFew(v.OtherFiles))
		}
		if source != "" && mark > 0 {
			v.borrowed = append(v.borrowed, fmt.Sprintf("the answer %q from %s", p.ID, source))
		}
		switch {
		case c.policy.Late.amount == 0 || isWaived || marks.override != nil:
		case restsOn > days:
			v.lateAnswers[p.ID] = fmt.Sprintf("This answer is from a late file (%s), so marking it brings the late penalty, up to the mark.", source) +
				wordIf(len(v.Elsewhere[p.ID]) > 0, " If what they typed in earlier code already answers it, give that back with "+adjustColumn+".")
		case isNew:
			v.lateAnswers[p.ID] = fmt.Sprintf("This answer is from a late file (%s). Earlier work may hold one too, so marking it brings no penalty.", source)
		}
		if restsOn > days && mark > 0 {
			lateMarks[restsOn] += mark
		}
		if isNew && isMarked || lastOther > restsOn || slices.ContainsFunc(versions, func(other *batch.Submission) bool {
			markerSawBoth := isMarked && from != nil && answersOtherwise(other, &v.Submission, p.ID)
			return t.of(other) > restsOn && (markerSawBoth || len(other.Elsewhere[p.ID]) > len(v.Elsewhere[p.ID]))
		}) {
			doubtful = append(doubtful, p.ID)
		}
	}
	v.penalty = c.policy.Late.points(original, days)
	for _, days = range slices.Sorted(maps.Keys(lateMarks)) {
		v.Late, v.penalty = true, min(c.policy.Late.points(original, days), verdict.Round(v.penalty+lateMarks[days]))
	}
	if len(lateMarks) > 0 && !isWaived && marks.override == nil && v.penalty < c.policy.Late.points(original, days) {
		v.Notes = append(v.Notes, "An answer that came later than the code costs no more than its own mark.")
	}
	switch {
	case isWaived:
		if v.penalty, doubtful = 0, nil; v.Late || !t.author.hasLateFile() {
			v.daysLate = marks.daysLate
		}
	case days > 0 && (marks.daysLate != nil || t.least > 0 || slices.ContainsFunc(versions, func(other *batch.Submission) bool { return other.DaysLate != nil })):
		v.daysLate = &days
	}
	if doubtful != nil && c.policy.Late.amount > 0 {
		v.Review = append(v.Review, fmt.Sprintf("a late file may hold work for %s, and no penalty is taken for that: if your mark rests on it, use %s in %s",
			quoted(doubtful), adjustColumn, MarksFile))
	}
	return v
}

// try marks a candidate that need not count, with no notices.
func (c *class) try(v candidate, marks markRow) *batch.Submission {
	trial := class{marks: c.marks, policy: c.policy}
	trial.mark(&v.Submission, marks, v.daysLate, v.penalty)
	return &v.Submission
}

// totalIf returns the total that a student would have under other marks.
func (c *class) totalIf(s *student, marks markRow) float64 {
	return *c.try(c.choose(s, marks), marks).Total
}
