package x86

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// Nothing here gathers. On AMD a gather is slower than loading each lane, and
// Intel's microcode against Downfall makes it so too.

// searchable is the length of a table that AVX-512 searches in registers.
const searchable = 256

// lookup selects a Lookup or an Index.
func (c *compiler) lookup(v ir.Value) mach.Reg {
	switch in := c.p.Insts[v]; {
	case c.wide && in.Op == ir.Lookup && len(in.Table.Words) == searchable:
		return c.searchPair(v)
	case c.wide && in.Op == ir.Index && c.p.Streams[in.Stream].Words() == searchable:
		return c.search(in.Stream, c.Value(in.Args[0]), 0, searchable)
	default:
		return c.loadLanes(in)
	}
}

// search selects the lookup in count words of a stream from first on.
func (c *compiler) search(stream int, index mach.Reg, first, count int) mach.Reg {
	const reach = 32 // of one VPERMT2D
	if half := count / 2; count > reach {
		low, high := c.search(stream, index, first, half), c.search(stream, index, first+half, half)
		return c.pick(x86.VPTESTMD, nil, index, c.bits(uint32(half)), high, low)
	}
	return c.code.Add(mach.Inst{Uses: []mach.Reg{index}, Defs: 1, Early: true, Emit: func(r []int) {
		c.copy(c.address(stream, 4*first), c.full(r[0]))
		c.emit(x86.VPERMT2D(c.address(stream, 4*first+c.vectorSize()), c.full(r[1]), c.full(r[0])))
	}})
}

// searchPair selects the Lookup v, and with it another in the same table. Their
// indexes share a register, 16 bits each, and so do the halves of their results.
func (c *compiler) searchPair(v ir.Value) mach.Reg {
	in, other := c.p.Insts[v], c.partner(v)
	index := c.Value(in.Args[0])
	if other != ir.None {
		index = c.bitwise(ir.Or, index, c.opImm(x86.VPSLLD, 16, c.Value(c.p.Insts[other].Args[0])))
	}
	low, high, lowHalf := c.searchHalves(in.Table, index, 0, 0, searchable), c.searchHalves(in.Table, index, 16, 0, searchable), c.bits(0xffff)
	if other != ir.None {
		c.Chosen[other] = c.mergeBy(lowHalf, c.opImm(x86.VPSRLD, 16, low), high)
	}
	return c.mergeBy(lowHalf, low, c.opImm(x86.VPSLLD, 16, high))
}

// partner returns a Lookup that can go with v, or None. Its index must need no
// lookup itself.
func (c *compiler) partner(v ir.Value) ir.Value {
	looksUp := make([]bool, len(c.p.Insts))
	for other, in := range c.p.Insts {
		looksUp[other] = slices.ContainsFunc(in.Args[:], func(arg ir.Value) bool { return looksUp[arg] })
		if in.Op == ir.Lookup && in.Table == c.p.Insts[v].Table && ir.Value(other) != v && c.Chosen[ir.Value(other)] == 0 && !looksUp[other] {
			return ir.Value(other)
		}
		looksUp[other] = looksUp[other] || in.Op == ir.Lookup || in.Op == ir.Get
	}
	return ir.None
}

// searchHalves selects, for each 16-bit index, the half of its entry at a shift.
func (c *compiler) searchHalves(t *ir.Table, index mach.Reg, shift, first, count int) mach.Reg {
	const reach = 64 // of one VPERMI2W
	if half := count / 2; count > reach {
		upper := c.opImm(x86.VPSRAW, 15, c.opImm(x86.VPSLLW, 15-bits.TrailingZeros(uint(half)), index))
		return c.mergeBy(upper, c.searchHalves(t, index, shift, first+half, half), c.searchHalves(t, index, shift, first, half))
	}
	entries := func(first int) mach.Reg {
		return c.constant(c.control(fmt.Sprint(t.Name, "From", first, "Bit", shift), func(i int) uint32 {
			return t.Words[first+2*i]>>shift&0xffff | t.Words[first+2*i+1]>>shift<<16
		}))
	}
	return c.opWith(x86.VPERMI2W, form{tied: true}, index, entries(first), entries(first+reach/2))
}

// loadLanes selects a load for each lane. The indexes of each 128 bits move to a
// general register together, which is twice as quick as going through the stack.
func (c *compiler) loadLanes(in ir.Inst) mach.Reg {
	c.loadsLanes, c.readsTables = true, c.readsTables || in.Op == ir.Lookup
	index := c.Value(in.Args[0])
	return c.code.Add(mach.Inst{Uses: []mach.Reg{c.op(x86.VPACKUSDW, index, index)}, Defs: 1, Early: true, Temps: 1, Latency: 25, Emit: func(r []int) {
		entry := operand.Mem{Base: c.pointers[in.Stream], Index: scratch, Scale: 4}
		if in.Op == ir.Lookup {
			entry.Base = c.table
			c.emit(x86.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·" + c.file.TableSymbol(in.Table)}, 0), c.table))
		}
		for lane := range c.vectorSize() / 16 {
			from, to := c.xmm(r[1]), c.xmm(r[0])
			if lane > 0 {
				from, to = c.xmm(r[2]), c.xmm(r[2])
				c.extractLane(lane, r[1], from)
			}
			c.emit(x86.VMOVQ(from, c.laneIndexes))
			c.emit(x86.MOVWLZX(c.laneIndexes.As16(), reg.EAX))
			c.emit(x86.VMOVD(entry, to))
			for i := 1; i < 4; i++ {
				c.emit(x86.SHRQ(operand.U8(16), c.laneIndexes))
				c.emit(x86.MOVWLZX(c.laneIndexes.As16(), reg.EAX))
				c.emit(x86.VPINSRD(operand.U8(i), entry, to, to))
			}
			if lane > 0 {
				c.insertLane(lane, to, r[0])
			}
		}
	}})
}
