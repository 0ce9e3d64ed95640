package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// aboutNewGrades names the people whose grades have moved, come or gone, each under all of their reasons.
// It only counts those that rose by first marks, which is most of a class and would bury the rest.
func (c *class) aboutNewGrades(earlier *batch.Results) (notices []string) {
	if earlier == nil {
		return nil
	}
	const none = "none"
	grade := func(s *batch.Submission) string {
		if s == nil || s.Grade == nil {
			return none
		}
		return optional(s.Grade)
	}
	moved, firstMarked := map[string][]string{}, 0
	for _, h := range c.histories(earlier) {
		was, is := grade(h.was), grade(h.is)
		if was == is {
			continue
		}
		var reasons []string
		if was != none && is != none {
			if reasons = changedTerms(h.was, h.is); h.was.Members != nil && h.is.Members != nil && h.was.Student != h.is.Student {
				reasons = []string{"their group"}
			}
			if (Policy{Scale: earlier.Scale, Cap: earlier.Cap}).grade(*h.is.Total, fullPoints(h.was)) != *h.is.Grade {
				reasons = append(reasons, "full marks, --scale or --cap")
			}
		}
		if slices.Equal(reasons, []string{byHandLabel}) && onlyAddsMarks(h.was, h.is) {
			firstMarked++
			continue
		}
		why := wordIf(reasons != nil, ", with a change in "+strings.Join(reasons, " and in "))
		moved[why] = append(moved[why], fmt.Sprintf("%s (%s, was %s)", h.name, is, was))
	}
	if firstMarked > 0 {
		notices = append(notices, fmt.Sprintf("%d of the grades rose only by marks for parts that had no mark before.", firstMarked))
	}
	for _, why := range slices.Sorted(maps.Keys(moved)) {
		notices = appendList(notices, "Grades that changed since the last run"+why, moved[why])
	}
	return notices
}

// onlyAddsMarks reports whether every earlier mark still stands.
func onlyAddsMarks(was, is *batch.Submission) bool {
	kept := maps.Clone(is.Marks)
	maps.DeleteFunc(kept, func(id string, _ float64) bool { return slices.Contains(was.Unmarked, id) })
	return maps.Equal(kept, was.Marks)
}

const byHandLabel = "marks by hand"

// changedTerms names the terms of a total that differ between two runs. It does not guess why they do.
func changedTerms(was, is *batch.Submission) (labels []string) {
	split := func(s *batch.Submission) []term {
		adjust := term{adjustColumn, s.Adjust}
		if was.Override != nil || is.Override != nil || was.Score == nil || is.Score == nil {
			return []term{adjust}
		}
		automatic, overridden, byHand := *s.Score, 0.0, 0.0
		for _, c := range s.Checks {
			_, wasSet := was.Overrides[c.ID]
			if _, isSet := is.Overrides[c.ID]; wasSet || isSet {
				automatic, overridden = automatic-c.Score, overridden+checkPoints(s, c)
			}
		}
		if s.ManualScore != nil {
			byHand = *s.ManualScore
		}
		return []term{{"the automatic score", automatic}, {"checks that you override", overridden}, {byHandLabel, byHand}, {"the late penalty", s.LatePenalty}, adjust}
	}
	if optional(was.Override) != optional(is.Override) {
		labels = append(labels, "the override")
	}
	before := split(was)
	for i, t := range split(is) {
		if verdict.Round(t.Points) != verdict.Round(before[i].Points) {
			labels = append(labels, t.Label)
		}
	}
	return labels
}
