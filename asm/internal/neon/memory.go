package neon

import (
	"fmt"
	"math/bits"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// uniform selects the broadcast of size bytes from a word of a uniform stream.
func (c *compiler) uniform(stream, word, size int) mach.Reg {
	return c.custom(fmt.Sprint("uniform", stream, word, size), func(r []int) {
		c.moveBytes(load, size, r[0], c.cursors[stream], 4*word)
		if size <= 4 {
			c.emit(duplicate(s4, r[0], r[0], 0))
		}
	})
}

// moveBytes emits the load or store of the low bytes of a register: a power of
// two of them, or three times one. A load clears the others.
func (c *compiler) moveBytes(d direction, size, v, base, offset int) {
	if size%3 != 0 {
		c.emit(transfer(d, size, v, base, offset, false))
		return
	}
	third := size / 3
	c.emit(transfer(d, 2*third, v, base, offset, false))
	c.line("ADD $%d, R%d, R%d", offset+2*third, base, scratch3)
	if lane := fmt.Sprintf("V%d.%c[2]", v, "BHS"[third/2]); d == load {
		c.line("VLD1 (R%d), %s", scratch3, lane)
	} else {
		c.line("VST1 %s, (R%d)", lane, scratch3)
	}
}

// parts returns how many registers a stream's pixels part into, and their lanes.
func (c *compiler) parts(d direction, stream int) (int, arrangement) {
	switch s := c.p.Streams[stream]; {
	case c.Planar:
		return s.Size, b16
	case c.Paired:
		return s.Halves(), h8
	case s.Size == 6:
		return 3, h4
	case d == load && c.fourHalves(stream):
		return 4, h4
	default:
		return s.Words(), s4
	}
}

// reserve takes consecutive registers for LDn or STn.
func (c *compiler) reserve(n int) []int {
	regs := make([]int, n)
	for i := range regs {
		regs[i] = c.reserved + i
	}
	c.reserved += n
	return regs
}

// move emits the load or store of a vector of a stream's pixels. A partial one
// goes through the stack.
func (c *compiler) move(d direction, stream, first int) {
	s, cursor := c.p.Streams[stream], c.cursors[stream]
	bytes := s.Bytes(c.Lanes)
	at := func(base int, post bool) {
		switch n, t := c.parts(d, stream); {
		case n > 1:
			c.emit(planes(d, n, t, first, base, post))
		case post:
			c.emit(transfer(d, bytes, first, base, bytes, true))
		default:
			c.moveBytes(d, bytes, first, base, 0)
		}
	}
	// The last access to a stream moves its cursor on, where the instruction can.
	post := (d == store || stream != 0) && bytes != 12
	c.moved[stream] = c.moved[stream] || post
	c.walk.Transfer(func() { at(cursor, post) }, func() {
		if d == load {
			c.copyPartial(d, s, cursor)
		}
		c.line("ADD $%d, RSP, R%d", partialStart, scratch)
		at(scratch, false)
		if d == store {
			c.copyPartial(d, s, cursor)
		}
	})
}

// copyPartial emits the copy of a row's last pixels to the stack or back, a piece
// for each bit of their number. A file spells out each kind of copy once, as a macro.
func (c *compiler) copyPartial(d direction, s ir.Stream, cursor int) {
	lines := []string{fmt.Sprintf("MOVD cursor, R%d", scratch), fmt.Sprintf("ADD $%d, RSP, R%d", partialStart, scratch2)}
	verb, from, to := "LOAD", scratch, scratch2
	if d == store {
		verb, from, to = "STORE", to, from
	}
	for pixels := c.Lanes / 2; pixels > 0; pixels /= 2 {
		var piece []string
		for left := s.Bytes(pixels); left > 0; {
			scale := min(bits.Len(uint(left))-1, 3)
			move, step := [...]string{"MOVBU", "MOVHU", "MOVWU", "MOVD"}[scale], 1<<scale
			if left -= step; pixels>>s.Shift == 0 { // the next piece shares this byte
				step = 0
			}
			piece = append(piece, fmt.Sprintf("%s.P %d(R%d), R%d", move, step, from, scratch3), fmt.Sprintf("%s.P R%d, %d(R%d)", move, scratch3, step, to))
		}
		lines = append(append(lines, fmt.Sprintf("TBZ $%d, R%d, %d(PC)", bits.TrailingZeros(uint(pixels)), width, 1+len(piece))), piece...)
	}
	name := fmt.Sprintf("%s_PART_OF_%d_PIXELS_IN_%d_BYTES", verb, c.Lanes, s.Bytes(c.Lanes))
	c.file.Define(name+"(cursor)", lines...)
	c.line("%s(R%d)", name, cursor)
}

// load selects a word of each pixel. If the program is planar, the result is
// the first of a register for each byte, and with fourHalves, for each half.
func (c *compiler) load(stream, word int) mach.Reg {
	s := c.p.Streams[stream]
	if s.Uniform {
		return c.uniform(stream, word, s.WordSize(word))
	}
	if c.loaded[stream] == 0 {
		x := c.loadParts(stream)
		switch {
		case c.Paired && s.Size == 1:
			x = c.op(uxtl, b8, x)
		case c.Planar || c.Paired || s.Size >= 4:
		case s.Size == 2:
			x = c.op(uxtl, h4, x)
		default:
			x = c.op(tbl, b16, x, c.constant(mach.Expand(s)))
		}
		c.loaded[stream] = x
	}
	if s.Size == 6 { // the load has parted the three halves
		low := c.op(uxtl, h4, c.loaded[stream]+mach.Reg(2*word))
		if word == 1 {
			return low
		}
		return c.op(trn1, h8, low, c.op(uxtl, h4, c.loaded[stream]+1))
	}
	if c.fourHalves(stream) {
		word *= 2
	}
	return c.loaded[stream] + mach.Reg(word)
}

// loadParts gives LDn registers of its own while there are enough. Later streams
// share some, from which their values are moved.
func (c *compiler) loadParts(stream int) mach.Reg {
	const mostReserved = 12
	n, _ := c.parts(load, stream)
	in := mach.Inst{Defs: n, Varying: true, Emit: func(r []int) { c.move(load, stream, r[0]) }}
	switch {
	case n == 1:
	case c.reserved+n <= mostReserved:
		in.FixedDefs = c.reserve(n)
	default:
		if c.window == nil {
			c.window = c.reserve(4)
		}
		in.Emit = func(r []int) {
			c.move(load, stream, c.window[0])
			for i, phys := range r {
				c.Move(phys, c.window[i])
			}
		}
	}
	return c.code.Add(in)
}

func (c *compiler) store() {
	s := c.p.Streams[0]
	var parts []mach.Reg
	if c.Planar {
		parts = c.Values(c.p.Insts[c.p.Stores[0]].Args[:s.Size])
	} else {
		parts = c.Values(c.p.Stores)
	}
	switch {
	case s.Size == 6:
		parts = []mach.Reg{c.op(xtn, h4, parts[0]), c.op(uzp2, h8, parts[0], parts[0]), c.op(xtn, h4, parts[1])}
	case c.Planar || c.Paired || s.Size >= 4:
	case s.Size == 2:
		parts[0] = c.op(xtn, h4, parts[0])
	default:
		parts[0] = c.op(tbl, b16, parts[0], c.constant(mach.Contract(s)))
	}
	in := mach.Inst{Uses: parts, Emit: func(r []int) { c.move(store, 0, r[0]) }}
	if len(parts) > 1 {
		in.FixedUses = c.reserve(len(parts))
	}
	c.code.Add(in)
}

// slot selects a Put or a Get. The scratch array starts the frame.
func (c *compiler) slot(in ir.Inst) mach.Reg {
	if in.Args[0] != ir.None {
		c.Value(in.Args[0])
	}
	if in.Op == ir.Put {
		x := c.Value(in.Args[1])
		c.code.Add(mach.Inst{Uses: []mach.Reg{x}, Emit: func(r []int) { c.emit(transfer(store, 16, r[0], stackPointer, frameStart+16*int(in.Imm), false)) }})
		return x
	}
	return c.code.Add(mach.Inst{Defs: 1, Varying: true, Emit: func(r []int) {
		c.line("MOVWU %d(R%d), R%d", 4*in.Imm, c.cursors[in.Stream], scratch)
		c.line("ADD R%d.UXTW<<1, RSP, R%d", scratch, scratch) // from ir.SlotStride to 16 bytes
		c.emit(transfer(load, 16, r[0], scratch, frameStart, false))
	}})
}
