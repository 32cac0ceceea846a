package video

import (
	"fmt"
	"image"
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/yuv"
)

// plane is rows of samples, or with a size of 0 is absent.
type plane struct {
	pix          []byte
	stride, size int // in bytes
}

func (p plane) from(at image.Point) plane {
	p.pix = p.pix[at.Y*p.stride+at.X*p.size:]
	return p
}

// lacks says why p does not hold n samples, if it does not.
func (p plane) lacks(n image.Point) string {
	switch row, extent, fits := support.Extent(uint(n.X), uint(n.Y), uint(p.size), uint(max(p.stride, 0))); {
	case !fits:
		return "has a size that overflows an int"
	case p.stride < row:
		return fmt.Sprintf("has a stride of %d, and needs %d", p.stride, row)
	case len(p.pix) < extent:
		return fmt.Sprintf("is too short: it has %d bytes, and needs %d", len(p.pix), extent)
	}
	return ""
}

// call runs a kernel on n samples of each plane.
func call(s pipeline.Stage, n image.Point, opacity uint8, planes ...plane) {
	j := pipeline.Job{Width: n.X, Height: n.Y, Opacity: opacity}
	for role, p := range planes {
		j.Set(abi.Role(role), p.pix, p.stride, p.size)
	}
	j.Add(&s)
	j.Run()
}

// samples is an overlay's luma or chroma, laid out as a frame's is. The values are premultiplied.
type samples struct {
	alpha  plane // has a byte for each byte of a value
	values [2]plane
}

// newSamples lays out n samples of a size in memory, with so many planes of values.
func newSamples(memory []byte, n image.Point, size, planes int) (s samples) {
	s.alpha = plane{memory, size * n.X, size}
	for i := range planes {
		s.values[i] = s.alpha.from(image.Pt(0, (1+i)*n.Y))
	}
	return s
}

func (s samples) from(at image.Point) samples {
	return samples{s.alpha.from(at), [2]plane{s.values[0].from(at), s.values[1].from(at)}}
}

// set converts n pixels, with a row of weights for each byte that one becomes.
func (s samples) set(pixels plane, n image.Point, weights [][4]float32) {
	size := s.alpha.size
	call(pipeline.Stage{Kernel: &yuv.Alphas[size-1]}, n, 0, s.alpha, pixels)
	for i, p := range s.values[:len(weights)/size] {
		call(pipeline.Stage{Kernel: &yuv.Values[size-1], Control: pipeline.Block(&weights[i])}, n, 0, p, pixels)
	}
}

// blend draws n samples onto the planes of a frame.
func (s samples) blend(dst [2]plane, n image.Point, opacity uint8) {
	stage := pipeline.Stage{Kernel: &yuv.Over}
	if opacity != math.MaxUint8 {
		stage.Kernel = &yuv.OverFaded
	}
	bytes := func(p plane) plane { return plane{p.pix, p.stride, 1} }
	for i, p := range dst {
		if p.size != 0 {
			call(stage, image.Pt(p.size*n.X, n.Y), opacity, bytes(p), bytes(s.values[i]), bytes(s.alpha))
		}
	}
}
