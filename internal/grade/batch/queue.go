package batch

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A queue holds the cells that an attempt has yet to run. A notebook's cells can be run in any
// order, so a helper that an answer lacks is brought forward from wherever the student has it.
type queue struct {
	cells []assignment.PlanCell
	// lends allows copies from later answers. The instructor's solution must run from the top.
	lends bool

	waiting []assignment.PlanCell // helpers that were brought forward
	broken  []assignment.PlanCell // added cells that did not compile
	known   []string              // what the cells that did compile have declared
	copied  []string
	imports map[string]string // the paths that those cells, but for tests, have imported, by name
}

// A helper is a cell that can give a name.
type helper struct {
	assignment.PlanCell
	copy string // the code to take from it, if it is not moved as a whole
}

// helpers finds, by name, what the cell at the head may need. No added cell is moved for a required name.
func (q *queue) helpers(required []string) map[string]helper {
	head, found := q.cells[0], map[string]helper{}
	if head.Role != assignment.Answer && !slices.Contains(q.waiting, head) {
		return nil
	}
	mayNeed := func(name string) bool {
		_, taken := found[name]
		return !taken && strings.Contains(head.Code, name)
	}
	for _, next := range q.cells[1:] {
		if next.Role != assignment.Added || slices.Contains(q.waiting, next) {
			continue
		}
		for _, name := range assignment.Declared(next.Code) {
			if mayNeed(name) && !slices.Contains(required, name) {
				found[name] = helper{PlanCell: next}
			}
		}
	}
	for _, lender := range q.lenders() {
		for _, name := range assignment.Declared(lender.Code) {
			if !mayNeed(name) || slices.Contains(q.copied, name) {
				continue
			}
			if code := assignment.Extract(lender.Code, name, q.known); code != "" {
				found[name] = helper{lender, code}
			}
		}
	}
	own := assignment.Imported(head.Code)
	for _, lender := range q.holders() {
		for name := range assignment.Imported(lender.Code) {
			if mayNeed(name) && own[name] == "" && q.imports[name] == "" && !slices.Contains(q.copied, name) {
				found[name] = helper{lender, assignment.Extract(lender.Code, name, nil)}
			}
		}
	}
	return found
}

// holders lists all of the student's cells whose names the head cannot see.
func (q *queue) holders() []assignment.PlanCell {
	added := slices.DeleteFunc(slices.Clone(q.cells[1:]), func(p assignment.PlanCell) bool { return p.Role != assignment.Added })
	return append(q.lenders(), added...)
}

// lenders lists the student's cells that cannot be run before the head.
func (q *queue) lenders() []assignment.PlanCell {
	if !q.lends {
		return nil
	}
	later := slices.DeleteFunc(slices.Clone(q.cells[1:]), func(p assignment.PlanCell) bool { return p.Role != assignment.Answer })
	return append(later, q.broken...)
}

// bringForward puts a helper at the head, and returns a note that says so.
func (q *queue) bringForward(name string, h helper) (note string) {
	first := h.PlanCell
	if h.copy == "" {
		note = fmt.Sprintf("%s was run before %s, which needs its %s.", capital(h.Name), q.cells[0].Name, name)
		q.cells = slices.DeleteFunc(q.cells, func(p assignment.PlanCell) bool { return p == first })
	} else {
		note = fmt.Sprintf("The definition of %s in %s was run before %s, which needs it.", name, h.Name, q.cells[0].Name)
		first = assignment.PlanCell{Header: assignment.Header{Role: assignment.Added}, Name: name + " from " + h.Name, Code: h.copy}
		q.copied = append(q.copied, name)
	}
	q.cells, q.waiting = slices.Insert(q.cells, 0, first), append(q.waiting, first)
	return note
}

// advance drops the head, which has run. If that is an answer which lacks something that
// the student has elsewhere, it returns a reason for review.
func (q *queue) advance(failure *diag.Error) (review []string) {
	head := q.cells[0]
	switch {
	case failure == nil || failure.Kind != diag.Compile:
		q.known = append(q.known, assignment.Declared(head.Code)...)
		if head.Role != assignment.Test {
			maps.Copy(q.imports, assignment.Imported(head.Code))
		}
	case head.Role == assignment.Added:
		q.broken = append(q.broken, head)
	case head.Role == assignment.Answer:
		review = q.outOfReach(failure.Diagnostics)
	}
	q.cells = q.cells[1:]
	return review
}

func (q *queue) outOfReach(errors []diag.Diagnostic) []string {
	for _, holder := range q.holders() {
		imports := assignment.Imported(holder.Code)
		for _, name := range append(assignment.Declared(holder.Code), slices.Sorted(maps.Keys(imports))...) {
			_, method, isMethod := strings.Cut(name, ".")
			if slices.ContainsFunc(errors, func(d diag.Diagnostic) bool {
				switch {
				case name == ".":
					return d.Missing != ""
				case imports[name] != "": // the name may stand for another package so far
					return imports[name] != q.imports[name] && strings.Contains(d.Source, name+".")
				}
				return d.Missing == name || isMethod && strings.Contains(d.Message, "method "+method)
			}) {
				why := "comes later"
				if slices.Contains(q.broken, holder) {
					why = "does not compile"
				}
				return []string{fmt.Sprintf("%s needs %s from %s, which %s: it may have worked in the student's notebook", q.cells[0].Name, name, holder.Name, why)}
			}
		}
	}
	return nil
}

// brokenAnswers tells of each figure that an added cell which did not compile has, and each required name that no answer has.
func (q *queue) brokenAnswers(cells []assignment.PlanCell, rules *verdict.Rules) (review []string) {
	for _, broken := range q.broken {
		if assignment.Draws(broken.Code) && slices.ContainsFunc(cells, assignment.PlanCell.GradesFigures) {
			review = append(review, "a figure is drawn in "+broken.Name+", which does not compile: it may have worked in the student's notebook")
		}
		for _, required := range rules.Required() {
			defines := func(p assignment.PlanCell) bool {
				return rules.SpellsAny([]string{required}, assignment.Declared(p.Code))
			}
			if defines(broken) && !slices.ContainsFunc(cells, func(p assignment.PlanCell) bool {
				return p.Role == assignment.Answer && !strings.Contains(p.Code, verdict.Unanswered) && defines(p)
			}) {
				review = append(review, fmt.Sprintf("%s is typed in %s, which does not compile: it may have worked in the student's notebook", required, broken.Name))
			}
		}
	}
	return review
}
