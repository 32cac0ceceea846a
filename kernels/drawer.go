package kernels

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/blendgen/blendgen/kernels/internal/rect"
	"github.com/blendgen/blendgen/spec"
)

// Draw makes a Blender a [draw.Drawer]. It aligns r.Min in dst with sp in src,
// clips as [draw.Draw] does, and blends. src may overlap dst.
//
// The state sees each colour as the source stores it: straight for
// [color.NRGBA], [color.NRGBA64] and [color.NYCbCrA], and premultiplied for all
// others, with 16-bit channels cut to their high byte. So an [image.NRGBA] wants
// a state such as StraightOver, and an [image.RGBA] one such as SourceOver.
// Those two and [image.Uniform] are read in place. Any other source is first
// converted a pixel at a time, which is slow and may allocate.
//
// Draw panics before any write unless dst is an [*image.RGBA], the state has no
// second source, and both formats are [spec.RGBA8], [spec.RGBA8SRGB] or
// [spec.RGBA8Uint].
func (b *Blender) Draw(dst draw.Image, r image.Rectangle, src image.Image, sp image.Point) {
	target, ok := dst.(*image.RGBA)
	switch {
	case !ok:
		panic(fmt.Sprintf("%s: Draw needs an *image.RGBA as dst, not %T: use BlendRect", blenderName, dst))
	case !holdsImage(b.target) || !holdsImage(b.source):
		panic(fmt.Sprintf("%s: Draw needs R8G8B8A8 formats that are not SNORM, not %v from %v: use BlendRect", blenderName, b.target, b.source))
	case b.needsSrc1:
		panic(blenderName + ": the state reads a second source, which Draw lacks: use BlendRect")
	}

	shift := r.Min.Sub(sp)
	bounds := src.Bounds().Add(shift)
	surface := imageSurface("dst", Surface(*target))
	if r = surface.clip(r, "dst", 4).Intersect(bounds); r.Empty() {
		return
	}
	var in RectInputs
	switch src := src.(type) {
	case *image.RGBA:
		in.Src = imageSurface("src", Surface{src.Pix, src.Stride, bounds})
	case *image.NRGBA:
		in.Src = imageSurface("src", Surface{src.Pix, src.Stride, bounds})
	case *image.Uniform:
		pixel := storedColor(src.C)
		in.Solid = pixel[:]
	default:
		// All of it before any write, since src may be a view of dst.
		buffer := rect.Borrow(4 * r.Dx() * r.Dy())
		defer buffer.Release()
		readImage(buffer.Pix, src, r.Sub(shift))
		in.Src = Surface{buffer.Pix, 4 * r.Dx(), r}
	}
	b.BlendRect(surface, r, in)
}

// holdsImage reports whether the bytes of an image.RGBA make sense in format f.
func holdsImage(f spec.Format) bool {
	return f == spec.RGBA8 || f == spec.RGBA8SRGB || f == spec.RGBA8Uint
}

// imageSurface returns s, which has the fields of an image. The Pix of an image
// starts at its top row, so a negative stride cannot mean what it does in s.
func imageSurface(name string, s Surface) Surface {
	if s.Stride < 0 {
		panic(blenderName + ": " + name + ": an image cannot have a negative stride: use BlendRect")
	}
	return s
}

// readImage fills pix with the stored colours of the rectangle r of src.
func readImage(pix []byte, src image.Image, r image.Rectangle) {
	at := func(x, y int) [4]byte { return storedColor(src.At(x, y)) }
	if wide, ok := src.(image.RGBA64Image); ok && premultiplies(src.ColorModel()) {
		// Unlike At, this does not allocate.
		at = func(x, y int) [4]byte { return highBytes(wide.RGBA64At(x, y).RGBA()) }
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			*(*[4]byte)(pix), pix = at(x, y), pix[4:]
		}
	}
}

// premultiplies reports whether m is known to have no straight colours.
func premultiplies(m color.Model) bool {
	switch m {
	case color.RGBAModel, color.RGBA64Model, color.AlphaModel, color.Alpha16Model,
		color.GrayModel, color.Gray16Model, color.YCbCrModel, color.CMYKModel:
		return true
	}
	return false
}

func storedColor(c color.Color) [4]byte {
	switch c := c.(type) {
	case color.NRGBA:
		return [4]byte{c.R, c.G, c.B, c.A}
	case color.NRGBA64:
		return highBytes(uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A))
	case color.NYCbCrA:
		r, g, b, _ := c.YCbCr.RGBA()
		return highBytes(r, g, b, uint32(c.A)<<8)
	}
	return highBytes(c.RGBA())
}

func highBytes(r, g, b, a uint32) [4]byte {
	return [4]byte{byte(r >> 8), byte(g >> 8), byte(b >> 8), byte(a >> 8)}
}
