package gradebook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A handIn is one upload, as the student knows it.
type handIn struct {
	a, b   int // 1 for a right answer
	essay  string
	name   string
	number int // Canvas's
	day    int // after the first deadline; 0 is on time
	draft  bool
}

// An author is a student or a group, through a term.
type author struct {
	name      string
	ids       []int     // now; the first never leaves
	held      []*handIn // at each download; nil before the first upload
	extension []int     // the days granted to the first member, at each download
	mark      int
}

// A season is a class that hands in again and again, while its instructor downloads and grades.
type season struct {
	*rand.Rand
	week
	moodle  bool
	groups  bool
	copies  bool // Moodle gives each member a folder
	authors []*author
	texts   map[string]string // so that the same work has the same bytes
	graded  []bool            // by download, whether it was the newest in a run with its own worksheet
	uploads int
}

// advance lets an author do one thing before the next download.
func (s *season) advance(a *author) {
	var now *handIn
	extension, day := 0, 0
	if n := len(a.held); n > 0 {
		now, extension = a.held[n-1], a.extension[n-1]
	}
	if now != nil {
		day = now.day
	}
	next := handIn{a: s.IntN(2), b: s.IntN(2), essay: []string{"", "Yes.", "No."}[s.IntN(3)], name: []string{"hw", "hw", "hw (1)"}[s.IntN(3)]}
	kind := s.IntN(6)
	if kind == 1 && now != nil { // the same again
		next = *now
	} else if kind == 2 && now != nil {
		if earlier := a.held[s.IntN(len(a.held))]; earlier != nil {
			next = *earlier
		}
	}
	if kind > 0 {
		s.uploads++
		next.number, next.day, next.draft = 5000+s.uploads, day+s.IntN(3), s.moodle && s.IntN(8) == 0
		now = &next
	}
	if s.IntN(8) == 0 {
		extension += 1 + s.IntN(2)
	}
	a.held, a.extension = append(a.held, now), append(a.extension, extension)
}

// regroup lets a member of one group move to another or drop the course, or a new student join.
func (s *season) regroup(newID int) {
	from, to := s.authors[s.IntN(len(s.authors))], s.authors[s.IntN(len(s.authors))]
	id, last := newID, len(from.ids)-1
	if last > 0 && s.IntN(4) > 0 {
		if id, from.ids = from.ids[last], from.ids[:last]; s.IntN(4) == 0 {
			return
		}
	}
	to.ids = append(to.ids, id)
}

// days returns how late an upload is by the deadline at some download.
func (s *season) days(a *author, h *handIn, download int) int {
	days := max(h.day-a.extension[download], 0)
	if !s.moodle {
		return min(days, 1)
	}
	return days
}

// knownDays returns how late the upload in a download is, as far as can be known. Canvas
// tells of an extension only by a download in which that upload, or a later one, is on time.
func (s *season) knownDays(a *author, download int, given []int, now int) int {
	if s.moodle {
		return s.days(a, a.held[download], now)
	}
	if slices.ContainsFunc(given, func(n int) bool { return n >= download && s.days(a, a.held[n], n) == 0 }) {
		return 0
	}
	return 1
}

// save writes a download and its sheet.
func (s *season) save(n int) {
	var archive bytes.Buffer
	z := zip.NewWriter(&archive)
	sheet := map[bool]string{true: "Identifier,Full name,Status,Group,Grade,Last modified (submission)\n", false: "Student,ID,Section,Grade (7)\n"}[s.moodle]
	groups := "id,group\n"
	for _, a := range s.authors {
		h := a.held[n]
		for i, id := range a.ids {
			groups += fmt.Sprintf("%d,%s\n", id, a.name)
			status, when := "No submission", "-"
			if h != nil {
				extension := map[int]int{0: a.extension[n]}[i]
				status, when = map[bool]string{true: "Draft (not submitted)", false: "Submitted"}[h.draft], fmt.Sprint("time ", h.number)
				status += wordIf(h.day > extension, fmt.Sprintf(" - %d days 1 hour late", h.day-extension-1))
				status += wordIf(extension > 0, fmt.Sprint(" - Extension granted until: day ", extension))
			}
			if s.moodle {
				sheet += fmt.Sprintf("Participant %d,P%[1]d,%s,%s,,%s\n", id, status, wordIf(s.groups, a.name), when)
			} else {
				sheet += fmt.Sprintf("P%d,%[1]d,A,\n", id)
			}
		}
		if h == nil {
			continue
		}
		name, work := fmt.Sprintf("%s_%d_assignsubmission_file/%s.ipynb", a.name, a.ids[0], h.name), fmt.Sprint(h.a, h.b, h.essay)
		if !s.moodle {
			name = fmt.Sprintf("%s%s_%d_%d_%s.ipynb", strings.ToLower(a.name), wordIf(s.days(a, h, n) > 0, "_LATE"), a.ids[s.IntN(len(a.ids))], h.number, h.name)
		}
		if s.texts[work] == "" {
			s.texts[work] = handedIn(s.t, fmt.Sprint(h.a), fmt.Sprint(h.b), h.essay)
		}
		names := []string{name}
		if s.copies {
			names = nil
			for _, id := range a.ids {
				names = append(names, fmt.Sprintf("%s-P%d_%[2]d_assignsubmission_file/%s.ipynb", a.name, id, h.name))
			}
		}
		for _, name := range names {
			entry, err := z.CreateHeader(&zip.FileHeader{Name: name, Modified: time.Date(2026, 3, 1+n, 0, 0, 0, 0, time.UTC)})
			must(s.t, err)
			_, err = entry.Write([]byte(s.texts[work]))
			must(s.t, err)
		}
	}
	if s.groups && !s.moodle {
		s.options.Groups = save(s.t, filepath.Join(s.dir, "groups.csv"), groups)
	}
	must(s.t, z.Close())
	save(s.t, filepath.Join(s.dir, fmt.Sprint(n, ".zip")), archive.String())
	save(s.t, s.options.Sheet, sheet)
}

// best is the manual's promise: the best work counts, less a point for each day. An essay that only a later
// upload has costs the further days, up to its mark.
func (s *season) best(a *author, given []int, now int) (best int) {
	for _, code := range given {
		for _, essay := range given {
			if c, e := a.held[code], a.held[essay]; c != nil && e != nil {
				days := s.knownDays(a, code, given, now)
				best = max(best, 4*c.a+6*c.b-days)
				if e.essay != "" && (c.essay == "" || c == e) {
					best = max(best, 4*c.a+6*c.b+a.mark-max(days, s.knownDays(a, essay, given, now)))
				}
			}
		}
	}
	return best
}

// run grades some downloads with the newest sheet. If told, the instructor has given the days of all earlier uploads.
func (s *season) run(records string, given []int, now int, told bool) {
	newest, marks := slices.Max(given), "student,why"
	var paths []string
	for _, n := range given {
		paths, marks = append(paths, filepath.Join(s.dir, fmt.Sprint(n, ".zip"))), marks+fmt.Sprintf(",%s%d.zip", earlierColumn, n)
	}
	for _, a := range s.authors {
		if a.mark = 0; slices.ContainsFunc(given, func(n int) bool { return a.held[n] != nil && a.held[n].essay != "" }) {
			a.mark = s.IntN(3)
		}
		marks += fmt.Sprint("\n", a.name, ",", a.mark)
		for _, n := range given {
			if marks += ","; told && s.moodle && n < newest && a.held[n] != nil {
				marks += fmt.Sprint(s.days(a, a.held[n], now))
			}
		}
	}
	save(s.t, filepath.Join(s.out, MarksFile), marks)
	notices := gradeInto(s.t, s.grader, records, s.out, s.options, paths...).Notices
	grades := map[string]string{}
	for _, row := range csvRecords(s.t, s.out, "sheet.csv") {
		grades[row["Full name"]+row["Student"]] = row["Grade"]
	}
	for _, a := range s.authors {
		if a.held[newest] == nil {
			continue
		}
		// Every resubmission is listed as a double one, so that excuses nothing.
		listed := func(why string) bool {
			return slices.ContainsFunc(notices, func(n string) bool { return strings.Contains(n, why) && strings.Contains(n, a.name) })
		}
		asked, doubted := listed("only dates the last upload"), listed("may be older than the work")
		// The first download's files may be known from one that is left out.
		least := s.best(a, given, now)
		most := least
		for n, h := range a.held {
			if first := a.held[slices.Min(given)]; s.moodle && h != nil && first != nil && h.a == first.a && h.b == first.b && h.essay == first.essay && n < slices.Min(given) {
				most = max(most, s.best(a, append([]int{n}, given...), now))
			}
		}
		isPlain := newest == now && a.extension[now] == 0 && !slices.ContainsFunc(given, func(n int) bool { return n < now && (!s.graded[n] || a.held[n] != nil && a.held[n].draft) })
		for _, id := range a.ids {
			var got int
			_, err := fmt.Sscan(grades[fmt.Sprint("P", id)], &got)
			isWrong := err != nil || got < least || got > most
			if isWrong && (told && newest == now || !asked && !doubted) || asked && !doubted && (told || isPlain) {
				var story []string
				for _, h := range a.held {
					story = append(story, fmt.Sprintf("%+v", h))
				}
				s.t.Errorf("%s has %d, want %d (asked %v, told %v), in %v with sheet %d after %v, with the mark %d and extensions %v:\n%s",
					a.name, got, least, asked, told, given, now, s.graded, a.mark, a.extension, strings.Join(story, "\n"))
			}
		}
	}
}

// Each grade is that of the student's best work, or else the instructor is asked for what only they can know.
func TestRandomUploads(t *testing.T) {
	g, records := smallGrader(t), t.TempDir()
	for seed := range uint64(*classes) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := &season{Rand: rand.New(rand.NewPCG(seed, 0)), week: newWeek(t, g, ""), moodle: seed%3 > 0, texts: map[string]string{}}
			s.groups, s.copies = seed%2 == 0, s.moodle && seed%4 == 0
			for id, size := 11, 2-int(seed%2); id < 19; id += size {
				a := &author{name: fmt.Sprint("P", id), ids: []int{id}}
				if size == 2 {
					a.name, a.ids = "Team"+string(rune('A'+id)), []int{id, id + 1}
				}
				s.authors = append(s.authors, a)
			}
			for now := range 4 {
				if s.groups && now > 0 {
					s.regroup(20 + now)
				}
				for _, a := range s.authors {
					s.advance(a)
				}
				s.save(now)
				s.graded = append(s.graded, false)
				for range s.IntN(3) {
					given := slices.DeleteFunc(s.Perm(now+1), func(int) bool { return s.IntN(6) == 0 })
					// Nothing tells that a worksheet is newer than a download which was never graded.
					if len(given) == 0 || slices.Max(given) < now && !s.graded[slices.Max(given)] {
						given = append(given, now)
					}
					s.run(records, given, now, s.IntN(4) == 0)
					if s.graded[slices.Max(given)] = slices.Max(given) == now; t.Failed() {
						return
					}
				}
			}
		})
	}
}
