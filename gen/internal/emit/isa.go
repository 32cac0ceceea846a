package emit

import (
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

// Portable is the name of the implementation in Go.
const Portable = "go"

// backends lists each architecture's instruction sets, the best last.
var backends = []backend{
	{"neon", asm.NEON, "arm64", nil},
	{"avx2", asm.AVX2, "amd64", []string{"HasAVX2", "HasFMA"}}, // every CPU that has these has F16C
	{"avx512", asm.AVX512, "amd64", []string{"HasAVX2", "HasFMA", "HasBMI2", "HasAVX512F", "HasAVX512BW", "HasAVX512DQ", "HasAVX512VL"}},
}

func (p *Package) id(word string) *jen.Statement { return jen.Id(p.scope.Name(word)) }

func (p *Package) implementationNames() []string {
	names := []string{Portable}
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
		defs.Add(g.id(Portable)).Op("=").Iota()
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
		runs := jen.Id("isa").Op("==").Add(g.id(Portable))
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

// Weight says how much a kernel computes, which decides the rows on which AVX2
// beats AVX-512.
type Weight uint8

// The weights.
const (
	// Heavy kernels always gain from AVX-512.
	Heavy Weight = iota

	// Light kernels leave it for up to shortRow pixels: a masked store holds up
	// the next call's masked load of the pixels beside it.
	Light

	// Trivial kernels also leave it above longRow pixels, where they only wait
	// for memory, and 32-byte accesses stream better.
	Trivial
)

const shortRow, longRow = 8, 4096

func weightOf(p *ir.Program) Weight {
	w := Trivial
	for _, in := range p.Insts {
		switch {
		case in.Varying && in.Type == ir.Float:
			return Heavy
		case in.Varying && in.Op.Multiplies():
			w = Light
		}
	}
	return w
}

// choose returns the cases of a switch that picks among some back ends, the
// best first.
func (p *Package) choose(among []backend, w Weight, body func(isa string) jen.Code) []jen.Code {
	is := func(b backend) *jen.Statement { return p.id("isa").Op("==").Add(p.id(b.name)) }
	var cases []jen.Code
	for i := len(among) - 1; i >= 0; i-- {
		b, condition := among[i], is(among[i])
		switch {
		case w != Heavy && b.target == asm.AVX512 && i > 0 && among[i-1].target == asm.AVX2:
			condition.Op("&&").Id("n").Op(">").Lit(shortRow)
			if w == Trivial {
				condition.Op("&&").Id("n").Op("<=").Lit(longRow)
			}
		case w != Heavy && b.target == asm.AVX2 && i+1 < len(among) && among[i+1].target == asm.AVX512:
			condition = is(among[i+1]).Op("||").Add(condition)
		}
		cases = append(cases, jen.Case(condition).Block(body(b.name)))
	}
	return cases
}
