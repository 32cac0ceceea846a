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

func (l language) newParser(text string) *parser {
	p := &parser{language: l, text: text, words: l.split(text), locals: map[string]*Expr{}}
	if n := len(p.words) - 1; n > maxWords {
		p.fail(p.words[maxWords].offset, "the formula has %d names, numbers and marks, and the limit is %d", n, maxWords)
	}
	if len(p.words) == 1 {
		p.fail(0, "the formula is empty: write one such as s*d")
	}
	return p
}

// parse reads a text that is one expression.
func (l language) parse(text string) (_ *Expr, err error) {
	defer catch(&err)
	return l.newParser(text).expression(), nil
}

// fail abandons the formula at a byte offset. The parser is recursive, so it unwinds as go/parser does.
func (p *parser) fail(offset int, format string, args ...any) {
	panic(errorAt(p.text, offset, format, args...))
}

// catch, when deferred, stores the fault that a parser failed with.
func catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *Error:
		*err = fault
	default:
		panic(fault)
	}
}

func errorAt(text string, offset int, format string, args ...any) *Error {
	return &Error{1 + utf8.RuneCountInString(text[:offset]), fmt.Sprintf(format, args...)}
}

// ends reports whether w ends an expression.
func (p *parser) ends(w word) bool { return w.text == "" || w.text == ";" && p.language == integer }

// expression reads one, and the word that ends it.
func (p *parser) expression() *Expr {
	for _, w := range p.words[:slices.IndexFunc(p.words, p.ends)] {
		_, known := p.named(w.text)
		if !known && !w.isNumber() && !strings.ContainsAny(w.text, "(,)") && p.locals[w.text] == nil {
			p.fail(w.offset, "%s", p.unknown(w))
		}
	}
	e := p.binary(comparison, 0)
	if w := p.next(); !p.ends(w) {
		p.stray(w)
	}
	p.check(e, false)
	return e
}

// stray fails for a word that cannot follow a value.
func (p *parser) stray(w word) {
	switch {
	case w.startsValue():
		p.fail(w.offset, "an operator is missing before %s: a product needs its *, as in 2*s", excerpt(w.text))
	case w.text == "," && p.language == integer:
		p.fail(w.offset, "a comma only separates a function's arguments; put ; between assignments")
	case w.text == ",":
		p.fail(w.offset, "a comma only separates a function's arguments; %s", usePoint)
	}
	p.fail(w.offset, "this ) closes nothing")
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
func (p *parser) check(n *Expr, condition bool) {
	switch {
	case n.Compares() && !condition:
		p.fail(n.offset, "a comparison is used as a number: write when(a %s b, 1, 0)", ops[n.Op].text)
	case condition && !n.Compares():
		p.fail(n.offset, "a number is used as a condition: the first argument of when is a comparison, such as s < d")
	}
}

func (p *parser) apply(op Op, offset int, args ...*Expr) *Expr {
	for i, arg := range args {
		p.check(arg, op == When && i == 0)
	}
	return p.add(Expr{Op: op, Args: args, offset: offset})
}

func (p *parser) add(e Expr) *Expr {
	e.index = len(p.nodes)
	p.nodes = append(p.nodes, &e)
	return &e
}

// binary reads a chain of the operators of one precedence.
func (p *parser) binary(precedence, depth int) *Expr {
	if precedence == sign {
		return p.value(depth)
	}
	for left := p.binary(precedence+1, depth); ; {
		op, ok := p.named(p.peek().text)
		if !ok || ops[op].precedence != precedence {
			return left
		}
		offset := p.next().offset
		left = p.apply(op, offset, left, p.binary(precedence+1, depth))
	}
}

// value reads a number, a variable, a call, a signed value or a parenthesis.
func (p *parser) value(depth int) *Expr {
	w := p.next()
	op, _ := p.named(w.text)
	switch {
	case w.isNumber():
		x, err := p.parseNumber(w.text)
		if err != nil {
			p.fail(w.offset, "%v", err)
		}
		return p.add(Expr{Op: Number, Value: x, offset: w.offset})
	case p.locals[w.text] != nil:
		return p.add(Expr{Op: Local, Name: w.text, Args: []*Expr{p.locals[w.text]}, offset: w.offset})
	case w.isName() && ops[op].arity == 0:
		return p.apply(op, w.offset)
	case p.ends(w):
		p.fail(w.offset, "a value is missing at the end")
	case !w.startsValue() && op != Add && op != Sub:
		p.fail(w.offset, "a value is missing before %s", excerpt(w.text))
	case depth == maxDepth:
		p.fail(w.offset, "the formula is nested more than %d deep", maxDepth)
	case w.isName():
		return p.call(op, w, depth+1)
	case w.text == "(":
		n := p.binary(comparison, depth+1)
		p.close(w)
		return n
	case op == Add:
		n := p.value(depth + 1)
		p.check(n, false)
		return n
	}
	return p.apply(Neg, w.offset, p.value(depth+1))
}

// close reads the ) that matches open.
func (p *parser) close(open word) {
	if w := p.next(); p.ends(w) {
		p.fail(open.offset, "this ( is never closed")
	} else if w.text != ")" {
		p.stray(w)
	}
}

func (p *parser) call(op Op, name word, depth int) *Expr {
	open := p.next()
	if open.text != "(" {
		p.fail(name.offset, "%s is a function and needs its arguments, as in %s", name.text, usage(op))
	}
	var args []*Expr
	hint := ""
	for more := p.peek().text != ")"; more; {
		args = append(args, p.binary(comparison, depth))
		if more = p.peek().text == ","; more {
			comma := p.next().offset
			if p.language != integer && isDigit(rune(p.text[comma-1])) && p.peek().isNumber() && p.peek().offset == comma+1 {
				hint = "; " + usePoint
			}
		}
	}
	p.close(open)
	if want := ops[op].arity; len(args) != want {
		p.fail(name.offset, "wrong argument count: %s takes %d, not %d, as in %s%s", name.text, want, len(args), usage(op), hint)
	}
	return p.apply(op, name.offset, args...)
}
