package check

import (
	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/homework"
)

// This file is the entrance to the checks of the Battleship homework. The other
// files hold checks for any assignment.

// Spaces is a student's CheckSpaces. Each method asserts one requirement, on
// lopsided and crowded boards and always from a start on water:
//
//	check.Spaces(CheckSpaces).Flag()
type Spaces func(b battleship.Board, length int, start battleship.Coord, ship int) (battleship.Board, bool)

// Answered asserts only that f is no longer the handout's stub. It may still crash.
func (f Spaces) Answered() { homework.Spaces(f).Answered() }

// CallsLimits asserts that f calls get_limits.
func (f Spaces) CallsLimits() { homework.Spaces(f).CallsLimits() }

// Flag asserts that f reports success exactly when the ship fits, an exact fit
// included, and leaves the board unchanged when it does not.
func (f Spaces) Flag() { homework.Spaces(f).Flag() }

// Ship asserts that a ship which f places is straight, of the right length, on
// water, over the start, and written with its number.
func (f Spaces) Ship() { homework.Spaces(f).Ship() }

// Direction asserts that f takes the only direction that fits, and each half
// the time when both do. It fails a right answer at most at the rate [FalseFailure].
func (f Spaces) Direction() { homework.Spaces(f).Direction() }

// LegalBoard fails the check, and draws b, unless b holds exactly the classic
// fleet. The message calls b by what.
func LegalBoard(what string, b battleship.Board) { homework.LegalBoard(what, b) }

// Generator is a student's board_gen. Each method asserts one requirement:
//
//	check.Generator(board_gen).Legal(1000)
type Generator func() battleship.Board

// Fleet asserts that f knows the five lengths: among 100 boards, at least one has
// ships 1 to 5 on 5, 4, 3, 3 and 2 cells.
func (f Generator) Fleet() { homework.Generator(f).Fleet() }

// Legal asserts that so many boards are all legal, and so is one with a start that has no room.
func (f Generator) Legal(boards int) { homework.Generator(f).Legal(boards) }

// Varies asserts that most of 50 boards differ.
func (f Generator) Varies() { homework.Generator(f).Varies() }

// UniformStart asserts that the first cell that f tries is uniform over the board.
// A finished board hides that cell, so it is seen in the call of get_limits or, if
// there is none, of CheckSpaces. It fails a right answer at most at the rate [FalseFailure].
func (f Generator) UniformStart() { homework.Generator(f).UniformStart() }

// Retries asserts that f draws again after a start that is taken or has no room:
// it places no ship from an occupied cell, and leaves none out. It forces the rare
// start that has no room, but reports a common failure first. It also fails on a
// board that an earlier [Generator.UniformStart] saw never end.
func (f Generator) Retries() { homework.Generator(f).Retries() }

// Guessing names the parts of a student's script that plays games of blind
// guessing, as battleship.Solve does, and keeps each game's hits ÷ guesses.
//
// Its methods replay the random numbers that the script drew against its board,
// allowing for unused ones between games, and so know what each game must have given.
// Where the draws cannot be followed, they test the distribution of the values, run
// the script again on two other boards to see that it plays at all, and ask for a
// [Review]. They call values made up only when that is certain. The script also runs on
// a board with ships along every edge, so that overlooking one costs the same on any board.
type Guessing struct {
	Values    string // the slice of hit percentages or fractions
	Board     string // the board that is played on
	Generator string // the function that made the board
}

// Played blocks the check unless the values come from games, right or wrong. It
// is for checks of what is done with the values. It uses the stand-ins that [Guessing.GameBoard] does.
func (g Guessing) Played() { homework.Guessing(g).Played() }

// Varied is [Guessing.Played] for checks of statistics. Right values also stand in
// for values that are all equal, on which a wrong formula would pass.
func (g Guessing) Varied() { homework.Guessing(g).Varied() }

// GameBoard returns the board that the games are played on. If the generator gave no legal
// one, or the script did not finish, the rest of the check judges the student's later code
// run again with the library's in their place.
func (g Guessing) GameBoard() battleship.Board { return homework.Guessing(g).GameBoard() }

// Games asserts that one board was generated and left unchanged, and that so many
// games were played, each on a fresh copy of it.
func (g Guessing) Games(games int) { homework.Guessing(g).Games(games) }

// Rules asserts that guesses are uniform with repeats allowed, that a hit is
// marked -999, and that a game stops when the last ship cell is hit.
func (g Guessing) Rules() { homework.Guessing(g).Rules() }

// Shares asserts that each value is its game's hits ÷ guesses, all as percentages
// or all as fractions.
func (g Guessing) Shares() { homework.Guessing(g).Shares() }

// Strategy is a student's strategy, to be refereed: the grader holds the ships and
// counts the shots, with hit-or-miss feedback, on uniform boards that are the same
// for everybody.
//
//	check.Strategy(Part2).Efficiency(95, 68)
type Strategy func(g *battleship.Game)

// Legal asserts that s finishes so many games, with no shot off the board.
func (s Strategy) Legal(games int) { homework.Strategy(s).Legal(games) }

// Efficiency gives credit that slides from none at a mean of worst shots to all at
// best or fewer, and enters s in the leaderboard. It plays 200 games, and goes on
// to 2,000 unless the mean is five standard errors outside that range. A slow
// strategy is judged on the games that fit in half of the check's budget.
func (s Strategy) Efficiency(worst, best float64) { homework.Strategy(s).Efficiency(worst, best) }

// Gave asserts that the student's variable holds the hit percentages, or fractions,
// that battleship.Play gave for so many games of s on b. Where the games cannot be
// replayed, it judges the values statistically and asks for a [Review]. It fails a
// strategy whose shots change with the ships on the student's board, and asks for a
// review of any other that uses that board.
func (s Strategy) Gave(name string, b battleship.Board, games int) {
	homework.Strategy(s).Gave(name, b, games)
}
