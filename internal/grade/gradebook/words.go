package gradebook

import (
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/notebook/page"
)

// answersOtherwise reports whether v answers a part, and not as another submission does, to the marker's eye.
func answersOtherwise(v, other *batch.Submission, id string) bool {
	own, others := v.Written[id], other.Written[id]
	switch {
	case len(own) == 0:
		return false
	case len(others) == 0:
		return !holdsWords(other.Elsewhere[id], own)
	case own[0].Type != others[0].Type: // as when a comment becomes a Markdown cell
		return !holdsWords(others, own) || !holdsWords(own, others)
	}
	return !slices.EqualFunc(own, others, func(a, b *notebook.Cell) bool { return page.Cell(a) == page.Cell(b) })
}

// holdsWords reports whether some whole lines of cells, in a row, are an answer that has no pictures.
func holdsWords(cells, answer []*notebook.Cell) bool {
	if slices.ContainsFunc(answer, func(c *notebook.Cell) bool { return len(c.Attachments) > 0 }) {
		return false
	}
	want, lines := strings.Join(wordLines(answer), ""), wordLines(cells)
	for first := range lines {
		rest, ok := want, true
		for i := first; ok && i < len(lines); i++ {
			if rest, ok = strings.CutPrefix(rest, lines[i]); ok && rest == "" {
				return true
			}
		}
	}
	return false
}

var commentMarks = regexp.MustCompile(`^\s*(//|/\*|%+ )|\*/\s*$`)

// wordLines returns the lines that have words, with one space after each word and none of the marks that make a comment.
func wordLines(cells []*notebook.Cell) (lines []string) {
	for _, c := range cells {
		for line := range strings.Lines(c.Source) {
			if words := strings.Fields(commentMarks.ReplaceAllString(line, "")); len(words) > 0 {
				lines = append(lines, strings.Join(words, " ")+" ")
			}
		}
	}
	return lines
}
