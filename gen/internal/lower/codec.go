package lower

import (
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// Fields of a float32, and the width of a 16-bit float without its sign.
const (
	sign          = 1 << 31
	exponent      = 0xff << 23
	halfMagnitude = 15
)

// decode returns the number that a channel of an operand's pixel stands for.
func (l *lowering) decode(role abi.Role, ch spec.Channel) ir.Value {
	word, shift := l.load(role, ch.Offset/32), ch.Offset%32
	switch {
	case ch.Kind == spec.KindUnorm && shift > 0 && shift+ch.Width < 32: // the scale absorbs the shift
		return l.quotient(l.Do(ir.And, word, l.Word(ones(ch.Width)<<shift)), ch.Width, shift)
	case ch.Kind == spec.KindUnorm:
		return l.quotient(l.field(role, ch), ch.Width, 0)
	case ch.Kind == spec.KindSnorm:
		signed := l.DoImm(ir.Sar, l.DoImm(ir.Shl, word, 32-shift-ch.Width), 32-ch.Width)
		return l.Do(ir.FMax, l.quotient(signed, ch.Width-1, 0), l.Float(-1))
	case ch.Kind == spec.KindSRGB:
		return l.Cast(ir.Float, l.Lookup(srgbDecode(), l.field(role, ch)))
	case ch.Width == 32:
		return l.Cast(ir.Float, word)
	case ch.Width == sharedMantissa:
		return l.decodeShared(role, ch)
	case ch.Width == 16:
		return l.DoImm(ir.FromHalf, word, shift)
	}
	// The unsigned floats are halves with a shorter mantissa.
	return l.DoImm(ir.FromHalf, l.DoImm(ir.Shl, l.field(role, ch), halfMagnitude-ch.Width), 0)
}

// quotient returns code / 2^shift / (2^width − 1), correctly rounded, without
// a division. The reciprocal is split so that its head times any code is exact
// and its tail supplies the rest. The tests check every code of every width.
func (l *lowering) quotient(code ir.Value, width, shift int) ir.Value {
	reciprocal := math.Ldexp(1/float64(ones(width)), -shift)
	head := math.Float32frombits(math.Float32bits(float32(reciprocal)) &^ ones(width))
	tail := float32(reciprocal - float64(head))
	x := l.Do(ir.ToFloat, code)
	if tail == 0 {
		return l.Do(ir.FMul, x, l.Float(head))
	}
	return l.Do(ir.FMulAdd, x, l.Float(head), l.Do(ir.FMul, x, l.Float(tail)))
}

// encode returns the code for x, which is in the channel's range, give or take
// the rounding of coverage.
func (l *lowering) encode(ch spec.Channel, x ir.Value) ir.Value {
	bits := l.Cast(ir.Word, x)
	switch {
	case ch.Kind == spec.KindUnorm:
		return l.Do(ir.Truncate, l.Do(ir.FAdd, l.Do(ir.FMul, x, l.Float(float32(ones(ch.Width)))), l.Float(0.5)))
	case ch.Kind == spec.KindSnorm:
		half := l.Cast(ir.Float, l.Do(ir.Or, l.Do(ir.And, bits, l.Word(sign)), l.Word(math.Float32bits(0.5))))
		code := l.Do(ir.Truncate, l.Do(ir.FAdd, l.Do(ir.FMul, x, l.Float(float32(ones(ch.Width-1)))), half))
		return l.Do(ir.And, code, l.Word(ones(ch.Width)))
	case ch.Kind == spec.KindSRGB:
		return l.encodeSRGB(x)
	case ch.Width == 32:
		return bits
	case ch.Width == 16:
		return l.Do(ir.ToHalf, x)
	}
	// Dropping mantissa bits rounds toward zero again, and keeps a NaN's quiet
	// bit. As signed integers, the negative numbers are the bits up to −Inf's.
	code := l.DoImm(ir.Shr, l.Do(ir.And, l.Do(ir.ToHalf, x), l.Word(ones(halfMagnitude))), halfMagnitude-ch.Width)
	return l.Do(ir.IfLess, bits, l.Word(sign|exponent+1), l.Word(0), code)
}
