package lower

import (
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/modemath"
	"github.com/blendgen/blendgen/internal/shape"
	"github.com/blendgen/blendgen/spec"
)

// ModeStage returns the kernel that blends a mode between decoded pixels, and
// leaves the premultiplied result for [Store] or [StoreStraight] to finish.
//
// If it is layered, it reads the weights from its control block, so it also serves the mode's
// locked, conjoint and disjoint forms. Only a mode that is a preset has other steps for those,
// and takes the stage of its conjoint form.
func ModeStage(mode spec.Mode, layered bool) *ir.Program {
	c := newControls[control.Mode](shape.Shape{Target: spec.RGBA32F, Source: spec.RGBA32F}, false)
	ar, in := newSteps(c.Builder), c.inputs()
	for i, x := range in.s {
		in.s[i] = c.Do(ir.Choose, c.word(&c.block.Clamps), c.Do(ir.Saturate, x), x)
	}
	premultiplied := func(p pixel, straight *uint32) pixel {
		alpha := p[spec.Alpha]
		p[spec.Alpha] = c.Do(ir.Choose, c.word(straight), alpha, c.Float(1))
		p = modemath.Premultiply(ar, p)
		p[spec.Alpha] = alpha
		return p
	}
	on := func(mask *uint32) modemath.Switch[ir.Value] {
		return func(yes, no ir.Value) ir.Value { return c.Do(ir.Choose, c.word(mask), yes, no) }
	}
	row, b := formula.ModeRow(mode), c.block
	switches := modemath.Switches[ir.Value]{
		Y: on(&b.Y), Z: on(&b.Z), Correlated: on(&b.Correlated), Conjoint: on(&b.Conjoint),
		Bytes: on(&b.Bytes), StraightSource: on(&b.StraightSource), StraightTarget: on(&b.StraightTarget),
	}
	if row.Layering == spec.LayeringPlain { // the stage has one row, and locking leaves its Z
		switches.Z = modemath.Fixed[ir.Value](row.Z)
	}
	if !layered {
		switches.Y, switches.Correlated = modemath.Fixed[ir.Value](row.Y), modemath.Fixed[ir.Value](false)
	}
	r := modemath.WideUpTo(ar, row, switches, c.Cast(ir.Float, c.word(&c.block.Ceiling)), premultiplied(in.s, &c.block.StraightSource), premultiplied(in.d, &c.block.StraightTarget))
	return c.Finish(c.math.write(r, in.d)...)
}

// StoreStraight is [Store] of a premultiplied RGBA32F result onto a straight
// target, with coverage.
func StoreStraight(target spec.Format) *ir.Program {
	c := newControls[control.Straight](shape.Shape{Target: target, Source: spec.RGBA32F, Variant: shape.Masked}, false)
	in := c.inputs()
	return c.masked(&c.block.Keep, c.writeStraight(spec.ColorWriteEnableAll, c.word(&c.block.Erases), in.s, in.d))
}
