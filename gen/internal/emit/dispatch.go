package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/asm"
	"github.com/blendgen/blendgen/gen/internal/golang"
	"github.com/blendgen/blendgen/internal/ir"
)

const cpuPackage = "golang.org/x/sys/cpu"

// backend is an instruction set with assembly.
type backend struct {
	name   string
	target asm.Target
	goarch string
	needs  []string // fields of cpu.X86
}

// portable is the name of the implementation in Go.
const portable = "go"

// backends lists each architecture's instruction sets, the best last.
var backends = []backend{
	{"avx2", asm.AVX2, "amd64", []string{"HasAVX2"}}, // every CPU that has it has F16C
	{"avx512", asm.AVX512, "amd64", []string{"HasAVX2", "HasBMI2", "HasAVX512F", "HasAVX512BW", "HasAVX512DQ", "HasAVX512VL"}},
	{"neon", asm.NEON, "arm64", nil},
}

func (p *Package) id(word string) *jen.Statement { return jen.Id(p.scope.Name(word)) }

func (p *Package) implementationNames() []string {
	names := []string{portable}
	for _, b := range p.backends {
		names = append(names, b.name)
	}
	return names
}

// declareISA adds the choice of implementation.
func (g *Group) declareISA() {
	names := g.implementationNames()
	golang.Comment(g.main, "The implementations of each kernel, the best last.")
	g.main.Const().DefsFunc(func(defs *jen.Group) {
		defs.Add(g.id(portable)).Op("=").Iota()
		for _, name := range names[1:] {
			defs.Add(g.id(name))
		}
	})
	golang.Comment(g.main, g.scope.Name("names")+" holds their names.")
	g.main.Var().Add(g.id("names")).Op("=").Index(jen.Op("...")).String().ValuesFunc(func(list *jen.Group) {
		for _, name := range names {
			list.Lit(name)
		}
	})
	golang.Comment(g.main, g.scope.Name("isa")+" is the implementation in use: the best that this CPU runs.")
	g.main.Var().Add(g.id("isa")).Op("=").Func().Params().Int().Block(
		jen.Id("isa").Op(":=").Len(g.id("names")).Op("-").Lit(1),
		jen.For(jen.Op("!").Add(g.id("runs")).Call(jen.Id("isa"))).Block(jen.Id("isa").Op("--")),
		jen.Return(jen.Id("isa")),
	).Call()

	for _, arch := range append(g.arches(), otherArch) {
		f := g.main
		if len(g.backends) > 0 {
			f = g.archFile(arch)
		}
		runs := jen.Id("isa").Op("==").Add(g.id(portable))
		for _, b := range g.backends {
			if b.goarch == arch {
				runs.Op("||").Line().Id("isa").Op("==").Add(g.id(b.name))
				for _, feature := range b.needs {
					runs.Op("&&").Qual(cpuPackage, "X86").Dot(feature)
				}
			}
		}
		golang.Comment(f, g.scope.Name("runs")+" reports whether this CPU and build can run an implementation.")
		f.Func().Add(g.id("runs")).Params(jen.Id("isa").Int()).Bool().Block(jen.Return(runs))
	}
}

// Reach says which implementations a function has.
type Reach uint8

// The reaches.
const (
	Everywhere Reach = iota
	PortableOnly
	VectorOnly // does nothing where there is no vector unit
)

// Function adds a function that runs p, with a pointer for each of its streams
// and a pixel count, in the best implementation. It checks nothing.
//
// Assembly cannot be preempted, but this function's prologue can, so it is
// never inlined. It calls directly: a function variable would make the
// caller's buffers escape, and keep unused kernels in the binary.
func (g *Group) Function(name string, doc []string, p *ir.Program, reach Reach) error {
	params := golang.Params(p)
	var body []jen.Code
	if len(p.Stores) > 0 && reach != VectorOnly {
		body = g.scope.Body(p)
	}
	if len(g.backends) == 0 || len(p.Stores) == 0 || reach == PortableOnly {
		golang.Comment(g.main, strings.Join(doc, "\n"))
		g.main.Func().Id(name).Params(params...).Block(body...)
		return nil
	}

	var fallback []jen.Code
	if reach == Everywhere {
		golang.Comment(g.main, strings.Join(doc, "\n"))
		g.main.Func().Id(name + "_" + portable).Params(params...).Block(body...)
		fallback = append(fallback, jen.Id(name+"_"+portable).Call(golang.Args(p)...))
	}
	g.archFile(otherArch).Line().Func().Id(name).Params(params...).Block(fallback...)
	g.assembled = true
	for _, arch := range g.arches() {
		f := g.archFile(arch)
		var cases []jen.Code
		for _, b := range g.backends {
			if b.goarch != arch {
				continue
			}
			if err := g.assembly.Add(b.target, name+"_"+b.name, doc, p); err != nil {
				return err
			}
			golang.Comment(f, "//go:noescape")
			f.Func().Id(name + "_" + b.name).Params(params...)
			cases = append([]jen.Code{jen.Case(g.id(b.name)).Block(jen.Id(name + "_" + b.name).Call(golang.Args(p)...))}, cases...)
		}
		if fallback != nil {
			cases = append(cases, jen.Default().Block(fallback...))
		}
		golang.Comment(f, "//go:noinline")
		f.Func().Id(name).Params(params...).Block(jen.Switch(g.id("isa")).Block(cases...))
	}
	return nil
}
