package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/cover"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

// Faded is a mask times an opacity. It has 16 bits if the mask is [Deep], and otherwise 8.
type Faded struct {
	Mask    image.Image
	Opacity uint8
	deep    bool
}

// NewFaded returns a mask, which is not nil, times an opacity.
func NewFaded(mask image.Image, opacity uint8) *Faded {
	if inner, ok := mask.(*Faded); ok {
		return &Faded{inner.Mask, Widened(color.RGBA{A: inner.Opacity}).Coverage(opacity), inner.deep}
	}
	return &Faded{mask, opacity, Deep(mask)}
}

// ColorModel implements [image.Image].
func (f *Faded) ColorModel() color.Model {
	if f.deep {
		return color.Alpha16Model
	}
	return color.AlphaModel
}

// Bounds implements [image.Image].
func (f *Faded) Bounds() image.Rectangle { return f.Mask.Bounds() }

// At implements [image.Image].
func (f *Faded) At(x, y int) color.Color {
	alpha := f.times(Covering.Of(f.Mask.At(x, y))).Alpha()
	if f.deep {
		return color.Alpha16{A: uint16(alpha)}
	}
	return color.Alpha{A: uint8(alpha)}
}

// times returns the alpha of c times the opacity.
func (f *Faded) times(c Color) Color {
	if f.deep {
		return ColorOf(0, 0, 0, c.Alpha()*uint32(f.Opacity)/math.MaxUint8)
	}
	return ColorOf(0, 0, 0, widen*uint32(c.Coverage(f.Opacity)))
}

// unfade makes the job's mask one that is read as Covering, and returns the opacity that it had.
func (j *Job) unfade() uint8 {
	j.Mask.form = Covering
	if f, ok := j.Mask.Image.(*Faded); ok {
		j.Mask.Image = f.Mask
		return f.Opacity
	}
	return math.MaxUint8
}

// OpenFaded is [Job.Open] for the job's mask, which is f. Its Layout is then Solid, Alpha or Alpha16.
func (j *Job) OpenFaded(f *Faded) bool {
	mask := &j.Mask
	switch j.unfade(); {
	case !j.Open(mask):
		return false
	case mask.Layout == layout.Solid:
		mask.Color = f.times(mask.Color)
	case f.deep:
		j.WidenMask()
		j.Opacity = f.Opacity
		j.Add(&scaleAlpha16)
	default:
		if mask.Layout != layout.Alpha {
			j.Fetch(mask, &gopix.ToAlpha, 1)
		}
		mask.Layout = layout.Alpha
		cover.Form{Step: abi.Rows}.Times(f.Opacity).Fetch(&j.Job)
	}
	return true
}

var scaleAlpha16 = pipeline.Stage{Kernel: &gopix.ScaleAlpha16, Kind: pipeline.Fetch, Role: abi.Coverage, Size: 2}

var widenAlpha = pipeline.Stage{Kernel: &gopix.ToAlpha16[layout.Alpha], Kind: pipeline.Fetch, Role: abi.Coverage, Size: 2}

// WidenMask converts an open mask to Alpha16.
func (j *Job) WidenMask() {
	switch j.Mask.Layout {
	case layout.Alpha16:
	case layout.Alpha: // after OpenFaded, the mask's own stage may be taken
		j.Add(&widenAlpha)
	default:
		j.Fetch(&j.Mask, &gopix.ToAlpha16, 2)
	}
	j.Mask.Layout = layout.Alpha16
}
