package gradebook

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// All that a grade is made from, each as a choice of 0, 1 or 2.
const (
	scoreOfA = iota
	scoreOfB
	overrideOfB
	nameOfB
	markOfWhy
	nameOfWhy
	overrideOfAll
	adjustment
	lateDays
	extraPoints
	scaleFlag
	capFlag
	inputs
)

func gradeFrom(t *testing.T, in [inputs]int) (*class, *batch.Results) {
	n := func(input int) float64 { return float64(in[input]) }
	s := graded(batch.Canvas, "ann", "1", 10+n(scoreOfA)+n(scoreOfB))
	s.MaxScore, s.ManualPoints = 18+n(extraPoints), 2
	s.Checks = []verdict.Check{{ID: "a", Score: 10 + n(scoreOfA)}, {ID: []string{"b", "b", "c"}[in[nameOfB]], Score: n(scoreOfB)}}
	days := n(lateDays)
	row := &markRow{student: "ann", id: "1", points: map[string]float64{"why": n(markOfWhy)}, adjust: n(adjustment), daysLate: &days}
	if in[overrideOfB] > 0 {
		row.points["b"] = n(overrideOfB)
	}
	if total := 11 + n(overrideOfAll); in[overrideOfAll] > 0 {
		row.override = &total
	}
	marks := &Marks{rows: []*markRow{row}, manual: []*assignment.SourceCell{{Header: assignment.Header{ID: []string{"why", "why", "how"}[in[nameOfWhy]]}}}}
	results := &batch.Results{Submissions: []*batch.Submission{s}}
	c, err := newClass(results, nil, marks, nil, Policy{Late: LatePenalty{amount: 1}, Scale: 50 * n(scaleFlag), Cap: 30 * n(capFlag)})
	must(t, err)
	return c, results
}

// A reason is given only if something that it names has changed and bears on the total, and every new grade has one.
func TestAChangedGradeGetsItsTrueCauses(t *testing.T) {
	causes := map[string][]int{
		"automatic score":          {scoreOfA, scoreOfB, nameOfB},
		"checks that you override": {scoreOfB, overrideOfB, nameOfB},
		"marks by hand":            {markOfWhy, nameOfWhy},
		"late penalty":             {lateDays},
		"the override":             {overrideOfAll},
		"adjust":                   {adjustment},
		"--scale":                  {extraPoints, scaleFlag, capFlag},
	}
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 0))
		var was [inputs]int
		for i := range was {
			was[i] = r.IntN(3)
		}
		was[overrideOfAll] *= r.IntN(2)
		is := was
		for range 1 + r.IntN(3) {
			is[r.IntN(inputs)] = r.IntN(3)
		}
		_, earlier := gradeFrom(t, was)
		c, now := gradeFrom(t, is)
		said, reasons := strings.Join(c.aboutNewGrades(earlier), "\n"), 0
		for reason, from := range causes {
			if !strings.Contains(said, reason) {
				continue
			}
			reasons++
			isTrue := false
			for _, input := range from {
				isVoid := (was[overrideOfAll] > 0 || is[overrideOfAll] > 0) && (input < overrideOfAll || input == lateDays) ||
					input == scoreOfB && min(was[overrideOfB], is[overrideOfB]) > 0 && max(was[nameOfB], is[nameOfB]) < 2
				isTrue = isTrue || was[input] != is[input] && !isVoid
			}
			if !isTrue {
				t.Fatalf("seed %d: from %v to %v, %q is no reason: %s", seed, was, is, reason, said)
			}
		}
		if (reasons > 0) != (*earlier.Submissions[0].Grade != *now.Submissions[0].Grade) {
			t.Errorf("seed %d: from %v to %v, it says %q", seed, was, is, said)
		}
	}
}
