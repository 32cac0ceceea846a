package spec

import "slices"

// Canonical returns one representative of the valid states that compute what
// s does on every format. Fields not in use take their defaults, MIN and MAX
// get ONE,ONE, and alpha factors with equal values get one name.
//
// It leaves alone what holds for some formats only: ONE,ZERO is not a copy on
// a float target, and ZERO,ONE changes SNORM's lowest code.
func (s RenderTargetBlendDesc) Canonical() RenderTargetBlendDesc {
	c := DefaultRenderTargetBlendDesc()
	mask := s.RenderTargetWriteMask
	switch {
	case mask == 0:
	case s.LogicOpEnable:
		c = NewLogicState(s.LogicOp)
	case s.BlendEnable:
		color, alpha := c.Color(), c.Alpha()
		if mask&^ColorWriteEnableAlpha != 0 {
			color = s.Color().canonical()
		}
		if mask.Has(Alpha) {
			alpha = Equation{canonicalAlpha(s.SrcBlendAlpha), canonicalAlpha(s.DestBlendAlpha), s.BlendOpAlpha}.canonical()
		}
		c = NewState(color, alpha)
	}
	c.RenderTargetWriteMask = mask
	return c
}

func (e Equation) canonical() Equation {
	if !e.Op.UsesFactors() {
		e.Src, e.Dest = BlendOne, BlendOne
	}
	return e
}

func canonicalAlpha(b Blend) Blend {
	switch b {
	case BlendSrcAlphaSat:
		return BlendOne
	case BlendAlphaFactor:
		return BlendBlendFactor
	case BlendInvAlphaFactor:
		return BlendInvBlendFactor
	}
	return b
}

// ColorEquations returns the 1,085 colour equations of canonical states.
func ColorEquations() []Equation { return equations(Blends()) }

// AlphaEquations returns the 302 alpha equations of canonical states.
func AlphaEquations() []Equation {
	return equations(slices.DeleteFunc(AlphaBlends(), func(b Blend) bool { return canonicalAlpha(b) != b }))
}

func equations(factors []Blend) []Equation {
	var list []Equation
	for _, op := range BlendOps() {
		for _, src := range factors {
			for _, dest := range factors {
				if e := (Equation{src, dest, op}); e == e.canonical() {
					list = append(list, e)
				}
			}
		}
	}
	return list
}
