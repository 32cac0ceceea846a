package x86

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

const (
	// A body of up to shortBody instructions is unrolled to fill blockBytes of
	// the target. A longer one gains nothing from that.
	shortBody  = 40
	blockBytes = 128

	// A body of more than tinyBody instructions gains more from shortcuts than
	// from unrolling.
	tinyBody = 24

	// A body of more than longBody instructions is too large to hold twice, and
	// on AVX2 too slow to run on the last pixels one by one.
	longBody = 64
)

func compile(file *File, k mach.Kernel, wide bool) (*avo.Function, error) {
	p := k.Program
	c := &compiler{file: file, fn: avo.NewFunction(k.Name), wide: wide}
	c.planar = p.Planar() && !slices.ContainsFunc(p.Streams, func(s ir.Stream) bool { return !s.Uniform && s.Size > 1 })
	switch c.interleaved = p.Interleaved != nil; {
	case c.interleaved:
		p = p.Interleaved
	case !c.planar:
		p = p.Pack()
	}
	c.p, c.uses, c.regs = p, p.Uses(), make([]mach.Reg, len(p.Insts))
	if c.interleaved {
		c.storeChannels(c.value(p.Stores[0]))
	} else {
		c.store(c.values(p.Stores))
	}

	registers := make([]int, c.vectorSize()/2) // 16 of 32 bytes, or 32 of 64
	for i := range registers {
		registers[i] = i
	}
	if !wide && p.Has(ir.Lookup) {
		registers = slices.Delete(registers, 4, 5) // QEMU 7 takes Y4 as a gather's index to mean no index
	}
	loop := c.code.Allocate(c, registers)
	c.relative = wide || c.interleaved || len(loop.Body) <= longBody
	c.prologue(loop)
	if !c.relative {
		c.loopWithCopiedTail(loop)
	} else {
		c.loops(loop)
	}
	if c.fn.FrameBytes() == 0 {
		c.fn.Attributes = attr.NOSPLIT
	}
	return c.fn, c.err
}

func (c *compiler) prologue(loop mach.Loop) {
	var params []*types.Var
	for i, s := range c.p.Streams {
		params = append(params, types.NewParam(token.NoPos, nil, s.Name, types.Typ[types.UnsafePointer]))
		if i == 0 || c.p.Reads(i) {
			c.emit(x86.MOVQ(operand.NewParamAddr(s.Name, 8*i), pointers[i]))
			if c.follows(i) {
				c.emit(x86.SUBQ(pointers[0], pointers[i]))
			}
		}
	}
	c.emit(x86.MOVQ(operand.NewParamAddr("n", 8*len(params)), count))
	params = append(params, types.NewParam(token.NoPos, nil, "n", types.Typ[types.Int]))
	c.fn.SetSignature(gotypes.NewSignature(nil, types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), nil, false)))
	if size := c.stackSlot(loop.Slots).Disp; size > 0 {
		c.emit(x86.LEAQ(c.fn.AllocLocal(size+c.vectorSize()).Offset(c.vectorSize()-1), frame))
		c.emit(x86.ANDQ(immediate(-c.vectorSize()), frame))
	}

	for parity, used := range c.byteMasks {
		if used {
			c.emit(x86.KMOVQ(c.file.constant(mach.Constant{
				Name: [...]string{"evenBits", "oddBits"}[parity], Words: slices.Repeat([]uint32{0x55555555 << parity}, 2),
			}), byteMasks[parity]))
		}
	}
	for _, emit := range loop.Setup {
		emit()
	}
}

// loops emits the row: unrolled blocks, then whole vectors, then the rest.
func (c *compiler) loops(loop mach.Loop) {
	copies, unrolls := 1, len(loop.Body) <= shortBody && !c.p.Compact
	if unrolls && c.interleaved {
		copies = blockBytes / c.vectorSize()
	} else if unrolls {
		copies = max(blockBytes/c.vectorSize()/c.p.Streams[0].Words(), 1)
	}
	if len(c.p.Shortcuts) > 0 && len(loop.Body) > tinyBody { // shorter blocks are skipped more often
		copies = min(copies, 2)
	}
	block := copies * c.lanes()
	blocks := !c.wide || len(loop.Body) <= longBody || len(c.p.Shortcuts) > 0

	if blocks {
		c.blocks(loop, copies)
	} else {
		c.emit(x86.TESTQ(count, count))
	}
	c.emit(x86.JEQ(operand.LabelRef("done")))

	if copies > 1 && !c.wide {
		c.fn.AddLabel("vector")
		c.emit(x86.CMPQ(count, immediate(c.lanes())))
		c.emit(x86.JLT(operand.LabelRef("partial")))
		c.body(loop, step{})
		c.advance(c.lanes())
		c.emit(x86.JNE(operand.LabelRef("vector")))
		c.leave()
	}

	c.fn.AddLabel("partial")
	pixels := 1
	if c.wide {
		pixels = c.lanes()
		c.setMasks()
	}
	c.body(loop, step{partial: true})
	c.advance(pixels)
	c.emit(x86.JGT(operand.LabelRef("partial")))
	c.fn.AddLabel("done")
	c.leave()
	c.shortcuts(block, loop.Free)
	if c.aligns(copies) {
		c.align(loop)
	}
}

// aligns reports whether a long row starts with a step up to a vector boundary of
// the target. A 64-byte store across two cache lines costs a light kernel a fifth.
func (c *compiler) aligns(copies int) bool { return c.wide && copies > 1 && c.p.Streams[0].Size == 4 }

// align emits that step, out of line. count is short by a block here.
func (c *compiler) align(loop mach.Loop) {
	const worthwhile = 96
	c.fn.AddLabel("align")
	c.emit(x86.CMPQ(count, immediate(worthwhile)))
	c.emit(x86.JLT(operand.LabelRef("block")))
	c.emit(x86.MOVQ(pointers[0], scratch2))
	c.emit(x86.NEGQ(scratch2))
	c.emit(x86.ANDQ(immediate(c.vectorSize()-1), scratch2))
	c.emit(x86.SHRQ(operand.U8(2), scratch2))
	c.emit(x86.SUBQ(scratch2, count))
	c.masksFor(scratch2)
	c.body(loop, step{partial: true})
	for _, i := range c.rows() {
		c.emit(x86.IMUL3Q(immediate(c.p.Streams[i].Size), scratch2, scratch))
		c.emit(x86.ADDQ(scratch, pointers[i]))
	}
	c.emit(x86.JMP(operand.LabelRef("block")))
}

// blocks emits the main loop. It leaves the pixels that are left in count, and
// the flags set by them.
func (c *compiler) blocks(loop mach.Loop, copies int) {
	block := copies * c.lanes()
	c.emit(x86.SUBQ(immediate(block), count))
	c.emit(x86.JLT(operand.LabelRef("rest")))
	c.prepareProbes()
	if c.aligns(copies) {
		c.emit(x86.TESTQ(immediate(c.vectorSize()-1), pointers[0]))
		c.emit(x86.JNE(operand.LabelRef("align")))
	}
	c.fn.AddInstruction(&avo.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(32)}})
	c.fn.AddLabel("block")
	c.probes()
	c.fn.AddLabel("blend")
	// Where registers allow, copies go in pairs, which keeps more units busy.
	twins := map[int]int{}
	for i := 0; copies > 1 && loop.Slots == 0 && 2*loop.Used <= len(loop.Free) && i < loop.Used; i++ {
		twins[loop.Free[i]] = loop.Free[loop.Used+i]
	}
	for i := 0; i < copies; i++ {
		steps := []step{{offset: i * c.lanes()}}
		if len(twins) > 0 {
			i++
			steps = append(steps, step{offset: i * c.lanes(), twins: twins})
		}
		c.body(loop, steps...)
	}
	c.fn.AddLabel("next")
	c.advance(block)
	c.emit(x86.JGE(operand.LabelRef("block")))
	c.fn.AddLabel("rest")
	c.emit(x86.ADDQ(immediate(block), count))
}

// rows returns the streams whose pointers move along the row.
func (c *compiler) rows() []int {
	var list []int
	for i, s := range c.p.Streams {
		if !s.Uniform && !c.follows(i) && (i == 0 || c.p.Reads(i)) {
			list = append(list, i)
		}
	}
	return list
}

// body emits a copy of the body for each step, interleaved.
func (c *compiler) body(loop mach.Loop, steps ...step) {
	for _, emit := range loop.Body {
		for _, c.step = range steps {
			emit()
		}
	}
	c.step = step{}
}

// advance moves on by some pixels, and sets the flags by the count left.
func (c *compiler) advance(pixels int) {
	for _, i := range c.rows() {
		c.emit(x86.ADDQ(immediate(pixels*c.p.Streams[i].Size), pointers[i]))
	}
	c.emit(x86.SUBQ(immediate(pixels), count))
}

// setMasks emits the masks for the next min(count, lanes) pixels.
func (c *compiler) setMasks() {
	c.emit(x86.MOVQ(operand.U32(c.lanes()), scratch2))
	c.emit(x86.CMPQ(count, scratch2))
	c.emit(x86.CMOVQLT(count, scratch2))
	c.masksFor(scratch2)
}

// masksFor emits the masks for a number of pixels, and leaves that number as it was.
func (c *compiler) masksFor(pixels operand.Op) {
	mask := func(to operand.Op) {
		c.emit(x86.MOVQ(operand.I32(-1), scratch))
		c.emit(x86.BZHIQ(pixels, scratch, scratch))
		c.emit(x86.KMOVQ(scratch, to))
	}
	mask(pixelMask)
	if c.interleaved || slices.ContainsFunc(c.p.Streams, func(s ir.Stream) bool { return !s.Uniform && s.Size == 16 }) {
		c.emit(x86.SHLQ(operand.U8(2), pixels))
		mask(wordMask)
		c.emit(x86.SHRQ(operand.U8(2), pixels))
	}
}

func (c *compiler) leave() {
	c.emit(x86.VZEROUPPER())
	c.emit(x86.RET())
}

// immediate is an operand that avo prints in decimal.
func immediate(n int) operand.Op { return operand.I32(n) }
