package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// ScaleMask returns the kernel that stores each byte of the source times the opacity.
func ScaleMask() *ir.Program {
	in := abi.Prototype{Target: spec.A8, Source: spec.A8}
	l := newLowering(in, in.Signature(false, false), ir.Stream{Name: "opacity", Operand: int(abi.Opacity), Size: 1, Element: 1, Uniform: true})
	scaled := l.Do(ir.Mul, l.bytes(l.load(abi.Source, 0))[0], l.bytes(l.load(abi.Opacity, 0))[0])
	return l.Finish(l.Do(ir.Join, scaled, ir.None, ir.None, ir.None))
}

// SpreadBits returns the kernel that makes eight bytes, each 0 or 255, from the
// bits of a source byte, the lowest first.
func SpreadBits() *ir.Program {
	b := ir.NewBuilder([]ir.Stream{
		{Name: "dst", Operand: int(abi.Target), Size: 8, Element: 1},
		{Name: "src", Operand: int(abi.Source), Size: 1, Element: 1},
	})
	everywhere := b.DoImm(ir.Swizzle, b.Cast(ir.Quad, b.Load(1, 0)), 0)
	spread := func(bits uint32) ir.Value { // 256·x − x is 255 in each byte where x has 1
		x := b.Cast(ir.Word, b.Do(ir.Min, b.Do(ir.And, everywhere, b.Const(ir.Quad, bits)), b.Const(ir.Quad, 0x01010101)))
		return b.Do(ir.Sub, b.DoImm(ir.Shl, x, 8), x)
	}
	return b.Finish(spread(0x08040201), spread(0x80402010))
}
