// Package crosscheck compares blenders with the reference on seeded random
// pixels. Only tests import it.
package crosscheck

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Full reports whether BLENDGEN_FULL, at 1 or 2, asks for tests on other platforms and of installs.
// Those need emulators, and fail without them.
func Full() bool { return os.Getenv("BLENDGEN_FULL") == "1" || Exhaustive() }

// Exhaustive reports whether BLENDGEN_FULL=2 also asks for all cases, or many, in place of samples.
func Exhaustive() bool { return os.Getenv("BLENDGEN_FULL") == "2" }

// Rows is the input of one call. A solid source is the first pixel of Src, and
// one coverage value for the row the first byte of Coverage.
type Rows struct {
	Dst, Src, Src1, Coverage []byte
	Factor                   [4]float32
}

// Kernel is a blender under test, and what it should compute.
type Kernel struct {
	State          spec.RenderTargetBlendDesc
	Target, Source spec.Format
	Variant        abi.Variant
	Blend          func(Rows)
	Mode           *Mode // or nil; see [ForMode]
}

func (k Kernel) String() string {
	text := k.State.String()
	if k.Mode != nil {
		text = k.Mode.String()
	}
	return fmt.Sprintf("-format %v -source %v -variants %s 'K=%s'", k.Target, k.Source, k.Variant, text)
}

// Random returns random input for n pixels, at least 1.
func (k Kernel) Random(rng *rand.Rand, n int) Rows {
	r := Rows{Pixels(rng, k.Target, n), Pixels(rng, k.Source, n), Pixels(rng, k.Source, n), Coverage(rng, n), Factor(rng)}
	if k.Mode != nil {
		mend(rng, r.Dst, k.Target, k.Mode.StraightTarget)
		mend(rng, r.Src, k.Source, k.Mode.StraightSource)
	}
	return r
}

// spread returns r with a source pixel and a coverage byte for each pixel.
func (k Kernel) spread(r Rows) Rows {
	n := len(r.Dst) / k.Target.Size()
	if k.Variant.Source() == abi.Uniform {
		r.Src = bytes.Repeat(r.Src[:k.Source.Size()], n)
	}
	switch k.Variant.Coverage() {
	case abi.Absent:
		r.Coverage = bytes.Repeat([]byte{math.MaxUint8}, n)
	case abi.Uniform:
		r.Coverage = bytes.Repeat(r.Coverage[:1], n)
	}
	return r
}

// Want returns what the reference makes of r.
func (k Kernel) Want(r Rows) []byte {
	r, want := k.spread(r), slices.Clone(r.Dst)
	if k.Mode != nil {
		k.Mode.reference.Row(want, r.Src, r.Coverage)
	} else {
		reference.Blender{State: k.State, Target: k.Target, Source: k.Source, Factor: r.Factor}.Row(want, r.Src, r.Src1, r.Coverage)
	}
	return want
}

// Compare returns an error for the first pixel of got that differs from want.
// A computed NaN equals any other, but bits that are kept or copied must match.
func (k Kernel) Compare(r Rows, got, want []byte) error {
	if bytes.Equal(got, want[:len(got)]) {
		return nil
	}
	r = k.spread(r)
	for i := range len(got) / k.Target.Size() {
		pixel := func(row []byte, f spec.Format) []byte { return row[i*f.Size():][:f.Size()] }
		g, w := slices.Clone(pixel(got, k.Target)), pixel(want, k.Target)
		if copied := !k.State.BlendEnable && k.Source == k.Target && r.Coverage[i] == math.MaxUint8; !copied && r.Coverage[i] != 0 {
			AdoptNaNs(k.Target, k.State.RenderTargetWriteMask, g, w)
		}
		if !bytes.Equal(g, w) {
			return fmt.Errorf("%v: pixel %d of %d: dst %x src %x src1 %x coverage %d factor %v (-want +got):\n%s",
				k, i, len(got)/k.Target.Size(), pixel(r.Dst, k.Target), pixel(r.Src, k.Source), pixel(r.Src1, k.Source), r.Coverage[i], r.Factor, cmp.Diff(w, g))
		}
	}
	return nil
}

// AdoptNaNs gives each of these channels of the pixel got the bits that it has
// in want, if it is a NaN in both.
func AdoptNaNs(f spec.Format, channels spec.ColorWriteEnable, got, want []byte) {
	if f.Kind() != spec.KindFloat {
		return
	}
	g, w := reference.Unpack(f, got), reference.Unpack(f, want)
	gotValues, wantValues := reference.Decode(f, g), reference.Decode(f, w)
	for c := range g {
		if channels.Has(c) && math.IsNaN(float64(gotValues[c])) && math.IsNaN(float64(wantValues[c])) {
			g[c] = w[c]
		}
	}
	reference.Pack(f, got, g)
}

// Check runs k on r, which it leaves as it was.
func (k Kernel) Check(r Rows, want []byte) error {
	call := r
	call.Dst = slices.Clone(r.Dst)
	k.Blend(call)
	return k.Compare(r, call.Dst, want)
}

// CheckInPlace runs k with the target as its source too, if their pixels have
// the same size.
func (k Kernel) CheckInPlace(r Rows) error {
	if k.Source.Size() != k.Target.Size() {
		return nil
	}
	r.Src = r.Dst
	call := r
	call.Dst = slices.Clone(r.Dst)
	call.Src = call.Dst
	k.Blend(call)
	return k.Compare(r, call.Dst, k.Want(r))
}
