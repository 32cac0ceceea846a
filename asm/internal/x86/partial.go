package x86

import (
	"slices"

	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// This file handles the pixels at either end of a row that fill no whole vector.

// loopWithCopiedTail emits a row with one copy of the body. The pixels that do
// not fill a vector are copied to the stack, blended there by one more pass of
// the loop, and copied back.
func (c *compiler) loopWithCopiedTail(loop mach.Loop) {
	home, left := c.fn.AllocLocal(8), c.fn.AllocLocal(8) // the tail's address in the target, and its length
	rows := c.rows()
	copies := make([]operand.Mem, len(rows))
	for i, stream := range rows {
		copies[i] = c.fn.AllocLocal(c.lanes() * c.p.Streams[stream].Size)
	}

	c.emit(x86.MOVQ(immediate(0), left))
	c.blocks(loop, 1)
	c.emit(x86.JEQ(operand.LabelRef("copyBack")))

	c.emit(x86.MOVQ(pointers[0], home))
	c.emit(x86.MOVQ(count, left))
	c.eachPixel("pixelIn", func() {
		for i, stream := range rows {
			c.copyPixel(stream, operand.Mem{Base: pointers[stream]}, copies[i], loop.Free[0])
		}
	})
	for i, stream := range rows {
		c.emit(x86.LEAQ(copies[i], pointers[stream]))
	}
	c.emit(x86.JMP(operand.LabelRef("blend"))) // with a count of 0, for one pass

	c.fn.AddLabel("copyBack")
	c.emit(x86.ADDQ(left, count))
	c.emit(x86.JEQ(operand.LabelRef("done")))
	c.emit(x86.MOVQ(home, pointers[0]))
	c.eachPixel("pixelOut", func() { c.copyPixel(0, copies[0], operand.Mem{Base: pointers[0]}, loop.Free[0]) })
	c.fn.AddLabel("done")
	c.leave()
	c.shortcuts(c.lanes(), loop.Free)
}

// eachPixel emits a loop that counts down to 0.
func (c *compiler) eachPixel(label string, body func()) {
	c.fn.AddLabel(avo.Label(label))
	body()
	c.emit(x86.DECQ(count))
	c.emit(x86.JNE(operand.LabelRef(label)))
}

// copyPixel emits the copy of pixel number count − 1 of a stream.
func (c *compiler) copyPixel(stream int, from, to operand.Mem, through int) {
	size := c.p.Streams[stream].Size
	index, scale := count, size
	if size == 16 {
		c.emit(x86.LEAQ(operand.Mem{Base: count, Index: count, Scale: 1}, scratch2))
		index, scale = scratch2, 8
	}
	c.loadOne(from.Offset(-size).Idx(index, uint8(scale)), size, through)
	c.storeOne(through, size, to.Offset(-size).Idx(index, uint8(scale)))
}

// aligns reports whether a long row starts with a step up to a vector boundary of
// the target. A 64-byte store across two cache lines costs a light kernel a fifth.
func (c *compiler) aligns(copies int) bool { return c.wide && copies > 1 && c.p.Streams[0].Size == 4 }

// align emits that step, out of line. count is short by a block here.
func (c *compiler) align(loop mach.Loop) {
	const worthwhile = 96
	c.fn.AddLabel("align")
	c.emit(x86.CMPQ(count, immediate(worthwhile)))
	c.emit(x86.JLT(operand.LabelRef("block")))
	c.emit(x86.MOVQ(pointers[0], scratch2))
	c.emit(x86.NEGQ(scratch2))
	c.emit(x86.ANDQ(immediate(c.vectorSize()-1), scratch2))
	c.emit(x86.SHRQ(operand.U8(2), scratch2))
	c.emit(x86.SUBQ(scratch2, count))
	c.masksFor(scratch2)
	c.body(loop, step{partial: true})
	for _, i := range c.rows() {
		c.emit(x86.IMUL3Q(immediate(c.p.Streams[i].Size), scratch2, scratch))
		c.emit(x86.ADDQ(scratch, pointers[i]))
	}
	c.emit(x86.JMP(operand.LabelRef("block")))
}

// setMasks emits the masks for the next min(count, lanes) pixels.
func (c *compiler) setMasks() {
	c.emit(x86.MOVQ(operand.U32(c.lanes()), scratch2))
	c.emit(x86.CMPQ(count, scratch2))
	c.emit(x86.CMOVQLT(count, scratch2))
	c.masksFor(scratch2)
}

// masksFor emits the masks for a number of pixels, and leaves that number as it was.
func (c *compiler) masksFor(pixels operand.Op) {
	mask := func(to operand.Op) {
		c.emit(x86.MOVQ(operand.I32(-1), scratch))
		c.emit(x86.BZHIQ(pixels, scratch, scratch))
		c.emit(x86.KMOVQ(scratch, to))
	}
	mask(pixelMask)
	if c.interleaved || slices.ContainsFunc(c.p.Streams, func(s ir.Stream) bool { return !s.Uniform && s.Size == 16 }) {
		c.emit(x86.SHLQ(operand.U8(2), pixels))
		mask(wordMask)
		c.emit(x86.SHRQ(operand.U8(2), pixels))
	}
}
