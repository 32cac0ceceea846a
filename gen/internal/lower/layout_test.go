package lower

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// checkState compares a state's program, with and without its shortcuts and after
// each pass, with the reference on one pixel.
func checkState(t *testing.T, k Kernel, programs []*ir.Program, s support.Sample) {
	t.Helper()
	var factor []uint32
	for _, x := range s.Factor {
		factor = append(factor, math.Float32bits(x))
	}
	var streams [][]uint32
	for _, o := range k.Signature() {
		if o.Role == abi.Factor {
			streams = append(streams, factor)
		} else {
			streams = append(streams, wordsOf(o.Format, [abi.Roles][]byte{abi.Target: s.Dst, abi.Source: s.Src, abi.Second: s.Src1, abi.Coverage: s.Coverage}[o.Role]))
		}
	}
	k.Blend.Reference(k.Prototype)(s)
	for form, p := range programs {
		if got, err := p.Interpret(streams); err != nil || !slices.Equal(got, wordsOf(k.Target, s.Dst)) {
			t.Fatalf("%v from %v onto %v, form %d, inputs %x: got %x, %v, want %x\n%v", k.Blend, k.Source, k.Target, form, streams, got, err, wordsOf(k.Target, s.Dst), p)
		}
	}
}

func TestRandomLayouts(t *testing.T) {
	t.Parallel()
	rng := crosscheck.Rand(7)
	for i := range 600 * *effort {
		target := crosscheck.Layout(rng, i%2 == 0)
		source := crosscheck.Pick(rng, []spec.Format{target, target, crosscheck.Layout(rng, i%2 == 0), spec.BGRA8, crosscheck.Source(rng, target)})
		if i%5 == 0 && source.Kind() != spec.KindFloat && source.Kind() != spec.KindSnorm {
			target, source = source, target
		}
		in := abi.Prototype{Target: target, Source: source, Variant: abi.Variant(rng.IntN(int(abi.Variants)))}
		if i%3 == 0 {
			checkMode(t, rng, Mode{algebra.Blend{Composite: crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes()))}}, in, 12)
			continue
		}
		k := Kernel{State{crosscheck.State(rng, target)}, in}
		if i%4 == 0 {
			k.Blend = State{crosscheck.Pick(rng, spec.Presets()).State}
		}
		p := k.Program()
		if err := p.Verify(); err != nil {
			t.Fatalf("%v: %v\n%v", k, err, p)
		}
		programs := []*ir.Program{p, p.Pack(), p.Unpack()}
		for range 24 {
			s := support.Sample{Dst: randomPixel(rng, target, false), Src: randomPixel(rng, source, false), Src1: randomPixel(rng, source, false), Factor: crosscheck.Factor(rng)}
			if in.Variant.Coverage() != abi.Absent {
				s.Coverage = crosscheck.Coverage(rng, 1)
			}
			checkState(t, k, programs, s)
		}
	}
}

func TestModesWithAlphaInEachByte(t *testing.T) {
	t.Parallel()
	rng := crosscheck.Rand(8)
	for _, text := range []string{"ARGB=a8r8g8b8", "BAGR=b8a8g8r8", "GRAB=g8r8a8b8", "XBGR=x8b8g8r8"} {
		f := crosscheck.Named(text)
		for _, m := range spec.Modes() {
			in := abi.Prototype{Target: crosscheck.Pick(rng, []spec.Format{f, f, spec.BGRA4}), Source: f}
			checkMode(t, rng, Mode{algebra.Blend{Composite: spec.Composite{Mode: m}}}, in, 12)
		}
	}
}

// redAt returns a 32-bit layout with only red.
func redAt(offset, width int) spec.Format {
	return crosscheck.Named(fmt.Sprintf("Red=%sr%d%s", strings.Repeat("x1", offset), width, strings.Repeat("x1", 32-offset-width)))
}

// copyEach checks a copy of every code of the source's red.
func copyEach(t *testing.T, target, source spec.Format) {
	t.Helper()
	k := Kernel{State{spec.DefaultRenderTargetBlendDesc()}, abi.Prototype{Target: target, Source: source}}
	programs := []*ir.Program{k.Program()}
	for code := range ones(source.Info().Channels[0].Width) + 1 {
		s := support.Sample{Dst: make([]byte, target.Size()), Src: slices.Repeat([]byte{0xff}, source.Size())}
		reference.Pack(source, s.Src, reference.Codes{code})
		checkState(t, k, programs, s)
	}
}

func TestEveryCodeOfEveryWidthConvertsExactly(t *testing.T) {
	t.Parallel()
	for width := 1; width <= 16; width++ {
		for offset := 0; width <= 8 && offset < 8; offset++ {
			copyEach(t, spec.R8, redAt(offset, width))
		}
		copyEach(t, redAt(3, width), spec.R8)
		copyEach(t, spec.R32F, redAt(3, width))
	}
}

func TestShortcutsOfLayouts(t *testing.T) {
	for layout, want := range map[string]string{
		"a8r8g8b8":       "skip where src & 0xffffffff is 0x0; copy where src & 0xff is 0xff",
		"r10g10b10a2.be": "skip where src & 0xffffffff is 0x0; copy where src & 0xc0 is 0xc0",
		"r6g6b6a6x8":     "", // a copy would lose the target's padding
	} {
		if got := describeShortcuts(program(t, "SourceOver", crosscheck.Named("Own="+layout), abi.Row)); got != want {
			t.Errorf("%s: got %q, want %q", layout, got, want)
		}
	}
}

func TestALayoutIsLoweredAsItsFormatIs(t *testing.T) {
	for layout, f := range map[string]spec.Format{"r8g8b8a8": spec.RGBA8, "b5g6r5": spec.B5G6R5, "r16g16b16a16": spec.RGBA16} {
		for _, state := range []string{"SourceOver", "off"} {
			k := Kernel{State{mustState(t, state)}, abi.Prototype{Target: crosscheck.Named("Own=" + layout), Source: f}}
			if got, want := k.Program().Identity(), program(t, state, f, abi.Row).Identity(); got != want {
				t.Errorf("%s onto %s:\n%s\nwant\n%s", state, layout, got, want)
			}
		}
	}
	if p := program(t, "off", crosscheck.Named("Own=r12g12b12a12.be"), abi.Row); !p.Copies() {
		t.Errorf("a big-endian copy is not a plain one:\n%v", p)
	}
}
