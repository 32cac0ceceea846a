// Package gopix holds the generated kernels on the types of package image, in the
// 16-bit arithmetic of image/draw. They need a vector unit: without one, the standard
// library does the same job.
package gopix

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/layout"
)

// Conversions has a kernel for each image that a conversion suits.
type Conversions [layout.Images]support.Kernel

// Drawings has the kernels for one op and target, by source and mask. A source that
// lacks one goes through [ToRGBA64], since RGBA64 has them all.
type Drawings [layout.Images][layout.Masks]support.Kernel

// byFours runs a drawing on single bytes, as far as it can with a kernel that takes four as one
// pixel. It keeps the order of the rows, since the source may be the target's other rows.
func byFours(fours, ones support.Kernel, operands *support.Operand, width, height int) {
	const worthTwoCalls = 32
	switch whole := width &^ 3; {
	case whole == width:
		fours(operands, width/4, height)
	case width < worthTwoCalls:
		ones(operands, width, height)
	default:
		var part [abi.Coverage + 1]support.Operand
		from := func(x, y int) *support.Operand {
			for i, o := range unsafe.Slice(operands, len(part)) {
				part[i].At = unsafe.Add(o.At, y*o.Stride+x)
			}
			return support.Hide(&part[0])
		}
		for y := range height {
			fours(from(0, y), whole/4, 1)
			ones(from(whole, y), width-whole, 1)
		}
	}
}
