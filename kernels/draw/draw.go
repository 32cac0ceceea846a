// Package draw is a drop-in for [image/draw] that runs the common cases of
// [Over] on vector units. Change the import, and a program still compiles.
//
// [Draw] and [DrawMask] are fast when all of these hold:
//
//   - the op is Over and dst is an [*image.RGBA];
//   - src is an [*image.RGBA], an [*image.NRGBA] or an [*image.Uniform] of an
//     8-bit colour;
//   - mask is nil, an [*image.Alpha] or an [*image.Uniform].
//
// They round to nearest where image/draw truncates, so on valid premultiplied
// input a channel may differ by 1, or by 2 with a mask. Everything else goes to
// image/draw, and so does the method Over.Draw, since [Op] is an alias.
package draw

import (
	"image"
	"image/draw"
)

// Drawer contains the Draw method.
type Drawer = draw.Drawer

// Image is an [image.Image] with a Set method to change a single pixel.
type Image = draw.Image

// RGBA64Image is an [Image] that can also get and set pixels without allocating.
type RGBA64Image = draw.RGBA64Image

// Quantizer produces a palette for an image.
type Quantizer = draw.Quantizer

// Op is a Porter-Duff compositing operator.
type Op = draw.Op

const (
	// Over is "(src in mask) over dst".
	Over Op = draw.Over

	// Src is "src in mask".
	Src Op = draw.Src
)

// FloydSteinberg is a [Drawer] that is [Src] with Floyd-Steinberg error diffusion.
var FloydSteinberg Drawer = draw.FloydSteinberg

// Draw calls [DrawMask] with a nil mask.
func Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point, op Op) {
	DrawMask(dst, r, src, sp, nil, image.Point{}, op)
}

// DrawMask aligns r.Min in dst with sp in src and mp in mask, and replaces the
// rectangle r in dst with the result of a Porter-Duff composition. A nil mask is
// opaque.
func DrawMask(dst Image, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point, op Op) { //nolint:revive // image/draw sets the name
	if target, ok := dst.(*image.RGBA); !ok || op != Over || !over(target, r, src, sp, mask, mp) {
		draw.DrawMask(dst, r, src, sp, mask, mp, op)
	}
}
