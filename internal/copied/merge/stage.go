// Package merge is the part of the run time that takes shader output to the targets: spans,
// batches of single fragments, samples, and the frame that a generated merger is given.
//
// Every kernel here blends whole rows. Samples that are not covered are spared by blending
// a copy, and then selecting from it.
package merge

import (
	"math/bits"
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// The number of slots, and that of the bits in a pixel's coverage.
const (
	MostTargets = 8
	MostSamples = 16
)

// Plan is a kernel and what tells it the state.
type Plan struct {
	Kernel           support.Kernel // or nil if the state writes nothing
	Member, Coverage unsafe.Pointer // its operands of those roles, if it has any
	Control          planner.Block
}

// Run blends rows of dst. All get the same row of each source.
func (p *Plan) Run(dst support.Operand, src, src1 unsafe.Pointer, width, height int) {
	var o [support.PlanesRole]support.Operand
	o[support.TargetRole], o[support.SourceRole].At, o[support.SecondRole].At = dst, src, src1
	p.bind(&o)
	p.Kernel(support.Hide(&o[0]), width, height)
}

// bind sets the operands that p itself provides.
func (p *Plan) bind(o *[support.PlanesRole]support.Operand) {
	o[support.ControlRole].At, o[support.MemberRole].At, o[support.CoverageRole].At = unsafe.Pointer(support.Hide(&p.Control)), p.Member, p.Coverage
}

// Bound is a slot that has a target.
type Bound struct {
	Slot, Size int  // and the bytes in a sample
	Second     bool // the state names the second source

	// Select stores its source where a row of sample masks meets a SamplesBlock.
	Select support.Kernel

	// Packed blends a tile if the samples of a pixel lie side by side, and is otherwise nil.
	Packed func(t *Bound, c *Tile, room *Room)

	// A batch needs to know where the pixels are, and how to blend those that form no runs.
	Origin              unsafe.Pointer
	Stride, Step, Apart int // in bytes: from row to row, from pixel to pixel and from sample to sample
	Scattered           Scatterer

	Plan Plan
}

// Stage is the blend stage, set up for one desc and the formats of its targets.
type Stage struct {
	Samples    int
	SampleMask uint16         // has no bit at or above Samples
	ByAlpha    support.Kernel // of alpha-to-coverage, or nil if that is off

	Outputs int                // how many a fragment needs
	Sizes   [MostTargets]uint8 // of a pixel of each output, or 0 if none is read

	Count   int // of targets
	Targets [MostTargets]Bound
}

// SamplesFault says why a pixel cannot have so many samples, or returns "".
func SamplesFault(n int) string {
	if n < 1 || n > MostSamples || n&(n-1) != 0 {
		return " is " + support.Decimal(n) + ": use 1, 2, 4, 8 or 16"
	}
	return ""
}

// Reads notes that s needs an output, whose pixels have this size.
func (s *Stage) Reads(output, size int) {
	if s.Sizes[output] = uint8(size); output >= s.Outputs {
		s.Outputs = output + 1
	}
}

// Every returns the mask of all samples.
func (s *Stage) Every() uint16 { return uint16(1<<uint(s.Samples&31) - 1) }

// Plain reports whether all that s does is blend output 0 onto its first target.
func (s *Stage) Plain() bool {
	return s.Samples == 1 && s.SampleMask == 1 && s.Outputs == 1 && s.ByAlpha == nil && s.Targets[0].Plan.Kernel != nil
}

// Covered returns the samples that are written of a fragment with this coverage and alpha.
func (s *Stage) Covered(coverage uint16, alpha float32) uint16 {
	switch {
	case s.ByAlpha == nil || alpha >= 1:
	case alpha > 0:
		coverage &= uint16(1<<uint(float32(alpha*float32(s.Samples))+0.5) - 1)
	default:
		return 0
	}
	return coverage & s.SampleMask
}

// coverByAlpha takes from n masks the samples that the alphas of output 0 do not cover.
func (s *Stage) coverByAlpha(masks *uint16, output unsafe.Pointer, n int) {
	var o [support.MemberRole]support.Operand
	control := planner.SamplesBlock{Count: uint32(s.Samples)}
	o[support.TargetRole].At, o[support.SourceRole].At, o[support.ControlRole].At = unsafe.Pointer(masks), output, unsafe.Pointer(&control)
	s.ByAlpha(support.Hide(&o[0]), n, 1)
}

// Span is a run of pixels. Its addresses are hidden, so it must not outlive the call that made it.
type Span struct {
	Length   int
	Coverage []uint16 // or nil for every sample
	Outputs  [MostTargets]unsafe.Pointer

	// Targets has the first sample in each of a Stage's, and the bytes from there to the next.
	Targets [MostTargets]support.Operand
}

// A span is cut into tiles. Those of several samples are the shorter, since all their pixels
// must have equal samples to be blended once.
const (
	longTile  = 128
	shortTile = 64
)

// Room is scratch memory for a span that Stage.Partial holds for.
type Room struct {
	masks [longTile / 4]uint64
	row   [longTile]Color
}

// Partial reports whether some sample of r may have to be spared.
func (s *Stage) Partial(r *Span) bool {
	return r.Coverage != nil || s.ByAlpha != nil || s.SampleMask != s.Every()
}

// Tile is part of a span, in one target.
type Tile struct {
	dst           support.Operand
	src, src1     unsafe.Pointer
	n, samples    int
	masks         *[longTile]uint16 // unless all has every sample
	some, all, of uint16            // the samples that some pixel writes, that all do, and that there are
}

// Blend merges a span that has been checked.
func (s *Stage) Blend(r *Span, room *Room) {
	c, step := Tile{samples: s.Samples, some: s.SampleMask, all: s.SampleMask, of: s.Every()}, shortTile
	partial := s.Partial(r)
	if s.Samples == 1 {
		if step = support.Chunk; partial {
			step = longTile
		}
	}
	for at := 0; at < r.Length; at += step {
		if c.n = support.Lesser(step, r.Length-at); partial {
			s.cover(&c, r, at, room)
		}
		for i := 0; i < s.Count && c.some != 0; i++ {
			t := &s.Targets[i]
			c.dst = r.Targets[i]
			c.src, c.src1 = unsafe.Add(r.Outputs[t.Slot], at*int(s.Sizes[t.Slot])), unsafe.Add(r.Outputs[1], at*int(s.Sizes[1]))
			switch {
			case t.Plan.Kernel == nil:
			case t.Packed != nil:
				c.dst.At = unsafe.Add(c.dst.At, at*t.Size*s.Samples)
				t.Packed(support.Hide(t), support.Hide(&c), support.Hide(room))
			default:
				c.dst.At = unsafe.Add(c.dst.At, at*t.Size)
				t.blendPlanes(&c, room)
			}
		}
	}
}

// cover sets the masks of the tile that starts at a pixel of r.
func (s *Stage) cover(c *Tile, r *Span, at int, room *Room) {
	c.masks = (*[longTile]uint16)(unsafe.Pointer(support.Hide(&room.masks)))
	words := room.masks[:(c.n+3)/4]
	if r.Coverage != nil {
		copy(c.masks[:c.n], r.Coverage[at:])
	} else {
		for i := range words {
			words[i] = ^uint64(0)
		}
	}
	if s.ByAlpha != nil {
		s.coverByAlpha(&c.masks[0], unsafe.Add(r.Outputs[0], at*colorSize), c.n)
	}
	for i := c.n; i%4 != 0; i++ { // four masks go at a time
		c.masks[i] = c.masks[0]
	}
	some, all := uint64(0), ^uint64(0)
	for _, word := range words {
		some, all = some|word, all&word
	}
	some, all = some|some>>32, all&(all>>32)
	c.some, c.all = uint16(some|some>>16)&s.SampleMask, uint16(all&(all>>16))&s.SampleMask
}

// blendPlanes blends a tile that has a row for each sample.
func (t *Bound) blendPlanes(c *Tile, room *Room) {
	plane := func(samples uint16) []byte { // of the lowest
		return support.BytesAt(unsafe.Add(c.dst.At, bits.TrailingZeros16(samples)*c.dst.Stride), c.n*t.Size)
	}
	// Away from edges the samples of a pixel are equal, and so are their results.
	first, alike := plane(c.some), c.some&(c.some-1) != 0
	for left := c.some & (c.some - 1); alike && left != 0; left &= left - 1 {
		alike = string(first) == string(plane(left))
	}
	if !alike && c.all == c.of {
		t.Plan.Run(c.dst, c.src, c.src1, c.n, c.samples)
		return
	}
	var result []byte
	for left := c.some; left != 0; left &= left - 1 {
		row, sample := plane(left), left&-left
		if !alike || result == nil {
			if result = row; c.all&sample == 0 {
				result = support.BytesAt(unsafe.Pointer(&room.row), len(row))
				copy(result, row)
			}
			t.Plan.Run(support.Operand{At: unsafe.Pointer(&result[0])}, c.src, c.src1, c.n, 1)
		}
		if c.all&sample == 0 {
			t.selectFrom(unsafe.Pointer(&row[0]), unsafe.Pointer(&result[0]), &c.masks[0], sample, c.n)
		} else if &row[0] != &result[0] {
			copy(row, result)
		}
	}
}

// selectFrom copies those of n samples whose mask has any of these bits.
func (t *Bound) selectFrom(dst, src unsafe.Pointer, masks *uint16, bits uint16, n int) {
	var o [support.MemberRole]support.Operand
	control := planner.SamplesBlock{Bits: uint32(bits)}
	o[support.TargetRole].At, o[support.SourceRole].At = dst, src
	o[support.CoverageRole].At, o[support.ControlRole].At = unsafe.Pointer(masks), unsafe.Pointer(&control)
	t.Select(support.Hide(&o[0]), n, 1)
}
