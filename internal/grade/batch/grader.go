package batch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/internal/worker/confine"
)

// The limits on time and memory, which are backstops to the budgets of steps.
const (
	DefaultTimeout = time.Minute
	DefaultMemory  = 256 << 20
)

// Options say how to grade. The zero value is ready.
type Options struct {
	Seed    uint64        // of every check; by default that of a student's notebook
	Jobs    int           // submissions at once; by default one more than the cores, since workers also wait
	Timeout time.Duration // for one cell or check
	Memory  int64         // bytes of live data in one worker
	Command []string      // that starts a worker; by default this executable
}

func (o Options) withDefaults() Options {
	o.Seed, o.Jobs = cmp.Or(o.Seed, verdict.DefaultSeed), cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)+1)
	o.Timeout, o.Memory = cmp.Or(o.Timeout, DefaultTimeout), cmp.Or(o.Memory, DefaultMemory)
	return o
}

// A Grader grades submissions of one assignment. It is safe for concurrent use.
type Grader struct {
	Assignment *assignment.Assignment
	Options    Options
	// Rubric is every check, as the instructor's solution passed it.
	Rubric      []verdict.Check
	Confinement confine.Report

	rules           verdict.Rules
	data            assignment.Data
	expectedChanges []dataChange // those that the solution makes
}

// An InvalidAssignment error says why an assignment is not fit to hand out or to grade with.
type InvalidAssignment struct{ Problems []string }

func (e *InvalidAssignment) Error() string { return strings.Join(e.Problems, "\n") }

func invalid(problems []string) error {
	if problems == nil {
		return nil
	}
	return &InvalidAssignment{problems}
}

// New runs the instructor's solution to learn the checks. Unless that earns full
// marks, the error is an [*InvalidAssignment].
func New(ctx context.Context, a *assignment.Assignment, o Options) (*Grader, error) {
	g := &Grader{Assignment: a, Options: o.withDefaults(), rules: verdict.Rules{Defines: a.Defines()}, data: a.Data}
	s, err := g.try(ctx, a.Solution().Cells)
	if err != nil {
		return nil, err
	}
	g.rules, g.Confinement, g.expectedChanges = s.rules, s.confinement, s.changes
	problems := s.problems("the solution")
	for _, p := range a.Cells {
		if p.Role != assignment.Test {
			continue
		}
		checks := slices.DeleteFunc(slices.Clone(s.checks), func(c verdict.Check) bool { return c.Test != p.ID })
		if _, points := verdict.Total(checks); points != verdict.Round(p.Points) && s.blocked[p.ID] == "" {
			problems = append(problems, fmt.Sprintf("the test %s is worth %s points, but its checks add up to %s", p.ID, verdict.Points(p.Points), verdict.Points(points)))
		}
		for _, c := range checks {
			if i := slices.IndexFunc(g.Rubric, func(other verdict.Check) bool { return other.ID == c.ID }); i >= 0 {
				problems = append(problems, fmt.Sprintf("the tests %s and %s both have a check called %s", g.Rubric[i].Test, p.ID, c.ID))
			}
			c.Hidden = p.Hides(c.ID)
			g.Rubric = append(g.Rubric, c)
		}
	}
	for _, c := range s.checks {
		if c.Test == "" {
			problems = append(problems, fmt.Sprintf("the check %s is not in a test cell: start its cell with %s", c.ID, assignment.Header{Role: assignment.Test, ID: c.ID, Points: c.MaxScore}.Line()))
		}
	}
	return g, invalid(append(problems, g.unknownIDs()...))
}

// unknownIDs finds the set-up's misspelled ids, which would otherwise do nothing.
func (g *Grader) unknownIDs() (problems []string) {
	known := func(id string) bool {
		return slices.ContainsFunc(g.Assignment.Cells, func(p *assignment.SourceCell) bool { return p.ID == id }) ||
			slices.ContainsFunc(g.Rubric, func(c verdict.Check) bool { return c.ID == id })
	}
	for id := range g.rules.Defines {
		if !known(id) {
			problems = append(problems, fmt.Sprintf("check.Answer names %q, but no answer has that id", id))
		}
	}
	for _, id := range slices.AppendSeq(slices.Collect(maps.Keys(g.rules.Budgets)), maps.Keys(g.rules.Draws)) {
		if !known(id) {
			problems = append(problems, fmt.Sprintf("a budget names %q, but no cell or check has that id", id))
		}
	}
	slices.Sort(problems)
	return problems
}

// VerifyHandout checks the students' copy: its stubs compile and earn nothing, and
// its tests pass the solution. Otherwise the error is an [*InvalidAssignment].
func (g *Grader) VerifyHandout(ctx context.Context) error {
	blank, err := g.try(ctx, g.Assignment.Blank().Cells)
	if err != nil {
		return err
	}
	var problems, earlier []string
	for _, c := range blank.checks {
		if c.Score > 0 {
			problems = append(problems, fmt.Sprintf("the blank handout earns %s points in the check %s: have the check call or read an answer", verdict.Points(c.Score), c.ID))
		}
	}
	for _, cell := range g.Assignment.Solution().Cells {
		if failure := blank.failures[cell.Name]; failure != nil && cell.Role == assignment.Answer {
			for _, d := range failure.Diagnostics {
				// Code that builds on an earlier answer compiles once that is written.
				if !slices.Contains(earlier, d.Missing) {
					problems = append(problems, fmt.Sprintf("without its solution, %s does not compile: %s\n  Declare outside the solution what the code around it uses.", cell.Name, d.Message))
					break
				}
			}
		}
		earlier = append(earlier, assignment.Declared(cell.Code)...)
	}
	if slices.ContainsFunc(g.Assignment.Cells, func(p *assignment.SourceCell) bool { return p.HasHidden }) {
		visible, err := g.try(ctx, g.Assignment.Visible().Cells)
		if err != nil {
			return err
		}
		problems = append(problems, visible.problems("without the hidden tests, the solution")...)
	}
	return invalid(problems)
}

// Run grades a plan. An error is the grader's own, and never the submission's.
func (g *Grader) Run(ctx context.Context, plan *assignment.Plan) (*Record, error) {
	record, err := g.best(ctx, plan.Cells)
	if err != nil || record.isFull() {
		return record, err
	}
	for _, o := range g.otherOrders(plan.Cells, record) {
		other, err := g.best(ctx, o.cells)
		if err != nil {
			return nil, err
		}
		if other.beats(record) {
			record = other
			record.Notes = append(record.Notes, o.note)
		}
		if record.isFull() {
			return record, nil
		}
	}
	record.Review = append(record.Review, g.misplaced(plan.Cells)...)
	return record, nil
}

// record lists an attempt's verdicts in the rubric's order. A check that gave none earns nothing.
func (g *Grader) record(s *attempt) *Record {
	r := &Record{Format: Format, Cells: s.cells, Notes: s.notes, Confinement: s.confinement}
	if s.timedOut {
		r.TimedOut = g.Options.Timeout.Seconds()
	}
	r.Review = slices.Concat(s.review, s.slow, g.unexpectedChanges(s.changes))
	for _, listed := range g.Rubric {
		c := verdict.Check{ID: listed.ID, Test: listed.Test, Status: verdict.Blocked, Message: cmp.Or(s.blocked[listed.Test], "its test cell did not reach it")}
		for _, found := range s.checks {
			if found.Test == listed.Test && found.ID == listed.ID {
				c = found
			} else if found.ID == listed.Test && c.Status == verdict.Blocked && found.Status != verdict.Passed {
				c.Message = found.Message // the cell failed before any of its checks began
			}
		}
		c.Hidden, c.MaxScore, c.Score = listed.Hidden, listed.MaxScore, min(c.Score, listed.MaxScore)
		for _, reason := range c.Review {
			if !slices.Contains(r.Review, reason) {
				r.Review = append(r.Review, reason)
			}
		}
		r.Checks = append(r.Checks, c)
	}
	if !r.isFull() {
		r.Review = slices.Concat(r.Review, s.unrun, s.hiddenNames())
		for _, why := range s.repeatedNames() {
			r.Notes, r.Review = append(r.Notes, capital(why)+"."), append(r.Review, why)
		}
	}
	return r
}
