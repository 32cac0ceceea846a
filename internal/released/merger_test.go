package released

import (
	"math"
	"slices"

	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func mergerChecks() []check {
	return slices.Concat(
		forEachFormat("Merger", 8, func(t *trial, first spec.Format) { t.merge(first, t.libraryMerge) }),
		forEachFormat("reference.Merger", 4, func(t *trial, first spec.Format) { t.merge(first, referenceMerge) }),
	)
}

// merging is the arguments of one call.
type merging struct {
	reference.Merger
	n        int
	targets  []kernels.Planes
	outputs  [][]byte
	coverage []uint16
}

// merger returns a random merger with this format in slot 0.
func (r *random) merger(first spec.Format) reference.Merger {
	m := reference.Merger{
		Formats: []spec.Format{first}, Samples: 1 << r.below(5),
		SampleMask: pick(r, math.MaxUint32, math.MaxUint32, r.bits()), Factor: r.factor(),
	}
	others := uintFormats // a logic op takes nothing else
	if first.Blendable() {
		others = blendableFormats
		m.Desc.AlphaToCoverageEnable, m.Desc.IndependentBlendEnable = r.oneIn(3), r.oneIn(2)
	}
	for range pick(r, 0, 0, 1, 2, 7) {
		m.Formats = append(m.Formats, pick(r, spec.FormatUnknown, first, pick(r, others...), pick(r, others...)))
	}
	for slot := range m.Formats {
		m.Desc.RenderTarget[slot] = r.state(first, len(m.Formats) == 1)
		if slices.Contains(m.Formats, spec.RGB9E5) { // whose channels share an exponent
			m.Desc.RenderTarget[slot].RenderTargetWriteMask = spec.ColorWriteEnableAll
		}
	}
	return m
}

func (t *trial) merge(first spec.Format, merge func(merging)) {
	m := merging{Merger: t.merger(first), n: 1 + t.below(40)}
	for _, f := range m.Formats {
		var planes kernels.Planes
		output := spec.RGBA32F
		if f != spec.FormatUnknown {
			stride := m.n + t.below(2)
			planes = kernels.Planes{Pix: t.pixels(f, stride*m.Samples), Stride: stride * f.Size()}
			if !f.Blendable() {
				output = f
			}
		}
		m.targets, m.outputs = append(m.targets, planes), append(m.outputs, t.pixels(output, m.n))
	}
	m.outputs = append(m.outputs, t.pixels(spec.RGBA32F, m.n)) // a lone target's second source
	if !t.oneIn(3) {
		for range m.n {
			m.coverage = append(m.coverage, pick(t.random, 0, math.MaxUint16, uint16(t.bits())))
		}
	}
	merge(m)
	for slot, f := range m.Formats {
		if f != spec.FormatUnknown {
			t.add(f, m.targets[slot].Pix)
		}
	}
}

func (t *trial) libraryMerge(m merging) {
	merger, err := kernels.NewMerger(m.Desc, m.Formats, m.Samples)
	if err != nil {
		t.Fatal(err)
	}
	if !t.oneIn(4) {
		merger = merger.WithFactor(m.Factor).WithSampleMask(m.SampleMask)
	}
	merger.Merge(m.n, m.targets, m.outputs, m.coverage)
}

func referenceMerge(m merging) {
	rows := make([][][]byte, len(m.targets))
	for slot, planes := range m.targets {
		if planes.Pix != nil {
			rows[slot] = slices.Collect(slices.Chunk(planes.Pix, planes.Stride))
		}
	}
	m.Row(m.n, rows, m.outputs, m.coverage)
}
