package x86

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// step says which pixels one copy of the loop body works on.
type step struct {
	offset int // in pixels from the stream pointers

	// partial is the end of a row: the pixels in pixelMask on AVX-512, and one
	// pixel on AVX2, whose masked moves are slow on AMD and lack a byte form.
	partial bool

	// twins renames registers, so that two copies of the body can be interleaved.
	twins map[int]int
}

// address returns the place of a byte of the step's first pixel.
func (c *compiler) address(stream, at int) operand.Mem {
	place := operand.Mem{Base: pointers[stream], Disp: c.step.offset*c.p.Streams[stream].Size + at}
	if c.follows(stream) {
		return place.Idx(pointers[0], 1)
	}
	return place
}

// follows reports whether a stream's register holds its distance from the
// target, which saves moving it along.
func (c *compiler) follows(stream int) bool {
	s := c.p.Streams[stream]
	return c.relative && stream > 0 && !s.Uniform && s.Size == c.p.Streams[0].Size
}

// slot selects a Put or a Get.
func (c *compiler) slot(in ir.Inst) mach.Reg {
	if in.Args[0] != ir.None {
		c.value(in.Args[0])
	}
	if in.Op == ir.Put {
		x := c.value(in.Args[1])
		c.code.Add(mach.Inst{Uses: []mach.Reg{x}, Emit: func(r []int) { c.copy(c.full(r[0]), c.frameVector(int(in.Imm))) }})
		return x
	}
	return c.code.Add(mach.Inst{Defs: 1, Varying: true, Emit: func(r []int) {
		c.emit(x86.MOVL(operand.Mem{Base: pointers[in.Stream], Disp: 4 * int(in.Imm)}, reg.EAX))
		c.copy(c.frameVector(0).Idx(scratch, uint8(c.vectorSize()/ir.SlotStride)), c.full(r[0]))
	}})
}

// uniform selects the broadcast of size bytes from a word of a uniform stream.
func (c *compiler) uniform(stream, word, size int) mach.Reg {
	from := operand.Mem{Base: pointers[stream], Disp: 4 * word}
	return c.custom(fmt.Sprint("uniform", stream, word, size), func(r []int) {
		if size >= 4 {
			c.broadcast(from, size, r[0])
			return
		}
		c.loadOne(from, size, r[0])
		c.emit(x86.VPBROADCASTD(c.xmm(r[0]), c.full(r[0])))
	})
}

// load selects a word of each pixel.
func (c *compiler) load(stream, word int) mach.Reg {
	s := c.p.Streams[stream]
	if s.Uniform {
		return c.uniform(stream, word, min(s.Size, 4))
	}
	parts := make([]mach.Reg, s.Words())
	for i := range parts {
		parts[i] = c.code.Add(mach.Inst{
			Key: mach.Key{Name: "load " + s.Name, Imm: i}, Defs: 1, Varying: true,
			Emit: func(r []int) { c.loadPart(stream, i, r[0]) },
		})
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

// store selects the stores of each word of the pixel, undoing what load does.
func (c *compiler) store(words []mach.Reg) {
	size := c.p.Streams[0].Size
	if size < 4 && !c.planar && !c.wide {
		words[0] = c.shuffle(words[0], func(i int) byte { return byte(i/size%4*4 + i%size) })
	}
	for i, part := range c.interleave(words) {
		in := mach.Inst{Uses: []mach.Reg{part}, Emit: func(r []int) { c.storePart(i, r) }}
		if size < 4 && !c.planar && !c.wide {
			in.Temps = 1
		}
		c.code.Add(in)
	}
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
// in each 128 bits, so loadPart gives those the first and last four pixels.
func (c *compiler) alternate(a, b mach.Reg, parity int) mach.Reg {
	if !c.wide {
		return c.opImm(x86.VSHUFPS, [...]int{0b10_00_10_00, 0b11_01_11_01}[parity], a, b)
	}
	return c.permute(a, b, indexes([...]string{"evenWords", "oddWords"}[parity], func(i int) uint32 { return uint32(2*i + parity) }))
}

// zip selects the words of one half of a and b in turn.
func (c *compiler) zip(a, b mach.Reg, half int) mach.Reg {
	if !c.wide {
		return c.op([...]opcode{x86.VPUNPCKLDQ, x86.VPUNPCKHDQ}[half], a, b)
	}
	return c.permute(a, b, indexes([...]string{"zipLow", "zipHigh"}[half], func(i int) uint32 { return uint32(i%2*16 + half*8 + i/2) }))
}

func (c *compiler) permute(a, b mach.Reg, control mach.Constant) mach.Reg {
	return c.opWith(x86.VPERMT2D, form{tied: true}, a, c.constant(control), b)
}

// partMask returns the mask for one register of a stream's pixels: in words if
// they fill four registers, and else in pixels.
func (c *compiler) partMask(size, part int) operand.Op {
	mask, shift := pixelMask, 8*part
	if size == 16 {
		mask, shift = wordMask, 16*part
	}
	if part == 0 {
		return mask
	}
	c.emit(x86.KSHIFTRQ(operand.U8(shift), mask, scratchMask))
	return scratchMask
}

// loadOne emits the load of one pixel, or its first 16 bytes.
func (c *compiler) loadOne(from operand.Mem, size, to int) {
	switch size {
	case 1:
		c.emit(x86.MOVBLZX(from, reg.EAX))
		c.emit(x86.VMOVD(reg.EAX, c.xmm(to)))
	case 2:
		c.emit(x86.MOVWLZX(from, reg.EAX))
		c.emit(x86.VMOVD(reg.EAX, c.xmm(to)))
	case 4:
		c.emit(x86.VMOVD(from, c.xmm(to)))
	case 8:
		c.emit(x86.VMOVQ(from, c.xmm(to)))
	default:
		c.emit(x86.VMOVDQU(from, c.xmm(to)))
	}
}

// loadPart emits the load of one of the registers that a step's pixels fill.
func (c *compiler) loadPart(stream, part, phys int) {
	size, to := c.p.Streams[stream].Size, c.full(phys)
	from := c.address(stream, part*c.vectorSize())
	switch {
	case c.step.partial && !c.wide:
		c.loadOne(c.address(stream, 0), size, phys)
	case c.step.partial:
		masked := map[int]opcode{
			1: three(x86.VPMOVZXBD_Z), 2: three(x86.VPMOVZXWD_Z),
			4: three(x86.VMOVDQU32_Z), 8: three(x86.VMOVDQU64_Z), 16: three(x86.VMOVDQU32_Z),
		}[size]
		if c.planar {
			masked = three(x86.VMOVDQU8_Z)
		}
		c.emit(masked(from, c.partMask(size, part), to))
	case size == 1 && !c.planar:
		c.emit(x86.VPMOVZXBD(from, to))
	case size == 2:
		c.emit(x86.VPMOVZXWD(from, to))
	case size <= 4 || c.wide:
		c.copy(from, to)
	default:
		c.emit(x86.VMOVDQU(c.address(stream, 16*part), c.xmm(phys)))
		c.emit(x86.VINSERTI128(operand.U8(1), c.address(stream, 16*part+4*size), to, to))
	}
}

func (c *compiler) storePart(part int, r []int) {
	size, from := c.p.Streams[0].Size, c.full(r[0])
	to := c.address(0, part*c.vectorSize())
	switch {
	case c.wide:
		move := map[int]opcode{1: x86.VPMOVDB, 2: x86.VPMOVDW, 4: x86.VMOVDQU32, 8: x86.VMOVDQU64, 16: x86.VMOVDQU32}[size]
		if c.planar {
			move = x86.VMOVDQU8
		}
		if c.step.partial {
			c.emit(move(from, c.partMask(size, part), to))
		} else {
			c.emit(move(from, to))
		}
	case c.step.partial:
		if part == 0 {
			c.storeOne(r[0], size, to)
		}
	case size == 4 || c.planar:
		c.copy(from, to)
	case size > 4:
		c.emit(x86.VMOVDQU(c.xmm(r[0]), c.address(0, 16*part)))
		c.emit(x86.VEXTRACTI128(operand.U8(1), from, c.address(0, 16*part+4*size)))
	default: // each 128 bits start with four narrow pixels
		joined := c.xmm(r[1])
		c.emit(x86.VEXTRACTI128(operand.U8(1), from, joined))
		c.emit([...]opcode{1: x86.VPUNPCKLDQ, 2: x86.VPUNPCKLQDQ}[size](joined, c.xmm(r[0]), joined))
		c.storeOne(r[1], 8*size, to)
	}
}

func (c *compiler) storeOne(from, size int, to operand.Mem) {
	switch size {
	case 1:
		c.emit(x86.VPEXTRB(operand.U8(0), c.xmm(from), to))
	case 2:
		c.emit(x86.VPEXTRW(operand.U8(0), c.xmm(from), to))
	case 4:
		c.emit(x86.VMOVD(c.xmm(from), to))
	case 8:
		c.emit(x86.VMOVQ(c.xmm(from), to))
	default:
		c.emit(x86.VMOVDQU(c.xmm(from), to))
	}
}
