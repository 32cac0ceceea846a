package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestStatesLeftOutAreListed(t *testing.T) {
	const desc = "{ CD3D11_BLEND_DESC d(D3D11_DEFAULT); d.RenderTarget[0].RenderTargetWriteMask = "
	enter(t, map[string]string{
		"keys.json": `{"a": {"BlendEnable": true},` + "\n" + `"b": {"BlendEnable": true, "SrcBlnd": 1},` + "\n" + `"c": {"BlendEnabel": true}}`,
		"list.json": `{"all": [{"name": "a", "BlendEnable": true}, {"lable": "b", "BlendEnable": true}, {"name": "c", "RenderTargt": [{"BlendEnable": true}]}]}`,
		"three.cpp": "void f() " + desc + "1; }\nvoid g() " + desc + "mask; }\nvoid h() " + desc + "3; }",
	})
	for arg, want := range map[string]string{
		"keys.json":    "A -B@keys.json:2 -C@keys.json:3",
		"Ui=keys.json": "UiA -UiB@keys.json:2 -UiC@keys.json:3",
		"list.json":    "A -B@list.json:1 -C@list.json:1",
		"three.cpp":    "D D3 -D2@three.cpp:2",
	} {
		set, err := readOperands([]string{arg}, reading{}, console{stderr: io.Discard})
		var got []string
		for _, s := range set.expand() {
			got = append(got, s.name())
		}
		for _, s := range set.leftOut {
			position, _, _ := strings.Cut(s.cause, ": ")
			got = append(got, "-"+s.name+"@"+position)
		}
		if diff := cmp.Diff(strings.Fields(want), got); diff != "" {
			t.Errorf("%s: error %v; (-want +got):\n%s", arg, err, diff)
		}
	}
}

func TestTrustFlag(t *testing.T) {
	enter(t, map[string]string{"in/s.cpp": "void f() { CD3D11_BLEND_DESC hud(D3D11_DEFAULT);\nLog(hud);\n#include \"gen/ps.h\"\nCreateBlendState(&hud); }"})
	for _, test := range []struct {
		args   string
		status int
		want   string
	}{
		{"explain in/s.cpp", exitFailure, "add -trust Log,ps.h "},
		{"explain in/s.cpp -trust Log", 0, "add -trust ps.h "},
		{"explain in/s.cpp -trust Log,ps.h", 0, "name: Hud"},
		{"explain in/s.cpp -trust ui::Log -trust gen/ps.h", 0, "name: Hud"},
		{"preview in/s.cpp -trust Log,ps.h", 0, ""},
		{"-trust Log,ps.h -isa go -pkg p -o out in/s.cpp", 0, ""},
		{"preview in/s.cpp -trust Log,ps.h", 0, ""},
		{"-trust Log,ps.h -isa go -pkg p -o out -check in/s.cpp", 0, ""},
		{"explain in/s.cpp -trust Log()", exitUsage, `-trust: "Log()" is not the name of`},
		{"explain in/s.cpp -trust *", exitUsage, "is not the name of"},
		{"explain in/s.cpp -trust=", exitUsage, "is not the name of"},
		{"explain in/s.cpp -trust Log,,ps.h", exitUsage, "is not the name of"},
		{"explain in/s.cpp -trust gen/", exitUsage, "is not the name of"},
		{"explain -trust -format in/s.cpp", exitUsage, "is not the name of"},
	} {
		var out strings.Builder
		if status := run(strings.Fields(test.args), &out, &out); status != test.status || !strings.Contains(out.String(), test.want) {
			t.Errorf("%s: status %d and %q, want %d and %q", test.args, status, out.String(), test.status, test.want)
		}
	}
	if code, err := os.ReadFile("out/hud_blend.go"); err != nil || !strings.Contains(string(code), "func HudRGBA8(") {
		t.Errorf("no kernel HudRGBA8 is written: %v", err)
	}
}

func TestFileMessages(t *testing.T) {
	enter(t, map[string]string{
		"many.fx":   strings.Repeat("BlendState b {};", 20_001),
		"depth.cpp": "D3D11_BLEND_DESC leaf = {TRUE};",
		"s.go":      "package p\nvar glow = ebiten.Blend{BlendFactorDestinationRGB: ebiten.BlendFactorOne}",
	})
	for file, want := range map[string]string{
		"many.fx":   "many.fx has 20,001 states, over the limit of 20,000 in one run: split the file",
		"depth.cpp": "-merger",
		"s.go":      "Glow=ONE,ONE,ADD/",
	} {
		var messages strings.Builder
		if run([]string{"explain", file}, io.Discard, &messages); strings.Count(messages.String(), "\n") != 1 || !strings.Contains(messages.String(), want) {
			t.Errorf("%s gave %q, want one message with %q", file, messages.String(), want)
		}
	}
}

func TestTrustNamesTheCallee(t *testing.T) {
	for call, name := range map[string]string{"Log<int, char>(d)": "Log", "Log<Pair<a, b> >(d)": "Log", "table[i + 1](d)": "table", "p->hooks[0](d)": "hooks", "(*hook)(d)": "hook"} {
		enter(t, map[string]string{"s.cpp": "void f() { CD3D11_BLEND_DESC d(D3D11_DEFAULT); " + call + "; gpu->CreateBlendState(&d, &made); }"})
		fail(t, "explain s.cpp", exitFailure, "add -trust "+name+" ")
		succeed(t, "explain s.cpp -trust "+name)
	}
}
