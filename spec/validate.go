package spec

import (
	"bytes"
	"errors"
	"fmt"
)

// Validate checks s by the rules of Direct3D 12 that hold for every format.
// Fields that are not in use are not checked. The error names the field.
func (s RenderTargetBlendDesc) Validate() error {
	switch {
	case s.BlendEnable && s.LogicOpEnable:
		return errors.New("BlendEnable and LogicOpEnable are both true: turn one off")
	case s.RenderTargetWriteMask > ColorWriteEnableAll:
		return fmt.Errorf("RenderTargetWriteMask is %d: the highest mask is 15", uint8(s.RenderTargetWriteMask))
	case s.LogicOpEnable && !s.LogicOp.Valid():
		return fmt.Errorf("LogicOp is %d: logic ops are 0 to 15", uint32(s.LogicOp))
	case !s.BlendEnable:
		return nil
	}
	for _, slot := range s.slots() {
		if !slot.factor.Valid() {
			return fmt.Errorf("%s is %d: factors are 1 to 11 and 14 to 21", slot.field, uint32(slot.factor))
		}
		if twin := slot.factor.AlphaTwin(); slot.alpha && twin != slot.factor {
			return fmt.Errorf("%s is %v, and an alpha slot takes no _COLOR factor: use %v", slot.field, slot.factor, twin)
		}
	}
	if !s.BlendOp.Valid() {
		return fmt.Errorf("BlendOp is %d: ops are 1 to 5", uint32(s.BlendOp))
	}
	if !s.BlendOpAlpha.Valid() {
		return fmt.Errorf("BlendOpAlpha is %d: ops are 1 to 5", uint32(s.BlendOpAlpha))
	}
	return nil
}

// ValidateD3D11 is Validate, and also refuses the factors that D3D11 lacks.
func (s RenderTargetBlendDesc) ValidateD3D11() error {
	if err := s.Validate(); err != nil {
		return err
	}
	for _, slot := range s.slots() {
		if s.BlendEnable && slot.factor.Info().D3D12Only {
			return fmt.Errorf("%s is %v, which Direct3D 11 lacks: use the blend factor with its alpha in every channel", slot.field, slot.factor)
		}
	}
	return nil
}

// ValidateFormats is Validate, and also checks that s can take pixels of the
// source format onto the target format.
func (s RenderTargetBlendDesc) ValidateFormats(target, source Format) error {
	if err := s.Validate(); err != nil {
		return err
	}
	switch {
	case !target.Valid():
		return fmt.Errorf("target: %w", unsupportedNumber(target))
	case !source.Valid():
		return fmt.Errorf("source: %w", unsupportedNumber(source))
	case s.BlendEnable && target.Kind() == KindSint:
		return fmt.Errorf("BlendEnable is true, and the SINT target %v cannot blend: use %v, or turn blending off", target, target.counterpart(Format.Blendable))
	case s.BlendEnable && !target.Blendable():
		return fmt.Errorf("BlendEnable is true, and the UINT target %v cannot blend: use %v, or a logic op", target, target.counterpart(Format.Blendable))
	case s.LogicOpEnable && !target.takesLogicOps():
		return fmt.Errorf("LogicOpEnable is true, and a logic op needs a UINT target, not %v: %s", target, target.logicAdvice(s.RenderTargetWriteMask))
	case !target.Blendable() && source != target:
		return fmt.Errorf("a %s target takes a source in its own format only: use %v, not %v", target.integerName(), target, source)
	case target.Blendable() && !source.Blendable():
		return fmt.Errorf("the %s source %v only suits a target of the same format: use %v", source.integerName(), source, source.counterpart(Format.Blendable))
	case target.splitsExponent(s.RenderTargetWriteMask):
		return fmt.Errorf("RenderTargetWriteMask is %d, and the colours of %v share an exponent: write all three or none of them", uint8(s.RenderTargetWriteMask), target)
	}
	return nil
}

// logicAdvice says how to run a logic op on the bits of f that mask names.
func (f Format) logicAdvice(mask ColorWriteEnable) string {
	other, want := f.counterpart(Format.takesLogicOps), f.bits(mask)
	ordered := !f.BigEndian() && other.Info().Element.Size() == f.Info().Element.Size()
	for m := range ColorWriteEnableAll + 1 {
		switch got := other.bits(m); {
		case got != want || !ordered && got != other.bits(ColorWriteEnableAll):
		case got == other.bits(mask):
			return fmt.Sprintf("use %v", other)
		default:
			return fmt.Sprintf("use %v, where those bits have the write mask :%v", other, m)
		}
	}
	return fmt.Sprintf("convert the pixels and use %v or a wider format, as no UINT format can mask just those bits", RGBA8Uint)
}

// bits returns a pixel of f with a 1 for each bit that mask names.
func (f Format) bits(mask ColorWriteEnable) string {
	pixel := make([]byte, 8*f.Size())
	for c, ch := range f.Info().Channels {
		if mask.Has(c) {
			copy(pixel[ch.Offset:], bytes.Repeat([]byte{1}, ch.Width))
		}
	}
	return string(pixel)
}

// splitsExponent reports whether mask has some colours, but not all, of a format
// in which they share an exponent.
func (f Format) splitsExponent(mask ColorWriteEnable) bool {
	mask |= ColorWriteEnableAlpha
	return f == RGB9E5 && mask != ColorWriteEnableAll && mask != ColorWriteEnableAlpha
}

// Validate checks every target of d that could be in use, by the rules of
// Direct3D 12 that need no formats. The error names the target and the field.
func (d BlendDesc) Validate() error { return d.validateAll(RenderTargetBlendDesc.Validate) }

// ValidateD3D11 is Validate, and also refuses the factors that D3D11 lacks.
func (d BlendDesc) ValidateD3D11() error { return d.validateAll(RenderTargetBlendDesc.ValidateD3D11) }

func (d BlendDesc) validateAll(check func(RenderTargetBlendDesc) error) error {
	for slot := range d.RenderTarget {
		if err := d.validateSlot(slot, check(d.RenderTarget[slot])); err != nil || !d.IndependentBlendEnable {
			return err
		}
	}
	return nil
}

// ValidateTargets checks d with these formats bound to its slots, in order.
// [FormatUnknown] leaves a slot empty, and the state of an empty slot is not
// checked. The error names the target and the field.
func (d BlendDesc) ValidateTargets(formats []Format) error {
	if len(formats) > MaxRenderTargets {
		return fmt.Errorf("%d targets: there are only %d slots", len(formats), MaxRenderTargets)
	}
	for slot, format := range formats {
		if format == FormatUnknown {
			continue
		}
		if err := d.validateSlot(slot, d.Target(slot).ValidateFormats(format, format)); err != nil {
			return err
		}
		if field := d.RenderTarget[0].fieldNaming(OperandSrc1); field != "" && slot > 0 && formats[0] != FormatUnknown {
			return fmt.Errorf("target %d: is bound while RenderTarget[0].%s reads the second source: leave all other slots empty", slot, field)
		}
		if slot == 0 && d.AlphaToCoverageEnable && !format.Blendable() {
			return fmt.Errorf("target 0: AlphaToCoverageEnable needs a float alpha, and %v is %s: use %v, or turn it off", format, format.integerName(), format.counterpart(Format.Blendable))
		}
	}
	return nil
}

// validateSlot adds the rules that depend on the slot to err, the outcome of
// checking the slot's state alone.
func (d BlendDesc) validateSlot(slot int, err error) error {
	s := d.Target(slot)
	field := s.fieldNaming(OperandSrc1)
	switch {
	case err != nil:
		return fmt.Errorf("target %d: %w", slot, err)
	case s.LogicOpEnable && d.IndependentBlendEnable:
		return fmt.Errorf("target %d: LogicOpEnable and IndependentBlendEnable are both true: turn one off", slot)
	case field != "" && slot > 0:
		return fmt.Errorf("target %d: %s reads the second source, which only target 0 may, with no other target bound", slot, field)
	}
	return nil
}
