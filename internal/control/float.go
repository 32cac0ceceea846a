package control

import (
	"math"

	"github.com/blendgen/blendgen/spec"
)

// Float controls the kernels in float arithmetic.
type Float struct {
	Equations [2]FloatEquation // colour and alpha
	Keep      [4]uint32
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

// Slot returns the slot of a channel of the source, the target or the second source.
func Slot(operand spec.Operand, channel int) int { return 4*int(operand) + channel }

// NewFloat returns the block for a canonical state.
func NewFloat(s spec.RenderTargetBlendDesc, k [4]float32, target spec.Format) (b Float) {
	const sign, one = 1 << 31, 0x3f800000
	b.Keep = Keep(target, s.RenderTargetWriteMask)
	if s.UsesFactor() {
		k = clampFactor(k, target)
	}
	for half, e := range halves(s) {
		eq, op := &b.Equations[half], e.Op.Info()
		eq.Extreme, eq.Max = maskIf(!e.Op.UsesFactors()), maskIf(op.Combiner == spec.CombineMax)&sign
		for term, factor := range terms(e) {
			f, info := &eq.Factors[term], factor.Info()
			f.Negate = maskIf(op.Combiner == spec.CombineDifference && op.Reversed == (term == 0)) & sign
			carried := f.Negate & maskIf(target.Kind() != spec.KindFloat)
			for c := range f.Slot {
				from := c
				if info.Alpha {
					from = spec.Alpha
				}
				slot, scale, bias := Slot(info.Operand, from), uint32(one), uint32(sign)
				if info.Inverted {
					scale, bias = sign|one, one
				}
				switch info.Operand {
				case spec.OperandZero, spec.OperandFactor: // −0 plus a constant
					var x float32
					if info.Operand == spec.OperandFactor {
						x = k[from]
					}
					if info.Inverted {
						x = 1 - x
					}
					slot, scale, bias = ZeroSlot, sign|one, math.Float32bits(x)
				case spec.OperandSaturate:
					slot = SaturateSlot
				default:
				}
				f.Slot[c], f.Scale, f.Bias[c] = uint32(slot*SlotStride), scale^carried, bias^carried
			}
		}
	}
	return b
}
