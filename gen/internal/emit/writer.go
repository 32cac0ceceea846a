package emit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/spec"
)

// Writer adds, for the target of each kernel that has been added, a type that batches
// single fragments, and its test.
func (g *Group) Writer(name string) error {
	var done []spec.Format
	for _, e := range g.entries {
		target := e.Target.Info().Short
		if slices.Contains(done, e.Target) || g.scope.Merger != "" && !e.Target.Blendable() {
			continue
		}
		done = append(done, e.Target)
		shaded := slices.DeleteFunc(slices.Clone(g.entries), func(k Entry) bool { return k.Target != e.Target || k.Source != spec.RGBA32F || k.Planar })
		if len(shaded) == 0 {
			return fmt.Errorf("a writer takes shader output, and no kernel onto %s does: add the source float (-source float)", target)
		}
		g.claim(name + target)
		g.declareWriter(name+target, shaded[0].Signature()[0])
		if i := slices.IndexFunc(shaded, Entry.suitsWriter); i >= 0 {
			g.testWriter(name+target, shaded[i])
		}
	}
	if done == nil {
		return fmt.Errorf("a writer runs kernels from shader output, and the line makes none: add a state, or leave out %s", name)
	}
	return g.Err()
}

// suitsWriter reports whether e takes nothing that a fragment lacks.
func (e Entry) suitsWriter() bool {
	return !e.Rect && e.Variant == abi.Row && !slices.ContainsFunc(e.Signature(), func(o abi.Operand) bool { return o.Role == abi.Second })
}

// blendType returns the type of the kernels that a writer onto dst runs.
func blendType(dst abi.Operand) *jen.Statement {
	return jen.Func().Params(jen.Id("dst").Op(paramType(dst)), jen.Op("src []float32"))
}

func (g *Group) declareWriter(name string, dst abi.Operand) {
	helper, batch := g.scope.Helper, jen.Op("&w.writer.Queue")
	method := func(method string) *jen.Statement { return jen.Func().Params(jen.Id("w").Op("*").Id(name)).Id(method) }

	g.main.Add(fmt.Sprintf(`%s blends single fragments onto a rectangle of %s pixels. It
collects them in batches, so that vector kernels do the work, and gives the result
of blending them one by one, also where a pixel comes many times.

It is for one goroutine. Several may share a rectangle if they put to different
pixels. A fragment that is put before Reset panics, at the latest in Flush.`, name, dst.Format.Info().Short),
		jen.Type().Id(name).Struct(jen.Id("writer").Add(helper("Writer"))))

	g.main.Add(`Reset flushes w, and then makes it blend onto dst with a kernel. The stride is in
elements. Reset allocates nothing, and panics if the kernel is nil or dst does not
hold the rectangle.`,
		method("Reset").Params(jen.Id("blend").Add(blendType(dst)), jen.Id("dst").Op(paramType(dst)), jen.Op("stride, width, height int")).Block(
			jen.Id("t").Op(":=").Add(helper("BindRows")).Call(jen.Lit(name+".Reset"), jen.Op("&w.writer, blend, dst"), jen.Lit(elements(dst)), jen.Op("stride, width, height")),
			jen.Op("t.Plan.Kernel, t.Scattered =").List(helper("CallRows").Index(jen.Id(dst.Format.Info().Element.String())), helper("BlendScattered").Index(sampleType(dst.Format.Size())))))

	g.main.Add(`Put blends a color onto the pixel at x, y, after all that were put before. A fragment
outside the rectangle is dropped. The pixel may change at any time until Flush returns.`,
		method("Put").Params(jen.Op("x, y int, r, g, b, a float32")).Block(
			helper("Enqueue").Call(batch, jen.Op("x, y"), helper("Color").Values(jen.Op("r, g, b, a")), helper("DrainWriter"))))

	g.main.Add(`Flush blends the fragments that are still waiting. Call it before anything else
reads or writes their pixels. w stays ready for more.`,
		method("Flush").Params().Block(helper("DrainWriter").Call(batch)))
}
