package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// integers is the arithmetic of UNORM formats of at most 8 bits a channel.
type integers struct{ *lowering }

func (m integers) zero() ir.Value                  { return m.Const(ir.Byte, 0) }
func (m integers) complement(x ir.Value) ir.Value  { return m.Not(x) }
func (m integers) least(x, y ir.Value) ir.Value    { return m.Do(ir.Min, x, y) }
func (m integers) greatest(x, y ir.Value) ir.Value { return m.Do(ir.Max, x, y) }

func (m integers) weigh(c spec.Combiner, x, fx, y, fy ir.Value) ir.Value {
	if c == spec.CombineDifference {
		return m.Do(ir.MulSub, x, fx, y, fy)
	}
	return m.Do(ir.MulAdd, x, fx, y, fy)
}

func (m integers) read(role abi.Role, f spec.Format) pixel {
	p := pixel{m.zero(), m.zero(), m.zero(), m.Not(m.zero())}
	if f == spec.RGBA32F { // the blend factor, as one word so that it packs like a pixel
		return m.bytes(m.LoadUnorm(m.stream(role)))
	}
	for c, ch := range f.Info().Channels {
		switch {
		case ch.Kind == spec.KindNone:
		case wholeBytes(f):
			p[c] = m.byteAt(role, ch.Offset/8)
		default:
			p[c] = m.DoImm(ir.Extract, m.widened(role, f), m.lane(c))
		}
	}
	return p
}

// bytes splits a word into its four Bytes, the lowest first.
func (l *lowering) bytes(word ir.Value) (p pixel) {
	for i := range p {
		p[i] = l.DoImm(ir.Extract, word, i)
	}
	return p
}

func (m integers) write(r, d pixel) []ir.Value {
	if r == (pixel{}) {
		return m.old()
	}
	for c := range r {
		if r[c] != ir.None && m.covered() {
			r[c] = m.Do(ir.Lerp, r[c], d[c], m.byteAt(abi.Coverage, 0))
		}
	}
	if !wholeBytes(m.Target) {
		return m.narrowed(r)
	}

	words := m.old()
	for i, word := range words {
		bytes := m.bytes(word)
		clear(bytes[min(m.Target.Size()-4*i, 4):])
		for c, ch := range m.Target.Info().Channels {
			if r[c] != ir.None && ch.Offset/32 == i {
				bytes[ch.Offset%32/8] = r[c]
				words[i] = m.Do(ir.Join, bytes[:]...)
			}
		}
	}
	return words
}

// lane returns the byte of a Quad that holds a channel. The order is the target's,
// or the source's if the target is packed, so that one of the two needs no shuffle.
func (l *lowering) lane(channel int) int {
	f := l.Target
	if !wholeBytes(f) {
		f = l.Source
	}
	lanes := [4]int{spec.Alpha: 0 + 1 + 2 + 3} // alpha takes the byte that the colours leave
	channels := f.Info().Channels
	for c, ch := range channels[:spec.Alpha] {
		if ch.Width != 8 || ch.Offset%8 != 0 || ch.Offset >= 32 {
			return channel
		}
		lanes[c] = ch.Offset / 8
		lanes[spec.Alpha] -= lanes[c]
	}
	return lanes[channel]
}
