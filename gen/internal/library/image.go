package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/spec"
)

const layoutPackage = module + "internal/layout"

// imageTables declares arrays of kernels, indexed by layout. A program links all
// of an array or none.
type imageTables struct {
	*emit.Group
	err error
}

// targets lists the images that image/draw's kernels draw onto.
var targets = [...]layout.Image{layout.RGBA, layout.NRGBA, layout.RGBA64, layout.NRGBA64, layout.Alpha, layout.Alpha16, layout.Gray, layout.Gray16}

// images adds the kernels on the types of package image.
func images(pkg *emit.Package) error {
	t := imageTables{Group: pkg.Group("image" + stemSuffix)}
	every := func(p *layout.Pixel) bool { return p.Size > 0 }
	isMask := func(p *layout.Pixel) bool { return every(p) && p.HasAlpha() && p.Model != layout.YCbCr } // the others are one colour or a plane of Alpha
	isTarget := func(p *layout.Pixel) bool { return every(p) && p.Model == layout.Direct }
	orSolid := func(suits func(*layout.Pixel) bool) func(*layout.Pixel) bool {
		return func(p *layout.Pixel) bool { return suits(p) || p == layout.Solid.Pixel() }
	}
	wide := layout.Of(spec.RGBA16)
	from := func(to *layout.Pixel, program func(to, from *layout.Pixel) *ir.Program) func(*layout.Pixel) *ir.Program {
		return func(p *layout.Pixel) *ir.Program { return program(to, p) }
	}
	t.conversions("ToRGBA8", "to RGBA8, straight if it is so", every, from(layout.RGBA.Pixel(), lower.Convert))
	t.conversions("ToRGBA16", "to RGBA16, straight if it is so", every, from(&wide, lower.Convert))
	t.conversions("ToRGBA64", "to premultiplied RGBA64", orSolid(every), from(layout.RGBA64.Pixel(), lower.Premultiply))
	t.conversions("ToStraight", "from premultiplied colours to straight RGBA8", func(p *layout.Pixel) bool { return isTarget(p) && p.HasAlpha() && !p.Straight },
		from(layout.NRGBA.Pixel(), lower.Straighten))
	t.conversions("ToAlpha", "to its alpha, rounded to a byte", isMask, from(layout.Alpha.Pixel(), lower.AlphaOf))
	t.conversions("ToAlpha16", "to its alpha", orSolid(isMask), from(layout.Alpha16.Pixel(), lower.AlphaOf))
	t.conversions("FromRGBA16", "from RGBA16", func(p *layout.Pixel) bool { return isTarget(p) && !p.AlphaLast() },
		func(p *layout.Pixel) *ir.Program { return lower.Convert(p, &wide) })

	byTarget, bySet := jen.Dict{}, jen.Dict{}
	for _, target := range targets {
		over, src := lower.Drawing{Target: target, Over: true}, lower.Drawing{Target: target}
		if byTarget[layoutName(target)] = jen.Values(t.drawings(over), t.drawings(src)); target.Pixel().Straight {
			over.BySet, src.BySet = true, true
			bySet[layoutName(target)] = jen.Values(t.drawings(over), t.drawings(src))
		}
	}
	table := jen.Index(jen.Qual(layoutPackage, "Images")).Index(jen.Lit(2)).Op("*").Id("Drawings")
	t.Source().Add("Draw has the kernels of image/draw, by target and then by op.", jen.Var().Id("Draw").Op("=").Add(table).Values(byTarget))
	t.Source().Add("DrawBySet replaces Draw for a straight target and a mask that lacks RGBA64At.", jen.Var().Id("DrawBySet").Op("=").Add(table).Values(bySet))
	text := t.kernel("drawOpaqueText", "Over of image/draw, from an opaque 8-bit colour onto RGBA with the mask Alpha", lower.OpaqueText())
	t.Source().Add("OpaqueText is Over onto RGBA through an Alpha mask, for an opaque colour of 8-bit channels.", jen.Var().Id("OpaqueText").Add(t.Scope().Helper("Kernel")).Op("=").Add(text))
	scale, err := t.Function("scaleAlpha16", []string{"dst = src * opacity"}, lower.ScaleAlpha16(), emit.Everywhere)
	t.Source().Add("ScaleAlpha16 stores its source times the opacity. It alone needs no vector unit.", jen.Var().Id("ScaleAlpha16").Add(t.Scope().Helper("Kernel")).Op("=").Id(scale))
	return errors.Join(t.err, err)
}

func (t *imageTables) kernel(name, doc string, p *ir.Program) jen.Code {
	name, err := t.Function(name, []string{doc + "."}, p, emit.VectorOnly)
	t.err = errors.Join(t.err, err)
	return jen.Id(name)
}

func layoutName(i layout.Image) jen.Code { return jen.Qual(layoutPackage, i.String()) }

// conversions adds a table with a kernel for each image that suits it.
func (t *imageTables) conversions(name, result string, suits func(*layout.Pixel) bool, program func(*layout.Pixel) *ir.Program) {
	kernels := jen.Dict{}
	for i := range layout.Images {
		if p := i.Pixel(); suits(p) {
			kernels[layoutName(i)] = t.kernel(fmt.Sprint("convert", i, name), fmt.Sprintf("%v %s", i, result), program(p))
		}
	}
	t.Source().Add(fmt.Sprintf("%s has the kernels that convert an image %s.", name, result), jen.Var().Id(name).Op("=").Id("Conversions").Values(kernels))
}

// hasKernel reports whether a drawing has a kernel of its own. The others go through
// RGBA64, and then through Alpha16 if they must.
func hasKernel(d lower.Drawing) bool {
	source, plain := d.Source.Pixel(), d.Mask == layout.None
	switch {
	case d.BySet:
		return d.Source == layout.RGBA64 && d.Mask == layout.Alpha16
	case d.Mask == layout.Alpha16 && !d.Over:
		return d.Source == layout.RGBA64
	case d.Target.Pixel().AlphaLast():
		return slices.Contains([]layout.Image{layout.Solid, layout.RGBA, layout.NRGBA, layout.RGBA64}, d.Source) ||
			plain && (!source.HasAlpha() || d.Source == layout.Paletted || d.Source == layout.Alpha)
	case d.Source == layout.RGBA64:
		return plain || d.Mask == layout.Alpha16
	case d.Over: // text, and a copy
		return d.Source == layout.Solid && d.Mask == layout.Alpha || plain && d.Source == d.Target && !source.HasAlpha()
	}
	return plain && (d.Source == layout.Solid || d.Source == layout.RGBA || d.Source == d.Target)
}

// drawings returns the table for an op and a target.
func (t *imageTables) drawings(d lower.Drawing) jen.Code {
	op, bySource := "Src", jen.Dict{}
	if d.Over {
		op = "Over"
	}
	if d.BySet {
		op += "BySet"
	}
	for d.Source = layout.Solid; d.Source < layout.Images; d.Source++ {
		byMask := jen.Dict{}
		for d.Mask = layout.None; d.Mask < layout.Masks; d.Mask++ {
			name := fmt.Sprint("draw", d.Source, "In", d.Mask, op, d.Target)
			doc := fmt.Sprintf("%s of image/draw, from %v onto %v with the mask %v", op, d.Source, d.Target, d.Mask)
			if d.Target == layout.Gray && d.Source == layout.Gray && d.Mask == layout.Alpha {
				fours, ones := t.kernel(name+"Fours", doc+", four pixels at a time", lower.GreyRun(4, d.Over)), t.kernel(name+"Ones", doc, lower.GreyRun(1, d.Over))
				byMask[layoutName(d.Mask)] = jen.Func().Params(t.Scope().Params()).Block(jen.Id("byFours").Call(fours, ones, jen.Op("operands, width, height")))
			} else if hasKernel(d) {
				p := d.Program()
				p.Compact = d.BySet || !d.Target.Pixel().AlphaLast()
				byMask[layoutName(d.Mask)] = t.kernel(name, doc, p)
			}
		}
		if len(byMask) > 0 {
			bySource[layoutName(d.Source)] = jen.Values(byMask)
		}
	}
	return jen.Line().Values(bySource)
}
