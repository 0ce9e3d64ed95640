package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// Moodle takes no higher grade unless it is set up to.
const moodleDefaultMost = 100

// Moodle's words for a locked grade and a draft, in its commonest languages, and for no submission.
var (
	moodleNo    = regexp.MustCompile(`(?i)^(no|nein|non|não|nee|nej|nie|ne|нет|否|いいえ)$`)
	moodleDraft = regexp.MustCompile(`(?i)^(draft|entwurf|brouillon|borrador|bozza|rascunho)\b`)
	moodleNone  = regexp.MustCompile(`(?i)^no submission\b`)
)

// fill writes each grade into its students' rows, and returns the file and what the
// instructor should look at or just know. A student with no grade keeps the cell as it was.
// gradedBefore has the rows of those whose files were only in an earlier run.
func (r *Roster) fill(class []*student, gradedBefore map[*csvedit.Row]bool, results *batch.Results) (data []byte, filled int, notices, facts []string) {
	most, limited := csvedit.Number(r.most)
	if !limited && r.site == batch.Moodle {
		most, limited = moodleDefaultMost, true
	}
	owners := map[*csvedit.Row]*batch.Submission{}
	for _, s := range class {
		for _, row := range s.rows {
			owners[row] = s.counted
		}
		if s.unmatched != "" {
			notices = append(notices, fmt.Sprintf("Unmatched, so not in the sheet: %s (%s): %s", s.Student, s.origin(), s.unmatched))
		}
	}
	var missing, earlier, disputed, excused, locked, drafts, absent, offScale, over, completed, replaced []string
	for _, row := range r.students {
		s, old, who := owners[row], row.Cell(r.grade), r.label(row)
		switch {
		case r.isExcused(row):
			excused = append(excused, who)
		case s == nil && r.claims[row] > 0:
			disputed = append(disputed, who)
		case s == nil && gradedBefore[row]:
			earlier = append(earlier, who)
		case s == nil:
			missing = append(missing, who)
		case s.Grade == nil:
		case r.isLocked(row):
			locked = append(locked, who)
		case r.labels != nil && !slices.Contains(r.labels, verdict.Points(*s.Grade)):
			offScale = append(offScale, who)
		default:
			row.Set(r.grade, r.format(*s.Grade))
			if filled++; limited && *s.Grade > most {
				over = append(over, who)
			}
			switch before, ok := csvedit.Number(old); {
			case old == "" || old == "-" || ok && before == *s.Grade:
			case ok && before < *s.Grade && slices.Contains(s.Provisional, before):
				completed = append(completed, fmt.Sprintf("%s (was %s)", who, old))
			default:
				replaced = append(replaced, fmt.Sprintf("%s (was %s)", who, old))
			}
		}
		if s == nil || s.File == "" || s.Grade == nil || r.site != batch.Moodle {
			continue
		}
		if slices.ContainsFunc(row.Cells[min(r.id+2, len(row.Cells)):], moodleDraft.MatchString) {
			drafts = append(drafts, who)
		}
		if moodleNone.MatchString(row.Cell(r.named("Status"))) {
			absent = append(absent, fmt.Sprintf("%s from %s", who, s.FileList()))
		}
	}
	notices = appendList(notices, "Missing, with no submission", missing)
	facts = appendFew(facts, "In an earlier run but not in this download, so left as the sheet had them", earlier)
	notices = appendList(notices, "Not filled in, since their submission and another fit the same row", disputed)
	facts = appendList(facts, "Excused in the sheet, and left so", excused)
	notices = appendList(notices, "Locked in Moodle, which would skip the row, so not filled in", locked)
	notices = appendList(notices, "Graded, though their last upload is a draft that was never submitted", drafts)
	notices = appendList(notices, "Graded, though the worksheet says that they have no submission", absent)
	facts = appendFew(facts, "Raised in the sheet, which held the same grade as they had before all was marked", completed)
	notices = appendList(notices, "Given another grade than the sheet held", replaced)
	full := results.OutOf
	if results.Cap > 0 {
		full = min(full, results.Cap)
	}
	switch {
	case offScale != nil:
		notices = append(notices, fmt.Sprintf("Not filled in: %d of the grades, since Moodle grades this assignment on a scale (%s) and blanks any other value. "+
			"Set its grade type to points, and download the worksheet again.", len(offScale), strings.Join(r.labels, ", ")))
	case over != nil:
		consequence := "which counts as extra credit"
		if r.site == batch.Moodle {
			consequence = "which Moodle refuses"
		}
		notices = append(notices, fmt.Sprintf("Above the sheet's maximum of %[1]s, %[2]s: %[3]d of the grades. Use --cap %[1]s to limit them.",
			verdict.Points(most), consequence, len(over)))
	}
	if offScale == nil && most > 0 && most != full && (r.most != "" || over != nil) {
		notices = append(notices, fmt.Sprintf("The sheet is out of %[1]s, but the grades out of %[2]s: --scale %[1]s would match them.",
			verdict.Points(most), verdict.Points(full)))
	}
	return r.sheet.Bytes(), filled, notices, facts
}

func (r *Roster) isExcused(row *csvedit.Row) bool { return strings.EqualFold(row.Cell(r.grade), "EX") }

// isLocked reads Moodle's "Grade can be changed", which in translation is known by its place.
func (r *Roster) isLocked(row *csvedit.Row) bool {
	column := r.named("Grade can be changed")
	if r.named("Identifier") < 0 {
		column = r.grade + 2
	}
	return r.site == batch.Moodle && moodleNo.MatchString(row.Cell(column))
}

// format writes a grade with the sheet's own decimal sign.
func (r *Roster) format(grade float64) string {
	if r.decimalComma {
		return strings.Replace(verdict.Points(grade), ".", ",", 1)
	}
	return verdict.Points(grade)
}
