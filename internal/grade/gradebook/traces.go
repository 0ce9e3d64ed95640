package gradebook

import (
	"slices"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
)

// traces returns what an earlier run, which may be nil, knew of each student. The absent come first,
// since one with an override is also among the submissions, with no work.
func traces(earlier *batch.Results) []batch.Trace {
	if earlier == nil {
		return nil
	}
	all := slices.Clone(earlier.Absent)
	for _, s := range earlier.Submissions {
		if !s.Superseded {
			all = append(all, batch.Trace{
				Student: s.Student, ID: s.ID, Members: s.Members, Group: s.Group, Work: s.Work, AllWork: s.AllWork,
				Marked: s.Marked, Provisional: provisional(s.Provisional, s),
			})
		}
	}
	return all
}

// provisional adds a submission's grade to some earlier ones if it still lacks a mark.
func provisional(grades []float64, s *batch.Submission) []float64 {
	if s.Grade == nil || len(s.Unmarked) == 0 || slices.Contains(grades, *s.Grade) {
		return grades
	}
	return append(slices.Clip(grades), *s.Grade)
}

// sameStudent finds a student's trace, or nil. Their name in the results may
// have changed, as when a file follows work on paper.
func sameStudent(earlier []batch.Trace, s *batch.Submission) *batch.Trace {
	for _, same := range []func(batch.Trace) bool{
		func(e batch.Trace) bool { return e.Marked != nil && s.Marked != nil && e.Marked.Row == s.Marked.Row },
		func(e batch.Trace) bool { return hasName(e, s) },
		func(e batch.Trace) bool {
			return e.ID != "" && e.ID == s.ID && (e.Members == nil) == (s.Members == nil)
		},
	} {
		if i := slices.IndexFunc(earlier, same); i >= 0 {
			return &earlier[i]
		}
	}
	return nil
}

// hasName reports whether a trace has a student's name and is no namesake's. A group's id is that of whoever handed in.
func hasName(e batch.Trace, s *batch.Submission) bool {
	return e.Student == s.Student && (e.ID == s.ID || e.ID == "" || s.ID == "" || e.Members != nil || s.Members != nil)
}

// carryOver hands each student their provisional grades, and returns the traces of those whose files are not in this run.
func (c *class) carryOver(earlier []batch.Trace) (absent []batch.Trace) {
	present, found := c.studentsWhere(func(s *student) bool { return s.chosen != nil }), map[*batch.Trace]bool{}
	for _, s := range present {
		var grades []float64
		if before := sameStudent(earlier, s.counted); before != nil {
			grades, found[before] = before.Provisional, true
		}
		s.counted.Provisional = provisional(grades, s.counted)
	}
	for i, e := range earlier {
		if len(e.Work) > 0 && !found[&earlier[i]] && !slices.ContainsFunc(present, func(s *student) bool { return hasName(e, s.counted) }) {
			absent = append(absent, e)
		}
	}
	return absent
}

// rowsOf returns the sheet's rows that got the grades of some absent students.
func (c *class) rowsOf(absent []batch.Trace) map[*csvedit.Row]bool {
	rows := map[*csvedit.Row]bool{}
	for _, e := range absent {
		for _, p := range c.earlierPeople(&batch.Submission{Owner: batch.Owner{Student: e.Student, ID: e.ID}, Members: e.Members, Group: e.Group}) {
			rows[p.row] = true
		}
	}
	return rows
}
