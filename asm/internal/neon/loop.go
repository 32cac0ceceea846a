package neon

import (
	"errors"
	"fmt"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

func compile(file *File, k mach.Kernel) ([]byte, error) {
	form, p := mach.FormOf(k.Program, 16, k.Program.Planar(), false)
	c := &compiler{file: file, p: p, Form: form, loaded: map[int]mach.Reg{}, moved: map[int]bool{}}
	c.Selection = mach.Select(c.choose)
	c.store()
	var err error
	c.loop, err = c.code.Allocate(c, c.reserved, 32, 0) // small cores issue in order
	if err := errors.Join(err, c.assignPointers()); err != nil {
		return nil, err
	}

	c.prologue()
	c.walk = mach.Walk{Machine: c, Shortcuts: p.Shortcuts, Lanes: c.Lanes, Copies: 1, Shared: p.Compact && len(c.loop.Body) > mach.ShortBody}
	if !p.Compact && len(c.loop.Body) <= mach.ShortBody && len(p.Shortcuts) == 0 && !c.Paired {
		c.walk.Copies = 2
	}
	c.walk.Emit()
	return k.Function(c.spillOffset(c.loop.Slots), &c.text), c.err
}

func (c *compiler) assignPointers() error {
	c.cursors, c.starts = make([]int, len(c.p.Streams)), make([]int, len(c.p.Streams))
	taken := 0
	for i := range c.p.Streams {
		if i == 0 || c.p.Reads(i) {
			c.cursors[i], c.starts[i] = taken, taken
			taken++
		}
	}
	for _, i := range c.p.Rows() {
		c.starts[i] = taken
		taken++
	}
	if taken > pointers {
		return fmt.Errorf("%w: the streams need %d general ones, and there are %d", mach.ErrRegisters, taken, pointers)
	}
	return nil
}

// operandOf returns the place of a field of a stream's operand.
func (c *compiler) operandOf(stream, field int) string {
	s := c.p.Streams[stream]
	if !s.Picked() {
		return fmt.Sprintf("%d(R%d)", s.Operand<<mach.OperandShift+field, operands)
	}
	c.line("MOVWU %d(R%d), R%d", 4*s.PickedBy.Word, c.cursors[s.PickedBy.Stream], scratch)
	c.line("ADD R%d<<%d, R%d, R%d", scratch, mach.OperandShift, operands, scratch)
	return fmt.Sprintf("%d(R%d)", field, scratch)
}

func (c *compiler) prologue() {
	c.line("MOVD operands+%d(FP), R%d", mach.OperandsArg, operands)
	c.line("MOVD width+%d(FP), R%d", mach.WidthArg, width)
	c.line("MOVD height+%d(FP), R%d", mach.HeightArg, height)
	for _, picked := range [...]bool{false, true} {
		for i, s := range c.p.Streams {
			if (i == 0 || c.p.Reads(i)) && s.Picked() == picked {
				c.line("MOVD %s, R%d", c.operandOf(i, 0), c.starts[i])
			}
		}
	}
	c.loop.Setup.Emit()
}

// moveCursors moves on either the cursors that the body moves, or the others.
func (c *compiler) moveCursors(pixels int, movedByBody bool) {
	for _, i := range c.p.Rows() {
		if c.moved[i] == movedByBody {
			c.line("ADD $%d, R%d", c.p.Streams[i].Bytes(pixels), c.cursors[i])
		}
	}
}

// The exported methods below implement [mach.Machine].

func (c *compiler) Label(name string) { fmt.Fprintf(&c.text, "\n%s:\n", name) }
func (c *compiler) Return()           { c.line("RET") }
func (c *compiler) EnterBlocks()      {}
func (c *compiler) EnterPartial()     {}

// Advance has one vector to go, since Body moves past all but its last.
func (c *compiler) Advance(int) { c.moveCursors(c.Lanes, false) }

func (c *compiler) Body(copies int) {
	for range copies - 1 {
		c.loop.Body.Emit()
		c.Advance(c.Lanes)
	}
	c.loop.Body.Emit()
}

func (c *compiler) Branch(when mach.Condition, label string) {
	c.line("%s %s", [...]string{mach.Always: "B", mach.Negative: "BLT", mach.NotNegative: "BGE", mach.NotPositive: "BLE"}[when], label)
}

func (c *compiler) AddCount(pixels int)     { c.line("SUBS $%d, R%d", -pixels, count) }
func (c *compiler) CompareCount(pixels int) { c.line("CMP $%d, R%d", pixels, count) }

func (c *compiler) StartRow() {
	c.line("MOVD R%d, R%d", width, count)
	for _, i := range c.p.Rows() {
		c.line("MOVD R%d, R%d", c.starts[i], c.cursors[i])
	}
}

func (c *compiler) NextRow(done string) {
	c.line("SUBS $1, R%d", height)
	c.line("BEQ %s", done)
	for _, i := range c.p.Rows() {
		c.line("MOVD %s, R%d", c.operandOf(i, mach.StrideOffset), scratch)
		c.line("ADD R%d, R%d", scratch, c.starts[i])
	}
}
