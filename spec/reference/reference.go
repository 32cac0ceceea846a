// Package reference blends one pixel at a time by interpreting a raw state
// against the tables in package spec. It is written for reading, not speed: it
// defines the bits that every generated kernel must give. A [Blender] shares no
// code with the generator. A [Compositor] does the same job for blend modes.
package reference

import "github.com/blendgen/blendgen/spec"

// Blender applies a state to pixels. The state must pass
// [spec.RenderTargetBlendDesc.ValidateFormats] for the two formats. But a UINT or SINT
// target also takes [spec.RGBA32F], as a generated merger's does: the bits are then four
// integers, each clamped to its channel's range.
type Blender struct {
	State  spec.RenderTargetBlendDesc
	Target spec.Format
	Source spec.Format // of both sources
	Factor [4]float32  // the blend factor K; Direct3D's default is 1,1,1,1
}

// Row blends each pixel of src onto the pixel of dst at the same index. src1
// may be nil if the state does not name it. coverage has a byte for each
// pixel, or is nil for full coverage.
func (b Blender) Row(dst, src, src1, coverage []byte) {
	for i := range len(dst) / b.Target.Size() {
		var second []byte
		if src1 != nil {
			second = src1[i*b.Source.Size():]
		}
		c := byte(255)
		if coverage != nil {
			c = coverage[i]
		}
		b.Pixel(dst[i*b.Target.Size():], src[i*b.Source.Size():], second, c)
	}
}

// Pixel blends the first pixel of src onto the first pixel of dst.
func (b Blender) Pixel(dst, src, src1 []byte, coverage byte) {
	if coverage == 0 {
		return
	}
	s, d := Unpack(b.Source, src), Unpack(b.Target, dst)
	var s1 Codes
	if b.State.UsesSrc1() {
		s1 = Unpack(b.Source, src1)
	}

	if !b.Target.Blendable() && b.Source != b.Target {
		s = clampIntegers(b.Target, s)
	}

	var r Codes
	switch {
	case b.State.LogicOpEnable:
		r = logic(b.State.LogicOp, s, d)
	case !b.Target.Blendable(), !b.State.BlendEnable && b.Source == b.Target && coverage == 255:
		r = s
	case spec.IntegerArithmetic(b.Target, b.Source):
		r = b.blendIntegers(s, s1, d, int(coverage))
	default:
		r = b.blendFloats(s, s1, d, coverage)
	}

	for c := range d {
		if b.State.RenderTargetWriteMask.Has(c) {
			d[c] = r[c]
		}
	}
	Pack(b.Target, dst, d)
}

func clampIntegers(f spec.Format, s Codes) Codes {
	for c, ch := range f.Info().Channels {
		if top := int64(1)<<ch.Width - 1; ch.Kind == spec.KindSint {
			s[c] = uint32(min(max(int64(int32(s[c])), -top/2-1), top/2) & top)
		} else {
			s[c] = uint32(min(int64(s[c]), top))
		}
	}
	return s
}

func logic(op spec.LogicOp, s, d Codes) Codes {
	truth := uint32(op.Info().Truth)
	var r Codes
	for c := range r {
		for bit := range 32 {
			row := 2*(s[c]>>bit&1) + d[c]>>bit&1
			r[c] |= truth >> row & 1 << bit
		}
	}
	return r
}

// inputs is what a factor can read, in either arithmetic.
type inputs[T int | float32] struct {
	s, s1, d, k [4]T
	one         T
	least       func(a, b T) T
}

// factor returns the value of f for channel c.
func (in *inputs[T]) factor(f spec.Blend, c int) T {
	info := f.Info()
	from := c
	if info.Alpha {
		from = spec.Alpha
	}
	var x T
	switch info.Operand {
	case spec.OperandZero:
	case spec.OperandSrc:
		x = in.s[from]
	case spec.OperandDest:
		x = in.d[from]
	case spec.OperandSrc1:
		x = in.s1[from]
	case spec.OperandFactor:
		x = in.k[from]
	case spec.OperandSaturate:
		x = in.one
		if c != spec.Alpha {
			x = in.least(in.least(in.s[spec.Alpha], in.one-in.d[spec.Alpha]), in.one)
		}
	}
	if info.Inverted {
		return in.one - x
	}
	return x
}

// weighted returns S·Fs ± D·Fd for channel c. The conversions round each float
// product, which stops the compiler from fusing it with the sum.
func (in *inputs[T]) weighted(e spec.Equation, c int) T {
	first, second := T(in.s[c]*in.factor(e.Src, c)), T(in.d[c]*in.factor(e.Dest, c)) //nolint:unconvert // they round
	op := e.Op.Info()
	if op.Reversed {
		first, second = second, first
	}
	if op.Combiner == spec.CombineDifference {
		return first - second
	}
	return first + second
}

func (b Blender) equation(c int) spec.Equation {
	if c == spec.Alpha {
		return b.State.Alpha()
	}
	return b.State.Color()
}
