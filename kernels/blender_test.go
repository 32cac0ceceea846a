package kernels

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
)

func TestPath(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		integer := TableDriven
		if ISA() == "go" {
			integer = Monomorphized
		}
		for _, c := range []struct {
			state          string
			target, source spec.Format
			want           Path
		}{
			{"imgui", spec.BGRA8, spec.BGRA8, Fused},
			{"imgui", spec.RGBA8, spec.RGBA32F, Fused},
			{"SRC1_COLOR,ZERO,MIN", spec.RGBA8, spec.RGBA8, Fused}, // Min, once canonical
			{"imgui:rgb", spec.RGBA8, spec.RGBA8, integer},
			{"sdl.MUL", spec.BGRX8, spec.BGRA8, integer},
			{"sdl.MUL", spec.RG16F, spec.RGBA32F, TableDriven},
			{"logic.XOR", spec.R8Uint, spec.R8Uint, TableDriven},
			{"sdl.MUL", spec.B5G6R5, spec.RGBA8, Staged},
			{"sdl.MUL", spec.RGBA16F, spec.RGBA16F, Staged},
		} {
			if got := mustNew(t, mustParse(t, c.state), c.target, c.source).Path(); got != c.want {
				t.Errorf("%s from %v onto %v is %v, want %v", c.state, c.source, c.target, got, c.want)
			}
		}
		for _, preset := range spec.Presets() {
			if path := mustNew(t, preset.State, spec.RGBA8, spec.RGBA8).Path(); (path == Fused) != (preset.Name != "") {
				t.Errorf("%v is %v", preset, path)
			}
		}
	})
}

func TestNewTakesAnyNumbers(t *testing.T) {
	rng, made := crosscheck.Rand(3), 0
	number := func(limit uint32) uint32 {
		return crosscheck.Pick(rng, []uint32{rng.Uint32N(limit), rng.Uint32N(limit), rng.Uint32N(limit), math.MaxUint32, rng.Uint32()})
	}
	for range rounds(100_000, 100_000) {
		s := spec.RenderTargetBlendDesc{
			BlendEnable: rng.IntN(2) == 0, LogicOpEnable: rng.IntN(3) == 0,
			SrcBlend: spec.Blend(number(23)), DestBlend: spec.Blend(number(23)), BlendOp: spec.BlendOp(number(7)),
			SrcBlendAlpha: spec.Blend(number(23)), DestBlendAlpha: spec.Blend(number(23)), BlendOpAlpha: spec.BlendOp(number(7)),
			LogicOp: spec.LogicOp(number(17)), RenderTargetWriteMask: spec.ColorWriteEnable(number(17)),
		}
		target := spec.Format(number(120))
		source := crosscheck.Pick(rng, []spec.Format{target, spec.Format(number(120))})
		_, err := New(s, target, From(source))
		if want := s.ValidateFormats(target, source); (err == nil) != (want == nil) {
			t.Fatalf("New(%#v, %v, %v): %v, want %v", s, target, source, err, want)
		}
		if err == nil { // garbage in unused fields must not matter
			made++
			k := atRunTime(t, s, target, source, 0)
			r := k.Random(rng, 3)
			if err := k.Check(r, k.Want(r)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if made == 0 {
		t.Error("no state was valid")
	}
}

func TestMisusePanicsBeforeAnyWrite(t *testing.T) {
	plus := mustNew(t, mustParse(t, "ONE,ONE:rg"), spec.RGBA8, spec.RGBA8)
	shader := mustNew(t, mustParse(t, "ONE,ONE"), spec.RGBA8, spec.RGBA32F)
	text := mustNew(t, mustParse(t, "SubpixelText"), spec.RGBA8, spec.RGBA8)
	row := bytes.Repeat([]byte{7}, 64)
	for _, c := range []struct {
		want string
		call func(dst []byte)
	}{
		{"PlusRGBA8: src is too short: it has 15 pixels and dst has 16", func(dst []byte) { PlusRGBA8(dst, row[1:]) }},
		{"fraction of a pixel", func(dst []byte) { PlusRGBA8(dst[1:], row) }},
		{"src partly overlaps", func(dst []byte) { PlusRGBA8(dst[4:], dst) }},
		{"src partly overlaps", func(dst []byte) { PlusRGBA8(dst[:32], dst[31:]) }},
		{"src1 is too short", func(dst []byte) { SubpixelTextRGBA8(dst, row, nil) }},
		{"coverage is too short", func(dst []byte) { SourceOverRGBA8Masked(dst, row, row[:15]) }},
		{"coverage partly overlaps", func(dst []byte) { SourceOverRGBA8FillMasked(dst, [4]byte{1}, dst) }},
		{"src is too short", func(dst []byte) { plus.Blend(dst, row[1:]) }},
		{"fraction of a pixel", func(dst []byte) { plus.Blend(dst[1:], row) }},
		{"src partly overlaps", func(dst []byte) { plus.Blend(dst[4:], dst) }},
		{"src partly overlaps", func(dst []byte) { shader.Blend(dst[:16], dst) }},
		{"solid color", func(dst []byte) { plus.BlendInputs(dst, Inputs{Src: row[:3], Solid: true}) }},
		{"coverage is too short", func(dst []byte) { plus.BlendInputs(dst, Inputs{Src: row, Coverage: Mask(nil)}) }},
		{"second source", func(dst []byte) { text.Blend(dst, row) }},
		{"src1 is too short", func(dst []byte) { text.BlendInputs(dst, Inputs{Src: row, Src1: row[:8]}) }},
	} {
		dst := bytes.Repeat([]byte{1}, 64)
		if err := crosscheck.Faults(func() { c.call(dst) }); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got panic %v, want %q", err, c.want)
		}
		if bytes.Count(dst, []byte{1}) != len(dst) {
			t.Errorf("%s: dst was written", c.want)
		}
	}
}

func TestNeighboursDoNotOverlap(t *testing.T) {
	both := []byte{1, 2, 3, 4, 10, 20, 30, 40}
	PlusRGBA8(both[:4], both[4:])
	PlusRGBA8(both[4:], both)
	PlusRGBA8(nil, nil)
	if want := []byte{11, 22, 33, 44, 21, 42, 63, 84}; !bytes.Equal(both, want) {
		t.Errorf("got %v, want %v", both, want)
	}
}

func TestSolidColorInsideTheTarget(t *testing.T) {
	for _, state := range []string{"plus", "SourceOver"} { // through stages, and in one kernel for each chunk
		dst := bytes.Repeat([]byte{1}, 1<<17)
		mustNew(t, mustParse(t, state), spec.RGBA8, spec.RGBA8).BlendInputs(dst, Inputs{Src: dst, Solid: true})
		if n := bytes.Count(dst, []byte{2}); n != len(dst) {
			t.Errorf("%s: %d of %d bytes are 2", state, n, len(dst))
		}
	}
}

func TestNothingAllocates(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		if n := testing.AllocsPerRun(3, func() {
			var dst, src, coverage [64]byte
			var shader [64]float32
			SourceOverRGBA8(dst[:], src[:])
			CrossFadeBGRA8(dst[:], src[:], [4]float32{})
			StraightOverRGBA8FromRGBA32FMasked(dst[:], shader[:], coverage[:])
			SourceOverRGBA8FillFaded(dst[:], [4]byte{}, 9)
		}); n != 0 {
			t.Errorf("presets allocate %v times", n)
		}
		for seed := range uint64(rounds(300, 300)) {
			k := randomKernel(t, seed)
			b := mustNew(t, k.State, k.Target, k.Source)
			if n := testing.AllocsPerRun(1, func() {
				const pixels = 200
				var dst, src [16 * pixels]byte
				var coverage [pixels]byte
				b.BlendInputs(dst[:pixels*k.Target.Size()], Inputs{Src: src[:], Src1: src[:], Solid: k.Variant.Source() == abi.Uniform, Coverage: Mask(coverage[:])})
				if !k.State.UsesSrc1() {
					b.Blend(dst[:k.Target.Size()], src[:])
				}
			}); n != 0 {
				t.Errorf("%v allocates %v times", k, n)
			}
		}
	})
}

func TestBlenderIsSharedSafely(t *testing.T) {
	for seed := range uint64(rounds(100, 100)) {
		k := randomKernel(t, seed)
		r := k.Random(crosscheck.Rand(seed), 300)
		b, want := mustNew(t, k.State, k.Target, k.Source).WithFactor(r.Factor), k.Want(r)
		var group sync.WaitGroup
		for range 8 {
			group.Add(1)
			go func() {
				defer group.Done()
				b.WithFactor([4]float32{}) // must leave b as it is
				dst := slices.Clone(r.Dst)
				b.BlendInputs(dst, inputs(r, k.Variant))
				if err := k.Compare(r, dst, want); err != nil {
					t.Error(err)
				}
			}()
		}
		group.Wait()
	}
}

func TestOwnLayoutsAreRefused(t *testing.T) {
	own, err := spec.ParseLayout("NDS", "r5g5b5x1")
	if err != nil {
		t.Fatal(err)
	}
	state, row := mustParse(t, "SourceOver"), make([]byte, 2)
	_, asTarget := New(state, own)
	_, asSource := NewComposite(spec.Composite{}, spec.RGBA8, From(own))
	_, merged := NewMerger(spec.BlendDesc{}, []spec.Format{own}, 1)
	filled := crosscheck.Faults(func() { Fill(row, own, [4]float32{}) })
	resolved := crosscheck.Faults(func() { Resolve(row, Planes{Pix: make([]byte, 2)}, own, 1) })
	for i, err := range []error{asTarget, asSource, merged, filled, resolved} {
		if err == nil || !strings.Contains(err.Error(), "NDS=r5g5b5x1 has no kernels in the library") {
			t.Errorf("call %d: %v", i, err)
		}
	}
}
