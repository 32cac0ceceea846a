package main

import (
	"errors"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/gen/internal/piecewise"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/spec"
)

// modes adds the kernels of kernels.NewComposite. A program that calls it links
// them all, so most have only the variant with coverage, which can do the other's work.
func modes(pkg *emit.Package) error {
	return errors.Join(narrowModes(pkg), wideModes(pkg), lockedModes(pkg), modeTargets(pkg))
}

func modeConstant(m spec.Mode) jen.Code { return jen.Qual(specPackage, "Mode"+m.String()) }

func narrowModes(pkg *emit.Package) error {
	f := family{
		Group: pkg.Group("narrow" + stemSuffix), name: "Narrow",
		params: append(paramsOf(jen.Qual(specPackage, "Mode"), "m"), paramsOf(jen.Bool(), "straightSource", "straightTarget")...),
		doc:    "blend a mode between RGBA8 pixels.",
	}
	program := func(c spec.Composite, order spec.Format, v abi.Variant) *ir.Program {
		return lower.Kernel{Blend: lower.Mode{Blend: algebra.Blend{Composite: c}}, Prototype: abi.Prototype{Target: order, Source: order, Variant: v}}.Program()
	}
	ordered := jen.Dict{}
	for _, m := range spec.Modes() {
		for form, suffix := range [...]string{"", "StraightSrc", "StraightDst", "Straight"} {
			c := spec.Composite{Mode: m, StraightSource: form&1 != 0, StraightTarget: form&2 != 0}
			if form == 3 && program(c, spec.BGRA8, abi.Row).Identity() != program(c, spec.RGBA8, abi.Row).Identity() {
				ordered[modeConstant(m)] = jen.True()
			}
			common := form == 0 || m == spec.ModeSourceOver
			when := args{modeConstant(m), jen.Lit(c.StraightSource), jen.Lit(c.StraightTarget)}
			popular := len(m.Info().CSS) > 0 // the modes that people use most
			f.unrolledRow = popular && common
			f.add(member{when, "blend" + m.String() + suffix, c.String(), func(v abi.Variant) *ir.Program {
				p := program(c, spec.RGBA8, v)
				if p.Special != nil && !popular && p.Special.Program.Has(ir.ToFloat) {
					p.Special = nil // it would gain too little for its size
				}
				if v == abi.Row && !common && (!popular || p.Special == nil) {
					return nil
				}
				return p
			}})
		}
	}
	f.Source().Add("Ordered marks the modes that tell the colours apart. The kernels of the others\nsuit BGRA8 too.",
		jen.Var().Id("Ordered").Op("=").Index(jen.Lit(len(spec.Modes()))).Bool().Values(ordered))
	return f.declare()
}

func wideModes(pkg *emit.Package) error {
	f := family{
		Group: pkg.Group("wide" + stemSuffix), name: "Wide", params: []param{{"row", jen.Qual(specPackage, "Mode")}, {"layered", jen.Bool()}},
		doc: "blend a mode between RGBA32F pixels, under a control.Mode.\nA layered mode is locked, conjoint or disjoint. The result is premultiplied and not\nclamped. None takes coverage.",
	}
	presets := jen.Dict{}
	for _, m := range spec.Modes() {
		// One kernel can serve every form of a row, by reading its weights. That takes up to a third
		// longer, so the two commonest modes get a second. So does a preset, which has other steps.
		layered := lower.ModeStage(m, true)
		plain := layered
		if m.Info().Preset != "" {
			layered = lower.ModeStage(m.Conjoint(), true)
		} else if m == spec.ModeMultiply || m == spec.ModeOverlay {
			plain = lower.ModeStage(m, false)
		}
		f.add(member{args{modeConstant(m), jen.False()}, "wide" + m.String(), m.String() + " in float arithmetic", only(abi.Row, plain)})
		f.add(member{args{modeConstant(m), jen.True()}, "wideLayered" + m.String(), "The colour function of " + m.String() + " in float arithmetic", only(abi.Row, layered)})
		if s := formula.ModeRow(m).Preset; s != nil && s.BlendEnable {
			presets[modeConstant(m)] = jen.Values(equation(s.Color()), equation(s.Alpha()))
		}
	}
	f.Source().Add("Equations has the colour and alpha equations of each mode that is a preset with\nblending on, and zero values for the rest.",
		jen.Var().Id("Equations").Op("=").Index(jen.Lit(len(spec.Modes()))).Index(jen.Lit(2)).Qual(specPackage, "Equation").Values(presets))
	return f.declare()
}

func lockedModes(pkg *emit.Package) error {
	f := family{
		Group: pkg.Group("locked" + stemSuffix), name: "Locked", reach: emit.VectorOnly,
		doc: "blend a locked mode from RGBA8 onto straight RGBA8.\nThe control block is its [Bilinear], and then 1 if the source is premultiplied, else 0.",
	}
	f.add(member{nil, "blendLocked", "A locked mode onto straight RGBA8", lower.LockedStage})
	coefficients := jen.Dict{}
	for _, m := range spec.Modes() {
		if !m.Locked().Valid() {
			continue
		}
		if g := piecewise.Of(formula.ModeRow(m).Color); g != nil && g.Yes == nil && g.One == 0 {
			coefficients[modeConstant(m)] = jen.Values(jen.Lit(int(g.S)), jen.Lit(int(g.D)), jen.Lit(int(g.SD)))
		}
	}
	f.Source().Add("Bilinear has the coefficients of s, d and s·d for each mode that is their sum and\ncan be locked, and zeros for the rest.",
		jen.Var().Id("Bilinear").Op("=").Index(jen.Lit(len(spec.Modes()))).Index(jen.Lit(3)).Int8().Values(coefficients))
	return f.declare()
}

func modeTargets(pkg *emit.Package) error {
	store := family{
		Group: pkg.Group("target" + stemSuffix), name: "StoreStraight", params: formatParams("target"),
		doc: "write the result of [Wide] onto straight pixels,\nunder a control.Straight.",
	}
	for _, target := range modeFormats() {
		store.add(member{args{format(target)}, "store" + target.Info().Short, "A result onto straight " + target.String(), only(abi.Masked, lower.StoreStraight(target))})
	}
	deep := family{
		Group: store.Group, name: "StoreDeep", params: paramsOf(jen.Bool(), "straight"),
		doc: "write the result of [Wide] onto RGBA16, under a\ncontrol.Straight. Their coverage is an image.Alpha16.",
	}
	for i, form := range [...]string{"Premultiplied", "Straight"} {
		deep.add(member{args{jen.Lit(i == 1)}, "storeDeep" + form, form + " RGBA16 from a result", only(abi.Masked, lower.StoreDeep(i == 1))})
	}
	return errors.Join(store.declare(), deep.declare())
}

// modeSums adds to package stage the part of its WeightedSum that modes need, in Go too.
func modeSums(g *emit.Group) error {
	f := family{Group: g, name: "ModeSum", params: formatParams("target"), partial: true, doc: "apply a preset's planner.FloatBlock to RGBA32F sources, if\nthere are any."}
	for _, target := range slices.DeleteFunc(modeFormats(), rareForModes) {
		f.add(byWay(planner.BySum, abi.Prototype{Target: target}).only(abi.Masked))
	}
	return f.declare()
}

// modeFormats returns the targets that a mode can have.
func modeFormats() []spec.Format {
	return slices.DeleteFunc(spec.Formats(), func(f spec.Format) bool { return spec.Composite{}.ValidateFormats(f, spec.RGBA32F) != nil })
}

// modeStores adds to package stage the part of its Store that modes need, so that
// a program links no more than that.
func modeStores(g *emit.Group) error {
	f := family{
		Group: g, name: "StoreMode", params: formatParams("target", "source"),
		doc: "do as those of [Store], for the targets of modes. The source is\nRGBA32F, RGBA8 or the working format without coverage,\nor with coverage a target of floats below 32 bits.",
	}
	for _, target := range modeFormats() {
		f.add(conversion("store", target, spec.RGBA32F, func(v abi.Variant) *ir.Program {
			if v == abi.Row && rareForModes(target) {
				return nil
			}
			return lower.Store(target, spec.RGBA32F, v)
		}))
		switch pixel := layout.Of(target); {
		case spec.IntegerArithmetic(target, target):
			for _, work := range slices.Compact([]spec.Format{spec.RGBA8, pixel.Working()}) {
				f.add(conversion("store", target, work, only(abi.Row, lower.Store(target, work, abi.Row))))
			}
		case target.Kind() == spec.KindFloat && target.Info().Element != spec.ElementFloat32:
			f.add(conversion("store", target, target, only(abi.Masked, lower.Store(target, target, abi.Masked))))
		}
	}
	return f.declare()
}

// rareForModes reports whether a target makes do with fewer kernels. A FLOAT one
// cannot, because only there does a preset differ from the steps of its mode: in
// zeros, NaNs and denormals.
func rareForModes(target spec.Format) bool {
	return target.Kind() != spec.KindFloat && (target.Size() < 4 || target.Info().Channels[spec.Alpha].Kind == spec.KindNone)
}
