package lower

import (
	"math"
	"math/bits"
	"slices"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Int is the [Blend] of an integer formula. Its prototype must pass [formula.Int.ValidateFormats].
type Int struct{ *formula.Int }

// Reference implements [Blend].
func (f Int) Reference(in abi.Prototype) func(support.Sample) {
	b, err := reference.NewIntBlender(f.Body, f.Keep, in.Target, in.Source)
	if err != nil {
		panic("lower: " + err.Error())
	}
	return func(s support.Sample) { b.Row(s.Dst, s.Src, support.RandomK(s.Factor), s.Coverage) }
}

func (f Int) signature(in abi.Prototype) abi.Signature {
	if f.NamesK() {
		return slices.Insert(in.Signature(false, false), 2, abi.Bytes())
	}
	return in.Signature(false, false)
}

func (f Int) program(l *lowering) *ir.Program {
	channels, err := f.Channels(l.Target, l.Source)
	if err != nil {
		panic("lower: " + err.Error())
	}
	blend := func(l *lowering) []ir.Value {
		var codes pixel
		m := &exact{lowering: l}
		for c, ch := range l.Target.Info().Channels {
			if channels[c] != nil {
				codes[c] = m.result(channels[c], ch)
			}
		}
		if m.overflows {
			return nil
		}
		if l.paired || !wholeBytes(l.Target) {
			return l.unlessUncovered(l.assemble(codes))
		}
		for c, code := range codes {
			if code != ir.None {
				codes[c] = l.Cast(ir.Byte, code)
			}
		}
		return l.unlessUncovered(integers{l.uncovered()}.write(codes, pixel{}))
	}
	p := l.finish(blend(l))
	p.Paired = l.inPairs(blend)
	if coverage := l.stream(abi.Coverage); l.Variant.Coverage() == abi.Rows && p.Reads(coverage) {
		p.Shortcuts = []ir.Shortcut{{Tests: []ir.Test{{Stream: coverage, Mask: math.MaxUint8}}}}
	}
	return p
}

// exact is the arithmetic of integer formulas.
//
// A word of 32 bits holds any part. One of 16 holds its low bits, which is all that
// sums, products and bitwise operators need. The others need a range that fits.
type exact struct {
	*lowering
	overflows bool // one did not
}

// number is a word, and the range of the integer that it stands for.
type number struct {
	ir.Value
	formula.Range
}

func (m *exact) constant(n int64) number { return number{m.code(uint32(n)), formula.Only(n)} }

// read returns the code of a channel. A byte is quicker to pick than to shift and mask.
func (m *exact) read(role abi.Role, ch spec.Channel) ir.Value {
	if !m.paired && ch.Width == 8 && ch.Offset%8 == 0 {
		return m.Cast(ir.Word, m.byteAt(role, ch.Offset/8))
	}
	return m.field(role, ch)
}

// result returns the new code of a channel, or None if that is the old one.
func (m *exact) result(work *formula.Channel, ch spec.Channel) ir.Value {
	var x number
	parts := map[*formula.Expr]number{}
	for _, e := range work.Parts {
		var args [3]number
		for i, arg := range e.Args {
			args[i] = parts[arg]
		}
		switch r := work.Range(e); {
		case r.Constant():
			x = m.constant(r.Low)
		case e.Op == formula.When:
			compared := e.Args[0]
			x = number{m.when(compared.Op, parts[compared.Args[0]], parts[compared.Args[1]], args), r}
		default:
			x = number{m.apply(work.Op(e), args[0], args[1]), r}
		}
		parts[e] = x
	}
	if x = m.least(m.greatest(x, m.constant(0)), m.constant(int64(ones(ch.Width)))); x.Value == m.read(abi.Target, ch) {
		return ir.None
	}
	return x.Value
}

func (m *exact) apply(op formula.Op, x, y number) ir.Value {
	switch op {
	case formula.SR, formula.SG, formula.SB, formula.SA:
		return m.read(abi.Source, m.Source.Info().Channels[op-formula.SR])
	case formula.DR, formula.DG, formula.DB, formula.DA:
		return m.read(abi.Target, m.Target.Info().Channels[op-formula.DR])
	case formula.K0, formula.K1, formula.K2, formula.K3:
		return m.field(abi.Factor, abi.Bytes().Format.Info().Channels[op-formula.K0])
	case formula.Coverage:
		if !m.covered() {
			return m.code(math.MaxUint8)
		}
		return m.load(abi.Coverage, 0)
	case formula.Local:
		return x.Value
	case formula.Neg:
		return m.negative(x).Value
	case formula.Abs:
		return m.greatest(x, m.negative(x)).Value
	case formula.Min:
		return m.least(x, y).Value
	case formula.Max:
		return m.greatest(x, y).Value
	case formula.Add, formula.Sub, formula.Mul:
		return m.wrapping([...]ir.Op{formula.Add: ir.Add, formula.Sub: ir.Sub, formula.Mul: ir.MulWord}[op], x.Value, y.Value)
	case formula.And, formula.Or, formula.Xor:
		return m.Do([...]ir.Op{formula.And: ir.And, formula.Or: ir.Or, formula.Xor: ir.Xor}[op], x.Value, y.Value)
	case formula.AndNot:
		return m.Do(ir.And, x.Value, m.Not(y.Value))
	case formula.Shl:
		return m.shifted(x.Value, int(y.Low))
	case formula.Shr:
		return m.floor(x, int(y.Low))
	case formula.Div:
		return m.quotient(x, y)
	}
	return ir.None // a comparison, which its When computes
}

func (m *exact) negative(x number) number {
	return number{m.wrapping(ir.Sub, m.code(0), x.Value), formula.Range{Low: -x.High, High: -x.Low}}
}

// bias returns the least multiple of step that makes all of r unsigned. Halves have
// only unsigned operations, and the sums must fit one.
func (m *exact) bias(r formula.Range, step int64) int64 {
	bias := (max(-r.Low, 0) + step - 1) / step * step
	m.overflows = m.overflows || m.paired && r.High+bias > math.MaxUint16
	return bias
}

// unsigned returns two halves that compare as x and y do, and what it added to them.
func (m *exact) unsigned(x, y number) (a, b, bias ir.Value) {
	bias = m.code(uint32(m.bias(x.Union(y.Range), 1)))
	return m.Do(ir.Add16, x.Value, bias), m.Do(ir.Add16, y.Value, bias), bias
}

func (m *exact) ifLess(x, y number, yes, no ir.Value) ir.Value {
	if !m.paired {
		return m.Do(ir.IfLess, x.Value, y.Value, yes, no)
	}
	a, b, _ := m.unsigned(x, y)
	return m.ifEqual(m.Do(ir.Max16, a, b), a, no, yes)
}

// when takes the comparison of x and y, and the arguments of its When.
func (m *exact) when(op formula.Op, x, y number, args [3]number) ir.Value {
	yes, no := args[1].Value, args[2].Value
	if args[0].Constant() {
		return args[2-args[0].Low].Value
	}
	if op == formula.NotEqual || op == formula.LessEqual || op == formula.GreaterEqual {
		yes, no = no, yes
	}
	switch op {
	case formula.Less, formula.GreaterEqual:
		return m.ifLess(x, y, yes, no)
	case formula.Greater, formula.LessEqual:
		return m.ifLess(y, x, yes, no)
	}
	m.bias(x.Union(y.Range), 1)
	return m.ifEqual(x.Value, y.Value, yes, no)
}

func (m *exact) least(x, y number) number {
	r := formula.Range{Low: min(x.Low, y.Low), High: min(x.High, y.High)}
	return number{m.extreme(ir.Min16, x, y, x.Value, y.Value), r}
}

func (m *exact) greatest(x, y number) number {
	r := formula.Range{Low: max(x.Low, y.Low), High: max(x.High, y.High)}
	return number{m.extreme(ir.Max16, x, y, y.Value, x.Value), r}
}

// extreme returns below if x is below y, and otherwise above. On halves op does that.
func (m *exact) extreme(op ir.Op, x, y number, below, above ir.Value) ir.Value {
	switch {
	case x.High <= y.Low:
		return below
	case y.High <= x.Low:
		return above
	case !m.paired && op == ir.Min16: // Go's clamp is then one conditional move onto x
		return m.ifLess(y, x, above, below)
	case !m.paired:
		return m.ifLess(x, y, below, above)
	}
	a, b, bias := m.unsigned(x, y)
	if op == ir.Max16 && b == bias {
		return m.Do(ir.SubSat16, a, b)
	}
	return m.Do(ir.Sub16, m.Do(op, a, b), bias)
}

// floor returns x >> by.
func (m *exact) floor(x number, by int) ir.Value {
	if x.Low < 0 && !m.paired {
		return m.DoImm(ir.Sar, x.Value, by)
	}
	bias := m.bias(x.Range, 1<<by)
	return m.wrapping(ir.Sub, m.shifted(m.wrapping(ir.Add, x.Value, m.code(uint32(bias))), -by), m.code(uint32(bias>>by)))
}

// quotient returns x/y, rounded toward zero.
func (m *exact) quotient(x, y number) ir.Value {
	size, by := m.greatest(x, m.negative(x)).Value, y.Size()
	m.bias(formula.Only(x.Size()), 1)
	scale, shift, ok := m.reciprocal(x.Size(), by)
	var q ir.Value
	switch {
	case y.Constant() && by&(by-1) == 0:
		q = m.shifted(size, -bits.TrailingZeros64(uint64(by)))
	case y.Constant() && ok && m.paired:
		q = m.shifted(m.Do(ir.MulHigh16, size, m.code(scale)), 16-shift)
	case y.Constant() && !m.paired && by&(by+1) == 0 && x.Size() < by*(by+2): // such as 255: multiplies are what Go waits for
		shift = bits.Len64(uint64(by))
		q = m.shifted(m.Do(ir.Add, m.Do(ir.Add, size, m.Word(1)), m.shifted(size, -shift)), -shift)
	case y.Constant() && ok:
		q = m.shifted(m.Do(ir.MulWord, size, m.code(scale)), -shift)
	case max(x.Size(), by) < formula.ExactInFloat:
		divisor := m.Do(ir.ToFloat, y.Value)
		if y.Low <= 0 && y.High >= 0 { // x/Inf is 0
			divisor = m.Do(ir.IfEqual, y.Value, m.Word(0), m.Float(float32(math.Inf(1))), divisor)
		}
		m.overflows = m.paired
		return m.Do(ir.Truncate, m.Do(ir.FDiv, m.Do(ir.ToFloat, x.Value), divisor))
	default:
		shift = bits.Len64(uint64(by)) - 1
		q, m.overflows = m.shifted(m.productHigh(size, uint32(uint64(1)<<(32+shift)/uint64(by)+1)), -shift), m.paired
	}
	same, opposite := q, m.wrapping(ir.Sub, m.code(0), q)
	if y.Low < 0 {
		same, opposite = opposite, same
	}
	if x.Low >= 0 {
		return same
	}
	return m.ifLess(x, m.constant(0), opposite, same)
}

// reciprocal finds a scale for which n·scale >> shift is n/by for each n up to most, and
// one instruction can multiply: into a word of 32 bits, or into two halves.
func (m *exact) reciprocal(most, by int64) (scale uint32, shift int, ok bool) {
	for shift = 16; shift < 32; shift++ {
		n := (1<<shift + by - 1) / by
		if m.paired && n > math.MaxUint16 || n*most > math.MaxUint32 {
			break
		}
		if (n*by-1<<shift)*most < 1<<shift {
			return uint32(n), shift, true
		}
	}
	return 0, 0, false
}

// productHigh returns x·scale >> 32, from the products of their halves.
func (m *exact) productHigh(x ir.Value, scale uint32) ir.Value {
	low := func(v ir.Value) ir.Value { return m.Do(ir.And, v, m.Word(math.MaxUint16)) }
	high := func(v ir.Value) ir.Value { return m.DoImm(ir.Shr, v, 16) }
	sum := func(a, b, c ir.Value) ir.Value { return m.Do(ir.Add, m.Do(ir.MulWord, a, b), c) }
	y := m.Word(scale)
	middle := sum(high(x), low(y), high(m.Do(ir.MulWord, low(x), low(y))))
	return m.Do(ir.Add, sum(high(x), high(y), high(middle)), high(sum(low(x), high(y), low(middle))))
}
