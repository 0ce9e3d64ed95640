package assignment

import (
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

func withTest(t *testing.T, setup, test string) *Assignment {
	a, err := New("hw.ipynb", cells(setup, "//salvo:answer f\nfunc F() int { return 1 }", "//salvo:test t 2\n"+test))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestOnlyNeededDefinitionsInATestAreRun(t *testing.T) {
	a := withTest(t, "//salvo:setup rules", "func TestNew(t *testing.T) { F() }")
	for _, c := range []struct{ answer, test, want string }{
		{"func F() int { return 1 }", "func TestOld(t *testing.T) { old() }\nfunc old() { F() }", ""},
		{"func F() int { return one() }", "func TestOld(t *testing.T) {}\nfunc one() int { return 1 }", "func one("},
		{"", "func F() int { return 1 }", "func F("},
		{"type T int", "func (T) String() string { return `` }", "String()"},
		{"func F() int { return one() }\nfunc one() int { return 0 }", "func one() int { return 1 }", "of one in cell 2 was not run"},
	} {
		plan := a.Match(cells("//salvo:answer f\n"+c.answer, "//salvo:test t 2\n"+c.test), &verdict.Rules{Defines: a.Defines()})
		got := strings.Join(plan.Unrun, "\n")
		for _, p := range plan.Cells {
			if p.Role == Added {
				got += p.Code
			}
		}
		if (plan.Review != nil) != (c.answer == "") {
			t.Errorf("%q: the review is %q", c.test, plan.Review)
		}
		if !strings.Contains(got, c.want) || strings.Contains(got, "Old") || c.want == "" && got != "" {
			t.Errorf("%q: ran or listed %q, want %q", c.test, got, c.want)
		}
	}
}

func TestCodeBelowTheStubIsListed(t *testing.T) {
	a, err := New("hw.ipynb", cells("//salvo:answer f\nfunc F() (n int) {\n// BEGIN SOLUTION\nn = 1\n// END SOLUTION\nreturn n\n}", "//salvo:test t 2\nF() == 1"))
	if err != nil {
		t.Fatal(err)
	}
	for below, isListed := range map[string]bool{"": false, " // to do\n// later": false, "\n\n// mine\nn = 1": true} {
		answer := strings.Replace(a.Handout().Cells[0].Source, `yet")`, `yet")`+below, 1)
		if plan := a.Match(cells(answer), &verdict.Rules{Defines: a.Defines()}); (plan.Unrun != nil) != isListed {
			t.Errorf("with %q below, the list is %q", below, plan.Unrun)
		}
	}
}

func TestWrongTotals(t *testing.T) {
	for total, want := range map[string]int{"": 0, "2": 0, "14": 1} {
		if got := withTest(t, "//salvo:setup rules "+total, "F() == 1").WrongTotals(); len(got) != want {
			t.Errorf("with the total %q: %q", total, got)
		}
	}
}
