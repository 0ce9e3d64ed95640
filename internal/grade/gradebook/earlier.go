package gradebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/textfile"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// outdatedDir takes the filled sheets whose grades no longer stand.
const outdatedDir = "outdated"

// earlierResults returns those of the last run, or nil if there was none or the file is not ours.
func (b *Book) earlierResults() *batch.Results {
	earlier := new(batch.Results)
	if data, err := os.ReadFile(filepath.Join(b.dir, resultsFile)); err != nil || json.Unmarshal(data, earlier) != nil || earlier.Format != batch.Format {
		return nil
	}
	earlier.Submissions = slices.DeleteFunc(earlier.Submissions, func(s *batch.Submission) bool { return s == nil })
	return earlier
}

// clearEarlier takes away what an earlier run wrote and this one would leave showing
// other grades. It lists the sheets that remain in results.
func (b *Book) clearEarlier(c *class, earlier, results *batch.Results) (notices []string, err error) {
	results.Sheets = []string{}
	if b.Sheet != "" {
		results.Sheets = append(results.Sheets, filepath.Base(b.Sheet))
	}
	if earlier == nil {
		return nil, nil
	}
	if earlier.Assignment != results.Assignment && slices.ContainsFunc(results.Submissions, func(s *batch.Submission) bool { return s.Marked != nil }) {
		notices = append(notices, fmt.Sprintf("This folder was last used for %s, and its %s still counts. Give each assignment a folder of its own.", earlier.Assignment, MarksFile))
	}
	notices = append(notices, aboutOverrides(earlier, results, c.labels())...)
	if earlier.Sheets == nil {
		earlier.Sheets = siteSheets(b.dir)
	}
	unchanged := maps.Equal(gradesByName(earlier), gradesByName(results)) && !hasNewMembers(earlier, results)
	for _, name := range earlier.Sheets {
		file, aside := filepath.Join(b.dir, name), filepath.Join(b.dir, outdatedDir, name)
		if _, err := os.Stat(file); err != nil || filepath.Base(name) != name || slices.ContainsFunc(results.Sheets, func(own string) bool { return strings.EqualFold(own, name) }) {
			continue
		}
		if unchanged && !strings.EqualFold(name, b.Table) {
			results.Sheets = append(results.Sheets, name)
			continue
		}
		if err := os.MkdirAll(filepath.Dir(aside), 0o755); err != nil {
			return nil, err
		}
		if err := os.Rename(file, aside); err != nil {
			return nil, err
		}
		notices = append(notices, fmt.Sprintf("%s held the grades of an earlier run, and was moved to %s. Give the download to --sheet to fill it in again.", file, aside))
	}
	return append(notices, droppedFlags(earlier, results)...), b.removeStale(earlier, results)
}

// aboutOverrides names the students whose total or check was overridden when it was worth other points.
func aboutOverrides(earlier, results *batch.Results, labels map[*batch.Submission]string) []string {
	if len(earlier.Submissions) == 0 || len(results.Submissions) == 0 {
		return nil
	}
	before, now := verdict.Points(fullPoints(earlier.Submissions[0])), verdict.Points(fullPoints(results.Submissions[0]))
	worth := map[string]float64{}
	for _, s := range earlier.Submissions {
		for _, c := range s.Checks {
			worth[c.ID] = c.MaxScore
		}
	}
	var totals, checks []string
	for _, s := range results.Submissions {
		if s.Override != nil && before != now {
			totals = append(totals, labels[s])
		}
		for _, c := range s.Checks {
			was, existed := worth[c.ID]
			if _, overridden := s.Overrides[c.ID]; overridden && existed && was != c.MaxScore {
				checks = append(checks, fmt.Sprintf("%s (%s, of %s and now of %s)", labels[s], c.ID, verdict.Points(was), verdict.Points(c.MaxScore)))
			}
		}
	}
	notices := appendList(nil, fmt.Sprintf("Full marks were %s and are now %s, so check the overrides in %s", before, now, MarksFile), totals)
	return appendList(notices, "Overridden checks that are now worth other points", checks)
}

func gradesByName(results *batch.Results) map[string]string {
	byStudent := map[string]string{}
	for _, s := range results.Submissions {
		if s.Grade != nil {
			byStudent[s.Student] = optional(s.Grade)
		}
	}
	return byStudent
}

// hasNewMembers reports whether a group's grade goes to other people than it did.
func hasNewMembers(earlier, results *batch.Results) bool {
	was := map[string][]string{}
	for _, s := range earlier.Submissions {
		was[s.Student] = s.Members
	}
	return slices.ContainsFunc(results.Submissions, func(s *batch.Submission) bool {
		return s.Members != nil && was[s.Student] != nil && !slices.Equal(s.Members, was[s.Student])
	})
}

// siteSheets finds the filled sheets in a folder whose results.json does not list them.
func siteSheets(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // results.json has just been read from it
	for _, e := range entries {
		if !slices.Contains([]string{".csv", ".tsv", ".txt"}, textfile.Extension(e.Name())) || isMarksCopy(e.Name()) || e.Name() == MarksFile {
			continue
		}
		s, err := csvedit.Read(filepath.Join(dir, e.Name()))
		if err != nil || columnNamed(s.Rows[0], "max_score") >= 0 {
			continue
		}
		if _, err := ReadRoster(s.Name, ""); err == nil || slices.ContainsFunc(s.Rows[0].Cells, canvasTitle.MatchString) {
			names = append(names, e.Name())
		}
	}
	return names
}

// removeStale removes the pages and code of students who are gone, and a table under its other name.
func (b *Book) removeStale(earlier, results *batch.Results) error {
	current, stale := map[string]bool{}, []string{writtenFile}
	for _, s := range results.Submissions {
		current[s.Feedback] = true
	}
	for _, s := range earlier.Submissions {
		if path.Dir(s.Feedback) != feedbackDir {
			continue
		}
		if batch.IsExtract(filepath.Join(b.dir, codeFile(s))) {
			stale = append(stale, codeFile(s))
		}
		if !current[s.Feedback] {
			stale = append(stale, s.Feedback)
		}
	}
	if b.Table != otherTableFile && !slices.Contains(results.Sheets, otherTableFile) {
		stale = append(stale, otherTableFile)
	}
	for _, name := range stale {
		if err := os.Remove(filepath.Join(b.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// droppedFlags tells of a flag that shaped the earlier grades, since none is remembered.
func droppedFlags(earlier, results *batch.Results) (notices []string) {
	for _, f := range []struct{ flag, was, is string }{
		{"--scale", unlessZero(earlier.Scale), unlessZero(results.Scale)},
		{"--cap", unlessZero(earlier.Cap), unlessZero(results.Cap)},
		{"--late-penalty", earlier.LatePenalty, results.LatePenalty},
	} {
		if f.was != "" && f.is == "" {
			notices = append(notices, fmt.Sprintf("The last run had %s %s, and this one has not.", f.flag, f.was))
		}
	}
	return notices
}
