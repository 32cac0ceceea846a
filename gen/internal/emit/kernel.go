package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// Entry is a kernel for users to call.
type Entry struct {
	Name string
	lower.Kernel
	Rect bool // it takes rectangles, not rows
}

// Suffix returns what the name of a kernel of e's kind ends in.
func (e Entry) Suffix() string {
	if e.Rect {
		return e.Kernel.Suffix() + "Rect"
	}
	return e.Kernel.Suffix()
}

// Kernel is [Group.Entries] for a kernel that takes rows.
func (g *Group) Kernel(name string, k lower.Kernel) (function string, err error) {
	return g.Entries(Entry{Name: name, Kernel: k})
}

// Entries adds entries to one kernel, and their tests. It returns the name of the
// support.Kernel that does the work for all, or "" if there is none to do.
func (g *Group) Entries(twins ...Entry) (function string, err error) {
	first := twins[0]
	p := first.Program()
	if len(p.Stores) > 0 {
		if function = "_" + first.Name; g.scope.Library() {
			function = "Run" + first.Name
		}
		if function, err = g.Function(function, first.Blend.Equations(), p, Everywhere); err != nil {
			return "", err
		}
	}
	if s, ok := first.Blend.(lower.State); ok && first.Prototype == (abi.Prototype{Target: first.Target, Source: spec.RGBA32F}) {
		g.fused[fusion{control.KeyOf(s.Desc), first.Target}] = function
	}
	for _, e := range twins {
		g.claim(e.Name)
		check := g.checkAndCall
		if e.Rect {
			check = g.checkAndCallRect
		}
		operands := e.Signature()
		g.main.Add(e.describe(), jen.Func().Id(e.Name).Params(e.params(operands)...).Block(check(e.Name, function, operands, p)...))
		g.entries = append(g.entries, e)
		g.tests = append(g.tests, testCase{e.Name, e.Kernel, referenceOf(e.Kernel), func() []jen.Code { return g.testCall(jen.Id(e.Name), e, operands) }})
	}
	return function, g.err
}

// Describe returns the doc comment of a kernel that takes rows.
func Describe(name string, k lower.Kernel) string { return Entry{Name: name, Kernel: k}.describe() }

func (e Entry) describe() string {
	area := "row"
	if e.Rect {
		area = "rectangle"
	}
	source := "a " + area + " of"
	if e.Variant.Source() == abi.Uniform {
		source = "one color in"
	} else if e.Planar {
		source = "a " + area + " for each channel of"
	}
	text := fmt.Sprintf("%s blends %s %v onto a %s of %v\nwith the state %v.\n", e.Name, source, e.Source, area, e.Target, e.Blend)
	effect := " mixes the result with the target.\n"
	if _, ok := e.Blend.(lower.Int); ok {
		effect = " is c. Where it is 0 the target stays as it is.\n"
	}
	text += [...]string{
		abi.Rows:    "A byte of coverage for each pixel" + effect,
		abi.Uniform: "One byte of coverage for the " + area + effect,
	}[e.Variant.Coverage()]
	if e.Rect {
		text += "Each slice starts at the top left pixel, and its stride is in elements.\n"
	}
	return text + "\n//\t" + strings.Join(e.Blend.Equations(), "\n//\t")
}

// params returns the parameters of a function of e's kind that takes these operands.
func (e Entry) params(operands abi.Signature) []jen.Code {
	if e.Rect {
		return rectParams(operands)
	}
	return Params(operands)
}

// arguments returns the names of e's parameters.
func (e Entry) arguments() (names []jen.Code) {
	for _, o := range e.Signature() {
		if names = append(names, jen.Id(o.Name())); e.Rect && o.Step == abi.Rows {
			names = append(names, jen.Id(strideOf(o)))
		}
	}
	if e.Rect {
		names = append(names, jen.Id("width"), jen.Id("height"))
	}
	return names
}

// Params returns the parameters of a kernel that takes rows.
func Params(operands abi.Signature) (params []jen.Code) {
	for i, o := range operands {
		param := jen.Id(o.Name())
		if i+1 == len(operands) || paramType(operands[i+1]) != paramType(o) {
			param.Op(paramType(o))
		}
		params = append(params, param)
	}
	return params
}

// elements returns how many Go elements a pixel of o has.
func elements(o abi.Operand) int { return o.Format.Size() / o.Format.Info().Element.Size() }

func paramType(o abi.Operand) string {
	switch e := o.Format.Info().Element; {
	case o.Planar:
		return "[4][]" + e.String()
	case o.Step == abi.Rows:
		return "[]" + e.String()
	case o == abi.Bytes():
		return "[4]uint8"
	case o.Role == abi.Coverage:
		return e.String()
	default:
		return fmt.Sprintf("[%d]%v", elements(o), e)
	}
}

// slice is a row among a kernel's parameters, and the expression for it.
type slice struct {
	abi.Operand
	name string
}

// slicesOf returns the row of o, or its planes.
func slicesOf(o abi.Operand) (list []slice) {
	if !o.Planar {
		return []slice{{o, o.Name()}}
	}
	for c := range 4 {
		list = append(list, slice{abi.Operand{Role: abi.Plane(c), Format: spec.R32F}, fmt.Sprintf("%s[%d]", o.Name(), c)})
	}
	return list
}

func (s slice) length() *jen.Statement { return jen.Len(jen.Id(s.name)) }

// at returns the variable that holds the address.
func (s slice) at() *jen.Statement {
	return jen.Id(strings.NewReplacer("[", "Plane", "]", "").Replace(s.name) + "At")
}

// declareAt returns the statement that sets that variable.
func (s slice) declareAt() *jen.Statement {
	return s.at().Op(":=").Qual("unsafe", "Pointer").Call(jen.Qual("unsafe", "SliceData").Call(jen.Id(s.name)))
}

// uniform returns the support.Operand for a parameter that is one pixel.
func uniform(o abi.Operand) jen.Code {
	return jen.Values(jen.Id("At").Op(":").Qual("unsafe", "Pointer").Call(jen.Op("&").Id(o.Name())))
}

func (s slice) pixels() *jen.Statement {
	if count := elements(s.Operand); count > 1 {
		return s.length().Op("/").Lit(count)
	}
	return s.length()
}

// checkAndCall returns the body of a kernel: it refuses bad slices, then calls
// the function that does the work.
func (g *Group) checkAndCall(name, function string, operands abi.Signature, p *ir.Program) []jen.Code {
	n, dst := jen.Id("n"), slicesOf(operands[0])[0]
	size := func(s slice) *jen.Statement { // in bytes, of n pixels
		if s.Format.Size() == elements(dst.Operand) && dst.Format.Size() == elements(dst.Operand) {
			return dst.length()
		}
		return jen.Lit(s.Format.Size()).Op("*").Add(n)
	}

	var body []jen.Code
	if count := elements(dst.Operand); count > 1 {
		body = append(body, jen.If(dst.length().Op("%").Lit(count).Op("!=").Lit(0)).Block(
			jen.Panic(g.scope.Helper("Fraction").Call(jen.Lit(name), dst.length(), jen.Lit(count)))))
	}
	body = append(body, jen.Add(n).Op(":=").Add(dst.pixels()))
	addresses := slices.Repeat([]jen.Code{jen.Values()}, p.Operands())
	sizes := slices.Repeat([]jen.Code{jen.Lit(0)}, p.Operands())
	for _, o := range operands {
		if o.Step == abi.Uniform {
			addresses[o.Role] = uniform(o)
			continue
		}
		for _, s := range slicesOf(o) {
			addresses[s.Role], sizes[s.Role] = jen.Values(jen.Id("At").Op(":").Add(s.at())), jen.Lit(s.Format.Size())
			body = append(body, s.declareAt())
			if s == dst {
				continue
			}
			short := s.pixels().Op("<").Add(n)
			if elements(s.Operand) == elements(dst.Operand) {
				short = s.length().Op("<").Add(dst.length())
			}
			body = append(body, jen.If(short.Op("||").Add(g.scope.Helper("Overlaps")).Call(dst.at(), size(dst), s.at(), size(s))).Block(
				jen.Panic(g.scope.Helper("Refusal").Call(jen.Lit(name), jen.Lit(s.name), s.pixels(), n))))
		}
	}
	if function == "" {
		return append(body, jen.List(jen.Id("_"), jen.Id("_")).Op("=").List(n, dst.at()).Comment("This state changes nothing."))
	}

	var cases []jen.Code
	if p.Copies() {
		cases = append(cases, jen.Case(size(dst).Op(">=").Add(g.scope.Helper("Streaming"))).Block(g.scope.Helper("Move").Call(dst.at(), slicesOf(operands[1])[0].at(), size(dst))))
	}
	return append(body, jen.Id("operands").Op(":=").Index(jen.Op("...")).Add(g.scope.Helper("Operand")).Values(addresses...), jen.Switch().Block(append(cases,
		jen.Case(jen.Add(n).Op(">").Add(g.scope.Helper("Chunk"))).Block(
			g.scope.Helper("InChunks").Call(jen.Id(function), jen.Op("operands[:]"), jen.Index().Int().Values(sizes...), n, jen.Lit(1))),
		jen.Case(jen.Add(n).Op(">").Lit(0)).Block(jen.Id(function).Call(jen.Op("&operands[0]"), n, jen.Lit(1))),
	)...))
}
