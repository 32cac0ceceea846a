package wasm

import (
	"fmt"
	"math"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// offset returns how far a byte of the body's pixels is from the stream's pointer.
func (c *compiler) offset(stream, at int) int {
	if s := c.p.Streams[stream]; !s.Uniform {
		at += s.Bytes(c.column)
	}
	return at
}

func (c *compiler) address(stream, at int) string {
	return fmt.Sprintf("%d(R%d)", c.offset(stream, at), c.pointers[stream])
}

// insert selects x with a scalar from a stream in one lane, or without x in all.
func (c *compiler) insert(x *node, lane, size, stream, offset int) *node {
	o := operation{args: [3]*node{x}, varying: !c.p.Streams[stream].Uniform, loads: true, stream: stream, offset: offset}
	switch {
	case size == 16:
		o.text = "V128Load %s"
	case x == nil:
		o.text = fmt.Sprintf("SPLAT%d(%%s)", size)
	default:
		o.text = fmt.Sprintf("INSERT%d(%%s, %d)", size, lane)
	}
	return c.add(o)
}

// loadBytes selects a vector that starts with so many bytes of a stream.
func (c *compiler) loadBytes(stream, offset, bytes int) (x *node) {
	mach.Units(0, bytes, func(at, size int) { x = c.insert(x, at/size, size, stream, offset+at) })
	return x
}

// load selects a word of each pixel.
func (c *compiler) load(stream, word int) *node {
	switch s := c.p.Streams[stream]; {
	case s.Uniform && s.WordSize(word) == 4:
		return c.loadBytes(stream, 4*word, 4)
	case s.Uniform:
		return c.swizzle(c.loadBytes(stream, 4*word, s.WordSize(word)), mach.Expand(ir.Stream{Size: s.WordSize(word), Shift: 2}))
	case c.Paired && s.Size == 1:
		return c.op("I16x8ExtendLowI8x16U", c.loadBytes(stream, 0, 8))
	case c.Paired && s.Size == 4:
		half := func(offset int) *node {
			return c.swizzle(c.loadBytes(stream, offset, 16), mach.Shuffle(func(i int) byte { return mach.Swizzled(0x80800100+uint32(word)*0x0202, i) }))
		}
		return c.op("I16x8NarrowI32x4U", half(0), half(16))
	case s.Size == 4 || c.Planar || c.Paired:
		return c.loadBytes(stream, 0, 16)
	case s.Size < 4:
		return c.swizzle(c.loadBytes(stream, 0, s.Bytes(c.Lanes)), mach.Expand(s))
	case s.Size == 6: // the first two pixels are in one vector, and the others in one that overlaps it
		two := func(half int) *node {
			return c.swizzle(c.loadBytes(stream, 8*half, 16), mach.Shuffle(func(i int) byte {
				if i/8 != half || i%4 >= s.WordSize(word) {
					return ir.ZeroByte
				}
				return byte(i/4*s.Size + 4*word + i%4 - 8*half)
			}))
		}
		return c.op("V128Or", two(0), two(1))
	default:
		first := pairOf(word, s)
		pixels := func(i int) *node { // two words of pixels i and i+2
			return c.insert(c.loadBytes(stream, i*s.Size+4*first, 16), 1, 8, stream, (i+2)*s.Size+4*first)
		}
		return c.transpose(pixels(0), pixels(1), word-first)
	}
}

// pairOf returns the first of the two words of a pixel that move together with this one.
func pairOf(word int, s ir.Stream) int { return min(word&^1, s.Words()-2) }

// transpose selects a0 b0 a2 b2 for row 0, and a1 b1 a3 b3 for row 1. Go cannot encode
// a shuffle of two vectors.
func (c *compiler) transpose(a, b *node, row int) *node {
	if row == 0 {
		even := c.constant(mach.Constant{Name: "evenWords", Words: []uint32{math.MaxUint32, 0}})
		return c.op("V128Or", c.op("V128And", a, even), c.shift("SHL64", b, 32))
	}
	odd := c.constant(mach.Constant{Name: "oddWords", Words: []uint32{0, math.MaxUint32}})
	return c.op("V128Or", c.shift("SHR64", a, 32), c.op("V128And", b, odd))
}

func (c *compiler) loadChannels(stream, word int) *node {
	s := c.p.Streams[stream]
	x := c.loadBytes(stream, 4*word, 4*s.Element)
	if s.Element == 2 {
		return c.fromHalf(c.op("I32x4ExtendLowI16x8U", x), 0)
	}
	return x
}

// piece is a lane of a vector, and where in the target it goes.
type piece struct {
	from               *node
	lane, size, offset int
}

// pieces selects what is stored.
func (c *compiler) pieces() (list []piece) {
	s, words := c.p.Streams[0], c.Values(c.p.Stores)
	x := words[0]
	switch {
	case c.Interleaved && s.Element == 2:
		x = c.toHalf(x)
		x = c.op("I16x8NarrowI32x4U", x, x)
	case c.Paired && s.Size == 4:
		for i, extend := range [...]string{"I32x4ExtendLowI16x8U", "I32x4ExtendHighI16x8U"} {
			list = append(list, piece{c.op("V128Or", c.op(extend, x), c.shift("SHL32", c.op(extend, words[1]), 16)), 0, 16, 16 * i})
		}
		return list
	case c.Interleaved || c.Planar || c.Paired || s.Size == 4:
	case s.Size < 4:
		x = c.swizzle(x, mach.Contract(s))
	case s.Size == 6:
		mach.Units(0, s.Bytes(c.Lanes), func(at, size int) {
			part := func(word int) *node {
				return c.swizzle(words[word], mach.Shuffle(func(i int) byte {
					if i >= size || (at+i)%s.Size/4 != word {
						return ir.ZeroByte
					}
					return byte((at+i)/s.Size*4 + (at+i)%s.Size%4)
				}))
			}
			list = append(list, piece{c.op("V128Or", part(0), part(1)), 0, size, at})
		})
		return list
	default:
		for word := 0; word < len(words); word += 2 {
			first := pairOf(word, s)
			for i := range c.Lanes {
				list = append(list, piece{c.transpose(words[first], words[first+1], i%2), i / 2, 8, i*s.Size + 4*first})
			}
		}
		return list
	}
	mach.Units(0, s.Bytes(c.Lanes), func(at, size int) { list = append(list, piece{x, at / size, size, at}) })
	return list
}

// store selects the whole program. The scratch array is filled first, and the target
// is written last, since a source may be the target.
func (c *compiler) store() {
	pieces := c.pieces()
	var slots [ir.Slots]*node
	for _, in := range c.p.Insts {
		if in.Op == ir.Put {
			slots[in.Imm] = c.Value(in.Args[1])
		}
	}
	for i, x := range slots {
		if x != nil {
			c.code.Add(mach.Inst{Uses: []mach.Reg{c.local(x)}, Emit: func(r []int) { c.save(c.arrayOffset()+16*i, r[0]) }})
		}
	}
	for _, p := range pieces {
		c.local(p.from)
	}
	for _, p := range pieces {
		c.code.Add(mach.Inst{Uses: []mach.Reg{p.from.local}, Emit: func(r []int) {
			if p.size == 16 {
				c.line("STORE(%d, %s)", c.offset(0, p.offset), c.get(r[0]))
			} else {
				c.line("STORE%d(%d, %s, %d)", p.size, c.offset(0, p.offset), c.get(r[0]), p.lane)
			}
		}})
	}
}

// slot selects a Get.
func (c *compiler) slot(in ir.Inst) *node {
	return c.add(operation{text: fmt.Sprintf("SLOT(%%s, %d)", c.arrayOffset()), varying: true, loads: true, stream: in.Stream, offset: 4 * int(in.Imm)})
}

// lookup selects a Lookup or an Index, a lane at a time.
func (c *compiler) lookup(in ir.Inst, index *node) *node {
	base := fmt.Sprintf("Get R%d; I32WrapI64", c.pointers[in.Stream])
	if in.Op == ir.Lookup {
		base = fmt.Sprintf("I32Const $·%s(SB)", c.file.TableSymbol(in.Table))
	}
	addresses := c.op("I32x4Add", c.shift("SHL32", index, 2), c.op(base+"; I32x4Splat"))
	x := c.op("FETCH(0); F32x4Splat", addresses)
	for lane := 1; lane < 4; lane++ {
		x = c.op(fmt.Sprintf("GATHER(%d)", lane), x, addresses)
	}
	return x
}
