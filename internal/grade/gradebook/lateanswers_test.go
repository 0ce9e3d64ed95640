package gradebook

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/notebook"
)

const (
	onTimeFile, lateFile = "engdi_3_1_hw.ipynb", "engdi_LATE_3_2_hw.ipynb"
	drifts               = "A year is not whole. It drifts."

	saysChanged, saysFlagged = "since it was marked", "another version of the answer"
	saysDoubt, saysPenalty   = `a late file may hold work for "why"`, "marking it brings the late penalty"
)

// typedAbove returns a right notebook whose written answer is blank, with a cell added at the top.
func typedAbove(t *testing.T, added *notebook.Cell) string {
	data, err := notebook.New(added,
		notebook.NewCell(notebook.Code, "func A() int { return 1 }"), notebook.NewCell(notebook.Code, "func B() int { return 1 }"),
		notebook.NewCell(notebook.Markdown, "<!-- salvo:written why 2 -->\n")).Marshal()
	must(t, err)
	return string(data)
}

func TestALateAnswerThatEarlierWorkMayHold(t *testing.T) {
	g, late := smallGrader(t), zipped{lateFile: handedIn(t, "1", "1", drifts)}
	prose := func(text string) zipped {
		return zipped{onTimeFile: typedAbove(t, notebook.NewCell(notebook.Markdown, text))}
	}
	for name, test := range map[string]struct {
		first  zipped
		isSame bool
	}{
		"the same words":    {prose(drifts), true},
		"as a comment":      {zipped{onTimeFile: typedAbove(t, notebook.NewCell(notebook.Code, "x := 1\n// A year is not whole.\n// It drifts."))}, true},
		"other words":       {prose("It is whole."), false},
		"as part of a line": {prose("Some say: " + drifts), false},
		"a PDF":             {zipped{onTimeFile: handedIn(t, "1", "1", ""), "engdi_3_0_why.pdf": ""}, false},
	} {
		w := newWeek(t, g, canvasClass)
		w.gradeAll("engdi,2,,,", ",,12,", test.first)
		said := w.gradeAll("engdi,2,,,", ",,12,", test.first, late) + w.page(writtenFile)
		if lacks(t, name, said, saysPenalty); test.isSame {
			lacks(t, name, said, saysDoubt, saysChanged, saysFlagged, "differently")
		} else {
			contains(t, name, said, saysDoubt, "marking it brings no penalty")
		}
	}
}

func TestACommentOnCodeDoesNotSpareALateAnswer(t *testing.T) {
	w, first := newWeek(t, smallGrader(t), canvasClass), zipped{onTimeFile: typedAbove(t, notebook.NewCell(notebook.Code, "// sort a copy\nx := 1"))}
	w.gradeAll("engdi,2,,,", ",,11,", first, zipped{lateFile: handedIn(t, "0", "1", drifts)})
	contains(t, writtenFile, w.page(writtenFile), saysPenalty, "If what they typed in earlier code", "sort a copy", "Éng, Di")
}

func TestTheStudentIsToldWhereAPenaltyStops(t *testing.T) {
	const stops = "costs no more than its own mark"
	first, late := zipped{onTimeFile: handedIn(t, "1", "1", "")}, zipped{lateFile: handedIn(t, "0", "1", drifts)}
	w := newWeek(t, smallGrader(t), canvasClass)
	w.gradeAll("engdi,0.5,,,", ",,10,", first, late)
	contains(t, "with a mark below the penalty", w.page("feedback/engdi.html"), stops)
	w.gradeAll("engdi,2,,,", ",,11,", first, late)
	lacks(t, "with a mark above it", w.page("feedback/engdi.html"), stops)
}

func TestRemarksOnReplacedCodeAreListed(t *testing.T) {
	w := newWeek(t, smallGrader(t), canvasClass)
	grade := func(result, remarks string) string {
		w.download("class.zip", zipped{onTimeFile: handedIn(t, result, "1", "Yes.")})
		save(t, filepath.Join(w.out, MarksFile), "student,why,remarks\nengdi,2,"+remarks)
		return strings.Join(gradeInto(t, w.grader, w.dir, w.out, w.options, filepath.Join(w.dir, "class.zip")).Notices, "\n")
	}
	lacks(t, "the first run", grade("0", "A is wrong."), saysChanged)
	contains(t, "after a correction", grade("1", "A is wrong."), "in the code "+saysChanged)
	lacks(t, "after new remarks", grade("1", "Good."), saysChanged)
}

func TestALatePDFDoesNotChangeAnAnswerTypedElsewhere(t *testing.T) {
	w, first := newWeek(t, smallGrader(t), canvasClass), zipped{onTimeFile: typedAbove(t, notebook.NewCell(notebook.Markdown, drifts))}
	w.gradeAll("engdi,2,,,", ",,12,", first)
	said := w.gradeAll("engdi,2,,,", ",,12,", first, zipped{"engdi_LATE_3_2_why.pdf": ""}) + w.page(writtenFile)
	lacks(t, "a late PDF", said, saysChanged, saysFlagged)
	contains(t, "a late PDF", said, saysDoubt)
	contains(t, "one on time", w.gradeAll("engdi,2,,,", ",,12,", first, zipped{"engdi_3_2_why.pdf": ""}), saysChanged)
}

func TestTheMarkerIsToldOfThePenalty(t *testing.T) {
	g, blank := smallGrader(t), zipped{onTimeFile: handedIn(t, "1", "1", "")}
	for name, text := range map[string]string{lateFile: handedIn(t, "0", "1", drifts), "engdi_LATE_3_2_why.pdf": ""} {
		w, late := newWeek(t, g, canvasClass), zipped{name: text}
		w.gradeAll("", ",,10,", blank, late)
		contains(t, name, w.page(writtenFile), saysPenalty)
		w.gradeAll("engdi,2,,,", ",,11,", blank, late)
		w.gradeAll("engdi,2,0,,", ",,12,", blank, late)
		lacks(t, name+", waived", w.page(writtenFile), saysPenalty)
	}
}

func TestAMemberForWhomAnotherAnswerCounts(t *testing.T) {
	const group, inherited = "red,1,2,,,,5\n", `the group's mark for "why" counts for them, but was given for another answer`
	g := smallGrader(t)
	start := func(essay string) (week, zipped) {
		w, files := newWeek(t, g, canvasClass), zipped{"red_1_1_hw.ipynb": handedIn(t, "0", "1", "Yes."), "red_LATE_1_2_hw.ipynb": handedIn(t, "1", "1", essay)}
		w.grade(files, group, "8,8,,")
		return w, files
	}
	w, files := start("No.")
	for range 2 {
		said := w.grade(files, group+"Bo Cruz,,,,,,0", "8,12,,")
		contains(t, "a waiver", said+w.page(writtenFile), inherited, saysFlagged)
		lacks(t, "a waiver", said, saysChanged)
	}
	lacks(t, "then a mark", w.grade(files, group+"Bo Cruz,,1,,,,0", "8,11,,")+w.page(writtenFile), inherited, saysChanged, saysFlagged)

	w, files = start("No.")
	contains(t, "both at once", w.grade(files, group+"Bo Cruz,,1,,,,0", "8,11,,")+w.page(writtenFile), `changed in "why" `+saysChanged, saysFlagged)

	w, files = start("Yes.")
	lacks(t, "the same answer", w.grade(files, group+"Bo Cruz,,,,,,0", "8,12,,"), inherited, saysChanged)
	if n := strings.Count(w.page(writtenFile), "Yes."); n != 1 {
		t.Errorf("the same answer is shown %d times", n)
	}
	files["cruzbo_2_3_hw.ipynb"] = handedIn(t, "1", "1", "Mine.")
	contains(t, "their own upload", w.grade(files, group, "8,12,,")+w.page(writtenFile), inherited, saysFlagged)
}

func TestATieSaysWhatDecides(t *testing.T) {
	g, yes, no := smallGrader(t), handedIn(t, "1", "1", "Yes."), handedIn(t, "1", "1", "No.")
	contains(t, "two files", newWeek(t, g, canvasClass).grade(zipped{onTimeFile: yes, "engdi_3_2_hw.ipynb": no}, "", ",,10,"), "against 10; they tie, and a tie goes to the later file")
	contains(t, "a member's", newWeek(t, g, canvasClass).grade(zipped{"red_1_1_hw.ipynb": yes, "cruzbo_2_2_hw.ipynb": no}, "", "10,10,,"), "a tie goes to the group's file")
	contains(t, "no points", newWeek(t, g, canvasClass).grade(zipped{onTimeFile: handedIn(t, "0", "0", "Yes."), lateFile: handedIn(t, "0", "0", "No.")}, "", ",,0,"), "the higher automatic score after the late penalty decides")
}
