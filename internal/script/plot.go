package script

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/script/syntax"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/stdlib/plot"
)

func plotNames() []string { return append([]string{"cdf", "hist", "heatmap"}, figureNames()...) }

func (c *checker) plot(s syntax.Plot) {
	name := s.Kind.Key()
	if st, ok := findStatistic(name); ok {
		c.plotFigure(s, c.latest(syntax.Word{Pos: s.Pos, Text: "plot " + name}, "compare"), st.label, func(from *step) (points []point) {
			for i, who := range from.shooters {
				p := point{subject: subjectOf(who.Name(), from.typed[i]), term: st.term(from, i)}
				if name == "mean" {
					p.interval = from.interval(func(v any) (low, high float64) {
						row := v.(battleship.Comparison).Rows[i]
						return row.Low, row.High
					})
				}
				points = append(points, p)
			}
			return points
		})
		return
	}
	if o, ok := findOutcome(name); ok {
		c.plotFigure(s, c.latest(syntax.Word{Pos: s.Pos, Text: "plot " + name}, o.kind), o.label, func(from *step) []point {
			p := point{subject: subject{name, name}, term: from.read(o.code, o.of)}
			if name == "win" {
				p.interval = from.interval(func(v any) (low, high float64) { return v.(battleship.Match).Low, v.(battleship.Match).High })
			}
			return []point{p}
		})
		return
	}
	if name == "heatmap" || name == "heatmaps" {
		c.plotMaps(s, c.latest(syntax.Word{Pos: s.Pos, Text: "plot " + name}, "heatmap"))
		return
	}
	draw, function := plot.CDF, "CDF"
	if name == "hist" || name == "histogram" {
		draw, function = plot.Hist, "Hist"
	} else if name != "cdf" {
		c.fail(s.Kind, "plot draws "+syntax.List(plotNames()), "cannot plot %q%s", syntax.Brief(s.Kind.Text), syntax.Suggest(s.Kind.Text, plotNames()))
	}
	from := c.latest(syntax.Word{Pos: s.Pos, Text: "plot " + name}, "compare")
	c.fewSeries(s, len(from.shooters))
	title := "Shots to sink the fleet" + c.origin([]*step{from})
	c.figure(s, fmt.Sprintf("plot.%s(%s).Title(%q)", function, from.variable, title), nil, func() *plot.Figure {
		played, _ := from.value.(battleship.Comparison) // if it failed, the figure says that it has no data
		return draw(played).Title(title)
	})
}

func (c *checker) fewSeries(s syntax.Plot, n int) {
	if n > maxSeries {
		c.fail(s, "", "this plot would have %d series, and the limit is %d", n, maxSeries)
	}
}

// figure adds a plot. Its text is that of draw, and its picture that of picture, if that is not nil.
func (c *checker) figure(s syntax.Plot, code string, picture, draw func() *plot.Figure) {
	if s.LogX {
		code += ".LogX()"
	}
	if s.LogY {
		code += ".LogY()"
	}
	scaled := func(f *plot.Figure) *plot.Figure {
		if s.LogX {
			f.LogX()
		}
		if s.LogY {
			f.LogY()
		}
		return f
	}
	added := c.add(&step{at: s.Pos, kind: "plot", code: code + ".Show()"})
	added.do = func(r *runner) {
		var b output.Bundle
		if f := scaled(draw()); picture == nil || output.TextOnly() {
			b.Data, b.Metadata = f.MIMEBundle()
		} else {
			b.Data, b.Metadata = scaled(picture()).MIMEBundle()
			b.Data[output.Plain] = f.String()
		}
		r.show(added, b, nil)
	}
}

// A point is one figure of one result.
type point struct {
	subject
	term
	interval func() (low, high float64) // of 95%; nil if the figure has none
}

// A series follows one figure of one statement through a loop.
type series struct {
	name, context string
	at            syntax.Pos
	kind          string   // of the statement
	settings      []string // of a comparison or a duel, as spelled; "" for one that changes from turn to turn
	x             []float64
	labels        []string
	y             []point
}

// plotFigure draws the last result as bars or, if that came from a loop, the whole sweep.
func (c *checker) plotFigure(s syntax.Plot, last *step, label string, pointsOf func(*step) []point) {
	ended := c.ended(last)
	if len(ended) == 0 {
		bars := &series{}
		for _, p := range pointsOf(last) {
			bars.labels, bars.y = append(bars.labels, p.name), append(bars.y, p)
		}
		c.plotSeries(s, []*series{bars}, true, "", label)
		return
	}
	depth := len(last.loop) - len(ended)
	var all []*series
	byKey, asBars := map[string]*series{}, false
	several := slices.ContainsFunc(c.steps, func(other *step) bool { return other.inSweepOf(last, depth) && other.at != last.at })
	for _, from := range c.steps {
		if !from.inSweepOf(last, depth) {
			continue
		}
		inner := len(from.loop) - 1
		turn, context := from.loop[inner], describe(from.loop[depth:inner])
		if turn.name != ended[len(ended)-1].name {
			c.fail(s, "put a plot after each inner loop", "the results above run over both %s and %s", turn.name, ended[len(ended)-1].name)
		}
		asBars = asBars || !turn.isNumber()
		var settings []string
		if from.kind == "compare" || from.kind == "duel" {
			settings = from.settings.spelled()
		}
		for i, p := range pointsOf(from) {
			if several {
				p.subject = cmp.Or(from.subject, p.subject)
			}
			key := fmt.Sprint(from.at, i, context)
			if byKey[key] == nil {
				byKey[key] = &series{name: p.name, context: context, at: from.at, kind: from.kind, settings: slices.Clone(settings)}
				all = append(all, byKey[key])
			}
			line := byKey[key]
			if line.name != p.name { // the shooter changes with the loop
				line.name = p.typed
			}
			for k := range settings {
				if line.settings[k] != settings[k] {
					line.settings[k] = ""
				}
			}
			line.x, line.labels, line.y = append(line.x, turn.number), append(line.labels, turn.value), append(line.y, p)
		}
	}
	c.fewSeries(s, len(all))
	if asBars && slices.ContainsFunc(all, func(line *series) bool { return !slices.Equal(line.labels, all[0].labels) }) {
		c.fail(s, "put a plot after each inner loop", "the loops above run over different lists")
	}
	if !asBars {
		for _, line := range all {
			line.sort()
		}
	}
	distinguishNames(all)
	c.plotSeries(s, all, asBars, ended[len(ended)-1].name, label)
}

// sort puts the points from left to right, or the line would double back.
func (s *series) sort() {
	order := make([]int, len(s.x))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.x[a], s.x[b]) })
	var sorted series
	for _, i := range order {
		sorted.x, sorted.labels, sorted.y = append(sorted.x, s.x[i]), append(sorted.labels, s.labels[i]), append(sorted.y, s.y[i])
	}
	s.x, s.labels, s.y = sorted.x, sorted.labels, sorted.y
}

// inSweepOf reports whether s is a result of last's kind from the same run of its loop at that depth.
func (s *step) inSweepOf(last *step, depth int) bool {
	return s.kind == last.kind && len(s.loop) > depth && s.loop[depth].sweep == last.loop[depth].sweep
}

func (s *step) interval(of func(any) (low, high float64)) func() (low, high float64) {
	return func() (low, high float64) {
		if s.value == nil {
			return math.NaN(), math.NaN()
		}
		return of(s.value)
	}
}

// plotMaps draws the last heat map or, if that came from a loop, all of the sweep's on one colour scale.
func (c *checker) plotMaps(s syntax.Plot, last *step) {
	depth := len(last.loop) - len(c.ended(last))
	from := slices.DeleteFunc(slices.Clone(c.steps), func(other *step) bool {
		return other != last && (depth == len(last.loop) || !other.inSweepOf(last, depth))
	})
	if len(from) > maxMaps {
		c.fail(s, "", "this plot would have %d maps, and the limit is %d", len(from), maxMaps)
	}
	if s.LogX || s.LogY {
		c.fail(s, "", "a heat map has no logarithmic axis")
	}
	var codes, titles []string
	for i, m := range from {
		titles = append(titles, describe(m.loop[depth:]))
		if m.uniform {
			titles[i] = strings.TrimPrefix(titles[i]+", but uniform boards", ", but ")
		}
		if slices.ContainsFunc(from, func(other *step) bool { return other.at != m.at }) {
			titles[i] += fmt.Sprintf(" (line %d:%d)", m.at.Line, m.at.Column)
		}
		codes = append(codes, fmt.Sprintf("plot.Heatmap(battleship.Scores(%s.Probability).Times(100)).Title(%q)", m.variable, titles[i]))
	}
	const title = "Chance of a ship (%)"
	c.figure(s, fmt.Sprintf("plot.SideBySide(%s).SameScale().Title(%q)", strings.Join(codes, ", "), title), nil, func() *plot.Figure {
		panels := make([]*plot.Figure, len(from))
		for i, m := range from {
			panels[i] = new(plot.Figure) // if it failed, the panel says that it has no data
			if h, ok := m.value.(battleship.Heatmap); ok {
				panels[i] = plot.Heatmap(battleship.Scores(h.Probability).Times(100))
			}
			panels[i].Title(titles[i])
		}
		return plot.SideBySide(panels...).SameScale().Title(title)
	})
}

// distinguishNames adds to each name the outer loops' values and, for equal names, the settings
// in which they differ or else the statement's line.
func distinguishNames(all []*series) {
	namesakes := map[[2]string][]*series{}
	for _, line := range all {
		key := [2]string{line.name, line.context}
		namesakes[key] = append(namesakes[key], line)
	}
	uses := map[string]int{}
	for _, line := range all {
		others := namesakes[[2]string{line.name, line.context}]
		for k, setting := range line.settings {
			if setting == "" || !slices.ContainsFunc(others, func(o *series) bool { return o.settings[k] != setting }) {
				continue
			}
			if boards, ok := strings.CutPrefix(setting, "boards "); ok && line.kind == "compare" {
				line.name += " on " + boards
			} else {
				line.name += ", " + setting
			}
		}
		if _, value, _ := strings.Cut(line.context, " = "); value != line.name {
			line.name = strings.TrimSuffix(line.name+", "+line.context, ", ")
		}
		uses[line.name]++
	}
	for _, line := range all {
		if uses[line.name] > 1 {
			line.name += fmt.Sprintf(" (line %d:%d)", line.at.Line, line.at.Column)
		}
	}
}

func (c *checker) plotSeries(s syntax.Plot, all []*series, asBars bool, xLabel, yLabel string) {
	if asBars && s.LogX {
		c.fail(s, "log x is for a sweep over numbers", "these bars have names, which no logarithmic axis can hold")
	}
	code := "plot"
	for _, line := range all {
		var values []string
		for _, t := range line.y {
			values = append(values, t.code)
		}
		function, x := "Line", any(line.x)
		if asBars {
			function, x = "Bar", line.labels
		}
		code += fmt.Sprintf(".%s(%#v, []float64{%s}).Legend(%q)", function, x, strings.Join(values, ", "), line.name)
	}
	draw := func(intervals bool) *plot.Figure {
		f := new(plot.Figure)
		for _, line := range all {
			y, low, high := make([]float64, len(line.y)), make([]float64, len(line.y)), make([]float64, len(line.y))
			for i, p := range line.y {
				if y[i] = p.value(); intervals {
					low[i], high[i] = p.interval()
				}
			}
			if asBars {
				f.Bar(line.labels, y)
			} else {
				f.Line(line.x, y)
			}
			if f.Legend(line.name); intervals {
				f.ErrorBars(low, high)
			}
		}
		return f.XLabel(xLabel).YLabel(yLabel)
	}
	// Only a picture has error bars: in characters they would hide the data, and the tables above give them.
	var picture func() *plot.Figure
	if all[0].y[0].interval != nil {
		picture = func() *plot.Figure { return draw(true).YLabel(yLabel + ", with 95% intervals") }
	}
	c.figure(s, code+fmt.Sprintf(".XLabel(%q).YLabel(%q)", xLabel, yLabel), picture, func() *plot.Figure { return draw(false) })
}
