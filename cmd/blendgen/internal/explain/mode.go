package explain

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// ModeSummary is [Summary] for a blend mode.
func ModeSummary(m algebra.Blend) string {
	form := map[bool]string{false: "premultiplied", true: "straight"}
	name := "none"
	if s, ok := m.Row().State(m.Composite); ok {
		name = preset(s)
	}
	return fmt.Sprintf("state: %v\npreset: %s\ninputs: %s source S, %s target D\n\n%s",
		m, name, form[m.StraightSource], form[m.StraightTarget], section("Equations", m.Equations()))
}

// ModeExample is [Example] for a blend mode. It shows what the equations call s,
// d and f, and the result of the reference.
func ModeExample(m algebra.Blend, target, source spec.Format, p Pixels) string {
	dst := pack(target, p.Dst)
	m.Reference(target, source).Pixel(dst, pack(source, p.Src), math.MaxUint8)
	result, weighted := reference.Unpack(target, dst), m.Row().Weighted

	seen := func(f spec.Format, codes reference.Codes, straight bool) (x [4]float32) {
		if x = reference.Decode(f, codes); target.Kind() != spec.KindFloat {
			for c := range x {
				x[c] = clamp(target.Kind(), x[c])
			}
		}
		for c := range spec.Alpha {
			switch {
			case !weighted && straight:
				x[c] *= x[spec.Alpha]
			case weighted && !straight && x[spec.Alpha] == 0:
				x[c] = 0
			case weighted && !straight:
				x[c] /= x[spec.Alpha]
			}
			if weighted && (target.Kind() != spec.KindFloat || m.Formula != "") {
				x[c] = clamp(spec.KindUnorm, x[c])
			}
		}
		return x
	}
	s, d := seen(source, p.Src, m.StraightSource), seen(target, p.Dst, m.StraightTarget)
	f := colorFunction(m, s, d)

	lines := []string{"S  = " + pixelText(source, p.Src), "D  = " + pixelText(target, p.Dst)}
	for _, c := range channelsOf(target) {
		work := fmt.Sprintf("s = %.3f, d = %.3f", s[c], d[c])
		switch {
		case m.Keep.Has(c):
			work = "not written"
		case c == spec.Alpha:
			work = fmt.Sprintf("sa = %.3f, da = %.3f", s[c], d[c])
		case weighted:
			work += fmt.Sprintf(", f = %.3f", f[c])
		}
		lines = append(lines, fmt.Sprintf("%s: %s -> %s", algebra.Letters(c), work, storedText(target, result, c)))
	}
	return section(exampleTitle(target, source), append(lines, "result: "+pixelText(target, result)))
}

// colorFunction returns f for two base colours, which is what opaque pixels blend to.
func colorFunction(m algebra.Blend, s, d [4]float32) [4]float32 {
	const f = spec.RGBA32F
	m.Composite, s[spec.Alpha], d[spec.Alpha] = spec.Composite{Mode: m.Mode}, 1, 1
	dst := pack(f, reference.Encode(f, d))
	m.Reference(f, f).Pixel(dst, pack(f, reference.Encode(f, s)), math.MaxUint8)
	return reference.Decode(f, reference.Unpack(f, dst))
}

// NoAPI takes the place of [APIs] for a formula.
const NoAPI = "No API has a name for a formula: on a GPU it needs a shader that reads the target.\n"

// ModeAPIs is [APIs] for a blend mode, in CSS, OpenGL and Vulkan.
func ModeAPIs(m algebra.Blend, target spec.Format) string {
	if m.Formula != "" {
		return NoAPI
	}
	info, none := m.Mode.Info(), []string{"// no such mode"}
	gl, vk := none, none
	if info.Vulkan != "" {
		gl, vk = append(openGLMode(m, info.OpenGL), openGLTarget(target)...), vulkanMode(m, info.Vulkan)
	}
	sections := []string{
		section("CSS and canvas", []string{cmp.Or(strings.Join(info.CSS, ", "), none[0])}), section("OpenGL", gl), section("Vulkan", vk),
	}
	row, kind := m.Mode.Split()
	var notes []string
	if kind == spec.LayeringLocked {
		notes = append(notes, "This is a layer with its transparency locked, or one that is clipped to the target.")
	}
	if note, ok := editorNotes[row]; ok {
		notes = append(notes, note)
	}
	if notes != nil {
		sections = append(sections, section("Image editors", notes))
	}
	return strings.Join(sections, "\n")
}

// editorNotes has the modes whose names mean something else in an image editor.
var editorNotes = map[spec.Mode]string{
	spec.ModeHardMix:    "Where s + d is exactly 1 this gives 1, and Photoshop gives 0 if d is below 0.5: that is mode.EditorHardMix.",
	spec.ModeSoftLight:  "GIMP's Soft light is mode(d*(d + 2*s*(1 - d))).",
	spec.ModeOverlay:    "GIMP's legacy Overlay is its Soft light, mode(d*(d + 2*s*(1 - d))).",
	spec.ModeHue:        otherColorModels,
	spec.ModeSaturation: otherColorModels,
	spec.ModeColor:      otherColorModels,
	spec.ModeLuminosity: otherColorModels,
}

const otherColorModels = "GIMP's modes of such names work in HSV, HSL or LCh, and give other colours."

// overlap returns the word that OpenGL and Vulkan have for m's overlap.
func overlap(m algebra.Blend) string {
	return [...]string{spec.LayeringPlain: uncorrelated, spec.LayeringConjoint: "CONJOINT", spec.LayeringDisjoint: "DISJOINT"}[m.Row().Layering]
}

const uncorrelated = "UNCORRELATED"

func openGLMode(m algebra.Blend, name string) []string {
	extension := "GL_NV_blend_equation_advanced"
	if strings.HasSuffix(name, "_KHR") && !m.StraightSource && overlap(m) == uncorrelated {
		extension = "GL_KHR_blend_equation_advanced"
	}
	lines := []string{"// needs " + extension, "glEnable(GL_BLEND);", "glBlendEquation(" + name + ");"}
	if m.StraightSource {
		lines = append(lines, "glBlendParameteriNV(GL_BLEND_PREMULTIPLIED_SRC_NV, GL_FALSE);")
	}
	if overlap(m) != uncorrelated {
		lines = append(lines, "glBlendParameteriNV(GL_BLEND_OVERLAP_NV, GL_"+overlap(m)+"_NV);")
	}
	if m.StraightTarget {
		lines = append(lines, "// OpenGL's target is always premultiplied")
	}
	return append(lines, openGLMask(m.Written()))
}

func vulkanMode(m algebra.Blend, name string) []string {
	needed := "// needs VK_EXT_blend_operation_advanced"
	if overlap(m) != uncorrelated {
		needed += " and advancedBlendCorrelatedOverlap"
	}
	return []string{
		needed,
		"VkPipelineColorBlendAttachmentState attachment = {",
		"    .blendEnable = VK_TRUE,",
		"    .colorBlendOp = " + name + ",",
		"    .alphaBlendOp = " + name + ",",
		"    .colorWriteMask = " + vulkanMask(m.Written()) + ",",
		"};",
		"// In the VkPipelineColorBlendAdvancedStateCreateInfoEXT:",
		"advanced.srcPremultiplied = " + boolean("VK_", !m.StraightSource) + ";",
		"advanced.dstPremultiplied = " + boolean("VK_", !m.StraightTarget) + ";",
		"advanced.blendOverlap = VK_BLEND_OVERLAP_" + overlap(m) + "_EXT;",
	}
}
