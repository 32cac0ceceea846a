package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/scratch"
)

func TestGenerateModes(t *testing.T) {
	enter(t, nil)
	succeed(t, "-isa go A=mode.soft-light+straight:rgb B=GL_OVERLAY_KHR C=VK_BLEND_OP_HSL_HUE_EXT+straightsrc D=MODE((when(s<=.50,s/d,1e0))) E=Plus F=svg:plus:rgb G=cairo.OPERATOR_IN H=PIXMAN_OP_SATURATE I=mode(s*s)+straight+locked")
	want := []string{"A=mode.SoftLight+straight:rgb", "B=mode.Overlay", "C=mode.Hue+straightsrc", "D=mode(when(s <= 0.5, s/d, 1))", "E=ONE,ONE,ADD/ONE,ONE,ADD:rgba",
		"F=mode.PlusClamped:rgb", "G=mode.SourceIn", "H=mode.DestinationOver+disjoint", "I=mode(s*s)+locked+straight"}
	if diff := cmp.Diff(want, captures(`^//\t\t'(.*)'`, read(t, "a_blend.go"))); diff != "" {
		t.Errorf("the recorded states (-want +got):\n%s", diff)
	}
	for _, name := range glob(t, "*") {
		if strings.Contains(read(t, name), "s<=.50") {
			t.Errorf("%s holds the formula as it was typed", name)
		}
	}
}

func TestGeneratedModesPassTheirTests(t *testing.T) {
	m := scratch.New(t, "example.com/layers")
	long := strings.Repeat("s*d-", 1000) + "s" // spelled out, it is over the limit on a formula
	succeed(t, "-o "+m.Dir+" -pkg layers -source same,planar -variants row,fillmasked Hue=mode.hue+straight Clip=mode.HardMix+locked Own=mode(min(1,s*s/(1-d)))")
	succeed(t, "-o "+m.Dir+" -isa go Long=mode("+long+")")
	out := m.Go(t, "test", "-v")
	if diff := cmp.Diff([]string{"hue", "long"}, captures(`^--- PASS: TestBlendgen_(\w+)`, out)); diff != "" {
		t.Errorf("tests that passed (-want +got):\n%s", diff)
	}
}

func TestEveryModeThatCanBeLocked(t *testing.T) {
	enter(t, nil)
	succeed(t, "-isa go Clip=mode.*+locked")
	if got := captures(`^func (Clip\w+)`, read(t, "clip_blend.go")); len(got) != 28 || got[0] != "ClipColorBurnRGBA8" {
		t.Errorf("got %d kernels, want the 28 whose weights are 111: %v", len(got), got)
	}
}

func TestBadModes(t *testing.T) {
	enter(t, nil)
	for line, want := range map[string]string{
		"A=overlay":                      "write mode.Overlay",
		"overlay":                        "write mode.Overlay",
		"A=darken":                       "write mode.Darken; the state Min",
		"A=overlay+straight":             "write mode.Overlay",
		"A=mode.Plus+locked":             "Plus cannot be locked",
		"A=mode(s)+locked+conjoint":      "a locked mode has the default overlap",
		"A=mode.ovrlay":                  "did you mean mode.Overlay?",
		"A=mode.*+strait":                "unknown alpha form",
		"A=mode(s*x)":                    `A: formula, column 3: unknown name "x"`,
		"A=mode(s/min(d))":               "column 3",
		"A=mode(s<=d)":                   "comparison",
		"A=mode()":                       "the formula is empty",
		"A=mode(s*d":                     "between parentheses",
		"A=mode.Hue -format rgba8snorm":  "SNORM target R8G8B8A8_SNORM",
		"explain mode(s) -format r8uint": "integer target R8_UINT",
		"A=mode(" + strings.Repeat("s+", 3000) + "s)": "the limit is 4096",
	} {
		fail(t, line, exitFailure, want)
	}
	fail(t, "mode(when(s<=d,s,d))", exitUsage, "needs a name")
	fail(t, "GL_OVERLAY_KHR", exitUsage, "needs a name")
}

func TestFilesCalledMode(t *testing.T) {
	enter(t, nil)
	if got := len(captures(`^state: (mode\.\w+\+straight)$`, succeed(t, "explain mode.*+straight").stdout)); got != 51 {
		t.Errorf("mode.* stands for %d modes", got)
	}
	enter(t, map[string]string{"mode.json": `{"Glow": ` + plusJSON + `}`})
	for _, operand := range []string{"mode.json", "mode.*", "mode.j*"} {
		if diff := cmp.Diff([]string{"Glow"}, captures(`^name: (\w+)`, succeed(t, "explain "+operand).stdout)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", operand, diff)
		}
	}
}

func TestExplainModes(t *testing.T) {
	for line, wants := range map[string][]string{
		"mode.Multiply -src 100,50,20,128 -dst 20,60,40,64": {
			"f = s*d", "r: s = 0.781, d = 0.312, f = 0.244 -> 0.365", "result: 93,79,38,160", "multiply", "GL_MULTIPLY_KHR", "VK_BLEND_OP_MULTIPLY_EXT",
		},
		"mode.normal+straight -src 255,0,0,128 -dst 0,0,255,128": {"preset: none", "straight source S, straight target D", "result: 170,0,85,192", "dstPremultiplied = VK_FALSE"},
		"mode.Screen": {"preset: Screen"},
		"mode.Minus+straightsrc:r -src 255,0,0,51 -dst 102,0,0,255": {"r: s = 0.200, d = 0.400 -> 0.200", "g: not written"},
		"mode.Divide": {"Vulkan:\n  // no such mode"},
		"mode(s/d) -format r32f -src 0.25 -dst 0.5": {"f = 0.500 -> 0.5", "No API has a name"},
	} {
		got := succeed(t, "explain "+line).stdout
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("explain %s lacks %q:\n%s", line, want, got)
			}
		}
	}
}

func TestGeneratedIntegerFormulasPassTheirTests(t *testing.T) {
	m := scratch.New(t, "example.com/console")
	succeed(t, "-o "+m.Dir+" -pkg console -format Console=r5g5b5a1 -source same,rgba8 -variants row,fillmasked -shapes row,rect Fade=int((s*k0+d*c)>>0x9):rgb Idle=int(d)")
	code := read(t, m.Dir+"/fade_blend.go")
	for _, want := range []string{"'Fade=int((s*k0 + d*c)>>9):rgb'", "func FadeConsoleFillMasked(dst []uint16, color [1]uint16, k [4]uint8, coverage []byte) {", "func IdleConsole(dst, src []uint16) {"} {
		if !strings.Contains(code, want) {
			t.Errorf("the package lacks %s", want)
		}
	}
	if out := m.Go(t, "test", "-v"); !strings.Contains(out, "--- PASS: TestBlendgen_fade") {
		t.Errorf("the generated test did not run:\n%s", out)
	}
}

func TestBadIntegerFormulas(t *testing.T) {
	enter(t, nil)
	for line, want := range map[string]string{
		"A=int(s*x)":                     `A: formula, column 3: unknown name "x"`,
		"A=int(s/d":                      "between parentheses, as in int(s*d)",
		"A=int(s)+straight":              "only a write mask after it",
		"A=int(s*d) -format rgba16":      "can be 0 to 4294836225, which overflows",
		"A=int(s) -source float":         "A: R32G32B32A32_FLOAT has no codes",
		"explain int(s) -format r16f":    "R16_FLOAT has no codes",
		"preview int(s) -format r8snorm": "R8_SNORM has no codes",
	} {
		fail(t, line, exitFailure, want)
	}
	for line, want := range map[string]string{
		"int(rgb=s)": "needs a name",
		"explain int(k0) -src 1,2,3,4 -dst 1,2,3,4": "give them with -k",
		"preview int(k0)":              "give them with -k",
		"preview int(k0) -k 1,2,3,4,5": "up to four numbers",
		"preview Plus -format r8":      "only for an int(...) formula",
	} {
		fail(t, line, exitUsage, want)
	}
	if got := succeed(t, "explain int(rgb=s;alpha=sa)").stderr; !strings.Contains(got, "nothing reads alpha") {
		t.Errorf("no warning of a name that was meant as a channel: %q", got)
	}
}

func TestExplainIntegerFormula(t *testing.T) {
	const want = `Example, Console=r5g5b5a1:
  S  = 13,0,0,1
  D  = 30,5,6,0
  r: 33 -> stored as 31
    sa is 1
    sa == 1 is true
    d is 30
    s is 13
    k0 is 2
    s*k0 is 26
    w is 26
    w>>3 is 3
    d + w>>3 is 33
    when(sa == 1, d + w>>3, s) is 33
  g: not written -> 5
`
	got := succeed(t, "explain -format Console=r5g5b5a1 int(w=s*k0;r=when(sa==1,d+(w>>3),s)) -src 13,0,0,1 -dst 30,5,6,0 -k 2").stdout
	for line := range strings.Lines(want + "  r: within 0 to 1019\n  result: 31,5,6,0\n") {
		if !strings.Contains(got, line) {
			t.Errorf("explain lacks %q:\n%s", line, got)
		}
	}
}
