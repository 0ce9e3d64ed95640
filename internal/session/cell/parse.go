package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// Margin is the room that Parse needs on each side of a cell's positions.
const Margin = 32

// Parsed is the syntax of a cell. After a syntax error it holds what the
// parser could make out.
type Parsed struct {
	Code    string
	File    *token.File // covers exactly Code
	Package *ast.Ident  // the name in the package clause, if there is one
	Imports []*ast.ImportSpec
	Decls   []ast.Decl // constants, types, functions and methods
	Stmts   []ast.Stmt // everything else, var declarations included
	Quiet   bool       // the cell ends in a typed semicolon
	Errors  []Error    // in order of position
}

// An Error is a syntax error.
type Error struct {
	Pos     token.Pos
	Message string
	Hint    string
}

// Parse reads a cell. Its first byte gets the position base+Margin, and base
// is at least 1.
func Parse(name, code string, base int) *Parsed {
	p, lexemes := parsePieces(name, code, base)
	if bracket, found := unbalanced(lexemes); found {
		if e, ok := p.blameByIndentation(lexemes); ok {
			p.Errors = []Error{e}
		} else {
			p.blameBracket(bracket)
		}
	}
	p.blameHeader(lexemes)
	return p
}

// blameHeader puts MATLAB's "function [a, b] = f(x)" before the errors of its body.
// The parser lets it pass, as an assignment to an element.
func (p *Parsed) blameHeader(lexemes []lexeme) {
	for i, l := range lexemes {
		pos := p.File.Pos(l.offset)
		if len(p.Errors) == 0 || pos >= p.Errors[0].Pos {
			return
		}
		startsStatement := i == 0 || lexemes[i-1].token == token.SEMICOLON
		if startsStatement && IsMATLABHeader(p.Code[l.offset:]) {
			p.Errors = slices.Insert(p.Errors, 0, Error{Pos: pos, Message: "this is how MATLAB starts a function"})
		}
	}
}

// matlabHeader leaves out function[i] = x, which may be Go.
var matlabHeader = regexp.MustCompile(`^function(?: +\[|\[[\w ~]+,)[\w ,~]*\] *=`)

// IsMATLABHeader reports whether code starts as a MATLAB function with its results in brackets does.
func IsMATLABHeader(code string) bool { return matlabHeader.MatchString(strings.TrimSpace(code)) }

func parsePieces(name, code string, base int) (*Parsed, []lexeme) {
	p := &Parsed{Code: code, File: token.NewFileSet().AddFile(name, base+Margin, len(code))}
	p.File.SetLinesForContent([]byte(code))
	lexemes := scan(code)
	for _, piece := range split(lexemes, code) {
		p.parsePiece(piece)
	}
	p.Quiet = len(lexemes) > 0 && lexemes[len(lexemes)-1].text == ";"
	return p, lexemes
}

// parsePiece wraps a piece as a file, placed so that the piece's positions
// are those of the cell.
func (p *Parsed) parsePiece(piece piece) {
	prefix, suffix := "package p;\n", ""
	switch piece.keyword {
	case token.PACKAGE:
		prefix = ""
	case token.ILLEGAL:
		prefix, suffix = "package p;func _(){\n", "\n}"
	}
	fset := token.NewFileSet()
	fset.AddFile("", p.File.Base()+piece.start-len(prefix)-1, 0)
	file, err := parser.ParseFile(fset, "", prefix+p.Code[piece.start:piece.end]+suffix, parser.ParseComments|parser.SkipObjectResolution)
	var list scanner.ErrorList
	if errors.As(err, &list) {
		// The parser's later errors mostly follow from its first.
		first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
		offset := piece.start + first.Pos.Offset - len(prefix)
		message := first.Msg
		if offset >= piece.end {
			offset = len(strings.TrimRight(p.Code[:piece.end], " \t\r\n"))
			message = strings.NewReplacer("found '}'", "found nothing more", "found 'EOF'", "found nothing more").Replace(message)
		}
		p.Errors = append(p.Errors, Error{Pos: p.File.Pos(max(offset, 0)), Message: message})
	}
	if piece.keyword == token.PACKAGE {
		p.Package = file.Name
	}
	for _, decl := range file.Decls {
		p.keep(decl)
	}
}

func (p *Parsed) keep(decl ast.Decl) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if int(d.Pos()) >= p.File.Base() && (d.Name.Name != "_" || p.Text(d.Name) == "_") {
			p.Decls = append(p.Decls, d)
		} else if d.Body != nil { // the wrapper around statements
			p.Stmts = append(p.Stmts, d.Body.List...)
		}
	case *ast.GenDecl:
		switch d.Tok {
		case token.IMPORT:
			for _, spec := range d.Specs {
				p.Imports = append(p.Imports, spec.(*ast.ImportSpec))
			}
		case token.VAR:
			p.Stmts = append(p.Stmts, &ast.DeclStmt{Decl: d})
		default:
			p.Decls = append(p.Decls, d)
		}
	}
}

// blameBracket replaces the errors that an unbalanced bracket explains.
func (p *Parsed) blameBracket(bracket lexeme) {
	pos := p.File.Pos(bracket.offset)
	if nesting(bracket.token) < 0 {
		p.Errors = slices.DeleteFunc(p.Errors, func(e Error) bool { return e.Pos >= pos })
		p.Errors = append(p.Errors, Error{Pos: pos, Message: fmt.Sprintf("this %s closes nothing", bracket.token)})
		return
	}
	unclosed := Error{Pos: pos, Message: fmt.Sprintf("this %s is never closed", bracket.token)}
	if rest := p.Code[bracket.offset+1:]; bracket.token == token.LBRACE && strings.Contains(rest, "{") && strings.Contains(rest, "}") {
		unclosed.Hint = "the } that is missing may be that of a block inside this one"
	}
	for i, e := range p.Errors {
		if e.Pos > pos && (strings.HasSuffix(e.Message, "nothing more") || strings.HasPrefix(e.Message, "missing ',' before newline")) {
			p.Errors = append(p.Errors[:i], unclosed)
			return
		}
	}
	if len(p.Errors) == 0 {
		p.Errors = append(p.Errors, unclosed)
	}
}

// Text returns the source of a node.
func (p *Parsed) Text(n ast.Node) string {
	return p.Code[p.File.Offset(n.Pos()):p.File.Offset(n.End())]
}
