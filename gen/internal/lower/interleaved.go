package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// interleaved returns s as a program on all four channels at once, or nil. That
// suits formats of four equal floats, if all of every pixel is computed.
func (s State) interleaved(in abi.Prototype) *ir.Program {
	suits := func(f spec.Format) bool { return f == spec.RGBA16F || f == spec.RGBA32F }
	if !suits(in.Target) || !suits(in.Source) || in.Planar || in.Variant.Coverage() != abi.Absent ||
		s.Desc.RenderTargetWriteMask != spec.ColorWriteEnableAll || !s.Desc.BlendEnable && in.Source == in.Target {
		return nil
	}
	l := newLowering(in, s.signature(in))
	l.flushes = s.Desc.BlendEnable
	m := floats{l}

	// A colour reads its own channel and the pixel's alpha. Alpha reads only itself.
	var color, alpha inputs
	for i, o := range l.operands {
		x := m.flush(l.LoadChannels(i, 0))
		*color.of(o.Role), *alpha.of(o.Role) = pixel{x, x, x, l.Do(ir.LastChannel, x)}, pixel{x, x, x, x}
	}

	// The colour equation serves alpha too, unless it gives another result there.
	r, c := s.blend(l, color)[0], s.Desc.Canonical()
	saturates := c.SrcBlend == spec.BlendSrcAlphaSat || c.DestBlend == spec.BlendSrcAlphaSat
	if c.BlendEnable && (saturates || c != spec.NewState(c.Color(), c.Color()).Canonical()) {
		r = l.Do(ir.WithLast, r, s.blend(l, alpha)[spec.Alpha])
	}
	return l.Finish(m.flush(r))
}

// interleavedSum is the same for the way [planner.BySideSum]. Each channel picks its factor
// from the two pixels with masks, so nothing goes through memory.
func interleavedSum(in abi.Prototype) *ir.Program {
	c := newControls[planner.FloatBlock](in, false)
	c.flushes = true
	m := floats{c.lowering}
	s, d := m.flush(c.LoadChannels(c.stream(abi.Source), 0)), m.flush(c.LoadChannels(c.stream(abi.Target), 0))
	field := func(f *[4]uint32) ir.Value { return c.LoadChannels(c.stream(abi.Control), c.index(&f[0])) }
	bits := func(f *[4]uint32) ir.Value { return c.Cast(ir.Word, field(f)) }
	term := func(t *planner.FloatTerm, x ir.Value) ir.Value {
		own := c.Do(ir.Choose, bits(&t.OfTarget), d, s)
		alpha := c.Do(ir.Choose, bits(&t.OfTarget), c.Do(ir.LastChannel, d), c.Do(ir.LastChannel, s))
		picked := c.Cast(ir.Float, c.Do(ir.And, bits(&t.Varies), c.Cast(ir.Word, c.Do(ir.Choose, bits(&t.OfAlpha), alpha, own))))
		return c.Do(ir.Negate, bits(&t.Negate), c.Do(ir.FMul, x, c.Do(ir.FMulAdd, picked, field(&t.Scale), field(&t.Bias))))
	}
	return c.Finish(m.flush(c.Do(ir.FAdd, term(&c.block.Terms[0], s), term(&c.block.Terms[1], d))))
}
