package neon

import (
	"fmt"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// uniform selects the broadcast of size bytes from a word of a uniform stream.
func (c *compiler) uniform(stream, word, size int) mach.Reg {
	return c.custom(fmt.Sprint("uniform", stream, word, size), func(r []int) {
		c.emit(transfer(load, size, r[0], stream, 4*word, false))
		if size <= 4 {
			c.emit(duplicate(s4, r[0], r[0], 0))
		}
	})
}

// parts returns how many registers a stream's pixels part into, and their lanes.
func (c *compiler) parts(s ir.Stream) (int, arrangement) {
	if c.planar {
		return s.Size, b16
	}
	return s.Words(), s4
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

// move emits the load or store of a stream's pixels. The store moves the
// pointer of stream 0 on, and the load that of any other.
func (c *compiler) move(d direction, stream, first int) {
	s := c.p.Streams[stream]
	post := d == store || stream != 0
	if n, t := c.parts(s); n > 1 {
		c.emit(planes(d, n, t, first, stream, c.one, post))
		return
	}
	size, offset := s.Size, 0
	if !c.one {
		size *= c.lanes()
	}
	if post {
		offset = size
	}
	c.emit(transfer(d, size, first, stream, offset, post))
}

// load selects a word of each pixel. If the program is planar, the result is
// the first of a register for each byte.
func (c *compiler) load(stream, word int) mach.Reg {
	s := c.p.Streams[stream]
	if s.Uniform {
		return c.uniform(stream, word, min(s.Size, 4))
	}
	if c.loaded[stream] == 0 {
		n, _ := c.parts(s)
		in := mach.Inst{Defs: n, Varying: true, Emit: func(r []int) { c.move(load, stream, r[0]) }}
		if n > 1 {
			in.FixedDefs = c.reserve(n)
		}
		x := c.code.Add(in)
		if !c.planar && s.Size == 1 {
			x = c.op(uxtl, b8, x)
		}
		if !c.planar && s.Size <= 2 {
			x = c.op(uxtl, h4, x)
		}
		c.loaded[stream] = x
	}
	return c.loaded[stream] + mach.Reg(word)
}

func (c *compiler) store() {
	s := c.p.Streams[0]
	var parts []mach.Reg
	if c.planar {
		parts = c.values(c.p.Insts[c.p.Stores[0]].Args[:s.Size])
	} else {
		parts = c.values(c.p.Stores)
		if s.Size <= 2 {
			parts[0] = c.op(xtn, h4, parts[0])
		}
		if s.Size == 1 {
			parts[0] = c.op(xtn, b8, parts[0])
		}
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
		c.value(in.Args[0])
	}
	if in.Op == ir.Put {
		x := c.value(in.Args[1])
		c.code.Add(mach.Inst{Uses: []mach.Reg{x}, Emit: func(r []int) { c.emit(transfer(store, 16, r[0], stackPointer, frameStart+16*int(in.Imm), false)) }})
		return x
	}
	return c.code.Add(mach.Inst{Defs: 1, Varying: true, Emit: func(r []int) {
		c.line("MOVWU %d(R%d), R%d", 4*in.Imm, in.Stream, scratch)
		c.line("ADD R%d.UXTW<<1, RSP, R%d", scratch, scratch) // from ir.SlotStride to 16 bytes
		c.emit(transfer(load, 16, r[0], scratch, frameStart, false))
	}})
}
