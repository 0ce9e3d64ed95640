package gradebook

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/dev/salvotest"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// handedIn is a notebook for smallGrader, in which a and b are 1 if right.
func handedIn(t *testing.T, a, b, essay string) string {
	data, err := notebook.New(
		notebook.NewCell(notebook.Code, "func A() int { return "+a+" }"),
		notebook.NewCell(notebook.Code, "func B() int { return "+b+" }"),
		notebook.NewCell(notebook.Markdown, "<!-- salvo:written why 2 -->\n"+essay)).Marshal()
	must(t, err)
	return string(data)
}

func TestMarksForReplacedWorkAreListed(t *testing.T) {
	g, c, dir := smallGrader(t), &course{t: t, dir: t.TempDir()}, t.TempDir()
	files := map[string]string{"unreadable_1_1_hw.ipynb": "{"}
	for _, name := range []string{"essay_2_2", "check_3_3", "code_4_4", "same_5_5"} {
		files[name+"_hw.ipynb"] = handedIn(t, "0", "1", "First.")
	}
	expect := func(when, want string) {
		t.Helper()
		c.download("class.zip", files)
		var listed []string
		for _, s := range gradeInto(t, g, dir, dir, Options{}, filepath.Join(c.dir, "class.zip")).Submissions {
			if strings.Contains(strings.Join(s.Review, " "), "since it was marked") {
				listed = append(listed, s.Student)
			}
		}
		if got := strings.Join(listed, " "); got != want {
			t.Errorf("%s: listed %q, want %q", when, got, want)
		}
		var flagged []string
		for _, m := range regexp.MustCompile(`<b>(\w+)</b></a>\n.*another version`).FindAllStringSubmatch(read(t, dir, writtenFile), -1) {
			flagged = append(flagged, m[1])
		}
		if got, want := strings.Join(flagged, " "), wordIf(strings.Contains(want, "essay"), "essay"); got != want {
			t.Errorf("%s: %s flags %q, want %q", when, writtenFile, got, want)
		}
	}
	expect("before marking", "")
	marks := "student,id,why,ta,override,remarks\nunreadable,1,,,5,\nessay,2,2,,,\ncheck,3,,1,,\ncode,4,2,,,\nsame,5,2,1,,\nPat Paper,6,,,7,\n"
	save(t, filepath.Join(dir, MarksFile), marks)
	expect("after marking", "")
	for _, name := range []string{"unreadable_1_1", "check_3_3", "code_4_4", "paperpat_6_6"} {
		files[name+"_hw.ipynb"] = handedIn(t, "1", "1", "First.")
	}
	files["essay_2_2_hw.ipynb"] = handedIn(t, "0", "1", "Second.")
	expect("after new uploads", "check essay paperpat unreadable")
	expect("once more", "check essay paperpat unreadable")
	save(t, filepath.Join(dir, MarksFile), strings.Replace(marks, "essay,2,2,,,", "essay,2,2,,,Still good.", 1))
	expect("after a row is edited", "check paperpat unreadable")
}

func TestDaysLateSpareTheFileThatCameOnTime(t *testing.T) {
	g, c, dir := smallGrader(t), &course{t: t, dir: t.TempDir()}, t.TempDir()
	c.download("class.zip", map[string]string{"ann_1_1_hw.ipynb": handedIn(t, "0", "1", ""), "ann_LATE_1_2_hw.ipynb": handedIn(t, "1", "1", "")})
	var o Options
	must(t, o.Late.Set("2"))
	for days, want := range map[string]float64{"": 8, "0": 10, "1": 8, "3": 6} {
		save(t, filepath.Join(dir, MarksFile), "student,id,days_late\nann,1,"+days+"\n")
		if got := *gradeInto(t, g, dir, dir, o, filepath.Join(c.dir, "class.zip")).Submissions[0].Grade; got != want {
			t.Errorf("with days_late %q the grade is %v, want %v", days, got, want)
		}
	}
}

func TestAMarkThatMayBeForALateAnswerIsListed(t *testing.T) {
	g, records := smallGrader(t), t.TempDir()
	for _, test := range []struct {
		name, late, marks string
		listed            bool
	}{
		{"marked", "It drifts.", "red,1,2,", true},
		{"marked for one member", "It drifts.", "Bo Cruz,2,2,", true},
		{"not marked", "It drifts.", "red,1,,", false},
		{"waived", "It drifts.", "red,1,2,0", false},
		{"the same answer", "todo", "red,1,2,", false},
		{"no late answer", "", "red,1,2,", false},
	} {
		c, dir := &course{t: t, dir: t.TempDir()}, t.TempDir()
		c.download("class.zip", map[string]string{"red_1_1_hw.ipynb": handedIn(t, "1", "1", "todo"), "red_LATE_1_2_hw.ipynb": handedIn(t, "1", "0", test.late)})
		o := Options{
			Sheet:  save(t, filepath.Join(c.dir, "sheet.csv"), "Student,ID,Section,HW (7)\nPoints Possible,,,12\nAnn Bell,1,A,\nBo Cruz,2,A,\n"),
			Groups: save(t, filepath.Join(c.dir, "groups.csv"), "id,group\n1,Red\n2,Red\n"),
		}
		must(t, o.Late.Set("20%"))
		save(t, filepath.Join(dir, MarksFile), "student,id,why,days_late\n"+test.marks+"\n")
		results := gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip"))
		if said := strings.Join(results.Notices, "\n"); strings.Contains(said, `a late file may hold work for "why"`) != test.listed {
			t.Errorf("%s: want the doubt listed to be %v:\n%s", test.name, test.listed, said)
		}
		page := read(t, dir, results.Submissions[0].Feedback)
		if strings.Count(page, "todo") != 1 || strings.Contains(page, "It drifts.") != (test.late == "It drifts.") {
			t.Errorf("%s: the student's page does not show each answer once", test.name)
		}
	}
}

func TestOnlyAPageWithABlockedCheckExplainsIt(t *testing.T) {
	g, dir := smallGrader(t), t.TempDir()
	for answer, want := range map[string]bool{"0": false, "nothing": true} {
		file := save(t, filepath.Join(t.TempDir(), "ann.ipynb"), handedIn(t, answer, "1", ""))
		if page := read(t, dir, gradeInto(t, g, dir, dir, Options{}, file).Submissions[0].Feedback); strings.Contains(page, "A blocked check") != want {
			t.Errorf("with the answer %s, want the explanation to be %v", answer, want)
		}
	}
}

func TestNoticesOfAClass(t *testing.T) {
	g, records, right := smallGrader(t), t.TempDir(), handedIn(t, "1", "1", "Because.")
	const canvas = "Student,ID,Section,HW (7)\nPoints Possible,,,12\n\"Bell, Ann\",1,A,\n\"Cruz, Bo\",2,A,\n"
	for _, test := range []struct{ file, work, sheet, groups, marks, want string }{
		{file: "Team 1_9_assignsubmission_file/hw.ipynb", work: right, want: "not equally late",
			sheet: "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,Submitted - 3 days late,Team 1,\nParticipant 2,Bo Cruz,Extension granted,Team 1,\n"},
		{file: "bellann_1_1_hw.ipynb", work: right, sheet: canvas, groups: "id,group\n1,Red\n2,Red\n", want: "do not get the grade (1): Bell, Ann of Red"},
		{file: "bellann_1_1_hw.ipynb", work: right, sheet: canvas, marks: "student,id,why (of 1)\nbellann,1,1\n", want: "now count out of 2"},
		{file: "bellann_1_1_hw.ipynb", work: strings.Replace(right, "func A", `//salvo:answer other\nfunc C`, 1), sheet: canvas, want: "it may be another assignment"},
	} {
		c, dir := &course{t: t, dir: t.TempDir()}, t.TempDir()
		c.download("class.zip", map[string]string{test.file: test.work})
		o := Options{Sheet: save(t, filepath.Join(c.dir, "sheet.csv"), test.sheet)}
		if test.groups != "" {
			o.Groups = save(t, filepath.Join(c.dir, "groups.csv"), test.groups)
		}
		if test.marks != "" {
			save(t, filepath.Join(dir, MarksFile), test.marks)
		}
		contains(t, "the notices", strings.Join(gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip")).Notices, "\n"), test.want)
	}
}

func TestWrittenAnswersBesideTheirCell(t *testing.T) {
	g := smallGrader(t)
	blank := g.Assignment.Handout().Cells
	last := len(blank) - 1
	for name, cells := range map[string][]*notebook.Cell{
		"above":     slices.Insert(slices.Clone(blank), last, notebook.NewCell(notebook.Markdown, "It drifts.")),
		"a comment": append(slices.Clone(blank), notebook.NewCell(notebook.Code, "// It drifts.")),
	} {
		dir, file := t.TempDir(), filepath.Join(t.TempDir(), "ann.ipynb")
		must(t, notebook.New(cells...).Write(file))
		if s := gradeInto(t, g, dir, dir, Options{}, file).Submissions[0]; s.Status != batch.Graded {
			t.Fatalf("%s: %v", name, s.Notes)
		}
		contains(t, name, read(t, dir, writtenFile), "It drifts.")
	}
}

func TestColumnsThatTakeNoGrades(t *testing.T) {
	sheet := save(t, filepath.Join(t.TempDir(), "sheet.csv"), "Student,ID,Section,HW (7),Current Score\nPoints Possible,,,12,(read only)\nAnn,1,A,,\n")
	for _, column := range []string{"ID", "Student", "Current Score"} {
		if _, err := ReadRoster(sheet, column); err == nil || !strings.Contains(err.Error(), "cannot take grades") {
			t.Errorf("--column %s: %v", column, err)
		}
	}
}

func TestOverridesAreNamedWhenFullMarksChange(t *testing.T) {
	ten := 10.0
	outOf := func(points float64) *batch.Results {
		return &batch.Results{Submissions: []*batch.Submission{
			{Owner: batch.Owner{Student: "ann"}, MaxScore: points, Checks: []verdict.Check{{ID: "ta", MaxScore: points}},
				Marking: batch.Marking{Overrides: map[string]float64{"ta": 1}}},
			{Owner: batch.Owner{Student: "bo"}, MaxScore: points, Marking: batch.Marking{Override: &ten}},
		}}
	}
	now := outOf(12)
	labels := map[*batch.Submission]string{now.Submissions[0]: "Ann", now.Submissions[1]: "Bo"}
	contains(t, "the notice", strings.Join(aboutOverrides(outOf(10), now, labels), ""), "were 10 and are now 12", "(1): Bo", "Ann (ta, of 10 and now of 12)")
	if notices := aboutOverrides(outOf(10), outOf(10), nil); notices != nil {
		t.Errorf("with the same points: %v", notices)
	}
}

func TestAnOverriddenCheckDecidesWhichFileCounts(t *testing.T) {
	g, c, dir := smallGrader(t), &course{t: t, dir: t.TempDir()}, t.TempDir()
	c.download("class.zip", map[string]string{"ann_1_1_hw.ipynb": handedIn(t, "1", "0", ""), "ann_1_2_hw.ipynb": handedIn(t, "0", "1", "")})
	save(t, filepath.Join(dir, MarksFile), "student,id,tb\nann,1,6\n")
	s := gradeInto(t, g, dir, dir, Options{}, filepath.Join(c.dir, "class.zip")).Submissions[0]
	if *s.Grade != 10 {
		t.Errorf("%s counts, with the grade %v: want 10", s.File, *s.Grade)
	}
	contains(t, "the review", strings.Join(s.Review, "\n"), "for checks that the instructor set) against")
}

func TestEveryChangedGradeIsNamed(t *testing.T) {
	run := func(full float64, p Policy, mark float64) *class {
		results := &batch.Results{Submissions: []*batch.Submission{graded(batch.Canvas, "ann", "1", 5)}}
		results.Submissions[0].MaxScore, results.Submissions[0].ManualPoints = full, 0
		c, err := newClass(results, nil, &Marks{rows: []*markRow{{student: "ann", id: "1", adjust: mark}}}, nil, p)
		must(t, err)
		return c
	}
	first := &batch.Results{Scale: 100, Submissions: []*batch.Submission{run(10, Policy{Scale: 100}, 0).students[0].counted}}
	for want, next := range map[string]*class{
		"":                               run(10, Policy{Scale: 100}, 0),
		"or --cap (1): ann (25, was 50)": run(20, Policy{Scale: 100}, 0),
		"or --cap (1): ann (10, was 50)": run(10, Policy{Scale: 20}, 0),
		"or --cap (1): ann (40, was 50)": run(10, Policy{Scale: 100, Cap: 40}, 0),
		"adjust (1): ann (60, was 50)":   run(10, Policy{Scale: 100}, 1),
	} {
		if got := strings.Join(next.aboutNewGrades(first), "\n"); !strings.HasSuffix(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q: want %q", got, want)
		}
	}
}

func TestPagesSayWhatIsHiddenAndWhatDoesNotCount(t *testing.T) {
	a, err := assignment.New("hw.ipynb", notebook.New(
		notebook.NewCell(notebook.Code, "//salvo:answer a\nfunc A() int { return 1 }"),
		notebook.NewCell(notebook.Code, "//salvo:test t 2\ncheck.Run(\"some\", 1, func() {\ncheck.Equal(`A`, A(), 1)\n"+
			"// BEGIN HIDDEN TESTS\ncheck.Equal(`-A`, -A(), -1)\n// END HIDDEN TESTS\n})\n"+
			"// BEGIN HIDDEN TESTS\ncheck.Run(\"all\", 1, func() { check.Equal(`A`, A(), 1) })\n// END HIDDEN TESTS"),
		notebook.NewCell(notebook.Markdown, "<!-- salvo:written why 2 -->")))
	must(t, err)
	g, err := batch.New(t.Context(), a, batch.Options{Command: []string{salvotest.Binary(t), "worker"}})
	must(t, err)
	c, dir := &course{t: t, dir: t.TempDir()}, t.TempDir()
	c.download("class.zip", map[string]string{"ann_1_1_hw.ipynb": handedIn(t, "0", "1", "No."), "ann_1_2_hw.ipynb": handedIn(t, "1", "1", "Yes.")})
	page := read(t, dir, gradeInto(t, g, dir, dir, Options{}, filepath.Join(c.dir, "class.zip")).Submissions[1].Feedback)
	contains(t, "the page", page, `some <span class="faint">(partly hidden)`, `all <span class="faint">(hidden)`, `why</td><td class="faint">see the submission that counts`)
}
