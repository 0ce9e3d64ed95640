package assignment

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/show/output"
)

// Handout returns the students' notebook: stubs for solutions, no hidden tests,
// mark schemes or outputs, and a header and metadata on every cell with a role.
func (a *Assignment) Handout() *notebook.Notebook {
	automatic, _ := a.Points()
	nb := notebook.New()
	for key, value := range a.source.Metadata {
		// Saved widget state is output, and papermill's record holds parameters.
		if _, ours := nb.Metadata[key]; !ours && key != "widgets" && key != "papermill" && key != "celltoolbar" {
			nb.Metadata[key] = value
		}
	}
	for _, p := range a.Cells {
		c := notebook.NewCell(p.original.Type, p.Released+p.checksums)
		c.ID = p.original.ID
		maps.Copy(c.Metadata, p.original.Metadata)
		for _, key := range []string{"execution", "papermill", "collapsed", "scrolled", "nbgrader"} {
			delete(c.Metadata, key)
		}
		c.Attachments = p.shownAttachments()
		if !p.Plain {
			p.label(c, automatic)
		}
		nb.Cells = append(nb.Cells, c)
	}
	return nb
}

// mayFail is Jupyter's tag for a cell whose error stops no other.
const mayFail = "raises-exception"

// label gives a handout's cell its header and metadata.
func (p *SourceCell) label(c *notebook.Cell, automatic float64) {
	switch p.Role {
	case Setup:
		c.Source = withChecksum(withHeader(Header{Setup, p.ID, automatic}, c.Source))
	case Test:
		c.Source = withChecksum(withHeader(p.Header, c.Source))
	case Answer, Written:
		c.Source = withHeader(p.Header, c.Source)
	}
	answered := p.Role == Answer || p.Role == Written
	graded := p.Role == Test || answered && p.Points > 0
	m := map[string]any{
		"schema_version": 3, "grade_id": p.ID,
		"grade": graded, "solution": answered, "locked": !answered, "task": p.Role == Task,
	}
	if graded || p.Role == Task {
		m["points"] = p.Points
	}
	c.Metadata["nbgrader"] = m
	c.Metadata["deletable"] = false
	c.Metadata["editable"] = answered
	// A test that earns nothing must raise an error for nbgrader, but Run All should go on to the other answers.
	if p.Role == Test && !c.HasTag(mayFail) {
		tags, _ := c.Metadata["tags"].([]any)
		c.Metadata["tags"] = append(slices.Clip(tags), mayFail)
	}
}

// shownAttachments leaves out the pictures that only a solution showed.
func (p *SourceCell) shownAttachments() map[string]output.Bundle {
	shown := maps.Clone(p.original.Attachments)
	maps.DeleteFunc(shown, func(name string, _ output.Bundle) bool {
		return !strings.Contains(p.Released, name) && !strings.Contains(p.Released, url.PathEscape(name))
	})
	return shown
}
