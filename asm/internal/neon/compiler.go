package neon

import (
	"bytes"
	"fmt"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// General registers. R18 and R27 to R30 belong to the platform and the runtime.
const (
	pointers = 16 // R0 up to this hold the streams' addresses
	scratch  = 16
	scratch2 = 17
	scratch3 = 19
	count    = 20
	operands = 21
	width    = 22
	height   = 23
)

// compiler turns one program into one function.
type compiler struct {
	file *File
	text bytes.Buffer // the function, after its TEXT line
	err  error

	p *ir.Program
	mach.Form
	mach.Selection[mach.Reg]

	code     mach.Code
	reserved int              // registers from V0 up that LDn and STn have taken
	loaded   map[int]mach.Reg // by stream, its first register
	window   []int            // what LDn goes through once too many are reserved

	loop    mach.Loop
	walk    mach.Walk
	cursors []int        // by stream, the register with the address of the step's first pixel
	starts  []int        // by stream, the register with the address of the row
	moved   map[int]bool // streams whose cursors the body moves on
}

// line emits an instruction that Go's assembler knows.
func (c *compiler) line(format string, args ...any) {
	fmt.Fprintf(&c.text, "\t"+format+"\n", args...)
}

func (c *compiler) emit(w word) {
	if w.err != nil {
		c.err = w.err
	}
	c.line("WORD $0x%08x // %s", w.bits, w.text)
}

// op selects an instruction with one or two sources.
func (c *compiler) op(op *opcode, t arrangement, uses ...mach.Reg) mach.Reg {
	return c.add(op, t, 0, false, uses)
}

func (c *compiler) opImm(op *opcode, t arrangement, x mach.Reg, imm int) mach.Reg {
	return c.add(op, t, imm, false, []mach.Reg{x})
}

// onto selects an instruction that also reads its destination, uses[0].
func (c *compiler) onto(op *opcode, t arrangement, uses ...mach.Reg) mach.Reg {
	return c.add(op, t, 0, true, uses)
}

func (c *compiler) add(op *opcode, t arrangement, imm int, tied bool, uses []mach.Reg) mach.Reg {
	return c.code.Add(mach.Inst{
		Key: mach.Key{Name: op.name + t.String(), Imm: imm}, Uses: uses, Defs: 1, Tied: tied,
		Emit: func(r []int) {
			if tied {
				r = r[1:]
			}
			m := imm
			if len(r) > 2 {
				m = r[2]
			}
			c.emit(op.encode(t, r[0], r[1], m))
		},
	})
}

// custom selects a sequence that emit writes. The name is its key.
func (c *compiler) custom(name string, emit func(regs []int), uses ...mach.Reg) mach.Reg {
	return c.code.Add(mach.Inst{Key: mach.Key{Name: name}, Uses: uses, Defs: 1, Emit: emit})
}

func (c *compiler) constant(k mach.Constant) mach.Reg {
	return c.custom(k.Name, func(r []int) {
		if first := k.Words[0]; len(k.Words) == 1 && first == first&0xff*0x01010101 {
			c.emit(fill(r[0], uint8(first)))
			return
		}
		c.line("MOVD $%s, R%d", c.file.constant(k), scratch)
		c.emit(transfer(load, 16, r[0], scratch, 0, false))
	})
}

// The frame has the saved link register, room for a partial vector of any stream,
// and from frameStart the vectors that are put there one by one.
const partialStart, frameStart = 16, 16 + 64

// spillOffset returns the offset of a spill slot, past the program's scratch array.
func (c *compiler) spillOffset(slot int) int {
	if c.p.Has(ir.Put) {
		slot += ir.Slots
	}
	return frameStart + 16*slot
}

// Move implements [mach.Target].
func (c *compiler) Move(to, from int) { c.emit(orr.encode(b16, to, from, from)) }

// Spill implements [mach.Target].
func (c *compiler) Spill(slot, from int) {
	c.emit(transfer(store, 16, from, stackPointer, c.spillOffset(slot), false))
}

// Reload implements [mach.Target].
func (c *compiler) Reload(to, slot int) {
	c.emit(transfer(load, 16, to, stackPointer, c.spillOffset(slot), false))
}
