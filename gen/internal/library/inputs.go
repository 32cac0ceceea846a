package main

import (
	"errors"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// This file has the kernels for inputs in other forms than rows of pixels and bytes.

func masks(pkg *emit.Package) error {
	g := pkg.Group("cover" + stemSuffix)
	g.Private("scale", "dst = src * opacity", lower.ScaleMask(), emit.Everywhere)
	g.Private("spreadBits", "Byte i of dst is 255 where src has bit i, else 0", lower.SpreadBits(), emit.Everywhere)
	return pkg.Err()
}

func planar(pkg *emit.Package) error {
	g := pkg.Group("planar" + stemSuffix)
	in := func(target spec.Format, v abi.Variant) abi.Prototype {
		return abi.Prototype{Target: target, Source: spec.RGBA32F, Planar: true, Variant: v}
	}
	copying := lower.Kernel{Blend: lower.State{Desc: spec.DefaultRenderTargetBlendDesc()}, Prototype: in(spec.RGBA32F, abi.Row)}
	g.Private("interleave", "Planes to RGBA32F", copying.Program(), emit.Everywhere)

	sums := family{
		Group: g, name: "weightedSum", params: formatParams("target"), reach: emit.VectorOnly, partial: true,
		doc: "do as those of stage.WeightedSum, if there are any.",
	}
	weightedSums(&sums, true)
	presets := family{
		Group: g, name: "fused", params: paramsOf(jen.Int(), "fusion"), partial: true, unrolled: true,
		doc: "do as the presets of this number from preset.Find, if there are any.",
	}
	for _, k := range allFused() {
		if k.Source == spec.RGBA32F && k.Variant == abi.Row {
			presets.add(member{args{jen.Lit(k.fusion)}, "planar" + k.preset.Name + k.Target.Info().Short, k.preset.Name + " onto " + k.Target.String(),
				func(v abi.Variant) *ir.Program {
					return lower.Kernel{Blend: k.Blend, Prototype: in(k.Target, v)}.Program()
				}})
		}
	}
	return errors.Join(sums.declare(), presets.declare())
}
