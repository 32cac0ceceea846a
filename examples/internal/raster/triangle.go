// Package raster is a small multisampling triangle rasteriser. It finds the
// covered samples and runs a shader, and leaves all blending to generated code.
package raster

import (
	"image"

	"github.com/blendgen/blendgen/examples/internal/blend"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// Vertex is a corner of a triangle or, interpolated, a shader's input.
type Vertex struct {
	Pos   vec.Point // in pixels
	Depth float32   // the lower, the nearer
	UV    vec.Point
	Color vec.Color
}

// Shader returns the two outputs of a pixel.
type Shader func(Vertex) (out0, out1 vec.Color)

// Pipeline draws triangles.
type Pipeline struct {
	Frame  *Frame
	Blend  blend.MergerDesc
	Shader Shader

	// Depth is nil, or has a float for each sample. Samples that are no nearer are
	// dropped, and those that are written take the triangle's depth.
	Depth []float32

	merger blend.Merger // serves every draw
}

// Vertices snap to a grid of 256 steps a pixel, so that edge tests are exact.
const grid = 256

// patterns holds Direct3D's standard sample positions, in sixteenths of a pixel
// from its centre.
var patterns = map[int][]image.Point{
	1: {{0, 0}},
	4: {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}},
	16: {
		{1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
		{-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
	},
}

func snap(p vec.Point) image.Point {
	return image.Pt(int(vec.Floor(vec.Mul(p.X, grid)+0.5)), int(vec.Floor(vec.Mul(p.Y, grid)+0.5)))
}

// edge runs clockwise around a triangle.
type edge struct{ from, step image.Point }

// area returns twice the area between e and p, which is positive on the inside.
func (e edge) area(p image.Point) int64 {
	return int64(e.step.X)*int64(p.Y-e.from.Y) - int64(e.step.Y)*int64(p.X-e.from.X)
}

// admits applies the top-left rule: of two triangles that share an edge, just
// one gets a sample that lies on it.
func (e edge) admits(p image.Point) bool {
	area := e.area(p)
	return area > 0 || area == 0 && (e.step.Y < 0 || e.step.Y == 0 && e.step.X > 0)
}

// Triangle draws a triangle of either winding.
func (p *Pipeline) Triangle(a, b, c Vertex) {
	pa, pb, pc := snap(a.Pos), snap(b.Pos), snap(c.Pos)
	area := edge{pa, pb.Sub(pa)}.area(pc)
	if area == 0 {
		return
	}
	if area < 0 {
		b, c, pb, pc, area = c, b, pc, pb, -area
	}
	ab, bc, ca := edge{pa, pb.Sub(pa)}, edge{pb, pc.Sub(pb)}, edge{pc, pa.Sub(pc)}
	box := image.Rect(min(pa.X, pb.X, pc.X), min(pa.Y, pb.Y, pc.Y), max(pa.X, pb.X, pc.X)+grid, max(pa.Y, pb.Y, pc.Y)+grid)
	box = image.Rectangle{box.Min.Div(grid), box.Max.Div(grid)}.Intersect(p.Frame.Bounds())
	pattern := patterns[p.Frame.Samples]

	p.Frame.Begin(&p.merger, p.Blend)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			center := image.Pt(x*grid+grid/2, y*grid+grid/2)
			var mask uint16
			for sample, offset := range pattern {
				if at := center.Add(offset.Mul(grid / 16)); ab.admits(at) && bc.admits(at) && ca.admits(at) {
					mask |= 1 << sample
				}
			}
			if mask == 0 {
				continue
			}
			weight := func(e edge) float32 { return float32(float64(e.area(center)) / float64(area)) }
			p.shade(x, y, mask, interpolate(a, b, c, weight(ca), weight(ab)))
		}
	}
	p.merger.Flush()
}

// Quad draws the two triangles between four corners, taken in order.
func (p *Pipeline) Quad(q [4]Vertex) {
	p.Triangle(q[0], q[1], q[2])
	p.Triangle(q[0], q[2], q[3])
}

// interpolate returns the vertex that has the weights u of b and v of c.
func interpolate(a, b, c Vertex, u, v float32) Vertex {
	point := func(a, b, c vec.Point) vec.Point { return a.Lerp(b, u).Add(c.Sub(a).Scale(v)) }
	return Vertex{
		Pos:   point(a.Pos, b.Pos, c.Pos),
		Depth: vec.Lerp(a.Depth, b.Depth, u) + vec.Mul(c.Depth-a.Depth, v),
		UV:    point(a.UV, b.UV, c.UV),
		Color: a.Color.Scale(1 - u - v).Add(b.Color.Scale(u)).Add(c.Color.Scale(v)),
	}
}

// shade runs the shader for a pixel, and puts the samples that pass.
func (p *Pipeline) shade(x, y int, mask uint16, in Vertex) {
	out0, out1 := p.Shader(in)
	if n := p.Frame.Samples; p.Depth != nil {
		mask = p.merger.Covered(mask, out0.A)
		depths := p.Depth[(y*p.Frame.Width+x)*n:][:n]
		for sample, depth := range depths {
			if mask&(1<<sample) != 0 && in.Depth < depth {
				depths[sample] = in.Depth
			} else {
				mask &^= 1 << sample
			}
		}
	}
	p.merger.PutSamples(x, y, mask, out0.Array(), out1.Array())
}
