// Package rect cuts a rectangle of pixels into rows for the kernels, in an order
// that gives the result of blending from a copy where inputs overlap the target.
//
// Callbacks get coordinates, never slices: what an indirect call is given
// escapes, and the caller's buffers must be able to stay on the stack.
package rect

import (
	"fmt"
	"image"
	"math"
	"math/bits"
	"unsafe"
)

// Surface has the fields of [image.RGBA], for pixels of any size. With a
// negative Stride, Pix starts at the bottom row.
type Surface struct {
	Pix    []byte
	Stride int
	Rect   image.Rectangle
}

// Check returns an error unless Pix holds every pixel, each of size bytes, in
// rows that are apart.
func (s *Surface) Check(size int) error {
	if s.Rect.Empty() {
		return nil
	}
	width, height, stride := uint(s.Rect.Dx()), uint(s.Rect.Dy()), uint(s.Stride)
	if s.Stride < 0 {
		stride = -stride
	}
	rowHigh, row := bits.Mul(width, uint(size))
	lastHigh, last := bits.Mul(height-1, stride)
	switch {
	case rowHigh != 0 || lastHigh != 0 || row > math.MaxInt || last > math.MaxInt-row:
		return fmt.Errorf("the size of %v with stride %d overflows an int", s.Rect, s.Stride)
	case stride < row:
		return fmt.Errorf("stride %d is smaller than a row of %d bytes", s.Stride, row)
	case uint(len(s.Pix)) < last+row:
		return fmt.Errorf("len(Pix) is too short: it is %d, and %v with stride %d needs %d", len(s.Pix), s.Rect, s.Stride, last+row)
	}
	return nil
}

// Plane returns the pixels from p rightwards and down. s must pass Check, and
// hold p.
func (s *Surface) Plane(p image.Point, size int) Plane {
	y := p.Y - s.Rect.Min.Y
	if s.Stride < 0 {
		y -= s.Rect.Dy() - 1
	}
	return Plane{s.Pix, y*s.Stride + (p.X-s.Rect.Min.X)*size, s.Stride, size}
}

// Plane is the memory of one operand of a [Job]. The zero value is an input
// that is not there, and its rows are empty.
type Plane struct {
	pix    []byte
	origin int // the index of pixel (0, 0)
	stride int
	size   int // of a pixel
}

func (p *Plane) index(x, y int) int { return p.origin + y*p.stride + x*p.size }

func (p *Plane) row(x, y, n int) []byte { return p.pix[p.index(x, y):][:n*p.size] }

// extent returns the index of the first byte of a rectangle at the origin, and
// the distance from there to its end.
func (p *Plane) extent(width, height int) (first, length int) {
	last := (height - 1) * p.stride
	return p.origin + min(last, 0), max(last, -last) + width*p.size
}

// distance returns how far a lies after b in memory. It takes both addresses at
// once, since a stack may move at any call.
func distance(a, b *byte) int {
	return int(uintptr(unsafe.Pointer(a)) - uintptr(unsafe.Pointer(b)))
}
