package merge

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// Capacity is the number of fragments in a full batch.
const Capacity = 256

// Color is an RGBA32F pixel. As an array it would be assembled on the stack and
// then copied, and that load would have to wait for four stores.
type Color struct{ R, G, B, A float32 }

// colorSize is its size.
const colorSize = 16

// point is where a fragment lies.
type point struct{ x, y int }

// Batch collects single fragments, which come in any order, until there are enough
// for a vector kernel. A run of neighbours is then blended where it lies. Other
// fragments have their pixels gathered into a row, blended there and stored back.
type Batch struct {
	n             uint // fragments that are waiting
	left, top     int
	width, height uint
	ready         bool       // a Reset has succeeded
	_             [1]uintptr // with the header of a heap object, this starts the rows on a cache line
	colors        [Capacity]Color
	points        [Capacity]point
	offsets       [Capacity]int           // of gathered pixels, in bytes from the origin
	scratch       [2 * Capacity][2]uint64 // two rows of the widest pixels
}

// Enqueue adds a fragment to b, and calls drain if that fills it. It takes drain as an
// argument because the compiler counts the call of a parameter as cheap, and so
// inlines this function and the method that calls it.
func Enqueue(b *Batch, x, y int, c Color, drain func(*Batch)) {
	n := b.n
	b.n++ // first, since the next fragment waits for it
	b.points[n%Capacity], b.colors[n%Capacity] = point{x, y}, c
	if n == Capacity-1 {
		drain(b)
	}
}

// take empties b, and returns how many fragments it had. Each needs a target.
func (b *Batch) take() int {
	n := int(b.n)
	if b.n = 0; n > 0 && !b.ready {
		panic(notReady)
	}
	return n
}

// notReady is the message for a fragment that has nowhere to go.
const notReady = "blendgen: a fragment was put before the first Reset, or after one that failed"

// inside reports whether p is one of the pixels.
func (b *Batch) inside(p point) bool { return uint(p.x-b.left) < b.width && uint(p.y-b.top) < b.height }

// each cuts n fragments into runs and into stretches of others, in order.
//
// A run of a worthwhile length repays a kernel call of its own. Shorter runs, such as those
// at the tip of a triangle, get one too, until together they have fallen short by 16
// pixels. The rest of the batch is then one stretch.
func (b *Batch) each(n, worthwhile int, run func(x, y, first, length int), scattered func(first, end int)) {
	for first, credit := 0, 2*worthwhileRun; first < n; {
		p := &b.points[uint(first)%Capacity]
		length := runLength(p, n-first)
		if credit += length - worthwhile; credit <= 0 {
			scattered(first, n)
			return
		}
		switch x, y := p.x-b.left, p.y-b.top; {
		case uint(y) >= b.height:
		case uint(x) < b.width && uint(x+length) <= b.width:
			run(x, y, first, length)
		default: // a run that leaves the target is rare
			scattered(first, first+length)
		}
		first += length
	}
}

// worthwhileRun is that length for one sample.
const worthwhileRun = 8

// drainOnto blends the fragments that are waiting onto a target of one sample.
func (b *Batch) drainOnto(t *Bound) {
	b.each(b.take(), worthwhileRun, func(x, y, first, length int) {
		t.Plan.Run(support.Operand{At: unsafe.Add(t.Origin, y*t.Stride+x*t.Size)}, unsafe.Pointer(&b.colors[uint(first)%Capacity]), nil, length, 1)
	}, func(first, end int) {
		for at := first; at < end; { // up to each fragment that lies outside
			if at = t.Scattered(support.Hide(b), support.Hide(t), at, end); at < end {
				end = b.dropOutside(at, end)
			}
		}
	})
}

// dropOutside removes those of the fragments from first up to end that lie outside, and
// returns the new end.
func (b *Batch) dropOutside(first, end int) int {
	kept := first
	for i := first; i < end; i++ {
		if p := b.points[i]; b.inside(p) {
			b.points[kept], b.colors[kept] = p, b.colors[i]
			kept++
		}
	}
	return kept
}

// runLength returns how many of the points from p on, up to most, go rightwards one by
// one. It is unrolled because it is a tenth of the time that a long run takes.
func runLength(p *point, most int) (n int) {
	x, y, at := p.x, p.y, unsafe.Pointer(p) // it stays in the batch, which has more after its points
	for ; n+8 <= most; n, x, at = n+8, x+8, unsafe.Add(at, 8*unsafe.Sizeof(*p)) {
		p := (*[8]point)(at)
		if p[0].x != x {
			return n
		}
		if p[1].x != x+1 || p[2].x != x+2 || p[3].x != x+3 || p[4].x != x+4 || p[5].x != x+5 || p[6].x != x+6 || p[7].x != x+7 ||
			p[0].y != y || p[1].y != y || p[2].y != y || p[3].y != y || p[4].y != y || p[5].y != y || p[6].y != y || p[7].y != y {
			break
		}
	}
	for ; n < most && *(*point)(at) == (point{x, y}); x, at = x+1, unsafe.Add(at, unsafe.Sizeof(*p)) {
		n++
	}
	return n
}
