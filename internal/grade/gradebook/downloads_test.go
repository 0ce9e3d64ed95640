package gradebook

import (
	"fmt"
	"strings"
	"testing"
)

func TestMoodleFoldersWithOneNumber(t *testing.T) {
	g, right, half := smallGrader(t), handedIn(t, "1", "1", "Yes."), handedIn(t, "0", "1", "Yes.")
	const (
		noGroups = "Identifier,Full name,Status,Grade\nParticipant 1,Ann Bell,,\nParticipant 2,Bo Cruz,,\n"
		doubt    = "same number in Moodle"
	)
	for name, test := range map[string]struct{ sheet, other, marks, grades, says string }{
		"a group":                 {moodleClass, "Red", "Red,2,2,,,,", "12,12", "Bo Cruz (2): double submission"},
		"a group and its member":  {moodleClass, "Red", "Red,2,2,,,,\nBo Cruz,2,1,,,,", "12,11", "Marked apart from their group (1)"},
		"an earlier name":         {noGroups, "Bo Diaz", "Bo Diaz,2,2,,,,", ",12", "double submission"},
		"a download of one group": {noGroups, "Red-Bo Cruz", "", ",10", "double submission"},
		"a wholly different name": {noGroups, "Kim Diaz", "", ",", doubt},
		"a name, or a group":      {moodleClass, "Bo Diaz", "", ",4", doubt},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{test.other + "_2_assignsubmission_file/hw.ipynb": right, "Bo Cruz_2_assignsubmission_file/hw.ipynb": half}
			w := newWeek(t, g, test.sheet)
			said := w.grade(files, test.marks, test.grades)
			if contains(t, "the summary", said, test.says); test.says != doubt {
				lacks(t, "the summary", said, doubt, "Unmatched")
			}
			alone := gradeInto(t, g, w.dir, t.TempDir(), Options{}, w.dir+"/class.zip")
			contains(t, "the summary without a sheet", strings.Join(alone.Notices, "\n"), doubt)
		})
	}
}

func TestAPartialDownloadForgetsNoWork(t *testing.T) {
	g, yes, no := smallGrader(t), handedIn(t, "1", "1", "Yes."), handedIn(t, "1", "1", "No.")
	const (
		marks   = "red,1,2,,,,\nengdi,3,1,,,,"
		changed = ": the work that counts has changed"
	)
	late := map[string]string{"foxed_LATE_4_3_hw.ipynb": yes}
	for _, first := range []struct{ marks, grades string }{{"", "10,10,10,"}, {marks, "12,12,11,"}} {
		w := newWeek(t, g, canvasClass)
		w.grade(map[string]string{"red_1_1_hw.ipynb": yes, "engdi_3_2_hw.ipynb": yes}, first.marks, first.grades)
		for range 2 {
			said := w.grade(late, marks, ",,,9")
			contains(t, "the summary", said, "left as the sheet had them (3): Bell, Ann; Cruz, Bo; Éng, Di", "count again with their files (2): red; engdi")
			lacks(t, "the summary", said, "no submission")
		}
		said := w.grade(map[string]string{"red_2_4_hw.ipynb": no, "engdi_3_2_hw.ipynb": yes, "foxed_LATE_4_3_hw.ipynb": yes}, marks, "12,12,11,9")
		contains(t, "after a resubmission", said, "To review: Red"+changed)
		lacks(t, resultsFile, read(t, w.out, resultsFile), `"absent"`)
	}

	w, own := newWeek(t, g, canvasClass), map[string]string{"engdi_3_2_hw.ipynb": yes}
	w.grade(own, "", ",,10,")
	w.grade(late, "engdi,3,,,7,,", ",,7,9")
	lacks(t, "the same work under an override", w.grade(own, "engdi,3,,,8,,", ",,8,"), changed)

	w = newWeek(t, g, "Student,ID,Section,Grade (7)\nAnn Lee,1,A,\nAnn Lee,2,A,\n")
	w.grade(map[string]string{"leeann_1_1_hw.ipynb": yes}, "", "10,")
	w.grade(map[string]string{"leeann_2_2_hw.ipynb": no}, "leeann,1,2,,,,", ",10")
	contains(t, "after a namesake's download", w.grade(map[string]string{"leeann_1_3_hw.ipynb": no}, "leeann,1,2,,,,", "12,"), "Ann Lee (1)"+changed)
}

func TestUploadedPartialGradesDoNotBuryAnEditedOne(t *testing.T) {
	const size = 30
	files, marks, right := map[string]string{}, "", handedIn(t, "1", "1", "Yes.")
	blank := "Student,ID,Section,Grade (7)\n"
	for id := 1; id <= size; id++ {
		files[fmt.Sprintf("s%d_%[1]d_%[1]d_hw.ipynb", id)] = right
		blank += fmt.Sprintf("S%d,%[1]d,A,\n", id)
		marks += fmt.Sprintf("s%d,%[1]d,2,,,,\n", id)
	}
	all := func(grade string) string { return strings.Repeat(","+grade, size)[1:] }
	w := newWeek(t, smallGrader(t), blank)
	w.grade(files, "", all("10"))
	save(t, w.options.Sheet, strings.Replace(read(t, w.out, "sheet.csv"), "S25,25,A,10", "S25,25,A,11", 1))
	for range 2 {
		said := w.grade(files, marks, all("12"))
		contains(t, "the summary", said, "than the sheet held (1): S25 (was 11)", "same grade as they had before all was marked (29): S1 (was 10)", "and 19 more")
		lacks(t, "the summary", said, "S20 (was")
	}
}
