package kernels

import (
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/planar"
	"github.com/blendgen/blendgen/spec"
)

// These tests are for the way that a call takes, which its pixels do not show.

func TestNoCallOfAKernelExceedsAChunk(t *testing.T) {
	const chunk, n = 16384, 2*16384 + 5
	b := mustNew(t, mustParse(t, "SourceOver"), spec.RGBA8, spec.RGBA8)
	dst, src := image.NewRGBA(image.Rect(0, 0, n, 1)), image.NewRGBA(image.Rect(0, 0, n, 1))
	tall := Surface{dst.Pix, 8, image.Rect(0, 0, 1, chunk+2)}
	for name, c := range map[string]struct {
		call func()
		want []image.Point
	}{
		"Blend":       {func() { b.Blend(dst.Pix, src.Pix) }, []image.Point{{chunk, 1}, {chunk, 1}, {5, 1}}},
		"BlendInputs": {func() { b.BlendInputs(dst.Pix[:4*(chunk+1)], Inputs{Src: src.Pix}) }, []image.Point{{chunk, 1}, {1, 1}}},
		"Draw":        {func() { b.Draw(dst, dst.Rect, src, image.Point{}) }, []image.Point{{chunk, 1}, {chunk, 1}, {5, 1}}},
		"BlendRect":   {func() { b.BlendRect(tall, tall.Rect, RectInputs{Src: Surface{src.Pix, 8, tall.Rect}}) }, []image.Point{{1, chunk}, {1, 2}}},
	} {
		t.Run(name, func(t *testing.T) {
			calls := crosscheck.Watch(t, b.plan.Direct[abi.Row].Kernel)
			c.call()
			if diff := cmp.Diff(c.want, *calls); diff != "" {
				t.Errorf("calls (-want +got):\n%s", diff)
			}
		})
	}
}

func TestPlanesAreReadInPlaceWhereAKernelCan(t *testing.T) {
	const n = 40
	planes, mask := [4][]float32{}, make([]byte, n)
	for i := range planes {
		planes[i] = make([]float32, n)
	}
	for _, c := range []struct {
		state    string
		coverage Coverage
		want     bool
	}{
		{"SourceOver", Coverage{}, true},
		{"StraightOver", Mask(mask), true},
		{"StraightOver", Bits([]uint64{5}).WithOpacity(9), true},
		{"sdl.MUL", Mask(mask), dispatch.Vector()},
		{"SourceOver", Opacity(9), false},
		{"Min", Coverage{}, false},
	} {
		t.Run(c.state, func(t *testing.T) {
			interleaved := crosscheck.Watch(t, planar.Interleave.Kernel)
			mustNew(t, mustParse(t, c.state), spec.RGBA8, spec.RGBA32F).BlendPlanar(make([]byte, 4*n), planes, c.coverage)
			if got := len(*interleaved) == 0; got != c.want {
				t.Errorf("%+v: read in place: %v, want %v", c.coverage.form, got, c.want)
			}
		})
	}
}

func TestBlendersMadeAlikeAreEqual(t *testing.T) {
	k := [4]float32{0.25, 0.5, 0.75, 1}
	onEachISA(t, func(t *testing.T) {
		for seed := range uint64(rounds(300, 3000)) {
			kernel := randomKernel(t, seed)
			state := func() *Blender { return mustNew(t, kernel.State, kernel.Target, kernel.Source) }
			if a, b := state(), state(); *a != *b || *a.WithFactor(k) != *b.WithFactor([4]float32{}).WithFactor(k) {
				t.Fatalf("%v: two Blenders differ", kernel)
			}
		}
		for _, mode := range spec.Modes() {
			for _, f := range []spec.Format{spec.BGRA8, spec.RGBA16F} {
				a, errA := NewComposite(spec.Composite{Mode: mode, StraightTarget: true}, f)
				b, errB := NewComposite(spec.Composite{Mode: mode, StraightTarget: true}, f)
				if errA != nil || errB != nil || !map[Blender]bool{*a: true}[*b] {
					t.Fatalf("%v on %v: two Blenders differ, or %v, %v", mode, f, errA, errB)
				}
			}
		}
		fade := mustNew(t, mustParse(t, "CrossFade"), spec.RGBA8, spec.RGBA8)
		if *fade == *fade.WithFactor(k) || *fade == *mustNew(t, fade.State(), spec.BGRA8, spec.BGRA8) {
			t.Error("Blenders that blend differently are equal")
		}
	})
}

func TestALoneTargetIsMergedInOneCall(t *testing.T) {
	const n = 3000
	calls := crosscheck.Watch(t, mustNew(t, mustParse(t, "SourceOver"), spec.RGBA8, spec.RGBA32F).plan.Direct[abi.Row].Kernel)
	m := mustNewMerger(t, blendDesc(t, "SourceOver"), []spec.Format{spec.RGBA8}, 1)
	m.Merge(n, []Planes{{Pix: make([]byte, 4*n)}}, [][]byte{make([]byte, 16*n)}, nil)
	if diff := cmp.Diff([]image.Point{{n, 1}}, *calls); diff != "" {
		t.Errorf("calls (-want +got):\n%s", diff)
	}
}
