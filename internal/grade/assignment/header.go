package assignment

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

// Role says what a cell is for.
type Role string

// The roles. A header can name the first four.
const (
	Setup   Role = "setup"   // the instructor's code, which answers may use
	Answer  Role = "answer"  // the student's code
	Test    Role = "test"    // the instructor's code that gives points
	Written Role = "written" // the student's prose, marked by a person
	Task    Role = "task"    // points that a person gives, with no cell to fill in
	Text    Role = "text"    // the instructor's prose
	Added   Role = "added"   // a code cell of the student's own
)

// A Header is the line that tells the kernel, which never sees metadata, what
// a cell is: "//salvo:test flag 8", or "<!-- salvo:written comment 5 -->".
// The points of a set-up are those of all the assignment's tests.
type Header struct {
	Role   Role    `json:"role"`
	ID     string  `json:"id,omitempty"`
	Points float64 `json:"points,omitempty"`
}

var (
	headerLine = regexp.MustCompile(`(?m)^[ \t]*(?://[ \t]*salvo:(\w[^\n]*)|<!--[ \t]*salvo:(\w[^\n]*?)-->[ \t\r]*)$`)
	validID    = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
)

// ParseHeader finds a cell's header. It gives the zero Header if there is none.
func ParseHeader(source string) (Header, error) {
	m := headerLine.FindStringSubmatch(strings.TrimLeft(source, "\n")) // a cell of a long file starts with many
	if m == nil {
		return Header{}, nil
	}
	line := strings.TrimSpace(m[0])
	words := strings.Fields(m[1] + m[2])
	h := Header{Role: Role(words[0])}
	switch {
	case h.Role != Setup && h.Role != Answer && h.Role != Test && h.Role != Written:
		return Header{}, fmt.Errorf("%s: expected setup, answer, test or written after \"salvo:\"", line)
	case len(words) < 2 || len(words) > 3 || !validID.MatchString(words[1]):
		return Header{}, fmt.Errorf("%s: expected an id of letters, digits, - and _, and then at most the points", line)
	case len(words) == 3:
		points, err := strconv.ParseFloat(words[2], 64)
		if err != nil || !(points >= 0) || math.IsInf(points, 0) {
			return Header{}, fmt.Errorf("%s: expected points such as 5 or 2.5, found %q", line, words[2])
		}
		h.Points = points
	}
	h.ID = words[1]
	return h, nil
}

// Line writes the header as a comment of Go or, for prose, of Markdown.
func (h Header) Line() string {
	text := "salvo:" + string(h.Role) + " " + h.ID
	if h.Points > 0 || h.Role == Test {
		text += " " + verdict.Points(h.Points)
	}
	if h.Role == Written {
		return "<!-- " + text + " -->"
	}
	return "//" + text
}

// withHeader puts h in place of the source's header, or above the source.
func withHeader(h Header, source string) string {
	if at := headerLine.FindStringIndex(source); at != nil {
		return source[:at[0]] + h.Line() + source[at[1]:]
	}
	return h.Line() + "\n" + source
}

func withoutHeader(source string) string {
	return strings.TrimSpace(headerLine.ReplaceAllString(source, ""))
}

// normalize returns a cell's text without its header and its layout, for telling
// whether two cells say the same.
func normalize(source string) string {
	if source = withoutChecksums(source); strings.Contains(source, "salvo:") { // most lines need no slow search
		source = headerLine.ReplaceAllString(source, "")
	}
	return strings.Join(strings.Fields(source), " ")
}
