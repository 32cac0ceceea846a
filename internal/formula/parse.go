package formula

import (
	"fmt"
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
func Parse(text string) (*Expr, error) { return parse(text, false) }

// parser reads a formula by recursive descent, with Go's precedences.
type parser struct {
	text  string
	words []word // those not yet read
}

// node is a tree, and where to point if it is of the wrong kind.
type node struct {
	*Expr
	offset int
}

// parse allows the names that only the mode table has if table is set.
func parse(text string, table bool) (*Expr, error) {
	p := parser{text: text, words: split(text)}
	if n := len(p.words) - 1; n > maxWords {
		return nil, p.fault(p.words[maxWords].offset, "the formula has %d names, numbers and marks, and the limit is %d", n, maxWords)
	}
	if len(p.words) == 1 {
		return nil, p.fault(0, "the formula is empty: write one such as s*d")
	}
	for _, w := range p.words {
		op, known := named(w.text)
		punctuation := w.text == "(" || w.text == ")" || w.text == "," || w.text == ""
		if !w.isNumber() && !punctuation && (!known || op.tableOnly() && !table) {
			return nil, p.fault(w.offset, "%s", unknown(w))
		}
	}
	n, err := p.binary(comparison, 0)
	if err != nil {
		return nil, err
	}
	if w := p.next(); w.text != "" {
		return nil, p.stray(w)
	}
	if err := p.check(n, false); err != nil {
		return nil, err
	}
	return n.Expr, nil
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
func (p *parser) check(n node, condition bool) error {
	switch compares := ops[n.Op].precedence == comparison; {
	case compares && !condition:
		return p.fault(n.offset, "a comparison is used as a number: write when(a %s b, 1, 0)", ops[n.Op].text)
	case condition && !compares:
		return p.fault(n.offset, "a number is used as a condition: the first argument of when is a comparison, such as s < 0.5")
	}
	return nil
}

func (p *parser) apply(op Op, offset int, args ...node) (node, error) {
	e := &Expr{Op: op}
	for i, arg := range args {
		if err := p.check(arg, op == When && i == 0); err != nil {
			return node{}, err
		}
		e.Args = append(e.Args, arg.Expr)
	}
	return node{e, offset}, nil
}

// binary reads a chain of the operators of one precedence.
func (p *parser) binary(precedence, depth int) (node, error) {
	if precedence == sign {
		return p.value(depth)
	}
	left, err := p.binary(precedence+1, depth)
	for err == nil {
		op, ok := named(p.peek().text)
		if !ok || ops[op].precedence != precedence {
			break
		}
		offset := p.next().offset
		var right node
		if right, err = p.binary(precedence+1, depth); err == nil {
			left, err = p.apply(op, offset, left, right)
		}
	}
	return left, err
}

// value reads a number, a variable, a call, a signed value or a parenthesis.
func (p *parser) value(depth int) (node, error) {
	w := p.next()
	op, _ := named(w.text)
	switch {
	case w.isNumber():
		x, err := parseNumber(w.text)
		if err != nil {
			return node{}, p.fault(w.offset, "%v", err)
		}
		return node{&Expr{Op: Number, Value: x}, w.offset}, nil
	case w.isName() && ops[op].arity == 0:
		return p.apply(op, w.offset)
	case w.text == "":
		return node{}, p.fault(w.offset, "a value is missing at the end")
	case !w.startsValue() && op != Add && op != Sub:
		return node{}, p.fault(w.offset, "a value is missing before %s", excerpt(w.text))
	case depth == maxDepth:
		return node{}, p.fault(w.offset, "the formula is nested more than %d deep", maxDepth)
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
	case "":
		return p.fault(open.offset, "this ( is never closed")
	default:
		return p.stray(w)
	}
}

func (p *parser) call(op Op, name word, depth int) (node, error) {
	open := p.next()
	if open.text != "(" {
		return node{}, p.fault(name.offset, "%s is a function and needs its arguments, as in %s", name.text, usage(op))
	}
	var args []node
	hint := ""
	for more := p.peek().text != ")"; more; {
		arg, err := p.binary(comparison, depth)
		if err != nil {
			return arg, err
		}
		args = append(args, arg)
		if more = p.peek().text == ","; more {
			comma := p.next().offset
			if isDigit(rune(p.text[comma-1])) && p.peek().isNumber() && p.peek().offset == comma+1 {
				hint = "; " + usePoint
			}
		}
	}
	if err := p.close(open); err != nil {
		return node{}, err
	}
	if want := ops[op].arity; len(args) != want {
		return node{}, p.fault(name.offset, "wrong argument count: %s takes %d, not %d, as in %s%s", name.text, want, len(args), usage(op), hint)
	}
	return p.apply(op, name.offset, args...)
}
