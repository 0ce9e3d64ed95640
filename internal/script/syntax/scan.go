package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

type kind int

const (
	endOfScript kind = iota
	endOfStatement
	word
	number
	quoted
	symbol
	mistake // its text is the message
)

type token struct {
	Word
	kind       kind
	start, end int // offsets in the script
}

func newToken(k kind, text string) token { return token{kind: k, Word: Word{Text: text}} }

func (t token) String() string {
	switch {
	case t.kind == endOfScript, t.kind == endOfStatement && t.Text != ";":
		return "the end of the line"
	case t.kind == number:
		return Brief(t.Text)
	}
	return fmt.Sprintf("%q", Brief(t.Text))
}

// Brief cuts a user's text to a length that suits a message.
func Brief(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// symbols pairs what is typed, or pasted from a word processor, with what it means. Longer ones come first.
var symbols = [][2]string{
	{"...", ".."}, {"..", ".."}, {"…", ".."}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"~=", "!="}, {":=", "="},
	{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"−", "-"}, {"–", "-"}, {"×", "×"}, {"±", "±"},
}

var closingQuotes = map[rune]string{'"': `"”`, '“': `"”`, '”': `"”`, '„': `"“”`, '\'': "'’", '‘': "'’", '`': "`"}

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d+(_\d+)*(\.\d+(_\d+)*)?|\.\d+)([eE][-+]?\d+)?`)
})

// scan cuts a script, whose lines end in "\n", into tokens.
func scan(code string) []token {
	var tokens []token
	line, lineStart := 1, 0
	for at := 0; at < len(code); {
		t, size := next(code[at:], len(tokens) > 0 && tokens[len(tokens)-1].kind == number && tokens[len(tokens)-1].end == at)
		if t.kind != endOfScript {
			t.Pos, t.start, t.end = Pos{line, at - lineStart + 1}, at, at+size
			tokens = append(tokens, t)
		}
		if at += size; t.kind == endOfStatement && t.Text == "\n" {
			line, lineStart = line+1, at
		}
	}
	return append(tokens, token{Word: Word{Pos: Pos{line, len(code) - lineStart + 1}}, start: len(code), end: len(code)})
}

// next reads what text starts with. Blanks and comments give the zero token.
func next(text string, afterNumber bool) (t token, size int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == '\n', r == ';':
		return newToken(endOfStatement, string(r)), size
	case unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
		return token{}, size
	case r == '#', strings.HasPrefix(text, "//"):
		return token{}, len(restOfLine(text))
	case afterNumber && (r == 'x' || r == 'X') && len(text) > 1 && isDigit(text[1]):
		return newToken(symbol, "×"), size
	case r == '_', unicode.IsLetter(r):
		name := text[:wordLength(text)]
		return newToken(word, name), len(name)
	case strings.HasPrefix(text, "```"):
		return newToken(mistake, "this line is Markdown's mark around code: delete it"), len(restOfLine(text))
	case closingQuotes[r] != "":
		end := strings.IndexAny(text[size:], closingQuotes[r]+"\n")
		if end < 0 || text[size+end] == '\n' {
			return newToken(mistake, "this quotation mark is never closed"), len(restOfLine(text))
		}
		_, closing := utf8.DecodeRuneInString(text[size+end:])
		return newToken(quoted, text[size:size+end]), size + end + closing
	case isDigit(text[0]), r == '.' && len(text) > 1 && isDigit(text[1]):
		digits := numberPattern().FindString(text)
		tail := text[len(digits):]
		if n := wordLength(tail); n > 0 && (n < 2 || tail[0]|0x20 != 'x' || !isDigit(tail[1])) {
			return newToken(mistake, fmt.Sprintf("%q is not a number: write 10000, 10_000 or 1e4", Brief(text[:len(digits)+n]))), len(digits) + n
		}
		return newToken(number, strings.ReplaceAll(digits, "_", "")), len(digits)
	}
	for _, pair := range symbols {
		if strings.HasPrefix(text, pair[0]) {
			return newToken(symbol, pair[1]), len(pair[0])
		}
	}
	if r == '%' {
		return newToken(mistake, "% has no meaning in a script: a chance of 60% is 0.6, and a comment starts with #"), len(restOfLine(text))
	}
	if strings.ContainsRune("()[]{},:.=<>+-*/", r) {
		return newToken(symbol, string(r)), size
	}
	return newToken(mistake, fmt.Sprintf("the character %q has no meaning in a script", r)), size
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func restOfLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func wordLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, InWord)) }

// InWord reports whether r can be part of a name.
func InWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
