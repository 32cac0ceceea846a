package merge

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// catchUp gives the fragments from Put their coverage. It panics unless they, and a fragment
// with so many outputs, suit the stage.
func (m *Merger) catchUp(outputs int) {
	if m.marked < m.batch.n {
		outputs = support.Lesser(outputs, 1)
	}
	for ; m.marked < m.batch.n; m.marked++ {
		m.coverage[m.marked%Capacity] = m.stage.SampleMask
	}
	if !m.batch.ready || outputs < m.stage.Outputs {
		if m.batch.n, m.marked, m.spared = 0, 0, 0; !m.batch.ready {
			panic(notReady)
		}
		panic(OwnName + ": a fragment has too few outputs: " + m.stage.missing(m.stage.Outputs-1))
	}
}

// mergerOf returns the owner of a batch. Its parameter's name is one that no user gives the type.
func mergerOf(_batch *Batch) *Merger { return (*Merger)(unsafe.Pointer(_batch)) }

// drainMerger blends the fragments that are waiting in a Merger's batch.
func drainMerger(b *Batch) {
	if b.n == 0 {
		return
	}
	m := mergerOf(b)
	s := &m.stage
	if s.Plain() && m.spared&1 == 0 {
		m.marked, m.spared = 0, 0
		b.drainOnto(&s.Targets[0])
		return
	}
	m.catchUp(MostTargets)
	partial, worthwhile := m.spared&s.SampleMask != 0, worthwhileRun
	if m.marked, m.spared = 0, 0; s.Samples > 1 && partial {
		worthwhile *= 5 // the samples at a run's ends differ, so each is blended by itself
	}
	var r Span
	for first, n, credit := 0, b.take(), patience; first < n; {
		kind, length := b.cut(first, n, worthwhile, &credit)
		switch p := &b.points[uint8(first)]; kind {
		case inPlace:
			if r.Length = length; partial {
				r.Coverage = m.coverage[first : first+length]
			}
			for i := 0; i < s.Outputs; i++ {
				r.Outputs[i] = unsafe.Pointer(&m.output(i)[uint8(first)])
			}
			m.aim(&r, p.x, p.y)
			s.Blend(&r, &m.room.span)
		case gathered:
			m.blendStretch(first, first+length)
		case dropped:
		}
		first += length
	}
}

// output returns the row of one. Only its first m.limit entries are its own.
func (m *Merger) output(i int) *[Capacity]Color {
	if i == 0 {
		return &m.batch.colors
	}
	return (*[Capacity]Color)(unsafe.Pointer(&m.outputs[uint(i-1)*m.limit%Capacity])) // more of m follows
}

// aim starts r at a pixel of every target.
func (m *Merger) aim(r *Span, x, y int) {
	for i := range m.stage.Targets[:m.stage.Count] {
		t := &m.stage.Targets[i]
		r.Targets[i] = support.Operand{At: unsafe.Add(t.Origin, y*t.Stride+x*t.Step), Stride: t.Apart}
	}
}

// blendStretch blends the fragments from first up to end, wherever they lie.
func (m *Merger) blendStretch(first, end int) {
	if m.stage.ByAlpha != nil {
		m.stage.coverByAlpha(&m.coverage[first], unsafe.Pointer(&m.batch.colors[first]), end-first)
	}
	for i := range m.stage.Targets[:m.stage.Count] {
		if t := &m.stage.Targets[i]; t.Plan.Kernel != nil {
			m.codecs[i].Sampled(support.Hide(m), support.Hide(t), first, end)
		}
	}
}
