package kernels

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/imagetest"
	"github.com/blendgen/blendgen/spec"
)

func mustComposite(t testing.TB, c spec.Composite, target, source spec.Format) *Blender {
	t.Helper()
	b, err := NewComposite(c, target, From(source))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func compositeKernel(t testing.TB, c spec.Composite, in abi.Prototype) crosscheck.Kernel {
	b := mustComposite(t, c, in.Target, in.Source) // unlike New's, its plan suits every back end
	return crosscheck.ForMode(t, c.String(), in, func(r crosscheck.Rows) { b.BlendInputs(r.Dst, inputs(r, in.Variant)) })
}

func TestEveryModeKernelEqualsTheReference(t *testing.T) {
	impls, seed := implementations(t), uint64(0)
	for _, m := range spec.Modes() {
		for form := range 4 {
			c := spec.Composite{Mode: m, StraightSource: form&1 != 0, StraightTarget: form&2 != 0}
			for _, f := range []spec.Format{spec.RGBA8, spec.BGRA8, spec.RGBA32F} {
				for _, v := range []abi.Variant{abi.Row, abi.Masked} {
					seed++
					crosscheck.All(t, compositeKernel(t, c, abi.Prototype{Target: f, Source: f, Variant: v}), impls, seed, 67)
				}
			}
		}
	}
}

func TestEveryLayeredModeEqualsTheReference(t *testing.T) {
	impls := implementations(t)
	for _, row := range spec.Modes() {
		for _, m := range crosscheck.Layerings(row)[1:] {
			rng := crosscheck.Rand(uint64(m))
			for _, f := range []spec.Format{spec.RGBA8, spec.RGBA32F} {
				c := spec.Composite{Mode: m, StraightSource: rng.IntN(2) == 0, StraightTarget: rng.IntN(2) == 0}
				crosscheck.All(t, compositeKernel(t, c, abi.Prototype{Target: f, Source: f, Variant: abi.Variant(rng.IntN(2))}), impls, uint64(m), 67)
			}
		}
	}
}

func TestRandomCompositesEqualTheReference(t *testing.T) {
	impls := implementations(t)
	for seed := range uint64(rounds(3000, 30_000)) {
		rng := crosscheck.Rand(seed)
		c := crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes()))
		crosscheck.All(t, compositeKernel(t, c, crosscheck.ModePrototype(rng, c)), impls, seed, 199)
	}
}

func TestCompositesOnRowsLongerThanAChunk(t *testing.T) {
	for seed := range uint64(rounds(20, 100)) {
		rng := crosscheck.Rand(seed)
		c, in := crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes())), abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8}
		if seed%2 == 1 {
			in = crosscheck.ModePrototype(rng, c)
		}
		k := compositeKernel(t, c, in)
		r := k.Random(rng, 2*support.Chunk+3)
		if err := k.Check(r, k.Want(r)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCompositeRectanglesEqualRowsAndDoNotAllocate(t *testing.T) {
	const width, height = 37, 9
	bounds := image.Rect(0, 0, width, height)
	for seed := range uint64(rounds(300, 3000)) {
		rng := crosscheck.Rand(seed)
		c := crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes()))
		in := crosscheck.ModePrototype(rng, c)
		in.Variant = abi.Variant(seed % 2)
		k, b := compositeKernel(t, c, in), mustComposite(t, c, in.Target, in.Source)
		r := k.Random(rng, width*height)
		rect := RectInputs{Src: Surface{r.Src, width * in.Source.Size(), bounds}}
		if in.Variant == abi.Masked {
			rect.Coverage = RectMask(Surface{r.Coverage, width, bounds})
		}
		k.Blend = func(r crosscheck.Rows) { // in two parts, so that rows have gaps between them
			dst := Surface{r.Dst, width * in.Target.Size(), bounds}
			b.BlendRect(dst, image.Rect(0, 0, 20, height), rect)
			b.BlendRect(dst, image.Rect(20, 0, width, height), rect)
		}
		if err := k.Check(r, k.Want(r)); err != nil {
			t.Fatal(err)
		}
		if n := testing.AllocsPerRun(2, func() { k.Blend(r) }); n != 0 {
			t.Fatalf("%v: %v allocations", k, n)
		}
	}
}

// Planes and single fragments must give the bits of a row.
func TestCompositesFromPlanesAndWriters(t *testing.T) {
	const n = 300
	for seed := range uint64(rounds(100, 1000)) {
		rng := crosscheck.Rand(seed)
		c := crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes()))
		in := abi.Prototype{Target: crosscheck.ModePrototype(rng, c).Target, Source: spec.RGBA32F}
		k, b := compositeKernel(t, c, in), mustComposite(t, c, in.Target, in.Source)
		r := k.Random(rng, n)
		var planes [4][]float32
		for at := 0; at < len(r.Src); at += 4 {
			planes[at/4%4] = append(planes[at/4%4], math.Float32frombits(binary.NativeEndian.Uint32(r.Src[at:])))
		}
		want := k.Want(r)
		k.Blend = func(r crosscheck.Rows) { b.BlendPlanar(r.Dst, planes, Coverage{}) }
		if err := k.Check(r, want); err != nil {
			t.Fatal("BlendPlanar:", err)
		}
		k.Blend = func(r crosscheck.Rows) {
			w := b.NewWriter(Surface{r.Dst, len(r.Dst), image.Rect(0, 0, n, 1)})
			for _, x := range rng.Perm(n) {
				w.Put(x, 0, planes[0][x], planes[1][x], planes[2][x], planes[3][x])
			}
			w.Flush()
		}
		if err := k.Check(r, want); err != nil {
			t.Fatal("Writer:", err)
		}
	}
}

func TestMaskWithOpacityOnComposites(t *testing.T) {
	const opacity = 150
	for seed := range uint64(rounds(100, 1000)) {
		rng := crosscheck.Rand(seed)
		c := crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes()))
		in := crosscheck.ModePrototype(rng, c)
		in.Variant = abi.Masked
		k, b := compositeKernel(t, c, in), mustComposite(t, c, in.Target, in.Source)
		r, mask := k.Random(rng, 300), crosscheck.Coverage(rng, 300)
		for i, m := range mask {
			r.Coverage[i] = byte((int(m)*opacity + 127) / 255)
		}
		k.Blend = func(r crosscheck.Rows) {
			b.BlendInputs(r.Dst, Inputs{Src: r.Src, Coverage: Mask(mask).WithOpacity(opacity)})
		}
		if err := k.Check(r, k.Want(r)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNewCompositeRefuses(t *testing.T) {
	for _, c := range []struct {
		composite      spec.Composite
		target, source spec.Format
		want           string
	}{
		{spec.Composite{}, spec.RGBA8Snorm, spec.RGBA8, "SNORM target R8G8B8A8_SNORM"},
		{spec.Composite{}, spec.RGBA8Uint, spec.RGBA8Uint, "integer target R8G8B8A8_UINT"},
		{spec.Composite{}, spec.RGBA8, spec.R8Uint, "integer source R8_UINT"},
		{spec.Composite{Mode: 200}, spec.RGBA8, spec.RGBA8, "the Mode is 200"},
		{spec.Composite{Mode: spec.ModePlus.Disjoint()}, spec.RGBA8, spec.RGBA8, "Plus cannot be disjoint"},
	} {
		if b, err := NewComposite(c.composite, c.target, From(c.source)); b != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v onto %v from %v: got %v, want %s", c.composite, c.target, c.source, err, c.want)
		}
	}
}

func TestComposite(t *testing.T) {
	want := spec.Composite{Mode: spec.ModeHue, StraightTarget: true}
	if got, ok := mustComposite(t, want, spec.RGBA8, spec.RGBA8).WithFactor([4]float32{}).Composite(); got != want || !ok {
		t.Errorf("got %v, %v, want %v", got, ok, want)
	}
	if _, ok := mustNew(t, mustParse(t, "SourceOver"), spec.RGBA8, spec.RGBA8).Composite(); ok {
		t.Error("a Blender from New has a Composite")
	}
}

// Kernels have a loop of their own for a straight source on an opaque target. The full test
// gives it every source, alpha and target, in rows that are opaque throughout.
func TestStraightSourcesOntoOpaqueTargets(t *testing.T) {
	const pixels = 1<<16/3 + 1 // whose colours hold every pair of bytes
	exhausted := []spec.Mode{
		spec.ModeMultiply, spec.ModeScreen, spec.ModeOverlay, spec.ModeDarken, spec.ModeLighten, spec.ModeDifference,
		spec.ModeExclusion, spec.ModeLinearDodge, spec.ModeLinearBurn, spec.ModeSubtract, spec.ModeSourceAtop,
	}
	impls, rng := implementations(t), crosscheck.Rand(1)
	for _, m := range spec.Modes() {
		c := spec.Composite{Mode: m, StraightSource: true}
		k := compositeKernel(t, c, abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8})
		masked := compositeKernel(t, c, abi.Prototype{Target: spec.BGRA8, Source: spec.BGRA8, Variant: abi.Masked})
		check := func(k crosscheck.Kernel, r crosscheck.Rows) {
			want := k.Want(r)
			for _, impl := range impls {
				impl.Use()
				if err := k.Check(r, want); err != nil {
					t.Fatalf("%s: %v", impl.Name, err)
				}
			}
		}
		for _, k := range []crosscheck.Kernel{k, masked} {
			r := k.Random(rng, 2001)
			for i := 3; i < len(r.Dst); i += 4 {
				if rng.IntN(100) > 0 { // the rest send a kernel back to its general loop
					r.Dst[i] = math.MaxUint8
				}
			}
			check(k, r)
		}
		if !crosscheck.Exhaustive() || !slices.Contains(exhausted, m) {
			continue
		}
		r := k.Random(rng, (pixels+63)&^63)
		for alpha := range 256 {
			for i := range r.Dst {
				if pair := i/4*3 + i%4; i%4 == 3 {
					r.Src[i], r.Dst[i] = byte(alpha), math.MaxUint8
				} else {
					r.Src[i], r.Dst[i] = byte(pair), byte(pair>>8)
				}
			}
			check(k, r)
		}
	}
}

func TestModesOnFloatsBeyondTheUnitRange(t *testing.T) {
	type rgba = [4]float32
	onEachISA(t, func(t *testing.T) {
		for _, c := range []struct {
			mode           spec.Mode
			src, dst, want rgba
		}{
			{spec.ModePinLight, rgba{0.25, 0.75, 0.25, 1}, rgba{-1, -1, -0.25, 1}, rgba{0, 0.5, -0.25, 1}},
			{spec.ModeCopy.Disjoint(), rgba{2, 2, 2, 2}, rgba{}, rgba{2, 2, 2, 2}},
		} {
			b, got := mustComposite(t, spec.Composite{Mode: c.mode}, spec.RGBA32F, spec.RGBA32F), c.dst
			if b.Blend(Bytes(got[:]), Bytes(c.src[:])); got != c.want {
				t.Errorf("%v of %v on %v is %v, want %v", c.mode, c.src, c.dst, got, c.want)
			}
		}
	})
}

// A rounding error decides about one channel in 50,000, which is too few for the reference to
// be sampled. So the kernel is held to the stages that a write mask still takes.
func TestLockedKernelHasTheBitsOfTheStages(t *testing.T) {
	pixels := rounds(1<<18, 1<<20)
	noise := imagetest.Noise(crosscheck.Rand(1))
	src, dst, coverage := noise(4*pixels), noise(4*pixels), imagetest.Edgy(crosscheck.Rand(2))(pixels)
	copy(src, imagetest.Edgy(crosscheck.Rand(3))(pixels))
	copy(dst, imagetest.Edgy(crosscheck.Rand(4))(pixels))
	onEachISA(t, func(t *testing.T) {
		if ISA() == "go" {
			t.Skip("portable Go has only the stages")
		}
		for _, mode := range []spec.Mode{spec.ModeSourceOver, spec.ModeDestinationOver, spec.ModeMultiply, spec.ModeScreen, spec.ModeExclusion} {
			for form, in := range []Inputs{{Src: src}, {Src: src}, {Src: src, Coverage: Mask(coverage)}, {Src: src, Coverage: Mask(coverage)}} {
				c := spec.Composite{Mode: mode.Locked(), StraightSource: form%2 == 0, StraightTarget: true}
				blend := func(keep spec.ColorWriteEnable, path Path) []byte {
					c.Keep = keep
					b := mustComposite(t, c, spec.RGBA8, spec.RGBA8)
					if b.Path() != path {
						t.Fatalf("%v is %v, want %v", c, b.Path(), path)
					}
					row := slices.Clone(dst)
					b.BlendInputs(row, in)
					return row
				}
				if !slices.Equal(blend(0, TableDriven), blend(spec.ColorWriteEnableAlpha, Staged)) {
					t.Errorf("%v, form %d: the kernel and the stages differ", c, form)
				}
			}
		}
	})
}
