// Package control is the way from package spec to the copied run time's planner. It also has
// the control blocks that only the library's kernels take, which follow that package's rules.
package control

import (
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/spec"
)

// Block is any control block.
type Block interface {
	Mask | planner.LogicBlock | planner.FloatBlock | planner.SamplesBlock | Table | ByteTable | Mode | Straight
}

// Mask controls a kernel that only needs the write mask.
type Mask = planner.MaskBlock

// StateOf returns a valid state as the run time has it.
func StateOf(s spec.RenderTargetBlendDesc) planner.MergerState {
	return planner.MergerState{
		BlendEnable: s.BlendEnable, LogicOpEnable: s.LogicOpEnable,
		SrcBlend: uint8(s.SrcBlend), DestBlend: uint8(s.DestBlend), BlendOp: uint8(s.BlendOp),
		SrcBlendAlpha: uint8(s.SrcBlendAlpha), DestBlendAlpha: uint8(s.DestBlendAlpha), BlendOpAlpha: uint8(s.BlendOpAlpha),
		LogicOp: uint8(s.LogicOp), RenderTargetWriteMask: uint8(s.RenderTargetWriteMask),
	}
}

// KeyOf returns what listed states are found by.
func KeyOf(s spec.RenderTargetBlendDesc) uint64 {
	state := StateOf(s)
	return planner.StateKey(&state)
}

// EncodingOf returns a format as the run time has it.
func EncodingOf(f spec.Format) planner.Encoding {
	info := f.Info()
	e := planner.Encoding{Name: info.Name, Size: info.Size, SharesExponent: f == spec.RGB9E5, FourFloats: f == spec.RGBA16F || f == spec.RGBA32F}
	e.Numbers = [...]planner.NumberKind{
		spec.KindSnorm: planner.MinusOneToOne, spec.KindFloat: planner.SmallFloats, spec.KindUint: planner.Unsigned, spec.KindSint: planner.Signed,
	}[f.Kind()]
	if info.Element == spec.ElementFloat32 {
		e.Numbers = planner.WideFloats
	}
	for c, ch := range info.Channels {
		if e.SharesExponent && ch.Width > 0 { // it is written whole, exponent and all
			ch = spec.Channel{Width: 32}
		}
		field := (uint64(1)<<ch.Width - 1) << (ch.Offset % 32)
		e.Channels[c][ch.Offset/32] = uint32(field)
		e.Channels[c][max(ch.Offset+ch.Width-1, 0)/32] |= uint32(field >> 32)
	}
	return e
}

// Keep returns, for each 32 bits of a pixel, the bits that a write mask leaves
// alone, padding included.
func Keep(f spec.Format, mask spec.ColorWriteEnable) [4]uint32 {
	e := EncodingOf(f)
	return e.Keep(uint8(mask))
}

func maskIf(set bool) uint32 { return planner.MaskIf(set) }
