package raster

import (
	"testing"

	"github.com/blendgen/blendgen/examples/internal/blend"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// The fan's edges run through sample positions, and its corners lie off the target.
func TestAFanCoversEachSampleOnce(t *testing.T) {
	rim := []vec.Point{{X: -3.5, Y: -3.5}, {X: 4.5, Y: -3.5}, {X: 12.5, Y: -3.5}, {X: 12.5, Y: 4.5}, {X: 12.5, Y: 12.5}, {X: 1.3, Y: 14}, {X: -3.5, Y: 12.5}, {X: -3.5, Y: 4.5}}
	for samples := range patterns {
		frame := NewFrame(9, 9, samples)
		p := Pipeline{Frame: frame, Blend: blend.GlowDesc()}
		p.Shader = func(Vertex) (out0, out1 vec.Color) { return vec.Color{R: 1.0 / 255, A: 1}, out1 }
		for i := range rim {
			a, b := rim[i], rim[(i+1)%len(rim)]
			if i%2 == 0 {
				a, b = b, a
			}
			p.Triangle(Vertex{Pos: vec.Pt(4.5, 4.5)}, Vertex{Pos: a}, Vertex{Pos: b})
		}
		for i := range 9 * 9 * samples {
			if red := frame.Targets[0].Pix[4*i]; red != 1 {
				t.Fatalf("sample %d of %d at %d,%d is covered %v times", i%samples, samples, i/samples%9, i/samples/9, red)
			}
		}
	}
}
