package scene

import (
	"fmt"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/blendgen/blendgen/examples/internal/raster"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// subpixels is the number of stripes in a pixel: red, green and blue.
const subpixels = 3

var typeface = sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(goregular.TTF) })

// outline returns the contours of a line of text as polygons, in pixels from the
// start of its baseline, and the line's width.
func outline(line string, size int) (contours [][]vec.Point, advance int, err error) {
	face, err := typeface()
	if err != nil {
		return nil, 0, err
	}
	var pen fixed.Point26_6
	for _, r := range line {
		glyph, err := face.GlyphIndex(nil, r)
		if err != nil {
			return nil, 0, err
		}
		segments, err := face.LoadGlyph(nil, glyph, fixed.I(size), nil)
		if err != nil {
			return nil, 0, err
		}
		contours = append(contours, flatten(segments, pen)...)
		step, err := face.GlyphAdvance(nil, glyph, fixed.I(size), font.HintingNone)
		if err != nil {
			return nil, 0, err
		}
		pen.X += step
	}
	return contours, pen.X.Ceil(), nil
}

// flatten turns a TrueType glyph, whose curves are all quadratic, into polygons.
func flatten(segments sfnt.Segments, pen fixed.Point26_6) (contours [][]vec.Point) {
	const steps = 4
	for _, s := range segments {
		arg := func(i int) vec.Point {
			p := s.Args[i].Add(pen)
			return vec.Pt(float32(p.X), float32(p.Y)).Scale(1.0 / 64)
		}
		if s.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, nil)
		}
		points := &contours[len(contours)-1]
		if s.Op != sfnt.SegmentOpQuadTo {
			*points = append(*points, arg(0))
			continue
		}
		from := (*points)[len(*points)-1]
		for step := range steps {
			t := vec.Mul(float32(step+1), 1.0/steps)
			*points = append(*points, from.Lerp(arg(0), t).Lerp(arg(0).Lerp(arg(1), t), t))
		}
	}
	return contours
}

// stencil returns a frame with a pixel for each stripe, whose samples are white
// inside the text, and where the text's baseline starts, in whole pixels.
//
// Each contour is a fan of triangles that invert the target. A sample that they
// flip an odd number of times is inside.
func stencil(line string, size int) (t *raster.Frame, left, baseline int) {
	contours, advance, err := outline(line, size)
	if err != nil {
		panic(fmt.Errorf("scene: the built-in font: %w", err))
	}
	left, baseline = 2, size
	t = raster.NewFrame(subpixels*(advance+2*left), size*4/3, 16)
	p := raster.Pipeline{Frame: t, Blend: desc(flip), Shader: func(raster.Vertex) (out0, out1 vec.Color) { return white, out1 }}
	vertex := func(at vec.Point) raster.Vertex {
		return raster.Vertex{Pos: vec.Pt(vec.Mul(at.X+float32(left), subpixels), at.Y+float32(baseline))}
	}
	for _, points := range contours {
		for i := 2; i < len(points); i++ {
			p.Triangle(vertex(points[0]), vertex(points[i-1]), vertex(points[i]))
		}
	}
	return t, left, baseline
}
