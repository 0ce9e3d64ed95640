// Package cell reads the text of a notebook cell, in which imports,
// declarations and statements may come in any order. It knows syntax only.
package cell

import (
	"go/scanner"
	"go/token"
	"strings"
)

// A piece is a run of a cell that can be parsed alone: one declaration, or
// the statements between two declarations.
type piece struct {
	keyword    token.Token // PACKAGE, IMPORT, CONST, TYPE, FUNC, or ILLEGAL for statements
	start, end int         // offsets; a piece begins with the comments above it
}

type lexeme struct {
	offset int
	token  token.Token
	text   string
}

// BlankLines counts the empty lines that start code. A cell of a file has one for each
// line above it, so they are skipped, or a long file would take quadratic time.
func BlankLines(code string) int { return len(code) - len(strings.TrimLeft(code, "\n")) }

func scan(code string) []lexeme {
	skipped := BlankLines(code)
	code = code[skipped:]
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, 0) // the parser reports what is wrong
	var all []lexeme
	for {
		pos, tok, text := s.Scan()
		if tok == token.EOF {
			return all
		}
		all = append(all, lexeme{skipped + file.Offset(pos), tok, text})
	}
}

func nesting(t token.Token) int {
	switch t {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// split cuts a cell at the semicolons that are outside all brackets. Those in
// the header of a for, if or switch do no harm: no declaration can follow
// them, and neighbouring statements stay together.
func split(lexemes []lexeme, code string) []piece {
	var pieces []piece
	for start := BlankLines(code); len(lexemes) > 0; {
		n, end := firstItem(lexemes, code)
		keyword := declarationKeyword(lexemes[:n])
		if last := len(pieces) - 1; keyword == token.ILLEGAL && last >= 0 && pieces[last].keyword == token.ILLEGAL {
			pieces[last].end = end
		} else {
			pieces = append(pieces, piece{keyword, start, end})
		}
		start, lexemes = end, lexemes[n:]
	}
	return pieces
}

// firstItem finds the first semicolon outside all brackets. It returns the number of lexemes up to there, and the offset after them.
func firstItem(lexemes []lexeme, code string) (n, end int) {
	for i, depth := 0, 0; i < len(lexemes)-1; i++ {
		depth = max(0, depth+nesting(lexemes[i].token))
		if depth == 0 && lexemes[i].token == token.SEMICOLON {
			return i + 1, lexemes[i].offset + 1
		}
	}
	return len(lexemes), len(code)
}

// Cut returns the text of each declaration and statement. Parsed apart, none is lost to
// a syntax error in another. The header of a for, if or switch is cut at its semicolons.
func Cut(code string) (texts []string) {
	for start, lexemes := 0, scan(code); len(lexemes) > 0; {
		n, end := firstItem(lexemes, code)
		texts, start, lexemes = append(texts, code[start:end]), end, lexemes[n:]
	}
	return texts
}

func declarationKeyword(item []lexeme) token.Token {
	switch first := item[0].token; first {
	case token.PACKAGE, token.IMPORT, token.CONST, token.TYPE:
		return first
	case token.FUNC:
		if namesFunction(item[1:]) {
			return first
		}
	}
	return token.ILLEGAL
}

// namesFunction tells "func f" and "func (r T) m(" from a function literal,
// given what follows the keyword.
func namesFunction(rest []lexeme) bool {
	depth := 0
	for i, l := range rest {
		if depth += nesting(l.token); depth > 0 {
			continue
		}
		if i == 0 {
			return true
		}
		return i+2 < len(rest) && rest[i+1].token == token.IDENT &&
			(rest[i+2].token == token.LPAREN || rest[i+2].token == token.LBRACK)
	}
	return false
}

var closerOf = map[token.Token]token.Token{
	token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE,
}

// unbalanced finds the first bracket that closes nothing, or else the
// innermost one that is never closed.
func unbalanced(lexemes []lexeme) (bracket lexeme, found bool) {
	var open []lexeme
	for _, l := range lexemes {
		switch nesting(l.token) {
		case 1:
			open = append(open, l)
		case -1:
			if len(open) == 0 {
				return l, true
			}
			last := open[len(open)-1]
			if closerOf[last.token] != l.token {
				return last, true
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return open[len(open)-1], true
	}
	return lexeme{}, false
}
