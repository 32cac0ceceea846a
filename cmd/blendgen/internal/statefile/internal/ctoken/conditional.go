package ctoken

import (
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// group is an #if with its #elif and #else parts.
type group struct {
	line     int
	outer    Branch // where the #if stands
	previous Branch // of the latest part that the file does not decide, or outer
	skipped  bool   // the whole group is in excluded code
	decided  bool   // an earlier part is certainly compiled
	brackets int    // open at the #if
	lopsided bool   // an earlier part opened or closed brackets, so later ones cannot follow it
}

// branchKey makes the same condition one branch wherever it stands.
type branchKey struct {
	outer, previous Branch
	condition       string
}

func (p *preprocessor) conditional(verb string, words []token) {
	line := int(words[0].line)
	if strings.HasPrefix(verb, "if") {
		p.groups = append(p.groups, group{line: line, outer: p.branch, previous: p.branch, skipped: p.skipping, brackets: len(p.open)})
		draft.CheckNesting(line, len(p.groups))
	}
	if len(p.groups) == 0 {
		draft.Fail(line, "the #%s has no #if: check that the file is complete", verb)
	}
	g := &p.groups[len(p.groups)-1]
	if verb == "endif" {
		p.branch, p.skipping = g.outer, g.skipped
		p.groups = p.groups[:len(p.groups)-1]
		return
	}
	g.lopsided = !g.decided && len(p.open) != g.brackets
	p.branch, p.skipping = g.outer, g.skipped || g.decided || g.lopsided
	if p.skipping {
		return
	}
	holds, certain := p.test(verb, words[1:])
	if g.decided, p.skipping = certain && holds, certain && !holds; certain && (!holds || g.previous == g.outer) {
		return
	}
	key := branchKey{g.outer, g.previous, ""}
	if !certain {
		key.condition = strings.Join(p.texts(words), " ")
	}
	if p.branch = p.branches[key]; p.branch == 0 {
		p.branch, p.parents = Branch(len(p.parents)), append(p.parents, g.outer)
		p.branches[key] = p.branch
	}
	g.previous = p.branch
}

// test evaluates a condition. A name that the file does not define may come
// from a header or the command line, so it leaves the outcome uncertain.
func (p *preprocessor) test(verb string, words []token) (holds, certain bool) {
	switch {
	case verb == "else":
		return true, true
	case len(words) == 0:
		return false, false
	case strings.HasSuffix(verb, "def"):
		m := p.known(p.text(words[0]))
		return m != nil && m.defined != strings.HasSuffix(verb, "ndef"), m != nil
	}
	condition := file{source: p.source}
	add := func(t token) { condition.tokens = append(condition.tokens, t) }
	for i, t := range words {
		if i > 0 && p.text(words[i-1]) == "defined" || i > 1 && p.text(words[i-2]) == "defined" {
			add(t)
		} else {
			p.expand(t, t.line, 0, add)
		}
	}
	v, err := Evaluate(condition.all(), p.operand)
	return v.N != 0, err == nil
}

// operand reads true, false and defined(NAME).
func (p *preprocessor) operand(s Span) (Value, int, error) {
	name, length := s.At(1), 2
	if name == "(" {
		name, length = s.At(2), 4
	}
	if m := p.known(name); m != nil && s.At(0) == "defined" {
		return boolean(m.defined), length, nil
	}
	if s.At(0) == "true" || s.At(0) == "false" {
		return boolean(s.At(0) == "true"), 1, nil
	}
	return Value{}, 0, Unknown(s.At(0))
}

// skip passes over a token of excluded code. Code that is left out only to keep
// brackets matched must not hold a state.
func (p *preprocessor) skip(t token) {
	for _, g := range p.groups {
		if g.lopsided && !g.skipped && draft.IsField(p.text(t)) {
			draft.Fail(int(t.line), "%s depends on the #if on line %d: keep one branch, or write a desc for each", p.text(t), g.line)
		}
	}
}
