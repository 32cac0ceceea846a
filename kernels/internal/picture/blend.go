package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/cover"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

// Blend runs a plan from the source, through the mask, on the job's target, and then a store
// if there is one. The kernels convert the source to the plan's format, which is RGBA8 or
// RGBA16. The form must be Stored, the source's [FormOf], or for RGBA8 Straight.
func (j *Job) Blend(p *pipeline.Plan, form Form, kernels *gopix.Conversions, store *pipeline.Stage) {
	defer j.release()
	j.openSource(form, kernels, p.SourceSize)
	if coverage := j.openCoverage(); !coverage.None() {
		coverage.Fetch(&j.Job)
		j.finish(p, coverage.Step, store)
	}
}

// BlendDeep is [Job.Blend] in RGBA16, for a plan whose coverage is rows of Alpha16.
func (j *Job) BlendDeep(p *pipeline.Plan, form Form, store *pipeline.Stage) {
	defer j.release()
	j.openSource(form, &gopix.ToRGBA16, p.SourceSize)
	mask := &j.Mask
	switch j.Opacity = j.unfade(); {
	case j.Open(mask) && mask.Layout != layout.Solid && (mask.Layout == layout.Alpha16 || dispatch.Vector()):
		j.WidenMask()
	case mask.Layout == layout.Solid:
		mask.Color.Put(mask.alpha16[:])
		j.Operands[mask.role].At = support.Address(mask.alpha16[:])
	default:
		j.copy(mask, 2)
	}
	j.Add(&scaleAlpha16) // which also makes a row of one colour
	j.finish(p, abi.Rows, store)
}

func (j *Job) finish(p *pipeline.Plan, coverage abi.Step, store *pipeline.Stage) {
	if j.Follow(p, abi.VariantOf(j.Source.Layout == layout.Solid, coverage)); store != nil {
		j.Add(store)
	}
	j.mustRun()
}

// openSource makes the source one pixel of this size, or rows of them.
func (j *Job) openSource(form Form, kernels *gopix.Conversions, size int) {
	src := &j.Source
	src.form = form
	opened := j.Open(src)
	if p := src.Layout.Pixel(); form == Straight && p.Model == layout.Direct && p.HasAlpha() && !p.Straight {
		kernels = &gopix.ToStraight
	}
	switch {
	case src.Layout == layout.Solid:
		form.Of(src.Image.At(src.At.X, src.At.Y)).Put(j.Color[:size])
		j.Operands[abi.Source].At = nil
	case opened && kernels == &gopix.ToRGBA8 && (src.Layout == layout.RGBA || src.Layout == layout.NRGBA):
	case opened && dispatch.Vector():
		j.Fetch(src, kernels, size)
	default:
		j.chroma, j.Bits[cb], j.Bits[cr], j.Bits[alphaPlane] = subsampling{}, 0, 0, 0
		j.copy(src, size)
	}
}

// openCoverage makes the mask one opacity or rows of bytes, and returns what is left to do to those.
func (j *Job) openCoverage() cover.Form {
	if j.Mask.Image == nil {
		return cover.Form{}
	}
	mask, opacity := &j.Mask, j.unfade()
	switch opened := j.Open(mask); {
	case mask.Layout == layout.Solid:
		j.Operands[mask.role].At = nil
		return cover.Form{}.Times(mask.Color.Coverage(opacity))
	case opened && mask.Layout == layout.Alpha:
	case opened && dispatch.Vector():
		j.Fetch(mask, &gopix.ToAlpha, 1)
	default:
		j.copy(mask, 1)
	}
	return cover.Form{Step: abi.Rows}.Times(opacity)
}

// WithPlainMask calls draw with the job's mask as a uniform alpha, or as an Alpha image of
// its own in the target's coordinates.
func (j *Job) WithPlainMask(draw func(mask image.Image)) {
	defer j.release()
	j.Mask.role, j.Source.copy = abi.Source, pipeline.Borrow(j.Width*j.Height)
	alpha := &image.Alpha{Pix: j.Source.copy.Pix, Stride: j.Width, Rect: j.Rect}
	j.Target((*pipeline.Surface)(alpha), 1)
	coverage := j.openCoverage()
	if j.Opacity = coverage.Opacity; coverage.Plain() && coverage.Step != abi.Uniform {
		j.Opacity = math.MaxUint8
	}
	if coverage.Step != abi.Rows {
		draw(image.NewUniform(color.Alpha{A: j.Opacity}))
		return
	}
	j.Add(&scale)
	j.mustRun()
	draw(alpha)
}

var scale = pipeline.Stage{Kernel: &cover.Scale}

// mustRun is Run, which panics as the image's At does if a palette lacks a colour.
func (j *Job) mustRun() {
	if !j.Run() {
		in := &j.Source
		if in.palette == nil {
			in = &j.Mask
		}
		j.copy(in, 1)
	}
}

// copy replaces an input that kernels cannot read with a copy, which is made before any write.
func (j *Job) copy(in *Input, size int) {
	in.palette, in.copy = nil, Read(in.Image, image.Rectangle{in.At, in.At.Add(j.Rect.Size())}, in.form, size)
	j.Set(in.role, in.copy.Pix, size*j.Width, size)
}

func (j *Job) release() {
	j.Source.copy.Release()
	j.Mask.copy.Release()
}

// Read copies the part r of any image through its methods, into pixels of a size that
// [Color.Put] takes. The caller releases the result.
func Read(img image.Image, r image.Rectangle, form Form, size int) *pipeline.Buffer {
	b, at := pipeline.Borrow(size*r.Dx()*r.Dy()), form.At(img)
	for y, pix := r.Min.Y, b.Pix; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x, pix = x+1, pix[size:] {
			at(x, y).Put(pix[:size])
		}
	}
	return b
}
