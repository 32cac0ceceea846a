package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const leavesEffect = `BlendState Leaves {
	AlphaToCoverageEnable = TRUE;
	BlendEnable[0] = TRUE; SrcBlend[0] = ONE; DestBlend[0] = ONE;
	RenderTargetWriteMask[1] = 1;
};`

func TestMergerLines(t *testing.T) {
	for _, tt := range []struct {
		line, file string
		want       []string
	}{
		{"-merger Stage", "stage_blend.go", []string{"StageBytes", "StageUints"}},
		{"-merger M -format rgba8,r8uint UI=imgui Flip=logic.XOR", "ui_blend.go", []string{"FlipR8Uint", "UIRGBA8FromRGBA32F", "FlipDesc", "UIDesc", "MBytes", "MUints"}},
		{"-merger M leaves.fx", "leaves_blend.go", []string{"LeavesRT0RGBA8FromRGBA32F", "LeavesRT1RGBA8FromRGBA32F", "LeavesDesc", "MBytes", "MUints"}},
	} {
		enter(t, map[string]string{"leaves.fx": leavesEffect})
		if got := succeed(t, tt.line+" -isa go"); got != (outcome{}) {
			t.Errorf("%s: not silent: %+v", tt.line, got)
		}
		text := read(t, tt.file)
		if diff := cmp.Diff(tt.want, captures(`^func ([^_(]\w*)[(\[]`, text)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.line, diff)
		}

		// The recorded command makes the same file, without the state file.
		recorded := strings.NewReplacer("'", "", "\\", "").Replace(strings.Join(captures(`^//\t+(?:blendgen )?((?:-|').*)`, text), " "))
		if err := os.Remove("leaves.fx"); err != nil {
			t.Fatal(err)
		}
		succeed(t, recorded+" -check")
	}
}

func TestAFileGivesItsDescWhole(t *testing.T) {
	const oneSlot = "void f() { %s; d.IndependentBlendEnable = 1; d.RenderTarget[1].RenderTargetWriteMask = 1; use(d); }"
	copies := strings.Repeat(";off:rgba", 6)
	for _, tt := range []struct{ file, text, want string }{
		{"d.fx", leavesEffect, "Leaves=ONE,ONE,ADD/ONE,ZERO,ADD:rgba;off:r" + copies + ";alpha-to-coverage"},
		{"d.cpp", fmt.Sprintf(oneSlot, "CD3DX12_BLEND_DESC d(D3D12_DEFAULT)"), "D=off:rgba;off:r" + copies},
		{"d.cpp", fmt.Sprintf(oneSlot, "D3D12_BLEND_DESC d = {}"), "D=off:none;off:r"},
	} {
		enter(t, map[string]string{tt.file: tt.text})
		succeed(t, "-isa go -o p -prefix m -merger M "+tt.file)
		if diff := cmp.Diff([]string{tt.want}, captures(`-desc '(.*)'`, read(t, "p/m_blend.go"))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.text, diff)
		}
	}
}

const twoAttachments = `void f() { VkPipelineColorBlendAttachmentState att[2] = {}; att[0].colorWriteMask = 15; att[1].colorWriteMask = 1;
	VkPipelineColorBlendStateCreateInfo cb{}; cb.attachmentCount = 2; cb.pAttachments = att; ms.alphaToCoverageEnable = %s;
	vkCreateGraphicsPipelines(gpu, nullptr, 1, &info, nullptr, &made); }`

func TestAPipelineKeepsItsAttachmentsTogether(t *testing.T) {
	enter(t, map[string]string{"v.cpp": fmt.Sprintf(twoAttachments, "VK_TRUE")})
	succeed(t, "-isa go -o p -prefix m -merger M v.cpp")
	if want := "-desc 'AttPipeline=off:rgba;off:r;alpha-to-coverage'"; !strings.Contains(read(t, "p/m_blend.go"), want) {
		t.Errorf("no %s", want)
	}
}

func TestAMergerGuessesNoPartOfADesc(t *testing.T) {
	const (
		sets = `d.AlphaToCoverageEnable = 0; d.IndependentBlendEnable = 1;
			d.RenderTarget[0].BlendEnable = 0; d.RenderTarget[0].RenderTargetWriteMask = 15; dev->CreateBlendState(&d, &s); }`
		pipeline = `{"P": {"%s": {"count": 4, "%s": true}, "fragment": {"targets": [{"format": "rgba8unorm"}]}}}`
	)
	for _, tt := range []struct{ file, text, cause string }{
		{"d.cpp", "void f(D3D11_BLEND_DESC& d) {" + sets, `target 1 of "d" is not known`},
		{"d.cpp", "void f() { D3D11_BLEND_DESC d = {}; Fill(&d);" + sets, `target 1 of "d" is not known`},
		{"d.cpp", fmt.Sprintf(twoAttachments, "o.cutout"), "-trust alphaToCoverageEnable"},
		{"d.json", fmt.Sprintf(pipeline, "multisampel", "alphaToCoverageEnabled"), "did you mean multisample?"},
		{"d.json", fmt.Sprintf(pipeline, "multisample", "alphaToCoverageEnabld"), "did you mean alphaToCoverageEnabled?"},
	} {
		enter(t, map[string]string{tt.file: tt.text})
		said := succeed(t, "-isa go -o p -prefix m -merger M "+tt.file).stderr
		if descs := captures(`^func (\w+Desc)\(`, read(t, "p/m_blend.go")); !strings.Contains(said, tt.cause) || len(descs) > 0 {
			t.Errorf("%s: got %v and %q, want no desc and %q", tt.text, descs, said, tt.cause)
		}
		succeed(t, "-isa go -o q "+tt.file) // kernels need only the targets
	}
}

func TestAMisspeltKeyAboveAStateLosesNoKernel(t *testing.T) {
	const text = `{"A": {"blend": {"color": {"srcFactor": "dst"}, "alpha": {}}}, "B": {"fragment": {"targets": [{"format": "r8unorm", "writeMask": 1}]}}}`
	for key, typo := range map[string]string{"blend": "blnd", "targets": "targts", "fragment": "fragmnt"} {
		enter(t, map[string]string{"s.json": text})
		succeed(t, "-isa go -o p -prefix s s.json")
		if err := os.WriteFile("s.json", []byte(strings.Replace(text, key, typo, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		fail(t, "-isa go -o p -prefix s s.json", exitFailure, "did you mean "+key+"?")
	}
}

func TestAMergersConstantsClash(t *testing.T) {
	enter(t, map[string]string{"own.go": "package p\n\nconst MBlendOne = 1\n"})
	fail(t, "-isa go -merger M", exitFailure, "already declares MBlendOne")
}

func TestBadMergerLines(t *testing.T) {
	enter(t, nil)
	fail(t, "-merger M Flip=logic.XOR", exitFailure, "Flip: LogicOpEnable is true")
	fail(t, "-merger M -desc Flip=logic.XOR", exitFailure, "Flip: target 0: LogicOpEnable is true")
	fail(t, "-merger M -desc A=ONE,ONE A=imgui", exitFailure, "duplicate name A")
	fail(t, "-merger M -format rgba8,rgba8uint A=int(s+d)", exitFailure, "a line of its own")
	fail(t, "-merger error", exitFailure, "Go has that name")
	fail(t, "-merger a.b", exitFailure, `merger name "a.b"`)
	fail(t, "-merger M -lookup M A=Plus", exitFailure, "duplicate name MState")
	fail(t, "-merger M M=Plus", exitFailure, "duplicate name MDesc")
	fail(t, "-desc D=off A=Plus", exitFailure, "only a merger takes a whole desc")
	fail(t, "-merger M -desc D=off;ONE,TWO", exitUsage, "target 1: ")
	fail(t, "-merger M -desc D=alpha-to-coverage", exitUsage, "the desc has no state")
	fail(t, "-merger M -desc D=off"+strings.Repeat(";off", 8), exitUsage, "only 8 slots")
	fail(t, "-merger M -desc D=off;SubpixelText", exitFailure, "D: target 1: DestBlend reads the second source")
}
