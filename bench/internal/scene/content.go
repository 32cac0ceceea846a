package scene

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Content says how alpha varies along the sources and the coverage.
type Content uint8

// The contents.
const (
	Random Content = iota // uniform, and new for every pixel
	Sprite                // runs of 0 and 1, with short translucent edges between
	Discs                 // round sprites with soft edges, on a transparent ground
	Opaque                // alpha is 1
	Shaded                // the output of llvmpipe's shader
)

// The lengths of a sprite's runs and edges, in pixels.
const (
	shortestRun, longestRun = 8, 120
	longestEdge             = 3
)

// The sizes of discs, in pixels. There is one for each discArea, so they cover about a third.
const (
	leastRadius, greatestRadius = 16, 64
	softEdge                    = 6
	discArea                    = 128 * 96
)

// discs wraps around at the edges, so that the rows can be repeated.
func discs(rng *rand.Rand, width, height int) []float32 {
	alphas := make([]float32, width*height)
	for range len(alphas) / discArea {
		left, top, radius := rng.IntN(width), rng.IntN(height), leastRadius+rng.IntN(greatestRadius-leastRadius+1)
		for y := range 2 * radius {
			for x := range 2 * radius {
				depth := float64(radius) - math.Hypot(float64(x-radius), float64(y-radius))
				at := (top+y)%height*width + (left+x)%width
				alphas[at] = max(alphas[at], float32(min(depth/softEdge, 1)))
			}
		}
	}
	return alphas
}

func (c Content) alphas(rng *rand.Rand, n, width int) []float32 {
	switch c {
	case Opaque:
		return slices.Repeat([]float32{1}, n)
	case Discs:
		return discs(rng, width, n/width)
	}
	var alphas []float32
	for level := float32(0); len(alphas) < n; level = 1 - level {
		if c == Sprite {
			for range shortestRun + rng.IntN(longestRun-shortestRun+1) {
				alphas = append(alphas, level)
			}
		}
		for range 1 + rng.IntN(longestEdge) {
			alphas = append(alphas, rng.Float32())
		}
	}
	return alphas[:n]
}

// shade is the shader in native/llvmpipe.c. Its four alphas take turns along a row. Each is just
// below a multiple of 1/4, where Direct3D's freedom in alpha-to-coverage makes no difference.
func shade(x, y int) [4]float32 {
	u, v := (float32(x)+0.5)/256, (float32(y)+0.5)/256
	return [4]float32{u, v, 1 - u, float32((x+y+1)%4)/4 + 3./16}
}

// pixels returns n pixels. Only Discs and Shaded need the width of their rows.
func (c Content) pixels(seed uint64, f spec.Format, n, width int, straight bool) []byte {
	rng := rand.New(rand.NewPCG(seed, uint64(c)))
	size := f.Size()
	row := make([]byte, n*size)
	for i, alpha := range c.alphas(rng, n, width) {
		weight := float32(1)
		if !straight { // by the alpha that is stored, so that no colour exceeds it
			weight = reference.Decode(f, reference.Encode(f, [4]float32{spec.Alpha: alpha}))[spec.Alpha]
		}
		pixel := [4]float32{weight * rng.Float32(), weight * rng.Float32(), weight * rng.Float32(), alpha}
		if c == Shaded {
			pixel = shade(i%width, i/width)
		}
		reference.Pack(f, row[i*size:], reference.Encode(f, pixel))
	}
	return row
}
