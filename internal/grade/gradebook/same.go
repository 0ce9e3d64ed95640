package gradebook

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/session/cell"
	"github.com/salvo-notebook/salvo/internal/session/magic"
)

// substantial is how many tokens an answer must add to the handout's before it is compared: about 15 lines.
const substantial = 100

// sameAnswers tells of substantial answers that differ only in names, comments and layout.
// It compares each cell, each function and each submission as a whole. The roster may be nil.
func sameAnswers(a *assignment.Assignment, class []*student, roster *Roster) (notices []string) {
	given := map[string]int{}
	for _, u := range codeUnits(givenCode(a)) {
		given[u.name] = len(u.tokens)
	}
	type shared struct {
		codeUnit
		students []*student
	}
	var all []*shared
	byHash := map[[sha256.Size]byte]*shared{}
	for _, s := range class {
		if s.group != nil {
			continue
		}
		for _, u := range codeUnits(s.counted.Code) {
			if len(u.tokens)-given[u.name] < substantial {
				continue
			}
			hash := sha256.Sum256([]byte(strings.Join(u.tokens, " ")))
			if byHash[hash] == nil {
				byHash[hash] = &shared{codeUnit: codeUnit{name: u.name, function: u.function}}
				all = append(all, byHash[hash])
			}
			if own := byHash[hash]; !slices.Contains(own.students, s) {
				own.students = append(own.students, s)
			}
		}
	}
	var lists, likelyGroups []string
	places := map[string][]string{}
	for _, code := range all {
		groups := moodleGroups(code.students, roster)
		if len(code.students) < 2 || len(groups) == 1 && groups[0] != "" {
			continue
		}
		var names []string
		for _, s := range code.students {
			names = append(names, s.label)
		}
		list := strings.Join(names, "; ")
		if groups == nil && seemOneGroup(code.students) {
			if list = "(" + list + ")"; !slices.Contains(likelyGroups, list) {
				likelyGroups = append(likelyGroups, list)
			}
			continue
		}
		if places[list] == nil {
			lists = append(lists, list)
		}
		if !slices.ContainsFunc(places[list], func(place string) bool { return place == allCode || place == code.name || place == code.place() }) {
			places[list] = append(places[list], code.place())
		}
	}
	for _, list := range lists {
		notices = append(notices, fmt.Sprintf("The same but for names and comments, in %s: %s", strings.Join(places[list], ", "), list))
	}
	return appendList(notices, "Folders that share code and are named like one group's, so not taken for copies; a group worksheet as --sheet would settle it", likelyGroups)
}

// moodleGroups lists the groups of some students, with "" for none, or nil if the sheet has no groups.
// Moodle may give each member a folder with the group's files.
func moodleGroups(students []*student, roster *Roster) (groups []string) {
	if roster == nil || roster.group < 0 {
		return nil
	}
	for _, s := range students {
		group := ""
		if len(s.rows) > 0 {
			group = roster.groupName(s.rows[0])
		}
		if !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

// seemOneGroup recognises Moodle's folders "Team 1-Ann Bell" and "Team 1-Bo Cruz". Any name may hold a hyphen too.
func seemOneGroup(students []*student) bool {
	return slices.ContainsFunc(students, func(first *student) bool {
		group := first.Name[:strings.LastIndex(first.Name, "-")+1]
		return group != "" && !slices.ContainsFunc(students, func(s *student) bool { return s.Site != batch.Moodle || !strings.HasPrefix(s.Name, group) })
	})
}

const allCode = "all their code"

// A codeUnit is some code as tokens, in which the student's own names are numbers.
type codeUnit struct {
	name     string // of the cell
	function string // if it is only one of the cell's
	tokens   []string
}

func (u codeUnit) place() string {
	return wordIf(u.function != "", "function "+u.function+" of ") + u.name
}

// codeUnits returns a whole submission, and then each cell and each function in it.
func codeUnits(cells []assignment.PlanCell) []codeUnit {
	own := map[string]bool{}
	for _, c := range cells {
		for _, name := range assignment.Declared(c.Code) {
			own[name[strings.LastIndex(name, ".")+1:]] = true // a method is T.m
		}
	}
	units := []codeUnit{{name: allCode}}
	for _, c := range cells {
		code := magic.Strip(c.Code)
		whole := codeUnit{name: c.Name, tokens: anonymousTokens(code, own)}
		units = append(units, whole)
		units[0].tokens = append(units[0].tokens, whole.tokens...)
		for _, item := range cell.Outline(code) {
			if item.Keyword == token.FUNC && item.Start < item.End && item.End <= len(code) {
				units = append(units, codeUnit{c.Name, strings.Join(item.Names, ""), anonymousTokens(code[item.Start:item.End], own)})
			}
		}
	}
	return units
}

// anonymousTokens drops comments, imports and layout. A name that the code declares gets
// a new number at each declaration, and one of outer, declared elsewhere, at its first use.
func anonymousTokens(code string, outer map[string]bool) (tokens []string) {
	offset := cell.Parse("", code, 1).File.Offset
	declaredAt, own, start := map[int]bool{}, map[string]bool{}, 0
	declare := func(ids ...*ast.Ident) {
		for _, id := range ids {
			declaredAt[offset(id.Pos())], own[id.Name] = true, true
		}
	}
	items := slices.DeleteFunc(cell.Outline(code), func(item cell.Item) bool { return item.Keyword == token.IMPORT })
	for _, item := range items {
		ast.Inspect(item.Node, func(n ast.Node) bool {
			declare(cell.DeclaredAnywhere(n)...)
			if labeled, ok := n.(*ast.LabeledStmt); ok {
				declare(labeled.Label)
			}
			return true
		})
	}
	if len(items) > 0 {
		start = items[0].Start
	}
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, 0)
	numbers, count, previous := map[string]int{}, 0, token.ILLEGAL
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		switch at := file.Offset(pos); {
		case at < start, tok == token.SEMICOLON, tok == token.COMMA:
		case tok == token.IDENT && previous == token.PERIOD && (own[text] || outer[text] || !token.IsExported(text)):
			tokens = append(tokens, "member") // which may share its name with a variable
		case tok == token.IDENT && (own[text] || outer[text]):
			if declaredAt[at] || numbers[text] == 0 {
				count++
				numbers[text] = count
			}
			tokens = append(tokens, fmt.Sprint("#", numbers[text]))
		default:
			tokens = append(tokens, tok.String()+text)
		}
		previous = tok
	}
	return tokens
}
