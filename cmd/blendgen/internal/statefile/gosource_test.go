package statefile

import (
	"strings"
	"testing"
)

func TestGoRefusal(t *testing.T) {
	const additive = "Color: wgpu.BlendComponent{SrcFactor: wgpu.BlendFactorSrcAlpha, DstFactor: wgpu.BlendFactorOne}"
	for _, test := range []struct{ code, want string }{
		{
			"var glow = ebiten.Blend{BlendFactorSourceRGB: ebiten.BlendFactorSourceAlpha, BlendFactorDestinationRGB: ebiten.BlendFactorOne}",
			"text: Glow=SRC_ALPHA,ONE,ADD/ONE,INV_SRC_ALPHA,ADD:rgba for line 2",
		},
		{
			"func f() { op.Blend = e.Blend{BlendFactorDestinationRGB: e.BlendFactorDefault, BlendOperationAlpha: e.BlendOperationSubtract} }",
			"text: Name=ONE,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,SUBTRACT:rgba for line 2",
		},
		{"func f() { op.Blend = ebiten.BlendLighter }", "text: Name=ONE,ONE,ADD/ONE,ONE,ADD:rgba for line 2"},
		{"var add = &wgpu.BlendState{" + additive + "}", "text: Add=SRC_ALPHA,ONE,ADD/ONE,ZERO,ADD:rgba for line 2"},
		{
			"var t = wgpu.ColorTargetState{Blend: &wgpu.BlendState{" + additive + "}, WriteMask: wgpu.ColorWriteMaskRed | wgpu.ColorWriteMaskAlpha}",
			"text: Name=SRC_ALPHA,ONE,ADD/ONE,ZERO,ADD:ra for line 2",
		},
		{"var b = ebiten.Blend{BlendFactorSourceRGB: one}", "line 2, which has a variable"},
		{"var b = wgpu.BlendState{" + additive + ", Alpha: other}", "line 2, which has a variable"},
		{"var b = Style{Color: red}", "text: Name=SRC,DEST"},
		{"// ebiten.BlendLighter", "text: Name=SRC,DEST"},
	} {
		got := goRefusal("s.go", "\ufeffpackage p\r\n"+test.code).Error()
		if !strings.HasPrefix(got, "s.go: Go source is not read") || !strings.Contains(got, test.want) || strings.Contains(got, ";") {
			t.Errorf("%s\ngave %q, want %q", test.code, got, test.want)
		}
	}
}
