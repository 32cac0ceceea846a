package kernels

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func mustNewMerger(t testing.TB, desc spec.BlendDesc, formats []spec.Format, samples int) *Merger {
	t.Helper()
	m, err := NewMerger(desc, formats, samples)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// garbageState is invalid in every way, and names the second source.
var garbageState = spec.RenderTargetBlendDesc{
	BlendEnable: true, LogicOpEnable: true, SrcBlend: spec.BlendSrc1Color, DestBlend: 99, LogicOp: 99, RenderTargetWriteMask: 0xff,
}

// randomMerger returns a valid setup with garbage in each unused state.
func randomMerger(rng *rand.Rand) reference.Merger {
	m := reference.Merger{Samples: 1 << rng.IntN(5), SampleMask: math.MaxUint32, Factor: crosscheck.Factor(rng)}
	if rng.IntN(2) == 0 {
		m.SampleMask = rng.Uint32() | rng.Uint32()
	}
	m.Desc.AlphaToCoverageEnable, m.Desc.IndependentBlendEnable = rng.IntN(3) == 0, rng.IntN(2) == 0
	for slot := range m.Desc.RenderTarget {
		m.Desc.RenderTarget[slot] = garbageState
	}
	if !m.Desc.IndependentBlendEnable {
		m.Desc.RenderTarget[0] = crosscheck.State(rng, crosscheck.Pick(rng, spec.Formats()))
	}
	m.Formats = make([]spec.Format, rng.IntN(spec.MaxRenderTargets+1))
	for slot := range m.Formats {
		// A slot stays empty by chance, or if no try is valid beside the earlier slots.
		for range rng.IntN(4) * 4 {
			desc := m.Desc
			if m.Formats[slot] = crosscheck.Pick(rng, spec.Formats()); rng.IntN(6) == 0 {
				m.Formats[slot] = spec.RGBA8 // for the fused kernels
			}
			if desc.IndependentBlendEnable {
				desc.RenderTarget[slot] = crosscheck.State(rng, m.Formats[slot])
			}
			if desc.ValidateTargets(m.Formats) == nil {
				m.Desc = desc
				break
			}
			m.Formats[slot] = spec.FormatUnknown
		}
	}
	return m
}

// mergeCase is one call and what the reference makes of it.
type mergeCase struct {
	reference.Merger
	n             int
	targets, want []Planes
	outputs       [][]byte
	coverage      []uint16
}

func randomMergeCase(rng *rand.Rand, m reference.Merger, n int, covered bool) mergeCase {
	c := mergeCase{Merger: m, n: n, targets: make([]Planes, len(m.Formats)), outputs: make([][]byte, spec.MaxRenderTargets)}
	for slot, format := range m.Formats {
		if format == spec.FormatUnknown {
			c.targets[slot] = Planes{[]byte{1, 2, 3}, -7}
			continue
		}
		pitch, source := n+rng.IntN(3), spec.RGBA32F
		if !format.Blendable() {
			source = format
		}
		c.targets[slot] = Planes{crosscheck.Pixels(rng, format, m.Samples*pitch), pitch * format.Size()}
		for s, pix := 1, c.targets[slot]; s < m.Samples && n%2 == 0; s++ { // equal samples, but for the last pixel
			copy(pix.Pix[s*pix.Stride:], pix.Pix[:(n-n/2%2)*format.Size()])
		}
		c.outputs[slot] = crosscheck.Pixels(rng, source, n)
		if m.Desc.Target(slot).UsesSrc1() {
			c.outputs[1] = crosscheck.Pixels(rng, source, n)
		}
	}
	if m.Desc.AlphaToCoverageEnable && c.outputs[0] == nil {
		c.outputs[0] = crosscheck.Pixels(rng, spec.RGBA32F, n)
	}
	if covered {
		for range n {
			c.coverage = append(c.coverage, crosscheck.Pick(rng, []uint16{0, math.MaxUint16, uint16(rng.Uint32()), uint16(rng.Uint32())}))
		}
	}

	c.want = clonePlanes(c.targets)
	rows := make([][][]byte, len(c.want))
	for slot, p := range c.want {
		for sample := 0; sample < m.Samples && m.Formats[slot] != spec.FormatUnknown; sample++ {
			rows[slot] = append(rows[slot], p.Pix[sample*p.Stride:])
		}
	}
	m.Row(n, rows, c.outputs, c.coverage)
	return c
}

func clonePlanes(targets []Planes) []Planes {
	targets = slices.Clone(targets)
	for i := range targets {
		targets[i].Pix = slices.Clone(targets[i].Pix)
	}
	return targets
}

// compare returns an error for the first pixel of got that is wrong, be it in a
// plane or between two. Only a NaN that the reference computed equals any other.
func (c mergeCase) compare(got []Planes) error {
	for slot, format := range c.Formats {
		if bytes.Equal(got[slot].Pix, c.want[slot].Pix) {
			continue
		}
		if format == spec.FormatUnknown {
			return fmt.Errorf("wrote to the empty slot %d", slot)
		}
		state, size, stride := c.Desc.Target(slot), format.Size(), got[slot].Stride
		for at := 0; at < len(got[slot].Pix); at += size {
			g, w, old := got[slot].Pix[at:][:size], c.want[slot].Pix[at:][:size], c.targets[slot].Pix[at:][:size]
			if computed := state.BlendEnable || format != spec.RGBA32F; computed && !bytes.Equal(g, w) && c.writes(at%stride/size, at/stride) {
				crosscheck.AdoptNaNs(format, state.RenderTargetWriteMask, g, w)
			}
			if !bytes.Equal(g, w) {
				return fmt.Errorf("target %d (%v on %v), sample %d of %d, pixel %d of %d, was %x (-want +got):\n%s",
					slot, state, format, at/stride, c.Samples, at%stride/size, c.n, old, cmp.Diff(w, g))
			}
		}
	}
	return nil
}

// writes reports whether the reference writes a sample, by having it merge that
// pixel into a target that any write changes.
func (c mergeCase) writes(pixel, sample int) bool {
	if pixel >= c.n {
		return false
	}
	probe := c.Merger
	probe.Desc.IndependentBlendEnable, probe.Desc.RenderTarget[0] = false, spec.NewLogicState(spec.LogicOpSet)
	probe.Formats = []spec.Format{spec.FormatUnknown, spec.R8Uint}
	outputs, coverage, marks := [][]byte{nil, {0}}, c.coverage, make([]byte, c.Samples)
	if c.Desc.AlphaToCoverageEnable {
		outputs[0] = c.outputs[0][pixel*spec.RGBA32F.Size():]
	}
	if coverage != nil {
		coverage = coverage[pixel:]
	}
	probe.Row(1, [][][]byte{nil, slices.Collect(slices.Chunk(marks, 1))}, outputs, coverage)
	return marks[sample] != 0
}

func (c mergeCase) check(t *testing.T, impls []crosscheck.Implementation, seed uint64) {
	t.Helper()
	for _, impl := range impls {
		impl.Use()
		got := clonePlanes(c.targets)
		mustNewMerger(t, c.Desc, c.Formats, c.Samples).WithSampleMask(c.SampleMask).WithFactor(c.Factor).Merge(c.n, got, c.outputs, c.coverage)
		if err := c.compare(got); err != nil {
			t.Fatalf("%s, seed %d: %v\nreplay: go test ./kernels -run %s", impl.Name, seed, err, t.Name())
		}
	}
}

func TestRandomMergersEqualTheReference(t *testing.T) {
	impls := implementations(t)
	met := map[string]bool{}
	for seed := range uint64(rounds(4000, 40_000)) {
		rng := crosscheck.Rand(seed)
		m, n := randomMerger(rng), 1+rng.IntN(40)
		if seed%50 == 0 {
			n += 300
		}
		randomMergeCase(rng, m, n, rng.IntN(3) > 0).check(t, impls, seed)

		for slot, format := range m.Formats {
			bound, state := format != spec.FormatUnknown, m.Desc.Target(slot)
			for feature, has := range map[string]bool{
				"a second source":                  bound && state.UsesSrc1(),
				"a logic op":                       bound && state.LogicOpEnable,
				"a blend factor beyond slot 0":     bound && slot > 0 && state.UsesFactor(),
				"slot 7":                           bound && slot == 7,
				"alpha-to-coverage without slot 0": bound && m.Desc.AlphaToCoverageEnable && m.Formats[0] == spec.FormatUnknown,
			} {
				met[feature] = met[feature] || has
			}
		}
	}
	for feature, has := range met {
		if !has {
			t.Errorf("no case had %s", feature)
		}
	}
}

func TestMergerRowsLongerThanAChunk(t *testing.T) {
	impls, two := implementations(t), []spec.Format{spec.RGBA8, spec.RG16F}
	for seed, m := range []reference.Merger{
		{Desc: blendDesc(t, "SourceOver"), Formats: two[:1], Samples: 1},
		{Desc: blendDesc(t, "SourceOver"), Formats: two, Samples: 2},
		{Desc: blendDesc(t, "SubpixelText"), Formats: two[:1], Samples: 2},
		{Desc: byAlpha(blendDesc(t, "off", "Plus")), Formats: two, Samples: 2},
	} {
		m.SampleMask = math.MaxUint32
		for _, covered := range []bool{false, true} {
			n := support.Chunk + 131
			randomMergeCase(crosscheck.Rand(uint64(seed)), m, n, covered).check(t, impls, uint64(seed))
		}
	}
}
