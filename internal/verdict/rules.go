package verdict

import (
	"path"
	"slices"
	"strings"
)

// DefaultSteps is the budget of a cell or check that was given none.
const DefaultSteps = 20_000_000

// Rules are what an assignment's set-up declares.
type Rules struct {
	Defines   map[string][]string `json:"defines,omitempty"`   // by answer id
	Answers   []string            `json:"answers,omitempty"`   // those ids, in the order given
	Spellings map[string][]string `json:"spellings,omitempty"` // other patterns for a required name
	Allowed   map[string][]string `json:"allowed,omitempty"`   // patterns, by package
	Forbidden map[string][]string `json:"forbidden,omitempty"`
	Budgets   map[string]int64    `json:"budgets,omitempty"` // steps, by answer, test or check id
	Draws     map[string]int64    `json:"draws,omitempty"`   // random numbers, by answer id
}

// Define says which names an answer must define.
func (r *Rules) Define(id string, names ...string) {
	if Add(&r.Defines, id, names...); !slices.Contains(r.Answers, id) {
		r.Answers = append(r.Answers, id)
	}
}

// Add puts values under a key of one of the rules' lists, once each, so that
// running a set-up again changes nothing.
func Add(lists *map[string][]string, key string, values ...string) {
	if *lists == nil {
		*lists = map[string][]string{}
	}
	list := (*lists)[key]
	for _, v := range values {
		if !slices.Contains(list, v) {
			list = append(list, v)
		}
	}
	(*lists)[key] = list
}

// Set puts a number under a key of one of the rules' budgets.
func Set(budgets *map[string]int64, key string, n int64) {
	if *budgets == nil {
		*budgets = map[string]int64{}
	}
	(*budgets)[key] = n
}

// Steps gives the budget of the first id that has one.
func (r *Rules) Steps(ids ...string) int64 {
	for _, id := range ids {
		if steps, ok := r.Budgets[id]; ok {
			return steps
		}
	}
	return DefaultSteps
}

// Required lists the names that answers must define, sorted.
func (r *Rules) Required() []string {
	var names []string
	for _, list := range r.Defines {
		names = append(names, list...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Spells reports whether a declared name will do for a required one.
func (r *Rules) Spells(required, declared string) bool {
	return declared == required || matchesAny(r.Spellings[required], declared)
}

// SpellsAny reports whether one of the declared names will do for one of the required.
func (r *Rules) SpellsAny(required, declared []string) bool {
	return slices.ContainsFunc(required, func(name string) bool {
		return slices.ContainsFunc(declared, func(other string) bool { return r.Spells(name, other) })
	})
}

// IsRequired reports whether a name will do for one that an answer must define.
func (r *Rules) IsRequired(name string) bool { return r.SpellsAny(r.Required(), []string{name}) }

// Permits reports whether answers may use a library function, variable or
// method ("Type.Method"). A package goes by its import path or the last part of it.
func (r *Rules) Permits(importPath, name string) bool {
	for _, pkg := range []string{importPath, path.Base(importPath)} {
		if matchesAny(r.Forbidden[pkg], name) {
			return false
		}
		if allowed, limited := r.Allowed[pkg]; limited && !matchesAny(allowed, name) {
			return false
		}
	}
	return true
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, err := path.Match(strings.TrimSpace(pattern), name)
		return ok && err == nil
	})
}
