package draw

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/imagetest"
	"github.com/blendgen/blendgen/spec"
)

type fastCase struct {
	name      string
	src, mask image.Image
}

// fastCases returns each kind of source through each kind of mask. Alpha is
// noise, so no kernel gains from runs of clear or opaque pixels.
func fastCases(r image.Rectangle) (cases []fastCase) {
	rng := crosscheck.Rand(1)
	rgba, nrgba, alpha := image.NewRGBA(r), image.NewNRGBA(r), image.NewAlpha(r)
	for _, pix := range [][]byte{rgba.Pix, nrgba.Pix, alpha.Pix} {
		for i := range pix {
			pix[i] = byte(rng.Uint32())
		}
	}
	capAtAlpha(rgba.Pix)
	for _, s := range []fastCase{
		{name: "RGBA", src: rgba},
		{name: "NRGBA", src: nrgba},
		{name: "Uniform", src: image.NewUniform(color.RGBA{40, 80, 120, 160})},
		{name: "Opaque", src: image.Black},
	} {
		cases = append(cases,
			fastCase{s.name + "/mask=none", s.src, nil},
			fastCase{s.name + "/mask=Alpha", s.src, alpha},
			fastCase{s.name + "/mask=Uniform", s.src, image.NewUniform(color.Alpha{100})})
	}
	return cases
}

func BenchmarkOver(b *testing.B) {
	for _, side := range []int{16, 256} {
		r := image.Rect(0, 0, side, side)
		for _, c := range fastCases(r) {
			run := func(pkg string, drawMask func(Image, image.Rectangle, image.Image, image.Point, image.Image, image.Point, Op)) {
				b.Run(fmt.Sprintf("size=%d/src=%s/pkg=%s", side, c.name, pkg), func(b *testing.B) {
					dst := randomRGBA(crosscheck.Rand(2), r)
					for b.Loop() {
						drawMask(dst, r, c.src, image.Point{}, c.mask, image.Point{}, Over)
					}
					b.ReportMetric(float64(b.N)*float64(side*side)/b.Elapsed().Seconds()/1e9, "Gpixel/s")
				})
			}
			run("image", draw.DrawMask)
			run("kernels", DrawMask)
		}
	}
}

// BenchmarkCorners times a locked mode beside its plain one, and grey through a mask, which
// has the work of a masked Copy on R8.
func BenchmarkCorners(b *testing.B) {
	r, noise := image.Rect(0, 0, 256, 256), imagetest.Noise(crosscheck.Rand(1))
	random := func(kind string) Image { return imagetest.Named(kind).New(r, noise).(Image) }
	canvas, layer, grey, ink, mask := random("NRGBA").(*image.NRGBA), random("NRGBA"), random("Gray"), random("Gray"), random("Alpha")
	start := slices.Clone(canvas.Pix)
	blend := func(mode spec.Mode) func() {
		return func() { Blend(canvas, r, layer, r.Min, mode) }
	}
	for _, c := range []struct {
		name string
		call func()
	}{
		{"Multiply", blend(spec.ModeMultiply)},
		{"MultiplyLocked", blend(spec.ModeMultiply.Locked())},
		{"GrayOntoGrayMasked", func() { DrawMask(grey, r, ink, r.Min, mask, r.Min, Over) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			copy(canvas.Pix, start)
			for b.Loop() {
				c.call()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(r.Dx()*r.Dy()), "ns/pixel")
		})
	}
}
