package jsonstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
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
		blend.member("color") != nil || blend.member("alpha") != nil ||
		n.member("format") != nil && slices.ContainsFunc(n.children, isBlendState) // under a misspelt key
}

func isBlendState(n *node) bool {
	return slices.ContainsFunc(n.children, func(component *node) bool {
		return (component.is("color") || component.is("alpha")) && slices.ContainsFunc(component.children, func(member *node) bool {
			return slices.ContainsFunc(componentKeys, member.is)
		})
	})
}

// webGPU reads what it can, and notes what WebGPU itself would reject.
type webGPU struct{ found *draft.Findings }

func (w webGPU) rejects(n *node, broken bool, what string) {
	if broken {
		w.found.Note(draft.Faultf(int(n.line), "WebGPU would reject %s", what))
	}
}

// read starts from Direct3D's defaults, which are also WebGPU's.
func (w webGPU) read(n *node) *draft.Desc {
	d := draft.Defaults()
	switch {
	case n.kind == array:
		eachSlot(d, n, w.colorTarget)
		if len(n.children) > 1 {
			d.Set(0, draft.IndependentBlendEnable, 1, int(n.line))
		}
		for _, target := range n.children {
			w.rejects(target, target.kind != null && target.member("format") == nil, "a target without a format: add one")
		}
	case isColorTarget(n):
		w.colorTarget(d, 0, n)
	default:
		w.blendState(d, 0, n)
	}
	return d
}

const alphaToCoverage = "alphaToCoverageEnabled"

// multisample gives the states of a pipeline its alpha-to-coverage.
func (w webGPU) multisample(pipeline *node, states []draft.State) {
	if len(states) == 0 {
		return
	}
	multisample := pipeline.member("multisample")
	var misspelt *draft.Fault
	for _, n := range pipeline.children {
		misspelt = cmp.Or(misspelt, typoOf(n, "multisample"))
		for i := 0; n == multisample && i < len(n.children); i++ {
			misspelt = cmp.Or(misspelt, typoOf(n.children[i], alphaToCoverage))
		}
	}
	for i := 0; misspelt != nil && i < len(states); i++ {
		states[i].Unsure = misspelt
	}
	enabled, count := multisample.member(alphaToCoverage), multisample.member("count")
	if enabled == nil || enabled.kind == null || enabled.text == "false" || enabled.text == "0" {
		return
	}
	w.rejects(enabled, count == nil || count.text == "1", "alpha-to-coverage with one sample: set count to 4")
	for i := range states {
		states[i].AlphaToCoverage = true
	}
}

func (w webGPU) colorTarget(d *draft.Desc, slot int, n *node) {
	for _, member := range fields(n, "blend", "writeMask", "format") {
		switch {
		case member.is("writeMask"):
			set(d, slot, draft.RenderTargetWriteMask, member)
			w.rejects(member, member.kind != number, "a writeMask that is no number: write 0 to 15")
		case member.is("blend") && member.kind != null:
			w.blendState(d, slot, member)
		case member.is("format"):
			w.rejects(member, strings.HasSuffix(member.text, "int") && n.member("blend").member("color") != nil, "blending on an integer format: remove one of the two")
		}
	}
}

func (w webGPU) blendState(d *draft.Desc, slot int, n *node) {
	d.Set(slot, draft.BlendEnable, 1, int(n.line))
	components := fields(n, "color", "alpha")
	for _, component := range components {
		first, values := draft.SrcBlend, [...]string{"one", "zero", "add"}
		if component.is("alpha") {
			first = draft.SrcBlendAlpha
		}
		for _, member := range fields(component, componentKeys...) {
			if member.kind != text {
				member.fail(`%s is not a string: write WebGPU's name, such as "one" or "add"`, member.key)
			}
			i := slices.IndexFunc(componentKeys, member.is)
			set(d, slot, first+draft.Field(i), member)
			values[i] = member.text
			w.rejects(member, !isWebGPUName(member.text), draft.Quote(member.text)+": write the name that blendgen list gives for WebGPU")
		}
		w.rejects(component, (values[2] == "min" || values[2] == "max") && (values[0] != "one" || values[1] != "one"),
			`min or max with other factors than "one": set both, as dstFactor defaults to "zero"`)
	}
	w.rejects(n, len(components) < 2, "a blend without both color and alpha: add the other, which is read as {}")
}

func isWebGPUName(name string) bool {
	if b, err := spec.ParseBlend(name); err == nil {
		return b.Info().WebGPU == name
	}
	op, _ := spec.ParseBlendOp(name)
	return op.Info().WebGPU == name
}
