package hint

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strings"
)

var (
	verbs       = regexp.MustCompile(`(?s)%[-+# \d.]*(.?)`)
	usualVerb   = regexp.MustCompile(`%[\d.]*[dfgsv]\b`)
	percentSign = regexp.MustCompile(`^%[.]? |[^A-Za-z*]$`)
)

// misprinted finds what a function of fmt will print as %!d(float64=0.5) or the like.
func misprinted(call *ast.CallExpr, info *types.Info) (value ast.Expr, message, advice string) {
	f := calledFunc(call, info)
	if f == nil || f.Pkg() == nil || f.Pkg().Path() != "fmt" {
		return nil, "", ""
	}
	if (f.Name() == "Println" || f.Name() == "Print") && len(call.Args) > 1 {
		if text := info.Types[call.Args[0]].Value; text != nil && usualVerb.MatchString(text.ExactString()) {
			return call.Args[0], "fmt." + f.Name() + " prints a format as it stands", `fmt.Printf fills it in, and ends the line where the format has \n`
		}
	}
	if !strings.HasSuffix(f.Name(), "f") || strings.HasSuffix(f.Name(), "canf") {
		return nil, "", ""
	}
	next := f.Signature().Params().Len() - 1 // the values follow the format
	if len(call.Args) <= next || info.Types[call.Args[next-1]].Value == nil {
		return nil, "", ""
	}
	matches := verbs.FindAllStringSubmatch(constant.StringVal(info.Types[call.Args[next-1]].Value), -1)
	if !call.Ellipsis.IsValid() && hasPercentSign(matches, len(call.Args)-next) {
		return call.Args[next-1], "a % in a format stands for a value, and this has one too many", "write %% to print a percent sign"
	}
	for _, match := range matches {
		verb := match[1]
		if verb == "%" {
			continue
		}
		if verb == "*" || verb == "[" || next == len(call.Args) { // the first two take values out of turn
			break
		}
		switch value = call.Args[next]; {
		case (verb == "d" || verb == "i") && has(info, value, types.IsFloat):
			return value, match[0] + " cannot print a float", "write %v, which prints any value, or %.1f for one decimal"
		case strings.Contains("feEgGi", verb) && has(info, value, types.IsInteger):
			return value, match[0] + " cannot print an int", "write %d, or %v, which prints any value"
		}
		next++
	}
	return nil, "", ""
}

// hasPercentSign reports whether a format has more verbs than values, and one that reads like a percent sign.
func hasPercentSign(matches [][]string, values int) (found bool) {
	for _, match := range matches {
		if match[1] == "[" { // it may take a value twice
			return false
		}
		if match[0] != "%%" {
			values--
			found = found || percentSign.MatchString(match[0])
		}
	}
	return found && values < 0
}
