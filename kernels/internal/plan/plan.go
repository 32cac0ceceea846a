// Package plan picks the kernels for a blend, and fills in their control blocks.
package plan

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/preset"
	"github.com/blendgen/blendgen/kernels/internal/stage"
	"github.com/blendgen/blendgen/spec"
)

// Path is the kind of code that blends a plain row. Package kernels exports it.
type Path uint8

// The paths.
const (
	Fused Path = iota
	TableDriven
	Monomorphized
	Staged
)

// Plan is the stages of a blend, and what they were picked from.
type Plan struct {
	pipeline.Plan
	Path Path

	Preset      int  // the number that preset.Find gives its fused kernels, or 0
	WeightedSum bool // its table-driven kernels are those of stage.WeightedSum
}

// State sets p to a valid state with the blend factor k.
func (p *Plan) State(s spec.RenderTargetBlendDesc, target, source spec.Format, k [4]float32) {
	s = s.Canonical()
	*p = Plan{}
	p.TargetSize, p.SourceSize, p.ReadsSecond, p.Path = target.Size(), source.Size(), s.UsesSrc1(), TableDriven
	var state planner.Block
	numbers, e := control.StateOf(s), control.EncodingOf(target)
	way, mask := planner.Choose(&state, &numbers, &e, &k), control.Mask{Keep: e.Keep(numbers.RenderTargetWriteMask)}
	work := spec.RGBA32F // the format in which the kernel takes its sources
	switch {
	case way == planner.NoWork:
		p.Blend, work = idle, source
	case way == planner.ByLogic:
		p.Blend, work = logic(target).With(block(state)), source
	case way == planner.ByStoring && source == target: // a copy of bits, which coverage mixes
		var copying planner.LogicBlock
		copying.Set(planner.CopyOp, mask.Keep)
		p.Blend, work = pipeline.Pair{logic(target).Stage(block(copying)), stage.Store(target, target).With(block(mask))[1]}, source
	case source == target && addsBytes(s, target) && dispatch.Vector():
		p.Blend, work = byteSum(s, target, k), source
	case spec.IntegerArithmetic(target, source):
		work = p.integer(s, target, mask, k)
	case way == planner.ByStoring:
		p.Blend = stage.Store(target, work).With(block(state))
	case way == planner.ByAnyOp || !dispatch.Vector():
		p.Blend = stage.Float(target).With(block(state))
	default:
		p.Blend, p.WeightedSum = stage.WeightedSum(target).With(block(state)), true
		if way == planner.BySideSum {
			p.Blend[0] = stage.SideSum(target).Stage(p.Blend[0].Control)
		}
	}
	p.feed(work, source)

	var fused *preset.Variants
	if fused, p.Preset = preset.Find(control.KeyOf(s), target, source); fused != nil {
		var factor string
		if p.Path = Fused; s.UsesFactor() {
			factor = block(k)
		}
		for v := range fused {
			if fused[v] != nil {
				p.Direct[v] = pipeline.Stage{Kernel: &fused[v], Control: factor}
			}
		}
	}
}

// feed connects the sources to p.Blend, which takes them in the format work: directly
// if they are in that format, and otherwise through a conversion.
func (p *Plan) feed(work, source spec.Format) {
	if p.Source = (pipeline.Stage{}).Fetching(abi.Source, source.Size()); work != source {
		if p.Source, p.Path = decode(abi.Source, work, source), Staged; p.ReadsSecond {
			p.Second = decode(abi.Second, work, source)
		}
		return
	}
	for masked, v := range [...]abi.Variant{abi.Row, abi.Masked} {
		if p.Store[masked].Kernel == nil {
			p.Direct[v] = p.Blend[masked]
		}
	}
}

// inScratch makes p.Blend work on a copy of the target, which these stages read and write back.
func (p *Plan) inScratch(load pipeline.Stage, store pipeline.Pair) {
	p.Load, p.Store = load, store
	p.Store[0].Kind, p.Store[1].Kind = pipeline.Store, pipeline.Store
}

var (
	nothing support.Kernel = pipeline.Idle
	idle                   = pipeline.Pair{{Kernel: &nothing}, {Kernel: &nothing}}
)

// block returns a copy of a control block.
func block[T any](contents T) string { return pipeline.Block(&contents) }

func decode(role abi.Role, to, from spec.Format) pipeline.Stage {
	return stage.Decode(to, from).Stage("").Fetching(role, to.Size())
}

// twice returns a pair whose stage takes no coverage, since another stage does.
func twice(s pipeline.Stage) pipeline.Pair { return pipeline.Pair{s, s} }

func logic(f spec.Format) pipeline.Family { return stage.Logic(f.Size(), f.Info().Element.Size()) }
