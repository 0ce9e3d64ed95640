// Package proctor runs an assignment's cells in a worker, and keeps the
// instructor's set-up and tests apart from the student's answers.
//
// One core does that for two users, so that a cell gets one verdict under both.
// A [notebookUser] takes the cells that a student runs, by their header lines,
// and a [batchUser] takes those that the batch grader sends.
//
// When a test does not compile with an answer, the functions at fault are replaced, so that
// the test's other checks still run.
package proctor

import (
	"context"
	"errors"
	"hash/fnv"
	"io/fs"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/host"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/internal/worker/child"
)

// Attach makes a worker understand header lines, %grade, %test and the batch grader's calls.
func Attach(w *child.Worker, preview Preview) {
	n := newNotebookUser(w, preview)
	if n.folder = w.Settings().ImportDir; n.folder == "" {
		n.folder, _ = os.Getwd() // without it, check.Files says that it cannot read
	}
	w.OnReset(n.reset)
	w.Intercept(n.run)
	w.AddMagic(magic.Magic{Name: "%grade", Help: "shows the score from the test cells that have run", Run: n.showScore})
	w.AddMagic(magic.Magic{Name: "%test", Args: "[PATTERN]", Help: "runs your tests and examples, as go test -v does", Run: n.runTests})

	b := &batchUser{worker: w}
	child.Handle(w, BeginCall, b.begin)
	child.Handle(w, CellCall, b.run)
}

// A worker is what the proctor needs of a [child.Worker].
type worker interface {
	Env() *host.Env
	Session() *session.Session
	ImportFrom(fs.FS)
	NewSession(session.Library) *session.Session
	Magics() *magic.Table
	Run(context.Context, session.Cell) error
	Result(output.Bundle)
	Send(any) error
}

// A user is what differs between a notebook and the batch.
type user interface {
	// runParts gives run the Go between a cell's magics.
	runParts(ctx context.Context, c session.Cell, run magic.Runner) error
	// checkStarting can stop a check from running.
	checkStarting(id string) *verdict.Obstacle
	checkFinished(verdict.Check)
}

// A core runs the cells of one notebook or submission.
type core struct {
	worker worker
	user   user
	card   *verdict.Scorecard
	files  files
	// rulesGiven says that the required names are known without a set-up cell.
	rulesGiven bool

	tracker       *provenance.Tracker // nil until a cell has a header
	runs          []*provenance.Run
	studentCells  map[string]bool        // by name
	broken        map[string]string      // by name: why its latest definition cannot be graded
	failed        map[string]string      // by answer: why its latest run did not compile or finish
	uncompiled    map[string]string      // by cell: why it did not compile as a whole
	failures      map[string]cellFailure // by cellKey
	racyCells     map[string]string      // by name: the data race in its statements
	plots         []shownPlots
	reruns        map[rerunKey]rerunResult
	substitutions []substitution
	test          testRun // the test cell being run, or the last

	stderr atomic.Pointer[stderrTail] // of the running check's last check.Console

	mu    sync.Mutex        // for hints, which a check's goroutines add to
	hints map[string]string // by the text of the error that each explains
}

func newCore(w worker, u user, seed uint64) *core {
	p := &core{
		worker: w, user: u, files: newFiles(), studentCells: map[string]bool{}, broken: map[string]string{}, failed: map[string]string{},
		reruns: map[rerunKey]rerunResult{}, hints: map[string]string{}, racyCells: map[string]string{}, uncompiled: map[string]string{},
		failures: map[string]cellFailure{},
	}
	p.card = &verdict.Scorecard{Notebook: p, Seed: seed, Declared: p.withdraw, Starting: p.checkStarting, Ending: p.checkFindings, Finished: p.checkFinished}
	w.Env().Scorecard = p.card
	return p
}

func (p *core) session() *session.Session { return p.worker.Session() }

func (p *core) screen() *output.Screen { return output.Of(p.worker.Env()) }

// withdraw removes the library's namesakes of the required names.
func (p *core) withdraw() { p.session().Withdraw(p.card.Rules.Required()...) }

// awaitsRules reports whether a set-up may yet say which names are required.
func (p *core) awaitsRules() bool { return !p.rulesGiven && len(p.card.Rules.Defines) == 0 }

// track starts to track provenance, which a notebook that is no assignment does without.
func (p *core) track() *provenance.Tracker {
	if p.tracker == nil {
		p.tracker = provenance.New(p.session())
		p.scheduler() // which ranks the keys that answers put in maps
	}
	return p.tracker
}

// seed reseeds the random source, the scheduler and its clock for a cell, so that nothing before it matters.
func (p *core) seed(id string) { p.scheduler().SetClock(p.seedChoices(id)) }

// seedChoices is seed for a named check, through which its cell's clock goes on.
func (p *core) seedChoices(id string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(id))
	seed := h.Sum64() + p.card.Seed
	p.worker.Env().Random.Seed(int64(seed))
	p.scheduler().Seed(seed)
	return seed
}

func (p *core) runSetup(ctx context.Context, r Request, c session.Cell) error {
	c.Role, c.Code = session.Setup, p.skipMistakes(r, c)
	_, err := p.record(ctx, r, c, func(ctx context.Context, c session.Cell) error {
		return p.user.runParts(ctx, c, p.worker.Run)
	})
	return err
}

// record runs a cell and tells the tracker. It returns the names that the cell declared or wrote.
func (p *core) record(ctx context.Context, r Request, c session.Cell, run magic.Runner) (written []string, err error) {
	const maxRuns = 2000 // bounds what a long session holds on to
	this, tracker, isAnswer := &provenance.Run{Header: r.Header, Mixed: r.Mixed, Cell: c}, p.track(), r.Role == assignment.Answer
	c.Checked = func(checked *session.Checked) { this.Checked = append(this.Checked, checked) }
	history := p.newRecorder(r, this)
	c.Observe = history.observers()
	err = run(ctx, c)
	if wasReset := p.worker.Env().Scorecard != p.card; this.Checked == nil || wasReset {
		if n := len(p.runs); n > 0 && diagnostics(err) != nil {
			p.runs[n-1].Uncompiled = append(p.runs[n-1].Uncompiled, this)
		}
		return nil, err
	}
	this.History = history.close()
	if failure := runFailure(err); failure != nil {
		explainPanic(failure)
		this.Stopped = p.whyStopped(c.Name, failure)
		this.StoppedAt = p.lineStoppedAt(c.Name, failure)
	}
	p.runs = append(slices.Delete(p.runs, 0, max(0, len(p.runs)+1-maxRuns)), this)
	written = tracker.Record(this, isAnswer)
	for _, checked := range this.Checked {
		for _, d := range checked.Decls {
			for _, name := range d.Names {
				name = session.Plain(name)
				delete(p.broken, name)
				if isAnswer && d.Kind == session.Var && this.StoppedAt > 0 && d.Line >= this.StoppedAt {
					p.broken[name] = this.Stopped // it may still hold what an earlier run gave it
				}
				written = append(written, name)
			}
		}
	}
	return written, err
}

// lineStoppedAt gives the line of the cell's own statement that did not finish, or 0.
func (p *core) lineStoppedAt(cell string, failure *diag.Error) int {
	trace := failure.Trace
	if limit, ok := errors.AsType[*machine.StepLimit](failure); ok { // its report shows the busiest line
		trace = p.session().Explain(&machine.Interrupted{Trace: limit.Trace}).Trace
	}
	if n := len(trace); n > 0 && trace[n-1].Func == "" && trace[n-1].Cell == cell {
		return trace[n-1].Line
	}
	return 0
}

// diagnostics returns the errors of a cell that did not compile, or nil.
func diagnostics(err error) []diag.Diagnostic {
	if failure, ok := errors.AsType[*diag.Error](err); ok && failure.Kind == diag.Compile {
		return failure.Diagnostics
	}
	return nil
}

// runFailure returns the error of a cell that compiled and did not finish, or nil.
func runFailure(err error) *diag.Error {
	if failure, ok := errors.AsType[*diag.Error](err); ok && failure.Kind != diag.Compile {
		return failure
	}
	return nil
}
