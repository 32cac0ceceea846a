package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/kernels/internal/compose"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func scenes() uint64 {
	switch {
	case testing.Short():
		return 500
	case crosscheck.Exhaustive():
		return 100_000
	}
	return 5000
}

// checkAgainstImageDraw allows a fast scene its rounding, and others nothing.
// image/draw gets copies for the fast ones, as it misses overlap between views.
func checkAgainstImageDraw(t *testing.T, seed uint64, pix []byte, edit func(*scene)) {
	got := randomScene(seed, pix, false)
	want := randomScene(seed, pix, got.fast)
	edit(&got)
	edit(&want)
	DrawMask(got.dst, got.r, got.src, got.sp, got.mask, got.mp, got.op)
	draw.DrawMask(want.dst, want.r, want.src, want.sp, want.mask, want.mp, want.op)
	steps := 0
	if got.fast {
		if steps = 1; got.mask != nil {
			steps = 2
		}
	}
	for i, g := range got.canvas.Pix {
		if w := want.canvas.Pix[i]; int(max(g, w)-min(g, w)) > steps {
			t.Fatalf("seed %d: %v: byte %d is %d, want within %d of %d", seed, got, i, g, steps, w)
		}
	}
}

func TestStaysCloseToImageDraw(t *testing.T) {
	for seed := range scenes() {
		checkAgainstImageDraw(t, seed, nil, func(*scene) {})
	}
}

func FuzzDrawMask(f *testing.F) {
	f.Add(uint64(1), 0, 0, 9, 9, 1, 0, 0, 1, []byte{10, 20, 30, 40})
	f.Add(uint64(2), -3, -2, 50, 4, -4, -3, -5, -1, []byte{255, 255, 255, 255, 0})
	f.Add(uint64(3), math.MinInt, 0, math.MaxInt, 5, math.MinInt+2, 0, math.MinInt, 0, []byte{})
	f.Fuzz(func(t *testing.T, seed uint64, x0, y0, x1, y1, sx, sy, mx, my int, pix []byte) {
		checkAgainstImageDraw(t, seed, pix, func(s *scene) {
			s.r, s.sp, s.mp = image.Rectangle{image.Pt(x0, y0), image.Pt(x1, y1)}, image.Pt(sx, sy), image.Pt(mx, my)
		})
	})
}

// image/draw rounds differently, so only a kernel can pass this.
func TestFastCasesEqualTheReference(t *testing.T) {
	state := func(preset string) reference.Blender {
		s, err := spec.ParseState(preset)
		if err != nil {
			t.Fatal(err)
		}
		return reference.Blender{State: s, Target: spec.RGBA8, Source: spec.RGBA8}
	}
	premultiplied, straight := state("SourceOver"), state("StraightOver")
	for seed := range scenes() {
		got, s := randomScene(seed, nil, false), randomScene(seed, nil, true)
		if !s.fast {
			continue
		}
		for y := s.r.Min.Y; y < s.r.Max.Y; y++ {
			for x := s.r.Min.X; x < s.r.Max.X; x++ {
				p := image.Pt(x, y)
				sp, mp := p.Sub(s.r.Min).Add(s.sp), p.Sub(s.r.Min).Add(s.mp)
				if !p.In(s.dst.Bounds()) || !sp.In(s.src.Bounds()) || s.mask != nil && !mp.In(s.mask.Bounds()) {
					continue
				}
				ref, c, coverage := premultiplied, color.RGBAModel.Convert(s.src.At(sp.X, sp.Y)).(color.RGBA), byte(255)
				if n, ok := s.src.At(sp.X, sp.Y).(color.NRGBA); ok {
					ref, c = straight, color.RGBA(n)
				}
				if s.mask != nil {
					_, _, _, alpha := s.mask.At(mp.X, mp.Y).RGBA()
					coverage = byte(math.Round(float64(alpha) * 255 / 65535))
				}
				ref.Pixel(s.canvas.Pix[s.canvas.PixOffset(x, y):], []byte{c.R, c.G, c.B, c.A}, nil, coverage)
			}
		}
		if got.mask == nil {
			Draw(got.dst, got.r, got.src, got.sp, got.op)
		} else {
			DrawMask(got.dst, got.r, got.src, got.sp, got.mask, got.mp, got.op)
		}
		if !bytes.Equal(got.canvas.Pix, s.canvas.Pix) {
			t.Fatalf("seed %d: %v: differs from the reference", seed, got)
		}
	}
}

// A stride of 0 repeats one row, which image/draw happens to allow.
func TestOddLayoutsGoToImageDraw(t *testing.T) {
	r, rng := image.Rect(0, 0, 40, 3), crosscheck.Rand(1)
	src, got := randomRGBA(rng, r), randomRGBA(rng, r)
	src.Stride = 0
	want := &image.RGBA{Pix: bytes.Clone(got.Pix), Stride: got.Stride, Rect: r}
	Draw(got, r, src, image.Point{}, Over)
	draw.Draw(want, r, src, image.Point{}, Over)
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("got %v, want %v", got.Pix, want.Pix)
	}
}

func TestFastCasesDoNotAllocate(t *testing.T) {
	dst := image.NewRGBA(image.Rect(0, 0, 600, 2))
	for _, c := range fastCases(dst.Rect) {
		for _, src := range []image.Image{c.src, dst} {
			if allocs := testing.AllocsPerRun(2, func() { DrawMask(dst, dst.Rect, src, image.Pt(1, 0), c.mask, image.Point{}, Over) }); allocs != 0 {
				t.Errorf("%T through %T: %v allocations", src, c.mask, allocs)
			}
		}
	}
}

func TestSmallFillsGoStraightToTheirKernel(t *testing.T) {
	var general bool
	fused := premultipliedOver[abi.Fill]
	defer func() { premultipliedOver[abi.Fill] = fused }()
	premultipliedOver[abi.Fill] = func(o *support.Operand, width, height int) {
		caller, _, _, _ := runtime.Caller(1)
		general = !strings.HasSuffix(runtime.FuncForPC(caller).Name(), "draw.fill")
		fused(o, width, height)
	}
	dst := image.NewRGBA(image.Rect(0, 0, 20, 20))
	for _, c := range []color.Color{color.RGBA{1, 2, 3, 128}, color.White} {
		general = true
		if Draw(dst, image.Rect(1, 2, 5, 6), image.NewUniform(c), image.Point{}, Over); general {
			t.Errorf("%v takes the general way", c)
		}
	}
}

func TestTinyCallsThatNeedNoRoundingGoToImageDraw(t *testing.T) {
	handedOver := 0
	defer func() { compose.Standard = draw.DrawMask }()
	compose.Standard = func(Image, image.Rectangle, image.Image, image.Point, image.Image, image.Point, Op) { handedOver++ }
	r := image.Rect(0, 0, 4, 4)
	Draw(image.NewRGBA(r), r, image.NewYCbCr(r, image.YCbCrSubsampleRatio420), r.Min, Over)
	Draw(image.NewRGBA(r), image.Rect(0, 0, 1, 1), image.NewRGBA(r), r.Min, Src)
	if handedOver != 2 {
		t.Errorf("%d of 2 calls went there", handedOver)
	}
}
