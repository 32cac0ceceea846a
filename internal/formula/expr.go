// Package formula turns formulas into expression trees: those of blend modes, the
// table's and users' own, and integer formulas, of which it also finds the ranges.
package formula

import (
	"math/big"
	"slices"
	"strings"
)

// Expr is a node of a formula's tree.
type Expr struct {
	Op    Op
	Args  []*Expr
	Value *big.Rat // of a Number: a decimal fraction, never negative
	Name  string   // of a Local

	offset int // in the text, in bytes
	index  int // among the nodes of that text, where arguments come first
}

// Op says what a node computes from its arguments, here a, b and c.
type Op uint8

// The kinds of node.
const (
	Number Op = iota
	S         // the source's colour
	D         // the target's colour
	Neg       // −a
	Add
	Sub
	Mul
	Div
	Min
	Max
	Abs
	Sqrt
	When // b if the comparison a holds, else c

	// Comparisons, each only as the first argument of When.

	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual

	// Only in rows of the table.

	Lum     // the luminosity of a, in every channel
	WithLum // a, with the luminosity of b
	WithSat // a, with the saturation of b
	RGB     // the red of a, the green of b and the blue of c

	// Only in integer formulas, except that the table has SA and DA too.

	Shl
	Shr
	And
	Or
	Xor
	AndNot
	Local // a, by the name that an assignment gave it
	SR    // the source's red; its other channels and the target's follow
	SG
	SB
	SA
	DR
	DG
	DB
	DA
	K0 // the first of the caller's bytes
	K1
	K2
	K3
	Coverage
	SMax // the greatest S
	DMax
)

// language is a kind of formula.
type language uint8

const (
	userMode language = iota
	tableRow
	integer
)

// How tightly each kind of node binds.
const (
	comparison = iota
	sum
	product
	sign
	operand // a number, a variable or a call
)

var ops = [...]struct {
	text       string
	arity      int
	precedence int
}{
	Number: {"", 0, operand}, S: {"s", 0, operand}, D: {"d", 0, operand}, Neg: {"-", 1, sign},
	Add: {"+", 2, sum}, Sub: {"-", 2, sum}, Mul: {"*", 2, product}, Div: {"/", 2, product},
	Min: {"min", 2, operand}, Max: {"max", 2, operand},
	Abs: {"abs", 1, operand}, Sqrt: {"sqrt", 1, operand}, When: {"when", 3, operand},
	Less: {"<", 2, comparison}, LessEqual: {"<=", 2, comparison},
	Greater: {">", 2, comparison}, GreaterEqual: {">=", 2, comparison},
	Equal: {"==", 2, comparison}, NotEqual: {"!=", 2, comparison},
	SA: {"sa", 0, operand}, DA: {"da", 0, operand}, Lum: {"lum", 1, operand},
	WithLum: {"withLum", 2, operand}, WithSat: {"withSat", 2, operand}, RGB: {"rgb", 3, operand},
	Shl: {"<<", 2, product}, Shr: {">>", 2, product}, And: {"&", 2, product}, AndNot: {"&^", 2, product},
	Or: {"|", 2, sum}, Xor: {"^", 2, sum}, Local: {"", 0, operand}, Coverage: {"c", 0, operand},
	SR: {"sr", 0, operand}, SG: {"sg", 0, operand}, SB: {"sb", 0, operand}, SMax: {"smax", 0, operand},
	DR: {"dr", 0, operand}, DG: {"dg", 0, operand}, DB: {"db", 0, operand}, DMax: {"dmax", 0, operand},
	K0: {"k0", 0, operand}, K1: {"k1", 0, operand}, K2: {"k2", 0, operand}, K3: {"k3", 0, operand},
}

// named returns the variable, function or binary operator that text spells in l.
func (l language) named(text string) (Op, bool) {
	for op := S; int(op) < len(ops); op++ {
		if ops[op].text == text && op != Neg && op != Local && l.has(op) {
			return op, true
		}
	}
	return 0, false
}

func (l language) has(op Op) bool {
	if l == integer {
		return op < Lum && op != Sqrt || op > RGB
	}
	return op < Lum || l == tableRow && (op <= RGB || op == SA || op == DA)
}

// Compares reports whether e is a comparison.
func (e *Expr) Compares() bool { return ops[e.Op].precedence == comparison }

// ComparesSums reports whether e has a comparison of anything but a variable or a
// number, so that a rounding error could decide it.
func (e *Expr) ComparesSums() bool {
	return slices.ContainsFunc(e.Args, func(arg *Expr) bool {
		return e.Compares() && arg.Args != nil || arg.ComparesSums()
	})
}

// String prints the tree, with only the parentheses that it needs. Formulas
// with equal trees print alike, and nothing else of their text survives.
func (e *Expr) String() string {
	var b strings.Builder
	e.print(&b, comparison)
	return b.String()
}

// print puts e in parentheses if it binds less tightly than least.
func (e *Expr) print(b *strings.Builder, least int) {
	op := ops[e.Op]
	if op.precedence < least {
		b.WriteString("(")
		defer b.WriteString(")")
	}
	switch {
	case e.Op == Number:
		digits, _ := e.Value.FloatPrec()
		b.WriteString(e.Value.FloatString(digits))
	case op.arity == 0:
		b.WriteString(op.text + e.Name)
	case e.Op == Neg:
		b.WriteString("-")
		if e.Args[0].Op == Neg {
			b.WriteString(" ") // Go reads -- as one token
		}
		e.Args[0].print(b, sign)
	case op.precedence == operand:
		separator := op.text + "("
		for _, arg := range e.Args {
			b.WriteString(separator)
			arg.print(b, comparison)
			separator = ", "
		}
		b.WriteString(")")
	default:
		e.Args[0].print(b, op.precedence)
		if op.precedence == product {
			b.WriteString(op.text)
		} else {
			b.WriteString(" " + op.text + " ")
		}
		e.Args[1].print(b, op.precedence+1)
	}
}
