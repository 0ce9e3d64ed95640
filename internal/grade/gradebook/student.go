package gradebook

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// A student is whoever gets one grade: a person, or a group.
type student struct {
	batch.Owner
	versions []*batch.Submission          // oldest first; none if nothing was handed in
	chosen   *batch.Submission            // of these, or of the group's
	counted  *batch.Submission            // a copy of it, with the marks
	outcomes map[*batch.Submission]string // what each of the others comes to, in words
	label    string                       // their name in notices: the sheet's, if it has them

	lateAnswers map[string]string // as in the candidate that counts

	last      batch.Dated               // how late the worksheet says that their last upload is
	recorded  map[uploadKey]batch.Dated // what those of earlier runs said of their other uploads
	settled   map[uploadKey]bool        // the uploads whose days are known for certain
	hasOddRow bool                      // the worksheet contradicts that of an earlier run

	rows      []*csvedit.Row // in the sheet
	unmatched string         // why there are none
	isGroup   bool
	members   []*csvedit.Row // of a group, with those who are marked apart
	group     *student       // of a member with marks or files of their own
	marks     *markRow       // nil if marks.csv has no row for them yet
	shared    *markRow       // the row of their group, if that handed in nothing under its name
}

func newStudent(owner batch.Owner) *student {
	return &student{Owner: owner, recorded: map[uploadKey]batch.Dated{}, settled: map[uploadKey]bool{}}
}

// setApart gives a member a grade of their own, which starts from their group's files and marks.
func (s *student) setApart(group *student) {
	s.group, group.rows = group, slices.DeleteFunc(group.rows, func(row *csvedit.Row) bool { return row == s.rows[0] })
}

func (s *student) isMarkedApart() bool { return s.group != nil && s.marks != nil && !s.marks.isEmpty() }

// allVersions returns the submissions that can count for the student. Their group's come last, and so win a tie.
func (s *student) allVersions() []*batch.Submission {
	if s.group == nil {
		return s.versions
	}
	return slices.Concat(s.versions, s.group.versions)
}

// ownRows returns the sheet's rows that tell of the student's files.
func (s *student) ownRows() []*csvedit.Row {
	if s.isGroup {
		return s.members
	}
	return s.rows
}

// groupMarks returns the row of the student's group, or nil.
func (s *student) groupMarks() *markRow {
	if s.group != nil {
		return s.group.marks
	}
	return s.shared
}

// allMarks returns the student's row, over their group's.
func (s *student) allMarks() markRow {
	own, shared := *cmp.Or(s.marks, &markRow{student: s.Name, id: s.ID}), s.groupMarks()
	if shared == nil {
		return own
	}
	return own.over(shared)
}

// origin says where the student's grade comes from.
func (s *student) origin() string {
	if s.counted.File == "" {
		return fmt.Sprintf("line %d of %s", s.allMarks().line, MarksFile)
	}
	return s.counted.FileList()
}

func (s *student) hasLateFile() bool {
	return slices.ContainsFunc(s.allVersions(), func(v *batch.Submission) bool { return v.Late || v.LateFiles != nil })
}

// site returns the course site that named the student's files, or their group's.
func (s *student) site() batch.Site {
	if all := s.allVersions(); len(all) > 0 {
		return all[0].Site
	}
	return ""
}

// uploads returns the student's own, oldest first, under any name that their folder has had.
func (s *student) uploads() (all []batch.Upload) {
	for _, v := range s.versions {
		for _, u := range v.Uploads {
			if !slices.ContainsFunc(all, sameAs(u)) {
				all = append(all, u)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b batch.Upload) int { return cmp.Compare(a.Order, b.Order) })
	return all
}

// earlierUploads returns those of the student and of their group that a later download followed.
func (s *student) earlierUploads() (earlier []batch.Upload) {
	all := s.uploads()
	for _, u := range all {
		if u.Order < all[len(all)-1].Order {
			earlier = append(earlier, u)
		}
	}
	if s.group != nil {
		return append(earlier, s.group.earlierUploads()...)
	}
	return earlier
}

// hasChangedFiles reports whether the files of the student, or of their group, differ between downloads.
func (s *student) hasChangedFiles() bool {
	all := s.uploads()
	return slices.ContainsFunc(all, func(u batch.Upload) bool { return u.Order > all[0].Order && u.Digest != all[0].Digest }) ||
		s.group != nil && s.group.hasChangedFiles()
}
