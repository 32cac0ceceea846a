package support

import (
	"strconv"
	"unsafe"
)

// Operand is where a kernel finds the pixels of one argument.
type Operand struct {
	At     unsafe.Pointer // the first pixel of the first row
	Stride int            // in bytes, from one row to the next
}

// Kernel blends a rectangle of at least one pixel, and checks nothing. Its
// operands are an array, as far as it needs them.
type Kernel func(operands *Operand, width, height int)

// The places in that array.
const (
	TargetRole = iota
	SourceRole
	CoverageRole
	SecondRole
	ControlRole // the blend factor, or a control block
	MemberRole  // which of a family of kernels is to run
	PlanesRole  // up to three planes of the source, after its first

	// MostOperands is the length of the longest array.
	MostOperands = PlanesRole + 4
)

// Chunk is the most pixels in one call of a kernel's body. Assembly cannot be
// preempted, so a longer call would hold up the garbage collector.
const Chunk = 1 << 14

// Meets reports whether two runs of at least one byte share memory. It has one
// comparison, so the order of the two is nothing for the CPU to predict.
func Meets(a unsafe.Pointer, aBytes int, b unsafe.Pointer, bBytes int) bool {
	return uintptr(b)-uintptr(a)+uintptr(bBytes-1) < uintptr(aBytes+bBytes-1)
}

// Overlaps reports whether an input shares memory with dst without being dst.
func Overlaps(dst unsafe.Pointer, dstBytes int, in unsafe.Pointer, inBytes int) bool {
	return Meets(dst, dstBytes, in, inBytes) && dstBytes > 0 && (in != dst || inBytes != dstBytes)
}

// Decimal returns a number's text. Inlined, each use would add to the size of a program.
//
//go:noinline
func Decimal(n int) string { return strconv.Itoa(n) }

// Refusal says why an input is too short or Overlaps.
func Refusal(kernel, input string, pixels, n int) string {
	if pixels < n {
		return kernel + ": " + input + " is too short: it has " + Decimal(pixels) + " pixels and dst has " + Decimal(n)
	}
	return kernel + ": " + input + " partly overlaps dst: pass the same slice or a separate one"
}

// Fraction says that a row ends inside a pixel.
func Fraction(kernel string, elements, perPixel int) string {
	return kernel + ": dst ends in a fraction of a pixel: its length " + Decimal(elements) + " is not a multiple of " + Decimal(perPixel)
}

// Streaming is the size in bytes from which a copy is best left to the runtime,
// whose stores then bypass the cache.
const Streaming = 4 << 20

// Move copies size bytes, in pieces that the garbage collector can wait for.
func Move(dst, src unsafe.Pointer, size int) {
	if half := size / 2 &^ 63; half > Streaming/2 {
		Move(dst, src, half)
		Move(unsafe.Add(dst, half), unsafe.Add(src, half), size-half)
		return
	}
	copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
}
