package gen_test

import (
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/scratch"
	"github.com/blendgen/blendgen/spec"
)

// TestEngine puts runs with rectangles, lookups and writers into one package. It builds
// that as Go 1.22, and runs their own tests and those of testdata/engine_test.go.
func TestEngine(t *testing.T) {
	t.Parallel()
	float, over := []spec.Format{spec.RGBA32F}, state(t, "Over", "SourceOver")
	files := map[string]string{
		"engine.go":      "package p\n\nvar cpu, bits, binary, math, unsafe, strconv, testing, min, max, clear, errors, isa, n, fullChecks, mostPixels int\n",
		"engine_test.go": scratch.Read(t, filepath.Join("testdata", "engine_test.go")),
	}
	for _, cfg := range []gen.Config{
		{
			States: []gen.State{over, state(t, "Idle", "off:none")}, Composites: []gen.Composite{{Name: "Square", Formula: "s*s"}},
			Variants: gen.Variants(), Shapes: gen.Shapes(), Lookup: "Find",
		},
		{
			States: []gen.State{
				state(t, "Text", "SRC1_COLOR,INV_BLEND_FACTOR"), state(t, "Least", "ONE,ONE,MIN:rgb"), state(t, "Twin", "ZERO,ZERO,MIN:rgb"),
			},
			Formats: []spec.Format{spec.B5G6R5}, Sources: float, Variants: []gen.Variant{gen.Masked}, Shapes: gen.Shapes(), Lookup: "pick",
		},
		{
			States: []gen.State{state(t, "Shade", "BLEND_FACTOR,ONE,SUBTRACT"), state(t, "Shine", "ONE,ONE")}, Sources: float, Writer: "Fragments",
			Formats: []spec.Format{spec.R8, spec.R16F, spec.RGB8, spec.RGBA32F},
		},
		{Merger: "m", Formats: []spec.Format{spec.RGB8, spec.R8Sint}},
		{Merger: "Merger", States: []gen.State{state(t, "Set", "logic.SET"), state(t, "Add", "ONE,ONE")}, Formats: []spec.Format{spec.A8, spec.R8Uint}, Lookup: "Both", Writer: "Third"},
		{States: []gen.State{over}, Prefix: "planes", Sources: []spec.Format{gen.PlanarSource}, Shapes: []gen.Shape{gen.ShapeRect}, Lookup: "Planes"},
		{States: []gen.State{state(t, "Flip", "logic.XOR"), state(t, "Keep", "off")}, Formats: []spec.Format{spec.R32Uint}, Lookup: "Logic", ISAs: []gen.ISA{gen.Go}},
		{States: []gen.State{state(t, "Flip", "logic.XOR")}, Prefix: "again", Formats: []spec.Format{spec.R32Uint}, Shapes: []gen.Shape{gen.ShapeRect}, ISAs: []gen.ISA{gen.Go}},
	} {
		maps.Copy(files, generate(t, cfg))
	}
	files["over_blend.go"] = regexp.MustCompile(`(?m)^func _over_rectangle\(.*`).ReplaceAllString(files["over_blend.go"], "$0\n\tfullChecks++")
	body := regexp.MustCompile(`(?m)^func _OverRGBA8\(.*`)
	m := scratch.New(t, "example.com/engine")
	for name, text := range files {
		text = body.ReplaceAllString(text, "$0\n\tif width*height > mostPixels {\n\t\tmostPixels = width * height\n\t}")
		m.Write(t, name, text)
	}
	m.Go(t, "test", "-vet=all", "-gcflags=-lang=go1.22", ".")
	if out := m.Go(t, "build", "-json", "-gcflags=-m", "."); !strings.Contains(out, "can inline (*FragmentsR8).Put") || !strings.Contains(out, "can inline (*Merger).Put\\n") {
		t.Error("Put is not inlined")
	}
	if crosscheck.Full() {
		m.Go(t, "test", "-race", ".")
		m.With("GOARCH=386").Go(t, "test", ".")
		m.With("GOARCH=arm64").Go(t, "test", "-exec", "qemu-aarch64", ".")
		m.With("GOARCH=s390x").Go(t, "test", "-exec", "qemu-s390x", ".")
	}
}

func TestARectangleSharesItsRowsBody(t *testing.T) {
	rows := gen.Config{States: []gen.State{state(t, "K", "imgui")}}
	both := rows
	both.Shapes = gen.Shapes()
	if name := "k_blend_amd64.s"; generate(t, rows)[name] != generate(t, both)[name] {
		t.Error("a rectangle changes the assembly")
	}
}
