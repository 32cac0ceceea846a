package planner

import (
	"math"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// FloatBlock controls the kernels in float arithmetic.
type FloatBlock struct {
	Terms    [2]FloatTerm // S·Fs and D·Fd
	Extreme  [2]uint32    // for color and for alpha, a mask: MIN or MAX
	Greatest [2]uint32    // likewise a sign: MAX
	Keep     [4]uint32
	Second   uint32 // the role of the second source, or of the first if none is read
}

// FloatTerm has, for each channel, the factor x·Scale + Bias, where x is the value in a slot
// and Scale is ±1. That is exact for x itself, because adding −0 changes nothing.
type FloatTerm struct {
	Slot        [4]uint32 // times SlotStride
	Scale, Bias [4]uint32

	// Negate is the sign of the term on a FLOAT target. On any other, where the
	// sign of zero is lost anyway, Scale and Bias carry it.
	Negate [4]uint32

	// For channels that lie side by side, masks give the slot: x is not 0, it is the
	// target's and not the source's, and it is alpha.
	Varies, OfTarget, OfAlpha [4]uint32
}

// Slots besides those of SlotOf, and the step between slot numbers in a block.
const (
	ZeroSlot     = 0
	SaturateSlot = 1
	SlotStride   = 8
)

// signBit is that of a float32.
const signBit = 1 << 31

// SlotOf returns the slot of a channel of the source, the target or the second source.
func SlotOf(operand uint8, channel int) int { return 4*int(operand) + channel }

func (b *FloatBlock) set(s *MergerState, e *Encoding, k *[4]float32, keep [4]uint32) Way {
	var read uint // has a bit for each operand
	factors, carried := factorsOf(s), MaskIf(e.Numbers < SmallFloats)
	for half, first := range [2]int{0, alphaChannel} {
		op, written := opOf(s.BlendOp), s.RenderTargetWriteMask&writesColor != 0
		if first == alphaChannel {
			op, written = opOf(s.BlendOpAlpha), s.RenderTargetWriteMask&writesAlpha != 0 && e.Channels[first] != [4]uint32{}
		}
		b.Extreme[half], b.Greatest[half] = MaskIf(op.extreme && written), MaskIf(op.greatest)&signBit
		for i := range b.Terms {
			w := Weight{Operand: OfZero}
			if written && !op.extreme {
				w = WeightOf(factors[2*half+i], first)
			}
			read |= 1 << (w.Operand & 7)
			b.Terms[i].set(first, alphaChannel+half, w, e, k, MaskIf(op.negated[i])&signBit, carried)
		}
	}
	b.Keep, b.Second = keep, support.SourceRole
	switch {
	case read&(1<<OfSecond) != 0:
		b.Second = support.SecondRole
		return ByAnyOp
	case b.Extreme != [2]uint32{}:
		return ByAnyOp
	case e.FourFloats && s.RenderTargetWriteMask == WritesAll && read&(1<<OfSaturate) == 0:
		return BySideSum
	}
	return BySum
}

// set makes w the factor of channel c, and its like that of the others before end. carried is a
// mask: Scale and Bias carry the sign.
func (t *FloatTerm) set(c, end int, w Weight, e *Encoding, k *[4]float32, sign, carried uint32) {
	step := 1 // from one channel that the factor reads to the next
	if w.Channel == alphaChannel {
		step = 0
	}
	slot, slotStep, scale, bias := SlotOf(w.Operand, w.Channel), step, float32(1), math.Float32frombits(signBit)
	switch {
	case w.Operand == OfZero || w.Operand == OfFactor: // −0 plus a constant
		slot, slotStep, scale, bias = ZeroSlot, 0, -1, math.Float32frombits(MaskIf(w.Inverted)&math.Float32bits(1))
	case w.Operand == OfSaturate:
		slot = SaturateSlot
	case w.Inverted:
		scale, bias = -1, 1
	}
	varies, ofTarget, ofAlpha := MaskIf(slot != ZeroSlot), MaskIf(w.Operand == OfTarget), MaskIf(step == 0)
	for ; uint(c) < 4 && c < end; c, slot, w.Channel = c+1, slot+slotStep, w.Channel+step {
		if w.Operand == OfFactor {
			if bias = e.Clamp(k[w.Channel&3]); w.Inverted {
				bias = 1 - bias
			}
		}
		t.Slot[c], t.Negate[c] = uint32(slot*SlotStride), sign
		t.Scale[c], t.Bias[c] = math.Float32bits(scale)^sign&carried, math.Float32bits(bias)^sign&carried
		t.Varies[c], t.OfTarget[c], t.OfAlpha[c] = varies, ofTarget, ofAlpha
	}
}
