package pipeline

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// Plan is the stages of one blend between two formats. Running does not change it.
type Plan struct {
	TargetSize, SourceSize int // bytes in a pixel
	ReadsSecond            bool

	// Direct has the stage, if any, that takes each variant's operands as they are.
	Direct [abi.Variants]Stage

	// The other variants go through these. Source and Second fetch, and have a kernel if
	// Blend takes another format. Where Store has a kernel, Blend works on a copy from Load.
	Source, Second, Load Stage
	Blend, Store         Pair
}

var repeatOpacity = Stage{Kind: Fetch, Role: abi.Coverage, Size: 1}

// Follow adds the stages that a plan has for a variant.
func (j *Job) Follow(p *Plan, v abi.Variant) {
	if p.Direct[v].Kernel != nil {
		j.Add(&p.Direct[v])
		return
	}
	if p.Source.Kernel != nil || v.Source() == abi.Uniform {
		j.Add(&p.Source)
	}
	if p.Second.Kernel != nil {
		j.Add(&p.Second)
	}
	if v.Coverage() == abi.Uniform {
		j.Add(&repeatOpacity)
	}
	masked := min(v.Coverage(), 1)
	if p.Store[masked].Kernel == nil {
		j.Add(&p.Blend[masked])
		return
	}
	j.Add(&p.Load)
	j.Add(&p.Blend[masked])
	j.Add(&p.Store[masked])
}

// Row is the addresses of a row's operands. Each input is the target itself or lies apart from it.
type Row struct{ Target, Source, Coverage, Second unsafe.Pointer }

// Run blends a row of n pixels. Rasterisers call it for single ones, so a plan of one stage
// goes straight to its kernel.
func (p *Plan) Run(v abi.Variant, n int, r Row) {
	s := &p.Direct[v]
	if s.Kernel == nil || n > support.Chunk {
		p.runJob(v, n, r)
		return
	}
	o := [abi.Planes]support.Operand{abi.Target: {At: r.Target}, abi.Source: {At: r.Source}, abi.Coverage: {At: r.Coverage}, abi.Second: {At: r.Second}}
	support.Hide(s).bind(o[:])
	(*s.Kernel)(support.Hide(&o[0]), n, 1)
}

func (p *Plan) runJob(v abi.Variant, n int, r Row) {
	var j Job
	j.StartRow(p, v, n, r)
	j.Follow(p, v)
	j.RunApart()
}

// StartRow gives j the operands of a row, in the formats of a plan.
func (j *Job) StartRow(p *Plan, v abi.Variant, n int, row Row) {
	r := support.Hide(&row)
	j.Width, j.Height = n, 1
	j.Operands[abi.Target].At, j.Operands[abi.Source].At, j.Operands[abi.Coverage].At = r.Target, r.Source, r.Coverage
	if j.Bits[abi.Target] = uint8(8 * p.TargetSize); v.Source() == abi.Rows {
		j.Bits[abi.Source] = uint8(8 * p.SourceSize)
	}
	if v.Coverage() == abi.Rows {
		j.Bits[abi.Coverage] = 8
	}
	if p.ReadsSecond {
		j.Operands[abi.Second].At, j.Bits[abi.Second] = r.Second, uint8(8*p.SourceSize)
	}
}
