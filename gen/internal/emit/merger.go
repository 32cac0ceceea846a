package emit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/golang"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/spec"
)

// Desc is a whole blend desc, and what its function's name starts with.
type Desc struct {
	Name string
	spec.BlendDesc
}

// firstLayout is the number that a merger gives the first of a user's layouts. DXGI's are below it.
const firstLayout = 256

// Merger adds the whole blend stage for these formats, which are in order, and its test. The
// states of the descs, and of the kernels that have been added, are fused.
func (g *Group) Merger(formats []spec.Format, descs []Desc) error {
	name, helper := g.scope.Merger, g.scope.Helper
	g.scope.Replace("CodecOf")
	g.main.Add("", jen.Const().Add(helper("OwnName")).Op("=").Lit(name))
	for _, public := range golang.MergerNames {
		helper(public)
		g.claim(g.scope.Name(public))
	}
	g.declareNumbers(name)
	g.listStates(descs)
	for _, d := range descs {
		g.declareDesc(d)
	}
	g.AlphaToCoverage(g.scope.Name("ByAlpha"))

	var numbers, codecs, means []jen.Code
	number := firstLayout - 1
	for _, f := range formats {
		constant, value := name+f.Info().Short, int(f)
		if g.claim(constant); f.IsLayout() {
			number++
			value = number
		}
		numbers = append(numbers, jen.Id(constant).Add(helper("MergerFormat")).Op("=").Lit(value).Comment(f.String()))
		codecs = append(codecs, jen.Case(jen.Id(constant)).Block(jen.Return(jen.Op("&").Add(g.declareCodec(f)))))
		if g.testMerger(f, constant); f.Blendable() {
			means = append(means, jen.Case(jen.Id(constant)).Block(jen.Return(g.Means(f))))
		}
	}
	g.main.Add("The formats that a "+name+" takes.", jen.Const().Defs(numbers...))
	finder := func(function, result string, cases []jen.Code) {
		g.main.Add("", jen.Func().Add(helper(function)).Params(jen.Id("f").Add(helper("MergerFormat"))).Op("*").Add(helper(result)).Block(
			jen.Switch(jen.Id("f")).Block(cases...), jen.Return(jen.Nil())))
	}
	finder("CodecOf", "Codec", codecs)
	finder("MeansOf", "Means", means)
	return g.Err()
}

func (g *Group) declareDesc(d Desc) {
	g.claim(d.Name + "Desc")
	var states []jen.Code
	for slot, s := range d.RenderTarget {
		if slot == 0 || d.IndependentBlendEnable {
			s, _ = spec.ParseState(s.String()) // fields that are not in use get their defaults, as on the recorded command
			states = append(states, jen.Op(fieldsOf(control.StateOf(s))))
		}
	}
	desc := g.scope.Helper("MergerDesc")
	g.main.Add(d.Name+"Desc returns the desc "+algebra.DescText(d.BlendDesc)+".", jen.Func().Id(d.Name+"Desc").Params().Add(desc).Block(jen.Return(jen.Add(desc).Custom(onLines,
		keyed("AlphaToCoverageEnable IndependentBlendEnable RenderTarget", jen.Lit(d.AlphaToCoverageEnable), jen.Lit(d.IndependentBlendEnable),
			jen.Index(jen.Lit(spec.MaxRenderTargets)).Add(g.scope.Helper("MergerState")).Custom(onLines, states...))...))))
}

// declareCodec adds the kernels of a format, and returns the variable that holds them.
func (g *Group) declareCodec(f spec.Format) jen.Code {
	helper, short, in := g.scope.Helper, f.Info().Short, abi.Prototype{Target: f, Source: spec.RGBA32F}
	ways := slices.Repeat([]jen.Code{jen.Nil()}, int(planner.Ways))
	for way := range planner.Ways {
		if p := lower.TableDriven(way, in); p != nil {
			p.Compact = way != planner.BySideSum
			ways[way] = g.Private(g.scope.Name(wayNames[way].stem+short), wayNames[way].doc+" onto "+f.String(), p, Everywhere)
		}
	}
	fused := slices.Repeat([]jen.Code{jen.Nil()}, len(g.states))
	for number, s := range g.states {
		k := lower.Kernel{Blend: lower.State{Desc: s}, Prototype: in}
		if number == 0 || s.ValidateFormats(f, f) != nil {
			continue
		}
		if function := g.fused[fusion{control.KeyOf(s), f}]; function != "" {
			fused[number] = jen.Id(function)
		} else if p := k.Program(); len(p.Stores) > 0 {
			fused[number] = g.Private(g.scope.Name(fmt.Sprint("state", number, "Onto", short)), s.String()+" onto "+f.String(), p, Everywhere)
		}
	}
	sized := func(function string) jen.Code { return helper(function).Index(sampleType(f.Size())) }
	codec := g.id("codec" + short)
	g.main.Add("", jen.Var().Add(codec).Op("=").Add(helper("Codec")).Custom(onLines, keyed("Encoding Ways Fused Select Scattered Sampled Packed Pick",
		helper("Encoding").Op(fieldsOf(control.EncodingOf(f))), jen.Index(helper("Ways")).Add(helper("Kernel")).Values(ways...),
		jen.Index().Add(helper("Kernel")).Custom(onLines, fused...), g.Selector(f.Size()),
		sized("BlendScattered"), sized("BlendSampled"), sized("BlendPacked"), sized("PickEvery"))...))
	return codec
}

// sampleType returns a type that moves and compares so many bytes at any address.
func sampleType(size int) jen.Code { return jen.Index(jen.Lit(size)).Byte() }

var wayNames = [planner.Ways]struct{ stem, doc string }{
	planner.ByLogic:   {"logic", "Any logic op"},
	planner.ByStoring: {"store", "Blending off"},
	planner.BySideSum: {"sideSum", "Any state without a write mask, SRC_ALPHA_SAT, MIN, MAX or a second source"},
	planner.BySum:     {"sum", "Any state without MIN, MAX or a second source"},
	planner.ByAnyOp:   {"anyOp", "Any state"},
}

// DescribeWay returns what the name of a way's kernel starts with, and what it applies.
func DescribeWay(way planner.Way) (stem, doc string) { return wayNames[way].stem, wayNames[way].doc }

// AlphaToCoverage adds the kernel of merge.Stage.ByAlpha.
func (g *Group) AlphaToCoverage(name string) {
	p := lower.AlphaToCoverage()
	p.Compact = true
	g.Private(name, "dst &= 1<<trunc(src.a * control.Count + 0.5) - 1", p, Everywhere)
}

// Selector returns the kernel of merge.Bound.Select for a size.
func (g *Group) Selector(size int) jen.Code {
	return g.once(g.scope.Name(fmt.Sprint("select", size)), func(name string) {
		p := lower.Select(size)
		p.Compact = !g.scope.Library()
		g.Private(name, "dst = src where masks & control.Bits is not 0", p, Everywhere)
	})
}

// Means returns the address of the merge.Means for a blendable format.
func (g *Group) Means(f spec.Format) jen.Code {
	if unit := lower.MeanUnit(f); unit != spec.R8 || f.Size()%4 != 0 {
		return g.meansOfUnit(unit)
	}
	return g.meansOfUnit(spec.RGBA8)
}

func (g *Group) meansOfUnit(unit spec.Format) jen.Code {
	return jen.Op("&").Add(g.once(g.scope.Name("means"+unit.Info().Short), func(name string) {
		kernels := lower.Means(unit)
		values := []jen.Code{jen.Lit(unit.Size()), jen.Lit(kernels[2].Streams[0].Size)}
		for i, p := range kernels {
			p.Compact = unit != spec.RGBA8 || !g.scope.Library() && i != 1
			doc := [...]string{"The mean of two samples", "The mean of four samples", "The subtotal of four samples", "The mean of four subtotals"}[i]
			values = append(values, g.Private(name+[...]string{"Two", "Four", "Subtotal", "Sixteen"}[i], doc+" of "+unit.String(), p, Everywhere))
		}
		if values = append(values, jen.Nil()); unit == spec.R8 {
			values[len(values)-1] = g.meansOfUnit(spec.RGBA8)
		}
		g.main.Add("", jen.Var().Id(name).Op("=").Add(g.scope.Helper("Means")).Custom(onLines, keyed("Size SubtotalSize Two Four Subtotal Sixteen Words", values...)...))
	}))
}

// once refers to a private name, which it has declared the first time.
func (g *Group) once(name string, declare func(name string)) jen.Code {
	if !g.claimed[name] {
		g.claim(name)
		declare(name)
	}
	return jen.Id(name)
}
