package gradebook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func save(t *testing.T, file, text string) string {
	t.Helper()
	must(t, os.WriteFile(file, []byte(text), 0o644))
	return file
}

func graded(site batch.Site, name, id string, grade float64) *batch.Submission {
	return &batch.Submission{
		Owner: batch.Owner{Site: site, Student: name, Name: name, ID: id}, MaxScore: 101, ManualPoints: 9,
		File: name + ".go", Score: &grade,
	}
}

func TestFillingInSheets(t *testing.T) {
	canvas := []*batch.Submission{graded(batch.Canvas, "a", "1", 97.5), graded(batch.Canvas, "b", "2", 0)}
	moodle := []*batch.Submission{graded(batch.Moodle, "Ann Lee", "1", 97.5), graded(batch.Moodle, "Bo Wu", "2", 110)}
	one := func(site batch.Site, name, id string) []*batch.Submission {
		return []*batch.Submission{graded(site, name, id, 5)}
	}
	unreadable := &batch.Submission{Owner: batch.Owner{Site: batch.Canvas, ID: "2"}, File: "b.go"}
	for _, c := range []struct {
		name        string
		submissions []*batch.Submission
		// In the sheet, «text» is what gets filled in.
		sheet, column, says string
	}{
		{"Canvas", canvas, "Student,ID,Section,HW (9),Final Score\n  Points Possible,,,110.00,(read only)\n\"B, b\",2,S,«0»,1\nA,1,S,«97.5»,2\nC,3,S,,3\n", "", "Missing, with no submission (1): C"},
		{"Canvas, typed by hand", canvas, "Student,ID,Section,Homework\nA,1,S,«97.5»\nB,2,S«,0»", "", ""},
		{"Canvas, translated", canvas, "Kursliste\n\nStudent/in;Kennung;Abschnitt;Quiz (8);HA (9)\nMögliche Punkte;;;5,00;110,00\nA;1;S;1,5;«97,5»\n;;;;\nB;2;S;;«0»\n", "ha", ""},
		{"not graded stays empty", []*batch.Submission{canvas[0], unreadable}, "Student,ID,Section,HW (9)\nA,1,S,EX\nB,2,S,\n", "", "Excused"},
		{"unmatched", canvas, "Student,ID,Section,HW (9)\nA,1,S,«97.5»\nB,5,S,\n", "", "Unmatched, so not in the sheet: b"},
		{"an id twice", canvas[:1], "Student,ID,Section,HW (9)\nA,1,S,\nB,1,S,\n", "", "the sheet's lines 2 and 3 both fit"},
		{"Moodle", moodle, "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ann Lee,«97.5»,100.00\nParticipant 2,Bo Wu,«110»,100.00\n", "", "which Moodle refuses: 1 of the grades. Use --cap 100"},
		{"Moodle, translated", moodle, "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Geändert\nTeilnehmer/in1,Ann Lee,x,«\"97,5\"»,\"110,00\",-\nTeilnehmer/in2,Bo Wu,x,«110»,\"110,00\",-\n", "", ""},
		{"Moodle, columns moved", moodle[:1], "Grade,Identifier,Status,Full name\n«97.5»,Participant 1,x,Ann Lee\n", "", ""},
		{"a Moodle group's number", []*batch.Submission{graded(batch.Moodle, "Team Red", "1", 5)}, "Identifier,Full name,Grade\nParticipant 1,Ann Lee,\n", "", "its number is that of Ann Lee"},
		{"a group whose name holds a participant's", one(batch.Moodle, "Galileo", "3"), "Identifier,Full name,Group,Grade\nParticipant 3,Wei Li,Other,\nParticipant 4,Dan Eng,Galileo,«5»\n", "", "Missing"},
		{"groups of like names", one(batch.Moodle, "G 1.1", "2"), "Identifier,Full name,Group,Grade\nParticipant 1,Ann Lee,G_1.1,«5»\nParticipant 2,Bo Wu,G 11,\n", "", "Missing"},
		{"groups, translated", one(batch.Moodle, "Gruppe 1", "1"), "ID,Name,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in1,Ann Lee,x,Gruppe 2,,110\nTeilnehmer/in2,Bo Wu,x,Gruppe 1,«5»,110\n", "", "Missing"},
		{"a group that is not listed", one(batch.Moodle, "Team Red", "1"), "Identifier,Full name,Group,Grade\nParticipant 1,李伟,Blue,\n", "", "may be a group's"},
		{"transliterated", one(batch.Moodle, "Joerg Mueller", "1"), "Identifier,Full name,Grade\nParticipant 1,Jörg Müller,«5»\n", "", ""},
		{"another script", one(batch.Moodle, "Ivan Shchukin", "1"), "Identifier,Full name,Grade\nParticipant 1,Иван Щукин,«5»\n", "", ""},
		{"ids of another kind", one(batch.Canvas, "leeann", "1"), "Name,ID,HW\n\"Wu, Bo\",1,\n\"Lee, Ann\",2,\n", "HW", "its name is on line 3"},
		{"a file named like a score", one("", "10", ""), "name,quiz,grade\nAnn,10,\n", "", "no row has that id or name"},
		{"a scale", moodle[:1], "Identifier,Full name,Grade,Scale\nParticipant 1,Ann Lee,,\"Fail\nPass\"\n", "", "on a scale (Fail, Pass)"},
		{"a scale, translated", moodle[:1], "ID,Name,Status,Bewertung,Skala\nTeilnehmer/in1,Ann Lee,x,,\"gut\nsehr gut\"\n", "", "on a scale (gut, sehr gut)"},
		{"a locked row", moodle[:1], "Identifier,Full name,Grade,Maximum grade,Grade can be changed\nParticipant 1,Ann Lee,,110,No\n", "", "Locked in Moodle"},
		{"a draft", moodle[:1], "Identifier,Full name,Status,Grade\nParticipant 1,Ann Lee,Draft (not submitted),«97.5»\n", "", "is a draft"},
		{"the other site's sheet", canvas, "Identifier,Full name,Grade\nParticipant 1,Ann Lee,\n", "", "the file is from Canvas, but the sheet from Moodle"},
		{"a class list", []*batch.Submission{graded("", "zoe_wu", "", 5), graded("", "al7", "", 6)}, "name,email,grade\n\"Wu, Zoë\",z@example.edu,«5»\nAnn Lee,al7@example.edu,«6»\n", "", ""},
	} {
		var blank string
		for i, piece := range strings.Split(strings.ReplaceAll(c.sheet, "»", "«"), "«") {
			if i%2 == 0 {
				blank += piece
			}
		}
		r, err := ReadRoster(save(t, filepath.Join(t.TempDir(), "sheet.csv"), blank), c.column)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		results := &batch.Results{Submissions: c.submissions}
		class, err := newClass(results, nil, &Marks{automatic: 110}, r, Policy{})
		must(t, err)
		data, _, notices, facts := r.fill(class.students, nil, results)
		notices = append(notices, facts...)
		said := strings.Join(append(class.notices, notices...), "\n")
		if want := strings.NewReplacer("«", "", "»", "").Replace(c.sheet); string(data) != want || !strings.Contains(said, c.says) || c.says == "" && said != "" {
			t.Errorf("%s: wrote\n%s\nand said %q; want\n%s\nand %q", c.name, data, said, want, c.says)
		}
	}
}

func TestAnUnclearSheetIsRefused(t *testing.T) {
	for sheet, want := range map[string]string{
		read(t, "testdata/canvas.csv"):                `say with --column which to fill in: "Quiz (7001)", "Leap years (7002)"`,
		"Student,ID,Section\nA,1,S\n":                 "no column is plainly the grade's",
		"Student,ID,Section,HW (9)\n":                 "lists no students",
		"Student,ID,Section,HW (9)\nLee, Ann,1,S,5\n": "line 2 has more cells than the header",
	} {
		if _, err := ReadRoster(save(t, filepath.Join(t.TempDir(), "sheet.csv"), sheet), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v: want %s", err, want)
		}
	}
}
