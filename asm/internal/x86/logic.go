package x86

import (
	"cmp"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

func isLogic(op ir.Op) bool {
	return op == ir.And || op == ir.Or || op == ir.Xor || op == ir.Negate || selects(op)
}

func selects(op ir.Op) bool { return op == ir.Merge || op == ir.Choose || op == ir.ChooseBytes }

func (c *compiler) bitwiseOpcode(op ir.Op) opcode {
	if op == ir.Negate {
		op = ir.Xor
	}
	if c.wide {
		return map[ir.Op]opcode{ir.And: x86.VPANDD, ir.Or: x86.VPORD, ir.Xor: x86.VPXORD}[op]
	}
	return map[ir.Op]opcode{ir.And: three(x86.VPAND), ir.Or: three(x86.VPOR), ir.Xor: three(x86.VPXOR)}[op]
}

func (c *compiler) bitwise(op ir.Op, a, b mach.Reg) mach.Reg { return c.op(c.bitwiseOpcode(op), a, b) }

func (c *compiler) logic(v ir.Value) mach.Reg {
	in := c.p.Insts[v]
	if c.wide {
		if inputs, fused := c.cone(v); fused || selects(in.Op) {
			return c.ternary(c.truth(v, inputs), c.Values(inputs)...)
		}
	}
	a := c.Values(in.Operands())
	switch mask := c.p.Insts[in.Args[0]]; {
	case !selects(in.Op):
		return c.bitwise(in.Op, a[0], a[1])
	case in.Op == ir.Choose:
		return c.op(four(x86.VBLENDVPS), a[2], a[1], a[0])
	case in.Op == ir.ChooseBytes, mask.Op == ir.Equal16, mask.Op == ir.Const && ir.WholeBytes(mach.Splat(mask).Words[0]):
		return c.mergeBy(a[0], a[1], a[2])
	}
	return c.bitwise(ir.Xor, c.bitwise(ir.And, c.bitwise(ir.Xor, a[1], a[2]), a[0]), a[2])
}

// mergeBy selects the bytes of a under a mask of whole bytes, and the others of b.
func (c *compiler) mergeBy(mask, a, b mach.Reg) mach.Reg {
	if c.wide {
		return c.ternary(ternaryA&ternaryC|ternaryB&^ternaryC, a, b, mask)
	}
	return c.op(four(x86.VPBLENDVB), b, a, mask)
}

// cone returns up to three values of which v is a bitwise function, reaching
// through logic that nothing else uses. fused reports whether it reached any.
func (c *compiler) cone(v ir.Value) (inputs []ir.Value, fused bool) {
	with := func(list []ir.Value, of ir.Value) []ir.Value {
		for _, arg := range c.p.Insts[of].Operands() {
			if !slices.Contains(list, arg) && !c.allOnes(arg) {
				list = append(list, arg)
			}
		}
		return list
	}
	inputs = with(nil, v)
	for i := 0; i < len(inputs); i++ {
		in := c.p.Insts[inputs[i]]
		if !isLogic(in.Op) && in.Op != ir.Cast || c.uses[inputs[i]] > 1 || !in.Varying {
			continue
		}
		if wider := with(slices.Delete(slices.Clone(inputs), i, i+1), inputs[i]); len(wider) <= 3 {
			inputs, fused, i = wider, fused || in.Op != ir.Cast, -1
		}
	}
	// VPTERNLOGD overwrites its first input, so one that dies here should lead.
	rank := func(v ir.Value) int {
		if !c.p.Insts[v].Varying {
			return math.MaxInt
		}
		return c.uses[v]
	}
	slices.SortStableFunc(inputs, func(a, b ir.Value) int { return cmp.Compare(rank(a), rank(b)) })
	return inputs, fused
}

func (c *compiler) allOnes(v ir.Value) bool {
	in := c.p.Insts[v]
	return in.Op == ir.Const && mach.Splat(in).Words[0] == math.MaxUint32
}

// The truth tables of VPTERNLOGD's three inputs.
const ternaryA, ternaryB, ternaryC = 0xf0, 0xcc, 0xaa

// truth evaluates v on the truth tables of its inputs.
func (c *compiler) truth(v ir.Value, inputs []ir.Value) uint8 {
	if i := slices.Index(inputs, v); i >= 0 {
		return [...]uint8{ternaryA, ternaryB, ternaryC}[i]
	}
	in := c.p.Insts[v]
	var t [3]uint8
	for i, arg := range in.Operands() {
		t[i] = c.truth(arg, inputs)
	}
	switch in.Op {
	case ir.Const:
		return math.MaxUint8
	case ir.Cast:
		return t[0]
	case ir.And:
		return t[0] & t[1]
	case ir.Or:
		return t[0] | t[1]
	case ir.Xor, ir.Negate:
		return t[0] ^ t[1]
	}
	return t[0]&t[1] | ^t[0]&t[2]
}

func (c *compiler) ternary(truth uint8, inputs ...mach.Reg) mach.Reg {
	for len(inputs) < 3 {
		inputs = append(inputs, inputs[len(inputs)-1])
	}
	return c.opWith(x86.VPTERNLOGD, form{imm: operand.U8(truth), tied: true}, inputs...)
}
