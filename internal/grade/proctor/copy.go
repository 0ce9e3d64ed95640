package proctor

import (
	"context"
	"maps"

	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/host"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A copyWorker runs a copy's cells in a session of its own, and shows nothing.
type copyWorker struct {
	worker
	env     *host.Env
	session *session.Session
}

func (w *copyWorker) Env() *host.Env            { return w.env }
func (w *copyWorker) Session() *session.Session { return w.session }

func (w *copyWorker) Run(ctx context.Context, c session.Cell) error {
	_, err := w.session.Run(ctx, c)
	_ = machine.Run(ctx, machine.Options{Env: w.env}, output.Of(w.env).Flush) // a figure that cannot be drawn was not shown
	return err
}

func (w *copyWorker) runParts(ctx context.Context, c session.Cell, run magic.Runner) error {
	c.Code = magic.Strip(c.Code)
	return run(ctx, c)
}

// A copy's checks are run by the core that it was copied from.
func (*copyWorker) checkStarting(string) *verdict.Obstacle { return nil }
func (*copyWorker) checkFinished(verdict.Check)            {}

// emptyCopy returns a core with the same rules, in which no cell has run.
func (p *core) emptyCopy() *core {
	env := output.Muted(host.Current())
	own := files{p.files.private.Clone(), p.files.handedOut}
	env.NoFiles, env.Files = true, own.private
	w := &copyWorker{p.worker, env, session.New(p.session().Library(), session.Options{Env: env, Files: own.handedOut.DirFS(".")})}
	c := newCore(w, w, p.card.Seed)
	c.card.Rules, c.rulesGiven, c.studentCells = p.card.Rules, true, p.studentCells
	c.files = own
	c.withdraw()
	return c
}

// A step is a cell as a copy runs it.
type step struct {
	*provenance.Run
	code  string
	whole bool // with its statements
	// quickFor is a name whose answer may well never end, and is stopped early.
	quickFor string
	forValue bool // that name is no function
}

// The budgets of a quick step.
const (
	quickSteps  = 10_000_000
	scriptSteps = 30_000_000 // if its values are wanted: enough for 100 games that scan the board after each guess
	quickDraws  = 100_000
)

// prepare cuts a run's code down to what a copy needs and can compile. Unless the
// run is needed whole, that is its declarations and the variables that are wanted.
func (p *core) prepare(run *provenance.Run, code string, whole bool, wanted ...string) step {
	c := run.Cell
	if c.Code, whole = magic.Strip(code), whole || c.Role == session.Setup; !whole {
		c.Code = declarationsOf(c.Code, wanted...)
	}
	return step{Run: run, code: compilablePart(p.session(), c, true), whole: whole}
}

// replay runs a step in a copy. The error is that of code that does not compile.
func (p *core) replay(s step) error {
	c := session.Cell{Name: s.Cell.Name, Code: s.code, Role: s.Cell.Role, Refuse: s.Cell.Refuse, Steps: s.Cell.Steps, SkipMain: s.Cell.SkipMain}
	r := Request{Header: s.Header, Mixed: s.Mixed}
	if rules := p.card.Rules; s.quickFor != "" {
		defer func() { p.card.Rules = rules }()
		c.Steps, p.card.Rules.Draws = quickSteps, maps.Clone(rules.Draws)
		if s.forValue {
			c.Steps = scriptSteps
		}
		verdict.Set(&p.card.Rules.Draws, p.answerOf(s.quickFor), quickDraws)
	}
	p.seed(r.ID)
	p.screen().ForgetPlots()
	_, err := p.record(machine.Context(), r, c, p.worker.Run)
	if diagnostics(err) != nil {
		return err
	}
	p.keepPlots(r.ID, p.screen().Plots())
	return nil
}
