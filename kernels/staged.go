package kernels

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/kernels/internal/stage"
)

// Staging works through a row in chunks whose scratch stays in the L1 cache. Go
// clears that scratch on every call, so short rows get a small one.
const (
	shortChunk = 32
	longChunk  = 256

	widestPixel  = 16
	scratchBytes = 2*widestPixel + 4 + 1 // for each pixel: two sources, a target and coverage
)

//go:noinline
func (p *plan) runShort(dst, src, src1, coverage unsafe.Pointer, n int, v control.Variant) {
	var scratch [shortChunk * scratchBytes]byte
	p.runStaged(dst, src, src1, coverage, n, v, scratch[:])
}

//go:noinline
func (p *plan) runLong(dst, src, src1, coverage unsafe.Pointer, n int, v control.Variant) {
	const line = 64 // vectors that straddle cache lines cost double
	var scratch [longChunk*scratchBytes + line]byte
	p.runStaged(dst, src, src1, coverage, n, v, scratch[-uintptr(unsafe.Pointer(&scratch))%line:][:longChunk*scratchBytes])
}

// stagesTarget reports whether the kernel must blend into a copy of the target,
// from which a second kernel stores under the write mask and coverage.
func (p *plan) stagesTarget(coverage unsafe.Pointer) bool {
	return p.decodeTarget != 0 || p.kind == monomorphized && (p.mono.partial || coverage != nil)
}

func (p *plan) runStaged(dst, src, src1, coverage unsafe.Pointer, n int, v control.Variant, scratch []byte) {
	chunk := len(scratch) / scratchBytes
	srcRow, src1Row := scratch[:chunk*widestPixel], scratch[chunk*widestPixel:]
	dstRow, coverageRow := scratch[2*chunk*widestPixel:], scratch[len(scratch)-chunk:]

	solid, form := v >= control.Solid, v%control.Solid
	if solid {
		repeat(srcRow[:min(n, chunk)*p.workSize], p.decoded(srcRow, src, 1), p.workSize)
	}
	if form == control.Faded {
		repeat(coverageRow[:min(n, chunk)], coverage, 1)
	}

	for at := 0; at < n; at += chunk {
		pixels := min(chunk, n-at)
		d, s, s1, c := unsafe.Add(dst, at*p.dstSize), address(srcRow), src1, coverage
		if !solid {
			s = p.decoded(srcRow, unsafe.Add(src, at*p.srcSize), pixels)
		}
		if p.readsSrc1 {
			s1 = p.decoded(src1Row, unsafe.Add(src1, at*p.srcSize), pixels)
		}
		store := p.store.Covered()
		switch form {
		case control.Masked:
			c = unsafe.Add(coverage, at)
		case control.Faded:
			c = address(coverageRow)
		default:
			store = p.store
		}

		if !p.stagesTarget(c) {
			p.apply(d, s, s1, c, pixels)
			continue
		}
		if p.decodeTarget != 0 {
			stage.Decode(p.decodeTarget, address(dstRow), d, pixels)
		} else {
			copy(dstRow, unsafe.Slice((*byte)(d), pixels*p.dstSize))
		}
		p.apply(address(dstRow), s, s1, nil, pixels)
		stage.Store(store, d, address(dstRow), c, unsafe.Pointer(&p.mask), pixels)
	}
}

// decoded returns source pixels in the form that the kernel takes, converted
// into row if they are not in it already.
func (p *plan) decoded(row []byte, src unsafe.Pointer, n int) unsafe.Pointer {
	if p.decodeSource == 0 {
		return src
	}
	stage.Decode(p.decodeSource, address(row), src, n)
	return address(row)
}

// repeat fills row with the size bytes at pixel.
func repeat(row []byte, pixel unsafe.Pointer, size int) {
	for filled := copy(row, unsafe.Slice((*byte)(pixel), size)); filled < len(row); filled *= 2 {
		copy(row[filled:], row[:filled])
	}
}
