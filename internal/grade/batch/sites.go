package batch

import (
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Site is a course site.
type Site string

// The sites whose downloads are understood.
const (
	Canvas Site = "Canvas"
	Moodle Site = "Moodle"
)

// A ClassList looks up the id and the name that a course site gave a file.
type ClassList func(id, name string) Listing

// A Listing is what a [ClassList] knows.
type Listing struct {
	Listed bool   // the id is in the class
	Named  bool   // the name is that student's
	Site   Site   // of which Team speaks
	Team   string // the group whose work it is, if the name is or holds a group's
	TeamID string // on Moodle, the number of that group's own folder, if it has one
}

var (
	moodleName    = regexp.MustCompile(`^(.*?)(?:_(\d+))?_assignsubmission_`) // the default group has no id
	anonymousName = regexp.MustCompile(`^(LATE_|late_)?anon_([A-Za-z0-9]+)_`)
	canvasName    = regexp.MustCompile(`^(.*?)(_LATE|_late)?_(\d+)_(?:(\d+)_|text\.html$|link\.html$)`)
	// The same, for a group whose name ends in a number.
	canvasGroupName = regexp.MustCompile(`^(.*?_\d+)()_(\d+)_(?:(\d+)_|text\.html$|link\.html$)`)
)

// A reading is one way to understand a course site's name for a file.
type reading struct {
	Owner
	upload float64 // Canvas's number for the file, or 0
	name   string  // the part of the path that says so
}

// readings finds a course site's naming in any part of a path. There are two when
// team_1_102_5001_a.go can be user 1's file 5001_a.go, or a.go of user 102 in team_1.
func readings(file string) []reading {
	file = norm.NFC.String(file)
	for part := range strings.SplitSeq(file, "/") {
		if m := moodleName.FindStringSubmatch(part); m != nil {
			return []reading{{Owner: Owner{Name: m[1], ID: m[2], Site: Moodle}}}
		}
	}
	name, inside, inZip := strings.Cut(file, ".zip/")
	name = path.Base(name)
	if m := anonymousName.FindStringSubmatch(name); m != nil {
		return []reading{{Owner: Owner{Name: "anon_" + m[2], Late: m[1] != "", Site: Canvas}}}
	}
	var found []reading
	for _, pattern := range []*regexp.Regexp{canvasName, canvasGroupName} {
		if m := pattern.FindStringSubmatch(name); m != nil && (found == nil || m[1] == found[0].Name+"_"+found[0].ID) {
			found = append(found, reading{Owner{Name: m[1], ID: m[3], Late: m[2] != "", Site: Canvas}, number(m[4]), withoutLate(name)})
		}
	}
	if found == nil && inZip {
		return readings(inside)
	}
	return found
}

// withoutLate returns what stays of a Canvas file's name when a deadline moves.
func withoutLate(name string) string {
	return strings.NewReplacer("_LATE_", "_", "_late_", "_").Replace(name)
}

func number(digits string) float64 {
	n, _ := strconv.ParseFloat(digits, 64) // no digits are 0
	return n
}

// readSiteNames gives each source the owner that a course site named, or none.
func readSiteNames(sources []*Source, list ClassList) (notices []string) {
	if list == nil {
		list = func(_, _ string) Listing { return Listing{} }
	}
	all := make([][]reading, len(sources))
	var uploads []float64
	for i, s := range sources {
		if all[i] = readings(s.File); len(all[i]) == 2 {
			if list(all[i][0].ID, all[i][0].Name).Named {
				all[i] = all[i][:1]
			}
		}
		if len(all[i]) == 1 && all[i][0].upload > 0 {
			uploads = append(uploads, all[i][0].upload)
		}
	}
	// Names such as hw_2026_10_ann look like Canvas's, but no two of its uploads share both numbers.
	names, lookalikes := map[string]string{}, false
	for i, s := range sources {
		var r reading
		if len(all[i]) == 2 {
			if isGroup(all[i][0], all[i][1], uploads, list) {
				slices.Reverse(all[i])
			}
			doubt := fmt.Sprintf("To review: %s was taken as the file of user %s, but its name could also mean user %s. If that is so, rename it.",
				s.File, all[i][0].ID, all[i][1].ID)
			if list(all[i][1].ID, "").Listed && !slices.Contains(notices, doubt) {
				notices = append(notices, doubt)
			}
		}
		if all[i] != nil {
			r = all[i][0]
		}
		switch l := list(r.ID, r.Name); {
		case r.Site == Canvas && l.Site == Canvas:
			r.Team = l.Team
		case r.Site == Moodle && l.Site == Moodle:
			r.Name, r.ID = l.Team, l.TeamID
		}
		if s.Owner, s.upload = r.Owner, r.upload; r.upload > 0 && isGradable(s.File) {
			key := fmt.Sprint(r.Name, "_", r.ID, "_", r.upload)
			lookalikes, names[key] = lookalikes || names[key] != "" && names[key] != r.name, r.name
		}
	}
	if !lookalikes {
		return notices
	}
	for _, s := range sources {
		if s.Site == Canvas {
			s.Owner, s.upload = Owner{}, 0
		}
	}
	return nil
}

// isGroup chooses between the two readings of a name that is no listed student's.
// Uploads to one assignment have numbers of about the same size. With no others to
// go by, it takes a group's own number to be small.
func isGroup(single, group reading, uploads []float64, list ClassList) bool {
	distance := func(r reading) float64 {
		nearest := math.Inf(1)
		for _, upload := range uploads {
			nearest = min(nearest, math.Abs(r.upload-upload))
		}
		return nearest
	}
	if uploads != nil && group.upload > 0 {
		return distance(group) < distance(single)
	}
	singleListed, groupListed := list(single.ID, "").Listed, list(group.ID, "").Listed
	return group.upload == 0 || groupListed && !singleListed || number(single.ID) < 100 && single.upload < group.upload
}
