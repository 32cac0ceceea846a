package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/isa"
)

const (
	cpuPackage = "golang.org/x/sys/cpu"

	// dispatchPackage holds the library's choice of instruction set.
	dispatchPackage = "github.com/blendgen/blendgen/kernels/internal/dispatch"
)

// choice refers to one of the declarations that choose an instruction set.
func (p *Package) choice(word string) *jen.Statement {
	if p.scope.Library() && p.name != "dispatch" {
		return jen.Qual(dispatchPackage, word)
	}
	return p.id(word)
}

func (p *Package) id(word string) *jen.Statement { return jen.Id(p.scope.Name(word)) }

func (p *Package) constant(s isa.Set) *jen.Statement {
	if s == isa.Go {
		return p.choice("Go")
	}
	return p.choice(strings.ToUpper(s.String()))
}

// constraint returns the build line of the files for an architecture, which their
// names select, or of the file for every other build.
func (p *Package) constraint(arch string) string {
	var taken []string
	for _, name := range p.arches() {
		sets := p.on(name)
		tags := sets[len(sets)-1].Tags()
		if name == arch {
			return "//go:build " + strings.Join(slices.Concat(tags, []string{"!purego"}), " && ")
		}
		taken = append(taken, strings.Join(slices.Concat([]string{name}, tags), " && "))
	}
	return "//go:build purego || !(" + strings.Join(taken, " || ") + ")"
}

// on returns the sets that an architecture may run, the best last. Where one of
// them runs on every CPU, no portable code is needed.
func (p *Package) on(arch string) []isa.Set {
	sets := slices.DeleteFunc(slices.Clone(p.sets), func(s isa.Set) bool { return s != isa.Go && s.GOARCH() != arch })
	if len(sets) > 1 && sets[1].Needs() == nil {
		return sets[1:]
	}
	return sets
}

// DeclareISA adds the choice of instruction set.
func (g *Group) DeclareISA() {
	name, set := g.scope.Name, jen.Id("isa")
	g.main.Add("The implementations of each kernel. Of those that a CPU runs, the last is the best.", jen.Const().DefsFunc(func(defs *jen.Group) {
		defs.Add(g.constant(isa.Go)).Op("=").Iota()
		for _, s := range g.sets[1:] {
			defs.Add(g.constant(s))
		}
	}))
	g.main.Add(name("Names")+" holds their names.", jen.Var().Add(g.id("Names")).Op("=").Index(jen.Op("...")).String().ValuesFunc(func(list *jen.Group) {
		for _, s := range g.sets {
			list.Lit(s.String())
		}
	}))
	g.main.Add(name("ISA")+" is the implementation in use: the best that this CPU runs.", jen.Var().Add(g.id("ISA")).Op("=").Func().Params().Int().Block(
		jen.Add(set).Op(":=").Len(g.id("Names")).Op("-").Lit(1),
		jen.For(jen.Op("!").Add(g.id("Runs")).Call(set)).Block(jen.Add(set).Op("--")),
		jen.Return(set),
	).Call())

	for _, arch := range append(g.arches(), otherArch) {
		f, runs := g.archFile(arch), jen.Null()
		for i, s := range g.on(arch) {
			if i > 0 {
				runs.Op("||").Line()
			}
			runs.Add(set).Op("==").Add(g.constant(s))
			if g.scope.Library() && arch == "amd64" && s == isa.Go {
				runs.Op("&& HasGo ||").Add(set).Op("==").Add(g.constant(isa.AVX2)).Op("&& !HasGo")
			}
			for _, feature := range s.Needs() {
				runs.Op("&&").Qual(cpuPackage, "X86").Dot(feature)
			}
			if s.Needs() != nil {
				runs.Op("&&").Add(g.id("hasF16C")).Call()
			}
		}
		f.Add(name("Runs")+" reports whether this CPU and build can run an implementation.", jen.Func().Add(g.id("Runs")).Params(jen.Add(set).Int()).Bool().Block(jen.Return(runs)))
		if arch == "amd64" {
			f.Add(name("hasF16C")+" asks the CPU, because package cpu does not.", jen.Func().Add(g.id("hasF16C")).Params().Bool())
			g.assembly.AddF16CTest(name("hasF16C"))
		}
		if hasGo := jen.Lit(g.on(arch)[0] == isa.Go); g.scope.Library() {
			if arch == "amd64" {
				hasGo = jen.Op("!hasAVX2")
			}
			f.Add("HasGo says whether this build holds the portable kernels.", jen.Const().Id("HasGo").Op("=").Add(hasGo))
		}
	}
}
