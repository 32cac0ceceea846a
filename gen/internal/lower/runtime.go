package lower

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// The programs in this file take their state at run time, in a control block.

// A control block numbers slots as the IR does.
var _ [planner.SlotStride]struct{} = [ir.SlotStride]struct{}{}

// controls reads the fields of a control block of type T. Taking a field's
// address in block gives its place.
type controls[T control.Block] struct {
	*lowering
	block *T
}

// newControls starts a program whose last stream is the control block.
func newControls[T control.Block](s abi.Prototype, second bool, others ...ir.Stream) controls[T] {
	block := new(T)
	last := ir.Stream{Name: "control", Operand: int(abi.Control), Size: int(unsafe.Sizeof(*block)), Element: 4, Aligned: true, Uniform: true}
	return controls[T]{newLowering(s, s.Signature(second, false), append(others, last)...), block}
}

func (c controls[T]) index(field *uint32) int {
	return int(uintptr(unsafe.Pointer(field))-uintptr(unsafe.Pointer(c.block))) / 4
}

func (c controls[T]) word(field *uint32) ir.Value { return c.load(abi.Control, c.index(field)) }

// pick lets a field say which operand the stream of a role reads. It must come
// before any load.
func (c controls[T]) pick(role abi.Role, field *uint32) {
	by := &c.streams[c.stream(role)].PickedBy
	by.Stream, by.Word = c.stream(abi.Control), c.index(field)
}

// masked keeps the bits of the target that are set in keep. A mask that writes anything
// writes all of a pixel that is one channel.
func (c controls[T]) masked(keep *[4]uint32, words []ir.Value) *ir.Program {
	for i, d := range c.old() {
		if channelsOf(c.Target)[0].Width < 8*c.Target.Size() {
			words[i] = c.Do(ir.Merge, c.word(&keep[i]), d, words[i])
		}
	}
	return c.Finish(c.reordered(c.Target, words)...)
}

// Streams of Table: the rows that each term's colour and alpha factor read.
var tableOperands = [2][2]string{{"srcColor", "srcAlpha"}, {"destColor", "destAlpha"}}

// Table returns the table-driven kernel for 32-bit pixels with alpha last, in
// integer arithmetic. saturates adds what SRC_ALPHA_SAT needs.
func Table(color, alpha spec.BlendOp, saturates bool, v abi.Variant) *ir.Program {
	var operands []ir.Stream
	for i := range 4 {
		operands = append(operands, ir.Stream{Name: tableOperands[i/2][i%2], Operand: int(abi.Roles) + i, Size: 4, Element: 1})
	}
	c := newControls[control.Table](abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8, Variant: v}, false, operands...)
	for i := range operands {
		c.pick(abi.Roles+abi.Role(i), &c.block.Factors[i/2].Rows[i%2])
	}
	in, ops := c.inputs(), [2]spec.BlendOp{color, alpha}

	quad := func(word ir.Value) ir.Value { return c.Cast(ir.Quad, word) }
	var factors [2]pixel
	for term := range factors {
		f, word := &c.block.Factors[term], c.Word(0)
		if color.UsesFactors() {
			word = c.load(abi.Roles+abi.Role(2*term), 0)
			if saturates {
				ceiling := c.Do(ir.Or, c.Not(c.load(abi.Target, 0)), c.word(&f.Unsaturated))
				word = c.Cast(ir.Word, c.Do(ir.Min, quad(word), quad(ceiling)))
			}
			word = c.Permute(word, c.stream(abi.Control), c.index(&f.Pick[0]))
		}
		if alpha.UsesFactors() {
			word = c.Cast(ir.Word, c.Do(ir.ChooseBytes, quad(c.word(&f.TakeAlpha)), quad(c.load(abi.Roles+abi.Role(2*term+1), 0)), quad(word)))
		}
		factors[term] = c.bytes(c.Do(ir.Xor, word, c.word(&f.Flip)))
	}
	var r pixel
	for ch := range r {
		r[ch] = c.combine(ops[ch/spec.Alpha], in.s[ch], factors[0][ch], in.d[ch], factors[1][ch])
	}
	word := c.math.write(r, in.d)[0]
	if !control.FactorsCanKeep(color) {
		word = c.Cast(ir.Word, c.Do(ir.ChooseBytes, quad(c.word(&c.block.Keep)), quad(c.load(abi.Target, 0)), quad(word)))
	}
	return c.Finish(word)
}

// ByteSum returns the table-driven kernel for ADD on pixels of one byte, in integer arithmetic.
func ByteSum(v abi.Variant) *ir.Program {
	row := func(term int) ir.Stream {
		return ir.Stream{Name: tableOperands[term][0], Operand: int(abi.Roles) + term, Size: 1, Element: 1}
	}
	c := newControls[control.ByteTable](abi.Prototype{Target: spec.R8, Source: spec.R8, Variant: v}, false, row(0), row(1))
	for term := range c.block.Factors {
		c.pick(abi.Roles+abi.Role(term), &c.block.Factors[term].Row)
	}
	factor := func(term int) ir.Value {
		f := &c.block.Factors[term]
		return c.Do(ir.Xor, c.Do(ir.And, c.byteAt(abi.Roles+abi.Role(term), 0), c.bytes(c.word(&f.Take))[0]), c.bytes(c.word(&f.Flip))[0])
	}
	return c.Finish(c.drive(func(in inputs) pixel {
		return pixel{c.combine(spec.BlendOpAdd, in.s[0], factor(0), in.d[0], factor(1))}
	})...)
}

// TableDriven returns the kernel of a way, whose source is shader output unless the way is
// ByLogic. It returns nil if the target never takes that way.
func TableDriven(way planner.Way, s abi.Prototype) *ir.Program {
	switch e := control.EncodingOf(s.Target); {
	case way == planner.NoWork, way == planner.BySideSum && !e.FourFloats, s.Target.Blendable() == (way == planner.ByLogic):
		return nil
	case way == planner.ByLogic:
		return Logic(s)
	case way == planner.ByStoring:
		return Store(s.Target, s.Source, s.Variant)
	}
	p := Float(s, way == planner.ByAnyOp)
	if way == planner.BySideSum {
		p.Interleaved = interleavedSum(s)
	}
	return p
}

// Float returns the table-driven kernel for a prototype whose source is RGBA32F. Unless it is
// general, it lacks MIN, MAX and the second source.
func Float(s abi.Prototype, general bool) *ir.Program {
	c := newControls[planner.FloatBlock](s, general)
	if c.flushes = true; general {
		c.pick(abi.Second, &c.block.Second)
	}
	in, m, channels := c.inputs(), floats{c.lowering}, s.Target.Info().Channels

	// All that a factor can read goes into slots, for the control block to pick from.
	slots := c.Put(ir.None, planner.ZeroSlot, m.zero())
	for operand, values := range [...]pixel{planner.OfSource: in.s, planner.OfTarget: in.d, planner.OfSecond: in.s1} {
		for ch, x := range values {
			if x != ir.None && (ch == spec.Alpha || channels[ch].Kind != spec.KindNone) {
				slots = c.Put(slots, planner.SlotOf(uint8(operand), ch), x)
			}
		}
	}
	slots = c.Put(slots, planner.SaturateSlot, c.weight(planner.Weight{Operand: planner.OfSaturate}, in))

	var r pixel
	for ch, channel := range channels {
		if channel.Kind == spec.KindNone {
			continue
		}
		half := ch / spec.Alpha
		first := half * spec.Alpha // the colours have one scale and one sign
		term := func(t *planner.FloatTerm, x ir.Value) ir.Value {
			picked := c.Get(slots, c.stream(abi.Control), c.index(&t.Slot[ch]))
			x = c.Do(ir.FMul, x, c.Do(ir.FMulAdd, picked, c.Cast(ir.Float, c.word(&t.Scale[first])), c.Cast(ir.Float, c.word(&t.Bias[ch]))))
			if m.unbounded() {
				return c.Do(ir.Negate, c.word(&t.Negate[first]), x)
			}
			return x
		}
		r[ch] = c.Do(ir.FAdd, term(&c.block.Terms[0], in.s[ch]), term(&c.block.Terms[1], in.d[ch]))
		if general { // max(s, d) is −min(−s, −d)
			flip := func(x ir.Value) ir.Value { return c.Do(ir.Negate, c.word(&c.block.Greatest[half]), x) }
			r[ch] = c.Do(ir.Choose, c.word(&c.block.Extreme[half]), flip(m.least(flip(in.s[ch]), flip(in.d[ch]))), r[ch])
		}
		r[ch] = m.clamped(r[ch], m.bound(r[ch]))
	}
	return c.masked(&c.block.Keep, m.write(r, in.d))
}

// Store returns the kernel for blending off, with a run-time write mask.
func Store(target, source spec.Format, v abi.Variant) *ir.Program {
	c := newControls[control.Mask](abi.Prototype{Target: target, Source: source, Variant: v}, false)
	return c.masked(&c.block.Keep, State{spec.DefaultRenderTargetBlendDesc()}.words(c.lowering))
}

// Logic returns the kernel for any logic op and write mask. Between equal formats it suits
// all pixels of their size and element.
func Logic(s abi.Prototype) *ir.Program {
	c := newControls[planner.LogicBlock](s, false)
	words := c.old()
	for i, d := range words {
		var truth [4]ir.Value
		for row := range truth {
			truth[row] = c.word(&c.block.Truth[i][row])
		}
		words[i] = c.logic(truth, c.sourceCodes(i), d)
	}
	return c.Finish(c.unlessUncovered(words)...)
}
