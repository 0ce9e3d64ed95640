package editing

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/library"
	"github.com/salvo-notebook/salvo/internal/session"
)

const earlier = `
import str "strings"

type Base struct{ Depth int }
func (b *Base) Dive() {}

// Sub is a boat that dives.
type Sub struct {
	Base
	name string
}

// Surface brings it up.
func (s Sub) Surface() int { return 0 }

// größe is twice n.
func größe(n int) int { return 2 * n }

nautilus := Sub{}
fleet := map[string][]*Sub{}
`

func newSession(t testing.TB) *session.Session {
	s := session.New(library.Library{}, session.Options{})
	if _, err := s.Run(context.Background(), session.Cell{Name: "cell 1", Code: earlier}); err != nil {
		t.Fatal(err)
	}
	return s
}

// cut removes the cursor's mark.
func cut(marked string) (code string, cursor int) {
	return strings.Replace(marked, "‸", "", 1), strings.Index(marked, "‸")
}

func TestComplete(t *testing.T) {
	s := newSession(t)
	for marked, want := range map[string]string{
		"fmt.Sprint‸":         "Sprint Sprintf Sprintln",
		"fmt.sprintl‸":        "Sprintln",
		"str.ToUpperS‸":       "ToUpperSpecial",
		"nautilus.‸":          "Base Depth Dive Surface name",
		`fleet["a"][0].D‸`:    "Depth Dive",
		"Sub.S‸":              "Surface",
		"nau‸":                "nautilus",
		"grö‸":                "größe",
		"strco‸":              "strconv",
		"fallt‸":              "fallthrough",
		"board_‸":             "board_gen",
		"Sub{na‸":             "name nautilus",
		"battleship.Coord{X‸": "X",
		"runtime.Call‸":       "",
		"nonesuch.‸":          "",
		"x := 1.‸":            "",
		`"nau‸`:               "",
		"// nau‸":             "",
		"/* a\nnau‸":          "",

		`fmt.Println("🚢 é", nautilus.Su‸)`:                               "Surface",
		"nautilus.\n\tSu‸":                                               "Surface",
		"boat := &Sub{}\nboat.Di‸":                                       "Dive",
		"x := := 3\nfunc f(boat Sub) { boat.Su‸":                         "Surface",
		"func f(g *battleship.Game) {\n\tfor !g.Ov‸":                     "Over",
		"func f(g *battleship.Gam‸":                                      "Game",
		"for index := 0; ind‸":                                           "index",
		"for _, boat := range []Sub{{}} {\n if boat.De‸ > 3 {":           "Depth",
		"for _, boat := range []Sub{{}, nautilus.Ba‸":                    "Base",
		"if boats, ok := fleet[\"a\"]; boats[0].De‸":                     "Depth",
		"switch {\ncase nautilus.De‸":                                    "Depth",
		"func f() { { zebra := 1 }; zeb‸; zebu := 2 }":                   "",
		"func f() { later().Su‸ }\nfunc later() Sub { return nautilus }": "Surface",
		"func f[T fmt.Stringer](x T) { x.‸ }":                            "String",
		"var b strings.Builder\nb.WriteS‸":                               "WriteString",
		"import \"net/url\"\nurl.PathE‸":                                 "PathEscape",
		`import "math/ra‸`:                                               "math/rand math/rand/v2",
		"import (\n\t\"fmt\"\n\th \"container/h‸\"\n)":                   "container/heap",
		"import \"fmt\"\nfmt.Println(\"math/ra‸":                         "",
	} {
		code, cursor := cut(marked)
		c := Complete(s, code, cursor)
		var got []string
		for _, m := range c.Matches {
			got = append(got, m.Text)
			if !hasPrefixFold(m.Text, code[c.Start:c.End]) || c.End != cursor {
				t.Errorf("%q: %s would replace %q", marked, m.Text, code[c.Start:c.End])
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%q: got %v, want %s", marked, got, want)
		}
	}
}

// Each dot of these lines is followed by a name that must be on offer there.
const everyPlace = `
if r := math.Sqrt(2); r > math.Pi {
} else if q, ok := fleet[strings.ToLower("a")]; ok && q[0].Depth > 0 {
}
if err := func() error { return os.ErrExist }(); err != os.ErrClosed {
}
if at := (battleship.Coord{X: nautilus.Depth}); at.X > 0 {
}
for i := nautilus.Depth; i < math.MaxInt8; i += nautilus.Depth {
}
for nautilus.Depth > 0 {
}
for nautilus.Depth = range strings.Fields("a") {
}
for _, boat := range map[string]Sub{"a": {Base: nautilus.Base}} {
	boat.Depth, nautilus.Depth = nautilus.Depth, boat.Depth
}
switch r := math.Floor(1); r + math.E {
case math.Pi, math.Phi:
	nautilus.Dive()
}
switch v := any(nautilus.Base).(type) {
case fmt.Stringer:
	v.String()
}
select {
case now := <-time.After(time.Second):
	now.Unix()
case make(chan int) <- nautilus.Depth:
}
go nautilus.Dive()
go func(d time.Duration) { time.Sleep(d) }(time.Second)
var a, b time.Month = time.May, time.June
c, d := nautilus.Depth, fleet["a"][nautilus.Depth:nautilus.Depth]
const e = math.Pi
type T struct {
	strings.Builder
	f func(io.Reader) io.Writer
}
func f[K fmt.Stringer](w io.Writer, g *battleship.Game) (at battleship.Coord, _ time.Month) {
	defer g.Over()
	defer func() { g.Over() }()
	at.X, at.Y = 1, 2
	if hit := g.Fire(at.X, at.Y); !g.Over() {
	}
	return battleship.Coord{}, time.May
}
`

func TestHelpAfterADotInEveryKindOfStatement(t *testing.T) {
	s := newSession(t)
	for _, dot := range regexp.MustCompile(`\.(\w+)`).FindAllStringSubmatchIndex(everyPlace, -1) {
		before, name := everyPlace[:dot[2]], everyPlace[dot[2]:dot[3]]
		line := before[strings.LastIndexByte(before, '\n')+1:]
		if !slices.ContainsFunc(Complete(s, before+name[:1], len(before)+1).Matches, func(m Match) bool { return m.Text == name }) {
			t.Errorf("Tab after %q does not offer %s", line+name[:1], name)
		}
		for _, typed := range []string{"", name} {
			if !strings.Contains(Inspect(s, before+typed, len(before+typed), false), name) {
				t.Errorf("Shift+Tab after %q does not show %s", line+typed, name)
			}
		}
	}
}

func TestEveryOfferedNameCompiles(t *testing.T) {
	s := newSession(t)
	offers := Complete(s, "", 0).Matches
	if len(offers) < 50 {
		t.Fatalf("only %v", offers)
	}
	for _, m := range offers {
		if m.Kind == "keyword" || m.Kind == "module" {
			continue
		}
		if _, err := s.Check(session.Cell{Code: "_ = " + m.Text}); err != nil && strings.Contains(err.Error(), "undefined") {
			t.Errorf("%s is offered, but %v", m.Text, err)
		}
	}
}

func TestInspect(t *testing.T) {
	s := newSession(t)
	for marked, want := range map[string][]string{
		"fmt.Prin‸tln(1)":                     {"func fmt.Println(a ...any) (n int, err error)", "Println formats"},
		`strings.Repeat("a, ‸`:                {"func strings.Repeat(s string, count int) string"},
		"strings.Repeat(s, 3)‸":               {"func strings.Repeat("},
		"battleship.‸":                        {"package battleship", "helpers are GetLimits, "},
		"fmt.Println(fleet[\"a\"][0].‸)":      {"*Sub", "Depth int", "Dive()"},
		"math.Pi‸":                            {"= 3.14159"},
		"sor‸t.Ints(nil)":                     {"package sort", "Package sort provides", " IntSlice "},
		"größe(‸":                             {"func größe(n int) int", "größe is twice n."},
		"nautilus.Surface‸":                   {"Surface() int", "Surface brings it up."},
		"nautilus‸":                           {"var nautilus Sub", "Depth int", "Dive()"},
		"Sub‸":                                {"type Sub struct", "a boat that dives", "name string"},
		"var r io.LimitedReader; r.N‸":        {"max bytes remaining"},
		"len(‸":                               {"number of elements"},
		"// f is new.\nfunc f() {}\nf‸()":     {"func f()", "f is new."},
		"ne‸xt := 2.5":                        {"var next float64"},
		"get_limits(‸":                        {"xMin", "GetLimits"},
		"import \"runtime\"\nruntime.Caller‸": {"not available in salvo"},
	} {
		code, cursor := cut(marked)
		got := Inspect(s, code, cursor, false)
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%q: no %q in:\n%s", marked, part, got)
			}
		}
	}
	if got := Inspect(s, "nonesuch + 1", 3, false); got != "" {
		t.Errorf("an unknown name is described as %q", got)
	}
}

func TestDoc(t *testing.T) {
	s := newSession(t)
	for name, want := range map[string]string{
		"fmt.Println":          "Println formats",
		"strings.Builder.Len":  "Len returns",
		"battleship.Game.Fire": "Fire(x int, y int)",
		"Board.At":             "At(x int, y int) int",
		"url.Parse":            "Parse parses",
		"url":                  "Package url",
		"math/rand/v2":         `import "math/rand/v2"`,
		"math/rand/v2.IntN":    "IntN returns",
		"größe":                "return 2 * n",
		"randi":                "battleship.Randi(n)",
		"histogram":            "plot.Hist(xs)",
	} {
		if got, err := Doc(s, name); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: %v; no %q in:\n%s", name, err, want, got)
		}
	}
	for _, name := range []string{"", "fmt.Nonesuch", "a/b", "(("} {
		if got, err := Doc(s, name); err == nil {
			t.Errorf("%q is described as %q", name, got)
		}
	}
}

func TestIsComplete(t *testing.T) {
	for want, cells := range map[string][]string{
		"complete":           {"", "1", "x := 1 // note", "func f() {}", "x++", "// note", "for {\n}\n"},
		"incomplete":         {"s := `a\nb", "/* a", "x := 1 /* a\nb"},
		"incomplete    ":     {"func f() {", "f(1,", "x := 1 +", "a.", "x := // note", "import (\n"},
		"incomplete        ": {"for {\n\tif x {\n"},
		"invalid":            {"}", "x := := 1", `s := "a`, "f(]", "import = 7q", "1 2"},
	} {
		for _, code := range cells {
			if status, indent := IsComplete(code); status+indent != want {
				t.Errorf("%q: got %q, want %q", code, status+indent, want)
			}
		}
	}
}

// A cell is asked about at every stage of being typed.
func FuzzAnyCursor(f *testing.F) {
	const typed = "type T struct{ *T; é []int }\nfor i, v := range (T{}).é[1:] { fmt.Println(`a`, i, v) /* c */ }"
	for i := range len(typed) + 2 {
		f.Add(typed[:min(i, len(typed))], i)
		f.Add(typed, i)
	}
	s := newSession(f)
	f.Fuzz(func(t *testing.T, code string, cursor int) {
		if c := Complete(s, code, cursor); c.Start < 0 || c.Start > c.End || c.End > len(code) {
			t.Errorf("range %d to %d", c.Start, c.End)
		}
		Inspect(s, code, cursor, true)
		IsComplete(code)
	})
}

func BenchmarkComplete(b *testing.B) {
	s := newSession(b)
	for _, code := range []string{"fmt.Pr", "na", "func f(g *battleship.Game) {\n\tfor !g."} {
		b.Run(strings.Fields(code)[0], func(b *testing.B) {
			for b.Loop() {
				Complete(s, code, len(code))
			}
		})
	}
}
