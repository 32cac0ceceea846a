package draw

import (
	"image"
	"image/color"
	"math"

	"github.com/blendgen/blendgen/kernels/internal/rect"
)

// over draws with a fused kernel, or writes nothing and returns false if none
// suits the images.
func over(dst *image.RGBA, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point) bool {
	toSrc, toMask := sp.Sub(r.Min), mp.Sub(r.Min)
	r = r.Intersect(dst.Rect).Intersect(src.Bounds().Sub(toSrc))
	if mask != nil {
		r = r.Intersect(mask.Bounds().Sub(toMask))
	}
	if r.Empty() {
		return true
	}

	job, k := rect.Job{Width: r.Dx(), Height: r.Dy()}, kernel{opacity: math.MaxUint8}
	var ok bool
	if job.Dst, ok = plane(rect.Surface(*dst), r.Min, 4); !ok {
		return false
	}

	switch src := src.(type) {
	case *image.RGBA:
		job.In[rect.Src], ok = plane(rect.Surface(*src), r.Min.Add(toSrc), 4)
	case *image.NRGBA:
		job.In[rect.Src], ok = plane(rect.Surface(*src), r.Min.Add(toSrc), 4)
		k.straight = true
	case *image.Uniform:
		k.color, k.straight, ok = eightBit(src.C)
		if mask == nil && k.color[3] == math.MaxUint8 {
			return false // image/draw fills without reading dst: the same bits, sooner
		}
	default:
		return false
	}
	if !ok {
		return false
	}

	switch mask := mask.(type) {
	case nil:
	case *image.Alpha:
		if job.In[rect.Coverage], ok = plane(rect.Surface(*mask), r.Min.Add(toMask), 1); !ok {
			return false
		}
	case *image.Uniform:
		_, _, _, alpha := mask.RGBA()
		k.opacity = byte((alpha + widen/2) / widen)
	default:
		return false
	}

	job.Walk(func(s rect.Span) {
		var scratch *rect.Scratch
		if s.Staged() {
			scratch = new(rect.Scratch)
		}
		dstRow, srcRow, _, maskRow := job.Rows(s, scratch)
		k.blend(dstRow, srcRow, maskRow)
	})
	return true
}

// plane returns the pixels of an image from p on, or false if its layout is one
// that package image never makes. What those mean is for image/draw to say.
func plane(s rect.Surface, p image.Point, size int) (rect.Plane, bool) {
	if s.Stride < 0 || s.Rect.Empty() || s.Check(size) != nil {
		return rect.Plane{}, false
	}
	return s.Plane(p, size), true
}

// widen times an 8-bit channel is the same value in 16 bits.
const widen = 0x101

// eightBit returns c as a pixel, if eight bits a channel hold it exactly.
func eightBit(c color.Color) (pixel [4]byte, straight, ok bool) {
	if c, ok := c.(color.NRGBA); ok {
		return [4]byte{c.R, c.G, c.B, c.A}, true, true
	}
	r, g, b, a := c.RGBA()
	pixel = [4]byte{byte(r), byte(g), byte(b), byte(a)}
	for i, channel := range [...]uint32{r, g, b, a} {
		if channel != uint32(pixel[i])*widen {
			return pixel, false, false
		}
	}
	return pixel, false, true
}
