package draw

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	compat "github.com/blendgen/blendgen/kernels/compat/draw"
	"github.com/blendgen/blendgen/kernels/internal/picture"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/preset"
)

// The kernels of over, by variant.
var (
	premultipliedOver = preset.Variants{
		preset.RunSourceOverRGBA8, preset.RunSourceOverRGBA8Masked, preset.RunSourceOverRGBA8Faded,
		preset.RunSourceOverRGBA8Fill, preset.RunSourceOverRGBA8FillMasked, preset.RunSourceOverRGBA8FillFaded,
	}
	straightOver = preset.Variants{
		preset.RunStraightOverRGBA8, preset.RunStraightOverRGBA8Masked, preset.RunStraightOverRGBA8Faded,
		preset.RunStraightOverRGBA8Fill, preset.RunStraightOverRGBA8FillMasked, preset.RunStraightOverRGBA8FillFaded,
	}

	// An opaque colour, which most text has, only needs mixing by its coverage.
	opaqueOver = preset.Variants{abi.FillMasked: preset.RunCopyRGBA8FillMasked, abi.FillFaded: preset.RunCopyRGBA8FillFaded}
)

// opaque is the least [picture.Word] of an opaque colour.
const opaque = math.MaxUint8 << 24

// fill is [over] for a colour without a mask. A small fill costs little but the way to its
// kernel, so this one keeps to registers.
func fill(dst *image.RGBA, r image.Rectangle, src *image.Uniform, sp image.Point) {
	const blended = 16 // the most opaque pixels: the compat package fills more without reading them
	var pixel uint32
	kernels := &premultipliedOver
	if usual, ok := src.C.(color.RGBA); ok {
		pixel = picture.Word(usual)
	} else {
		pixel, kernels = eightBit(src.C)
	}
	s := (*pipeline.Surface)(dst)
	inSrc := uint(sp.X|sp.Y|r.Min.X|r.Min.Y|r.Max.X|r.Max.Y) < 1<<29 // a Uniform ends at 10⁹
	switch pixels := r.Dx() * r.Dy(); {
	case kernels == nil || pixel >= opaque && pixels > blended:
		compat.Draw(dst, r, src, sp, Over)
	case !inSrc || pixels > pipeline.WorthJoining || r.Empty() || !r.In(s.Rect) || !s.Plain(4):
		over(dst, r, src, sp, nil, image.Point{})
	default:
		var solid [4]byte
		binary.LittleEndian.PutUint32(solid[:], pixel)
		o := [...]support.Operand{abi.Target: s.Operand(r.Min, 4), abi.Source: {At: unsafe.Pointer(&solid)}}
		kernels[abi.Fill](support.Hide(&o[0]), r.Dx(), r.Dy())
	}
}

// over draws a Uniform, an RGBA or an NRGBA with a fused kernel, if one suits the colour and the
// mask. What a layout means that package image never makes, such as a negative stride, is
// for image/draw to say.
func over(dst *image.RGBA, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point) {
	var c pipeline.Call
	c.Dst, c.ToSrc, c.ToMask, c.TargetSize, c.SourceSize = (*pipeline.Surface)(dst), sp.Sub(r.Min), mp.Sub(r.Min), 4, 4
	kernels, pixel := &premultipliedOver, uint32(0)
	switch src := src.(type) {
	case *image.Uniform:
		r = pipeline.Clip(r, src.Bounds().Sub(c.ToSrc))
		if usual, ok := src.C.(color.RGBA); ok {
			pixel = picture.Word(usual)
		} else {
			pixel, kernels = eightBit(src.C)
		}
		binary.LittleEndian.PutUint32(c.Color[:], pixel)
	case *image.RGBA:
		c.Src = (*pipeline.Surface)(src)
	case *image.NRGBA:
		c.Src, kernels = (*pipeline.Surface)(src), &straightOver
	}

	coverage := abi.Absent
	switch mask := mask.(type) {
	case nil:
	case *image.Alpha:
		if c.Mask, coverage = (*pipeline.Surface)(mask), abi.Rows; mask.Stride < 0 {
			kernels = nil
		}
	case *image.Uniform:
		r = pipeline.Clip(r, mask.Bounds().Sub(c.ToMask))
		_, _, _, alpha := mask.RGBA()
		if c.Opacity = byte((alpha + widen/2) / widen); c.Opacity != math.MaxUint8 {
			coverage = abi.Uniform
		}
	default:
		kernels = nil
	}

	if kernels != nil {
		if pixel >= opaque && coverage != abi.Absent {
			kernels = &opaqueOver
		}
		blend := pipeline.Stage{Kernel: &kernels[abi.VariantOf(c.Src == nil, coverage)]}
		if c.Direct(&blend, r) || c.Dst.Stride >= 0 && (c.Src == nil || c.Src.Stride >= 0) && run(&c, &blend, r) {
			return
		}
	}
	compat.DrawMask(dst, r, src, r.Min.Add(c.ToSrc), mask, r.Min.Add(c.ToMask), Over)
}

func run(c *pipeline.Call, blend *pipeline.Stage, r image.Rectangle) bool {
	var j pipeline.Job
	r, ok := c.Start(&j, r)
	if ok {
		j.Add(blend)
		j.Run()
	}
	return ok || r.Empty()
}

// widen times an 8-bit channel is the same value in 16 bits.
const widen = 0x101

// eightBit returns the [picture.Word] of c and the kernels for it, if eight bits hold each channel exactly.
func eightBit(c color.Color) (uint32, *preset.Variants) {
	if straight, ok := c.(color.NRGBA); ok {
		return picture.Word(color.RGBA(straight)), &straightOver
	}
	if wide, fits := picture.Exactly(c); fits && wide.EightBit() {
		return wide.HighBytes(), &premultipliedOver
	}
	return 0, nil
}
