// Package golang compiles IR to portable Go, through jennifer.
package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/ir"
)

// Params returns the parameters of every implementation of a kernel.
func (s *Scope) Params() *jen.Statement {
	return jen.List(jen.Id("operands").Op("*").Add(s.Helper("Operand")), jen.Id("width"), jen.Id("height").Int())
}

// Rectangle returns the statements that run p, which stores something, in a
// function that has [Scope.Params].
func (s *Scope) Rectangle(p *ir.Program) ([]jen.Code, error) {
	if err := p.Verify(); err != nil {
		return nil, err
	}
	setup, row := s.compile(p, func(k *kernel, stream int) jen.Code {
		in := p.Streams[stream]
		operand := jen.Id("o").Index(jen.Lit(in.Operand))
		if in.Picked() {
			operand = jen.Id("o").Index(infix(k.load(in.PickedBy.Stream, in.PickedBy.Word), "%", hex(ir.Pickable)).code)
		}
		if in.Uniform {
			return operand.Dot("At")
		}
		return jen.Qual("unsafe", "Add").Call(jen.Add(operand).Dot("At"), jen.Id("y").Op("*").Add(operand).Dot("Stride"))
	})
	array := jen.Parens(jen.Op("*").Index(jen.Lit(p.Operands())).Add(s.Helper("Operand")))
	return append(append([]jen.Code{jen.Id("o").Op(":=").Add(array).Call(jen.Qual("unsafe", "Pointer").Call(jen.Id("operands")))}, setup...),
		jen.For(jen.Id("y").Op(":=").Lit(0), jen.Id("y").Op("<").Id("height"), jen.Id("y").Op("++")).Block(row...)), nil
}

// Row returns the statements that run p on one row. The caller declares a count n of
// at least 1 and, for each stream, a pointer to its first pixel, such as dstPx. The
// statements change those in place: copies would add to a binary's debugging tables.
func (s *Scope) Row(p *ir.Program) []jen.Code {
	setup, row := s.compile(p, nil)
	return append(setup, row...)
}

// compile returns the statements for the whole call, and those for each row.
// Without start, the pointers and the count are there already.
func (s *Scope) compile(p *ir.Program, start func(k *kernel, stream int) jen.Code) (setup, row []jen.Code) {
	k := &kernel{Scope: s, p: p, start: start, opened: map[int]bool{}, signs: map[ir.Value]expr{}}
	n, width := jen.Id("n"), jen.Id("width")
	if p.Copies() && start != nil {
		return nil, []jen.Code{s.Helper("Move").Call(start(k, 0), start(k, 1), jen.Lit(p.Streams[0].Size).Op("*").Add(width))}
	}
	if start != nil && p.Clears() {
		row := jen.Qual("unsafe", "Slice").Call(jen.Parens(jen.Op("*").Byte()).Call(start(k, 0)), jen.Lit(p.Streams[0].Size).Op("*").Add(width))
		// The compiler makes a clear of this loop. A user's package may hide the builtin.
		return nil, []jen.Code{jen.Id("row").Op(":=").Add(row), jen.For(jen.Op("i := range row")).Block(jen.Op("row[i] = 0"))}
	}
	if packed := p.Pack(); paysInQuads(p, packed) {
		k.p = packed
	} else {
		k.p = p.Unpack().Tabulate()
	}
	k.uses, k.ceilings, k.done = k.p.Uses(), k.p.Ceilings(), make([]*expr, len(k.p.Insts))
	tests := jen.Null()
	for _, shortcut := range k.p.Shortcuts {
		tests.Add(k.shortcut(shortcut)).Else()
	}
	k.store()
	if len(k.p.Shortcuts) > 0 {
		k.loop = []jen.Code{tests.Block(k.loop...)}
	}

	// Stepping pointers gives the compiler's best addressing. They must not step
	// past the last pixel, where the garbage collector would see another object.
	k.add(true, jen.If(jen.Add(n).Op("--"), jen.Add(n).Op("==").Lit(0)).Block(jen.Break()))
	for i, in := range p.Streams {
		if !k.opened[i] || in.Uniform {
			continue
		}
		step := k.advance(i, in.Size)
		if in.Shift > 0 {
			step = jen.If(jen.Parens(jen.Add(width).Op("-").Add(n)).Op("&").Lit(1<<in.Shift - 1).Op("==").Lit(0)).Block(step)
		}
		k.add(true, step)
	}
	if start == nil {
		return k.setup, []jen.Code{jen.For().Block(k.loop...)}
	}
	if fours := k.fours(p.Paired); fours != nil {
		return k.setup, slices.Concat(k.row, []jen.Code{jen.Add(n).Op(":=").Add(width)}, fours, []jen.Code{jen.For().Block(k.loop...)})
	}
	return k.setup, append(k.row, jen.For(jen.Add(n).Op(":=").Add(width), jen.Empty(), jen.Empty()).Block(k.loop...))
}

// advance returns the statement that moves a stream's pointer on.
func (k *kernel) advance(stream, bytes int) *jen.Statement {
	moved := jen.Qual("unsafe", "Add").Call(jen.Qual("unsafe", "Pointer").Call(k.pixel(stream)), jen.Lit(bytes))
	return k.pixel(stream).Op("=").Add(pointerTo(k.p.Streams[stream])).Call(moved)
}
