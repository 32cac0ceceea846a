package draw

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync/atomic"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/picture"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/plan"
	"github.com/blendgen/blendgen/spec"
)

// Blend calls [BlendMask] with a nil mask.
func Blend(dst Image, r image.Rectangle, src image.Image, sp image.Point, mode spec.Mode) {
	BlendMask(dst, r, src, sp, nil, image.Point{}, mode)
}

// BlendMask aligns and clips as [DrawMask] does, and blends src onto dst in a mode.
// The mask mixes the result with dst: by its grey where it is a [color.Gray] or a
// [color.Gray16], and otherwise by its alpha. nil is opaque. If src or mask overlaps
// dst, the result is that of blending from a copy.
//
// Each image's type says whether its alpha is straight. Onto an [*image.RGBA] or an
// [*image.NRGBA], the types of package image run on vector units. The mask is then rounded
// to 8 bits, and src is cut to its high bytes, for an NRGBA after dividing by its alpha.
// Any other dst is blended in 16 bits: on vector units too if it is grey, alpha or RGBA of
// package image, and otherwise through its At, and its Set for each pixel that changes.
//
// BlendMask panics if the mode is not valid. It may be locked, conjoint or disjoint.
func BlendMask(dst Image, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point, mode spec.Mode) {
	c := spec.Composite{Mode: mode}
	if !mode.Valid() {
		panic("draw.BlendMask: kernels: " + c.ValidateFormats(spec.RGBA8, spec.RGBA8).Error())
	}
	refuseNilPointer("BlendMask", mask)
	surface, target := picture.SurfaceOf(dst)
	size := target.Pixel().Size
	c.StraightTarget = target.Pixel().Straight

	var j picture.Job
	switch load, store := &gopix.ToRGBA16[target], &gopix.FromRGBA16[target]; {
	case !j.Clip(r, dst.Bounds(), src, sp.Sub(r.Min), mask, mp.Sub(r.Min)):
	case (target == layout.RGBA || target == layout.NRGBA) && j.Target(surface, size):
		form := picture.NarrowFormOf(src, c.StraightTarget)
		j.Blend(planFor(c, form, narrow), form, &gopix.ToRGBA8, nil)
	case *store != nil && dispatch.Vector() && j.Target(surface, size):
		j.Add(&pipeline.Stage{Kernel: load, Kind: pipeline.Fetch, Role: abi.Target, Size: wideSize})
		blendWide(&j, c, &pipeline.Stage{Kernel: store, Kind: pipeline.Store})
	default:
		c.StraightTarget = picture.FormOf(dst) == picture.Straight
		blendThroughMethods(&j, dst, c)
	}
}

// blendWide blends onto a target that is RGBA16, or that the job has fetched as that.
func blendWide(j *picture.Job, c spec.Composite, store *pipeline.Stage) {
	if form := picture.FormOf(j.Source.Image); picture.Deep(j.Mask.Image) {
		j.BlendDeep(planFor(c, form, deep), form, store)
	} else {
		j.Blend(planFor(c, form, wide), form, &gopix.ToRGBA16, store)
	}
}

// wideSize is the bytes in a pixel of [spec.RGBA16].
const wideSize = 8

// depth is how many bits a blend has.
type depth uint8

const (
	narrow depth = iota // 8
	wide                // 16 in its pixels, and 8 in its mask
	deep                // 16
)

// plans holds those made so far: by mode, by depth, by the source's form, and by whether the target is straight.
var plans [math.MaxUint8 + 1][deep + 1][picture.Straight + 1][2]atomic.Pointer[plan.Plan]

func planFor(c spec.Composite, source picture.Form, bits depth) *pipeline.Plan {
	made := &plans[c.Mode][bits][source][0]
	if c.StraightTarget {
		made = &plans[c.Mode][bits][source][1]
	}
	p := made.Load()
	if p == nil {
		p, c.StraightSource = new(plan.Plan), source == picture.Straight
		switch bits {
		case narrow:
			p.Composite(c, spec.RGBA8, spec.RGBA8)
		case wide:
			p.Composite(c, spec.RGBA16, spec.RGBA16)
		default:
			p.DeepComposite(c)
		}
		made.Store(p)
	}
	return &p.Plan
}

// blendThroughMethods blends onto a copy of a target that only its methods reach, and then
// sets the pixels that changed. It reads everything before it writes.
func blendThroughMethods(j *picture.Job, dst Image, c spec.Composite) {
	r, before := j.Rect, picture.Read(dst, j.Rect, picture.FormOf(dst), wideSize)
	defer before.Release()
	after := pipeline.Borrow(len(before.Pix))
	defer after.Release()
	copy(after.Pix, before.Pix)
	j.Target(&pipeline.Surface{Pix: after.Pix, Stride: wideSize * r.Dx(), Rect: r}, wideSize)
	blendWide(j, c, nil)
	for i := range r.Dx() * r.Dy() {
		pixel := [wideSize]byte(after.Pix[wideSize*i:])
		channel := func(c int) uint16 { return binary.NativeEndian.Uint16(pixel[2*c:]) }
		switch x, y, result := r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx(), (color.RGBA64{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}); {
		case pixel == [wideSize]byte(before.Pix[wideSize*i:]):
		case c.StraightTarget:
			dst.Set(x, y, color.NRGBA64(result))
		default:
			dst.Set(x, y, result)
		}
	}
}
