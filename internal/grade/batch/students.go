package batch

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/textfile"
)

// An Owner is whose a file is.
type Owner struct {
	// Student is the name in the results, which no other student has.
	Student string `json:"student"`
	ID      string `json:"id,omitempty"` // on the course site
	Late    bool   `json:"late,omitempty"`

	Name string `json:"-"` // as the file gives it
	Site Site   `json:"-"` // that named the file, if one did
	Team string `json:"-"` // the Canvas group whose file it is; ID is then that of the member who handed it in
}

// Key is the same for one student's or group's files, and differs between them.
func (o Owner) Key() [2]string {
	switch {
	case o.Team != "":
		return [2]string{"team", o.Team}
	case o.ID != "" && o.Site != Moodle: // which numbers groups and participants alike
		return [2]string{o.ID, ""}
	}
	return [2]string{o.ID, o.Name}
}

// Identify works out whose each file is, and returns what the instructor should know.
// The class list, which may be nil, settles names that can be read in two ways, and knows the groups.
func (c *Collection) Identify(list ClassList) (notices []string) {
	notices = readSiteNames(slices.Concat(c.files, c.others), list)
	applyExtensions(slices.Concat(c.files, c.others))
	namePlainFiles(c.files, c.assignmentFile)
	c.Sources, c.Skipped, c.skipped = withoutRepeats(c.files), nil, nil
	known, sites := map[[2]string]bool{}, map[Site]bool{}
	for _, s := range c.files {
		known[s.Key()], sites[s.Site] = true, s.Site != ""
	}
	// A student of a course site who handed in only other files is listed as unreadable.
	for _, s := range withoutRepeats(c.others) {
		if sites[s.Site] && !known[s.Key()] {
			s.Read = func() ([]byte, error) {
				return nil, fmt.Errorf("%s: it is neither a notebook nor a Go script", path.Base(s.File))
			}
			c.Sources, known[s.Key()] = append(c.Sources, s), true
		} else {
			c.Skipped, c.skipped = append(c.Skipped, s.shown), append(c.skipped, s)
		}
	}
	nameStudents(c.Sources)
	c.attachSkipped()
	return notices
}

// OneStudent makes every file the named student's.
func (c *Collection) OneStudent(name string) {
	for _, s := range c.Sources {
		s.Owner = Owner{Name: name}
	}
	nameStudents(c.Sources)
}

// copySuffix is how a second file is told from the first: "hw-1", "hw (2)", "hw_v2", "hw-Copy1".
var copySuffix = regexp.MustCompile(`(?i)[ _-]+(\(\d+\)|(v|copy ?)?\d+|copy|final|new)$`)

// namePlainFiles names each source that no course site did after its file or,
// where that does not tell students apart, its folder.
func namePlainFiles(sources []*Source, assignmentFile string) {
	stems := map[string]int{stem(assignmentFile): 1}
	paths := map[string]bool{}
	for _, s := range sources {
		stems[stem(s.File)]++
		paths[path.Join(path.Dir(s.File), stem(s.File))] = true
	}
	common := commonFolder(sources)
	manyOrigins := slices.ContainsFunc(sources, func(s *Source) bool { return s.origin != sources[0].origin })
	for _, s := range sources {
		if s.Site != "" {
			continue
		}
		s.Name = stem(s.File)
		original := copySuffix.ReplaceAllString(s.Name, "")
		if stems[s.Name] > 1 || stems[original] > 1 && paths[path.Join(path.Dir(s.File), original)] {
			if folder, _, nested := strings.Cut(strings.TrimPrefix(s.File, common), "/"); nested {
				s.Name = stem(folder)
			} else if manyOrigins && s.origin != "." {
				s.Name = stem(filepath.Base(s.origin))
			}
		}
		s.Name = norm.NFC.String(s.Name)
	}
}

// JoinFolders finds the folders and zips whose files, whatever they are called, are
// the parts of one submission, and names the student after the folder.
func (g *Grader) JoinFolders(c *Collection) {
	type folder struct {
		origin, name string
		nested       bool
	}
	folders, common := map[folder][]*Source{}, commonFolder(c.Sources)
	for _, s := range c.Sources {
		name, _, nested := strings.Cut(strings.TrimPrefix(s.File, common), "/")
		if !nested {
			origin, _ := filepath.Abs(s.origin)
			name = path.Base(cmp.Or(common, filepath.Base(origin)))
		}
		f := folder{s.origin, name, nested}
		folders[f] = append(folders[f], s)
	}
	for f, sources := range folders {
		if len(sources) < 2 || len(sources) > maxStudentFiles || slices.ContainsFunc(sources, func(s *Source) bool { return s.Site != "" }) {
			continue
		}
		var files []assignment.File
		for _, s := range sources {
			if file, err := g.read(s); err == nil {
				files = append(files, file)
			}
		}
		// The top folder is more likely a small class, so it takes more evidence.
		if ok, linked := g.Assignment.Complementary(files, &g.rules); ok && len(files) == len(sources) && (f.nested || linked) {
			for _, s := range sources {
				s.Name = norm.NFC.String(stem(f.name))
			}
		}
	}
	nameStudents(c.Sources)
	c.attachSkipped()
}

// attachSkipped tells each source of its student's files that are not graded, since one may hold a
// written answer. A file that no site named is theirs if it has their file's name, or lies in a folder of theirs.
func (c *Collection) attachSkipped() {
	bare := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	owners := map[string][][2]string{} // by folder, and by file without its ending
	for _, s := range c.Sources {
		for place := bare(s.File); place != path.Dir(place); place = path.Dir(place) {
			if s.Site == "" && !slices.Contains(owners[place], s.Key()) {
				owners[place] = append(owners[place], s.Key())
			}
		}
	}
	files := map[[2]string][]*Source{}
	for _, s := range c.skipped {
		place := bare(s.File)
		for owners[place] == nil && place != path.Dir(place) {
			place = path.Dir(place)
		}
		if s.Site != "" {
			files[s.Key()] = append(files[s.Key()], s)
		} else if keys := owners[place]; len(keys) == 1 {
			files[keys[0]] = append(files[keys[0]], s)
		}
	}
	for _, s := range c.Sources {
		s.others = files[s.Key()]
	}
}

// nameStudents gives every student a name of their own, and sorts the sources by
// student and then from the oldest.
func nameStudents(sources []*Source) {
	owners := map[string]map[[2]string]bool{}
	for _, s := range sources {
		if owners[s.Name] == nil {
			owners[s.Name] = map[[2]string]bool{}
		}
		owners[s.Name][s.Key()] = true
	}
	names, taken := map[[2]string]string{}, map[string]bool{}
	for _, s := range sources {
		if _, named := names[s.Key()]; !named {
			name := s.Name
			if s.ID != "" && (len(owners[name]) > 1 || name == "") {
				name = strings.TrimSpace(name + " " + s.ID)
			}
			names[s.Key()] = UnusedName(name, taken)
		}
		s.Student = names[s.Key()]
	}
	slices.SortStableFunc(sources, func(a, b *Source) int { return cmp.Or(cmp.Compare(a.Student, b.Student), compareAge(a, b)) })
}

// UnusedName takes a name, or the first of "name (2)", "name (3)" and so on that is free.
func UnusedName(name string, taken map[string]bool) string {
	unused := name
	for n := 2; taken[unused]; n++ {
		unused = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[unused] = true
	return unused
}

// compareAge puts the earlier of two files first. Files that were copied or zipped in
// the same minute go by download and then by name, where hw comes before hw-2, and that before hw-10.
func compareAge(a, b *Source) int {
	return cmp.Or(
		cmp.Compare(a.upload, b.upload),
		a.modified.Truncate(time.Minute).Compare(b.modified.Truncate(time.Minute)),
		a.last.compare(b.last),
		cmp.Compare(len(stem(a.File)), len(stem(b.File))),
		cmp.Compare(a.File, b.File))
}

func stem(file string) string {
	name := path.Base(file)
	for _, ending := range []string{".zip", ".txt", ".json", ".ipynb", ".go"} {
		if textfile.Extension(name) == ending && len(name) > len(ending) {
			name = name[:len(name)-len(ending)]
		}
	}
	return name
}

// commonFolder is the folder, with its slash, in which several sources all lie.
func commonFolder(sources []*Source) string {
	if len(sources) < 2 {
		return ""
	}
	common, _ := path.Split(sources[0].File)
	for _, s := range sources {
		for !strings.HasPrefix(s.File, common) {
			common, _ = path.Split(strings.TrimSuffix(common, "/"))
		}
	}
	return common
}
