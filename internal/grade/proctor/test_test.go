package proctor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/verdict"
)

const (
	setUpAB = "//salvo:setup rules 2\ncheck.Answer(\"a\", \"A\")\ncheck.Answer(\"b\", \"B\")\ncheck.Forbid(\"math\", \"Sqrt\")"
	answerA = "//salvo:answer a\nfunc A() int { return 1 }"
	answerB = "//salvo:answer b\nfunc B() int { return 2 }"
)

func TestABrokenAnswerCostsOnlyItsChecks(t *testing.T) {
	const a, b = `check.Equal("A", A(), 1)`, `check.Equal("B", B(), 2)`
	const equals = "func equals(f func() int, want int) func() { return func() { check.Equal(\"it\", f(), want) } }\n"
	for form, test := range map[string]string{
		"literals":      `check.Run("a1", 1, func() { ` + a + " })\n" + `check.Run("b1", 1, func() {` + "\n" + b + "\n})",
		"variables":     "ta := func() { " + a + " }\ntb := func() { " + b + " }\n" + `check.Run("a1", 1, ta); check.Run("b1", 1, tb)`,
		"declarations":  "func ta() { " + a + " }\nfunc tb() { " + b + " }\n" + `check.Run("a1", 1, ta); check.Run("b1", 1, tb)`,
		"results":       equals + `check.Run("a1", 1, equals(A, 1)); check.Run("b1", 1, equals(B, 2))`,
		"a table":       `for i, f := range []func(){func() { ` + a + ` }, func() { ` + b + ` }} { check.Run("ab"[i:i+1]+"1", 1, f) }`,
		"constant ids":  equals + "const one = \"1\"\n" + `check.Run("a"+one, 1, equals(A, 1)); check.Run("b"+one, 1, equals(B, 2))`,
		"another name":  "run := check.Run\n" + `run("a1", 1, func() { ` + a + ` }); run("b1", 1, func() { ` + b + ` })`,
		"in a function": "func() {\n" + `check.Run("a1", 1, func() { ` + a + ` }); check.Run("b1", 1, func() { ` + b + " })\n}()",
	} {
		t.Run(form, func(t *testing.T) {
			test = "//salvo:test t 2\n" + test
			expectAlike(t, "a1:passed b1:passed", "", setUpAB, answerA, answerB, test)
			expectAlike(t, "a1:passed b1:blocked", "B is missing, because cell 4 does not compile", setUpAB, "check := 1", answerA, strings.Replace(answerB, "2", `"x"`, 1), test)
			expectAlike(t, "a1:passed b1:blocked", "does not compile with this answer", setUpAB, answerA, strings.Replace(answerB, "B()", "B(int)", 1), test)
			expectAlike(t, "a1:passed b1:failed", "does not allow math.Sqrt", setUpAB, answerA, strings.Replace(answerB, "2", "int(math.Sqrt(4))", 1), test)
		})
	}
}

// Only package check's Run is a check, whatever else has its name and shape.
func TestAnotherRunIsNoCheck(t *testing.T) {
	expectAlike(t, "t:failed", "does not allow math.Sqrt", setUpAB, answerA, strings.Replace(answerB, "2", "int(math.Sqrt(4))", 1),
		"//salvo:test t 2\ntype suite struct{}\nfunc (suite) Run(_ string, _ int, f func()) { f() }\n"+`suite{}.Run("b1", 1, func() { check.Equal("B", B(), 2) })`)
}

func TestHiddenTestsAreNotQuoted(t *testing.T) {
	g, err := gradePlan(t.Context(), Settings{}, true, planOf(t, []string{answerA, "//salvo:test t 1\n" + `check.Run("a1", 1, func() { A("secret") })`}))
	if text := said(g.checks); err != nil || strings.Contains(text, "A") || strings.Contains(text, "string") || !strings.Contains(text, "check its name and signature") {
		t.Errorf("got %v and:\n%s", err, text)
	}
}

func TestStubsAreKnownByTheirPanic(t *testing.T) {
	const test = "//salvo:test t 1\n" + `check.Run("a1", 1, func() { check.Equal("A", A(), "done") })`
	answer := func(name, body string) string { return "//salvo:answer a\nfunc " + name + "() string { " + body + " }" }
	const stub = `panic("` + verdict.Unanswered + `")`
	expectAlike(t, "a1:blocked", verdict.Unanswered, answer("A", stub), test)
	expectAlike(t, "a1:failed", "", answer("A", `return "not answered yet"`), test)
	expectAlike(t, "a1:failed", "", answer("A", `panic("the server has not answered yet")`), test)

	const setUp = "//salvo:setup rules\ncheck.Answer(\"a\", \"A\")\ncheck.Spelling(\"A\", \"my_*\")"
	for _, body := range []string{`return "done" /* was not answered yet */`, `for range 1 { return "done" }; ` + stub} {
		expectAlike(t, "a1:passed", "", setUp, answer("my_a", body)+"\nfunc A() string { "+stub+" }", test)
	}
}

func TestRunningOutOfStepsSaysJustThat(t *testing.T) {
	const setUp = setUpAB + "\ncheck.Budget(\"a1\", 100_000)\ncheck.Budget(\"b\", 100_000)\ncheck.Budget(\"t\", 50_000)\ncheck.DrawBudget(\"b\", 2000)"
	const slow = "n := 0\nfor i := 0; i < 70_000; i++ { n += i }\nfor i := 0; i < 70_000; i++ { n -= i }\n"
	const test = "//salvo:test t 2\n" + `check.Run("a1", 1, func() { check.Equal("A", A(), 0) }); check.Run("b1", 1, func() { check.Equal("B", B, 0) })`
	const slowA, quickA, quickB = "//salvo:answer a\nfunc A() int {\n" + slow + "return n }", "//salvo:answer a\nfunc A() int { return 0 }", "//salvo:answer b\nB := 0"

	g := expectAlike(t, "a1:failed b1:passed", "it used up its steps: the limit is 100,000 (the busiest line is cell 2, line 4)", setUp, slowA, quickB, test)
	if len(g.checks[0].Review) != 1 || strings.Contains(said(g.checks), "never ends") {
		t.Errorf("want one reason to review, and no guess at the cause:\n%s", said(g.checks))
	}
	for answer, says := range map[string]string{
		slow + "B := n": "the limit is 100,000 (the busiest line is cell 3, line 3)",
		"for range 3000 { battleship.Randi(2) }\nB := 0": "the answer used up its random numbers: the limit is 2,000",
	} {
		g = expectAlike(t, "a1:passed b1:blocked", says, setUp, quickA, "//salvo:answer b\n"+answer, test)
		if review := g.replies[2].Review; len(review) != 1 || !strings.Contains(review[0], says) {
			t.Errorf("the review is %q: want %q", review, says)
		}
	}
	// What was computed before the steps ran out still counts, though it lies below the busiest line.
	expectAlike(t, "a1:passed b1:passed", "", setUp, quickA, "//salvo:answer b\nfor i := 0; i < 70_000; i++ {}\nB := 0\nfor {}", test)

	g = inBatch(t, setUp, slowA, "//salvo:test t 2\nA()\nA()\n"+`check.Run("late", 1, func() {})`)
	if !strings.Contains(said(g.checks), "listed for review") {
		t.Errorf("a test cell that ran out of steps gave:\n%s", said(g.checks))
	}
}

func TestChecksShowAPlainCellsHints(t *testing.T) {
	const test = "//salvo:test t 1\n" + `check.Run("a1", 1, func() { A() })`
	for _, body := range []string{"xs := []int{1}; return xs[len(xs)]", "x := 1.5; n := 2; return x * n"} {
		answer := "//salvo:answer a\nfunc A() int { " + body + " }"
		_, err := newTestWorker().session.Run(t.Context(), sessionCell(answer+"\nA()"))
		_, hint, found := strings.Cut(errorText(err), "\nhint: ")
		if g := inBatch(t, setUpAB, answer, test); !found || !strings.HasSuffix(g.checks[0].Message, "\nhint: "+hint) {
			t.Errorf("a plain cell gave:\n%s\nbut the check:\n%s", errorText(err), said(g.checks))
		}
	}
}

func TestNoRepairIsSoughtForAnAnswerThatIsOlderThanItsData(t *testing.T) {
	const test = "//salvo:test t 1\n" + `check.Run("sum", 1, func() { check.Diagnose("Sum", func() { check.Near("Sum", check.Number("Sum"), 2.5, 0.1) }) })`
	const data = "//salvo:answer data\na, b := 3, 2\nData := %s"
	n := inNotebook(t, "//salvo:setup rules\ncheck.Answer(\"data\", \"Data\")\ncheck.Answer(\"sum\", \"Sum\")",
		fmt.Sprintf(data, "float64(a / b)"), "//salvo:answer sum\nSum := Data + 1.0")
	n.execute(sessionCell(fmt.Sprintf(data, "float64(a) / float64(b)")))
	if shown := n.execute(sessionCell(test)); !strings.Contains(shown, "Sum is older than Data") || strings.Contains(shown, "Likely cause") || strings.Contains(shown, "Look at") {
		t.Errorf("the test showed:\n%s", shown)
	}
}

func TestACheckSaysWhenItsAnswerIsOlderThanItsData(t *testing.T) {
	const test = "//salvo:test t 1\n" + `check.True(Sum == Data[0]+Data[1], "Sum is wrong.\nLikely cause: a slip.")`
	const sum, older = "//salvo:answer sum\nn := 0\nfor _, x := range Data { n += x }\nSum := n", "Sum is older than Data"
	n := inNotebook(t, "//salvo:setup rules\ncheck.Answer(\"data\", \"Data\")\ncheck.Answer(\"sum\", \"Sum\")", "//salvo:answer data\nData := []int{1, 2}", sum)
	for _, c := range []struct {
		cell    string
		isOlder bool
	}{
		{"n := 7", false}, // a name that cells reuse
		{"//salvo:answer data\nData := []int{1, 2}", false},
		{"//salvo:answer data\nData := []int{3, 4}", true},
		{sum, false},
		{"Data[0]++", true},
	} {
		n.execute(sessionCell(c.cell))
		if shown := n.execute(sessionCell(test)); strings.Contains(shown, older) != c.isOlder || strings.Contains(shown, "Likely cause") {
			t.Errorf("after %q the test showed:\n%s", c.cell, shown)
		}
	}
}

func TestALastValueBesideAssertions(t *testing.T) {
	const asserts = "//salvo:test t 2\ncheck.True(true, `never`)\n"
	expectAlike(t, "t:failed", "last value is false", asserts+"1 > 2")
	for last, isListed := range map[string]bool{"true": false, "2": false, "343.9": false, "0.5": true, "0": true} {
		if g := expectAlike(t, "t:passed", "", asserts+last); (g.checks[0].Review != nil) != isListed {
			t.Errorf("ending in %s, the review is %q", last, g.checks[0].Review)
		}
	}
}
