package draw

import (
	"math"

	"github.com/blendgen/blendgen/kernels"
)

// kernel is what all rows of one call share.
type kernel struct {
	straight bool    // the source is not premultiplied
	color    [4]byte // the source, if it has no rows
	opacity  byte    // the mask, if it has no rows
}

// blend picks the fused kernel for a row. src and mask are nil where they are
// uniform. Direct calls let the linker drop the rest of package kernels.
func (k *kernel) blend(dst, src, mask []byte) {
	solid, masked, faded := src == nil, mask != nil, k.opacity != math.MaxUint8
	if k.straight {
		switch {
		case solid && masked:
			kernels.StraightOverRGBA8FillMasked(dst, k.color, mask)
		case solid && faded:
			kernels.StraightOverRGBA8FillFaded(dst, k.color, k.opacity)
		case solid:
			kernels.StraightOverRGBA8Fill(dst, k.color)
		case masked:
			kernels.StraightOverRGBA8Masked(dst, src, mask)
		case faded:
			kernels.StraightOverRGBA8Faded(dst, src, k.opacity)
		default:
			kernels.StraightOverRGBA8(dst, src)
		}
		return
	}
	switch {
	case solid && masked:
		kernels.SourceOverRGBA8FillMasked(dst, k.color, mask)
	case solid && faded:
		kernels.SourceOverRGBA8FillFaded(dst, k.color, k.opacity)
	case solid:
		kernels.SourceOverRGBA8Fill(dst, k.color)
	case masked:
		kernels.SourceOverRGBA8Masked(dst, src, mask)
	case faded:
		kernels.SourceOverRGBA8Faded(dst, src, k.opacity)
	default:
		kernels.SourceOverRGBA8(dst, src)
	}
}
