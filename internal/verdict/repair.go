package verdict

import (
	"cmp"
	"slices"
)

// A Slip is a kind of mistake that one small change undoes.
type Slip int

// The slips, from the fewest places in a program to the most.
const (
	NoSlip      Slip = iota
	Shadowed         // by a := where = was meant
	Overwritten      // by a = where += was meant
	IntegerDivision
	NotReset
	IndexForValue // in a range clause
	Swapped       // x and y
	OffByOne
)

// A Change undoes a slip at one place.
type Change struct {
	Slip    Slip
	Cell    string
	Line    int
	Subject string // the code that it changes; for NotReset, the variables
	Type    string // of those variables
	Zero    string // the literal that resets a struct or array which was declared with no value
	// Repeated says that the same code is changed in several places, of which Line is the first.
	Repeated bool
}

// A Variant is a change that can be tried.
type Variant struct {
	Change
	// Apply returns a copy with the change, which is valid until the next call.
	Apply func() (Notebook, error)
}

// The most work that one search for a repair may do. It also gets no more than a
// quarter of the check's budget.
const (
	searchSteps    = 250_000_000
	searchVariants = 400
)

// Repair looks for the one small change to the code behind a name after which the
// check f earns points, and returns nil if there is none. Where f gives partial credit,
// the best change comes first, and then those of its kind that do about as well on other
// lines. If changes of different kinds do about as well, none counts.
//
// Changes of the likely kind are tried first. A test cell searches once for each key.
func (s *Scorecard) Repair(key, name string, likely Slip, f func()) []Change {
	copier, ok := s.Notebook.(Copier)
	if !ok || s.Probing() || s.cell == nil || s.open != nil && s.open.standIn.Blocked != "" || cmp.Or(s.open, s.cell).outdated != "" {
		return nil
	}
	if found, searched := s.cell.repairs[key]; searched {
		return found
	}
	var repairs []repair
	_, budget := s.Running()
	search := func() {
		unchanged, variants := copier.Variants(name)
		// A copy draws other random numbers, and may pass by that alone.
		if len(variants) > 0 && s.Probe(unchanged, f).Score == 0 {
			s.tryVariants(variants, likely, f, &repairs)
		}
	}
	// Running out of steps leaves what was found by then, and is nothing to review.
	s.Probe(s.Notebook, func() { _, _ = s.Notebook.Try(Trial{Steps: min(searchSteps, budget/4+1), Unseen: true}, search) })
	if s.cell.repairs == nil {
		s.cell.repairs = map[string][]Change{}
	}
	s.cell.repairs[key] = best(repairs)
	return s.cell.repairs[key]
}

type repair struct {
	Change
	score float64
}

func (s *Scorecard) tryVariants(variants []Variant, likely Slip, f func(), repairs *[]repair) {
	order := func(v Variant) Slip {
		if v.Slip == likely {
			return NoSlip
		}
		return v.Slip
	}
	slices.SortStableFunc(variants, func(a, b Variant) int { return cmp.Compare(order(a), order(b)) })
	var full *Change
	for _, v := range variants[:min(len(variants), searchVariants)] {
		if full != nil && !v.rivals(*full) {
			continue
		}
		nb, err := v.Apply()
		if err != nil {
			continue
		}
		outcome := s.Probe(nb, f)
		if outcome.Score > 0 {
			*repairs = append(*repairs, repair{v.Change, outcome.Score})
		}
		if outcome.Status == Passed && full == nil {
			full = &v.Change
		}
	}
}

func (c Change) sharesLine(other Change) bool { return c.Cell == other.Cell && c.Line == other.Line }

// rivals reports whether a change is still worth trying after a full repair: of its kind, one
// on another line, and of the others all but bounds on other lines, which are too many.
func (c Change) rivals(full Change) bool {
	if c.Slip == full.Slip {
		return c.Slip != NotReset && !c.sharesLine(full)
	}
	return c.Slip != OffByOne || c.sharesLine(full)
}

func best(repairs []repair) []Change {
	// Partial credit comes from a sample, so the line with the slip may do a little worse by chance.
	const aboutAsWell, nearlyAsWell = 0.97, 0.9
	if len(repairs) == 0 {
		return nil
	}
	top := slices.MaxFunc(repairs, func(a, b repair) int { return cmp.Compare(a.score, b.score) })
	changes := []Change{top.Change}
	for _, r := range repairs {
		switch {
		case r.Slip != top.Slip && r.score >= aboutAsWell*top.score:
			return nil
		case r.Slip == top.Slip && r.score >= nearlyAsWell*top.score && !slices.ContainsFunc(changes, r.sharesLine):
			changes = append(changes, r.Change)
		}
	}
	// Several places hardly mend an answer together by chance, as one of the others may.
	if i := slices.IndexFunc(changes, func(c Change) bool { return c.Repeated }); i >= 0 {
		return changes[i : i+1]
	}
	return changes
}
