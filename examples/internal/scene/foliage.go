package scene

import (
	"image"
	"slices"

	"github.com/blendgen/blendgen/examples/internal/raster"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// foliage draws the same ferns with an alpha test and with alpha-to-coverage.
func foliage() *image.RGBA {
	pictures := [2]*raster.Frame{ferns(fronds(), false), ferns(fronds(), true)}
	for _, t := range pictures {
		magnify(t, image.Rect(204, 166, 234, 188), image.Pt(12, 12), 4, vec.RGB(0x10141c))
	}
	return sideBySide(pictures, [2]string{"Alpha test, 4 samples", "Alpha-to-coverage, 4 samples"})
}

// ferns draws cut-out quads in any order. Depth is written to just the samples
// that alpha covers, so no quad hides what lies behind its gaps.
func ferns(quads [][4]raster.Vertex, alphaToCoverage bool) *raster.Frame {
	t := raster.NewFrame(width/2, height, 4)
	gradient(t, image.Rect(0, 0, t.Width, 250), vec.RGB(0x9fd4ee), vec.RGB(0xfdf3cf))
	gradient(t, image.Rect(0, 250, t.Width, height), vec.RGB(0xfdf3cf), vec.RGB(0x5d8f58))

	leaf := raster.Bake(80, 320, paintFrond)
	p := raster.Pipeline{Frame: t, Blend: desc(replace), Depth: slices.Repeat([]float32{1}, t.Width*t.Height*t.Samples)}
	p.Blend.AlphaToCoverageEnable = true
	p.Shader = func(in raster.Vertex) (out0, out1 vec.Color) {
		alpha := leaf.Sample(in.UV).A
		if !alphaToCoverage {
			alpha = vec.Floor(alpha + 0.5) // all samples or none
		}
		return in.Color.WithAlpha(alpha), out1
	}
	for _, quad := range quads {
		p.Quad(quad)
	}
	return t.Resolved()
}

// fronds returns strips of quads that fan out from the bottom, at random depths.
func fronds() (quads [][4]raster.Vertex) {
	const count, segments = 15, 10
	d := newDice(5)
	for i := range count {
		lean, depth := vec.Lerp(-0.15, 0.15, float32(i)/(count-1)), d.between(0.1, 0.9)
		length := vec.Lerp(190, 310, depth) - vec.Mul(vec.Abs(lean), 420)
		c := vec.RGB(0x0c3d22).Lerp(vec.RGB(0x7dbb4a), depth)
		at, heading := vec.Pt(width/4+vec.Mul(lean, 130), height-14), lean-0.25
		var left, right raster.Vertex
		for j := range segments + 1 {
			v, side := float32(j)/segments, vec.Polar(length/8, heading).Normal()
			nextLeft := raster.Vertex{Pos: at.Sub(side), Depth: depth, UV: vec.Pt(0, v), Color: c}
			nextRight := raster.Vertex{Pos: at.Add(side), Depth: depth, UV: vec.Pt(1, v), Color: c}
			if j > 0 {
				quads = append(quads, [4]raster.Vertex{left, right, nextRight, nextLeft})
			}
			left, right = nextLeft, nextRight
			at, heading = at.Add(vec.Polar(length/segments, heading)), heading+vec.Mul(lean*v, 0.26)
		}
	}
	return quads
}

// paintFrond draws a stalk along v, and pairs of leaflets that shorten to its tip.
func paintFrond(uv vec.Point) vec.Color {
	across := vec.Abs(centered(uv).X)
	root := uv.Y - vec.Mul(across, 0.07) // where a leaflet through uv leaves the stalk
	reach, pair := min(root*3, (1-root)*1.4, 0.95), vec.Mul(root, 19)
	stalk := across < vec.Lerp(0.05, 0.015, uv.Y)
	leaflet := root > 3.0/19 && across < reach &&
		vec.Abs(pair-vec.Floor(pair)-0.5) < 0.36*vec.Sin(vec.Lerp(0.1, 0.5, across/reach))
	if stalk || leaflet {
		return white
	}
	return vec.Color{}
}
