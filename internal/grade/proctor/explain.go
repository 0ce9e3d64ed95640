package proctor

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// describe tells of a failure by the student's own lines, so that no hidden test shows.
func (p *core) describe(failure *diag.Error) *verdict.Crash {
	const maxFrames = 3
	var places []string
	for _, frame := range failure.Trace {
		if place := frame.String(); p.studentCells[frame.Cell] && len(places) < maxFrames && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	crash := &verdict.Crash{
		Message:     strings.TrimSuffix(string(failure.Kind)+": "+failure.Message, ": "),
		Where:       strings.Join(places, "; called from "),
		Exited:      failure.Kind == diag.Exit,
		Interrupted: failure.Kind == diag.Interrupted,
	}
	if thrown, ok := errors.AsType[*machine.Panic](failure); ok {
		crash.Value = thrown.Value
	}
	steps, outOfSteps := errors.AsType[*machine.StepLimit](failure)
	draws, outOfDraws := crash.Value.(tooManyDraws)
	switch {
	case outOfSteps:
		crash.OutOfSteps, crash.Message = true, "it used up its steps: the limit is "+withCommas(steps.Limit)
		if crash.Where != "" {
			crash.Where = "the busiest line is " + crash.Where
		}
	case outOfDraws:
		crash.OutOfSteps, crash.Message = true, draws.Error()
	case crash.IsStub():
		crash.Message = verdict.Unanswered
	default:
		p.noteHint(crash.Message, failure.Hint)
	}
	return crash
}

// explainPanic adds a hint to the panics that only an assignment has.
func explainPanic(failure *diag.Error) {
	thrown, ok := errors.AsType[*machine.Panic](failure)
	if !ok {
		return
	}
	if _, ok := thrown.Value.(tooManyDraws); ok {
		failure.Hint = "a loop around this line may never end: print the values that its condition rests on, and see whether it can ever become false with the data that it is given"
	} else if thrown.Value == verdict.Unanswered {
		failure.Hint = "this panic holds the place of your answer: delete its line when you write yours"
	}
}

func withCommas(n int64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}

func (p *core) whyStopped(cell string, failure *diag.Error) string {
	return cell + " did not finish: " + p.describe(failure).Error()
}

func (p *core) whyNotCompiled(d diag.Diagnostic) string {
	if why := p.broken[p.missingName(d)]; why != "" && !d.MayBeLocal {
		return why
	}
	why := fmt.Sprintf("%s does not compile: line %d: %s", d.Cell, d.Line, d.Message)
	p.noteHint(why, d.Hint)
	return why
}

var libraryCall = regexp.MustCompile(`\b([a-z]\w*)\.([A-Z]\w*)[(?]`)

// dropForbiddenHints removes the hints that would lead an answer to a function which the assignment does not allow.
func (p *core) dropForbiddenHints(ds []diag.Diagnostic) {
	for i, d := range ds {
		if slices.ContainsFunc(libraryCall.FindAllStringSubmatch(d.Hint, -1), func(m []string) bool { return !p.card.Rules.Permits(m[1], m[2]) }) {
			ds[i].Hint = ""
		}
	}
}

// noteHint keeps the hint that a plain cell would show under an error, for a check that quotes the error.
func (p *core) noteHint(errorText, hint string) {
	const maxHints = 1000
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.hints) == maxHints {
		clear(p.hints)
	}
	if hint != "" {
		p.hints[errorText] = hint
	}
}

// withHint adds the hint for the error that a message quotes, unless it names a cause already.
func (p *core) withHint(message string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	quoted := ""
	for text := range p.hints {
		if text > quoted && strings.Contains(message, text) {
			quoted = text
		}
	}
	if quoted == "" || strings.Contains(message, verdict.LikelyCause) {
		return message
	}
	return message + "\nhint: " + p.hints[quoted]
}
