package modemath

import (
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// Switch picks a number by a condition that is the same for every pixel. The
// generator knows most conditions. The library's kernels read theirs from a control
// block, and get the same bits by running the same steps.
type Switch[T comparable] func(yes, no T) T

// Fixed returns the Switch for a condition that is known.
func Fixed[T comparable](holds bool) Switch[T] {
	return func(yes, no T) T {
		if holds {
			return yes
		}
		return no
	}
}

// Switches is all that the wide steps of a row with weights depend on, besides its
// colour function. X needs no switch: it is 0 just where that function is.
type Switches[T comparable] struct {
	Y, Z                           Switch[T]
	Correlated, Conjoint           Switch[T] // the overlap is conjoint or disjoint, and which
	Bytes                          Switch[T] // the pixels are decoded from 8 bits or fewer
	StraightSource, StraightTarget Switch[T]
}

// SwitchesOf returns the switches for a row with c's alpha forms, and a pair of formats.
func SwitchesOf[T comparable](row formula.Row, c spec.Composite, target, source spec.Format) Switches[T] {
	conjoint := row.Layering == spec.LayeringConjoint
	return Switches[T]{
		Fixed[T](row.Y), Fixed[T](row.Z), Fixed[T](conjoint || row.Layering == spec.LayeringDisjoint), Fixed[T](conjoint),
		Fixed[T](spec.IntegerArithmetic(target, source)), Fixed[T](c.StraightSource), Fixed[T](c.StraightTarget),
	}
}

// overlap returns p0, the area that both pixels cover.
func (w Switches[T]) overlap(ar Arithmetic[T], sa, da T) T {
	// In this order a disjoint overlap has no rounding error of its own. Two codes whose
	// sum is 1 decode to a sum that is less than 2^-24 off, and must not overlap at all.
	least, gap := ar.Min(sa, da), ar.Sub(ar.Const(1), ar.Max(sa, da))
	disjoint := ar.Sub(least, gap)
	disjoint = ar.IfLess(disjoint, ar.Min(gap, ar.Const(0x1p-24)), ar.Const(0), disjoint)
	return w.Correlated(w.Conjoint(least, disjoint), ar.Mul(sa, da))
}

// alone returns the area that the side with the alpha own has to itself, and the share
// of that side which this is.
func (w Switches[T]) alone(ar Arithmetic[T], own, other, p0 T) (area, share T) {
	zero, one := ar.Const(0), ar.Const(1)
	area, share = ar.Sub(own, p0), ar.Sub(one, other)
	return w.Correlated(area, ar.Mul(own, share)), w.Correlated(ar.IfEqual(own, zero, one, ar.Div(area, own)), share)
}

// sum returns f·p0 + Y·s·p1 + Z·d·p2 and its alpha, for premultiplied s and d.
func (w Switches[T]) sum(ar Arithmetic[T], x bool, f [3]T, p0 T, s, d [4]T) (out [4]T) {
	sa, da := s[spec.Alpha], d[spec.Alpha]
	p1, sourceShare := w.alone(ar, sa, da, p0)
	p2, targetShare := w.alone(ar, da, sa, p0)
	for c := range spec.Alpha {
		sum := ar.Const(0)
		if x {
			sum = ar.Mul(f[c], p0)
		}
		sum = w.Y(ar.Add(sum, ar.Mul(s[c], sourceShare)), sum)
		out[c] = w.Z(ar.Add(sum, ar.Mul(d[c], targetShare)), sum)
	}
	if x { // the overlap and one side's own area add up to that side's alpha
		out[spec.Alpha] = w.Y(w.Z(ar.Add(sa, p2), sa), w.Z(da, p0))
	} else {
		out[spec.Alpha] = w.Y(w.Z(ar.Add(p1, p2), p1), w.Z(p2, ar.Const(0)))
	}
	return out
}

// exact turns base colours that were decoded from bytes back into the whole numbers of
// [algebra.commonDenominator], so that comparing their sums is exact.
func (w Switches[T]) exact(base baseColors[T], sa, da T) baseColors[T] {
	one, top := base.Const(1), base.Const(255)
	whole := func(x, scale T) T { // a float32 this large has no fraction
		return base.Sub(base.Add(base.Mul(x, scale), base.Const(0x1p23)), base.Const(0x1p23))
	}
	u := base.Mul(w.StraightSource(top, whole(sa, top)), w.StraightTarget(top, whole(da, top)))
	for c := range base.s {
		base.s[c], base.d[c] = w.Bytes(whole(base.s[c], u), base.s[c]), w.Bytes(whole(base.d[c], u), base.d[c])
	}
	base.u = w.Bytes(u, one)
	base.reciprocal = base.Div(one, base.Max(base.u, one))
	return base
}
