package hint

import "strings"

// foreignDisplays gives salvo's way for what GoNB's package gonbui and gophernotes' package display show.
var foreignDisplays = map[string]string{
	"gonbui.DisplayHtml gonbui.DisplayHTML":           "write display.HTML(text)",
	"gonbui.DisplayHtmlf gonbui.DisplayHTMLF":         "write display.HTML(fmt.Sprintf(format, values...))",
	"gonbui.DisplayMarkdown":                          "write display.Markdown(text)",
	"gonbui.DisplayImage display.Image":               "display.Show(picture) shows an image.Image",
	"gonbui.DisplayPng gonbui.DisplayPNG display.PNG": "display.Show(picture) shows an image.Image, which png.Decode makes of a PNG file",
	"display.JPEG": "display.Show(picture) shows an image.Image, which jpeg.Decode makes of a JPEG file",
	"gonbui.DisplaySvg gonbui.DisplaySVG display.SVG": "display.HTML(text) shows SVG too",
	"gonbui.UpdateHtml gonbui.UpdateHTML":             liveView,
	"gonbui.UpdateMarkdown gonbui.UniqueId":           liveView,
	"gonbui.RequestInput":                             "fmt.Scan(&x) asks for a value",
	"display.Math display.Latex":                      `display.Markdown("$x^2$") shows mathematics`,
	"display.Auto display.JSON":                       "display.Show(value) shows any value",
	"display.Any display.MIME display.MakeData":       anyFormat,
	"display.Data display.File display.PDF":           anyFormat,
	"display.JavaScript gonbui.ScriptJavascript":      `write display.HTML("<script>…</script>")`,
}

const (
	liveView  = "v := display.Live(x) shows a value, and v.Update(y) replaces it"
	anyFormat = "display.Show(value) shows any MIME type, if the value is a display.Bundler"
	notGonbui = "gonbui works only in GoNB: leave its import out, and use display.Show, display.HTML, display.Markdown or display.Live"
)

// foreignDisplay advises on pkg.member, where the package or its member is undefined.
func foreignDisplay(pkg, member string) string {
	advice := lookUp(foreignDisplays, pkg+"."+member)
	if advice == "" && pkg == "gonbui" {
		return notGonbui
	}
	return advice
}

func foreignImport(importPath string) string {
	if strings.HasPrefix(importPath, "github.com/janpfeifer/gonb/gonbui") {
		return notGonbui
	}
	return ""
}
