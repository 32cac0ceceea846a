package draw

import (
	"image"
	"image/color"
	"reflect"

	compat "github.com/blendgen/blendgen/kernels/compat/draw"
	"github.com/blendgen/blendgen/kernels/internal/picture"
)

// Faded returns a view of a mask times an opacity, for [BlendMask] or [DrawMask]. It reads the
// mask as BlendMask does, and a nil one is opaque. The product has 16 bits if the mask has more
// than 8, and is otherwise rounded to 8. Fading a result again multiplies the two opacities first.
//
// Faded panics if mask is a nil [*image.Alpha], [*image.Gray] or the like.
func Faded(mask image.Image, opacity uint8) image.Image {
	if mask == nil {
		return image.NewUniform(color.Alpha{A: opacity})
	}
	refuseNilPointer("Faded", mask)
	return picture.NewFaded(mask, opacity)
}

func refuseNilPointer(caller string, mask image.Image) {
	if v := reflect.ValueOf(mask); v.Kind() == reflect.Pointer && v.IsNil() && v.Type().Elem().PkgPath() == "image" {
		panic("draw." + caller + ": the mask is a nil " + v.Type().String() + ": for no mask, pass a nil image.Image")
	}
}

// drawFaded is [DrawMask] through the Alpha image or the one alpha that mask stands for,
// unless the mask has more levels than those and dst may show them.
func drawFaded(dst Image, r image.Rectangle, src image.Image, sp image.Point, mask *picture.Faded, mp image.Point, op Op) {
	var j picture.Job
	if _, target := picture.SurfaceOf(dst); !target.Pixel().AlphaLast() && picture.Deep(mask) {
		compat.DrawMask(dst, r, src, sp, mask, mp, op)
	} else if j.Clip(r, dst.Bounds(), src, sp.Sub(r.Min), mask, mp.Sub(r.Min)) {
		j.WithPlainMask(func(plain image.Image) { DrawMask(dst, j.Rect, src, j.Source.At, plain, j.Rect.Min, op) })
	}
}
