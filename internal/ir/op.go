package ir

// Op is an operation. Its arguments are a, b, c and d, in order.
type Op uint8

// The operations.
const (
	_ Op = iota

	// Of any type.

	Const   // the bits Imm
	Cast    // the bits of a, as another type
	And     // a & b
	Or      // a | b
	Xor     // a ^ b
	Merge   // b where a has a bit set, else c
	Choose  // Merge, where the Word a is all ones or all zeros
	IfEqual // c if the Words a and b are equal, else d
	IfLess  // c if the Word a is below b as signed integers, else d

	// Of Words.

	Load      // Word number Imm of a stream's pixel, zero-extended
	LoadUnorm // the four floats of a uniform stream, each saturated and encoded as a byte: trunc(x·255 + 0.5)
	Add       // a + b
	Sub       // a − b
	MulShort  // a · b, where both are below 2^15
	Shl       // a << Imm
	Shr       // a >> Imm, unsigned
	Sar       // a >> Imm, signed
	Lookup    // Table[a]
	Permute   // the bytes of a, picked by 16 PSHUFB indexes from Word Imm of a uniform stream; vector back ends only
	Join      // the Bytes a to d, lowest first
	JoinSat   // the Words a to d, signed and below 2^15 in size, clamped to bytes and joined
	Truncate  // the Float a as a signed integer, rounded toward zero
	ToHalf    // the Float a as a 16-bit float, rounded toward zero

	// Of Bytes, and of each byte of Quads. Quotients round to nearest, and
	// results clamp to 0..255.

	Extract // byte number Imm of the Word a
	Swizzle // for each byte of Imm, that byte of the Quad a, or 0 for ZeroByte
	AddSat  // a + b
	SubSat  // a − b
	Min     // the lesser of a and b
	Max     // the greater of a and b
	Mul     // a·b / 255
	MulAdd  // (a·b + c·d) / 255
	MulSub  // (a·b − c·d) / 255
	Lerp    // (a·c + b·(255 − c)) / 255

	// Of Floats. Each rounds once, and none may be fused with another.

	ToFloat  // the Word a as a signed integer
	FromHalf // the 16-bit float at bit Imm, 0 or 16, of the Word a
	FAdd     // a + b
	FSub     // a − b
	FMul     // a · b
	FMulAdd  // a·b + c, where a·b is exact, so that it alone may be fused
	Negate   // −b if the Word a is the sign bit, and b if it is 0
	FMin     // the lesser of two numbers; of two zeros, either
	FMax     // the greater of two numbers; of two zeros, either
	MinNum   // like FMin, but a NaN loses to a number and −0 is below +0
	MaxNum   // like FMax, likewise
	Saturate // a clamped to 0..1, and 0 if it is NaN
	ZeroNaN  // a, and 0 if it is NaN

	// Only in [Program.Interleaved], where a Float is each channel of a pixel.

	LoadChannels // a stream's pixel of four 16-bit or four 32-bit floats
	LastChannel  // the last channel of a, in all four
	WithLast     // a, with the last channel of b

	// A scratch array of Floats, for a choice that is made at run time. The
	// result of a Put only stands for the array's new state.

	Put // a, which may be None, with b in slot Imm
	Get // the slot of a that Word Imm of a uniform stream gives, times SlotStride
)

// ZeroByte in the Imm of a Swizzle clears a byte.
const ZeroByte = 0x80

const (
	// Slots is the length of the scratch array.
	Slots = 16

	// SlotStride is the step between the slot numbers that Get reads. It lets one
	// addressing mode scale the number to any vector size.
	SlotStride = 8
)

const everyByte = 0x01010101

var ops = [...]struct {
	name  string
	arity int
	imm   bool
}{
	Const: {"const", 0, true}, Cast: {"cast", 1, false},
	And: {"and", 2, false}, Or: {"or", 2, false}, Xor: {"xor", 2, false},
	Merge: {"merge", 3, false}, Choose: {"choose", 3, false},
	IfEqual: {"ifequal", 4, false}, IfLess: {"ifless", 4, false},
	Load: {"load", 0, true}, Add: {"add", 2, false}, Sub: {"sub", 2, false}, MulShort: {"mulshort", 2, false},
	Shl: {"shl", 1, true}, Shr: {"shr", 1, true}, Sar: {"sar", 1, true},
	Lookup: {"lookup", 1, false}, Permute: {"permute", 1, true}, Join: {"join", 4, false},
	Truncate: {"truncate", 1, false}, ToHalf: {"tohalf", 1, false},
	Extract: {"extract", 1, true}, Swizzle: {"swizzle", 1, true},
	AddSat: {"addsat", 2, false}, SubSat: {"subsat", 2, false}, Min: {"min", 2, false}, Max: {"max", 2, false},
	Mul: {"mul", 2, false}, MulAdd: {"muladd", 4, false}, MulSub: {"mulsub", 4, false}, Lerp: {"lerp", 3, false},
	ToFloat: {"tofloat", 1, false}, FromHalf: {"fromhalf", 1, true},
	FAdd: {"fadd", 2, false}, FSub: {"fsub", 2, false}, FMul: {"fmul", 2, false},
	Negate: {"negate", 2, false}, FMin: {"fmin", 2, false}, FMax: {"fmax", 2, false}, MinNum: {"minnum", 2, false}, MaxNum: {"maxnum", 2, false},
	JoinSat: {"joinsat", 4, false}, LoadChannels: {"loadchannels", 0, true}, LastChannel: {"lastchannel", 1, false}, WithLast: {"withlast", 2, false},
	LoadUnorm: {"loadunorm", 0, true}, FMulAdd: {"fmuladd", 3, false}, Put: {"put", 2, true}, Get: {"get", 1, true},
	Saturate: {"saturate", 1, false}, ZeroNaN: {"zeronan", 1, false},
}

func (op Op) String() string { return ops[op].name }

// Multiplies reports whether op is a product of Bytes.
func (op Op) Multiplies() bool { return op == Mul || op == MulAdd || op == MulSub || op == Lerp }

// readsStream reports whether op uses [Inst.Stream].
func (op Op) readsStream() bool {
	return op == Load || op == LoadUnorm || op == LoadChannels || op == Permute || op == Get
}

// Operands returns the arguments that the instruction's op takes.
func (in Inst) Operands() []Value { return in.Args[:ops[in.Op].arity] }
