package modemath

import (
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// Premultiply multiplies the colours of a straight pixel by its alpha.
func Premultiply[T comparable](ar Arithmetic[T], p [4]T) [4]T {
	for c := range spec.Alpha {
		p[c] = ar.Mul(p[c], p[spec.Alpha])
	}
	return p
}

// Wide blends premultiplied pixels that are decoded and clamped as for a state on
// a target of this kind. The result is premultiplied and not yet clamped.
func Wide[T comparable](ar Arithmetic[T], row formula.Row, w Switches[T], target spec.Kind, s, d [4]T) [4]T {
	if target == spec.KindFloat {
		return wide(ar, row, w, unbounded, s, d, func(x T) T { return x })
	}
	return wide(ar, row, w, bounded, s, d, func(x T) T { return clamp(ar, x, ar.Const(1)) })
}

// WideUpTo is [Wide] for a row of the table and a target that is not known yet.
// The ceiling is infinite for a FLOAT target, and 1 for any other.
func WideUpTo[T comparable](ar Arithmetic[T], row formula.Row, w Switches[T], ceiling T, s, d [4]T) [4]T {
	return wide(ar, row, w, unbounded, s, d, func(x T) T { return ar.Min(ceiling, x) })
}

func wide[T comparable](ar Arithmetic[T], row formula.Row, w Switches[T], colors domain, s, d [4]T, limit func(T) T) (out [4]T) {
	m := newAlgebra(ar)
	if row.Preset != nil || !row.Weighted {
		for c, x := range m.blend(row, side[T]{s, unity, false}, side[T]{d, unity, false}) {
			out[c] = m.settle(x).v
		}
		return out
	}
	zero, sa, da := m.Const(0), s[spec.Alpha], d[spec.Alpha]
	p0 := w.overlap(ar, sa, da)

	// Without an overlap any finite base colour will do. That of a transparent pixel is 0: beside
	// an alpha above 1, even such a pixel has a disjoint overlap.
	baseColor := func(p [4]T, c int) T {
		x := limit(m.Div(p[c], p[spec.Alpha]))
		if colors == unbounded {
			x = m.IfEqual(w.Correlated(m.Min(p[spec.Alpha], p0), p0), zero, zero, x)
		}
		return x
	}
	base := baseColors[T]{algebra: m, domain: colors}
	for c := range spec.Alpha {
		base.s[c], base.d[c] = baseColor(s, c), baseColor(d, c)
	}
	if row.User || row.Color.ComparesSums() {
		base = w.exact(base, sa, da)
	}
	var f [3]T
	for c, x := range base.function(row) {
		if f[c] = base.express(x, plain, unity); colors == unbounded && row.User { // f(0, 0) may be infinite, and ∞·0 is not 0
			f[c] = m.IfEqual(p0, zero, zero, f[c])
		}
	}
	return w.sum(ar, row.X, f, p0, s, d)
}

// Mix applies the weight coverage/255 to a premultiplied result and target.
func Mix[T comparable](ar Arithmetic[T], target spec.Kind, result, d [4]T, weight T) (mixed [4]T) {
	one := ar.Const(1)
	for c, x := range result {
		if mixed[c] = ar.Add(ar.Mul(x, weight), ar.Mul(d[c], ar.Sub(one, weight))); target == spec.KindFloat {
			mixed[c] = ar.IfEqual(weight, one, x, mixed[c]) // d·0 is not always 0
		}
	}
	return mixed
}

// Unpremultiply returns what a straight target is to hold, before the last clamp.
// It takes the clamped result of [Wide], the target as it is stored, and the
// weight coverage/255. A nil weight gives the same bits as 1.
//
// The caller keeps the pixel's bits where coverage is 0. Unless the row erases, it
// does so too where the returned and the stored alpha are both zero, of either sign.
func Unpremultiply[T comparable](ar Arithmetic[T], target spec.Kind, result, stored [4]T, weight *T) [4]T {
	if weight != nil {
		result = Mix(ar, target, result, Premultiply(ar, stored), *weight)
	}
	zero := ar.Const(0)
	alpha := result[spec.Alpha]
	for c, x := range result[:spec.Alpha] {
		// (d·alpha)/alpha is not always d, and a colour that the blend left alone must not drift.
		color := ar.IfEqual(x, ar.Mul(stored[c], alpha), stored[c], ar.Div(x, alpha))
		result[c] = ar.IfEqual(alpha, zero, zero, color)
	}
	return result
}
