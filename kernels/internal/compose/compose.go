// Package compose draws with the bits of image/draw, for both draw packages, and says which
// calls image/draw itself finishes sooner.
package compose

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/picture"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

// Standard is a variable so that tests can see which calls reach it.
var Standard = draw.DrawMask

// Call is the arguments of [draw.DrawMask]. They stay in memory, since passing them on takes
// longer than a few pixels do.
type Call struct {
	surfaces  pipeline.Call
	dst       draw.Image
	src, mask image.Image
	r         image.Rectangle
	op        uint8 // a draw.Op, or 2 for any unknown one, which image/draw treats alike
	target    layout.Image
	kernels   *gopix.Drawings // for the target and the op
}

const opOver, opSrc = uint8(draw.Over), uint8(draw.Src)

// Set takes the arguments of a call that has more [Work] than its images need.
func (c *Call) Set(dst draw.Image, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point, op draw.Op) { //nolint:revive // as in image/draw
	c.dst, c.r, c.src, c.mask, c.op = dst, r, src, mask, uint8(min(uint(op), 2))
	c.surfaces.ToSrc, c.surfaces.ToMask = sp.Sub(r.Min), mp.Sub(r.Min)
}

// Draw draws on kernels. It hands the call over where image/draw is quicker after all, or where
// only that can say what happens, as for an image whose pixels are missing.
func (c *Call) Draw() {
	s := &c.surfaces
	if c.op > opSrc {
		c.handOver()
		return
	}
	switch dst := c.dst.(type) {
	case *image.RGBA:
		s.Dst, s.TargetSize, c.target = (*pipeline.Surface)(dst), 4, layout.RGBA
	case *image.NRGBA:
		s.Dst, s.TargetSize, c.target = (*pipeline.Surface)(dst), 4, layout.NRGBA
	default: // which would do for those too, more slowly
		s.Dst, c.target = picture.SurfaceOf(dst)
		s.TargetSize = c.target.Pixel().Size
	}
	c.kernels = gopix.Draw[c.target][c.op]
	masking := layout.None
	if c.mask != nil {
		alpha, _ := c.mask.(*image.Alpha)
		if s.Mask, masking = (*pipeline.Surface)(alpha), layout.Alpha; alpha == nil {
			c.drawAny()
			return
		}
	}

	var blend pipeline.Stage
	var r image.Rectangle
	if uniform, _ := c.src.(*image.Uniform); uniform != nil {
		var solid picture.Color
		if usual, ok := uniform.C.(color.RGBA); ok {
			solid = picture.Widened(usual)
		} else if solid, ok = picture.Exactly(uniform.C); !ok {
			c.handOver()
			return
		}
		*(*picture.Color)(unsafe.Pointer(&s.Color)) = solid
		blend.Kernel, r = c.solidKernel(solid, masking), pipeline.Clip(c.r, uniform.Bounds().Sub(s.ToSrc))
		if masking != layout.None && r.Dx() < narrow && c.op == opOver {
			r = withoutBlankRows(r, (*image.Alpha)(s.Mask), s.ToMask)
		}
	} else if surface, source := picture.SurfaceOf(c.src); surface == nil {
		c.drawAny()
		return
	} else if surface.Meets(s.Dst.Pix) && (surface != s.Dst || s.ToSrc.Y == 0) {
		if c.moves(source) || Work(c.dst, c.r, c.mask) <= overlapWork {
			c.handOver()
		} else {
			c.drawAny()
		}
		return
	} else {
		s.Src, s.SourceSize, blend.Kernel, r = surface, source.Pixel().Size, &c.kernels[source][masking], c.r
	}
	if *blend.Kernel == nil || !s.Direct(&blend, r) {
		c.drawAny()
	}
}

func (c *Call) handOver() {
	Standard(c.dst, c.r, c.src, c.r.Min.Add(c.surfaces.ToSrc), c.mask, c.r.Min.Add(c.surfaces.ToMask), draw.Op(c.op))
}

func (c *Call) drawAny() {
	if !c.runJob() {
		c.handOver()
	}
}

// narrow is the width from which kernels skip blank parts of a mask themselves.
const narrow = 8

// withoutBlankRows returns a narrow r without the rows at its top and bottom where the mask is 0,
// which Over leaves unchanged. In a bitmap font, those are nearly half of a glyph's. Whatever it
// makes of a row outside the mask, or of a mask that is not sound, is clipped or refused later.
func withoutBlankRows(r image.Rectangle, mask *image.Alpha, toMask image.Point) image.Rectangle {
	pix, stride, unused := unsafe.Pointer(unsafe.SliceData(mask.Pix)), mask.Stride, uint(64-8*r.Dx())%64
	if len(mask.Pix) < 8 || stride <= 0 {
		return r
	}
	top, last := mask.PixOffset(r.Min.X+toMask.X, r.Min.Y+toMask.Y), uint(len(mask.Pix)-8)
	blank := func(at int) bool {
		return uint(at) <= last && binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(pix, at))[:])<<unused == 0
	}
	for bottom := top + (r.Dy()-1)*stride; r.Min.Y < r.Max.Y-1 && blank(bottom); bottom -= stride {
		r.Max.Y--
	}
	for ; r.Min.Y < r.Max.Y-1 && blank(top); top += stride {
		r.Min.Y++
	}
	return r
}

// solidKernel returns the kernel for a colour and a mask. What it points to is nil if there is none.
func (c *Call) solidKernel(solid picture.Color, mask layout.Image) *support.Kernel {
	switch {
	case solid.Alpha() != math.MaxUint16:
	case mask == layout.None: // an opaque colour only fills
		return &gopix.Draw[c.target][opSrc][layout.Solid][layout.None]
	case c.kernels == gopix.Draw[layout.RGBA][opOver] && mask == layout.Alpha && solid.EightBit():
		return &gopix.OpaqueText
	}
	return &c.kernels[layout.Solid][mask]
}

// moves reports whether image/draw only moves memory, which no kernel does sooner where it overlaps.
func (c *Call) moves(source layout.Image) bool {
	return c.op == opSrc && c.mask == nil && source == c.target && (source == layout.RGBA || source.Pixel().Straight)
}

// runJob is [Call.Draw] for any size, overlap and types of package image. A source or a mask
// that no kernel takes as it is goes through RGBA64 or Alpha16. It writes nothing if it returns false.
func (c *Call) runJob() bool {
	s, src, mask := &c.surfaces, c.src, c.mask
	faded, _ := mask.(*picture.Faded)
	if faded != nil {
		if mask = faded.Mask; !c.takesFaded(src, faded.Opacity) {
			return false
		}
	}
	if leastFrom(src) == never || mask != nil && leastFrom(mask) == never {
		return false
	}
	if _, paletted := src.(*image.Paletted); paletted && c.r.Dx() == 1 && faded == nil {
		return false // a row takes those kernels longer than a pixel takes image/draw
	}
	var j picture.Job
	if !j.Clip(c.r, s.Dst.Rect, src, s.ToSrc, mask, s.ToMask) {
		return true
	}
	if !j.Target(s.Dst, s.TargetSize) || !j.Open(&j.Source) || faded != nil && !j.OpenFaded(faded) || faded == nil && mask != nil && !j.Open(&j.Mask) ||
		j.Overlaps(abi.Coverage) || j.Overlaps(abi.Source) && !c.drawsAsFromCopy(&j) {
		return false
	}
	source, masking := j.Source.Layout, j.Mask.Layout
	if masking >= layout.Masks || c.kernels[source][masking] == nil && c.kernels[layout.RGBA64][masking] == nil {
		j.WidenMask()
		masking = layout.Alpha16
	}
	blend := pipeline.Stage{Kernel: &c.kernels[source][masking]}
	if source == layout.Solid {
		blend.Kernel = c.solidKernel(j.Source.Color, masking)
	}
	if *blend.Kernel == nil {
		j.Fetch(&j.Source, &gopix.ToRGBA64, 8)
		blend.Kernel = &c.kernels[layout.RGBA64][masking]
	}
	j.Add(&blend)
	return j.Run()
}

// drawsAsFromCopy reports whether image/draw reads each pixel of a source that overlaps the
// target before it writes there. It picks its direction by their coordinates, so those must
// agree with their memory. It does so for an image on itself, and for plain RGBA on RGBA.
func (c *Call) drawsAsFromCopy(j *picture.Job) bool {
	src, _ := picture.SurfaceOf(j.Source.Image)
	s, size := &c.surfaces, c.surfaces.TargetSize
	return j.Source.Layout == c.target && !c.moves(c.target) && (src == s.Dst || c.target == layout.RGBA && j.Mask.Image == nil &&
		src.Stride == s.Dst.Stride && uint(max(s.ToSrc.X, -s.ToSrc.X)) < uint(j.Width) && uint(max(s.ToSrc.Y, -s.ToSrc.Y)) < uint(j.Height) &&
		(j.Width+max(s.ToSrc.X, -s.ToSrc.X))*size <= src.Stride && j.Lead(abi.Source, image.Point{}) == s.ToSrc.Y*src.Stride+s.ToSrc.X*size)
}
