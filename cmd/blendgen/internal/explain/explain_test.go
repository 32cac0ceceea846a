package explain

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/spec"
)

func parse(t *testing.T, text string) spec.RenderTargetBlendDesc {
	t.Helper()
	s, err := spec.ParseState(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEquations(t *testing.T) {
	for text, want := range map[string][]string{
		"imgui":                              {"D.rgb = S.rgb * S.a + D.rgb * (1 - S.a)", "D.a   = S.a + D.a * (1 - S.a)"},
		"off:ra":                             {"D.r   = S.r", "D.a   = S.a", "D.gb  is not written"},
		"Clear":                              {"D.rgb = 0", "D.a   = 0"},
		"Plus:none":                          {"D.rgba is not written"},
		"SRC_ALPHA_SAT,ONE":                  {"D.rgb = S.rgb * min(S.a, 1 - D.a, 1) + D.rgb", "D.a   = S.a + D.a"},
		"ONE,ZERO,REV_SUBTRACT/ZERO,ONE":     {"D.rgb = 0 - S.rgb", "D.a   = D.a"},
		"ZERO,ZERO,MAX/ONE,ONE,SUBTRACT":     {"D.rgb = max(S.rgb, D.rgb)", "D.a   = S.a - D.a"},
		"ALPHA_FACTOR,INV_SRC1_COLOR:rg":     {"D.rg  = S.rg * K.a + D.rg * (1 - S1.rg)", "D.ba  is not written"},
		"DEST_COLOR,ONE,REV_SUBTRACT:rgb":    {"D.rgb = D.rgb - S.rgb * D.rgb", "D.a   is not written"},
		"logic.AND_REVERSE":                  {"D.rgb = S.rgb & ~D.rgb", "D.a   = S.a & ~D.a"},
		"logic.SET":                          {"D.rgb = all ones", "D.a   = all ones"},
		"ONE,ONE/BLEND_FACTOR,DEST_ALPHA:ba": {"D.b   = S.b + D.b", "D.a   = S.a * K.a + D.a * D.a", "D.rg  is not written"},
	} {
		if diff := cmp.Diff(want, algebra.Equations(parse(t, text))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestPresetAndInputs(t *testing.T) {
	for _, tt := range []struct{ state, preset, inputs string }{
		{"ONE,INV_SRC_COLOR", "Screen, also called bgfx.SCREEN", "source S, target D"},
		{"ZERO,SRC_COLOR/ZERO,ONE", "sdl.MOD", "source S, target D"},
		{"ZERO,ZERO", "Clear, also called ebiten.Clear", "none"},
		{"imgui:rgb", "StraightOver:rgb, Lerp:rgb", "source S, target D"},
		{"SRC1_COLOR,ONE,MIN", "Min, also called bgfx.DARKEN", "source S, target D, second source S1 (ignored, but still a parameter of the kernel)"},
		{"BLEND_FACTOR,ZERO", "none", "source S, blend factor K"},
		{"logic.INVERT", "none", "target D"},
		{"Plus:none", "none", "none"},
	} {
		s := parse(t, tt.state)
		if diff := cmp.Diff([]string{tt.preset, tt.inputs}, []string{preset(s), inputs(s)}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.state, diff)
		}
	}
}

func TestOpenGLIsToldOfSRGB(t *testing.T) {
	for _, f := range []spec.Format{spec.RGBA8, spec.RGBA8SRGB, spec.BGRX8SRGB} {
		overlay := algebra.Blend{Composite: spec.Composite{Mode: spec.ModeOverlay}}
		for _, got := range []string{APIs(parse(t, "Plus"), f), APIs(parse(t, "off"), f), ModeAPIs(overlay, f)} {
			if strings.Contains(got, "glEnable(GL_FRAMEBUFFER_SRGB);") != (f != spec.RGBA8) {
				t.Errorf("on %v:\n%s", f, got)
			}
		}
	}
}

func TestOverlapsInOtherAPIs(t *testing.T) {
	for m, want := range map[spec.Mode][]string{
		spec.ModeOverlay:            {"GL_KHR_blend_equation_advanced", "VK_BLEND_OVERLAP_UNCORRELATED_EXT"},
		spec.ModeOverlay.Disjoint(): {"GL_NV_blend_equation_advanced", "GL_BLEND_OVERLAP_NV, GL_DISJOINT_NV", "VK_BLEND_OVERLAP_DISJOINT_EXT"},
		spec.ModeOverlay.Locked():   {"Vulkan:\n  // no such mode", "transparency locked"},
	} {
		got := ModeAPIs(algebra.Blend{Composite: spec.Composite{Mode: m}}, spec.RGBA8)
		for _, text := range want {
			if !strings.Contains(got, text) {
				t.Errorf("%v lacks %q:\n%s", m, text, got)
			}
		}
	}
}

func TestAPIs(t *testing.T) {
	for text, wants := range map[string][]string{
		"SRC_ALPHA,DEST_COLOR,REV_SUBTRACT/ONE,INV_SRC_ALPHA:ra": {
			".DestBlend = D3D12_BLEND_DEST_COLOR,",
			".RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_RED | D3D12_COLOR_WRITE_ENABLE_ALPHA,",
			"glBlendFuncSeparate(GL_SRC_ALPHA, GL_DST_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);",
			"glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_FUNC_ADD);",
			"glColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);",
			".dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,",
			".colorBlendOp = VK_BLEND_OP_REVERSE_SUBTRACT,",
			".colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_A_BIT,",
			`"color": {"srcFactor": "src-alpha", "dstFactor": "dst", "operation": "reverse-subtract"},`,
			`{"format": "rgba8unorm", "writeMask": 9, "blend": {`,
		},
		"off:none":                  {"glDisable(GL_BLEND);", ".colorWriteMask = 0,", `{"format": "rgba8unorm", "writeMask": 0}`},
		"logic.NOOP":                {".LogicOpEnable = TRUE,", "glLogicOp(GL_NOOP);", "VK_LOGIC_OP_NO_OP;", "Needs the logicOp feature", "WebGPU has no logic ops"},
		"SRC_ALPHA,ZERO,MAX":        {`"color": {"srcFactor": "one", "dstFactor": "one", "operation": "max"}`},
		"INV_ALPHA_FACTOR,ONE":      {"AlphaBlendFactorSupported", `"color": {"srcFactor": "one-minus-constant"`, "setBlendConstant"},
		"ALPHA_FACTOR,BLEND_FACTOR": {"WebGPU cannot weight colour by both"},
		"SubpixelText":              {"dualSrcBlend", "dual-source-blending"},
	} {
		got := APIs(parse(t, text), spec.RGBA8)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %s:\n%s", text, want, got)
			}
		}
	}
}

func TestWebGPUFormats(t *testing.T) {
	for f, want := range map[spec.Format]string{
		spec.RGBA16F: `"format": "rgba16float"`, spec.R32F: "float32-blendable", spec.RG11B10F: "rg11b10ufloat-renderable", spec.A8: "WebGPU lacks A8_UNORM",
	} {
		if got := APIs(parse(t, "Plus"), f); !strings.Contains(got, want) {
			t.Errorf("%v lacks %s:\n%s", f, want, got)
		}
	}
}

func TestAPIsOfZeroedStruct(t *testing.T) {
	if diff := cmp.Diff(APIs(parse(t, "off:none"), spec.RGBA8), APIs(spec.RenderTargetBlendDesc{}, spec.RGBA8)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestWarnings(t *testing.T) {
	disabled := parse(t, "imgui")
	disabled.BlendEnable = false
	for _, tt := range []struct {
		state spec.RenderTargetBlendDesc
		want  []Warning
	}{
		{spec.RenderTargetBlendDesc{}, []Warning{NothingWritten}},
		{disabled, []Warning{FactorsWithoutBlending}},
		{parse(t, "logic.XOR"), nil},
		{parse(t, "ONE,ONE/SRC_ALPHA,ONE,MAX"), []Warning{FactorsUnderMinMax}},
		{parse(t, "ONE,ZERO,MIN:none"), []Warning{NothingWritten, FactorsUnderMinMax}},
	} {
		if diff := cmp.Diff(tt.want, Warnings(tt.state)); diff != "" {
			t.Errorf("%+v (-want +got):\n%s", tt.state, diff)
		}
	}
	for _, p := range spec.Presets() {
		if got := Warnings(p.State); got != nil {
			t.Errorf("preset %v: %v", p.State, got)
		}
	}
}
