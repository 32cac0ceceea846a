package main

import (
	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// fillers adds the kernels of package fill.
func fillers(pkg *emit.Package) error {
	filling := func(f spec.Format) *ir.Program {
		return lower.Kernel{Blend: lower.State{Desc: spec.DefaultRenderTargetBlendDesc()}, Prototype: abi.Prototype{Target: f, Source: f, Variant: abi.Fill}}.Program()
	}
	padded := family{Group: pkg.Group("fill" + stemSuffix), name: "padded", params: formatParams("f"), partial: true, unrolled: true, doc: "store one pixel in a row and keep its padding, if f has any."}
	for _, f := range blendable() {
		if control.Keep(f, spec.ColorWriteEnableAll) != [4]uint32{} {
			padded.add(member{args{format(f)}, "fill" + f.Info().Short, "dst = color, but for its padding", only(abi.Row, filling(f))})
		}
	}
	padded.Private("repeatWord", "dst = the four bytes of color", filling(spec.RGBA8), emit.Everywhere)
	return padded.declare()
}

// samples adds the kernels of package sample.
func samples(pkg *emit.Package) error {
	g, selectors := pkg.Group("sample"+stemSuffix), jen.Dict{}
	g.AlphaToCoverage("ByAlpha")
	sizes := map[int]bool{}
	for _, f := range spec.Formats() {
		if !sizes[f.Size()] {
			sizes[f.Size()], selectors[jen.Lit(f.Size())] = true, g.Selector(f.Size())
		}
	}
	g.Source().Add("Select has the kernel of merge.Bound.Select for each size.", jen.Var().Id("Select").Op("=").Index(jen.Op("...")).Add(g.Scope().Helper("Kernel")).Values(selectors))

	var cases []jen.Code
	for _, f := range blendable() {
		cases = append(cases, jen.Case(format(f)).Block(jen.Return(g.Means(f))))
	}
	g.Source().Add("Means returns the kernels for rows of a blendable format.", jen.Func().Id("Means").Params(jen.Id("f").Qual(specPackage, "Format")).Op("*").Add(g.Scope().Helper("Means")).Block(
		jen.Switch(jen.Id("f")).Block(cases...), jen.Return(jen.Nil())))
	return pkg.Err()
}
