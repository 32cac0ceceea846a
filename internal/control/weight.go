package control

import (
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/spec"
)

// Equation returns the half of s that applies to a channel.
func Equation(s spec.RenderTargetBlendDesc, channel int) spec.Equation {
	if channel == spec.Alpha {
		return s.Alpha()
	}
	return s.Color()
}

// Weights returns those of the source and of the target in a channel. Fixed kernels and control
// blocks both learn from it what a factor is. Only the reference reads the table for itself.
func Weights(e spec.Equation, channel int) [2]planner.Weight {
	return [...]planner.Weight{planner.WeightOf(uint8(e.Src), channel), planner.WeightOf(uint8(e.Dest), channel)}
}

// OnOpaque returns what a colour factor is where the target's alpha is 1.
func OnOpaque(f spec.Blend) spec.Blend {
	switch f {
	case spec.BlendDestAlpha:
		return spec.BlendOne
	case spec.BlendInvDestAlpha, spec.BlendSrcAlphaSat:
		return spec.BlendZero
	}
	return f
}
