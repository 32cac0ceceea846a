package lower

import (
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// A channel of RGB9E5 is its mantissa times 2^(e − 24), where e is the pixel's
// top five bits.
const (
	sharedMantissa = 9
	sharedOffset   = 3 * sharedMantissa
	sharedLargest  = 65408

	fractionBits = 23 // of a float32
)

func (l *lowering) decodeShared(role abi.Role, ch spec.Channel) ir.Value {
	e := l.DoImm(ir.Shr, l.load(role, 0), sharedOffset)
	step := l.Do(ir.Add, l.DoImm(ir.Shl, e, fractionBits), l.Word(math.Float32bits(0x1p-24)))
	return l.Do(ir.FMul, l.Do(ir.ToFloat, l.field(role, ch)), l.Cast(ir.Float, step))
}

// encodeShared returns the word that stores the three colours of p.
func (l *lowering) encodeShared(p pixel) ir.Value {
	const lowest = 0x1p-16 // the power of two whose e is 0
	greatest := l.Float(lowest)
	for c := range spec.Alpha {
		p[c] = l.Do(ir.Lesser, l.Do(ir.Greater, p[c], l.Float(0)), l.Float(sharedLargest))
		greatest = l.Do(ir.FMax, greatest, p[c])
	}

	// Half a step carries into the float's exponent if the mantissa would round to 512.
	const halfStep = 1 << (fractionBits - sharedMantissa)
	e := l.Do(ir.And, l.Do(ir.Add, l.Cast(ir.Word, greatest), l.Word(halfStep-math.Float32bits(lowest))), l.Word(exponent))

	// The last bit of 2^(e − 1) is one step, so adding that rounds to nearest even.
	rounder := l.Cast(ir.Float, l.Do(ir.Add, e, l.Word(math.Float32bits(0.5))))
	word := l.DoImm(ir.Shl, e, sharedOffset-fractionBits)
	for c, x := range p[:spec.Alpha] {
		mantissa := l.Do(ir.And, l.Cast(ir.Word, l.Do(ir.FAdd, x, rounder)), l.Word(ones(sharedMantissa)))
		word = l.Do(ir.Or, word, l.DoImm(ir.Shl, mantissa, c*sharedMantissa))
	}
	return word
}
