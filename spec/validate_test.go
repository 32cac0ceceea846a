package spec

import (
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) RenderTargetBlendDesc {
	t.Helper()
	s, err := ParseState(text)
	if err != nil {
		t.Fatalf("ParseState(%q): %v", text, err)
	}
	return s
}

// checkError requires an error that contains want, or none if want is "".
func checkError(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: error %v, want %q", what, err, want)
	}
}

func TestValidate(t *testing.T) {
	type desc = RenderTargetBlendDesc
	for _, test := range []struct {
		what, base string
		change     func(*desc)
		want       string
	}{
		{"zeroed", "off", func(s *desc) { *s = desc{} }, ""},
		{"both enables", "Plus", func(s *desc) { s.LogicOpEnable = true }, "BlendEnable and LogicOpEnable"},
		{"factor 0", "Plus", func(s *desc) { s.SrcBlend = 0 }, "SrcBlend is 0"},
		{"factor 12", "Plus", func(s *desc) { s.DestBlend = 12 }, "DestBlend is 12"},
		{"factor 13", "Plus", func(s *desc) { s.SrcBlendAlpha = 13 }, "SrcBlendAlpha is 13"},
		{"factor 22", "Plus", func(s *desc) { s.DestBlendAlpha = 22 }, "DestBlendAlpha is 22"},
		{"bad factor under MIN", "Min", func(s *desc) { s.SrcBlend = 0 }, "SrcBlend is 0"},
		{"op 0", "Plus", func(s *desc) { s.BlendOp = 0 }, "BlendOp is 0"},
		{"op 6", "Plus", func(s *desc) { s.BlendOpAlpha = 6 }, "BlendOpAlpha is 6"},
		{"colour in source alpha", "Plus", func(s *desc) { s.SrcBlendAlpha = BlendInvDestColor }, "SrcBlendAlpha is INV_DEST_COLOR"},
		{"colour in target alpha", "Plus", func(s *desc) { s.DestBlendAlpha = BlendSrc1Color }, "use SRC1_ALPHA"},
		{"mask 16", "off", func(s *desc) { s.RenderTargetWriteMask = 16 }, "RenderTargetWriteMask is 16"},
		{"logic op 16", "logic.XOR", func(s *desc) { s.LogicOp = 16 }, "LogicOp is 16"},
		{"unused logic op", "Plus", func(s *desc) { s.LogicOp = 16 }, ""},
		{"unused factors", "logic.XOR", func(s *desc) { s.SrcBlend, s.BlendOp, s.SrcBlendAlpha = 20, 9, BlendSrcColor }, ""},
	} {
		s := mustParse(t, test.base)
		test.change(&s)
		checkError(t, test.what, s.Validate(), test.want)
		checkError(t, test.what+", as D3D11", s.ValidateD3D11(), test.want)
		if test.want != "" {
			checkError(t, test.what+", with formats", s.ValidateFormats(RGBA8, RGBA8), test.want)
			if _, err := ParseState(s.String()); err == nil {
				t.Errorf("%s: the invalid state %v reads back", test.what, s)
			}
		}
	}
}

func TestValidateD3D11(t *testing.T) {
	for _, b := range AlphaBlends() {
		for i, field := range []string{"SrcBlend", "DestBlend", "SrcBlendAlpha", "DestBlendAlpha"} {
			s, want := mustParse(t, "Plus"), ""
			*[]*Blend{&s.SrcBlend, &s.DestBlend, &s.SrcBlendAlpha, &s.DestBlendAlpha}[i] = b
			if b == 20 || b == 21 {
				want = "target 0: " + field + " is " + b.String() + ", which Direct3D 11 lacks"
			}
			d := BlendDesc{RenderTarget: [8]RenderTargetBlendDesc{s}}
			checkError(t, s.String(), d.Validate(), "")
			checkError(t, s.String()+" as D3D11", d.ValidateD3D11(), want)
		}
	}
}

func TestValidateFormats(t *testing.T) {
	for _, test := range []struct {
		state          string
		target, source Format
		want           string
	}{
		{"Plus", B5G6R5, RGBA32F, ""},
		{"logic.OR", R16Uint, R16Uint, ""},
		{"off", R8Uint, R8Uint, ""},
		{"Plus", RGBA8Uint, RGBA8Uint, "cannot blend: use R8G8B8A8_UNORM,"},
		{"logic.OR", BGRA8, BGRA8, "use R8G8B8A8_UINT"},
		{"logic.XOR:r", BGRA8, BGRA8, "use R8G8B8A8_UINT, where those bits have the write mask :b"},
		{"logic.XOR:ba", BGRA8SRGB, BGRA8SRGB, "write mask :ra"},
		{"logic.XOR", BGRX8, BGRX8, "write mask :rgb"},
		{"logic.XOR:a", A8, A8, "use R8_UINT, where those bits have the write mask :r"},
		{"logic.XOR:g", B5G6R5, B5G6R5, "convert the pixels"},
		{"logic.XOR:rgb", BGR5A1, BGR5A1, "convert the pixels"},
		{"logic.OR", RGBA16F, RGBA16F, "use R16G16B16A16_UINT"},
		{"logic.OR", A8, A8, "use R8_UINT"},
		{"off", R8Uint, R8, "its own format only"},
		{"logic.OR", RGB8, RGB8, "use R8G8B8A8_UINT"},
		{"logic.OR", RG16Sint, RG16Sint, "use R16G16_UINT"},
		{"Plus", RG8Sint, RG8Sint, "the SINT target R8G8_SINT cannot blend"},
		{"off", R8Sint, R8Uint, "a SINT target takes a source in its own format"},
		{"off:rg", RGBA8Sint, RGBA8Sint, ""},
		{"Plus:rga", RGB9E5, RGB9E5, "share an exponent"},
		{"Plus:b", RGB9E5, RGB9E5, "share an exponent"},
		{"Plus:rgb", RGB9E5, RGB9E5, ""},
		{"Plus:a", RGB9E5, RGB9E5, ""},
		{"Plus:none", RGB9E5, RGB9E5, ""},
		{"Plus:rg", RGBA8, RGB9E5, ""},
		{"off", R8, R8Uint, "the UINT source R8_UINT"},
		{"off", 71, R8, "target: format 71: a block-compressed"},
		{"off", R8, 0, "source: format 0"},
	} {
		checkError(t, test.state+" on "+test.target.String(), mustParse(t, test.state).ValidateFormats(test.target, test.source), test.want)
	}
}

func TestValidateAcrossTargets(t *testing.T) {
	const dual = "SubpixelText"
	for _, test := range []struct {
		what                string
		desc                BlendDesc
		states              []string // "" is an invalid state
		formats             []Format
		alone, withItsSlots string
	}{
		{"later states unused", BlendDesc{}, []string{"Plus", "", dual}, []Format{R8, R8, R8}, "", ""},
		{"later state invalid", BlendDesc{IndependentBlendEnable: true}, []string{"Plus", "off", ""}, []Format{R8, R8, R8}, "target 2: SrcBlend is 0", "target 2: SrcBlend is 0"},
		{"invalid state in an empty slot", BlendDesc{IndependentBlendEnable: true}, []string{"Plus", ""}, []Format{R8, FormatUnknown}, "target 1: SrcBlend is 0", ""},
		{"shared logic op", BlendDesc{}, []string{"logic.OR"}, []Format{R8Uint, R32Uint}, "", ""},
		{"independent logic op", BlendDesc{IndependentBlendEnable: true}, []string{"logic.OR"}, []Format{R8Uint}, "target 0: LogicOpEnable and IndependentBlendEnable", "target 0: LogicOpEnable and IndependentBlendEnable"},
		{"shared logic op on UNORM", BlendDesc{}, []string{"logic.OR"}, []Format{R8Uint, R8}, "", "target 1: LogicOpEnable"},
		{"shared blend on UINT", BlendDesc{}, []string{"Plus"}, []Format{R8, FormatUnknown, R8Uint}, "", "target 2: BlendEnable"},
		{"second source alone", BlendDesc{}, []string{dual}, []Format{R8, FormatUnknown}, "", ""},
		{"second source in slot 1", BlendDesc{IndependentBlendEnable: true}, []string{"off", dual}, []Format{FormatUnknown, R8}, "target 1: DestBlend reads the second source", "target 1: DestBlend reads the second source"},
		{"second source shared", BlendDesc{}, []string{dual}, []Format{FormatUnknown, R8}, "", "target 1: DestBlend reads the second source"},
		{"second source with another target", BlendDesc{IndependentBlendEnable: true}, []string{dual, "off"}, []Format{R8, R8}, "", "target 1: is bound while RenderTarget[0].DestBlend"},
		{"alpha to coverage", BlendDesc{AlphaToCoverageEnable: true}, []string{"off"}, []Format{R8, R8Uint}, "", ""},
		{"alpha to coverage on UINT", BlendDesc{AlphaToCoverageEnable: true}, []string{"off"}, []Format{R8Uint}, "", "target 0: AlphaToCoverageEnable"},
		{"nine targets", BlendDesc{}, nil, make([]Format, 9), "", "9 targets"},
	} {
		for slot, text := range test.states {
			test.desc.RenderTarget[slot].BlendEnable = true
			if text != "" {
				test.desc.RenderTarget[slot] = mustParse(t, text)
			}
		}
		checkError(t, test.what, test.desc.Validate(), test.alone)
		checkError(t, test.what+", with formats", test.desc.ValidateTargets(test.formats), test.withItsSlots)
	}
}

func TestDefaultsAndInputs(t *testing.T) {
	want := RenderTargetBlendDesc{false, false, 2, 1, 1, 2, 1, 1, 4, 15}
	if got := DefaultBlendDesc(); got != (BlendDesc{RenderTarget: [8]RenderTargetBlendDesc{want, want, want, want, want, want, want, want}}) {
		t.Errorf("DefaultBlendDesc() = %#v", got)
	}
	for text, want := range map[string][2]bool{
		"SourceOver": {}, "ONE,INV_SRC1_COLOR,MIN:none": {true, false}, "ONE,ONE/ONE,ALPHA_FACTOR": {false, true}, "BLEND_FACTOR,SRC1_ALPHA": {true, true},
	} {
		s := mustParse(t, text)
		if got := [2]bool{s.UsesSrc1(), s.UsesFactor()}; got != want {
			t.Errorf("%s uses the second source and the factor: %v, want %v", text, got, want)
		}
		if s.BlendEnable = false; s.UsesSrc1() || s.UsesFactor() {
			t.Errorf("%s uses an input with blending off", text)
		}
	}
}

// An integer format is swapped for one with the same channels, so a write mask means the same there.
func TestAdviceForIntegersKeepsChannels(t *testing.T) {
	for _, f := range Formats() {
		for _, suits := range []func(Format) bool{Format.Blendable, Format.takesLogicOps} {
			for mask := range ColorWriteEnableAll + 1 {
				if other := f.counterpart(suits); !f.Blendable() && other.bits(mask) != f.bits(mask) {
					t.Errorf("the mask %v names other bits in %v than in %v", mask, other, f)
				}
			}
		}
	}
}
