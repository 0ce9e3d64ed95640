package gradebook

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
)

func TestGroupsAndLateFiles(t *testing.T) {
	g, records := smallGrader(t), t.TempDir()
	const (
		canvas = "Student,ID,Section,Grade (7)\nPoints Possible,,,12\n\"Bell, Ann\",1,A,\n\"Cruz, Bo\",2,A,\n\"Eng, Di\",3,A,\n"
		moodle = "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,Submitted - 2 days 1 hour late,Red,\nParticipant 2,Bo Cruz,No submission,Red,\n"
	)
	type files = map[string]string
	right, half, silent := handedIn(t, "1", "1", "Yes."), handedIn(t, "0", "1", "Yes."), handedIn(t, "1", "1", "")
	twice := files{"red_1_1_hw.ipynb": half, "red_LATE_1_2_hw.ipynb": right}
	for name, test := range map[string]struct {
		earlier, files             files
		sheet, marks, grades, says string
	}{
		"another member hands in before a second run": {earlier: files{"red_1_1_hw.ipynb": half}, files: files{"red_2_2_hw.ipynb": right},
			marks: "red,1,1,,1,", grades: "12,12,", says: "Red: the work that counts has changed"},
		"two members hand in":      {files: files{"red_1_1_hw.ipynb": half, "red_2_2_hw.ipynb": right}, grades: "10,10,", says: "red_2_2_hw.ipynb counts"},
		"each hands in a part":     {files: files{"red_1_1_a.go": "func A() int { return 1 }", "red_2_2_b.go": "func B() int { return 1 }"}, grades: "10,10,"},
		"the uploader has left":    {files: files{"red_2_2_hw.ipynb": right}, marks: "red,3,2,,,", grades: "12,12,"},
		"a group on paper":         {files: files{"engdi_3_1_hw.ipynb": right}, marks: "Red,,,7,,", grades: "7,7,10"},
		"a member is excused days": {files: twice, marks: "red,1,2,,,3\nBo Cruz,,,,,0", grades: "8,12,", says: "came on time (1): Red"},
		"a member is later":        {files: twice, marks: "red,1,2,,,\nBo Cruz,,,,,7", grades: "10,8,", says: "Cruz, Bo: with their own marks red_1_1_hw.ipynb counts"},
		"a late scratch file":      {files: files{"engdi_3_1_hw.ipynb": right, "engdi_LATE_3_2_x.go": "x := 1"}, marks: "engdi,3,2,,,", grades: ",,12"},
		"late prose costs at most its mark": {files: files{"engdi_3_1_hw.ipynb": silent, "engdi_LATE_3_2_hw.ipynb": half},
			marks: "engdi,3,1.5,,,", grades: ",,10", says: "Eng, Di (late, −1.5)"},
		"a member's row leaves the group's lateness": {sheet: moodle, files: files{"Red_9_assignsubmission_file/hw.ipynb": right},
			marks: "Bo Cruz,2,1,,,", grades: "10,11", says: "no submission (1): Bo Cruz (2) from Red_9"},
		"prose in a late PDF":           {files: files{"engdi_3_1_hw.ipynb": silent, "engdi_LATE_3_2_why.pdf": ""}, marks: "engdi,3,1.5,,,", grades: ",,10", says: "Eng, Di (late, −1.5)"},
		"that, with the penalty waived": {files: files{"engdi_3_1_hw.ipynb": silent, "engdi_LATE_3_2_why.pdf": ""}, marks: "engdi,3,1.5,,,0", grades: ",,11.5", says: "waived (1): Eng, Di"},
		"a late PDF beside an answer": {files: files{"engdi_3_1_hw.ipynb": right, "engdi_LATE_3_2_why.pdf": ""},
			marks: "engdi,3,2,,,", grades: ",,12", says: `Eng, Di: a late file may hold work for "why"`},
		"a late PDF beside another": {files: files{"engdi_3_1_hw.ipynb": silent, "engdi_3_2_why.pdf": "", "engdi_LATE_3_3_why.pdf": ""},
			marks: "engdi,3,2,,,", grades: ",,12", says: `Eng, Di: a late file may hold work for "why"`},
		"prose in another file": {files: files{"engdi_3_1_hw.ipynb": silent, "engdi_3_2_why.txt": "Yes."}, grades: ",,10", says: "(1): Eng, Di (engdi_3_2_why.txt)"},
		"a new score":           {earlier: files{"engdi_3_1_hw.ipynb": half}, files: files{"engdi_3_1_hw.ipynb": right}, grades: ",,10", says: "(1): Eng, Di (10, was 6)"},
		"the excused need no marks": {sheet: strings.Replace(canvas, "3,A,", "3,A,EX", 1), files: files{"red_1_1_hw.ipynb": right, "engdi_3_2_hw.ipynb": right},
			grades: "10,10,EX", says: "2 of the grades (Red)"},
		"a member also hands in alone": {files: files{"red_1_1_hw.ipynb": right, "cruzbo_2_2_hw.ipynb": half}, grades: "10,10,", says: "Cruz, Bo: double submission"},
	} {
		c, dir := &course{t: t, dir: t.TempDir()}, t.TempDir()
		o := Options{Sheet: filepath.Join(c.dir, "sheet.csv")}
		if test.sheet == "" {
			test.sheet = canvas
		}
		if save(t, o.Sheet, test.sheet); test.sheet != moodle {
			o.Groups = save(t, filepath.Join(c.dir, "groups.csv"), "id,group\n1,Red\n2,Red\n")
		}
		must(t, o.Late.Set("2"))
		save(t, filepath.Join(dir, MarksFile), "student,id,why,override,adjust,days_late\n"+test.marks)
		var notices, grades []string
		for _, download := range []files{test.earlier, test.files} {
			if download != nil {
				c.download("class.zip", download)
				notices = gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip")).Notices
			}
		}
		for _, row := range csvRecords(t, dir, "sheet.csv") {
			if row["Student"] != "Points Possible" {
				grades = append(grades, row["Grade"])
			}
		}
		if got := strings.Join(grades, ","); got != test.grades {
			t.Errorf("%s: the grades are %s, want %s", name, got, test.grades)
		}
		contains(t, name, strings.Join(notices, "\n"), test.says)
	}
}

func TestAGroupsRowInDoubtStopsTheRun(t *testing.T) {
	for want, rows := range map[string][]*markRow{
		"lines 2 and 3 both have marks for red":    {{line: 2, student: "red", id: "1", adjust: 1}, {line: 3, student: "red", id: "2", adjust: 1}},
		"neither that name nor their group's, red": {{line: 2, student: "crimson", id: "1", adjust: 1}},
	} {
		r, err := ReadRoster(save(t, filepath.Join(t.TempDir(), "sheet.csv"), "Student,ID,Section,HW (7)\nAnn Bell,1,A,\nBo Cruz,2,A,\n"), "")
		must(t, err)
		must(t, r.ReadGroups(save(t, filepath.Join(t.TempDir(), "groups.csv"), "id,group\n1,Red\n2,Red\n")))
		results := &batch.Results{Submissions: []*batch.Submission{graded(batch.Canvas, "red", "2", 5)}}
		if _, err := newClass(results, nil, &Marks{rows: rows}, r, Policy{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v: want %s", err, want)
		}
	}
}

func TestMembersOfAMoodleGroupAreNotCopiers(t *testing.T) {
	g, records := smallGrader(t), t.TempDir()
	work := handedIn(t, "1"+strings.Repeat(" + 0", substantial), "1", "")
	const (
		sheet  = "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,,T-1,\nParticipant 2,Bo Cruz-Li,,T-1,\nParticipant 3,Di Eng,,T-2,\n"
		copied = "The same but for names"
	)
	members := []string{"T-1-Ann Bell_1", "T-1-Bo Cruz-Li_2", "T-2-Di Eng_3"}
	for _, test := range []struct {
		folders     []string
		sheet, says string
	}{
		{members[:2], sheet, ""},
		{[]string{"Ann Bell_1", "Bo Cruz-Li_2"}, sheet, ""},
		{members[:2], "", "named like one group's"},
		{members, sheet, copied},
		{members, "", copied},
		{[]string{"Ann Bell_1", "Bo Cruz-Li_2"}, "", copied},
	} {
		c, files, o := &course{t: t, dir: t.TempDir()}, map[string]string{}, Options{}
		for _, folder := range test.folders {
			files[folder+"_assignsubmission_file/hw.ipynb"] = work
		}
		if c.download("class.zip", files); test.sheet != "" {
			o.Sheet = save(t, filepath.Join(c.dir, "sheet.csv"), test.sheet)
		}
		said := strings.Join(gradeInto(t, g, records, t.TempDir(), o, filepath.Join(c.dir, "class.zip")).Notices, "\n")
		if !strings.Contains(said, test.says) || strings.Contains(said, copied) != (test.says == copied) {
			t.Errorf("%q with the sheet %q: want %q in:\n%s", test.folders, test.sheet, test.says, said)
		}
	}
}

func TestAMembersMarkUnderTheGroupsOverrideIsNamed(t *testing.T) {
	g, c, records := smallGrader(t), &course{t: t, dir: t.TempDir()}, t.TempDir()
	c.download("class.zip", map[string]string{"Red_9_assignsubmission_file/hw.ipynb": handedIn(t, "1", "1", "Yes.")})
	o := Options{Sheet: save(t, filepath.Join(c.dir, "sheet.csv"), "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,,Red,\nParticipant 2,Bo Cruz,,Red,\n")}
	for marks, isLost := range map[string]bool{
		"Red,,,,7,\nBo Cruz,,2,,,":  true,
		"Red,,,,7,\nBo Cruz,,,1,,":  true,
		"Red,,1,,7,\nBo Cruz,,,,,1": false,
		"Red,,,,7,\nBo Cruz,,2,,9,": false,
		"Red,,1,,,\nBo Cruz,,2,,,":  false,
	} {
		dir := t.TempDir()
		save(t, filepath.Join(dir, MarksFile), "student,id,why,ta,override,adjust\n"+marks)
		said := strings.Join(gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip")).Notices, "\n")
		if strings.Contains(said, "line 3 has marks for Bo Cruz, which do not count, since line 2 overrides their group's total") != isLost {
			t.Errorf("%q: the notices are:\n%s", marks, said)
		}
		if page := read(t, dir, "feedback/Bo_Cruz.html"); strings.Contains(page, "marks of your own") == strings.Contains(marks, "7") {
			t.Errorf("%q: the page is:\n%s", marks, page)
		}
	}
}

func TestAFolderForEachMember(t *testing.T) {
	g, records, right := smallGrader(t), t.TempDir(), handedIn(t, "1", "1", "Yes.")
	const sheet = "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,Submitted - 5 hours late,Lab-B,\nParticipant 2,Bo Cruz,Submitted,Lab-B,\n"
	for _, test := range []struct{ bos, grades, says string }{
		{right, "10 10", "Lab-B (0 to 1 days)"},
		{handedIn(t, "0", "1", "Yes."), "8 6", "members' folders differ (1): Lab-B"},
	} {
		c, dir := &course{t: t, dir: t.TempDir()}, t.TempDir()
		c.download("class.zip", map[string]string{"Lab-B-Ann Bell_1_assignsubmission_file/hw.ipynb": right, "Lab-B-Bo Cruz_2_assignsubmission_file/hw.ipynb": test.bos})
		o := Options{Sheet: save(t, filepath.Join(c.dir, "sheet.csv"), sheet)}
		must(t, o.Late.Set("2"))
		contains(t, "the notices", strings.Join(gradeInto(t, g, records, dir, o, filepath.Join(c.dir, "class.zip")).Notices, "\n"), test.says)
		if rows := csvRecords(t, dir, "sheet.csv"); rows[0]["Grade"]+" "+rows[1]["Grade"] != test.grades {
			t.Errorf("the sheet is %v: want %s", rows, test.grades)
		}
	}
}
