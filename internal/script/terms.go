package script

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/script/syntax"
)

// A term is a checked expression. Its value is NaN if the result behind it is missing.
type term struct {
	value  func() float64
	code   string
	from   []*step // the results that it reads; none for a constant
	chance bool    // it runs from 0 to 1
}

func constantTerm(v float64) term {
	code := strconv.FormatFloat(v, 'f', -1, 64)
	if !strings.Contains(code, ".") {
		code += ".0" // or Go would divide whole numbers
	}
	return term{value: func() float64 { return v }, code: code}
}

// A statistic is a figure of one shooter's games.
type statistic struct {
	name, label, code string
	of                func(battleship.Results) float64
}

var statistics = []statistic{
	{"mean", "mean shots", "%s.Mean", func(r battleship.Results) float64 { return r.Mean }},
	{"median", "median shots", "%s.Median", func(r battleship.Results) float64 { return r.Median }},
	{"min", "fewest shots", "float64(%s.Min)", func(r battleship.Results) float64 { return float64(r.Min) }},
	{"max", "most shots", "float64(%s.Max)", func(r battleship.Results) float64 { return float64(r.Max) }},
	{"std", "standard deviation of shots", "%s.Std", func(r battleship.Results) float64 { return r.Std }},
	{"se", "standard error of the mean", "%s.SE", func(r battleship.Results) float64 { return r.SE }},
	{"hitpercent", "hits (%)", "%s.MeanHitPercent", func(r battleship.Results) float64 { return r.MeanHitPercent }},
}

// An outcome is the one figure of a result of some kind.
type outcome struct {
	name, label, code, kind string
	of                      func(any) float64
}

var outcomes = []outcome{
	{"win", "chance of winning", "%s.Win", "duel", func(v any) float64 { return v.(battleship.Match).Win }},
	{"value", "minimax mean shots", "%s.Value", "equilibrium", func(v any) float64 { return v.(battleship.Balance).Value }},
	{"worst", "mean shots on the hardest board", "%s.Worst[0].Shots.Mean", "exploit", func(v any) float64 { return v.(battleship.Weakness).Worst[0].Shots.Mean }},
	{"layouts", "layouts", "float64(%s.Layouts)", "heatmap", func(v any) float64 {
		if h := v.(battleship.Heatmap); h.Layouts > 0 {
			return float64(h.Layouts)
		}
		return math.NaN() // they were not counted
	}},
}

func findStatistic(name string) (statistic, bool) {
	if i := slices.IndexFunc(statistics, func(s statistic) bool { return s.name == name }); i >= 0 {
		return statistics[i], true
	}
	return statistic{}, false
}

func findOutcome(name string) (outcome, bool) {
	if i := slices.IndexFunc(outcomes, func(o outcome) bool { return o.name == name }); i >= 0 {
		return outcomes[i], true
	}
	return outcome{}, false
}

func figureNames() []string {
	var names []string
	for _, s := range statistics {
		names = append(names, s.name)
	}
	for _, o := range outcomes {
		names = append(names, o.name)
	}
	return names
}

// read returns the term for a figure of s, whose code has %s for the result.
func (s *step) read(code string, of func(any) float64) term {
	return term{code: fmt.Sprintf(code, s.variable), from: []*step{s}, value: func() float64 {
		if s.value == nil {
			return math.NaN()
		}
		return of(s.value)
	}}
}

func (st statistic) term(s *step, row int) term {
	return s.read(fmt.Sprintf(st.code, fmt.Sprintf("%%s.Rows[%d]", row)), func(v any) float64 {
		if r := v.(battleship.Comparison).Rows[row]; r.Fault == nil {
			return st.of(r)
		}
		return math.NaN()
	})
}

// latest returns the last result of a kind so far.
func (c *checker) latest(at syntax.Word, kind string) *step {
	for _, s := range slices.Backward(c.steps) {
		if s.kind == kind {
			return s
		}
	}
	if c.gapped {
		c.skip()
	}
	form, _ := syntax.Lookup(kind)
	c.fail(at, "for example: "+form.Example, "%s needs an earlier %s", at.Key(), kind)
	return nil
}

// rows finds the latest comparison that has all these shooters.
func (c *checker) rows(refs ...syntax.Ref) (*step, []int) {
	matches := make([]func(shooter) bool, len(refs))
	for i, r := range refs {
		matches[i] = c.matcher(r)
	}
	for _, s := range slices.Backward(c.steps) {
		var rows []int
		for _, match := range matches {
			rows = append(rows, slices.IndexFunc(s.shooters, match))
		}
		if !slices.Contains(rows, -1) {
			return s, rows
		}
	}
	if c.gapped {
		c.skip()
	}
	var names []string // as they were typed, which suits every turn of a loop
	for _, r := range refs {
		name := cmp.Or(r.Call, r.Text)
		if r.File.Line > 0 {
			name = fmt.Sprintf("%q:%s", r.File.Text, name)
		}
		names = append(names, name)
	}
	hint := "write above it: compare " + strings.Join(names, ", ")
	if len(refs) > 1 {
		hint = "beats needs both in one compare, and each turn of a loop is a compare of its own; " + hint
	}
	c.fail(refs[0], hint, "no earlier compare has %s", strings.Join(names, " together with "))
	return nil, nil
}

// matcher tells the shooter that a name means. A row's own name counts too, for
// a strategy that was made in a loop or named with its file.
func (c *checker) matcher(r syntax.Ref) func(shooter) bool {
	r = c.substitute(r)
	byName := func(s shooter) bool { return s.Name() == r.Text }
	if !r.HasNumbers() && r.File.Line == 0 && slices.ContainsFunc(c.steps, func(s *step) bool { return slices.ContainsFunc(s.shooters, byName) }) {
		if _, isUsers := c.lookUp(r); !isUsers && c.strategies[r.Text].key == "" {
			return byName
		}
	}
	key := c.findShooter(r).key
	return func(s shooter) bool { return s.key == key }
}

func (c *checker) term(e syntax.Expr) term {
	switch e := e.(type) {
	case syntax.Number:
		v, err := strconv.ParseFloat(e.Text, 64)
		if err != nil {
			c.fail(e, "", "%s is too large", syntax.Brief(e.Text))
		}
		return constantTerm(v)
	case syntax.Ref:
		return c.variable(e)
	case syntax.Call:
		return c.call(e)
	}
	return c.operation(e.(syntax.Operation))
}

func (c *checker) variable(r syntax.Ref) term {
	if b := c.bound(r); b != nil && b.isNumber() {
		return constantTerm(b.number)
	} else if b != nil && b.list != nil {
		c.fail(r, "a list can stand in fleet or size", "%s is a list, and one number is needed here", r.Text)
	}
	if o, ok := findOutcome(r.Key()); ok && c.claiming {
		s := c.latest(r.Word, o.kind)
		if s.sampled {
			c.fail(r, "use heatmap exact", "a sampled map counts no layouts")
		}
		t := s.read(o.code, o.of)
		t.chance = o.name == "win"
		return t
	}
	var known []string
	for _, b := range c.loop {
		known = append(known, b.name)
	}
	hint := ""
	if c.claiming {
		known, hint = append(known, figureNames()...), "a shooter's figure is written like mean(hunt)"
	}
	c.fail(r, cmp.Or(c.afterItsLoop(r), hint), "expected a number, found %q%s", syntax.Brief(r.Text), syntax.Suggest(r.Text, known))
	return term{}
}

func (c *checker) call(e syntax.Call) term {
	if e.Key() == "probability" {
		s := c.latest(e.Word, "heatmap")
		if len(e.Args) != 2 {
			c.fail(e, "for example: probability(5, 6)", "probability takes x and y")
		}
		x, y := c.whole(e.Args[0], "x", 1, cmp.Or(s.rules.Width, 10)), c.whole(e.Args[1], "y", 1, cmp.Or(s.rules.Height, 10))
		t := s.read(fmt.Sprintf("%%s.At(%d, %d)", x, y), func(v any) float64 { return v.(battleship.Heatmap).At(x, y) })
		t.chance = true
		return t
	}
	if o, ok := findOutcome(e.Key()); ok {
		c.fail(e, "", "%s stands alone, without brackets: it is that of the latest %s", o.name, o.kind)
	}
	st, ok := findStatistic(e.Key())
	if !ok {
		names := append(figureNames(), "probability")
		c.fail(e, "a figure is "+syntax.List(names), "unknown figure %q%s", syntax.Brief(e.Text), syntax.Suggest(e.Text, names))
	}
	ref, ok := e.Args[0].(syntax.Ref)
	if !ok || len(e.Args) > 1 {
		c.fail(e.Args[len(e.Args)-1], "for example: "+st.name+"(hunt)", "%s takes one shooter's name", st.name)
	}
	s, rows := c.rows(ref)
	return st.term(s, rows[0])
}

func (c *checker) operation(e syntax.Operation) term {
	left := constantTerm(0)
	if e.Left != nil {
		left = c.term(e.Left)
	}
	right := c.term(e.Right)
	if e.Operator.Text == "/" && right.from == nil && right.value() == 0 {
		c.fail(e.Operator, "", "division by zero")
	}
	t := term{code: "(" + left.code + " " + e.Operator.Text + " " + right.code + ")", from: slices.Concat(left.from, right.from)}
	t.value = func() float64 {
		switch a, b := left.value(), right.value(); e.Operator.Text {
		case "+":
			return a + b
		case "-":
			return a - b
		case "*":
			return a * b
		default:
			return a / b
		}
	}
	if t.from != nil {
		return t
	}
	if math.IsInf(t.value(), 0) {
		c.fail(e, "", "this number is too large")
	}
	return constantTerm(t.value())
}

func (c *checker) constant(e syntax.Expr) float64 {
	t := c.term(e)
	if t.from != nil {
		c.fail(e, "", "this number must be known before the script runs")
	}
	return t.value()
}

// noBareArithmetic refuses "size 5*5", "fleet 5-4" and "for n in 6-12". In a list, a sign
// between two plain numbers is far likelier to be meant as a separator than as a sum.
func (c *checker) noBareArithmetic(list []syntax.Expr, hint string) {
	for _, e := range list {
		if o, ok := e.(syntax.Operation); ok && o.Left != nil && isPlainNumbers(o) {
			c.fail(o.Operator, hint, "%q would make one number out of two", o.Operator.Text)
		}
	}
}

func isPlainNumbers(e syntax.Expr) bool {
	switch e := e.(type) {
	case syntax.Operation:
		return !e.Bracketed && (e.Left == nil || isPlainNumbers(e.Left)) && isPlainNumbers(e.Right)
	case syntax.Number:
		return true
	}
	return false
}

// whole returns a constant that must be a whole number in a range.
func (c *checker) whole(e syntax.Expr, what string, low, high int) int {
	if n, ok := e.(syntax.Number); ok && strings.HasSuffix(n.Text, ".000") {
		c.fail(e, "write 10000, 10_000 or 1e4", "%s could be read in two ways", syntax.Brief(n.Text))
	}
	v := c.constant(e)
	if v != math.Trunc(v) {
		c.fail(e, "", "%s must be a whole number, not %s", what, figure(v))
	}
	if v < float64(low) || v > float64(high) {
		c.fail(e, "", "%s must be from %d to %d, not %s", what, low, high, figure(v))
	}
	return int(v)
}
