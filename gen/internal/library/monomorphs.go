package main

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// monomorphs adds a Go kernel for each colour equation and each alpha equation.
func monomorphs(pkg *emit.Package) {
	addEquations(pkg, "color", spec.ColorEquations(), spec.ColorWriteEnableAll&^spec.ColorWriteEnableAlpha)
	addEquations(pkg, "alpha", spec.AlphaEquations(), spec.ColorWriteEnableAlpha)
}

// addEquations gives each equation a loop of its own. Those with the same op and
// source factor are the cases of one function, because the names and tables of
// a function take more of a binary than such a loop does.
func addEquations(pkg *emit.Package, name string, equations []spec.Equation, mask spec.ColorWriteEnable) {
	f := pkg.Group(name + stemSuffix).Source()
	const pointers = "dstPx, srcPx, src1Px, factorPx"
	params := []jen.Code{jen.Id("e").Qual(specPackage, "Equation"), jen.Id(pointers).Op("*").Index(jen.Lit(4)).Byte(), jen.Id("n").Int()}
	var byOp, bySrc, byDest []jen.Code
	for i, e := range equations {
		var next spec.Equation
		if i+1 < len(equations) {
			next = equations[i+1]
		}
		state, p := lower.Equation(e, mask)
		body := []jen.Code{jen.Comment(state.Equations()[0])}
		if len(p.Stores) > 0 {
			body = append(body, pkg.Scope().Row(p)...)
		}
		if byDest = append(byDest, jen.Case(constant("Blend", e.Dest)).Block(body...)); next.Src == e.Src && next.Op == e.Op {
			continue
		}
		function := name + suggest.Camel(e.Op.String()) + suggest.Camel(e.Src.String())
		f.Add("", jen.Func().Id(function).Params(params...).Block(jen.Switch(jen.Id("e.Dest")).Block(byDest...)))
		bySrc, byDest = append(bySrc, jen.Case(constant("Blend", e.Src)).Block(jen.Id(function).Call(jen.Id("e, "+pointers+", n")))), nil
		if next.Op != e.Op {
			byOp, bySrc = append(byOp, jen.Case(constant("BlendOp", e.Op)).Block(jen.Switch(jen.Id("e.Src")).Block(bySrc...))), nil
		}
	}
	f.Add(name+" applies a canonical equation to the "+strings.ToLower(mask.String())+" of n RGBA8 pixels. The factor is one more.",
		jen.Func().Id(name).Params(params...).Block(jen.Switch(jen.Id("e.Op")).Block(byOp...)))
}
