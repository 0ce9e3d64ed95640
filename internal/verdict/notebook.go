package verdict

import (
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/salvo-notebook/salvo/internal/show/output"
)

// Unanswered is the value that a stub panics with. Handouts hold it as a literal,
// so it is part of their format and cannot change.
const Unanswered = "not answered yet"

// A Notebook runs the student's code for checks and answers questions about it.
// A library function is named "battleship.GetLimits", "battleship.Board.Set" or
// "math/rand.Intn", and one of the notebook's by its bare name.
type Notebook interface {
	// Try runs f within a budget and gives the steps taken. The error is a *Crash.
	Try(t Trial, f func()) (steps int64, err error)
	// Value gives what a name holds. The error is an *Obstacle. The caveat says
	// why the value may be incomplete.
	Value(name string) (v reflect.Value, caveat string, err error)
	// Uses reports whether a name's code, or the code that computed it, mentions
	// target, which may also be a whole number.
	Uses(name, target string) bool
	// Loops lists the loops in that code.
	Loops(name string) []Loop
	// CallSites counts the ways through the source from one function to another.
	CallSites(from, to string) int
	// Plots lists the figures that the student's cells showed when last run.
	Plots() []output.Plot
	// History gives what the cells that computed a variable did.
	History(name string) History
	// Rerun computes a variable afresh, always from one seed, in a scratch notebook
	// in which the function called replaced has the given signature and body.
	Rerun(name, replaced, signatureAndBody string) (reflect.Value, error)
}

// A Trial says how to run a function.
type Trial struct {
	Steps int64
	// Watch is told of calls, whose values last only until it returns.
	Watch map[string]func(Call)
	Quiet bool // what it prints is dropped
	// Again, unless nil, may be asked after each return whether to call it once more,
	// with all of the steps. That is much cheaper than another trial.
	Again func() bool
	// Console, unless nil, is its standard input and output.
	Console io.ReadWriter
	// Work adds to the steps that are given what compiled code goes through.
	Work bool
	// Unseen hides it from a debugger, since what it runs is not the code as it was written.
	Unseen bool
}

// A Tester is a [Notebook] that can run the student's own tests.
type Tester interface {
	// RunTests runs those that match a pattern, in a copy in which code replaces the
	// student's. The failure is empty if they pass. The error is an *Obstacle.
	RunTests(pattern, code string, steps int64) (failure string, err error)
}

// A Call is one finished call.
type Call struct{ Args, Results []reflect.Value }

// A Loop is a for statement, a backward goto or a recursive function.
type Loop struct {
	Kind string
	In   string // the function, or "" at a cell's top level
	Line int
	Uses func(target string) bool
}

// A History is what cells did while they ran.
type History struct {
	Draws []Draw            // from every source of random numbers, in order
	Calls map[string][]Call // of the functions below, with pointers followed
	// OtherSets counts the calls of Set that wrote something else than a hit.
	OtherSets int
}

// The functions whose calls a History holds. Of Set it holds those that mark a new hit.
const (
	BoardSet = "battleship.Board.Set"
	Play     = "battleship.Play"
	NewGame  = "battleship.NewGame"
)

// A Draw is a random number: one of N whole numbers from 0 or, when N is 0, a
// fraction. N is Unbounded for a large whole number, which Value then holds
// modulo UnboundedModulus.
type Draw struct {
	N     int32
	Value float64
}

// The coding of a Draw from no stated range.
const (
	Unbounded        = -1
	UnboundedModulus = 1_000_000
)

// A Crash says why code did not finish.
type Crash struct {
	Message     string
	Where       string // the student's own frames, innermost first
	Value       any    // of a panic
	OutOfSteps  bool   // or of random numbers
	Exited      bool   // by os.Exit or its like
	Interrupted bool   // by the user: no verdict may come of it
}

// IsStub reports whether the code stopped at the stub of an answer that has not been written.
func (c *Crash) IsStub() bool { return c.Value == Unanswered }

func (c *Crash) Error() string {
	if c.Where == "" {
		return c.Message
	}
	return c.Message + " (" + c.Where + ")"
}

// An Obstacle says why a name cannot be graded.
type Obstacle struct {
	Status  Status
	Message string
}

func (o *Obstacle) Error() string { return o.Message }

// compiled stands in for the notebook in an ordinary Go program.
type compiled struct{}

var errNoNotebook = errors.New("there is no notebook to look in")

func (compiled) Try(t Trial, f func()) (steps int64, err error) {
	if t.Console != nil || t.Work {
		return 0, &Crash{Message: "this check works only in a notebook"}
	}
	defer func() {
		if v := recover(); v != nil {
			err = &Crash{Message: fmt.Sprint("panic: ", v), Value: v}
		}
	}()
	f()
	return 0, nil
}

func (compiled) Value(name string) (reflect.Value, string, error) {
	return reflect.Value{}, "", &Obstacle{Blocked, name + ": " + errNoNotebook.Error()}
}
func (compiled) Uses(string, string) bool     { return false }
func (compiled) Loops(string) []Loop          { return nil }
func (compiled) CallSites(string, string) int { return 0 }
func (compiled) Plots() []output.Plot         { return output.Current().Plots() }
func (compiled) History(string) History       { return History{} }
func (compiled) Rerun(_, _, _ string) (reflect.Value, error) {
	return reflect.Value{}, errNoNotebook
}
