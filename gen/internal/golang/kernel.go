// Package golang compiles IR to portable Go, through jennifer.
package golang

import (
	"fmt"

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
	if packed := p.Pack(); paysInLanes(p, packed) {
		p = packed
	}
	k := &kernel{Scope: s, p: p, uses: p.Uses(), done: make([]*expr, len(p.Insts)), opened: map[int]bool{}}
	for _, shortcut := range p.Shortcuts {
		k.shortcut(shortcut)
	}
	k.store()
	return append(k.setup, jen.For(jen.Id("i").Op(":=").Lit(0), jen.Id("i").Op("<").Id("n"), jen.Id("i").Op("++")).Block(k.loop...))
}

// kernel is one function under construction.
type kernel struct {
	*Scope
	p         *ir.Program
	uses      []int
	done      []*expr      // by ir.Value
	opened    map[int]bool // streams whose pixel has a variable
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
		address := jen.Id(s.Name)
		if !s.Uniform {
			address = jen.Qual("unsafe", "Add").Call(address, jen.Lit(s.Size).Op("*").Id("i"))
		}
		k.add(!s.Uniform, jen.Id(name).Op(":=").Parens(jen.Op("*").Index(jen.Lit(s.Size)).Byte()).Call(address))
	}
	return jen.Id(name)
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
				bytes = append(bytes, jen.Byte().Call(k.name(k.value(v), true).code))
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

func (k *kernel) shortcut(s ir.Shortcut) {
	bits, want := k.load(s.Stream, 0), hex(0)
	if s.Mask != uint32(uint64(1)<<(8*k.p.Streams[s.Stream].Size)-1) {
		bits = infix(bits, "&", hex(uint64(s.Mask)))
	}
	if s.Set {
		want = hex(uint64(s.Mask))
	}
	var body []jen.Code
	if s.Copy {
		body = append(body, jen.Op("*").Add(k.pixel(0)).Op("=").Op("*").Add(k.pixel(s.Stream)))
	}
	k.add(true, jen.If(bits.code).Op("==").Add(want.code).Block(append(body, jen.Continue())...))
}

// maxDepth is how deep an expression may nest before it gets a variable.
const maxDepth = 3

// value returns an expression for v. One that is shared, hoisted or long
// becomes a variable.
func (k *kernel) value(v ir.Value) expr {
	if k.done[v] == nil {
		in := k.p.Insts[v]
		e := k.compute(in)
		control := in.Op == ir.Load && k.p.Streams[in.Stream].Size > 16 // too many words to keep in registers
		if in.Op != ir.Const && !control && (k.uses[v] > 1 || !in.Varying || e.depth >= maxDepth) {
			e = k.name(e, in.Varying)
		}
		k.done[v] = &e
	}
	return *k.done[v]
}

// name puts e in a variable, unless it is one.
func (k *kernel) name(e expr, varying bool) expr {
	if e.variable {
		return e
	}
	k.variables++
	id := jen.Id(fmt.Sprint("v", k.variables))
	if e.untyped != nil {
		e.code = jen.Add(e.untyped).Call(e.code)
	}
	k.add(varying, jen.Add(id).Op(":=").Add(e.code))
	return expr{code: id, variable: true}
}
