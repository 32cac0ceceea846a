package spec

// RenderTargetBlendDesc is the blend state of one target, as in
// D3D12_RENDER_TARGET_BLEND_DESC. The zero value is valid and writes nothing.
type RenderTargetBlendDesc struct {
	BlendEnable           bool
	LogicOpEnable         bool
	SrcBlend              Blend
	DestBlend             Blend
	BlendOp               BlendOp
	SrcBlendAlpha         Blend
	DestBlendAlpha        Blend
	BlendOpAlpha          BlendOp
	LogicOp               LogicOp
	RenderTargetWriteMask ColorWriteEnable
}

// MaxRenderTargets is D3D12_SIMULTANEOUS_RENDER_TARGET_COUNT.
const MaxRenderTargets = 8

// BlendDesc is the blend state of the output merger, as in D3D12_BLEND_DESC.
type BlendDesc struct {
	AlphaToCoverageEnable  bool
	IndependentBlendEnable bool
	RenderTarget           [MaxRenderTargets]RenderTargetBlendDesc
}

// Equation is the colour half or the alpha half of a state.
type Equation struct {
	Src, Dest Blend
	Op        BlendOp
}

// String returns the equation as state text, such as "ONE,ZERO,ADD".
func (e Equation) String() string {
	return e.Src.String() + "," + e.Dest.String() + "," + e.Op.String()
}

// DefaultRenderTargetBlendDesc returns Direct3D's default: blending off, all
// channels written.
func DefaultRenderTargetBlendDesc() RenderTargetBlendDesc {
	return RenderTargetBlendDesc{
		SrcBlend: BlendOne, DestBlend: BlendZero, BlendOp: BlendOpAdd,
		SrcBlendAlpha: BlendOne, DestBlendAlpha: BlendZero, BlendOpAlpha: BlendOpAdd,
		LogicOp:               LogicOpNoop,
		RenderTargetWriteMask: ColorWriteEnableAll,
	}
}

// DefaultBlendDesc returns Direct3D's default for all eight targets.
func DefaultBlendDesc() BlendDesc {
	var d BlendDesc
	for i := range d.RenderTarget {
		d.RenderTarget[i] = DefaultRenderTargetBlendDesc()
	}
	return d
}

// NewState returns the state that blends with these equations and writes all
// channels. A _COLOR factor in the alpha equation becomes its _ALPHA twin.
func NewState(color, alpha Equation) RenderTargetBlendDesc {
	return RenderTargetBlendDesc{
		BlendEnable: true,
		SrcBlend:    color.Src, DestBlend: color.Dest, BlendOp: color.Op,
		SrcBlendAlpha: alpha.Src.AlphaTwin(), DestBlendAlpha: alpha.Dest.AlphaTwin(), BlendOpAlpha: alpha.Op,
		LogicOp:               LogicOpNoop,
		RenderTargetWriteMask: ColorWriteEnableAll,
	}
}

// NewLogicState returns the state that applies op to all channels.
func NewLogicState(op LogicOp) RenderTargetBlendDesc {
	s := DefaultRenderTargetBlendDesc()
	s.LogicOpEnable, s.LogicOp = true, op
	return s
}

// Color returns the equation for red, green and blue.
func (s RenderTargetBlendDesc) Color() Equation { return Equation{s.SrcBlend, s.DestBlend, s.BlendOp} }

// Alpha returns the equation for alpha.
func (s RenderTargetBlendDesc) Alpha() Equation {
	return Equation{s.SrcBlendAlpha, s.DestBlendAlpha, s.BlendOpAlpha}
}

// UsesSrc1 reports whether blending is on and the state as written names the
// second source, even where MIN, MAX or the write mask ignores it.
func (s RenderTargetBlendDesc) UsesSrc1() bool { return s.fieldNaming(OperandSrc1) != "" }

// UsesFactor is like [RenderTargetBlendDesc.UsesSrc1] for the blend factor.
func (s RenderTargetBlendDesc) UsesFactor() bool { return s.fieldNaming(OperandFactor) != "" }

// slot is one of the four factor fields.
type slot struct {
	field  string
	factor Blend
	alpha  bool
}

// slots returns the factor fields.
func (s RenderTargetBlendDesc) slots() [4]slot {
	return [...]slot{
		{"SrcBlend", s.SrcBlend, false}, {"DestBlend", s.DestBlend, false},
		{"SrcBlendAlpha", s.SrcBlendAlpha, true}, {"DestBlendAlpha", s.DestBlendAlpha, true},
	}
}

// fieldNaming returns the first field in use that reads operand, or "".
func (s RenderTargetBlendDesc) fieldNaming(operand Operand) string {
	for _, slot := range s.slots() {
		if s.BlendEnable && slot.factor.row().Operand == operand {
			return slot.field
		}
	}
	return ""
}

// String returns the long form of state text, which [ParseState] reads back.
// It leaves out the fields that are not in use.
func (s RenderTargetBlendDesc) String() string {
	mask := ":" + s.RenderTargetWriteMask.String()
	blend := s.Color().String() + "/" + s.Alpha().String()
	switch {
	case s.BlendEnable && s.LogicOpEnable: // invalid, and must not read back as valid
		return blend + "+logic." + s.LogicOp.String() + mask
	case s.BlendEnable:
		return blend + mask
	case s.LogicOpEnable:
		return "logic." + s.LogicOp.String() + mask
	}
	return "off" + mask
}

// Target returns the state that applies to the target in this slot, 0 to 7.
func (d BlendDesc) Target(slot int) RenderTargetBlendDesc {
	if !d.IndependentBlendEnable {
		slot = 0
	}
	return d.RenderTarget[slot]
}
