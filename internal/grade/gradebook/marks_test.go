package gradebook

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// applyMarks marks three students of the homework, who scored 8 in its one check.
func applyMarks(t *testing.T, text string, policy Policy) (grades, file, said string) {
	a, err := assignment.Read("../../../examples/homework/source.ipynb")
	must(t, err)
	rubric := []verdict.Check{{ID: "direction", Score: 8, MaxScore: 8}}
	results := &batch.Results{Submissions: []*batch.Submission{graded("", "007", "", 8), graded("", "=Zoë", "", 8), graded(batch.Canvas, "lee", "12", 8)}}
	for _, s := range results.Submissions {
		s.Checks = rubric
	}
	file = save(t, filepath.Join(t.TempDir(), MarksFile), text)
	m, err := ReadMarks(file, &batch.Grader{Assignment: a, Rubric: rubric})
	var c *class
	if err == nil {
		c, err = newClass(results, nil, m, nil, policy)
	}
	if err == nil {
		err = m.extend(c.studentsWhere(func(s *student) bool { return s.marks == nil }), policy, nil)
	}
	if err != nil {
		return "", read(t, file), err.Error()
	}
	for _, s := range results.Submissions {
		grades += verdict.Points(*s.Grade) + " "
	}
	return strings.TrimSpace(grades), read(t, file), strings.Join(append(c.notices, c.aboutUnusedMarks(nil)...), "\n")
}

func TestMarksAreMergedAndKept(t *testing.T) {
	const saved = "student;id;comment (of 5);override;remarks;direction;mine\r\n7;;4,5;;\"a; b\";;x\r\nrenamed;12;;;;2;\r\ngone;;1;;;;"
	grades, file, said := applyMarks(t, saved, Policy{})
	if want := "\uFEFF" + strings.Replace(saved, "mine", "mine;explanation (of 4)", 1) + "\r\n'=Zoë;;;;;;;\r\n"; file != want || grades != "12.5 8 2" {
		t.Errorf("grades %s, and the file became %q: want 12.5 8 2 and %q", grades, file, want)
	}
	if !strings.Contains(said, `line 4 has marks for "gone"`) || !strings.Contains(said, `"mine" is not counted`) {
		t.Errorf("said %q", said)
	}
	if _, again, _ := applyMarks(t, file, Policy{}); again != file {
		t.Errorf("a second run changed the file to %q", again)
	}
	if grades, _, _ := applyMarks(t, "student,override\n007,110\n'=Zoë,55\n", Policy{Scale: 50, Cap: 45}); grades != "45 25 3.64" {
		t.Errorf("scaled grades are %s: want 45 25 3.64", grades)
	}
}

func TestAMarkInDoubtStopsTheRun(t *testing.T) {
	for text, want := range map[string]string{
		"student,comment\n007,6\n":          `line 2: the mark for comment is "6": expected a number from 0 to 5`,
		"student;comment\n007;02. Mai\n":    `is "02. Mai"`,
		"student,comment\n007,4,5\n":        "more cells than the header",
		"student,override\n007,+5\n":        "expected the student's total",
		"student,comment\n007,1\n007,2\n":   "lines 2 and 3 both have marks",
		"student,comment,comment\n007,1,\n": "two columns are for comment",
		"student,adjust\n007,two\n":         `adjust is "two"`,
		"student,days_late\n007,-1\n":       "0 to waive the penalty",
		"name,comment\n007,1\n":             `no column is headed "student"`,
	} {
		if _, file, said := applyMarks(t, text, Policy{}); !strings.Contains(said, want) || file != text {
			t.Errorf("said %q and left %q: want %s", said, file, want)
		}
	}
}

func TestSlipsInTheMarksGetANotice(t *testing.T) {
	for text, want := range map[string]string{
		"student,override\n007,850\n":                   "a total of 850, which is above the maximum of 110",
		"student,adjust\n007,-500\n":                    "takes 500 points from 007",
		"student,comment,override,remarks\n007,4,5,,\n": "line 2 has more cells than the header",
	} {
		// The notice must outlast the columns that the first run adds.
		for range 2 {
			var said string
			if _, text, said = applyMarks(t, text, Policy{}); !strings.Contains(said, want) {
				t.Errorf("said %q of %q: want %s", said, text, want)
			}
		}
	}
	dir := t.TempDir()
	for _, name := range []string{"marks.xlsx", "Marks (1).csv", MarksFile, "marksman.csv", "~$marks.xlsx"} {
		save(t, filepath.Join(dir, name), "")
	}
	if notices := otherCopies(filepath.Join(dir, MarksFile)); len(notices) != 2 || !strings.Contains(notices[1], "marks.xlsx is not read") {
		t.Errorf("said %q", notices)
	}
}
