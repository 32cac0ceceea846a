package scene

import "github.com/blendgen/blendgen/examples/internal/blend"

const rgba, rgb = blend.MergerColorWriteEnableAll, blend.MergerColorWriteEnableAll &^ blend.MergerColorWriteEnableAlpha

// These states are not on the line of package blend. They reach the merger at run time, as an application's would.
var (
	straightOver = add(blend.MergerBlendSrcAlpha, blend.MergerBlendInvSrcAlpha, rgb)
	replace      = add(blend.MergerBlendOne, blend.MergerBlendZero, rgb)
	flip         = add(blend.MergerBlendInvDestColor, blend.MergerBlendZero, rgb)
	subpixelInk  = add(blend.MergerBlendSrc1Color, blend.MergerBlendInvSrc1Color, rgb)
	accumulate   = add(blend.MergerBlendOne, blend.MergerBlendOne, rgba)
	reveal       = add(blend.MergerBlendZero, blend.MergerBlendInvSrcColor, rgb)
)

// add returns the state that adds the colours of source and target with these factors, and their alphas as they are.
func add(src, dest, mask uint8) blend.MergerState {
	return blend.MergerState{
		BlendEnable: true, RenderTargetWriteMask: mask,
		SrcBlend: src, DestBlend: dest, BlendOp: blend.MergerBlendOpAdd,
		SrcBlendAlpha: blend.MergerBlendOne, DestBlendAlpha: blend.MergerBlendOne, BlendOpAlpha: blend.MergerBlendOpAdd,
	}
}

// desc gives each target its state, in order.
func desc(states ...blend.MergerState) blend.MergerDesc {
	d := blend.MergerDesc{IndependentBlendEnable: len(states) > 1}
	copy(d.RenderTarget[:], states)
	return d
}
