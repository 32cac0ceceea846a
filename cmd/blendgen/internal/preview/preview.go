// Package preview draws what blend states do to two pictures, using the
// reference on 8-bit RGBA.
//
// A state does not say whether its pixels are premultiplied, so a preview has to
// choose. The target is premultiplied, and so is the result when it is laid over
// the checkerboard: that is what "over" leaves in a translucent target, from
// either kind of source. The source is as [Scene.Alpha] says. A mode does say,
// and gets each side in the form that it names.
package preview

import (
	"image"
	"image/color"

	"github.com/blendgen/blendgen/spec"
)

// Alpha says whether a source's colour is multiplied by its alpha before blending.
type Alpha uint8

// The choices of Alpha.
const (
	Auto Alpha = iota // straight for a state that does that multiplication itself
	Straight
	Premultiplied
)

// String returns the name of a in lower case.
func (a Alpha) String() string { return [...]string{"auto", "straight", "premultiplied"}[a] }

// For returns Straight or Premultiplied, as it applies to e.
func (a Alpha) For(e Entry) Alpha {
	switch {
	case a != Auto:
		return a
	case e.Mode != nil && e.Mode.StraightSource, e.Int != nil && e.Int.weighsSource():
		return Straight
	}
	switch e.State.Canonical().SrcBlend {
	case spec.BlendSrcAlpha, spec.BlendSrcAlphaSat, spec.BlendSrc1Color, spec.BlendSrc1Alpha:
		return Straight
	}
	return Premultiplied
}

// Scene holds the inputs of a preview. The target sets the size. The sources
// lie unscaled at its top left, and outside Src nothing is blended.
type Scene struct {
	Src, Dst image.Image // nil for a built-in picture
	Src1     image.Image // nil for the source's alpha in every channel
	Factor   [4]float32
	Alpha    Alpha
}

// Picture returns the result of e over a checkerboard.
func (sc Scene) Picture(e Entry) *image.RGBA {
	sc = sc.withBuiltins(pictureSide)
	result := sc.blend(e, sc.Dst.Bounds().Size())
	overCheckerboard(result)
	return result
}

// withBuiltins fills in the missing pictures, as large as the other one or, if
// both are missing, as a square.
func (sc Scene) withBuiltins(side int) Scene {
	size := image.Pt(side, side)
	for _, given := range []image.Image{sc.Src, sc.Dst} {
		if given != nil {
			size = given.Bounds().Size()
		}
	}
	if sc.Src == nil {
		sc.Src = shape{size, disc}
	}
	if sc.Dst == nil {
		sc.Dst = shape{size, square}
	}
	return sc
}

// blend returns the premultiplied target after blending, point-sampled to the given size.
func (sc Scene) blend(e Entry, size image.Point) *image.RGBA {
	blend, alpha := e.blender(sc.Factor), sc.Alpha.For(e)
	return sc.sample(size, func(p image.Point) [4]byte {
		dst, _ := straightAt(sc.Dst, p)
		src, covered := straightAt(sc.Src, p)
		if !covered {
			return premultiply(dst)
		}
		src1 := [4]byte{src[3], src[3], src[3], src[3]}
		if sc.Src1 != nil {
			src1, _ = straightAt(sc.Src1, p)
		}
		if alpha == Premultiplied {
			src = premultiply(src)
		}
		if e.Target() == Straight {
			blend(dst[:], src[:], src1[:])
			return premultiply(dst)
		}
		dst = premultiply(dst)
		blend(dst[:], src[:], src1[:])
		return dst
	})
}

// sample makes an image of the given size from points spread over the target.
func (sc Scene) sample(size image.Point, at func(image.Point) [4]byte) *image.RGBA {
	full := sc.Dst.Bounds().Size()
	out := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			pixel := at(image.Pt(scale(x, full.X, size.X), scale(y, full.Y, size.Y)))
			copy(out.Pix[out.PixOffset(x, y):], pixel[:])
		}
	}
	return out
}

// scale returns n·to/from, without overflow where int has 32 bits.
func scale(n, to, from int) int { return int(int64(n) * int64(to) / int64(from)) }

// straightAt returns the pixel at p from img's top left, if there is one. It
// keeps the colour of a transparent pixel, which color.Color's RGBA loses.
func straightAt(img image.Image, p image.Point) (pixel [4]byte, inside bool) {
	p = p.Add(img.Bounds().Min)
	if !p.In(img.Bounds()) {
		return pixel, false
	}
	at := img.At(p.X, p.Y)
	if c, ok := at.(color.NRGBA64); ok {
		return [4]byte{byte(c.R >> 8), byte(c.G >> 8), byte(c.B >> 8), byte(c.A >> 8)}, true
	}
	c := color.NRGBAModel.Convert(at).(color.NRGBA)
	return [4]byte{c.R, c.G, c.B, c.A}, true
}

const opaque = 255

// times multiplies two 8-bit fractions, rounding to nearest.
func times(a, b byte) byte { return byte((int(a)*int(b) + opaque/2) / opaque) }

func premultiply(p [4]byte) [4]byte {
	return [4]byte{times(p[0], p[3]), times(p[1], p[3]), times(p[2], p[3]), p[3]}
}

// The checkerboard is dark enough that colour in excess of alpha, which adds
// light to it, can still be seen.
const checkerSide = 8

var checkerGreys = [2]byte{104, 144}

// overCheckerboard makes img opaque. It saturates where image/draw would wrap,
// since a blend may leave more colour than alpha.
func overCheckerboard(img *image.RGBA) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			pixel := img.Pix[img.PixOffset(x, y):][:4]
			behind := times(checkerGreys[(x/checkerSide+y/checkerSide)%2], opaque-pixel[3])
			for c := range 3 {
				pixel[c] += min(behind, opaque-pixel[c])
			}
			pixel[3] = opaque
		}
	}
}
