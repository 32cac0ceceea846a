package control

import (
	"math"

	"github.com/blendgen/blendgen/spec"
)

// Mode controls the stage that blends a mode in float arithmetic. Each field but Ceiling is a mask.
type Mode struct {
	Clamps                         uint32 // the source is clamped to 0..1
	Ceiling                        uint32 // a float: the most that a base colour can be
	Bytes                          uint32 // the pixels are decoded from 8 bits or fewer
	StraightSource, StraightTarget uint32
	Y, Z                           uint32
	Correlated, Conjoint           uint32 // the overlap is conjoint or disjoint, and which
}

// NewMode returns the block for c and a pair of formats.
func NewMode(c spec.Composite, target, source spec.Format) Mode {
	clamps, ceiling := target.Kind() != spec.KindFloat, float32(math.Inf(1))
	if clamps {
		ceiling = 1
	}
	info := c.Mode.Info()
	_, kind := c.Mode.Split()
	return Mode{
		maskIf(clamps), math.Float32bits(ceiling), maskIf(spec.IntegerArithmetic(target, source)),
		maskIf(c.StraightSource), maskIf(c.StraightTarget), maskIf(info.Y), maskIf(info.Z),
		maskIf(kind == spec.LayeringConjoint || kind == spec.LayeringDisjoint), maskIf(kind == spec.LayeringConjoint),
	}
}

// Written returns the channels that c may change.
func Written(c spec.Composite) spec.ColorWriteEnable {
	if _, kind := c.Mode.Split(); kind == spec.LayeringLocked {
		c.Keep |= spec.ColorWriteEnableAlpha
	}
	return spec.ColorWriteEnableAll &^ c.Keep
}

// Straight controls the store of a mode's result onto straight pixels.
type Straight struct {
	Keep   [4]uint32 // see [Keep]
	Erases uint32    // a mask: Z is 0, so a pixel that stays transparent loses its colour
}

// NewStraight returns the block for c on a target.
func NewStraight(c spec.Composite, target spec.Format) Straight {
	info := c.Mode.Info()
	return Straight{Keep(target, Written(c)), maskIf(info.Weighted && !info.Z)}
}
