package gen_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
)

// layoutCorpus has each size, element and byte order as a target, a row and a solid
// colour, then so many random layouts with states and modes.
func layoutCorpus(random int) (list []lower.Kernel) {
	rng := crosscheck.Rand(4)
	for _, text := range []string{
		"RGB332=r3g3b2", "NDS=r5g5b5x1", "Panel=b5g6r5.be", "GreyAlpha=r8a8", "Six=r6g6b6a6", "SixBE=a6r6g6b6.be", "ARGB=a8r8g8b8",
		"TenBE=a2r10g10b10.be", "RGB48=r16g16b16", "PNG48=r16g16b16.be", "Twelve=r12g12b12a12", "TwelveBE=b12g12r12a12.be",
		"Spaced=r8x8g8x8a8b8", "Long=x3r13g14b15a16x3", "LongBE=a5x16x9r7g8x16b3.be",
	} {
		f := crosscheck.Named(text)
		list = append(list, kernel(crosscheck.Equations(rng), f, f, abi.Masked), kernel(crosscheck.Equations(rng), f, f, abi.Fill))
	}
	for i := range random {
		target := crosscheck.Layout(rng, i%2 == 0)
		source := crosscheck.Pick(rng, []spec.Format{target, crosscheck.Layout(rng, i%2 == 0), spec.RGBA8, crosscheck.Source(rng, target)})
		if i%5 == 0 && source.Kind() == spec.KindUnorm {
			target, source = source, target
		}
		k := kernel(crosscheck.State(rng, target), target, source, abi.Variant(rng.IntN(int(abi.Variants))))
		switch i % 3 {
		case 0:
			k.Blend = lower.Mode{Blend: algebra.Blend{Composite: crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes()))}}
		case 1:
			k.Blend = lower.State{Desc: crosscheck.Pick(rng, spec.Presets()).State}
		}
		list = append(list, k)
	}
	return list
}

func sourceOver(t *testing.T, formats, sources string) gen.Config {
	t.Helper()
	state, err := spec.ParseState("SourceOver")
	if err != nil {
		t.Fatal(err)
	}
	cfg := gen.Config{Package: "p", States: []gen.State{{Name: "Over", Desc: state}}}
	for text := range strings.FieldsSeq(formats) {
		cfg.Formats = append(cfg.Formats, crosscheck.Named(text))
	}
	for text := range strings.FieldsSeq(sources) {
		cfg.Sources = append(cfg.Sources, crosscheck.Named(text))
	}
	return cfg
}

func TestLayoutNamesMayNotClash(t *testing.T) {
	for _, tt := range []struct{ formats, sources, want string }{
		{"N=r8 N=a8", "", "the name N is given to two layouts, N=r8 and N=a8"},
		{"N=r8", "N=a8", "the name N is given to two layouts"},
		{"N=r8 NMasked=a8", "", "would both end in NMasked"},
		{"rgba8 N=r8 RGBA8FromN=a8", "RGBA8FromN=a8 N=r8", "would both end in RGBA8FromN"},
		{"N=r8 N_avx2=a8", "", "N_avx2 ends as the functions for an instruction set do"},
	} {
		cfg := sourceOver(t, tt.formats, tt.sources)
		cfg.Variants = gen.Variants()
		if _, err := gen.Generate(cfg); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s from %s: got %v, want %q", tt.formats, tt.sources, err, tt.want)
		}
	}
}

// loopLength returns the vector instructions in the main loop of cfg's one kernel,
// for each vector that it stores.
func loopLength(t *testing.T, cfg gen.Config) float64 {
	t.Helper()
	files, err := gen.Generate(cfg)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		if loop := regexp.MustCompile(`(?s)\nblend:.*?\nnext:`).Find(f.Data); loop != nil {
			return float64(bytes.Count(loop, []byte("\n\tV"))) / float64(len(regexp.MustCompile(`\(DI\)\(.*\)\n`).FindAll(loop, -1)))
		}
	}
	t.Fatal("no loop")
	return 0
}

// A vector has 16 of these pixels on AVX2, and 32 on AVX-512.
func TestPackedLoopsAreShort(t *testing.T) {
	for format, most := range map[string]map[gen.ISA]float64{"b5g6r5": {gen.AVX2: 42, gen.AVX512: 38}, "bgr5a1": {gen.AVX2: 57, gen.AVX512: 48}} {
		for set, most := range most {
			cfg := sourceOver(t, format, "rgba8")
			cfg.ISAs = []gen.ISA{set}
			if got := loopLength(t, cfg); got > most {
				t.Errorf("%v: %s takes %v instructions, want at most %v", set, format, got, most)
			}
		}
	}
}

func TestLayoutsAreAsShortAsFormatsWithTheirWidths(t *testing.T) {
	for _, tt := range []struct {
		format, source, baseline, from string
		most                           float64 // times as long as the baseline's
	}{
		{"NDS=r5g5b5x1", "rgba8", "bgr5a1", "rgba8", 1},
		{"Panel=b5g6r5.be", "rgba8", "b5g6r5", "rgba8", 1.12},
		{"ARGB=a8r8g8b8", "", "rgba8", "", 1},
	} {
		for _, set := range []gen.ISA{gen.AVX2, gen.AVX512} {
			cfg, baseline := sourceOver(t, tt.format, tt.source), sourceOver(t, tt.baseline, tt.from)
			cfg.ISAs, baseline.ISAs = []gen.ISA{set}, []gen.ISA{set}
			if got, base := loopLength(t, cfg), loopLength(t, baseline); got > tt.most*base {
				t.Errorf("%v: %s takes %v instructions, over %v times the %v of %s", set, tt.format, got, tt.most, base, tt.baseline)
			}
		}
	}
}
