package merge

import (
	"math/bits"
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// A group is some of four neighbouring samples of a pixel, as a mask. A fragment is blended
// once for each group of equal samples that it covers, which is mostly just one.

// members lists the samples of each group. Repeats make it four, so that no branch depends on
// a fragment's coverage, which cannot be predicted.
var members = [16][4]uint8{
	{}, {0, 0, 0, 0}, {1, 1, 1, 1}, {0, 1, 1, 1}, {2, 2, 2, 2}, {0, 2, 2, 2}, {1, 2, 2, 2}, {0, 1, 2, 2},
	{3, 3, 3, 3}, {0, 3, 3, 3}, {1, 3, 3, 3}, {0, 1, 3, 3}, {2, 3, 3, 3}, {0, 2, 3, 3}, {1, 2, 3, 3}, {0, 1, 2, 3},
}

// BlendSampled is Codec.Sampled for samples of a type.
func BlendSampled[Sample comparable](m *Merger, t *Bound, first, end int) {
	for group := range m.steps[:1<<support.Lesser(m.stage.Samples, 4)] {
		to, from := &m.steps[group], &members[group]
		to[0], to[1], to[2], to[3] = int(from[0])*t.Apart, int(from[1])*t.Apart, int(from[2])*t.Apart, int(from[3])*t.Apart
	}
	rows := (*[2][Capacity]Sample)(unsafe.Pointer(&m.batch.scratch))
	blend := func(i, n int) {
		copy(rows[1][i:i+n], rows[0][i:])
		t.Plan.Run(support.Operand{At: unsafe.Pointer(&rows[1][i])}, unsafe.Pointer(&m.room.colors[0][i]), unsafe.Pointer(&m.room.colors[1][i]), n, 1)
	}
	for n := 0; first < end; {
		if first, n = gatherGroups[Sample](m, t, first, end); n > 0 {
			blend(0, n)
		}
		for i := scatterGroups[Sample](m, t.Origin, 0, n); i < n; i = scatterGroups[Sample](m, t.Origin, i+1, n) {
			for left := m.room.masks[i]; left != 0; left &= left - 1 { // an earlier fragment has changed one of these
				sample := (*Sample)(unsafe.Add(t.Origin, m.batch.offsets[i]+bits.TrailingZeros16(left)*t.Apart))
				if *sample != rows[0][i] {
					rows[0][i] = *sample
					blend(i, 1)
				}
				*sample = rows[1][i]
			}
		}
	}
}

// gatherGroups notes the place, the value and the sources of each group that the fragments from i
// on cover. It stops at end or when out of room, and returns where, and how many groups it has.
func gatherGroups[Sample comparable](m *Merger, t *Bound, i, end int) (next, n int) {
	b, row, outputs := &m.batch, (*[Capacity]Sample)(unsafe.Pointer(&m.batch.scratch)), (*[Capacity]Color)(unsafe.Pointer(&m.output(t.Slot)[0]))
	for ; i < end && n <= Capacity-MostSamples; i++ {
		p, left := b.points[uint8(i)], uint(m.coverage[uint8(i)]&m.stage.SampleMask)
		if uint(p.x) >= b.width || uint(p.y) >= b.height {
			continue
		}
		for offset := p.y*t.Stride + p.x*t.Step; left != 0; {
			group := left & 15
			if group == 0 {
				left, offset = left>>4, offset+4*t.Apart
				continue
			}
			at, steps := unsafe.Add(t.Origin, offset), &m.steps[group]
			value := (*Sample)(unsafe.Add(at, steps[0]))
			if *value != *(*Sample)(unsafe.Add(at, steps[1])) || *value != *(*Sample)(unsafe.Add(at, steps[2])) || *value != *(*Sample)(unsafe.Add(at, steps[3])) {
				group &= -group
			}
			row[uint8(n)], b.offsets[uint8(n)], m.room.masks[uint8(n)] = *value, offset, uint16(group)
			if m.room.colors[0][uint8(n)] = outputs[uint8(i)]; t.Second {
				m.room.colors[1][uint8(n)] = m.outputs[uint8(i)]
			}
			left ^= group
			n++
		}
	}
	return i, n
}

// scatterGroups is scatter for groups.
func scatterGroups[Sample comparable](m *Merger, origin unsafe.Pointer, i, end int) int {
	rows := (*[2][Capacity]Sample)(unsafe.Pointer(&m.batch.scratch))
	for ; i < end; i++ {
		at, steps := unsafe.Add(origin, m.batch.offsets[uint8(i)]), &m.steps[m.room.masks[uint8(i)]&15]
		a, b, c, d := (*Sample)(unsafe.Add(at, steps[0])), (*Sample)(unsafe.Add(at, steps[1])), (*Sample)(unsafe.Add(at, steps[2])), (*Sample)(unsafe.Add(at, steps[3]))
		was, now := &rows[0][uint8(i)], &rows[1][uint8(i)]
		if *a != *was || *b != *was || *c != *was || *d != *was {
			break
		}
		*a = *now
		*b = *now
		*c = *now
		*d = *now
	}
	return i
}
