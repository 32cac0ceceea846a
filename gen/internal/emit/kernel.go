package emit

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/golang"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// Name returns the name of the kernel for a state of this name.
func Name(state string, k lower.Kernel) string {
	name := state + k.Target.Info().Short
	if k.Source != k.Target {
		name += "From" + k.Source.Info().Short
	}
	return name + variant(k)
}

func variant(k lower.Kernel) string {
	suffix := [...]string{lower.Full: "", lower.PerPixel: "Masked", lower.PerRow: "Faded"}[k.Coverage]
	if k.Solid {
		return "Fill" + suffix
	}
	return suffix
}

// Unchecked returns the name of the [Group.Function] behind a kernel.
func Unchecked(kernel string) string { return "_" + kernel }

// Kernel adds a kernel for users to call, and its test.
func (g *Group) Kernel(name string, k lower.Kernel) error {
	p := k.Program()
	equations := algebra.Equations(k.State)
	golang.Comment(g.main, describe(name, k, equations))
	var params []jen.Code
	for i, s := range p.Streams {
		param := jen.Id(s.Name)
		if t := paramType(k, s); i+1 == len(p.Streams) || paramType(k, p.Streams[i+1]) != t {
			param.Op(t)
		}
		params = append(params, param)
	}
	g.main.Func().Id(name).Params(params...).Block(g.checkAndCall(name, k, p)...)
	g.tests = append(g.tests, testCase{name, k})
	return g.Function(Unchecked(name), equations, p)
}

func describe(name string, k lower.Kernel, equations []string) string {
	source := "a row of"
	if k.Solid {
		source = "one color in"
	}
	text := fmt.Sprintf("%s blends %s %v onto a row of %v\nwith the state %v.\n", name, source, k.Source, k.Target, k.State)
	text += [...]string{
		lower.PerPixel: "A byte of coverage for each pixel mixes the result with the target.\n",
		lower.PerRow:   "One byte of coverage for the row mixes the result with the target.\n",
	}[k.Coverage]
	return text + "\n//\t" + strings.Join(equations, "\n//\t")
}

// elements returns the Go type of a stream's elements, and how many a pixel has.
func elements(k lower.Kernel, s ir.Stream) (spec.Element, int) {
	e := k.Source.Info().Element
	switch s.Name {
	case lower.Dst:
		e = k.Target.Info().Element
	case lower.Factor:
		e = spec.ElementFloat32
	case lower.Cover:
		e = spec.ElementByte
	}
	return e, s.Size / e.Size()
}

func paramType(k lower.Kernel, s ir.Stream) string {
	switch e, count := elements(k, s); {
	case !s.Uniform:
		return "[]" + e.String()
	case s.Name == lower.Cover:
		return e.String()
	default:
		return fmt.Sprintf("[%d]%v", count, e)
	}
}

// checkAndCall returns the body of a kernel: it refuses bad slices, then runs
// the unchecked function a chunk at a time.
func (g *Group) checkAndCall(name string, k lower.Kernel, p *ir.Program) []jen.Code {
	n, chunk := jen.Id("n"), g.scope.Helper("Chunk")
	pixels := func(s ir.Stream) *jen.Statement {
		if _, count := elements(k, s); count > 1 {
			return jen.Len(jen.Id(s.Name)).Op("/").Lit(count)
		}
		return jen.Len(jen.Id(s.Name))
	}
	dst := p.Streams[0]
	var body, args, advances []jen.Code
	if _, count := elements(k, dst); count > 1 {
		body = append(body, jen.If(jen.Len(jen.Id(dst.Name)).Op("%").Lit(count).Op("!=").Lit(0)).Block(
			jen.Panic(g.scope.Helper("Fraction").Call(jen.Lit(name), jen.Len(jen.Id(dst.Name)), jen.Lit(count)))))
	}
	body = append(body, jen.Add(n).Op(":=").Add(pixels(dst)))

	for i, s := range p.Streams {
		if s.Uniform {
			args = append(args, jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Id(s.Name)))
			continue
		}
		at := jen.Id(s.Name + "At")
		args = append(args, at)
		advances = append(advances, jen.Add(at).Op("=").Qual("unsafe", "Add").Call(at, jen.Lit(s.Size).Op("*").Add(chunk)))
		body = append(body, jen.Add(at).Op(":=").Qual("unsafe", "Pointer").Call(jen.Qual("unsafe", "SliceData").Call(jen.Id(s.Name))))
		if i > 0 {
			body = append(body, jen.If(g.scope.Helper("Unfit").Call(args[0], n, jen.Lit(dst.Size), at, pixels(s), jen.Lit(s.Size))).Block(
				jen.Panic(g.scope.Helper("Refusal").Call(jen.Lit(name), jen.Lit(s.Name), pixels(s), n))))
		}
	}
	run := func(count jen.Code) jen.Code { return jen.Id(Unchecked(name)).Call(jen.List(args...), count) }
	return append(body,
		jen.For(jen.Empty(), jen.Add(n).Op(">").Add(chunk), jen.Add(n).Op("-=").Add(chunk)).Block(append([]jen.Code{run(chunk)}, advances...)...),
		run(n))
}
