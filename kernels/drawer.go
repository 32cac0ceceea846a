package kernels

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/picture"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/spec"
)

// Draw makes a Blender a [draw.Drawer]. It aligns r.Min in dst with sp in src,
// clips as [draw.Draw] does, and blends. src may overlap dst.
//
// A mode gets each colour with the form of alpha that it expects, whichever the
// source has. A state has no such form, and sees each colour as the source stores
// it: straight for [color.NRGBA], [color.NRGBA64] and [color.NYCbCrA], and
// premultiplied for all others. So an [image.NRGBA] wants a state such as
// StraightOver, and an [image.RGBA] one such as SourceOver.
//
// 16-bit channels are cut to their high byte. The types of package image are read
// on vector units. Any other source is first converted a pixel at a time, which
// is slow and may allocate.
//
// dst must be an [*image.NRGBA] if b is from [NewComposite] with StraightTarget set,
// and otherwise an [*image.RGBA]. Draw panics before any write if it is not, if the
// state has a second source, or unless both formats are [spec.RGBA8],
// [spec.RGBA8SRGB] or [spec.RGBA8Uint].
func (b *Blender) Draw(dst draw.Image, r image.Rectangle, src image.Image, sp image.Point) {
	target, premultiplied := dst.(*image.RGBA)
	nrgba, straight := dst.(*image.NRGBA)
	if straight {
		target = (*image.RGBA)(nrgba)
	}
	switch {
	case b.isZero():
		return
	case b.composite.StraightTarget && !straight:
		panic(fmt.Sprintf("%s: Draw needs an *image.NRGBA as dst, not %T, since the Composite has StraightTarget set", blenderName, dst))
	case !b.composite.StraightTarget && !premultiplied:
		panic(fmt.Sprintf("%s: Draw needs an *image.RGBA as dst, not %T: use Blend of package kernels/draw, "+
			"or for an *image.NRGBA a Blender from NewComposite with StraightTarget set", blenderName, dst))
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
	form := picture.Stored
	if b.isComposite {
		if form = picture.NarrowFormOf(src, straight); b.composite.StraightSource {
			form = picture.Straight
		} else if form == picture.Straight { // premultiplying in 8 bits would lose a faint colour
			b = b.fromStraight
		}
	}
	uniform, _ := src.(*image.Uniform)
	switch pixels, kind := picture.SurfaceOf(src); {
	case kind == layout.NRGBA || kind == layout.RGBA && form != picture.Straight:
		b.BlendRect(surface, r, RectInputs{Src: imageSurface("src", Surface{pixels.Pix, pixels.Stride, bounds})})
	case uniform != nil:
		var pixel [4]byte
		form.Of(uniform.C).Put(pixel[:])
		b.BlendRect(surface, r, RectInputs{Solid: pixel[:]})
	default:
		var j picture.Job
		j.Clip(r, r, src, image.Point{}.Sub(shift), nil, image.Point{})
		j.Target((*pipeline.Surface)(&surface), 4)
		j.Blend(&b.plan.Plan, form, &gopix.ToRGBA8, nil)
	}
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
