package x86

import (
	"fmt"
	"slices"

	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// A vector of a stream's pixels goes between memory and one or more registers,
// its parts. On AVX2 the lower 128 bits of the parts hold the first half of the
// pixels, so that sorting their words never crosses between the halves.

// transfer is a stream and the physical registers of its parts.
type transfer struct {
	stream int
	ir.Stream
	parts []int
}

func (c *compiler) partCount(s ir.Stream) int {
	switch {
	case c.Interleaved:
		return 1
	case c.Paired:
		return s.Halves()
	case s.Size == 3 && !c.wide: // the first 16 bytes, and the last 8
		return 2
	}
	return s.Words()
}

// loadParts selects the load of a stream's parts. On AVX2 it loads other streams
// with it, so that a partial vector's branches serve them all.
func (c *compiler) loadParts(stream int) []mach.Reg {
	const mostParts = 8
	if c.loaded[stream] == 0 {
		batch, starts := []int{stream}, []int{0, c.partCount(c.p.Streams[stream])}
		for _, other := range c.p.Rows() {
			end := starts[len(batch)] + c.partCount(c.p.Streams[other])
			if !c.wide && other != stream && c.loaded[other] == 0 && c.p.Reads(other) && end <= mostParts {
				batch, starts = append(batch, other), append(starts, end)
			}
		}
		first := c.code.Add(mach.Inst{Defs: starts[len(batch)], Varying: true, Emit: func(r []int) {
			var list []transfer
			for i, stream := range batch {
				list = append(list, transfer{stream, c.p.Streams[stream], r[starts[i]:starts[i+1]]})
			}
			c.walk.Transfer(func() { c.loadWhole(list) }, func() { c.loadPartial(list) })
		}})
		for i, stream := range batch {
			c.loaded[stream] = first + mach.Reg(starts[i])
		}
	}
	parts := make([]mach.Reg, c.partCount(c.p.Streams[stream]))
	for i := range parts {
		parts[i] = c.loaded[stream] + mach.Reg(i)
	}
	return parts
}

// load selects a word of each pixel.
func (c *compiler) load(stream, word int) mach.Reg {
	s := c.p.Streams[stream]
	if s.Uniform {
		return c.uniform(stream, word, s.WordSize(word))
	}
	return c.wordOf(s, c.loadParts(stream), word)
}

func (c *compiler) loadChannels(stream, word int) mach.Reg {
	switch s := c.p.Streams[stream]; {
	case !s.Uniform:
		return c.loadParts(stream)[0]
	case s.Element == 4:
		return c.uniform(stream, word, 16)
	}
	return c.custom(fmt.Sprint("channels", stream), func(r []int) {
		c.emit(x86.VPBROADCASTQ(c.address(stream, 0), c.half(r[0])))
		c.emit(x86.VCVTPH2PS(c.half(r[0]), c.full(r[0])))
	})
}

// store selects the store of each word of the pixel.
func (c *compiler) store(words []mach.Reg) {
	s := c.p.Streams[0]
	c.code.Add(mach.Inst{Uses: c.partsOf(s, words), Emit: func(r []int) {
		t := transfer{0, s, r}
		c.walk.Transfer(func() { c.storeWhole(t) }, func() { c.storePartial(t) })
	}})
}

// towardZero is the rounding of VCVTPS2PH.
const towardZero = operand.U8(3)

// widening returns the instruction that loads narrow elements into a lane each,
// and its zeroing form, or nil.
func (c *compiler) widening(s ir.Stream) (plain, masked opcode) {
	switch {
	case c.Interleaved && s.Element == 2:
		return x86.VCVTPH2PS, three(x86.VCVTPH2PS_Z)
	case c.Paired && s.Size == 1:
		return x86.VPMOVZXBW, three(x86.VPMOVZXBW_Z)
	case c.Planar || c.Paired || s.Shift > 0:
	case s.Size == 1:
		return x86.VPMOVZXBD, three(x86.VPMOVZXBD_Z)
	case s.Size == 2:
		return x86.VPMOVZXWD, three(x86.VPMOVZXWD_Z)
	}
	return nil, nil
}

// fills reports whether a vector of a stream's pixels is whole registers as it lies.
func (c *compiler) fills(s ir.Stream) bool {
	bytes := s.Bytes(c.Lanes)
	return bytes == c.vectorSize() || c.wide && bytes%c.vectorSize() == 0
}

func (c *compiler) loadWhole(list []transfer) {
	for _, t := range list {
		switch widen, _ := c.widening(t.Stream); {
		case widen != nil:
			c.emit(widen(c.address(t.stream, 0), c.full(t.parts[0])))
		case c.fills(t.Stream):
			for i, part := range t.parts {
				c.copy(c.address(t.stream, i*c.vectorSize()), c.full(part))
			}
		case c.wide && t.Size == 6: // a register and a half
			c.copy(c.address(t.stream, 0), c.full(t.parts[0]))
			c.copy(c.address(t.stream, c.vectorSize()), c.half(t.parts[1]))
		default:
			c.loadBytes(t, 0, t.Bytes(c.Lanes), true)
		}
	}
}

func (c *compiler) storeWhole(t transfer) {
	switch {
	case c.fills(t.Stream):
		for i, part := range t.parts {
			c.copy(c.full(part), c.address(0, i*c.vectorSize()))
		}
	case c.wide && t.Size == 6:
		c.copy(c.full(t.parts[0]), c.address(0, 0))
		c.copy(c.half(t.parts[1]), c.address(0, c.vectorSize()))
	case c.wide && t.Size != 3:
		c.emit(c.storing(t.Stream)(c.full(t.parts[0]), c.address(0, 0)))
	default:
		c.storeBytes(t, 0, t.Bytes(c.Lanes))
	}
}

// storing returns AVX-512's store of a part, which may take a mask.
func (c *compiler) storing(s ir.Stream) opcode {
	switch {
	case c.Interleaved && s.Element == 2:
		return func(o ...operand.Op) (*avo.Instruction, error) {
			return x86.VCVTPS2PH(slices.Insert(o, 0, operand.Op(towardZero))...)
		}
	case c.Planar || s.Size == 3:
		return x86.VMOVDQU8
	case c.Paired && s.Size == 2:
		return x86.VMOVDQU16
	}
	return map[int]opcode{1: x86.VPMOVDB, 2: x86.VPMOVDW, 4: x86.VMOVDQU32, 6: x86.VMOVDQU16, 8: x86.VMOVDQU64, 12: x86.VMOVDQU32, 16: x86.VMOVDQU32}[s.Size]
}

// cell returns the register, and the 128 bits of it, that hold a byte of a vector.
func (c *compiler) cell(t transfer, at int) (phys, lane int) {
	return t.parts[at/16%len(t.parts)], at / 16 / len(t.parts)
}

// loadBytes emits the load of a vector's bytes from first up to end, where the
// first lies at the column. Filling the lowest 128 bits clears those above. With
// fresh set, nothing in the registers is worth keeping.
func (c *compiler) loadBytes(t transfer, first, end int, fresh bool) {
	mach.Units(first, end, func(at, size int) {
		phys, lane := c.cell(t, at)
		from, to := c.address(t.stream, at-first), c.xmm(phys)
		switch {
		case lane > 0:
			c.insertLane(lane, from, phys)
		case size == 16 && c.wide:
			c.emit(x86.VMOVDQU64(from, to))
		case size == 16:
			c.emit(x86.VMOVDQU(from, to))
		case fresh && at%16 == 0 && size == 8:
			c.emit(x86.VMOVQ(from, to))
		case fresh && at%16 == 0:
			c.loadSmall(from, size, phys)
		default:
			insert := map[int]opcode{1: four(x86.VPINSRB), 2: four(x86.VPINSRW), 4: four(x86.VPINSRD), 8: four(x86.VPINSRQ)}[size]
			c.emit(insert(operand.U8(at%16/size), from, to, to))
		}
	})
}

// insertLane emits the move of 128 bits to their place in a register.
func (c *compiler) insertLane(lane int, from operand.Op, to int) {
	if c.wide {
		c.emit(x86.VINSERTI32X4(operand.U8(lane), from, c.full(to), c.full(to)))
	} else {
		c.emit(x86.VINSERTI128(operand.U8(lane), from, c.full(to), c.full(to)))
	}
}

// extractLane is the reverse of insertLane.
func (c *compiler) extractLane(lane, from int, to operand.Op) {
	if c.wide {
		c.emit(x86.VEXTRACTI32X4(operand.U8(lane), c.full(from), to))
	} else {
		c.emit(x86.VEXTRACTI128(operand.U8(lane), c.full(from), to))
	}
}

// storeBytes is the reverse of loadBytes.
func (c *compiler) storeBytes(t transfer, first, end int) {
	mach.Units(first, end, func(at, size int) {
		phys, lane := c.cell(t, at)
		from, to := c.xmm(phys), c.address(0, at-first)
		switch {
		case c.wide || lane > 0:
			c.extractLane(lane, phys, to)
		case size == 16:
			c.emit(x86.VMOVDQU(from, to))
		case size == 8 && at%16 == 0:
			c.emit(x86.VMOVQ(from, to))
		default:
			extract := map[int]opcode{1: three(x86.VPEXTRB), 2: three(x86.VPEXTRW), 4: three(x86.VPEXTRD), 8: three(x86.VPEXTRQ)}[size]
			c.emit(extract(operand.U8(at%16/size), from, to))
		}
	})
}

// loadSmall emits the load of 1 to 4 bytes, which clears the rest of the register.
func (c *compiler) loadSmall(from operand.Mem, size, to int) {
	switch size {
	case 4:
		c.emit(x86.VMOVD(from, c.xmm(to)))
		return
	case 3:
		c.emit(x86.MOVBLZX(from.Offset(2), reg.EAX))
		c.emit(x86.SHLL(operand.U8(16), reg.EAX))
		c.emit(x86.MOVW(from, reg.AX))
	case 2:
		c.emit(x86.MOVWLZX(from, reg.EAX))
	default:
		c.emit(x86.MOVBLZX(from, reg.EAX))
	}
	c.emit(x86.VMOVD(reg.EAX, c.xmm(to)))
}

// uniform selects the broadcast of size bytes from a word of a uniform stream.
func (c *compiler) uniform(stream, word, size int) mach.Reg {
	return c.custom(fmt.Sprint("uniform", stream, word, size), func(r []int) {
		if size >= 4 {
			c.broadcast(c.address(stream, 4*word), size, r[0])
			return
		}
		c.loadSmall(c.address(stream, 4*word), size, r[0])
		c.emit(x86.VPBROADCASTD(c.xmm(r[0]), c.full(r[0])))
	})
}

// slot selects a Put or a Get.
func (c *compiler) slot(in ir.Inst) mach.Reg {
	if in.Args[0] != ir.None {
		c.Value(in.Args[0])
	}
	if in.Op == ir.Put {
		x := c.Value(in.Args[1])
		c.code.Add(mach.Inst{Uses: []mach.Reg{x}, Emit: func(r []int) { c.copy(c.full(r[0]), c.frameVector(int(in.Imm))) }})
		return x
	}
	return c.code.Add(mach.Inst{Defs: 1, Varying: true, Emit: func(r []int) {
		c.emit(x86.MOVL(c.address(in.Stream, 4*int(in.Imm)), reg.EAX))
		c.copy(c.frameVector(0).Idx(scratch, uint8(c.vectorSize()/ir.SlotStride)), c.full(r[0]))
	}})
}
