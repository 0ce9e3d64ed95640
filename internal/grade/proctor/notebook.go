package proctor

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A notebookUser runs the cells of a student's notebook, from the worker's start or a %reset.
type notebookUser struct {
	*core
	preview Preview
	folder  string // that holds the notebook
	file    *notebookFile

	data         assignment.Data   // that the set-up has handed out
	changedFiles map[string]string // warnings, by the path given to check.Files
	cells        cellOrder
	total        float64 // of all the assignment's tests, if its set-up says
	rulesChanged bool    // by the cell being run
}

func newNotebookUser(w worker, preview Preview) *notebookUser {
	n := &notebookUser{core: &core{worker: w}, preview: preview, folder: ".", file: &notebookFile{path: os.Getenv("JPY_SESSION_NAME")}}
	n.file.modTime() // to know it again after a rename
	n.reset()
	return n
}

func (n *notebookUser) reset() {
	*n = notebookUser{core: newCore(n.worker, n, verdict.DefaultSeed), preview: n.preview, folder: n.folder, file: n.file}
	n.cells = cellOrder{file: n.file, deleted: map[string]time.Time{}}
	n.data, n.changedFiles = assignment.Data{}, map[string]string{}
	n.card.HandOut = n.handOut
	n.card.Declared = func() {
		n.rulesChanged = true
		n.withdraw()
	}
}

// run runs a cell by its header line. plain runs one as if there were no assignment.
func (n *notebookUser) run(ctx context.Context, c session.Cell, plain magic.Runner) error {
	n.cells.remove(c.Deleted)
	header, err := assignment.ParseHeader(c.Code)
	if err != nil {
		return err
	}
	if header.Role != assignment.Setup && header.Role != assignment.Answer && header.Role != assignment.Test {
		header = assignment.Header{Role: assignment.Added}
	} else {
		defer n.usePrivateFiles()()
	}
	r, ran := Request{Header: header}, newRanCell(header, c)
	n.test.checks, n.rulesChanged = nil, false
	n.forgetFindings()
	var written []string
	switch {
	case header.Role == assignment.Test:
		err = n.runTest(ctx, r, c)
		ran.graded = n.test.graded
		ran.score, _ = verdict.Total(n.test.checks)
		n.cells.add(ran)
		return n.endAsNbgrader(header.Points, err)
	case header.Role == assignment.Setup:
		n.total = max(n.total, header.Points)
		err = n.runSetup(ctx, r, c)
	case header.Role == assignment.Answer || n.tracker != nil:
		written, err = n.runStudent(ctx, r, c)
		n.markOutdated(append(written, ran.declared...))
		if err == nil {
			n.forgetUndefined(ran.declared)
		}
		ran.hasEffect = ran.hasEffect || len(written) > 0 || len(n.screen().Plots()) > 0
	default:
		n.studentCells[c.Name] = true
		err = plain(ctx, c)
	}
	if ran.compiled = diagnostics(err) == nil; n.rulesChanged && header.Role == assignment.Added {
		ran.Role = assignment.Setup // an instructor's cell need not have a header
	}
	if ran.Role == assignment.Setup && err == nil {
		n.warnOfChangedFiles(c.Code)
	}
	n.cells.add(ran)
	n.card.Abandon()
	if err != nil {
		return err
	}
	// nbgrader may hold a cell to be a test although it has no header.
	_, points := verdict.Total(n.test.checks)
	return n.endAsNbgrader(points, nil)
}

// markOutdated notes the tests whose marks rest on names that have just changed.
func (n *notebookUser) markOutdated(changed []string) {
	for _, test := range n.cells.tests() {
		origin := n.track().Of(test.graded...)
		if slices.ContainsFunc(changed, func(name string) bool { return slices.Contains(test.graded, name) || origin.Uses(name) }) {
			test.outdated = true
		}
	}
}

// endAsNbgrader ends a test cell as nbgrader reads it: an error for no points,
// their bare number for some, and no result for all.
func (n *notebookUser) endAsNbgrader(points float64, stopped error) error {
	if failure, ok := errors.AsType[*diag.Error](stopped); ok {
		return failure
	}
	earned, _ := verdict.Total(n.test.checks)
	earned = min(earned, points)
	if stopped == nil && !slices.ContainsFunc(n.test.checks, func(c verdict.Check) bool { return c.Status != verdict.Passed }) {
		return nil
	}
	if stopped != nil {
		n.screen().Show(output.Text("The test cell stopped early: " + n.withHint(stopped.Error())))
	}
	if earned == 0 {
		return &diag.Error{Kind: "test failed", Message: "0 of " + verdict.Points(points) + " points"}
	}
	n.worker.Result(output.Text(verdict.Points(earned)))
	return nil
}

func (n *notebookUser) runParts(ctx context.Context, c session.Cell, run magic.Runner) error {
	return n.worker.Magics().Run(ctx, c, run)
}

func (n *notebookUser) checkStarting(string) *verdict.Obstacle { return nil }

func (n *notebookUser) checkFinished(c verdict.Check) { n.screen().Show(verdict.Bundle(c)) }
