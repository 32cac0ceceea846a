package ir

// Op is an operation. Its arguments are a, b, c and d, in order.
//
// Some ops state a condition on their arguments. A program must meet it
// whatever bits the pixels hold, and [Program.Interpret] fails if it does not.
type Op uint8

// The operations.
const (
	_ Op = iota

	// Of several types.

	Const   // the bits Imm
	Cast    // the bits of a Word as a Quad or a Float, or the reverse
	And     // a & b
	Or      // a | b
	Xor     // a ^ b
	Merge   // b where a has a bit set, else c
	Choose  // Merge, where the Word a is all ones or all zeros
	IfEqual // c if the Words a and b are equal, else d
	IfLess  // c if the Word a is below b as signed integers, else d
	IfSame  // c if the Floats a and b are equal numbers, else d
	IfBelow // c if the Float a is below b, else d

	// Of Words.

	Load      // Word number Imm of a stream's pixel, zero-extended
	LoadUnorm // the four floats of a uniform stream, each saturated and encoded as a byte: trunc(x·255 + 0.5)
	Add       // a + b
	Sub       // a − b
	MulWord   // a · b, wrapping
	Shl       // a << Imm
	Shr       // a >> Imm, unsigned
	Sar       // a >> Imm, signed
	Lookup    // Table[a], where a is in range
	Index     // Word number a of a uniform stream, where a is in range
	Permute   // Swizzle by Word Imm of a uniform stream, where the next three Words add 4, 8 and 12 to its bytes
	Join      // the Bytes a to d, lowest first
	JoinSat   // the Words a to d, signed and below 2^15 in size, clamped to bytes and joined
	Truncate  // the Float a, which is below 2^31 in size, as a signed integer, rounded toward zero
	ToHalf    // the Float a as a 16-bit float, rounded toward zero

	// Of each unsigned 16-bit half of Words.

	Add16      // a + b, wrapping
	Sub16      // a − b, wrapping
	AddSat16   // a + b, at most 65535
	SubSat16   // a − b, at least 0
	Mul16      // the low half of a·b
	MulHigh16  // the high half of a·b
	MulRound16 // a·b / 2^15, rounded to nearest with ties up, where both are below 2^15
	Min16      // the lesser of a and b
	Max16      // the greater of a and b
	Zip16      // a + 256·b, where both are below 256
	Equal16    // 65535 if a equals b, else 0

	// Of Bytes, and of each byte of Quads. Quotients round to nearest, and
	// results clamp to 0..255.

	Extract     // byte number Imm of the Word a
	Swizzle     // for each byte of Imm, that byte of the Quad a, or 0 for ZeroByte
	ChooseBytes // Merge, where each byte of the Quad a is 0 or 255
	AddSat      // a + b
	SubSat      // a − b
	Min         // the lesser of a and b
	Max         // the greater of a and b
	Mul         // a·b / 255
	MulAdd      // (a·b + c·d) / 255
	MulSub      // (a·b − c·d) / 255
	Lerp        // (a·c + b·(255 − c)) / 255

	// Of Floats. Each rounds once, and none may be fused with another. A NaN
	// that one computes may have any sign and payload.

	ToFloat  // the Word a as a signed integer
	FromHalf // the 16-bit float at bit Imm, 0 or 16, of the Word a
	FAdd     // a + b
	FSub     // a − b
	FMul     // a · b
	FDiv     // a / b
	Sqrt     // the square root of a
	FMulAdd  // a·b + c, where a·b is exact, so that it alone may be fused
	Negate   // −b if the Word a is the sign bit, and b if it is 0
	FMin     // the lesser of a and b, where neither is NaN; of two zeros, either
	FMax     // the greater, likewise
	MinNum   // the lesser of a and b; a NaN loses to a number, and −0 is below +0
	MaxNum   // the greater, likewise
	Lesser   // a if it is below b, else b
	Greater  // a if it is above b, else b
	Saturate // a clamped to 0..1, and 0 if it is NaN
	ZeroNaN  // a, and 0 if it is NaN

	// Only in [Program.Interleaved], where a Float is each channel of a pixel.

	LoadChannels // a stream's pixel of four 16-bit or four 32-bit floats, or four Words of a uniform stream from Imm on
	LastChannel  // the last channel of a, in all four
	WithLast     // a, with the last channel of b

	// Of the program's one Array, for a choice that is made at run time.

	Put // the latest Array a, or None at first, with b in slot Imm
	Get // of the final Array a, the filled slot that Word Imm of a uniform stream gives, times SlotStride

	// Ops is one more than the last op.
	Ops
)

// ZeroByte in the Imm of a Swizzle clears a byte.
const ZeroByte = 0x80

const (
	// Slots is the length of the Array.
	Slots = 16

	// SlotStride is the step between the slot numbers that Get reads. It lets one
	// addressing mode scale the number to any vector size.
	SlotStride = 8
)

const everyByte = 0x01010101

// generic in a signature stands for the instruction's own type.
const generic Type = 255

// signature is what an op takes and gives.
type signature struct {
	name    string
	results []Type // that an instruction may have
	args    []Type
	imm     bool
	stream  bool // it reads Inst.Stream
}

var (
	words, floats, quads = []Type{Word}, []Type{Float}, []Type{Quad}

	channels = []Type{Byte, Quad}
	integers = []Type{Byte, Quad, Word}
	lanes32  = []Type{Quad, Word, Float}
)

// alike is the signature of an op whose arguments have its own type.
func alike(name string, results []Type, arity int) signature {
	return signature{name: name, results: results, args: []Type{generic, generic, generic, generic}[:arity]}
}

func mixed(name string, results []Type, args ...Type) signature {
	return signature{name: name, results: results, args: args}
}

func (s signature) withImm() signature {
	s.imm = true
	return s
}

func (s signature) reading() signature {
	s.imm, s.stream = true, true
	return s
}

var ops = [Ops]signature{
	Const:   mixed("const", []Type{Byte, Quad, Word, Float}).withImm(),
	Cast:    mixed("cast", lanes32, Word), // or the reverse; see [Inst.ArgTypes]
	And:     alike("and", integers, 2),
	Or:      alike("or", integers, 2),
	Xor:     alike("xor", integers, 2),
	Merge:   alike("merge", integers, 3),
	Choose:  mixed("choose", lanes32, Word, generic, generic),
	IfEqual: mixed("ifequal", lanes32, Word, Word, generic, generic),
	IfLess:  mixed("ifless", lanes32, Word, Word, generic, generic),
	IfSame:  mixed("ifsame", lanes32, Float, Float, generic, generic),
	IfBelow: mixed("ifbelow", lanes32, Float, Float, generic, generic),

	Load:      mixed("load", words).reading(),
	LoadUnorm: mixed("loadunorm", words).reading(),
	Add:       alike("add", words, 2),
	Sub:       alike("sub", words, 2),
	MulWord:   alike("mulword", words, 2),
	Shl:       alike("shl", words, 1).withImm(),
	Shr:       alike("shr", words, 1).withImm(),
	Sar:       alike("sar", words, 1).withImm(),
	Lookup:    alike("lookup", words, 1),
	Index:     alike("index", words, 1).reading(),
	Permute:   alike("permute", words, 1).reading(),
	Join:      mixed("join", words, Byte, Byte, Byte, Byte),
	JoinSat:   alike("joinsat", words, 4),
	Truncate:  mixed("truncate", words, Float),
	ToHalf:    mixed("tohalf", words, Float),

	Add16:      alike("add16", words, 2),
	Sub16:      alike("sub16", words, 2),
	AddSat16:   alike("addsat16", words, 2),
	SubSat16:   alike("subsat16", words, 2),
	Mul16:      alike("mul16", words, 2),
	MulHigh16:  alike("mulhigh16", words, 2),
	MulRound16: alike("mulround16", words, 2),
	Min16:      alike("min16", words, 2),
	Max16:      alike("max16", words, 2),
	Zip16:      alike("zip16", words, 2),
	Equal16:    alike("equal16", words, 2),

	Extract:     mixed("extract", []Type{Byte}, Word).withImm(),
	Swizzle:     alike("swizzle", quads, 1).withImm(),
	ChooseBytes: alike("choosebytes", quads, 3),
	AddSat:      alike("addsat", channels, 2),
	SubSat:      alike("subsat", channels, 2),
	Min:         alike("min", channels, 2),
	Max:         alike("max", channels, 2),
	Mul:         alike("mul", channels, 2),
	MulAdd:      alike("muladd", channels, 4),
	MulSub:      alike("mulsub", channels, 4),
	Lerp:        alike("lerp", channels, 3),

	ToFloat:  mixed("tofloat", floats, Word),
	FromHalf: mixed("fromhalf", floats, Word).withImm(),
	FAdd:     alike("fadd", floats, 2),
	FSub:     alike("fsub", floats, 2),
	FMul:     alike("fmul", floats, 2),
	FDiv:     alike("fdiv", floats, 2),
	Sqrt:     alike("sqrt", floats, 1),
	FMulAdd:  alike("fmuladd", floats, 3),
	Negate:   mixed("negate", floats, Word, Float),
	FMin:     alike("fmin", floats, 2),
	FMax:     alike("fmax", floats, 2),
	MinNum:   alike("minnum", floats, 2),
	MaxNum:   alike("maxnum", floats, 2),
	Lesser:   alike("lesser", floats, 2),
	Greater:  alike("greater", floats, 2),
	Saturate: alike("saturate", floats, 1),
	ZeroNaN:  alike("zeronan", floats, 1),

	LoadChannels: mixed("loadchannels", floats).reading(),
	LastChannel:  alike("lastchannel", floats, 1),
	WithLast:     alike("withlast", floats, 2),

	Put: mixed("put", []Type{Array}, Array, Float).withImm(),
	Get: mixed("get", floats, Array).reading(),
}

func (op Op) String() string { return ops[op].name }

// Results returns the types that an instruction of op may have.
func (op Op) Results() []Type { return ops[op].results }

// Multiplies reports whether op is a product of Bytes.
func (op Op) Multiplies() bool { return op == Mul || op == MulAdd || op == MulSub || op == Lerp }

// Halved reports whether op works on each half of Words.
func (op Op) Halved() bool { return op >= Add16 && op <= Equal16 }

// Operands returns the arguments that the instruction's op takes.
func (in Inst) Operands() []Value { return in.Args[:len(ops[in.Op].args)] }

// ArgTypes returns the type that each operand must have. A Cast to Word, which
// has a choice, gives Float, and takes a Quad too.
func (in Inst) ArgTypes() []Type {
	if in.Op == Cast && in.Type == Word {
		return floats
	}
	types := make([]Type, len(ops[in.Op].args))
	for i, t := range ops[in.Op].args {
		if types[i] = t; t == generic {
			types[i] = in.Type
		}
	}
	return types
}
