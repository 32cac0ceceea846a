package plan

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/mode"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/stage"
	"github.com/blendgen/blendgen/spec"
)

// Composite sets p, which is zero, to a blend mode that is valid for the formats.
func (p *Plan) Composite(c spec.Composite, target, source spec.Format) {
	p.TargetSize, p.SourceSize, p.Path = target.Size(), source.Size(), Fused
	written, e := control.Written(c), control.EncodingOf(target)
	mask := control.Mask{Keep: e.Keep(uint8(written))}
	row, kind := c.Mode.Split()
	premultiplied, equations := !c.StraightSource && !c.StraightTarget, mode.Equations[row]
	work := spec.RGBA32F
	switch {
	case mask.Keep == e.Keep(0):
		p.Blend, work = idle, source
	case kind == spec.LayeringLocked && c.StraightTarget && c.Keep == 0 && target == spec.RGBA8 && source == target &&
		mode.Bilinear[row] != [3]int8{} && dispatch.Vector():
		k := [4]float32{float32(mode.Bilinear[row][0]), float32(mode.Bilinear[row][1]), float32(mode.Bilinear[row][2]), 1}
		if c.StraightSource {
			k[spec.Alpha] = 0
		}
		p.Blend, p.Path, work = mode.Locked().With(block(k)), TableDriven, source
	case kind != spec.LayeringPlain:
		p.wideMode(c, target, source, mask)
	case spec.IntegerArithmetic(target, source):
		work = p.narrowMode(c, target, mask)
	case premultiplied && c.Mode == spec.ModeCopy:
		if source == target && target.Kind() == spec.KindFloat && target.Info().Element != spec.ElementFloat32 {
			work = source // the preset copies even the bits that decoding would lose, such as a NaN's
		}
		p.Blend, p.Path = stage.StoreMode(target, work).With(block(mask)), TableDriven
	case premultiplied && equations[0] != spec.Equation{} && stage.ModeSum(target).Masked != 0:
		s := spec.NewState(equations[0], equations[1])
		s.RenderTargetWriteMask = written
		state, numbers := new(planner.Block), control.StateOf(s)
		planner.Choose(state, &numbers, &e, new([4]float32))
		p.Blend, p.Path = stage.ModeSum(target).With(pipeline.Block(state)), TableDriven
	default:
		p.wideMode(c, target, source, mask)
	}
	p.feed(work, source)
}

// DeepComposite is [Plan.Composite] between RGBA16 pixels, for a coverage that is rows of an image.Alpha16.
func (p *Plan) DeepComposite(c spec.Composite) {
	const f = spec.RGBA16
	p.TargetSize, p.SourceSize = f.Size(), f.Size()
	p.wideMode(c, f, f, control.Mask{})
	p.inScratch(p.Load, mode.StoreDeep(c.StraightTarget).With(block(control.NewStraight(c, f))))
	p.feed(spec.RGBA32F, f)
}

// narrowMode plans 8-bit arithmetic, and returns the format that sources must be in.
// On a straight target coverage comes before the division, so it is never left to the store.
func (p *Plan) narrowMode(c spec.Composite, target spec.Format, mask control.Mask) (work spec.Format) {
	pixel := layout.Of(target)
	if work = pixel.Working(); mode.Ordered[c.Mode] {
		work = spec.RGBA8
	}
	if p.Blend = mode.Narrow(c.Mode, c.StraightSource, c.StraightTarget).With(""); target != work || c.Keep != 0 {
		p.Path = Staged
		p.inScratch(decode(abi.Target, work, target), twice(stage.StoreMode(target, work).Stage(block(mask))))
	}
	return work
}

// wideMode plans float arithmetic, as one stage between a decode and a store.
func (p *Plan) wideMode(c spec.Composite, target, source spec.Format, mask control.Mask) {
	row, kind := c.Mode.Split()
	p.Blend, p.Path = twice(mode.Wide(row, kind != spec.LayeringPlain).Stage(block(control.NewMode(c, target, source)))), Staged
	load, store := pipeline.Stage{}.Fetching(abi.Target, target.Size()), stage.StoreMode(target, spec.RGBA32F).With(block(mask))
	if target != spec.RGBA32F {
		load = decode(abi.Target, spec.RGBA32F, target)
	}
	if c.StraightTarget {
		store = mode.StoreStraight(target).With(block(control.NewStraight(c, target)))
	} else if target == spec.RGBA32F && mask == (control.Mask{}) {
		store[0], p.Path = pipeline.Stage{}, Fused
	}
	p.inScratch(load, store)
}
