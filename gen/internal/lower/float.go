package lower

import (
	"slices"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// floats is float32 arithmetic.
//
// On a target that is not FLOAT every value is finite and the sign of zero
// never reaches the stored bits, so zero terms and needless clamps can go. On
// a FLOAT target nothing can.
type floats struct{ *lowering }

func (m floats) unbounded() bool { return m.Target.Kind() == spec.KindFloat }

func (m floats) zero() ir.Value                 { return m.Float(0) }
func (m floats) complement(x ir.Value) ir.Value { return m.Do(ir.FSub, m.Float(1), x) }

func (m floats) least(x, y ir.Value) ir.Value {
	switch {
	case m.unbounded():
		return m.Do(ir.MinNum, x, y)
	case y == m.Float(1): // x is a channel, or the lesser of a channel and more
		return x
	}
	return m.Do(ir.FMin, x, y)
}

func (m floats) greatest(x, y ir.Value) ir.Value {
	if m.unbounded() {
		return m.Do(ir.MaxNum, x, y)
	}
	return m.Do(ir.FMax, x, y)
}

func (m floats) weigh(c spec.Combiner, x, fx, y, fy ir.Value) ir.Value {
	op := ir.FAdd
	if c == spec.CombineDifference {
		op = ir.FSub
	}
	p, q := m.product(x, fx), m.product(y, fy)
	r := m.Do(op, p, q)
	switch {
	case m.unbounded():
		return r
	case q == m.zero():
		r = p
	case p == m.zero() && op == ir.FAdd:
		r = q
	case m.Target.Kind() == spec.KindSnorm:
	case op == ir.FAdd: // each product is in 0..1
		return m.clamped(r, m.Do(ir.FMin, r, m.Float(1)))
	default:
		return m.clamped(r, m.Do(ir.FMax, r, m.zero()))
	}
	if m.Target.Kind() == spec.KindSnorm { // its factors reach 2
		return m.bound(r)
	}
	return r
}

// clamped notes that r is the clamp of raw, which is between −2 and 2.
func (m floats) clamped(raw, r ir.Value) ir.Value {
	m.unclamped[r] = raw
	return r
}

func (m floats) product(x, f ir.Value) ir.Value {
	if !m.unbounded() && (x == m.zero() || f == m.zero()) {
		return m.zero()
	}
	return m.Do(ir.FMul, x, f)
}

// bound clamps a number to the target's range.
func (m floats) bound(x ir.Value) ir.Value {
	switch m.Target.Kind() {
	case spec.KindFloat:
		return x
	case spec.KindSnorm:
		return m.Do(ir.FMin, m.Do(ir.FMax, x, m.Float(-1)), m.Float(1))
	}
	return m.Do(ir.Saturate, x)
}

func (m floats) read(role abi.Role, f spec.Format) pixel {
	p := pixel{m.zero(), m.zero(), m.zero(), m.Float(1)}
	snorm := m.Target.Kind() == spec.KindSnorm
	for c, ch := range f.Info().Channels {
		if ch.Kind == spec.KindNone {
			continue
		}
		p[c] = m.decode(role, ch)
		switch {
		case ch.Kind == spec.KindFloat && snorm:
			p[c] = m.bound(m.Do(ir.ZeroNaN, p[c]))
		case ch.Kind == spec.KindFloat, ch.Kind == spec.KindSnorm && !snorm:
			p[c] = m.bound(p[c])
		}
		if ch.Width == 32 { // nothing narrower decodes to a denormal
			p[c] = m.flush(p[c])
		}
	}
	return p
}

// flush turns a denormal into a zero of its sign, where the state demands it.
func (m floats) flush(x ir.Value) ir.Value {
	if !m.flushes || m.Target.Info().Element != spec.ElementFloat32 {
		return x
	}
	bits := m.Cast(ir.Word, x)
	return m.Cast(ir.Float, m.Do(ir.IfEqual, m.Do(ir.And, bits, m.Word(exponent)), m.Word(0), m.Do(ir.And, bits, m.Word(sign)), bits))
}

// coverage returns the weight of the result, from 0 to 1.
func (m floats) coverage() ir.Value {
	return m.decode(abi.Coverage, spec.Channel{Width: 8, Kind: spec.KindUnorm})
}

func (m floats) write(r, d pixel) []ir.Value {
	// Joining four bytes clamps them for free.
	channels := m.Target.Info().Channels
	joins := m.Target.Kind() == spec.KindUnorm && m.Target.Size() == 4 && wholeBytes(m.Target) && !slices.Contains(r[:], ir.None)
	for c, ch := range channels {
		if r[c] == ir.None {
			continue
		}
		if raw, ok := m.unclamped[r[c]]; ok && joins && !m.covered() {
			r[c] = raw
		}
		if m.covered() {
			w := m.coverage()
			mixed := m.Do(ir.FAdd, m.Do(ir.FMul, r[c], w), m.Do(ir.FMul, d[c], m.complement(w)))
			if m.unbounded() { // D·0 is not always 0
				mixed = m.Do(ir.IfEqual, m.load(abi.Coverage, 0), m.Word(255), r[c], mixed)
			}
			r[c] = mixed
		}
		if m.Target != spec.RGB9E5 {
			r[c] = m.encode(ch, m.flush(r[c]))
		}
	}
	if m.Target == spec.RGB9E5 && r[0] != ir.None { // a mask has all three colours or none
		return m.unlessUncovered([]ir.Value{m.encodeShared(r)})
	}
	if joins {
		var bytes pixel
		for c, ch := range channels {
			bytes[ch.Offset/8] = r[c]
		}
		return []ir.Value{m.Do(ir.JoinSat, bytes[:]...)}
	}
	if roundTrips(m.Target) {
		return m.assemble(r)
	}
	return m.unlessUncovered(m.assemble(r))
}
