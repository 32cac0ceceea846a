package x86

import (
	"cmp"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

// A special program gets a loop of its own, which runs for as long as blocks pass its
// test. It has all the vector registers, so each loop is set up again on the way in.

// translateSpecial also adds what the special program needs to what the function provides.
func (c *compiler) translateSpecial() error {
	if c.p.Special == nil {
		return nil
	}
	s := &compiler{file: c.file, fn: c.fn, wide: c.wide}
	err := s.translate(c.p.Special.Program)
	c.special, c.frameSize = s, max(c.frameSize, s.frameSize)
	c.readsTables, c.loadsLanes = c.readsTables || s.readsTables, c.loadsLanes || s.loadsLanes
	for parity, used := range s.byteMasks {
		c.byteMasks[parity] = c.byteMasks[parity] || used
	}
	return err
}

// trySpecial is the [mach.Walk.Detour] to that loop.
func (c *compiler) trySpecial() {
	s, test, block := c.special, c.p.Special.Test, c.walk.Copies*c.Lanes
	s.pointers, s.indexes, s.table, s.laneIndexes = c.pointers, c.indexes, c.table, c.laneIndexes
	c.probe(test, false, "trySpecial")
	c.Label("general")
	c.walk.Later("trySpecial", "next", func() {
		c.fn.AddComment("a cheaper blend where " + c.p.DescribeTest(test))
		c.testBlock(test, block, c.loop.Free)
		c.emit(x86.JNE(operand.LabelRef("general")))
		s.loop.Setup.Emit()

		c.Label("special")
		for _, shortcut := range c.p.Shortcuts {
			label := shortcut.Label() + "Special"
			s.probe(shortcut.Tests[0], false, label)
			c.walk.Later(label, "specialNext", func() { s.Shortcut(shortcut, block, "specialBlend") })
		}
		c.Label("specialBlend")
		s.Body(c.walk.Copies)
		c.Label("specialNext")
		c.Advance(block)
		c.AddCount(-block)
		c.Branch(mach.Negative, "leaveSpecial")
		s.testBlock(test, block, s.loop.Free)
		c.emit(x86.JEQ(operand.LabelRef("special")))

		c.Label("leaveSpecial")
		c.loop.Setup.Emit()
		c.Advance(-block)
		c.AddCount(block)
		c.err = cmp.Or(c.err, s.err)
	})
}
