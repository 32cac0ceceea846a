package jsonstate

import (
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

var componentKeys = []string{"srcFactor", "dstFactor", "operation"}

// isWebGPU reports whether n is a GPUBlendState, a GPUColorTargetState or the
// targets of a GPUFragmentState.
func isWebGPU(n *node) bool {
	if n.kind == array {
		return n.is("targets") && slices.ContainsFunc(n.children, func(target *node) bool {
			return isColorTarget(target) || hasOnlyFormat(target)
		})
	}
	return isColorTarget(n) || isBlendState(n)
}

func hasOnlyFormat(n *node) bool { return len(n.children) == 1 && n.children[0].is("format") }

func isColorTarget(n *node) bool {
	blend := n.member("blend")
	return n.member("writeMask") != nil ||
		blend != nil && (blend.member("color") != nil || blend.member("alpha") != nil) ||
		n.member("format") != nil && slices.ContainsFunc(n.children, isBlendState) // under a misspelt key
}

func isBlendState(n *node) bool {
	return slices.ContainsFunc(n.children, func(component *node) bool {
		return (component.is("color") || component.is("alpha")) && slices.ContainsFunc(component.children, func(member *node) bool {
			return slices.ContainsFunc(componentKeys, member.is)
		})
	})
}

// readWebGPU starts from Direct3D's defaults, which are also WebGPU's.
func readWebGPU(n *node) *draft.Desc {
	d := draft.Defaults()
	switch {
	case n.kind == array:
		eachSlot(d, n, readColorTarget)
		if len(n.children) > 1 {
			d.Set(0, draft.IndependentBlendEnable, 1, int(n.line))
		}
	case isColorTarget(n):
		readColorTarget(d, 0, n)
	default:
		readBlendState(d, 0, n)
	}
	return d
}

func readColorTarget(d *draft.Desc, slot int, n *node) {
	for _, member := range fields(n, "blend", "writeMask", "format") {
		switch {
		case member.is("writeMask"):
			set(d, slot, draft.RenderTargetWriteMask, member)
		case member.is("blend") && member.kind != null:
			readBlendState(d, slot, member)
		}
	}
}

func readBlendState(d *draft.Desc, slot int, n *node) {
	d.Set(slot, draft.BlendEnable, 1, int(n.line))
	for _, component := range fields(n, "color", "alpha") {
		equation := [...]draft.Field{draft.SrcBlend, draft.DestBlend, draft.BlendOp}
		if component.is("alpha") {
			equation = [...]draft.Field{draft.SrcBlendAlpha, draft.DestBlendAlpha, draft.BlendOpAlpha}
		}
		for _, member := range fields(component, componentKeys...) {
			if member.kind != text {
				member.fail(`%s is not a string: write WebGPU's name, such as "one" or "add"`, member.key)
			}
			set(d, slot, equation[slices.IndexFunc(componentKeys, member.is)], member)
		}
	}
}
