package spec

// The 51 blend modes.
const (
	ModeSourceOver Mode = iota
	ModeClear
	ModeCopy
	ModeDestination
	ModeDestinationOver
	ModeSourceIn
	ModeDestinationIn
	ModeSourceOut
	ModeDestinationOut
	ModeSourceAtop
	ModeDestinationAtop
	ModeXor
	ModeMultiply
	ModeScreen
	ModeOverlay
	ModeDarken
	ModeLighten
	ModeColorDodge
	ModeColorBurn
	ModeHardLight
	ModeSoftLight
	ModeDifference
	ModeExclusion
	ModeHue
	ModeSaturation
	ModeColor
	ModeLuminosity
	ModeLinearDodge
	ModeLinearBurn
	ModeVividLight
	ModeLinearLight
	ModePinLight
	ModeHardMix
	ModeInvert
	ModeInvertRGB
	ModeSubtract
	ModeDivide
	ModeDarkerColor
	ModeLighterColor
	ModePlus
	ModePlusClamped
	ModePlusClampedAlpha
	ModePlusDarker
	ModeMinus
	ModeMinusClamped
	ModeContrast
	ModeInvertOVG
	ModeRed
	ModeGreen
	ModeBlue
	ModeEditorHardMix
)

// modeTable has each formula as its specification gives it. The weights are the
// digits X, Y and Z.
var modeTable = [...]struct{ name, vulkan, openGL, css, weights, color, alpha, preset string }{
	ModeSourceOver:       {"SourceOver", "VK_BLEND_OP_SRC_OVER_EXT", "GL_SRC_OVER_NV", "normal source-over", "111", "s", "", "SourceOver"},
	ModeClear:            {"Clear", "VK_BLEND_OP_ZERO_EXT", "GL_ZERO", "clear", "000", "0", "", "Clear"},
	ModeCopy:             {"Copy", "VK_BLEND_OP_SRC_EXT", "GL_SRC_NV", "copy", "110", "s", "", "Copy"},
	ModeDestination:      {"Destination", "VK_BLEND_OP_DST_EXT", "GL_DST_NV", "", "101", "d", "", "Destination"},
	ModeDestinationOver:  {"DestinationOver", "VK_BLEND_OP_DST_OVER_EXT", "GL_DST_OVER_NV", "destination-over", "111", "d", "", "DestinationOver"},
	ModeSourceIn:         {"SourceIn", "VK_BLEND_OP_SRC_IN_EXT", "GL_SRC_IN_NV", "source-in", "100", "s", "", "SourceIn"},
	ModeDestinationIn:    {"DestinationIn", "VK_BLEND_OP_DST_IN_EXT", "GL_DST_IN_NV", "destination-in", "100", "d", "", "DestinationIn"},
	ModeSourceOut:        {"SourceOut", "VK_BLEND_OP_SRC_OUT_EXT", "GL_SRC_OUT_NV", "source-out", "010", "0", "", "SourceOut"},
	ModeDestinationOut:   {"DestinationOut", "VK_BLEND_OP_DST_OUT_EXT", "GL_DST_OUT_NV", "destination-out", "001", "0", "", "DestinationOut"},
	ModeSourceAtop:       {"SourceAtop", "VK_BLEND_OP_SRC_ATOP_EXT", "GL_SRC_ATOP_NV", "source-atop", "101", "s", "", "SourceAtop"},
	ModeDestinationAtop:  {"DestinationAtop", "VK_BLEND_OP_DST_ATOP_EXT", "GL_DST_ATOP_NV", "destination-atop", "110", "d", "", "DestinationAtop"},
	ModeXor:              {"Xor", "VK_BLEND_OP_XOR_EXT", "GL_XOR_NV", "xor", "011", "0", "", "Xor"},
	ModeMultiply:         {"Multiply", "VK_BLEND_OP_MULTIPLY_EXT", "GL_MULTIPLY_KHR", "multiply", "111", "s*d", "", ""},
	ModeScreen:           {"Screen", "VK_BLEND_OP_SCREEN_EXT", "GL_SCREEN_KHR", "screen", "111", "s + d - s*d", "", "Screen"},
	ModeOverlay:          {"Overlay", "VK_BLEND_OP_OVERLAY_EXT", "GL_OVERLAY_KHR", "overlay", "111", "when(d <= 0.5, 2*s*d, 1 - 2*(1-s)*(1-d))", "", ""},
	ModeDarken:           {"Darken", "VK_BLEND_OP_DARKEN_EXT", "GL_DARKEN_KHR", "darken", "111", "min(s, d)", "", ""},
	ModeLighten:          {"Lighten", "VK_BLEND_OP_LIGHTEN_EXT", "GL_LIGHTEN_KHR", "lighten", "111", "max(s, d)", "", ""},
	ModeColorDodge:       {"ColorDodge", "VK_BLEND_OP_COLORDODGE_EXT", "GL_COLORDODGE_KHR", "color-dodge", "111", "when(d <= 0, 0, when(s >= 1, 1, min(1, d/(1-s))))", "", ""},
	ModeColorBurn:        {"ColorBurn", "VK_BLEND_OP_COLORBURN_EXT", "GL_COLORBURN_KHR", "color-burn", "111", "when(d >= 1, 1, when(s <= 0, 0, 1 - min(1, (1-d)/s)))", "", ""},
	ModeHardLight:        {"HardLight", "VK_BLEND_OP_HARDLIGHT_EXT", "GL_HARDLIGHT_KHR", "hard-light", "111", "when(s <= 0.5, 2*s*d, 1 - 2*(1-s)*(1-d))", "", ""},
	ModeSoftLight:        {"SoftLight", "VK_BLEND_OP_SOFTLIGHT_EXT", "GL_SOFTLIGHT_KHR", "soft-light", "111", "d + (2*s-1)*when(s <= 0.5, d*(1-d), when(d <= 0.25, d*((16*d-12)*d+3), sqrt(d)-d))", "", ""},
	ModeDifference:       {"Difference", "VK_BLEND_OP_DIFFERENCE_EXT", "GL_DIFFERENCE_KHR", "difference", "111", "abs(d - s)", "", ""},
	ModeExclusion:        {"Exclusion", "VK_BLEND_OP_EXCLUSION_EXT", "GL_EXCLUSION_KHR", "exclusion", "111", "s + d - 2*s*d", "", ""},
	ModeHue:              {"Hue", "VK_BLEND_OP_HSL_HUE_EXT", "GL_HSL_HUE_KHR", "hue", "111", "withLum(withSat(s, d), d)", "", ""},
	ModeSaturation:       {"Saturation", "VK_BLEND_OP_HSL_SATURATION_EXT", "GL_HSL_SATURATION_KHR", "saturation", "111", "withLum(withSat(d, s), d)", "", ""},
	ModeColor:            {"Color", "VK_BLEND_OP_HSL_COLOR_EXT", "GL_HSL_COLOR_KHR", "color", "111", "withLum(s, d)", "", ""},
	ModeLuminosity:       {"Luminosity", "VK_BLEND_OP_HSL_LUMINOSITY_EXT", "GL_HSL_LUMINOSITY_KHR", "luminosity", "111", "withLum(d, s)", "", ""},
	ModeLinearDodge:      {"LinearDodge", "VK_BLEND_OP_LINEARDODGE_EXT", "GL_LINEARDODGE_NV", "", "111", "min(1, s + d)", "", ""},
	ModeLinearBurn:       {"LinearBurn", "VK_BLEND_OP_LINEARBURN_EXT", "GL_LINEARBURN_NV", "", "111", "max(0, s + d - 1)", "", ""},
	ModeVividLight:       {"VividLight", "VK_BLEND_OP_VIVIDLIGHT_EXT", "GL_VIVIDLIGHT_NV", "", "111", "when(s <= 0, 0, when(s < 0.5, 1 - min(1, (1-d)/(2*s)), when(s < 1, min(1, d/(2*(1-s))), 1)))", "", ""},
	ModeLinearLight:      {"LinearLight", "VK_BLEND_OP_LINEARLIGHT_EXT", "GL_LINEARLIGHT_NV", "", "111", "min(1, max(0, 2*s + d - 1))", "", ""},
	ModePinLight:         {"PinLight", "VK_BLEND_OP_PINLIGHT_EXT", "GL_PINLIGHT_NV", "", "111", "when(2*s - 1 > d, when(s < 0.5, 0, 2*s - 1), min(2*s, d))", "", ""},
	ModeHardMix:          {"HardMix", "VK_BLEND_OP_HARDMIX_EXT", "GL_HARDMIX_NV", "", "111", "when(s + d < 1, 0, 1)", "", ""},
	ModeInvert:           {"Invert", "VK_BLEND_OP_INVERT_EXT", "GL_INVERT", "", "101", "1 - d", "", ""},
	ModeInvertRGB:        {"InvertRGB", "VK_BLEND_OP_INVERT_RGB_EXT", "GL_INVERT_RGB_NV", "", "101", "s*(1 - d)", "", ""},
	ModeSubtract:         {"Subtract", "", "", "", "111", "max(0, d - s)", "", ""},
	ModeDivide:           {"Divide", "", "", "", "111", "when(d <= 0, 0, when(s <= 0, 1, min(1, d/s)))", "", ""},
	ModeDarkerColor:      {"DarkerColor", "", "", "", "111", "when(lum(s) < lum(d), s, d)", "", ""},
	ModeLighterColor:     {"LighterColor", "", "", "", "111", "when(lum(s) > lum(d), s, d)", "", ""},
	ModePlus:             {"Plus", "VK_BLEND_OP_PLUS_EXT", "GL_PLUS_NV", "", "", "s + d", "sa + da", ""},
	ModePlusClamped:      {"PlusClamped", "VK_BLEND_OP_PLUS_CLAMPED_EXT", "GL_PLUS_CLAMPED_NV", "plus-lighter lighter", "", "min(1, s + d)", "min(1, sa + da)", ""},
	ModePlusClampedAlpha: {"PlusClampedAlpha", "VK_BLEND_OP_PLUS_CLAMPED_ALPHA_EXT", "GL_PLUS_CLAMPED_ALPHA_NV", "", "", "min(min(1, sa + da), s + d)", "min(1, sa + da)", ""},
	ModePlusDarker:       {"PlusDarker", "VK_BLEND_OP_PLUS_DARKER_EXT", "GL_PLUS_DARKER_NV", "plus-darker", "", "max(0, min(1, sa + da) - ((sa - s) + (da - d)))", "min(1, sa + da)", ""},
	ModeMinus:            {"Minus", "VK_BLEND_OP_MINUS_EXT", "GL_MINUS_NV", "", "", "d - s", "da - sa", ""},
	ModeMinusClamped:     {"MinusClamped", "VK_BLEND_OP_MINUS_CLAMPED_EXT", "GL_MINUS_CLAMPED_NV", "", "", "max(0, d - s)", "max(0, da - sa)", ""},
	ModeContrast:         {"Contrast", "VK_BLEND_OP_CONTRAST_EXT", "GL_CONTRAST_NV", "", "", "da/2 + 2*(d - da/2)*(s - sa/2)", "da", ""},
	ModeInvertOVG:        {"InvertOVG", "VK_BLEND_OP_INVERT_OVG_EXT", "GL_INVERT_OVG_NV", "", "", "sa*(1 - d) + (1 - sa)*d", "sa + da - sa*da", ""},
	ModeRed:              {"Red", "VK_BLEND_OP_RED_EXT", "GL_RED_NV", "", "", "rgb(s, d, d)", "da", ""},
	ModeGreen:            {"Green", "VK_BLEND_OP_GREEN_EXT", "GL_GREEN_NV", "", "", "rgb(d, s, d)", "da", ""},
	ModeBlue:             {"Blue", "VK_BLEND_OP_BLUE_EXT", "GL_BLUE_NV", "", "", "rgb(d, d, s)", "da", ""},
	ModeEditorHardMix:    {"EditorHardMix", "", "", "", "111", "when(s + d > 1, 1, when(s + d < 1, 0, when(d < 0.5, 0, 1)))", "", ""},
}
