package lower

import (
	"math"
	"math/bits"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// This file widens the channels of a packed pixel to Bytes, and narrows them again.
// Either way one rounded product is exact, and serves two channels in the halves of
// a Word. One such pair is the even bytes of a Quad, and the other the odd ones.

// wholeBytes reports whether each channel of f is one byte of the pixel. If not, f
// is packed.
func wholeBytes(f spec.Format) bool {
	for _, ch := range f.Info().Channels {
		if ch.Kind != spec.KindNone && (ch.Width != 8 || ch.Offset%8 != 0) {
			return false
		}
	}
	return true
}

// widened returns a Word with a byte for each channel of an operand's packed pixel.
func (l *lowering) widened(role abi.Role, f spec.Format) ir.Value {
	var lanes [4]spec.Channel
	for c, ch := range f.Info().Channels {
		lanes[l.lane(c)] = ch
	}
	return l.Do(ir.Zip16, l.widenedPair(role, lanes[0], lanes[2]), l.widenedPair(role, lanes[1], lanes[3]))
}

// widenedPair gives each half the bytes that hold its channel, shifts the code to
// where it has an exact multiplier, clears the other bits, and multiplies.
func (l *lowering) widenedPair(role abi.Role, pair ...spec.Channel) ir.Value {
	var bytes pixel
	var factors, mask, scales uint32
	for half, ch := range pair {
		if ch.Kind == spec.KindNone {
			continue
		}
		held, at := []ir.Value{l.byteAt(role, ch.Offset/8)}, ch.Offset%8
		switch to, _, ok := widening(ch.Width, at); {
		case !ok: // it would have to go right
			held, at = []ir.Value{l.Cast(ir.Byte, l.field(role, ch))}, 0
		case at+ch.Width > 8:
			held = append(held, l.byteAt(role, ch.Offset/8+1))
		case to != at:
			if to, _, _ := widening(ch.Width, at+8); to == at+8 { // as the high byte it needs no shift
				held, at = []ir.Value{ir.None, held[0]}, to
			}
		}
		copy(bytes[2*half:], held)
		to, scale, _ := widening(ch.Width, at)
		factors |= 1 << (to - at) << (16 * half)
		mask |= ones(ch.Width) << to << (16 * half)
		scales |= scale << (16 * half)
	}
	if mask == 0 {
		return l.Word(0)
	}
	codes := l.Do(ir.And, l.shiftedHalves(l.Do(ir.Join, bytes[:]...), factors), l.Word(mask))
	return l.Do(ir.MulRound16, codes, l.Word(scales))
}

// shiftedHalves multiplies each half by a power of two. A half whose factor is 0
// must be of no interest, and so must the bits that a shift leaves empty.
func (l *lowering) shiftedHalves(halves ir.Value, factors uint32) ir.Value {
	switch {
	case factors&^bothHalves == 0:
		return halves
	case bits.OnesCount32(factors) == 1:
		return l.DoImm(ir.Shl, halves, bits.TrailingZeros32(factors)%16)
	}
	return l.Do(ir.Mul16, halves, l.Word(factors))
}

// narrowed returns the words of the target's packed pixel, given a Byte for each
// channel, or None for one that keeps its bits.
func (l *lowering) narrowed(r pixel) []ir.Value {
	var lanes pixel
	var scales, places [2]uint32
	for c, ch := range l.Target.Info().Channels {
		if lane := l.lane(c); r[c] != ir.None {
			scale, _ := multiplier(math.MaxUint8, ones(ch.Width), 0)
			lanes[lane] = r[c]
			scales[lane%2] |= scale << (lane / 2 * 16)
			places[lane%2] |= 1 << ch.Offset << (lane / 2 * 16)
		}
	}
	quad := l.Cast(ir.Quad, l.Do(ir.Join, lanes[:]...))
	pairs := [2]ir.Value{l.Do(ir.And, quad, l.Const(ir.Quad, math.MaxUint8*bothHalves)), l.swizzle(quad, oddBytes)}
	for i, pair := range pairs {
		if pairs[i] = l.Word(0); scales[i] != 0 {
			pairs[i] = l.Do(ir.MulRound16, l.Cast(ir.Word, pair), l.Word(scales[i]))
		}
	}
	if l.Target.Size() <= 2 {
		return []ir.Value{l.Do(ir.Or, l.kept(present(r))[0], l.gathered(pairs, places))}
	}

	for c := range r {
		switch lane := l.lane(c); {
		case r[c] == ir.None:
		case lane < 2:
			r[c] = l.Do(ir.And, pairs[lane], l.Word(math.MaxUint16))
		default:
			r[c] = l.DoImm(ir.Shr, pairs[lane%2], 16)
		}
	}
	return l.assemble(r)
}

// gathered multiplies two pairs of codes into their places, and gathers all four in
// the low half. The high half, which is past the pixel, may hold anything.
func (l *lowering) gathered(pairs [2]ir.Value, places [2]uint32) ir.Value {
	low, high := l.Word(0), l.Word(0)
	for i, place := range places {
		placed := l.shiftedHalves(pairs[i], place)
		if place&math.MaxUint16 != 0 {
			low = l.Do(ir.Or, low, placed)
		}
		if place > math.MaxUint16 {
			high = l.Do(ir.Or, high, placed)
		}
	}
	return l.Do(ir.Or, low, l.DoImm(ir.Shr, high, 16))
}

// widening returns the lowest bit of a half, from bit at up, at which a code of this
// width has a multiplier that widens it, and that multiplier.
func widening(width, at int) (shift int, scale uint32, ok bool) {
	for shift = at; shift+width < 16; shift++ {
		if scale, ok = multiplier(ones(width), math.MaxUint8, shift); ok {
			return shift, scale, true
		}
	}
	return 0, 0, false
}

// multiplier finds the operand of MulRound16 that takes each x from 0 to from,
// shifted left, to x·to/from rounded to nearest.
func multiplier(from, to uint32, shift int) (scale uint32, ok bool) {
	low, high := uint32(0), uint32(math.MaxInt16) // the scales that suit so far
	for x := uint32(1); x <= from; x++ {
		least := (2*x*to + from) / (2 * from) << 15 // of the sums that give the right result
		low = max(low, (max(least, 1<<14)-1<<14+x<<shift-1)/(x<<shift))
		high = min(high, (least+1<<14-1)/(x<<shift))
	}
	return low, low <= high
}
