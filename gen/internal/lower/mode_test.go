package lower

import (
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/gen/internal/piecewise"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

var effort = flag.Int("effort", 1, "how many times the usual number of kernels to try for modes")

func parseMode(t *testing.T, text string) Mode {
	t.Helper()
	b, err := algebra.ParseMode(text)
	if err != nil {
		t.Fatal(err)
	}
	return Mode{b}
}

// wordsOf returns a pixel as the interpreter takes it.
func wordsOf(f spec.Format, pixel []byte) []uint32 {
	words, size := make([]uint32, (f.Size()+3)/4), HostElement(f)
	for at := 0; at < f.Size(); at += size {
		element := uint32(pixel[at])
		switch size {
		case 2:
			element = uint32(binary.NativeEndian.Uint16(pixel[at:]))
		case 4:
			element = binary.NativeEndian.Uint32(pixel[at:])
		case 8:
			both := binary.NativeEndian.Uint64(pixel[at:])
			element, words[at/4+1] = uint32(both), uint32(both>>32)
		}
		words[at/4] |= element << (at % 4 * 8)
	}
	return words
}

// withoutPayloads sets every bit of each NaN.
func withoutPayloads(f spec.Format, words []uint32) []uint32 {
	for c, ch := range f.Info().Channels {
		var codes reference.Codes
		codes[c] = words[ch.Offset/32] >> (ch.Offset % 32) & ones(ch.Width)
		if math.IsNaN(float64(reference.Decode(f, codes)[c])) {
			words[ch.Offset/32] |= ones(ch.Width) << (ch.Offset % 32)
		}
	}
	return words
}

// randomPixel returns a well-formed pixel half of the time, and otherwise any bits.
func randomPixel(rng *rand.Rand, f spec.Format, straight bool) []byte {
	pixel := crosscheck.Pixels(rng, f, 1)
	switch kind := rng.IntN(16); {
	case kind == 0:
		reference.Pack(f, pixel, reference.Codes{})
	case kind <= 8:
		var x [4]float32
		for c, code := range crosscheck.Codes(rng, 255, straight) {
			x[c] = float32(code) / 255
		}
		reference.Pack(f, pixel, reference.Encode(f, x))
	}
	return pixel
}

// checkMode compares each form of a kernel's program with the reference.
func checkMode(t *testing.T, rng *rand.Rand, m Mode, in abi.Prototype, pixels int) {
	t.Helper()
	ref := m.Blend.Reference(in.Target, in.Source)
	p := Kernel{m, in}.Program()
	arithmetic := *p
	arithmetic.Shortcuts, arithmetic.Special = nil, nil
	programs := []*ir.Program{&arithmetic, p.Pack(), p.Unpack()}
	for _, p := range append(programs, p) {
		if err := p.Verify(); err != nil {
			t.Fatalf("%v on %s: %v\n%v", m, in.Suffix(), err, p)
		}
	}
	for range pixels {
		src, dst := randomPixel(rng, in.Source, m.StraightSource), randomPixel(rng, in.Target, m.StraightTarget)
		coverage := byte(255)
		if in.Variant.Coverage() != abi.Absent {
			coverage = crosscheck.Coverage(rng, 1)[0]
		}
		streams := [][]uint32{wordsOf(in.Target, dst), wordsOf(in.Source, src), {uint32(coverage)}}
		ref.Pixel(dst, src, coverage)
		want := withoutPayloads(in.Target, wordsOf(in.Target, dst))
		for form, p := range programs {
			if got, err := p.Interpret(streams); err != nil || !slices.Equal(withoutPayloads(in.Target, got), want) {
				t.Fatalf("%v on %s, form %d, target, source and coverage %x: got %x, %v, want %x\n%v", m, in.Suffix(), form, streams, got, err, want, p)
			}
		}
	}
}

// randomPrototype also picks a write mask.
func randomPrototype(rng *rand.Rand, c *spec.Composite) abi.Prototype {
	if c.Keep = 0; rng.IntN(3) == 0 {
		c.Keep = spec.ColorWriteEnable(rng.IntN(16))
	}
	return crosscheck.ModePrototype(rng, *c)
}

var rgba8 = abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8}

func TestModesEqualTheReference(t *testing.T) {
	for _, mode := range spec.Modes() {
		rng := crosscheck.Rand(uint64(mode))
		for form := range 4 {
			m := Mode{algebra.Blend{Composite: spec.Composite{Mode: mode, StraightSource: form&1 != 0, StraightTarget: form&2 != 0}}}
			checkMode(t, rng, m, rgba8, 300**effort)
			for range 8 * *effort {
				m.Mode = crosscheck.Pick(rng, crosscheck.Layerings(mode))
				in := randomPrototype(rng, &m.Composite)
				checkMode(t, rng, m, in, 30)
			}
		}
	}
}

// Random pixels seldom have s + d = 1, which is where EditorHardMix has its own rule.
func TestEditorHardMixBreaksEveryTie(t *testing.T) {
	for _, text := range []string{"mode.EditorHardMix", "mode.EditorHardMix+straight", "mode.EditorHardMix+locked"} {
		p := Kernel{parseMode(t, text), rgba8}.Program().Pack()
		for d := range uint32(256) {
			const opaque = 0xff000000
			got, err := p.Interpret([][]uint32{{opaque | d*0x010101}, {opaque | (255-d)*0x010101}})
			if want := opaque | d/128*0xffffff; err != nil || got[0] != want {
				t.Fatalf("%s on a grey of %d: got %x, %v, want %x", text, d, got, err, want)
			}
		}
	}
}

func TestSharedExponentUnderMasks(t *testing.T) {
	rng := crosscheck.Rand(3)
	for _, name := range []string{"Copy", "SourceOver", "Multiply", "Multiply+straight"} {
		for _, mask := range []string{"rgb", "a", "none"} {
			for v := range abi.Variants {
				checkMode(t, rng, parseMode(t, "mode."+name+":"+mask), abi.Prototype{Target: spec.RGB9E5, Source: spec.RGB9E5, Variant: v}, 20)
			}
		}
	}
}

func TestFormulasEqualTheReference(t *testing.T) {
	rng, pieces := crosscheck.Rand(1), 0
	for range 500 * *effort {
		m := parseMode(t, "mode("+crosscheck.Formula(rng, 3, false)+")")
		if f := piecewise.Of(m.Row().Color); f != nil && f.Yes != nil {
			pieces++
		}
		checkMode(t, rng, m, rgba8, 60)

		m = parseMode(t, "mode("+crosscheck.Formula(rng, 3, true)+")")
		m.Composite = crosscheck.Composite(rng, spec.ModeSourceOver)
		in := randomPrototype(rng, &m.Composite)
		checkMode(t, rng, m, in, 20)
	}
	if pieces < 50 {
		t.Errorf("only %d formulas had several pieces", pieces)
	}
}

// work counts the instructions that each vector of pixels takes.
func work(p *ir.Program) (n int) {
	for _, in := range p.Pack().Insts {
		if in.Varying && in.Op != ir.Cast && in.Op != ir.Load {
			n++
		}
	}
	return n
}

func TestModesDoNoMoreWorkThanTheyMust(t *testing.T) {
	for text, most := range map[string]int{
		"mode.SourceOver": 4, "mode.SourceOver+straightsrc": 3, "mode.SourceOver+straight": 41,
		"mode.Plus": 1, "mode.InvertOVG": 6, "mode.Hue:none": 0,
		"mode.Multiply": 21, "mode.Darken": 23, "mode.Lighten": 20, "mode.Difference": 26, "mode.Exclusion": 23,
		"mode.Overlay": 36, "mode.HardLight": 38, "mode.LinearLight": 43, "mode.PinLight": 43, "mode.Subtract": 36, "mode.Invert": 26,
		"mode.ColorDodge": 72, "mode.ColorBurn": 75, "mode.SoftLight": 112, "mode.Hue": 95,
		"mode(d*s)": 21, "mode(s + d)": 21, "mode(max(s, d) - min(s, d))": 26,
	} {
		if p := (Kernel{parseMode(t, text), rgba8}).Program(); work(p) > most {
			t.Errorf("%s takes %d instructions, want at most %d:\n%v", text, work(p), most, p.Pack())
		}
	}
}

func TestAnOpaqueTargetSparesAStraightSourceWork(t *testing.T) {
	for text, most := range map[string]int{
		"mode.Darken": 4, "mode.Lighten": 4, "mode.Difference": 6, "mode.LinearDodge": 4, "mode.LinearBurn": 5, "mode.Subtract": 4,
		"mode.Multiply": 45, "mode.Screen": 38, "mode.Overlay": 66, "mode.HardLight": 66, "mode.Exclusion": 54, "mode(abs(s - d))": 6,
	} {
		if s := (Kernel{parseMode(t, text+"+straightsrc"), rgba8}).Program().Special; s == nil {
			t.Errorf("%s has no special program", text)
		} else if work(s.Program) > most || s.Program.Has(ir.FDiv) {
			t.Errorf("%s takes %d instructions, want at most %d and no division:\n%v", text, work(s.Program), most, s.Program.Pack())
		}
	}
}

func TestFormulasOntoOpaqueTargetsEqualTheReference(t *testing.T) {
	rng := crosscheck.Rand(5)
	for found := 0; found < 100**effort; {
		m := parseMode(t, "mode("+crosscheck.Formula(rng, 1+rng.IntN(3), false)+")+straightsrc")
		in := abi.Prototype{Target: crosscheck.Pick(rng, []spec.Format{spec.RGBA8, spec.BGRA8, crosscheck.Named("Own=a8r8g8b8")}), Source: spec.RGBA8}
		if in.Variant = abi.Variant(rng.IntN(int(abi.Variants))); (Kernel{m, in}).Program().Special != nil {
			checkMode(t, rng, m, in, 200)
			found++
		}
	}
}

// Difference and Exclusion take their quotients from this, for products of two bytes.
func TestHighBytesAreQuotients(t *testing.T) {
	for _, bias := range []uint32{63, 127, 191} {
		l := newLowering(rgba8, rgba8.Signature(false, false))
		p := l.Finish(l.Cast(ir.Word, l.withHighBytes(l.Word(0), l.Load(0, 0), bias*bothHalves, bothHalves)))
		for x := range uint32(255*255 + 1) {
			if got, err := p.Interpret([][]uint32{{x * bothHalves}, {0}}); err != nil || got[0] != (x+bias)/255<<8*bothHalves {
				t.Fatalf("(%d + %d)/255: got %x, %v", x, bias, got, err)
			}
		}
	}
}

func TestModeShortcuts(t *testing.T) {
	for _, c := range []struct {
		text    string
		format  spec.Format
		variant abi.Variant
		want    string
	}{
		{"mode.Multiply", spec.RGBA8, 0, "skip where src & 0xffffffff is 0x0"},
		{"mode(s/d)+straightsrc", spec.BGRA8SRGB, abi.Faded, "skip where src & 0xff000000 is 0x0"},
		{"mode.SourceOver+straight", spec.RGBA8, 0, "skip where src & 0xff000000 is 0x0; copy where src & 0xff000000 is 0xff000000"},
		{"mode.SourceOver+straight:rgb", spec.RGBA8, 0, "skip where src & 0xff000000 is 0x0"},
		{"mode.Hue", spec.RGBA16F, abi.Masked, "skip where coverage & 0xff is 0x0"},
		{"mode.Multiply", spec.BGRX8, 0, ""}, // its black is opaque
		{"mode.SourceIn+straight", spec.RGBA8, 0, ""},
	} {
		p := Kernel{parseMode(t, c.text), abi.Prototype{Target: c.format, Source: c.format, Variant: c.variant}}.Program()
		if got := describeShortcuts(p); got != c.want {
			t.Errorf("%s on %v: got %q, want %q", c.text, c.format, got, c.want)
		}
	}
}

func TestModeComments(t *testing.T) {
	for text, want := range map[string][]string{
		"mode(s*s)+straightdst:ga": {
			"s = S.rgb/S.a, sa = S.a, d = D.rgb, da = D.a",
			"f = s*s, clamped to 0..1 unless the target is FLOAT",
			"D.g   = (f*sa*da + s*sa*(1 - da) + d*da*(1 - sa)) / the new alpha",
			"D.a   = sa*da + sa*(1 - da) + da*(1 - sa)",
			"D.rb  is not written",
		},
		"mode(s*s)+locked": {
			"s = S.rgb/S.a, sa = S.a, d = D.rgb/D.a, da = D.a", "f = s*s, clamped to 0..1 unless the target is FLOAT",
			"D.rgb = f*sa*da + d*da*(1 - sa)", "D.a   is not written",
		},
		"mode.SourceAtop+disjoint+straightsrc": {
			"s = S.rgb, sa = S.a, d = D.rgb/D.a, da = D.a", "f = s", "p = max(sa + da - 1, 0)",
			"D.rgb = f*p + d*(da - p)", "D.a   = p + (da - p)",
		},
		"mode.Minus+straightsrc": {"s = S.rgb*S.a, sa = S.a, d = D.rgb, da = D.a", "D.rgb = d - s", "D.a   = da - sa"},
		"mode.SourceIn":          {"D.rgb = S.rgb * D.a", "D.a   = S.a * D.a"},
	} {
		m := parseMode(t, text)
		if diff := cmp.Diff(want, m.Equations()); diff != "" || m.String() != text {
			t.Errorf("%s prints as %v (-want +got):\n%s", text, m, diff)
		}
	}
}

func TestFormulasAtTheLimits(t *testing.T) {
	rng := crosscheck.Rand(2)
	for _, text := range []string{
		strings.Repeat("s*d - ", 600) + "s",
		strings.Repeat("s/d*", 1000) + "s",
		strings.Repeat("1e9*", 300) + "s",
	} {
		checkMode(t, rng, parseMode(t, "mode("+text+")"), rgba8, 20)
	}
}

// Allocations count the work, since every pass over a formula allocates at each node
// that it visits. The depths are tried in order, so that exponential work fails early.
func TestWorkGrowsWithAFormulasLength(t *testing.T) {
	rng, half := crosscheck.Rand(4), abi.Prototype{Target: spec.RGBA16F, Source: spec.RGBA16F}
	nests := []string{
		"-_", "abs(_)", "abs(s - _)", "sqrt(_)", "(_ + s)", "(s + _)", "(_ - s)", "(s - _)", "(_*s)", "(s*_)", "(_/s)", "(s/_)",
		"min(_, s)", "min(s, _)", "max(_, s)", "max(s, _)", "when(s < d, _, s)", "when(s < d, s, _)",
	}
	for _, comparison := range []string{"<", "<=", ">", ">=", "==", "!="} {
		nests = append(nests, "when(_ "+comparison+" s, d, s)", "when(s "+comparison+" _, d, s)")
	}
	for _, nest := range nests {
		before, after, _ := strings.Cut(nest, "_")
		var m Mode
		work := func(depth int) float64 {
			return testing.AllocsPerRun(1, func() {
				m = parseMode(t, "mode("+strings.Repeat(before, depth)+"d"+strings.Repeat(after, depth)+")")
				m.Equations()
				piecewise.Of(m.Row().Color)
				for _, in := range []abi.Prototype{rgba8, half} {
					m.Reference(in)
					Kernel{m, in}.Program().Pack()
				}
			})
		}
		const shallow = 5
		perLevel := work(shallow) / shallow
		for _, depth := range []int{12, 100} {
			if got := work(depth); got > 2*perLevel*float64(depth) {
				t.Fatalf("%s, nested %d deep, takes %.0f allocations, and %.0f for each of the first %d levels", nest, depth, got, perLevel, shallow)
			}
		}
		checkMode(t, rng, m, rgba8, 5)
	}
}
