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
	rows, tolerated := (*[2][Capacity]Sample)(unsafe.Pointer(&m.batch.scratch)), (end-first)/8
	m.surprises, m.careful = 0, m.careful || m.stage.Samples > 4
	for first < end {
		i, n := first, end
		if m.careful {
			i = 0
			first, n = gatherGroups[Sample](m, t, first, end)
		} else {
			gatherFirsts[Sample](m, t, first, end)
			first = end
		}
		m.blendGathered(t, i, n)
		for i = scatterGroups[Sample](m, t.Origin, i, n); i < n; i = scatterGroups[Sample](m, t.Origin, i+1, n) {
			m.surprises++
			for left := m.room.masks[uint8(i)]; left != 0; left &= left - 1 { // one of these is not what was gathered
				sample := (*Sample)(unsafe.Add(t.Origin, m.batch.offsets[uint8(i)]+bits.TrailingZeros16(left)*t.Apart))
				if was := &rows[0][uint8(i)]; *sample != *was {
					*was = *sample
					m.blendGathered(t, i, i+1)
				}
				*sample = rows[1][uint8(i)]
			}
		}
	}
	m.careful = m.surprises > tolerated
}

// blendGathered leaves the results for some groups in the second row of scratch.
func (m *Merger) blendGathered(t *Bound, i, end int) {
	colors, seconds := m.output(t.Slot), &m.outputs
	if m.careful {
		colors, seconds = &m.room.colors[0], &m.room.colors[1]
	}
	was := unsafe.Add(unsafe.Pointer(&m.batch.scratch), i*t.Size)
	if now := unsafe.Add(was, Capacity*t.Size); i < end {
		copy(support.BytesAt(now, (end-i)*t.Size), support.BytesAt(was, (end-i)*t.Size))
		t.Plan.Run(support.Operand{At: now}, unsafe.Pointer(&colors[uint8(i)]), unsafe.Pointer(&seconds[uint8(i)]), end-i, 1)
	}
}

// gatherFirsts takes each fragment for one group, in the hope that its samples are equal. That spares
// comparing them twice, and moving its sources.
func gatherFirsts[Sample comparable](m *Merger, t *Bound, i, end int) {
	b, row := &m.batch, (*[Capacity]Sample)(unsafe.Pointer(&m.batch.scratch))
	origin, stride, step, samples := t.Origin, t.Stride, t.Step, m.stage.SampleMask&15
	for ; uint(i) < Capacity && i < end; i++ {
		if p, group := b.points[i], m.coverage[i]&samples; uint(p.x) < b.width && uint(p.y) < b.height {
			offset := p.y*stride + p.x*step
			b.offsets[i], m.room.masks[i], row[i] = offset, group, *(*Sample)(unsafe.Add(origin, offset+m.steps[group&15][0]))
		} else {
			m.room.masks[i] = 0
		}
	}
}

// gatherGroups notes the place, the value and the sources of each group that the fragments from i
// on cover. It stops at end or when out of room, and returns where, and how many groups it has.
func gatherGroups[Sample comparable](m *Merger, t *Bound, i, end int) (next, n int) {
	b, row, outputs := &m.batch, (*[Capacity]Sample)(unsafe.Pointer(&m.batch.scratch)), m.output(t.Slot)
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
				m.surprises++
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
		group := m.room.masks[uint8(i)] & 15
		if group == 0 {
			continue
		}
		at, steps := unsafe.Add(origin, m.batch.offsets[uint8(i)]), &m.steps[group]
		a, b, c, d := (*Sample)(unsafe.Add(at, steps[0])), (*Sample)(unsafe.Add(at, steps[1])), (*Sample)(unsafe.Add(at, steps[2])), (*Sample)(unsafe.Add(at, steps[3]))
		if was := &rows[0][uint8(i)]; *a != *was || *b != *was || *c != *was || *d != *was {
			break
		}
		now := &rows[1][uint8(i)]
		*a = *now
		*b = *now
		*c = *now
		*d = *now
	}
	return i
}
