package x86

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// A partial vector is masked on AVX-512. AVX2's masked moves are slow on AMD and
// lack a byte form, so there it is made of pieces, one for each bit of its
// length. The piece of k pixels goes to the lanes from k on, which suits the
// instructions that insert and extract. Pieces never overlap, so a later load of
// the same pixels can take its data straight from the store.

func (c *compiler) loadPartial(list []transfer) {
	if c.wide {
		for _, t := range list {
			c.loadMasked(t)
		}
		return
	}
	for _, t := range list {
		for _, part := range t.parts {
			c.clear(part) // what a register held before could be slow to compute on
		}
	}
	c.eachPiece(func(pixels int) {
		for _, t := range list {
			first := pixels >> t.Shift * t.Size
			c.loadBytes(t, first, first+t.Bytes(pixels), false)
		}
	})
	for _, t := range list {
		if widen, _ := c.widening(t.Stream); widen != nil {
			c.emit(widen(c.xmm(t.parts[0]), c.full(t.parts[0])))
		}
	}
}

func (c *compiler) storePartial(t transfer) {
	if !c.wide {
		c.eachPiece(func(pixels int) { c.storeBytes(t, t.Bytes(pixels), t.Bytes(2*pixels)) })
		return
	}
	for i, part := range t.parts {
		c.emit(c.storing(t.Stream)(c.full(part), c.partMask(t.Stream, i), c.address(0, i*c.vectorSize())))
	}
}

// eachPiece emits code for each piece, the shortest first, with the column at it.
// The longest comes first in memory, so each starts at the width rounded down.
func (c *compiler) eachPiece(move func(pixels int)) {
	for pixels := 1; pixels < c.Lanes; pixels *= 2 {
		skip := c.walk.NewLabel("piece")
		c.emit(x86.TESTB(operand.U8(pixels), count.As8()))
		c.emit(x86.JEQ(operand.LabelRef(skip)))
		c.emit(x86.MOVQ(width, column))
		c.emit(x86.ANDQ(immediate(-2*pixels), column))
		c.deriveIndexes()
		move(pixels)
		c.Label(skip)
	}
}

func (c *compiler) loadMasked(t transfer) {
	_, move := c.widening(t.Stream)
	switch {
	case move != nil:
	case t.Size == 2 || t.Size == 6:
		move = three(x86.VMOVDQU16_Z)
	case t.Size < 4:
		move = three(x86.VMOVDQU8_Z)
	case t.Size == 8:
		move = three(x86.VMOVDQU64_Z)
	default:
		move = three(x86.VMOVDQU32_Z)
	}
	for i, part := range t.parts {
		c.emit(move(c.address(t.stream, i*c.vectorSize()), c.partMask(t.Stream, i), c.full(part)))
	}
}

// maskRatio returns how many elements of a masked move each pixel has.
func (c *compiler) maskRatio(s ir.Stream) ratio {
	switch {
	case c.Interleaved || s.Size == 16:
		return ratio{times: 4}
	case s.Size%3 == 0:
		return ratio{times: 3}
	}
	return ratio{1, s.Shift}
}

func (c *compiler) assignMasks() error {
	for _, i := range c.p.Rows() {
		if r := c.maskRatio(c.p.Streams[i]); c.wide && !slices.Contains(c.masks, r) {
			c.masks = append(c.masks, r)
		}
	}
	if len(c.masks) > len(tailMasks) {
		return fmt.Errorf("%w: the streams need %d masks, and there are %d", mach.ErrRegisters, len(c.masks), len(tailMasks))
	}
	return nil
}

// setMasks emits the masks for a number of pixels, modulo the lanes.
func (c *compiler) setMasks(pixels reg.GPPhysical) {
	for i, r := range c.masks {
		c.emit(x86.MOVQ(pixels, scratch))
		c.emit(x86.ANDQ(immediate(c.Lanes-1), scratch))
		if r.times > 1 {
			c.emit(x86.IMUL3Q(immediate(r.times), scratch, scratch))
		}
		if r.shift > 0 {
			c.emit(x86.ADDQ(immediate(1<<r.shift-1), scratch))
			c.emit(x86.SHRQ(operand.U8(r.shift), scratch))
		}
		c.emit(x86.BZHIQ(scratch, c.quadword("allBits", math.MaxUint32), scratch))
		c.emit(x86.KMOVQ(scratch, tailMasks[i]))
	}
}

func (c *compiler) partMask(s ir.Stream, part int) operand.Op {
	r := c.maskRatio(s)
	mask := tailMasks[slices.Index(c.masks, r)]
	if part == 0 {
		return mask
	}
	c.emit(x86.KSHIFTRQ(operand.U8(part*c.vectorSize()*r.times/s.Size), mask, scratchMask))
	return scratchMask
}
