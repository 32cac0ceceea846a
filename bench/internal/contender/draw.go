package contender

import (
	"image"
	"image/color"
	"image/draw"
	"time"

	"github.com/blendgen/blendgen/bench/internal/scene"
)

// Draw runs image/draw, on the image types that have its fast paths. It treats
// the colour channels alike, so BGRA8 can pass for RGBA8.
func Draw(op draw.Op) scene.Binder {
	return func(s *scene.Scene) (scene.Runner, error) {
		bounds := image.Rect(0, 0, s.Width*s.Calls, s.Height)
		stride := 4 * bounds.Dx()
		dst := &image.RGBA{Pix: s.Dst, Stride: stride, Rect: bounds}

		var src, mask image.Image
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

		return scene.Runner{Pass: func() time.Duration {
			start := time.Now()
			for i := range s.Calls {
				r := image.Rect(i*s.Width, 0, (i+1)*s.Width, s.Height)
				draw.DrawMask(dst, r, src, r.Min, mask, r.Min, op)
			}
			return time.Since(start)
		}}, nil
	}
}
