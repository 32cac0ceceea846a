package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// stages adds the kernels that take their state at run time, and conversions.
func stages(pkg *emit.Package) error {
	return errors.Join(logic(pkg), tables(pkg), floats(pkg), stores(pkg), decodes(pkg))
}

func blendable() []spec.Format {
	return slices.DeleteFunc(spec.Formats(), func(f spec.Format) bool { return !f.Blendable() })
}

func logic(pkg *emit.Package) error {
	f := family{
		Group: pkg.Group("logic" + stemSuffix), name: "Logic", params: paramsOf(jen.Int(), "size", "element"),
		doc: "apply a planner.LogicBlock to pixels of these sizes in bytes.",
	}
	seen := map[[2]int]bool{}
	for _, target := range spec.Formats() {
		if size, element := target.Size(), target.Info().Element.Size(); !seen[[2]int{size, element}] {
			seen[[2]int{size, element}] = true
			f.add(member{
				args{jen.Lit(size), jen.Lit(element)}, fmt.Sprintf("logic%dx%d", size/element, 8*element), "Any logic op",
				func(v abi.Variant) *ir.Program {
					return lower.Logic(abi.Prototype{Target: target, Source: target, Variant: v})
				},
			})
		}
	}
	return f.declare()
}

func tables(pkg *emit.Package) error {
	f := family{
		Group: pkg.Group("table" + stemSuffix), name: "Table", params: append(paramsOf(jen.Qual(specPackage, "BlendOp"), "color", "alpha"), param{"saturates", jen.Bool()}),
		doc: "apply a control.Table. They need a vector unit.", reach: emit.VectorOnly,
	}
	bytes := family{Group: f.Group, name: "ByteSum", doc: "apply a control.ByteTable. They need a vector unit.", reach: emit.VectorOnly}
	bytes.add(member{nil, "byteSum", "ADD on single bytes, with any factors", lower.ByteSum})
	for _, color := range spec.BlendOps() {
		for _, alpha := range spec.BlendOps() {
			add := func(saturates bool, suffix, doc string) {
				f.add(member{
					args{constant("BlendOp", color), constant("BlendOp", alpha), jen.Lit(saturates)},
					"table" + suggest.Camel(color.String()) + suggest.Camel(alpha.String()) + suffix, fmt.Sprintf("%v for color and %v for alpha, with any factors%s", color, alpha, doc),
					func(v abi.Variant) *ir.Program { return lower.Table(color, alpha, saturates, v) },
				})
			}
			add(false, "", " but SRC_ALPHA_SAT")
			if color.UsesFactors() {
				add(true, "Sat", "")
			}
		}
	}
	return errors.Join(f.declare(), bytes.declare())
}

// rareTargets get only the general float kernel, to keep programs small. They and
// three-byte pixels also lack its variant without coverage.
var rareTargets = []spec.Format{spec.RGB32F, spec.RGB9E5, spec.ABGR4}

// weightedSums gives a family the way planner.BySum, from pixels or from planes.
func weightedSums(f *family, planar bool) {
	for _, target := range blendable() {
		if !slices.Contains(rareTargets, target) {
			f.add(byWay(planner.BySum, abi.Prototype{Target: target, Planar: planar}))
		}
	}
}

func floats(pkg *emit.Package) error {
	general := family{Group: pkg.Group("blend" + stemSuffix), name: "Float", params: formatParams("target"), doc: "are the way planner.ByAnyOp."}
	// In Go, what the general kernel adds is a few well-predicted branches.
	plain := family{
		Group: pkg.Group("weigh" + stemSuffix), name: "WeightedSum", params: formatParams("target"), otherwise: general.name,
		doc: "are the way planner.BySum. They need a vector unit.", reach: emit.VectorOnly,
	}
	side := family{
		Group: plain.Group, name: "SideSum", params: formatParams("target"), partial: true, unrolled: true,
		doc: "are the way planner.BySideSum, without coverage. They need a vector unit.", reach: emit.VectorOnly,
	}
	err := modeSums(plain.Group) // first, so that the others reuse its kernels
	for _, target := range blendable() {
		if m := byWay(planner.ByAnyOp, abi.Prototype{Target: target}); slices.Contains(rareTargets, target) || target.Size() == 3 {
			general.add(m.only(abi.Masked))
		} else {
			general.add(m)
		}
		if m := byWay(planner.BySideSum, abi.Prototype{Target: target}); m.program(abi.Row) != nil {
			side.add(m.only(abi.Row))
		}
	}
	weightedSums(&plain, false)
	return errors.Join(err, general.declare(), plain.declare(), side.declare())
}

// byWay returns the member of a family that has a table-driven kernel from shader output.
func byWay(way planner.Way, in abi.Prototype) member {
	stem, doc := emit.DescribeWay(way)
	return member{args{format(in.Target)}, stem + in.Target.Info().Short, doc + " onto " + in.Target.String(), func(v abi.Variant) *ir.Program {
		in.Source, in.Variant = spec.RGBA32F, v
		return lower.TableDriven(way, in)
	}}
}

// conversion returns the member of a family that goes from one format to another.
func conversion(stem string, target, source spec.Format, program func(abi.Variant) *ir.Program) member {
	return member{
		args{format(target), format(source)},
		stem + abi.Prototype{Target: target, Source: source}.Suffix(), fmt.Sprintf("%v to %v", source, target), program,
	}
}

func stores(pkg *emit.Package) error {
	f := family{
		Group: pkg.Group("store" + stemSuffix), name: "Store", params: formatParams("target", "source"),
		doc: "write with blending off, under a control.Mask. The source\nis RGBA32F, or in integer arithmetic the working format, or with coverage the target's own format.",
	}
	for _, target := range blendable() {
		sources := []spec.Format{spec.RGBA32F}
		if pixel := layout.Of(target); spec.IntegerArithmetic(target, target) {
			sources = append(sources, pixel.Working())
		}
		for _, source := range sources {
			f.add(conversion("store", target, source, func(v abi.Variant) *ir.Program { return lower.Store(target, source, v) }))
		}
		if !slices.Contains(sources, target) {
			f.add(conversion("store", target, target, only(abi.Masked, lower.Store(target, target, abi.Masked))))
		}
	}
	return errors.Join(f.declare(), modeStores(f.Group))
}

// only returns m with one of its variants.
func (m member) only(v abi.Variant) member {
	m.program = only(v, m.program(v))
	return m
}

// only returns the programs of a member that has one variant.
func only(variant abi.Variant, p *ir.Program) func(abi.Variant) *ir.Program {
	return func(v abi.Variant) *ir.Program { return map[abi.Variant]*ir.Program{variant: p}[v] }
}

func decodes(pkg *emit.Package) error {
	f := family{
		Group: pkg.Group("decode" + stemSuffix), name: "Decode", params: formatParams("target", "source"),
		doc: "convert to RGBA32F, or in integer arithmetic to RGBA8 or\nBGRA8. None takes coverage.",
	}
	for _, to := range [...]spec.Format{spec.RGBA32F, spec.RGBA8, spec.BGRA8} {
		for _, from := range blendable() {
			if to == spec.RGBA32F && from != to || spec.IntegerArithmetic(to, from) {
				k := lower.Kernel{Blend: lower.State{Desc: spec.DefaultRenderTargetBlendDesc()}, Prototype: abi.Prototype{Target: to, Source: from}}
				f.add(conversion("decode", to, from, only(abi.Row, k.Program())))
			}
		}
	}
	return f.declare()
}
