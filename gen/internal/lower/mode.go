package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// Mode is the [Blend] of a blend mode. Its prototype must pass
// [spec.Composite.ValidateFormats].
type Mode struct{ algebra.Blend }

func (Mode) signature(in abi.Prototype) abi.Signature { return in.Signature(false, false) }

// compositing is the lowering of a mode.
type compositing struct {
	*lowering
	algebra.Blend
	row formula.Row
}

func (m Mode) program(l *lowering) *ir.Program {
	c := compositing{l, m.Blend, m.Row()}
	if state, ok := c.state(); ok {
		return State{state}.program(l)
	}
	var p *ir.Program
	// 8-bit kernels for each layering would make the library a fifth larger.
	if c.row.Layering == spec.LayeringPlain && spec.IntegerArithmetic(l.Target, l.Source) {
		p = l.finish(c.narrow())
		p.Special = c.ontoOpaque()
	} else {
		l.math = floats{l} // even between 8-bit formats
		p = l.finish(c.wide())
	}
	p.Shortcuts = l.shortcuts(p, c.outcome)
	return p
}

// state returns a blend state that gives the mode's bits, if there is one.
func (c compositing) state() (spec.RenderTargetBlendDesc, bool) {
	if !c.StraightSource || !spec.IntegerArithmetic(c.Target, c.Source) {
		return c.row.State(c.Composite)
	}
	// A factor of SRC_ALPHA in place of ONE premultiplies, and both ways round once.
	s, ok := c.row.State(spec.Composite{StraightTarget: c.StraightTarget, Keep: c.Keep})
	s.BlendEnable = true
	if s.SrcBlend == spec.BlendOne {
		s.SrcBlend = spec.BlendSrcAlpha
	} else {
		ok = ok && s.SrcBlend == spec.BlendZero
	}
	return s, ok && s.DestBlend.AlphaTwin() == s.DestBlend
}

// outcome follows from the weights: a transparent source leaves only the area of
// the target alone, and an opaque one only the other two.
func (c compositing) outcome(a assumption, in inputs) outcome {
	switch {
	case a.role != abi.Source || !roundTrips(c.Target):
		return computed
	case in.s[spec.Alpha] == c.math.zero() && c.row.Z && (c.StraightSource || !a.onlyAlpha):
		return skipped
	case a.one && c.row.X && c.row.Y && c.row.Preset != nil && c.row.Color.Op == formula.S && c.Keep == 0:
		return copied
	}
	return computed
}

// uncovered returns the lowering without its coverage, to store a result that
// has it applied already.
func (l lowering) uncovered() *lowering {
	l.Variant = abi.VariantOf(l.Variant.Source() == abi.Uniform, abi.Absent)
	return &l
}

// Reference implements [Blend].
func (m Mode) Reference(in abi.Prototype) func(support.Sample) {
	c := m.Blend.Reference(in.Target, in.Source)
	return func(s support.Sample) { c.Row(s.Dst, s.Src, s.Coverage) }
}
