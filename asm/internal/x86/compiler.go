package x86

import (
	"slices"

	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// General and mask registers. R15 belongs to the linker.
var (
	general = [...]reg.GPPhysical{reg.RDI, reg.RSI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.RBX} // for pointers and indexes
	count   = reg.RCX
	column  = reg.RDX // the first pixel of the step
	scratch = reg.RAX
	frame   = reg.R14 // the vectors on the stack, aligned; calls from Go restore it

	tailMasks   = [...]reg.OpmaskPhysical{reg.K1, reg.K2, reg.K6, reg.K7} // a bit for each element that is left
	scratchMask = reg.K3
	byteMasks   = [...]reg.OpmaskPhysical{reg.K4, reg.K5} // the even bytes, and the odd ones
)

// vectors holds the registers of 16, 32 and 64 bytes.
var vectors = func() (all [3][32]reg.Physical) {
	for size, spec := range [...]reg.Spec{reg.S128, reg.S256, reg.S512} {
		for i := range all[size] {
			all[size][i] = reg.Vector.Lookup(reg.Index(i), spec)
		}
	}
	return all
}()

// compiler turns one program into one function.
type compiler struct {
	file *File
	fn   *avo.Function
	err  error

	p    *ir.Program
	wide bool // AVX-512
	mach.Form
	mach.Selection[mach.Reg]
	uses []int

	code                    mach.Code
	loaded                  map[int]mach.Reg // by stream, its first part
	loadsLanes, readsTables bool             // it has a loadLanes; one from a constant table
	byteMasks               [2]bool          // which of them the code uses

	loop        mach.Loop
	frameSize   int
	special     *compiler // of p.Special, into the same function
	walk        mach.Walk
	pointers    []reg.GPPhysical // by stream
	table       reg.GPPhysical   // for the address of a constant table
	laneIndexes reg.GPPhysical   // for loadLanes
	indexes     []index
	masks       []ratio // what each of tailMasks counts
	step        step    // the copy of the body that is being emitted
}

// vectorSize returns the bytes in a vector register.
func (c *compiler) vectorSize() int {
	if c.wide {
		return 64
	}
	return 32
}

func (c *compiler) vector(phys, size int) operand.Op {
	if twin, ok := c.step.twins[phys]; ok {
		phys = twin
	}
	return vectors[size/32][phys]
}

func (c *compiler) full(phys int) operand.Op { return c.vector(phys, c.vectorSize()) }
func (c *compiler) half(phys int) operand.Op { return c.vector(phys, c.vectorSize()/2) }
func (c *compiler) xmm(phys int) operand.Op  { return c.vector(phys, 16) }

// emit appends the result of one of avo's constructors.
func (c *compiler) emit(in *avo.Instruction, err error) {
	if err != nil {
		c.err = err
		return
	}
	c.fn.AddInstruction(in)
}

// opcode is one of avo's constructors.
type opcode func(...operand.Op) (*avo.Instruction, error)

func three(f func(a, b, c operand.Op) (*avo.Instruction, error)) opcode {
	return func(o ...operand.Op) (*avo.Instruction, error) { return f(o[0], o[1], o[2]) }
}

func four(f func(a, b, c, d operand.Op) (*avo.Instruction, error)) opcode {
	return func(o ...operand.Op) (*avo.Instruction, error) { return f(o[0], o[1], o[2], o[3]) }
}

// form is what an instruction has besides its vector registers.
type form struct {
	imm  operand.Op // or nil
	mask operand.Op // or nil
	tied bool       // the first source is also the destination
}

var latencies = map[string]int{"VPERMI2W": 5, "VDIVPS": 11, "VSQRTPS": 15}

// op selects an instruction on whole registers. Its sources are in Intel's
// order, which Go's assembler reverses.
func (c *compiler) op(f opcode, uses ...mach.Reg) mach.Reg { return c.opWith(f, form{}, uses...) }

func (c *compiler) opImm(f opcode, imm int, uses ...mach.Reg) mach.Reg {
	return c.opWith(f, form{imm: operand.U8(imm)}, uses...)
}

func (c *compiler) opWith(f opcode, with form, uses ...mach.Reg) mach.Reg {
	build := func(regs []int) (*avo.Instruction, error) {
		if with.tied {
			regs = regs[1:]
		}
		operands := []operand.Op{c.full(regs[0]), with.mask}
		for _, phys := range regs[1:] {
			operands = append(operands, c.full(phys))
		}
		operands = slices.DeleteFunc(append(operands, with.imm), func(o operand.Op) bool { return o == nil })
		slices.Reverse(operands)
		return f(operands...)
	}
	var key mach.Key
	if in, err := build(make([]int, 1+len(uses))); err == nil {
		key.Name = in.Opcode
		if imm, ok := with.imm.(operand.U8); ok {
			key.Imm = int(imm)
		}
	}
	return c.code.Add(mach.Inst{Key: key, Uses: uses, Defs: 1, Tied: with.tied, Latency: latencies[key.Name], Emit: func(regs []int) { c.emit(build(regs)) }})
}

// custom selects a sequence that emit writes. The name is its key.
func (c *compiler) custom(name string, emit func(regs []int), uses ...mach.Reg) mach.Reg {
	return c.code.Add(mach.Inst{Key: mach.Key{Name: name}, Uses: uses, Defs: 1, Emit: emit})
}

// constant selects the load of a constant, repeated to fill the register.
func (c *compiler) constant(k mach.Constant) mach.Reg {
	return c.custom(k.Name, func(r []int) {
		if len(k.Words) == 1 && k.Words[0] == 0 {
			c.clear(r[0])
			return
		}
		c.broadcast(c.file.constant(k), 4*len(k.Words), r[0])
	})
}

func (c *compiler) clear(phys int) {
	r := c.full(phys)
	c.emit(c.bitwiseOpcode(ir.Xor)(r, r, r))
}

func (c *compiler) bits(word uint32) mach.Reg { return c.constant(mach.Bits(word)) }

// quadword returns the place of a constant that has a word twice.
func (c *compiler) quadword(name string, word uint32) operand.Mem {
	return c.file.constant(mach.Constant{Name: name, Words: []uint32{word, word}})
}

// shuffle selects a VPSHUFB of x with the same control in each 128 bits.
func (c *compiler) shuffle(x mach.Reg, pick func(i int) byte) mach.Reg {
	return c.op(x86.VPSHUFB, x, c.constant(mach.Shuffle(pick)))
}

// broadcast emits a load that repeats size bytes across a register.
func (c *compiler) broadcast(from operand.Mem, size, to int) {
	switch {
	case size == 4:
		c.emit(x86.VPBROADCASTD(from, c.full(to)))
	case size == 16 && c.wide:
		c.emit(x86.VBROADCASTI32X4(from, c.full(to)))
	case size == 16:
		c.emit(x86.VBROADCASTI128(from, c.full(to)))
	default:
		c.copy(from, c.full(to))
	}
}

// copy emits a move of a whole register.
func (c *compiler) copy(from, to operand.Op) {
	if c.wide {
		c.emit(x86.VMOVDQU64(from, to))
	} else {
		c.emit(x86.VMOVDQU(from, to))
	}
}

// stackSlot returns the place of a spill slot, past the program's scratch array.
func (c *compiler) stackSlot(slot int) operand.Mem {
	if c.p.Has(ir.Put) {
		slot += ir.Slots
	}
	return c.frameVector(slot)
}

// frameVector returns the place of a vector in the frame.
func (c *compiler) frameVector(i int) operand.Mem {
	return operand.Mem{Base: frame, Disp: i * c.vectorSize()}
}

// Move implements [mach.Target].
func (c *compiler) Move(to, from int) { c.copy(c.full(from), c.full(to)) }

// Spill implements [mach.Target].
func (c *compiler) Spill(slot, from int) { c.copy(c.full(from), c.stackSlot(slot)) }

// Reload implements [mach.Target].
func (c *compiler) Reload(to, slot int) { c.copy(c.stackSlot(slot), c.full(to)) }
