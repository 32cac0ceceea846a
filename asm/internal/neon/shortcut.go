package neon

import "github.com/blendgen/blendgen/internal/ir"

// A shortcut is tried in two steps, both on the integer units: a probe of the
// block's first bytes, and only if they pass a test of the rest, out of line.

// span returns the bytes of a block that t looks at.
func (c *compiler) span(t ir.Test) int {
	s := c.p.Streams[t.Stream]
	if s.Uniform {
		return s.Size
	}
	return c.Lanes * s.Size
}

// test emits a branch, CBZ if the first bytes of a block pass t or CBNZ if they fail.
func (c *compiler) test(t ir.Test, bytes int, branch, label string) {
	move, width, fold := "MOVD", "", "ORR"
	mask := uint64(t.Mask)<<32 | uint64(t.Mask)
	if bytes < 8 {
		move, width, mask = "MOVWU", "W", uint64(t.Mask)
	}
	if t.Set {
		fold = "AND"
	}
	c.line("%s (R%d), R%d", move, c.cursors[t.Stream], scratch)
	for at := 0; bytes > 8 && at < bytes; at += 16 {
		c.line("LDP %d(R%d), (R%d, R%d)", at, c.cursors[t.Stream], scratch2, scratch3)
		c.line("%s R%d, R%d", fold, scratch2, scratch)
		c.line("%s R%d, R%d", fold, scratch3, scratch)
	}
	if t.Set {
		c.line("MVN%s R%d, R%d", width, scratch, scratch)
	}
	if !c.p.Whole(t) {
		c.line("AND $%#x, R%d", mask, scratch)
	}
	c.line("%s R%d, %s", branch, scratch, label)
}

// Probe implements [mach.Machine].
func (c *compiler) Probe(i int) {
	s := c.p.Shortcuts[i]
	c.test(s.Tests[0], min(c.span(s.Tests[0]), 8), "CBZ", s.Label())
}

// Shortcut implements [mach.Machine]. It moves the cursors that the body does.
func (c *compiler) Shortcut(s ir.Shortcut, pixels int, otherwise string) {
	c.line("// %s", c.p.Describe(s))
	for _, t := range s.Tests {
		c.test(t, c.span(t), "CBNZ", otherwise)
	}
	free, solid := c.loop.Free[0], s.Copy && c.p.Streams[1].Uniform
	if solid {
		c.emit(transfer(load, 4, free, c.cursors[1], 0, false))
		c.emit(duplicate(s4, free, free, 0))
	}
	for at := 0; s.Copy && at < 4*pixels; at += 16 {
		if !solid {
			c.emit(transfer(load, 16, free, c.cursors[1], at, false))
		}
		c.emit(transfer(store, 16, free, c.cursors[0], at, false))
	}
	c.moveCursors(pixels, true)
}
