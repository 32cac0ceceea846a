package x86

import (
	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// A shortcut is tried in two steps. A probe tests the block's first 8 bytes on
// the integer units, which the blend leaves idle, so content that has no runs
// pays almost nothing. Only if they pass is the whole block tested.

func (c *compiler) wholePixel(s ir.Shortcut) bool {
	return s.Mask == 1<<(8*c.p.Streams[s.Stream].Size)-1
}

// prepareProbes loads the mask of the shortcuts that test part of a pixel.
// They all test alpha, so one register serves.
func (c *compiler) prepareProbes() {
	for _, s := range c.p.Shortcuts {
		if !c.wholePixel(s) {
			c.emit(x86.MOVQ(operand.U64(uint64(s.Mask)<<32|uint64(s.Mask)), probeMask))
			return
		}
	}
}

func shortcutLabel(s ir.Shortcut) string {
	if s.Copy {
		return "tryCopy"
	}
	return "trySkip"
}

func (c *compiler) probes() {
	for _, s := range c.p.Shortcuts {
		first := c.address(s.Stream, 0)
		switch {
		case c.wholePixel(s) && s.Set:
			c.emit(x86.CMPQ(first, immediate(-1)))
		case c.wholePixel(s):
			c.emit(x86.CMPQ(first, immediate(0)))
		case s.Set:
			c.emit(x86.MOVQ(first, scratch))
			c.emit(x86.NOTQ(scratch))
			c.emit(x86.TESTQ(probeMask, scratch))
		default:
			c.emit(x86.TESTQ(probeMask, first))
		}
		c.emit(x86.JEQ(operand.LabelRef(shortcutLabel(s))))
	}
}

// shortcuts emits the tests of whole blocks, out of line.
func (c *compiler) shortcuts(block int, free []int) {
	for _, s := range c.p.Shortcuts {
		c.fn.AddLabel(avo.Label(shortcutLabel(s)))
		c.fn.AddComment(c.p.Describe(s))
		bytes := block * c.p.Streams[s.Stream].Size
		if bytes < c.vectorSize() { // coverage, whose first 8 bytes the probe found zero
			c.emit(x86.XORQ(scratch, scratch))
			for at := 8; at < bytes; at += 8 {
				c.emit(x86.ORQ(c.address(s.Stream, at), scratch))
			}
			c.emit(x86.JNE(operand.LabelRef("blend")))
		} else {
			c.testBlock(s, bytes, free[0], free[1])
		}
		for at := 0; s.Copy && at < bytes; at += c.vectorSize() {
			c.copy(c.address(s.Stream, at), c.full(free[0]))
			c.copy(c.full(free[0]), c.address(0, at))
		}
		c.emit(x86.JMP(operand.LabelRef("next")))
	}
}

// testBlock emits a jump to the blend unless every pixel passes s.
func (c *compiler) testBlock(s ir.Shortcut, bytes, bitsReg, maskReg int) {
	bits, mask, fold := c.full(bitsReg), c.full(maskReg), c.bitwiseOpcode(ir.Or)
	if s.Set {
		fold = c.bitwiseOpcode(ir.And)
	}
	word := s.Mask
	if c.wholePixel(s) {
		word = 0xffffffff
	}
	c.broadcast(c.file.constant(mach.Bits(word)), 4, maskReg)
	c.copy(c.address(s.Stream, 0), bits)
	for at := c.vectorSize(); at < bytes; at += c.vectorSize() {
		c.emit(fold(c.address(s.Stream, at), bits, bits))
	}
	if s.Set {
		c.emit(c.bitwiseOpcode(ir.Xor)(mask, bits, bits))
	}
	if c.wide {
		c.emit(x86.VPTESTMD(mask, bits, scratchMask))
		c.emit(x86.KORTESTW(scratchMask, scratchMask))
	} else {
		c.emit(x86.VPTEST(mask, bits))
	}
	c.emit(x86.JNE(operand.LabelRef("blend")))
}
