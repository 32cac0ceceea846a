// Package scene draws the example pictures. Each scene has a file of its own.
package scene

import (
	"image"
	"image/draw"
	"math/rand/v2"

	"github.com/blendgen/blendgen/examples/internal/blend"
	"github.com/blendgen/blendgen/examples/internal/raster"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// The size of every picture.
const (
	width  = 640
	height = 360
)

// Scene is a picture and the function that draws it.
type Scene struct {
	Name   string
	Render func() *image.RGBA
}

// All returns the scenes.
func All() []Scene {
	return []Scene{{"sprites", sprites}, {"text", text}, {"transparency", transparency}, {"foliage", foliage}}
}

var white = vec.RGB(0xffffff)

// dice gives the same numbers for a seed on every machine.
type dice struct{ *rand.PCG }

func newDice(seed uint64) dice { return dice{rand.NewPCG(seed, 0)} }

func (d dice) between(low, high float32) float32 {
	return vec.Lerp(low, high, float32(d.Uint64()>>40)/(1<<24))
}

// sprite returns a rectangle around center, rotated by some turns, whose UV
// spans [0,1]².
func sprite(center, size vec.Point, turns float32, c vec.Color) (quad [4]raster.Vertex) {
	for i, uv := range [...]vec.Point{vec.Pt(0, 0), vec.Pt(1, 0), vec.Pt(1, 1), vec.Pt(0, 1)} {
		corner := vec.Pt(vec.Mul(uv.X-0.5, size.X), vec.Mul(uv.Y-0.5, size.Y))
		if turns != 0 {
			corner = corner.Rotate(turns)
		}
		quad[i] = raster.Vertex{Pos: center.Add(corner), UV: uv, Color: c}
	}
	return quad
}

// centered maps [0,1]² to [−1,1]².
func centered(uv vec.Point) vec.Point { return uv.Scale(2).Sub(vec.Pt(1, 1)) }

func vertexColor(in raster.Vertex) (out0, out1 vec.Color) { return in.Color, vec.Color{} }

// gradient fills r with a gradient from top to bottom.
func gradient(t *raster.Frame, r image.Rectangle, top, bottom vec.Color) {
	corner := func(x, y int, c vec.Color) raster.Vertex {
		return raster.Vertex{Pos: vec.Pt(float32(x), float32(y)), Color: c}
	}
	p := raster.Pipeline{Frame: t, Shader: vertexColor, Blend: blend.OpaqueDesc()}
	p.Quad([4]raster.Vertex{corner(r.Min.X, r.Min.Y, top), corner(r.Max.X, r.Min.Y, top), corner(r.Max.X, r.Max.Y, bottom), corner(r.Min.X, r.Max.Y, bottom)})
}

// frame draws a line of one pixel around r.
func frame(t *raster.Frame, r image.Rectangle, c vec.Color) {
	outer := r.Inset(-1)
	t.Fill(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, r.Min.Y), c)
	t.Fill(image.Rect(outer.Min.X, r.Max.Y, outer.Max.X, outer.Max.Y), c)
	t.Fill(image.Rect(outer.Min.X, r.Min.Y, r.Min.X, r.Max.Y), c)
	t.Fill(image.Rect(r.Max.X, r.Min.Y, outer.Max.X, r.Max.Y), c)
}

// magnify draws the pixels of from at a whole zoom with their corner at to, and
// frames both.
func magnify(t *raster.Frame, from image.Rectangle, to image.Point, zoom int, border vec.Color) {
	img, lens := t.Image(), image.Rectangle{to, to.Add(from.Size().Mul(zoom))}
	for y := range lens.Dy() {
		for x := range lens.Dx() {
			img.SetRGBA(to.X+x, to.Y+y, img.RGBAAt(from.Min.X+x/zoom, from.Min.Y+y/zoom))
		}
	}
	frame(t, from, border)
	frame(t, lens, border)
}

// sideBySide puts two captioned pictures of half the width into one.
func sideBySide(pictures [2]*raster.Frame, captions [2]string) *image.RGBA {
	t, ink := raster.NewFrame(width, height, 1), vec.RGB(0x10141c)
	for i, picture := range pictures {
		draw.Draw(t.Image(), picture.Bounds().Add(image.Pt(i*width/2, 0)), picture.Image(), image.Point{}, draw.Src)
	}
	t.Fill(image.Rect(0, height-28, width, height), ink)
	t.Fill(image.Rect(width/2-1, 0, width/2+1, height), ink)
	for i, caption := range captions {
		write(t, image.Pt(i*width/2+12, height-9), style{size: 14, color: 0xe8ecf4}, caption)
	}
	return t.Image()
}
