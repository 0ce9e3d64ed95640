package assignment

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/session/cell"
	"github.com/salvo-notebook/salvo/internal/session/magic"
)

var (
	// Quoted code is matched first, since a comment in it is shown as it is.
	quoteOrComment = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`|<!--(.*?)(?:-->|$)")
	headerWords    = regexp.MustCompile(`^salvo:written\s+[\w-]+(?:[ \t]+[\d.]+)?`)
)

// reveal makes text of the comments that a student wrote or typed into, which Markdown would hide.
func (a *Assignment) reveal(source string) string {
	return quoteOrComment.ReplaceAllStringFunc(source, func(found string) string {
		if found[0] == '`' {
			return found
		}
		text := strings.TrimSpace(quoteOrComment.FindStringSubmatch(found)[1])
		if words := headerWords.FindString(text); words != "" {
			return text[len(words):]
		}
		if slices.ContainsFunc(a.Cells, func(p *SourceCell) bool { return strings.Contains(p.Source, found) }) {
			return found
		}
		return text
	})
}

// findElsewhere collects, for each answer that a person marks, all else that the student typed which
// could be part of it. That leaves out only the code that tests grade, and other such answers.
func (m *matcher) findElsewhere() {
	manual := slices.DeleteFunc(slices.Clone(m.Cells), func(p *SourceCell) bool { return !p.IsManual() || p.Role == Task })
	if len(manual) == 0 {
		return
	}
	given := map[string]bool{"": true}
	for _, p := range m.Cells {
		for line := range strings.Lines(p.Released) {
			given[normalize(line)] = true
		}
	}
	ungraded := m.ungraded()
	for _, e := range m.submitted {
		if e.origin != nil && e.origin.Role == Written {
			continue
		}
		whole := e.forMarker(notebook.Markdown)
		for _, p := range manual {
			shown, own := m.plan.Written[p.ID], e.forMarker(e.original.Type)
			switch {
			case slices.ContainsFunc(shown, func(c *notebook.Cell) bool { return c.Source == whole.Source }):
				continue
			case !e.isCode:
				own.Source = ownLines(e.source, given)
			case p.Role == Written:
				own.Source = proseIn(e, ownLines(ungraded[e], given), len(shown) == 0, given)
			case e.partOf != nil || strings.TrimSpace(magic.Strip(ungraded[e])) == "":
				continue
			case e.origin != nil:
				own.Source = ownLines(ungraded[e], given)
			}
			if own.Source != "" {
				m.plan.Elsewhere[p.ID] = append(m.plan.Elsewhere[p.ID], own)
			}
		}
	}
}

// ungraded gives the text of each code cell, and of an answer without the code that a required name rests on.
func (m *matcher) ungraded() map[*submittedCell]string {
	text, items, graded := map[*submittedCell]string{}, map[*submittedCell][]cell.Item{}, map[string]bool{}
	for _, name := range m.rules.Required() {
		graded[name] = true
	}
	for _, e := range m.submitted {
		if text[e] = e.source; e.isCode && e.origin != nil && e.origin.Role == Answer {
			items[e] = Items(e.source)
		}
	}
	isGraded := func(e *submittedCell, item cell.Item) bool {
		names := item.Names
		if _, isCall := item.Node.(*ast.ExprStmt); item.Keyword == token.ILLEGAL && !isCall {
			names = slices.DeleteFunc(uses(item), func(name string) bool { return !slices.Contains(e.names, name) })
		}
		return item.Keyword == token.IMPORT || slices.ContainsFunc(names, func(name string) bool {
			name, _, _ = strings.Cut(name, ".")
			return graded[name]
		})
	}
	for grew := true; grew; {
		grew = false
		for e := range items {
			items[e] = slices.DeleteFunc(items[e], func(item cell.Item) bool {
				if !isGraded(e, item) {
					return false
				}
				for _, name := range uses(item) {
					graded[name] = true
				}
				text[e], grew = magic.Blank(text[e], item.Start, item.End), true
				return true
			})
		}
	}
	for e := range items {
		text[e] = emptyImport.ReplaceAllString(text[e], "")
	}
	return text
}

var emptyImport = regexp.MustCompile(`(?m)^\s*import\s*(\([\s;]*\))?[\s;]*?$`)

// ownLines drops the lines that the handout has, but not the brackets that close the student's.
func ownLines(text string, given map[string]bool) string {
	kept := false
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		if line == "" {
			return false
		}
		kept = !given[normalize(line)] || kept && strings.TrimSpace(line) != "" && strings.Trim(line, " \t)}") == ""
		return !kept
	})
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

var (
	// Go seldom has five words in a row, or a line of words with a full stop. Some scripts put no spaces between them.
	// Compiling it is slow, and so waits for its first use.
	sentence = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:\pL+[,.]? +){4}\pL|^\p{Lu}[\pL ,']*\.$|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{6}`)
	})
	stringArgument = regexp.MustCompile(`[(,] *"[^"\n]*"`)
	commentLine    = regexp.MustCompile(`(?m)^\s*(?://|/\*|%+ )`)
)

// proseIn returns a code cell's ungraded text if that holds words. A short comment beside the student's
// code, any within a graded function, and what an answer prints, are about that code unless the written answer is blank.
func proseIn(e *submittedCell, ungraded string, isBlank bool, given map[string]bool) string {
	hasWords := func(text string) bool { return sentence().MatchString(text) || commentLine.MatchString(text) }
	if isBlank && e.origin != nil && e.origin.Role == Answer {
		inside := slices.DeleteFunc(strings.Split(ownLines(e.source, given), "\n"), func(line string) bool { return !hasWords(line) || strings.Contains(ungraded, strings.TrimSpace(line)) })
		ungraded = strings.TrimSpace(strings.Join(append(inside, ungraded), "\n"))
	}
	words := ungraded
	if !isBlank && e.origin != nil {
		words = stringArgument.ReplaceAllString(words, "()")
	}
	if sentence().MatchString(words) || hasWords(ungraded) && (isBlank || !e.isStudents() || len(cell.Outline(magic.Strip(e.source))) == 0) {
		return ungraded
	}
	return ""
}
