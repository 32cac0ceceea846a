package modemath

import (
	"math/big"

	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// side is the source or the target, as it is stored.
type side[T comparable] struct {
	pixel    [4]T
	step     *big.Rat // what a stored 1 stands for
	straight bool
}

func (p side[T]) channel(c int) value[T] { return value[T]{plain, p.pixel[c], p.step} }
func (p side[T]) alpha() value[T]        { return p.channel(spec.Alpha) }

// weighted returns the term for premultiplied channel c of p, times a factor.
func (m algebra[T]) weighted(p side[T], c int, factor value[T]) term[T] {
	if p.straight && c != spec.Alpha {
		factor = m.mul(p.alpha(), factor)
	}
	return term[T]{p.channel(c), factor}
}

func (m algebra[T]) premultiplied(p side[T], c int) value[T] {
	return m.sum(m.weighted(p, c, m.whole(1)))
}

// domain is what is known of base colours.
type domain uint8

const (
	fromBytes domain = iota // they are whole numbers from 0 to u
	bounded                 // they are in 0..1
	unbounded               // they are any floats, and those in 0..1 give the bits that bounded ones do
)

// baseColors is what the colour function of a row with weights sees.
type baseColors[T comparable] struct {
	algebra[T]          // with the denominator u
	s, d       [3]T     // times u
	overlap    value[T] // sa·da/u, in byWeights
	domain     domain
}

// blend returns the premultiplied result of a row, not yet clamped. Beyond 8 bits,
// [wide] takes the rows that need their weights.
func (m algebra[T]) blend(row formula.Row, s, d side[T]) [4]value[T] {
	switch {
	case row.Preset != nil:
		return m.byFactors(*row.Preset, s, d)
	case row.Weighted:
		return m.byWeights(row, s, d)
	}
	return m.directly(row, s, d)
}

// byFactors returns S·Fs + D·Fd.
func (m algebra[T]) byFactors(state spec.RenderTargetBlendDesc, s, d side[T]) (out [4]value[T]) {
	for c := range out {
		e := state.Color()
		switch {
		case !state.BlendEnable:
			e = spec.Equation{Src: spec.BlendOne, Dest: spec.BlendZero}
		case c == spec.Alpha:
			e = state.Alpha()
		}
		out[c] = m.sum(m.weighted(s, c, m.factor(e.Src, s, d, c)), m.weighted(d, c, m.factor(e.Dest, s, d, c)))
	}
	return out
}

// factor returns channel c of f, which reads no second source or blend factor.
func (m algebra[T]) factor(f spec.Blend, s, d side[T], c int) value[T] {
	info := f.Info()
	if info.Alpha {
		c = spec.Alpha
	}
	x := m.whole(0)
	switch info.Operand {
	case spec.OperandSrc:
		x = m.premultiplied(s, c)
	case spec.OperandDest:
		x = m.premultiplied(d, c)
	}
	if info.Inverted {
		return m.complement(x)
	}
	return x
}

// function returns the three channels of a row's colour function.
func (base baseColors[T]) function(row formula.Row) (out [3]value[T]) {
	ev := evaluator[T]{algebra: base.algebra, user: row.User, domain: base.domain}
	for c := range out {
		ev.s[c], ev.d[c] = value[T]{scaled, base.s[c], unity}, value[T]{scaled, base.d[c], unity}
	}
	for c := range out {
		f := ev.settle(ev.eval(row.Color, c))
		switch {
		case base.domain == unbounded:
			f.v = ev.Add(f.v, ev.Const(0)) // −0 + 0 is +0
		case row.User:
			f.v = clamp(ev.Arithmetic, f.v, ev.express(ev.whole(1), f.form, unity))
		}
		out[c] = f
	}
	return out
}

// byWeights returns the sums in the comment on [spec.ModeInfo], on bytes.
func (m algebra[T]) byWeights(row formula.Row, s, d side[T]) (out [4]value[T]) {
	base := m.commonDenominator(s, d)
	only := func(weight bool, x value[T]) value[T] {
		if weight {
			return x
		}
		return m.whole(0)
	}
	sourceAlone, targetAlone := only(row.Y, m.complement(d.alpha())), only(row.Z, m.complement(s.alpha()))

	for c, f := range base.function(row) {
		both := term[T]{value[T]{plain, f.v, unity}, base.overlap}
		if f.form == plain {
			both.weight = m.mul(s.alpha(), d.alpha())
		}
		out[c] = m.sum(both, m.weighted(s, c, sourceAlone), m.weighted(d, c, targetAlone))
	}

	// The overlap and one side's own area add up to that side's alpha.
	switch {
	case row.X && row.Y:
		sourceAlone = m.whole(1)
	case row.X && row.Z:
		targetAlone = m.whole(1)
	case row.X:
		sourceAlone = d.alpha()
	}
	out[spec.Alpha] = m.sum(term[T]{s.alpha(), sourceAlone}, term[T]{d.alpha(), targetAlone})
	return out
}

// directly returns the two formulas of a row without weights.
func (m algebra[T]) directly(row formula.Row, s, d side[T]) (out [4]value[T]) {
	ev := evaluator[T]{algebra: m, sa: s.alpha(), da: d.alpha()}
	for c := range ev.s {
		ev.s[c], ev.d[c] = m.premultiplied(s, c), m.premultiplied(d, c)
	}
	for c := range ev.s {
		out[c] = ev.eval(row.Color, c)
	}
	out[spec.Alpha] = ev.eval(row.Alpha, 0)
	return out
}
