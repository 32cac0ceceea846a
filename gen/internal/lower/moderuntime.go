package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/modemath"
	"github.com/blendgen/blendgen/spec"
)

// ModeStage returns the kernel that blends a mode between decoded pixels, and
// leaves the premultiplied result for [Store] or [StoreStraight] to finish.
//
// If it is layered, it reads the weights from its control block, so it also serves the mode's
// locked, conjoint and disjoint forms. Only a mode that is a preset has other steps for those,
// and takes the stage of its conjoint form.
func ModeStage(mode spec.Mode, layered bool) *ir.Program {
	c := newControls[control.Mode](abi.Prototype{Target: spec.RGBA32F, Source: spec.RGBA32F}, false)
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
	c := newControls[control.Straight](abi.Prototype{Target: target, Source: spec.RGBA32F, Variant: abi.Masked}, false)
	in := c.inputs()
	return c.masked(&c.block.Keep, c.writeStraight(spec.ColorWriteEnableAll, c.word(&c.block.Erases), in.s, in.d, c.resultWeight()))
}

// StoreDeep is [Store] or [StoreStraight] onto RGBA16, with a coverage that is an image.Alpha16.
func StoreDeep(straight bool) *ir.Program {
	mask := ir.Stream{Name: "coverage", Operand: int(abi.Coverage), Size: 2, Element: 1}
	c := newControls[control.Straight](abi.Prototype{Target: spec.RGBA16, Source: spec.RGBA32F}, false, mask)
	in, code, zero := c.inputs(), c.bytes(c.Load(c.stream(abi.Coverage), 0)), c.Const(ir.Byte, 0)
	w := c.quotient(c.Do(ir.Join, code[1], code[0], zero, zero), 16, 0)
	if straight {
		return c.masked(&c.block.Keep, c.writeStraight(spec.ColorWriteEnableAll, c.word(&c.block.Erases), in.s, in.d, &w))
	}
	return c.masked(&c.block.Keep, c.math.write(modemath.Mix(newSteps(c.Builder), spec.KindUnorm, in.s, in.d, w), in.d))
}

// LockedStage returns the kernel for a locked mode onto straight RGBA8, where
//
//	f = k.r·s + k.g·d + k.b·s·d, and each k is 0, ±1 or ±2.
//
// k is the blend factor. Its alpha is 0 for a straight source and 1 for a premultiplied one.
// The kernel takes the steps of [modemath.Wide] and [modemath.Unpremultiply], less the
// clamps and choices that cannot change a byte.
func LockedStage(v abi.Variant) *ir.Program {
	in := abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8, Variant: v}
	l := newLowering(in, in.Signature(false, true))
	l.math = floats{l}
	ar := newSteps(l.Builder)
	s, d := l.math.read(abi.Source, in.Source), modemath.Premultiply(ar, l.math.read(abi.Target, in.Target))
	k := func(i int) ir.Value { return l.Cast(ir.Float, l.load(abi.Factor, i)) }
	over := func(x, alpha ir.Value) ir.Value { return ar.Div(x, ar.Max(alpha, ar.Const(0x1p-20))) }
	sa, r := s[spec.Alpha], d
	for c := range spec.Alpha {
		x, y := ar.Min(over(ar.Mul(s[c], ar.Max(sa, k(spec.Alpha))), sa), ar.Const(1)), over(d[c], d[spec.Alpha])
		f := l.Do(ir.FMulAdd, ar.Mul(x, y), k(2), l.Do(ir.FMulAdd, y, k(1), ar.Mul(x, k(0))))
		r[c] = ar.Add(ar.Mul(f, ar.Mul(sa, d[spec.Alpha])), ar.Mul(d[c], l.math.complement(sa)))
	}
	if w := l.resultWeight(); w != nil {
		r = modemath.Mix(ar, spec.KindUnorm, r, d, *w)
	}
	channels := in.Target.Info().Channels
	codes := pixel{spec.Alpha: l.field(abi.Target, channels[spec.Alpha])}
	for c := range spec.Alpha {
		codes[c] = l.encode(channels[c], over(r[c], r[spec.Alpha]))
	}
	p := l.Finish(l.Do(ir.IfEqual, codes[spec.Alpha], l.Word(0), l.old()[0], l.Do(ir.JoinSat, codes[:]...)))
	p.Shortcuts = l.shortcuts(p, func(a assumption, _ inputs) outcome {
		if a == (assumption{abi.Source, true, false}) {
			return skipped
		}
		return computed
	})
	return p
}
