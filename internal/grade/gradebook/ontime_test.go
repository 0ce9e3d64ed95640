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
	save(w.t, filepath.Join(w.out, MarksFile), "student,why,days_late"+wordIf(marks != "", ",on_time\n"+marks))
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
		sheet = "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,Submitted - 5 days late,Red,\nParticipant 2,Bo Cruz,Submitted - 5 days late,Red,\n"
		red   = "Red_9_assignsubmission_file/"
		hw    = red + "hw.ipynb"
		asks  = "the last upload was late"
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
		"twice":           {[]zipped{{hw: poor}, {hw: half}, {hw: right}, {hw: right}}, "2.zip", 5, 6},
		"and put back":    {[]zipped{{hw: poor}, {hw: right}, {hw: poor}}, "2.zip", 5, 10},
		"a part added":    {[]zipped{{red + "b.go": b}, {red + "a.go": a, red + "b.go": b}}, "1.zip", 5, 6},
		"both parts":      {[]zipped{{red + "a.go": a, red + "b.go": b}, {red + "a.go": a + "\n", red + "b.go": b + "\n"}}, "1.zip", 5, 10},
		"a PDF added":     {[]zipped{{hw: right}, {hw: right, red + "why.pdf": ""}}, "1.zip", 5, 10},
		"a PDF replaced":  {[]zipped{{hw: right, red + "why.pdf": "1"}, {hw: right, red + "why.pdf": "2"}}, "1.zip", 5, 10},
		"in one download": {[]zipped{{hw: half, red + "hw2.ipynb": right}}, hw, 5, 6},
		"in one folder":   {[]zipped{{"a/" + hw: half, "b/" + hw: right}}, "1.zip/a", 5, 6},
	} {
		t.Run(name, func(t *testing.T) {
			w, both := newWeek(t, g, sheet), func(grade int) string { return fmt.Sprintf("%d,%[1]d", grade) }
			said := w.gradeAll("", both(test.late), test.downloads...)
			contains(t, "the summary", said, asks, fmt.Sprintf("a total of %d.", test.late), fmt.Sprintf("the total is %d: put %s under on_time", test.spared, test.onTime))
			contains(t, MarksFile, read(t, w.out, MarksFile), ",on_time")
			if name == "replaced" {
				contains(t, "the summary", said, "2.zip/"+hw+" counts, and 1.zip/"+hw+",")
				w.gradeAll("Red,,,1.zip\nBo Cruz,,0,", "6,10", test.downloads...)
			} else if strings.HasSuffix(name, "added") {
				lacks(t, "the summary", said, "double submission")
			}
			lacks(t, "once settled", w.gradeAll("Red,,,"+test.onTime, both(test.spared), test.downloads...), asks, "does not count")
			lacks(t, "if all was late", w.gradeAll("Red,,,none", both(test.late), test.downloads...), asks, "does not count")
			contains(t, "after a slip", w.gradeAll("Red,,,9.zip", both(test.late), test.downloads...), asks, `"9.zip" under on_time, which does not count`)
		})
	}
	w := newWeek(t, g, sheet)
	lacks(t, "where the late file wins anyway", w.gradeAll("", "5,5", zipped{hw: poor}, zipped{hw: right}), asks)
	lacks(t, "with one upload", w.gradeAll("", "5,5", zipped{hw: right}, zipped{hw: right}), asks, "double")
	w.gradeAll("Red,2,,1.zip", "10,10", zipped{red + "hw.go": a + "\n" + b}, zipped{red + "why.pdf": ""})
}

func TestTheSameFileInTwoDownloadsIsOne(t *testing.T) {
	w, right, half := newWeek(t, smallGrader(t), canvasClass), handedIn(t, "1", "1", ""), handedIn(t, "0", "1", "")
	first := zipped{"red_1_1_hw.ipynb": right, "red_1_2_why.pdf": "", "engdi_3_3_hw.ipynb": half, "foxed_4_4_hw.pdf": ""}
	second := zipped{"red_1_1_hw.ipynb": right, "red_1_2_why.pdf": "", "engdi_LATE_3_5_hw.ipynb": right, "foxed_4_4_hw.pdf": ""}
	w.gradeAll("red,2,,", "12,12,6,", first)
	said := w.gradeAll("red,2,,", "12,12,9,", first, second)
	contains(t, "the summary", said, "engdi: double submission", "red (red_1_2_why.pdf)")
	lacks(t, "the summary", said, "red: double", "since it was marked")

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
	contains(t, "new work", w.gradeAll("", "10,6", second), old, "did not (1): Ann Bell")
	w.gradeAll("", ",6", zipped{bo: half})
	contains(t, "both downloads", w.gradeAll("", "10,6", first, second), old, "did not (1): Ann Bell")
	save(t, w.options.Sheet, strings.Replace(sheet, "Submitted,,Monday", "Submitted - 2 days late,,Friday", 1))
	lacks(t, "a new worksheet", w.gradeAll("", "8,6", second), old)
	lacks(t, "with the first download too", w.gradeAll("", "8,6", first, second), old)
}

func TestASharedFunctionIsNamed(t *testing.T) {
	long := "func A() int {\nn := 1\n" + strings.Repeat("n = n * 1\n", 30) + "return n\n}\nfunc B() int { return "
	files := zipped{"red_1_1_hw.go": long + "1 }", "engdi_3_2_hw.go": long + "1 }", "foxed_4_3_hw.go": long + "2 }"}
	said := newWeek(t, smallGrader(t), canvasClass).gradeAll("", "10,10,10,4", files)
	contains(t, "the summary", said, "in all their code: engdi; red", "in function A of ")
}
