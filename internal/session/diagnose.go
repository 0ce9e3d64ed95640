package session

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/diag/hint"
	"github.com/salvo-notebook/salvo/internal/session/cell"
)

// maxDiagnostics is the number of errors, or of warnings, that a cell reports.
const maxDiagnostics = 10

func sortProblems(problems []problem) {
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.pos, b.pos) })
}

func (src *source) syntaxRefusal(errors []cell.Error, isList func(name string) bool) *diag.Error {
	// Later errors mostly follow from the first.
	d := src.syntaxDiagnostic(errors[0].Pos, errors[0].Message, isList)
	d.Hint = cmp.Or(errors[0].Hint, d.Hint)
	if strings.HasSuffix(d.Message, "is never closed") {
		d.Hint = cmp.Or(hint.Unclosed(src.code[src.file.Offset(errors[0].Pos):]), d.Hint)
	}
	return diag.Refusal(d)
}

func (src *source) syntaxDiagnostic(pos token.Pos, message string, isList func(name string) bool) diag.Diagnostic {
	d := diag.Diagnostic{Place: src.place(pos), Message: message}
	d.Hint = hint.Syntax(src.code, src.file.Offset(pos), message, isList)
	return d
}

// isList reports whether an earlier cell has a slice or an array of that name.
func (c *compilation) isList(name string) bool {
	v := c.base.decl(c.base.named(c.src.role, name))
	if v == nil || v.Kind != Var || v.Type == nil {
		return false
	}
	switch v.Type.Underlying().(type) {
	case *types.Slice, *types.Array:
		return true
	}
	return false
}

// noLists is isList for a file, which sees no cells.
func noLists(string) bool { return false }

// refusal returns the error of a cell that has more than warnings, or nil.
func (d *draft) refusal(problems []problem) *diag.Error {
	errors := slices.DeleteFunc(slices.Clone(problems), problem.isUnused)
	own := slices.DeleteFunc(slices.Clone(errors), func(p problem) bool { return !d.src.holds(p.pos) })
	switch {
	case len(own) > 0:
		return diag.Refusal(d.src.diagnose(hintLibrary{d.imports}, own, d.checked, d.names)...)
	case len(errors) > 0:
		return fault("earlier code did not compile: " + errors[0].message)
	case d.uninferred:
		return fault("the types of the cell's variables could not be inferred")
	}
	return nil
}

// names returns the top-level names that the cell could have meant.
func (d *draft) names(packages bool) (names []string) {
	if packages {
		names = slices.Collect(maps.Keys(d.table.selfImports))
	}
	for _, role := range []Role{Notebook, Setup, d.src.role} {
		for name, link := range d.table.scopes[role].Scan {
			if packages || d.table.kind(link) != imported {
				names = append(names, name)
			}
		}
	}
	for name := range Predeclared {
		if !slices.Contains(d.table.withdrawn, name) {
			names = append(names, name)
		}
	}
	return names
}

// diagnose puts problems into words, the first of each line and of each unknown name.
func (src *source) diagnose(library hint.Library, problems []problem, c *checked, names func(packages bool) []string) []diag.Diagnostic {
	const mostConsidered = 20 * maxDiagnostics // each takes a walk of the syntax
	var list []diag.Diagnostic
	for _, p := range problems[:min(len(problems), mostConsidered)] {
		d := diag.Diagnostic{Place: src.place(p.pos), Message: tidy(p.message), Hint: p.hint, Missing: p.missing, MayBeLocal: p.mayBeLocal, Refused: p.refused}
		repeats := func(e diag.Diagnostic) bool {
			if d.Missing != "" {
				return e.Missing == d.Missing
			}
			return e.Line == d.Line
		}
		if slices.ContainsFunc(list, repeats) || c.holdsAnother(p, problems) || src.followsFrom(list, p, c.Info) {
			continue
		}
		if d.Hint == "" {
			d.Hint = hint.Check(hint.Problem{
				Message: d.Message, Pos: p.pos, Line: d.Source,
				Files: c.Files, Info: c.Info, Names: names, Plain: Plain, Library: library,
				Required: p.required, InNotebook: p.inNotebook, DeclaredIn: p.declaredIn, MayBeLocal: p.mayBeLocal,
			})
		}
		// What follows a MATLAB header, or one without its {, has no function around it, so its errors would mislead.
		if list = append(list, d); len(list) == maxDiagnostics || d.Message == "missing function body" || d.Missing == "function" && cell.IsMATLABHeader(d.Source) {
			break
		}
	}
	return list
}

var (
	inShow      = regexp.MustCompile(` (in|as .* in) argument to ` + showName)
	asides      = regexp.MustCompile(`^in call to ` + showName + `, | \(declared at [^)]*\)`)
	quotedPaths = regexp.MustCompile(`"(?:\./|github\.com/salvo-notebook/salvo/)(?:[\w.-]+/)*([\w-]+)"\.`)
)

// tidy takes out of a message of go/types what the user did not type.
func tidy(message string) string {
	message = inShow.ReplaceAllString(message, " as a value to show")
	message = asides.ReplaceAllString(message, "")
	return quotedPaths.ReplaceAllString(Plain(message), "$1.")
}

func fault(message string) *diag.Error {
	return &diag.Error{Kind: diag.Fault, Message: message, Hint: faultHint}
}

const faultHint = "this is a fault in salvo, not in your code; please report it with the cell that caused it"

// recoverFault, deferred, turns a panic in the compiler into an error labelled as salvo's own.
func recoverFault(err *error) {
	if r := recover(); r != nil {
		*err = fault(fmt.Sprint(r))
	}
}
