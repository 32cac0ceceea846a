// Package stage holds the generated kernels behind kernels.New. Those that take
// a state read it from a block of package control.
//
// Nothing here checks its arguments. Each pointer must reach n pixels, and n
// must be at most [Chunk].
package stage

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/control"
)

// Chunk is the most pixels for one call. Assembly cannot be preempted, so a
// longer one would hold up the garbage collector.
const Chunk = 1 << 14

// Vector reports whether the kernels run on vector units.
func Vector() bool { return _stage_isa != _stage_go }

// Use switches to the implementation with this index, for tests.
func Use(isa int) { _stage_isa = isa }

// AlphaToCoverage stores in dst each of the 16-bit sample masks, less the
// samples that the alpha of the RGBA32F pixel at src does not cover.
func AlphaToCoverage(dst, src, masks unsafe.Pointer, samples, n int) {
	alphaToCoverage(dst, src, masks, unsafe.Pointer(&control.Samples{Count: uint32(samples)}), n)
}

// SampleCoverage stores in dst a byte for each 16-bit sample mask: 255 if the
// mask has the sample, and else 0.
func SampleCoverage(dst, masks unsafe.Pointer, sample, n int) {
	sampleCoverage(dst, masks, unsafe.Pointer(&control.Samples{Bit: 1 << sample}), n)
}
