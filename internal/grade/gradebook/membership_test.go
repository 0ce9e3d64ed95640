package gradebook

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestMembersChangeOnMoodle(t *testing.T) {
	g, people := smallGrader(t), []string{"Ann Bell", "Bo Cruz-Li", "Cy Dee", "Di Eng"}
	right, half, mended := handedIn(t, "1", "1", "Yes."), handedIn(t, "0", "1", "No."), handedIn(t, "1", "1", "No.")
	// The groups of the four: - is none, and x has dropped the course. Red is on time, and any other group 6 days late at the second download.
	for name, test := range map[string]struct{ groups, want, says string }{
		"moves":            {"Red Blue Blue Blue", "12,7,7,7", "Bo Cruz-Li (2), from Red to Blue"},
		"two swap":         {"Red Blue Red Blue", "12,7,12,7", "Cy Dee (3), from Blue to Red"},
		"leaves":           {"Red Red - Blue", "12,12,,7", "Cy Dee (3), from Blue to no group"},
		"drops the course": {"Red Red x Blue", "12,12,7", ""},
		"all move":         {"Blue Blue Blue Blue", "7,7,7,7", "Unmatched, so not in the sheet: Red"},
		"a new name":       {"Red Red Sky-1 Sky-1", "12,12,7,7", "Sky-1 (was Blue)"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWeek(t, g, "")
			download := func(groups, work, status, when string) zipped {
				files, sheet := zipped{}, "Identifier,Full name,Status,Group,Grade,Last modified (submission)\n"
				for i, group := range strings.Fields(groups) {
					file := fmt.Sprintf("%s-%s_%d_assignsubmission_file/hw.ipynb", group, people[i], i+1)
					switch row := fmt.Sprintf("Participant %d,%s,", i+1, people[i]); group {
					case "x":
					case "-":
						sheet += row + "No submission,,,-\n"
					case "Red":
						files[file], sheet = right, sheet+row+"Submitted,Red,,Sunday\n"
					default:
						files[file], sheet = work, sheet+row+status+","+group+",,"+when+"\n"
					}
				}
				save(t, w.options.Sheet, sheet)
				return files
			}
			first := download("Red Red Blue Blue", half, "Submitted", "Monday")
			w.gradeAll("Red,2\nBlue,1", "12,12,7,7", first)
			second := download(test.groups, mended, "Submitted - 5 days 1 hour late", "Friday")
			said := w.gradeAll("Red,2\n"+test.groups[strings.LastIndex(test.groups, " ")+1:]+",1", test.want, first, second)
			contains(t, "the summary", said, test.says)
			lacks(t, "the summary", said, "member by member", "only dates", "may be older")
			lacks(t, MarksFile, w.page(MarksFile), people...)
			if strings.Contains(said, "Unmatched") != (name == "all move") {
				t.Errorf("the summary is:\n%s", said)
			}
		})
	}
}

func TestAFolderInAFormerGroupNeverCounts(t *testing.T) {
	w := newWeek(t, smallGrader(t), strings.Replace(moodleClass, "Submitted - 1 day 2 hours late,Red", "Submitted,Blue", 1))
	right, half := handedIn(t, "1", "1", "Yes."), handedIn(t, "0", "1", "No.")
	said := w.gradeAll("Blue,1", "6,7",
		zipped{"Red-Ann Bell_1_assignsubmission_file/hw.ipynb": half, "Red-Bo Cruz_2_assignsubmission_file/hw.ipynb": right},
		zipped{"Blue-Bo Cruz_2_assignsubmission_file/hw.ipynb": half})
	contains(t, "the summary", said, "Bo Cruz (2) is no longer in that group")
}

func TestTheUploaderChangesGroupOnCanvas(t *testing.T) {
	w := newWeek(t, smallGrader(t), canvasClass)
	files := zipped{"red_2_1_hw.ipynb": handedIn(t, "1", "1", "Yes."), "blue_3_2_hw.ipynb": handedIn(t, "0", "1", "No.")}
	const marks = "red,2,2,,,,\nblue,3,1,,,,"
	save(t, w.options.Groups, "id,group\n1,Red\n2,Red\n3,Blue\n")
	w.grade(files, marks, "12,12,7,")
	save(t, w.options.Groups, "id,group\n1,Red\n2,Blue\n3,Blue\n")
	contains(t, "the summary", w.grade(files, marks, "12,7,7,"), "Cruz, Bo, from Red to Blue", "with a change in their group (1): Cruz, Bo (7, was 12)")
	save(t, w.options.Sheet, strings.Replace(canvasClass, "\"Cruz, Bo\",2,A,\n", "", 1))
	w.grade(files, marks, "12,7,")
	save(t, w.options.Groups, "id,group\n1,Red\n3,Blue\n4,Blue\n")
	w.options.Sheet = save(t, filepath.Join(w.dir, "new.csv"), canvasClass)
	results := gradeInto(t, w.grader, w.dir, w.out, w.options, filepath.Join(w.dir, "class.zip"))
	contains(t, "with another sheet", strings.Join(results.Notices, "\n"), "sheet.csv held the grades of an earlier run")
}
