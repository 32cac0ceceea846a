package contender

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/internal/imagetest"
	kernelsdraw "github.com/blendgen/blendgen/kernels/draw"
)

// Images is a call on the types of package image, by their names in package
// imagetest. "Opaque" is a Uniform without transparency, "Faded" an Alpha at an opacity,
// "Foreign" a type that only its methods reveal, and "Glyphs" the masks of a line of text.
type Images struct {
	Target, Source, Mask string // the mask may be empty
	Op                   draw.Op
}

// Twins makes each call of a scene with drawMask and with image/draw, on random inputs
// of its own. The scene's pixels must be no smaller than the target's.
func (c Images) Twins(drawMask DrawFunc) Twins {
	return func(s *scene.Scene) (ours, theirs func()) {
		dst := imagetest.Named(c.Target).New(s.Bounds(), func(n int) []byte { return s.Dst[:n] }).(draw.Image)
		src, mask := randomImage(c.Source, s.Bounds(), 1), randomImage(c.Mask, s.Bounds(), 2)
		pass := func(drawMask DrawFunc) func() {
			if c.Mask == "Glyphs" {
				return func() { drawText(drawMask, dst, src) }
			}
			return func() {
				for i := range s.Calls {
					r := s.Cell(i)
					drawMask(dst, r, src, r.Min, mask, r.Min, c.Op)
				}
			}
		}
		return pass(drawMask), pass(draw.DrawMask)
	}
}

// drawText does as a font.Drawer does: it looks up each glyph, and passes the font's own mask on.
func drawText(drawMask DrawFunc, dst draw.Image, src image.Image) {
	face := basicfont.Face7x13
	for i, letter := range sentence {
		r, mask, mp, _, _ := face.Glyph(fixed.P(i*face.Advance, face.Ascent), letter)
		drawMask(dst, r, src, image.Point{}, mask, mp, draw.Over)
	}
}

func randomImage(kind string, r image.Rectangle, seed uint64) image.Image {
	switch kind {
	case "", "Glyphs":
		return nil
	case "Uniform":
		return image.NewUniform(color.RGBA{40, 80, 120, 160})
	case "Opaque":
		return image.NewUniform(color.RGBA{40, 80, 120, 255})
	case "Faded":
		return kernelsdraw.Faded(randomImage("Alpha", r, seed), 100)
	case "Foreign":
		return imagetest.Foreign{Image: randomImage("RGBA", r, seed)}
	}
	img := imagetest.Named(kind).New(r, imagetest.Noise(rand.New(rand.NewPCG(seed, 0))))
	switch img := img.(type) {
	case *image.RGBA: // well-formed
		for i, channel := range img.Pix {
			img.Pix[i] = byte(int(channel) * int(img.Pix[i|3]) / 255)
		}
	case *image.Paletted: // of one type, as in a GIF
		for i, c := range img.Palette {
			img.Palette[i] = color.RGBAModel.Convert(c)
		}
	case *image.YCbCr: // inside the gamut, as in a photo; noise would make image/draw mispredict its clamps
		for i, y := range img.Y {
			img.Y[i] = 64 + y/2
		}
		for i := range img.Cb {
			img.Cb[i], img.Cr[i] = 96+img.Cb[i]/4, 96+img.Cr[i]/4
		}
	}
	return img
}
