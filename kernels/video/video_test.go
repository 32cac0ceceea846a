package video

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/imagetest"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/yuv"
)

func onEachISA(t *testing.T, test func(t *testing.T)) {
	defer func(best int) { dispatch.ISA = best }(dispatch.ISA)
	for isa, name := range dispatch.Names {
		if dispatch.Runs(isa) {
			dispatch.ISA = isa
			t.Run(name, test)
		}
	}
}

// nv12 follows the six ratios of package image.
const nv12 = image.YCbCrSubsampleRatio410 + 1

// scene is one draw. For NV12 the frame is 4:2:0, and its Cb holds the pairs.
type scene struct {
	frame   *image.YCbCr
	paired  bool
	src     image.Image
	matrix  Matrix
	at      image.Point
	opacity uint8
}

func (s scene) String() string {
	return fmt.Sprintf("a %T%v at %v and opacity %d, matrix %d, onto %v%v, NV12 %v", s.src, s.src.Bounds(), s.at, s.opacity, s.matrix, s.frame.SubsampleRatio, s.frame.Rect, s.paired)
}

func (s scene) draw(o *Overlay) {
	if f := s.frame; s.paired {
		o.DrawNV12(&NV12{Y: f.Y, CbCr: f.Cb, YStride: f.YStride, CStride: 2 * f.CStride, Rect: f.Rect}, s.at, s.opacity)
	} else {
		o.Draw(f, s.at, s.opacity)
	}
}

func (s scene) bytes() []byte { return slices.Concat(s.frame.Y, s.frame.Cb, s.frame.Cr) }

var arenas = sync.OnceValue(func() [3][]byte {
	return [...][]byte{crosscheck.Guarded(), crosscheck.Guarded(), crosscheck.Guarded()}
})

// newScene returns one whose planes have gaps between their rows, and each lie against a guard page.
func newScene(rng *rand.Rand, r image.Rectangle, ratio image.YCbCrSubsampleRatio) scene {
	s := scene{frame: &image.YCbCr{SubsampleRatio: ratio, Rect: r, YStride: r.Dx() + rng.IntN(3)}, paired: ratio == nv12, opacity: 255}
	f, size := s.frame, 1
	if s.paired {
		f.SubsampleRatio, size = image.YCbCrSubsampleRatio420, 2
	}
	plane := func(i, length int) []byte {
		at := rng.IntN(2) * (len(arenas()[i]) - length)
		return append(arenas()[i][at:at:at+length], imagetest.Edgy(rng)(length)...)
	}
	f.CStride = f.COffset(r.Max.X-1, r.Min.Y) + 1 + rng.IntN(3)
	samples := f.COffset(r.Max.X-1, r.Max.Y-1) + 1
	f.Y, f.Cb, f.Cr = plane(0, f.YOffset(r.Max.X-1, r.Max.Y-1)+1), plane(1, size*samples), plane(2, (2-size)*samples)
	return s
}

// wellFormed cuts each premultiplied colour of img down to its alpha.
func wellFormed(img image.Image) image.Image {
	cut := func(c color.Color) color.Color {
		r, g, b, a := c.RGBA()
		return color.RGBA64{uint16(min(r, a)), uint16(min(g, a)), uint16(min(b, a)), uint16(a)}
	}
	switch img := img.(type) {
	case *image.Paletted:
		for i, c := range img.Palette {
			img.Palette[i] = cut(c)
		}
	case *image.RGBA, *image.RGBA64:
		r := img.Bounds()
		for i := range r.Dx() * r.Dy() {
			x, y := r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()
			img.(draw.Image).Set(x, y, cut(img.At(x, y)))
		}
	}
	return img
}

func randomScene(seed uint64) scene {
	rng := crosscheck.Rand(seed)
	width, height := 70, 12
	if seed%40 == 0 { // several tiles, also at an edge
		width, height = 4400, 6
	}
	box := func() image.Rectangle {
		return image.Rect(0, 0, 1+rng.IntN(width), 1+rng.IntN(height)).Add(image.Pt(rng.IntN(40)-20, rng.IntN(12)-6).Mul(rng.IntN(2)))
	}
	s := newScene(rng, box(), image.YCbCrSubsampleRatio(seed%7))
	kinds := slices.DeleteFunc(imagetest.Kinds(), func(k imagetest.Kind) bool { return k.Name == "Uniform" })
	s.src = wellFormed(crosscheck.Pick(rng, crosscheck.Pick(rng, [][]imagetest.Kind{kinds, kinds[:4]})).New(box(), imagetest.Edgy(rng)))
	switch rng.IntN(8) {
	case 0:
		s.src = imagetest.Foreign{Image: s.src}
	case 1:
		s.src = imagetest.Part(s.src, box())
	}
	s.matrix, s.at = Matrix(rng.IntN(3)), s.frame.Rect.Min.Add(image.Pt(rng.IntN(30)-10, rng.IntN(8)-4))
	s.opacity = crosscheck.Pick(rng, []uint8{255, 255, 254, uint8(rng.Uint32())})
	return s
}

// pixel returns the overlay's Y, Cb, Cr and alpha at a point of the frame, in real numbers.
func (s scene) pixel(p image.Point) (values [3]float64, alpha float64) {
	if p = p.Sub(s.at).Add(s.src.Bounds().Min); !p.In(s.src.Bounds()) {
		return values, 0
	}
	c := color.RGBA64Model.Convert(s.src.At(p.X, p.Y)).(color.RGBA64)
	scale := float64(s.opacity) / 255 / 65535
	r, g, b, a := float64(c.R)*scale, float64(c.G)*scale, float64(c.B)*scale, float64(c.A)*scale
	kr, kb := 0.299, 0.114
	if s.matrix == BT709 {
		kr, kb = 0.2126, 0.0722
	}
	l := kr*r + (1-kr-kb)*g + kb*b
	if s.matrix == JPEG {
		return [3]float64{255 * l, 128*a + 255*(b-l)/(2-2*kb), 128*a + 255*(r-l)/(2-2*kr)}, a
	}
	return [3]float64{16*a + 219*l, 128*a + 224*(b-l)/(2-2*kb), 128*a + 224*(r-l)/(2-2*kr)}, a
}

// sample adds up the pixels that one byte of a frame serves.
type sample struct{ value, alpha, pixels float64 }

// samples returns one for each of [scene.bytes].
func (s scene) samples() []sample {
	f := s.frame
	list := make([]sample, len(f.Y)+len(f.Cb)+len(f.Cr))
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
		for x := f.Rect.Min.X; x < f.Rect.Max.X; x++ {
			c := f.COffset(x, y)
			places := [...]int{f.YOffset(x, y), len(f.Y) + c, len(f.Y) + len(f.Cb) + c}
			if s.paired {
				places[1], places[2] = len(f.Y)+2*c, len(f.Y)+2*c+1
			}
			values, alpha := s.pixel(image.Pt(x, y))
			for i, at := range places {
				list[at] = sample{list[at].value + values[i], list[at].alpha + alpha, list[at].pixels + 1}
			}
		}
	}
	return list
}

func TestDrawIsNearRealNumbersAndTheSameEverywhere(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		digest := crc32.NewIEEE()
		for seed := range uint64(1500) {
			s := randomScene(seed)
			old, bound := s.bytes(), 2.0
			if s.opacity == 255 {
				bound = 1.5
			}
			if err := crosscheck.Faults(func() { s.draw(NewOverlay(s.src, s.matrix)) }); err != nil {
				t.Fatalf("seed %d: %v: %v", seed, s, err)
			}
			got := s.bytes()
			for i, sum := range s.samples() {
				want, bound := float64(old[i]), bound
				if sum.alpha == 0 {
					bound = 0
				} else {
					want = min(max(sum.value/sum.pixels+want*(1-sum.alpha/sum.pixels), 0), 255)
				}
				if math.Abs(float64(got[i])-want) > bound {
					t.Fatalf("seed %d: %v: byte %d was %d and is %d, want %.3f", seed, s, i, old[i], got[i], want)
				}
			}
			digest.Write(got)
		}
		if got := digest.Sum32(); got != 0x14040dcb {
			t.Errorf("the digest is %#x, which is not that of portable Go on amd64", got)
		}
	})
}

func TestKnownColors(t *testing.T) {
	for _, c := range []struct {
		matrix Matrix
		color  color.RGBA
		want   color.YCbCr
	}{
		{JPEG, color.RGBA{255, 255, 255, 255}, color.YCbCr{255, 128, 128}},
		{JPEG, color.RGBA{255, 0, 0, 255}, color.YCbCr{76, 85, 255}},
		{BT601, color.RGBA{0, 0, 0, 255}, color.YCbCr{16, 128, 128}},
		{BT601, color.RGBA{255, 0, 0, 255}, color.YCbCr{81, 90, 240}},
		{BT709, color.RGBA{255, 255, 255, 255}, color.YCbCr{235, 128, 128}},
		{BT709, color.RGBA{255, 0, 0, 255}, color.YCbCr{63, 102, 240}},
		{BT709, color.RGBA{255, 255, 255, 0}, color.YCbCr{}}, // a colour is cut down to its alpha
	} {
		r := image.Rect(0, 0, 1, 1)
		frame := image.NewYCbCr(r, image.YCbCrSubsampleRatio420)
		if NewOverlay(image.NewPaletted(r, color.Palette{c.color}), c.matrix).Draw(frame, r.Min, 255); frame.YCbCrAt(0, 0) != c.want {
			t.Errorf("%v in matrix %d is %v, want %v", c.color, c.matrix, frame.YCbCrAt(0, 0), c.want)
		}
	}
}

func noise(r image.Rectangle) *image.NRGBA {
	return imagetest.Named("NRGBA").New(r, imagetest.Noise(crosscheck.Rand(1))).(*image.NRGBA)
}

// One overlay, on several goroutines, must draw as a new one does each time, though its source has changed.
func TestAnOverlayServesEveryFrameAndPosition(t *testing.T) {
	src := noise(image.Rect(0, 0, 21, 7))
	kept := noise(src.Rect)
	shared := NewOverlay(src, BT709)
	clear(src.Pix)
	var wg sync.WaitGroup
	for ratio := range nv12 + 1 {
		for range 2 {
			s := newScene(crosscheck.Rand(1), image.Rect(0, 0, 31, 11), ratio)
			own := func() *image.YCbCr {
				f := *s.frame
				f.Y, f.Cb, f.Cr = slices.Clone(f.Y), slices.Clone(f.Cb), slices.Clone(f.Cr)
				return &f
			}
			got, want := s, s
			got.frame, want.frame = own(), own()
			wg.Add(1)
			go func() {
				defer wg.Done()
				for i := range 64 {
					got.at = image.Pt(i%16-3, i/8-2)
					want.at = got.at
					got.draw(shared)
					if want.draw(NewOverlay(kept, BT709)); !bytes.Equal(got.bytes(), want.bytes()) {
						t.Errorf("%v at %v differs from a new overlay", ratio, got.at)
						return
					}
				}
			}()
		}
	}
	wg.Wait()
}

func TestOnlyTheFirstDrawAllocates(t *testing.T) {
	o := NewOverlay(noise(image.Rect(0, 0, 40, 20)), BT601)
	for ratio := range nv12 + 1 {
		s := newScene(crosscheck.Rand(1), image.Rect(1, 1, 38, 18), ratio)
		s.draw(o)
		if allocs := testing.AllocsPerRun(3, func() { s.at = s.at.Add(image.Pt(4, 2)); s.draw(o) }); allocs != 0 {
			t.Errorf("%v: %v allocations", ratio, allocs)
		}
	}
}

func TestPreparingTakesKernels(t *testing.T) {
	r := image.Rect(0, 0, 64, 8)
	means := crosscheck.Watch(t, &yuv.Mean)
	o := NewOverlay(noise(r), BT709)
	for range 2 {
		o.Draw(image.NewYCbCr(r, image.YCbCrSubsampleRatio420), r.Min, 255)
	}
	if len(*means) != 1 {
		t.Errorf("two draws take means of %v, want all of them once", *means)
	}
	if dispatch.Vector() {
		conversions := crosscheck.Watch(t, &gopix.ToRGBA64[layout.NRGBA])
		if NewOverlay(noise(r), BT709); len(*conversions) == 0 {
			t.Error("an NRGBA goes through its methods")
		}
	}
}

func TestNothingToDraw(t *testing.T) {
	s, full := newScene(crosscheck.Rand(1), image.Rect(0, 0, 9, 9), nv12), NewOverlay(noise(image.Rect(0, 0, 9, 9)), JPEG)
	old := s.bytes()
	s.draw(new(Overlay))
	s.draw(NewOverlay(image.NewRGBA(image.Rect(3, 3, 3, 9)), JPEG))
	for _, s.at = range []image.Point{{9, 0}, {0, -9}, {math.MaxInt, 0}, {math.MaxInt - 3, math.MinInt}, {math.MinInt, 0}} {
		s.draw(full)
	}
	full.Draw(new(image.YCbCr), image.Point{}, 255)
	if !bytes.Equal(s.bytes(), old) {
		t.Error("the frame has changed")
	}
}

func TestBadArgumentsPanicBeforeAnyWrite(t *testing.T) {
	o := NewOverlay(noise(image.Rect(0, 0, 4, 4)), JPEG)
	for _, c := range []struct {
		ratio image.YCbCrSubsampleRatio
		spoil func(f *image.YCbCr)
		want  string
	}{
		{0, func(f *image.YCbCr) { f.Y = f.Y[1:] }, "the Y plane of the frame (0,0)-(9,9) is too short"},
		{1, func(f *image.YCbCr) { f.Cb = nil }, "the Cb plane of the frame (0,0)-(9,9) is too short: it has 0 bytes"},
		{2, func(f *image.YCbCr) { f.Cr = f.Cr[1:] }, "the Cr plane"},
		{nv12, func(f *image.YCbCr) { f.Cb = f.Cb[1:] }, "the CbCr plane"},
		{nv12, func(f *image.YCbCr) { f.CStride = 4 }, "has a stride of 8, and needs 10"},
		{2, func(f *image.YCbCr) { f.YStride = -9 }, "has a stride of -9, and needs 9"},
		{2, func(f *image.YCbCr) { f.YStride = math.MaxInt / 2 }, "overflows"},
		{2, func(f *image.YCbCr) { f.Rect.Min.X, f.Rect.Max.X = math.MinInt, math.MaxInt }, "overflows"},
	} {
		s := newScene(crosscheck.Rand(1), image.Rect(0, 0, 9, 9), c.ratio)
		c.spoil(s.frame)
		old := s.bytes()
		if err := crosscheck.Faults(func() { s.draw(o) }); !strings.Contains(fmt.Sprint(err), c.want) || !bytes.Equal(s.bytes(), old) {
			t.Errorf("the panic is %v, want %q and no write", err, c.want)
		}
	}
	for want, call := range map[string]func(){
		"the Matrix is 3":  func() { NewOverlay(image.Rect(0, 0, 1, 1), 3) },
		"a *image.Uniform": func() { NewOverlay(image.White, JPEG) },
	} {
		if err := crosscheck.Faults(call); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the panic is %v, want %q", err, want)
		}
	}
}
