package lower

import (
	"slices"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// The stream of a big-endian format is plain bytes, which are the same on every
// CPU. They are put in order as they are loaded, and back as they are stored, so
// that the rest of the lowering never meets a byte order.

// HostElement returns the bytes in each integer that f keeps in the CPU's order.
func HostElement(f spec.Format) int {
	if f.BigEndian() {
		return 1
	}
	return f.Info().Element.Size()
}

// formatOf returns the format of the pixels with this role, if they are pixels.
func (l *lowering) formatOf(role abi.Role) spec.Format {
	switch role {
	case abi.Target:
		return l.Target
	case abi.Source, abi.Second, abi.Planes, abi.Planes + 1, abi.Planes + 2:
		return l.Source
	default:
		return spec.FormatUnknown
	}
}

// mirrored returns the byte of memory that holds byte i of a pixel of f, and the reverse.
func mirrored(f spec.Format, i int) int {
	if !f.BigEndian() {
		return i
	}
	unit := f.Info().Element.Size()
	if unit == 1 {
		unit = f.Size()
	}
	return i - i%unit + unit - 1 - i%unit
}

// reordered returns the words of a pixel of f in the other of its two orders.
func (l *lowering) reordered(f spec.Format, words []ir.Value) []ir.Value {
	if !f.BigEndian() {
		return words
	}
	if l.paired {
		swapped := make([]ir.Value, len(words))
		for i, half := range words {
			swapped[mirrored(f, 2*i)/2] = l.spread(half, 0x02030001)
		}
		return swapped
	}
	bytes := slices.Repeat([]ir.Value{l.Const(ir.Byte, 0)}, 4*len(words))
	for i := range f.Size() {
		bytes[mirrored(f, i)] = l.DoImm(ir.Extract, words[i/4], i%4)
	}
	var result []ir.Value
	for four := range slices.Chunk(bytes, 4) {
		result = append(result, l.Do(ir.Join, four...))
	}
	return result
}

// stored returns the words of an operand's pixel as memory has them.
func (l *lowering) stored(role abi.Role) []ir.Value {
	words := make([]ir.Value, (8*l.streams[l.stream(role)].Size-1)/l.wordBits()+1)
	for i := range words {
		words[i] = l.storedWord(role, i)
	}
	return words
}

// storedMask returns where memory has these bits of a 4-byte pixel of f.
func storedMask(f spec.Format, mask uint32) (stored uint32) {
	for i := range 4 {
		stored |= mask >> (8 * i) & 0xff << (8 * mirrored(f, i))
	}
	return stored
}
