package reference_test

import "github.com/blendgen/blendgen/spec"

// The oracle computes the blend modes in float64. It is written from the specifications,
// and reads neither the mode table nor any of the arithmetic that it checks.

// realPixel is red, green, blue and alpha, from 0 to 1 except on a FLOAT target.
type realPixel [4]float64

// oracle gives the premultiplied result for the base colours and alphas of a
// source and a target, and the area that both cover.
type oracle func(s, d realPixel, both float64) realPixel

// Blend returns what a target holds after s is blended onto d with a coverage
// from 0 to 1. Of c it reads the alpha forms, and whether its mode erases or is
// locked, conjoint or disjoint.
func (m oracle) Blend(c spec.Composite, target spec.Kind, s, d realPixel, coverage float64) realPixel {
	stored := d
	if !c.StraightSource {
		s = straighten(s)
	}
	if !c.StraightTarget {
		d = straighten(d)
	}
	row, kind := c.Mode.Split()
	both := s[3] * d[3]
	switch kind {
	case spec.LayeringConjoint:
		both = min(s[3], d[3])
	case spec.LayeringDisjoint: // alphas that abut may have been rounded to float32
		both = either(max(s[3], d[3]) == 1, min(s[3], d[3]), either(s[3]+d[3] > 1+5e-8, s[3]+d[3]-1, 0))
	case spec.LayeringLocked: // the source is cut down to where the target is
		s[3] = both
	}
	r, old := m(s, d, both), premultiply(d)
	for i, x := range r {
		r[i] = limit(target, x)*coverage + old[i]*(1-coverage)
	}
	switch {
	case !c.StraightTarget:
		return r
	case coverage == 0, r[3] == 0 && d[3] == 0 && !erases[row]:
		return stored
	}
	r = straighten(r)
	for i, x := range r {
		r[i] = limit(target, x)
	}
	return r
}

func clamp(x float64) float64 { return min(max(x, 0), 1) }

func limit(target spec.Kind, x float64) float64 { return either(target == spec.KindFloat, x, clamp(x)) }

func premultiply(p realPixel) realPixel {
	return realPixel{p[0] * p[3], p[1] * p[3], p[2] * p[3], p[3]}
}

func straighten(p realPixel) realPixel {
	if p[3] == 0 {
		return realPixel{}
	}
	return realPixel{p[0] / p[3], p[1] / p[3], p[2] / p[3], p[3]}
}

// less decides a < b exactly for quantities made from bytes: two that differ at
// all differ by far more than float64's rounding errors.
func less(a, b float64) bool { return a < b-1e-12 }

// areas weighs the colour f where both pixels are present, and says which of the
// three areas show: that overlap, the source alone, and the target alone.
func areas(x, y, z float64, f func(s, d color) color) oracle {
	return func(s, d realPixel, both float64) (r realPixel) {
		source, target := s[3]-both, d[3]-both
		for i, mixed := range f(color(s[:3]), color(d[:3])) {
			r[i] = either(both == 0, 0, mixed*both) + y*s[i]*source + z*d[i]*target
		}
		r[3] = x*both + y*source + z*target
		return r
	}
}

func eachChannel(f func(s, d float64) float64) func(s, d color) color {
	return func(s, d color) color { return color{f(s[0], d[0]), f(s[1], d[1]), f(s[2], d[2])} }
}

func separable(f func(s, d float64) float64) oracle { return areas(1, 1, 1, eachChannel(f)) }

// formulaOracle returns the mode of a user's colour function on a kind of target.
func formulaOracle(f func(s, d float64) float64, target spec.Kind) oracle {
	return separable(func(s, d float64) float64 { return limit(target, f(limit(target, s), limit(target, d))) })
}

// direct returns a mode that works on premultiplied colours.
func direct(f func(channel int, s, d, sa, da float64) (color, alpha float64)) oracle {
	return func(s, d realPixel, _ float64) (r realPixel) {
		s, d = premultiply(s), premultiply(d)
		for i := range 3 {
			r[i], r[3] = f(i, s[i], d[i], s[3], d[3])
		}
		return r
	}
}
