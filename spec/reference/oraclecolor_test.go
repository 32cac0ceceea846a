package reference_test

import "slices"

// These are the functions of W3C Compositing and Blending Level 1.

type color [3]float64

func lum(c color) float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func sat(c color) float64 { return slices.Max(c[:]) - slices.Min(c[:]) }

func setLum(c color, l float64) color {
	if sat(c) == 0 { // outside 0..1 the steps below would be 0/0
		return color{l, l, l}
	}
	shift := l - lum(c)
	for i := range c {
		c[i] += shift
	}
	low, high := slices.Min(c[:]), slices.Max(c[:])
	for i := range c {
		if less(low, 0) {
			c[i] = l + (c[i]-l)*l/(l-low)
		}
		if less(1, high) {
			c[i] = l + (c[i]-l)*(1-l)/(high-l)
		}
	}
	return c
}

func setSat(c color, s float64) (r color) {
	low, span := slices.Min(c[:]), sat(c)
	for i := 0; i < len(c) && span > 0; i++ {
		r[i] = (c[i] - low) * s / span
	}
	return r
}
