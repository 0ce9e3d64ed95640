package gradebook

import (
	"fmt"
	"math"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A Policy turns points into a grade. A field that is 0 does nothing.
type Policy struct {
	Late  LatePenalty
	Scale float64 // the grade that full marks are
	Cap   float64 // the highest grade
}

func (p Policy) grade(total, full float64) float64 {
	if p.Scale > 0 && full > 0 {
		total *= p.Scale / full
	}
	if p.Cap > 0 {
		total = min(total, p.Cap)
	}
	return math.Round(verdict.Round(total*100)) / 100
}

// mark gives a submission its marks, total and grade. Every output shows what is worked out here.
func (c *class) mark(s *batch.Submission, r markRow, daysLate *float64, penalty float64) {
	s.Marking = batch.Marking{Marks: map[string]float64{}, Overrides: map[string]float64{}, Override: r.override, Remarks: r.remarks, DaysLate: daysLate}
	s.Late = s.Late || daysLate != nil && *daysLate > 0
	manual := 0.0
	for _, p := range c.marks.manual {
		if mark, ok := r.points[p.ID]; ok {
			s.Marks[p.ID], manual, s.ManualScore = mark, verdict.Round(manual+mark), &manual
		} else if r.override == nil && s.Score != nil {
			s.Unmarked = append(s.Unmarked, p.ID)
		}
	}
	for _, check := range s.Checks {
		if points, ok := r.points[check.ID]; ok {
			s.Overrides[check.ID] = points
		}
	}
	var total float64
	switch {
	case r.override != nil:
		total = *r.override
	case s.Score != nil:
		total = verdict.Round(*s.Score + checkOverrides(s) + manual)
		s.LatePenalty = min(penalty, total)
	default:
		if len(r.points) > 0 || r.adjust != 0 {
			c.notice("%s: line %d has marks for %s, whose file is unreadable: only an override gives them a grade", c.marks.file, r.line, s.Student)
		}
		return
	}
	if r.adjust != 0 {
		s.Adjust = verdict.Round(max(r.adjust, s.LatePenalty-total)) // no total is below 0
	}
	total = math.Abs(verdict.Round(total - s.LatePenalty + s.Adjust))
	full := fullPoints(s)
	if total > full {
		c.notice("%s: line %d gives %s a total of %s, which is above the maximum of %s points", c.marks.file, r.line, s.Student, verdict.Points(total), verdict.Points(full))
	} else if -r.adjust > full {
		c.notice("%s: line %d takes %s points from %s, which is more than the maximum of %s", c.marks.file, r.line, verdict.Points(-r.adjust), s.Student, verdict.Points(full))
	}
	grade := c.policy.grade(total, full)
	s.Total, s.Grade = &total, &grade
}

// fullPoints is what the automatic and the hand-marked parts are worth together.
func fullPoints(s *batch.Submission) float64 { return verdict.Round(s.MaxScore + s.ManualPoints) }

// checkPoints is what a check counts for, after any override.
func checkPoints(s *batch.Submission, c verdict.Check) float64 {
	if points, ok := s.Overrides[c.ID]; ok {
		return points
	}
	return c.Score
}

// checkOverrides is what the overrides of single checks add to the automatic score.
func checkOverrides(s *batch.Submission) (change float64) {
	for _, c := range s.Checks {
		change += checkPoints(s, c) - c.Score
	}
	return verdict.Round(change)
}

// A term is one of the figures that add up to a total.
type term struct {
	Label  string
	Points float64
}

// Signed writes the points as they are added to those before.
func (t term) Signed() string {
	if t.Points < 0 {
		return "− " + verdict.Points(-t.Points)
	}
	return "+ " + verdict.Points(t.Points)
}

// sum writes out how some terms add up.
func sum(list []term) string {
	var words []string
	for _, t := range list {
		words = append(words, t.Signed(), t.Label)
	}
	return strings.TrimPrefix(strings.Join(words, " "), "+ ")
}

// terms explains a submission's total, if it has one.
func terms(s *batch.Submission) (list []term) {
	switch {
	case s.Total == nil:
		return nil
	case s.Override != nil:
		list = []term{{"set by the instructor", *s.Override}}
	default:
		list = []term{{"automatic", *s.Score}}
		if len(s.Overrides) > 0 {
			list = append(list, term{"for checks that the instructor set", checkOverrides(s)})
		}
		if s.ManualScore != nil {
			list = append(list, term{"marked by hand", *s.ManualScore})
		}
	}
	if s.LatePenalty > 0 && s.Undated {
		list = append(list, term{"if it is as late as the upload after it", -s.LatePenalty})
	} else if s.LatePenalty > 0 {
		list = append(list, term{"for being " + lateness(s.DaysLate), -s.LatePenalty})
	}
	if s.Adjust != 0 {
		list = append(list, term{"adjusted by the instructor", s.Adjust})
	}
	return list
}

func lateness(days *float64) string {
	switch {
	case days == nil:
		return "late"
	case *days == 0:
		return "on time"
	case *days == 1:
		return "1 day late"
	}
	return fmt.Sprintf("%s days late", verdict.Points(*days))
}
