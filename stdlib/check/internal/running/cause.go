package running

import (
	"fmt"
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A Cause is a mistake that would explain a failure.
type Cause struct {
	Text string
	Slip verdict.Slip // its kind, if one small change can undo it
	// OnlyFor, if set, makes Text no more than the wording for a repair that resets a
	// variable of this type or name.
	OnlyFor string
}

// String gives the line to add to a message, or nothing for the zero Cause.
func (c Cause) String() string {
	if c.Text == "" {
		return ""
	}
	return "\n" + verdict.LikelyCause + c.Text + "."
}

// Explain gives the lines that say why an answer failed, or nothing.
//
// It first looks for one small change to the code behind name after which right
// passes, as [verdict.Scorecard.Repair] does. That is the best evidence, and overrules
// a cause of another kind. The causes are what the answer's behaviour leaves no doubt of.
func Explain(key, name string, right func(), causes ...Cause) string {
	var seen Cause
	for _, c := range causes {
		if seen.Text == "" && c.OnlyFor == "" {
			seen = c
		}
	}
	changes := Sheet().Repair(key, name, seen.Slip, right)
	if changes == nil {
		return seen.String()
	}
	change := changes[0]
	cause := causeOf(change)
	for _, c := range causes {
		if c.Slip == change.Slip && (c.OnlyFor == "" || c.OnlyFor == change.Type || c.OnlyFor == change.Subject) {
			cause = c
			break
		}
	}
	if change.Slip == verdict.NotReset {
		how := "="
		if change.Zero != "" {
			how = change.Subject + " = " + change.Zero
		}
		return fmt.Sprintf("%s\nSet %s again as at the start, with %s, inside the braces that open in %s, line %d.", cause, change.Subject, how, change.Cell, change.Line)
	}
	var places []string
	for _, c := range changes {
		place := fmt.Sprintf("%.120s in %s, line %d", c.Subject, c.Cell, c.Line)
		if c.Repeated {
			place += ", and wherever that is repeated"
		}
		places = append(places, place)
	}
	return fmt.Sprintf("%s\nLook at %s.", cause, strings.Join(places, ", or at "))
}

// The wording of slips that need no more detail.
var (
	Swapped         = Cause{Slip: verdict.Swapped, Text: "x and y are swapped, or one is written for the other. x is the column and comes first: At(x, y), Set(x, y, v), Coord{X, Y}"}
	IntegerDivision = Cause{Slip: verdict.IntegerDivision, Text: "integer division. In Go 1/2 is 0: convert first, as in float64(a) / float64(b)"}
)

func causeOf(change verdict.Change) Cause {
	switch change.Slip {
	case verdict.Swapped:
		return Swapped
	case verdict.IntegerDivision:
		return IntegerDivision
	case verdict.Shadowed:
		return Cause{Text: "a := inside braces makes a second variable, and leaves the outer one as it is. A variable that exists is changed by ="}
	case verdict.Overwritten:
		return Cause{Text: "a = in a loop replaces the value at each turn, so only the last one is left. To add to it, write +="}
	case verdict.IndexForValue:
		return Cause{Text: "the index is taken for the value. In a range loop the first variable is the index, and the second the value: for _, v := range xs"}
	case verdict.NotReset:
		if strings.Contains(change.Subject, ",") {
			return Cause{Text: change.Subject + " are not reset, so they keep their values from the time before"}
		}
		return Cause{Text: change.Subject + " is not reset, so it keeps its value from the time before"}
	}
	return Cause{Text: "off by one. A number, such as a limit, count or position, is one too high or one too low"}
}

// Passes reports whether f would pass as a check of the notebook. It records nothing.
func Passes(f func()) bool { return Sheet().Probe(Notebook(), f).Status == verdict.Passed }

// Apart prints two numbers with at least so many digits, and with as many more as
// it takes to tell them apart.
func Apart(a, b float64, digits int) (string, string) {
	const allDigits = 17
	for ; ; digits++ {
		x, y := fmt.Sprintf("%.*g", digits, a), fmt.Sprintf("%.*g", digits, b)
		if x != y || digits >= allDigits {
			return x, y
		}
	}
}
