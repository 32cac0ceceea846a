package gen_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/scratch"
	"github.com/blendgen/blendgen/spec"
)

// TestMerger generates a merger, and runs its own test and those of testdata/merger_test.go.
func TestMerger(t *testing.T) {
	t.Parallel()
	formats := []spec.Format{
		spec.RGBA8, spec.BGRX8SRGB, spec.RGBA16F, spec.RGBA32F, spec.R8, spec.RGB9E5, spec.RGB10A2Uint, spec.RG16Sint, spec.RGB32Uint,
		crosscheck.Named("Panel=b5g6r5.be"), crosscheck.Named("Odd=x4g12r8"), crosscheck.Named("Wide=r8x8g8x8b8a8"),
	}
	if rng := crosscheck.Rand(4); crosscheck.Full() {
		formats = append(formats, spec.Formats()...)
		for i := range 16 {
			formats = append(formats, crosscheck.Layout(rng, i%2 == 0))
		}
	}
	leaves := spec.BlendDesc{AlphaToCoverageEnable: true, IndependentBlendEnable: true}
	leaves.RenderTarget[0], leaves.RenderTarget[2] = state(t, "", "ONE,ONE").Desc, state(t, "", "BLEND_FACTOR,INV_SRC_COLOR").Desc
	m := scratch.New(t, corpusModule)
	for name, text := range generate(t, gen.Config{
		Merger: "Stage", Prefix: "stage", Formats: formats, Descs: []gen.Desc{{Name: "Leaves", Desc: leaves}},
		States: []gen.State{state(t, "UI", "imgui"), state(t, "Flip", "logic.XOR")},
	}) {
		m.Write(t, name, text)
	}
	m.Write(t, "merger_test.go", scratch.Read(t, filepath.Join("testdata", "merger_test.go")))
	run := func(m scratch.Module, flags ...string) {
		t.Helper()
		out := m.Go(t, slices.Concat([]string{"test", "-count=1", "-v", "-vet=off", "-gcflags=-dwarf=false"}, flags, []string{"."})...)
		if !strings.Contains(out, "--- PASS: TestBlendgen_stage ") || !strings.Contains(out, "--- PASS: TestRandomFramesEqualTheReference ") {
			t.Errorf("the tests did not run:\n%s", out)
		}
	}
	if run(m); crosscheck.Full() {
		run(m.With("GOARCH=arm64"), "-exec", "qemu-aarch64", "-short")
		run(m.With("GOARCH=s390x"), "-exec", "qemu-s390x", "-short")
		run(withWasmSIMD(m), underNode(t, withWasmSIMD(m), "-short")...)
	}
}
