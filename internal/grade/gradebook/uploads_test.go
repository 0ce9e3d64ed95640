package gradebook

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

type zipped = map[string]string

// gradeAll is [week.grade] for the downloads 1.zip, 2.zip and so on.
func (w week) gradeAll(marks, want string, downloads ...zipped) string {
	w.t.Helper()
	var paths, grades []string
	for i, files := range downloads {
		name := fmt.Sprint(i+1, ".zip")
		w.download(name, files)
		paths = append(paths, filepath.Join(w.dir, name))
	}
	save(w.t, filepath.Join(w.out, MarksFile), "student,why,days_late"+wordIf(marks != "", ",days_late in 1.zip,days_late in 2.zip\n"+marks))
	said := strings.Join(gradeInto(w.t, w.grader, w.dir, w.out, w.options, paths...).Notices, "\n")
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

func TestEarlierWorkOnMoodleMayBeOnTime(t *testing.T) {
	const (
		sheet = "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,Submitted - 4 days 1 hour late,Red,\nParticipant 2,Bo Cruz,Submitted - 4 days 1 hour late,Red,\n"
		red   = "Red_9_assignsubmission_file/"
		hw    = red + "hw.ipynb"
		asks  = "only dates the last upload"
		a, b  = "func A() int { return 1 }", "func B() int { return 1 }"
	)
	g, right, half, poor := smallGrader(t), handedIn(t, "1", "1", "Yes."), handedIn(t, "0", "1", "Yes."), handedIn(t, "1", "0", "Yes.")
	for name, test := range map[string]struct {
		downloads    []zipped
		onTime       string
		late, spared int
	}{
		"replaced":        {[]zipped{{hw: half}, {hw: right}}, "1.zip", 5, 6},
		"by a worse file": {[]zipped{{hw: right}, {hw: half}}, "1.zip", 5, 10},
		"twice":           {[]zipped{{hw: poor}, {hw: half}, {hw: right}}, "2.zip", 5, 6},
		"and put back":    {[]zipped{{hw: poor}, {hw: right}, {hw: poor}}, "2.zip", 5, 10},
		"a part added":    {[]zipped{{red + "b.go": b}, {red + "a.go": a, red + "b.go": b}}, "1.zip", 5, 6},
		"both parts":      {[]zipped{{red + "a.go": a, red + "b.go": b}, {red + "a.go": a + "\n", red + "b.go": b + "\n"}}, "1.zip", 5, 10},
		"a PDF added":     {[]zipped{{hw: right}, {hw: right, red + "why.pdf": ""}}, "1.zip", 5, 10},
		"a PDF replaced":  {[]zipped{{hw: right, red + "why.pdf": "1"}, {hw: right, red + "why.pdf": "2"}}, "1.zip", 5, 10},
	} {
		t.Run(name, func(t *testing.T) {
			w, both := newWeek(t, g, sheet), func(grade int) string { return fmt.Sprintf("%d,%[1]d", grade) }
			said := w.gradeAll("", both(test.late), test.downloads...)
			contains(t, "the summary", said, asks, fmt.Sprintf("a total of %d.", test.late), fmt.Sprintf(`"days_late in %s" in marks.csv: 0 gives %d`, test.onTime, test.spared))
			contains(t, MarksFile, read(t, w.out, MarksFile), ",days_late in "+test.onTime)
			if name == "replaced" {
				contains(t, "the summary", said, "2.zip/"+hw+" counts. 1.zip/"+hw+" does not")
				w.gradeAll("Red,,,0\nBo Cruz,,0,", "6,10", test.downloads...)
			} else if strings.HasSuffix(name, "added") {
				lacks(t, "the summary", said, "double submission")
			}
			lacks(t, "once settled", w.gradeAll(map[string]string{"1.zip": "Red,,,0", "2.zip": "Red,,,,0"}[test.onTime], both(test.spared), test.downloads...), asks, "not count")
			lacks(t, "if all was late", w.gradeAll("Red,,,5"+wordIf(len(test.downloads) > 2, ",5"), both(test.late), test.downloads...), asks, "not count")
		})
	}
	w := newWeek(t, g, sheet)
	lacks(t, "where the late file wins anyway", w.gradeAll("", "5,5", zipped{hw: poor}, zipped{hw: right}), asks)
	contains(t, "after a slip", w.gradeAll("Red,,,,0", "5,5", zipped{hw: half}, zipped{hw: right}), asks, `"days_late in 2.zip", which do not count`)
	contains(t, "in one folder", w.gradeAll("", "5,5", zipped{"a/" + hw: half, "b/" + hw: right}), `"days_late in 1.zip/a"`)

	code, pdf := zipped{red + "hw.go": a + "\n" + b}, zipped{red + "why.pdf": ""}
	w.gradeAll("Red,2,,0", "10,10", code, pdf)
	w.gradeAll("Red,2,,1", "9,9", code, pdf)
	w.gradeAll("Red,2,,4", "7,7", code, pdf)
	w.gradeAll("Red,2,,0,1", "11,11", code, pdf, zipped{red + "hw.go": a})

	said := w.gradeAll("", "5,5", zipped{hw: half, red + "hw (1).ipynb": right})
	contains(t, "with no order to go by", said, asks, "grade with the earlier download too")
	lacks(t, "with no order to go by", said, "the work in")
	lacks(t, "once its days are given", w.gradeAll("Red,,5,", "5,5", zipped{hw: half, red + "hw (1).ipynb": right}), asks)
}

const annsFile = "Ann Bell_1_assignsubmission_file/hw.ipynb"

// annsSheet has a last upload at some time, which was some days late.
func annsSheet(time string, days int) string {
	return fmt.Sprintf("Identifier,Full name,Status,Grade,Last modified (submission)\nParticipant 1,Ann Bell,Submitted%s,,%s\n",
		wordIf(days > 0, fmt.Sprintf(" - %d days 1 hour late", days-1)), time)
}

func TestEachUploadHasItsOwnDaysLate(t *testing.T) {
	const asks, recalls = "only dates the last upload", "of an earlier run (1): Ann Bell (1) (1 day late in 1.zip)"
	g, first, second := smallGrader(t), zipped{annsFile: handedIn(t, "0", "1", "Yes.")}, zipped{annsFile: handedIn(t, "1", "1", "Yes.")}
	after := func(sheets ...string) week {
		w := newWeek(t, g, "")
		for _, sheet := range sheets {
			save(t, w.options.Sheet, sheet)
			w.download("old.zip", first)
			gradeInto(t, g, w.dir, w.out, w.options, filepath.Join(w.dir, "old.zip"))
		}
		save(t, w.options.Sheet, annsSheet("Friday", 7))
		return w
	}
	w := after()
	contains(t, "with no earlier run", w.gradeAll("", "3", first, second), "0 gives 6, 1 gives 5, 2 gives 4\n")
	contains(t, "with the days given", w.gradeAll("Ann Bell,,,1", "5", first, second), "Ann Bell (1) (1 day late, −1)")

	w = after(annsSheet("Monday", 1))
	w.gradeAll("", "3", second)
	for range 2 {
		said := w.gradeAll("", "5", first, second)
		contains(t, "after an earlier run", said, recalls)
		lacks(t, "after an earlier run", said, asks, "older")
	}
	lacks(t, "with other days given", w.gradeAll("Ann Bell,,,2", "4", first, second), recalls)

	draft := strings.Replace(annsSheet("Monday", 0), "Submitted", "Draft (not submitted)", 1)
	contains(t, "after a draft", after(draft).gradeAll("", "3", first, second), asks)
	contains(t, "after worksheets that differ", after(annsSheet("Monday", 0), annsSheet("Tuesday", 1)).gradeAll("", "3", first, second), asks)
	after(annsSheet("Monday", 2), annsSheet("Monday", 0)).gradeAll("", "6", first, second) // an extension
}

func TestTheSameFileHandedInAgain(t *testing.T) {
	const asks = "only dates the last upload"
	g, work := smallGrader(t), zipped{annsFile: handedIn(t, "1", "1", "Yes.")}
	w := newWeek(t, g, annsSheet("Monday", 0))
	w.gradeAll("", "10", work)
	save(t, w.options.Sheet, annsSheet("Friday", 2))
	for range 2 {
		lacks(t, "after an earlier run", w.gradeAll("", "10", work, work), asks, "double", "older")
	}
	w = newWeek(t, g, annsSheet("Friday", 2))
	for range 2 {
		contains(t, "with no earlier run", w.gradeAll("", "8", work, work), asks, "0 gives 10")
	}
	lacks(t, "with its days given", w.gradeAll("Ann Bell,,,0", "10", work, work), asks, "not count")
	lacks(t, "with the days of all given", w.gradeAll("Ann Bell,,3,", "7", work, work), asks)

	for days, want := range []string{"10", "9"} {
		w = newWeek(t, g, annsSheet("Monday", days))
		w.gradeAll("", want, work)
		lacks(t, "with no new upload", w.gradeAll("", want, work, work), "To review", "earlier run")
		w.gradeAll("Ann Bell,,3,", "7", work, work)
	}
}

func TestAnExtensionCoversEarlierUploads(t *testing.T) {
	g, right, half := smallGrader(t), handedIn(t, "1", "1", ""), handedIn(t, "0", "1", "")
	w := newWeek(t, g, canvasClass)
	w.gradeAll("", ",,10,", zipped{"engdi_LATE_3_1_hw.ipynb": right}, zipped{"engdi_3_2_hw.ipynb": half})
	w.gradeAll("", ",,9,", zipped{"engdi_3_2_hw.ipynb": half}, zipped{"engdi_LATE_3_1_hw.ipynb": right}) // an old file, handed in late
	said := w.gradeAll("", "6,6,10,", zipped{"red_1_2_hw.ipynb": half, "engdi_LATE_3_1_hw.ipynb": right}, zipped{"red_1_2_hw.ipynb": half, "engdi_3_1_hw.ipynb": right})
	lacks(t, "when only the name has changed", said, "double")

	w = newWeek(t, g, annsSheet("Monday", 1))
	w.gradeAll("", "9", zipped{annsFile: right})
	save(t, w.options.Sheet, strings.Replace(annsSheet("Friday", 2), "late,", "late - Extension granted until: Tuesday,", 1))
	contains(t, "the summary", w.gradeAll("", "9", zipped{annsFile: right}, zipped{annsFile: half}), "0 gives 10")
}

func TestUnknownLatenessIsNotStated(t *testing.T) {
	w := newWeek(t, smallGrader(t), annsSheet("Friday", 2))
	first, second := zipped{annsFile: handedIn(t, "0", "1", "Yes.")}, zipped{annsFile: handedIn(t, "1", "1", "Yes.")}
	said := w.gradeAll("", "8", first, second)
	contains(t, "the summary", said, "comes to 4 (6 automatic − 2 if it is as late as the upload after it)")
	if row := csvRecords(t, w.out, tableFile)[1]; row["days_late"] != "" {
		t.Errorf("the replaced file is listed as %v", row)
	}
	contains(t, "with its days given", w.gradeAll("Ann Bell,,,1", "8", first, second), "comes to 5 (6 automatic − 1 for being 1 day late)")

	third := zipped{annsFile: handedIn(t, "1", "1", "Yes, yes.")}
	said = newWeek(t, w.grader, annsSheet("Friday", 2)).gradeAll("Ann Bell,,,1", "8", first, second, third)
	contains(t, "with the first of three dated", said, "− 1 for being 1 day late)", "in marks.csv: 1 gives 9\n")
}

func TestAMarkForAnotherFileIsExplained(t *testing.T) {
	w := newWeek(t, smallGrader(t), canvasClass)
	w.gradeAll("engdi,2,,", ",,11,", zipped{"engdi_3_1_hw.ipynb": handedIn(t, "1", "1", ""), "engdi_LATE_3_2_hw.ipynb": handedIn(t, "1", "1", "Yes.")})
	for _, page := range []string{"engdi.html", "engdi__2_.html"} {
		contains(t, page, w.page(filepath.Join(feedbackDir, page)), `2 marked by hand − 1 for being late) with the answer "why" from engdi_LATE_3_2_hw.ipynb, against 11`)
	}
}

func TestFailuresCountPeople(t *testing.T) {
	w, half := newWeek(t, smallGrader(t), canvasClass), handedIn(t, "0", "1", "")
	files := zipped{"red_1_1_hw.ipynb": half, "engdi_3_2_hw.ipynb": half}
	for _, test := range []struct{ marks, grades, count string }{{"", "6,6,6,", "3"}, {"Bo Cruz,2,1,,,,", "6,7,6,", "3"}, {"Bo Cruz,2,,4,,,", "6,10,6,", "2"}} {
		w.grade(files, test.marks, test.grades)
		contains(t, "class.html", w.page("class.html"), "3 graded", "<b>"+test.count+"</b> × ta")
	}
}

func TestARenamedStudentsEarlierUpload(t *testing.T) {
	w, half := newWeek(t, smallGrader(t), annsSheet("Monday", 0)), handedIn(t, "0", "1", "Yes.")
	first := zipped{strings.Replace(annsFile, "Bell", "Ash", 1): handedIn(t, "1", "1", "Yes.")}
	w.gradeAll("", "10", first)
	save(t, w.options.Sheet, annsSheet("Friday", 2))
	w.gradeAll("", "10", first, zipped{annsFile: half})
}

func TestTheSameFileInTwoDownloadsIsOne(t *testing.T) {
	w, right, half := newWeek(t, smallGrader(t), canvasClass), handedIn(t, "1", "1", ""), handedIn(t, "0", "1", "")
	first := zipped{"red_1_1_hw.ipynb": right, "red_1_2_why.pdf": "", "engdi_3_3_hw.ipynb": half, "foxed_4_4_hw.pdf": ""}
	second := zipped{"red_1_1_hw.ipynb": right, "red_1_2_why.pdf": "", "engdi_LATE_3_5_hw.ipynb": right, "foxed_4_4_hw.pdf": ""}
	w.gradeAll("red,2,,", "12,12,6,", first)
	said := w.gradeAll("red,2,,", "12,12,9,", first, second)
	contains(t, "the summary", said, "Éng, Di: double submission", "Red (red_1_2_why.pdf)")
	lacks(t, "the summary", said, "Red: double", "since it was marked")

	ann, bo := save(t, filepath.Join(t.TempDir(), "hw.ipynb"), right), save(t, filepath.Join(t.TempDir(), "hw.ipynb"), right)
	if got := gradeInto(t, w.grader, w.dir, t.TempDir(), Options{}, ann, bo).Submissions; len(got) != 2 || got[1].Superseded {
		t.Errorf("two students with the same file have %d submissions", len(got))
	}
}

func TestAWorksheetOlderThanTheWork(t *testing.T) {
	const (
		sheet = "Identifier,Full name,Status,Grade,Last modified (submission)\nParticipant 1,Ann Bell,Submitted,,Monday\nParticipant 2,Bo Cruz,Submitted,,Monday\n"
		ann   = "Ann Bell_1_assignsubmission_file/hw.ipynb"
		bo    = "Bo Cruz_2_assignsubmission_file/hw.ipynb"
		old   = "may be older than the work"
	)
	w, right, half := newWeek(t, smallGrader(t), sheet), handedIn(t, "1", "1", ""), handedIn(t, "0", "1", "")
	first, second := zipped{ann: half, bo: half}, zipped{ann: right, bo: half}
	lacks(t, "the first run", w.gradeAll("", "6,6", first), old)
	contains(t, "new work", w.gradeAll("", "10,6", second), old, "days late (1): Ann Bell")
	w.gradeAll("", ",6", zipped{bo: half})
	contains(t, "both downloads", w.gradeAll("", "10,6", first, second), old, "days late (1): Ann Bell")
	save(t, w.options.Sheet, strings.Replace(sheet, "Submitted,,Monday", "Submitted - 1 day 1 hour late,,Friday", 1))
	lacks(t, "a new worksheet", w.gradeAll("", "8,6", second), old)
	lacks(t, "with the first download too", w.gradeAll("", "8,6", first, second), old)
	save(t, w.options.Sheet, sheet)
	for range 2 {
		contains(t, "the old worksheet again", w.gradeAll("", "10,6", first, second), old, "days late (1): Ann Bell")
	}
}

func TestASharedFunctionIsNamed(t *testing.T) {
	long := "func A() int {\nn := 1\n" + strings.Repeat("n = n * 1\n", 30) + "return n\n}\nfunc B() int { return "
	files := zipped{"red_1_1_hw.go": long + "1 }", "engdi_3_2_hw.go": long + "1 }", "foxed_4_3_hw.go": long + "2 }"}
	said := newWeek(t, smallGrader(t), canvasClass).gradeAll("", "10,10,10,4", files)
	contains(t, "the summary", said, "in all their code: Éng, Di; Red", "in function A of ")
}
