package neon

import (
	"fmt"
	"math"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// direct holds the operations that are one instruction.
var direct = map[ir.Op]struct {
	op *opcode
	t  arrangement
}{
	ir.And: {and, b16}, ir.Or: {orr, b16}, ir.Xor: {eor, b16}, ir.Negate: {eor, b16},
	ir.Add: {add, s4}, ir.Sub: {sub, s4}, ir.MulWord: {mul, s4},
	ir.Add16: {add, h8}, ir.Sub16: {sub, h8}, ir.AddSat16: {uqadd, h8}, ir.SubSat16: {uqsub, h8},
	ir.Mul16: {mul, h8}, ir.MulRound16: {sqrdmulh, h8}, ir.Min16: {umin, h8}, ir.Max16: {umax, h8}, ir.Equal16: {cmeq, h8},
	ir.AddSat: {uqadd, b16}, ir.SubSat: {uqsub, b16}, ir.Min: {umin, b16}, ir.Max: {umax, b16},
	ir.FAdd: {fadd, s4}, ir.FSub: {fsub, s4}, ir.FMul: {fmul, s4}, ir.FMin: {fmin, s4}, ir.FMax: {fmax, s4},
	ir.FDiv: {fdiv, s4}, ir.Sqrt: {fsqrt, s4}, ir.ToFloat: {scvtf, s4}, ir.Truncate: {fcvtzs, s4},
}

var shifts = map[ir.Op]*opcode{ir.Shl: shl, ir.Shr: ushr, ir.Sar: sshr}

func (c *compiler) choose(v ir.Value) mach.Reg {
	in := c.p.Insts[v]
	if y := c.p.Insts[in.Args[1]]; in.Op == ir.Xor && y.Op == ir.Const && mach.Splat(y).Words[0] == math.MaxUint32 {
		return c.op(mvn, b16, c.Value(in.Args[0]))
	}
	switch by := c.p.HalfShift(in); {
	case by > 0:
		return c.opImm(shl, h8, c.Value(in.Args[0]), by)
	case by < 0:
		return c.opImm(ushr, h8, c.Value(in.Args[0]), -by)
	case in.Op == ir.Put || in.Op == ir.Get:
		return c.slot(in)
	}
	if low, high, ok := c.twoHalves(in); ok {
		return c.toHalves(c.Value(low), c.Value(high))
	}
	a := c.Values(in.Operands())
	if d, ok := direct[in.Op]; ok {
		return c.op(d.op, d.t, a...)
	}
	switch in.Op {
	case ir.Const:
		return c.constant(mach.Splat(in))
	case ir.Cast:
		return a[0]
	case ir.Load:
		return c.load(in.Stream, int(in.Imm))
	case ir.LoadUnorm:
		scaled := c.op(fmul, s4, c.saturate(c.uniform(in.Stream, 0, 16)), c.constant(mach.Float(255)))
		return c.op(tbl, b16, c.op(fcvtzs, s4, c.op(fadd, s4, scaled, c.constant(mach.Float(0.5)))), c.constant(mach.LowBytes))
	case ir.JoinSat:
		planes := c.onto(sqxtun, b16, c.op(sqxtun, b8, c.op(uzp1, h8, a[0], a[1])), c.op(uzp1, h8, a[2], a[3]))
		return c.op(tbl, b16, planes, c.constant(mach.Transpose))
	case ir.FMulAdd:
		return c.onto(fmla, s4, a[2], a[0], a[1])
	case ir.Shl, ir.Shr, ir.Sar:
		return c.opImm(shifts[in.Op], s4, a[0], int(in.Imm))
	case ir.Extract:
		if in.Varying { // the load has parted the bytes already
			return a[0] + mach.Reg(in.Imm)
		}
		return c.custom(fmt.Sprint("byte", in.Imm), func(r []int) { c.emit(duplicate(b16, r[0], r[1], int(in.Imm))) }, a[0])
	case ir.Swizzle:
		return c.op(tbl, b16, a[0], c.constant(mach.Shuffle(func(i int) byte { return mach.Swizzled(in.Imm, i) })))
	case ir.Permute:
		return c.op(tbl, b16, a[0], c.uniform(in.Stream, int(in.Imm), 16))
	case ir.Merge, ir.Choose, ir.ChooseBytes:
		return c.onto(bit, b16, a[2], a[1], a[0])
	case ir.IfEqual:
		return c.onto(bsl, b16, c.op(cmeq, s4, a[0], a[1]), a[2], a[3])
	case ir.IfLess:
		return c.onto(bsl, b16, c.op(cmgt, s4, a[1], a[0]), a[2], a[3])
	case ir.IfSame:
		return c.onto(bsl, b16, c.op(fcmeq, s4, a[0], a[1]), a[2], a[3])
	case ir.IfBelow:
		return c.onto(bsl, b16, c.op(fcmgt, s4, a[1], a[0]), a[2], a[3])
	case ir.Lesser:
		return c.onto(bsl, b16, c.op(fcmgt, s4, a[1], a[0]), a[0], a[1])
	case ir.Greater:
		return c.onto(bsl, b16, c.op(fcmgt, s4, a[0], a[1]), a[0], a[1])
	case ir.Zip16:
		return c.op(orr, b16, a[0], c.opImm(shl, s4, a[1], 8))
	case ir.MulHigh16:
		return c.op(uzp2, h8, c.op(umull, h4, a...), c.op(umull, h8, a...))
	case ir.Lookup, ir.Index:
		return c.lookup(in, a[0])
	case ir.Mul, ir.MulAdd, ir.MulSub, ir.Lerp:
		return c.multiply(in.Op, a)
	case ir.Saturate:
		return c.saturate(a[0])
	case ir.ZeroNaN:
		return c.op(and, b16, a[0], c.op(fcmeq, s4, a[0], a[0]))
	case ir.MinNum:
		return c.op(fmin, s4, c.unlessNaN(a[0], a[1]), c.unlessNaN(a[1], a[0]))
	case ir.MaxNum:
		return c.op(fmax, s4, c.unlessNaN(a[0], a[1]), c.unlessNaN(a[1], a[0]))
	case ir.FromHalf:
		return c.fromHalf(in, a[0])
	case ir.ToHalf:
		return c.toHalf(a[0])
	}
	c.err = fmt.Errorf("no NEON code for %v", in.Op)
	return c.constant(mach.Bits(0))
}

// saturate takes the minimum first: FMIN makes a NaN quiet, and FMAXNM drops only quiet ones.
func (c *compiler) saturate(x mach.Reg) mach.Reg {
	return c.op(fmaxnm, s4, c.op(fmin, s4, x, c.constant(mach.Float(1))), c.constant(mach.Bits(0)))
}

func (c *compiler) unlessNaN(x, instead mach.Reg) mach.Reg {
	return c.onto(bsl, b16, c.op(fcmeq, s4, x, x), x, instead)
}

// multiply selects Mul, MulAdd, MulSub and Lerp. For t up to 255², t/255
// rounded is (t + ((t + 128) >> 8) + 128) >> 8: URSHR, then RADDHN. A larger t
// would wrap, so a sum that can exceed it is clamped first.
func (c *compiler) multiply(op ir.Op, a []mach.Reg) mach.Reg {
	var t [2]mach.Reg
	for i, half := range [...]arrangement{b8, b16} {
		switch op {
		case ir.Mul:
			t[i] = c.op(umull, half, a[0], a[1])
		case ir.Lerp:
			t[i] = c.onto(umlal, half, c.op(umull, half, a[0], a[2]), a[1], c.op(mvn, b16, a[2]))
		case ir.MulSub:
			t[i] = c.op(uqsub, h8, c.op(umull, half, a[0], a[1]), c.op(umull, half, a[2], a[3]))
		default:
			sum := c.op(uqadd, h8, c.op(umull, half, a[0], a[1]), c.op(umull, half, a[2], a[3]))
			t[i] = c.op(umin, h8, sum, c.constant(mach.Constant{Name: "short65025", Words: []uint32{255 * 255 * 0x10001}}))
		}
	}
	low, high := c.opImm(urshr, h8, t[0], 8), c.opImm(urshr, h8, t[1], 8)
	return c.onto(raddhn, b16, c.op(raddhn, b8, t[0], low), t[1], high)
}

// lookup loads a lane at a time, since NEON has no gather.
func (c *compiler) lookup(in ir.Inst, index mach.Reg) mach.Reg {
	return c.code.Add(mach.Inst{Uses: []mach.Reg{index}, Defs: 1, Early: true, Latency: 15, Emit: func(r []int) {
		base := scratch
		if in.Op == ir.Index {
			base = c.cursors[in.Stream]
		} else {
			c.line("MOVD $·%s(SB), R%d", c.file.TableSymbol(in.Table), base)
		}
		for lane := range c.Lanes {
			c.line("VMOV V%d.S[%d], R%d", r[1], lane, scratch2)
			c.line("ADD R%d<<2, R%d, R%d", scratch2, base, scratch2)
			c.line("VLD1 (R%d), V%d.S[%d]", scratch2, r[0], lane)
		}
	}})
}
