package x86

import (
	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

const (
	// A body of up to shortBody instructions is unrolled to fill blockBytes of
	// the target. A longer one gains nothing from that.
	shortBody  = 40
	blockBytes = 128

	// A body of more than tinyBody instructions gains more from shortcuts than
	// from unrolling.
	tinyBody = 24

	// A body of more than longBody instructions is too large to hold twice, and
	// on AVX2 too slow to run on the last pixels one by one.
	longBody = 64
)

// loops emits the row: unrolled blocks, then whole vectors, then the rest.
func (c *compiler) loops(loop mach.Loop) {
	copies, unrolls := 1, len(loop.Body) <= shortBody && !c.p.Compact
	if unrolls && c.interleaved {
		copies = blockBytes / c.vectorSize()
	} else if unrolls {
		copies = max(blockBytes/c.vectorSize()/c.p.Streams[0].Words(), 1)
	}
	if len(c.p.Shortcuts) > 0 && len(loop.Body) > tinyBody { // shorter blocks are skipped more often
		copies = min(copies, 2)
	}
	block := copies * c.lanes()
	blocks := !c.wide || len(loop.Body) <= longBody || len(c.p.Shortcuts) > 0

	if blocks {
		c.blocks(loop, copies)
	} else {
		c.emit(x86.TESTQ(count, count))
	}
	c.emit(x86.JEQ(operand.LabelRef("done")))

	if copies > 1 && !c.wide {
		c.fn.AddLabel("vector")
		c.emit(x86.CMPQ(count, immediate(c.lanes())))
		c.emit(x86.JLT(operand.LabelRef("partial")))
		c.body(loop, step{})
		c.advance(c.lanes())
		c.emit(x86.JNE(operand.LabelRef("vector")))
		c.leave()
	}

	c.fn.AddLabel("partial")
	pixels := 1
	if c.wide {
		pixels = c.lanes()
		c.setMasks()
	}
	c.body(loop, step{partial: true})
	c.advance(pixels)
	c.emit(x86.JGT(operand.LabelRef("partial")))
	c.fn.AddLabel("done")
	c.leave()
	c.shortcuts(block, loop.Free)
	if c.aligns(copies) {
		c.align(loop)
	}
}

// blocks emits the main loop. It leaves the pixels that are left in count, and
// the flags set by them.
func (c *compiler) blocks(loop mach.Loop, copies int) {
	block := copies * c.lanes()
	c.emit(x86.SUBQ(immediate(block), count))
	c.emit(x86.JLT(operand.LabelRef("rest")))
	c.prepareProbes()
	if c.aligns(copies) {
		c.emit(x86.TESTQ(immediate(c.vectorSize()-1), pointers[0]))
		c.emit(x86.JNE(operand.LabelRef("align")))
	}
	c.fn.AddInstruction(&avo.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(32)}})
	c.fn.AddLabel("block")
	c.probes()
	c.fn.AddLabel("blend")
	// Where registers allow, copies go in pairs, which keeps more units busy.
	twins := map[int]int{}
	for i := 0; copies > 1 && loop.Slots == 0 && 2*loop.Used <= len(loop.Free) && i < loop.Used; i++ {
		twins[loop.Free[i]] = loop.Free[loop.Used+i]
	}
	for i := 0; i < copies; i++ {
		steps := []step{{offset: i * c.lanes()}}
		if len(twins) > 0 {
			i++
			steps = append(steps, step{offset: i * c.lanes(), twins: twins})
		}
		c.body(loop, steps...)
	}
	c.fn.AddLabel("next")
	c.advance(block)
	c.emit(x86.JGE(operand.LabelRef("block")))
	c.fn.AddLabel("rest")
	c.emit(x86.ADDQ(immediate(block), count))
}

// rows returns the streams whose pointers move along the row.
func (c *compiler) rows() []int {
	var list []int
	for i, s := range c.p.Streams {
		if !s.Uniform && !c.follows(i) && (i == 0 || c.p.Reads(i)) {
			list = append(list, i)
		}
	}
	return list
}

// body emits a copy of the body for each step, interleaved.
func (c *compiler) body(loop mach.Loop, steps ...step) {
	for _, emit := range loop.Body {
		for _, c.step = range steps {
			emit()
		}
	}
	c.step = step{}
}

// advance moves on by some pixels, and sets the flags by the count left.
func (c *compiler) advance(pixels int) {
	for _, i := range c.rows() {
		c.emit(x86.ADDQ(immediate(pixels*c.p.Streams[i].Size), pointers[i]))
	}
	c.emit(x86.SUBQ(immediate(pixels), count))
}

func (c *compiler) leave() {
	c.emit(x86.VZEROUPPER())
	c.emit(x86.RET())
}

// immediate is an operand that avo prints in decimal.
func immediate(n int) operand.Op { return operand.I32(n) }
