package proctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/show/output"
)

// runStudent runs an answer or a cell that the student added, and returns the
// names that it declared or wrote.
func (p *core) runStudent(ctx context.Context, r Request, c session.Cell) (written []string, err error) {
	p.studentCells[c.Name] = true
	isAnswer := r.Role == assignment.Answer
	if isAnswer {
		c.Steps = p.answerSteps(r)
		p.withdrawUnasked(assignment.Declared(c.Code))
	}
	c.Code, c.SkipMain = p.skipMistakes(r, c), p.asksForMain()
	p.screen().ForgetPlots()
	delete(p.failed, r.ID)
	p.forgetFailure(cellKey(r, c))

	linesRun := 0 // above the part of the cell that ran last
	written, err = p.record(ctx, r, c, func(ctx context.Context, c session.Cell) error {
		return p.user.runParts(ctx, c, func(ctx context.Context, part session.Cell) error {
			linesRun = strings.Count(part.Code, "\n") - strings.Count(strings.TrimLeft(part.Code, " \t\r\n"), "\n")
			if isAnswer || part.Refuse != nil {
				if err := checkGraded(p.session(), part); err != nil {
					return err
				}
			}
			return p.worker.Run(ctx, part)
		})
	})
	if isAnswer {
		p.dropForbiddenHints(diagnostics(err))
	}
	if ds := diagnostics(err); ds != nil {
		c.Code = magic.Blank(c.Code, 0, lineStart(c.Code, linesRun+1))
		p.uncompiled[c.Name] = p.whyNotCompiled(ds[0])
		p.noteFailure(r, c, p.uncompiled[c.Name], strings.TrimPrefix(ds[0].Message, "undefined: "))
		p.markBroken(r.Header, assignment.Declared(c.Code), written, p.uncompiled[c.Name])
		// A refused line costs only itself, since a notebook would have run the others.
		onlyRefused := !slices.ContainsFunc(ds, func(d diag.Diagnostic) bool { return !d.Refused })
		if isAnswer || onlyRefused {
			if c.Code = compilablePart(p.session(), c, r.Mixed || onlyRefused); strings.TrimSpace(c.Code) != "" {
				more, _ := p.record(ctx, r, c, p.worker.Run) // the first error is the one to show
				written = append(written, more...)
			}
		}
	}
	if failure := runFailure(err); failure != nil && isAnswer {
		p.failed[r.ID] = p.whyStopped(c.Name, failure)
		p.noteFailure(r, c, p.failed[r.ID], "")
	}
	if err == nil && isAnswer {
		p.markLeftovers(r.ID, c)
	}
	p.keepPlots(r.ID, p.screen().Plots())
	return written, err
}

// withdrawUnasked takes what an answer declares for what was asked of it, if no set-up has said.
func (p *core) withdrawUnasked(declared []string) {
	for _, name := range declared {
		if p.awaitsRules() && session.Predeclared[name] != "" && p.track().Lookup(name) == nil {
			p.session().Withdraw(name)
		}
	}
}

// skipMistakes makes a comment, with a warning, of each line that starts with %
// and is no magic. A MATLAB comment must not cost the code around it.
func (p *core) skipMistakes(r Request, c session.Cell) string {
	code, mistakes := p.worker.Magics().SkipMistakes(c, r.Role == assignment.Answer)
	for _, d := range mistakes {
		d.Message = "this line is skipped: " + d.Message
		fmt.Fprintln(p.worker.Env().Stderr, "warning: "+d.Text())
	}
	return code
}

// answerSteps gives a cell that holds several answers the budgets of all.
func (p *core) answerSteps(r Request) int64 {
	steps := p.card.Rules.Steps(r.ID)
	for id := range p.card.Rules.Defines {
		if r.Mixed && id != r.ID {
			steps += p.card.Rules.Steps(id)
		}
	}
	return steps
}

// shownPlots are the figures of one run of a cell. The answer is empty for an added cell.
type shownPlots struct {
	answer string
	plots  []output.Plot
	run    *provenance.Run
}

func (p *core) keepPlots(answer string, plots []output.Plot) {
	const maxCells = 100
	if answer != "" {
		p.plots = slices.DeleteFunc(p.plots, func(s shownPlots) bool { return s.answer == answer })
	}
	if len(plots) > 0 && len(p.runs) > 0 {
		p.plots = append(p.plots, shownPlots{answer, plots, p.runs[len(p.runs)-1]})
	}
	if oldest := slices.IndexFunc(p.plots, func(s shownPlots) bool { return s.answer == "" }); len(p.plots) > maxCells && oldest >= 0 {
		p.plots = slices.Delete(p.plots, oldest, oldest+1)
	}
}
