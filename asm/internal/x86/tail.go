package x86

import (
	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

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
