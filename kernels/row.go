package kernels

import (
	"math/bits"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

const blenderName = "kernels.Blender"

// Rasterisers blend single pixels, so Blend and BlendInputs recognise the usual call in a few
// instructions, and leave the rest to blendChecked.

// Blend blends a row of source pixels onto dst. Rows of wider elements go
// through [Bytes].
func (b *Blender) Blend(dst, src []byte) {
	if n := b.dstPixel.exactly(len(dst)); uint(n-1) < support.Chunk && plainly(dst, src, n*b.plan.SourceSize) && !b.needsSrc1 {
		b.plan.Run(abi.Row, n, pipeline.Row{Target: address(dst), Source: address(src)})
	} else {
		b.blendChecked(dst, &Inputs{Src: src})
	}
}

// BlendInputs is [Blender.Blend] with a second source, a solid colour or coverage.
func (b *Blender) BlendInputs(dst []byte, in Inputs) {
	n, c := b.dstPixel.exactly(len(dst)), &in.Coverage
	if uint(n-1) < support.Chunk && !in.Solid && plainly(dst, in.Src, n*b.plan.SourceSize) &&
		(!b.needsSrc1 || plainly(dst, in.Src1, n*b.plan.SourceSize)) &&
		(c.form.Step == abi.Absent || c.form.Step == abi.Rows && c.form.Plain() && plainly(dst, c.row, n)) {
		b.plan.Run(abi.VariantOf(false, c.form.Step), n, pipeline.Row{Target: address(dst), Source: address(in.Src), Coverage: address(c.row), Second: address(in.Src1)})
	} else {
		b.blendChecked(dst, &in)
	}
}

func (b *Blender) blendChecked(dst []byte, in *Inputs) {
	n, form := b.check(dst, in), in.Coverage.form
	if n == 0 || form.None() {
		return
	}
	v, row := abi.VariantOf(in.Solid, form.Step), pipeline.Row{Target: address(dst), Source: address(in.Src), Coverage: in.Coverage.address(), Second: address(in.Src1)}
	var color [pipeline.WidestPixel]byte // a copy, since the pixel may lie in dst
	if in.Solid {
		copy(color[:], in.Src)
		row.Source = unsafe.Pointer(&color)
	}
	if form.Plain() {
		b.plan.Run(v, n, row)
		return
	}
	var j pipeline.Job
	j.StartRow(&b.plan.Plan, v, n, row)
	form.Fetch(&j)
	j.Follow(&b.plan.Plan, v)
	j.RunApart()
}

// plainly reports whether row has size bytes that lie apart from dst.
func plainly(dst, row []byte, size int) bool {
	return len(row) >= size && !support.Meets(address(dst), len(dst), address(row), size)
}

// pixels returns the number of pixels in dst, or panics if it ends inside one.
func (b *Blender) pixels(dst []byte) int {
	n := b.dstPixel.exactly(len(dst))
	if size := b.plan.TargetSize; size != 0 && (uint(n) > uint(len(dst)) || uint64(n)*uint64(size) != uint64(len(dst))) {
		panic(support.Fraction(blenderName, len(dst), size))
	}
	return n
}

// fit panics unless an input has n pixels of size bytes, which either are dst itself
// or lie apart from it.
func fit(name string, dst, row []byte, n, size int) {
	if uint64(len(row)) < uint64(n)*uint64(size) || support.Overlaps(address(dst), len(dst), address(row), n*size) {
		panic(support.Refusal(blenderName, name, len(row)/size, n))
	}
}

// check returns the number of pixels in dst, or panics if the inputs do not suit it.
func (b *Blender) check(dst []byte, in *Inputs) int {
	n, size := b.pixels(dst), b.plan.SourceSize
	switch {
	case n == 0:
		return 0
	case !in.Solid:
		fit("src", dst, in.Src, n, size)
	case len(in.Src) < size:
		panic(blenderName + ": src is too short: a solid color is one whole pixel")
	}
	if b.needsSrc1 {
		if len(in.Src1) == 0 {
			panic(blenderName + ": the state reads a second source, and there is none: pass it as Inputs.Src1")
		}
		fit("src1", dst, in.Src1, n, size)
	}
	in.Coverage.check(dst, n)
	return n
}

// divisor divides by the size of a pixel, without a division.
type divisor struct {
	inverse uint // of the size's odd factor, modulo the size of a uint
	twos    int  // how often 2 divides the size
}

func newDivisor(size int) divisor {
	d := divisor{inverse: 1, twos: bits.TrailingZeros(uint(size))}
	for odd := uint(size >> d.twos); odd*d.inverse != 1; { // each round doubles the bits that are right
		d.inverse *= 2 - odd*d.inverse
	}
	return d
}

// exactly returns the quotient if there is no remainder. Otherwise the result,
// taken as unsigned, is above the largest quotient that there can be.
func (d divisor) exactly(bytes int) int { return int(bits.RotateLeft(uint(bytes)*d.inverse, -d.twos)) }
