package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/isa"
)

// Reach says which implementations a program gets.
type Reach uint8

// The reaches.
const (
	Everywhere Reach = iota
	VectorOnly       // its caller has another way for a CPU without vector units
)

// Function adds a support.Kernel that runs p, which stores something, and returns
// its name: that of [Group.Implement].
func (g *Group) Function(name string, doc []string, p *ir.Program, reach Reach) (string, error) {
	name, err := g.Implement(name, doc, p, reach)
	if err == nil && !g.dispatched[name] {
		g.dispatched[name] = true
		g.dispatch(name, "runs the best implementation.", reach, func(s isa.Set) jen.Code { return call(name, s) })
	}
	return name, err
}

// Private is [Group.Function] for a caller that asks [Package.Err] later. The doc is one sentence.
func (g *Group) Private(name, doc string, p *ir.Program, reach Reach) jen.Code {
	name, err := g.Function(name, []string{doc + "."}, p, reach)
	g.err = cmp.Or(g.err, err)
	return jen.Id(name)
}

// Switch adds a support.Kernel that runs one of several that [Group.Implement] has
// added, by its index. One function for all takes less of a binary than one for each.
func (g *Group) Switch(name string, index jen.Code, functions []string, reach Reach) {
	g.dispatch(name, "runs the best implementation of one of several kernels.", reach, func(s isa.Set) jen.Code {
		if s.GOARCH() == "amd64" {
			kernels, jump := slices.Clone(functions), jen.Id(implementation(name, s))
			for i, function := range functions {
				kernels[i] = implementation(function, s)
			}
			g.assembly.AddSwitch(implementation(name, s), kernels)
			g.archFile("amd64").Add("//go:noescape", jen.Func().Add(jump).Params(g.scope.Params(), jen.Id("index").Int()))
			return jump.Clone().Call(jen.Op("operands, width, height"), index)
		}
		return jen.Switch(index).BlockFunc(func(cases *jen.Group) {
			for i, function := range functions {
				cases.Case(jen.Lit(i)).Block(call(function, s))
			}
		})
	})
}

// Implement adds a function for each instruction set, and returns what their names
// start with. In the library those are earlier ones with the same code, if there are
// any. A user's kernels share nothing, so that the text of each is independent of
// the others.
func (g *Group) Implement(name string, doc []string, p *ir.Program, reach Reach) (string, error) {
	if g.scope.Library() {
		identity := p.Identity()
		if twin := cmp.Or(g.functions[fmt.Sprint(Everywhere, identity)], g.functions[fmt.Sprint(reach, identity)]); twin != "" {
			return twin, nil
		}
		g.functions[fmt.Sprint(reach, identity)] = name
	}
	for _, s := range g.sets {
		function := jen.Func().Id(implementation(name, s)).Params(g.scope.Params())
		if s != isa.Go {
			if err := g.assembly.Add(s, implementation(name, s), doc, p); err != nil {
				return "", err
			}
			g.archFile(s.GOARCH()).Add("//go:noescape", function)
		} else if reach == Everywhere {
			body, err := g.scope.Rectangle(p)
			if err != nil {
				return "", fmt.Errorf("%s: %w", name, err)
			}
			g.main.Add(strings.Join(doc, "\n"), function.Block(body...))
		}
	}
	return name, nil
}

// dispatch adds, for each architecture, a support.Kernel that runs the code for the
// instruction set in use.
func (g *Group) dispatch(name, doc string, reach Reach, code func(isa.Set) jen.Code) {
	for _, arch := range append(g.arches(), otherArch) {
		sets := slices.DeleteFunc(g.on(arch), func(s isa.Set) bool { return s == isa.Go && reach == VectorOnly })
		if len(sets) == 0 {
			g.archFile(arch).Add(name+" needs a vector unit.", jen.Var().Id(name).Add(g.scope.Helper("Kernel")))
		} else {
			g.archFile(arch).Add(name+" "+doc, jen.Func().Id(name).Params(g.scope.Params()).Block(g.choose(sets, code)))
		}
	}
}

func implementation(function string, s isa.Set) string { return function + "_" + s.String() }

// Rows of up to shortRow pixels are left to AVX2, because on AVX-512 a masked store
// holds up the next masked load of the pixels beside it.
const shortRow = 8

// call is direct: through a variable it would make the caller's buffers escape.
func call(function string, s isa.Set) jen.Code {
	return jen.Id(implementation(function, s)).Call(jen.Op("operands, width, height"))
}

// choose returns the statement that runs the code for one of the sets.
func (p *Package) choose(sets []isa.Set, code func(isa.Set) jen.Code) jen.Code {
	if len(sets) == 1 {
		return code(sets[0])
	}
	var cases []jen.Code
	for _, s := range slices.Backward(sets[1:]) {
		condition := p.choice("ISA").Op(">=").Add(p.constant(s))
		if s == isa.AVX512 && slices.Contains(sets, isa.AVX2) {
			condition.Op("&&").Id("width").Op(">").Lit(shortRow)
		}
		if s == isa.AVX2 && p.scope.Library() { // a constant, so that the linker can drop the portable kernel
			condition = jen.Op("!").Add(p.choice("HasGo")).Op("||").Add(condition)
		}
		cases = append(cases, jen.Case(condition).Block(code(s)))
	}
	return jen.Switch().Block(append(cases, jen.Default().Block(code(sets[0])))...)
}
