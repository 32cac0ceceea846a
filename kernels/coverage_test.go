package kernels

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
)

// anyCoverage returns coverage of a random form, and the bytes that it stands for.
func anyCoverage(rng *rand.Rand, n int) (Coverage, []byte) {
	var c Coverage
	bytes := crosscheck.Coverage(rng, n)
	switch rng.IntN(3) {
	case 0:
		c = Mask(slices.Clone(bytes))
	case 1:
		words := make([]uint64, (n+63)/64)
		for i := range bytes {
			words[i/64] |= uint64(bytes[i]&1) << (i % 64)
			bytes[i] = -(bytes[i] & 1)
		}
		c = Bits(words)
	default:
		bytes = slices.Repeat([]byte{255}, n)
	}
	if o := crosscheck.Pick(rng, []byte{0, 255, 255, 1, 77, 254}); rng.IntN(3) > 0 {
		for i, b := range bytes {
			bytes[i] = byte(float64(b)*float64(o)/255 + 0.5)
		}
		c = c.WithOpacity(o)
	}
	return c, bytes
}

func anyLength(rng *rand.Rand) int {
	return 1 + rng.IntN(crosscheck.Pick(rng, []int{9, 9, 70, 70, 70, 300, 300, 300, 5000}))
}

// checkCovered compares blend with the reference under a mask of bytes.
func checkCovered(t *testing.T, rng *rand.Rand, k crosscheck.Kernel, n int, blend func(*Blender, crosscheck.Rows, Coverage)) {
	t.Helper()
	r := k.Random(rng, n)
	c, bytes := anyCoverage(rng, n)
	r.Coverage = bytes
	k.Blend = func(r crosscheck.Rows) { blend(mustNew(t, k.State, k.Target, k.Source).WithFactor(r.Factor), r, c) }
	if err := k.Check(r, k.Want(r)); err != nil {
		t.Fatalf("%+v: %v", c.form, err)
	}
}

func TestEveryFormOfCoverage(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for seed := range uint64(rounds(600, 3000)) {
			k, rng := randomKernel(t, seed), crosscheck.Rand(^seed)
			k.Variant = abi.VariantOf(seed%3 == 0, abi.Rows)
			checkCovered(t, rng, k, anyLength(rng), func(b *Blender, r crosscheck.Rows, c Coverage) {
				b.BlendInputs(r.Dst, Inputs{r.Src, r.Src1, seed%3 == 0, c})
			})
		}
	})
}

func TestRectWithOpacity(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		b, rng := mustNew(t, mustParse(t, "SourceOver"), spec.RGBA8, spec.RGBA8), crosscheck.Rand(1)
		for _, size := range []image.Point{{3, 2}, {70, 90}, {2100, 3}} {
			n, whole := size.X*size.Y, image.Rectangle{Max: size}
			r := image.Rect(1, 0, size.X, size.Y)
			got, src, mask := crosscheck.Pixels(rng, spec.RGBA8, n), Surface{crosscheck.Pixels(rng, spec.RGBA8, n), 4 * size.X, whole}, crosscheck.Coverage(rng, n)
			want := slices.Clone(got)
			b.BlendRect(Surface{got, 4 * size.X, whole}, r, RectInputs{Src: src, Coverage: RectMask(Surface{mask, size.X, whole}).WithOpacity(200).WithOpacity(51)})
			for i, c := range mask {
				mask[i] = byte(float64(c)*40/255 + 0.5)
			}
			b.BlendRect(Surface{want, 4 * size.X, whole}, r, RectInputs{Src: src, Coverage: RectMask(Surface{mask, size.X, whole})})
			if !slices.Equal(got, want) {
				t.Errorf("%v: the result is not that of a scaled mask", size)
			}
		}
	})
}

func planesOf(pixels []byte) (planes [4][]float32) {
	for i, x := range support.View[float32](pixels) {
		planes[i%4] = append(planes[i%4], x)
	}
	return planes
}

func TestBlendPlanar(t *testing.T) {
	common := []spec.Format{spec.RGBA8, spec.BGRA8, spec.RGBA8SRGB, spec.RGBA16F, spec.RGBA32F}
	onEachISA(t, func(t *testing.T) {
		for seed := range uint64(rounds(900, 4000)) {
			k, rng := randomKernel(t, seed), crosscheck.Rand(^seed)
			if seed%2 == 0 {
				k.Target = crosscheck.Pick(rng, common)
				k.State = crosscheck.Pick(rng, []spec.RenderTargetBlendDesc{mustParse(t, "SourceOver"), mustParse(t, "StraightOver"), crosscheck.State(rng, k.Target)})
			}
			n := anyLength(rng)
			if seed%100 == 0 {
				n += support.Chunk
			}
			if k.Source, k.Variant = spec.RGBA32F, abi.Masked; k.Target.Blendable() && !k.State.UsesSrc1() {
				checkCovered(t, rng, k, n, func(b *Blender, r crosscheck.Rows, c Coverage) { b.BlendPlanar(r.Dst, planesOf(r.Src), c) })
			}
		}
	})
}

func TestPlanesAndBitsRefused(t *testing.T) {
	b := mustNew(t, mustParse(t, "Plus"), spec.RGBA8, spec.RGBA32F)
	floats, ones := make([]float32, 65), slices.Repeat([]float32{1}, 65)
	dst, planes := Bytes(floats), [4][]float32{ones, ones, ones, ones}
	for want, call := range map[string]func(){
		"src[2] is too short: it has 64 pixels":   func() { b.BlendPlanar(dst, [4][]float32{ones, ones, ones[1:], ones}, Coverage{}) },
		"src[1] partly overlaps":                  func() { b.BlendPlanar(dst[4:], [4][]float32{ones, floats, ones, ones}, Coverage{}) },
		"coverage is too short: it has 64 pixels": func() { b.BlendPlanar(dst, planes, Bits([]uint64{1})) },
		"fraction of a pixel":                     func() { b.BlendPlanar(dst[1:], planes, Coverage{}) },
		"not R8G8B8A8_UNORM":                      func() { mustNew(t, b.State(), b.Target(), spec.RGBA8).BlendPlanar(dst, planes, Coverage{}) },
		"second source": func() {
			mustNew(t, mustParse(t, "ONE,SRC1_COLOR"), b.Target(), b.Source()).BlendPlanar(dst, planes, Coverage{})
		},
		"bits of coverage overlap": func() {
			c := Bits([]uint64{0})
			b.BlendPlanar(c.row, planes, c)
		},
	} {
		if err := crosscheck.Faults(call); !strings.Contains(fmt.Sprint(err), want) || slices.Max(dst) != 0 {
			t.Errorf("got %v, want a panic with %q and no write", err, want)
		}
	}
}

func TestPlanesAndBitsDoNotAllocate(t *testing.T) {
	for _, state := range []string{"StraightOver", "Min"} {
		b := mustNew(t, mustParse(t, state), spec.RGBA8, spec.RGBA32F)
		if n := testing.AllocsPerRun(10, func() {
			var dst [16]byte
			var plane [4]float32
			b.BlendPlanar(dst[:], [4][]float32{plane[:], plane[:], plane[:], plane[:]}, Bits([]uint64{5}).WithOpacity(9))
		}); n != 0 {
			t.Errorf("%s allocates %v times", state, n)
		}
	}
}

func TestZeroValuesDoNothing(t *testing.T) {
	row := []byte{1, 2, 3, 4}
	s := Surface{row, 4, image.Rect(0, 0, 1, 1)}
	new(Blender).Blend(row, []byte{9, 9, 9, 9})
	new(Blender).BlendRect(s, s.Rect, RectInputs{Solid: []byte{9, 9, 9, 9}})
	new(Blender).Draw((*image.RGBA)(&s), s.Rect, image.White, image.Point{})
	new(Blender).BlendRectParallel(s, s.Rect, RectInputs{Src: s}, 2)
	new(Blender).BlendPlanar(row, [4][]float32{}, Coverage{})
	new(Blender).WithFactor([4]float32{}).BlendInputs(row, Inputs{Src: row, Solid: true, Coverage: Opacity(9)})
	if path := new(Blender).Path(); path != TableDriven {
		t.Errorf("the zero Blender has the path %v", path)
	}
	mustNew(t, mustParse(t, "Clear"), spec.RGBA8, spec.RGBA8).BlendRect(s, s.Rect, RectInputs{})
	if !slices.Equal(row, []byte{1, 2, 3, 4}) {
		t.Errorf("the row became %v", row)
	}
}

func TestOpacitiesMultiplyAndRound(t *testing.T) {
	b := mustNew(t, mustParse(t, "Copy"), spec.A8, spec.A8)
	for x := range 256 {
		for y := range 256 {
			want := byte(math.Round(float64(x*y) / 255))
			for i, c := range []Coverage{Opacity(byte(x)), Mask([]byte{byte(x)}), Mask([]byte{255}).WithOpacity(byte(x)), Bits([]uint64{1}).WithOpacity(byte(x))} {
				dst := []byte{0}
				if b.BlendInputs(dst, Inputs{Src: []byte{255}, Coverage: c.WithOpacity(byte(y))}); dst[0] != want {
					t.Fatalf("form %d: %d at an opacity of %d covers %d, want %d", i, x, y, dst[0], want)
				}
			}
		}
	}
}
