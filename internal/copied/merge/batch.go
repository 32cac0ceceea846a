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

// piece says how some fragments in a row of the batch are blended.
type piece uint8

const (
	inPlace  piece = iota // a run that lies inside
	gathered              // a stretch of any others
	dropped               // a run above or below the target
)

// worthwhileRun is the length of a run that repays a kernel call of its own, for one sample.
// Shorter runs, such as those at the tip of a triangle, get one too, until together they have
// fallen short by the patience. The rest of the batch is then one stretch.
const worthwhileRun, patience = 8, 16

// cut returns the piece that starts at first, of n fragments, and its length. credit starts as the patience.
func (b *Batch) cut(first, n, worthwhile int, credit *int) (piece, int) {
	p := &b.points[uint8(first)]
	length := runLength(p, n-first)
	if *credit += length - worthwhile; *credit <= 0 {
		return gathered, n - first
	}
	switch x, y := p.x-b.left, p.y-b.top; {
	case uint(y) >= b.height:
		return dropped, length
	case uint(x) < b.width && uint(x+length) <= b.width:
		return inPlace, length
	}
	return gathered, length // a run that leaves the target is rare
}

// drainOnto blends the fragments that are waiting onto a target of one sample.
func (b *Batch) drainOnto(t *Bound) {
	var o [support.PlanesRole]support.Operand
	t.Plan.bind(&o)
	for first, n, credit := 0, b.take(), patience; first < n; {
		kind, length := b.cut(first, n, worthwhileRun, &credit)
		switch p := &b.points[uint8(first)]; kind {
		case inPlace:
			o[support.TargetRole].At = unsafe.Add(t.Origin, (p.y-b.top)*t.Stride+(p.x-b.left)*t.Size)
			o[support.SourceRole].At = unsafe.Pointer(&b.colors[uint8(first)])
			t.Plan.Kernel(support.Hide(&o[0]), length, 1)
		case gathered:
			for at, end := first, first+length; at < end; { // up to each fragment that lies outside
				if at = t.Scattered(support.Hide(b), support.Hide(t), at, end); at < end {
					end = b.dropOutside(at, end)
				}
			}
		case dropped:
		}
		first += length
	}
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
