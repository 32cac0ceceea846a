package main

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestStatesLeftOutAreListed(t *testing.T) {
	const desc = "{ CD3D11_BLEND_DESC d(D3D11_DEFAULT); d.RenderTarget[0].RenderTargetWriteMask = "
	enter(t, map[string]string{
		"keys.json": `{"a": {"BlendEnable": true},` + "\n" + `"b": {"BlendEnable": true, "SrcBlnd": 1},` + "\n" + `"c": {"BlendEnabel": true}}`,
		"three.cpp": "void f() " + desc + "1; }\nvoid g() " + desc + "mask; }\nvoid h() " + desc + "3; }",
	})
	for arg, want := range map[string]string{
		"keys.json":    "A -B@keys.json:2 -C@keys.json:3",
		"Ui=keys.json": "UiA -UiB@keys.json:2 -UiC@keys.json:3",
		"three.cpp":    "D D3 -D2@three.cpp:2",
	} {
		set, err := readOperands([]string{arg}, nil, console{stderr: io.Discard})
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
