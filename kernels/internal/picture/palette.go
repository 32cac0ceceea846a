package picture

import (
	"encoding/binary"
	"image/color"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

const paletteSize = 256

// tables is a palette as kernels take it: each word of a [Color], and its high bytes.
type tables [3][paletteSize]uint32

// runWithTables is [Job.Run] in a frame that holds an input's palette.
//
//go:noinline
func (j *Job) runWithTables(in *Input) bool {
	t, palette := support.Hide(new(tables)), (*in.palette)[:min(len(*in.palette), paletteSize)]
	indexes := j.Operands[in.role]
	if j.Width*j.Height < len(palette) || !t.set(support.Operand{}, len(palette), 1, palette, in.form) {
		if !t.set(indexes, j.Width, j.Height, palette, in.form) { // only the colours in use
			return false
		}
	} else if len(palette) < paletteSize {
		for y := range j.Height {
			if !allBelow(unsafe.Slice((*byte)(unsafe.Add(indexes.At, y*indexes.Stride)), j.Width), len(palette)) {
				return false
			}
		}
	}

	if in.palette = nil; in == &j.Mask {
		in.fetch.Control = pipeline.Block(&t[1])
	} else {
		for i := range t {
			j.Operands[abi.Plane(1+i)].At = unsafe.Pointer(&t[i])
		}
	}
	return j.Run()
}

// set enters the colours at some rows of indexes. It fails if one is missing.
func (t *tables) set(indexes support.Operand, width, height int, palette color.Palette, form Form) bool {
	if form != Straight && t.setRGBA(indexes, width, height, palette) {
		return true
	}
	for y := range height {
		for x := range width {
			i := index(indexes, x, y)
			if int(i) >= len(palette) || palette[i] == nil {
				return false
			}
			c := form.Of(palette[i])
			t[0][i], t[1][i], t[2][i] = c.rg, c.ba, c.HighBytes()
		}
	}
	return true
}

// setRGBA is set for the colours of a GIF, and fails at any other. It calls nothing, so its
// loop stays in registers.
func (t *tables) setRGBA(indexes support.Operand, width, height int, palette color.Palette) bool {
	for y := range height {
		for x := range width {
			i := index(indexes, x, y)
			if int(i) >= len(palette) {
				return false
			}
			p, ok := palette[i].(color.RGBA)
			if !ok {
				return false
			}
			t[2][i] = Word(p)
			c := Widened(p)
			t[0][i], t[1][i] = c.rg, c.ba
		}
	}
	return true
}

// index returns one of some rows of indexes. Without an address, they count from 0.
func index(indexes support.Operand, x, y int) byte {
	if indexes.At == nil {
		return byte(x)
	}
	return *(*byte)(unsafe.Add(indexes.At, y*indexes.Stride+x))
}

// allBelow reports whether every byte is below limit. It gives each byte 16 bits and
// adds 256 − limit, so that one which is too large carries into bit 8.
func allBelow(row []byte, limit int) bool {
	const each = 0x0001_0001_0001_0001
	var sums uint64
	gap := uint64(paletteSize-limit) * each
	for ; len(row) >= 8; row = row[8:] {
		eight := binary.LittleEndian.Uint64(row)
		sums |= (eight&(0xff*each) + gap) | (eight>>8&(0xff*each) + gap)
	}
	for _, i := range row {
		sums |= uint64(i) + gap
	}
	return sums&(0x100*each) == 0
}
