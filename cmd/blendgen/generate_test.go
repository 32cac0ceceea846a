package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/scratch"
)

func TestGenerateKernels(t *testing.T) {
	for _, tt := range []struct {
		line, file string
		want       []string
	}{
		{"-format rgba8,bgra8 Glow=SRC_ALPHA,ONE UI=imgui", "glow_blend.go", []string{"GlowBGRA8", "GlowRGBA8", "UIBGRA8", "UIRGBA8"}},
		{"A=Plus --format=rgba8 -format RGBA8 -prefix Mine", "mine_blend.go", []string{"ARGBA8"}},
		{"generate A=Plus -source same,float", "a_blend.go", []string{"ARGBA8", "ARGBA8FromRGBA32F"}},
		{"A=Plus -variants masked,fill -o sub/dir", "sub/dir/a_blend.go", []string{"ARGBA8Fill", "ARGBA8Masked"}},
		{"A=Plus -shapes rect -variants fill", "a_blend.go", []string{"ARGBA8FillRect"}},
		{"A=Plus M=mode.hue -shapes all -lookup Find", "a_blend.go", []string{"ARGBA8", "ARGBA8Rect", "MRGBA8", "MRGBA8Rect", "FindRGBA8", "FindRGBA8Rect"}},
		{"All=ONE,ONE,*", "all_blend.go", []string{"AllAddRGBA8", "AllMaxRGBA8", "AllMinRGBA8", "AllRevSubtractRGBA8", "AllSubtractRGBA8"}},
		{"states/oit.json states/g*.json", "oit_blend.go", []string{"GlowRGBA8", "OitRT0RGBA8", "OitRT1RGBA8"}},
		{"Lit=unnamed.json", "lit_blend.go", []string{"LitRGBA8"}},
	} {
		enter(t, stateFiles)
		if got := succeed(t, tt.line+" -isa go"); got != (outcome{}) {
			t.Errorf("%s: not silent: %+v", tt.line, got)
		}
		if diff := cmp.Diff(tt.want, captures(`^func ([^_]\w*)\(`, read(t, tt.file))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.line, diff)
		}
	}
}

func TestLinesKeepTheirOwnLookupsAndWriters(t *testing.T) {
	enter(t, nil)
	succeed(t, "-isa go -source float -lookup Find -writer Put A=Plus")
	succeed(t, "-isa go -source float -lookup Seek -writer Put -format bgra8 B=Plus")
	fail(t, "-isa go -lookup Find -format r8 C=Plus", exitFailure, "FindState")
	fail(t, "-isa go -source float -writer Put C=Plus", exitFailure, "PutRGBA8")
	fail(t, "-lookup C=Plus D=Plus", exitUsage, `-lookup: "C=Plus" is no name`)
	fail(t, "-writer X -writer Y D=Plus", exitUsage, "not both X and Y")
	fail(t, "-shapes rct D=Plus", exitUsage, "rect")
}

func TestGeneratePackage(t *testing.T) {
	for _, tt := range []struct{ env, dir, want string }{
		{"main", ".", "main"},
		{"main", "new", "new"},
		{"app_test", "new", "app"},
		{"app", "lib", "library"},
	} {
		enter(t, map[string]string{"lib/lib.go": "package library\n"})
		t.Setenv("GOPACKAGE", tt.env)
		succeed(t, "A=Plus -isa go -o "+tt.dir)
		if diff := cmp.Diff([]string{tt.want}, captures(`^package (\w+)`, read(t, tt.dir+"/a_blend.go"))); diff != "" {
			t.Errorf("GOPACKAGE=%s -o %s (-want +got):\n%s", tt.env, tt.dir, diff)
		}
	}
}

func TestRegenerate(t *testing.T) {
	enter(t, nil)
	fail(t, "A=Plus -check -o sub", exitFailure, "a_blend.go")
	fail(t, "A=Plus A=Min -o sub", exitFailure, "A")
	fail(t, "A=logic.XOR -o sub", exitFailure, "R8G8B8A8_UINT")
	fail(t, "A=Plus -prefix ../up -o sub", exitFailure, "prefix")
	if left := glob(t, "*"); left != nil {
		t.Fatalf("failed runs left %v", left)
	}

	// Two lines share the package, and the second cannot take the first's kernels.
	succeed(t, "A=Plus B=Min -isa all")
	first := glob(t, "a_*")
	succeed(t, "C=Screen -isa go")
	succeed(t, "A=Plus B=Min -check")
	fail(t, "C=Screen B=Min", exitFailure, "a_blend.go, generated with another prefix, already declares BRGBA8")
	fail(t, "A=Plus -check", exitFailure, "stale files: a_blend.go")
	if diff := cmp.Diff(first, glob(t, "a_*")); diff != "" {
		t.Errorf("files of the first line (-want +got):\n%s", diff)
	}

	said := succeed(t, "A=Plus:none -isa go").stderr
	for _, want := range []string{"warning: A: the write mask is 0", "a_blend_amd64.s", "removed kernels BRGBA8;", "-prefix"} {
		if !strings.Contains(said, want) {
			t.Errorf("the messages lack %q:\n%s", want, said)
		}
	}
	if left := glob(t, "*_a*64.*"); left != nil {
		t.Errorf("-isa go left %v", left)
	}
	succeed(t, "C=Screen -isa go -check")
}

func TestManyRemovedKernelsAreCounted(t *testing.T) {
	enter(t, nil)
	succeed(t, "A=*,ONE,* -isa go")
	if said := succeed(t, "A=Plus -isa go").stderr; !strings.Contains(said, " and 75 more;") {
		t.Errorf("got %q", said)
	}
}

func TestGenerateBesideCgo(t *testing.T) {
	enter(t, map[string]string{"c.go": "package p\n\nimport \"C\"\n"})
	fail(t, "A=Plus", exitFailure, "c.go uses cgo")
	succeed(t, "A=Plus -isa go")
	succeed(t, "A=Plus -o blend")
}

func TestManyKernelsGetAWarning(t *testing.T) {
	enter(t, stateFiles)
	got := succeed(t, "-isa go -format r8,a8 All=*,*,*")
	if want := "up to 3,610 kernels will take go build about"; !strings.Contains(got.stderr, want) {
		t.Errorf("got %q, want a warning with %q", got.stderr, want)
	}
}

const misspeltJSON = `{"RenderTarget": [{"BlendEnable": true, "SrcBlnd": "ONE"}]}`

func namedStates(name1, state1, name2, state2 string) string {
	return fmt.Sprintf("{%q: %s,\n%q: %s}", name1, state1, name2, state2)
}

func TestNoKernelGoesWithAnUnreadableState(t *testing.T) {
	for _, tt := range []struct{ args, after, lost string }{
		{"s.json", namedStates("A", plusJSON, "A2", misspeltJSON), "A2RGBA8"},
		{"s.json", namedStates("A", misspeltJSON, "A2", plusJSON), "ARGBA8"}, // which also changes the prefix
		{"Lit=s.json -prefix a", namedStates("A", plusJSON, "A2", misspeltJSON), "LitA2RGBA8"},
		{"s.json", namedStates("A", plusJSON, "B", misspeltJSON), ""}, // A2 is deleted, and B never was a kernel
	} {
		enter(t, map[string]string{"s.json": namedStates("A", plusJSON, "A2", plusJSON)})
		succeed(t, tt.args+" -isa go")
		scratch.Module{Dir: "."}.Write(t, "s.json", tt.after)
		files, got := snapshot(t), blendgen(tt.args+" -isa go")
		if tt.lost == "" {
			if got.code != exitOK || !strings.Contains(got.stderr, "removed kernels A2RGBA8") {
				t.Errorf("%s: %+v", tt.after, got)
			}
			continue
		}
		if got.code != exitFailure || !strings.Contains(got.stderr, " "+tt.lost+" would be lost with a state that cannot be read (if it is meant to go, delete a_blend*") {
			t.Errorf("%s: %+v, want a failure that names %s", tt.after, got, tt.lost)
		}
		wantFiles(t, files)
	}

	// A state that was never read does not keep its namesakes from losing a format.
	enter(t, map[string]string{"s.json": namedStates("A", misspeltJSON, "A2", plusJSON)})
	succeed(t, "s.json -isa go -format rgba8,r8")
	succeed(t, "s.json -isa go")
}

func TestAnotherStateUnderOneNameIsReported(t *testing.T) {
	function := func(name, factor string) string {
		return "void " + name + "() { D3D11_BLEND_DESC desc = {}; desc.RenderTarget[0] = {TRUE, " + factor + ", 2, 1, 2, 2, 1, 15}; }\n"
	}
	enter(t, map[string]string{"s.cpp": function("a", "2")})
	succeed(t, "s.cpp -isa go -o p")
	scratch.Module{Dir: "."}.Write(t, "s.cpp", function("b", "5")+function("a", "2"))
	const want = "blendgen: these kernels keep their names but have other states: DescRGBA8 (was ONE,ONE,ADD/ONE,ONE,ADD:rgba, now SRC_ALPHA,ONE,ADD/ONE,ONE,ADD:rgba)\n"
	if got := succeed(t, "s.cpp -isa go -o p").stderr; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := succeed(t, "s.cpp -isa go -o p -variants row,fill").stderr; got != "" {
		t.Errorf("with the same states: %q", got)
	}

	succeed(t, "-isa go -o m -merger M -desc Leaf=off")
	if got := succeed(t, "-isa go -o m -merger M -desc Leaf=off;alpha-to-coverage").stderr; !strings.Contains(got, "LeafDesc (was off:rgba, now off:rgba;alpha-to-coverage)") {
		t.Errorf("with another desc: %q", got)
	}
}

func TestCFileInAPackageIsReported(t *testing.T) {
	const desc = "D3D11_BLEND_DESC desc = {0, 0, {{TRUE, 2, 2, 1, 2, 2, 1, 15}}};\n"
	for _, tt := range []struct {
		file, head, goFile, out string
		refused                 bool
	}{
		{"s.cpp", "", "", ".", true},
		{"s.c", "", "package p\n", "sub", true},
		{"s.cpp", "", "", "sub", false},
		{"s.h", "", "package p\n", ".", false},
		{"s.cpp", "//go:build ignore\n\n", "package p\n", ".", false},
		{"s.cpp", "", "package p\n\nimport \"C\"\n", ".", false},
		{"testdata/s.cpp", "", "package p\n", ".", false},
	} {
		files := map[string]string{tt.file: tt.head + desc}
		if tt.goFile != "" {
			files["p.go"] = tt.goFile
		}
		enter(t, files)
		if said := succeed(t, tt.file+" -isa go -o "+tt.out).stderr; strings.Contains(said, "go build will refuse "+tt.file) != tt.refused || !tt.refused && said != "" {
			t.Errorf("%+v: the run says %q", tt, said)
		}
	}
}
