package batch

import (
	"context"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// An added cell that changes an answer, or something that an answer uses, is either a part of
// the work or an experiment, which must cost nothing. Only grading without it tells which.

// mostAlone is how many of such cells, from the last, are also tried one by one.
const mostAlone = 3

// best grades cells in their order and, if that loses points, without those that may be experiments.
func (g *Grader) best(ctx context.Context, cells []assignment.PlanCell) (*Record, error) {
	s, err := g.try(ctx, cells)
	if err != nil {
		return nil, err
	}
	record := g.record(s)
	if record.isFull() {
		return record, nil
	}
	whole, suspects := record.Checks, s.suspects()
	for _, left := range slices.Concat(omissions(s.overwrote), widerOmissions(suspects, s.overwrote)) {
		if record.isFull() {
			break
		}
		again, err := g.try(ctx, slices.DeleteFunc(slices.Clone(cells), func(p assignment.PlanCell) bool { return slices.Contains(left, p.Name) }))
		if err != nil {
			return nil, err
		}
		other, why := g.record(again), "it overwrites an answer or the set-up"
		if !isSubset(left, s.overwrote) {
			why = "the answers earn more without it"
			if len(left) == len(suspects) && slices.EqualFunc(whole, other.Checks, sameVerdict) {
				break // none of them matters
			}
		}
		if other.beats(record) {
			other.Notes = append(other.Notes, "Left out as an experiment, because "+why+": "+strings.Join(left, ", ")+".")
			record = other
		}
	}
	return record, nil
}

func sameVerdict(a, b verdict.Check) bool { return a.Score == b.Score && a.Message == b.Message }

func isSubset(part, all []string) bool {
	return !slices.ContainsFunc(part, func(name string) bool { return !slices.Contains(all, name) })
}

// omissions lists the sets of cells to try leaving out: all, and then each of a
// few alone, since a revision may stand beside an experiment.
func omissions(cells []string) (sets [][]string) {
	if len(cells) > 0 {
		sets = append(sets, cells)
	}
	if len(cells) > 1 {
		sets = slices.AppendSeq(sets, slices.Chunk(cells[max(0, len(cells)-mostAlone):], 1))
	}
	return sets
}

// widerOmissions adds the sets that keep one cell, which may be a helper among
// experiments, and drops those that hold only cells which have been tried.
func widerOmissions(cells, tried []string) [][]string {
	sets := omissions(cells)
	for i := max(0, len(cells)-mostAlone); i < len(cells) && len(cells) > 2; i++ {
		sets = append(sets, slices.Concat(cells[:i], cells[i+1:]))
	}
	return slices.DeleteFunc(sets, func(set []string) bool { return isSubset(set, tried) })
}
