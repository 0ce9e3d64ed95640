package batch

import (
	"cmp"
	"crypto/sha256"
	"fmt"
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
		name := path.Join(names[s.place], path.Join(parts[:max(slices.IndexFunc(parts, moodleName.MatchString), 0)]...))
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
	for _, s := range slices.Backward(slices.SortedStableFunc(slices.Values(files), func(a, b *Source) int { return a.last.compare(b.last) })) {
		id := identity{s.Key(), s.Late, s.upload, s.File}
		if s.Site != "" {
			id.name = path.Base(s.File)
		}
		s.shown, s.first = s.File, s.last
		if i := slices.IndexFunc(namesakes[id], func(newer *Source) bool { return newer.digest() == s.digest() }); i >= 0 {
			namesakes[id][i].first, s.first = s.last, nil
			continue
		}
		for _, newer := range namesakes[id] {
			if newer.File == s.File {
				newer.shown, s.shown = newer.fullName, s.fullName
			}
		}
		namesakes[id] = append(namesakes[id], s)
	}
	return slices.DeleteFunc(slices.Clone(files), func(s *Source) bool { return s.first == nil })
}

// allFiles returns a student's sources and their files that are not graded.
func allFiles(sources []*Source) []*Source { return slices.Concat(sources, sources[0].others) }

// earlierDownloads returns the downloads after which a student's files on Moodle changed, oldest first.
// Its files do not say whether they are late, and its worksheet only tells of the last.
func earlierDownloads(sources []*Source) (earlier []*download) {
	if sources[0].Site != Moodle {
		return nil
	}
	files := allFiles(sources)
	last := lastDownload(files)
	for _, s := range files {
		if slices.ContainsFunc(files, func(other *Source) bool {
			return other.cameAfter(s.first) || other.last != last && other.last.compare(s.first) >= 0 // it was added, or taken away
		}) {
			earlier = append(earlier, s.first)
		}
	}
	slices.SortFunc(earlier, (*download).compare)
	return slices.Compact(earlier)
}

func lastDownload(files []*Source) *download {
	return slices.MaxFunc(files, func(a, b *Source) int { return a.last.compare(b.last) }).last
}

func (s *Source) cameAfter(d *download) bool { return s.first.compare(d) > 0 }

// date tells a submission on Moodle where it stands among all of its student's files.
func (s *Submission) date(own, all []*Source) {
	if s.Site != Moodle {
		return
	}
	s.Earlier = map[string][]string{}
	for _, d := range earlierDownloads(all) {
		if slices.ContainsFunc(own, func(file *Source) bool { return file.cameAfter(d) }) {
			continue
		}
		s.Earlier[d.name] = nil
		for _, other := range own[0].others {
			if other.cameAfter(d) {
				s.Earlier[d.name] = append(s.Earlier[d.name], other.shown)
			}
		}
	}
	files := allFiles(all)
	last := lastDownload(files)
	var digests []string
	for _, file := range files {
		if file.last == last {
			digests = append(digests, file.digest())
		}
	}
	slices.Sort(digests)
	s.LastUpload = fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(digests, " "))))
}
