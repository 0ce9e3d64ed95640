package batch

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// A download is one folder or zip of a class's work. Several may hold the same student's files.
type download struct {
	name   string
	newest time.Time // of its files
	found  int       // how many were found before it
	held   []string  // the names and digests of its files from Moodle
	id     string    // which stays the same if it is renamed
	order  int       // from the oldest
}

func (d *download) compare(other *download) int {
	return cmp.Or(d.newest.Truncate(time.Minute).Compare(other.newest.Truncate(time.Minute)), cmp.Compare(d.found, other.found))
}

// placeNames names each argument by its last part, if that tells them apart.
func placeNames(places []string) map[string]string {
	names, count := map[string]string{}, map[string]int{}
	for _, place := range places {
		if _, named := names[place]; !named {
			names[place] = filepath.Base(place)
			count[names[place]]++
		}
	}
	for place, name := range names {
		if count[name] > 1 {
			names[place] = filepath.ToSlash(filepath.Clean(place))
		}
	}
	return names
}

// findDownloads gives each file its download: the argument, and any folder or zip in that above Moodle's folders.
func findDownloads(files []*Source) {
	var places []string
	for _, s := range files {
		places = append(places, s.place)
	}
	names, downloads := placeNames(places), map[string]*download{}
	for _, s := range files {
		parts := strings.Split(s.File, "/")
		folder := slices.IndexFunc(parts, moodleName.MatchString)
		name := path.Join(names[s.place], path.Join(parts[:max(folder, 0)]...))
		if downloads[name] == nil {
			downloads[name] = &download{name: name, found: len(downloads)}
		}
		if s.last = downloads[name]; s.modified.After(s.last.newest) {
			s.last.newest = s.modified
		}
		read := s.Read
		s.fullName, s.digest = path.Join(names[s.place], s.File), sync.OnceValue(func() string {
			data, _ := read() // a fault is reported when the file is graded
			return fmt.Sprintf("%.8x", sha256.Sum256(data))
		})
		if folder >= 0 {
			s.last.held = append(s.last.held, path.Join(parts[folder:]...)+"/"+s.digest())
		}
	}
	taken := map[string]bool{}
	for i, d := range slices.SortedFunc(maps.Values(downloads), (*download).compare) {
		d.order, d.id = i, UnusedName(digestOf(append(d.held, fmt.Sprint(d.newest.Unix()))), taken)
	}
}

func digestOf(set []string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(slices.Sorted(slices.Values(set)), "/"))))
}

// applyExtensions takes a Canvas file to be on time if a later upload, in a later download, is.
func applyExtensions(files []*Source) {
	onTime := map[[2]string][]*Source{}
	for _, s := range files {
		if s.upload > 0 && !s.Late {
			onTime[s.Key()] = append(onTime[s.Key()], s)
		}
	}
	for _, s := range files {
		s.Late = s.Late && !slices.ContainsFunc(onTime[s.Key()], func(later *Source) bool {
			return s.upload > 0 && later.upload >= s.upload && later.last.order > s.last.order
		})
	}
}

// withoutRepeats keeps the newest copy of a file that a student has in several downloads,
// and gives those that differ under one path the names of their downloads.
func withoutRepeats(files []*Source) (kept []*Source) {
	type identity struct {
		owner  [2]string
		late   bool
		upload float64
		name   string
	}
	namesakes := map[identity][]*Source{}
	for _, s := range slices.SortedStableFunc(slices.Values(files), func(a, b *Source) int { return b.last.compare(a.last) }) {
		id := identity{s.Key(), s.Late, s.upload, s.File}
		if s.Site != "" {
			id.name = withoutLate(path.Base(s.File))
		}
		s.shown, s.downloads = s.File, []*download{s.last}
		if i := slices.IndexFunc(namesakes[id], func(newer *Source) bool { return newer.digest() == s.digest() }); i >= 0 {
			namesakes[id][i].downloads, s.downloads = append(s.downloads, namesakes[id][i].downloads...), nil
			continue
		}
		for _, newer := range namesakes[id] {
			if newer.File == s.File {
				newer.shown, s.shown = newer.fullName, s.fullName
			}
		}
		namesakes[id] = append(namesakes[id], s)
	}
	return slices.DeleteFunc(slices.Clone(files), func(s *Source) bool { return s.downloads == nil })
}

// A Folder is one of Moodle's, in one download.
type Folder struct {
	ID, Name string
	Download string
	Digest   string // of its files' names and contents
}

// Folders lists Moodle's folders, under their own names until a [ClassList] has given them to groups.
func (c *Collection) Folders() (folders []Folder) {
	held := map[Folder][]string{}
	for _, s := range slices.Concat(c.files, c.others) {
		if f := (Folder{ID: s.ID, Name: s.Name, Download: s.last.name}); s.Site == Moodle {
			if held[f] == nil {
				folders = append(folders, f)
			}
			held[f] = append(held[f], path.Base(s.File)+"/"+s.digest())
		}
	}
	for i, f := range folders {
		folders[i].Digest = digestOf(held[f])
	}
	return folders
}

// An Upload is what a student had handed in at the time of one download.
// Its files do not say how late they are, and a worksheet only tells of the last upload.
// Two with the same files may still differ in time, since a student can hand them in again.
type Upload struct {
	Download   string   // its name in this run
	DownloadID string   // the same in any run
	Order      int      // of the download, from the oldest
	Digest     string   // of its files' names and contents
	Files      []string // all that had been handed in by then
	Held       []string // those that the download has
}

// uploads returns those of one student, oldest first.
func uploads(sources []*Source) (all []Upload) {
	files := slices.Concat(sources, sources[0].others)
	var downloads []*download
	for _, s := range files {
		downloads = append(downloads, s.downloads...)
	}
	slices.SortFunc(downloads, (*download).compare)
	for _, d := range slices.Compact(downloads) {
		u := Upload{Download: d.name, DownloadID: d.id, Order: d.order}
		var held []string
		for _, s := range files {
			if s.downloads[0].compare(d) <= 0 {
				u.Files = append(u.Files, s.shown)
			}
			if slices.Contains(s.downloads, d) {
				u.Held, held = append(u.Held, s.shown), append(held, path.Base(s.File)+"/"+s.digest())
			}
		}
		u.Digest = digestOf(held)
		all = append(all, u)
	}
	return all
}
