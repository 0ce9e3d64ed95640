package gradebook

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A failure is one way of losing points, and who did.
type failure struct {
	Check, Cause string
	Students     []*batch.Submission
	People       int // who have the grades of those submissions
	Example      template.HTML
	Shareable    bool // the example holds only the grader's own words
}

// commonFailures groups failed checks by their likely cause. It takes a student's
// first in each test cell, and leaves out those that an earlier one explains or the instructor overrode.
func commonFailures(class []*batch.Submission) ([]*failure, error) {
	const mostFailures = 12
	var failures []*failure
	byKey := map[[2]string]*failure{}
	for _, s := range class {
		if s.People() == 0 {
			continue
		}
		failedIn := map[string]bool{}
		for i, c := range s.Checks {
			// A crash or a compile error quotes the student's code, and may lie in any earlier answer.
			quotes := c.Status == verdict.Blocked || strings.Contains(c.Message, "(cell ")
			if c.Status == verdict.Passed || c.MaxScore > 0 && checkPoints(s, c) == c.MaxScore || failedIn[c.Test] || quotes && len(failedIn) > 0 {
				continue
			}
			failedIn[c.Test] = true
			_, cause, _ := strings.Cut(c.Message, "\n"+verdict.LikelyCause)
			cause, _, _ = strings.Cut(cause, "\n")
			key := [2]string{"", cause}
			if cause == "" && c.Status == verdict.Blocked {
				key, cause = [2]string{c.Test, "blocked"}, "the check could not run, because an answer is missing or its cell failed."
			} else if cause == "" {
				key = [2]string{c.ID, ""}
			}
			f := byKey[key]
			if f == nil {
				record, err := batch.ReadRecord(s.Record)
				if err != nil {
					return nil, err
				}
				f = &failure{Check: c.ID, Cause: cause, Example: verdictHTML(record.Checks[i])}
				f.Shareable = key[0] == "" && !c.Hidden && !quotes
				byKey[key], failures = f, append(failures, f)
			}
			if !slices.Contains(f.Students, s) {
				f.Students, f.People = append(f.Students, s), f.People+s.People()
			}
		}
	}
	slices.SortStableFunc(failures, func(a, b *failure) int { return cmp.Compare(b.People, a.People) })
	return failures[:min(len(failures), mostFailures)], nil
}
