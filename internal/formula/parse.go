package formula

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits on a formula. Printing a tree adds bytes but never words, so what is printed parses again.
const (
	maxWords = 4096
	maxDepth = 100 // of parentheses, calls and signs
)

// Error is a fault in a formula.
type Error struct {
	Column int // in characters, where the formula's first is 1
	Cause  string
}

func (e *Error) Error() string { return fmt.Sprintf("formula, column %d: %s", e.Column, e.Cause) }

// Parse reads a user's formula in s and d. Any error is an [*Error].
func Parse(text string) (*Expr, error) { return userMode.parse(text) }

// parser reads a formula by recursive descent, with Go's precedences.
type parser struct {
	language
	text   string
	words  []word // those not yet read
	nodes  []*Expr
	locals map[string]*Expr
}

func (l language) newParser(text string) (*parser, error) {
	p := &parser{language: l, text: text, words: l.split(text), locals: map[string]*Expr{}}
	if n := len(p.words) - 1; n > maxWords {
		return nil, p.fault(p.words[maxWords].offset, "the formula has %d names, numbers and marks, and the limit is %d", n, maxWords)
	}
	if len(p.words) == 1 {
		return nil, p.fault(0, "the formula is empty: write one such as s*d")
	}
	return p, nil
}

// parse reads a text that is one expression.
func (l language) parse(text string) (*Expr, error) {
	p, err := l.newParser(text)
	if err != nil {
		return nil, err
	}
	return p.expression()
}

// ends reports whether w ends an expression.
func (p *parser) ends(w word) bool { return w.text == "" || w.text == ";" && p.language == integer }

// expression reads one, and the word that ends it.
func (p *parser) expression() (*Expr, error) {
	for _, w := range p.words[:slices.IndexFunc(p.words, p.ends)] {
		_, known := p.named(w.text)
		if !known && !w.isNumber() && !strings.ContainsAny(w.text, "(,)") && p.locals[w.text] == nil {
			return nil, p.fault(w.offset, "%s", p.unknown(w))
		}
	}
	e, err := p.binary(comparison, 0)
	if err != nil {
		return nil, err
	}
	if w := p.next(); !p.ends(w) {
		return nil, p.stray(w)
	}
	return e, p.check(e, false)
}

// fault returns an error at a byte offset.
func (p *parser) fault(offset int, format string, args ...any) error {
	return &Error{1 + utf8.RuneCountInString(p.text[:offset]), fmt.Sprintf(format, args...)}
}

// stray describes a word that cannot follow a value.
func (p *parser) stray(w word) error {
	switch {
	case w.startsValue():
		return p.fault(w.offset, "an operator is missing before %s: a product needs its *, as in 2*s", excerpt(w.text))
	case w.text == "," && p.language == integer:
		return p.fault(w.offset, "a comma only separates a function's arguments; put ; between assignments")
	case w.text == ",":
		return p.fault(w.offset, "a comma only separates a function's arguments; %s", usePoint)
	}
	return p.fault(w.offset, "this ) closes nothing")
}

func (p *parser) peek() word { return p.words[0] }

func (p *parser) next() word {
	w := p.peek()
	if w.text != "" {
		p.words = p.words[1:]
	}
	return w
}

// check fails unless n is a comparison exactly where a condition is wanted.
func (p *parser) check(n *Expr, condition bool) error {
	switch {
	case n.Compares() && !condition:
		return p.fault(n.offset, "a comparison is used as a number: write when(a %s b, 1, 0)", ops[n.Op].text)
	case condition && !n.Compares():
		return p.fault(n.offset, "a number is used as a condition: the first argument of when is a comparison, such as s < d")
	}
	return nil
}

func (p *parser) apply(op Op, offset int, args ...*Expr) (*Expr, error) {
	for i, arg := range args {
		if err := p.check(arg, op == When && i == 0); err != nil {
			return nil, err
		}
	}
	return p.add(Expr{Op: op, Args: args, offset: offset}), nil
}

func (p *parser) add(e Expr) *Expr {
	e.index = len(p.nodes)
	p.nodes = append(p.nodes, &e)
	return &e
}

// binary reads a chain of the operators of one precedence.
func (p *parser) binary(precedence, depth int) (*Expr, error) {
	if precedence == sign {
		return p.value(depth)
	}
	left, err := p.binary(precedence+1, depth)
	for err == nil {
		op, ok := p.named(p.peek().text)
		if !ok || ops[op].precedence != precedence {
			break
		}
		offset := p.next().offset
		var right *Expr
		if right, err = p.binary(precedence+1, depth); err == nil {
			left, err = p.apply(op, offset, left, right)
		}
	}
	return left, err
}

// value reads a number, a variable, a call, a signed value or a parenthesis.
func (p *parser) value(depth int) (*Expr, error) {
	w := p.next()
	op, _ := p.named(w.text)
	switch {
	case w.isNumber():
		x, err := p.parseNumber(w.text)
		if err != nil {
			return nil, p.fault(w.offset, "%v", err)
		}
		return p.add(Expr{Op: Number, Value: x, offset: w.offset}), nil
	case p.locals[w.text] != nil:
		return p.add(Expr{Op: Local, Name: w.text, Args: []*Expr{p.locals[w.text]}, offset: w.offset}), nil
	case w.isName() && ops[op].arity == 0:
		return p.apply(op, w.offset)
	case p.ends(w):
		return nil, p.fault(w.offset, "a value is missing at the end")
	case !w.startsValue() && op != Add && op != Sub:
		return nil, p.fault(w.offset, "a value is missing before %s", excerpt(w.text))
	case depth == maxDepth:
		return nil, p.fault(w.offset, "the formula is nested more than %d deep", maxDepth)
	case w.isName():
		return p.call(op, w, depth+1)
	case w.text == "(":
		n, err := p.binary(comparison, depth+1)
		if err != nil {
			return n, err
		}
		return n, p.close(w)
	}
	n, err := p.value(depth + 1)
	switch {
	case err != nil:
		return n, err
	case op == Add:
		return n, p.check(n, false)
	}
	return p.apply(Neg, w.offset, n)
}

// close reads the ) that matches open.
func (p *parser) close(open word) error {
	switch w := p.next(); w.text {
	case ")":
		return nil
	case "", ";":
		return p.fault(open.offset, "this ( is never closed")
	default:
		return p.stray(w)
	}
}

func (p *parser) call(op Op, name word, depth int) (*Expr, error) {
	open := p.next()
	if open.text != "(" {
		return nil, p.fault(name.offset, "%s is a function and needs its arguments, as in %s", name.text, usage(op))
	}
	var args []*Expr
	hint := ""
	for more := p.peek().text != ")"; more; {
		arg, err := p.binary(comparison, depth)
		if err != nil {
			return arg, err
		}
		args = append(args, arg)
		if more = p.peek().text == ","; more {
			comma := p.next().offset
			if p.language != integer && isDigit(rune(p.text[comma-1])) && p.peek().isNumber() && p.peek().offset == comma+1 {
				hint = "; " + usePoint
			}
		}
	}
	if err := p.close(open); err != nil {
		return nil, err
	}
	if want := ops[op].arity; len(args) != want {
		return nil, p.fault(name.offset, "wrong argument count: %s takes %d, not %d, as in %s%s", name.text, want, len(args), usage(op), hint)
	}
	return p.apply(op, name.offset, args...)
}
