package emit

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/golang"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/spec"
)

// testCase is a way to run a kernel.
type testCase struct {
	name string
	lower.Kernel
	want func(support.Sample) // what it must do, by the reference

	// run returns the statements that blend the sample s. It is called late, so that
	// the helpers which they use go into the test's file.
	run func() []jen.Code
}

// testFile returns the test and benchmark of all kernels. It imports only the
// standard library, so the reference takes part through digests.
func (p *Package) testFile() *golang.File {
	f := p.newFile()
	shared, verified := jen.List(p.id("implementations"), jen.Op("&").Add(p.choice("ISA"))), p.id("cases")
	if p.indirect != nil {
		verified = jen.Append(verified, p.id("indirectCases").Op("..."))
	}
	f.Add("", jen.Func().Id("TestBlendgen_"+p.prefix).Params(jen.Id("t").Op("*").Qual("testing", "T")).Block(p.scope.Helper("Verify").Call(jen.Id("t"), verified, shared)))
	f.Add("", jen.Func().Id("BenchmarkBlendgen_"+p.prefix).Params(jen.Id("b").Op("*").Qual("testing", "B")).Block(p.scope.Helper("Measure").Call(jen.Id("b"), p.id("cases"), shared)))

	f.Add("", jen.Var().Add(p.id("implementations")).Op("=").Index().Add(p.scope.Helper("Implementation")).CustomFunc(onLines, func(list *jen.Group) {
		for _, s := range p.sets {
			list.Values(keyed("Name ISA Runnable", p.choice("Names").Index(p.constant(s)), p.constant(s), p.choice("Runs").Call(p.constant(s)))...)
		}
	}))

	formats := map[spec.Format]bool{}
	format := func(f spec.Format) *jen.Statement {
		formats[f] = true
		return p.id("format" + f.Info().Short)
	}
	declare := func(name string, cases []testCase) {
		f.Add("", jen.Var().Add(p.id(name)).Op("=").Index().Add(p.scope.Helper("Case")).CustomFunc(onLines, func(list *jen.Group) {
			for _, c := range cases {
				list.Values(keyed("Name State Variant Target Source Want Blend",
					jen.Lit(c.name), jen.Lit(c.Blend.String()), jen.Lit(c.Variant.String()),
					format(c.Target), format(c.Source), jen.Op(fmt.Sprintf("0x%016x", support.Digest(layoutOf(c.Target), layoutOf(c.Source), c.want))),
					jen.Func().Params(jen.Id("s").Add(p.scope.Helper("Sample"))).Block(c.run()...))...)
			}
		}))
	}
	declare("cases", p.tests)
	if p.indirect != nil {
		declare("indirectCases", p.indirect)
	}

	for _, used := range slices.Sorted(maps.Keys(formats)) {
		l := layoutOf(used)
		floats := jen.Nil()
		if l.Floats != nil {
			floats = jen.Index().Index(jen.Lit(2)).Uint32().ValuesFunc(func(list *jen.Group) {
				for _, bits := range l.Floats {
					list.Values(jen.Op(fmt.Sprintf("%#x, %#x", bits[0], bits[1])))
				}
			})
		}
		f.Add("", jen.Var().Add(format(used)).Op("=").Add(p.scope.Helper("Layout")).Values(keyed("Name Size Element Floats", jen.Lit(l.Name), jen.Lit(l.Size), jen.Lit(l.Element), floats)...))
	}
	p.scope.Declare(f)
	return f
}

// keyed returns the elements of a struct literal with these fields, in order.
func keyed(fields string, values ...jen.Code) []jen.Code {
	for i, field := range strings.Fields(fields) {
		values[i] = jen.Id(field).Op(":").Add(values[i])
	}
	return values
}

// testCall returns the statements that blend the sample s with a function of e's
// kind, which takes these operands.
func (p *Package) testCall(function jen.Code, e Entry, operands abi.Signature) []jen.Code {
	var args []jen.Code
	for _, o := range operands {
		switch arg, at, stride := p.testArgument(o), jen.Id("at"), jen.Id("stride"); {
		case !e.Rect || o.Step != abi.Rows:
			args = append(args, arg)
		case o.Planar:
			args = append(args, p.scope.Helper("PlanesFrom").Call(arg, at), stride)
		default:
			args = append(args, jen.Add(arg).Index(times(elements(o), at), jen.Empty()), times(elements(o), stride))
		}
	}
	if !e.Rect {
		return []jen.Code{jen.Add(function).Call(args...)}
	}
	return []jen.Code{p.scope.Helper("Cut").Call(jen.Op("len(s.Coverage)"), jen.Func().Params(jen.Op("at, stride, width, height int")).Block(
		jen.Add(function).Call(append(args, jen.Op("width, height"))...)))}
}

// testArgument returns the part of the sample s that a kernel's parameter gets.
func (p *Package) testArgument(o abi.Operand) jen.Code {
	arg := jen.Id("s").Dot([abi.Roles]string{abi.Target: "Dst", abi.Source: "Src", abi.Coverage: "Coverage", abi.Second: "Src1", abi.Factor: "Factor"}[o.Role])
	if e := o.Format.Info().Element; e != spec.ElementByte && o.Role != abi.Factor {
		arg = p.scope.Helper("View").Index(jen.Id(e.String())).Call(arg)
	}
	switch {
	case o == abi.Bytes():
		return p.scope.Helper("RandomK").Call(arg)
	case o.Planar:
		return p.scope.Helper("Quarters").Call(arg)
	case o.Role == abi.Source && o.Step == abi.Uniform:
		return jen.Op(paramType(o)).Call(arg)
	case o.Role == abi.Coverage && o.Step == abi.Uniform:
		return arg.Index(jen.Lit(0))
	}
	return arg
}

func layoutOf(f spec.Format) support.Layout {
	info := f.Info()
	l := support.Layout{Name: info.Name, Size: info.Size, Element: lower.HostElement(f)}
	for _, ch := range info.Channels {
		if ch.Kind != spec.KindFloat || ch.Offset >= 8*l.Element || f == spec.RGB9E5 { // which has no NaN
			continue
		}
		exponent, magnitude := 5, min(ch.Width, 15)
		if ch.Width == 32 {
			exponent, magnitude = 8, 31
		}
		mantissa := uint32(1)<<(magnitude-exponent) - 1
		l.Floats = append(l.Floats, [2]uint32{(1<<magnitude - 1 - mantissa) << ch.Offset, mantissa << ch.Offset})
	}
	return l
}

// referenceOf returns what k must do to a sample.
func referenceOf(k lower.Kernel) func(support.Sample) {
	blend := k.Blend.Reference(k.Prototype)
	return func(s support.Sample) {
		n := len(s.Coverage)
		if k.Variant.Source() == abi.Uniform {
			s.Src = bytes.Repeat(s.Src[:k.Source.Size()], n)
		}
		if k.Planar {
			s.Src = interleaved(s.Src)
		}
		switch k.Variant.Coverage() {
		case abi.Absent:
			s.Coverage = nil
		case abi.Uniform:
			s.Coverage = bytes.Repeat(s.Coverage[:1], n)
		case abi.Rows:
		}
		blend(s)
	}
}

// interleaved returns the pixels whose planes are the quarters of a row of floats.
func interleaved(row []byte) (pixels []byte) {
	for at := 0; at < len(row)/4; at += 4 {
		for c := range 4 {
			pixels = append(pixels, row[c*len(row)/4+at:][:4]...)
		}
	}
	return pixels
}
