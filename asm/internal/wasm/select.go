package wasm

import (
	"fmt"
	"math"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// direct holds the operations that are one instruction. F32x4Min and F32x4Max are
// eight on x86, and so are never used.
var direct = map[ir.Op]string{
	ir.And: "V128And", ir.Or: "V128Or", ir.Xor: "V128Xor", ir.Negate: "V128Xor",
	ir.Add: "I32x4Add", ir.Sub: "I32x4Sub", ir.MulWord: "I32x4Mul",
	ir.Add16: "I16x8Add", ir.Sub16: "I16x8Sub", ir.AddSat16: "I16x8AddSatU", ir.SubSat16: "I16x8SubSatU",
	ir.Mul16: "I16x8Mul", ir.MulRound16: "I16x8Q15MulrSatS", ir.Min16: "I16x8MinU", ir.Max16: "I16x8MaxU", ir.Equal16: "I16x8Eq",
	ir.AddSat: "I8x16AddSatU", ir.SubSat: "I8x16SubSatU", ir.Min: "I8x16MinU", ir.Max: "I8x16MaxU",
	ir.FAdd: "F32x4Add", ir.FSub: "F32x4Sub", ir.FMul: "F32x4Mul", ir.FDiv: "F32x4Div", ir.Sqrt: "F32x4Sqrt",
	ir.FMin: "F32x4Pmin", ir.FMax: "F32x4Pmax", ir.ToFloat: "F32x4ConvertI32x4S", ir.Truncate: "I32x4TruncSatF32x4S",
}

var (
	shifts      = map[ir.Op]string{ir.Shl: "SHL32", ir.Shr: "SHR32", ir.Sar: "SAR32"}
	comparisons = map[ir.Op]string{ir.IfEqual: "I32x4Eq", ir.IfLess: "I32x4LtS", ir.IfSame: "F32x4Eq", ir.IfBelow: "F32x4Lt"}
)

func (c *compiler) choose(v ir.Value) *node {
	in := c.p.Insts[v]
	switch by := c.p.HalfShift(in); {
	case by > 0:
		return c.shift("SHL16", c.Value(in.Args[0]), by)
	case by < 0:
		return c.shift("SHR16", c.Value(in.Args[0]), -by)
	case in.Op.Multiplies():
		return c.multiply(in)
	case in.Op == ir.Get:
		return c.slot(in)
	case in.Op == ir.Join: // planar, so the pixel is one byte
		return c.Value(in.Args[0])
	}
	a := c.Values(in.Operands())
	if text, ok := direct[in.Op]; ok {
		return c.op(text, a...)
	}
	switch in.Op {
	case ir.Const:
		return c.constant(mach.Splat(in))
	case ir.Cast:
		return a[0]
	case ir.Load:
		return c.load(in.Stream, int(in.Imm))
	case ir.LoadChannels:
		return c.loadChannels(in.Stream, int(in.Imm))
	case ir.LoadUnorm:
		scaled := c.op("F32x4Mul", c.saturate(c.loadBytes(in.Stream, 0, 16)), c.constant(mach.Float(255)))
		return c.swizzle(c.op(direct[ir.Truncate], c.op("F32x4Add", scaled, c.constant(mach.Float(0.5)))), mach.LowBytes)
	case ir.Lookup, ir.Index:
		return c.lookup(in, a[0])
	case ir.Shl, ir.Shr, ir.Sar:
		return c.shift(shifts[in.Op], a[0], int(in.Imm))
	case ir.Extract:
		if in.Varying { // planar
			return a[0]
		}
		return c.swizzle(a[0], mach.Shuffle(func(int) byte { return byte(in.Imm) }))
	case ir.Swizzle:
		return c.swizzle(a[0], mach.Shuffle(func(i int) byte { return mach.Swizzled(in.Imm, i) }))
	case ir.Permute:
		return c.op("I8x16Swizzle", a[0], c.loadBytes(in.Stream, 4*int(in.Imm), 16))
	case ir.LastChannel:
		return c.op("F32x4ExtractLane AT(3); F32x4Splat", a[0])
	case ir.WithLast:
		return c.op("F32x4ExtractLane AT(3); F32x4ReplaceLane AT(3)", a...)
	case ir.JoinSat:
		return c.swizzle(c.op("I8x16NarrowI16x8U", c.op("I16x8NarrowI32x4S", a[0], a[1]), c.op("I16x8NarrowI32x4S", a[2], a[3])), mach.Transpose)
	case ir.Merge, ir.Choose, ir.ChooseBytes:
		return c.merge(a[0], a[1], a[2])
	case ir.IfEqual, ir.IfLess, ir.IfSame, ir.IfBelow:
		return c.merge(c.op(comparisons[in.Op], a[0], a[1]), a[2], a[3])
	case ir.Zip16:
		return c.op("V128Or", a[0], c.shift("SHL16", a[1], 8))
	case ir.MulHigh16:
		return c.multiplyHigh(a[0], a[1])
	case ir.FMulAdd:
		return c.op("F32x4Add", c.op("F32x4Mul", a[0], a[1]), a[2])
	case ir.Lesser:
		return c.op("F32x4Pmin", a[1], a[0])
	case ir.Greater:
		return c.op("F32x4Pmax", a[1], a[0])
	case ir.Saturate:
		return c.saturate(a[0])
	case ir.ZeroNaN:
		return c.op("V128And", a[0], c.op("F32x4Eq", a[0], a[0]))
	case ir.MinNum, ir.MaxNum:
		return c.extreme(in.Op, a[0], a[1])
	case ir.FromHalf:
		return c.fromHalf(a[0], int(in.Imm))
	case ir.ToHalf:
		return c.toHalf(a[0])
	}
	c.err = fmt.Errorf("no wasm code for %v", in.Op)
	return c.bits(0)
}

func (c *compiler) swizzle(x *node, control mach.Constant) *node {
	return c.op("I8x16Swizzle", x, c.constant(control))
}

// is reports whether x is the constant with this word in every lane.
func is(x *node, word uint32) bool {
	return x.constant && (x.text == mach.Bits(word).Name || x.text == mach.Float(math.Float32frombits(word)).Name)
}

// merge selects yes under a mask, and no elsewhere. V128Bitselect is three instructions on x86.
func (c *compiler) merge(mask, yes, no *node) *node {
	switch {
	case is(no, 0):
		return c.op("V128And", yes, mask)
	case is(yes, 0):
		return c.op("V128Andnot", no, mask)
	}
	return c.op("V128Bitselect", yes, no, mask)
}

// saturate relies on F32x4Pmax returning its first operand for a NaN.
func (c *compiler) saturate(x *node) *node {
	return c.op("I32x4MinS", c.op("F32x4Pmax", c.bits(0), x), c.constant(mach.Float(1)))
}

// extreme selects MinNum or MaxNum. F32x4Pmin and F32x4Pmax return their first operand
// for a NaN and for two zeros, so a NaN there is replaced, and the zeros' signs combined.
func (c *compiler) extreme(op ir.Op, a, b *node) *node {
	number, equal := c.merge(c.op("F32x4Eq", a, a), a, b), c.op("F32x4Eq", a, b)
	if op == ir.MinNum {
		return c.op("V128Or", c.op("F32x4Pmin", number, b), c.op("V128And", equal, b))
	}
	return c.op("V128Andnot", c.op("F32x4Pmax", number, b), c.op("V128Andnot", equal, b))
}
