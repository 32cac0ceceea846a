package kernels

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// fragmentPoints returns runs, quads, piles and single points in and around r.
func fragmentPoints(rng *rand.Rand, r image.Rectangle, n int) (points []image.Point) {
	favourite := rng.IntN(6)
	for len(points) < n {
		p := r.Min.Add(image.Pt(rng.IntN(r.Dx()+8)-4, rng.IntN(r.Dy()+2)-1))
		switch crosscheck.Pick(rng, []int{favourite, favourite, favourite, rng.IntN(6)}) {
		case 0, 1:
			for x := range rng.IntN(60) {
				points = append(points, p.Add(image.Pt(x, 0)))
			}
		case 2:
			points = append(points, p, p.Add(image.Pt(1, 0)), p.Add(image.Pt(0, 1)), p.Add(image.Pt(1, 1)))
		case 3:
			points = append(points, slices.Repeat([]image.Point{p}, rng.IntN(40))...)
		case 4: // far off, where a product or a narrower integer would wrap back in
			far := crosscheck.Pick(rng, []int{math.MinInt, math.MaxInt, math.MaxInt/2 + 1, 1 << 16})
			points = append(points, p.Add(image.Pt(far, 0)), p.Add(image.Pt(0, far)), p)
		default:
			points = append(points, p)
		}
	}
	return points
}

func TestWriterBlendsOneByOne(t *testing.T) {
	impls, formats := implementations(t), blendableFormats()
	for seed := range uint64(rounds(700, 7000)) {
		rng, f := crosscheck.Rand(seed), formats[int(seed)%len(formats)]
		exact := reference.Blender{State: crosscheck.State(rng, f), Target: f, Source: spec.RGBA32F, Factor: crosscheck.Factor(rng)}
		for exact.State.UsesSrc1() {
			exact.State = crosscheck.State(rng, f)
		}
		corner := crosscheck.Pick(rng, []image.Point{{}, {-7, 30}, {math.MaxInt - 70, math.MinInt}})
		r := image.Rectangle{corner, corner.Add(image.Pt(1+rng.IntN(70), 1+rng.IntN(20)))}
		pitch, flipped := r.Dx()+rng.IntN(3), rng.IntN(2) == 0
		old, points := crosscheck.Pixels(rng, f, (r.Dy()-1)*pitch+r.Dx()), fragmentPoints(rng, r, 1+rng.IntN(1200))
		colors, want := crosscheck.Pixels(rng, exact.Source, len(points)), slices.Clone(old)
		for i, p := range points {
			if !p.In(r) {
				continue
			}
			if p = p.Sub(r.Min); flipped {
				p.Y = r.Dy() - 1 - p.Y
			}
			exact.Pixel(want[(p.Y*pitch+p.X)*f.Size():], colors[i*exact.Source.Size():], nil, math.MaxUint8)
		}

		for _, impl := range impls {
			impl.Use()
			dst := Surface{slices.Clone(old), pitch * f.Size(), r}
			if flipped {
				dst.Stride = -dst.Stride
			}
			b := mustNew(t, exact.State, f, exact.Source).WithFactor(exact.Factor)
			if seed%5 == 0 { // as if no one kernel did the blend
				clear(b.plan.Direct[:])
			}
			w := b.NewWriter(dst)
			for i, p := range points {
				c := reference.Decode(exact.Source, reference.Unpack(exact.Source, colors[i*exact.Source.Size():]))
				if w.Put(p.X, p.Y, c[0], c[1], c[2], c[3]); rng.IntN(500) == 0 {
					w.Flush()
				}
			}
			w.Flush()
			w.Flush()
			for at := 0; at < len(want); at += f.Size() {
				got, want := dst.Pix[at:][:f.Size()], want[at:][:f.Size()]
				if crosscheck.AdoptNaNs(f, exact.State.RenderTargetWriteMask, got, want); !bytes.Equal(got, want) {
					t.Fatalf("%s, seed %d: %v on %v: pixel %d is %x, want %x", impl.Name, seed, exact.State, f, at/f.Size(), got, want)
				}
			}
		}
	}
}

// Inverting twice gives a pixel back the bits that were gathered, which must not
// let a later fragment overtake an earlier one.
func TestWriterKeepsOrderWhenAPixelChangesBack(t *testing.T) {
	for count := range 600 {
		dst := Surface{make([]byte, 100), 100, image.Rect(0, 0, 100, 1)}
		w := mustNew(t, mustParse(t, "ONE,ONE,SUBTRACT"), spec.R8, spec.RGBA32F).NewWriter(dst)
		want := make([]byte, 100)
		for i := range count {
			x, red := i*i%100, byte(255-i%3*51)
			want[x] = red - min(red, want[x])
			w.Put(x, 0, float32(red)/255, 0, 0, 0)
		}
		if w.Flush(); !bytes.Equal(dst.Pix, want) {
			t.Fatalf("after %d fragments: got %v, want %v", count, dst.Pix, want)
		}
	}
}

func TestWritersLoseNoFragmentInSilence(t *testing.T) {
	pix, b := make([]byte, 4), mustNew(t, mustParse(t, "Plus"), spec.RGBA8, spec.RGBA32F)
	dst, refused := Surface{pix, 4, image.Rect(0, 0, 1, 1)}, new(Writer)
	refused.Reset(b, dst)
	wantRefusal(t, pix, "not a nil or zero one", func() { refused.Reset(nil, dst) })
	wantRefusal(t, pix, "not a nil or zero one", func() { new(Blender).NewWriter(dst) })
	for _, w := range []*Writer{{}, refused} {
		w.Flush()
		w.Put(0, 0, 1, 1, 1, 1)
		wantRefusal(t, pix, "before the first Reset, or after one that failed", w.Flush)
	}
}

func TestAnEmptySurfaceHasEveryFragmentOutside(t *testing.T) {
	pix, b := make([]byte, 4), mustNew(t, mustParse(t, "Plus"), spec.RGBA8, spec.RGBA32F)
	for _, w := range []*Writer{b.NewWriter(Surface{}), b.NewWriter(Surface{pix, -4, image.Rectangle{Min: image.Pt(1, 1)}})} {
		for range 1000 {
			w.Put(0, 0, 1, 1, 1, 1)
		}
		if w.Flush(); [4]byte(pix) != [4]byte{} {
			t.Errorf("the pixel is %v", pix)
		}
	}
}

func TestNewWriterRefuses(t *testing.T) {
	dst := Surface{make([]byte, 16), 8, image.Rect(0, 0, 2, 2)}
	refuses := func(message string, b *Blender, s Surface) {
		wantRefusal(t, dst.Pix, message, func() { b.NewWriter(s) })
	}
	plus := mustNew(t, mustParse(t, "Plus"), spec.RGBA8, spec.RGBA32F)
	refuses("From(spec.RGBA32F)", mustNew(t, plus.State(), spec.RGBA8, spec.RGBA8), dst)
	refuses("blendable target", mustNew(t, mustParse(t, "logic.XOR"), spec.R32Uint, spec.R32Uint), dst)
	refuses("second source", mustNew(t, mustParse(t, "SRC1_COLOR,ONE"), spec.RGBA8, spec.RGBA32F), dst)
	refuses("too short", plus, Surface{dst.Pix[:15], 8, dst.Rect})
	refuses("smaller than a row", plus, Surface{dst.Pix, 4, dst.Rect})
}

// One Writer serves draws that change the state, the format and the surface.
func TestResetFlushesAndAllocatesNothing(t *testing.T) {
	add, least := mustNew(t, mustParse(t, "Plus"), spec.R8, spec.RGBA32F), mustNew(t, mustParse(t, "ONE,ONE,MIN"), spec.RGBA32F, spec.RGBA32F)
	bytes, floats := make([]byte, 2), make([]float32, 4)
	narrow, wide := Surface{bytes, 1, image.Rect(5, 5, 6, 7)}, Surface{Bytes(floats), 16, image.Rect(0, 0, 1, 1)}
	var w Writer
	if n := testing.AllocsPerRun(1, func() { // it runs twice
		w.Reset(add, narrow)
		w.Put(5, 6, 0.2, 0, 0, 0)
		w.Reset(least, wide)
		w.Put(5, 6, -9, -9, -9, -9)
		w.Put(0, 0, -1, 1, -2, 2)
		w.Flush()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
	if !slices.Equal(bytes, []byte{0, 102}) || !slices.Equal(floats, []float32{-1, 0, -2, 0}) {
		t.Errorf("the surfaces hold %v and %v", bytes, floats)
	}
}

func TestOnlyNewWriterAllocates(t *testing.T) {
	r := image.Rect(0, 0, 64, 16)
	points := fragmentPoints(crosscheck.Rand(1), r, 3000)
	for _, f := range []spec.Format{spec.RGBA8, spec.RGB32F} {
		b := mustNew(t, mustParse(t, "StraightOver"), f, spec.RGBA32F)
		if f == spec.RGB32F { // in stages
			clear(b.plan.Direct[:])
		}
		w := b.NewWriter(Surface{make([]byte, 64*16*f.Size()), 64 * f.Size(), r})
		if n := testing.AllocsPerRun(5, func() {
			for _, p := range points {
				w.Put(p.X, p.Y, 0.1, 0.2, 0.3, 0.4)
			}
			w.Flush()
		}); n != 0 {
			t.Errorf("%v: %v allocations", f, n)
		}
	}
}
