package ir

import (
	"math"
	"slices"
)

// Builder makes a Program. It folds what it can without changing a bit, and
// gives equal instructions one Value.
type Builder struct {
	streams []Stream
	insts   []Inst
	known   map[Inst]Value
}

// NewBuilder starts a program over these streams.
func NewBuilder(streams []Stream) *Builder {
	return &Builder{streams: streams, insts: []Inst{None: {}}, known: map[Inst]Value{}}
}

// Const returns a constant with these bits.
func (b *Builder) Const(t Type, bits uint32) Value { return b.add(Inst{Op: Const, Type: t, Imm: bits}) }

// Word returns a constant Word.
func (b *Builder) Word(bits uint32) Value { return b.Const(Word, bits) }

// Float returns a constant Float.
func (b *Builder) Float(x float32) Value { return b.Const(Float, math.Float32bits(x)) }

// Load returns a Word of a stream's pixel.
func (b *Builder) Load(stream, word int) Value {
	return b.add(Inst{Op: Load, Type: Word, Stream: stream, Imm: uint32(word)})
}

// Permute returns the bytes of v that a control in a uniform stream picks.
func (b *Builder) Permute(v Value, stream, word int) Value {
	return b.add(Inst{Op: Permute, Type: Word, Args: [4]Value{v}, Stream: stream, Imm: uint32(word)})
}

// LoadUnorm returns the four floats of a uniform stream as the bytes of a Word.
func (b *Builder) LoadUnorm(stream int) Value {
	return b.add(Inst{Op: LoadUnorm, Type: Word, Stream: stream})
}

// LoadChannels returns the four floats of a stream's pixel, from one of its Words on.
func (b *Builder) LoadChannels(stream, word int) Value {
	return b.add(Inst{Op: LoadChannels, Type: Float, Stream: stream, Imm: uint32(word)})
}

// Put returns the scratch array, which starts as None, with x in a slot.
func (b *Builder) Put(array Value, slot int, x Value) Value {
	return b.add(Inst{Op: Put, Type: Array, Args: [4]Value{array, x}, Imm: uint32(slot)})
}

// Get returns the slot of the array that a Word of a uniform stream picks. It
// must follow the last Put.
func (b *Builder) Get(array Value, stream, word int) Value {
	return b.add(Inst{Op: Get, Type: Float, Args: [4]Value{array}, Stream: stream, Imm: uint32(word)})
}

// Lookup returns a Word of a table. The index must be in range whatever bits
// the pixels hold.
func (b *Builder) Lookup(t *Table, index Value) Value {
	return b.add(Inst{Op: Lookup, Type: Word, Args: [4]Value{index}, Table: t})
}

// Index is [Builder.Lookup] in a table that a uniform stream holds.
func (b *Builder) Index(stream int, index Value) Value {
	return b.add(Inst{Op: Index, Type: Word, Args: [4]Value{index}, Stream: stream})
}

// Cast returns the bits of v as type t. A Byte is the lowest of a wider type's four.
func (b *Builder) Cast(t Type, v Value) Value {
	switch from := b.insts[v].Type; {
	case from == t:
		return v
	case from == Byte:
		zero := b.Const(Byte, 0)
		return b.Cast(t, b.Do(Join, v, zero, zero, zero))
	case t == Byte:
		return b.DoImm(Extract, b.Cast(Word, v), 0)
	case from != Word && t != Word:
		v = b.Cast(Word, v)
	}
	return b.add(Inst{Op: Cast, Type: t, Args: [4]Value{v}})
}

// Not returns v with every bit flipped, which for a Byte is 255 − v.
func (b *Builder) Not(v Value) Value {
	t := b.insts[v].Type
	return b.Do(Xor, v, b.Const(t, allBits(t)))
}

// DoImm applies an op that takes one argument and an immediate.
func (b *Builder) DoImm(op Op, v Value, imm int) Value {
	args := [4]Value{v}
	return b.add(Inst{Op: op, Type: b.resultType(op, args), Args: args, Imm: uint32(imm)})
}

// Do applies an op that takes arguments only.
func (b *Builder) Do(op Op, args ...Value) Value {
	if len(args) != len(ops[op].args) || ops[op].imm {
		panic("ir: wrong arguments for " + op.String())
	}
	in := Inst{Op: op}
	copy(in.Args[:], args)
	in.Type = b.resultType(op, in.Args)
	return b.add(in)
}

func (b *Builder) resultType(op Op, args [4]Value) Type {
	if results := op.Results(); len(results) == 1 {
		return results[0]
	}
	return b.insts[args[len(ops[op].args)-1]].Type
}

// varies reports whether in differs from pixel to pixel.
func varies(in Inst, insts []Inst, streams []Stream) bool {
	return in.Op == Put || (in.Op == Load || in.Op == LoadChannels) && !streams[in.Stream].Uniform ||
		slices.ContainsFunc(in.Args[:], func(arg Value) bool { return insts[arg].Varying })
}

func (b *Builder) add(in Inst) Value {
	if v := b.fold(in); v != None {
		return v
	}
	in.Varying = varies(in, b.insts, b.streams)
	v, ok := b.known[in]
	if !ok {
		v = Value(len(b.insts))
		b.insts = append(b.insts, in)
		b.known[in] = v
	}
	return v
}

// Finish returns the program that stores these Words. It drops dead code and
// puts each instruction just before its first use, which keeps few values live.
func (b *Builder) Finish(stores ...Value) *Program {
	p := &Program{Streams: b.streams, Insts: []Inst{None: {}}}
	moved := make([]Value, len(b.insts))
	var place func(Value) Value
	place = func(v Value) Value {
		if v != None && moved[v] == None {
			in := b.insts[v]
			for i, arg := range in.Args {
				in.Args[i] = place(arg)
			}
			moved[v] = Value(len(p.Insts))
			p.Insts = append(p.Insts, in)
		}
		return moved[v]
	}
	for _, v := range stores {
		p.Stores = append(p.Stores, place(v))
	}
	return p
}

func allBits(t Type) uint32 {
	if t == Byte {
		return math.MaxUint8
	}
	return math.MaxUint32
}
