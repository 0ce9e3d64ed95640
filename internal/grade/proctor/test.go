package proctor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A testRun is what is known of one run of a test cell.
type testRun struct {
	id       string
	mentions mentions
	graded   []string         // the student's names that it has asked about
	checks   []verdict.Check  // that have finished
	findings verdict.Findings // outside its named checks
}

// runTest runs a test cell. The error says why it did not reach its end.
func (p *core) runTest(ctx context.Context, r Request, c session.Cell) (err error) {
	// The student's random numbers go on as if no test had run.
	p.worker.Env().Random.WithSeed(0, func() { err = p.runSeededTest(ctx, r, c) })
	return err
}

func (p *core) runSeededTest(ctx context.Context, r Request, c session.Cell) error {
	defer p.track().Update()
	defer p.screen().Discard()
	// nbgrader fails a test that writes to stderr, whoever wrote.
	env := p.inTurns(p.worker.Env())
	env.Stderr, env.Stdin = env.Stdout, strings.NewReader("")
	defer p.files.private.Snapshot()()
	p.files.private.Restore()
	c.Role, c.Env, c.Code = session.Test, env, p.respell(magic.Strip(c.Code))

	p.test = testRun{id: r.ID}
	p.stderr.Store(nil)
	p.seed(r.ID)
	p.card.OpenCell(r.ID, r.Points)
	var obstacle *verdict.Obstacle
	var result session.Result
	goTests := assignment.GoTests(c.Code, r.Points)
	checked, err := p.compileTest(r, &c)
	if err == nil {
		p.test.mentions = p.mentionsOf(checked)
		obstacle = p.admit(p.test.mentions.outside)
		if c.Steps = p.testSteps(r.ID, checked); goTests != nil {
			p.addGoTests(&c, goTests, checked)
		}
		result, err = p.session().Run(ctx, c)
	}
	p.test.mentions = mentions{}

	switch failure := runFailure(err); {
	case ctx.Err() != nil:
		p.card.Abandon()
		return &diag.Error{Kind: diag.Interrupted}
	case diagnostics(err) != nil:
		err = p.whyTestBroken(r, diagnostics(err)[0])
	case obstacle != nil:
		err = obstacle
	case failure != nil:
		err = p.crashed(failure)
	case checked.Stmts == nil && goTests == nil:
		p.card.Abandon()
		return nil
	default:
		p.card.Ended(result.Values)
	}
	if whole, named := p.card.CloseCell(err); named && whole.Status != verdict.Passed {
		if crash, ok := errors.AsType[*verdict.Crash](err); ok && crash.OutOfSteps {
			return crash
		}
		return errors.New(whole.Message)
	}
	return nil
}

// crashed describes the failure of code that a check ran. A person must judge
// code that ran out of steps, since it may be slow and right.
func (p *core) crashed(failure *diag.Error) *verdict.Crash {
	crash := p.describe(failure)
	if crash.OutOfSteps {
		p.card.Review(outOfSteps(p.test.id))
	}
	return crash
}

func outOfSteps(test string) string {
	return "code ran out of steps in the test " + cmp.Or(test, "cell") + ". It may never end, or only be slow, so it is listed for review"
}

func (p *core) checkStarting(id string) *verdict.Obstacle {
	p.seedChoices(id)
	p.stderr.Store(nil)
	p.noteFindings()
	p.files.private.Restore()
	if obstacle := p.user.checkStarting(id); obstacle != nil {
		return obstacle
	}
	return p.admit(p.test.mentions.of(id))
}

func (p *core) checkFinished(c verdict.Check) {
	c.Message = p.withHint(c.Message)
	if tail := p.stderr.Swap(nil); c.Status == verdict.Failed || c.Status == verdict.Partial {
		c.Message += tail.note()
	}
	p.test.checks = append(p.test.checks, c)
	p.user.checkFinished(c)
}

// testSteps leaves room in a cell's budget for each of its checks to use up its own.
func (p *core) testSteps(test string, checked *session.Checked) int64 {
	const inALoop = 100 // the checks that one call with a computed id may stand for
	steps := p.card.Rules.Steps(test)
	if checked.Stmts == nil {
		return steps
	}
	for _, d := range slices.DeleteFunc(p.session().Reach(checked.Stmts), func(d *session.Decl) bool { return d.Kind == session.Var }) {
		for _, call := range checkCalls(d.Info, d.Node) {
			if call.id == "" {
				steps += inALoop * p.card.Rules.Steps(test)
			}
			steps += p.card.Rules.Steps(call.id, test)
		}
	}
	return steps
}
