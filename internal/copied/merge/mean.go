package merge

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// Means has the kernels that average the samples of a format. They work on units, which are
// pixels or, where all are alike, channels.
type Means struct {
	Size, SubtotalSize int // bytes in a unit, and in a subtotal of four
	Two, Four          support.Kernel

	// Subtotal sums four samples, and Sixteen stores the mean of four such subtotals.
	Subtotal, Sixteen support.Kernel

	// Words, unless nil, takes units of one byte four at a time.
	Words *Means
}

// Average stores in a row of so many bytes the mean of 1, 2, 4, 8 or 16 planes.
func (k *Means) Average(dst unsafe.Pointer, planes support.Operand, bytes, samples int) {
	if whole := bytes &^ 3; k.Words != nil && whole > 0 {
		if k.Words.Average(dst, planes, whole, samples); whole == bytes {
			return
		}
		dst, planes.At, bytes = unsafe.Add(dst, whole), unsafe.Add(planes.At, whole), bytes-whole
	}
	if samples > 4 {
		k.throughSubtotals(dst, planes, bytes/k.Size, samples)
		return
	}
	kernel := k.Four
	if samples < 4 {
		kernel = k.Two
	}
	support.Tiles(bytes/k.Size, 1, support.Chunk, func(x, _, n, _ int) {
		onPlanes(kernel, unsafe.Add(dst, x*k.Size), unsafe.Add(planes.At, x*k.Size), planes.Stride, samples, n)
	})
}

// throughSubtotals takes 8 or 16 planes. Of 8, each subtotal counts twice, which leaves the
// mean as it is.
func (k *Means) throughSubtotals(dst unsafe.Pointer, planes support.Operand, units, samples int) {
	const room = 1024
	var subtotals [4][room / 4]uint32
	support.Tiles(units, 1, room/k.SubtotalSize&^15, func(x, _, n, _ int) {
		for i := 0; i < samples/4; i++ {
			onPlanes(k.Subtotal, unsafe.Pointer(&subtotals[i*16/samples]), unsafe.Add(planes.At, 4*i*planes.Stride+x*k.Size), planes.Stride, 4, n)
			if samples == 8 {
				copy(subtotals[2*i+1][:n*k.SubtotalSize/4], subtotals[2*i][:])
			}
		}
		onPlanes(k.Sixteen, unsafe.Add(dst, x*k.Size), unsafe.Pointer(&subtotals), room, 4, n)
	})
}

// onPlanes runs a kernel on 1, 2 or 4 planes. A lone one stands for two.
func onPlanes(kernel support.Kernel, dst, first unsafe.Pointer, apart, planes, n int) {
	var o [support.MostOperands]support.Operand
	o[support.TargetRole].At, o[support.SourceRole].At = dst, first
	for i := 1; i < 4; i++ {
		o[support.PlanesRole+i-1].At = unsafe.Add(first, i&(planes-1)*apart)
	}
	kernel(support.Hide(&o[0]), n, 1)
}
