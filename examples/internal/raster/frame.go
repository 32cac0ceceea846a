package raster

import (
	"image"

	"github.com/blendgen/blendgen/examples/internal/blend"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// Frame is what a pipeline draws to. The samples of a pixel lie side by side.
type Frame struct{ blend.MergerFrame }

// NewFrame returns a frame with one RGBA8 target of zeros. It has 1, 4 or 16 samples.
func NewFrame(width, height, samples int) *Frame {
	stride := 4 * width * samples
	target := blend.MergerTarget{Format: blend.MergerRGBA8, Pix: make([]byte, stride*height), Stride: stride}
	return &Frame{blend.MergerFrame{Width: width, Height: height, Samples: samples, Targets: []blend.MergerTarget{target}}}
}

// Bounds returns the rectangle of f's pixels.
func (f *Frame) Bounds() image.Rectangle { return image.Rect(0, 0, f.Width, f.Height) }

// Fill sets every sample of the pixels in r to c, by clearing a frame that is just those pixels.
func (f *Frame) Fill(r image.Rectangle, c vec.Color) {
	r = r.Intersect(f.Bounds())
	target := f.Targets[0]
	target.Pix = target.Pix[r.Min.Y*target.Stride+4*f.Samples*r.Min.X:]
	part := blend.MergerFrame{Width: r.Dx(), Height: r.Dy(), Samples: f.Samples, Targets: []blend.MergerTarget{target}}
	part.Clear(0, c.Array())
}

// Resolved returns a frame with the mean of each pixel's samples.
func (f *Frame) Resolved() *Frame {
	mean := NewFrame(f.Width, f.Height, 1)
	f.Resolve(mean.Targets[0].Pix, mean.Targets[0].Stride, 0)
	return mean
}

// Image returns a view of a frame with one sample.
func (f *Frame) Image() *image.RGBA {
	return &image.RGBA{Pix: f.Targets[0].Pix, Stride: f.Targets[0].Stride, Rect: f.Bounds()}
}

// Begin starts a draw of m onto f. The scenes' descs are fixed, so one that is refused is a bug.
func (f *Frame) Begin(m *blend.Merger, desc blend.MergerDesc) {
	if err := m.Reset(&desc, &f.MergerFrame); err != nil {
		panic(err)
	}
}
