package gradebook

import (
	"context"
	"embed"
	"encoding/base64"
	"html/template"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook/page"
	"github.com/salvo-notebook/salvo/internal/show/chart"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/textfile"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

//go:embed *.html
var sources embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"points": verdict.Points, "terms": terms, "checkPoints": checkPoints, "join": strings.Join, "firstFew": firstFew, "mayLoseSigns": mayLoseSigns,
		"markdown": page.Markdown, "cell": page.Cell, "code": page.Code, "outputs": page.Outputs, "verdict": verdictHTML,
		"add": func(a, b float64) float64 { return a + b },
		"mark": func(marks map[string]float64, id string) string {
			points, marked := marks[id]
			return wordIf(marked, verdict.Points(points))
		},
	}).ParseFS(sources, "*.html"))
})

func writePage(file, source, title string, view any) error {
	var body strings.Builder
	if err := templates().ExecuteTemplate(&body, source, view); err != nil {
		return err
	}
	return textfile.Write(file, page.Document(title, template.HTML(body.String())))
}

// verdictHTML draws a check without its reasons for review, which are for the instructor.
func verdictHTML(c verdict.Check) template.HTML {
	c.Review = nil
	return page.Bundle(verdict.Bundle(c))
}

// writeClassPages writes the class page with and without the names of the submissions that count.
// The first toReview of the notices ask something of the instructor.
func writeClassPages(ctx context.Context, g *batch.Grader, results *batch.Results, names map[*batch.Submission]string, toReview int, dir string) (err error) {
	view := classView{Results: results, Title: g.Assignment.Title, Names: names, Class: slices.Clone(results.Submissions)}
	view.ToReview, view.Facts = results.Notices[:toReview], results.Notices[toReview:]
	view.Class = slices.DeleteFunc(view.Class, func(s *batch.Submission) bool { return s.Superseded })
	slices.SortStableFunc(view.Class, func(a, b *batch.Submission) int { return compareNames(names[a], names[b]) })
	grades, _ := results.Grades()
	var ran []*batch.Submission
	for _, s := range view.Class {
		if s.Score != nil && s.Group == "" {
			ran = append(ran, s)
		}
		if s.Unmarked != nil {
			view.Unmarked += s.People()
		}
	}
	if view.Stats = battleship.Stats(grades); len(grades) > 0 {
		view.Histogram = histogram(grades)
	}
	if view.Failures, err = commonFailures(view.Class); err != nil {
		return err
	}
	if view.Boards, err = leaderboards(ctx, g, ran); err != nil {
		return err
	}
	if err := writePage(filepath.Join(dir, "class-anonymous.html"), "class.html", view.Title+": the class", view); err != nil {
		return err
	}
	view.Named = true
	return writePage(filepath.Join(dir, "class.html"), "class.html", view.Title+": the class", view)
}

func histogram(grades []float64) template.HTML {
	c := chart.Chart{XLabel: "grade", YLabel: "students", Bins: 20, Width: 480, Height: 280, Series: []chart.Series{{Kind: chart.Hist, Y: grades}}}
	return page.Bundle(output.Bundle{
		Data:     map[string]any{output.Plain: "Histogram of the grades", output.PNG: base64.StdEncoding.EncodeToString(c.PNG())},
		Metadata: map[string]any{output.PNG: map[string]any{"width": c.Width}},
	})
}

type classView struct {
	*batch.Results
	Title           string
	Named           bool // otherwise it shows nothing that a student wrote, nor any hidden test's message
	Class           []*batch.Submission
	Names           map[*batch.Submission]string
	ToReview, Facts []string
	Unmarked        int
	Stats           battleship.Summary
	Histogram       template.HTML
	Failures        []*failure
	Boards          []leaderboard
}
