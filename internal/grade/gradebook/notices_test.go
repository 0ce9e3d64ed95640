package gradebook

import (
	"strings"
	"testing"
)

func TestNoticesAreSortedAndNameStudentsAsTheSheetDoes(t *testing.T) {
	right := handedIn(t, "1", "1", "Yes.")
	w := newWeek(t, smallGrader(t), strings.Replace(canvasClass, "4,A,", "4,A,EX", 1))
	w.options.Scale = 120
	files := map[string]string{"bellann_LATE_1_1_hw.ipynb": right, "engdi_3_2_hw.ipynb": right, "engdi_3_3_hw.ipynb": right}
	said := w.grade(files, "engdi,3,,,8.5,,", "90,,85,EX")
	contains(t, "the summary", said, "Missing, with no submission (1): Cruz, Bo\n", "left so (1): Fox, Ed",
		"An override is in points out of 12, and is then scaled to 120 (1): Éng, Di (8.5 is 85)")
	toReview, facts, _ := strings.Cut(w.page("class.html"), "For your information")
	contains(t, "the list to review", toReview, "To review: Éng, Di: double", "Missing", "Not yet marked by hand: 1 of the grades (Bell, Ann)")
	contains(t, "the other list", facts, "penalty taken (1): Bell, Ann", "Excused")
	lacks(t, "the list to review", toReview, "penalty taken", "Excused")
}

func TestTheSummaryCountsOnlyGradesThatAreGiven(t *testing.T) {
	const sheet = "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann Bell,Submitted,Red,\nParticipant 2,Bo Cruz,Submitted,Red,\nParticipant 3,Di Eng,Draft (not submitted),Blue,\n"
	files := zipped{"Red_8_assignsubmission_file/hw.ipynb": handedIn(t, "1", "1", "Yes."), "Blue_9_assignsubmission_file/hw.ipynb": "{"}
	said := newWeek(t, smallGrader(t), sheet).grade(files, "", "10,10,")
	contains(t, "the summary", said, "Not yet marked by hand: 2 of the grades (Red)", "Unreadable, with no score: Blue")
	lacks(t, "the summary", said, "draft")
}
