package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// lookup selects a Lookup. On AVX-512 a table of 256 words is searched in
// registers, which takes well under half the work of a gather.
func (c *compiler) lookup(t *ir.Table, index mach.Reg) mach.Reg {
	if c.wide && len(t.Words) == 256 {
		return c.search(t, index, 0, len(t.Words))
	}
	return c.gather(t, index)
}

func (c *compiler) tableAddress(t *ir.Table) {
	c.emit(x86.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·" + c.file.TableSymbol(t)}, 0), scratch))
}

// search selects the lookup in count words of t from first on.
func (c *compiler) search(t *ir.Table, index mach.Reg, first, count int) mach.Reg {
	const reach = 32 // of one VPERMT2D
	if half := count / 2; count > reach {
		low, high := c.search(t, index, first, half), c.search(t, index, first+half, half)
		return c.pick(x86.VPTESTMD, nil, index, c.bits(uint32(half)), high, low)
	}
	return c.code.Add(mach.Inst{Uses: []mach.Reg{index}, Defs: 1, Early: true, Emit: func(r []int) {
		c.tableAddress(t)
		c.copy(operand.Mem{Base: scratch, Disp: 4 * first}, c.full(r[0]))
		c.emit(x86.VPERMT2D(operand.Mem{Base: scratch, Disp: 4*first + c.vectorSize()}, c.full(r[1]), c.full(r[0])))
	}})
}

func (c *compiler) gather(t *ir.Table, index mach.Reg) mach.Reg {
	in := mach.Inst{Key: mach.Key{Name: t.Name}, Uses: []mach.Reg{index}, Defs: 1, Early: true}
	if !c.wide {
		in.Temps = 1
	}
	in.Emit = func(r []int) {
		to := c.full(r[0])
		entries := operand.Mem{Base: scratch, Index: c.full(r[1]).(reg.Register), Scale: 4}
		c.tableAddress(t)
		c.clear(r[0]) // a gather merges into its destination, and would wait for it
		if c.wide {
			c.emit(x86.KXNORW(reg.K0, reg.K0, scratchMask))
			c.emit(x86.VPGATHERDD(entries, scratchMask, to))
		} else {
			c.emit(x86.VPCMPEQD(c.full(r[2]), c.full(r[2]), c.full(r[2])))
			c.emit(x86.VPGATHERDD(c.full(r[2]), entries, to))
		}
	}
	return c.code.Add(in)
}
