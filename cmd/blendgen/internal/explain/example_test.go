package explain

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func TestExample(t *testing.T) {
	for _, tt := range []struct {
		state          string
		target, source spec.Format
		src, dst       string
		want           []string // lines of the output
	}{
		{"imgui", spec.BGRA8, spec.BGRA8, "255,0,0,128", "0,0,255,255",
			[]string{"r: 1.000 * 0.502 + 0.000 * (1 - 0.502) -> 0.502, stored as 128", "result: 128,0,127,255"}},
		{"imgui", spec.RGBA8SRGB, spec.RGBA8SRGB, "255,255,255,128", "0,0,0,255", []string{"result: 188,188,188,255"}},
		{"Plus:r", spec.RGBA8, spec.RGBA32F, "2,0,0,0", "0,9,0,0",
			[]string{"r: 1.000 + 0.000 -> 1.000, stored as 255", "g: not written -> 0.035, stored as 9"}},
		{"Plus", spec.RG32F, spec.RG32F, "0,0.5", "0,Inf", []string{"r: 0 + 0 -> 0", "result: 0,+Inf"}},
		{"Subtract", spec.R8Snorm, spec.R8Snorm, "-27", "100", []string{"result: -127"}},
		{"CrossFade", spec.A8, spec.A8, "200", "100", []string{"K  = 0.25,0.25,0.25,0.25", "result: 125"}},
		{"logic.XOR", spec.R16Uint, spec.R16Uint, "0xff00", "257", []string{"r: 65280 ^ 257 -> 65025"}},
	} {
		src, srcErr := ParsePixel(tt.source, tt.src)
		dst, dstErr := ParsePixel(tt.target, tt.dst)
		if srcErr != nil || dstErr != nil {
			t.Fatal(srcErr, dstErr)
		}
		b := reference.Blender{State: parse(t, tt.state), Target: tt.target, Source: tt.source, Factor: [4]float32{0.25, 0.25, 0.25, 0.25}}
		got := Example(b, Pixels{Src: src, Dst: dst})
		for _, want := range tt.want {
			if !strings.Contains(got, "  "+want+"\n") {
				t.Errorf("%s on %v lacks %q:\n%s", tt.state, tt.target, want, got)
			}
		}
	}
}

func TestParsePixel(t *testing.T) {
	for _, tt := range []struct {
		format spec.Format
		text   string
		want   reference.Codes
		err    string
	}{
		{spec.RGBA8, "1, 0, 010, 0x80", reference.Codes{1, 0, 10, 128}, ""},
		{spec.RGBA8, "1,0,0,0.5", reference.Codes{255, 0, 0, 128}, ""},
		{spec.B5G6R5, "31,63,1", reference.Codes{31, 63, 1}, ""},
		{spec.R8Snorm, "-128", reference.Codes{0x80}, ""},
		{spec.R16F, "1", reference.Codes{0x3c00}, ""},
		{spec.B5G6R5, "1,2,3,4", reference.Codes{}, "one value for each of rgb"},
		{spec.RGBA8, "256,0,0,0", reference.Codes{}, "from 0 to 255"},
		{spec.RGBA8, "255,0,0,0.5", reference.Codes{}, "255 is out of range"},
		{spec.R8Uint, "0.5", reference.Codes{}, "whole number"},
		{spec.R32F, "red", reference.Codes{}, "not a float32"},
	} {
		got, err := ParsePixel(tt.format, tt.text)
		if (err != nil) != (tt.err != "") || err != nil && !strings.Contains(err.Error(), tt.err) {
			t.Errorf("%q as %v: error %v, want %q", tt.text, tt.format, err, tt.err)
		}
		if diff := cmp.Diff(tt.want, got); diff != "" {
			t.Errorf("%q as %v (-want +got):\n%s", tt.text, tt.format, diff)
		}
	}
}
