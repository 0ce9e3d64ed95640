package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// The limits on a script's shape.
const (
	MaxLoops  = 4   // one inside another
	MaxTerms  = 200 // numbers, names, signs and brackets in one expression
	MaxErrors = 10  // reported at once
)

// Parse returns a script's statements and its mistakes, one for each statement
// at most. Lines must end in "\n".
func Parse(code string) ([]Statement, []*Error) {
	p := &parser{code: code, tokens: scan(code)}
	statements := p.statements()
	return statements, p.errors
}

type parser struct {
	code    string
	tokens  []token
	at      int
	errors  []*Error
	loops   []string // the variables of the loops that are open
	terms   int      // in the expression being read
	usage   string   // the hint for a mistake in this statement
	inClaim bool     // in an expect, where a name before a bracket is always a call
}

func (p *parser) peek() token      { return p.tokens[p.at] }
func (p *parser) following() token { return p.tokens[min(p.at+1, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

// is reports whether the token is one of these keywords or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == word || t.kind == symbol) && slices.Contains(texts, t.Key())
}

func (p *parser) accept(texts ...string) bool {
	found := p.peek().is(texts...)
	if found {
		p.take()
	}
	return found
}

func (p *parser) atEnd() bool { return p.peek().kind <= endOfStatement || p.peek().is("}") }

func (p *parser) skipNewlines() {
	for p.peek().kind == endOfStatement && p.peek().Text == "\n" {
		p.take()
	}
}

// fail abandons the statement; the panic ends in statementOrSkip.
func (p *parser) fail(at Pos, hint, format string, args ...any) {
	panic(&Error{Pos: at, Message: fmt.Sprintf(format, args...), Hint: hint})
}

// expected fails at the next token, which may be a misspelling of one of the keywords.
func (p *parser) expected(what string, keywords ...string) {
	t := p.peek()
	if t.kind == mistake {
		p.fail(t.Pos, "", "%s", t.Text)
	}
	suggestion := ""
	if t.kind == word {
		suggestion = Suggest(t.Text, keywords)
	}
	p.fail(t.Pos, "", "expected %s, found %s%s", what, t, suggestion)
}

func (p *parser) need(text string) {
	if !p.accept(text) {
		p.expected(fmt.Sprintf("%q", text), text)
	}
}

func (p *parser) word(what string) Word {
	if p.peek().kind != word {
		p.expected(what)
	}
	return p.take().Word
}

// end requires the end of the statement, where the keywords could have stood too.
func (p *parser) end(keywords ...string) {
	if !p.atEnd() {
		p.expected(List(append(quote(keywords), "the end of the line")), keywords...)
	}
}

func quote(words []string) []string {
	quoted := make([]string, len(words))
	for i, w := range words {
		quoted[i] = `"` + w + `"`
	}
	return quoted
}

// statements = { statement ( newline | ";" ) }
func (p *parser) statements() []Statement {
	var list []Statement
	for len(p.errors) < MaxErrors {
		switch t := p.peek(); {
		case t.kind == endOfScript, t.is("}") && len(p.loops) > 0:
			return list
		case t.kind == endOfStatement:
			p.take()
		case t.is("}"):
			p.take()
			p.errors = append(p.errors, &Error{Pos: t.Pos, Message: "this } closes no loop"})
		default:
			if s := p.statementOrSkip(); s != nil {
				list = append(list, s)
			}
		}
	}
	return list
}

// statementOrSkip reads a statement, or notes its mistake and skips the rest of it.
func (p *parser) statementOrSkip() Statement {
	defer func() {
		r := recover()
		if r == nil {
			return
		}
		err, ok := r.(*Error)
		if !ok {
			panic(r)
		}
		if len(p.errors) < MaxErrors {
			if err.Hint == "" {
				err.Hint = p.usage
			}
			p.errors = append(p.errors, err)
		}
		for depth := 0; p.peek().kind != endOfScript && (depth > 0 || !p.atEnd()); p.take() {
			if p.peek().is("{") {
				depth++
			} else if p.peek().is("}") {
				depth--
			}
		}
	}()
	s := p.statement()
	p.end()
	return s
}

// statement = [ name "=" ] keyword ...
func (p *parser) statement() Statement {
	p.usage = ""
	first := p.word("a statement")
	_, keyword := Lookup(first.Key())
	if first.Key() == "keep" && p.peek().is("=") && p.following().is(Results...) {
		keyword = false // a result could have this name before it was a setting's
	}
	if keyword || !p.accept("=") {
		return p.after(first)
	}
	if !p.peek().is(Results...) {
		if Suggest(first.Text, Keywords()) != "" {
			return p.after(first)
		}
		p.usage = fmt.Sprintf("a script sets no Go variable, but can pass a number to a function, as in compare Mine(3); to compose a shooter, write: strategy %s = finish line, else random", Brief(first.Text))
		p.expected(List(Results), Results...)
	}
	return Keep{first, p.after(p.take().Word)}
}

// savers are the words that people try for writing a result to a file.
var savers = []string{"save", "saveas", "savefig", "export", "write", "output"}

// after reads the rest of the statement that starts with the keyword.
func (p *parser) after(keyword Word) Statement {
	form, ok := Lookup(keyword.Key())
	if !ok {
		if slices.Contains(savers, keyword.Key()) {
			p.fail(keyword.Pos, "a script writes no files itself: add -o report.html to salvo run for a page with the figures, or -o results.csv for the numbers", "unknown statement %q", Brief(keyword.Text))
		}
		if suggestion := Suggest(keyword.Text, Keywords()); suggestion != "" {
			p.fail(keyword.Pos, "", "unknown statement %q%s", Brief(keyword.Text), suggestion)
		}
		p.fail(keyword.Pos, "a statement starts with "+List(Keywords()), "unknown statement %q", Brief(keyword.Text))
	}
	p.usage = "for example: " + form.Example
	switch start := keyword.Pos; form.Keyword {
	case "seed", "size", "fleet", "games":
		return p.numbers(keyword)
	case "touching", "feedback", "boards", "compile", "keep":
		p.accept("=", ":")
		return Choice{keyword, p.ref("a value for " + form.Keyword)}
	case "load":
		return p.load(start)
	case "strategy":
		return p.strategy(start)
	case "compare":
		s := Compare{start, p.refs("a shooter"), p.on()}
		if s.On != nil {
			p.usage = "all shooters play on the same boards; for several kinds, write: for b in uniform, edges { compare hunt, density on b }"
		}
		return s
	case "plot":
		return p.plot(start)
	case "expect":
		return p.expect(start)
	case "heatmap":
		return p.heatmap(start)
	case "replay":
		return p.replay(start)
	case "duel":
		return p.duel(start)
	case "exploit":
		s := Exploit{start, p.ref("a shooter")}
		if p.peek().is("on") {
			p.usage = "the search starts from the boards setting, as in: boards edges; exploit hunt"
		}
		return s
	case "equilibrium":
		return p.equilibrium(start)
	default:
		return p.loop(start)
	}
}

// source returns the text from a token to the last one taken.
func (p *parser) source(from token) string {
	return strings.TrimSpace(p.code[from.start:p.tokens[p.at-1].end])
}
