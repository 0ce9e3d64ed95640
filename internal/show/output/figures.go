package output

import "slices"

// A Figure is a picture that a cell made. Drawing it calls Shown.
type Figure interface {
	MIMEBundle() (data, metadata map[string]any)
}

// A Plot records a figure as it was when shown, for checks to ask about.
type Plot struct {
	Title, XLabel, YLabel string
	Series                []Series
}

// A Series is one set of data in a figure.
type Series struct {
	Kind string    // "hist", "cdf", "line", "scatter", "bar" or "heatmap"
	Name string    // its entry in the legend
	X    []float64 // a line's or scatter's x values; a histogram's bin edges
	Y    []float64 // the values given: a histogram's raw data, a heat map row by row
}

// The limits keep a loop that makes figures from growing memory without end.
const (
	maxWaiting = 100
	maxPlots   = 200
	maxWidgets = 5000 // most are about to be put into a row
)

// Made notes a new figure, which Flush shows unless it is shown first.
func (s *Screen) Made(f Figure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.waiting) == maxWaiting {
		s.waiting = slices.Delete(s.waiting, 0, 1)
		s.dropped++
	}
	s.waiting = append(s.waiting, f)
}

// Shown takes a figure off the waiting list and records what it showed.
func (s *Screen) Shown(f Figure, plots ...Plot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = slices.DeleteFunc(s.waiting, func(g Figure) bool { return g == f })
	s.plots, s.drawn = append(s.plots, plots...), s.drawn+1
	s.plots = slices.Delete(s.plots, 0, max(0, len(s.plots)-maxPlots))
}

// Postpone notes a new widget, which Flush shows unless it is withdrawn first.
func (s *Screen) Postpone(widget Figure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.widgets) == maxWidgets {
		s.widgets = s.widgets[1:]
	}
	s.widgets = append(s.widgets, widget)
}

// Withdraw takes a widget off the waiting list.
func (s *Screen) Withdraw(widget Figure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.widgets = slices.DeleteFunc(s.widgets, func(w Figure) bool { return w == widget })
}

// Flush shows the waiting figures, and then the widgets, in the order they were made. Call it at a
// cell's end, after the cell's result has been drawn, and in the cell's environment.
func (s *Screen) Flush() {
	s.mu.Lock()
	waiting, widgets, dropped, before := s.waiting, s.widgets, s.dropped, s.discards
	s.waiting, s.widgets, s.dropped = nil, nil, 0
	s.mu.Unlock()
	if dropped > 0 {
		s.Show(Text("This cell made too many figures; only the last 100 are shown."))
	}
	if len(widgets) > maxWaiting {
		s.Show(Text("This cell left too many widgets unshown; only the last 100 are shown."))
		widgets = widgets[len(widgets)-maxWaiting:]
	}
	for _, f := range append(waiting, widgets...) {
		data, metadata := f.MIMEBundle()
		if s.discardedSince(before) {
			return
		}
		s.Show(Bundle{data, metadata})
	}
}

// DrawResult runs draw, which renders a cell's result. If that is a figure, the waiting ones are shown before it.
func (s *Screen) DrawResult(draw func()) {
	drawn := func() int {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.drawn
	}
	before := drawn()
	if draw(); drawn() != before {
		s.Flush()
	}
}

// Discard forgets the waiting figures, as after an interrupt, and stops a Flush that is under way.
func (s *Screen) Discard() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting, s.widgets, s.dropped = nil, nil, 0
	s.discards++
}

func (s *Screen) discardedSince(discards int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.discards != discards
}

// Plots returns the latest figures shown, oldest first.
func (s *Screen) Plots() []Plot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.plots)
}

// ForgetPlots empties the record that Plots returns.
func (s *Screen) ForgetPlots() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.plots = nil
}
