package gradebook

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/salvo-notebook/salvo/internal/grade/csvedit"
	"github.com/salvo-notebook/salvo/internal/textfile/csvcell"
)

// sameCell reports whether a cell holds a name or id, allowing for what a spreadsheet does to it.
func sameCell(cell, text string) bool {
	if x, ok := csvedit.Number(cell); ok {
		y, ok := csvedit.Number(text)
		return ok && x == y
	}
	cell, trimmed := norm.NFC.String(cell), strings.TrimSpace(text)
	return cell == trimmed || cell == csvcell.AsText(trimmed) || cell == strings.TrimSpace(csvcell.AsText(text))
}

// lookupKey is the same for the spellings of one name or number.
func lookupKey(text string) string {
	if x, ok := csvedit.Number(text); ok {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return letters(text)
}

// letters drops case, accents and punctuation.
func letters(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFD.String(text))
}

var numerals = regexp.MustCompile(`\d+`)

// compareNames orders names word by word, whatever their case and accents, and with Team 9 before Team 10.
func compareNames(a, b string) int {
	key := func(name string) (key []string) {
		for _, word := range words(name) {
			key = append(key, numerals.ReplaceAllStringFunc(letters(word), func(n string) string { return fmt.Sprintf("%020s", n) }))
		}
		return key
	}
	return cmp.Or(slices.Compare(key(a), key(b)), cmp.Compare(a, b))
}

func words(text string) []string {
	return strings.FieldsFunc(norm.NFC.String(text), func(c rune) bool { return !unicode.In(c, unicode.L, unicode.M, unicode.Nd) })
}

// transliterations returns a pattern for the [letters] of a text in a zip, where a
// letter outside ASCII may have become several others: Müller can be Mueller.
func transliterations(text string) string {
	var pattern strings.Builder
	for _, c := range strings.ToLower(strings.Join(words(text), "")) {
		if c <= unicode.MaxASCII {
			pattern.WriteRune(c)
		} else {
			pattern.WriteString(`\D{0,6}`)
		}
	}
	return pattern.String()
}

func hasASCII(text string) bool {
	return strings.ContainsFunc(strings.Join(words(text), ""), func(c rune) bool { return c <= unicode.MaxASCII })
}

func matches(pattern, text string) bool {
	ok, _ := regexp.MatchString(pattern, text) // a pattern too large to compile matches nothing
	return ok
}

// holdsName reports whether every word of a person's name is in a file's, in any order.
func holdsName(file, person string) bool {
	return !slices.ContainsFunc(words(person), func(word string) bool { return !matches(transliterations(word), letters(file)) })
}

// resembles reports whether a file's name holds a person's, or shares a whole word with it.
func resembles(file, person string) bool {
	return holdsName(file, person) || slices.ContainsFunc(words(person), func(word string) bool {
		return slices.ContainsFunc(words(file), func(own string) bool { return matches("^"+transliterations(word)+"$", letters(own)) })
	})
}
