// Command layers flattens a stack of layers, each with a mode, a mask and an opacity, with a
// pass-through group and a clipping group. It runs in the folder of the examples, whose pictures it uses.
//
//	go run ./layers pictures/layers.png
package main

import (
	"image"
	"image/color"

	"github.com/blendgen/blendgen/examples/internal/imagefile"
	"github.com/blendgen/blendgen/kernels/draw"
	"github.com/blendgen/blendgen/spec"
)

// layer is an image of any type, or a pass-through group. Its mask, which may be nil, moves with it.
type layer struct {
	image, mask image.Image
	group       []layer
	at          image.Point // 0,0 for a group
	mode        spec.Mode
	opacity     uint8
}

// copyOf returns the part r of img, which is transparent beyond img's bounds. A blend stops at
// those, so a layer needs this to clear what lies outside it, as CSS's destination-in does.
func copyOf(img image.Image, r image.Rectangle) *image.NRGBA {
	canvas := image.NewNRGBA(r)
	draw.Draw(canvas, r, img, r.Min, draw.Src)
	return canvas
}

// flatten blends the layers onto a canvas, the lowest first.
func flatten(canvas *image.NRGBA, layers ...layer) *image.NRGBA {
	r := canvas.Rect
	for _, l := range layers {
		from := r.Min.Sub(l.at)
		if l.group != nil { // it blends with what is below, and its opacity mixes that result in
			l.image, l.mode = flatten(copyOf(canvas, r), l.group...), spec.ModeCopy
		}
		draw.BlendMask(canvas, r, l.image, from, draw.Faded(l.mask, l.opacity), from, l.mode)
	}
	return canvas
}

// clip returns a clipping group: base, with layers in any mode that show only where it does.
// They are blended onto its colours as if those were opaque, and the result gets its shape.
func clip(base image.Image, above ...layer) *image.NRGBA {
	canvas := copyOf(base, base.Bounds())
	for i := 3; i < len(canvas.Pix); i += 4 {
		canvas.Pix[i] = 255
	}
	return flatten(flatten(canvas, above...), layer{image: base, mode: spec.ModeDestinationIn, opacity: 255})
}

// whiteOutside extends a mask to r with full coverage, as a PSD's may ask.
func whiteOutside(mask image.Image, r image.Rectangle) *image.Alpha {
	whole := image.NewAlpha(r)
	draw.Draw(whole, r, image.Opaque, r.Min, draw.Src)
	draw.Draw(whole, mask.Bounds(), image.Transparent, r.Min, draw.Src)
	draw.BlendMask(whole, r, image.Opaque, r.Min, mask, r.Min, spec.ModeSourceOver)
	return whole
}

// spot returns a mask that is opaque at the distance inner from a point, and fades to clear at outer.
func spot(r image.Rectangle, center image.Point, inner, outer int) *image.Alpha {
	mask := image.NewAlpha(r)
	for i := range mask.Pix {
		d := image.Pt(i%r.Dx(), i/r.Dx()).Add(r.Min).Sub(center)
		mask.Pix[i] = uint8(min(max(255*(outer*outer-d.X*d.X-d.Y*d.Y)/(outer*outer-inner*inner), 0), 255))
	}
	return mask
}

func picture() (*image.NRGBA, error) {
	images, err := imagefile.Read("pictures/sprites.png", "watermark/mark.png")
	if err != nil {
		return nil, err
	}
	camp, mark, r := images[0], images[1], images[0].Bounds()
	gold := layer{image: image.NewUniform(color.NRGBA{R: 255, G: 170, B: 40, A: 255}), mask: spot(mark.Bounds(), mark.Bounds().Max, 60, 130), mode: spec.ModeMultiply, opacity: 255}
	lights := []layer{
		{image: image.NewUniform(color.NRGBA{R: 255, G: 190, B: 90, A: 255}), mask: spot(r, image.Pt(272, 300), 0, 190), mode: spec.ModeColorDodge, opacity: 130},
		{image: image.NewUniform(color.NRGBA{R: 255, G: 60, B: 160, A: 255}), mask: spot(r, image.Pt(640, 0), 120, 380), mode: spec.ModeHue, opacity: 255},
	}
	hole := spot(image.Rect(232, 260, 312, 340), image.Pt(272, 300), 40, 10) // the fire is bright enough
	return flatten(image.NewNRGBA(r),
		layer{image: camp, mode: spec.ModeSourceOver, opacity: 255},
		layer{group: lights, mask: whiteOutside(hole, r), opacity: 220},
		layer{image: clip(mark, gold), at: image.Pt(100, 130), mode: spec.ModeScreen, opacity: 230},
		layer{image: copyOf(spot(r.Inset(8), image.Pt(320, 180), 290, 360), r), mode: spec.ModeDestinationIn, opacity: 255},
	), nil
}

func main() { imagefile.Main("layers", picture) }
