package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// State is the [Blend] of a Direct3D blend state.
type State struct{ Desc spec.RenderTargetBlendDesc }

func (s State) String() string { return s.Desc.String() }

// Equations implements [Blend].
func (s State) Equations() []string { return algebra.Equations(s.Desc) }

// Reference implements [Blend].
func (s State) Reference(in abi.Prototype) func(support.Sample) {
	return func(r support.Sample) {
		reference.Blender{State: s.Desc, Target: in.Target, Source: in.Source, Factor: r.Factor}.Row(r.Dst, r.Src, r.Src1, r.Coverage)
	}
}

func (s State) signature(in abi.Prototype) abi.Signature {
	return in.Signature(s.Desc.UsesSrc1(), s.Desc.UsesFactor())
}

func (s State) program(l *lowering) *ir.Program {
	l.flushes = s.Desc.BlendEnable
	p := l.finish(s.words(l))
	p.Shortcuts = l.shortcuts(p, func(_ assumption, in inputs) outcome {
		switch s.blend(l, in) { // exact folding may leave just the target or just the source
		case pixel{}:
			return skipped
		case in.s:
			return copied
		}
		return computed
	})
	p.Interleaved = s.interleaved(l.Prototype)
	if l.Target.Size() == 2 && !wholeBytes(l.Target) && p.Has(ir.MulRound16) && spec.IntegerArithmetic(l.Target, l.Source) {
		p.Paired = l.inPairs(s.words)
	}
	return p
}

// words returns the new pixel.
func (s State) words(l *lowering) []ir.Value {
	copies := !s.Desc.BlendEnable && l.alike()
	if !l.Target.Blendable() || copies && !l.covered() {
		return l.bitwise(s.Desc)
	}
	words := l.drive(func(in inputs) pixel { return s.blend(l, in) })
	if copies && !roundTrips(l.Target) {
		for i, copied := range l.bitwise(s.Desc) {
			words[i] = l.Do(ir.IfEqual, l.load(abi.Coverage, 0), l.Word(255), copied, words[i])
		}
	}
	return words
}

func (s State) blend(l *lowering, in inputs) pixel {
	r := in.s
	for c := 0; c < len(r) && s.Desc.BlendEnable; c++ {
		e := control.Equation(s.Desc, c)
		w := control.Weights(e, c)
		r[c] = l.combine(e.Op, in.s[c], l.weight(w[0], in), in.d[c], l.weight(w[1], in))
	}
	return l.written(s.Desc.RenderTargetWriteMask, r, in.d)
}

func (l *lowering) weight(w planner.Weight, in inputs) ir.Value {
	x := l.math.zero()
	switch w.Operand {
	case planner.OfZero:
	case planner.OfSaturate:
		x = l.math.least(l.math.least(in.s[spec.Alpha], l.math.complement(in.d[spec.Alpha])), l.math.complement(x))
	default:
		x = in.of(abi.RoleOf(w.Operand))[w.Channel]
	}
	if w.Inverted {
		return l.math.complement(x)
	}
	return x
}

// combine applies an op to a channel of the source and the target.
func (l *lowering) combine(op spec.BlendOp, s, fs, d, fd ir.Value) ir.Value {
	switch info := op.Info(); {
	case info.Combiner == spec.CombineMin:
		return l.math.least(s, d)
	case info.Combiner == spec.CombineMax:
		return l.math.greatest(s, d)
	case info.Reversed:
		return l.math.weigh(info.Combiner, d, fd, s, fs)
	default:
		return l.math.weigh(info.Combiner, s, fs, d, fd)
	}
}

// Equation returns the kernel that applies e to the channels in mask of RGBA8
// pixels. It takes the blend factor as one more such pixel.
func Equation(e spec.Equation, mask spec.ColorWriteEnable) (State, *ir.Program) {
	s, in := State{spec.NewState(e, e)}, abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8}
	s.Desc.RenderTargetWriteMask = mask
	operands := s.signature(in)
	for i := range operands {
		operands[i].Format = spec.RGBA8
	}
	return s, s.program(newLowering(in, operands))
}
