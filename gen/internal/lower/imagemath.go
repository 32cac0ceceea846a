package lower

import (
	"math"

	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/layout"
)

// deepMath is the arithmetic of package image/color: channels have 16 bits,
// quotients are truncated, and sums wrap around.
type deepMath struct {
	*ir.Builder
	layouts [maskStream + 1]*layout.Pixel // by stream
	streams []ir.Stream

	// pairs says which two channels share each Word while they are computed on.
	pairs [2][2]int

	// highOnly says that nothing will read the low bytes of the source.
	highOnly bool
}

// short is a 16-bit channel. It is kept as two Bytes, so that packing turns any
// chain of widening, reordering and narrowing into one shuffle.
type short struct{ low, high ir.Value }

// deep holds red, green, blue and alpha.
type deep [4]short

// alpha returns the alpha of p in every channel.
func (p deep) alpha() deep { return deep{p[3], p[3], p[3], p[3]} }

func (m deepMath) highBytes(p deep) ir.Value {
	return m.Do(ir.Join, p[0].high, p[1].high, p[2].high, p[3].high)
}

// whole returns x as a Word.
func (m deepMath) whole(x short) ir.Value {
	zero := m.Const(ir.Byte, 0)
	return m.Do(ir.Join, x.low, x.high, zero, zero)
}

// shortAt returns the channel that starts at a byte of a Word.
func (m deepMath) shortAt(word ir.Value, at int) short {
	return short{m.DoImm(ir.Extract, word, at), m.DoImm(ir.Extract, word, at+1)}
}

func (m deepMath) full() short {
	ones := m.Const(ir.Byte, math.MaxUint8)
	return short{ones, ones}
}

// twice returns the Word that has x in both halves.
func (m deepMath) twice(x uint32) ir.Value { return m.Word(x<<16 | x) }

// pairwise applies f to two channels at a time.
func (m deepMath) pairwise(f func(words []ir.Value) ir.Value, pixels ...deep) (r deep) {
	for _, pair := range m.pairs {
		var words []ir.Value
		for _, p := range pixels {
			words = append(words, m.Do(ir.Join, p[pair[0]].low, p[pair[0]].high, p[pair[1]].low, p[pair[1]].high))
		}
		word := f(words)
		r[pair[0]], r[pair[1]] = m.shortAt(word, 0), m.shortAt(word, 2)
	}
	return r
}

func (m deepMath) complement(p deep) deep {
	for c, x := range p {
		p[c] = short{m.Not(x.low), m.Not(x.high)}
	}
	return p
}

func (m deepMath) add(p, q deep) deep {
	return m.pairwise(func(w []ir.Value) ir.Value { return m.Do(ir.Add16, w[0], w[1]) }, p, q)
}

// quotient divides the 32-bit number with these halves by 65535. That number is
// 65535·high + (high + low), so the quotient is high, plus 1 if high + low ≥ 65535.
//
// For 2³² − 1 alone it should be plus 2. No product is that large, but a sum may be.
func (m deepMath) quotient(high, low ir.Value) ir.Value {
	return m.Do(ir.Add16, high, m.Do(ir.SubSat16, m.Do(ir.AddSat16, high, low), m.twice(math.MaxUint16-1)))
}

// codes returns the 8-bit code of each channel, as a 16-bit number.
func (m deepMath) codes(p deep) deep {
	for c, x := range p {
		p[c] = short{x.high, m.Const(ir.Byte, 0)}
	}
	return p
}

// narrowQuotient takes a sum t of products of 8-bit codes, at most 255². Its result has
// the high byte of t·257² / 65535, which is t·0x8101 >> 23 for every such t.
func (m deepMath) narrowQuotient(t ir.Value) ir.Value {
	q := m.Do(ir.MulHigh16, t, m.twice(0x8101))
	return m.Do(ir.Add16, q, q)
}

// mixBytes has the high bytes of (p·f + q·(1 − f)) / 65535, for channels of 8 bits.
func (m deepMath) mixBytes(p, q, f deep) deep {
	return m.pairwise(func(w []ir.Value) ir.Value {
		return m.narrowQuotient(m.Do(ir.Add16, m.Do(ir.Mul16, w[0], w[1]), m.Do(ir.Mul16, w[2], m.Do(ir.Xor, w[1], m.twice(math.MaxUint8)))))
	}, m.codes(p), m.codes(f), m.codes(q))
}

// scale returns p·f / 65535.
func (m deepMath) scale(p, f deep) deep {
	return m.pairwise(func(w []ir.Value) ir.Value {
		return m.quotient(m.Do(ir.MulHigh16, w[0], w[1]), m.Do(ir.Mul16, w[0], w[1]))
	}, p, f)
}

// weigh returns (p·f + q·g) / 65535, where the sum wraps at 32 bits.
func (m deepMath) weigh(p, f, q, g deep) deep {
	return m.pairwise(func(w []ir.Value) ir.Value {
		x, y := m.Do(ir.Mul16, w[0], w[1]), m.Do(ir.Mul16, w[2], w[3])
		low := m.Do(ir.Add16, x, y)
		carry := m.Do(ir.Min16, m.Do(ir.Sub16, m.Do(ir.AddSat16, x, y), low), m.twice(1))
		high := m.Do(ir.Add16, m.Do(ir.Add16, m.Do(ir.MulHigh16, w[0], w[1]), m.Do(ir.MulHigh16, w[2], w[3])), carry)
		if m.layouts[targetStream].AlphaLast() { // bytes cannot tell 0 from 1, since 2³² − 1 needs an alpha of 257 or more
			return m.quotient(high, low)
		}
		return m.Do(ir.Sub16, m.quotient(high, low), m.Do(ir.Equal16, m.Do(ir.And, high, low), m.twice(math.MaxUint16)))
	}, p, f, q, g)
}

// premultiplied returns what the RGBA method of a stream's pixel returns.
func (m deepMath) premultiplied(stream int) deep {
	p := m.stored(stream)
	if !m.layouts[stream].Straight {
		return p
	}
	colors := deep{p[0], p[1], p[2], m.full()}
	if m.highOnly && p[0].low == p[0].high && m.layouts[stream].Model == layout.Direct {
		return m.pairwise(func(w []ir.Value) ir.Value { return m.narrowQuotient(m.Do(ir.Mul16, w[0], w[1])) }, m.codes(colors), m.codes(p.alpha()))
	}
	return m.scale(colors, p.alpha())
}

// straightened returns p with straight alpha: each colour is the low 16 bits of
// c·65535 / alpha. Where alpha is 0, the colour is kept or cleared.
//
// It is a long division that gives a byte at each step, so that each dividend is below
// 2²⁴ − 1. A float32 quotient then never rounds up to a whole number, and truncating it is exact.
func (m deepMath) straightened(p deep, clearHidden bool) deep {
	alpha, full := m.whole(p[3]), m.Word(math.MaxUint16)
	divisor, factor := m.Do(ir.IfEqual, alpha, m.Word(0), full, alpha), full
	if clearHidden {
		factor = m.Do(ir.IfEqual, alpha, m.Word(0), m.Word(0), full)
	}
	asFloat := m.Do(ir.ToFloat, divisor)
	divided := func(x ir.Value) ir.Value { return m.Do(ir.Truncate, m.Do(ir.FDiv, m.Do(ir.ToFloat, x), asFloat)) }
	for c, x := range p[:3] {
		dividend := m.Do(ir.MulWord, m.whole(x), factor)
		high := divided(m.DoImm(ir.Shr, dividend, 8))
		low := divided(m.Do(ir.Sub, dividend, m.DoImm(ir.Shl, m.Do(ir.MulWord, high, divisor), 8)))
		p[c] = short{m.DoImm(ir.Extract, low, 0), m.DoImm(ir.Extract, high, 0)}
	}
	return p
}
