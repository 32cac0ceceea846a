// Package scene makes the pixels that a blend is timed on, and compares what
// the blend left with the exact result.
package scene

import (
	"fmt"
	"image"
	"time"

	"github.com/blendgen/blendgen/spec"
)

// Size is the shape of a pass: Calls calls, each on Width×Height pixels. The
// calls of one pass lie side by side, so no pixel is blended twice.
type Size struct{ Width, Height, Calls int }

// The sizes of whole images.
var (
	Tile   = Size{256, 256, 1}
	FullHD = Size{1920, 1080, 1}
	UHD    = Size{3840, 2160, 1}
)

// PerCall returns the number of pixels in one call.
func (s Size) PerCall() int { return s.Width * s.Height }

// Pixels returns the number of pixels in a pass.
func (s Size) Pixels() int { return s.PerCall() * s.Calls }

// Bounds returns the image in which the calls of a pass lie side by side.
func (s Size) Bounds() image.Rectangle { return image.Rect(0, 0, s.Width*s.Calls, s.Height) }

// Cell returns the part of that image that one call blends.
func (s Size) Cell(call int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(call*s.Width, 0), Max: image.Pt((call+1)*s.Width, s.Height)}
}

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Fade is every channel of the blend factor, in 255ths. It is not a half, which
// libyuv answers with a plain average.
const Fade = 96

// Factor returns the blend factor of every job.
func Factor() [4]float32 { return [4]float32{Fade / 255., Fade / 255., Fade / 255., Fade / 255.} }

// Job says what a blend computes, and on how many pixels of what kind.
type Job struct {
	Size
	Content Content

	State          spec.RenderTargetBlendDesc
	Composite      *spec.Composite // in place of State, or nil
	Layers         []Layer         // in place of State and the source, the lowest first
	Target, Source spec.Format
	Straight       bool    // the source is not premultiplied
	Color          [4]byte // unless zero, the one pixel that is the source
	Masked         bool    // a row of coverage applies
	Opacity        byte    // unless zero, the coverage of every pixel
	Resolves       int     // unless zero, the source is so many planes, whose mean is stored
	OpaqueTarget   bool

	Samples         int  // in a pixel of the target; 0 means 1
	SideBySide      bool // and not in planes
	Unequal         bool // the samples of a pixel differ before the blend
	AlphaToCoverage bool
	Second          *Job // for a second render target, or nil

	// Run, unless zero, is how many neighbours a rasteriser emits before it moves to a
	// random place. With several samples, it covers the ends of a run only in part.
	Run int

	// Unchecked is the channels that need not have the reference's result.
	Unchecked spec.ColorWriteEnable
}

// Layer is an image with straight alpha, blended onto a target with straight alpha.
type Layer struct {
	Mode    spec.Mode
	Content Content
}

// At returns the job on other pixels.
func (j Job) At(size Size, content Content) Job {
	j.Size, j.Content = size, content
	return j
}

// Solid reports whether the source is one colour.
func (j Job) Solid() bool { return j.Color != [4]byte{} }

// Desc returns the whole desc of the job, and the formats of its targets.
func (j Job) Desc() (desc spec.BlendDesc, formats []spec.Format) {
	desc.AlphaToCoverageEnable, desc.RenderTarget[0] = j.AlphaToCoverage, j.State
	if j.Second == nil {
		return desc, []spec.Format{j.Target}
	}
	desc.IndependentBlendEnable, desc.RenderTarget[1] = true, j.Second.State
	return desc, []spec.Format{j.Target, j.Second.Target}
}

// Steps returns the bytes from a pixel of the target to the next, and from a sample to the next.
func (j Job) Steps() (pixel, sample int) {
	size := j.Target.Size()
	if j.SideBySide {
		return j.Samples * size, size
	}
	return size, j.Pixels() * size
}

// Scene is a job and its buffers. Those that the job does not read are nil.
type Scene struct {
	Job
	Dst, Src, Src1, Coverage []byte
	LayerPix                 [][]byte
	SampleBits               []uint16 // the covered samples of each pixel
	Slots                    []*Scene // one for each render target, this scene first

	backdrop []byte // Dst starts as this, repeated
}

// Restore gives the targets their first contents back. Blended over and over, a
// target turns opaque, black or denormal, and stops being the stated content.
func (s *Scene) Restore() {
	for _, t := range s.Slots {
		repeat(t.Dst, t.backdrop)
	}
}

func repeat(row, pattern []byte) {
	for len(row) > 0 {
		row = row[copy(row, pattern):]
	}
}

// Runner blends one scene.
type Runner struct {
	// Pass makes all the calls of the scene's size, and returns their time.
	Pass func() time.Duration

	// Close, if not nil, frees what Pass needs.
	Close func()
}

// Binder does all that can be done for a scene before the clock starts.
type Binder func(*Scene) (Runner, error)
