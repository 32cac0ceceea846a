package foreign

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

// vulkanSwitch notes a logic op or alpha-to-coverage that token i turns on, by a
// field's name or as the start of a list. Vulkan keeps both outside the attachments.
func vulkanSwitch(s ctoken.Span, i int, found *draft.Findings) {
	on := func(field, sType string, position int) bool {
		value := s.Slice(i+2, i+3)
		switch word := s.At(i); {
		case word == sType && s.At(i-1) == "{":
			items := slices.Collect(s.Inner(i - 1).Split(","))
			if len(items) <= position {
				return false
			}
			value = items[position]
		case word != field || s.At(i+1) != "=" && s.At(i+1) != "{":
			return false
		}
		return !slices.Contains([]string{"VK_FALSE", "false", "FALSE", "0", "0u", "{", "}"}, value.At(0))
	}
	if on("alphaToCoverageEnable", "VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO", 7) {
		found.Note(draft.Faultf(s.Line(i), "the pipeline has alpha-to-coverage"))
	}
	if on("logicOpEnable", "VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO", 3) {
		found.Note(draft.Faultf(s.Line(i), "a logic op replaces the blending of the attachments, whose kernels do not apply it: write Name=logic.%s, for a UINT format", nearestLogicOp(s, i)))
	}
}

// nearestLogicOp returns the op that is named closest to token i, or "OP".
func nearestLogicOp(s ctoken.Span, i int) string {
	const farthest = 100
	for distance := range farthest {
		for _, word := range [...]string{s.At(i + distance), s.At(i - distance)} {
			if !strings.HasPrefix(word, "VK_LOGIC_OP_") {
				continue
			}
			if op, err := spec.ParseLogicOp(word); err == nil {
				return op.String()
			}
		}
	}
	return "OP"
}
