package kernels

import (
	"image"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/kernels/internal/rect"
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
	if job, ok := b.clip(&dst, r, &in); ok {
		b.blendJob(&job, b.constants(&in))
	}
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
	job, ok := b.clip(&dst, r, &in)
	if !ok {
		return
	}
	c := b.constants(&in)
	if n := job.Bands(goroutines); n > 1 {
		job.Spread(n, func(band rect.Job) { b.blendJob(&band, c) })
	} else {
		b.blendJob(&job, c)
	}
}

// clip returns the work of a call, or false if there is none. It panics if the
// arguments are bad.
func (b *Blender) clip(dst *Surface, r image.Rectangle, in *RectInputs) (job rect.Job, ok bool) {
	dstSize, srcSize := 1<<b.dstShift, 1<<b.srcShift
	solid, masked := in.Solid != nil, in.Coverage.row.form == control.Masked

	r = dst.clip(r, "dst", dstSize)
	switch {
	case !solid:
		r = in.Src.clip(r, "src", srcSize)
	case in.Src.Pix != nil:
		panic(blenderName + ": RectInputs has both Src and Solid: set one of them")
	case len(in.Solid) < srcSize:
		panic(blenderName + ": RectInputs.Solid is too short: a solid color is one whole pixel")
	}
	if masked {
		r = in.Coverage.mask.clip(r, "coverage", 1)
	}
	if b.needsSrc1 {
		if in.Src1.Pix == nil && !r.Empty() {
			panic(blenderName + ": the state reads a second source, and there is none: pass it as RectInputs.Src1")
		}
		r = in.Src1.clip(r, "src1", srcSize)
	}
	if r.Empty() {
		return job, false
	}

	job.Width, job.Height, job.Dst = r.Dx(), r.Dy(), (*rect.Surface)(dst).Plane(r.Min, dstSize)
	if !solid {
		job.In[rect.Src] = (*rect.Surface)(&in.Src).Plane(r.Min, srcSize)
	}
	if b.needsSrc1 {
		job.In[rect.Src1] = (*rect.Surface)(&in.Src1).Plane(r.Min, srcSize)
	}
	if masked {
		job.In[rect.Coverage] = (*rect.Surface)(&in.Coverage.mask).Plane(r.Min, 1)
	}
	return job, true
}

// clip returns the part of r that s holds, or panics if s is not sound.
func (s *Surface) clip(r image.Rectangle, name string, size int) image.Rectangle {
	if err := (*rect.Surface)(s).Check(size); err != nil {
		panic(blenderName + ": " + name + ": " + err.Error())
	}
	return r.Intersect(s.Rect)
}

// rectConstants is what all rows of a rectangle share.
type rectConstants struct {
	solid   bool
	color   [widestPixel]byte // a copy, since the pixel may lie in dst
	form    control.Variant
	opacity byte
}

func (b *Blender) constants(in *RectInputs) rectConstants {
	c := rectConstants{solid: in.Solid != nil, form: in.Coverage.row.form, opacity: in.Coverage.row.value}
	copy(c.color[:1<<b.srcShift], in.Solid)
	return c
}

func (b *Blender) blendJob(job *rect.Job, c rectConstants) {
	plain := !c.solid && c.form == 0 && !b.needsSrc1
	job.Walk(func(s rect.Span) {
		var scratch *rect.Scratch
		if s.Staged() {
			scratch = new(rect.Scratch)
		}
		dst, src, src1, mask := job.Rows(s, scratch)
		if plain {
			b.Blend(dst, src)
			return
		}
		if c.solid {
			src = c.color[:]
		}
		b.BlendInputs(dst, Inputs{src, src1, c.solid, Coverage{mask, c.form, c.opacity}})
	})
}
