package scene

import (
	"image"
	"math"
	"slices"

	"github.com/blendgen/blendgen/examples/internal/blend"
	"github.com/blendgen/blendgen/examples/internal/raster"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// text draws subpixel text beside grey text, and magnifies both.
func text() *image.RGBA {
	t, accent := raster.NewFrame(width, height, 1), vec.RGB(0x8892a6)
	for i, panel := range []struct{ top, bottom, heading, body uint32 }{
		{0xffffff, 0xf3ecdc, 0xb4281e, 0x14161c},
		{0x101a30, 0x1f3a56, 0xffcc55, 0xf2f6ff},
	} {
		y := i * height / 2
		gradient(t, image.Rect(0, y, width, y+height/2), vec.RGB(panel.top), vec.RGB(panel.bottom))
		write(t, image.Pt(20, y+42), style{28, panel.heading, true}, [...]string{"Subpixel text", "Any ink, any paper"}[i])
		for j, line := range [...][]string{
			{"The second source holds a coverage for each", "of a pixel's red, green and blue stripes."},
			{"SRC1_COLOR, INV_SRC1_COLOR mixes each", "channel apart, in a single pass."},
		}[i] {
			write(t, image.Pt(20, y+70+19*j), style{14, panel.body, true}, line)
		}
		for j, label := range [...]string{"One coverage", "Three coverages"} {
			at, lens := image.Pt(24, y+128+28*j), image.Pt(356, y+14+82*j)
			s := style{12, panel.body, j == 1}
			write(t, at, s, "William  –  "+label+" a pixel")
			magnify(t, image.Rect(at.X-2, at.Y-10, at.X+42, at.Y+2), lens, 6, accent)
		}
	}
	return t.Image()
}

// style is how text looks.
type style struct {
	size     int
	color    uint32 // 0xRRGGBB
	subpixel bool
}

// write draws a line of text whose baseline starts at a pixel of t.
// The first source is the ink, and the second is each channel's coverage.
func write(t *raster.Frame, at image.Point, s style, line string) {
	shape, left, baseline := stencil(line, s.size)
	n, ink, stripes := shape.Width/subpixels, vec.RGB(s.color).Array(), shape.Targets[0]
	inks, coverage := slices.Repeat(ink[:], n), make([]float32, 4*n)
	var m blend.Merger
	t.Begin(&m, desc(subpixelInk))
	for y := range shape.Height {
		covered := make([]int, 1+shape.Width+1) // samples in each stripe, with a margin
		for i := range shape.Width * shape.Samples {
			covered[1+i/shape.Samples] += int(stripes.Pix[y*stripes.Stride+4*i] / math.MaxUint8)
		}
		// A channel's coverage is the mean over a pixel's width, so that the three add up to
		// grey. It is centred on the channel's stripe, or on the pixel, and has 8 bits.
		for stripe := range shape.Width {
			x, channel, center := stripe/subpixels, stripe%subpixels, stripe
			if !s.subpixel {
				center = subpixels*x + 1
			}
			sum := covered[center] + covered[center+1] + covered[center+2]
			coverage[4*x+channel] = float32(sum*math.MaxUint8/(subpixels*shape.Samples)) / math.MaxUint8
		}
		m.PutSpan(at.X-left, at.Y-baseline+y, n, nil, inks, coverage)
	}
	m.Flush()
}
