package golang

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/ir"
)

// A paired program on pixels of two bytes can run on four at once, in the 16-bit lanes
// of a uint64. Sums and multiples may borrow from the next lane or carry into it, since
// that cancels once they are back in range. All else needs lanes that are apart.

// four is such a uint64, and the range of each of its lanes.
type four struct {
	expr
	low, high int64
}

func (x four) apart() bool { return x.low >= 0 && x.high <= math.MaxUint16 }

func everyLane(n uint32) expr { return hex(uint64(n) * 0x0001000100010001) }

// fours returns the statements that blend all but the last pixels of a row in that way,
// or nil if p has a step that cannot.
func (k *kernel) fours(p *ir.Program) []jen.Code {
	// On a big-endian CPU, rows with unlike elements would fill the lanes from opposite ends.
	if p == nil || slices.ContainsFunc(p.Rows(), func(i int) bool { return p.Streams[i].Size != 2 || p.Streams[i].Element != p.Streams[0].Element }) {
		return nil
	}
	var setup, loop []jen.Code
	values := make([]four, len(p.Insts))
	for v := 1; v < len(p.Insts); v++ {
		in, list := p.Insts[v], &setup
		if in.Varying {
			list = &loop
		}
		name := func(e expr) expr {
			id := jen.Id(fmt.Sprint("w", len(setup)+len(loop)))
			*list = append(*list, jen.Add(id).Op(":=").Add(e.code))
			return atom(id)
		}
		if values[v] = k.computeFour(p, in, values, name); values[v].code == nil || max(-values[v].low, values[v].high) > math.MaxInt32 {
			return nil
		}
		if in.Op != ir.Const && in.Op != ir.Cast {
			values[v].expr = name(values[v].expr)
		}
	}
	if !values[p.Stores[0]].apart() {
		return nil
	}
	loop = append(loop, byteOrder(p.Streams[0]).Dot("PutUint64").Call(k.fourPixels(0), values[p.Stores[0]].code))
	for _, i := range p.Rows() {
		loop = append(loop, k.advance(i, 8))
	}
	return append(setup, jen.For(jen.Op("; n > 4; n -= 4")).Block(loop...))
}

func (k *kernel) fourPixels(stream int) jen.Code {
	return jen.Op("(*[8]byte)").Call(jen.Qual("unsafe", "Pointer").Call(k.pixel(stream))).Op("[:]")
}

// computeFour returns an instruction's value, or one without code.
func (k *kernel) computeFour(p *ir.Program, in ir.Inst, values []four, name func(expr) expr) four {
	a, b, c := values[in.Args[0]], values[in.Args[1]], values[in.Args[2]]
	if in.Op == ir.Mul16 && p.Insts[in.Args[1]].Varying {
		a, b, in.Args[1] = b, a, in.Args[0]
	}
	signs, anyBits := everyLane(1<<15), int64(1)<<bits.Len64(uint64(a.high|b.high))-1
	switch by := p.HalfShift(in); {
	case in.Op == ir.Const:
		return four{everyLane(in.Imm >> 16), int64(in.Imm >> 16), int64(in.Imm >> 16)}
	case in.Op == ir.Load && !k.p.Reads(in.Stream): // its pointer might go unused
	case in.Op == ir.Load && in.Varying:
		return four{atom(byteOrder(p.Streams[in.Stream]).Dot("Uint64").Call(k.fourPixels(in.Stream))), 0, math.MaxUint16}
	case in.Op == ir.Load:
		return four{call(jen.Uint64(), k.load(in.Stream, int(in.Imm))), 0, math.MaxUint16}
	case in.Op == ir.Swizzle && !in.Varying && (in.Imm == 0x01000100 || in.Imm == 0x03020302): // which repeats a half of that
		return four{infix(infix(shifted(a.expr, ">>", 8*int(in.Imm&3)), "&", hex(math.MaxUint16)), "*", everyLane(1)), 0, math.MaxUint16}
	case in.Op == ir.Cast:
		return a
	case in.Op == ir.Add16:
		return four{infix(a.expr, "+", b.expr), a.low + b.low, a.high + b.high}
	case in.Op == ir.Sub16:
		return four{infix(a.expr, "-", b.expr), a.low - b.high, a.high - b.low}
	case in.Op == ir.Mul16 && !p.Insts[in.Args[1]].Varying && b.apart():
		return four{infix(a.expr, "*", infix(b.expr, ">>", hex(48))), min(a.low*b.low, a.low*b.high), max(a.high*b.low, a.high*b.high)}
	case !a.apart() || !b.apart() || !c.apart():
	case by < 0:
		return four{infix(shifted(a.expr, ">>", -by), "&", everyLane(math.MaxUint16>>-by)), a.low >> -by, a.high >> -by}
	case in.Op == ir.And:
		return four{infix(a.expr, "&", b.expr), 0, min(a.high, b.high)}
	case in.Op == ir.Or || in.Op == ir.Xor:
		return four{infix(a.expr, operators[in.Op], b.expr), 0, anyBits}
	case in.Op == ir.Merge && p.Insts[in.Args[0]].Op == ir.Equal16:
		return four{infix(infix(infix(b.expr, "^", c.expr), "&", a.expr), "^", c.expr), 0, max(b.high, c.high)}
	case anyBits >= 1<<15: // the others borrow each lane's sign bit
	case in.Op == ir.Equal16:
		equal := infix(infix(signs, "-", infix(a.expr, "^", b.expr)), "&", signs)
		return four{infix(shifted(equal, ">>", 15), "*", hex(math.MaxUint16)), 0, math.MaxUint16}
	case in.Op == ir.SubSat16 || in.Op == ir.Min16 || in.Op == ir.Max16:
		difference := name(infix(a.expr, "+", infix(signs, "-", b.expr)))
		atLeast := name(infix(difference, "&", signs))
		excess := infix(difference, "&", infix(atLeast, "-", shifted(atLeast, ">>", 15)))
		return map[ir.Op]four{
			ir.SubSat16: {excess, 0, max(a.high-b.low, 0)},
			ir.Min16:    {infix(a.expr, "-", excess), 0, min(a.high, b.high)},
			ir.Max16:    {infix(b.expr, "+", excess), 0, max(a.high, b.high)},
		}[in.Op]
	}
	return four{}
}
