package check

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// Console runs f with that standard input, and returns what it printed to
// standard output. The input comes a line at a time, as from a terminal, and then
// ends. os.Exit and log.Fatal end only f. Printing more than 8 MiB fails the check.
// Standard error is left out, but a failure quotes its last line. To give f
// arguments, assign to os.Args first.
//
// Readers of os.Stdin that were made earlier start afresh. If the check mentions
// the student's main, so do the variables and flags that main uses, as in a new process.
func Console(stdin string, f func()) string {
	c := &console{input: stdin}
	_, crash := running.Try(verdict.Trial{Console: c}, func() {
		defer c.end()
		f()
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	switch printed := c.output.String(); {
	case c.flooded:
		when := ""
		if c.readsAtEnd > 0 {
			when = ", and went on after its input had ended"
		}
		Fail("it printed more than %d MiB%s. The output ends in %q", maxPrinted>>20, when, printed[max(0, len(printed)-100):])
	case crash != nil && !crash.Exited:
		Fail("%v", crash)
	}
	return c.output.String()
}

const maxPrinted = 8 << 20

type console struct {
	mu         sync.Mutex
	input      string
	readsAtEnd int
	output     strings.Builder
	flooded    bool
	ended      bool
}

// end drops later output, as a program's goroutines print nothing once main has returned.
func (c *console) end() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ended = true
}

func (c *console) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.input == "" {
		c.readsAtEnd++
		return 0, io.EOF
	}
	next := c.input[:min(len(p), len(c.input))]
	if end := strings.IndexByte(next, '\n'); end >= 0 {
		next = next[:end+1]
	}
	c.input = c.input[len(next):]
	return copy(p, next), nil
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return len(p), nil
	}
	if room := maxPrinted - c.output.Len(); len(p) > room {
		c.output.Write(p[:room])
		c.flooded = true
		panic(verdict.Stop{Message: "too much output"})
	}
	return c.output.Write(p)
}

// Steps returns the work that f does: its calls and loop turns, and the elements
// that the library, copy, append, make and conversions go through for it. So
// slices.Index counts as the loop that it hides. Joining and comparing strings
// with operators counts nothing. The number is the same on any machine; compare
// it at two sizes of input, since it may change with salvo's version.
func Steps(f func()) int {
	steps, crash := running.Try(verdict.Trial{Work: true}, f)
	if crash != nil {
		Fail("%v", crash)
	}
	return int(steps)
}

// firstDifference describes the first line in which two texts differ.
func firstDifference(got, want string) string {
	const context, width = 30, 100
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	start := strings.LastIndexByte(got[:at], '\n') + 1
	describe := func(text string) string {
		from := max(start, at-context)
		for from > start && !utf8.RuneStart(text[from]) {
			from--
		}
		line, _, ended := strings.Cut(text[from:], "\n")
		shown := fmt.Sprintf("%.*q", width, line)
		if from > start {
			shown = "…" + shown
		}
		switch {
		case start == len(text):
			return "nothing more"
		case len([]rune(line)) > width:
			return shown + "…"
		case !ended && at == len(text) && strings.HasPrefix(got[at:]+want[at:], "\n"):
			return shown + ", with no newline at its end"
		}
		return shown
	}
	return fmt.Sprintf("differs at line %d:\n  expected %s\n  got      %s", strings.Count(got[:at], "\n")+1, describe(want), describe(got))
}
