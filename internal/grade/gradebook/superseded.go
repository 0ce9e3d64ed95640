package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// compareVersions tells a graded student, and the instructor, what each submission that does not count comes to.
func (c *class) compareVersions(s *student) {
	marks, counted := s.allMarks(), s.counted
	t, isOverridden := newTiming(s, marks), marks.override != nil
	marks.override, s.outcomes = nil, map[*batch.Submission]string{}
	var notes []string
	for _, v := range s.allVersions() {
		if v == s.chosen || s.isPart(v) {
			continue
		}
		outcome := " is unreadable"
		if v.Score != nil {
			outcome = wordIf(isOverridden, ", but for the override,") + c.compare(s, v, t, marks)
		}
		s.outcomes[v], notes = outcome, append(notes, fmt.Sprintf("%s was also handed in, and does not count: it%s.", v.FileList(), outcome))
		if slices.Contains(s.versions, v) {
			counted.Review = append(slices.Clip(counted.Review), fmt.Sprintf("double submission: %s counts. %s does not: it%s", counted.FileList(), v.FileList(), outcome))
		}
	}
	if notes != nil {
		counted.Notes = append(notes, counted.Notes...)
	}
}

// compare words the total of a submission beside that of the one that counts. A mark is for
// one text, so both leave out that of a part which they answer differently.
func (c *class) compare(s *student, v *batch.Submission, t timing, marks markRow) string {
	tried, common := c.consider(v, t, marks), marks
	common.points = maps.Clone(marks.points)
	var differing []string
	for _, p := range c.marks.manual {
		if _, isMarked := marks.points[p.ID]; isMarked && answersOtherwise(&tried.Submission, s.counted, p.ID) {
			differing = append(differing, p.ID)
			delete(common.points, p.ID)
		}
	}
	best := c.choose(s, marks)
	other, borrowed, total := c.try(tried, common), c.consider(v, t, common).borrowed, *c.try(best, common).Total
	words := fmt.Sprintf(" comes to %s%s%s against %s%s", verdict.Points(*other.Total), wordIf(len(terms(other)) > 1, " ("+sum(terms(other))+")"),
		wordIf(borrowed != nil, " with "+strings.Join(borrowed, " and ")+","), verdict.Points(total),
		wordIf(differing != nil, ", both without the mark for "+quoted(differing)+", which they answer differently"))
	switch {
	case *other.Total != total:
		return words
	case tried.worth(marks) != best.worth(marks):
		return words + "; they tie, and the higher automatic score after the late penalty decides"
	case slices.Contains(s.versions, v) && !slices.Contains(s.versions, s.chosen):
		return words + "; they tie, and a tie goes to the group's file"
	}
	return words + "; they tie, and a tie goes to the later file"
}

// isPart reports whether a submission is just those files of another that came first.
func (s *student) isPart(v *batch.Submission) bool {
	own := append([]string{v.File}, v.Files...)
	return slices.ContainsFunc(s.allVersions(), func(whole *batch.Submission) bool {
		return len(whole.Files) > len(v.Files) && containsAll(whole.Files, own)
	})
}

// supersede returns the student's submissions that do not count, each marked so and under a name of its own.
func (s *student) supersede(taken map[string]bool) (others []*batch.Submission) {
	for _, v := range s.versions {
		if outcome, ok := s.outcomes[v]; ok {
			v.Superseded, v.Student = true, batch.UnusedName(s.Student, taken)
			if v.Undated {
				v.Late, v.DaysLate = v.Late && v.Site == batch.Canvas, nil
			}
			v.Notes = append([]string{fmt.Sprintf("This submission does not count: %s does. This one%s.", s.counted.FileList(), outcome)}, v.Notes...)
			others = append(others, v)
		}
	}
	return others
}
