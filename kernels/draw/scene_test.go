package draw

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
)

// scene is the arguments of one call of DrawMask.
type scene struct {
	canvas    *image.RGBA // dst is a part of it
	dst       Image
	r         image.Rectangle
	src, mask image.Image
	sp, mp    image.Point
	op        Op
	fast      bool // a kernel should draw it
}

func (s scene) String() string {
	return fmt.Sprintf("op %d, dst %T%v, r %v, src %T%v at %v, mask %T at %v", s.op, s.dst, s.dst.Bounds(), s.r, s.src, s.src.Bounds(), s.sp, s.mask, s.mp)
}

func randomNRGBA(rng *rand.Rand, r image.Rectangle) *image.NRGBA {
	return &image.NRGBA{Pix: crosscheck.Pixels(rng, spec.RGBA8, r.Dx()*r.Dy()), Stride: 4 * r.Dx(), Rect: r}
}

// randomRGBA returns valid premultiplied pixels.
func randomRGBA(rng *rand.Rand, r image.Rectangle) *image.RGBA {
	img := (*image.RGBA)(randomNRGBA(rng, r))
	capAtAlpha(img.Pix)
	return img
}

func capAtAlpha(pix []byte) {
	for i, channel := range pix {
		pix[i] = min(channel, pix[i|3])
	}
}

func randomAlpha(rng *rand.Rand, r image.Rectangle) *image.Alpha {
	return &image.Alpha{Pix: crosscheck.Coverage(rng, r.Dx()*r.Dy()), Stride: r.Dx(), Rect: r}
}

// randomScene returns the same scene for the same seed, on a canvas that starts
// with pix. An input that would share memory with dst is a copy if detached is set.
func randomScene(seed uint64, pix []byte, detached bool) scene {
	rng := crosscheck.Rand(seed)
	whole := image.Rect(-5, -3, 1+rng.IntN(40), 1+rng.IntN(10))
	if rng.IntN(50) == 0 {
		whole.Max.X += 1200
	}
	point := func() image.Point { return image.Pt(rng.IntN(9)-6, rng.IntN(7)-4) }
	part := func() image.Rectangle {
		if rng.IntN(3) == 0 {
			return whole
		}
		return image.Rectangle{point(), whole.Max.Add(point()).Add(image.Pt(3, 3))}
	}
	s := scene{canvas: randomRGBA(rng, whole), r: part(), sp: point(), mp: point(), op: Over, fast: true}
	if rng.IntN(3) == 0 {
		s.sp, s.mp = s.r.Min, s.r.Min
	}
	copy(s.canvas.Pix, pix)
	capAtAlpha(s.canvas.Pix)
	shared := *s.canvas
	if detached {
		shared.Pix = slices.Clone(shared.Pix)
	}
	dst := s.canvas.SubImage(part()).(*image.RGBA)
	s.dst = dst

	solid := randomRGBA(rng, image.Rect(0, 0, 1, 1)).RGBAAt(0, 0)
	switch rng.IntN(9) {
	case 0, 1:
		s.src = randomRGBA(rng, whole).SubImage(part())
	case 2, 3:
		s.src = randomNRGBA(rng, whole).SubImage(part())
	case 4:
		s.src = image.NewUniform(crosscheck.Pick(rng, []color.Color{solid, color.RGBA64Model.Convert(solid), color.Gray{solid.R}, color.Black}))
	case 5:
		s.src = image.NewUniform(randomNRGBA(rng, image.Rect(0, 0, 1, 1)).At(0, 0))
	case 6:
		s.src = shared.SubImage(part())
	case 7:
		s.src = (*image.NRGBA)(&shared).SubImage(part())
	default:
		s.src, s.fast = crosscheck.Pick(rng, []image.Image{
			(*image.Gray)(randomAlpha(rng, whole)), image.NewUniform(color.RGBA64{0x1234, 0, 0x4000, 0x80ff}),
		}), false
	}
	switch rng.IntN(10) {
	case 0, 1:
		s.mask = randomAlpha(rng, whole).SubImage(part())
	case 2:
		s.mask = image.NewUniform(color.Alpha{crosscheck.Coverage(rng, 1)[0]})
	case 3:
		s.mask = image.NewUniform(color.Alpha16{uint16(rng.Uint32())})
	case 4:
		s.mask = (*image.Alpha)(&shared).SubImage(part())
	case 5:
		s.mask, s.fast = randomRGBA(rng, whole), false
	}
	switch rng.IntN(12) {
	case 0:
		s.op, s.fast = Src, false
	case 1:
		s.dst, s.fast = (*image.NRGBA)(dst), false
	}
	return s
}
