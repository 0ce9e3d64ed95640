package assignment

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/session/cell"
	"github.com/salvo-notebook/salvo/internal/session/magic"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// The regions that students must not see, by the words in their markers.
const (
	solution    = "SOLUTION"
	hiddenTests = "HIDDEN TESTS"
	markScheme  = "MARK SCHEME"
)

// The stubs that stand in for a solution.
const (
	codeStub = "// YOUR CODE HERE\npanic(\"" + verdict.Unanswered + "\")"
	caseStub = "default:\n\t// YOUR CODE HERE\n\tpanic(\"" + verdict.Unanswered + "\")"
	listStub = "// YOUR CODE HERE" // among fields, methods, elements or constants, where no statement fits
)

// TextStub stands in for a written answer.
const TextStub = "YOUR ANSWER HERE"

// nbgrader's markers count anywhere in a line. One that is alone on its line
// counts however it is typed, since missing it would hand out a secret.
var (
	exactMarker = regexp.MustCompile(`(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)`)
	looseMarker = regexp.MustCompile(`(?i)^\W*(BEGIN|END)[\s_-]+(SOLUTION|HIDDEN[\s_-]+TEST|MARK[\s_-]+SCHEME)S?\W*$`)
)

func marker(line string) (begins bool, kind string) {
	m := exactMarker.FindStringSubmatch(line)
	if m == nil {
		m = looseMarker.FindStringSubmatch(line)
	}
	if m == nil {
		return false, ""
	}
	kinds := map[string]string{"S": solution, "H": hiddenTests, "M": markScheme}
	return strings.EqualFold(m[1], "BEGIN"), kinds[strings.ToUpper(m[2][:1])]
}

// fittingStub returns the stub that is valid Go between the lines around a region.
func fittingStub(before, after []string) string {
	for _, stub := range []string{codeStub, caseStub, listStub} {
		code := magic.Strip(strings.Join(slices.Concat(before, []string{stub}, after), "\n"))
		if len(cell.Parse("", code, 1).Errors) == 0 {
			return stub
		}
	}
	return codeStub
}

// cutRegions replaces each region of one kind by a stub, unless that is nil, indented
// like its marker, and returns what the regions held.
func cutRegions(source, kind string, stub func(before, after []string) string) (rest string, regions []string, err error) {
	var kept, inside []string
	begun, lines := 0, strings.Split(source, "\n")
	for i, line := range lines {
		begins, found := marker(line)
		switch {
		case found != kind && begun > 0:
			inside = append(inside, line)
		case found != kind:
			kept = append(kept, line)
		case begins && begun > 0:
			return "", nil, fmt.Errorf("line %d: BEGIN %s again, with no END %[2]s for line %d", i+1, kind, begun)
		case begins:
			begun, inside = i+1, nil
		case begun == 0:
			return "", nil, fmt.Errorf("line %d: END %s with no BEGIN %[2]s", i+1, kind)
		default:
			if opening := lines[begun-1]; stub != nil {
				margin := opening[:len(opening)-len(strings.TrimLeft(opening, " \t"))]
				kept = append(kept, margin+strings.ReplaceAll(stub(kept, withoutMarkers(lines[i+1:])), "\n", "\n"+margin))
			}
			begun, regions = 0, append(regions, strings.Join(inside, "\n"))
		}
	}
	if begun > 0 {
		return "", nil, fmt.Errorf("line %d: BEGIN %s with no END %[2]s", begun, kind)
	}
	return strings.Join(kept, "\n"), regions, nil
}

// withoutMarkers drops the marker lines, which need not be Go comments.
func withoutMarkers(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, kind := marker(line)
		return kind != ""
	})
}

// release works out what students get of a cell.
func (p *SourceCell) release() error {
	stub := fittingStub
	if !p.IsCode() {
		stub = func(_, _ []string) string { return TextStub }
	}
	// Each kind is tried on the whole source first, so that an error has the right line.
	for _, kind := range []string{solution, hiddenTests, markScheme} {
		if _, _, err := cutRegions(p.Source, kind, nil); err != nil {
			return err
		}
	}
	text, schemes, _ := cutRegions(p.Source, markScheme, nil)
	text, hidden, err := cutRegions(text, hiddenTests, nil)
	if err != nil {
		return err
	}
	text, solutions, err := cutRegions(text, solution, stub)
	if err != nil {
		return err
	}
	answered := p.Role == Answer || p.Role == Written
	switch {
	case len(solutions) > 0 && !answered:
		return fmt.Errorf("it holds a solution but is not an answer: start it with %s", Header{Role: Answer, ID: "NAME"}.Line())
	case len(hidden) > 0 && p.Role != Test:
		return fmt.Errorf("it holds hidden tests but is not a test: start it with %s", Header{Role: Test, ID: "NAME", Points: 1}.Line())
	case len(solutions) == 0 && answered:
		text = stub(nil, nil)
	case len(hidden) > 0:
		text = p.withShares(text)
	}
	p.Released, p.MarkScheme, p.HasHidden = text, strings.Join(schemes, "\n"), len(hidden) > 0
	return nil
}
