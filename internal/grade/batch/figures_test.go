package batch

import (
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/notebook"
)

func TestAFigureInAnotherCellCountsOrIsListed(t *testing.T) {
	const figure = "\nplot.Hist([]float64{1, 2}).Title(`T`)"
	g, err := prove(t, "//salvo:setup rules\nxs := []float64{1, 2}", "//salvo:answer fig"+figure,
		"//salvo:test t 1\ncheck.Histogram(`xs`, xs).Title != ``", answerB+"func B() int { return 2 }", testB)
	must(t, err)
	add := func(at int, cellType, code string) func(work) {
		return func(w work) {
			w.Cells[at].ID = "here"
			w.addAfter("here", code).Cells[at+1].Type = cellType
		}
	}
	for name, c := range map[string]struct {
		change       func(work)
		lost, review string
	}{
		"above the answer":         {change: add(0, notebook.Code, figure)},
		"in a later answer":        {change: func(w work) { w.Cells[3].Source += figure }},
		"in the test":              {change: func(w work) { w.Cells[2].Source += figure }, review: "a figure is drawn in cell 3"},
		"in the set-up":            {change: func(w work) { w.Cells[0].Source += figure }, review: "a figure is drawn in cell 1"},
		"below the test":           {change: add(2, notebook.Code, figure)},
		"at the end":               {change: add(4, notebook.Code, figure)},
		"in Markdown":              {add(1, notebook.Markdown, "Here:"+figure), "t:failed", "the figure in cell 3 was not drawn"},
		"in a cell that is broken": {add(1, notebook.Code, figure+"\nnothing()"), "t:failed", "cell 3, which does not compile"},
		"nowhere":                  {change: add(2, notebook.Code, "plot.Hist(xs)"), lost: "t:failed"},
	} {
		w := solved(t, g)
		w.Cells[1].Source = "//salvo:answer fig\nplot.Hist(xs)"
		c.change(w)
		r := w.grade(g)
		plan := g.Assignment.Match(w.Notebook, &g.rules)
		review := strings.Join(append(append(r.Review, plan.Review...), plan.Unrun...), "\n")
		if losses(r) != c.lost || !strings.Contains(review, c.review) || c.review == "" && review != "" {
			t.Errorf("%s: lost %q, with the review %q", name, losses(r), review)
		}
	}
}
