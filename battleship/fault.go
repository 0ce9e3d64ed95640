package battleship

import "fmt"

// FaultKind says how a user's function failed.
type FaultKind string

// The kinds of fault.
const (
	FaultPanic    FaultKind = "panicked"
	FaultOffBoard FaultKind = "fired off the board"
	FaultGaveUp   FaultKind = "gave up"
	FaultEndless  FaultKind = "never ended"
	FaultBadBoard FaultKind = "made an illegal board" // a placer's fault
)

// Fault is the failure of a user's strategy or placer. [Replay] with its Seed and Game,
// the same rules, and its Board given through [FromBoards], shows the game up to the fault.
//
// A game never ends if it takes 200 shots for each cell (20,000 at least), or if Over is
// asked a million times without a shot. A loop that never calls the game is stopped in a
// cell or a script, but not in a plain Go program.
type Fault struct {
	Name    string    `json:"name"`
	Kind    FaultKind `json:"kind"`
	Message string    `json:"message"`
	Where   string    `json:"where,omitempty"` // the place in the user's code, when salvo runs it
	Seed    uint64    `json:"seed"`
	Game    int       `json:"game"` // from 1
	Board   Board     `json:"board"`
	Shots   int       `json:"shots"` // fired before the fault
}

// Error describes the fault on one line, without the board.
func (f *Fault) Error() string {
	where := ""
	if f.Where != "" {
		where = " (" + f.Where + ")"
	}
	return fmt.Sprintf("%s %s in game %d of seed %d%s: %s", f.Name, f.Kind, f.Game, f.Seed, where, f.Message)
}
