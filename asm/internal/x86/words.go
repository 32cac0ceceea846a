package x86

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// This file sorts the parts of a vector, as memory has them, into a register for
// each word of the pixels, and back.

func (c *compiler) wordOf(s ir.Stream, parts []mach.Reg, word int) mach.Reg {
	switch {
	case c.Paired && s.Size == 4 && c.wide:
		return c.permuteHalves(parts[0], parts[1], fmt.Sprint("half", word), func(i int) int { return 2*i + word })
	case c.Paired && s.Size == 4:
		sorted := c.each(x86.VPSHUFB, shorts(parts), shorts{c.constant(mach.SortHalves), c.constant(mach.SortHalves)})
		return c.op([...]opcode{x86.VPUNPCKLQDQ, x86.VPUNPCKHQDQ}[word], sorted[:]...)
	case s.Shift > 0:
		return c.repeated(parts[0], s.Shift)
	case s.Size == 3:
		return c.op(x86.VPSHUFB, c.spreadTriples(parts), c.constant(mach.Expand(s)))
	case s.Size == 6:
		return c.wordOfSix(parts, word)
	case s.Size == 12:
		return c.third(parts, word)
	}
	// Keep the even or the odd words, by each bit of the word's number in turn.
	for ; len(parts) > 1; word /= 2 {
		for i := range len(parts) / 2 {
			parts[i] = c.alternate(parts[2*i], parts[2*i+1], word%2)
		}
		parts = parts[:len(parts)/2]
	}
	return parts[0]
}

func (c *compiler) partsOf(s ir.Stream, words []mach.Reg) []mach.Reg {
	switch {
	case c.Paired && s.Size == 4:
		return []mach.Reg{c.zipHalves(words[0], words[1], 0), c.zipHalves(words[0], words[1], 1)}
	case c.Interleaved && s.Element == 2 && !c.wide:
		return []mach.Reg{c.custom("halves", func(r []int) { c.emit(x86.VCVTPS2PH(towardZero, c.full(r[1]), c.xmm(r[0]))) }, words[0])}
	case s.Size == 6:
		return c.partsOfSix(words)
	case s.Size == 12:
		return c.thirds(words)
	case s.Size >= 4:
		return c.interleave(words)
	case c.Planar || c.Paired || c.wide && s.Size != 3: // they are narrow, or the store narrows them
		return words
	}
	// Each 128 bits now start with Size words of pixels, which move together.
	x := c.contracted(s, c.p.Stores[0])
	if s.Size == 2 { // this needs no register for its control
		return []mach.Reg{c.opImm(x86.VPERMQ, 0b10_00, x)}
	}
	x = c.permuteWords(x, fmt.Sprint("join", s.Size), func(i int) int { return (i/s.Size*4 + i%s.Size) % 16 })
	if c.partCount(s) == 1 {
		return []mach.Reg{x}
	}
	return []mach.Reg{x, c.opImm(x86.VPERMQ, 0b11_10, x)}
}

// contracted selects the shuffle that closes the gaps between small pixels. It does
// the work of a last Swizzle too, such as the one that swaps a big-endian pixel.
func (c *compiler) contracted(s ir.Stream, pixels ir.Value) mach.Reg {
	control := uint32(0x03020100)
	if in := c.p.Insts[pixels]; in.Op == ir.Cast && c.p.Insts[in.Args[0]].Op == ir.Swizzle {
		in = c.p.Insts[in.Args[0]]
		pixels, control = in.Args[0], in.Imm
	}
	return c.shuffle(c.Value(pixels), func(i int) byte { return mach.Swizzled(control, mach.Contracted(s, i)) })
}

// permuteWords selects a permutation across the whole register.
func (c *compiler) permuteWords(x mach.Reg, name string, from func(i int) int) mach.Reg {
	return c.op(x86.VPERMD, c.constant(c.control(name, func(i int) uint32 { return uint32(from(i)) })), x)
}

// control makes a constant with a word for each lane.
func (c *compiler) control(name string, word func(i int) uint32) mach.Constant {
	k := mach.Constant{Name: fmt.Sprint(name, "_", c.vectorSize()/4)}
	for i := range c.vectorSize() / 4 {
		k.Words = append(k.Words, word(i))
	}
	return k
}

// repeated gives each of the first bytes of x to 2^shift lanes.
func (c *compiler) repeated(x mach.Reg, shift int) mach.Reg {
	x = c.custom("first8", func(r []int) { c.emit(x86.VPBROADCASTQ(c.xmm(r[1]), c.full(r[0]))) }, x)
	return c.op(x86.VPSHUFB, x, c.constant(c.control(fmt.Sprint("repeat", 1<<shift), func(i int) uint32 { return 0x80808000 | uint32(i>>shift) })))
}

// spreadTriples starts each 128 bits with the 12 bytes of their pixels.
func (c *compiler) spreadTriples(parts []mach.Reg) mach.Reg {
	x := parts[0]
	if !c.wide {
		x = c.opWith(four(x86.VPERM2I128), form{imm: operand.U8(0x20)}, parts...)
	}
	return c.permuteWords(x, "spread3", func(i int) int { return i/4*3 + i%4 })
}

// Pixels of three words are sorted within groups of lanes: 4 on AVX2, and all 16
// on AVX-512. Three shares no factor with those, so each word of a group's pixels
// lies in a lane of its own, and selecting by lane brings them to one register.

func (c *compiler) group() int {
	if c.wide {
		return 16
	}
	return 4
}

// pixelAt returns the pixel of a group whose word lies in a lane, and its part.
func (c *compiler) pixelAt(lane, word int) (pixel, part int) {
	for (3*pixel+word)%c.group() != lane%c.group() {
		pixel++
	}
	return pixel, (3*pixel + word) / c.group()
}

func (c *compiler) third(parts []mach.Reg, word int) mach.Reg {
	x := c.byLane(fmt.Sprint("word", word), parts, func(lane int) int { _, part := c.pixelAt(lane, word); return part })
	return c.permuteWords(x, fmt.Sprint("sort", word), func(i int) int { return i - i%c.group() + (3*i+word)%c.group() })
}

func (c *compiler) thirds(words []mach.Reg) (parts []mach.Reg) {
	words = slices.Clone(words)
	for word, x := range words {
		words[word] = c.permuteWords(x, fmt.Sprint("unsort", word), func(i int) int { pixel, _ := c.pixelAt(i, word); return i - i%c.group() + pixel })
	}
	for part := range words {
		parts = append(parts, c.byLane(fmt.Sprint("part", part), words, func(lane int) int { return (part*c.group() + lane%c.group()) % 3 }))
	}
	return parts
}

// byLane selects, for each lane, that of one of several registers.
func (c *compiler) byLane(name string, from []mach.Reg, which func(lane int) int) mach.Reg {
	x := from[0]
	for i := 1; i < len(from); i++ {
		x = c.mergeBy(c.constant(c.control(fmt.Sprint(name, "from", i), func(lane int) uint32 {
			if which(lane) == i {
				return math.MaxUint32
			}
			return 0
		})), from[i], x)
	}
	return x
}

func (c *compiler) interleave(words []mach.Reg) []mach.Reg {
	if len(words) == 1 {
		return words
	}
	var byParity [2][]mach.Reg
	for i, w := range words {
		byParity[i%2] = append(byParity[i%2], w)
	}
	even, odd := c.interleave(byParity[0]), c.interleave(byParity[1])
	var parts []mach.Reg
	for i := range even {
		parts = append(parts, c.zip(even[i], odd[i], 0), c.zip(even[i], odd[i], 1))
	}
	return parts
}

// alternate selects the even or odd words of a, then those of b. AVX2 does that
// in each 128 bits.
func (c *compiler) alternate(a, b mach.Reg, parity int) mach.Reg {
	if !c.wide {
		return c.opImm(x86.VSHUFPS, [...]int{0b10_00_10_00, 0b11_01_11_01}[parity], a, b)
	}
	return c.permute(a, b, c.control([...]string{"evenWords", "oddWords"}[parity], func(i int) uint32 { return uint32(2*i + parity) }))
}

// zip selects the words of one half of a and b in turn.
func (c *compiler) zip(a, b mach.Reg, half int) mach.Reg {
	if !c.wide {
		return c.op([...]opcode{x86.VPUNPCKLDQ, x86.VPUNPCKHDQ}[half], a, b)
	}
	return c.permute(a, b, c.control([...]string{"zipLow", "zipHigh"}[half], func(i int) uint32 { return uint32(i%2*16 + half*8 + i/2) }))
}

// zipHalves is zip for 16-bit lanes.
func (c *compiler) zipHalves(a, b mach.Reg, half int) mach.Reg {
	if !c.wide {
		return c.op([...]opcode{x86.VPUNPCKLWD, x86.VPUNPCKHWD}[half], a, b)
	}
	return c.permuteHalves(a, b, fmt.Sprint("zipHalves", half), func(i int) int { return i%2*32 + half*16 + i/2 })
}

func (c *compiler) permute(a, b mach.Reg, control mach.Constant) mach.Reg {
	return c.opWith(x86.VPERMT2D, form{tied: true}, a, c.constant(control), b)
}
