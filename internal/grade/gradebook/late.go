package gradebook

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// Only the English worksheet says so in words that can be known: "… - 1 day 2 hours late".
var moodleLate = regexp.MustCompile(`(?i)(?:(\d+) years? )?(?:(\d+) days? )?((?:\d+ \w+ )*)\blate\b`)

var moodleExtension = regexp.MustCompile(`(?i)extension granted[^-]*`)

// lateness returns the days, a part of one included, by which a row says that work was late. Moodle cuts
// the time down to two units, so there is a part even in "1 day late", which stands for 24 to 25 hours.
func (r *Roster) lateness(row *csvedit.Row) (d batch.Dated) {
	status := row.Cell(r.named("Status"))
	d.Extension = strings.TrimSpace(moodleExtension.FindString(status))
	if m := moodleLate.FindStringSubmatch(status); r.site == batch.Moodle && m != nil {
		years, _ := csvedit.Number(m[1])
		days, _ := csvedit.Number(m[2])
		d.DaysLate, d.Words = 365*years+days+1, wordIf(years+days > 0 && m[3] == "", m[0])
	}
	return d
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

func (c *class) aboutLateness() (notices []string) {
	var penalised, waived, overridden, free, spared []string
	for _, student := range c.students {
		switch s := student.counted; {
		case !s.Late && student.hasLateFile():
			spared = append(spared, student.label)
		case !s.Late:
		case s.LatePenalty > 0:
			penalised = append(penalised, fmt.Sprintf("%s (%s, −%s%s)", student.label, lateness(s.DaysLate), verdict.Points(s.LatePenalty), quoteMoodle(student.countedDate())))
		case s.DaysLate != nil && *s.DaysLate == 0:
			waived = append(waived, student.label)
		case s.Override != nil && c.policy.Late.amount > 0:
			overridden = append(overridden, student.label)
		default:
			free = append(free, student.label)
		}
	}
	notices = appendList(notices, "Late, with the penalty taken", penalised)
	notices = appendList(notices, "Late, with the penalty waived", waived)
	notices = appendList(notices, "Late, with no penalty taken from the override", overridden)
	notices = appendList(notices, "Late, with no penalty taken", free)
	notices = appendList(notices, "Late with a file, but the code that counts came on time", spared)
	notices = appendList(notices, fmt.Sprintf("Groups whose members are not equally late, where the least counts unless %s in %s says otherwise", daysLateColumn, MarksFile), c.partlyLate)
	notices = appendList(notices, "Earlier uploads, dated by the worksheet of an earlier run", c.recalled)
	if notices == nil && c.policy.Late.amount > 0 {
		notices = append(notices, fmt.Sprintf("--late-penalty took nothing: no work is known to be late. That is read from Canvas's file names, "+
			"an English Moodle worksheet, and %s in %s.", daysLateColumn, MarksFile))
	}
	return notices
}
