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
