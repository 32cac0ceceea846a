package lower

import (
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// Where 16 bits hold all that a blend computes, it is lowered a second time with two
// pixels in each Word. A word of a pixel is then 16 bits of it.

// inPairs returns that form of a blend, or nil if the streams do not suit it, or if
// the blend returns no words.
func (l *lowering) inPairs(blend func(*lowering) []ir.Value) *ir.Program {
	if !ir.Pairable(l.streams) || l.Source.BigEndian() && l.Source.Size() == 3 { // whose bytes would change halves
		return nil
	}
	l = newLowering(l.Prototype, l.operands)
	l.paired, l.math = true, pairs{l}
	if words := blend(l); words != nil && len(l.finish(words).Stores) > 0 {
		return l.finish(words)
	}
	return nil
}

func (l *lowering) wordBits() int {
	if l.paired {
		return 16
	}
	return 32
}

// code returns a constant word, for each pixel.
func (l *lowering) code(bits uint32) ir.Value {
	if l.paired {
		bits = bits & math.MaxUint16 * bothHalves
	}
	return l.Word(bits)
}

// storedWord returns a word of an operand's pixel as memory has it.
func (l *lowering) storedWord(role abi.Role, word int) ir.Value {
	if stream := l.stream(role); l.paired && l.streams[stream].Uniform {
		return l.spread(l.Load(stream, word/2), uint32(0x0100+word%2*0x0202)*bothHalves)
	}
	return l.Load(l.stream(role), word)
}

// spread is Swizzle on a Word.
func (l *lowering) spread(word ir.Value, control uint32) ir.Value {
	return l.Cast(ir.Word, l.swizzle(l.Cast(ir.Quad, word), control))
}

// shifted shifts a word left, or right by a negative count, with zeros coming in.
func (l *lowering) shifted(x ir.Value, by int) ir.Value {
	switch {
	case l.paired && by > 0:
		return l.Do(ir.Mul16, x, l.code(1<<by))
	case l.paired && by < 0:
		return l.Do(ir.MulHigh16, x, l.code(1<<16>>-by))
	case by < 0:
		return l.DoImm(ir.Shr, x, -by)
	}
	return l.DoImm(ir.Shl, x, by)
}

// wrapping applies Add, Sub or MulWord to words.
func (l *lowering) wrapping(op ir.Op, x, y ir.Value) ir.Value {
	if l.paired {
		op = map[ir.Op]ir.Op{ir.Add: ir.Add16, ir.Sub: ir.Sub16, ir.MulWord: ir.Mul16}[op]
	}
	return l.Do(op, x, y)
}

// ifEqual is IfEqual on words.
func (l *lowering) ifEqual(x, y, yes, no ir.Value) ir.Value {
	if l.paired {
		return l.Do(ir.Merge, l.Do(ir.Equal16, x, y), yes, no)
	}
	return l.Do(ir.IfEqual, x, y, yes, no)
}

// pairs is the arithmetic of [integers], with a byte in each half of a Word.
type pairs struct{ *lowering }

func (m pairs) zero() ir.Value                  { return m.code(0) }
func (m pairs) full() ir.Value                  { return m.code(math.MaxUint8) }
func (m pairs) complement(x ir.Value) ir.Value  { return m.Do(ir.Xor, x, m.full()) }
func (m pairs) least(x, y ir.Value) ir.Value    { return m.Do(ir.Min16, x, y) }
func (m pairs) greatest(x, y ir.Value) ir.Value { return m.Do(ir.Max16, x, y) }

// quotient returns t/255 rounded, or at least 255 for a t above 255².
func (m pairs) quotient(t ir.Value) ir.Value {
	return m.Do(ir.MulHigh16, m.Do(ir.AddSat16, t, m.code(128)), m.code(257))
}

// times returns x·f/255 rounded, and whether that needed no rounding.
func (m pairs) times(x, f ir.Value) (product ir.Value, whole bool) {
	switch {
	case x == m.zero() || f == m.full():
		return x, true
	case f == m.zero() || x == m.full():
		return f, true
	}
	return m.quotient(m.Do(ir.Mul16, x, f)), false
}

// weigh relies on quotients by 255 having no ties: a whole term can be added after rounding.
func (m pairs) weigh(c spec.Combiner, x, fx, y, fy ir.Value) ir.Value {
	first, firstWhole := m.times(x, fx)
	second, secondWhole := m.times(y, fy)
	switch whole := firstWhole || secondWhole; {
	case whole && c == spec.CombineDifference:
		return m.Do(ir.SubSat16, first, second)
	case whole:
		return m.Cast(ir.Word, m.Do(ir.AddSat, m.Cast(ir.Quad, first), m.Cast(ir.Quad, second)))
	case c == spec.CombineDifference:
		return m.quotient(m.Do(ir.SubSat16, m.Do(ir.Mul16, x, fx), m.Do(ir.Mul16, y, fy)))
	}
	sum := m.quotient(m.Do(ir.AddSat16, m.Do(ir.Mul16, x, fx), m.Do(ir.Mul16, y, fy)))
	if m.complement(fx) == fy {
		return sum
	}
	return m.least(sum, m.full())
}

func (m pairs) read(role abi.Role, f spec.Format) pixel {
	p := pixel{m.zero(), m.zero(), m.zero(), m.full()}
	for c, ch := range f.Info().Channels {
		switch {
		case f == spec.RGBA32F: // the blend factor
			p[c] = m.spread(m.LoadUnorm(m.stream(role)), uint32(ir.ZeroByte<<8|c)*bothHalves)
		case ch.Width == 8:
			p[c] = m.field(role, ch)
		case ch.Kind != spec.KindNone:
			to, scale, ok := widening(ch.Width, ch.Offset%16)
			if !ok {
				to, scale, _ = widening(ch.Width, 0)
			}
			p[c] = m.Do(ir.MulRound16, m.fieldAt(role, ch, to), m.code(scale))
		}
	}
	return p
}

func (m pairs) write(r, d pixel) []ir.Value {
	for c, ch := range m.Target.Info().Channels {
		if r[c] == ir.None {
			continue
		}
		if m.covered() {
			weight := m.load(abi.Coverage, 0)
			r[c] = m.weigh(spec.CombineSum, r[c], weight, d[c], m.complement(weight))
		}
		scale, _ := multiplier(math.MaxUint8, ones(ch.Width), 0)
		r[c] = m.Do(ir.MulRound16, r[c], m.code(scale))
	}
	return m.assemble(r)
}
