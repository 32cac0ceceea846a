// Package foreign points out blend states in forms that no reader takes, and
// says how to write each as state text.
package foreign

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// form is a way to set a blend state, known by the start of a name in the code.
type form struct {
	signs        []string
	what, recipe string
}

var forms = []form{
	{[]string{"glBlendFunc", "glBlendEquation"}, "OpenGL calls", "glBlendFuncSeparate(S, D, SA, DA) is Name=S,D/SA,DA, as in Name=GL_ONE,GL_ONE_MINUS_SRC_ALPHA"},
	{[]string{"glLogicOp"}, "OpenGL logic ops", "glLogicOp(GL_XOR) is Name=logic.GL_XOR"},
	{[]string{"D3DRS_SRCBLEND", "D3DRS_DESTBLEND", "D3DRS_BLENDOP"}, "Direct3D 9 render states", "Name=SRCBLEND,DESTBLEND,BLENDOP, as in Name=D3DBLEND_SRCALPHA,D3DBLEND_ONE"},
	{[]string{"WGPUBlend", "WGPUColorTargetState", "wgpu::Blend", "wgpu::ColorTargetState"}, "the structs of webgpu.h", "Name=srcFactor,dstFactor,operation for color, then / and the same for alpha, as in Name=SrcAlpha,OneMinusSrcAlpha,Add/One,Zero,Add"},
	{[]string{"vk::PipelineColorBlendAttachmentState", "vk::BlendFactor"}, "the classes of vulkan.hpp", "Name=SRC,DST,OP for colour, then / and the same for alpha, as in Name=SrcAlpha,OneMinusSrcAlpha,Add/One,Zero,Add"},
}

// Calls notes the forms that C or C++ code uses.
func Calls(s ctoken.Span, found *draft.Findings) {
	for i := range s.Len() {
		word := s.At(i)
		if len(word) < len("glLogicOp") {
			continue
		}
		if s.At(i-1) == "::" && (s.At(i-2) == "wgpu" || s.At(i-2) == "vk") {
			word = s.At(i-2) + "::" + word
		}
		for _, f := range forms {
			if slices.ContainsFunc(f.signs, func(sign string) bool { return strings.HasPrefix(word, sign) }) {
				found.Note(Unread(s.Line(i), f.what, f.recipe))
			}
		}
	}
}

var factorEndings = []string{"SRC_ALPHA", "SRCALPHA", "SrcAlpha", "SourceAlpha", "BLEND_ONE", "FACTOR_ONE", "GL_ONE"}

// Factor notes the first name that looks like a blend factor. It is for code in
// which nothing else was found.
func Factor(s ctoken.Span, found *draft.Findings) {
	for i := range s.Len() {
		word := s.At(i)
		if s.At(i+1) != "=" && slices.ContainsFunc(factorEndings, func(ending string) bool { return strings.HasSuffix(word, ending) }) {
			found.Note(draft.Faultf(s.Line(i), "%s looks like a factor, but is in a macro, call or struct that is not read: write state text, as in Name=SRC_ALPHA,INV_SRC_ALPHA", draft.Quote(word)))
			return
		}
	}
}

// ShaderLab notes the Blend commands of a Unity shader.
func ShaderLab(source string, found *draft.Findings) {
	line := 0
	for text := range strings.Lines(source) {
		line++
		text, _, _ = strings.Cut(text, "//")
		if slices.ContainsFunc(strings.Fields(text), func(word string) bool { return strings.EqualFold(word, "Blend") }) {
			found.Note(Unread(line, "ShaderLab commands", "Blend SrcAlpha One, Zero One with ColorMask RGB is Name=SrcAlpha,One/Zero,One:rgb"))
		}
	}
}

// Unread is the fault for a form that is known and not read.
func Unread(line int, what, recipe string) *draft.Fault {
	return draft.Faultf(line, "%s are not read: write state text: %s", what, recipe)
}
