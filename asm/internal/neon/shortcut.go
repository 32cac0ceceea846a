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
	return c.lanes() * s.Size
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
	c.line("%s (R%d), R%d", move, t.Stream, scratch)
	for at := 0; bytes > 8 && at < bytes; at += 16 {
		c.line("LDP %d(R%d), (R%d, R%d)", at, t.Stream, scratch2, scratch3)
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

func (c *compiler) probe(s ir.Shortcut) {
	c.test(s.Tests[0], min(c.span(s.Tests[0]), 8), "CBZ", s.Label())
}

func (c *compiler) shortcut(s ir.Shortcut, free int) {
	c.label(s.Label())
	c.line("// %s", c.p.Describe(s))
	for _, t := range s.Tests {
		c.test(t, c.span(t), "CBNZ", "blend")
	}
	solid := c.p.Streams[1].Uniform
	if s.Copy && solid {
		c.emit(transfer(load, 4, free, 1, 0, false))
		c.emit(duplicate(s4, free, free, 0))
	}
	for at := 0; s.Copy && at < c.lanes()*c.p.Streams[0].Size; at += 16 {
		if !solid {
			c.emit(transfer(load, 16, free, 1, at, false))
		}
		c.emit(transfer(store, 16, free, 0, at, false))
	}
	for i, stream := range c.p.Streams {
		if !stream.Uniform && (i == 0 || c.p.Reads(i)) {
			c.line("ADD $%d, R%d", c.lanes()*stream.Size, i)
		}
	}
	c.next()
	c.line("B rest")
}
