package formula

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/blendgen/blendgen/spec"
)

// Range holds every value that a part of an integer formula can have. A comparison
// is 1 where it holds, and otherwise 0.
type Range struct{ Low, High int64 }

// Only returns the range of a constant.
func Only(n int64) Range { return Range{n, n} }

// Constant reports whether r holds one value.
func (r Range) Constant() bool { return r.Low == r.High }

// Size returns the greatest magnitude in r.
func (r Range) Size() int64 { return max(-r.Low, r.High) }

// Union returns the least range that holds both.
func (r Range) Union(other Range) Range { return Range{min(r.Low, other.Low), max(r.High, other.High)} }

func (r Range) nearest(n int64) int64 { return min(max(n, r.Low), r.High) }

// within returns what is left of r when its values are clamped to limits.
func (r Range) within(limits Range) Range {
	return Range{limits.nearest(r.Low), limits.nearest(r.High)}
}

func (r Range) String() string {
	if r.Constant() {
		return fmt.Sprint(r.Low)
	}
	return fmt.Sprint(r.Low, " to ", r.High)
}

// ExactInFloat is the size below which truncating the float32 quotient of two integers
// gives their integer quotient.
const ExactInFloat = 1 << 24

var (
	int32Range  = Range{math.MinInt32, math.MaxInt32}
	shiftCounts = Range{0, 31}
	noValues    = Range{math.MaxInt64, math.MinInt64}
)

// Channel is what a formula computes for one channel, on a pair of formats.
type Channel struct {
	Parts []*Expr // each after its arguments, and the result last

	index  int
	inputs [len(ops)]Range // by variable
	ranges []Range         // by Expr.index
}

// Range returns the range of one of the parts.
func (c *Channel) Range(e *Expr) Range { return c.ranges[e.index] }

// Op returns what e computes, with S and D replaced by the variables of this channel.
func (c *Channel) Op(e *Expr) Op {
	switch e.Op {
	case S:
		return SR + Op(c.index)
	case D:
		return DR + Op(c.index)
	}
	return e.Op
}

// Assume narrows each range to the value that the part has for two pixels, at full coverage.
func (c *Channel) Assume(s, d [4]uint32, k [4]uint8) {
	for i := range Op(4) {
		for op, n := range map[Op]uint32{SR + i: s[i], DR + i: d[i], K0 + i: uint32(k[i]), Coverage: math.MaxUint8} {
			c.inputs[op] = Only(int64(n)).within(c.inputs[op]) // a missing channel stays constant
		}
	}
	c.sweep(c.ranges)
}

func (f *Int) newChannel(index int, target, source spec.Format) *Channel {
	c, needed := &Channel{index: index}, map[*Expr]bool{f.Results[index]: true}
	for _, e := range slices.Backward(f.nodes) {
		for _, arg := range e.Args {
			needed[arg] = needed[arg] || needed[e]
		}
	}
	c.Parts = slices.DeleteFunc(slices.Clone(f.nodes), func(e *Expr) bool { return !needed[e] })
	for op := K0; op <= Coverage; op++ {
		c.inputs[op] = Range{0, math.MaxUint8}
	}
	c.setCodes(source, SR, SMax)
	c.setCodes(target, DR, DMax)
	c.ranges = make([]Range, len(f.nodes))
	c.sweep(c.ranges)
	for op := SR; op <= Coverage; op++ {
		if slices.ContainsFunc(c.Parts, func(e *Expr) bool { return c.Op(e) == op }) {
			c.split(op)
		}
	}
	return c
}

// setCodes sets the ranges of a pixel's variables.
func (c *Channel) setCodes(f spec.Format, red, greatest Op) {
	c.inputs[red+spec.Alpha], c.inputs[greatest] = Only(math.MaxUint8), Only(math.MaxUint8)
	for i, ch := range f.Info().Channels {
		if ch.Kind != spec.KindNone {
			if c.inputs[red+Op(i)] = (Range{0, 1<<ch.Width - 1}); i == c.index {
				c.inputs[greatest] = Only(1<<ch.Width - 1)
			}
		}
	}
}

// split tightens the ranges by taking a variable's values in up to 256 pieces. That
// shows, for one, that s*sa + d*(255 - sa) fits 16 bits, which its two terms' ranges do not.
func (c *Channel) split(variable Op) {
	whole, piece := c.inputs[variable], slices.Clone(c.ranges)
	all, step := slices.Repeat([]Range{noValues}, len(piece)), whole.High/256+1
	for low := whole.Low; low <= whole.High; low += step {
		c.inputs[variable] = Range{low, low + step - 1}
		c.sweep(piece)
		for _, e := range c.Parts {
			all[e.index] = all[e.index].Union(piece[e.index])
		}
	}
	for _, e := range c.Parts {
		c.ranges[e.index] = all[e.index].within(c.Range(e))
	}
	c.inputs[variable] = whole
}

// sweep fills in the ranges that follow from the inputs. It takes each argument to fit
// 32 bits, since the formula is refused otherwise, and so never overflows itself.
func (c *Channel) sweep(ranges []Range) {
	for _, e := range c.Parts {
		var args [3]Range
		for i, arg := range e.Args {
			args[i] = ranges[arg.index].within(int32Range)
		}
		switch {
		case e.Op == Number:
			ranges[e.index] = Only(e.Value.Num().Int64())
		case e.Args == nil:
			ranges[e.index] = c.inputs[c.Op(e)]
		default:
			ranges[e.index] = rangeOf(e.Op, args[0], args[1], args[2])
		}
	}
}

// rangeOf is interval arithmetic. On constants it is exact.
func rangeOf(op Op, x, y, z Range) Range {
	switch op {
	case Local:
		return x
	case Neg:
		return Range{-x.High, -x.Low}
	case Abs:
		return Range{Only(x.nearest(0)).Size(), x.Size()}
	case Add:
		return Range{x.Low + y.Low, x.High + y.High}
	case Sub:
		return Range{x.Low - y.High, x.High - y.Low}
	case Min:
		return Range{min(x.Low, y.Low), min(x.High, y.High)}
	case Max:
		return Range{max(x.Low, y.Low), max(x.High, y.High)}
	case Mul:
		return extremes(x, func(a, b int64) int64 { return a * b }, y.Low, y.High)
	case Div:
		return extremes(x, quotient, y.Low, y.nearest(-1), y.nearest(0), y.nearest(1), y.High)
	case Shl:
		return extremes(x, func(a, b int64) int64 { return a << shiftCounts.nearest(b) }, y.Low, y.High)
	case Shr:
		return extremes(x, func(a, b int64) int64 { return a >> shiftCounts.nearest(b) }, y.Low, y.High)
	case And:
		return and(x, y)
	case AndNot:
		return and(x, y.not())
	case Or:
		return and(x.not(), y.not()).not()
	case Xor:
		return and(rangeOf(Or, x, y, z), and(x, y).not())
	case When:
		return [...]Range{z, y.Union(z), y}[x.Low+x.High]
	}
	r, difference := noValues, rangeOf(Sub, x, y, z)
	for _, n := range [...]int64{difference.Low, difference.nearest(0), difference.High} {
		if [...]bool{n < 0, n <= 0, n > 0, n >= 0, n == 0, n != 0}[op-Less] {
			r = r.Union(Only(1))
		} else {
			r = r.Union(Only(0))
		}
	}
	return r
}

// extremes returns the range of f, which is monotonic in x, and between each of ys and the next.
func extremes(x Range, f func(a, b int64) int64, ys ...int64) Range {
	r := noValues
	for _, y := range ys {
		r = r.Union(Only(f(x.Low, y))).Union(Only(f(x.High, y)))
	}
	return r
}

func quotient(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func (r Range) not() Range { return Range{^r.High, ^r.Low} }

// and relies on x & y being at most any side that is not negative, and having all the high bits that both have.
func and(x, y Range) Range {
	switch {
	case x.Constant() && y.Constant():
		return Only(x.Low & y.Low)
	case x.Low >= 0 && y.Low >= 0:
		return Range{0, min(x.High, y.High)}
	case x.Low >= 0:
		return Range{0, x.High}
	case y.Low >= 0:
		return Range{0, y.High}
	}
	return Range{-1 << bits.Len64(uint64(^min(x.Low, y.Low))), max(x.High, y.High)}
}

// objection returns the reason why a part cannot be computed, or "".
func (c *Channel) objection(e *Expr) string {
	canBe := func(part *Expr) string { return fmt.Sprintf("%s can be %v", excerpt(part.String()), c.Range(part)) }
	var right Range
	if len(e.Args) == 2 {
		right = c.Range(e.Args[1])
	}
	if (e.Op == Shl || e.Op == Shr) && right != Only(shiftCounts.nearest(right.Low)) {
		return canBe(e.Args[1]) + ", and a shift count is a constant from 0 to 31"
	}
	for _, side := range e.Args {
		if e.Op == Div && !right.Constant() && c.Range(side).Size() >= ExactInFloat {
			return canBe(side) + ", and both sides of a division by a variable must be below 2^24 in size"
		}
	}
	if r := c.Range(e); r != r.within(int32Range) {
		return canBe(e) + ", which overflows a signed 32-bit integer: divide or shift sooner"
	}
	return ""
}
