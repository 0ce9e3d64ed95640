package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
)

const modifiedColumn = "Last modified (submission)"

// An uploadKey tells an upload from all others, in any run.
type uploadKey struct{ download, digest string }

func keyOf(u batch.Upload) uploadKey { return uploadKey{u.DownloadID, u.Digest} }

func sameAs(u batch.Upload) func(batch.Upload) bool {
	return func(other batch.Upload) bool { return keyOf(other) == keyOf(u) }
}

// recordUpload keeps what the worksheet says of a student's last upload, and looks up what
// those of earlier runs said of the others. One that seems older than the work is not kept.
func (c *class) recordUpload(s *student) {
	uploads, column := s.uploads(), c.roster.named(modifiedColumn)
	if s.Site != batch.Moodle || uploads == nil || column < 0 {
		return
	}
	var ids, times []string
	now, hasWork := s.last, true
	for _, row := range s.ownRows() {
		status := row.Cell(c.roster.named("Status"))
		ids, times = append(ids, c.roster.idOf(row)), append(times, row.Cell(column))
		now.Draft, hasWork = now.Draft || moodleDraft.MatchString(status), hasWork && !moodleNone.MatchString(status)
	}
	slices.Sort(ids)
	slices.Sort(times)
	who, last := strings.Join(ids, " "), uploads[len(uploads)-1]
	if s.isGroup {
		// A group is known by its name when its members change, and by its members when its name does.
		members := who
		if who = "group " + c.roster.groupName(s.members[0]); c.dated[who] == nil {
			c.dated[who] = c.dated[members]
		}
		defer func() { c.dated[members] = c.dated[who] }()
	}
	now.Upload, now.Download, now.Time = last.Digest, last.DownloadID, strings.Join(slices.Compact(times), "; ")
	isOld := slices.ContainsFunc(undisputed(c.dated[who]), func(before batch.Dated) bool {
		// An extension changes the days, but not the time.
		isOtherWork := before.Time == now.Time && before.Upload != now.Upload
		wasLater := before.Time != now.Time && before.Upload == now.Upload && before.DaysLate > now.DaysLate && before.Extension == now.Extension
		return isOtherWork || wasLater
	})
	if hasWork && !isOld {
		c.dated[who] = withDate(c.dated[who], now)
	}
	known := undisputed(c.dated[who])
	s.hasOddRow = isOld || hasWork && !slices.Contains(known, now)
	s.recall(known, now)
}

// withDate adds what a worksheet says, which holds for every download that had the upload of that time.
func withDate(all []batch.Dated, now batch.Dated) []batch.Dated {
	all = slices.Clone(all)
	for i, before := range all {
		if before.Time == now.Time && before.Upload == now.Upload {
			all[i] = now
			all[i].Download = before.Download
		}
	}
	if slices.Contains(all, now) {
		return all
	}
	return append(all, now)
}

// undisputed leaves out the downloads of which two worksheets differ, since one of them was from another day.
func undisputed(all []batch.Dated) []batch.Dated {
	return slices.DeleteFunc(slices.Clone(all), func(d batch.Dated) bool {
		return slices.ContainsFunc(all, func(other batch.Dated) bool {
			return other.Download == d.Download && other.Upload == d.Upload && (other.DaysLate != d.DaysLate || other.Extension != d.Extension)
		})
	})
}

// recall dates the student's uploads by what worksheets have said.
func (s *student) recall(known []batch.Dated, now batch.Dated) {
	known = slices.DeleteFunc(known, func(d batch.Dated) bool { return d.Draft && d.Time != now.Time })
	for i, u := range s.uploads() {
		at := slices.IndexFunc(known, func(d batch.Dated) bool { return keyOf(u) == uploadKey{d.Download, d.Upload} })
		if at >= 0 {
			// If the deadline has moved since, the upload may be less late than it was.
			s.settled[keyOf(u)] = known[at].Extension == now.Extension && known[at].DaysLate <= now.DaysLate
		} else if i == 0 {
			// The download may have been unpacked or mended since. The same files in another are no earlier.
			at = slices.IndexFunc(known, func(d batch.Dated) bool { return d.Upload == u.Digest })
		}
		if at >= 0 && known[at].Time != now.Time {
			s.recorded[keyOf(u)] = known[at]
		}
	}
}

// aboutOldWorksheet names those of whom the worksheet contradicts an earlier one.
func (c *class) aboutOldWorksheet() []string {
	var names []string
	for _, s := range c.students {
		if s.hasOddRow {
			names = append(names, s.label)
		}
	}
	return appendList(nil, fmt.Sprintf("To review: the worksheet may be older than the work, or newer, and so misdate it; if so, download both again. "+
		"An earlier run had other files at the same %q, or the same files with other days late", modifiedColumn), names)
}
