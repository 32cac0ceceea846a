package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
)

// strideOf returns the name of the parameter that follows the rows of o.
func strideOf(o abi.Operand) string { return o.Name() + "Stride" }

// rectParams returns the parameters of a kernel for rectangles.
func rectParams(operands abi.Signature) (params []jen.Code) {
	for _, o := range operands {
		if params = append(params, jen.Id(o.Name()).Op(paramType(o))); o.Step == abi.Rows {
			params = append(params, jen.Id(strideOf(o)).Int())
		}
	}
	return append(params, jen.Id("width"), jen.Id("height").Int())
}

// times returns x multiplied by a constant.
func times(factor int, x jen.Code) *jen.Statement {
	if factor == 1 {
		return jen.Add(x)
	}
	return jen.Lit(factor).Op("*").Add(x)
}

// elementSize returns the bytes in a Go element of s.
func (s slice) elementSize() int { return s.Format.Info().Element.Size() }

// describe returns the support.Slice for s.
func (s slice) describe(stride string) *jen.Statement {
	return jen.Values(keyed("Name Length Stride Elements Element", jen.Lit(s.name), s.length(), jen.Id(stride), jen.Lit(elements(s.Operand)), jen.Lit(s.elementSize()))...)
}

// checkAndCallRect returns the body of a kernel for rectangles.
//
// Glyphs and small fills take less time than the full checks do, so a few inlined
// comparisons recognise the usual call: one chunk, and slices that lie apart.
func (g *Group) checkAndCallRect(name, function string, operands abi.Signature, p *ir.Program) (body []jen.Code) {
	helper, dst := g.scope.Helper, slicesOf(operands[0])[0]
	width, height := jen.Id("width"), jen.Id("height")
	addresses := slices.Repeat([]jen.Code{jen.Values()}, p.Operands())
	described := slices.Clone(addresses)
	numbers, usual := jen.Op("(width-1)|(height-1)"), jen.Null()
	for _, o := range operands {
		if o.Step == abi.Uniform {
			addresses[o.Role] = uniform(o)
			continue
		}
		stride := jen.Id(strideOf(o))
		numbers.Op("|").Add(stride)
		for _, s := range slicesOf(o) {
			body = append(body, s.declareAt())
			addresses[s.Role], described[s.Role] = jen.Values(keyed("At Stride", s.at(), times(s.elementSize(), stride))...), s.describe(strideOf(o))
			if function == "" {
				continue
			}
			usual.Op("&&").Line().Add(helper("Holds")).Call(s.length(), stride, times(elements(s.Operand), width), height)
			if s != dst {
				usual.Op("&&").Op("!").Add(helper("Meets")).Call(dst.at(), times(dst.elementSize(), dst.length()), s.at(), times(s.elementSize(), s.length()))
			}
		}
	}
	body = append(body, jen.Id("operands").Op(":=").Index(jen.Op("...")).Add(helper("Operand")).Values(addresses...))
	kernel := jen.Nil()
	if function != "" {
		kernel = jen.Id(function)
		body = append(body, jen.If(helper("Modest").Call(numbers).Op("&& width*height <=").Add(helper("Chunk"), usual)).Block(
			jen.Id(function).Call(jen.Op("&operands[0]"), width, height), jen.Return()))
	}
	return append(body, helper("Rectangle").Call(jen.Lit(name), kernel, jen.Op("operands[:]"), jen.Index().Add(helper("Slice")).Custom(onLines, described...), width, height))
}
