package gradebook

import (
	"errors"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A LatePenalty is what each day of lateness costs. It is a command-line flag's value.
type LatePenalty struct {
	amount  float64
	percent bool // of full marks, and otherwise points
}

// Set reads "5" or "10%".
func (p *LatePenalty) Set(text string) error {
	digits, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	amount, ok := csvedit.Number(strings.TrimSpace(digits))
	if !ok || amount < 0 || percent && amount > 100 {
		return errors.New("expected points, such as 5, or a share of full marks, such as 10%")
	}
	*p = LatePenalty{amount, percent}
	return nil
}

func (p LatePenalty) String() string {
	switch {
	case p.amount == 0:
		return ""
	case p.percent:
		return verdict.Points(p.amount) + "%"
	}
	return verdict.Points(p.amount)
}

// Type names the value in the command's help.
func (LatePenalty) Type() string { return "points" }

// points is what some days of lateness cost a submission, at most.
func (p LatePenalty) points(s *batch.Submission, days float64) float64 {
	cost := p.amount
	if p.percent {
		cost *= fullPoints(s) / 100
	}
	return verdict.Round(cost * days)
}
