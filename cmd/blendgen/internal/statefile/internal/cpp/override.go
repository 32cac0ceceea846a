package cpp

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

// dynamicStates says of each whether it can change what a canonical state gives.
var dynamicStates = map[string]func(spec.RenderTargetBlendDesc) bool{
	"VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT":   writesColor,
	"VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT": blends,
	"VK_DYNAMIC_STATE_COLOR_BLEND_ADVANCED_EXT": blends,
	"VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT":     func(spec.RenderTargetBlendDesc) bool { return true },
	"VK_DYNAMIC_STATE_COLOR_WRITE_ENABLE_EXT":   writesColor,
	"VK_DYNAMIC_STATE_LOGIC_OP_ENABLE_EXT":      writesColor,
	"VK_DYNAMIC_STATE_ALPHA_TO_ONE_ENABLE_EXT":  readsSourceAlpha,
}

func writesColor(s spec.RenderTargetBlendDesc) bool { return s.RenderTargetWriteMask != 0 }
func blends(s spec.RenderTargetBlendDesc) bool      { return s.BlendEnable }

func readsSourceAlpha(s spec.RenderTargetBlendDesc) bool {
	factors := []spec.Blend{spec.BlendSrcAlpha, spec.BlendInvSrcAlpha, spec.BlendSrcAlphaSat, spec.BlendSrc1Alpha, spec.BlendInvSrc1Alpha}
	return s.RenderTargetWriteMask.Has(spec.Alpha) && s.SrcBlendAlpha != spec.BlendZero ||
		slices.Contains(factors, s.SrcBlend) || slices.Contains(factors, s.DestBlend) || slices.Contains(factors, s.DestBlendAlpha)
}

// attachmentState is a state of Vulkan's, which the settings of its pipeline can override.
type attachmentState struct {
	*draft.State
	attachment *object
	function   *function
	bound      bool // it was made by a call that makes a pipeline, whose settings it has had
}

// applyRemaining applies the settings that no call has tied to a state: those of its
// own function, of the code outside functions, and of functions without attachments.
func (r *reader) applyRemaining() {
	for _, a := range r.attached {
		for _, s := range r.overrides {
			fn := s.function
			if fn == a.function && !a.bound || fn != a.function && (fn.start == 0 || !fn.hasAttachments && (!a.bound || !fn.makesPipeline)) {
				r.apply(s, a)
			}
		}
	}
}

// apply leaves a state out if a setting changes its result.
func (r *reader) apply(s setting, a attachmentState) {
	if s.value == 0 || a.Targets == nil || r.found.Trust.Has(s.name) {
		return
	}
	state, fn := a.Targets[0].State.Canonical(), s.function
	only, on := r.sole(fn, s.name, s.owner)
	on = on && only == s && s.word == "" && fn == a.function
	var cause string
	switch changes := dynamicStates[s.name]; {
	case s.name == alphaToCoverage && on:
		a.AlphaToCoverage = true
	case s.name == alphaToCoverage:
		a.Unsure = draft.Faultf(int(s.line), "%s has no one value for the pipeline: write the state as text, or add %s if that is false", s.name, draft.TrustFlag(s.name))
	case changes != nil && changes(state):
		cause = "is replaced at draw time, as " + s.name + " says: write state text for each state that is set then"
	case s.name == alphaToOne && readsSourceAlpha(state):
		cause = "reads the source's alpha, which alphaToOneEnable replaces: write it as state text, and give its kernels an alpha of 1"
	case s.name == logicOpEnable && writesColor(state):
		beside := fn.find(attachments, s.owner)
		forOthers := len(beside) > 0 && !a.attachment.copied && !slices.ContainsFunc(beside, func(b setting) bool { return b.attachment == a.attachment })
		op, _ := r.sole(fn, logicOp, s.owner)
		if !forOthers && (!a.bound || fn.takes(s.owner)) && (op.word != "VK_LOGIC_OP_COPY" || state.BlendEnable) {
			cause = "is replaced by a logic op: write Name=" + logicText(op.word, state.RenderTargetWriteMask) + ", for a UINT format"
		}
	}
	if cause != "" && a.Fault == nil {
		if !on {
			cause += ", or add " + draft.TrustFlag(s.name) + " if its pipeline has that off"
		}
		a.Fault = draft.Faultf(int(s.line), "%s %s", draft.Quote(a.Name), cause)
		r.found.Note(a.Fault)
	}
}

func logicText(name string, mask spec.ColorWriteEnable) string {
	text := "OP"
	if op, err := spec.ParseLogicOp(name); err == nil && strings.HasPrefix(name, "VK_") {
		text = op.String()
	}
	return strings.TrimSuffix("logic."+text+":"+mask.String(), ":rgba")
}
