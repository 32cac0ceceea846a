package kernels

import (
	"bytes"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func blendableFormats() []spec.Format {
	return slices.DeleteFunc(spec.Formats(), func(f spec.Format) bool { return !f.Blendable() })
}

func TestFillIsASolidColorWithBlendingOff(t *testing.T) {
	impls := implementations(t)
	for _, f := range blendableFormats() {
		k := crosscheck.Kernel{State: spec.DefaultRenderTargetBlendDesc(), Target: f, Source: spec.RGBA32F, Variant: abi.Fill}
		k.Blend = func(r crosscheck.Rows) { Fill(r.Dst, f, reference.Decode(k.Source, reference.Unpack(k.Source, r.Src))) }
		for seed := range uint64(3) {
			crosscheck.All(t, k, impls, seed, 1+6*int(seed))
		}
	}
}

func TestFillOfALongRow(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		color := [4]float32{0.1, 0.3, 0.6, 0.9}
		for _, f := range blendableFormats() {
			pixel, n := make([]byte, f.Size()), 4*support.Chunk+3
			reference.Pack(f, pixel, reference.Encode(f, color))
			got := make([]byte, n*f.Size()+1)
			if Fill(got[:n*f.Size()], f, color); !bytes.Equal(got, append(bytes.Repeat(pixel, n), 0)) {
				t.Errorf("%v: the row is not %d of %x", f, n, pixel)
			}
		}
	})
}

func TestFillRefuses(t *testing.T) {
	row, white := make([]byte, 8), [4]float32{1, 1, 1, 1}
	wantRefusal(t, row, "R8_UINT is not blendable", func() { Fill(row, spec.R8Uint, white) })
	wantRefusal(t, row, "R8_SINT is not blendable", func() { Fill(nil, spec.R8Sint, white) })
	wantRefusal(t, row, "format 0 is not", func() { Fill(row, spec.FormatUnknown, white) })
	wantRefusal(t, row, "fraction of a pixel", func() { Fill(row, spec.RGB8, white) })
}

func TestFillAndResolveAllocateNothing(t *testing.T) {
	for _, f := range []spec.Format{spec.RGBA8, spec.RGBA16F} {
		if n := testing.AllocsPerRun(5, func() {
			var dst [16]byte
			var src [16 * len(dst)]byte
			Fill(src[:], f, [4]float32{1})
			Resolve(dst[:], Planes{src[:], len(dst)}, f, 4)
			Resolve(dst[:], Planes{src[:], len(dst)}, f, 16)
		}); n != 0 {
			t.Errorf("%v: %v allocations", f, n)
		}
	}
}
