package script

import (
	"context"
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/script/syntax"
)

// A checker turns statements into steps. Its methods panic with a *syntax.Error
// to abandon a statement, and with a *diag.Error to abandon the script.
type checker struct {
	*program
	ctx context.Context
	files
	settings
	loop       []binding
	strategies map[string]shooter
	mistakes   []*syntax.Error
	unrolled   int
	shown      int               // steps that show something
	previous   *step             // the last of them
	sweeps     int               // loops begun so far
	usedSweeps map[int]bool      // those whose variable has been used
	endedLoops map[string]bool   // the variables of those that are over
	played     map[string]goName // the user's code that the innermost open loop has run, by key
	keptGames  int               // in the records so far
	valid      map[string]error  // what became of checking some rules, or boards against them
	idle       []syntax.Word     // the settings that no statement has used yet
	gapped     bool              // a mistake left a result out, so that missing it is no news
	unsettled  bool              // a setting was refused, so that the rules are not the user's
	claiming   bool              // an expect is being checked, so results can be read
}

func check(ctx context.Context, p *program, dir string, statements []syntax.Statement) (err error) {
	c := &checker{program: p, ctx: ctx, files: files{dir: dir}, strategies: map[string]shooter{}, valid: map[string]error{}}
	c.usedSweeps, c.endedLoops, c.played = map[int]bool{}, map[string]bool{}, map[string]goName{}
	c.boards = builtInPlacers()["uniform"]
	if p.seed != nil {
		c.setSeed(syntax.Pos{}, *p.seed)
	}
	defer func() {
		if r := recover(); r != nil {
			failure, ok := r.(*diag.Error)
			if !ok {
				panic(r)
			}
			err = failure
		}
	}()
	if c.block(statements); len(c.mistakes) > 0 {
		return p.refusal(c.mistakes...)
	}
	if len(c.idle) > 0 {
		c.remarkIdle("script", nil)
	} else if c.shown == 0 && len(c.strategies) == 0 {
		c.remark(syntax.Pos{}, "This script has nothing to show. Try: compare hunt, density")
	}
	return nil
}

func (c *checker) noteIdle(setting syntax.Word) {
	if len(c.idle) < syntax.MaxErrors && !slices.Contains(c.idle, setting) {
		c.idle = append(c.idle, setting)
	}
}

// remarkIdle points out the unused settings at the end of a scope, but for those made before it.
func (c *checker) remarkIdle(scope string, before []syntax.Word) {
	var left []syntax.Word
	for _, w := range c.idle {
		if slices.Contains(before, w) {
			left = append(left, w)
		} else {
			c.remark(w.Pos, fmt.Sprintf("On line %d, %s changes nothing: it applies only to later statements of the same %s.", w.Line, w.Key(), scope))
		}
	}
	c.idle = left
}

func (c *checker) fail(at interface{ Position() syntax.Pos }, hint, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if len(c.loop) > 0 {
		message = "with " + describe(c.loop) + ": " + message
	}
	panic(&syntax.Error{Pos: at.Position(), Message: message, Hint: hint})
}

// abort is like fail, but ends the whole check: going on would take long or find nothing new.
func (c *checker) abort(at syntax.Pos, format string, args ...any) {
	panic(c.refusal(append(c.mistakes, &syntax.Error{Pos: at, Message: fmt.Sprintf(format, args...)})...))
}

// skip abandons a statement, with no message, when its error follows from one already reported.
func (c *checker) skip() { panic(&syntax.Error{}) }

func (c *checker) block(statements []syntax.Statement) {
	for _, s := range statements {
		c.count(s.Position())
		c.checkRecovering(s)
	}
}

func (c *checker) count(at syntax.Pos) {
	if c.ctx.Err() != nil {
		panic(c.stopped(diag.Interrupted, "", at))
	}
	if c.unrolled++; c.unrolled > maxUnrolled {
		c.abort(at, "the loops come to more than the limit of %d statements", maxUnrolled)
	}
}

func (c *checker) checkRecovering(s syntax.Statement) {
	defer func() {
		r := recover()
		if r == nil {
			return
		}
		mistake, ok := r.(*syntax.Error)
		if !ok {
			panic(r)
		}
		switch s.(type) {
		case syntax.Numbers, syntax.Choice:
			c.unsettled = true
		case syntax.Expect, syntax.Beats, syntax.Plot:
		default:
			c.gapped = true
		}
		// A loop meets the same mistake in each turn.
		if mistake.Line > 0 && !slices.ContainsFunc(c.mistakes, func(m *syntax.Error) bool { return m.Pos == mistake.Pos }) {
			if c.mistakes = append(c.mistakes, mistake); len(c.mistakes) == syntax.MaxErrors {
				panic(c.refusal(c.mistakes...))
			}
		}
	}()
	c.statement(s)
}

func (c *checker) statement(s syntax.Statement) {
	switch s := s.(type) {
	case syntax.Numbers:
		c.numbers(s)
	case syntax.Choice:
		c.choice(s)
	case syntax.Load:
		for _, file := range s.Files {
			c.unit(file).open = true
		}
	case syntax.Strategy:
		c.strategy(s)
	case syntax.Compare:
		c.compare(s)
	case syntax.Heatmap:
		c.heatmap(s)
	case syntax.Replay:
		c.replay(s)
	case syntax.Duel:
		c.duel(s)
	case syntax.Exploit:
		c.exploit(s)
	case syntax.Equilibrium:
		c.equilibrium(s)
	case syntax.Plot:
		c.plot(s)
	case syntax.Expect:
		c.expect(s)
	case syntax.Beats:
		c.beats(s)
	case syntax.Keep:
		c.keep(s)
	case syntax.For:
		c.sweep(s)
	}
}
