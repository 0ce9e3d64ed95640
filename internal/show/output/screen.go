package output

import (
	"io"
	"os"
	"sync"

	"github.com/salvo-notebook/salvo/internal/host"
)

// A Screen is where an environment shows things: a sink, and the figures that
// wait to be shown on it. It is safe for concurrent use.
type Screen struct {
	Sink
	textOnly bool

	mu       sync.Mutex
	waiting  []Figure
	dropped  int      // from waiting, for want of room
	widgets  []Figure // they wait too
	discards int      // calls of Discard
	drawn    int      // calls of Shown
	plots    []Plot
}

// NewScreen returns a screen that sends to sink. textOnly says that nobody will
// see any form but plain text, which saves drawing pictures.
func NewScreen(sink Sink, textOnly bool) *Screen { return &Screen{Sink: sink, textOnly: textOnly} }

// Show shows a bundle that will not be updated.
func (s *Screen) Show(b Bundle) { s.Display(b, "") }

// console is the screen of a plain Go program.
var console = sync.OnceValue(func() *Screen { return NewScreen(NewTerminal(os.Stdout, os.Stderr), true) })

// Of returns an environment's screen. By default it prints text to standard output.
func Of(env *host.Env) *Screen {
	if s, ok := env.Output.(*Screen); ok {
		return s
	}
	return console()
}

// Current returns the calling goroutine's screen.
func Current() *Screen { return Of(host.Current()) }

// Display shows a bundle on the current screen.
func Display(b Bundle) { Current().Show(b) }

// TextOnly reports whether plain text is all that the current screen needs.
func TextOnly() bool { return Current().textOnly }

// Muted returns a copy of env that drops all that is printed or shown.
func Muted(env *host.Env) *host.Env {
	muted := *env
	muted.Stdout, muted.Stderr, muted.Output, muted.Games.Progress = io.Discard, io.Discard, NewScreen(discard{}, true), nil
	return &muted
}
