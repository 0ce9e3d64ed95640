package gradebook

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestMoodleDropsPartOfADay(t *testing.T) {
	g, file := smallGrader(t), zipped{annsFile: handedIn(t, "1", "1", "Yes.")}
	for words, want := range map[string]string{
		"1 sec late":            "(1 day late, −1)",
		"23 hours 30 mins late": "(1 day late, −1)",
		"1 day late":            `(2 days late, −2; Moodle's "1 day late" drops part of a day)`,
		"1 day 1 hour late":     "(2 days late, −2)",
		"2 days late - Graded":  `(3 days late, −3; Moodle's "2 days late" drops part of a day)`,
		"1 year late":           `(366 days late, −10; Moodle's "1 year late" drops part of a day)`,
		"2 years 3 days late":   `(734 days late, −10; Moodle's "2 years 3 days late" drops part of a day)`,
	} {
		w := newWeek(t, g, strings.Replace(annsSheet("Monday", 0), "Submitted", "Submitted - "+words, 1))
		w.download("class.zip", file)
		contains(t, words, strings.Join(gradeInto(t, g, w.dir, w.out, w.options, filepath.Join(w.dir, "class.zip")).Notices, "\n"), "Ann Bell (1) "+want)
		lacks(t, "with the days given", w.gradeAll("Ann Bell,,2,", "8", file), "drops part")
	}
	w := newWeek(t, g, strings.Replace(annsSheet("Monday", 0), "Submitted", "Submitted - 1 day late", 1))
	w.gradeAll("", "8", file)
	save(t, w.options.Sheet, annsSheet("Friday", 5))
	contains(t, "a later run", w.gradeAll("", "8", file, zipped{annsFile: handedIn(t, "1", "1", "No.")}), `2 days late in 1.zip; Moodle's "1 day late"`)
}

func TestAnEditThatChangesWhichFileCounts(t *testing.T) {
	const listed, flagged = "since it was marked", "another version of the answer"
	g, first := smallGrader(t), zipped{annsFile: handedIn(t, "0", "1", "Yes.")}
	for _, test := range []struct {
		name, essay, before, was, after, is, changed string
	}{
		{"a waiver", "Yes.", "Ann Bell,2,,0", "8", "Ann Bell,2,0,0", "12", ""},
		{"an earlier upload's days", "Yes.", "Ann Bell,2,5,", "7", "Ann Bell,2,5,0", "8", ""},
		{"another answer, not marked", "No.", "Ann Bell,,,0", "6", "Ann Bell,,0,0", "10", ""},
		{"another answer, marked", "No.", "Ann Bell,2,,0", "8", "Ann Bell,2,0,0", "12", `"why"`},
	} {
		w, second := newWeek(t, g, annsSheet("Friday", 5)), zipped{annsFile: handedIn(t, "1", "1", test.essay)}
		w.gradeAll(test.before, test.was, first, second)
		for range 2 {
			if said := w.gradeAll(test.after, test.is, first, second); test.changed == "" {
				lacks(t, test.name, said+w.page(writtenFile), listed, flagged)
			} else {
				contains(t, test.name, said+w.page(writtenFile), "changed in "+test.changed+" "+listed, flagged)
			}
		}
	}
	w := newWeek(t, g, annsSheet("Friday", 5))
	w.gradeAll("", "1", first)
	contains(t, "a waiver for a file that had not been seen", w.gradeAll("Ann Bell,,0,", "10", first, zipped{annsFile: handedIn(t, "1", "1", "Yes.")}), "changed in the code "+listed)
}

func TestBothTotalsAreGiven(t *testing.T) {
	const onTime, late = "red_1_1_hw.ipynb", "red_LATE_1_2_hw.ipynb"
	w := newWeek(t, smallGrader(t), canvasClass)
	files := zipped{onTime: handedIn(t, "0", "1", "Yes."), late: handedIn(t, "1", "1", "Yes.")}
	const outcome = "comes to %d (10 automatic + %d marked by hand − 5 for being 5 days late) against %d"
	group, member := fmt.Sprintf(outcome, 7, 2, 8), fmt.Sprintf(outcome, 6, 1, 7)
	contains(t, "the summary", w.grade(files, "red,1,2,,,,5\nBo Cruz,,1,,,,", "8,7,,"), onTime+" counts. "+late+" does not: it "+group)
	contains(t, "the group's page", w.page("feedback/red.html"), late+" was also handed in, and does not count: it "+group)
	contains(t, "the other file's page", w.page("feedback/red__2_.html"), group)
	contains(t, "a member's page", w.page("feedback/Bo_Cruz.html"), member)
	contains(t, "under an override", w.grade(files, "red,1,2,,3,,5", "3,3,,"), "it, but for the override, "+group)
}

func TestNoTotalRestsOnAMarkForAnotherAnswer(t *testing.T) {
	w := newWeek(t, smallGrader(t), canvasClass)
	said := w.grade(zipped{"red_1_1_hw.ipynb": handedIn(t, "0", "1", "No."), "red_LATE_1_2_hw.ipynb": handedIn(t, "1", "1", "Yes.")}, "red,1,2,,,,", "11,11,,")
	for _, text := range []string{said, w.page("feedback/red.html"), w.page("feedback/red__2_.html")} {
		contains(t, "the comparison", text, `comes to 6 against 9, both without the mark for "why", which they answer differently`)
	}
}

func TestTwoLateUploadsOnCanvas(t *testing.T) {
	const early, last, asks = "engdi_LATE_3_1_hw.ipynb", "engdi_LATE_3_2_hw.ipynb", "only dates the last upload"
	g, half, right := smallGrader(t), handedIn(t, "0", "1", "Yes."), handedIn(t, "1", "1", "Yes.")
	w, first, second := newWeek(t, g, canvasClass), zipped{early: half}, zipped{last: right}
	lacks(t, "with no days given", w.gradeAll("", ",,9,", first, second), asks)
	lacks(t, "where the first cannot win", w.gradeAll("engdi,,4,,", ",,6,", first, second), asks)
	contains(t, "where it can", w.gradeAll("engdi,,7,,", ",,3,", first, second), `"days_late in 1.zip" in marks.csv: 1 gives 5, 2 gives 4`)
	lacks(t, "with its days", w.gradeAll("engdi,,7,1,", ",,5,", first, second), asks, "do not count")
	contains(t, "with only its days", w.gradeAll("engdi,,,3,", ",,7,", first, second), "(3 days late, −3)")
	contains(t, "in one download", newWeek(t, g, canvasClass).gradeAll("engdi,,7,,", ",,3,", zipped{early: half, last: right}), "If it was 1 day late the total is 5")
}

func TestAnotherAssignmentIsListedOnce(t *testing.T) {
	said := newWeek(t, smallGrader(t), canvasClass).grade(zipped{"engdi_3_1_hw.ipynb": `{"nbformat": 4, "cells": [
		{"cell_type": "code", "source": "//salvo:answer c\nfunc C() int { return 1 }"},
		{"cell_type": "code", "source": "//salvo:test tc 1\nfunc D() int { return 1 }"},
		{"cell_type": "markdown", "source": "func A() int { return 1 }"}]}`}, "", ",,0,")
	if contains(t, "the summary", said, "may be another assignment"); strings.Count(said, "To review") != 1 {
		t.Errorf("want one line to review:\n%s", said)
	}
}
