package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/spec"
)

var (
	bytePixels = []spec.Format{spec.RGBA8, spec.BGRA8}
	overs      = []string{"SourceOver", "StraightOver"}

	rows          = []abi.Variant{abi.Row}
	fills         = []abi.Variant{abi.Fill}
	otherVariants = []abi.Variant{abi.Masked, abi.Faded, abi.Fill, abi.FillMasked, abi.FillFaded}
)

// shipped lists the fused kernels. Nil names stand for every named preset, and a
// source of 0 for the target's format.
var shipped = []struct {
	stem     string
	names    []string
	targets  []spec.Format
	source   spec.Format
	variants []abi.Variant
}{
	{"presets", nil, bytePixels, 0, rows},
	{"variants", overs, bytePixels, 0, otherVariants},
	{"variants", []string{"Copy"}, bytePixels, 0, []abi.Variant{abi.FillMasked, abi.FillFaded}},
	{"variants", []string{"SubpixelFill"}, bytePixels, 0, fills},
	{"shader", overs, bytePixels, spec.RGBA32F, slices.Concat(rows, otherVariants)},
	{"formats", append(overs, "Plus"), []spec.Format{spec.RGBA8SRGB, spec.BGRA8SRGB, spec.RGB10A2, spec.RGBA16F, spec.RGBA32F}, 0, rows},
}

// fused is a kernel that package kernels exports.
type fused struct {
	lower.Kernel
	stem, name string
	preset     spec.Preset
	fusion     int // from 1, and the same for the variants of a state and formats
}

func allFused() []fused {
	var list []fused
	numbers := map[fusion]int{}
	for _, set := range shipped {
		for _, preset := range spec.Presets() {
			if preset.Name == "" || set.names != nil && !slices.Contains(set.names, preset.Name) {
				continue
			}
			for _, target := range set.targets {
				for _, v := range set.variants {
					k := lower.Kernel{Blend: lower.State{Desc: preset.State}, Prototype: abi.Prototype{Target: target, Source: cmp.Or(set.source, target), Variant: v}}
					key := fusion{preset.State.Canonical(), k.Target, k.Source}
					numbers[key] = cmp.Or(numbers[key], len(numbers)+1)
					list = append(list, fused{k, set.stem, preset.Name + k.Suffix(), preset, numbers[key]})
				}
			}
		}
	}
	return list
}

// presetWrappers adds the public face of each kernel, which the compiler inlines.
func presetWrappers(pkg *emit.Package) error {
	f := pkg.Group("presets" + stemSuffix).Source()
	for _, k := range allFused() {
		form, err := alphaForm(k.preset.Name)
		if err != nil {
			return err
		}
		f.Add(emit.Describe(k.name, k.Kernel)+"\n\n"+form, jen.Func().Id(k.name).Params(emit.Params(k.Signature())...).Block(
			jen.Qual(module+"kernels/internal/preset", k.name).CallFunc(func(args *jen.Group) {
				for _, o := range k.Signature() {
					args.Id(o.Name())
				}
			})))
	}
	return nil
}

// fusion is what kernels.New looks fused kernels up by.
type fusion struct {
	state          spec.RenderTargetBlendDesc
	target, source spec.Format
}

func presets(pkg *emit.Package) (err error) {
	groups := map[string]*emit.Group{}
	var first []fused // of each fusion, in the order of their numbers
	var functions []jen.Dict
	for _, k := range allFused() {
		if groups[k.stem] == nil {
			groups[k.stem] = pkg.Group(k.stem + stemSuffix)
		}
		if k.fusion > len(first) {
			first, functions = append(first, k), append(functions, jen.Dict{})
		}
		name, kernelErr := groups[k.stem].Kernel(k.name, k.Kernel)
		function := jen.Id(name)
		if err = errors.Join(err, kernelErr); name == "" {
			function = jen.Qual(pipelinePackage, "Idle")
		}
		functions[k.fusion-1][variantKeys[k.Variant]] = function
	}

	lines := jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}
	pkg.Group("fusions"+stemSuffix).Source().Add("fusions lists the kernels by the key of their state.",
		jen.Var().Id("fusions").Op("=").Index(jen.Op("...")).Id("fusion").CustomFunc(lines, func(list *jen.Group) {
			for i, k := range first {
				list.Values(jen.Op(fmt.Sprintf("0x%016x", control.KeyOf(k.preset.State))), format(k.Target), format(k.Source), jen.Id("Variants").Values(functions[i]))
			}
		}))
	return err
}

// variantKeys has the name of each variant in package abi.
var variantKeys = func() (keys [abi.Variants]jen.Code) {
	for v := range abi.Variants {
		keys[v] = jen.Qual(module+"internal/abi", cmp.Or(v.Suffix(), "Row"))
	}
	return keys
}()
