package x86

import (
	"slices"

	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

const (
	// A short body is unrolled to fill blockBytes of the target.
	blockBytes = 128

	// A body of more than tinyBody instructions gains more from shortcuts than
	// from unrolling.
	tinyBody = 24
)

// step says which pixels one copy of the loop body works on.
type step struct {
	offset int // in pixels from the column

	// twins renames registers, so that two copies of the body can be interleaved.
	twins map[int]int
}

func (c *compiler) planWalk() {
	length := len(c.loop.Body)
	c.walk = mach.Walk{Machine: c, Shortcuts: c.p.Shortcuts, Lanes: c.Lanes, Copies: 1, Shared: length > mach.ShortBody}
	switch {
	case c.walk.Shared || c.p.Compact || c.Paired:
	case c.Interleaved:
		c.walk.Copies = blockBytes / c.vectorSize()
	default:
		c.walk.Copies = max(blockBytes/c.vectorSize()/c.p.Streams[0].Words(), 1)
	}
	if len(c.p.Shortcuts) > 0 && length > tinyBody { // shorter blocks are skipped more often
		c.walk.Copies = min(c.walk.Copies, 2)
	}
	if c.special != nil {
		c.walk.Detour = c.trySpecial
	}
}

// The exported methods below implement [mach.Machine].

func (c *compiler) Label(name string) { c.fn.AddLabel(avo.Label(name)) }

func (c *compiler) Branch(when mach.Condition, label string) {
	jump := [...]func(operand.Op) (*avo.Instruction, error){
		mach.Always: x86.JMP, mach.Negative: x86.JLT, mach.NotNegative: x86.JGE, mach.NotPositive: x86.JLE,
	}[when]
	c.emit(jump(operand.LabelRef(label)))
}

func (c *compiler) Return() {
	c.emit(x86.VZEROUPPER())
	c.emit(x86.RET())
}

func (c *compiler) StartRow() {
	c.emit(x86.MOVQ(width, count))
	c.emit(x86.XORL(column.As32(), column.As32()))
	c.deriveIndexes()
}

func (c *compiler) NextRow(done string) {
	c.emit(x86.DECQ(height))
	c.emit(x86.JEQ(operand.LabelRef(done)))
	c.addStrides()
}

func (c *compiler) AddCount(pixels int) {
	if pixels < 0 {
		c.emit(x86.SUBQ(immediate(-pixels), count))
	} else {
		c.emit(x86.ADDQ(immediate(pixels), count))
	}
}

func (c *compiler) CompareCount(pixels int) {
	if pixels == 0 {
		c.emit(x86.TESTQ(count, count))
	} else {
		c.emit(x86.CMPQ(count, immediate(pixels)))
	}
}

func (c *compiler) Advance(pixels int) {
	c.emit(x86.ADDQ(immediate(pixels), column))
	c.deriveIndexes()
}

func (c *compiler) Body(copies int) {
	// Where registers allow, copies go in pairs, which keeps more units busy.
	loop, twins := c.loop, map[int]int{}
	for i := 0; copies > 1 && loop.Slots == 0 && !c.p.Has(ir.Put) && 2*loop.Used <= len(loop.Free) && i < loop.Used; i++ {
		twins[loop.Free[i]] = loop.Free[loop.Used+i]
	}
	for i := 0; i < copies; i++ {
		steps := []step{{offset: i * c.Lanes}}
		if len(twins) > 0 {
			i++
			steps = append(steps, step{offset: i * c.Lanes, twins: twins})
		}
		for _, emit := range loop.Body {
			for _, c.step = range steps {
				emit()
			}
		}
	}
	c.step = step{}
}

func (c *compiler) EnterPartial() { c.setMasks(count) }

// EnterBlocks starts a long row on AVX-512 with a step up to a vector boundary of
// the target. A 64-byte store across two cache lines costs a light kernel a fifth.
func (c *compiler) EnterBlocks() {
	const worthwhile = 96
	subsampled := slices.ContainsFunc(c.p.Streams, func(s ir.Stream) bool { return s.Shift > 0 })
	if c.wide && c.walk.Copies > 1 && c.p.Streams[0].Size == 4 && !subsampled {
		c.emit(x86.TESTQ(immediate(c.vectorSize()-1), c.pointers[0]))
		c.emit(x86.JNE(operand.LabelRef("align")))
		c.walk.Later("align", "block", func() {
			toBoundary := func(pixels operand.Op) {
				c.emit(x86.MOVQ(c.pointers[0], pixels))
				c.emit(x86.NEGQ(pixels))
				c.emit(x86.SHRQ(operand.U8(2), pixels))
				c.emit(x86.ANDQ(immediate(c.Lanes-1), pixels))
			}
			c.CompareCount(worthwhile)
			c.Branch(mach.Negative, "block")
			toBoundary(column)
			c.setMasks(column)
			c.emit(x86.XORL(column.As32(), column.As32()))
			c.walk.PartialBody()
			toBoundary(column)
			c.emit(x86.SUBQ(column, count))
			c.deriveIndexes()
		})
	}
	if !c.p.Compact {
		c.fn.AddInstruction(&avo.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(32)}})
	}
}

// immediate is an operand that avo prints in decimal.
func immediate(n int) operand.Op { return operand.I32(n) }
