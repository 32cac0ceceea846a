package wasm

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// The assembler has 16 locals of each type. macros.txt says what the first integers hold.
const locals, firstPointer = 16, 5

func compile(file *File, k mach.Kernel) ([]byte, error) {
	form, p := mach.FormOf(k.Program, 16, k.Program.SingleBytes(), true)
	c := &compiler{file: file, p: p, Form: form, nodes: map[operation]*node{}, listing: nesting{labels: map[string]int{}}}
	if err := c.assignPointers(); err != nil {
		return nil, err
	}
	c.Selection = mach.Select(c.choose)
	c.store()
	var err error
	if c.loop, err = c.code.Allocate(c, 0, locals, math.MaxInt); err != nil {
		return nil, err
	}

	c.prologue()
	walk := mach.Walk{Machine: c, Shortcuts: p.Shortcuts, Lanes: c.Lanes, Copies: 1, Staged: true}
	if !k.Program.Compact && len(c.nodes) <= mach.ShortBody && !c.Paired {
		walk.Copies = 4
	}
	walk.Emit()
	return k.Function(c.spillOffset(c.loop.Slots), &c.listing), c.err
}

func (c *compiler) assignPointers() error {
	c.pointers = make([]int, len(c.p.Streams))
	next := firstPointer
	for i := range c.p.Streams {
		if i == 0 || c.p.Reads(i) {
			c.pointers[i] = next
			next++
		}
	}
	if next > locals {
		return fmt.Errorf("%w: the streams need %d integer locals, and there are %d", mach.ErrRegisters, next-firstPointer, locals-firstPointer)
	}
	return nil
}

func (c *compiler) prologue() {
	c.line("MOVD operands+%d(FP), R2; MOVD $0, R1", mach.OperandsArg)
	for i, s := range c.p.Streams {
		if s.Uniform && c.p.Reads(i) {
			c.line("MOVD %d(R2), R%d", s.Operand<<mach.OperandShift, c.pointers[i])
		}
	}
	c.loop.Setup.Emit()
}

// moves returns the widest move that divides a stream's pixel, and its size.
func moves(s ir.Stream) string {
	scale := min(bits.TrailingZeros(uint(s.Size)), 3)
	return fmt.Sprintf("MOV%c, %d", "BHWD"[scale], 1<<scale)
}

// The exported methods below implement [mach.Machine].

func (c *compiler) Label(name string) { c.listing.label(name) }
func (c *compiler) Return()           { c.line("RET") }
func (c *compiler) EnterBlocks()      {}

func (c *compiler) Branch(when mach.Condition, label string) {
	if when == mach.Always {
		c.listing.branch("Br", label)
		return
	}
	compare := [...]string{mach.Negative: "I64LtS", mach.NotNegative: "I64GeS", mach.NotPositive: "I64LeS"}[when]
	c.listing.branch(fmt.Sprintf("COUNT(%s, %d); BrIf", compare, c.compared), label)
}

func (c *compiler) AddCount(pixels int) {
	c.line("MOVD $%d(R0), R0", pixels)
	c.compared = 0
}

func (c *compiler) CompareCount(pixels int) { c.compared = pixels }

func (c *compiler) Body(copies int) {
	for c.column = 0; c.column < copies*c.Lanes; c.column += c.Lanes {
		c.loop.Body.Emit()
	}
	c.column = 0
}

func (c *compiler) Advance(pixels int) {
	for _, i := range c.p.Rows() {
		c.line("MOVD $%d(R%d), R%[2]d", c.p.Streams[i].Bytes(pixels), c.pointers[i])
	}
}

func (c *compiler) StartRow() {
	c.line("MOVD width+%d(FP), R0", mach.WidthArg)
	for _, i := range c.p.Rows() {
		if s := c.p.Streams[i]; s.Picked() {
			c.line("PICK(%s); ROW(R%d, R3, 0)", c.address(s.PickedBy.Stream, 4*s.PickedBy.Word), c.pointers[i])
		} else {
			c.line("ROW(R%d, R2, %d)", c.pointers[i], s.Operand<<mach.OperandShift)
		}
	}
}

func (c *compiler) EnterPartial() {
	c.line("MOVD R%d, R4", c.pointers[0])
	for i, stream := range c.p.Rows() {
		s := c.p.Streams[stream]
		c.line("STAGE(R%d, %d, %d, %d, %d, %s)", c.pointers[stream], c.stageOffset(i), c.Lanes, s.Size, s.Shift, moves(s))
	}
	c.line("MOVD $%d, R0", c.Lanes)
}

func (c *compiler) NextRow(done string) {
	c.line("UNSTAGE(%d, %d, %s)", c.Lanes, c.p.Streams[0].Size, moves(c.p.Streams[0]))
	c.listing.branch("LAST_ROW; BrIf", done)
}
