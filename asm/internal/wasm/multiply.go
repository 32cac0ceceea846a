package wasm

import (
	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

const evenBytes = 0x00ff00ff

// widen selects the even or the odd bytes of v as 16-bit lanes. Both have every pixel
// in the same place, so a factor that its channels share is widened once.
func (c *compiler) widen(v ir.Value, parity int) *node {
	switch in := c.p.Insts[v]; {
	case in.Op == ir.Const:
		return c.bits(mach.Splat(in).Words[0] >> (8 * parity) & evenBytes)
	case in.Op == ir.Swizzle:
		return c.swizzle(c.Value(in.Args[0]), mach.Shuffle(func(i int) byte {
			if i%2 == 1 {
				return ir.ZeroByte
			}
			return mach.Swizzled(in.Imm, i+parity)
		}))
	case parity == 0:
		return c.op("V128And", c.Value(v), c.bits(evenBytes))
	}
	return c.shift("SHR16", c.Value(v), 8)
}

// multiply selects Mul, MulAdd, MulSub and Lerp. With u = t + 128, t/255 rounded is
// the high byte of u + u>>8. If the additions saturate, a t above 255² gives 255.
func (c *compiler) multiply(in ir.Inst) *node {
	var quotients [2]*node
	for parity := range quotients {
		arg := func(i int) *node { return c.widen(in.Args[i], parity) }
		var t *node
		switch in.Op {
		case ir.Mul:
			t = c.op("I16x8Mul", arg(0), arg(1))
		case ir.Lerp:
			t = c.op("I16x8Add", c.op("I16x8Mul", arg(0), arg(2)), c.op("I16x8Mul", arg(1), c.op("V128Xor", arg(2), c.bits(evenBytes))))
		case ir.MulAdd:
			t = c.op("I16x8AddSatU", c.op("I16x8Mul", arg(0), arg(1)), c.op("I16x8Mul", arg(2), arg(3)))
		default:
			t = c.op("I16x8SubSatU", c.op("I16x8Mul", arg(0), arg(1)), c.op("I16x8Mul", arg(2), arg(3)))
		}
		u := c.op("I16x8AddSatU", t, c.bits(0x00800080))
		quotients[parity] = c.op("I16x8AddSatU", u, c.shift("SHR16", u, 8))
	}
	return c.op("V128Or", c.shift("SHR16", quotients[0], 8), c.op("V128And", quotients[1], c.bits(evenBytes<<8)))
}

// multiplyHigh selects MulHigh16, which has no instruction. Most are by 257, and
// x·257 >> 16 is (x + x>>8) >> 8. An average holds the 17 bits of that sum.
func (c *compiler) multiplyHigh(x, y *node) *node {
	if is(y, 257*0x10001) {
		return c.shift("SHR16", c.op("I16x8AvgrU", c.op("I16x8SubSatU", x, c.bits(0x10001)), c.shift("SHR16", x, 8)), 7)
	}
	return c.op("I16x8NarrowI32x4U",
		c.shift("SHR32", c.op("I32x4ExtmulLowI16x8U", x, y), 16), c.shift("SHR32", c.op("I32x4ExtmulHighI16x8U", x, y), 16))
}
