package page

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/show/output"
)

var sanitized = map[string]string{
	`<b onclick="f()" id="x" class="good">hi</b>`:                            `<b>hi</b>`,
	`a<script>f()</script><style>*{}</style>b`:                               `ab`,
	`</div></main><i>open`:                                                   `<i>open</i>`,
	`<a href="javascript:f()">a</a>`:                                         `<a>a</a>`,
	"<a href=\" java\tscript:f()\">a</a>":                                    `<a>a</a>`,
	`<a href="https://example.com/?a&b">a</a>`:                               `<a href="https://example.com/?a&amp;b">a</a>`,
	`<img src="https://example.com/a.png" alt="a">`:                          `[image: a https://example.com/a.png]`,
	`<img src="data:image/png;base64,AA" onerror=f>`:                         `<img src="data:image/png;base64,AA"/>`,
	`<svg><a href="#a">b</a></svg><form>c</form>`:                            `c`,
	`<xmp><img onerror=f></xmp>`:                                             `&lt;img onerror=f&gt;`,
	`x<y and z>0`:                                                            `x&lt;y and z&gt;0`,
	`<p style="position:fixed;COLOR: rgb(1,2,3);margin:-9em;border:url(a)">`: `<p style="COLOR: rgb(1,2,3)"></p>`,
}

func TestSanitize(t *testing.T) {
	for source, want := range sanitized {
		if got := string(sanitize(source, nil)); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

var formulaElements = strings.Fields("math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd")

// Wherever a user's text lands, a browser's parser finds nothing active in the page.
func FuzzPagesStayInert(f *testing.F) {
	for source := range sanitized {
		f.Add(source)
	}
	f.Add(`"><script>f()</script></title></pre>[a](javascript:f())`)
	f.Add(`$\frac{x^2}{\text{<script>}}$ and 0$0$0`)
	f.Fuzz(func(t *testing.T, text string) {
		code := notebook.NewCell(notebook.Code, text)
		code.Outputs = []notebook.Output{{Type: notebook.Stream, Text: text}, {Type: notebook.Error, ErrorName: text}}
		for _, mime := range []string{output.Plain, output.HTML, output.Markdown, output.PNG, output.SVG} {
			code.Outputs = append(code.Outputs, notebook.Output{Type: notebook.Display, Bundle: output.Bundle{
				Data: map[string]any{output.Plain: text, mime: text}, Metadata: map[string]any{mime: map[string]any{"width": text}}}})
		}
		page := Notebook(text, notebook.New(code, notebook.NewCell(notebook.Markdown, text), notebook.NewCell(notebook.Raw, text)))
		root, err := html.Parse(strings.NewReader(string(page)))
		if err != nil {
			return // nested too deeply for the parser
		}
		var frame []string
		for n := range root.Descendants() {
			if n.Type == html.ElementNode && !slices.Contains(keptElements, n.Data) && !slices.Contains(formulaElements, n.Data) {
				frame = append(frame, n.Data)
			}
			for _, a := range n.Attr {
				if strings.HasPrefix(a.Key, "on") || a.Key == "src" && !strings.HasPrefix(a.Val, "data:image/") ||
					a.Key == "href" && strings.HasPrefix(strings.ToLower(a.Val), "javascript") {
					t.Errorf("%s has %s=%q", n.Data, a.Key, a.Val)
				}
			}
		}
		if got := strings.Join(frame, " "); got != "html head meta meta meta meta title style body main" {
			t.Errorf("elements outside the list: %s", got)
		}
	})
}

func TestNotebook(t *testing.T) {
	text := notebook.NewCell(notebook.Markdown, "# Fleet\n\n|a|\n|-|\n|1|\n\n![x](attachment:a%20b.png)")
	text.Attachments = map[string]output.Bundle{"a b.png": {Data: map[string]any{output.PNG: "AA\nBB"}}}
	code := notebook.NewCell(notebook.Code, `for a < 1 { s = "x" } // why`)
	code.Outputs = []notebook.Output{
		{Type: notebook.Error, Traceback: []string{"\x1b[31mpanic\x1b[0m", "line 1"}},
		{Type: notebook.Result, Bundle: output.Bundle{
			Data:     map[string]any{output.PNG: "CC", output.Plain: "Title\nbars"},
			Metadata: map[string]any{output.PNG: map[string]any{"width": 640.0}}}},
	}
	page := string(Notebook("hw", notebook.New(text, code)))
	for _, want := range []string{
		"<h1>Fleet</h1>", "<td>1</td>", `<img src="data:image/png;base64,AABB" alt="x"/>`, "\npanic\nline 1</pre>",
		`<span class="keyword">for</span> a &lt; <span class="literal">1</span>`, `<span class="comment">// why</span></pre>`,
		`<img src="data:image/png;base64,CC" alt="Title" width="640">`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %s in\n%s", want, page[strings.Index(page, "<body>"):])
		}
	}
}
