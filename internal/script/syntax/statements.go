package syntax

import (
	"slices"
	"strings"
)

// numbers = keyword [ "=" ] [ "[" ] expression { [ "," | "×" ] expression } [ "]" ]
func (p *parser) numbers(keyword Word) Statement {
	p.accept("=", ":")
	bracketed := p.accept("[")
	s := Numbers{Word: keyword}
	for {
		if t := p.peek(); len(s.Values) > 0 && t.kind == number && len(t.Text) == 3 && (t.Text[0] == '0' || keyword.Key() == "games") {
			p.fail(s.Values[0].Position(), "write 10000, 10_000 or 1e4", "a number cannot have a comma or a space in it")
		}
		s.Values = append(s.Values, p.expression())
		if p.atEnd() || p.peek().is("]") {
			break
		}
		if !p.accept(",", "×") && keyword.Key() == "size" && !slices.Contains(p.loops, p.peek().Text) {
			p.accept("x", "by")
		}
	}
	if bracketed {
		p.need("]")
	}
	return s
}

// load = "load" string { [ "," ] string }
func (p *parser) load(start Pos) Statement {
	if len(p.loops) > 0 {
		p.fail(start, "move it above the loop", "load cannot stand in a loop")
	}
	s := Load{Pos: start}
	for len(s.Files) == 0 || p.accept(",") || !p.atEnd() {
		if p.peek().kind != quoted {
			p.expected("a file's name in quotes")
		}
		s.Files = append(s.Files, p.take().Word)
	}
	return s
}

// strategy = "strategy" name "=" part { [ "," ] "else" part | "," "skip" "water" }
// part     = "skip" "water" | ref
func (p *parser) strategy(start Pos) Statement {
	s := Strategy{Pos: start, Name: p.word("the strategy's name")}
	p.need("=")
	for {
		skips := p.atSkipWater()
		if skips {
			s.Parts = append(s.Parts, Ref{Word: Word{p.take().Pos, "skip water"}})
			p.need("water")
		} else {
			s.Parts = append(s.Parts, p.ref("a part, such as finish line, parity 2 or random"))
		}
		comma := p.accept(",")
		if comma || p.peek().Text == "\n" && p.following().is("else") {
			p.skipNewlines()
		}
		if !p.accept("else") && (!comma || !skips && !p.atSkipWater()) {
			if comma {
				p.expected(`"else"`, "else")
			}
			p.end("else")
			return s
		}
	}
}

func (p *parser) atSkipWater() bool {
	next := p.following()
	return p.peek().is("skip") && next.kind == word && (next.is("water") || !next.is("else") && Suggest(next.Text, []string{"water"}) != "")
}

// plot = "plot" name [ "log" axis { [ "," ] [ "log" ] axis } ]
func (p *parser) plot(start Pos) Statement {
	s := Plot{Pos: start, Kind: p.word("what to plot")}
	for more := p.accept("log"); more; more = !p.atEnd() {
		if s.LogX || s.LogY {
			p.accept(",")
			p.accept("log")
		}
		s.LogX, s.LogY = s.LogX || p.peek().is("x"), s.LogY || p.peek().is("y")
		if !p.accept("x", "y") {
			p.usage = "for example: plot mean log x"
			p.expected("x or y")
		}
	}
	p.end("log")
	return s
}

// arguments = [ "(" [ expression { "," expression } ] ")" ]
func (p *parser) arguments(r Ref, name token) Ref {
	if !p.accept("(") {
		return r
	}
	for r.Args = []Expr{}; len(r.Args) == 0 && !p.peek().is(")") || p.accept(","); {
		r.Args = append(r.Args, p.expression())
	}
	p.need(")")
	r.Call = p.source(name)
	return r
}

// ref = string [ ":" name arguments ] | "finish" "line" | name [ number | loop variable | arguments ]
func (p *parser) ref(what string) Ref {
	if p.peek().kind == quoted {
		file := p.take().Word
		if p.accept(":") {
			name := p.peek()
			return p.arguments(Ref{File: file, Word: p.word("a function's name")}, name)
		}
		return Ref{Word: file, Quoted: true}
	}
	name := p.peek()
	r := Ref{Word: p.word(what)}
	switch t := p.peek(); {
	case t.is(".", "/") && t.start == p.tokens[p.at-1].end && p.following().kind == word && !p.inClaim:
		p.fail(r.Pos, `for example: load "mine.go", boards "boards.txt"`, "a file's name needs quotes")
	case r.Key() == "finish" && t.kind == word && (t.is("line") || Suggest(t.Text, []string{"line"}) != ""):
		p.need("line")
		r.Text += " line"
	case t.is("("):
		bracket := p.at
		if call := p.arguments(r, name); len(call.Args) != 1 || !p.peek().is("+", "-", "*", "/") {
			return call
		}
		p.at = bracket // parity (n+1)/2
		r.Arg = p.expression()
	case t.kind == number, r.Key() == "parity" && t.kind == word && slices.Contains(p.loops, t.Text):
		r.Arg = p.expression()
	}
	if r.Arg != nil {
		r.Call = p.source(name)
	}
	return r
}

// refs = ref { [ "," | "vs" | "and" ] ref }
func (p *parser) refs(what string) []Ref {
	list := []Ref{p.ref(what)}
	for !p.atEnd() && !p.peek().is("on") {
		if p.accept(",") {
			p.skipNewlines()
		}
		if p.following().kind > endOfStatement && !p.following().is(",") {
			p.accept("vs", "and")
		}
		list = append(list, p.ref(what))
	}
	return list
}

// on = [ "on" ref ]
func (p *parser) on() *Ref {
	if !p.accept("on") {
		return nil
	}
	return new(p.ref("boards, such as uniform or edges"))
}

func (p *parser) player() Player { return Player{p.ref("a shooter"), p.on()} }

// duel = "duel" ref on "vs" ref on
func (p *parser) duel(start Pos) Statement {
	s := Duel{Pos: start, A: p.player()}
	if !p.accept("vs", "versus", "against") {
		p.expected(`"vs"`, "vs", "on")
	}
	p.accept(".")
	s.B = p.player()
	return s
}

// replay = "replay" ref on [ "game" expression | "longest" | "shortest" ] on
func (p *parser) replay(start Pos) Statement {
	s := Replay{Pos: start, Player: p.player()}
	switch {
	case p.accept("game"):
		s.Game = p.expression()
	case p.peek().is("longest", "shortest"):
		s.Extreme = p.take().Key()
	default:
		p.end("on", "game", "longest", "shortest")
	}
	if s.On == nil {
		s.On = p.on()
	}
	return s
}

// equilibrium = "equilibrium" [ refs ] [ "on" refs ]
func (p *parser) equilibrium(start Pos) Statement {
	s := Equilibrium{Pos: start}
	if !p.atEnd() && !p.peek().is("on") {
		s.Shooters = p.refs("a shooter")
	}
	if p.accept("on") {
		s.Placers = p.refs("boards, such as uniform or edges")
	}
	return s
}

// heatmap = "heatmap" [ "exact" | "sampled" [ expression ] ] on [ "given" shots ]
func (p *parser) heatmap(start Pos) Statement {
	s := Heatmap{Pos: start, Sampled: p.accept("sampled")}
	switch {
	case s.Sampled && !p.atEnd() && !p.peek().is("on", "given"):
		s.Samples = p.expression()
	case !s.Sampled && !p.accept("exact") && !p.peek().is("on", "given"):
		p.end("exact", "sampled", "given")
	}
	if s.On = p.on(); p.accept("given") {
		s.Given = p.shots()
	}
	p.end("given")
	return s
}

// shots = { ( "hit" | "miss" | "sunk" ) cell { cell } }
// cell  = "(" expression "," expression ")" [ "ship" expression ]
func (p *parser) shots() []Shot {
	outcomes := map[string]string{"hit": "hit", "hits": "hit", "miss": "miss", "misses": "miss", "sunk": "sunk"}
	var shots []Shot
	for outcome := ""; len(shots) == 0 || !p.atEnd(); p.accept(",", "and") {
		if t := p.peek(); t.kind == word && outcomes[t.Key()] != "" {
			outcome = outcomes[p.take().Key()]
		} else if outcome == "" || !t.is("(") {
			p.expected("hit, miss or sunk", "hit", "miss", "sunk")
		}
		s := Shot{Pos: p.peek().Pos, Outcome: outcome}
		if !p.accept("(") {
			p.expected("a cell, such as (5,6)")
		}
		s.X = p.expression()
		p.need(",")
		s.Y = p.expression()
		p.need(")")
		if p.accept("ship") {
			s.Ship = p.expression()
		}
		shots = append(shots, s)
	}
	return shots
}

var comparisons = []string{"<", "<=", ">", ">=", "==", "!=", "="}

// expect = "expect" ( ref "beats" ref | expression comparison expression { comparison expression } [ "within" expression ] )
func (p *parser) expect(start Pos) Statement {
	first := p.peek()
	for i := p.at + 1; i < len(p.tokens) && p.tokens[i-1].kind > endOfStatement; i++ {
		if p.tokens[i].is("beats") && !p.tokens[i-1].is("(") {
			winner := p.ref("a shooter")
			p.need("beats")
			loser := p.ref("a shooter")
			return Beats{start, p.source(first), winner, loser}
		}
	}
	p.inClaim = true
	defer func() { p.inClaim = false }()
	s := Expect{Pos: start, Terms: []Expr{p.expression()}}
	for p.peek().is(comparisons...) {
		operator := p.take().Word
		if operator.Text == "=" {
			operator.Text = "=="
		}
		s.Operators, s.Terms = append(s.Operators, operator), append(s.Terms, p.expression())
	}
	if s.Operators == nil {
		p.expected(strings.Join(comparisons[:6], ", ")+" or beats", "beats")
	}
	if t := p.peek(); p.accept("within", "±") {
		if len(s.Operators) > 1 || s.Operators[0].Text != "==" {
			p.fail(t.Pos, "for example: expect mean(random) == 95.39 within 0.2", "within goes with a single ==")
		}
		s.Within = p.expression()
	}
	s.Text = p.source(first)
	p.end("within")
	return s
}

// turn = value | "[" expression { [ "," | "×" ] expression } "]"
func (p *parser) turn() Expr {
	list := Bracket{Pos: p.peek().Pos}
	if !p.accept("[") {
		return p.value()
	}
	for {
		list.Values = append(list.Values, p.expression())
		if p.atEnd() || p.peek().is("]", "{") {
			p.need("]")
			return list
		}
		p.accept(",", "×")
	}
}

// loop = "for" name "in" ( expression ".." expression [ "step" expression ] | turn { "," turn } ) "{" statements "}"
func (p *parser) loop(start Pos) Statement {
	s := For{Pos: start, Variable: p.word("the loop's variable")}
	if len(p.loops) == MaxLoops {
		p.fail(start, "", "loops can be nested at most %d deep", MaxLoops)
	}
	if slices.Contains(p.loops, s.Variable.Text) {
		p.fail(s.Variable.Pos, "choose another name", "%s is already the variable of an outer loop", Brief(s.Variable.Text))
	}
	if !p.accept("in", "=") {
		p.expected(`"in"`, "in")
	}
	if first := p.turn(); p.peek().is("..", "to") {
		if _, isList := first.(Bracket); isList {
			p.expected(`"," or "{"`)
		}
		p.take()
		s.From, s.To = first, p.expression()
		if p.accept("step", "by") {
			s.Step = p.expression()
		}
	} else {
		for s.Values = []Expr{first}; p.accept(","); {
			p.skipNewlines()
			s.Values = append(s.Values, p.turn())
		}
	}
	if p.peek().Text == "\n" && p.following().is("{") {
		p.take()
	}
	brace := p.peek()
	if !p.accept("{") {
		if brace.kind == number && s.From == nil {
			p.usage = "values have commas between them, and a fleet has square brackets: for f in [5 4 3], [4 3 2] { fleet f; compare hunt }"
		}
		p.expected(`"{"`, "step")
	}
	p.loops = append(p.loops, s.Variable.Text)
	s.Body = p.statements()
	p.loops = p.loops[:len(p.loops)-1]
	if p.usage = ""; !p.accept("}") {
		p.fail(brace.Pos, "", "this { is never closed")
	}
	return s
}
