// Package diag holds what a session has to say about a cell: errors,
// warnings and traces. They are plain data, so that they can cross a process
// boundary as JSON, and they can print themselves.
package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Place is a point in a cell or file. Line and Column count from 1, and are
// 0 when unknown.
type Place struct {
	Cell   string `json:"cell,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"` // in bytes of Source
	Source string `json:"source,omitempty"` // the text of the line
}

// String gives "cell 3, line 2".
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.Cell
	case p.Cell == "":
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("%s, line %d", p.Cell, p.Line)
}

// A Diagnostic is one compile error or warning.
type Diagnostic struct {
	Place
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	// Missing is the name that is undefined or stale, if that is the trouble.
	Missing string `json:"missing,omitempty"`
	// MayBeLocal says that a cell which did not compile declares the missing name, but
	// that the function which uses it may mean a variable of its own.
	MayBeLocal bool `json:"-"`
	// Refused says that the code is sound, but uses something that its cell may not.
	Refused bool `json:"-"`
}

// HintsOnce returns a copy of ds in which no hint is repeated. Neighbours share theirs, after the last of them.
func HintsOnce(ds []Diagnostic) []Diagnostic {
	ds, given := slices.Clone(ds), map[string]bool{}
	for i, d := range ds {
		if given[d.Hint] || i+1 < len(ds) && ds[i+1].Hint == d.Hint {
			ds[i].Hint = ""
		} else {
			given[d.Hint] = true
		}
	}
	return ds
}

// A Frame is one call in a trace.
type Frame struct {
	Place
	Func    string `json:"func,omitempty"`    // empty for a cell's own statements
	Repeats int    `json:"repeats,omitempty"` // further identical calls, left out
	Omitted int    `json:"omitted,omitempty"` // other calls left out after this one
}

// Kind says what stopped a cell. It serves as Jupyter's error name.
type Kind string

// The kinds of Error.
const (
	Compile     Kind = "compile error"
	Panic       Kind = "panic"
	Exit        Kind = "exit"
	Interrupted Kind = "interrupted"
	StepLimit   Kind = "step limit"
	Overflow    Kind = "stack overflow"
	Deadlock    Kind = "deadlock"
	Stale       Kind = "stale code"
	Fault       Kind = "fault in salvo"
)

// An Error says why a cell did not compile or did not finish.
type Error struct {
	Kind        Kind         `json:"kind"`
	Message     string       `json:"message"`
	Hint        string       `json:"hint,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"` // of a Compile error; Message is the first one's
	Trace       []Frame      `json:"trace,omitempty"`       // innermost first
	ExitCode    int          `json:"exit_code,omitempty"`
	Cause       error        `json:"-"` // the machine's own error, if any
}

// Refusal makes a Compile error of one or more diagnostics.
func Refusal(ds ...Diagnostic) *Error {
	return &Error{Kind: Compile, Message: ds[0].Message, Diagnostics: ds}
}

// Unwrap returns the machine's own error, if any.
func (e *Error) Unwrap() error { return e.Cause }

// Error gives the place and the cause; Text has the rest.
func (e *Error) Error() string {
	var where Place
	if len(e.Diagnostics) > 0 {
		where = e.Diagnostics[0].Place
	} else if len(e.Trace) > 0 {
		where = e.Trace[0].Place
	}
	if e.Kind == Compile {
		return prefixed(where.String(), e.Message)
	}
	return prefixed(where.String(), e.headline())
}

func (e *Error) headline() string { return prefixed(string(e.Kind), e.Message) }

func prefixed(prefix, text string) string {
	if prefix == "" || text == "" {
		return prefix + text
	}
	return prefix + ": " + text
}

// Text is the whole report as plain text, with no final newline.
func (e *Error) Text() string {
	var parts []string
	if e.Kind == Compile {
		for _, d := range HintsOnce(e.Diagnostics) {
			parts = append(parts, d.Text())
		}
	} else {
		parts = append(parts, e.headline())
	}
	for _, f := range e.Trace {
		parts = append(parts, f.text())
	}
	if e.Hint != "" {
		parts = append(parts, "hint: "+e.Hint)
	}
	return strings.Join(parts, "\n")
}

// String gives the place and the message on one line.
func (d Diagnostic) String() string { return prefixed(d.Place.String(), d.Message) }

// Text shows the line, with a caret and the message under it, then the hint.
func (d Diagnostic) Text() string {
	text := d.String()
	if d.Source != "" {
		line, indent := excerpt(d.Source, d.Column)
		message := strings.ReplaceAll(d.Message, "\n\t", "\n      "+indent)
		text = fmt.Sprintf("%s:\n    %s\n    %s^ %s", d.Place, line, indent, message)
	}
	if d.Hint != "" {
		text += "\nhint: " + d.Hint
	}
	return text
}

func (f Frame) text() string {
	text := "  at " + f.String()
	if f.Func != "" {
		text += ", in " + f.Func
	}
	if f.Repeats == 1 {
		text += " (and once more)"
	} else if f.Repeats > 1 {
		text += fmt.Sprintf(" (and %s more times)", count(f.Repeats))
	}
	if f.Source != "" {
		line, _ := excerpt(f.Source, 0)
		text += "\n      " + line
	}
	if f.Omitted > 0 {
		text += fmt.Sprintf("\n  ... %s more calls", count(f.Omitted))
	}
	return text
}

// count is vague about a large number of calls, because a very long trace arrives already cut.
func count(calls int) string {
	if calls >= 100 {
		return "many"
	}
	return strconv.Itoa(calls)
}
