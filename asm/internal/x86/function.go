package x86

import (
	"errors"
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

func compile(file *File, k mach.Kernel, wide bool) (*avo.Function, error) {
	c := &compiler{file: file, fn: avo.NewFunction(k.Name), wide: wide}
	if err := errors.Join(c.translate(k.Program), c.translateSpecial(), c.assignPointers(), c.assignMasks()); err != nil {
		return nil, err
	}
	c.planWalk()
	c.prologue()
	c.walk.Emit()
	if c.fn.FrameBytes() == 0 {
		c.fn.Attributes = attr.NOSPLIT
	}
	return c.fn, c.err
}

// translate selects the instructions of p, and gives them vector registers.
func (c *compiler) translate(p *ir.Program) (err error) {
	c.Form, p = mach.FormOf(p, c.vectorSize(), p.SingleBytes(), true)
	c.p, c.uses, c.Selection, c.loaded = p, p.Uses(), mach.Select(c.choose), map[int]mach.Reg{}
	c.store(c.Values(p.Stores))
	c.loop, err = c.code.Allocate(c, 0, c.vectorSize()/2, mach.ShortBody) // 16 registers of 32 bytes, or 32 of 64
	c.frameSize = c.stackSlot(c.loop.Slots).Disp
	return err
}

func (c *compiler) prologue() {
	param := func(name string, kind types.BasicKind) *types.Var {
		return types.NewParam(token.NoPos, nil, name, types.Typ[kind])
	}
	params := types.NewTuple(param("operands", types.UnsafePointer), param("width", types.Int), param("height", types.Int))
	c.fn.SetSignature(gotypes.NewSignature(nil, types.NewSignatureType(nil, nil, nil, params, nil, false)))
	c.loadPointers()
	if c.frameSize > 0 {
		c.emit(x86.LEAQ(c.fn.AllocLocal(c.frameSize+c.vectorSize()).Offset(c.vectorSize()-1), frame))
		c.emit(x86.ANDQ(immediate(-c.vectorSize()), frame))
	}

	for parity, used := range c.byteMasks {
		if used {
			c.emit(x86.KMOVQ(c.quadword([...]string{"evenBits", "oddBits"}[parity], 0x55555555<<parity), byteMasks[parity]))
		}
	}
	c.loop.Setup.Emit()
}
