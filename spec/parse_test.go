package spec

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var stateTexts = []struct{ text, want string }{
	{"SRC_ALPHA,ONE", "SRC_ALPHA,ONE,ADD/SRC_ALPHA,ONE,ADD:rgba"},
	{"DEST_COLOR,INV_SRC1_COLOR,MAX:br", "DEST_COLOR,INV_SRC1_COLOR,MAX/DEST_ALPHA,INV_SRC1_ALPHA,MAX:rb"},
	{" src alpha , d3d11_blend_one , D3D12_BLEND_OP_REV_SUBTRACT / Zero,One : A ", "SRC_ALPHA,ONE,REV_SUBTRACT/ZERO,ONE,ADD:a"},
	{"5,6,1/0x2,6:7", "SRC_ALPHA,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgb"},
	{"D3D12_BLEND_BLEND_FACTOR,BLEND_FACTOR", "BLEND_FACTOR,BLEND_FACTOR,ADD/BLEND_FACTOR,BLEND_FACTOR,ADD:rgba"},
	{"one,one/GL_SRC_COLOR,VK_BLEND_FACTOR_DST_COLOR", "ONE,ONE,ADD/SRC_ALPHA,DEST_ALPHA,ADD:rgba"},
	{"one,one/one-minus-dst,src1", "ONE,ONE,ADD/INV_DEST_ALPHA,SRC1_ALPHA,ADD:rgba"},
	{"Off:none", "off:none"},
	{"LOGIC.d3d12_logic_op_and_reverse:g", "logic.AND_REVERSE:g"},
	{"SrcAlpha,One/Zero,One:rgb", "SRC_ALPHA,ONE,ADD/ZERO,ONE,ADD:rgb"},
	{"OneMinusDstColor,SrcAlphaSaturate,RevSub/DstColor,OneMinusDstAlpha,Sub", "INV_DEST_COLOR,SRC_ALPHA_SAT,REV_SUBTRACT/DEST_ALPHA,INV_DEST_ALPHA,SUBTRACT:rgba"},
	{"D3DBLEND_INVSRCCOLOR2,D3DBLEND_BLENDFACTOR,D3DBLENDOP_REVSUBTRACT/D3DBLEND_DESTCOLOR,INVSRCALPHA", "INV_SRC1_COLOR,BLEND_FACTOR,REV_SUBTRACT/DEST_ALPHA,INV_SRC_ALPHA,ADD:rgba"},
	{"D3D10_BLEND_ONE,D3D10_BLEND_ONE,D3D10_BLEND_OP_MIN", "ONE,ONE,MIN/ONE,ONE,MIN:rgba"},
	{"logic.GL_OR_REVERSE", "logic.OR_REVERSE:rgba"},
	{"logic.VK_LOGIC_OP_EQUIVALENT", "logic.EQUIV:rgba"},
	{"logic.VK_LOGIC_OP_NO_OP", "logic.NOOP:rgba"},
	{"godot.premul_alpha", "ONE,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgba"},
	{"ebiten.BlendFactorDefault,ebiten.BlendFactorDefault/BlendFactorUndefined,BlendFactorUndefined,BlendOperationUndefined", "ONE,INV_SRC_ALPHA,ADD/ONE,ZERO,ADD:rgba"},
	{"wgpu.BlendFactorDst,gl.ONE,C.WGPUBlendOperation_Min/ebiten.BlendFactorSourceColor,vk.BlendFactorDstColor", "DEST_COLOR,ONE,MIN/SRC_ALPHA,DEST_ALPHA,ADD:rgba"},
	{"ebiten.BlendLighter:rgb", "ONE,ONE,ADD/ONE,ONE,ADD:rgb"},
	{"BlendDestinationOut", "ZERO,INV_SRC_ALPHA,ADD/ZERO,INV_SRC_ALPHA,ADD:rgba"},
	{"wgpu.BlendState_AlphaBlending", "SRC_ALPHA,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgba"},
	{"gputypes.BlendStateAlpha()", "SRC_ALPHA,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgba"},
	{"gputypes.BlendStatePremultiplied", "ONE,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgba"},
	{"logic.0", "logic.CLEAR:rgba"},
	{"imgui:rgb", "SRC_ALPHA,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgb"},
}

var badStateTexts = []struct{ text, want string }{
	{"", "the state is empty"},
	{"SRC_ALPAH,ONE", `unknown factor "SRC_ALPAH": did you mean SRC_ALPHA?`},
	{"GL_ONE_MINUS_DEST_ALPHA,ONE", "did you mean GL_ONE_MINUS_DST_ALPHA?"},
	{"ONE,ONE,SUBTRCT", "did you mean SUBTRACT?"},
	{"logic.XORR", "did you mean XOR?"},
	{"SourceOvr", "did you mean SourceOver?"},
	{"godot.disabled", "the choices are godot.premul_alpha, godot.mix, godot.add, godot.mul, godot.sub"},
	{"overlay", "write mode.Overlay"},
	{"darken", "write mode.Darken"},
	{"Modulate4x", "the choices are"},
	{"logic.NOT", "the choices are CLEAR, SET,"},
	{"D3DBLEND_BOTHSRCALPHA,ONE", "write SRC_ALPHA,INV_SRC_ALPHA"},
	{"D3DBLEND_BOTHINVSRCALPHA", "write INV_SRC_ALPHA,SRC_ALPHA"},
	{"ONE,ONE/BothInvSrcAlpha,ZERO", "write INV_SRC_ALPHA,SRC_ALPHA"},
	{"ebiten.BlendFactorDefault", "write ONE for the source and INV_SRC_ALPHA for the target"},
	{"ebiten.BlendFactor,ONE", "the choices are ZERO, ONE,"},
	{"ebiten.SRC_ALPHA,ONE", "the choices are ZERO, ONE,"},
	{"over", "write mode.SourceOver"},
	{"svg:plus:rgb", "write mode.PlusClamped"},
	{"CAIRO_OPERATOR_OVRE", "did you mean mode.CAIRO_OPERATOR_OVER?"},
	{"mod", "did you mean sdl.MOD?"},
	{"ONE,ONE/SRC_COLOR,ONE", "no _COLOR factor such as SRC_COLOR: use SRC_ALPHA"},
	{"ONE,ONE/ONE,D3D11_BLEND_DEST_COLOR", "use DEST_ALPHA"},
	{"ONE,ONE/ONE,3", "use SRC_ALPHA"},
	{"770,771", "770 is no Direct3D factor"},
	{"0,1", "0 is no Direct3D factor"},
	{"ONE,", "a factor is missing"},
	{"SRC_ALPHA", "a state needs two"},
	{"ONE,ONE,ADD,ADD", "not an equation"},
	{"ONE,ONE/ONE,ONE/ONE,ONE", "not an equation"},
	{"Plus:", "bad write mask"},
	{"Plus:rr", "bad write mask"},
	{"Plus:rgbx", "bad write mask"},
	{"Plus:16", "bad write mask"},
	{"*,ONE", "stands for 19 states"},
	{"logic.*", "stands for 16 states"},
}

func TestParseState(t *testing.T) {
	for _, test := range stateTexts {
		if got := mustParse(t, test.text).String(); got != test.want {
			t.Errorf("%q is %s, want %s", test.text, got, test.want)
		}
	}
	for _, test := range badStateTexts {
		_, err := ParseState(test.text)
		checkError(t, test.text, err, test.want)
	}
}

func TestAmbiguousPresets(t *testing.T) {
	for word, candidates := range map[string][]string{
		"alpha":    {"SourceOver", "StraightOver", "Lerp"},
		"Additive": {"Plus (", "StraightPlus", "sdl.ADD"},
		"MULTIPLY": {"Modulate", "sdl.MUL", "raylib.MULTIPLIED"},
	} {
		_, err := ParseState(word)
		for _, want := range append(candidates, "is ambiguous") {
			checkError(t, word, err, want)
		}
	}
}

// TestOtherAPIs spells each name by its API's rule, not from the table.
func TestOtherAPIs(t *testing.T) {
	khronos := strings.NewReplacer("INV_", "ONE_MINUS_", "DEST", "DST", "_SAT", "_SATURATE", "BLEND_FACTOR", "CONSTANT_COLOR", "ALPHA_FACTOR", "CONSTANT_ALPHA")
	web := strings.NewReplacer("_color", "", "saturate", "saturated", "_", "-")
	for _, b := range Blends() {
		name := khronos.Replace(b.String())
		want := []string{"GL_" + name, "VK_BLEND_FACTOR_" + name, web.Replace(strings.ToLower(name))}
		if strings.HasSuffix(name, "CONSTANT_ALPHA") {
			want[2] = ""
		}
		info := b.Info()
		checkNames(t, b, want, []string{info.OpenGL, info.Vulkan, info.WebGPU}, ParseBlend)
		if got, err := ParseAlphaBlend(want[0]); got != b.AlphaTwin() {
			t.Errorf("%s in an alpha slot is %v, %v", want[0], got, err)
		}
	}
	for _, op := range BlendOps() {
		name := strings.Replace(op.String(), "REV", "REVERSE", 1)
		want := []string{"GL_FUNC_" + name, "VK_BLEND_OP_" + name, web.Replace(strings.ToLower(name))}
		if name == "MIN" || name == "MAX" {
			want[0] = "GL_" + name
		}
		info := op.Info()
		checkNames(t, op, want, []string{info.OpenGL, info.Vulkan, info.WebGPU}, ParseBlendOp)
	}
}

func checkNames[T enum](t *testing.T, v T, want, table []string, parse func(string) (T, error)) {
	t.Helper()
	if diff := cmp.Diff(want, table); diff != "" {
		t.Errorf("%v (-want +table):\n%s", v, diff)
	}
	checkSpellings(t, v, want, parse)
}

func checkSpellings[T enum](t *testing.T, v T, names []string, parse func(string) (T, error)) {
	t.Helper()
	for _, name := range append(names, v.String(), fmt.Sprint(uint32(v))) {
		for _, text := range []string{name, strings.ToLower(name), strings.ToUpper(name)} {
			if got, err := parse(text); text != "" && (got != v || err != nil) {
				t.Errorf("%q is %v, %v; want %v", text, got, err, v)
			}
		}
	}
}

func TestParseFormat(t *testing.T) {
	for _, f := range Formats() {
		checkSpellings(t, f, []string{f.Info().Short, f.Info().WebGPU}, ParseFormat)
		if got, _ := ParseFormat("DXGI_FORMAT_" + f.String()); (got == f) != (f.Size() != 3) {
			t.Errorf("DXGI_FORMAT_%v is %v, and DXGI has all formats but those of three bytes", f, got)
		}
	}
	for text, want := range map[string]string{
		"rgab8": "did you mean rgba8?", "": "a format is missing", "0": "format 0 is not", "68": "format 68 is not",
		"bc7-rgba-unorm": "block-compressed", "depth24plus": "depth or stencil",
		"nv12": "kernels/video", "I420": "kernels/video", "yuv420p": "kernels/video", "AV_PIX_FMT_NV21": "kernels/video", "YV12": "kernels/video",
		"YCbCr": "kernels/video", "p010le": "kernels/video", "VK_FORMAT_G8_B8R8_2PLANE_420_UNORM": "kernels/video", "103": "kernels/video",
		"R16G16_TYPELESS": "such as R16G16_UNORM", "R32_TYPELESS": "such as R32_FLOAT",
	} {
		_, err := ParseFormat(text)
		checkError(t, text, err, want)
	}
}

func TestVulkanFormats(t *testing.T) {
	for name, want := range map[string]Format{
		"R8G8B8A8_UNORM": RGBA8, "B8G8R8A8_SRGB": BGRA8SRGB, "R16G16_SFLOAT": RG16F, "R32_SFLOAT": R32F, "R8_SNORM": R8Snorm,
		"R5G6B5_UNORM_PACK16": B5G6R5, "A1R5G5B5_UNORM_PACK16": BGR5A1, "A4R4G4B4_UNORM_PACK16_EXT": BGRA4, "A8_UNORM_KHR": A8,
		"A2B10G10R10_UNORM_PACK32": RGB10A2, "A2B10G10R10_UINT_PACK32": RGB10A2Uint, "B10G11R11_UFLOAT_PACK32": RG11B10F,
		"E5B9G9R9_UFLOAT_PACK32": RGB9E5, "R4G4B4A4_UNORM_PACK16": ABGR4, "R32G32B32_SFLOAT": RGB32F, "R32G32B32_UINT": RGB32Uint,
		"R8G8B8_UNORM": RGB8, "B8G8R8_UNORM": BGR8, "R16G16_SINT": RG16Sint,
	} {
		checkSpellings(t, want, []string{"VK_FORMAT_" + name}, ParseFormat)
	}
}

// Each of these is spelt much like a format that stores its pixels differently.
func TestNoOtherFormatIsSuggested(t *testing.T) {
	for _, text := range []string{
		"VK_FORMAT_B8G8R8X8_UNORM", "abgr8", "argb8", "rgbx8", "rgb16f", "bgra8snorm", "rgba4",
	} {
		_, err := ParseFormat(text)
		checkError(t, text, err, "the choices are rgba32f, ")
	}
}

func TestEveryOtherDXGIFormatIsRefused(t *testing.T) {
	for name, value := range headerValues(t, "DXGI_FORMAT_") {
		want := "format"
		switch {
		case Format(value).Valid():
			continue
		case strings.Contains(name, "_BC"):
			want = "block-compressed"
		case strings.Contains(name, "TYPELESS"):
			want = "typeless"
		case strings.Contains(name, "FORMAT_D"):
			want = "depth or stencil"
		case 100 <= value && value <= 110 || 130 <= value && value <= 132:
			want = "kernels/video"
		}
		for _, text := range []string{name, fmt.Sprint(value)} {
			_, err := ParseFormat(text)
			checkError(t, text, err, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, test := range []struct {
		text        string
		count       int
		first, last string
	}{
		{"Plus:r", 1, " ONE,ONE,ADD/ONE,ONE,ADD:r", " ONE,ONE,ADD/ONE,ONE,ADD:r"},
		{"*,*,*", 1805, "ZeroZeroAdd ZERO,ZERO,ADD/ZERO,ZERO,ADD:rgba", "InvAlphaFactorInvAlphaFactorMax INV_ALPHA_FACTOR,INV_ALPHA_FACTOR,MAX/INV_ALPHA_FACTOR,INV_ALPHA_FACTOR,MAX:rgba"},
		{"ONE,ONE, * /ONE,*:a", 65, "AddZero ONE,ONE,ADD/ONE,ZERO,ADD:a", "MaxInvAlphaFactor ONE,ONE,MAX/ONE,INV_ALPHA_FACTOR,ADD:a"},
		{"logic.*:rg", 16, "Clear logic.CLEAR:rg", "OrInverted logic.OR_INVERTED:rg"},
	} {
		p, err := ParsePattern(test.text)
		if err != nil {
			t.Fatal(err)
		}
		var rows []string
		suffixes, states := map[string]bool{}, map[RenderTargetBlendDesc]bool{}
		for suffix, s := range p.All() {
			checkError(t, s.String(), s.Validate(), "")
			rows, suffixes[suffix], states[s] = append(rows, suffix+" "+s.String()), true, true
		}
		if p.Len() != test.count || len(suffixes) != test.count || len(states) != test.count {
			t.Fatalf("%s: Len %d, %d suffixes and %d states, want %d", test.text, p.Len(), len(suffixes), len(states), test.count)
		}
		if diff := cmp.Diff([]string{test.first, test.last}, []string{rows[0], rows[len(rows)-1]}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.text, diff)
		}
	}
}

func allEquations(factors []Blend) []Equation {
	var list []Equation
	for _, src := range factors {
		for _, dest := range factors {
			for _, op := range BlendOps() {
				list = append(list, Equation{src, dest, op})
			}
		}
	}
	return list
}

// TestRoundTrip covers every valid state if BLENDGEN_FULL is 2, and else each
// colour equation with a seeded sample of alpha equations.
func TestRoundTrip(t *testing.T) {
	roundTrip := func(t *testing.T, s RenderTargetBlendDesc) {
		for s.RenderTargetWriteMask = 0; s.RenderTargetWriteMask <= ColorWriteEnableAll; s.RenderTargetWriteMask++ {
			if got, err := ParseState(s.String()); got != s || err != nil {
				t.Fatalf("%v reads back as %v, %v", s, got, err)
			}
		}
	}
	roundTrip(t, DefaultRenderTargetBlendDesc())
	for _, op := range LogicOps() {
		roundTrip(t, NewLogicState(op))
	}
	full, colors, alphas := os.Getenv("BLENDGEN_FULL") == "2", allEquations(Blends()), allEquations(AlphaBlends())
	for _, src := range Blends() {
		t.Run(src.String(), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, uint64(src)))
			for _, color := range colors {
				for _, alpha := range alphas {
					if color.Src == src && (full || random.IntN(200) == 0) {
						roundTrip(t, NewState(color, alpha))
					}
				}
			}
		})
	}
}

func FuzzParseState(f *testing.F) {
	for _, test := range append(stateTexts, badStateTexts...) {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseState(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n") {
				t.Errorf("the error %q is not one line", err)
			}
			return
		}
		checkError(t, text, s.Validate(), "")
		if again := mustParse(t, s.String()); again != s {
			t.Errorf("%q is %v, which reads back as %v", text, s, again)
		}
	})
}

func TestCanonicalEquations(t *testing.T) {
	colors, alphas := map[Equation]bool{}, map[Equation]bool{}
	for _, e := range allEquations(Blends()) {
		c := NewState(e, e).Canonical()
		colors[c.Color()], alphas[c.Alpha()] = true, true
		if c.Canonical() != c {
			t.Errorf("%v is canonical, and becomes %v", c, c.Canonical())
		}
	}
	set := func(list []Equation) map[Equation]bool {
		s := map[Equation]bool{}
		for _, e := range list {
			s[e] = true
		}
		return s
	}
	if diff := cmp.Diff(colors, set(ColorEquations())) + cmp.Diff(alphas, set(AlphaEquations())); diff != "" {
		t.Errorf("(-reached +listed):\n%s", diff)
	}
	for text, want := range map[string]string{
		"Lerp:none": "off:none",
		"Lerp:a":    "ONE,ZERO,ADD/SRC_ALPHA,INV_SRC_ALPHA,ADD:a",
		"Lerp:g":    "SRC_ALPHA,INV_SRC_ALPHA,ADD/ONE,ZERO,ADD:g",
		"ONE,ZERO":  "ONE,ZERO,ADD/ONE,ZERO,ADD:rgba",
	} {
		if got := mustParse(t, text).Canonical().String(); got != want {
			t.Errorf("%s becomes %s, want %s", text, got, want)
		}
	}
}
