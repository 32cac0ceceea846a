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

func TestADescWithUnknownSlotsIsNotGuessed(t *testing.T) {
	const sets = `d.AlphaToCoverageEnable = 0; d.IndependentBlendEnable = 1; d.RenderTarget[0].BlendEnable = 0; d.RenderTarget[0].RenderTargetWriteMask = 15; dev->CreateBlendState(&d, &s); }`
	for _, start := range []string{"void f(D3D11_BLEND_DESC& d) {", "void f() { D3D11_BLEND_DESC d = {}; Fill(&d);"} {
		enter(t, map[string]string{"d.cpp": start + sets})
		said, text := succeed(t, "-isa go -o p -prefix m -merger M d.cpp").stderr, read(t, "p/m_blend.go")
		if !strings.Contains(said, "D gets no Desc function") || strings.Contains(text, "func DDesc") || !strings.Contains(text, "func DRT0") {
			t.Errorf("%s: want a kernel, no desc and a warning; got %q", start, said)
		}
	}
}

func TestBadMergerLines(t *testing.T) {
	enter(t, nil)
	fail(t, "-merger M Flip=logic.XOR", exitFailure, "Flip: LogicOpEnable is true")
	fail(t, "-merger a.b", exitFailure, `merger name "a.b"`)
	fail(t, "-merger M -lookup M A=Plus", exitFailure, "duplicate name MState")
	fail(t, "-merger M M=Plus", exitFailure, "duplicate name MDesc")
	fail(t, "-desc D=off A=Plus", exitFailure, "only a merger takes a whole desc")
	fail(t, "-merger M -desc D=off;ONE,TWO", exitUsage, "target 1: ")
	fail(t, "-merger M -desc D=alpha-to-coverage", exitUsage, "the desc has no state")
	fail(t, "-merger M -desc D=off"+strings.Repeat(";off", 8), exitUsage, "only 8 slots")
	fail(t, "-merger M -desc D=off;SubpixelText", exitFailure, "D: target 1: DestBlend reads the second source")
}
