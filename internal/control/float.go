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
	Negate  [2]uint32      // the sign of each term
	Extreme uint32         // mask: MIN or MAX
	Max     uint32         // sign: MAX
}

// FloatFactor picks a value x and makes ±x + Bias of it. That is exact for x
// itself, because adding −0 changes nothing.
type FloatFactor struct {
	Constant [4]uint32 // x for each channel, unless a mask says otherwise
	Channel  [3]uint32 // masks: x is this channel of S, of D, of S1
	Shared   uint32    // mask: x is SRC_ALPHA_SAT, unless Alpha says otherwise
	Alpha    [3]uint32 // masks: x is the alpha of S, of D, of S1
	Negate   uint32    // sign
	Bias     uint32    // 1 or −0
}

// NewFloat returns the block for a canonical state.
func NewFloat(s spec.RenderTargetBlendDesc, k [4]float32, target spec.Format) (b Float) {
	const sign = 1 << 31
	b.Keep = Keep(target, s.RenderTargetWriteMask)
	for half, e := range halves(s) {
		eq, op := &b.Equations[half], e.Op.Info()
		eq.Extreme, eq.Max = maskIf(!e.Op.UsesFactors()), maskIf(op.Combiner == spec.CombineMax)&sign
		eq.Negate[0] = maskIf(op.Combiner == spec.CombineDifference && op.Reversed) & sign
		eq.Negate[1] = maskIf(op.Combiner == spec.CombineDifference && !op.Reversed) & sign
		for term, factor := range terms(e) {
			f, info := &eq.Factors[term], factor.Info()
			if f.Bias = sign; info.Inverted {
				f.Negate, f.Bias = sign, math.Float32bits(1)
			}
			switch info.Operand {
			case spec.OperandZero:
			case spec.OperandFactor:
				for c := range f.Constant {
					f.Constant[c] = math.Float32bits(blendFactor(info, k, c, target))
				}
			case spec.OperandSaturate:
				f.Shared = math.MaxUint32
			case spec.OperandSrc, spec.OperandDest, spec.OperandSrc1:
				masks := &f.Channel
				if info.Alpha && half == 0 {
					masks, f.Shared = &f.Alpha, math.MaxUint32
				}
				masks[info.Operand-spec.OperandSrc] = math.MaxUint32
			}
		}
	}
	return b
}
