package batch

import (
	"fmt"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/worker/link"
)

// What the feedback keeps, in bytes, and the most that one cell may write at all.
const (
	maxCode             = 50_000
	maxCellText         = 10_000
	maxCellOutput       = 300_000
	maxSubmissionOutput = 800_000
	maxWritten          = 512 << 20
)

// Each print is a system call, so short lines would take many minutes to reach maxWritten.
const maxLines = 10_000_000

// A capture keeps the start of what a cell prints and shows.
type capture struct {
	cell             notebook.Cell
	recorder         notebook.Recorder
	room             int
	kept, text, seen int
	lines            int
	cut              bool
}

func newCapture(room int) *capture {
	c := &capture{room: min(room, maxCellOutput)}
	c.recorder.Start(&c.cell, 0)
	return c
}

// take fails once the cell has written too much to let it go on.
func (c *capture) take(e link.Event) error {
	size := len(e.Text) + sizeOf(e.Bundle)
	if c.seen += size; c.seen > maxWritten {
		return fmt.Errorf("it was stopped after %d MiB of output", maxWritten>>20)
	}
	if e.Kind == link.Stdout || e.Kind == link.Stderr {
		if c.lines += strings.Count(e.Text, "\n"); c.lines > maxLines {
			return fmt.Errorf("it was stopped after %d million lines of output", maxLines/1_000_000)
		}
		text := e.Text[:min(size, max(min(maxCellText-c.text, c.room-c.kept), 0))]
		if c.cut = c.cut || len(text) < size; text != "" {
			c.recorder.Stream(string(e.Kind), text)
		}
		c.text, c.kept = c.text+len(text), c.kept+len(text)
		return nil
	}
	if e.Bundle.IsProgress() || e.Kind != link.Display && e.Kind != link.Result {
		return nil // progress and redrawing depend on the clock
	}
	const markup = 100
	if c.kept+size+markup > c.room {
		c.cut = true
		return nil
	}
	c.kept += size + markup
	c.recorder.Display(e.Bundle, "")
	return nil
}

func sizeOf(b output.Bundle) (size int) {
	for _, form := range b.Data {
		text, ok := form.(string)
		if !ok {
			text = fmt.Sprint(form)
		}
		size += len(text)
	}
	return size
}

func (c *capture) outputs(failure *diag.Error) []notebook.Output {
	if c.cut {
		c.recorder.Display(output.Text("… (the rest of the output was cut)"), "")
	}
	if failure != nil {
		c.recorder.Error(string(failure.Kind), clip(failure.Message, maxCellText), strings.Split(clip(failure.Text(), maxCellText), "\n"))
	}
	return c.cell.Outputs
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "… (cut)"
}

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
