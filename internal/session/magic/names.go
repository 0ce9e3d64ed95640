package magic

import (
	"context"
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/salvo-notebook/salvo/internal/session"
	"github.com/salvo-notebook/salvo/internal/session/editing"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/show/render"
)

func (t *Table) help(context.Context, Call) error {
	table := render.Table{Header: []string{"magic", "what it does"}}
	for _, m := range t.magics {
		table.Rows = append(table.Rows, []string{m.usage(), m.Help})
	}
	output.Display(render.Parts{table}.Bundle())
	return nil
}

func (t *Table) doc(_ context.Context, c Call) error {
	text, err := t.describe(strings.Trim(c.Args, `";`))
	if err != nil {
		return c.fail(err)
	}
	fmt.Println(strings.TrimRight(text, "\n"))
	return nil
}

func (t *Table) describe(name string) (string, error) {
	if m := t.find(name); m != nil {
		return m.usage() + "\n\nThis magic " + m.Help + ".", nil
	}
	return editing.Doc(t.host.Session(), name)
}

func (t *Table) reset(context.Context, Call) error {
	t.host.Reset()
	return nil
}

func (t *Table) who(context.Context, Call) error {
	s := t.host.Session()
	table := render.Table{Header: []string{"name", "kind", "type", "value", "from"}}
	for _, d := range s.Decls() {
		from := d.Cell
		if d.Stale != "" {
			from += " (stale)"
		}
		for _, name := range d.Names {
			value := ""
			if d.Kind == session.Var {
				v, _ := s.Value(name) // a stale variable has no value to show
				value = preview(v)
			}
			table.Rows = append(table.Rows, []string{session.Plain(name), string(d.Kind), typeOf(d, name), value, from})
		}
	}
	if len(table.Rows) == 0 {
		fmt.Println("Nothing is declared yet.")
		return nil
	}
	output.Display(render.Parts{table}.Bundle())
	return nil
}

func typeOf(d *session.Decl, name string) string {
	t := d.Type
	if name != d.Names[0] { // a later constant of a group
		for id, obj := range d.Info.Defs {
			if id.Name == name && obj != nil && d.Node.Pos() <= id.Pos() && id.Pos() < d.Node.End() {
				t = obj.Type()
			}
		}
	}
	if t == nil {
		return ""
	}
	if d.Kind == session.Type {
		t = t.Underlying()
	}
	return shorten(session.Plain(types.TypeString(t, func(p *types.Package) string {
		if p.Name() == "main" {
			return ""
		}
		return p.Name()
	})), 60)
}

// preview describes a value without running the user's methods or walking its parts.
func preview(v reflect.Value) string {
	switch {
	case !v.IsValid():
		return ""
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	case v.CanFloat():
		return fmt.Sprintf("%.6g", v.Float())
	}
	switch v.Kind() {
	case reflect.Bool:
		return fmt.Sprint(v.Bool())
	case reflect.String:
		return shorten(fmt.Sprintf("%.40q", v.String()), 30)
	case reflect.Slice, reflect.Map:
		return fmt.Sprintf("len %d", v.Len())
	}
	return ""
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
