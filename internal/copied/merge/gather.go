package merge

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// Scatterer blends the fragments from first on as one row. It stops at end, or at a fragment
// outside the target, and returns where.
type Scatterer func(b *Batch, t *Bound, first, end int) int

// BlendScattered is the Scatterer for pixels of a type.
//
// Nothing looks for a pixel that comes twice. A blend depends only on the bits of
// its inputs, so a result is right if its pixel still holds what was gathered. If
// not, an earlier fragment has changed the pixel, and this one waits for another
// round. So do all later ones of that pixel, which keeps their order.
func BlendScattered[Pixel comparable](b *Batch, t *Bound, first, end int) int {
	rows, stop := (*[2][Capacity]Pixel)(unsafe.Pointer(&b.scratch)), gather[Pixel](b, t, first, end)
	blend := func(dst unsafe.Pointer, i, n int) {
		t.Plan.Run(support.Operand{At: dst}, unsafe.Pointer(&b.colors[i]), nil, n, 1)
	}
	for end = stop; first < end; {
		copy(rows[1][first:end], rows[0][first:end])
		blend(unsafe.Pointer(&rows[1][first]), first, end-first)
		waiting := first
		for i := scatter[Pixel](b, t.Origin, first, end); i < end; i = scatter[Pixel](b, t.Origin, i+1, end) {
			b.offsets[waiting], b.colors[waiting], rows[0][waiting] = b.offsets[i], b.colors[i], *(*Pixel)(unsafe.Add(t.Origin, b.offsets[i]))
			waiting++
		}

		// Fragments that pile up on a few pixels would need a round each.
		if 4*(waiting-first) > 3*(end-first) {
			for ; first < waiting; first++ {
				blend(unsafe.Add(t.Origin, b.offsets[first]), first, 1)
			}
		}
		end = waiting
	}
	return stop
}

// gather copies the pixel of each fragment from i on to the first row of scratch, and
// notes its offset. It stops at end, or at a fragment outside the target, and returns where.
func gather[Pixel comparable](b *Batch, t *Bound, i, end int) int {
	row := (*[Capacity]Pixel)(unsafe.Pointer(&b.scratch))
	origin, left, top, width, height, stride := t.Origin, b.left, b.top, b.width, b.height, t.Stride
	fetch := func(x, y, i int) {
		offset := y*stride + x*int(unsafe.Sizeof(row[0]))
		b.offsets[i] = offset
		row[i] = *(*Pixel)(unsafe.Add(origin, offset))
	}
	for last := end - 3; uint(i) < Capacity-3 && i < last; i += 4 { // the first test spares the bounds checks
		p := (*[4]point)(b.points[i:])
		x, y := p[0].x-left, p[0].y-top
		if uint(x) >= width || uint(y) >= height {
			break
		}
		fetch(x, y, i)
		if x, y = p[1].x-left, p[1].y-top; uint(x) >= width || uint(y) >= height {
			break
		}
		fetch(x, y, i+1)
		if x, y = p[2].x-left, p[2].y-top; uint(x) >= width || uint(y) >= height {
			break
		}
		fetch(x, y, i+2)
		if x, y = p[3].x-left, p[3].y-top; uint(x) >= width || uint(y) >= height {
			break
		}
		fetch(x, y, i+3)
	}
	for ; i < end && b.inside(b.points[i]); i++ {
		fetch(b.points[i].x-left, b.points[i].y-top, i)
	}
	return i
}

// scatter stores the result of each fragment from i on. It stops at end, or at a
// fragment whose pixel has changed since it was gathered, and returns where.
func scatter[Pixel comparable](b *Batch, origin unsafe.Pointer, i, end int) int {
	rows := (*[2][Capacity]Pixel)(unsafe.Pointer(&b.scratch))
	store := func(i int) bool {
		pixel := (*Pixel)(unsafe.Add(origin, b.offsets[i]))
		if *pixel != rows[0][i] {
			return false
		}
		*pixel = rows[1][i]
		return true
	}
	for last := end - 3; uint(i) < Capacity-3 && i < last; i += 4 { // as in gather
		switch {
		case !store(i):
			return i
		case !store(i + 1):
			return i + 1
		case !store(i + 2):
			return i + 2
		case !store(i + 3):
			return i + 3
		}
	}
	for i < end && store(i) {
		i++
	}
	return i
}
