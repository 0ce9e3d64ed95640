package check

import (
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// Diagnose runs f, which asserts something of the student's name, and helps to explain
// a failure. It tries small changes to the code behind that name in a copy of the
// notebook: moving an integer by one, swapping x and y or a range's index and value,
// resetting a variable in a loop or function, writing = for a := that hides a variable
// or += for a = in a loop, and dividing in floating point.
//
// If just one kind of change makes f pass, the message names it as the likely cause,
// with its line. No points depend on that. It tries at most 400 changes, within
// 250 million steps and a quarter of the check's budget.
//
// f must read the answer through [Get], [Number] or [Numbers], since it runs again for each change:
//
//	check.Diagnose("Mean", func() { check.Near("Mean", check.Number("Mean"), 2.5, 1e-9) })
func Diagnose(name string, f func()) {
	card := running.Sheet()
	c := card.Probe(card.Notebook, f)
	for _, picture := range c.Pictures {
		card.Show(picture)
	}
	for _, doubt := range c.Review {
		card.Review(doubt)
	}
	if c.Ranking != nil {
		card.Rank(*c.Ranking)
	}
	switch {
	case c.Score > 0:
		card.Credit(c.Score/c.MaxScore, c.Message)
	case c.Status == verdict.Failed && !strings.Contains(c.Message, verdict.LikelyCause):
		card.End(c.Status, c.Message+running.Explain(c.ID+" "+name, name, f))
	default:
		card.End(c.Status, c.Message)
	}
}
