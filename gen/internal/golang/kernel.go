// Package golang compiles IR to portable Go, through jennifer.
package golang

import (
	"fmt"
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/ir"
)

// Params returns the parameters that all implementations of p share.
func Params(p *ir.Program) []jen.Code {
	return []jen.Code{jen.List(Args(p)[:len(p.Streams)]...).Qual("unsafe", "Pointer"), jen.Id("n").Int()}
}

// Args returns the names of those parameters.
func Args(p *ir.Program) []jen.Code {
	var args []jen.Code
	for _, s := range p.Streams {
		args = append(args, jen.Id(s.Name))
	}
	return append(args, jen.Id("n"))
}

// Body returns the statements that run p, which stores something, on n pixels.
func (s *Scope) Body(p *ir.Program) []jen.Code {
	if p.Copies() {
		return []jen.Code{s.Helper("Move").Call(jen.Id(p.Streams[0].Name), jen.Id(p.Streams[1].Name), jen.Lit(p.Streams[0].Size).Op("*").Id("n"))}
	}
	if packed := p.Pack(); paysInLanes(p, packed) {
		p = packed
	}
	k := &kernel{Scope: s, p: p, uses: p.Uses(), done: make([]*expr, len(p.Insts)), opened: map[int]bool{}}
	tests := jen.Null()
	for _, shortcut := range p.Shortcuts {
		tests.Add(k.shortcut(shortcut)).Else()
	}
	k.store()
	if len(p.Shortcuts) > 0 {
		k.loop = []jen.Code{tests.Block(k.loop...)}
	}

	// Stepping pointers gives the compiler's best addressing. They must not step
	// past the last pixel, where the garbage collector would see another object.
	k.add(true, jen.If(jen.Id("n").Op("--"), jen.Id("n").Op("==").Lit(0)).Block(jen.Return()))
	for i, s := range p.Streams {
		if k.opened[i] && !s.Uniform {
			k.add(true, k.pixel(i).Op("=").Add(pointerTo(s)).Call(jen.Qual("unsafe", "Add").Call(jen.Qual("unsafe", "Pointer").Call(k.pixel(i)), jen.Lit(s.Size))))
		}
	}
	return append(k.setup, jen.For(jen.Id("n").Op(">").Lit(0)).Block(k.loop...))
}

// kernel is one function under construction.
type kernel struct {
	*Scope
	p         *ir.Program
	uses      []int
	done      []*expr      // by ir.Value
	opened    map[int]bool // streams that the code touches
	variables int

	setup, loop []jen.Code
}

func (k *kernel) add(varying bool, statement jen.Code) {
	if varying {
		k.loop = append(k.loop, statement)
	} else {
		k.setup = append(k.setup, statement)
	}
}

// pixel returns a pointer to the bytes of a stream's pixel.
func (k *kernel) pixel(stream int) *jen.Statement {
	s := k.p.Streams[stream]
	name := s.Name + "Px"
	if !k.opened[stream] {
		k.opened[stream] = true
		k.add(false, jen.Id(name).Op(":=").Add(pointerTo(s)).Call(jen.Id(s.Name)))
	}
	return jen.Id(name)
}

func pointerTo(s ir.Stream) jen.Code {
	if s.Aligned {
		return jen.Parens(jen.Op("*").Index(jen.Lit(s.Words())).Uint32())
	}
	return jen.Parens(jen.Op("*").Index(jen.Lit(s.Size)).Byte())
}

func byteOrder(s ir.Stream) *jen.Statement {
	if s.Element == 1 {
		return jen.Qual("encoding/binary", "LittleEndian")
	}
	return jen.Qual("encoding/binary", "NativeEndian")
}

func (k *kernel) load(stream, word int) expr {
	s := k.p.Streams[stream]
	bytes := k.pixel(stream).Index(jen.Lit(4*word), jen.Empty())
	switch {
	case s.Aligned:
		return atom(k.pixel(stream).Index(jen.Lit(word)))
	case s.Size == 1:
		return k.loadByte(stream, 0)
	case s.Size == 2:
		return atom(jen.Uint32().Call(byteOrder(s).Dot("Uint16").Call(bytes)))
	case s.Element == 2:
		return atom(k.Helper("LoadShorts").Call(bytes))
	}
	return atom(byteOrder(s).Dot("Uint32").Call(bytes))
}

func (k *kernel) loadByte(stream, i int) expr {
	return atom(jen.Uint32().Call(k.pixel(stream).Index(jen.Lit(i))))
}

// store ends the loop. It reads all it needs before its first write, since a
// source may be the target.
func (k *kernel) store() {
	s := k.p.Streams[0]
	if join := k.p.Insts[k.p.Stores[0]]; join.Op == ir.Join && s.Element == 1 {
		var places, bytes []jen.Code
		for i, v := range join.Args[:s.Size] {
			in := k.p.Insts[v]
			if from := k.p.Insts[in.Args[0]]; in.Op != ir.Extract || in.Imm != uint32(i) || from.Op != ir.Load || from.Stream != 0 {
				places = append(places, k.pixel(0).Index(jen.Lit(i)))
				bytes = append(bytes, jen.Byte().Call(k.value(v).code))
			}
		}
		k.add(true, jen.List(places...).Op("=").List(bytes...))
		return
	}

	words := make([]jen.Code, len(k.p.Stores))
	for i, v := range k.p.Stores {
		words[i] = k.name(k.value(v), true).code
	}
	for i, word := range words {
		bytes := k.pixel(0).Index(jen.Lit(4*i), jen.Empty())
		switch {
		case s.Size == 1:
			k.add(true, k.pixel(0).Index(jen.Lit(0)).Op("=").Byte().Call(word))
		case s.Size == 2:
			k.add(true, byteOrder(s).Dot("PutUint16").Call(bytes, jen.Uint16().Call(word)))
		case s.Element == 2:
			k.add(true, k.Helper("StoreShorts").Call(bytes, word))
		default:
			k.add(true, byteOrder(s).Dot("PutUint32").Call(bytes, word))
		}
	}
}

// shortcut returns an if statement.
func (k *kernel) shortcut(s ir.Shortcut) jen.Code {
	condition := k.test(s.Tests[0])
	for _, t := range s.Tests[1:] {
		condition.Op("&&").Add(k.test(t))
	}
	action := jen.Comment("The target stays as it is.")
	if s.Copy {
		action = jen.Op("*").Add(k.pixel(0)).Op("=").Op("*").Add(k.pixel(1))
	}
	return jen.If(condition).Block(action)
}

func (k *kernel) test(t ir.Test) *jen.Statement {
	bits, mask, want := k.load(t.Stream, 0), uint64(t.Mask), hex(0)
	switch {
	case k.p.Streams[t.Stream].Element == 1 && mask == math.MaxUint8<<24:
		bits, mask = atom(k.pixel(t.Stream).Index(jen.Lit(3))), math.MaxUint8
	case !k.p.Whole(t):
		bits = infix(bits, "&", hex(mask))
	}
	if t.Set {
		want = hex(mask)
	}
	return jen.Add(bits.code).Op("==").Add(want.code)
}

// maxDepth is how deep an expression may nest before it gets a variable.
const maxDepth = 3

// value returns an expression for v. One that is shared, hoisted or long
// becomes a variable.
func (k *kernel) value(v ir.Value) expr {
	if k.done[v] == nil {
		in := k.p.Insts[v]
		e := k.compute(in)
		control := in.Op == ir.Load && k.p.Streams[in.Stream].Aligned // as cheap to read as a variable
		if in.Op != ir.Const && in.Op != ir.Put && !control && (k.uses[v] > 1 || k.hoisted(v) || e.depth >= maxDepth) {
			e = k.name(e, in.Varying)
		}
		e.spare = e.variable && !k.hoisted(v) && k.uses[v] == 1
		k.done[v] = &e
	}
	return *k.done[v]
}

// hoisted reports whether v is computed before the loop and used in it.
func (k *kernel) hoisted(v ir.Value) bool {
	return !k.p.Insts[v].Varying && (slices.Contains(k.p.Stores, v) ||
		slices.ContainsFunc(k.p.Insts, func(in ir.Inst) bool { return in.Varying && slices.Contains(in.Operands(), v) }))
}

// name puts e in a variable, unless it is one.
func (k *kernel) name(e expr, varying bool) expr {
	if e.variable {
		return e
	}
	return k.declare(e, varying)
}

// share makes e cheap to repeat.
func (k *kernel) share(e expr, varying bool) expr {
	if e.untyped != nil {
		return e
	}
	return k.name(e, varying)
}

func (k *kernel) declare(e expr, varying bool) expr {
	k.variables++
	id := jen.Id(fmt.Sprint("v", k.variables))
	if e.untyped != nil {
		e.code = jen.Add(e.untyped).Call(e.code)
	}
	k.add(varying, jen.Add(id).Op(":=").Add(e.code))
	return expr{code: id, variable: true}
}

// unless returns x, or a replacement where a condition holds. It is a statement,
// not a call, because every inlined call adds to the tables in the binary.
func (k *kernel) unless(in ir.Inst, x expr, otherwise func(x expr) (condition, replacement expr)) expr {
	if !x.spare {
		x = k.declare(x, in.Varying)
	}
	condition, replacement := otherwise(x)
	k.add(in.Varying, jen.If(condition.code).Block(jen.Add(x.code).Op("=").Add(replacement.code)))
	x.spare = true
	return x
}
