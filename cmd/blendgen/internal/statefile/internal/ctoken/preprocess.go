package ctoken

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

const mostTokens = 1 << 24

// macro is what a #define or an #undef says of a name.
type macro struct {
	body       []token
	branch     Branch
	defined    bool
	parameters bool
	expanding  bool
}

type preprocessor struct {
	file
	trust    draft.Trust
	macros   map[string]*macro
	groups   []group
	branches map[branchKey]Branch
	branch   Branch
	skipping bool
	open     []int // brackets not yet closed
	budget   int   // bytes that macros may still expand to
}

// Tokenize returns the tokens of source, without its directives and the code
// that they certainly exclude, and with macros that take no arguments expanded.
func Tokenize(source string, trust draft.Trust) Span {
	p := &preprocessor{
		file:     file{source: source, parents: []Branch{0}, bodies: map[string][]string{}, reach: map[string][]string{}},
		trust:    trust,
		macros:   map[string]*macro{},
		branches: map[branchKey]Branch{},
		budget:   2*len(source) + 1<<20,
	}
	lex, count := lexer{source: source, line: 1}, 0
	for ahead := lex; ; count++ { // so that millions of tokens are not copied as the list grows
		if _, ok := ahead.next(); !ok {
			break
		}
	}
	p.tokens = make([]token, 0, count)
	lineStart := true
	for t, ok := lex.next(); ok; t, ok = lex.next() {
		switch text := p.text(t); {
		case text == "\n":
			lineStart = true
		case text == "#" && lineStart:
			var words []token
			for t, ok := lex.next(); ok && p.text(t) != "\n"; t, ok = lex.next() {
				words = append(words, t)
			}
			p.directive(words)
		case p.skipping:
			lineStart = false
			p.skip(t)
		default:
			lineStart = false
			p.expand(t, t.line, 0, p.add)
		}
	}
	if n := len(p.groups); n > 0 {
		draft.Fail(p.groups[n-1].line, "the #if is never closed: add #endif")
	}
	if n := len(p.open); n > 0 {
		draft.Fail(p.all().Line(p.open[n-1]), "the %s is never closed: check that the file is complete", p.all().At(p.open[n-1]))
	}
	return p.all()
}

func (f *file) all() Span { return Span{f, 0, len(f.tokens)} }

// add appends a token and matches brackets.
func (p *preprocessor) add(t token) {
	switch text := p.text(t); text {
	case "(", "[", "{":
		p.open = append(p.open, len(p.tokens))
		draft.CheckNesting(int(t.line), len(p.open))
	case ")", "]", "}":
		n := len(p.open) - 1
		if n < 0 || closer(p.all().At(p.open[n])) != text {
			draft.Fail(int(t.line), "the %s closes nothing: check the brackets before it", text)
		}
		p.tokens[p.open[n]].size = int32(p.open[n] - len(p.tokens))
		p.open = p.open[:n]
	}
	p.tokens = append(p.tokens, token{t.start, t.size, t.line, p.branch})
}

// known returns what the file certainly says of a name here, or nil.
func (p *preprocessor) known(name string) *macro {
	if m := p.macros[name]; m != nil && p.all().Implies(p.branch, m.branch) {
		return m
	}
	return nil
}

func (p *preprocessor) expand(t token, line int32, depth int, out func(token)) {
	t.line = line
	m := p.known(p.text(t))
	if m == nil || !m.defined || m.parameters || m.expanding {
		out(t)
		return
	}
	draft.CheckNesting(int(line), depth+1)
	m.expanding = true
	for _, part := range m.body {
		if p.budget -= int(part.size); p.budget < 0 || len(p.tokens) > mostTokens {
			draft.Fail(int(line), "macros expand to far more text than the file holds: move the blend states to a plainer file")
		}
		p.expand(part, line, depth+1, out)
	}
	m.expanding = false
}

func (p *preprocessor) directive(words []token) {
	if len(words) == 0 {
		return
	}
	switch verb := p.text(words[0]); {
	case slices.Contains([]string{"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"}, verb):
		p.conditional(verb, words)
	case p.skipping || len(words) == 1:
	case verb == "define" || verb == "undef":
		p.define(words[1], words[2:], verb == "define")
	case verb == "include":
		last := words[len(words)-1]
		if name := strings.Trim(p.source[words[1].start:last.start+last.size], `"<>`); !p.trust.Has(name) {
			p.includes = append(p.includes, Include{name, int(words[0].line), len(p.tokens)})
		}
	case p.text(words[1]) == "pop_macro" && len(words) > 3: // #pragma pop_macro("NAME")
		delete(p.macros, strings.Trim(p.text(words[3]), `"`))
	}
}

func (p *preprocessor) define(name token, body []token, defined bool) {
	m := &macro{body: body, branch: p.branch, defined: defined, parameters: len(body) > 0 && body[0].start == name.start+name.size && p.text(body[0]) == "("}
	p.macros[p.text(name)] = m
	p.summarize(p.text(name), m)
}
