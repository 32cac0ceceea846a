package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

// An interleaved program has a pixel in each 128 bits of a register. Its rows
// are 32-bit floats as they stand, or 16-bit ones converted on the way.

// towardZero is the rounding of VCVTPS2PH.
const towardZero = operand.U8(3)

func (c *compiler) loadChannels(stream int) mach.Reg {
	s := c.p.Streams[stream]
	halves := s.Element == 2
	if s.Uniform && !halves {
		return c.uniform(stream, 0, s.Size)
	}
	return c.code.Add(mach.Inst{Defs: 1, Varying: !s.Uniform, Emit: func(r []int) {
		from, to, move, masked := c.address(stream, 0), c.full(r[0]), x86.VMOVUPS, x86.VMOVUPS_Z
		if halves {
			move, masked = x86.VCVTPH2PS, x86.VCVTPH2PS_Z
		}
		switch {
		case s.Uniform:
			c.emit(x86.VPBROADCASTQ(operand.Mem{Base: pointers[stream]}, c.half(r[0])))
			c.emit(move(c.half(r[0]), to))
		case !c.step.partial:
			c.emit(move(from, to))
		case c.wide:
			c.emit(masked(from, wordMask, to))
		default:
			c.emit(move(from, c.xmm(r[0])))
		}
	}})
}

func (c *compiler) storeChannels(x mach.Reg) {
	c.code.Add(mach.Inst{Uses: []mach.Reg{x}, Emit: func(r []int) {
		operands := []operand.Op{c.full(r[0]), c.address(0, 0)}
		switch {
		case !c.step.partial:
		case c.wide:
			operands = []operand.Op{operands[0], wordMask, operands[1]}
		default:
			operands[0] = c.xmm(r[0])
		}
		if c.p.Streams[0].Element == 2 {
			c.emit(x86.VCVTPS2PH(append([]operand.Op{towardZero}, operands...)...))
		} else {
			c.emit(x86.VMOVUPS(operands...))
		}
	}})
}
