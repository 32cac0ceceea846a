package kernels

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

// BlendRect blends onto the pixels of dst that lie in r and in every surface of
// in. Each takes the input pixels at its own coordinates; [Surface.MoveTo] puts
// an input in place.
//
// Inputs may overlap dst in any way, and the result is that of blending from
// copies of them. A surface whose Pix is too short, whose Stride is smaller than
// a row or whose size overflows panics before any write.
//
// Nothing allocates, unless no order of pixels can serve an overlap: that of an
// input whose stride has the opposite sign to dst's, or of two inputs that lie
// to opposite sides of dst. Such an input is copied to a pooled buffer.
func (b *Blender) BlendRect(dst Surface, r image.Rectangle, in RectInputs) {
	b.blendRect(&dst, r, &in, 1)
}

// BlendRectParallel is [Blender.BlendRect] on up to this many goroutines, or
// GOMAXPROCS if the number is below 1. It gives the same bits, and returns when
// all are done.
//
// Each goroutine gets about 65,536 pixels or more, so a rectangle with less than
// twice that runs just as in BlendRect. A larger one allocates, and has each
// input that overlaps dst copied first. At any size, the compiler keeps buffers
// that are passed here off the stack.
func (b *Blender) BlendRectParallel(dst Surface, r image.Rectangle, in RectInputs, goroutines int) {
	pipeline.Share(b)
	for _, pix := range [...][]byte{dst.Pix, in.Src.Pix, in.Src1.Pix, in.Coverage.mask.Pix} {
		pipeline.Share(unsafe.SliceData(pix))
	}
	b.blendRect(&dst, r, &in, goroutines)
}

func (b *Blender) blendRect(dst *Surface, r image.Rectangle, in *RectInputs, goroutines int) {
	var c pipeline.Call
	coverage, usable := in.Coverage.form, !b.isZero()
	c.Dst, c.TargetSize, c.SourceSize, c.Opacity = (*pipeline.Surface)(dst), b.plan.TargetSize, b.plan.SourceSize, coverage.Opacity
	if in.Solid == nil {
		c.Src = (*pipeline.Surface)(&in.Src)
	} else {
		usable = usable && in.Src.Pix == nil && copy(c.Color[:], in.Solid) >= c.SourceSize
	}
	if coverage.Step == abi.Rows {
		c.Mask = (*pipeline.Surface)(&in.Coverage.mask)
	}
	v := abi.VariantOf(in.Solid != nil, coverage.Step)
	if usable && !b.needsSrc1 && coverage.Plain() && c.Direct(&b.plan.Direct[v], r) {
		return
	}

	var j pipeline.Job
	clipped := r
	if b.needsSrc1 {
		clipped = pipeline.Clip(r, in.Src1.Rect)
	}
	clipped, sound := c.Start(&j, clipped)
	if !usable || !sound || coverage.None() || b.needsSrc1 && !j.Place(abi.Second, (*pipeline.Surface)(&in.Src1), clipped.Min, c.SourceSize) {
		b.checkRect(dst, r, in)
		return
	}
	coverage.Fetch(&j)
	j.Follow(&b.plan.Plan, v)
	j.RunParallel(goroutines)
}

// checkRect panics if the arguments are bad.
func (b *Blender) checkRect(dst *Surface, r image.Rectangle, in *RectInputs) {
	dstSize, srcSize := b.target.Size(), b.source.Size()
	r = dst.clip(r, "dst", dstSize)
	switch {
	case in.Solid == nil:
		r = in.Src.clip(r, "src", srcSize)
	case in.Src.Pix != nil:
		panic(blenderName + ": RectInputs has both Src and Solid: set one of them")
	case len(in.Solid) < srcSize:
		panic(blenderName + ": RectInputs.Solid is too short: a solid color is one whole pixel")
	}
	if in.Coverage.form.Step == abi.Rows {
		r = in.Coverage.mask.clip(r, "coverage", 1)
	}
	if b.needsSrc1 {
		if in.Src1.Pix == nil && !r.Empty() {
			panic(blenderName + ": the state reads a second source, and there is none: pass it as RectInputs.Src1")
		}
		in.Src1.clip(r, "src1", srcSize)
	}
}

// clip returns the part of r that s holds, or panics if s is not sound.
func (s *Surface) clip(r image.Rectangle, name string, size int) image.Rectangle {
	switch row, pitch, extent, fits := (*pipeline.Surface)(s).Measure(size); {
	case s.Rect.Empty():
	case !fits:
		panic(fmt.Sprintf(blenderName+": %s: the size of %v with stride %d overflows an int", name, s.Rect, s.Stride))
	case uint(pitch) < uint(row):
		panic(fmt.Sprintf(blenderName+": %s: stride %d is smaller than a row of %d bytes", name, s.Stride, row))
	case len(s.Pix) < extent:
		panic(fmt.Sprintf(blenderName+": %s: len(Pix) is too short: it is %d, and %v with stride %d needs %d", name, len(s.Pix), s.Rect, s.Stride, extent))
	}
	return r.Intersect(s.Rect)
}
