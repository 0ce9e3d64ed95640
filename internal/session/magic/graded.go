package magic

import (
	"context"
	"slices"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/session"
)

// SkipMistakes returns a cell's code with a Go comment made of each line that starts
// with a percent sign and is no magic, as MATLAB's comments do, and of %reset in an answer.
// It says what is wrong with each.
func (t *Table) SkipMistakes(cell session.Cell, isAnswer bool) (code string, mistakes []diag.Diagnostic) {
	code, e := cell.Code, &execution{cell: cell}
	for _, p := range split(cell.Code) {
		mistake := t.mistake(e.call(p))
		if mistake == nil && isAnswer && p.name == "%reset" {
			mistake = e.call(p).refuse("in an answer, %reset would forget the set-up and your other answers", "delete it")
		}
		if mistake != nil {
			at := p.start + len(code) - len(cell.Code)
			code, mistakes = code[:at]+"//"+code[at+1:], append(mistakes, mistake.Diagnostics...)
		}
	}
	return code, mistakes
}

// RunGo runs a cell's Go in the pieces that [Table.Run] cuts it into, and none of
// its magics. It returns the places of those that would have reached outside.
func (t *Table) RunGo(ctx context.Context, cell session.Cell, run Runner) (skipped []diag.Place, err error) {
	cell.Code = withoutSections(cell.Code)
	parts, e := split(cell.Code), &execution{cell: cell}
	if !slices.ContainsFunc(parts, part.isMagic) {
		return nil, run(ctx, cell)
	}
	for _, p := range parts {
		var more []diag.Place
		switch c, m := e.call(p), t.find(p.name); {
		case !p.isMagic():
			err = run(ctx, c.goCell())
		case takesGo(p.name):
			more, err = t.RunGo(ctx, c.goCell(), run)
		case m == nil || m.Outside:
			more = []diag.Place{c.place()}
		}
		if skipped = append(skipped, more...); err != nil {
			break
		}
	}
	return skipped, err
}
