package kernels

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// blendDesc returns a desc with these states, independent if there are several.
func blendDesc(t testing.TB, states ...string) spec.BlendDesc {
	desc := spec.BlendDesc{IndependentBlendEnable: len(states) > 1}
	for slot, state := range states {
		desc.RenderTarget[slot] = mustParse(t, state)
	}
	return desc
}

func byAlpha(desc spec.BlendDesc) spec.BlendDesc {
	desc.AlphaToCoverageEnable = true
	return desc
}

func TestNewMergerNamesTheTargetAndTheField(t *testing.T) {
	const empty, color, integer = spec.FormatUnknown, spec.RGBA8, spec.RGBA8Uint
	badFactor := blendDesc(t, "off", "off", "Plus")
	badFactor.RenderTarget[2].DestBlendAlpha = spec.BlendSrcColor
	for _, c := range []struct {
		desc    spec.BlendDesc
		formats []spec.Format
		samples int
		want    string
	}{
		{badFactor, []spec.Format{color, empty, color}, 1, "target 2: DestBlendAlpha"},
		{blendDesc(t, "Plus"), []spec.Format{color, integer}, 1, "target 1: BlendEnable"},
		{blendDesc(t, "logic.XOR"), []spec.Format{integer, color}, 1, "target 1: LogicOpEnable"},
		{blendDesc(t, "off", "logic.XOR"), []spec.Format{color, integer}, 1, "target 1: LogicOpEnable and IndependentBlendEnable"},
		{blendDesc(t, "off", "SubpixelText"), []spec.Format{empty, color}, 1, "target 1: DestBlend reads the second source"},
		{blendDesc(t, "SubpixelText"), []spec.Format{empty, color}, 1, "target 1: DestBlend reads the second source"},
		{blendDesc(t, "SubpixelText", "off", "off"), []spec.Format{color, empty, color}, 1, "target 2: is bound while RenderTarget[0].DestBlend"},
		{byAlpha(blendDesc(t, "off")), []spec.Format{integer}, 4, "target 0: AlphaToCoverageEnable"},
		{blendDesc(t, "off"), []spec.Format{color, 1000}, 1, "target 1: "},
		{blendDesc(t, "off"), make([]spec.Format, 9), 1, "9 targets"},
		{blendDesc(t, "off"), nil, 0, "sample count is 0"},
		{blendDesc(t, "off"), nil, 3, "sample count is 3"},
		{blendDesc(t, "off"), nil, 32, "sample count is 32"},
		{blendDesc(t, "off"), nil, math.MinInt32, "sample count is -"},
	} {
		if _, err := NewMerger(c.desc, c.formats, c.samples); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

// The answers here come from the rule, so they test the reference too.
func TestSamplesAreInAllThreeMasks(t *testing.T) {
	const all = math.MaxUint16
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	cases := []struct {
		samples    int
		alpha      float32
		coverage   uint16
		sampleMask uint32
		want       uint16
	}{
		{1, 0.49, all, all, 0}, {1, 0.5, all, all, 1}, {1, 1, all, all - 1, 0}, {1, 1, all - 1, all, 0},
		{2, 0.25, all, all, 0b1}, {8, 0.5, all, all, 0xf}, {16, 0.96, all, all, 0x7fff}, {16, 1, all, all, all},
		{4, 0.124, all, all, 0}, {4, 0.125, all, all, 0b1}, {4, 0.625, all, all, 0b111}, {4, 0.875, all, all, 0b1111},
		{4, nan, all, all, 0}, {4, -1, all, all, 0}, {4, -inf, all, all, 0}, {4, 7, all, all, 0b1111}, {4, inf, all, all, 0b1111},
		{4, 0.75, 0b1110, 0b1101, 0b0100}, {16, 1, all, 0xffff0000, 0},
	}
	// Slot 0 is empty, and its output still supplies the alpha.
	desc, formats := byAlpha(blendDesc(t, "off")), []spec.Format{spec.FormatUnknown, spec.R8Uint}
	onEachISA(t, func(t *testing.T) {
		for _, c := range cases {
			outputs, coverage := [][]byte{Bytes([]float32{0, 0, 0, c.alpha}), {1}}, []uint16{c.coverage}
			got, fromReference, want := make([]byte, c.samples), make([]byte, c.samples), make([]byte, c.samples)
			for sample := range want {
				want[sample] = byte(c.want >> sample & 1)
			}
			m := mustNewMerger(t, desc, formats, c.samples).WithSampleMask(c.sampleMask)
			if covered := m.Covered(c.coverage, c.alpha); covered != c.want {
				t.Errorf("%+v: Covered is %#b", c, covered)
			}
			m.Merge(1, []Planes{1: {got, 1}}, outputs, coverage)
			reference.Merger{Desc: desc, Formats: formats, Samples: c.samples, SampleMask: c.sampleMask}.
				Row(1, [][][]byte{1: slices.Collect(slices.Chunk(fromReference, 1))}, outputs, coverage)
			if !bytes.Equal(got, want) || !bytes.Equal(fromReference, want) {
				t.Errorf("%+v: got %v and the reference %v, want %v", c, got, fromReference, want)
			}
		}
	})
}

func TestTargetsShareTheStateAndTheFactor(t *testing.T) {
	desc := blendDesc(t, "BLEND_FACTOR,ZERO:rg")
	desc.RenderTarget[1] = garbageState
	base := mustNewMerger(t, desc, []spec.Format{spec.RGBA8, spec.RGBA32F}, 1)
	scaled := base.WithFactor([4]float32{2, -1, 1, 1})
	masked := scaled.WithSampleMask(0)
	for name, c := range map[string]struct {
		m     *Merger
		unorm []byte
		float []float32
	}{
		"as made":     {base, []byte{64, 64, 9, 9}, []float32{0.25, 0.25, 9, 9}},
		"with factor": {scaled, []byte{64, 0, 9, 9}, []float32{0.5, -0.25, 9, 9}},
		"masked":      {masked, []byte{9, 9, 9, 9}, []float32{9, 9, 9, 9}},
		"unmasked":    {masked.WithSampleMask(1), []byte{64, 0, 9, 9}, []float32{0.5, -0.25, 9, 9}},
	} {
		unorm, float, output := []byte{9, 9, 9, 9}, []float32{9, 9, 9, 9}, Bytes([]float32{0.25, 0.25, 0.25, 0.25})
		c.m.Merge(1, []Planes{{Pix: unorm}, {Pix: Bytes(float)}}, [][]byte{output, output}, nil)
		if diff := cmp.Diff(c.unorm, unorm) + cmp.Diff(c.float, float); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestMergeRefusesBeforeAnyWrite(t *testing.T) {
	// A valid call on two targets of two planes, with all its rows in one buffer.
	const n, plane = 8, 8 * 4
	type call struct {
		m        *Merger
		n        int
		targets  []Planes
		outputs  [][]byte
		coverage []uint16
	}
	words := make([]uint16, 512)
	memory, invert := Bytes(words), blendDesc(t, "INV_DEST_COLOR,ZERO")
	two := mustNewMerger(t, invert, []spec.Format{spec.RGBA8, spec.FormatUnknown, spec.RGBA8}, 2)
	dual := mustNewMerger(t, blendDesc(t, "SubpixelText"), []spec.Format{spec.RGBA8}, 2)
	alpha := mustNewMerger(t, byAlpha(invert), []spec.Format{2: spec.RGBA8}, 2)
	integer := mustNewMerger(t, blendDesc(t, "logic.INVERT"), []spec.Format{spec.RGBA8Uint}, 2)
	plain := mustNewMerger(t, blendDesc(t, "logic.INVERT"), []spec.Format{spec.RGBA8Uint}, 1)
	for _, c := range []struct {
		want  string // "" for a call that is fine
		spoil func(*call)
	}{
		{"", func(*call) {}},
		{"", func(c *call) { c.outputs[2], c.outputs[1], c.targets[1] = c.outputs[0], memory, c.targets[0] }},
		{"", func(c *call) {
			c.targets[0], c.targets[2] = Planes{memory, 2 * plane}, Planes{memory[plane:], 2 * plane}
		}},
		{"", func(c *call) { c.targets[2].Stride, c.coverage = 2*plane, words[3*plane/2:] }},
		{"", func(c *call) { c.m, c.outputs[0] = integer, c.outputs[0][:plane] }},
		{"", func(c *call) { c.m, c.coverage, c.outputs[0], c.targets[0].Stride = plain, nil, memory[plane:], -1 }},
		{"the pixel count is -1", func(c *call) { c.m, c.coverage, c.n = plain, nil, -1 }},
		{"target 0 is bound and has no planes", func(c *call) { c.m, c.coverage, c.targets = plain, nil, nil }},
		{"target 0: Pix, with a row for each plane, (8x1 pixels, stride 0) is too short", func(c *call) { c.m, c.coverage, c.targets[0].Pix = plain, nil, memory[:plane-1] }},
		{"output 0 is missing", func(c *call) { c.m, c.coverage, c.outputs = plain, nil, nil }},
		{"output 0 is too short", func(c *call) { c.m, c.coverage, c.outputs[0] = plain, nil, c.outputs[0][:plane-1] }},
		{"target 0 overlaps output 0", func(c *call) { c.m, c.coverage, c.outputs[0] = plain, nil, memory }},
		{"output 0 is too short", func(c *call) { c.n, c.coverage = math.MaxInt, nil }},
		{"coverage is too short: it has 7 of 8", func(c *call) { c.coverage = c.coverage[:n-1] }},
		{"coverage is too short: it has 0 of 8", func(c *call) { c.coverage = c.coverage[:0] }},
		{"output 2 is missing: target 2 needs it", func(c *call) { c.outputs = c.outputs[:2] }},
		{"output 2 is too short: it has 7 of 8", func(c *call) { c.outputs[2] = c.outputs[2][:16*n-1] }},
		{"output 0 is too short: it has 7 of 8 pixels of 4", func(c *call) { c.m, c.outputs[0] = integer, c.outputs[0][:plane-1] }},
		{"output 1 is missing: the second source of target 0", func(c *call) { c.m = dual }},
		{"output 0 is missing: alpha-to-coverage", func(c *call) { c.m, c.outputs[0] = alpha, nil }},
		{"target 2 is bound and has no planes", func(c *call) { c.targets = c.targets[:2] }},
		{"target 2 is bound and has no planes", func(c *call) { c.targets[2] = Planes{} }},
		{"is too short: it has 31 elements", func(c *call) { c.targets[2].Pix = c.targets[2].Pix[:plane-1] }},
		{"is too short: it has 63 elements and needs 64", func(c *call) { c.targets[2].Pix = c.targets[2].Pix[:2*plane-1] }},
		{"overflows", func(c *call) { c.targets[2].Stride = math.MaxInt }},
		{"a stride that is smaller than a row of 32", func(c *call) { c.targets[2].Stride = plane - 1 }},
		{"a negative stride", func(c *call) { c.targets[2].Stride = -plane }},
		{"target 2 overlaps target 0", func(c *call) { c.targets[2] = c.targets[0] }},
		{"target 2 overlaps target 0", func(c *call) { c.targets[2].Pix = memory[2*plane-1:] }},
		{"target 2 overlaps target 0", func(c *call) { c.targets[0].Stride = 4*plane - 1 }},
		{"target 2 overlaps output 0", func(c *call) { c.outputs[0] = memory[4*plane-1:] }},
		{"target 2 overlaps output 2", func(c *call) { c.outputs[2], c.targets[2].Pix = memory[4*plane:], memory[8*plane-1:] }},
		{"target 0 overlaps output 0", func(c *call) { c.m, c.outputs[0] = integer, c.targets[0].Pix }},
		{"target 0 overlaps output 1", func(c *call) { c.m, c.outputs[1] = dual, memory[plane:] }},
		{"target 2 overlaps coverage", func(c *call) { c.coverage = words[4*plane/2-1:] }},
	} {
		for i := range memory {
			memory[i] = 0x3f
		}
		before := slices.Clone(memory)
		call := call{two, n, []Planes{{memory, plane}, {}, {memory[2*plane:], plane}}, [][]byte{memory[512:], nil, memory[768:]}, words[200:]}
		c.spoil(&call)
		err := crosscheck.Faults(func() { call.m.Merge(call.n, call.targets, call.outputs, call.coverage) })
		switch wrote := !bytes.Equal(before, memory); {
		case c.want == "" && (err != nil || !wrote):
			t.Errorf("a valid call: got %v, and wrote is %t", err, wrote)
		case c.want != "" && (err == nil || !strings.HasPrefix(err.Error(), "kernels.Merger: ") || !strings.Contains(err.Error(), c.want) || wrote):
			t.Errorf("got %v, and wrote is %t; want a panic with %q", err, wrote, c.want)
		}
	}
	if err := crosscheck.Faults(func() { two.Merge(0, nil, nil, nil) }); err != nil {
		t.Errorf("no pixels: %v", err)
	}
}

func TestOneTargetOfOneSampleTakesTheFactorAndTheMask(t *testing.T) {
	m := mustNewMerger(t, blendDesc(t, "BLEND_FACTOR,ONE"), []spec.Format{spec.R32F}, 1)
	half, output := m.WithFactor([4]float32{0.5}), [][]byte{Bytes([]float32{8, 0, 0, 0, 8, 0, 0, 0})}
	for want, m := range map[float32]*Merger{8: m, 4: half, 0: half.WithSampleMask(2)} {
		row := make([]float32, 2)
		if m.Merge(1, []Planes{{Pix: Bytes(row)}}, output, nil); !slices.Equal(row, []float32{want, 0}) {
			t.Errorf("got %v, want [%v 0]", row, want)
		}
	}
}

func TestMergeKeepsBuffersOnTheStack(t *testing.T) {
	const n, samples = 265, 2
	onEachISA(t, func(t *testing.T) {
		for _, desc := range []spec.BlendDesc{blendDesc(t, "SourceOver"), byAlpha(blendDesc(t, "off", "Max"))} {
			m := mustNewMerger(t, desc, []spec.Format{spec.RGBA8, spec.R16F}, samples)
			allocs := testing.AllocsPerRun(5, func() {
				var first, second [samples * n * 4]byte
				var output [4 * n]float32
				var coverage [n]uint16
				targets, outputs := []Planes{{first[:], 4 * n}, {second[:], 2 * n}}, [][]byte{Bytes(output[:]), Bytes(output[:])}
				m.Merge(n, targets, outputs, nil)
				m.Merge(n, targets, outputs, coverage[:])
			})
			if allocs != 0 {
				t.Errorf("%v: %v allocations", desc.RenderTarget[0], allocs)
			}
		}
	})
}

// Only a lone target in slot 0, with no second source, may skip the Merger's loops.
func TestALoneTargetReadsItsOwnSlot(t *testing.T) {
	outputs := [][]byte{Bytes([]float32{2, 0, 0, 0}), Bytes([]float32{3, 0, 0, 1})}
	for name, c := range map[string]struct {
		desc    spec.BlendDesc
		formats []spec.Format
		want    [2]float32
	}{
		"slot 0":                        {blendDesc(t, "Plus"), []spec.Format{spec.R32F}, [2]float32{12, 10}},
		"slot 1":                        {blendDesc(t, "Plus"), []spec.Format{0, spec.R32F}, [2]float32{10, 13}},
		"a second source":               {blendDesc(t, "SRC1_COLOR,ONE"), []spec.Format{spec.R32F}, [2]float32{16, 10}},
		"slot 1 under output 0's alpha": {byAlpha(blendDesc(t, "Plus")), []spec.Format{0, spec.R32F}, [2]float32{10, 10}},
	} {
		got := [2]float32{10, 10}
		mustNewMerger(t, c.desc, c.formats, 1).Merge(1, []Planes{{Pix: Bytes(got[:1])}, {Pix: Bytes(got[1:])}}, outputs, nil)
		if got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAFewPixelsNeedNoCopy(t *testing.T) {
	m := mustNewMerger(t, spec.BlendDesc{RenderTarget: [8]spec.RenderTargetBlendDesc{spec.DefaultRenderTargetBlendDesc()}}, []spec.Format{spec.R8}, 2)
	m.stage.Targets[0].Select = func(*support.Operand, int, int) { t.Error("selects from a copy") }
	pix := make([]byte, 4)
	if m.Merge(2, []Planes{{pix, 2}}, [][]byte{Bytes([]float32{0: 1, 4: 1, 7: 0})}, []uint16{1, 2}); string(pix) != "\xff\x00\x00\xff" {
		t.Errorf("got %v, want the first sample of one pixel and the second of the other", pix)
	}
}

func TestAZeroMergerLosesNothingInSilence(t *testing.T) {
	if fault := crosscheck.Faults(func() { new(Merger).Merge(1, []Planes{{Pix: make([]byte, 4)}}, nil, nil) }); !strings.Contains(fmt.Sprint(fault), "use NewMerger") {
		t.Errorf("the panic is %v", fault)
	}
}
