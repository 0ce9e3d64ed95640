package assignment

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/session/cell"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// A stray is the student's code in a cell that is not run as they wrote it:
// a set-up, a test, or one that is not a code cell.
type stray struct {
	*submittedCell
	code  string
	items []cell.Item
	taken []cell.Item // to be run
}

var definitionLine = regexp.MustCompile(`(?m)^[ \t]*(?:(?:func|type|const|var|import)\b|\w+(?:, *\w+)* *:=|plot\.[A-Z])`)

// definitionsInProse reads each definition apart, since the words around it do not parse.
func definitionsInProse(text string) (items []cell.Item) {
	for _, at := range slices.Backward(definitionLine.FindAllStringIndex(text, -1)) {
		found := cell.Outline(text[at[0]:])
		items, text = append(found, items...), text[:at[0]]
	}
	return items
}

func (m *matcher) strays() (strays []*stray) {
	for _, e := range m.submitted {
		if e.isStudents() || e.origin != nil && isBlank(e, e.origin) {
			continue
		}
		s := &stray{submittedCell: e}
		if !e.isCode {
			s.items = definitionsInProse(e.source)
		} else {
			s.code = WithoutSyntaxErrors(magic.Strip(e.source))
			given, text := Declared(e.origin.Source), normalize(e.origin.Source)
			s.items = slices.DeleteFunc(cell.Outline(s.code), func(item cell.Item) bool {
				return containsAny(given, item.Names) || strings.Contains(text, normalize(s.code[item.Start:item.End])) || slices.Contains(uses(item), "check")
			})
		}
		strays = append(strays, s)
	}
	return strays
}

// placeStrays sees to it that stray code which the answers need is run, as if in an added cell, or else listed.
// What they do not need costs nothing, and may be from an earlier handout.
func (m *matcher) placeStrays() {
	work := contents{declares: map[string]bool{}, uses: map[string]bool{".": true}} // any name may come from a dot import
	for _, e := range m.submitted {
		if e.isStudents() && !strings.Contains(e.source, verdict.Unanswered) {
			work.add(e)
		}
	}
	isUsed := func(name string) bool {
		receiver, _, isMethod := strings.Cut(name, ".")
		return isMethod && work.declares[receiver] || work.uses[name] || work.uses[lastName(name)] || m.rules.IsRequired(name)
	}
	isMissing := func(name string) bool { return isUsed(name) && !work.declares[lastName(name)] }
	gradesFigures := slices.ContainsFunc(m.Solution().Cells, PlanCell.GradesFigures)
	isFigure := func(item cell.Item) bool { return gradesFigures && draws(item) }

	strays := m.strays()
	for grew := true; grew; {
		grew = false
		for _, s := range strays {
			i := slices.IndexFunc(s.items, func(item cell.Item) bool {
				return s.isCode && (slices.ContainsFunc(gives(item), isMissing) || slices.ContainsFunc(item.Names, m.rules.IsRequired) || isFigure(item) || s.buildsOnTaken(item))
			})
			if i < 0 {
				continue
			}
			item := s.items[i]
			if slices.ContainsFunc(item.Names, m.rules.IsRequired) {
				m.plan.Review = append(m.plan.Review, fmt.Sprintf("%s is defined in %s, which is the instructor's, and was run as the student's", item.Names[0], s.name))
			} else if isFigure(item) {
				m.plan.Review = append(m.plan.Review, fmt.Sprintf("a figure is drawn in %s, which is not for the student's code, and was run as the student's", s.name))
			}
			work.add(&submittedCell{source: only(s.code, []cell.Item{item}), names: item.Names})
			s.taken, s.items, grew = append(s.taken, item), slices.Delete(s.items, i, i+1), true
		}
	}
	for _, s := range strays {
		if s.added = only(s.code, s.taken); s.added != "" {
			m.note("The code that was added to %s was run as a cell of its own.", s.name)
		}
		isLost, why := isMissing, "that is not a code cell"
		if s.isCode {
			isLost, why = isUsed, "the instructor's copy of that cell was"
		}
		var names []string
		for _, item := range s.items {
			names = append(names, gives(item)...)
		}
		if typed, _ := ParseHeader(s.source); !s.isCode && s.origin == nil && typed.Role == Answer {
			m.unrun("the answer %s in %s was not run, because %s", typed.ID, s.name, why)
		} else if i := slices.IndexFunc(names, isLost); i >= 0 {
			m.unrun("the definition of %s in %s was not run, because %s", names[i], s.name, why)
		} else if slices.ContainsFunc(s.items, isFigure) {
			m.unrun("the figure in %s was not drawn, because %s", s.name, why)
		}
	}
}

// buildsOnTaken reports whether a statement may change a variable that is to be run.
func (s *stray) buildsOnTaken(item cell.Item) bool {
	return item.Keyword == token.ILLEGAL && slices.ContainsFunc(s.taken, func(taken cell.Item) bool {
		return (taken.Keyword == token.VAR || taken.Keyword == token.DEFINE) && containsAny(uses(item), taken.Names)
	})
}

var belowStub = regexp.MustCompile(`panic\("` + verdict.Unanswered + `"\)(?:\s|//.*)*(.*)`)

// findUnreached finds the answers that were typed below the stub's panic.
func (m *matcher) findUnreached() {
	for _, p := range m.Cells {
		if e := m.answers[p]; e != nil && slices.ContainsFunc(belowStub.FindAllStringSubmatch(e.source, -1), func(next []string) bool {
			return !strings.Contains(p.normalized, normalize(next[1]))
		}) {
			m.unrun("the answer %s has code below the handout's panic(%q), which stops it", p.ID, verdict.Unanswered)
		}
	}
}

// findForeign finds an answer that the assignment does not ask for.
func (m *matcher) findForeign() {
	for _, e := range m.submitted {
		typed, _ := ParseHeader(e.source)
		if e.isCode && e.origin == nil && typed.Role == Answer && !slices.ContainsFunc(m.Cells, func(p *SourceCell) bool { return p.ID == typed.ID }) {
			m.unrun("it has an answer %s, which %s has not: it may be another assignment", typed.ID, m.Name)
			return // one is enough
		}
	}
}

func (m *matcher) unrun(format string, args ...any) {
	m.plan.Unrun = append(m.plan.Unrun, fmt.Sprintf(format, args...))
}

// lastName is a name without its receiver: a method is T.m.
func lastName(name string) string { return name[strings.LastIndex(name, ".")+1:] }

func containsAny(list, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(list, name) })
}
