// Package syntax parses comparison scripts. It knows the statements' shapes,
// and nothing of what their names and numbers mean.
package syntax

import (
	"fmt"
	"strings"
)

// A Pos is a place in a script. Both count from 1, the column in bytes.
type Pos struct{ Line, Column int }

// Position returns p, so that whatever embeds a Pos can say where it is.
func (p Pos) Position() Pos { return p }

// An Error is a mistake at a place in a script.
type Error struct {
	Pos
	Message string
	Hint    string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// A Word is a name or keyword as it was typed.
type Word struct {
	Pos
	Text string
}

// Key returns the word as keywords and built-in names are compared.
func (w Word) Key() string { return strings.ToLower(w.Text) }

// A Ref names a shooter, a placer or a setting's value.
type Ref struct {
	Word          // "finish line" is one word, and so is "skip water"
	Quoted bool   // a file's name
	File   Word   // in "a.go":Func
	Arg    Expr   // in parity 2
	Args   []Expr // in Stride(n); it is not nil after any brackets
	Call   string // all of Stride(n) or parity 2, as it was typed
}

// HasNumbers reports whether a number or brackets follow the name.
func (r Ref) HasNumbers() bool { return r.Arg != nil || r.Args != nil }

// A Statement is one of the types below. Each starts with a keyword.
type Statement interface{ Position() Pos }

// The statements.
type (
	// Numbers is a setting such as size 10 10.
	Numbers struct {
		Word
		Values []Expr
	}
	// Choice is a setting such as feedback sunk.
	Choice struct {
		Word
		Value Ref
	}
	// Load names Go files.
	Load struct {
		Pos
		Files []Word
	}
	// Strategy names a list of parts.
	Strategy struct {
		Pos
		Name  Word
		Parts []Ref
	}
	// Compare plays shooters on common boards.
	Compare struct {
		Pos
		Shooters []Ref
		On       *Ref
	}
	// Plot draws earlier results.
	Plot struct {
		Pos
		Kind       Word
		LogX, LogY bool
	}
	// Expect claims that each operator holds between its neighbours, to within a tolerance if there is one.
	Expect struct {
		Pos
		Text      string
		Terms     []Expr
		Operators []Word
		Within    Expr
	}
	// Beats is the claim "expect A beats B".
	Beats struct {
		Pos
		Text          string
		Winner, Loser Ref
	}
	// Heatmap maps where ships lie.
	Heatmap struct {
		Pos
		Sampled bool
		Samples Expr
		On      *Ref
		Given   []Shot
	}
	// Replay shows one game: the given one, or the "longest" or "shortest".
	Replay struct {
		Pos
		Player
		Game    Expr
		Extreme string
	}
	// Duel sets two players against each other.
	Duel struct {
		Pos
		A, B Player
	}
	// Exploit looks for a shooter's worst boards.
	Exploit struct {
		Pos
		Shooter Ref
	}
	// Equilibrium solves the game, over the listed shooters and placers if there are any.
	Equilibrium struct {
		Pos
		Shooters, Placers []Ref
	}
	// Keep is "name = statement".
	Keep struct {
		Word
		Statement Statement
	}
	// For repeats its body for a range of numbers, or else for each of Values.
	For struct {
		Pos
		Variable       Word
		From, To, Step Expr
		Values         []Expr
		Body           []Statement
	}
)

// A Player is a shooter, with a placer unless the boards setting is meant.
type Player struct {
	Shooter Ref
	On      *Ref
}

// A Shot is a cell with what was learnt there: "hit", "miss" or "sunk".
type Shot struct {
	Pos
	Outcome    string
	X, Y, Ship Expr
}

// An Expr is a Number, a Ref, a Call or an Operation, or among a loop's values a Bracket.
type Expr interface{ Position() Pos }

// The expressions.
type (
	// Number is a literal, without its underscores.
	Number struct{ Word }
	// Call is a figure of an earlier result, such as mean(hunt).
	Call struct {
		Word
		Args []Expr
	}
	// Bracket is a list of numbers that is one value of a loop, such as a fleet.
	Bracket struct {
		Pos
		Values []Expr
	}
	// Operation is arithmetic. Left is nil for a sign.
	Operation struct {
		Operator    Word
		Left, Right Expr
		Bracketed   bool
	}
)

// Position returns the start of the whole expression.
func (o Operation) Position() Pos {
	if o.Left != nil {
		return o.Left.Position()
	}
	return o.Operator.Pos
}
