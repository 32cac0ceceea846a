package kernels

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/cover"
)

// Coverage says how much of each pixel is covered: 0 leaves the pixel's bits
// alone, 255 writes the blended result, and values between mix the two. On a
// UINT or SINT target any value above 0 writes.
type Coverage struct {
	row  []byte
	form cover.Form
}

// RectCoverage is [Coverage] for a rectangle.
type RectCoverage struct {
	mask Surface
	form cover.Form
}

// Mask returns the coverage that has a byte for each pixel.
func Mask(row []byte) Coverage { return Coverage{row, cover.Form{Step: abi.Rows}} }

// Bits returns the coverage that has a bit for each pixel. Pixel i is fully covered
// if bit i%64 of words[i/64] is set, and is left alone otherwise.
func Bits(words []uint64) Coverage {
	row := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
	return Coverage{row, cover.Form{Step: abi.Rows, Bits: true}}
}

// Opacity returns the coverage that is c for every pixel.
func Opacity(c byte) Coverage { return Coverage{}.WithOpacity(c) }

// RectMask returns the coverage that has a byte for each pixel. Nothing outside
// mask.Rect is covered.
func RectMask(mask Surface) RectCoverage { return RectCoverage{mask, cover.Form{Step: abi.Rows}} }

// RectOpacity returns the coverage that is c for every pixel.
func RectOpacity(c byte) RectCoverage { return RectCoverage{}.WithOpacity(c) }

// WithOpacity returns the coverage that is c·o/255, rounded to nearest. That gives
// a layer both a mask and an opacity in one pass. Several opacities are multiplied
// with each other first, and then with the mask.
func (c Coverage) WithOpacity(o byte) Coverage { return Coverage{c.row, c.form.Times(o)} }

// WithOpacity is [Coverage.WithOpacity] for a rectangle.
func (c RectCoverage) WithOpacity(o byte) RectCoverage { return RectCoverage{c.mask, c.form.Times(o)} }

// address returns that of the mask, or of the opacity if there is none.
func (c *Coverage) address() unsafe.Pointer {
	if c.form.Step == abi.Rows {
		return address(c.row)
	}
	return unsafe.Pointer(&c.form.Opacity)
}

// check panics unless c suits the n pixels of dst.
func (c *Coverage) check(dst []byte, n int) {
	switch bytes := (n + 63) / 64 * 8; {
	case c.form.Step != abi.Rows:
	case !c.form.Bits:
		fit("coverage", dst, c.row, n, 1)
	case len(c.row) < bytes:
		panic(support.Refusal(blenderName, "coverage", 8*len(c.row), n))
	case !plainly(dst, c.row, bytes):
		panic(blenderName + ": the bits of coverage overlap dst: pass separate ones")
	}
}
