package contender

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/blendgen/blendgen/bench/internal/scene"
)

// DrawFunc is the DrawMask of image/draw, or of a package that stands in for it.
type DrawFunc func(dst draw.Image, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point, op draw.Op)

// Draw makes each call of the scene with drawMask.
func Draw(drawMask DrawFunc, op draw.Op) scene.Binder {
	return func(s *scene.Scene) (scene.Runner, error) {
		dst, src, mask := images(s)
		return Whole(func() {
			for i := range s.Calls {
				r := s.Cell(i)
				drawMask(dst, r, src, r.Min, mask, r.Min, op)
			}
		})
	}
}

// images returns the scene as the image types that have image/draw's fast paths.
// Those treat the colour channels alike, so BGRA8 can pass for RGBA8.
func images(s *scene.Scene) (dst *image.RGBA, src, mask image.Image) {
	bounds := s.Bounds()
	stride := 4 * bounds.Dx()
	dst = &image.RGBA{Pix: s.Dst, Stride: stride, Rect: bounds}
	switch {
	case s.Solid():
		src = image.NewUniform(color.RGBA{s.Color[0], s.Color[1], s.Color[2], s.Color[3]})
	case s.Straight:
		src = &image.NRGBA{Pix: s.Src, Stride: stride, Rect: bounds}
	default:
		src = &image.RGBA{Pix: s.Src, Stride: stride, Rect: bounds}
	}
	if s.Masked {
		mask = &image.Alpha{Pix: s.Coverage, Stride: bounds.Dx(), Rect: bounds}
	}
	return dst, src, mask
}
