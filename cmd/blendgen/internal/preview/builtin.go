package preview

import (
	"image"
	"image/color"
)

// pictureSide is the size of a lone preview of the built-in pictures.
const pictureSide = 384

// The built-in pictures are drawn on a grid of this many units a side, in
// integers so that every machine gets the same pixels. Each has an opaque, a
// translucent and an empty part, and all nine pairs of those occur.
const units = 4000

// shape is a built-in picture, stretched to any size.
type shape struct {
	size  image.Point
	paint func(x, y int) color.NRGBA
}

func (s shape) ColorModel() color.Model { return color.NRGBAModel }
func (s shape) Bounds() image.Rectangle { return image.Rectangle{Max: s.size} }
func (s shape) At(x, y int) color.Color {
	return s.paint(scale(2*x+1, units, 2*s.size.X), scale(2*y+1, units, 2*s.size.Y))
}

// square is the target: blue to green from left to right, its lower part translucent.
func square(x, y int) color.NRGBA {
	c := mix(color.NRGBA{30, 80, 240, opaque}, color.NRGBA{40, 215, 170, opaque}, x-200, 2800)
	switch {
	case min(x, y) < 200 || max(x, y) >= 3000:
		c.A = 0
	case y >= 2200:
		c.A = opaque / 2
	}
	return c
}

// disc is the source: yellow to red from top to bottom, its right part translucent.
func disc(x, y int) color.NRGBA {
	const centre, radius, rim = 2400, 1400, 30
	c := mix(color.NRGBA{255, 205, 40, opaque}, color.NRGBA{235, 40, 70, opaque}, y-centre+radius, 2*radius)
	if x >= 2200 {
		c.A = opaque / 2
	}
	// Near the rim, r² − d² is about 2r times the distance from it.
	inside := radius*radius - (x-centre)*(x-centre) - (y-centre)*(y-centre)
	c.A = ramp(0, c.A, inside, 2*radius*rim)
	return c
}

func mix(a, b color.NRGBA, at, length int) color.NRGBA {
	return color.NRGBA{ramp(a.R, b.R, at, length), ramp(a.G, b.G, at, length), ramp(a.B, b.B, at, length), ramp(a.A, b.A, at, length)}
}

// ramp goes from a at 0 to b at length, and is flat beyond them.
func ramp(a, b byte, at, length int) byte {
	at = min(max(at, 0), length)
	return byte((int(a)*(length-at) + int(b)*at) / length)
}
