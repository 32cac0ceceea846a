package kernels

import (
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/spec"
)

// implementations lists the back ends that this CPU runs, and goes back to the
// best when the test ends. A Blender belongs to the back end it was made under.
func implementations(t testing.TB) []crosscheck.Implementation {
	use := func(isa int) func() { return func() { dispatch.ISA = isa } }
	t.Cleanup(use(dispatch.ISA))
	var list []crosscheck.Implementation
	for isa, name := range dispatch.Names {
		if dispatch.Runs(isa) {
			list = append(list, crosscheck.Implementation{Name: name, Use: use(isa)})
		}
	}
	return list
}

// onEachISA runs a subtest on each back end.
func onEachISA(t *testing.T, test func(t *testing.T)) {
	for _, impl := range implementations(t) {
		impl.Use()
		t.Run(impl.Name, test)
	}
}

func mustNew(t testing.TB, s spec.RenderTargetBlendDesc, target, source spec.Format) *Blender {
	t.Helper()
	b, err := New(s, target, From(source))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func mustParse(t testing.TB, text string) spec.RenderTargetBlendDesc {
	t.Helper()
	s, err := spec.ParseState(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// inputs returns r in the form v.
func inputs(r crosscheck.Rows, v abi.Variant) Inputs {
	in := Inputs{Src: r.Src, Src1: r.Src1, Solid: v.Source() == abi.Uniform}
	switch v.Coverage() {
	case abi.Rows:
		in.Coverage = Mask(r.Coverage)
	case abi.Uniform:
		in.Coverage = Opacity(r.Coverage[0])
	}
	return in
}

// atRunTime returns a kernel that makes its Blender at each call.
func atRunTime(t testing.TB, s spec.RenderTargetBlendDesc, target, source spec.Format, v abi.Variant) crosscheck.Kernel {
	return crosscheck.Kernel{State: s, Target: target, Source: source, Variant: v, Blend: func(r crosscheck.Rows) {
		b := mustNew(t, s, target, source).WithFactor(r.Factor)
		if v == 0 && !s.UsesSrc1() {
			b.Blend(r.Dst, r.Src)
		} else {
			b.BlendInputs(r.Dst, inputs(r, v))
		}
	}}
}

// rounds returns how many cases a random test tries: full with BLENDGEN_FULL=2,
// a tenth of quick with -short, which suits emulators, and else quick.
func rounds(quick, full int) int {
	switch {
	case testing.Short():
		return quick / 10
	case crosscheck.Exhaustive():
		return full
	}
	return quick
}
