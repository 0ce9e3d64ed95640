package batch

import (
	"fmt"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/notebook"
)

const (
	answerA, testA = "//salvo:answer a\n", "//salvo:test ta 1\nA() == 1"
	answerB, testB = "//salvo:answer b\n", "//salvo:test tb 1\nB() == 2"
)

func TestCodeInTheWrongCell(t *testing.T) {
	const (
		rules     = "//salvo:setup rules 2\ncheck.Answer(\"a\", \"A\")\ncheck.Answer(\"b\", \"B\")"
		a, b, one = "func A() int { return 1 }\n", "func B() int { return 2 }\n", "func one() int { return 1 }\n"
		needsOne  = "func A() int { return one() }\n"
		stub      = "() int { panic(\"not answered yet\") }\n"
	)
	g, err := prove(t, rules, answerA+a, testA, answerB+b, testB)
	must(t, err)
	for name, c := range map[string]struct{ above, a, b, below, lost, review string }{
		"a helper in a later answer":    {a: needsOne, b: b + one},
		"that answer needs the first":   {a: needsOne, b: one + "two := A() + 1\nfunc B() int { return two }"},
		"the later answer itself":       {a: "func A() int { return B() - 1 }", b: b},
		"a helper with its own helpers": {a: needsOne, b: "import m \"math\"\nconst k = 1\n" + b + "func one() int { return abs(k) }\nfunc abs(x int) int { return int(m.Abs(float64(x))) }"},
		"a type, and a variable of it": {a: "v := T{1}\nfunc A() int { return v.get() }",
			b: "type T struct{ n int }\nfunc (t T) get() int { return t.n }\nfunc B() int { return v.get() + 1 }"},
		"a namesake stays as it is":        {a: "func k() int { return 0 }\nfunc A() int { return one() + k() }", b: "func k() int { return 2 }\nfunc B() int { return k() }\n" + one},
		"through an added cell":            {a: "func A() int { return uno() }", b: b + one, below: "func uno() int { return one() }"},
		"a broken cell above":              {above: one + "fmt.Println(nothing)", a: needsOne, b: b},
		"a broken cell below":              {a: needsOne, b: b, below: "x = [1 2 3];\n" + one},
		"a helper named like a builtin":    {a: "func A() int { return max([]int{1}) }", b: b, below: "func max(xs []int) int { return xs[0] }"},
		"a helper named like a package":    {a: "func A() int { return sort() }", b: b + "func sort() int { return 1 }"},
		"a builtin that is meant":          {a: "func A() int { return max(1, nothing) }", b: "func B() int { return max(1, 2) }", below: "max := 3", lost: "ta:blocked"},
		"a variable of a later answer":     {a: "func A() int { return n }", b: "n := 1\n" + b, lost: "ta:blocked", review: "cell a needs n from cell b, which comes later"},
		"a helper with such a variable":    {a: needsOne, b: "n := 1\nfunc one() int { return n }\n" + b, lost: "ta:blocked", review: "cell a needs one from cell b"},
		"a method in a later answer":       {a: "type T int\nfunc A() int { return T(0).one() }", b: "func (T) one() int { return 1 }\n" + b, lost: "ta:blocked", review: "needs T.one from cell b"},
		"a helper that is broken":          {above: "func one() int { return \"1\" }", a: needsOne, b: b, lost: "ta:blocked", review: "which does not compile"},
		"a helper that is nowhere":         {a: needsOne, b: b, lost: "ta:blocked"},
		"an answer below its stub":         {a: "func A" + stub + a, b: b, lost: "ta:blocked", review: "declares A twice"},
		"swapped answers":                  {a: b, b: a},
		"swapped, and one needs the other": {a: "func B() int { return A() + 1 }", b: a},
		"swapped, and one is wrong":        {a: "func B() int { return 0 }", b: a, lost: "tb:failed", review: "B, of the answer b, is typed in cell a"},
		"swapped, below the stubs":         {a: "func A" + stub + b, b: "func B" + stub + a, lost: "tb:blocked", review: "B, of the answer b, is typed in cell a"},
		"both in the later cell":           {a: one, b: needsOne + b},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := work{t, notebook.New()}
			for _, code := range []string{rules, c.above, answerA + c.a, testA, answerB + c.b, testB, c.below} {
				w.Cells = append(w.Cells, notebook.NewCell(notebook.Code, code))
			}
			record := w.grade(g)
			review := strings.Join(record.Review, "\n")
			if losses(record) != c.lost || !strings.Contains(review, c.review) || (review == "") != (c.review == "") {
				t.Errorf("lost %q with the review %q: want %q and %q\n%s", losses(record), review, c.lost, c.review, messages(record))
			}
			k := newKernel(t)
			k.runAll(w)
			k.runAll(w) // as a student does until it works
			if shown := k.run("%grade").text; c.lost != "" && strings.Contains(shown, "2 of 2") {
				t.Errorf("%%grade promises more than the batch gives:\n%s", shown)
			}
		})
	}
}

func TestAnAnswerThatIsFinishedBelowItsTest(t *testing.T) {
	const rules, test = "//salvo:setup rules 1\ncheck.Answer(\"a\", \"A\")", "//salvo:test ta 1\nA[0] == 1"
	g, err := prove(t, rules, answerA+"A := []int{1}", test)
	must(t, err)
	for below, lost := range map[string]string{
		"A = []int{1}": "", "for range 1 { A[0]++ }": "", "if true { _, A[0] = 0, 1 }": "", "A[0] = 2": "ta:failed", "if true { A := 0; A = 1; _ = A }": "ta:failed",
	} {
		w := work{t, notebook.New()}
		for _, code := range []string{rules, answerA + "A := []int{0}", test, below} {
			w.Cells = append(w.Cells, notebook.NewCell(notebook.Code, code))
		}
		if record := w.grade(g); losses(record) != lost || strings.Contains(strings.Join(record.Notes, ""), "run last") != (lost == "") {
			t.Errorf("with %q below, lost %q with the notes %q", below, losses(record), record.Notes)
		}
	}
}

func TestABetterAnswerAboveItsOwnCell(t *testing.T) {
	const rules, test = "//salvo:setup rules 1\ncheck.Answer(\"a\", \"A\")", "//salvo:test ta 1\nA() == 1"
	const right, wrong = "func A() int { return 1 }", "func A() int { return 2 }"
	g, err := prove(t, rules, answerA+right, test)
	must(t, err)
	for name, c := range map[string]struct {
		above, own, lost string
		moved            bool
	}{
		"a wrong attempt":            {above: right, own: wrong, moved: true},
		"one that does not compile":  {above: right, own: "func A() int { return }", moved: true},
		"a stub with a comment":      {above: right, own: "// see above\nfunc A() int { panic(\"not answered yet\") }", moved: true},
		"a draft above a right one":  {above: wrong, own: right},
		"a draft above a wrong one":  {above: wrong, own: wrong, lost: "ta:failed"},
		"a helper above a wrong one": {above: "func B() int { return 1 }", own: wrong, lost: "ta:failed"},
	} {
		w := work{t, notebook.New()}
		for _, code := range []string{rules, c.above, answerA + c.own, test} {
			w.Cells = append(w.Cells, notebook.NewCell(notebook.Code, code))
		}
		if record := w.grade(g); losses(record) != c.lost || strings.Contains(strings.Join(record.Notes, ""), "better version of that answer: cell 2") != c.moved {
			t.Errorf("%s: lost %q with the notes %q", name, losses(record), record.Notes)
		}
	}
}

func TestTheSolutionMustRunFromTheTop(t *testing.T) {
	_, err := prove(t, answerA+"func A() int { return one() }", testA, answerB+"func B() int { return 2 }\nfunc one() int { return 1 }", testB)
	if err == nil || !strings.Contains(err.Error(), "undefined: one") {
		t.Errorf("got %v: want the solution refused", err)
	}
}

func TestWhatAnAnswerNeedsIsTakenFromAnyCodeCell(t *testing.T) {
	const rules = "//salvo:setup rules 2\n%s\ncheck.Answer(\"a\", \"A\")\ncheck.Answer(\"b\", \"B\")"
	g, err := prove(t, fmt.Sprintf(rules, ""), answerA+"func A() int { return 1 }", testA, answerB+"func B() int { return 2 }", testB)
	must(t, err)
	for use, given := range map[string]string{
		"crc32.Size - 3": `import "hash/crc32"`,
		"one()":          "import m \"math\"\nfunc one() int { return int(m.Abs(1)) }",
		"n":              "n := 0\nn++",
	} {
		for _, place := range []string{"set-up", "test", "below", "broken", "answer"} {
			if use == "n" && (place == "broken" || place == "answer") {
				continue // those lend no variable
			}
			t.Run(use+" from "+place, func(t *testing.T) {
				t.Parallel()
				at := map[string]string{place: given + "\n"}
				w := work{t, notebook.New()}
				for _, code := range []string{
					fmt.Sprintf(rules, at["set-up"]), at["broken"] + "nothing()", answerA + "func A() int { return " + use + " }", at["below"],
					strings.Replace(testA, "\n", "\n"+at["test"], 1), answerB + at["answer"] + "func B() int { return 2 }", testB,
				} {
					w.Cells = append(w.Cells, notebook.NewCell(notebook.Code, code))
				}
				if record := w.grade(g); losses(record) != "" {
					t.Error(messages(record))
				}
			})
		}
	}
}

func TestGradeDoesNotCountAnAnswerInTheInstructorsCell(t *testing.T) {
	const rules, a, b = "//salvo:setup rules 2\ncheck.Answer(\"a\", \"A\")\n", "func A() int { return 1 }\n", "func B() int { return 2 }"
	g, err := prove(t, rules, answerA+a, testA, answerB+b, testB)
	must(t, err)
	for _, cells := range [][]string{
		{rules + a, answerA, testA, answerB + b, testB},
		{rules, answerA, strings.Replace(testA, "\n", "\n"+a, 1), answerB + b, testB},
	} {
		w, k := work{t, notebook.New()}, newKernel(t)
		for _, code := range cells {
			w.Cells = append(w.Cells, notebook.NewCell(notebook.Code, code))
		}
		k.runAll(w)
		if shown := k.run("%grade").text; losses(w.grade(g)) != "" && strings.Contains(shown, "2 of 2") {
			t.Errorf("%q: %%grade promises more than the batch gives:\n%s", cells, shown)
		}
	}
}
