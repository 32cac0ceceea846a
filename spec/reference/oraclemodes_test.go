package reference_test

import (
	"math"

	"github.com/blendgen/blendgen/spec"
)

// oracleOf returns the oracle for m's row.
func oracleOf(m spec.Mode) oracle {
	row, _ := m.Split()
	return modes[row]
}

// erases marks the modes whose Z is 0.
var erases = map[spec.Mode]bool{
	spec.ModeClear: true, spec.ModeCopy: true, spec.ModeSourceIn: true, spec.ModeDestinationIn: true,
	spec.ModeSourceOut: true, spec.ModeDestinationAtop: true,
}

var modes = map[spec.Mode]oracle{
	spec.ModeClear:           areas(0, 0, 0, black),
	spec.ModeCopy:            areas(1, 1, 0, source),
	spec.ModeDestination:     areas(1, 0, 1, target),
	spec.ModeSourceOver:      areas(1, 1, 1, source),
	spec.ModeDestinationOver: areas(1, 1, 1, target),
	spec.ModeSourceIn:        areas(1, 0, 0, source),
	spec.ModeDestinationIn:   areas(1, 0, 0, target),
	spec.ModeSourceOut:       areas(0, 1, 0, black),
	spec.ModeDestinationOut:  areas(0, 0, 1, black),
	spec.ModeSourceAtop:      areas(1, 0, 1, source),
	spec.ModeDestinationAtop: areas(1, 1, 0, target),
	spec.ModeXor:             areas(0, 1, 1, black),

	spec.ModeMultiply:      separable(func(s, d float64) float64 { return s * d }),
	spec.ModeScreen:        separable(screen),
	spec.ModeOverlay:       separable(func(s, d float64) float64 { return hardLight(d, s) }),
	spec.ModeDarken:        separable(math.Min),
	spec.ModeLighten:       separable(math.Max),
	spec.ModeColorDodge:    separable(dodge),
	spec.ModeColorBurn:     separable(burn),
	spec.ModeHardLight:     separable(hardLight),
	spec.ModeSoftLight:     separable(softLight),
	spec.ModeDifference:    separable(func(s, d float64) float64 { return max(s, d) - min(s, d) }),
	spec.ModeExclusion:     separable(func(s, d float64) float64 { return s*(1-d) + d*(1-s) }),
	spec.ModeLinearDodge:   separable(func(s, d float64) float64 { return min(s+d, 1) }),
	spec.ModeLinearBurn:    separable(func(s, d float64) float64 { return max(s+d, 1) - 1 }),
	spec.ModeVividLight:    separable(vividLight),
	spec.ModeLinearLight:   separable(func(s, d float64) float64 { return clamp(d + 2*(s-0.5)) }),
	spec.ModePinLight:      separable(func(s, d float64) float64 { return either(d < 2*s-1, max(2*s-1, 0), either(d > 2*s, 2*s, d)) }),
	spec.ModeHardMix:       separable(func(s, d float64) float64 { return either(less(s+d, 1), 0.0, 1) }),
	spec.ModeEditorHardMix: separable(func(s, d float64) float64 { return either(less(1, s+d) || !less(s+d, 1) && !less(d, 0.5), 1.0, 0) }),
	spec.ModeSubtract:      separable(func(s, d float64) float64 { return d - min(s, d) }),
	spec.ModeDivide:        separable(func(s, d float64) float64 { return dodge(1-s, d) }),
	spec.ModeInvert:        areas(1, 0, 1, eachChannel(func(_, d float64) float64 { return 1 - d })),
	spec.ModeInvertRGB:     areas(1, 0, 1, eachChannel(func(s, d float64) float64 { return s - s*d })),

	spec.ModeHue:          areas(1, 1, 1, func(s, d color) color { return setLum(setSat(s, sat(d)), lum(d)) }),
	spec.ModeSaturation:   areas(1, 1, 1, func(s, d color) color { return setLum(setSat(d, sat(s)), lum(d)) }),
	spec.ModeColor:        areas(1, 1, 1, func(s, d color) color { return setLum(s, lum(d)) }),
	spec.ModeLuminosity:   areas(1, 1, 1, func(s, d color) color { return setLum(d, lum(s)) }),
	spec.ModeDarkerColor:  areas(1, 1, 1, func(s, d color) color { return either(less(lum(s), lum(d)), s, d) }),
	spec.ModeLighterColor: areas(1, 1, 1, func(s, d color) color { return either(less(lum(d), lum(s)), s, d) }),

	spec.ModePlus:  direct(func(_ int, s, d, sa, da float64) (float64, float64) { return s + d, sa + da }),
	spec.ModeMinus: direct(func(_ int, s, d, sa, da float64) (float64, float64) { return d - s, da - sa }),
	spec.ModePlusClamped: direct(func(_ int, s, d, sa, da float64) (float64, float64) {
		return min(s+d, 1), min(sa+da, 1)
	}),
	spec.ModeMinusClamped: direct(func(_ int, s, d, sa, da float64) (float64, float64) {
		return max(d-s, 0), max(da-sa, 0)
	}),
	spec.ModePlusClampedAlpha: direct(func(_ int, s, d, sa, da float64) (float64, float64) {
		return min(s+d, sa+da, 1), min(sa+da, 1)
	}),
	spec.ModePlusDarker: direct(func(_ int, s, d, sa, da float64) (float64, float64) {
		return max(s+d-max(sa+da-1, 0), 0), min(sa+da, 1)
	}),
	spec.ModeContrast: direct(func(_ int, s, d, sa, da float64) (float64, float64) {
		return (da + (2*d-da)*(2*s-sa)) / 2, da
	}),
	spec.ModeInvertOVG: direct(func(_ int, _, d, sa, da float64) (float64, float64) {
		return sa + d - 2*sa*d, screen(sa, da)
	}),
	spec.ModeRed:   takeChannel(0),
	spec.ModeGreen: takeChannel(1),
	spec.ModeBlue:  takeChannel(2),
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func black(_, _ color) color  { return color{} }
func source(s, _ color) color { return s }
func target(_, d color) color { return d }

func takeChannel(taken int) oracle {
	return direct(func(c int, s, d, _, da float64) (float64, float64) { return either(c == taken, s, d), da })
}

func screen(s, d float64) float64    { return 1 - (1-s)*(1-d) }
func hardLight(s, d float64) float64 { return either(s <= 0.5, 2*s*d, screen(2*s-1, d)) }

// A division by zero in these is infinite, and loses to 1.

func dodge(s, d float64) float64 { return either(d <= 0, 0, min(d/max(1-s, 0), 1)) }
func burn(s, d float64) float64  { return either(d >= 1, 1, 1-min((1-d)/max(s, 0), 1)) }

func vividLight(s, d float64) float64 {
	if s <= 0 || s >= 1 {
		return clamp(s)
	}
	return either(s < 0.5, max(1-(1-d)/(2*s), 0), min(d/(2-2*s), 1))
}

func softLight(s, d float64) float64 {
	if s <= 0.5 {
		return d - (1-2*s)*d*(1-d)
	}
	return d + (2*s-1)*(either(d <= 0.25, ((16*d-12)*d+4)*d, math.Sqrt(d))-d)
}
