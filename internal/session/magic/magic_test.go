package magic

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/session"
)

// editor is a host that can only replace the cell.
type editor struct {
	Host
	text string
}

func (e *editor) ReplaceCell(text string) { e.text = text }

func record(ran *[]string) Runner {
	return func(_ context.Context, c session.Cell) error {
		*ran = append(*ran, c.Code)
		return nil
	}
}

func TestSplit(t *testing.T) {
	for code, want := range map[string][]string{
		"!g.Over()":                         {"!g.Over()"},
		"a := 7 %\n2":                       {"a := 7 %\n2"},
		"s := `\n%who\n`":                   {"s := `\n%who\n`"},
		"/*\n%who\n*/":                      {"/*\n%who\n*/"},
		"func f() {\n% old habit\n}":        {"func f() {\n% old habit\n}"},
		"x := 1\n  %who\nx":                 {"x := 1\n  ", "%who", "\nx"},
		"%sh ls /* `\n%who":                 {"%sh ls /* `", "%who"},
		"%time for range 3 {\n}\nx":         {"%time for range 3 {\n}", "\nx"},
		"%time a(); b() // both\nx":         {"%time a(); b() // both", "\nx"},
		"%time // all\na()\nb()":            {"%time // all\na()\nb()"},
		"// note\n%%writefile f\n%who\nx {": {"// note\n", "%%writefile f\n%who\nx {"},
	} {
		var got []string
		for _, p := range split(code) {
			got = append(got, code[p.start:p.end])
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", code, diff)
		}
	}
}

func TestGoKeepsItsPlace(t *testing.T) {
	var ran []string
	if err := New(nil, false).Run(t.Context(), session.Cell{Code: "a()\n%time b()\nc()"}, record(&ran)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"a()\n", "\n      b()", "\n         \nc()"}, ran); diff != "" {
		t.Error(diff)
	}
	if got, want := Strip("%sh é\n%time b()\n%%salvo\ngames 5"), "      \n      b()\n       \n       "; got != want {
		t.Errorf("Strip gave %q, want %q", got, want)
	}
}

func TestNothingRunsBesideAWrongMagic(t *testing.T) {
	for line, want := range map[string]string{
		"% the mean":   "a comment in Go starts with //",
		"%%Section 2":  "a comment in Go starts with //",
		"%=====":       "a comment in Go starts with //",
		"%compute it":  "a comment in Go starts with //",
		"%tiem f()":    "did you mean %time?",
		"%writefile f": "did you mean %%writefile?",
		"%WHO":         "did you mean %who?",
		"%load":        "write it as: %load FILE",
		// A MATLAB comment must not wipe the session.
		"%reset the counter": "write it as: %reset",
		"%get the board":     "hint: if this is a comment, start it with //",
		"%time to stop.":     "hint: if this is a comment, start it with //",
		"%who()":             "If not, write it as: %who",
		"%help get_limits":   "%doc NAME",
	} {
		var ran []string
		err := New(nil, false).Run(t.Context(), session.Cell{Name: "cell 1", Code: "a()\n" + line}, record(&ran))
		failure, ok := errors.AsType[*diag.Error](err)
		if !ok || ran != nil || !strings.Contains(failure.Text(), want) || failure.Diagnostics[0].Line != 2 {
			t.Errorf("%q: ran %q and gave %v, want %q on line 2", line, ran, err, want)
		}
	}
}

func TestAMagicMayEndInASemicolon(t *testing.T) {
	table, args := New(nil, false), "not run"
	table.Add(Magic{Name: "%grade", Run: func(_ context.Context, c Call) error { args = c.Args; return nil }})
	if err := table.Run(t.Context(), session.Cell{Code: "%grade;"}, nil); err != nil || args != "" {
		t.Errorf("got the arguments %q and %v", args, err)
	}
}

func TestSectionLinesHideNoCode(t *testing.T) {
	for _, line := range []string{"%%", "%% the four figures", "%%%%%%", "  %%\tit's (one"} {
		code, want := "a()\n"+line+"\nb()", "a()\n"+strings.Repeat(" ", len(line))+"\nb()"
		var ran []string
		err := New(nil, false).Run(t.Context(), session.Cell{Code: code}, record(&ran))
		if err != nil || len(ran) != 1 || ran[0] != want || Strip(code) != want {
			t.Errorf("%q: ran %q with %v, and Strip gave %q: want %q", line, ran, err, Strip(code), want)
		}
	}
	if got := Strip("%%Statistics\nb()"); !strings.HasSuffix(got, "b()") {
		t.Errorf("an unknown magic took the Go below it: %q", got)
	}
	for _, m := range New(nil, false).magics {
		if strings.HasPrefix(m.Name, "%%") != takesBody(m.Name) {
			t.Errorf("takesBody is wrong about %s", m.Name)
		}
	}
}

func TestTheGraderGetsTheSamePieces(t *testing.T) {
	table, cell := New(nil, true), session.Cell{Code: "a()\n% note\n%%\nb()\n%time c()\n%sh ls\nd()"}
	code, mistakes := table.SkipMistakes(cell, false)
	if len(mistakes) != 1 || mistakes[0].Line != 2 {
		t.Errorf("the mistakes are %v: want line 2", mistakes)
	}
	cell.Code = code
	var inNotebook, inBatch []string
	err := table.Run(t.Context(), cell, record(&inNotebook))
	skipped, batchErr := table.RunGo(t.Context(), cell, record(&inBatch))
	if diff := cmp.Diff(inNotebook, inBatch); diff != "" || len(inBatch) != 3 || errors.Join(err, batchErr) != nil {
		t.Errorf("ran %q with %v and %v (-notebook +batch):\n%s", inBatch, err, batchErr, diff)
	}
	if len(skipped) != 1 || skipped[0].Line != 6 {
		t.Errorf("skipped %v: want line 6", skipped)
	}
}

func TestConfinedTableReachesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	var ran []string
	code := "%sh echo > made\n%load absent.go\n%reset\na()\n%%writefile made\ntext"
	if err := New(nil, true).Run(t.Context(), session.Cell{Code: code}, record(&ran)); err != nil || len(ran) != 1 {
		t.Errorf("ran %q and gave %v", ran, err)
	}
	if _, err := os.Stat("made"); err == nil {
		t.Error("a file was written")
	}
}

func TestFormat(t *testing.T) {
	for code, want := range map[string]string{
		"%fmt\nx:=1\nfunc f( ){return}\n\n\n// why\nif x>0{f( )}": "x := 1\nfunc f() { return }\n\n// why\nif x > 0 {\n\tf()\n}",
		"import(\n\"os\"\n)\nx:=os.Args\n%fmt":                    "import (\n\t\"os\"\n)\nx := os.Args",
		"%fmt\ntype T struct{a,b int}\nT{1,2};":                   "type T struct{ a, b int }\nT{1, 2};",
		"%fmt\nx:=1\n%time x++\ny:=`\n  raw`":                     "x := 1\n%time x++\ny := `\n  raw`",
		"%fmt\n%% part 2\nx:=1":                                   "%% part 2\nx := 1",
		"%fmt\nx:=(":                                              "x:=(",
	} {
		var ran []string
		host := new(editor)
		if err := New(host, false).Run(t.Context(), session.Cell{Code: code}, record(&ran)); err != nil || host.text != want {
			t.Errorf("%q:\n got %q, %v\nwant %q", code, host.text, err, want)
		}
	}
}

func TestIsComplete(t *testing.T) {
	for code, want := range map[string]string{
		"%who": "complete", "%time f(": "incomplete", "%time": "incomplete",
		"%%salvo\ngames 5": "incomplete", "%%salvo\ngames 5\n": "complete",
	} {
		if got, _ := IsComplete(code); got != want {
			t.Errorf("%q: got %s, want %s", code, got, want)
		}
	}
}

func FuzzStrip(f *testing.F) {
	f.Add("x := `\n%a`\n%time f(\n)\n%%sh\n(")
	f.Add("%time %time\n%")
	f.Fuzz(func(t *testing.T, code string) {
		if got := Strip(code); len(got) != len(code) || strings.Count(got, "\n") != strings.Count(code, "\n") {
			t.Errorf("%q became %q, which moves its Go", code, got)
		}
		IsComplete(code)
		formatGo(code)
	})
}
