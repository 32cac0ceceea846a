package scene

import (
	"image"

	"github.com/blendgen/blendgen/examples/internal/blend"
	"github.com/blendgen/blendgen/examples/internal/raster"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// transparency draws three woven rings. Each lies over a second and under the
// third, so no order of the rings is right.
func transparency() *image.RGBA {
	return sideBySide(
		[2]*raster.Frame{inOrder(rings()), orderIndependent(rings())},
		[2]string{"Over: the last ring drawn is always on top", "Two float targets: the nearest is on top"})
}

// rings returns Borromean rings as strips of quads, with depths in [0,1].
func rings() (quads [][4]raster.Vertex) {
	const segments, radius, halfWidth = 72, 80, 20
	for i, hex := range []uint32{0xf01848, 0xffc000, 0x0878f0} {
		outward := float32(i)/3 - 0.25
		center := vec.Pt(width/4, 178).Add(vec.Polar(46, outward))
		vertex := func(segment int, side float32) raster.Vertex {
			turns := float32(segment%segments) / segments
			return raster.Vertex{
				Pos:   center.Add(vec.Polar(radius+vec.Mul(side, halfWidth), outward+turns)),
				Depth: 0.5 + vec.Mul(0.4, vec.Sin(vec.Mul(3, turns))),
				UV:    vec.Pt(side, turns),
				Color: vec.RGB(hex),
			}
		}
		for j := range segments {
			quads = append(quads, [4]raster.Vertex{vertex(j, -1), vertex(j, 1), vertex(j+1, 1), vertex(j+1, -1)})
		}
	}
	return quads
}

// glass returns a ring's colour in straight alpha, with a gleam and darker rims.
func glass(in raster.Vertex) vec.Color {
	rim, gleam := vec.Saturate((vec.Abs(in.UV.X)-0.88)*20), vec.Saturate(1-vec.Mul(vec.Abs(in.UV.X-0.35), 2.5))
	return in.Color.Lerp(white, vec.Mul(gleam, 0.3)).Lerp(vec.RGB(0), vec.Mul(rim, 0.35)).WithAlpha(vec.Lerp(0.7, 0.9, rim))
}

func checkerboard() *raster.Frame {
	const side = 20
	t := raster.NewFrame(width/2, height, 4)
	t.Fill(t.Bounds(), vec.RGB(0xfafbfd))
	for y := 0; y < t.Height; y += side {
		for x := y % (2 * side); x < t.Width; x += 2 * side {
			t.Fill(image.Rect(x, y, x+side, y+side), vec.RGB(0xd9dee8))
		}
	}
	return t
}

func inOrder(quads [][4]raster.Vertex) *raster.Frame {
	t := checkerboard()
	p := raster.Pipeline{Frame: t, Blend: desc(straightOver)}
	p.Shader = func(in raster.Vertex) (out0, out1 vec.Color) { return glass(in), out1 }
	for _, quad := range quads {
		p.Quad(quad)
	}
	return t.Resolved()
}

// orderIndependent is weighted blended transparency. One target sums colours,
// the nearer with more weight, and the other multiplies what each layer lets
// through. Neither a sum nor a product depends on the order, rounding aside.
func orderIndependent(quads [][4]raster.Vertex) *raster.Frame {
	t := checkerboard()
	row := t.Width * t.Samples
	sum, revealage, layers := make([]float32, 4*row*t.Height), make([]float32, row*t.Height), *t
	layers.Targets = []blend.MergerTarget{
		{Format: blend.MergerRGBA32F, Pix: blend.MergerBytes(sum), Stride: 16 * row},
		{Format: blend.MergerR32F, Pix: blend.MergerBytes(revealage), Stride: 4 * row},
	}
	layers.Clear(1, white.Array())

	p := raster.Pipeline{Frame: &layers, Blend: desc(accumulate, reveal)}
	p.Shader = func(in raster.Vertex) (out0, out1 vec.Color) {
		c, near := glass(in), 2-in.Depth
		return c.WithAlpha(1).Scale(c.A * near * near * near), vec.Color{R: c.A}
	}
	for _, quad := range quads {
		p.Quad(quad)
	}

	// The mean colour goes over the background, as opaque as all layers together. Each sample has its own.
	var m blend.Merger
	t.Begin(&m, desc(straightOver))
	for i, revealed := range revealage {
		c := sum[4*i:]
		weight := max(c[3], 1e-6)
		m.PutSamples(i%row/t.Samples, i/row, 1<<(i%t.Samples), [4]float32{c[0] / weight, c[1] / weight, c[2] / weight, 1 - revealed})
	}
	m.Flush()
	return t.Resolved()
}
