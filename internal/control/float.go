package control

import (
	"math"

	"github.com/blendgen/blendgen/internal/shape"
	"github.com/blendgen/blendgen/spec"
)

// Float controls the kernels in float arithmetic.
type Float struct {
	Equations [2]FloatEquation // colour and alpha
	Keep      [4]uint32
	Second    uint32 // the role of the second source, or of the first if none is read
}

// FloatEquation is ±S·Fs ± D·Fd, or the lesser or greater of S and D.
type FloatEquation struct {
	Factors [2]FloatFactor // Fs and Fd
	Extreme uint32         // mask: MIN or MAX
	Max     uint32         // sign: MAX
}

// FloatFactor is x·Scale + Bias, where x is the value in a slot and Scale is
// ±1. That is exact for x itself, because adding −0 changes nothing.
type FloatFactor struct {
	Slot  [4]uint32 // for each channel, times SlotStride
	Scale uint32
	Bias  [4]uint32

	// Negate is the sign of the term on a FLOAT target. On any other, where the
	// sign of zero is lost anyway, Scale and Bias carry it.
	Negate uint32
}

// Slots besides those of [Slot], and the step between slot numbers in a block.
const (
	ZeroSlot     = 0
	SaturateSlot = 1
	SlotStride   = 8
)

const sign = 1 << 31

// Slot returns the slot of a channel of the source, the target or the second source.
func Slot(operand spec.Operand, channel int) int { return 4*int(operand) + channel }

// NewFloat returns the block for a canonical state.
func NewFloat(s spec.RenderTargetBlendDesc, k [4]float32, target spec.Format) (b Float) {
	b.Keep = Keep(target, s.RenderTargetWriteMask)
	if b.Second = uint32(shape.Source); s.UsesSrc1() {
		b.Second = uint32(shape.Second)
	}
	if s.UsesFactor() {
		k = clampFactor(k, target)
	}
	for c := range 4 {
		e := Equation(s, c)
		eq, op := &b.Equations[c/spec.Alpha], e.Op.Info()
		eq.Extreme, eq.Max = maskIf(!e.Op.UsesFactors()), maskIf(op.Combiner == spec.CombineMax)&sign
		for term, w := range Weights(e, c) {
			f := &eq.Factors[term]
			f.Negate = maskIf(op.Combiner == spec.CombineDifference && op.Reversed == (term == 0)) & sign
			carried := f.Negate & maskIf(target.Kind() != spec.KindFloat)
			slot, scale, bias := line(w, k)
			f.Slot[c], f.Scale, f.Bias[c] = uint32(slot*SlotStride), math.Float32bits(scale)^carried, math.Float32bits(bias)^carried
		}
	}
	return b
}

// line returns w as the value in a slot, times scale, plus bias.
func line(w Weight, k [4]float32) (slot int, scale, bias float32) {
	switch w.Operand {
	case spec.OperandZero, spec.OperandFactor: // −0 plus a constant
		if w.Operand == spec.OperandFactor {
			bias = k[w.Channel]
		}
		if w.Inverted {
			bias = 1 - bias
		}
		return ZeroSlot, -1, bias
	case spec.OperandSaturate:
		slot = SaturateSlot
	default:
		slot = Slot(w.Operand, w.Channel)
	}
	if w.Inverted {
		return slot, -1, 1
	}
	return slot, 1, math.Float32frombits(sign)
}
