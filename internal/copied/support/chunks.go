package support

import "unsafe"

// Lesser is the builtin min, which a user's package may hide.
func Lesser(a, b int) int {
	if a < b {
		return a
	}
	return b
}

// Tiles cuts a rectangle of at least one pixel into tiles of at most so many: whole rows,
// or parts of one.
func Tiles(width, height, pixels int, tile func(x, y, width, height int)) {
	columns := Lesser(width, pixels)
	for y, rows := 0, int(uint32(pixels)/uint32(columns)); y < height; y += rows {
		for x := 0; x < width; x += columns {
			tile(x, y, Lesser(columns, width-x), Lesser(rows, height-y))
		}
	}
}

// InChunks runs a kernel on a rectangle of at least one pixel, in calls of at most
// Chunk pixels. sizes has the bytes in a pixel of each operand, or 0 for one that is
// not rows, and operands beyond its end are passed as they are. Rows that follow
// each other without a gap in every operand are run as one.
func InChunks(kernel Kernel, operands []Operand, sizes []int, width, height int) {
	joined := true
	for i, size := range sizes {
		joined = joined && operands[i].Stride == width*size
	}
	if joined {
		width, height = width*height, 1
	}
	var chunk [MostOperands]Operand
	Tiles(width, height, Chunk, func(x, y, width, height int) {
		for i, o := range operands {
			if i < len(sizes) {
				o.At = unsafe.Add(o.At, y*o.Stride+x*sizes[i])
			}
			chunk[i] = o
		}
		kernel(Hide(&chunk[0]), width, height)
	})
}

// BytesAt returns the memory from an address on.
func BytesAt(at unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(at), n) }

// Repeat fills row with a pixel. It doubles what it has, up to a block that stays in the
// L1 cache.
func Repeat(row, pixel []byte) {
	for filled, block := copy(row, pixel), len(pixel); filled < len(row); filled += copy(row[filled:], row[:block]) {
		if filled <= 12<<10 {
			block = filled
		}
	}
}
