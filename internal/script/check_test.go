package script

import (
	"errors"
	"fmt"
	"go/parser"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/salvo-notebook/salvo/internal/diag"
)

// refusals mark the place of the one mistake with ‸.
var refusals = [][2]string{
	{"‸compar hunt", "did you mean compare?"},
	{"‸gmes = 5", "did you mean games?"},
	{"s = ‸finish line", "strategy s = finish line"},
	{"‸```salvo", "Markdown"},
	{"‸% a comment", "starts with #"},
	{"games ‸10,000", "cannot have a comma"},
	{"games ‸10 000", "cannot have a comma or a space"},
	{"games ‸10.000", "two ways"},
	{"games ‸10k", "not a number"},
	{"games ‸2.5", "whole number"},
	{"games ‸1e10", "from 1 to 1000000000"},
	{"games ‸1e999", "too large"},
	{"games 1‸/0", "division by zero"},
	{"seed 1 ‸2", "too many numbers"},
	{"size 10 ‸27", "from 1 to 26"},
	{"size 5‸*5", "one number out of two"},
	{"fleet 5 4 ‸-3", "one number out of two"},
	{"fleet 5 4 3‸*2 2", "fleet 5 4 3 3 2"},
	{"for n in 12‸-6 { }", "a range is written 6..12"},
	{"duel hunt vs random; expect win < ‸55", "write 0.55"},
	{"duel hunt vs random; expect win == 0.5 within ‸2", "write 0.02"},
	{"heatmap; expect ‸21.4 > probability(5, 5)", "from 0 to 1"},
	{"games ‸0", "not 0"},
	{"size 4 4; fleet 4 4 4; ‸touching none; compare hunt; compare density", "fleet 4 4 4"},
	{"for n in 4..6 { ‸size n n; compare hunt }", "with n = 4"},
	{"feedback ‸sink", "did you mean sunk?"},
	{"boards ‸edge", "did you mean edges?"},
	{"boards ‸boards.txt", "needs quotes"},
	{"boards ‸Sweep", "boards come from"},
	{"compare hunt on edges‸, density on uniform", "for b in uniform, edges"},
	{"exploit hunt ‸on edges", "boards edges"},
	{"boards ‸Example; size 12 12; compare hunt", "board 1 of Example: the board is 10×10"},
	{"load ‸\"mine.go", "never closed"},
	{"for n in 1..2 { ‸load \"a.go\" }", "in a loop"},
	{"compare‸", "expected a shooter"},
	{"strategy é = random; compare é, ‸sweep; expect mean(Sweep) < 1; plot cdf", "did you mean Sweep?"},
	{"compare ‸helper", "is a func(int)"},
	{"compare ‸unset", "no value yet"},
	{"compare hunt ‸2", "takes no number"},
	{"compare ‸hunt(2)", "takes no number"},
	{"compare ‸Waste", "as in Waste(1)"},
	{"compare ‸Wsate(1)", "did you mean Waste?"},
	{"compare ‸Waste(1, 2)", "takes 1 number, not 2"},
	{"compare ‸Lattice()", "takes 1 number, not 0"},
	{"compare Waste(‸1.5)", "whole number"},
	{"compare Lattice(1, ‸256)", "out of range"},
	{"compare Waste(‸n)", "expected a number"},
	{"compare ‸Sweep(2)", "func Sweep(n int) battleship.Strategy"},
	{"compare hunt on ‸Example(2)", "takes no number"},
	{"compare Waste(1); expect mean(‸Waste(2)) > 0", "no earlier compare has Waste(2)"},
	{"strategy s = finish line, else ‸Waste(1)", "plays whole games"},
	{"strategy s = hunt, skip ‸watre", "did you mean water?"},
	{"Bias = ‸2", "sets no Go variable"},
	{"compare hunt, ‸skip water", "skip water is a part of a strategy"},
	{"for f in 5 ‸4 3, 4 3 { fleet f }", "square brackets"},
	{"for f in [5 4 ‸{ fleet f }", `expected "]"`},
	{"for f in [5 4] { games ‸f }", "is a list"},
	{"for f in [5 4], [5 0] { fleet ‸f }", "with f = 5 0"},
	{"for w in ‸0.1..0.9 { }", "give a step"},
	{"compare hunt; plot mean log‸", "expected x or y"},
	{"compare hunt; ‸plot mean log x", "bars have names"},
	{"for n in 1..13 { heatmap }; ‸plot heatmap", "limit is 12"},
	{"keep ‸shot", "did you mean shots?"},
	{"compare parity ‸0", "from 1 to"},
	{"strategy s = finish ‸lin", "did you mean line?"},
	{"strategy s = finish line, ‸esle random", "did you mean else?"},
	{"strategy s = finish line, else ‸Sweep; compare s", "plays whole games"},
	{"strategy s = ‸s", "unknown shooter"},
	{"‸plot cdf", "needs an earlier compare"},
	{"compare hunt; plot ‸cfd", "did you mean cdf?"},
	{"compare hunt; expect mean(‸density) < 1", "no earlier compare has density"},
	{"compare hunt; expect ‸maen(hunt) < 1", "did you mean mean?"},
	{"compare hunt; expect mean(hunt)‸", "expected <"},
	{"compare hunt; expect mean(hunt) < 1 ‸within 2", "single =="},
	{"for s in hunt, random { compare s }; expect ‸hunt beats random", "each turn of a loop is a compare of its own; write above it: compare hunt, random"},
	{"for s in random, parity { compare s; expect ‸s beats density }", "write above it: compare s, density"},
	{"for n in 2..3 { compare parity n; expect ‸parity n beats density }", "write above it: compare parity n, density"},
	{"for n in 6..7 { size n; compare hunt }; expect mean(hunt) < 5*‸n", "only inside its loop"},
	{"for s in hunt, random { compare s }; expect ‸s beats random", "only inside its loop"},
	{"compare hunt; ‸save \"x.png\"", "-o report.html"},
	{"compare hunt; compare random; expect ‸hunt beats random", "together with"},
	{"expect ‸win > 0", "needs an earlier duel"},
	{"heatmap sampled 9; expect ‸layouts > 0", "counts no layouts"},
	{"size 9 5; heatmap; expect probability(9, ‸6) > 0", "y must be from 1 to 5"},
	{"heatmap ‸exakt", "did you mean exact?"},
	{"heatmap given hit (‸0,1)", "x must be from 1 to 10"},
	{"heatmap given hit (1,1) miss ‸(1,1)", "given twice"},
	{"heatmap given sunk ‸(1,1) ship 5", "set feedback sunk"},
	{"heatmap sampled 9 given hit ‸(1,1)", "cannot be given shots"},
	{"heatmap exact on ‸edges", "heatmap sampled"},
	{"duel hunt ‸density", `expected "vs"`},
	{"‸func = compare hunt", "cannot be a variable's name"},
	{"for n in ‸5..1 { }", "step -1"},
	{"for n in ‸1..1001 { }", "limit is 1000"},
	{"for n in 1..2 step ‸0 { }", "never reaches"},
	{"for n in 1..2 { compare ‸n }", "is a number"},
	{"for n in 1..2 { for ‸n in 1..2 { } }", "outer loop"},
	{"for n in 1..2 ‸{ compare hunt", "never closed"},
	{"for a in 1 { for b in 1 { for c in 1 { for d in 1 { ‸for e in 1 { } } } } }", "at most 4 deep"},
	{"for a in 1..100 { for b in 1..100 { ‸compare hunt } }", "limit of 1000 results"},
	{"for a in 1..1000 { ‸for b in 1..1000 { } }", "limit of 100000 statements"},
}

func TestAMistakeIsPlacedAndNothingRuns(t *testing.T) {
	for _, c := range refusals {
		before, after, _ := strings.Cut(c[0], "‸")
		n := newNotebook()
		shown, failure := n.run(t, Job{Code: "r = replay hunt\n" + before + after})
		if failure == nil || failure.Kind != diag.Compile || len(failure.Diagnostics) != 1 {
			t.Errorf("%s: got %+v, want one mistake", c[0], failure)
			continue
		}
		place := fmt.Sprintf("s, line 2, column %d:", 1+utf8.RuneCountInString(before))
		if text := failure.Text(); !strings.HasPrefix(text, place) || !strings.Contains(text, c[1]) {
			t.Errorf("%s: want %s and %q in\n%s", c[0], place, c[1], text)
		}
		if len(shown) > 0 || n["r"] != nil {
			t.Errorf("%s: the line above it ran", c[0])
		}
	}
}

// FuzzCheck checks that any text is refused in good order, or becomes well-formed Go.
func FuzzCheck(f *testing.F) {
	for _, c := range refusals[:len(refusals)-2] {
		f.Add(strings.ReplaceAll(c[0], "‸", ""))
	}
	f.Add("for f in hit, sunk { for n in 6..7 { size n; r = compare Sweep, parity n; expect Sweep beats parity n } }; plot mean; plot hist")
	f.Add("strategy s = finish line, else random; duel s on Example vs best; expect -win == 1/2 within 1; plot win; replay s longest; exploit s; equilibrium s on edges")
	f.Fuzz(func(t *testing.T, code string) {
		if strings.ContainsAny(code, "\"“”„'‘`") && strings.ContainsAny(code, `/\`) {
			t.Skip("it could name a file outside the test's folder")
		}
		block, err := Go(t.Context(), Job{Name: "s", Code: code, Dir: "no such folder"}, newNotebook().env())
		if err != nil {
			if failure, ok := errors.AsType[*diag.Error](err); !ok || failure.Text() == "" {
				t.Fatalf("got %T: %v", err, err)
			}
		} else if _, err := parser.ParseExpr("func() " + block); err != nil {
			t.Fatalf("%v in\n%s", err, block)
		}
	})
}
