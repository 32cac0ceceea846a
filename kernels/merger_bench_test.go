package kernels

import (
	"slices"
	"testing"
	"time"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
)

// mergerLoad is a row of 256 pixels for each target, with values in [0,1) so
// that no kernel meets a shortcut or a denormal.
type mergerLoad struct {
	desc     spec.BlendDesc
	targets  []Planes
	outputs  [][]byte
	masks    []uint16
	coverage []byte // for sample 0
}

const mergerLoadPixels = 256

func newMergerLoad(t testing.TB, state string, formats []spec.Format, samples int) mergerLoad {
	var l mergerLoad
	l.desc.RenderTarget[0] = mustParse(t, state)
	rng := crosscheck.Rand(1)
	for _, format := range formats {
		output := make([]float32, 4*mergerLoadPixels)
		for i := range output {
			output[i] = rng.Float32()
		}
		stride := mergerLoadPixels * format.Size()
		l.targets = append(l.targets, Planes{make([]byte, samples*stride), stride})
		l.outputs = append(l.outputs, Bytes(output))
	}
	for range mergerLoadPixels {
		mask := uint16(rng.Uint32())
		l.masks, l.coverage = append(l.masks, mask), append(l.coverage, byte(mask&1*255))
	}
	return l
}

// BenchmarkMerger pairs the Merger with its Blenders called directly, at one
// sample. The Blenders get their coverage as ready bytes.
func BenchmarkMerger(b *testing.B) {
	mixed := []spec.Format{spec.RGBA8, spec.RGBA16F, spec.RGB10A2, spec.R32F, spec.BGRA8, spec.RGBA8SRGB, spec.RG16F, spec.R8}
	for _, c := range []struct {
		name, state string
		formats     []spec.Format
	}{
		{"1-fused", "SourceOver", mixed[:1]},
		{"1-table", "SRC_ALPHA,ONE", mixed[1:2]},
		{"4-mixed", "SourceOver", mixed[:4]},
		{"8-mixed", "SourceOver", mixed},
	} {
		l := newMergerLoad(b, c.state, c.formats, 1)
		m := mustNewMerger(b, l.desc, c.formats, 1)
		var blenders []*Blender
		for _, format := range c.formats {
			blenders = append(blenders, mustNew(b, l.desc.RenderTarget[0], format, spec.RGBA32F))
		}
		b.Run(c.name+"/full", func(b *testing.B) {
			reportOverhead(b, func() { m.Merge(mergerLoadPixels, l.targets, l.outputs, nil) }, func() {
				for i, blender := range blenders {
					blender.Blend(l.targets[i].Pix, l.outputs[i])
				}
			})
		})
		b.Run(c.name+"/covered", func(b *testing.B) {
			reportOverhead(b, func() { m.Merge(mergerLoadPixels, l.targets, l.outputs, l.masks) }, func() {
				for i, blender := range blenders {
					blender.BlendInputs(l.targets[i].Pix, Inputs{Src: l.outputs[i], Coverage: Mask(l.coverage)})
				}
			})
		})
	}
}

// reportOverhead times the two in turns, so that both meet the same machine, and
// reports the median of what the merger adds.
func reportOverhead(b *testing.B, merger, blenders func()) {
	const calls = 100
	var ratios, direct []float64
	for b.Loop() {
		var took [2]float64
		for turn := range took {
			who := (turn + len(ratios)) % 2
			run, start := [...]func(){merger, blenders}[who], time.Now()
			for range calls {
				run()
			}
			took[who] = float64(time.Since(start)) / calls
		}
		ratios, direct = append(ratios, took[0]/took[1]), append(direct, took[1])
	}
	slices.Sort(ratios)
	slices.Sort(direct)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(direct[len(direct)/2], "ns/direct")
	b.ReportMetric(100*(ratios[len(ratios)/2]-1), "%overhead")
}

func BenchmarkAlphaToCoverage(b *testing.B) {
	const samples = 4
	formats := []spec.Format{spec.RGBA8}
	for _, impl := range implementations(b) {
		impl.Use()
		l := newMergerLoad(b, "off", formats, samples)
		l.desc.AlphaToCoverageEnable = true
		m := mustNewMerger(b, l.desc, formats, samples)
		b.Run(impl.Name, func(b *testing.B) {
			for b.Loop() {
				m.Merge(mergerLoadPixels, l.targets, l.outputs, l.masks)
			}
		})
	}
}
