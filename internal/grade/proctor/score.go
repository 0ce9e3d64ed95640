package proctor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/show/render"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A Preview grades cells as the batch grader does, in a fresh worker, and returns
// an outcome for each check of the rubric, and the grader's notes for the student.
type Preview func(ctx context.Context, cells []assignment.PlanCell, rules verdict.Rules, data assignment.Data, rubric []verdict.Check) ([]verdict.Check, []string, error)

// showScore is %grade. A check counts for what it earns when the latest text of each
// cell is run from the top, so that earlier runs and experiments neither earn nor cost.
func (n *notebookUser) showScore(ctx context.Context, call magic.Call) error {
	if call.Args != "" {
		return errors.New("%grade takes no arguments; to grade submissions, use the command salvo grade")
	}
	checks, tests := n.card.Checks(), n.cells.tests()
	if len(tests) > 0 {
		checks = slices.DeleteFunc(checks, func(c verdict.Check) bool { return c.Test == "" })
	}
	if len(checks) == 0 {
		n.screen().Show(output.Text("No test has run yet. Run the test cells, then %grade again."))
		return nil
	}
	plan, planNotes := n.cells.plan(&n.card.Rules)
	place := func(c verdict.Check) int {
		return slices.IndexFunc(plan, func(p assignment.PlanCell) bool { return p.Role == assignment.Test && p.ID == c.Test })
	}
	slices.SortStableFunc(checks, func(a, b verdict.Check) int { return place(a) - place(b) })
	fresh := slices.Clone(checks)
	var graderNotes, helpers []string
	if len(tests) > 0 {
		var err error
		if fresh, graderNotes, err = n.preview(ctx, plan, n.previewRules(), n.data, checks); ctx.Err() != nil {
			return &diag.Error{Kind: diag.Interrupted}
		} else if err != nil {
			return &diag.Error{Kind: "%grade", Message: "the cells could not be run afresh: " + err.Error()}
		}
		if helpers = n.neededHelpers(ctx, plan, fresh); ctx.Err() != nil {
			return &diag.Error{Kind: diag.Interrupted}
		}
	}

	table := render.Table{Header: []string{"check", "result", "points", "out of"}}
	altered := slices.DeleteFunc(slices.Clone(plan), func(p assignment.PlanCell) bool { return p.IsStudents() || !assignment.IsAltered(p.Code) })
	var losses, gains []string
	for i, c := range checks {
		result := ""
		checks[i].Score, result = n.outcome(plan, c, fresh[i])
		switch why, _, _ := strings.Cut(strings.ReplaceAll(fresh[i].Message, ";\n", "; "), "\n"); {
		case slices.ContainsFunc(altered, func(p assignment.PlanCell) bool { return p.Role == assignment.Setup || p.ID == c.Test }):
			checks[i].Score, result = 0, "not counted"
		case checks[i].Score < c.Score:
			losses = append(losses, c.ID+": "+why)
		case checks[i].Score > c.Score:
			gains = append(gains, c.ID)
		}
		table.Rows = append(table.Rows, []string{c.ID, result, verdict.Points(checks[i].Score), verdict.Points(c.MaxScore)})
	}
	parts := render.Parts{table}
	for _, note := range slices.Concat(n.totals(checks), alteredNotes(altered), planNotes, gainNotes(gains, graderNotes), n.rivalNotes(), n.scoreNotes(losses, helpers)) {
		parts = append(parts, render.Note(note))
	}
	n.screen().Show(parts.Bundle())
	return nil
}

// outcome gives what a check counts for, and how that differs from what the notebook shows.
func (n *notebookUser) outcome(plan []assignment.PlanCell, shown, fresh verdict.Check) (score float64, result string) {
	test := n.cells.testOf(shown)
	switch {
	case fresh.Score == shown.Score || fresh.Score > shown.Score && !hasSetup(plan) && n.libraryMayStandIn(test):
		return shown.Score, string(shown.Status)
	case test.outdated:
		return fresh.Score, string(fresh.Status) + " now that the answer has changed"
	}
	return fresh.Score, string(shown.Status) + " here, but " + string(fresh.Status) + " for the grader"
}

func hasSetup(plan []assignment.PlanCell) bool {
	return slices.ContainsFunc(plan, func(p assignment.PlanCell) bool { return p.Role == assignment.Setup })
}

func alteredNotes(altered []assignment.PlanCell) (notes []string) {
	for _, p := range altered {
		notes = append(notes, fmt.Sprintf("The locked cell %s is not as it was handed out, and the grader uses its own copy. Undo the change, or copy the cell from a fresh handout, and run it again.", p.ID))
	}
	return notes
}

// previewRules are the set-up's. If it does not say which names are required, they
// are those of the answers that the tests asked about, much as the batch finds them.
func (n *notebookUser) previewRules() verdict.Rules {
	rules := n.card.Rules
	if !n.awaitsRules() {
		return rules
	}
	rules.Defines = map[string][]string{}
	for _, c := range n.cells.cells {
		for _, name := range c.declared {
			if c.Role == assignment.Answer && n.cells.isGraded(name) {
				rules.Defines[c.ID] = append(rules.Defines[c.ID], name)
			}
		}
	}
	return rules
}

// libraryMayStandIn reports whether a fresh run might grade the library's namesake of a missing answer.
func (n *notebookUser) libraryMayStandIn(test *ranCell) bool {
	return n.awaitsRules() && slices.ContainsFunc(test.graded, func(name string) bool { return session.Predeclared[name] != "" })
}

func gainNotes(gains, graderNotes []string) []string {
	if gains == nil {
		return nil
	}
	notes := []string{"The grader runs your cells in a fresh kernel, with a seed of its own for random numbers. There, these checks earn more: " + strings.Join(gains, ", ") + "."}
	for _, note := range graderNotes {
		notes = append(notes, "What the grader does: "+note)
	}
	return notes
}

// rivalNotes names the cells that compete with an answer's own.
func (n *notebookUser) rivalNotes() (notes []string) {
	for _, answer := range n.cells.cells {
		if answer.Role != assignment.Answer {
			continue
		}
		if answer.twin != nil {
			notes = append(notes, fmt.Sprintf("The answer %s was run from both %s and %s. This score is for %[3]s; if you hand in both, the grader keeps the better.",
				answer.ID, answer.twin.Name, answer.Name))
		}
		for _, c := range n.cells.cells {
			i := slices.IndexFunc(c.declared, func(name string) bool { return slices.Contains(answer.declared, name) && n.cells.isGraded(name) })
			if i >= 0 && c.Role == assignment.Added && c.compiled {
				notes = append(notes, fmt.Sprintf("%s is defined both in the answer %s and in %s. The tests here see the one that ran last: delete the one that you do not mean.",
					c.declared[i], answer.ID, c.Name))
			}
		}
	}
	return notes
}

// totals gives the score, and says where the other points are.
func (n *notebookUser) totals(checks []verdict.Check) []string {
	score, seen := verdict.Total(checks)
	offered := 0.0
	for _, test := range n.cells.tests() {
		offered += test.Points
	}
	total := max(n.total, offered, seen)
	notes := []string{fmt.Sprintf("Score so far: %s of %s automatic points.", verdict.Points(score), verdict.Points(total))}
	if rest := verdict.Round(offered - seen); rest > 0 {
		notes = append(notes, verdict.Points(rest)+" are for checks that are hidden, or that their cell did not reach.")
	}
	if rest := verdict.Round(total - max(offered, seen)); rest > 0 {
		notes = append(notes, verdict.Points(rest)+" are in test cells that have not run.")
	}
	return notes
}

// scoreNotes says what a fresh run lost, and what no kernel can know.
func (n *notebookUser) scoreNotes(losses, helpers []string) (notes []string) {
	const maxLosses = 5
	if losses != nil {
		notes = append(notes, "The grader runs your cells from the top in a fresh kernel, where nothing is left from earlier runs. There, these checks earn less:")
		notes = append(notes, losses[:min(len(losses), maxLosses)]...)
		if more := len(losses) - maxLosses; more > 0 {
			notes = append(notes, fmt.Sprintf("and %d more", more))
		}
	}
	if len(helpers) > 0 {
		notes = append(notes, "This score needs "+strings.Join(helpers, ", ")+" to be in the notebook that you hand in.")
	}
	notes = append(notes, slices.Sorted(maps.Values(n.changedFiles))...)
	return append(notes, "Hidden tests, if the assignment has any, can still take points away, and so can an edit that you have neither run nor saved.")
}

// neededHelpers names the untracked helpers without which a fresh run earns less.
// Each try is a run of the notebook, so those after the first few are taken to be needed.
func (n *notebookUser) neededHelpers(ctx context.Context, whole []assignment.PlanCell, fresh []verdict.Check) []string {
	const maxTries = 3
	score, _ := verdict.Total(fresh)
	needed := n.untrackedHelpers()
	for _, name := range slices.Clone(needed[:min(len(needed), maxTries)]) {
		others := slices.DeleteFunc(slices.Clone(needed), func(other string) bool { return other == name })
		// No other untracked cell may stand in for it, since that one may have been deleted.
		plan := slices.DeleteFunc(slices.Clone(whole), func(planned assignment.PlanCell) bool {
			return !slices.Contains(others, planned.Name) && slices.ContainsFunc(n.cells.cells, func(c *ranCell) bool { return c.Name == planned.Name && c.isUntracked() })
		})
		checks, _, err := n.preview(ctx, plan, n.previewRules(), n.data, fresh)
		if without, _ := verdict.Total(checks); err == nil && without >= score {
			needed = others
		}
	}
	return needed
}

// untrackedHelpers names the untracked cells that graded names rest on.
func (n *notebookUser) untrackedHelpers() (names []string) {
	used := map[string]bool{}
	for _, test := range n.cells.tests() {
		for u := range n.track().Of(test.graded...) {
			used[u.Cell] = true
			for name := range u.Names { // one that is only assigned to must be declared too
				if d := n.track().Lookup(name); d != nil {
					used[d.Cell] = true
				}
			}
		}
	}
	for _, c := range n.cells.cells {
		if c.isUntracked() && used[c.Name] && !slices.Contains(names, c.Name) {
			names = append(names, c.Name)
		}
	}
	return names
}
