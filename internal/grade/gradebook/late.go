package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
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
var moodleLate = regexp.MustCompile(`(?i)(?:(\d+) years? )?(?:(\d+) days? )?((?:\d+ \w+ )*)\blate\b`)

// lateness returns the days, a part of one included, by which a row says that work was late. Moodle cuts
// the time down to two units, so there is a part even in "1 day late", which stands for 24 to 25 hours.
func (r *Roster) lateness(row *csvedit.Row) (d batch.Dated) {
	m := moodleLate.FindStringSubmatch(row.Cell(r.named("Status")))
	if r.site != batch.Moodle || m == nil {
		return d
	}
	years, _ := csvedit.Number(m[1])
	days, _ := csvedit.Number(m[2])
	return batch.Dated{DaysLate: 365*years + days + 1, Words: wordIf(years+days > 0 && m[3] == "", m[0])}
}

// readLateness takes from the sheet how late a student's files are.
// A group is late only as far as all of its members are, since one may have an extension.
func (c *class) readLateness(s *student) {
	var all []batch.Dated
	for _, row := range s.ownRows() {
		all = append(all, c.roster.lateness(row))
	}
	if all == nil {
		return
	}
	slices.SortStableFunc(all, func(a, b batch.Dated) int { return cmp.Compare(a.DaysLate, b.DaysLate) })
	days, most := all[0].DaysLate, all[len(all)-1].DaysLate
	if s.last = all[0]; most > days {
		c.partlyLate = append(c.partlyLate, fmt.Sprintf("%s (%s to %s days)", c.labelOf(s), verdict.Points(days), verdict.Points(most)))
	}
	c.recordUpload(s)
	if days > 0 {
		for _, v := range s.versions {
			v.Late, v.DaysLate = true, &days
		}
	}
}

// quoteMoodle gives the worksheet's words where they seem to say a day less than is counted.
func quoteMoodle(d batch.Dated) string {
	return wordIf(d.Words != "", fmt.Sprintf("; Moodle's %q drops part of a day", d.Words))
}

// countedDate returns what the worksheet says of a student's work, if their penalty rests on that.
func (s *student) countedDate() (d batch.Dated) {
	author := s
	if s.group != nil && !slices.Contains(s.versions, s.chosen) {
		author = s.group
	}
	if days := s.counted.DaysLate; days != nil && *days == author.last.DaysLate && s.allMarks().daysLate == nil {
		return author.last
	}
	return d
}
