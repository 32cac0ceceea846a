package kernels

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

var sampleCounts = []int{1, 2, 4, 8, 16}

// checkResolve compares a resolve onto a copy of old in dst with the reference.
func checkResolve(t *testing.T, dst, old []byte, src Planes, f spec.Format, samples int) {
	t.Helper()
	want := slices.Clone(old)
	for at := 0; at < len(want); at += f.Size() {
		var codes []reference.Codes
		for sample := range samples {
			codes = append(codes, reference.Unpack(f, src.Pix[sample*src.Stride+at:]))
		}
		reference.Pack(f, want[at:], reference.Resolve(f, codes))
	}
	for _, impl := range implementations(t) {
		impl.Use()
		copy(dst, old)
		Resolve(dst, src, f, samples)
		for at := 0; at < len(want); at += f.Size() {
			got, want := dst[at:][:f.Size()], want[at:][:f.Size()]
			if crosscheck.AdoptNaNs(f, spec.ColorWriteEnableAll, got, want); !bytes.Equal(got, want) {
				t.Fatalf("%s: %d samples of %v: pixel %d of %d is %x, want %x", impl.Name, samples, f, at/f.Size(), len(dst)/f.Size(), got, want)
			}
		}
	}
}

func TestResolveEqualsTheReference(t *testing.T) {
	// The last plane and dst end at pages that fault.
	rng, srcArena, dstArena := crosscheck.Rand(1), crosscheck.Guarded(), crosscheck.Guarded()
	for _, f := range blendableFormats() {
		for _, samples := range sampleCounts {
			for range rounds(20, 200) {
				n := 1 + rng.IntN(crosscheck.Pick(rng, []int{8, 200}))
				pitch := n + rng.IntN(3)
				pix, old := crosscheck.Pixels(rng, f, (samples-1)*pitch+n), crosscheck.Pixels(rng, f, n)
				src := Planes{append(srcArena[:len(srcArena)-len(pix)][len(srcArena)-len(pix):], pix...), pitch * f.Size()}
				checkResolve(t, dstArena[len(dstArena)-len(old):], old, src, f, samples)
			}
		}
	}
}

func TestResolveOfALongRow(t *testing.T) {
	rng := crosscheck.Rand(2)
	for _, f := range []spec.Format{spec.BGRX8, spec.RGB8, spec.RG16F, spec.RGBA8SRGB} {
		for samples, n := range map[int]int{2: 2*support.Chunk + 3, 8: 1001, 16: 1001} {
			old := crosscheck.Pixels(rng, f, n)
			checkResolve(t, make([]byte, len(old)), old, Planes{crosscheck.Pixels(rng, f, samples*n), len(old)}, f, samples)
		}
	}
}

func TestEqualSamplesResolveToTheirValue(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for _, f := range blendableFormats() {
			row := crosscheck.Pixels(crosscheck.Rand(3), f, 512)
			for code := range uint32(256) {
				reference.Pack(f, row[int(code)*f.Size():], reference.Codes{code, code, code, code})
			}
			for _, samples := range sampleCounts {
				dst := make([]byte, len(row))
				Resolve(dst, Planes{bytes.Repeat(row, samples), len(row)}, f, samples)
				for at := 0; at < len(row); at += f.Size() {
					got := reference.Decode(f, reference.Unpack(f, dst[at:]))
					for c, want := range reference.Decode(f, reference.Unpack(f, row[at:])) {
						if math.Float32bits(got[c]) != math.Float32bits(want) && !math.IsNaN(float64(want)) {
							t.Fatalf("%v: %d samples of %v resolve to %v", f, samples, want, got[c])
						}
					}
				}
			}
		}
	})
}

func TestResolveKnownAnswers(t *testing.T) {
	for f, want := range map[spec.Format][4]byte{
		spec.RGBA8:     {128, 1, 11, 128},
		spec.RGBA8SRGB: {188, 1, 11, 128}, // half the light, not half the code
		spec.BGRX8:     {128, 1, 11, 7},
	} {
		got := [4]byte{3: 7}
		if Resolve(got[:], Planes{[]byte{0, 0, 10, 0, 255, 2, 12, 255}, 4}, f, 2); got != want {
			t.Errorf("%v: got %v, want %v", f, got, want)
		}
	}
}

func TestResolveRefuses(t *testing.T) {
	pix := crosscheck.Pixels(crosscheck.Rand(4), spec.R8, 64)
	dst, src := pix[:8], Planes{pix[32:], 8}
	for message, call := range map[string]func(){
		"R32_UINT is not blendable":       func() { Resolve(dst, src, spec.R32Uint, 4) },
		"format 1 is not":                 func() { Resolve(dst, src, 1, 4) },
		"sample count is 3":               func() { Resolve(dst, src, spec.RGBA8, 3) },
		"sample count is 0":               func() { Resolve(nil, src, spec.RGBA8, 0) },
		"sample count is 32":              func() { Resolve(dst, src, spec.RGBA8, 32) },
		"fraction of a pixel":             func() { Resolve(dst[:7], src, spec.RGBA8, 4) },
		"is too short: it has 0 elements": func() { Resolve(dst, Planes{}, spec.RGBA8, 1) },
		"it has 32 elements and needs 64": func() { Resolve(dst, src, spec.RGBA8, 8) },
		"overflows":                       func() { Resolve(dst, Planes{src.Pix, math.MaxInt}, spec.RGBA8, 4) },
		"a negative stride":               func() { Resolve(dst, Planes{src.Pix, -8}, spec.RGBA8, 4) },
		"dst overlaps a plane":            func() { Resolve(pix[48:52], src, spec.RGBA8, 4) },
	} {
		wantRefusal(t, pix, message, call)
	}
	Resolve(pix[36:40], src, spec.RGBA8, 4) // what lies between planes is free
}
