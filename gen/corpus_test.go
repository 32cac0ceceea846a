package gen_test

import (
	"fmt"
	"path"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/isa"
	"github.com/blendgen/blendgen/internal/scratch"
	"github.com/blendgen/blendgen/spec"
)

func kernel(s spec.RenderTargetBlendDesc, target, source spec.Format, v abi.Variant) lower.Kernel {
	return lower.Kernel{Blend: lower.State{Desc: s}, Prototype: abi.Prototype{Target: target, Source: source, Variant: v}}
}

// equationCorpus has every colour and alpha equation, alone and paired, then
// random states and logic ops, on 32-bit pixels. It keeps one kernel in every.
func equationCorpus(every int) []lower.Kernel {
	var states []spec.RenderTargetBlendDesc
	alphas := spec.AlphaEquations()
	for i, color := range spec.ColorEquations() {
		states = append(states, spec.NewState(color, color), spec.NewState(color, alphas[i%len(alphas)]))
	}
	for _, op := range spec.LogicOps() {
		states = append(states, spec.NewLogicState(op))
	}
	rng := crosscheck.Rand(1)
	for i := range 640 {
		s := crosscheck.State(rng, []spec.Format{spec.RGBA8Uint, spec.RGBA8}[min(i%9, 1)])
		s.RenderTargetWriteMask = spec.ColorWriteEnable(i % 16)
		states = append(states, s)
	}

	var list []lower.Kernel
	for i := 0; i < len(states); i += every {
		format := crosscheck.Pick(rng, []spec.Format{spec.RGBA8, spec.BGRA8})
		if states[i].LogicOpEnable {
			format = spec.RGBA8Uint
		}
		list = append(list, kernel(states[i], format, format, abi.Row))
	}
	return list
}

// formatCorpus has random states with each format as the target and as the
// source. With all set it has each in every variant, and every pair of formats.
func formatCorpus(all bool) []lower.Kernel {
	var list []lower.Kernel
	rng := crosscheck.Rand(2)
	add := func(target, source spec.Format, v abi.Variant) {
		list = append(list, kernel(crosscheck.State(rng, target), target, source, v))
	}
	anyVariant := func() abi.Variant { return abi.Variant(rng.IntN(int(abi.Variants))) }
	for i, f := range spec.Formats() {
		for v := range abi.Variants {
			if all || (int(v)+i)%3 == 0 {
				add(f, f, v)
				add(f, crosscheck.Source(rng, f), v)
				add(crosscheck.Source(rng, f), f, v)
			}
		}
		for _, source := range spec.Formats() {
			if spec.IntegerArithmetic(f, source) && (all || rng.IntN(2) == 0) || all && f.Blendable() && source.Blendable() {
				add(f, source, anyVariant())
			}
		}
		// Presets have the shortcuts and folds that random states seldom meet.
		for _, preset := range spec.Presets() {
			if preset.State.ValidateFormats(f, f) == nil && f.Blendable() && (all && rng.IntN(3) == 0 || rng.IntN(24) == 0) {
				list = append(list, kernel(preset.State, f, f, anyVariant()))
			}
		}
	}
	// Between these formats x86 leaves the channels interleaved.
	floats := []spec.Format{spec.RGBA16F, spec.RGBA32F}
	for i := range map[bool]int{false: 24, true: 240}[all] {
		s := crosscheck.State(rng, spec.RGBA16F)
		s.RenderTargetWriteMask = spec.ColorWriteEnableAll
		list = append(list, kernel(s, floats[i%2], floats[i/2%2], abi.VariantOf(i%3 == 0, abi.Absent)))
	}
	// The widest state there is, to make the allocator spill.
	widest := spec.NewState(
		spec.Equation{Src: spec.BlendSrcAlphaSat, Dest: spec.BlendInvSrc1Color, Op: spec.BlendOpSubtract},
		spec.Equation{Src: spec.BlendInvBlendFactor, Dest: spec.BlendSrc1Alpha, Op: spec.BlendOpAdd})
	for _, f := range []spec.Format{spec.RGBA32F, spec.RGBA16F, spec.RGBA16Snorm, spec.BGRA8SRGB, spec.BGR5A1} {
		for _, v := range []abi.Variant{abi.Masked, abi.FillFaded} {
			list = append(list, kernel(widest, f, f, v))
		}
	}
	return list
}

// modeCorpus has each mode, and a random formula beside it, in random alpha forms
// and shapes. Half of the formulas are on premultiplied RGBA8, for their 16-bit form.
func modeCorpus(t *testing.T, rounds int) (list []lower.Kernel) {
	rng := crosscheck.Rand(3)
	for i, m := range slices.Repeat(spec.Modes(), rounds) {
		mode := algebra.Blend{Composite: crosscheck.Composite(rng, m)}
		c, in, wild := spec.Composite{}, abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8}, i%2 == 0
		if wild {
			c = crosscheck.Composite(rng, 0)
			in = crosscheck.ModePrototype(rng, c)
		}
		own, err := algebra.WithFormula(c, crosscheck.Formula(rng, 3, wild))
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, lower.Kernel{Blend: lower.Mode{Blend: mode}, Prototype: crosscheck.ModePrototype(rng, mode.Composite)}, lower.Kernel{Blend: lower.Mode{Blend: own}, Prototype: in})
	}
	return list
}

// writeCorpus generates kernels into a folder of m, beside these files of testdata.
func writeCorpus(t *testing.T, m scratch.Module, dir string, kernels []lower.Kernel, tests ...string) {
	t.Helper()
	pkg := emit.NewPackage("corpus", "corpus", isa.All())
	group := pkg.Group("corpus_blend")
	for i, k := range kernels {
		if _, err := group.Kernel(fmt.Sprint("K", i, k.Suffix()), k); err != nil {
			t.Fatalf("%+v: %v", k, err)
		}
	}
	writePackage(t, m, dir, pkg, append(tests, "harness_test.go")...)
}

func writePackage(t *testing.T, m scratch.Module, dir string, pkg *emit.Package, tests ...string) {
	t.Helper()
	files, err := pkg.Files()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		m.Write(t, path.Join(dir, f.Name), string(f.Data))
	}
	for _, name := range tests {
		m.Write(t, path.Join(dir, name), scratch.Read(t, path.Join("testdata", name)))
	}
}
