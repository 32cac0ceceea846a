package x86

import (
	"slices"
	"sync"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// layout says how the bytes of a register spread over two of 16-bit lanes.
type layout bool

const (
	// unpacked: bytes 0 to 7 of each 16, then bytes 8 to 15.
	unpacked layout = false

	// evenOdd: the even bytes, then the odd ones. Both registers have every
	// pixel in the same place, so a factor shared by its channels serves both.
	evenOdd layout = true
)

// source returns the index of the byte that 16-bit lane i of a half gets.
func (l layout) source(half, i int) int {
	if l == evenOdd {
		return 2*i + half
	}
	return 8*half + i
}

// shorts is a register of bytes widened to 16 bits.
type shorts [2]mach.Reg

func (c *compiler) each(f opcode, a, b shorts) shorts {
	return shorts{c.op(f, a[0], b[0]), c.op(f, a[1], b[1])}
}

func (c *compiler) both(word uint32) shorts { return shorts{c.bits(word), c.bits(word)} }

// shared reports whether v is a factor that evenOdd widens just once.
func (c *compiler) shared(v ir.Value) bool { return c.p.Broadcast(v) && c.p.Insts[v].Varying }

// zipped reports whether v was made from its even and odd bytes, which evenOdd
// then gets for free.
func (c *compiler) zipped(v ir.Value) bool {
	in := c.p.Insts[v]
	return in.Op == ir.Cast && c.p.Insts[in.Args[0]].Op == ir.Zip16
}

// multiply selects Mul, MulAdd, MulSub and Lerp.
//
// For t up to 255², t/255 rounded is (t + 128)·257 >> 16. A larger t gives 255
// or 256 if the additions saturate, and the final pack clamps that.
func (c *compiler) multiply(in ir.Inst) mach.Reg {
	if in.Op == ir.Lerp {
		return c.lerp(in.Args[0], in.Args[1], in.Args[2])
	}
	for i := 0; in.Op == ir.Mul && i < 2; i++ {
		switch x, f := in.Args[i], in.Args[1-i]; {
		case in.Varying && c.uniformByte(f):
			return c.timesUniform(x, f)
		case c.shared(f) && !c.zipped(x):
			return c.timesShared(x, f)
		}
	}
	l := layout(slices.ContainsFunc(in.Operands(), c.shared))
	return c.narrow(c.biased(c.products(in, l), in.Op == ir.MulAdd), l, in.Op == ir.MulAdd)
}

// uniformByte reports whether every byte of v is the same, for every pixel.
func (c *compiler) uniformByte(v ir.Value) bool {
	return !c.p.Insts[v].Varying && (c.Planar || c.p.Broadcast(v))
}

// multipliers holds, for each byte f, a y for which VPMULHRSW of any byte and y is
// their product over 255, rounded. It is not always the nearest to f·32768/255.
var multipliers = sync.OnceValue(func() mach.Constant {
	k := mach.Constant{Name: "multipliers"}
	for f := range uint32(256) {
		y := f * 257 / 2
		for x := uint32(0); x < 256; x++ {
			if (x*y+1<<14)>>15 != (x*f+127)/255 {
				x, y = 0, y+1
			}
		}
		k.Words = append(k.Words, y<<16|y)
	}
	return k
})

// timesUniform selects a Mul that divides for free.
func (c *compiler) timesUniform(x, f ir.Value) mach.Reg {
	c.readsTables = true
	y := c.custom("multiplier", func(r []int) {
		c.emit(x86.VPEXTRB(operand.U8(0), c.xmm(r[1]), reg.EAX))
		c.emit(x86.LEAQ(c.file.constant(multipliers()), c.table))
		c.broadcast(operand.Mem{Base: c.table, Index: scratch, Scale: 4}, 4, r[0])
	}, c.Value(f))
	q := c.each(x86.VPMULHRSW, c.widen(x, unpacked), shorts{y, y})
	return c.op(x86.VPACKUSWB, q[0], q[1])
}

// timesShared selects a Mul with one multiplication for each half. For all
// bytes, x·f/255 rounded is the high byte of 128 + 257x·(256f + f/128)/65536.
func (c *compiler) timesShared(x, f ir.Value) mach.Reg {
	const toHighByte = 65283 // the only multiplier that takes each 257f to 256f + f/128
	twice := func(v ir.Value, half int) mach.Reg {
		control := uint32(0x03020100)
		if in := c.p.Insts[v]; in.Op == ir.Swizzle {
			v, control = in.Args[0], in.Imm
		}
		return c.shuffle(c.Value(v), func(i int) byte { return mach.Swizzled(control, evenOdd.source(half, i/2)) })
	}
	y := c.op(x86.VPMULHUW, twice(f, 0), c.bits(toHighByte*0x10001))
	t := c.each(x86.VPMULHUW, shorts{twice(x, 0), twice(x, 1)}, shorts{y, y})
	biased := c.biased(t, false)
	if c.wide {
		return c.lower(biased[0], biased[1], false)
	}
	// VPMULHRSW by 128 both adds the 128 and moves the high byte down.
	return c.mergeBy(c.bits(0x00ff00ff), c.op(x86.VPMULHRSW, t[0], c.bits(0x00800080)), biased[1])
}

// products selects the t of a Mul, MulAdd or MulSub.
func (c *compiler) products(in ir.Inst, l layout) shorts {
	t := c.each(x86.VPMULLW, c.widen(in.Args[0], l), c.widen(in.Args[1], l))
	if in.Op == ir.Mul {
		return t
	}
	combine := x86.VPSUBUSW
	if in.Op == ir.MulAdd {
		combine = x86.VPADDUSW
	}
	return c.each(combine, t, c.each(x86.VPMULLW, c.widen(in.Args[2], l), c.widen(in.Args[3], l)))
}

func (c *compiler) biased(t shorts, overflows bool) shorts {
	if overflows {
		return c.each(x86.VPADDUSW, t, c.both(0x00800080))
	}
	return c.each(x86.VPADDW, t, c.both(0x00800080))
}

const lastByte = 0xff000000

// parts returns what a Merge takes for the first three bytes and for the last.
func (c *compiler) parts(in ir.Inst) (first, last ir.Value, ok bool) {
	switch mask := c.p.Insts[in.Args[0]]; {
	case in.Op != ir.Merge || mask.Op != ir.Const:
	case mask.Imm == lastByte:
		return in.Args[2], in.Args[1], true
	case ^mask.Imm == lastByte:
		return in.Args[1], in.Args[2], true
	}
	return ir.None, ir.None, false
}

func hasProducts(op ir.Op) bool { return op.Multiplies() && op != ir.Lerp }

// mergesAlphaProduct reports whether in takes just the last byte of a product.
func (c *compiler) mergesAlphaProduct(in ir.Inst) bool {
	_, last, ok := c.parts(in)
	return ok && hasProducts(c.p.Insts[last].Op)
}

// mergeAlphaProduct computes only the odd half of that product. If the other
// bytes are a product too, the two share one division.
func (c *compiler) mergeAlphaProduct(in ir.Inst) mach.Reg {
	first, last, _ := c.parts(in)
	x, y := c.p.Insts[first], c.p.Insts[last]
	if hasProducts(x.Op) {
		t, overflows := c.products(x, evenOdd), x.Op == ir.MulAdd || y.Op == ir.MulAdd
		if odd := c.products(y, evenOdd)[1]; c.wide {
			t[1] = c.mergeBy(c.bits(0xffff0000), odd, t[1])
		} else {
			t[1] = c.opImm(four(x86.VPBLENDW), 0b10101010, t[1], odd)
		}
		return c.narrow(c.biased(t, overflows), evenOdd, overflows)
	}
	q := c.op(x86.VPMULHUW, c.biased(c.products(y, evenOdd), y.Op == ir.MulAdd)[1], c.bits(0x01010101))
	if y.Op == ir.MulAdd {
		q = c.op(x86.VPMINUW, q, c.bits(0x00ff00ff))
	}
	return c.mergeBy(c.bits(lastByte), c.opImm(x86.VPSLLW, 8, q), c.Value(first))
}

// lerp gets both products from one VPMADDUBSW, of the unsigned weights
// (w, 255 − w) and the signed pixels (x − 128, y − 128). The sum is
// t − 128·255, which cannot saturate, and flipping its sign bit gives t + 128.
func (c *compiler) lerp(x, y, w ir.Value) mach.Reg {
	l := layout(c.wide && c.shared(w))
	var weights shorts
	if in := c.p.Insts[w]; in.Op == ir.Swizzle {
		for half := range weights {
			twice := c.shuffle(c.Value(in.Args[0]), func(i int) byte { return mach.Swizzled(in.Imm, l.source(half, i/2)) })
			weights[half] = c.bitwise(ir.Xor, twice, c.bits(0xff00ff00))
		}
	} else {
		weights = c.unpack(c.Value(w), c.bitwise(ir.Xor, c.Value(w), c.bits(0xffffffff)))
	}

	var pixels shorts
	if signs := c.bits(0x80808080); l == unpacked {
		pixels = c.unpack(c.bitwise(ir.Xor, c.Value(x), signs), c.bitwise(ir.Xor, c.Value(y), signs))
	} else {
		// A last byte that is forced to 255 comes free: the shuffle clears it and the XOR sets it.
		var forced uint32
		if in := c.p.Insts[x]; in.Op == ir.Or && c.p.Insts[in.Args[1]].Op == ir.Const && c.p.Insts[in.Args[1]].Imm == lastByte {
			x, forced = in.Args[0], lastByte
		}
		a, b := c.Value(x), c.Value(y)
		pixels = c.each(c.bitwiseOpcode(ir.Xor), shorts{c.raise(a, b), c.lower(a, b, forced != 0)}, shorts{signs, c.bits(0x80808080 ^ forced>>8)})
	}
	t := c.each(x86.VPMADDUBSW, weights, pixels)
	return c.narrow(c.each(c.bitwiseOpcode(ir.Xor), t, c.both(0x80008000)), l, false)
}

func (c *compiler) unpack(low, high mach.Reg) shorts {
	return shorts{c.op(x86.VPUNPCKLBW, low, high), c.op(x86.VPUNPCKHBW, low, high)}
}

// raise selects AVX-512's one instruction for "the even bytes of a, each
// followed by the same byte of b".
func (c *compiler) raise(a, b mach.Reg) mach.Reg {
	c.byteMasks[1] = true
	control := c.constant(mach.Shuffle(func(i int) byte { return byte(i &^ 1) }))
	return c.opWith(x86.VPSHUFB, form{mask: byteMasks[1], tied: true}, a, b, control)
}

// lower is raise for the odd bytes of a and b. It can clear each last byte of a.
func (c *compiler) lower(a, b mach.Reg, clearLast bool) mach.Reg {
	c.byteMasks[0] = true
	control := c.constant(mach.Shuffle(func(i int) byte {
		if clearLast && i%4 == 2 {
			return ir.ZeroByte
		}
		return byte(i | 1)
	}))
	return c.opWith(x86.VPSHUFB, form{mask: byteMasks[0], tied: true}, b, a, control)
}

func (c *compiler) widen(v ir.Value, l layout) shorts {
	in := c.p.Insts[v]
	switch {
	case in.Op == ir.Swizzle:
		var wide shorts
		for half := range wide {
			wide[half] = c.shuffle(c.Value(in.Args[0]), func(i int) byte {
				if i%2 == 1 {
					return ir.ZeroByte
				}
				return mach.Swizzled(in.Imm, l.source(half, i/2))
			})
		}
		return wide
	case l == evenOdd && c.zipped(v):
		return shorts(c.Values(c.p.Insts[in.Args[0]].Operands()))
	case l == evenOdd:
		return shorts{c.bitwise(ir.And, c.Value(v), c.bits(0x00ff00ff)), c.opImm(x86.VPSRLW, 8, c.Value(v))}
	}
	return c.unpack(c.Value(v), c.bits(0))
}

// narrow turns t + 128 into the bytes t/255.
func (c *compiler) narrow(biased shorts, l layout, overflows bool) mach.Reg {
	q := c.each(x86.VPMULHUW, biased, c.both(0x01010101))
	switch {
	case l == unpacked:
		return c.op(x86.VPACKUSWB, q[0], q[1])
	case overflows:
		return c.shuffle(c.op(x86.VPACKUSWB, q[0], q[1]), func(i int) byte { return byte(i%2*8 + i/2) })
	case c.wide:
		return c.raise(q[0], q[1])
	}
	return c.bitwise(ir.Or, q[0], c.opImm(x86.VPSLLW, 8, q[1]))
}
