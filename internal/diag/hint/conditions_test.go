package hint_test

import (
	"fmt"
	"strings"
	"testing"
)

func warningsOn(t *testing.T, body string) (said string) {
	t.Helper()
	result, err := runAfterWorkspace(t, "func unused(m int) { "+body+" }")
	if err != nil {
		t.Fatalf("%s: %v", body, err)
	}
	for _, warning := range result.Warnings {
		said += warning.Message
	}
	return said
}

func TestTwoComparisonsAreWarnedOfJustIfNoValueChangesThem(t *testing.T) {
	compare := map[string]func(a, b int) bool{
		"==": func(a, b int) bool { return a == b }, "!=": func(a, b int) bool { return a != b },
		"<": func(a, b int) bool { return a < b }, ">=": func(a, b int) bool { return a >= b }, ">": func(a, b int) bool { return a > b },
	}
	for first, f := range compare {
		for second, g := range compare {
			for _, limit := range []int{1, 2, 3} {
				for _, join := range []string{"&&", "||"} {
					outcomes := map[bool]bool{}
					for m := -10; m <= 10; m++ {
						outcomes[f(m, 1) && g(m, limit) || join == "||" && (f(m, 1) || g(m, limit))] = true
					}
					condition, want := fmt.Sprintf("m %s 1 %s m %s %d", first, join, second, limit), ""
					if len(outcomes) == 1 {
						want = fmt.Sprintf("%s is %t for every value of m", condition, outcomes[true])
					}
					if got := warningsOn(t, "_ = "+condition); got != want {
						t.Errorf("%s: got the warning %q, want %q", condition, got, want)
					}
				}
			}
		}
	}
}

func TestFixedConditionsAndLoopsOfOneTurn(t *testing.T) {
	const oneTurn = "never has a second"
	for body, want := range map[string]string{
		"_ = b.At(m, n) != 0 || b.At(m, n) != battleship.Hit":      "true for every value of b.At(m, n)",
		"_ = battleship.Randi(3) != 1 || battleship.Randi(3) != 2": "",
		"_ = m < 1 && n > 10":                                           "",
		"_ = battleship.Randi(2) == 0":                                  "always false",
		"_ = battleship.Randi(1) == 1":                                  "always true",
		"_ = rand.Intn(2) == 2":                                         "always false",
		"_ = rand.Intn(2) == 0":                                         "",
		"_ = battleship.Randi(3) == 2":                                  "",
		"_ = battleship.Randi(m) == 0":                                  "",
		"for i := 0; i < m; i++ { n++; return }":                        oneTurn,
		"for i := 0; i < m; i++ { if i > n { return } else { break } }": oneTurn,
		"for i := 0; i < m; i++ { if i > n { return } }":                "",
		"for i := 0; i < m; i++ { if i < n { continue }; return }":      "",
		"for i := 0; i < m; i++ { switch { case i < n: break } }":       "",
	} {
		if got := warningsOn(t, body); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got the warning %q, want %q", body, got, want)
		}
	}
}
