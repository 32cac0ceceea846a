package neon

import (
	"fmt"

	"github.com/blendgen/blendgen/asm/internal/mach"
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
	if size := c.spillOffset(loop.Slots); size > frameStart {
		frame = fmt.Sprintf("0, $%d", size)
	}
	fmt.Fprintf(&file.Text, "TEXT ·%s(SB), %s-%d\n", k.Name, frame, 8*len(p.Streams)+8)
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
