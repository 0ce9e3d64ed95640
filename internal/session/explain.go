package session

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/diag/hint"
	"github.com/salvo-notebook/salvo/internal/engine/lower"
	"github.com/salvo-notebook/salvo/internal/engine/machine"
)

// maxFrames is the length of a trace, once repeats are folded. A longer one keeps both ends.
const maxFrames = 20

// Explain turns an error of machine.Run into a report with the cells' lines.
func (s *Session) Explain(err error) *diag.Error {
	if err == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.explain(err)
}

// explain also looks for lines in sources that the session does not hold.
func (s *Session) explain(err error, more ...*source) *diag.Error {
	if explained, ok := errors.AsType[*diag.Error](err); ok {
		return explained
	}
	if refusal, ok := errors.AsType[*lower.Refusal](err); ok {
		place := placeIn(s.sources(more), refusal.Pos.Filename, refusal.Pos.Line)
		place.Column = refusal.Pos.Column
		return diag.Refusal(diag.Diagnostic{Place: place, Message: refusal.Reason})
	}
	var e *diag.Error
	var trace []machine.Site
	switch err := err.(type) {
	case *machine.Panic:
		e, trace = &diag.Error{Kind: diag.Panic, Message: Plain(err.Text)}, err.Trace
	case *machine.Exit:
		e = &diag.Error{Kind: diag.Exit, Message: fmt.Sprintf("status %d", err.Code), ExitCode: err.Code}
	case *machine.Interrupted:
		e, trace = &diag.Error{Kind: diag.Interrupted}, err.Trace
	case *machine.StepLimit:
		e, trace = &diag.Error{Kind: diag.StepLimit, Message: fmt.Sprintf("it used up its %d steps", err.Limit), Hint: "the first line above is the busiest: a loop there may never end, or may only be slow"}, err.Busiest
	case *machine.Overflow:
		e, trace = &diag.Error{Kind: diag.Overflow, Message: "too many calls inside one another", Hint: "a function that calls itself needs a case in which it does not"}, err.Trace
		if len(trace) > 0 && printingMethod.MatchString(trace[0].Func) {
			e.Hint = "fmt calls this method to print the value, so the method must not print the value itself: print its fields, or convert it first, as in int(x)"
		}
	case *machine.Deadlock:
		e, trace = &diag.Error{Kind: diag.Deadlock, Message: "all goroutines are asleep", Hint: "every goroutine is waiting for a channel or a lock, so none is left to wake the others"}, err.Trace
	case *machine.Stale:
		e, trace = &diag.Error{Kind: diag.Stale, Message: Plain(err.Reason), Hint: "run the cells that declare and store this code again"}, err.Trace
	case *machine.NoCode:
		e, trace = &diag.Error{Kind: diag.Fault, Message: err.Error(), Hint: hint.NeedsCompiler}, err.Trace
	default:
		e = fault(Plain(err.Error()))
	}
	e.Cause, e.Trace = err, frames(trace, s.sources(more))
	if e.Kind == diag.Panic {
		line := ""
		if len(e.Trace) > 0 {
			line = e.Trace[0].Source
		}
		e.Hint = hint.Panic(e.Message, line)
	}
	return e
}

// sources returns the text that a trace can show, by file name.
func (s *Session) sources(more []*source) map[string]*source {
	sources := map[string]*source{}
	add := func(list ...*source) {
		for _, src := range list {
			if src != nil {
				sources[src.file.Name()] = src
			}
		}
	}
	add(more...)
	add(s.archive.recent[:]...)
	for _, d := range s.table.decls.Scan {
		add(d.src)
	}
	for _, p := range s.locals {
		add(p.sources...)
	}
	return sources
}

func placeIn(sources map[string]*source, file string, line int) diag.Place {
	if src := sources[file]; src != nil {
		return src.line(line)
	}
	return diag.Place{Cell: Plain(file), Line: line}
}

// frames keeps the sites in the user's code, and folds recursion.
func frames(trace []machine.Site, sources map[string]*source) []diag.Frame {
	var frames []diag.Frame
	for _, site := range trace {
		if Plain(site.File) == site.File { // the interpreted part of the library
			continue
		}
		frame := diag.Frame{Place: placeIn(sources, site.File, site.Line), Func: funcTitle(site.Func)}
		if last := len(frames) - 1; last >= 0 && frames[last].Place == frame.Place && frames[last].Func == frame.Func {
			frames[last].Repeats++
		} else {
			frames = append(frames, frame)
		}
	}
	if extra := len(frames) - maxFrames; extra > 0 {
		frames[maxFrames/2-1].Omitted = extra
		frames = slices.Delete(frames, maxFrames/2, maxFrames/2+extra)
	}
	return frames
}

var (
	literalSuffix = regexp.MustCompile(`(\$[0-9]+|\.func[0-9.]+)+$`)
	funcDressing  = strings.NewReplacer("(", "", ")", "", "*", "", mainPath+".", "", "./", "")
)

// funcTitle gives a function's name as the user wrote it, and "" for a cell's statements.
func funcTitle(name string) string {
	outer := literalSuffix.ReplaceAllString(name, "")
	title := Plain(funcDressing.Replace(outer))
	if strings.Contains(outer, cellFuncName) {
		title = ""
	}
	switch {
	case outer == name:
		return title
	case title == "":
		return "a function literal"
	}
	return "a function literal in " + title
}

var printingMethod = regexp.MustCompile(`\.(String|Error|Format|GoString)$`)
