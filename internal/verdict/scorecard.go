package verdict

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/salvo-notebook/salvo/internal/host"
	"github.com/salvo-notebook/salvo/internal/show/output"
)

// DefaultSeed seeds checks when the grader is given no other.
const DefaultSeed = 1

// The limits on what one check keeps.
const (
	maxMessage  = 4000
	maxPictures = 4
)

// A Scorecard holds one notebook's rules and outcomes. Its methods are for the
// goroutines of one cell at a time.
type Scorecard struct {
	Notebook Notebook
	Seed     uint64
	Rules    Rules

	// Declared is called when the rules have changed.
	Declared func()
	// HandOut makes files and folders readable to graded code.
	HandOut func(paths []string) error
	// Starting is called before a check runs, and can stop it from running.
	Starting func(id string) *Obstacle
	// Asserted is called after each assertion that holds.
	Asserted func()
	// Ending is called when a check's code has run, before its verdict.
	Ending func() Findings
	// Finished receives each check's outcome.
	Finished func(Check)

	remembered sync.Map // by the type of its key

	mu   sync.Mutex
	done []Check       // the latest outcome of each check
	cell *pendingCheck // of the test cell being run
	open *pendingCheck // of the named check being run
}

// A pendingCheck is a check that has not ended.
type pendingCheck struct {
	Check
	asserted bool
	caveat   string
	outdated string
	named    []string // the checks that a cell has run

	probe   bool
	standIn StandIn
	repairs map[string][]Change // that a cell has searched for, by key
}

// Stop is the panic that ends a check at its first failure.
type Stop struct{ Message string }

func (s Stop) Error() string { return s.Message }

// Current returns the scorecard of the calling goroutine's environment. Outside a notebook it is one that prints.
func Current() *Scorecard {
	if s, ok := host.Current().Scorecard.(*Scorecard); ok {
		return s
	}
	return printing
}

var printing = &Scorecard{Notebook: compiled{}, Seed: DefaultSeed, Finished: func(c Check) { output.Display(Bundle(c)) }}

// OpenCell starts a test cell and forgets its earlier outcomes.
func (s *Scorecard) OpenCell(id string, points float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done = slices.DeleteFunc(s.done, func(c Check) bool { return c.Test == id })
	s.cell, s.open = &pendingCheck{Check: Check{ID: id, Test: id, MaxScore: points}}, nil
}

// CloseCell ends the test cell, which err stopped if it is not nil. It returns
// the cell's outcome as a whole, which is itself a check if the cell named none.
func (s *Scorecard) CloseCell(err error) (whole Check, named bool) {
	s.mu.Lock()
	m := s.cell
	s.cell, s.open = nil, nil
	s.mu.Unlock()
	if named = len(m.named) > 0; named {
		m.asserted = true
		return m.outcome(err), true
	}
	return s.record(s.judge(*m, err)), false
}

// Ended notes that a test cell ran to its end, with these values. As nbgrader's users expect, a cell
// with no named check fails by ending in false and, if it asserted nothing, earns the number that it ends in.
func (s *Scorecard) Ended(values []any) {
	var last reflect.Value
	if len(values) == 1 {
		last = reflect.ValueOf(values[0])
	}
	s.edit(func(m *pendingCheck) {
		switch {
		case len(m.named) > 0:
		case last.Kind() == reflect.Bool && !last.Bool():
			m.Status, m.Message = Failed, "the test's last value is false"
		case (last.CanInt() || last.CanFloat()) && m.MaxScore > 0:
			m.endInNumber(last.Convert(reflect.TypeFor[float64]()).Float())
		}
		m.asserted = true
	})
}

func (m *pendingCheck) endInNumber(earned float64) {
	switch {
	case m.asserted: // the number may only be there to be shown
		if earned >= 0 && earned < m.MaxScore {
			m.Review = append(m.Review, fmt.Sprintf("the test %s ends in a number below its points, which does not count beside its assertions: use check.Credit", m.ID))
		}
	case earned > m.MaxScore:
		m.Status, m.Message = Failed, fmt.Sprintf("the test ends in the number %v, which is more than its %v points", earned, m.MaxScore)
	case !(earned > 0):
		m.Status, m.Message = Failed, "the test gave no points"
	case earned < m.MaxScore:
		m.Status, m.Score = Partial, Round(earned)
	}
}

// Abandon drops whatever an interrupt left open.
func (s *Scorecard) Abandon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cell, s.open = nil, nil
}

// Run runs a named check.
func (s *Scorecard) Run(id string, points float64, f func()) {
	m, notebook := s.start(id, points), s.Notebook
	var err error
	if s.Starting != nil {
		if obstacle := s.Starting(id); obstacle != nil {
			err = obstacle
		}
	}
	if err == nil {
		_, err = s.Notebook.Try(Trial{Steps: s.Rules.Steps(id, m.Test)}, f)
	}
	s.mu.Lock()
	s.open, s.Notebook = nil, notebook // a stand-in lasts for one check
	finished := *m
	s.mu.Unlock()
	if crash := new(Crash); errors.As(err, &crash) && crash.Interrupted {
		panic(Stop{crash.Message})
	}
	s.record(s.judge(finished, err))
}

func (s *Scorecard) start(id string, points float64) *pendingCheck {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.open != nil:
		panic(fmt.Sprintf("check.Run(%q) is inside check %q: checks do not nest", id, s.open.ID))
	case strings.TrimSpace(id) == "":
		panic("check.Run needs an id")
	case !(points >= 0) || math.IsInf(points, 0):
		panic(fmt.Sprintf("check.Run(%q) is worth %v points: expected 0 or more", id, points))
	case s.cell != nil && slices.Contains(s.cell.named, id):
		panic(fmt.Sprintf("two checks are called %q", id))
	}
	s.open = &pendingCheck{Check: Check{ID: id, MaxScore: points}}
	if s.cell != nil {
		s.cell.named = append(s.cell.named, id)
		s.open.Test, s.open.caveat, s.open.outdated = s.cell.ID, s.cell.caveat, s.cell.outdated
	}
	return s.open
}

func (s *Scorecard) record(c Check) Check {
	s.mu.Lock()
	s.done = append(slices.DeleteFunc(s.done, func(old Check) bool { return old.ID == c.ID }), c)
	s.mu.Unlock()
	if s.Finished != nil {
		s.Finished(c)
	}
	return c
}

// outcome gives the verdict. Points need an assertion that held and a normal end.
func (m pendingCheck) outcome(err error) Check {
	var obstacle *Obstacle
	var crash *Crash
	switch {
	case m.Status == Failed || m.Status == Blocked:
	case errors.As(err, &obstacle):
		m.Status, m.Message, m.caveat = obstacle.Status, obstacle.Message, ""
	case errors.As(err, &crash) && crash.IsStub():
		m.Status, m.Message = Blocked, err.Error()
	case err != nil:
		m.Status, m.Message = Failed, err.Error()
	case !m.asserted:
		m.Status, m.Message = Failed, "nothing was asserted"
	case m.Status == "":
		m.Status, m.Score = Passed, m.MaxScore
	}
	if m.Status == Failed && m.caveat != "" {
		m.Status, m.Message = Blocked, m.Message+"\n"+m.caveat
	}
	if m.Status == Failed && m.standIn.Blocked != "" {
		m.Status, m.Message, m.Pictures = Blocked, m.standIn.Blocked, nil
	} else if m.standIn.Note != "" {
		m.Message = strings.TrimSpace(m.standIn.Note + "\n" + m.Message)
	}
	if m.outdated != "" {
		// A cause that was guessed from values that do not belong together would mislead.
		lines := slices.DeleteFunc(strings.Split(m.Message, "\n"), func(line string) bool { return strings.HasPrefix(line, LikelyCause) || line == m.outdated })
		m.Message = strings.TrimSpace(m.outdated + "\n" + strings.Join(lines, "\n"))
	}
	if m.Status == Failed || m.Status == Blocked {
		m.Score = 0
	}
	if len(m.Message) > maxMessage {
		m.Message = m.Message[:maxMessage] + "… (cut)"
	}
	m.Message = strings.ToValidUTF8(m.Message, "\uFFFD")
	return m.Check
}

// Checks returns the latest outcome of each check.
func (s *Scorecard) Checks() []Check {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.done)
}

// edit changes the innermost pending check, and reports whether there is one.
func (s *Scorecard) edit(change func(*pendingCheck)) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.open
	if m == nil {
		m = s.cell
	}
	if m != nil && m.Status != Failed && m.Status != Blocked {
		change(m)
	}
	return m != nil
}

// Running gives the id of the check being run, and its budget in steps.
func (s *Scorecard) Running() (id string, steps int64) {
	steps = DefaultSteps
	s.edit(func(m *pendingCheck) { id, steps = m.ID, s.Rules.Steps(m.ID, m.Test) })
	return id, steps
}

// NoteAssertion notes that an assertion held.
func (s *Scorecard) NoteAssertion() {
	if s.edit(func(m *pendingCheck) { m.asserted = true }); s.Asserted != nil {
		s.Asserted()
	}
}

// End ends the check as Failed or Blocked. It does not return.
func (s *Scorecard) End(status Status, message string) {
	s.edit(func(m *pendingCheck) { m.Status, m.Message = status, message })
	panic(Stop{message})
}

// Credit limits the check to a share of its points, rounded down to hundredths.
func (s *Scorecard) Credit(share float64, message string) {
	if !(share > 0) {
		s.End(Failed, message)
	}
	s.edit(func(m *pendingCheck) {
		m.asserted = true
		score := math.Floor(share*m.MaxScore*100+1e-6) / 100
		if m.Status == "" || score < m.Score {
			m.Message = message
			if share < 1 {
				m.Status, m.Score = Partial, score
			}
		}
	})
}

// Caveat says why a failure of the check may not be its subject's fault.
func (s *Scorecard) Caveat(text string) { s.edit(func(m *pendingCheck) { m.caveat = text }) }

// Outdated says that a value which the check reads is older than its inputs.
func (s *Scorecard) Outdated(text string) { s.edit(func(m *pendingCheck) { m.outdated = text }) }

// Review asks a person to look at the check.
func (s *Scorecard) Review(text string) {
	s.edit(func(m *pendingCheck) {
		if !slices.Contains(m.Review, text) {
			m.Review = append(m.Review, text)
		}
	})
}

// Rank enters a figure for the leaderboard.
func (s *Scorecard) Rank(r Ranking) { s.edit(func(m *pendingCheck) { m.Ranking = &r }) }

// Show attaches a picture to the check, or displays it if none is running.
func (s *Scorecard) Show(b output.Bundle) {
	attached := s.edit(func(m *pendingCheck) {
		if len(m.Pictures) < maxPictures {
			m.Pictures = append(m.Pictures, b)
		}
	})
	if !attached {
		output.Display(b)
	}
}
