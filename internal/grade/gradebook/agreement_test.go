package gradebook

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/dev/salvotest"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
)

var classes = flag.Int("classes", 30, "how many random classes or submissions a test grades")

// The assignment has checks of 4 and 6 points, and a written answer of 2.
const fullMarks = 12

func smallGrader(t *testing.T) *batch.Grader {
	a, err := assignment.New("hw.ipynb", notebook.New(
		notebook.NewCell(notebook.Code, "//salvo:answer a\nfunc A() int {\n// BEGIN SOLUTION\nreturn 1\n// END SOLUTION\n}"),
		notebook.NewCell(notebook.Code, "//salvo:test ta 4\nA() == 1"),
		notebook.NewCell(notebook.Code, "//salvo:answer b\nfunc B() int {\n// BEGIN SOLUTION\nreturn 1\n// END SOLUTION\n}"),
		notebook.NewCell(notebook.Code, "//salvo:test tb 6\nB() == 1"),
		notebook.NewCell(notebook.Markdown, "<!-- salvo:written why 2 -->")))
	must(t, err)
	g, err := batch.New(t.Context(), a, batch.Options{Command: []string{salvotest.Binary(t), "worker"}})
	must(t, err)
	return g
}

// gradeInto does what salvo grade does, with the records in a folder of their own.
func gradeInto(t *testing.T, g *batch.Grader, records, dir string, o Options, paths ...string) *batch.Results {
	t.Helper()
	book, err := Open(dir, o)
	must(t, err)
	files, err := batch.Collect(paths, "hw.ipynb", dir)
	must(t, err)
	defer files.Close()
	book.Identify(files)
	g.JoinFolders(files)
	results, err := g.GradeAll(t.Context(), files.Sources, records, nil)
	must(t, err)
	_, err = book.Write(t.Context(), g, results)
	must(t, err)
	return results
}

func csvText(t *testing.T, rows [][]string) string {
	var text bytes.Buffer
	must(t, csv.NewWriter(&text).WriteAll(rows))
	return text.String()
}

// csvRecords reads a table, without salvo's own reader, as a map for each row.
func csvRecords(t *testing.T, path ...string) (records []map[string]string) {
	r := csv.NewReader(strings.NewReader(strings.TrimPrefix(read(t, path...), "\uFEFF")))
	rows, err := r.ReadAll()
	must(t, err)
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, title := range rows[0] {
			record[strings.TrimSuffix(title, " (7)")] = row[i]
		}
		records = append(records, record)
	}
	return records
}

// Each person's grade is the model's, in the sheet, results.json, grades.csv and the pages.
func TestEveryOutputAgrees(t *testing.T) {
	g, records := smallGrader(t), t.TempDir()
	for seed := range uint64(*classes) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := &course{t: t, dir: t.TempDir()}
			m, dir := newModel(c, seed), t.TempDir()
			o := Options{Policy: m.policy, Sheet: save(t, filepath.Join(c.dir, "sheet.csv"), csvText(t, m.sheet))}
			if m.site == batch.Canvas && m.grouped {
				o.Groups = save(t, filepath.Join(c.dir, "groups.csv"), csvText(t, m.groups))
			}
			save(t, filepath.Join(dir, MarksFile), csvText(t, m.marks))
			if m.regraded {
				c.download("class.zip", m.earlier)
				gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip"))
			}
			marks := read(t, dir, MarksFile)
			c.download("class.zip", m.files)
			results := gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip"))
			if now := read(t, dir, MarksFile); m.regraded && now != marks {
				t.Errorf("the same class got new rows of marks: %q", strings.TrimPrefix(now, marks))
			}
			if checkOutputs(t, m, dir); t.Failed() {
				t.Logf("%s\n%s\n%s\n%s", read(t, dir, "sheet.csv"), read(t, dir, MarksFile), read(t, dir, tableFile), strings.Join(results.Notices, "\n"))
			}
			// The instructor drops some rows of marks, or forgets --groups, and then puts each back.
			fewer := slices.DeleteFunc(slices.Clone(m.marks), func(row []string) bool { return row[0] != studentColumn && m.IntN(2) == 0 })
			regrade := func(marks [][]string, o Options) {
				before := csvRecords(t, dir, "sheet.csv")
				save(t, filepath.Join(dir, MarksFile), csvText(t, marks))
				notices := gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip")).Notices
				checkChanges(t, before, csvRecords(t, dir, "sheet.csv"), notices)
			}
			regrade(fewer, o)
			regrade(m.marks, o)
			if o.Groups != "" {
				regrade(m.marks[:1], Options{Policy: o.Policy, Sheet: o.Sheet})
				regrade(m.marks, o)
			}
		})
	}
}

// checkChanges wants the notices to name or count everyone whose cell in the sheet has changed, and nobody else.
func checkChanges(t *testing.T, before, now []map[string]string, notices []string) {
	t.Helper()
	var said []string
	counted := 0
	for _, notice := range notices {
		if n, ok := strings.CutSuffix(notice, " of the grades rose only by marks for parts that had no mark before."); ok {
			counted, _ = strconv.Atoi(n)
		}
		if strings.HasPrefix(notice, "Grades that changed") {
			_, list, _ := strings.Cut(notice, "): ")
			said = append(said, strings.Split(list, "; ")...)
		}
	}
	for i, row := range now {
		if row["Grade"] == before[i]["Grade"] {
			continue
		}
		name, id := row["Student"]+row["Full name"]+row["login"], row["ID"]+strings.TrimPrefix(row["Identifier"], "Participant ")
		change := fmt.Sprintf(" (%s, was %s)", cmp.Or(row["Grade"], "none"), cmp.Or(before[i]["Grade"], "none"))
		if at := slices.IndexFunc(said, func(s string) bool { return s == name+change || s == name+" ("+id+")"+change }); at >= 0 {
			said = slices.Delete(said, at, at+1)
		} else if counted--; counted < 0 || row["Grade"] == "" || before[i]["Grade"] == "" {
			t.Errorf("no notice names %s%s", name, change)
		}
	}
	if len(said) > 0 || counted > 0 {
		t.Errorf("the sheet does not bear out %q and %d more", said, counted)
	}
}

func checkOutputs(t *testing.T, m *model, dir string) {
	var results batch.Results
	must(t, json.Unmarshal([]byte(read(t, dir, resultsFile)), &results))
	table, classPage := csvRecords(t, dir, tableFile), read(t, dir, "class.html")
	for _, row := range csvRecords(t, dir, "sheet.csv") {
		id := row["ID"] + strings.TrimPrefix(row["Identifier"], "Participant ") + strings.TrimPrefix(row["login"], "u")
		if id == "" {
			continue
		}
		want, label := m.want[id], cmp.Or(row["Student"], row["Full name"]+" ("+id+")")
		if row["Grade"] != want {
			t.Errorf("the sheet gives %s %q: want %q", id, row["Grade"], want)
		}
		i := slices.IndexFunc(results.Submissions, func(s *batch.Submission) bool {
			return !s.Superseded && (s.Student == "u"+id || s.ID == id && (!m.grouped || s.Group != "" || s.Status == batch.NoFile))
		})
		if i < 0 {
			i = slices.IndexFunc(results.Submissions, func(s *batch.Submission) bool {
				return slices.Contains(s.Members, label) || slices.Contains(s.Members, label+" ("+id+")")
			})
		}
		if i < 0 {
			if want != "" {
				t.Errorf("results.json lacks %s", id)
			}
			continue
		}
		s := results.Submissions[i]
		if want, known := m.outdated[id]; known && want != strings.Contains(strings.Join(s.Review, " "), "since it was marked") {
			t.Errorf("%s is listed for %q: want changed work among them to be %v", id, s.Review, want)
		}
		if file := m.other[id]; file != "" {
			contains(t, "the written answers", html.UnescapeString(read(t, dir, writtenFile)), file)
			contains(t, "a feedback page", html.UnescapeString(read(t, dir, s.Feedback)), file)
		}
		figure := func(pattern, page string) string {
			return append(regexp.MustCompile(pattern).FindStringSubmatch(page), "", "")[1]
		}
		link := (&url.URL{Path: s.Feedback}).EscapedPath()
		_, listed, _ := strings.Cut(html.UnescapeString(classPage), "<h2>Students</h2>")
		for output, got := range map[string]string{
			"results.json":      optional(s.Grade),
			"grades.csv":        table[i]["grade"],
			"the feedback page": figure(`Grade(?: so far)?: <b>(.*?)</b> of `+fmt.Sprint(cmp.Or(m.policy.Scale, fullMarks))+"<", read(t, dir, s.Feedback)),
			"class.html":        figure(`(?i)"`+regexp.QuoteMeta(link)+`">.*\n<td class="figure"><b>(.*?)</b>`, listed),
		} {
			if got != want {
				t.Errorf("%s gives %s %q: want %q", output, id, got, want)
			}
		}
	}
	for _, row := range table {
		n := func(column string) float64 {
			x, _ := strconv.ParseFloat(row[column], 64) // an empty cell is 0
			return x
		}
		points := n("ta") + n("tb") + n("manual_score")
		if row["override"] != "" {
			points = n("override")
		}
		if n("ta")+n("tb") != n("score")+n("check_overrides") || row["total"] != "" && points-n("late_penalty")+n("adjust") != n("total") {
			t.Errorf("a row of grades.csv does not add up: %v", row)
		}
	}
}
