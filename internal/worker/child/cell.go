package child

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/show/render"
	"github.com/salvo-notebook/salvo/internal/worker/link"
)

func (w *Worker) handleCells() {
	handleRun(w, link.Execute, func(ctx context.Context, source link.Source) error {
		w.widgets.BeginCell(source.ID, source.Deleted, source.Widgets)
		defer w.widgets.EndCell()
		defer w.onRun()()
		cell := cellOf(source)
		if w.debugger != nil {
			cell.Typed = cell.Code
		}
		return w.execute(ctx, cell)
	})
	handleRun(w, link.Program, func(ctx context.Context, source link.Source) error {
		os.Args = append([]string{source.Name}, source.Args...)
		var more []session.Cell
		for _, file := range source.More {
			more = append(more, cellOf(file))
		}
		return w.showFigures(ctx, w.session.RunProgram(ctx, cellOf(source), more...))
	})
	Handle(w, link.Evaluate, func(ctx context.Context, source link.Source) (link.Value, error) {
		var shown output.Bundle
		value, err := w.session.Eval(ctx, source.Code)
		if err == nil {
			err = w.Guard(ctx, func() { shown = render.Value(value) })
		}
		if err != nil {
			return link.Value{Failure: link.Failure(err)}, nil
		}
		return link.Value{Data: shown.Data}, nil
	})
	Handle(w, link.Restore, w.restore)
}

// handleRun adds a call that runs the user's code, and whose reply is its failure.
func handleRun[Args any](w *Worker, name string, run func(context.Context, Args) error) {
	Handle(w, name, func(ctx context.Context, args Args) (*diag.Error, error) {
		if err := w.openStreams(); err != nil {
			return nil, err
		}
		if w.stdin != nil {
			stop, err := w.stdin.Watch()
			if err != nil {
				return nil, err
			}
			defer stop()
		}
		defer w.progress.End()
		w.env.Notes.Forget()
		return link.Failure(run(ctx, args)), nil
	})
}

// RunWithMagics runs a cell that may hold magics, and gives its Go to run, by default [Worker.Run].
func (w *Worker) RunWithMagics(ctx context.Context, cell session.Cell, run magic.Runner) error {
	if run == nil {
		run = w.Run
	}
	return w.magics.Run(ctx, cell, run)
}

// Run runs a cell of Go, and shows its warnings, its last value and the figures that it left unshown.
func (w *Worker) Run(ctx context.Context, cell session.Cell) error {
	result, err := w.session.Run(ctx, cell)
	for _, warning := range result.Warnings {
		w.note("warning: " + warning.Text())
	}
	for _, note := range result.Notes {
		w.note("note: " + note)
	}
	if err == nil {
		err = w.Show(ctx, result.Values...)
	}
	return w.showFigures(ctx, err)
}

// showFigures ends a run that gave err. Figures made before a panic are still worth seeing.
func (w *Worker) showFigures(ctx context.Context, err error) error {
	defer w.screen().Discard() // what an interrupt left
	if ctx.Err() != nil {
		return err
	}
	if drawing := w.Guard(ctx, w.screen().Flush); err == nil {
		return drawing
	}
	return err
}

// Show shows values as the cell's result.
func (w *Worker) Show(ctx context.Context, values ...any) error {
	if len(values) == 0 {
		return nil
	}
	bundles := make([]output.Bundle, len(values))
	err := w.Guard(ctx, func() { // drawing calls the user's String methods
		w.screen().DrawResult(func() {
			for i, v := range values {
				bundles[i] = render.Value(v)
			}
		})
	})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(bundles, func(b output.Bundle) bool { return len(b.Data) > 1 || strings.Contains(b.Text(), "\n") }) {
		words := make([]string, len(bundles))
		for i, b := range bundles {
			words[i] = b.Text()
		}
		bundles = []output.Bundle{output.Text(strings.Join(words, " "))}
	}
	for _, b := range bundles[:len(bundles)-1] {
		w.screen().Show(b)
	}
	w.Result(bundles[len(bundles)-1])
	return nil
}

// cellOf keeps code on the lines that it has in its file.
func cellOf(source link.Source) session.Cell {
	return session.Cell{Name: source.Name, Code: strings.Repeat("\n", source.Line) + source.Code, ID: source.ID, Deleted: source.Deleted}
}
