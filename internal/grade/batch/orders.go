package batch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// An order is one in which the student may have run the cells, other than from the top.
type order struct {
	cells []assignment.PlanCell
	note  string // for the student, if it earns most
}

// otherOrders lists those in which the tests would see another version of an answer.
func (g *Grader) otherOrders(cells []assignment.PlanCell, fromTheTop *Record) (orders []order) {
	why := strings.Join(g.misplaced(cells), "; ")
	if late := g.lateRevisions(cells); why == "" && late != nil {
		why = "an answer is given or changed below its test: " + strings.Join(late, ", ")
	}
	if late := lateFigures(cells, fromTheTop); why == "" && late != nil {
		why = "a figure is drawn below its test: " + strings.Join(late, ", ")
	}
	if why != "" {
		orders = append(orders, order{testsLast(cells), "The tests were run last, because " + why + "."})
	}
	if reordered, moved := g.revisionsBelow(cells); moved != nil {
		orders = append(orders, order{reordered, "Run after an answer's own cell, because it holds a better version of that answer: " + strings.Join(moved, ", ") + "."})
	}
	return orders
}

func testsLast(cells []assignment.PlanCell) []assignment.PlanCell {
	var others, tests []assignment.PlanCell
	for _, p := range cells {
		if p.Role == assignment.Test {
			tests = append(tests, p)
		} else {
			others = append(others, p)
		}
	}
	return append(others, tests...)
}

// revisionsBelow moves each added cell that defines a later answer's name to just below that answer.
func (g *Grader) revisionsBelow(cells []assignment.PlanCell) (reordered []assignment.PlanCell, moved []string) {
	below := map[int][]assignment.PlanCell{}
	for i, p := range cells {
		if p.Role == assignment.Added {
			declared := assignment.Declared(p.Code)
			if at := slices.IndexFunc(cells[i:], func(answer assignment.PlanCell) bool {
				return answer.Role == assignment.Answer && g.rules.SpellsAny(g.rules.Defines[answer.ID], declared)
			}); at >= 0 {
				below[i+at], moved = append(below[i+at], p), append(moved, p.Name)
				continue
			}
		}
		reordered = append(append(reordered, p), below[i]...)
	}
	return reordered, moved
}

// misplaced tells of each answer that is typed in the cell of another, while its own cell lacks it or still holds the stub.
func (g *Grader) misplaced(cells []assignment.PlanCell) (found []string) {
	answers := slices.DeleteFunc(slices.Clone(cells), func(p assignment.PlanCell) bool { return p.Role != assignment.Answer })
	declared := map[string][]string{}
	for _, p := range answers {
		declared[p.ID] = assignment.Declared(p.Code)
	}
	defines := func(p assignment.PlanCell, required string) bool {
		return g.rules.SpellsAny([]string{required}, declared[p.ID])
	}
	for _, own := range answers {
		for _, other := range answers {
			i := slices.IndexFunc(g.rules.Defines[own.ID], func(name string) bool {
				return defines(other, name) && !slices.Contains(g.rules.Defines[other.ID], name) &&
					(!defines(own, name) || strings.Contains(own.Code, verdict.Unanswered))
			})
			if i >= 0 {
				found = append(found, fmt.Sprintf("%s, of the answer %s, is typed in %s", g.rules.Defines[own.ID][i], own.ID, other.Name))
			}
		}
	}
	return found
}

// lateRevisions names the added cells that define or assign to an answer's name after a test may have judged it.
func (g *Grader) lateRevisions(cells []assignment.PlanCell) (names []string) {
	var answered, tested []string
	for _, p := range cells {
		switch p.Role {
		case assignment.Answer:
			answered = append(answered, g.rules.Defines[p.ID]...)
		case assignment.Test:
			tested = answered
		case assignment.Added:
			if g.rules.SpellsAny(tested, append(assignment.Declared(p.Code), assignment.Assigned(p.Code)...)) {
				names = append(names, p.Name)
			}
		}
	}
	return names
}

// lateFigures names the student's cells that draw below a test of figures which lost points.
func lateFigures(cells []assignment.PlanCell, r *Record) (names []string) {
	isBelow := false
	for _, p := range cells {
		if p.GradesFigures() {
			isBelow = isBelow || slices.ContainsFunc(r.Checks, func(c verdict.Check) bool { return c.Test == p.ID && c.Score < c.MaxScore })
		} else if isBelow && p.IsStudents() && assignment.Draws(p.Code) {
			names = append(names, p.Name)
		}
	}
	return names
}
