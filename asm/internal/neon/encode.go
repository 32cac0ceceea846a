package neon

import (
	"fmt"
	"slices"
)

// Go's assembler lacks most NEON arithmetic, so this file encodes it.

// arrangement is the lanes of a vector operand.
type arrangement uint8

// The value of an arrangement is its size field, then its Q bit.
const (
	b8 arrangement = iota
	b16
	h4
	h8
	s2
	s4
)

func (a arrangement) String() string {
	return [...]string{"8b", "16b", "4h", "8h", "2s", "4s", "1d", "2d"}[a]
}

func (a arrangement) q() uint32     { return uint32(a&1) << 30 }
func (a arrangement) size() uint32  { return uint32(a >> 1) }
func (a arrangement) laneBits() int { return 8 << a.size() }

// widened is the full register with lanes twice as wide.
func (a arrangement) widened() arrangement { return (a + 2) | 1 }

// class is a set of instructions that share an encoding and a syntax.
type class uint8

const (
	same       class = iota // Vd.T, Vn.T, Vm.T
	long                    // Vd.wide, Vn.T, Vm.T
	narrowSum               // Vd.T, Vn.wide, Vm.wide
	unary                   // Vd.T, Vn.T
	narrow                  // Vd.T, Vn.wide
	lengthen                // Vd.wide, Vn.T
	shiftRight              // Vd.T, Vn.T, #imm
	shiftLeft               // Vd.T, Vn.T, #imm
	extend                  // Vd.wide, Vn.T: a long shift by 0
	table                   // Vd.T, {Vn.T}, Vm.T
)

// opcode is a mnemonic and its fixed bits. Classes that pair a narrow operand
// with a wide one work on its upper half, and gain a 2, if T is a full register.
type opcode struct {
	name    string
	class   class
	bits    uint32
	sized   bool // the size field follows the arrangement; otherwise bits holds it
	accepts []arrangement
}

var (
	bytesOnly = []arrangement{b16}
	floats    = []arrangement{s4}
	integers  = []arrangement{b16, h8, s4}
	halves    = []arrangement{b8, b16, h4, h8}

	opcodes []*opcode // all that the encoder knows

	and = define("and", same, 0x0e201c00, false, bytesOnly)
	orr = define("orr", same, 0x0ea01c00, false, bytesOnly)
	eor = define("eor", same, 0x2e201c00, false, bytesOnly)
	bsl = define("bsl", same, 0x2e601c00, false, bytesOnly)
	bit = define("bit", same, 0x2ea01c00, false, bytesOnly)
	mvn = define("mvn", unary, 0x2e205800, false, bytesOnly)
	tbl = define("tbl", table, 0x0e000000, false, bytesOnly)

	add   = define("add", same, 0x0e208400, true, integers)
	sub   = define("sub", same, 0x2e208400, true, integers)
	mul   = define("mul", same, 0x0e209c00, true, integers)
	uqadd = define("uqadd", same, 0x2e200c00, true, integers)
	uqsub = define("uqsub", same, 0x2e202c00, true, integers)
	umin  = define("umin", same, 0x2e206c00, true, integers)
	umax  = define("umax", same, 0x2e206400, true, integers)
	cmeq  = define("cmeq", same, 0x2e208c00, true, integers)
	cmgt  = define("cmgt", same, 0x0e203400, true, integers)

	sqrdmulh = define("sqrdmulh", same, 0x2e20b400, true, []arrangement{h8, s4})

	umull  = define("umull", long, 0x2e20c000, true, halves)
	umlal  = define("umlal", long, 0x2e208000, true, halves)
	raddhn = define("raddhn", narrowSum, 0x2e204000, true, halves)
	xtn    = define("xtn", narrow, 0x0e212800, true, halves)
	sqxtun = define("sqxtun", narrow, 0x2e212800, true, halves)
	uzp1   = define("uzp1", same, 0x0e001800, true, integers)
	uzp2   = define("uzp2", same, 0x0e005800, true, integers)
	trn1   = define("trn1", same, 0x0e002800, true, integers)
	uxtl   = define("uxtl", extend, 0x2f00a400, false, halves)
	shl    = define("shl", shiftLeft, 0x0f005400, false, integers)
	ushr   = define("ushr", shiftRight, 0x2f000400, false, integers)
	sshr   = define("sshr", shiftRight, 0x0f000400, false, integers)
	urshr  = define("urshr", shiftRight, 0x2f002400, false, integers)

	fadd   = define("fadd", same, 0x0e20d400, false, floats)
	fsub   = define("fsub", same, 0x0ea0d400, false, floats)
	fmul   = define("fmul", same, 0x2e20dc00, false, floats)
	fdiv   = define("fdiv", same, 0x2e20fc00, false, floats)
	fsqrt  = define("fsqrt", unary, 0x2ea1f800, false, floats)
	fmla   = define("fmla", same, 0x0e20cc00, false, floats)
	fmin   = define("fmin", same, 0x0ea0f400, false, floats)
	fmax   = define("fmax", same, 0x0e20f400, false, floats)
	fmaxnm = define("fmaxnm", same, 0x0e20c400, false, floats)
	fcmeq  = define("fcmeq", same, 0x0e20e400, false, floats)
	fcmgt  = define("fcmgt", same, 0x2ea0e400, false, floats)
	facgt  = define("facgt", same, 0x2ea0ec00, false, floats)
	scvtf  = define("scvtf", unary, 0x0e21d800, false, floats)
	fcvtzs = define("fcvtzs", unary, 0x0ea1b800, false, floats)
	fcvtl  = define("fcvtl", lengthen, 0x0e217800, false, []arrangement{h4, h8})
	fcvtn  = define("fcvtn", narrow, 0x0e216800, false, []arrangement{h4, h8})
)

func define(name string, s class, bits uint32, sized bool, accepts []arrangement) *opcode {
	op := &opcode{name, s, bits, sized, accepts}
	opcodes = append(opcodes, op)
	return op
}

// word is an encoded instruction, or the reason that there is none.
type word struct {
	bits uint32
	text string // in Arm's syntax
	err  error
}

func failed(format string, args ...any) word {
	return word{err: fmt.Errorf("cannot encode "+format, args...)}
}

func validVectors(regs ...int) bool {
	return !slices.ContainsFunc(regs, func(r int) bool { return r < 0 || r > 31 })
}

// encode encodes op on registers d, n and m. Classes with no Vm take their
// immediate, if any, as m.
func (op *opcode) encode(t arrangement, d, n, m int) word {
	if !slices.Contains(op.accepts, t) || !validVectors(d, n) {
		return failed("%s v%d.%v, v%d", op.name, d, t, n)
	}
	bits := op.bits | t.q() | uint32(n)<<5 | uint32(d)
	if op.sized {
		bits |= t.size() << 22
	}
	name, td, tn := op.name, t, t
	switch op.class {
	case long, lengthen, extend:
		td = t.widened()
	case narrowSum, narrow:
		tn = t.widened()
	}
	if td != tn && t.q() != 0 {
		name += "2"
	}
	text := fmt.Sprintf("%s v%d.%v, v%d.%v", name, d, td, n, tn)

	valid, field := true, 0
	switch op.class {
	case same, long, narrowSum:
		valid, field = validVectors(m), m
		text += fmt.Sprintf(", v%d.%v", m, tn)
		if op == orr && m == n {
			text = fmt.Sprintf("mov v%d.%v, v%d.%v", d, t, n, t)
		}
	case table:
		valid, field = validVectors(m), m
		text = fmt.Sprintf("%s v%d.%v, {v%d.%v}, v%d.%v", name, d, t, n, t, m, t)
	case shiftRight:
		valid, field = m >= 1 && m <= t.laneBits(), 2*t.laneBits()-m
		text += fmt.Sprintf(", #%d", m)
	case shiftLeft:
		valid, field = m >= 0 && m < t.laneBits(), t.laneBits()+m
		text += fmt.Sprintf(", #%d", m)
	case extend:
		field = t.laneBits()
	}
	if !valid {
		return failed("%s", text)
	}
	return word{bits: bits | uint32(field)<<16, text: text}
}
