package merge

import (
	"errors"
	"math"
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// MergerDesc is the blend state of all slots, as in D3D12_BLEND_DESC.
type MergerDesc struct {
	AlphaToCoverageEnable, IndependentBlendEnable bool
	RenderTarget                                  [MostTargets]planner.MergerState
}

// Merger is the blend stage of Direct3D's output merger: any desc, on up to eight targets with
// up to 16 samples. Keep one, and Reset it for each draw. Nothing allocates but an error.
//
// It collects fragments in batches, and gives the result of blending them in the order of the
// calls. A pixel changes at some time between its call and the next Flush or Reset. Fragments
// outside the frame are dropped. Putting one before a Reset has succeeded, or with too few
// outputs, panics, at the latest in Flush.
//
// It is for one goroutine. Several may share a frame if they put to different pixels.
type Merger struct {
	batch    Batch
	outputs  [Capacity]Color  // those after the first, each limit long
	coverage [Capacity]uint16 // of the fragments before marked. Put leaves it alone
	room     packedRoom

	steps [16][4]int // from a pixel to the members of each group, in bytes

	marked, limit uint   // limit is the most fragments that there is room for
	quick         uint   // before so many, a fragment needs only its first output and no check
	surprises     int    // groups whose samples were not all what was gathered
	careful       bool   // the last stretch had many, as where triangles are small, so compare them first
	spared        uint16 // the samples that some fragment lacks
	stage         Stage
	factor        [4]float32
	states        [MostTargets]planner.MergerState // as the targets of stage
	codecs        [MostTargets]*Codec
	chosen        [MostTargets]choice
}

// choice is all that a plan depends on.
type choice struct {
	codec  *Codec
	state  planner.MergerState
	factor [4]uint32
}

// Reset flushes m, and then makes it apply desc to frame, with a blend factor of 1,1,1,1 and a
// sample mask of all ones. It keeps only the pixels of the targets. If Direct3D would refuse the
// desc, or a target is too short or overlaps another, the error names the slot and the field.
func (m *Merger) Reset(desc *MergerDesc, frame *MergerFrame) error {
	m.Flush()
	m.batch.ready = false
	if fault := m.bind(desc, frame); fault != "" {
		m.stage.Samples, m.stage.SampleMask, m.stage.Count, m.stage.Outputs, m.quick = 0, 0, 0, 0, 0
		return errors.New(OwnName + ".Reset: " + fault)
	}
	m.batch.width, m.batch.height, m.batch.ready = uint(frame.Width), uint(frame.Height), true
	m.factor, m.limit, m.stage.SampleMask = [4]float32{1, 1, 1, 1}, Capacity, m.stage.Every()
	if m.quick = Capacity - 1; m.stage.Outputs > 1 {
		m.limit, m.quick = Capacity/uint(m.stage.Outputs-1), 0
	}
	for i := 0; i < m.stage.Count; i++ {
		m.choose(i)
	}
	return nil
}

// bind sets up the stage, but for its plans. It returns the first fault, or "".
func (m *Merger) bind(desc *MergerDesc, frame *MergerFrame) string {
	if desc == nil || frame == nil {
		return "the desc or the frame is nil"
	}
	if fault := frame.fault(); fault != "" {
		return fault
	}
	s := &m.stage
	if s.Samples, s.ByAlpha, s.Outputs, s.Sizes, s.Count = frame.samples(), nil, 0, [MostTargets]uint8{}, 0; desc.AlphaToCoverageEnable {
		s.ByAlpha = ByAlpha
		s.Reads(0, colorSize)
	}
	for slot := range frame.Targets {
		if frame.Targets[slot].Format == 0 {
			continue
		}
		t, state := &s.Targets[s.Count], &m.states[s.Count]
		if *state = desc.RenderTarget[0]; desc.IndependentBlendEnable {
			*state = desc.RenderTarget[slot]
		}
		codec, fault := frame.place(t, slot)
		if fault == "" {
			fault = m.slotFault(desc, slot, &codec.Encoding)
		}
		if fault != "" {
			return "target " + support.Decimal(slot) + ": " + fault
		}
		for i := range s.Targets[:s.Count] {
			for plane := 0; plane < frame.planes(t); plane++ {
				if frame.meets(&s.Targets[i], t.plane(plane), frame.Width*t.Step) {
					return Overlap(slot, s.Targets[i].Slot)
				}
			}
		}
		if s.Reads(slot, colorSize); t.Second {
			s.Reads(1, colorSize)
		}
		m.codecs[s.Count] = codec
		s.Count++
	}
	return ""
}

// slotFault says why Direct3D would refuse the state of the next target, or returns "".
func (m *Merger) slotFault(desc *MergerDesc, slot int, e *planner.Encoding) string {
	t, state := &m.stage.Targets[m.stage.Count], &m.states[m.stage.Count]
	fault, second := planner.StateFault(state, e), planner.FieldNaming(state, planner.OfSecond)
	switch t.Second = second != ""; {
	case fault != "":
		return fault
	case state.LogicOpEnable && desc.IndependentBlendEnable:
		return "LogicOpEnable and IndependentBlendEnable are both true: turn one off"
	case t.Second && slot > 0:
		return second + " reads the second source, which only target 0 may, with no other target bound"
	case m.stage.Count > 0 && m.stage.Targets[0].Second:
		return "is bound while RenderTarget[0]." + planner.FieldNaming(&m.states[0], planner.OfSecond) + " reads the second source: leave all other slots empty"
	case slot == 0 && desc.AlphaToCoverageEnable && e.Numbers >= planner.Unsigned:
		return "AlphaToCoverageEnable needs a float alpha, and " + e.Name + " holds integers"
	}
	return ""
}

// choose plans a target: its state's own kernel if it is listed, and else a table-driven one.
func (m *Merger) choose(i int) {
	p, codec := &m.stage.Targets[i].Plan, m.codecs[i]
	last, factor := &m.chosen[i], *(*[4]uint32)(unsafe.Pointer(&m.factor))
	if last.codec == codec && last.state == m.states[i] && last.factor == factor { // as one draw after another mostly is
		return
	}
	last.codec, last.state, last.factor = codec, m.states[i], factor
	if p.Kernel = codec.Fused[Find(support.Hide(&m.states[i]))]; p.Kernel != nil {
		*(*[4]float32)(unsafe.Pointer(&p.Control)) = m.factor
	} else {
		p.Kernel = codec.Ways[planner.Choose(&p.Control, &m.states[i], &codec.Encoding, &m.factor)]
	}
}

// SetFactor sets the blend factor for later fragments: red, green, blue and alpha. Each target
// clamps it to its own range.
func (m *Merger) SetFactor(k [4]float32) {
	changes := false
	for c := range k {
		changes = changes || math.Float32bits(k[c]) != math.Float32bits(m.factor[c])
	}
	m.factor = k
	for i := 0; changes && i < m.stage.Count; i++ {
		if planner.FieldNaming(&m.states[i], planner.OfFactor) != "" {
			m.Flush()
			m.choose(i)
		}
	}
}

// SetSampleMask makes later fragments write sample i only if mask has bit i. That holds for the
// one sample of a single-sample target too.
func (m *Merger) SetSampleMask(mask uint32) {
	if samples := uint16(mask) & m.stage.Every(); samples != m.stage.SampleMask {
		m.Flush()
		m.stage.SampleMask = samples
	}
}

// Covered returns the samples that a fragment writes, if it has this coverage and its output 0 has
// this alpha: those that the sample mask and alpha-to-coverage leave. Write depth and stencil to them.
func (m *Merger) Covered(coverage uint16, alpha float32) uint16 {
	return m.stage.Covered(coverage, alpha)
}

// Put blends a fragment that covers every sample, and has only output 0.
func (m *Merger) Put(x, y int, r, g, b, a float32) {
	Enqueue(&m.batch, x, y, Color{r, g, b, a}, drainMerger)
}

// PutSamples blends a fragment that covers sample i if coverage has bit i. outputs[i] goes to slot
// i, and outputs[1] is the second source where the state names one.
func (m *Merger) PutSamples(x, y int, coverage uint16, outputs ...[4]float32) {
	n := m.batch.n
	if n != m.marked || n >= m.quick || len(outputs) == 0 {
		m.putChecked(x, y, coverage, outputs)
		return
	}
	// Other stores part those of the channels, or the compiler would move them in pairs. See Color.
	to, p, c := &m.batch.colors[n%Capacity], &m.batch.points[n%Capacity], &outputs[0]
	to.R = c[0]
	m.batch.n, m.marked, m.spared = n+1, n+1, m.spared|^coverage
	to.G = c[1]
	m.coverage[n%Capacity] = coverage
	to.B = c[2]
	*p = point{x, y}
	to.A = c[3]
}

// putChecked is PutSamples for any fragment.
func (m *Merger) putChecked(x, y int, coverage uint16, outputs [][4]float32) {
	if m.marked != m.batch.n || len(outputs) < m.stage.Outputs || !m.batch.ready {
		m.catchUp(len(outputs))
	}
	n := m.batch.n
	for i := 0; i < m.stage.Outputs; i++ {
		m.output(i)[n%Capacity] = Color{outputs[i][0], outputs[i][1], outputs[i][2], outputs[i][3]}
	}
	m.batch.n, m.marked, m.spared = n+1, n+1, m.spared|^coverage
	if m.batch.points[n%Capacity], m.coverage[n%Capacity] = (point{x, y}), coverage; n+1 == m.limit {
		m.Flush()
	}
}

// PutSpan blends n fragments from x, y rightwards. Each output has four floats a pixel, and a nil
// coverage covers every sample. It panics before any write if one is too short or overlaps a target.
func (m *Merger) PutSpan(x, y, n int, coverage []uint16, outputs ...[]float32) {
	if !m.batch.ready {
		panic(notReady)
	}
	var r Span
	skip, width := 0, int(m.batch.width)
	outside := uint(y) >= m.batch.height || x >= width || x <= -n
	if x < 0 && !outside && n > 0 {
		skip = -x
	}
	if n == 0 {
		return
	}
	if support.Require(OwnName+".PutSpan", TakeInputs(&m.stage, &r, skip, n, coverage, outputs)); outside || width == 0 {
		return
	}
	x += skip
	r.Length = support.Lesser(n-skip, width-x)
	m.aim(&r, x, y)
	support.Require(OwnName+".PutSpan", m.stage.InputFault(&r))
	if m.batch.n > 0 {
		m.Flush()
	}
	m.stage.Blend(&r, &m.room.span)
}

// Flush blends the fragments that are still waiting. Call it before anything else reads or writes
// their pixels. m stays ready for more.
func (m *Merger) Flush() { drainMerger(&m.batch) }
