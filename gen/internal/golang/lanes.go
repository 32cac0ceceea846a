package golang

import (
	"math"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/ir"
)

// A Quad is four 16-bit lanes of a uint64. That works where all lanes share one
// factor, and where no sum of products can overflow a lane.

// paysInLanes reports whether packed can run in lanes, and does so in at most
// half the operations of planar.
func paysInLanes(planar, packed *ir.Program) bool {
	saved := 0
	for _, in := range planar.Insts {
		if in.Type == ir.Byte && isArithmetic(in.Op) {
			saved++
		}
	}
	if saved == 0 {
		return false
	}
	for v, in := range packed.Insts {
		switch {
		case in.Op == ir.Swizzle && !packed.Broadcast(ir.Value(v)),
			in.Op == ir.Mul && !packed.Broadcast(in.Args[0]) && !packed.Broadcast(in.Args[1]),
			in.Op == ir.Lerp && !packed.Broadcast(in.Args[2]),
			in.Op == ir.MulAdd, in.Op == ir.MulSub, in.Op == ir.Min, in.Op == ir.Max:
			return false
		case isArithmetic(in.Op):
			saved -= 2
		}
	}
	return saved >= 0
}

func isArithmetic(op ir.Op) bool { return op.Multiplies() || op == ir.AddSat || op == ir.SubSat }

// computeLanes handles the instructions that differ for Quads.
func (k *kernel) computeLanes(in ir.Inst) (expr, bool) {
	x, y := in.Args[0], in.Args[1]
	if in.Op == ir.Cast && k.p.Insts[x].Type == ir.Quad {
		return call(k.Helper("Compact"), k.value(x)), true
	}
	if in.Type != ir.Quad {
		return expr{}, false
	}
	switch in.Op {
	case ir.Cast:
		return call(k.Helper("Spread"), k.value(x)), true
	case ir.Swizzle:
		return infix(k.scalar(in), "*", atom(k.Helper("Lanes"))), true
	case ir.AddSat:
		return call(k.Helper("AddLanes"), k.value(x), k.value(y)), true
	case ir.SubSat:
		return call(k.Helper("SubLanes"), k.value(x), k.value(y)), true
	case ir.Mul:
		if !k.p.Broadcast(y) {
			x, y = y, x
		}
		return call(k.Helper("DivLanes"), infix(k.value(x), "*", k.scalar(k.p.Insts[y]))), true
	case ir.Lerp:
		return call(k.Helper("DivLanes"), weighted(k.value(x), k.value(y), k.scalar(k.p.Insts[in.Args[2]]))), true
	}
	return expr{}, false
}

// scalar returns the byte that a Swizzle broadcasts. Packing only broadcasts a
// byte of a word, or its complement.
func (k *kernel) scalar(swizzle ir.Inst) expr {
	from := k.p.Insts[swizzle.Args[0]]
	inverted := from.Op == ir.Xor
	if inverted {
		from = k.p.Insts[from.Args[0]]
	}
	e := call(jen.Uint64(), k.extract(from.Args[0], int(swizzle.Imm&3)))
	if inverted {
		e = infix(hex(math.MaxUint8), "-", e)
	}
	return k.name(e, swizzle.Varying)
}
