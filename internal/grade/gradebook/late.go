package gradebook

import (
	"errors"
	"math"
	"regexp"
	"strconv"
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

// Only the English worksheet says so in words that can be known: "… - 1 day 2 hours late".
var (
	moodleLate = regexp.MustCompile(`(?i)((?:\d+ \w+ )*)\blate\b`)
	timeSpan   = regexp.MustCompile(`(\d+) (year|day|hour|min|sec)`)
)

// daysLate returns the days, a part of one included, by which a row says that work was late.
func (r *Roster) daysLate(row *csvedit.Row) float64 {
	m := moodleLate.FindStringSubmatch(row.Cell(r.named("Status")))
	if r.site != batch.Moodle || m == nil {
		return 0
	}
	days := 0.0
	for _, span := range timeSpan.FindAllStringSubmatch(m[1], -1) {
		n, _ := strconv.ParseFloat(span[1], 64) // it is digits
		days += n * map[string]float64{"year": 365, "day": 1, "hour": 1.0 / 24, "min": 1.0 / 1440, "sec": 1.0 / 86400}[span[2]]
	}
	return max(math.Ceil(days), 1)
}
