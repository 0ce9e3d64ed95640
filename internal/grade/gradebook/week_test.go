package gradebook

import (
	"html"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/dev/salvotest"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
)

const (
	canvasClass = "Student,ID,Section,Grade (7)\nPoints Possible,,,12\n\"Bell, Ann\",1,A,\n\"Cruz, Bo\",2,A,\n\"Éng, Di\",3,A,\n\"Fox, Ed\",4,A,\n"
	moodleClass = "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,Submitted,Red,\nParticipant 2,Bo Cruz,Submitted - 1 day 2 hours late,Red,\n"
)

// A week is one class, graded again and again into one folder. Ann and Bo are the group Red, and a day late costs 1.
type week struct {
	*course
	grader  *batch.Grader
	options Options
	out     string
}

func newWeek(t *testing.T, g *batch.Grader, sheet string) week {
	w := week{course: &course{t: t, dir: t.TempDir()}, grader: g, out: t.TempDir()}
	w.options.Sheet = save(t, filepath.Join(w.dir, "sheet.csv"), sheet)
	if sheet == canvasClass {
		w.options.Groups = save(t, filepath.Join(w.dir, "groups.csv"), "id,group\n1,Red\n2,Red\n")
	}
	must(t, w.options.Late.Set("1"))
	return w
}

// grade wants the sheet to hold some grades, and returns the notices.
func (w week) grade(files map[string]string, marks, want string) string {
	w.t.Helper()
	w.download("class.zip", files)
	save(w.t, filepath.Join(w.out, MarksFile), "student,id,why,ta,override,adjust,days_late\n"+marks)
	said := strings.Join(gradeInto(w.t, w.grader, w.dir, w.out, w.options, filepath.Join(w.dir, "class.zip")).Notices, "\n")
	var grades []string
	for _, row := range csvRecords(w.t, w.out, "sheet.csv") {
		if row["Student"] != "Points Possible" {
			grades = append(grades, row["Grade"])
		}
	}
	if got := strings.Join(grades, ","); got != want {
		w.t.Errorf("with the marks %q the grades are %s, want %s:\n%s", marks, got, want, said)
	}
	return said
}

func (w week) page(name string) string { return html.UnescapeString(read(w.t, w.out, name)) }

func lacks(t *testing.T, what, text string, unwanted ...string) {
	t.Helper()
	for _, words := range unwanted {
		if strings.Contains(text, words) {
			t.Errorf("%s has %q:\n%s", what, words, text)
		}
	}
}

func TestAMemberAlsoHandsInAlone(t *testing.T) {
	g, right, half := smallGrader(t), handedIn(t, "1", "1", "Yes."), handedIn(t, "0", "1", "Yes.")
	const (
		group, own             = "red_1_1_hw.ipynb", "cruzbo_2_2_hw.ipynb"
		groupFolder, ownFolder = "Red_9_assignsubmission_file/hw.ipynb", "Bo Cruz_2_assignsubmission_file/hw.ipynb"
	)
	type files = map[string]string
	for name, test := range map[string]struct {
		sheet               string
		files               files
		marks, grades, says string
	}{
		"worse":               {canvasClass, files{group: right, own: half}, "red,1,2,,,,", "12,12,,", "Cruz, Bo: double submission: " + group + " counts. " + own + " does not"},
		"as good":             {canvasClass, files{group: right, own: right}, "", "10,10,,", group + " counts"},
		"better":              {canvasClass, files{group: half, own: right}, "red,1,2,,,,", "8,12,,", "their own " + own + " counts for them alone"},
		"marked apart":        {canvasClass, files{group: half, own: right}, "red,1,2,,,,\nBo Cruz,,1,,,,", "8,11,,", "Marked apart from their group (1)"},
		"by the uploader":     {canvasClass, files{"red_2_1_hw.ipynb": half, own: right}, "red,2,2,,,,\ncruzbo,2,1,,,,", "8,11,,", own + " counts"},
		"late":                {canvasClass, files{group: half, "cruzbo_LATE_2_2_hw.ipynb": right}, "", "6,9,,", "penalty taken (1): Cruz, Bo"},
		"the group is late":   {canvasClass, files{"red_LATE_1_1_hw.ipynb": right, own: right}, "", "9,10,,", "came on time (1): Cruz, Bo"},
		"only a PDF":          {canvasClass, files{group: right, "cruzbo_2_2_why.pdf": ""}, "", "10,10,,", "cruzbo_2_2_why.pdf does not: it is unreadable"},
		"group unreadable":    {canvasClass, files{group: "{", own: half}, "", ",6,,", "Unreadable, with no score: Red"},
		"both members":        {canvasClass, files{group: half, own: right, "bellann_1_3_hw.ipynb": right}, "", "10,10,,", "2 of the grades (Bell, Ann; Cruz, Bo)"},
		"on Moodle":           {moodleClass, files{groupFolder: half, ownFolder: right}, "", "6,8", "Bo Cruz (2) (2 days late, −2)"},
		"on Moodle, and less": {moodleClass, files{groupFolder: right, ownFolder: half}, "", "10,10", groupFolder + " counts"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWeek(t, g, test.sheet)
			said := w.grade(test.files, test.marks, test.grades)
			contains(t, "the summary", said, test.says)
			lacks(t, "the summary", said, "Unmatched", "same row", "do not get the grade")
			if !strings.Contains(test.marks, "\n") {
				lacks(t, "the summary", said, "Marked apart")
			}
			lacks(t, "a second run", w.grade(test.files, test.marks, test.grades), "Grades that changed")
			if name == "better" {
				lacks(t, "Bo's page", w.page("feedback/cruzbo.html"), "the work of red")
			}
		})
	}
}

func TestFirstMarksAreOnlyCounted(t *testing.T) {
	w, right := newWeek(t, smallGrader(t), canvasClass), handedIn(t, "1", "1", "Yes.")
	files := map[string]string{"red_1_1_hw.ipynb": right, "engdi_3_2_hw.ipynb": right, "foxed_4_3_hw.ipynb": right}
	w.grade(files, "engdi,3,2,,,,", "10,10,12,10")
	said := w.grade(files, "red,1,2,,,,\nengdi,3,1,,,,\nfoxed,4,2,,,-1,", "12,12,11,11")
	contains(t, "the summary", said, "2 of the grades rose only by marks", "marks by hand (1): Éng, Di (11, was 12)", "adjust (1): Fox, Ed (11, was 10)")
	lacks(t, "the summary", said, "Bell", "Cruz")
	contains(t, "a lost mark", w.grade(files, "engdi,3,1,,,,\nfoxed,4,2,,,-1,", "10,10,11,11"), "Bell, Ann (10, was 12)")
}

func TestTheClassPageNamesStudentsAsTheSheetDoes(t *testing.T) {
	w, half := newWeek(t, smallGrader(t), canvasClass), handedIn(t, "0", "1", "Yes.")
	w.grade(map[string]string{"red_1_1_hw.ipynb": half, "engdi_3_2_hw.ipynb": half, "team10_8_3_hw.ipynb": half, "team9_9_4_hw.ipynb": half},
		"\"Fox, Ed\",,,,7,,\n\"Cruz, Bo\",,1,,,,", "6,7,6,7")
	var names []string
	for _, link := range regexp.MustCompile(`\.html">(.*?)</a>`).FindAllStringSubmatch(w.page("class.html"), -1) {
		names = append(names, link[1])
	}
	const failed, all = "Cruz, Bo; Éng, Di; Red; team9; team10", "Cruz, Bo; Éng, Di; Fox, Ed; Red; team9; team10"
	if got := strings.Join(names, "; "); got != failed+"; "+all {
		t.Errorf("the page names %s: want %s, and then %s", got, failed, all)
	}
}

func TestAnOverrideLeavesNothingToMark(t *testing.T) {
	w, right := newWeek(t, smallGrader(t), canvasClass), handedIn(t, "1", "1", "Yes.")
	said := w.grade(map[string]string{"red_1_1_hw.ipynb": right, "engdi_3_2_hw.ipynb": right}, "engdi,3,,,7,,\nAnn Bell,,,,8,,\nBo Cruz,,,,9,,", "8,9,7,")
	lacks(t, "the summary", said, "Not yet marked")
	lacks(t, "the student's page", w.page("feedback/engdi.html"), "not marked yet")
	lacks(t, "the class page", w.page("class.html"), "fully marked")
	contains(t, writtenFile, w.page(writtenFile), "total is overridden")
}

func TestAnOverrideThatLowersACheckIsListed(t *testing.T) {
	const listed = `Éng, Di: your override of "ta" is less than`
	g, right, half := smallGrader(t), handedIn(t, "1", "1", "Yes."), handedIn(t, "0", "1", "Yes.")
	for _, test := range []struct {
		files map[string]string
		grade string
	}{
		{map[string]string{"engdi_3_2_hw.ipynb": right}, "10"},
		{map[string]string{"engdi_3_1_hw.ipynb": half, "engdi_3_2_hw.ipynb": right}, "10"},
		{map[string]string{"engdi_3_1_hw.ipynb": half, "engdi_LATE_3_2_hw.ipynb": right}, "10"}, // the override keeps it from counting
	} {
		w := newWeek(t, g, canvasClass)
		lacks(t, "the first run", w.grade(map[string]string{"engdi_3_1_hw.ipynb": half}, "engdi,3,,2,,,", ",,8,"), listed)
		contains(t, "the second", w.grade(test.files, "engdi,3,,2,,,", ",,8,"), listed)
		contains(t, "after marking", w.grade(test.files, "engdi,3,2,2,,,", ",,"+test.grade+","), listed)
		lacks(t, "under a total", w.grade(test.files, "engdi,3,2,2,5,,", ",,5,"), listed)
	}
}

func TestTheStubOfAnAnswerFromAnotherFileIsNotShown(t *testing.T) {
	code := func(text string) *notebook.Cell { return notebook.NewCell(notebook.Code, text) }
	a, err := assignment.New("hw.ipynb", notebook.New(
		code("//salvo:answer a\nfunc A() int { return 1 }"), code("//salvo:test ta 4\nA() == 1"), code("//salvo:answer why 2\nfmt.Println(1)")))
	must(t, err)
	g, err := batch.New(t.Context(), a, batch.Options{Command: []string{salvotest.Binary(t), "worker"}})
	must(t, err)
	handIn := func(result, why string) string {
		nb := a.Handout()
		if nb.Cells[0].Source = "//salvo:answer a\nfunc A() int { return " + result + " }"; why != "" {
			nb.Cells[2].Source = "//salvo:answer why 2\n" + why
		}
		data, err := nb.Marshal()
		must(t, err)
		return string(data)
	}
	w := newWeek(t, g, canvasClass)
	w.grade(map[string]string{
		"engdi_3_1_hw.ipynb": handIn("1", ""), "engdi_3_2_hw.ipynb": handIn("0", "fmt.Println(6 * 7000)"), "foxed_4_3_hw.ipynb": handIn("1", ""),
	}, "", ",,4,4")
	contains(t, "the page", w.page("feedback/engdi.html"), "taken from engdi_3_2_hw.ipynb", "42000", "cell a")
	lacks(t, "the page", w.page("feedback/engdi.html"), "not answered yet")
	contains(t, "the page of one who has no answer", w.page("feedback/foxed.html"), "not answered yet")
}

func TestOnlyAnEarlierRunIsSaidToBeReused(t *testing.T) {
	c := newCourse(t)
	const same = "func IsLeap(y int) bool { return true }"
	c.download("same.zip", map[string]string{"ann.go": same, "bo.go": same})
	for _, want := range []int{0, 2} {
		said := succeed(t, c.command("salvo grade leap.ipynb same.zip -j 1 -o graded"))
		if got := len(regexp.MustCompile(`(?m)^\[.* of \d+, `).FindAllString(said, -1)); got != want {
			t.Errorf("%d results are said to be reused, want %d:\n%s", got, want, said)
		}
	}
}

func TestDaysLateForReplacedWorkAreListed(t *testing.T) {
	w := newWeek(t, smallGrader(t), canvasClass)
	const waived, listed = "engdi,3,,,,,0", "Éng, Di: the work that counts has changed in the code"
	lacks(t, "the first run", w.grade(map[string]string{"engdi_LATE_3_1_hw.ipynb": handedIn(t, "0", "1", "")}, waived, ",,6,"), listed)
	contains(t, "a later upload", w.grade(map[string]string{"engdi_LATE_3_2_hw.ipynb": handedIn(t, "1", "1", "")}, waived, ",,10,"), listed)
}
