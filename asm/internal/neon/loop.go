package neon

import (
	"fmt"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

func compile(file *File, k mach.Kernel) error {
	p := k.Program
	c := &compiler{file: file, planar: p.Planar(), loaded: map[int]mach.Reg{}}
	if !c.planar {
		p = p.Pack()
	}
	c.p, c.regs = p, make([]mach.Reg, len(p.Insts))
	c.store()
	var registers []int
	for r := c.reserved; r < 32; r++ {
		registers = append(registers, r)
	}
	loop := c.code.Allocate(c, registers)

	frame := "NOSPLIT, $0"
	if loop.Slots > 0 {
		frame = fmt.Sprintf("0, $%d", firstSlot+16*loop.Slots)
	}
	fmt.Fprintf(&file.text, "TEXT ·%s(SB), %s-%d\n", k.Name, frame, 8*len(p.Streams)+8)
	for i, s := range p.Streams {
		if i == 0 || p.Reads(i) {
			c.line("MOVD %s+%d(FP), R%d", s.Name, 8*i, i)
		}
	}
	c.line("MOVD n+%d(FP), R%d", 8*len(p.Streams), count)
	run(loop.Setup)
	c.line("SUBS $%d, R%d", c.lanes(), count)
	c.line("BLT rest")

	c.label("block")
	if len(p.Shortcuts) > 0 {
		for _, s := range p.Shortcuts {
			c.probe(s)
		}
		c.label("blend")
	}
	run(loop.Body)
	c.next()

	c.label("rest")
	c.line("ADDS $%d, R%d", c.lanes(), count)
	c.line("BEQ done")
	c.label("pixel")
	c.one = true
	run(loop.Body)
	c.line("SUBS $1, R%d", count)
	c.line("BNE pixel")
	c.label("done")
	c.line("RET")

	for _, s := range p.Shortcuts {
		c.shortcut(s, loop.Free[0])
	}
	return c.err
}

func run(code []func()) {
	for _, emit := range code {
		emit()
	}
}

func (c *compiler) next() {
	c.line("SUBS $%d, R%d", c.lanes(), count)
	c.line("BGE block")
}

// A shortcut is tried in two steps, both on the integer units: a probe of the
// block's first bytes, and only if they pass a test of the rest, out of line.

func shortcutLabel(s ir.Shortcut) string {
	if s.Copy {
		return "tryCopy"
	}
	return "trySkip"
}

// test emits a branch on whether the pixels in the scratch register pass s.
func (c *compiler) test(s ir.Shortcut, passes bool, label string) {
	if s.Set {
		c.line("MVN R%d, R%d", scratch, scratch)
	}
	if s.Mask != 1<<(8*c.p.Streams[s.Stream].Size)-1 {
		c.line("AND $%#x, R%d", uint64(s.Mask)<<32|uint64(s.Mask), scratch)
	}
	branch := "CBNZ"
	if passes {
		branch = "CBZ"
	}
	c.line("%s R%d, %s", branch, scratch, label)
}

func (c *compiler) probe(s ir.Shortcut) {
	move := "MOVD"
	if c.lanes()*c.p.Streams[s.Stream].Size < 8 {
		move = "MOVWU"
	}
	c.line("%s (R%d), R%d", move, s.Stream, scratch)
	c.test(s, true, shortcutLabel(s))
}

func (c *compiler) shortcut(s ir.Shortcut, free int) {
	c.label(shortcutLabel(s))
	c.line("// %s", c.p.Describe(s))
	bytes, fold := c.lanes()*c.p.Streams[s.Stream].Size, "ORR"
	if s.Set {
		fold = "AND"
	}
	if bytes > 8 {
		c.line("MOVD 8(R%d), R%d", s.Stream, scratch)
		for at := 16; at < bytes; at += 16 {
			c.line("LDP %d(R%d), (R%d, R%d)", at, s.Stream, scratch2, scratch3)
			c.line("%s R%d, R%d", fold, scratch2, scratch)
			c.line("%s R%d, R%d", fold, scratch3, scratch)
		}
		c.test(s, false, "blend")
	}
	for at := 0; s.Copy && at < bytes; at += 16 {
		c.emit(transfer(load, 16, free, s.Stream, at, false))
		c.emit(transfer(store, 16, free, 0, at, false))
	}
	for i, stream := range c.p.Streams {
		if !stream.Uniform && (i == 0 || c.p.Reads(i)) {
			c.line("ADD $%d, R%d", c.lanes()*stream.Size, i)
		}
	}
	c.next()
	c.line("B rest")
}
