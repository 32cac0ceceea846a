package support

import (
	"strconv"
	"unsafe"
)

// Chunk is the most pixels in one call of a kernel's body. Assembly cannot be
// preempted, so a longer call would hold up the garbage collector.
const Chunk = 1 << 14

// Unfit reports whether an input of some pixels, each of size bytes, is too
// short for the n pixels of dstSize bytes at dst, or partly overlaps them.
func Unfit(dst unsafe.Pointer, n, dstSize int, in unsafe.Pointer, pixels, size int) bool {
	ahead := uintptr(in) - uintptr(dst)
	return pixels < n || (ahead < uintptr(n*dstSize) || -ahead < uintptr(n*size)) && (ahead != 0 || size != dstSize)
}

// Refusal says why an input is unfit.
func Refusal(kernel, input string, pixels, n int) string {
	if pixels < n {
		return kernel + ": " + input + " is too short: it has " + strconv.Itoa(pixels) + " pixels and dst has " + strconv.Itoa(n)
	}
	return kernel + ": " + input + " partly overlaps dst: pass the same slice or a separate one"
}

// Fraction says that a row ends inside a pixel.
func Fraction(kernel string, elements, perPixel int) string {
	return kernel + ": dst ends in a fraction of a pixel: its length " + strconv.Itoa(elements) + " is not a multiple of " + strconv.Itoa(perPixel)
}

// Streaming is the size in bytes from which a copy is best left to the runtime,
// whose stores then bypass the cache.
const Streaming = 8 << 20

// Move copies size bytes, in pieces that the garbage collector can wait for.
func Move(dst, src unsafe.Pointer, size int) {
	if half := size / 2 &^ 63; half > Streaming/2 {
		Move(dst, src, half)
		Move(unsafe.Add(dst, half), unsafe.Add(src, half), size-half)
		return
	}
	copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
}
