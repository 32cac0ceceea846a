package support

import (
	"math"
	"math/bits"
)

// Extent measures a rectangle of at least one pixel, whose pixels have this size and
// whose rows start pitch apart. It returns the length of a row, and that from the
// start of the first row to the end of the last, and whether both fit an int.
func Extent(width, height, size, pitch uint) (row, extent int, fits bool) {
	rowHigh, rowLow := bits.Mul(width, size)
	lastHigh, last := bits.Mul(height-1, pitch)
	return int(rowLow), int(last + rowLow), rowHigh|lastHigh == 0 && rowLow|last|(last+rowLow) <= math.MaxInt
}

// Modest reports whether sizes and strides, ORed together, are not negative and are
// too small for a product of two to overflow.
func Modest(numbers int) bool { return uint(numbers) < 1<<(bits.UintSize/2-1) }

// Holds reports whether a slice of this length has room for rows that are apart. It
// is the quick test for numbers that are Modest, and a height of at least 1.
func Holds(length, stride, row, height int) bool {
	return row <= stride && (height-1)*stride+row <= length
}

// Shares reports whether two rectangles of one height, with rows of aRow and bRow
// bytes, have a byte in common. Two parts of one atlas have none, although their
// rows alternate in memory. A stride may be zero or negative.
func Shares(a Operand, aRow int, b Operand, bRow, height int) bool {
	ahead := int(uintptr(b.At) - uintptr(a.At)) // from row i of a to row j of b, both counted upwards in memory
	if a.Stride < 0 {
		ahead, a.Stride = ahead-(height-1)*a.Stride, -a.Stride
	}
	if b.Stride < 0 {
		ahead, b.Stride = ahead+(height-1)*b.Stride, -b.Stride
	}
	if ahead >= (height-1)*a.Stride+aRow || ahead <= -((height-1)*b.Stride+bRow) {
		return false
	}
	if a.Stride == b.Stride && a.Stride > 0 { // the quick answer for columns that are apart
		if column := (ahead%a.Stride + a.Stride) % a.Stride; column >= aRow && a.Stride-column >= bRow {
			return false
		}
	}
	for i, j := 0, 0; i < height && j < height; {
		switch {
		case ahead >= aRow:
			i, ahead = i+1, ahead-a.Stride
		case ahead <= -bRow:
			j, ahead = j+1, ahead+b.Stride
		default:
			return true
		}
	}
	return false
}

// Clashes reports whether an input shares some of its bytes with the target, and is
// not the target itself, pixel for pixel.
func Clashes(dst Operand, dstRow int, in Operand, inRow, height int) bool {
	same := in.At == dst.At && inRow == dstRow && (in.Stride == dst.Stride || height == 1)
	return !same && Shares(dst, dstRow, in, inRow, height)
}
