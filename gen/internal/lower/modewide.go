package lower

import (
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/modemath"
	"github.com/blendgen/blendgen/spec"
)

// wide returns the words of the new pixel in float arithmetic.
func (c compositing) wide() []ir.Value {
	ar, in := newSteps(c.Builder), c.inputs()
	s, d := in.s, in.d
	if c.StraightSource {
		s = modemath.Premultiply(ar, s)
	}
	if c.StraightTarget {
		d = modemath.Premultiply(ar, d)
	}
	r := c.bounded(modemath.Wide(ar, c.row, modemath.SwitchesOf[ir.Value](c.row, c.Composite, c.Target, c.Source), c.Target.Kind(), s, d))
	if c.StraightTarget {
		erases := c.Word(0)
		if c.row.Erases() {
			erases = c.Not(erases)
		}
		return c.writeStraight(c.Written(), erases, r, in.d, c.resultWeight())
	}
	return c.math.write(c.written(c.Written(), r, in.d), in.d)
}

func (l *lowering) bounded(p pixel) pixel {
	for i, x := range p {
		p[i] = floats{l}.bound(x)
	}
	return p
}

// resultWeight returns the coverage from 0 to 1, or nil if there is none.
func (l *lowering) resultWeight() *ir.Value {
	if !l.covered() {
		return nil
	}
	w := floats{l}.coverage()
	return &w
}

// writeStraight applies any weight to a clamped premultiplied result, and returns
// the words of the straight target, which holds d. erases is a mask, which is
// set for a row that clears hidden colour.
func (l *lowering) writeStraight(mask spec.ColorWriteEnable, erases ir.Value, r, d pixel, weight *ir.Value) []ir.Value {
	ar, m, w := newSteps(l.Builder), floats{l}, l.Float(1)
	if weight != nil {
		w = *weight
	}
	r = modemath.Unpremultiply(ar, l.Target.Kind(), r, d, weight)
	words := floats{l.uncovered()}.write(l.written(mask, l.bounded(r), d), d)
	visible := l.Do(ir.Choose, erases, w, ar.IfEqual(r[spec.Alpha], m.zero(), d[spec.Alpha], l.Float(1)))
	for i, old := range l.old() {
		words[i] = l.Do(ir.IfSame, visible, m.zero(), old, words[i])
	}
	if roundTrips(l.Target) {
		return words
	}
	return l.unlessUncovered(words)
}
