package control

import "github.com/blendgen/blendgen/spec"

// Weight is a channel of an operand, or one minus that. For OperandSaturate the
// operand is min(S.a, 1 − D.a, 1).
//
// Fixed kernels and control blocks both learn from it what a factor is for one channel.
// Only the reference reads the table of factors for itself.
type Weight struct {
	Operand  spec.Operand
	Channel  int
	Inverted bool
}

// Equation returns the half of s that applies to a channel.
func Equation(s spec.RenderTargetBlendDesc, channel int) spec.Equation {
	if channel == spec.Alpha {
		return s.Alpha()
	}
	return s.Color()
}

// Weights returns those of the source and of the target in a channel.
func Weights(e spec.Equation, channel int) [2]Weight {
	return [...]Weight{weight(e.Src, channel), weight(e.Dest, channel)}
}

func weight(f spec.Blend, channel int) Weight {
	if f == spec.BlendSrcAlphaSat && channel == spec.Alpha {
		f = spec.BlendOne
	}
	info := f.Info()
	if info.Alpha || info.Operand == spec.OperandSaturate {
		channel = spec.Alpha
	}
	return Weight{info.Operand, channel, info.Inverted}
}

// OnOpaque returns what a colour factor is where the target's alpha is 1.
func OnOpaque(f spec.Blend) spec.Blend {
	switch weight(f, 0) {
	case Weight{spec.OperandDest, spec.Alpha, false}:
		return spec.BlendOne
	case Weight{spec.OperandDest, spec.Alpha, true}, Weight{spec.OperandSaturate, spec.Alpha, false}:
		return spec.BlendZero
	}
	return f
}
