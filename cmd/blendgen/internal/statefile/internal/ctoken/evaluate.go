package ctoken

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// Value is an integer constant, and the enum that it belongs to.
type Value struct {
	N    int64
	Kind draft.Kind
}

func boolean(b bool) Value {
	if b {
		return Value{N: 1}
	}
	return Value{}
}

// Operand gives the value of the name that s starts with, and how many tokens it took.
type Operand func(s Span) (Value, int, error)

// Unknown is the error for a name without a constant value.
type Unknown string

func (u Unknown) Error() string { return draft.Quote(string(u)) + " has no fixed value in this file" }

// Evaluate computes an integer constant expression.
func Evaluate(s Span, operand Operand) (Value, error) {
	for i := range s.Len() {
		if s.Branch(i) != s.Branch(0) {
			return Value{}, errors.New("part of it is under #if")
		}
	}
	e := evaluator{rest: s, operand: operand}
	v := e.conditional(0)
	if e.rest.Len() > 0 {
		e.unexpected()
	}
	return v, e.err
}

// FieldValue evaluates s as the value of a field, or fails.
func FieldValue(f draft.Field, name string, s Span, operand Operand) Value {
	v, err := Evaluate(s, operand)
	if err != nil {
		draft.Fail(s.Line(0), "%v is not a constant: %v: write a constant, with one desc for each case", name, err)
	}
	if v.Kind != draft.Number && v.Kind != f.Kind() {
		draft.Fail(s.Line(0), "%v is given a %v: write a %v", name, v.Kind, f.Kind())
	}
	return v
}

var errMissing = errors.New("a value is missing")

// evaluator keeps its first error, and then has no tokens left.
type evaluator struct {
	rest    Span
	operand Operand
	err     error
}

func (e *evaluator) fail(err error) {
	if e.err == nil {
		e.err, e.rest = err, e.rest.Slice(0, 0)
	}
}

func (e *evaluator) unexpected() {
	if e.rest.Len() > 0 {
		e.fail(fmt.Errorf("%s is no part of an integer constant", draft.Quote(e.rest.At(0))))
	}
	e.fail(errMissing)
}

func (e *evaluator) take(n int) { e.rest = e.rest.From(n) }

func (e *evaluator) expect(text string) {
	if e.rest.At(0) != text {
		e.unexpected()
	}
	e.take(1)
}

func (e *evaluator) conditional(depth int) Value {
	v := e.binary(1, depth)
	if e.rest.At(0) != "?" {
		return v
	}
	e.take(1)
	yes := e.conditional(depth + 1)
	e.expect(":")
	if no := e.conditional(depth + 1); v.N == 0 {
		return no
	}
	return yes
}

func closer(opener string) string { return ")]}"[strings.Index("([{", opener):][:1] }

var binaryOps = map[string]struct {
	precedence int
	natural    bool // its result for a negative operand depends on signedness
	apply      func(x, y int64) int64
}{
	"||": {1, false, func(x, y int64) int64 { return boolean(x != 0 || y != 0).N }},
	"&&": {2, false, func(x, y int64) int64 { return boolean(x != 0 && y != 0).N }},
	"|":  {3, false, func(x, y int64) int64 { return x | y }},
	"^":  {4, false, func(x, y int64) int64 { return x ^ y }},
	"&":  {5, false, func(x, y int64) int64 { return x & y }},
	"==": {6, true, func(x, y int64) int64 { return boolean(x == y).N }},
	"!=": {6, true, func(x, y int64) int64 { return boolean(x != y).N }},
	"<":  {7, true, func(x, y int64) int64 { return boolean(x < y).N }},
	">":  {7, true, func(x, y int64) int64 { return boolean(x > y).N }},
	"<=": {7, true, func(x, y int64) int64 { return boolean(x <= y).N }},
	">=": {7, true, func(x, y int64) int64 { return boolean(x >= y).N }},
	"<<": {8, true, func(x, y int64) int64 { return x << y }},
	">>": {8, true, func(x, y int64) int64 { return x >> y }},
	"+":  {9, false, func(x, y int64) int64 { return x + y }},
	"-":  {9, false, func(x, y int64) int64 { return x - y }},
	"*":  {10, false, func(x, y int64) int64 { return x * y }},
	"/":  {10, true, func(x, y int64) int64 { return x / y }},
	"%":  {10, true, func(x, y int64) int64 { return x % y }},
}

func (e *evaluator) binary(lowest, depth int) Value {
	v := e.unary(depth)
	for op := e.rest.At(0); binaryOps[op].precedence >= lowest; op = e.rest.At(0) {
		e.take(1)
		var ok bool
		if v, ok = Apply(op, v, e.binary(binaryOps[op].precedence+1, depth)); !ok {
			e.fail(errors.New("its arithmetic overflows, divides by zero or depends on signedness"))
		}
	}
	return v
}

// Apply computes a op b. It reports false where the answer would depend on the
// operands' C types, which are not tracked.
func Apply(op string, a, b Value) (Value, bool) {
	x, y, o := a.N, b.N, binaryOps[op]
	if o.natural && min(x, y) < 0 || y == 0 && (op == "/" || op == "%") || y >= 32 && (op == "<<" || op == ">>") ||
		op == "*" && math.Abs(float64(x)*float64(y)) > math.MaxUint32 {
		return Value{}, false
	}
	n := o.apply(x, y)
	return Value{N: n}, max(n, -n) <= math.MaxUint32
}

func (e *evaluator) unary(depth int) Value {
	draft.CheckNesting(e.rest.Line(0), depth)
	s := e.rest
	if convert, length := castAt(s); length > 0 {
		e.take(length)
		return convert(e.unary(depth + 1))
	}
	switch text := s.At(0); {
	case text == "(" || text == "{":
		e.take(1)
		v := e.conditional(depth + 1)
		e.expect(closer(text))
		return v
	case text == "+" || text == "-" || text == "~" || text == "!":
		e.take(1)
		n := e.unary(depth + 1).N
		return Value{N: map[string]int64{"+": n, "-": -n, "~": ^n, "!": boolean(n == 0).N}[text]}
	case s.IsName(0):
		v, length, err := e.operand(s)
		if err != nil {
			e.fail(err)
		}
		e.take(length)
		return v
	}
	n, err := strconv.ParseUint(strings.ReplaceAll(strings.TrimRight(s.At(0), "uUlL"), "'", ""), 0, 32)
	if err != nil {
		e.unexpected()
	}
	e.take(1)
	return Value{N: int64(n)}
}
