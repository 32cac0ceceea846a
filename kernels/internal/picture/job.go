// Package picture is the one adapter between the types of package image and kernels. It
// turns images into the operands and the fetch stages of a [pipeline.Job].
package picture

import (
	"image"
	"image/color"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

// SurfaceOf returns the pixels of an image that has one plane of them, or else nil and None.
func SurfaceOf[Image image.Image](img Image) (*pipeline.Surface, layout.Image) {
	switch img := any(img).(type) {
	case *image.RGBA:
		return (*pipeline.Surface)(img), layout.RGBA
	case *image.NRGBA:
		return (*pipeline.Surface)(img), layout.NRGBA
	case *image.RGBA64:
		return (*pipeline.Surface)(img), layout.RGBA64
	case *image.NRGBA64:
		return (*pipeline.Surface)(img), layout.NRGBA64
	case *image.Alpha:
		return (*pipeline.Surface)(img), layout.Alpha
	case *image.Alpha16:
		return (*pipeline.Surface)(img), layout.Alpha16
	case *image.Gray:
		return (*pipeline.Surface)(img), layout.Gray
	case *image.Gray16:
		return (*pipeline.Surface)(img), layout.Gray16
	case *image.CMYK:
		return (*pipeline.Surface)(img), layout.CMYK
	}
	return nil, layout.None
}

// Job is a job on images. It points into itself, so it must not be copied.
type Job struct {
	pipeline.Job
	Rect         image.Rectangle // in the target's coordinates
	Source, Mask Input

	chroma subsampling
}

// Input is a source or a mask, or none.
type Input struct {
	Image  image.Image
	At     image.Point // its pixel at the corner of the job
	Layout layout.Image
	Color  Color // if Layout is Solid

	role    abi.Role
	form    Form
	palette *color.Palette // until it has been made into tables
	fetch   pipeline.Stage
	copy    *pipeline.Buffer
	alpha16 [2]byte // a Solid mask, for kernels that take rows of Alpha16
}

// Clip starts j on the part of r that lies in bounds, in src and in any mask, as image/draw
// clips. The points lead from r's coordinates to theirs. It reports whether there is any.
func (j *Job) Clip(r, bounds image.Rectangle, src image.Image, toSrc image.Point, mask image.Image, toMask image.Point) bool {
	if r = pipeline.Clip(pipeline.Clip(r, bounds), src.Bounds().Sub(toSrc)); mask != nil {
		r = pipeline.Clip(r, mask.Bounds().Sub(toMask))
	}
	j.Rect, j.Width, j.Height = r, r.Dx(), r.Dy()
	j.Source.Image, j.Source.At, j.Source.role = src, r.Min.Add(toSrc), abi.Source
	j.Mask.Image, j.Mask.At, j.Mask.role = mask, r.Min.Add(toMask), abi.Coverage
	return !r.Empty()
}

// Target places the pixels to be written. It fails if some are missing. What a layout means
// that package image never makes, such as a negative stride, is for that package to say.
func (j *Job) Target(s *pipeline.Surface, size int) bool {
	return s.Stride >= 0 && j.Place(abi.Target, s, j.Rect.Min, size)
}

// Open places the pixels of an input, after the target's, and sets its Layout. It fails for
// a type from outside package image, for pixels that are missing, for planes in the target's
// memory, and for a uniform colour beyond 16 bits.
func (j *Job) Open(in *Input) bool {
	var s *pipeline.Surface
	switch img := in.Image.(type) {
	case *image.Uniform:
		c, fits := Exactly(img.C)
		if in.form == Covering {
			c = Covering.Of(img.C)
		}
		j.solid(in, c)
		return fits
	case image.Rectangle:
		j.solid(in, white)
		return true
	case *image.YCbCr:
		return j.openYCbCr(in, img, nil)
	case *image.NYCbCrA:
		return j.openYCbCr(in, &img.YCbCr, img)
	case *image.Paletted:
		s, in.Layout, in.palette = &pipeline.Surface{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}, layout.Paletted, &img.Palette
	default:
		s, in.Layout = SurfaceOf(img)
	}
	if s == nil || s.Stride < 0 || !j.Place(in.role, s, in.At, in.Layout.Pixel().Size) {
		return false
	}
	if p := in.Layout.Pixel(); in.form == Covering && p.Grey() {
		in.Layout = [...]layout.Image{1: layout.Alpha, 2: layout.Alpha16}[p.Size]
	} else if in == &j.Mask && !p.HasAlpha() {
		j.solid(in, white)
	}
	return j.chroma == subsampling{} || !j.Overlaps(in.role) // subsampled rows run out of order
}

func (j *Job) solid(in *Input, c Color) {
	in.Layout, in.Color = layout.Solid, c
	j.Operands[in.role], j.Bits[in.role] = support.Operand{At: unsafe.Pointer(support.Hide(&in.Color))}, 0
}

// Fetch adds the stage that converts an open input to pixels of this size.
func (j *Job) Fetch(in *Input, kernels *gopix.Conversions, size int) {
	in.fetch = pipeline.Stage{Kernel: &kernels[in.Layout]}.Fetching(in.role, size)
	j.Add(&in.fetch)
}

// Run runs the stages. If a palette lacks a colour, it writes nothing and returns false.
func (j *Job) Run() bool {
	switch {
	case j.Source.palette != nil:
		return j.runWithTables(&j.Source)
	case j.Mask.palette != nil:
		return j.runWithTables(&j.Mask)
	case j.chroma != subsampling{}:
		j.runSubsampled()
	default:
		j.Job.Run()
	}
	return true
}
