package x86

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// direct holds the operations that are one instruction.
var direct = map[ir.Op]opcode{
	ir.Add: x86.VPADDD, ir.Sub: x86.VPSUBD, ir.MulWord: x86.VPMULLD,
	ir.AddSat: x86.VPADDUSB, ir.SubSat: x86.VPSUBUSB, ir.Min: x86.VPMINUB, ir.Max: x86.VPMAXUB,
	ir.FAdd: x86.VADDPS, ir.FSub: x86.VSUBPS, ir.FMul: x86.VMULPS, ir.FMin: x86.VMINPS, ir.FMax: x86.VMAXPS,
	ir.FDiv: x86.VDIVPS, ir.Sqrt: x86.VSQRTPS, ir.Lesser: x86.VMINPS, ir.Greater: x86.VMAXPS,
	ir.Add16: x86.VPADDW, ir.Sub16: x86.VPSUBW, ir.AddSat16: x86.VPADDUSW, ir.SubSat16: x86.VPSUBUSW,
	ir.Mul16: x86.VPMULLW, ir.MulHigh16: x86.VPMULHUW, ir.MulRound16: x86.VPMULHRSW, ir.Min16: x86.VPMINUW, ir.Max16: x86.VPMAXUW,
	ir.ToFloat: x86.VCVTDQ2PS, ir.Truncate: x86.VCVTTPS2DQ,
}

// onIntegers holds the quicker forms of FMin and FMax against a bound that is not
// negative. Numbers compare with it as their bits do.
var onIntegers = map[ir.Op]opcode{ir.FMin: x86.VPMINSD, ir.FMax: x86.VPMAXSD}

var shifts = map[ir.Op]opcode{ir.Shl: x86.VPSLLD, ir.Shr: x86.VPSRLD, ir.Sar: x86.VPSRAD}

// Predicates of VCMPPS.
const equal, below, unordered = operand.U8(0), operand.U8(1), operand.U8(3)

func (c *compiler) choose(v ir.Value) mach.Reg {
	in := c.p.Insts[v]
	switch by := c.p.HalfShift(in); {
	case by > 0:
		return c.opImm(x86.VPSLLW, by, c.Value(in.Args[0]))
	case by < 0:
		return c.opImm(x86.VPSRLW, -by, c.Value(in.Args[0]))
	case in.Op.Multiplies():
		return c.multiply(in)
	case c.mergesAlphaProduct(in):
		return c.mergeAlphaProduct(in)
	case in.Op == ir.Put || in.Op == ir.Get:
		return c.slot(in)
	case in.Op == ir.Lookup || in.Op == ir.Index:
		return c.lookup(v)
	case isLogic(in.Op):
		return c.logic(v)
	case in.Op == ir.Join: // planar, so the pixel is one byte
		return c.Value(in.Args[0])
	}
	a := c.Values(in.Operands())
	if bound := c.p.Insts[in.Args[1]]; bound.Op == ir.Const && int32(bound.Imm) >= 0 && onIntegers[in.Op] != nil {
		return c.op(onIntegers[in.Op], a...)
	}
	if f, ok := direct[in.Op]; ok {
		return c.op(f, a...)
	}
	switch in.Op {
	case ir.Const:
		return c.constant(mach.Splat(in))
	case ir.Cast:
		return a[0]
	case ir.Load:
		return c.load(in.Stream, int(in.Imm))
	case ir.Shl, ir.Shr, ir.Sar:
		return c.opImm(shifts[in.Op], int(in.Imm), a[0])
	case ir.Extract:
		if in.Varying {
			return a[0]
		}
		return c.shuffle(a[0], func(int) byte { return byte(in.Imm) })
	case ir.Swizzle:
		return c.shuffle(a[0], func(i int) byte { return mach.Swizzled(in.Imm, i) })
	case ir.Permute:
		return c.op(x86.VPSHUFB, a[0], c.uniform(in.Stream, int(in.Imm), 16))
	case ir.IfEqual:
		return c.pick(x86.VPCMPEQD, nil, a[0], a[1], a[2], a[3])
	case ir.IfLess:
		return c.pick(x86.VPCMPGTD, nil, a[1], a[0], a[2], a[3])
	case ir.IfSame:
		return c.pick(x86.VCMPPS, equal, a[0], a[1], a[2], a[3])
	case ir.IfBelow:
		return c.pick(x86.VCMPPS, below, a[0], a[1], a[2], a[3])
	case ir.Zip16:
		if c.wide {
			return c.raise(a[0], a[1])
		}
		return c.bitwise(ir.Or, a[0], c.opImm(x86.VPSLLD, 8, a[1]))
	case ir.Equal16:
		if !c.wide {
			return c.op(x86.VPCMPEQW, a...)
		}
		return c.custom("equal16", func(r []int) {
			c.emit(x86.VPCMPEQW(c.full(r[2]), c.full(r[1]), scratchMask))
			c.emit(x86.VPMOVM2W(scratchMask, c.full(r[0])))
		}, a...)
	case ir.Saturate:
		return c.saturate(a[0])
	case ir.LoadUnorm:
		scaled := c.op(x86.VMULPS, c.saturate(c.uniform(in.Stream, 0, 16)), c.constant(mach.Float(255)))
		return c.op(x86.VPSHUFB, c.op(x86.VCVTTPS2DQ, c.op(x86.VADDPS, scaled, c.constant(mach.Float(0.5)))), c.constant(mach.LowBytes))
	case ir.JoinSat:
		return c.op(x86.VPSHUFB, c.op(x86.VPACKUSWB, c.op(x86.VPACKSSDW, a[0], a[1]), c.op(x86.VPACKSSDW, a[2], a[3])), c.constant(mach.Transpose))
	case ir.LoadChannels:
		return c.loadChannels(in.Stream, int(in.Imm))
	case ir.LastChannel:
		return c.opImm(x86.VPSHUFD, 0b11_11_11_11, a[0])
	case ir.WithLast:
		if c.wide {
			return c.ternary(ternaryB&ternaryC|ternaryA&^ternaryC, a[0], a[1], c.constant(mach.Constant{Name: "lastWord", Words: []uint32{0, 0, 0, 0xffffffff}}))
		}
		return c.opImm(four(x86.VPBLENDD), 0b1000_1000, a[0], a[1])
	case ir.FMulAdd:
		return c.opWith(x86.VFMADD213PS, form{tied: true}, a...)
	case ir.ZeroNaN:
		return c.unlessNaN(a[0], c.bits(0))
	case ir.MinNum:
		return c.extreme(x86.VMINPS, ir.Or, a[0], a[1])
	case ir.MaxNum:
		return c.extreme(x86.VMAXPS, ir.And, a[0], a[1])
	case ir.FromHalf:
		return c.fromHalf(a[0], in.Imm != 0)
	case ir.ToHalf:
		return c.custom("tohalf", func(r []int) {
			c.emit(x86.VCVTPS2PH(towardZero, c.full(r[1]), c.half(r[0])))
			c.emit(x86.VPMOVZXWD(c.half(r[0]), c.full(r[0])))
		}, a[0])
	}
	c.err = fmt.Errorf("no x86 code for %v", in.Op)
	return c.bits(0)
}

// saturate relies on VMAXPS returning its second operand for a NaN.
func (c *compiler) saturate(x mach.Reg) mach.Reg {
	return c.op(x86.VPMINSD, c.op(x86.VMAXPS, x, c.bits(0)), c.constant(mach.Float(1)))
}

// pick selects "yes where compare(a, b), else no".
func (c *compiler) pick(compare opcode, predicate operand.Op, a, b, yes, no mach.Reg) mach.Reg {
	if !c.wide {
		return c.op(four(x86.VBLENDVPS), no, yes, c.opWith(compare, form{imm: predicate}, a, b))
	}
	return c.code.Add(mach.Inst{Uses: []mach.Reg{a, b, yes, no}, Defs: 1, Emit: func(r []int) {
		operands := []operand.Op{predicate, c.full(r[2]), c.full(r[1]), scratchMask}
		if predicate == nil {
			operands = operands[1:]
		}
		c.emit(compare(operands...))
		c.emit(x86.VPBLENDMD(c.full(r[3]), c.full(r[4]), scratchMask, c.full(r[0])))
	}})
}

func (c *compiler) unlessNaN(x, instead mach.Reg) mach.Reg {
	return c.pick(x86.VCMPPS, unordered, x, x, instead, x)
}

// extreme selects MinNum or MaxNum. VMINPS and VMAXPS return their second
// operand for a NaN and for two zeros, so each NaN is first replaced by the
// other operand, and the signs of both orders are combined.
func (c *compiler) extreme(f opcode, signs ir.Op, a, b mach.Reg) mach.Reg {
	a = c.unlessNaN(a, b)
	b = c.unlessNaN(b, a)
	return c.bitwise(signs, c.op(f, a, b), c.op(f, b, a))
}

// fromHalf sorts the low halves of x's words into the lower half of a register
// and the high ones into the upper, then converts one of the two.
func (c *compiler) fromHalf(x mach.Reg, high bool) mach.Reg {
	if c.wide {
		x = c.op(x86.VPERMW, c.constant(c.control("sortHalves", func(i int) uint32 {
			first := uint32(i%8*4 + i/8)
			return first | (first+2)<<16
		})), x)
	} else {
		x = c.opImm(x86.VPERMQ, 0b11_01_10_00, c.op(x86.VPSHUFB, x, c.constant(mach.SortHalves)))
	}
	return c.custom(fmt.Sprint("fromhalf", high), func(r []int) {
		halves := r[1]
		if high {
			halves = r[0]
			if c.wide {
				c.emit(x86.VEXTRACTI64X4(operand.U8(1), c.full(r[1]), c.half(halves)))
			} else {
				c.extractLane(1, r[1], c.half(halves))
			}
		}
		c.emit(x86.VCVTPH2PS(c.half(halves), c.full(r[0])))
	}, x)
}
