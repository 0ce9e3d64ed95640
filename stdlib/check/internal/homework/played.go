package homework

import (
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/stdlib/check/internal/running"
)

// Played blocks the check unless the values come from games, right or wrong. It
// is for checks of what is done with the values.
func (g Guessing) Played() {
	if running.Sheet().StandsIn(g.Values) {
		return
	}
	g.apartFromGenerator()
	nb := running.Notebook()
	_, stopped, err := nb.Value(g.Values)
	if err != nil {
		running.Block("%v", err)
	}
	// A board that was made inside the loop has cost the script its points already.
	if _, _, err := nb.Value(g.Board); err != nil && stopped == "" && nb.Uses(g.Values, g.Generator) && len(nb.History(g.Values).Calls[verdict.BoardSet]) > 0 {
		return
	}
	switch e := g.examine(); {
	case e.apartFromScript():
	case e.stopped != "":
		running.Block("%s is incomplete, because %s", g.Values, e.stopped)
	case !e.played():
		if why := e.madeUp(); !nb.Uses(g.Values, g.Board) {
			running.Block("%s", why)
		}
	case len(e.values) > 0 && slices.Min(e.values) < 0:
		running.Sheet().Outdated(fmt.Sprintf("%[1]s now holds %.3[2]g, which no game gives. Does a later line change it? After d := %[1]s, both names are one list; slices.Clone makes a copy.",
			g.Values, slices.Min(e.values)))
	}
}

// Varied is Played, with right values in place of ones that are all equal.
func (g Guessing) Varied() {
	g.Played()
	values := running.Numbers(g.Values)
	if len(values) < 2 || slices.Min(values) != slices.Max(values) {
		return
	}
	if !g.useRightValues(fmt.Sprintf("is %v for every game. This check also failed with right values in its place, but mend %s first", values[0], g.Values)) {
		running.Review("all values of %s are equal, so wrong statistics can pass", g.Values)
	}
}

// mustHavePlayed asserts that the script ran to its end and played games.
func (g Guessing) mustHavePlayed(gamesWanted int) *evidence {
	g.apartFromGenerator()
	e := g.examine()
	if e.gamesWanted = gamesWanted; e.stopped != "" {
		e.fail(anyTopic, e.progress())
	}
	if len(e.marks) == 0 && max(len(e.draws), e.otherMarks) < len(e.values) && all(e.values, isNoShare) {
		running.Review("the instructor should confirm that no game lies behind %s: the grader cannot see one that uses neither a Board nor the library's random numbers", e.Values)
		running.Fail("No guess seems to have been made: %s starts %v, and no hit was marked. Look at the conditions of the loops, and any function that they call: each says when to go on, not when to stop.",
			e.Values, e.values[:min(len(e.values), 3)])
	}
	if !e.played() {
		running.Fail("%s", e.madeUp())
	}
	running.Pass()
	return e
}

func (e *evidence) madeUp() string {
	if running.Notebook().Uses(e.Values, e.Board) { // a slip can make every cell a hit
		running.Review("%s reads %s but is the same whatever that holds, which may be a slip or made-up values", e.Values, e.Board)
		return fmt.Sprintf("%s does not come from games on %s: it is the same wherever the ships are. Look at the condition of the loop that guesses, and at the test for a hit.", e.Values, e.Board)
	}
	return fmt.Sprintf("%s does not come from games on %s: it is the same whatever the board. Made-up values earn nothing.", e.Values, e.Board)
}

// played reports whether there were games, or may have been. It is false only when
// that is certain: no hit was marked, and the values do not depend on the board.
func (e *evidence) played() bool {
	if e.guesses != nil || e.firstGameOnly() {
		return true
	}
	var outcomes [][]float64
	for b := range verdict.CommonBoards(running.Sheet().Seed) {
		body := fmt.Sprintf("() battleship.Board { b, _ := battleship.ParseBoard(%q); return b }", b.String())
		v, err := running.Notebook().Rerun(e.Values, e.Generator, body)
		if err != nil {
			running.Review("%s could not be computed again on another board (%v), so it is not certain that it comes from games", e.Values, err)
			return true
		}
		xs, _ := running.AsNumbers(v)
		if outcomes = append(outcomes, xs); len(outcomes) == 2 {
			break
		}
	}
	if slices.Compare(outcomes[0], outcomes[1]) != 0 {
		return true
	}
	// Real games give the same values on two boards if a slip flattens them, or if
	// they are played on a board that the generator did not make.
	nb := running.Notebook()
	isFlat := len(slices.Compact(sorted(e.values))) <= 1
	if len(e.marks) > 0 || nb.Uses(e.Values, e.Board) && (isFlat || !nb.Uses(e.Board, e.Generator)) {
		running.Review("%s came out the same on two different boards, so it is not certain that it counts the guesses", e.Values)
		return true
	}
	return false
}
