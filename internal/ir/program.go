// Package ir is the flat SSA form between the lowering and the back ends.
//
// A [Program] says what happens to one pixel. The loop over a rectangle is
// implicit, and each back end runs as many pixels at once as its registers
// hold. Operations are semantic ("sum of two products over 255"), so a back
// end is free to pick its best sequence. Nothing here knows of blend states.
package ir

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Type is what a value holds for each pixel.
type Type uint8

// The types.
const (
	Byte  Type = iota // one 8-bit channel
	Quad              // four Bytes, which operations treat alike
	Word              // 32 bits
	Float             // a float32
	Array             // Slots Floats
)

func (t Type) String() string {
	return [...]string{"byte", "quad", "word", "float", "array", "?"}[min(t, Array+1)]
}

// Value names the result of an instruction by its index in [Program.Insts].
type Value int32

// None is no value. As an argument of [Join] it means that any byte will do.
const None Value = 0

// Inst is one instruction. Its arguments come before it in the program.
type Inst struct {
	Op      Op
	Type    Type
	Args    [4]Value
	Imm     uint32
	Stream  int    // for an op that reads one, an index in Program.Streams
	Table   *Table // for Lookup
	Varying bool   // differs from pixel to pixel; all else can be hoisted out of the loop
}

// Stream is pixels that a kernel reads. Stream 0 is also the one it writes.
type Stream struct {
	Name    string
	Operand int  // its index in the kernel's operands, each an address and a stride
	Size    int  // bytes in a pixel: 1, 2, 3, 4, 6, 8, 12 or 16, or any multiple of 4 if Uniform
	Element int  // bytes in each host-order integer of a pixel; the first is lowest in a Word
	Aligned bool // to 4 bytes, so that Go can read its Words directly
	Uniform bool // holds one pixel, which stands for all
	Shift   int  // 1 or 2 if each byte stands for 2 or 4 pixels, from the first of the row

	// PickedBy, if set, is a Word of a uniform stream that stands in for Operand.
	// It is below [Pickable].
	PickedBy struct{ Stream, Word int }
}

// Pickable is how many operands, from the first, a stream can be picked from.
const Pickable = 4

// Bytes returns the memory that the first so many pixels of a row take.
func (s Stream) Bytes(pixels int) int { return (pixels + 1<<s.Shift - 1) >> s.Shift * s.Size }

// Picked reports whether the stream's operand is chosen at run time.
func (s Stream) Picked() bool { return s.PickedBy.Stream != 0 }

// Words returns the number of Words that a pixel fills.
func (s Stream) Words() int { return (s.Size + 3) / 4 }

// WordSize returns the bytes of a pixel that lie in one of its Words.
func (s Stream) WordSize(word int) int { return min(s.Size-4*word, 4) }

// Table is constant data for [Lookup].
type Table struct {
	Name, Doc string
	Words     []uint32
}

// Program computes a pixel of stream 0 from a pixel of each stream.
type Program struct {
	Streams   []Stream
	Insts     []Inst  // Insts[None] is a placeholder
	Stores    []Value // each Word of the new pixel, or none if the pixel never changes
	Shortcuts []Shortcut
	Special   *Special // or nil
	Compact   bool     // small code matters more than the last few percent of speed

	// Interleaved, if not nil, is an equal program that leaves a pixel's channels
	// side by side. It stores one Float, as four of the kind that stream 0 holds.
	// A back end for which parting channels is costly should prefer it.
	Interleaved *Program

	// Paired, if not nil, is an equal program whose Words hold 16 bits of two pixels, one
	// in each half. Its Loads of rows, and its Stores, count a pixel's bits in sixteens.
	// The streams must be [Pairable]. A back end with vectors runs [Program.InPairs].
	Paired *Program
}

// Uses counts how often each value is an argument or is stored.
func (p *Program) Uses() []int {
	uses := make([]int, len(p.Insts))
	for _, in := range p.Insts {
		for _, arg := range in.Args {
			uses[arg]++
		}
	}
	for _, v := range p.Stores {
		uses[v]++
	}
	return uses
}

// Reads reports whether the program needs a stream's address.
func (p *Program) Reads(stream int) bool {
	return slices.ContainsFunc(p.Insts, func(in Inst) bool {
		s := p.Streams[in.Stream]
		return ops[in.Op].stream && (in.Stream == stream || s.Picked() && s.PickedBy.Stream == stream)
	})
}

// Operands returns the length of the array of operands that a call needs.
func (p *Program) Operands() (count int) {
	for _, s := range p.Streams {
		if s.Picked() {
			s.Operand = Pickable - 1
		}
		count = max(count, s.Operand+1)
	}
	return count
}

// Rows returns the streams whose pixels the program walks along, the target first.
func (p *Program) Rows() []int {
	var list []int
	for i, s := range p.Streams {
		if i == 0 || !s.Uniform && p.Reads(i) {
			list = append(list, i)
		}
	}
	return list
}

// Planar reports whether all that varies is Bytes, taken straight from pixels
// of one Word and put straight back. Such a program can keep each channel in a
// register of its own, a byte for each pixel.
func (p *Program) Planar() bool {
	if len(p.Stores) != 1 || p.Insts[p.Stores[0]].Op != Join {
		return false
	}
	for v, in := range p.Insts {
		switch from := p.Insts[in.Args[0]]; {
		case in.Op == Join:
			if Value(v) != p.Stores[0] || slices.Contains(in.Args[:p.Streams[0].Size], None) {
				return false
			}
		case !in.Varying:
		case in.Op == Load:
			if s := p.Streams[in.Stream]; s.Size > 4 || s.Shift > 0 {
				return false
			}
		case in.Type != Byte, in.Op == Extract && (from.Op != Load || int(in.Imm) >= p.Streams[from.Stream].Size):
			return false
		}
	}
	return true
}

// SingleBytes reports whether the program is planar, and has only one plane in each row.
func (p *Program) SingleBytes() bool {
	return p.Planar() && !slices.ContainsFunc(p.Streams, func(s Stream) bool { return !s.Uniform && s.Size > 1 })
}

// rebuilt returns the program that b holds, with p's stores moved into it.
func (p *Program) rebuilt(b *Builder, moved func(Value) Value) *Program {
	stores := make([]Value, len(p.Stores))
	for i, v := range p.Stores {
		stores[i] = moved(v)
	}
	q := b.Finish(stores...)
	q.Compact = p.Compact
	for _, s := range p.Shortcuts {
		if !slices.ContainsFunc(s.Tests, func(t Test) bool { return !q.validTest(t) }) && (!s.Copy || q.Reads(1)) {
			q.Shortcuts = append(q.Shortcuts, s) // unless folding dropped a stream that it needs
		}
	}
	if p.Special != nil && q.validSpecial(p.Special) {
		q.Special = p.Special
	}
	return q
}

// Has reports whether any instruction applies op.
func (p *Program) Has(op Op) bool {
	return slices.ContainsFunc(p.Insts, func(in Inst) bool { return in.Op == op })
}

// Copies reports whether all that the program does is copy the row in stream 1.
func (p *Program) Copies() bool {
	for i, v := range p.Stores {
		if p.Insts[v] != (Inst{Op: Load, Type: Word, Imm: uint32(i), Stream: 1, Varying: true}) {
			return false
		}
	}
	return len(p.Stores) > 0 && p.Streams[0].Size == p.Streams[1].Size && p.Streams[0].Element == p.Streams[1].Element &&
		p.Streams[1].Shift == 0 && !p.Streams[1].Picked()
}

// Clears reports whether all that the program does is store zeros.
func (p *Program) Clears() bool {
	var nonzero func(v Value) bool
	nonzero = func(v Value) bool {
		if in := p.Insts[v]; in.Op != Join {
			return in.Op != Const || in.Imm != 0
		}
		return slices.ContainsFunc(p.Insts[v].Operands(), nonzero)
	}
	return len(p.Stores) > 0 && !slices.ContainsFunc(p.Stores, nonzero)
}

// Broadcast reports whether v is a Swizzle that fills all four bytes with one.
func (p *Program) Broadcast(v Value) bool {
	in := p.Insts[v]
	return in.Op == Swizzle && in.Imm == in.Imm&3*everyByte
}

// Identity returns a text that only programs with equal code share.
func (p *Program) Identity() string {
	text := fmt.Sprint(p.Streams, p.Compact, p)
	for _, form := range [...]*Program{p.Interleaved, p.Paired} {
		if form != nil {
			text += form.String()
		}
	}
	return text
}

// String lists the program, with hoistable instructions marked by ^.
func (p *Program) String() string {
	var b strings.Builder
	for v, in := range p.Insts[1:] {
		mark := '^'
		if in.Varying {
			mark = ' '
		}
		fmt.Fprintf(&b, "%c v%d %v = %v", mark, v+1, in.Type, in.Op)
		for _, arg := range in.Operands() {
			fmt.Fprintf(&b, " v%d", arg)
		}
		switch {
		case ops[in.Op].stream:
			fmt.Fprintf(&b, " %s[%d]", p.Streams[in.Stream].Name, in.Imm)
		case in.Op == Lookup:
			fmt.Fprintf(&b, " %s", in.Table.Name)
		case in.Op == Const && in.Type == Float && !isNaN(math.Float32frombits(in.Imm)):
			fmt.Fprintf(&b, " %v", math.Float32frombits(in.Imm))
		case in.Op == Const || in.Op == Swizzle:
			fmt.Fprintf(&b, " %#x", in.Imm)
		case ops[in.Op].imm:
			fmt.Fprintf(&b, " %d", in.Imm)
		}
		b.WriteByte('\n')
	}
	for i, v := range p.Stores {
		fmt.Fprintf(&b, "  store %s[%d] v%d\n", p.Streams[0].Name, i, v)
	}
	for _, s := range p.Shortcuts {
		fmt.Fprintf(&b, "  %s\n", p.Describe(s))
	}
	if s := p.Special; s != nil {
		fmt.Fprintf(&b, "  where %s:\n%v", p.DescribeTest(s.Test), s.Program)
	}
	return b.String()
}
