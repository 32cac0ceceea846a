package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/golang"
	"github.com/blendgen/blendgen/internal/ir"
)

// Reach says which implementations a program gets.
type Reach uint8

// The reaches.
const (
	Everywhere Reach = iota
	VectorOnly
)

// Implement adds a function for each implementation of p, named by
// [Implementation]. Each takes a pointer for each stream and a pixel count, and
// checks nothing. A program that stores nothing gets none.
func (g *Group) Implement(name string, doc []string, p *ir.Program, reach Reach) error {
	if len(p.Stores) == 0 {
		return nil
	}
	if reach != VectorOnly {
		golang.Comment(g.main, strings.Join(doc, "\n"))
		g.main.Func().Id(Implementation(name, Portable)).Params(golang.Params(p)...).Block(g.scope.Body(p)...)
	}
	for _, b := range g.backends {
		if err := g.assembly.Add(b.target, Implementation(name, b.name), doc, p); err != nil {
			return err
		}
		g.assembled = true
		golang.Comment(g.archFile(b.goarch), "//go:noescape")
		g.archFile(b.goarch).Func().Id(Implementation(name, b.name)).Params(golang.Params(p)...)
	}
	return nil
}

// Portable returns the statements that run p in Go, for use in a function that
// has the parameters of an implementation.
func (g *Group) Portable(p *ir.Program) []jen.Code {
	if len(p.Stores) == 0 {
		return nil
	}
	return g.scope.Body(p)
}

// Implementation returns the name of one implementation of a function.
func Implementation(function, isa string) string { return function + "_" + isa }

// Call returns the call of one implementation of p, unless p stores nothing.
func Call(function, isa string, p *ir.Program) jen.Code {
	if len(p.Stores) == 0 {
		return jen.Null()
	}
	return jen.Id(Implementation(function, isa)).Call(golang.Args(p)...)
}

// Dispatch adds a function that runs body for the implementation in use.
//
// Assembly cannot be preempted, but this function's prologue can, so it is
// never inlined. Its calls are direct: a function variable would make the
// caller's buffers escape, and keep unused kernels in the binary.
func (g *Group) Dispatch(name, doc string, params []jen.Code, reach Reach, w Weight, body func(isa string) jen.Code) {
	declare := func(f *jen.File, doc string, statement jen.Code) {
		golang.Comment(f, doc)
		f.Func().Id(name).Params(params...).Block(statement)
	}
	doc = name + " " + doc
	if len(g.backends) == 0 {
		declare(g.main, doc, body(Portable))
		return
	}
	fallback := jen.Code(jen.Panic(jen.Lit(name + " needs a vector unit")))
	if reach == Everywhere {
		fallback = body(Portable)
	}
	declare(g.archFile(otherArch), doc, fallback)
	for _, arch := range g.arches() {
		among := slices.DeleteFunc(slices.Clone(g.backends), func(b backend) bool { return b.goarch != arch })
		cases := append(g.choose(among, w, body), jen.Default().Block(fallback))
		declare(g.archFile(arch), doc+"\n//\n//go:noinline", jen.Switch().Block(cases...))
	}
}

// Function implements p everywhere, behind a function of this name.
func (g *Group) Function(name string, doc []string, p *ir.Program) error {
	g.Dispatch(name, "runs the best implementation.", golang.Params(p), Everywhere, weightOf(p), func(isa string) jen.Code { return Call(name, isa, p) })
	return g.Implement(name, doc, p, Everywhere)
}

// stubs declares, for each architecture, the implementations that it lacks, so
// that code for all architectures can name them. They are never called.
func (g *Group) stubs(name string, p *ir.Program) {
	for _, arch := range append(g.arches(), otherArch) {
		for _, b := range g.backends {
			if b.goarch != arch {
				g.archFile(arch).Line().Func().Id(Implementation(name, b.name)).Params(golang.Params(p)...).Block()
			}
		}
	}
}
