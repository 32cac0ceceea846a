package kernels

import (
	"fmt"
	"image"
)

// Surface is a view of a rectangle of pixels, whose format the [Blender] knows.
// It has the fields of [image.RGBA], [image.NRGBA] and [image.Alpha], so
// Surface(*img) converts those. It converts Go's 16-bit images too, but they keep
// each high byte first, where spec.RGBA16 has the CPU's order. Blend those with
// package kernels/draw.
type Surface struct {
	// Pix starts at the leftmost pixel of the top row, or of the bottom row if
	// Stride is negative. Wider elements go through [Bytes].
	Pix []byte

	// Stride is the distance in bytes from a pixel to the one below it. Its
	// magnitude is at least the length of a row.
	Stride int

	// Rect is where the pixels lie. The surfaces of one call share coordinates.
	Rect image.Rectangle
}

// MoveTo returns a view of the same pixels whose top left corner lies at p. It
// panics if the opposite corner would overflow an int.
func (s Surface) MoveTo(p image.Point) Surface {
	moved := image.Rectangle{Min: p, Max: p}
	if !s.Rect.Empty() {
		if moved.Max = p.Add(s.Rect.Size()); moved.Empty() {
			panic(fmt.Sprintf("kernels.Surface: moving %v to %v overflows an int", s.Rect, p))
		}
	}
	s.Rect = moved
	return s
}

// RectInputs is what [Blender.BlendRect] blends onto a rectangle. With neither
// Src nor Solid it covers no pixel, and the call does nothing.
type RectInputs struct {
	// Src and Src1 are the source and the second source, in the source format.
	// Src1 is needed if the state names it, and is ignored otherwise.
	Src, Src1 Surface

	// Solid, if not nil, is one source pixel that takes the place of Src.
	Solid []byte

	// Coverage mixes the result with the target. The zero value is full coverage.
	Coverage RectCoverage
}
