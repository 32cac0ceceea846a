package kernels

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/merge"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/sample"
	"github.com/blendgen/blendgen/spec"
)

// Merger is the blend stage of Direct3D's output merger: one [spec.BlendDesc]
// on up to eight targets, which may be multisampled. It is immutable, and safe
// to share between goroutines. Make one with [NewMerger].
type Merger struct {
	stage    merge.Stage
	blenders [spec.MaxRenderTargets]*Blender // as the targets of stage
}

// NewMerger returns a Merger for desc, with these formats bound to its slots in
// order and 1, 2, 4, 8 or 16 samples in a pixel. [spec.FormatUnknown] leaves a
// slot empty. The blend factor is 1,1,1,1 and the sample mask is all ones. If
// Direct3D would refuse the desc, the error names the target and the field.
func NewMerger(desc spec.BlendDesc, formats []spec.Format, samples int) (*Merger, error) {
	if fault := merge.SamplesFault(samples); fault != "" {
		return nil, fmt.Errorf("kernels: the sample count%s", fault)
	}
	if err := desc.ValidateTargets(formats); err != nil {
		return nil, fmt.Errorf("kernels: %w", err)
	}
	m := &Merger{stage: merge.Stage{Samples: samples}}
	s := &m.stage
	if s.SampleMask = s.Every(); desc.AlphaToCoverageEnable {
		s.ByAlpha = sample.ByAlpha
		s.Reads(0, spec.RGBA32F.Size())
	}
	for slot, format := range formats {
		if format == spec.FormatUnknown {
			continue
		}
		source := spec.RGBA32F
		if !format.Blendable() {
			source = format
		}
		b, err := New(desc.Target(slot), format, From(source))
		if err != nil {
			return nil, err
		}
		if s.Reads(slot, source.Size()); b.needsSrc1 {
			s.Reads(1, source.Size())
		}
		s.Targets[s.Count] = merge.Bound{Slot: slot, Size: format.Size(), Second: b.needsSrc1, Select: sample.Select[format.Size()]}
		m.use(s.Count, b)
		s.Count++
	}
	return m, nil
}

// use gives a target the one kernel that a state has for its source.
func (m *Merger) use(i int, b *Blender) {
	m.blenders[i] = b
	b.plan.Direct[abi.Row].Export(&m.stage.Targets[i].Plan)
}

// WithFactor returns a Merger like m whose blend factor is k: red, green, blue
// and alpha. Each target clamps it to its own range.
func (m *Merger) WithFactor(k [4]float32) *Merger {
	c := *m
	for i, b := range m.blenders[:m.stage.Count] {
		if b.state.UsesFactor() {
			c.use(i, b.WithFactor(k))
		}
	}
	return &c
}

// WithSampleMask returns a Merger like m that writes sample i only if mask has
// bit i. That holds for the one sample of a single-sample target too.
func (m *Merger) WithSampleMask(mask uint32) *Merger {
	c := *m
	c.stage.SampleMask = uint16(mask) & c.stage.Every()
	return &c
}

// Covered returns the samples that are written of a pixel with this coverage, whose output 0 has
// this alpha: those that the sample mask and alpha-to-coverage leave. Write depth and stencil to them.
func (m *Merger) Covered(coverage uint16, alpha float32) uint16 {
	return m.stage.Covered(coverage, alpha)
}

// Planes is a run of pixels in one target of a [Merger]. Each sample has a plane
// of its own, an ordinary row in the target's format: sample s of pixel x is at
// Pix[s*Stride+x*size].
type Planes struct {
	Pix    []byte
	Stride int // bytes from one plane to the next; unused with one sample
}

// place returns the first plane and the stride, or why p does not hold so many planes of n pixels.
func (p *Planes) place(n, size, samples int) (support.Operand, string) {
	o := support.Operand{At: support.Address(p.Pix)}
	if samples > 1 {
		o.Stride = p.Stride
	}
	if support.Modest(n|o.Stride) && len(p.Pix) >= (samples-1)*o.Stride+n*size && (samples == 1 || o.Stride >= n*size) {
		return o, ""
	}
	return o, support.Misfit(support.Slice{Name: "Pix, with a row for each plane,", Length: len(p.Pix), Stride: o.Stride, Elements: size}, n, samples, false)
}

// Merge blends n pixels of shader output into the targets.
//
// targets and outputs go by slot, and entries that nothing reads are ignored.
// An output is a row of [spec.RGBA32F] (see [Bytes]), or of the target's own
// format if that is UINT or SINT, and serves all samples. As in a shader, the
// second source is outputs[1]. Alpha-to-coverage reads outputs[0] even if slot 0
// is empty.
//
// Bit s of coverage[x] says that the primitive covers sample s of pixel x. A nil
// coverage covers everything.
//
// Merge panics before any write if a row is missing or too short, or if a plane
// overlaps another plane or an input.
func (m *Merger) Merge(n int, targets []Planes, outputs [][]byte, coverage []uint16) {
	s := &m.stage
	if t := &s.Targets[0]; s.Plain() && coverage == nil && len(targets) > 0 && len(outputs) > 0 && uint(n-1) < support.Chunk {
		// The commonest call is spared the loops, which would add a fifth to the fastest kernels.
		if dst, size := targets[0].Pix, n*t.Size; len(dst) >= size && plainly(dst[:size], outputs[0], n*int(s.Sizes[0])) {
			t.Plan.Run(support.Operand{At: address(dst)}, address(outputs[0]), nil, n, 1)
			return
		}
	}
	if n == 0 {
		return
	}
	r := merge.Span{Length: n}
	switch support.Require("kernels.Merger", m.check(&r, targets, outputs, coverage)); {
	case !s.Partial(&r):
		s.Blend(&r, nil)
	case n <= fewPixels:
		m.blendFew(&r)
	default:
		blendPartial(s, &r)
	}
}

// fewPixels is how many do not repay scratch memory, and a search for equal samples.
const fewPixels = 8

// blendFew gives each plane to the kernel that takes coverage, which only the library has.
func (m *Merger) blendFew(r *merge.Span) {
	var masks [fewPixels]uint16
	var some uint16
	for x := range r.Length {
		mask, alpha := m.stage.SampleMask, [4]byte{}
		if r.Coverage != nil {
			mask = r.Coverage[x]
		}
		if m.stage.ByAlpha != nil {
			alpha = (*[4][4]byte)(unsafe.Add(r.Outputs[0], x*spec.RGBA32F.Size()))[spec.Alpha]
		}
		masks[x] = m.stage.Covered(mask, math.Float32frombits(binary.NativeEndian.Uint32(alpha[:])))
		some |= masks[x]
	}
	for ; some != 0; some &= some - 1 {
		var covered [fewPixels]byte
		plane := bits.TrailingZeros16(some)
		for x, mask := range masks[:r.Length] {
			covered[x] = -byte(mask >> plane & 1)
		}
		for i, b := range m.blenders[:m.stage.Count] {
			dst := unsafe.Add(r.Targets[i].At, plane*r.Targets[i].Stride)
			b.plan.Run(abi.Masked, r.Length, pipeline.Row{Target: dst, Source: r.Outputs[m.stage.Targets[i].Slot], Second: r.Outputs[1], Coverage: address(covered[:])})
		}
	}
}

// blendPartial stands apart because Go clears its scratch memory on every call.
//
//go:noinline
func blendPartial(s *merge.Stage, r *merge.Span) { s.Blend(r, new(merge.Room)) }

// check gives r the arguments of Merge, and returns the first fault in them, or "".
func (m *Merger) check(r *merge.Span, targets []Planes, outputs [][]byte, coverage []uint16) (fault string) {
	s := &m.stage
	if s.Samples == 0 {
		return "it is the zero value, which has no targets: use NewMerger"
	}
	if fault = merge.TakeInputs(s, r, 0, r.Length, coverage, outputs); fault != "" {
		return fault
	}
	for i := range s.Count {
		t := &s.Targets[i]
		if t.Slot >= len(targets) || len(targets[t.Slot].Pix) == 0 {
			return fmt.Sprintf("target %d is bound and has no planes: pass them as targets[%[1]d]", t.Slot)
		}
		dst, fault := targets[t.Slot].place(r.Length, t.Size, s.Samples)
		if fault != "" {
			return fmt.Sprintf("target %d: %s", t.Slot, fault)
		}
		r.Targets[i] = dst
		for j, other := range r.Targets[:i] {
			if support.Shares(dst, r.Length*t.Size, other, r.Length*s.Targets[j].Size, s.Samples) {
				return merge.Overlap(t.Slot, s.Targets[j].Slot)
			}
		}
	}
	return s.InputFault(r)
}
