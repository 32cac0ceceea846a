package emit

import (
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// inRounds returns what blends a sample as often as the tests of writers and mergers do.
func inRounds(blend func(support.Sample)) func(support.Sample) {
	return func(s support.Sample) {
		for range support.Rounds {
			blend(s)
		}
	}
}

// testWriter adds the test of a writer that runs e.
func (g *Group) testWriter(name string, e Entry) {
	g.indirect = append(g.indirect, testCase{name + "(" + e.Name + ")", e.Kernel, inRounds(referenceOf(e.Kernel)), func() []jen.Code {
		operands := e.Signature()
		dst, args := operands[0], []jen.Code{jen.Id("dst"), jen.Id("src")}
		for _, factor := range operands[2:] {
			args = append(args, g.testArgument(factor))
		}
		return []jen.Code{
			jen.Var().Id("w").Id(name),
			jen.Id("blend").Op(":=").Add(blendType(dst)).Block(jen.Id(e.Name).Call(args...)),
			g.scope.Helper("Spray").Call(g.testArgument(operands[1]), jen.Func().Params(jen.Op("stride, width, height int")).Block(
				jen.Op("w.Reset").Call(jen.Id("blend"), g.testArgument(dst), times(elements(dst), jen.Id("stride")), jen.Op("width, height"))),
				jen.Op("w.Put, w.Flush")),
		}
	}})
}

// unlisted has states that together take every table-driven way.
var unlisted = [...]string{
	"INV_DEST_COLOR,BLEND_FACTOR,REV_SUBTRACT/INV_SRC_ALPHA,DEST_ALPHA", "SRC_ALPHA_SAT,INV_SRC_COLOR,SUBTRACT:rgb",
	"SRC1_COLOR,INV_SRC1_ALPHA/ONE,ONE,MAX", "off:rgb", "logic.AND_REVERSE:ga",
}

// testMerger adds the tests of a format, which has this constant.
func (g *Group) testMerger(f spec.Format, constant string) {
	states := slices.Clone(g.states[1:])
	for _, text := range unlisted {
		s, _ := spec.ParseState(text)
		states = append(states, s)
	}
	add := func(name string, s spec.RenderTargetBlendDesc, want func(support.Sample, lower.Kernel), script string, args ...jen.Code) {
		k := lower.Kernel{Blend: lower.State{Desc: s}, Prototype: abi.Prototype{Target: f, Source: spec.RGBA32F, Variant: abi.Masked}}
		g.indirect = append(g.indirect, testCase{name + "(" + constant + ")", k, func(s support.Sample) { want(s, k) }, func() []jen.Code {
			return []jen.Code{g.scope.Helper(script).Call(append([]jen.Code{jen.Id("s"), jen.Id(constant)}, args...)...)}
		}})
	}
	for _, s := range states {
		if s.ValidateFormats(f, f) == nil {
			add(g.scope.Merger, s, merged, "Rehearse", g.scope.Helper("MergerState").Op(fieldsOf(control.StateOf(s))), jen.Lit(!f.Blendable()))
		}
	}
	if f.Blendable() {
		add("Clear and Resolve", spec.DefaultRenderTargetBlendDesc(), resolved, "ClearAndResolve")
	}
}

// merged is what selftest.Rehearse must do.
func merged(s support.Sample, k lower.Kernel) {
	if !k.Target.Blendable() {
		support.Shorten(s.Src)
	}
	for i, samples := range s.Coverage {
		s.Coverage[i] = samples >> (i % 4) & 1 * math.MaxUint8
	}
	inRounds(referenceOf(k))(s)
}

// resolved is what selftest.ClearAndResolve must do.
func resolved(s support.Sample, k lower.Kernel) {
	color := make([]byte, spec.RGBA32F.Size())
	reference.Pack(spec.RGBA32F, color, reference.Encode(spec.RGBA32F, s.Factor))
	for range 2 {
		for pixel := range slices.Chunk(s.Dst, k.Target.Size()) {
			cleared := slices.Clone(pixel)
			k.Blend.Reference(k.Prototype)(support.Sample{Dst: cleared, Src: color})
			c, d := reference.Unpack(k.Target, cleared), reference.Unpack(k.Target, pixel)
			reference.Pack(k.Target, pixel, reference.Resolve(k.Target, []reference.Codes{c, d, c, c}))
		}
	}
}
