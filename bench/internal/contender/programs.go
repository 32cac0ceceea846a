package contender

import (
	"bytes"
	"errors"
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/kernels/compat/draw"
	compatfont "github.com/blendgen/blendgen/kernels/compat/font"
)

// Twins returns a pass of blendgen's, and the same pass in the library that it stands in for.
type Twins func(s *scene.Scene) (ours, theirs func())

// Ours binds blendgen's pass. It fails unless both leave the same bytes.
func (t Twins) Ours(s *scene.Scene) (scene.Runner, error) {
	ours, theirs := t(s)
	s.Restore()
	theirs()
	want := bytes.Clone(s.Dst)
	s.Restore()
	if ours(); !bytes.Equal(s.Dst, want) {
		return scene.Runner{}, errors.New("wrong result: the bytes are not those of the library that it stands in for")
	}
	return Whole(ours)
}

// Unchecked binds blendgen's pass, where it does another job than the library's.
func (t Twins) Unchecked(s *scene.Scene) (scene.Runner, error) {
	ours, _ := t(s)
	return Whole(ours)
}

// Theirs binds the other library's pass.
func (t Twins) Theirs(s *scene.Scene) (scene.Runner, error) {
	_, theirs := t(s)
	return Whole(theirs)
}

// Triangles paints the spans of random triangles in a scene's colour, beside freetype's
// painter. They are filled if the stroke's width is 0. Rasterising is not timed.
func Triangles(stroke fixed.Int26_6) Twins {
	return func(s *scene.Scene) (ours, theirs func()) {
		dst, src, _ := images(s)
		batches := triangleSpans(s.Width, s.Height, stroke)
		pass := func(p painter) func() {
			p.SetColor(src.At(0, 0))
			return func() {
				for _, spans := range batches {
					p.Paint(spans, false)
				}
			}
		}
		return pass(draw.NewRGBAPainter[raster.Span](dst)), pass(raster.NewRGBAPainter(dst))
	}
}

type painter interface {
	raster.Painter
	SetColor(color.Color)
}

// triangleSpans returns the batches in which freetype's rasteriser hands the spans over.
func triangleSpans(width, height int, stroke fixed.Int26_6) (batches [][]raster.Span) {
	const triangles = 40
	rng := rand.New(rand.NewPCG(1, 0))
	corner := func() fixed.Point26_6 {
		return fixed.Point26_6{X: fixed.Int26_6(rng.IntN(64 * width)), Y: fixed.Int26_6(rng.IntN(64 * height))}
	}
	r := raster.NewRasterizer(width, height)
	r.UseNonZeroWinding = true
	for range triangles {
		var path raster.Path
		first := corner()
		path.Start(first)
		path.Add1(corner())
		path.Add1(corner())
		path.Add1(first)
		if r.Clear(); stroke == 0 {
			r.AddPath(path)
		} else {
			r.AddStroke(path, stroke, nil, nil)
		}
		r.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) { batches = append(batches, slices.Clone(spans)) }))
	}
	return batches
}

const sentence = "The quick brown fox jumps over the lazy dog, 1234567890 times. "

// LineSize returns the size of the line of text, with a call for each character.
func LineSize(face *basicfont.Face) scene.Size {
	return scene.Size{Width: face.Advance, Height: face.Height, Calls: len(sentence)}
}

// Line draws a line of text in a scene's colour, beside the Drawer of x/image/font.
func Line(face font.Face) Twins {
	return func(s *scene.Scene) (ours, theirs func()) {
		dst, src, _ := images(s)
		start := font.Drawer{Dst: dst, Src: src, Face: face, Dot: fixed.Point26_6{Y: face.Metrics().Ascent}}
		ours = func() {
			d := compatfont.Drawer(start)
			d.DrawString(sentence)
		}
		theirs = func() {
			d := start
			d.DrawString(sentence)
		}
		return ours, theirs
	}
}
