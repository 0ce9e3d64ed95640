package session_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/session"
)

func hintFor(t *testing.T, s *session.Session, c session.Cell) string {
	t.Helper()
	_, err := s.Run(t.Context(), c)
	failure, ok := errors.AsType[*diag.Error](err)
	if !ok || failure.Kind != diag.Compile {
		t.Fatalf("%s: got %v, want a compile error", c.Code, err)
	}
	return failure.Diagnostics[0].Hint
}

func TestAHintNamesTheUncompiledCellWhileItStands(t *testing.T) {
	broken := session.Cell{Name: "cell 1", ID: "a", Code: "total := nosuch\nother := 1"}
	for _, c := range []struct {
		what  string
		next  session.Cell
		named bool
	}{
		{"another cell", session.Cell{Name: "cell 2", ID: "b", Code: "total"}, true},
		{"the same cell, edited", session.Cell{Name: "cell 2", ID: "a", Code: "total"}, false},
		{"after its deletion", session.Cell{Name: "cell 2", ID: "b", Code: "total", Deleted: []string{"a"}}, false},
	} {
		// An answer is checked first, and then what compiles of it is run.
		s := newSession(t)
		_, err := s.Check(broken)
		expect(t, "the check", kindOf(err), diag.Compile)
		if _, err := s.Run(t.Context(), session.Cell{Name: broken.Name, ID: broken.ID, Code: "other := 1"}); err != nil {
			t.Fatal(err)
		}
		expect(t, c.what, strings.HasPrefix(hintFor(t, s, c.next), "cell 1 declares"), c.named)
	}
}

// A transcript cannot hold a fence.
func TestAMarkdownFenceGetsAHint(t *testing.T) {
	for _, code := range []string{"```go\nx := 1\n```", "```\nx := 1\n```\n", "x := 1\n```", "func f() {\n  ```go\n  ```\n}", "~~~go\nx := 1\n~~~"} {
		if hint := hintFor(t, newSession(t), session.Cell{Code: code}); !strings.Contains(hint, "Markdown") {
			t.Errorf("%q: got the hint %q", code, hint)
		}
	}
}
