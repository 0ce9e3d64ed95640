package assignment

import (
	"fmt"
	"go/scanner"
	"go/token"
	"hash/crc32"
	"regexp"
	"strings"

	"github.com/salvo-notebook/salvo/internal/session/magic"
)

// A student's notebook has the student's copies of the files and locked cells, and the grader
// the instructor's. Comments in the handout let the notebook notice that they differ.

const (
	filesLabel = "// CRC-32 of the files as they were handed out:"
	cellLabel  = "// The grader uses its own copy of this cell. CRC-32:"
)

var (
	filesLine = regexp.MustCompile(`(?m)^` + filesLabel + `(.*)$`)
	cellLine  = regexp.MustCompile(`(?m)\n?^` + cellLabel + `(.*)$`)
)

func withoutChecksums(source string) string {
	if !strings.Contains(source, "CRC-32") { // most need no slow search
		return source
	}
	return cellLine.ReplaceAllString(filesLine.ReplaceAllString(source, ""), "")
}

// withChecksum ends a locked cell with its checksum, unless a magic would take that for its text.
func withChecksum(source string) string {
	source = cellLine.ReplaceAllString(source, "") // the instructor may have started from a handout
	if line := "\n" + cellLabel + " " + cellChecksum(source); strings.HasSuffix(magic.Strip(source+line), line) {
		return source + line
	}
	return source
}

// IsAltered reports whether a locked cell's code or header is not as it was handed out.
func IsAltered(source string) bool {
	m := cellLine.FindStringSubmatch(source)
	return m != nil && strings.TrimSpace(m[1]) != cellChecksum(source)
}

// cellChecksum leaves out comments and layout.
func cellChecksum(source string) string {
	header, _ := ParseHeader(source) // a bad one is reported when the cell runs
	sum := crc32.NewIEEE()
	fmt.Fprintln(sum, header.Line())
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
		if tok != token.SEMICOLON {
			fmt.Fprintln(sum, tok, literal)
		}
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// checksumComment is added to a cell that gives these paths to check.Files.
func (d Data) checksumComment(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	comment := "\n" + filesLabel
	for _, path := range paths {
		comment += " " + d.checksum(path)
	}
	return comment
}

func (d Data) checksum(path string) string {
	sum := crc32.NewIEEE()
	for _, name := range d.under(path) {
		fmt.Fprintf(sum, "%q %d\n", name, len(d[name]))
		sum.Write(d[name])
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// Changed lists the paths that a handout's cell gives to check.Files, and whose files in d are not as they were.
func (d Data) Changed(code string) (changed []string) {
	m := filesLine.FindStringSubmatch(code)
	if m == nil {
		return nil
	}
	sums := strings.Fields(m[1])
	paths, _ := dataPaths(code) // then there are none to compare
	for i, path := range paths {
		if len(sums) == len(paths) && d.checksum(path) != sums[i] {
			changed = append(changed, path)
		}
	}
	return changed
}
