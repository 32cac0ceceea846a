package lower

import (
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/spec"
)

// newPlanes starts a program on planes with pixels of these sizes, in the order of the roles,
// and a uniform stream.
func newPlanes(uniform ir.Stream, sizes ...int) deepMath {
	var streams []ir.Stream
	for role, size := range sizes {
		streams = append(streams, ir.Stream{Name: [...]string{"dst", "src", "other"}[role], Operand: role, Size: size, Element: 1})
	}
	uniform.Uniform = true
	return deepMath{Builder: ir.NewBuilder(append(streams, uniform)), layouts: [...]*layout.Pixel{targetStream: layout.RGBA64.Pixel(), maskStream: nil}}
}

// rgba64 returns one of the image.RGBA64 pixels that a stream has side by side.
func (m deepMath) rgba64(stream, pixel int) deep {
	return m.unpack(layout.RGBA64.Pixel(), func(i int) ir.Value { return m.Load(stream, 2*pixel+i) })
}

var opacityStream = ir.Stream{Name: "opacity", Operand: int(abi.Opacity), Size: 1, Element: 1}

// VideoOver returns the program that blends a plane of premultiplied bytes, with a plane of
// their alphas, onto a plane of samples. No byte may be above its alpha.
func VideoOver(faded bool) *ir.Program {
	m := newPlanes(opacityStream, 1, 1, 1)
	at := func(stream int) ir.Value { return m.DoImm(ir.Extract, m.Load(stream, 0), 0) }
	old, value, alpha, opacity := at(targetStream), at(sourceStream), at(maskStream), at(maskStream+1)
	r := m.Do(ir.AddSat, value, m.Do(ir.Mul, old, m.Not(alpha)))
	if faded {
		r = m.Do(ir.MulAdd, value, opacity, old, m.Not(m.Do(ir.Mul, alpha, opacity)))
	}
	p := m.Finish(m.Do(ir.Join, r, ir.None, ir.None, ir.None))
	p.Shortcuts = []ir.Shortcut{{Tests: []ir.Test{{Stream: maskStream, Mask: math.MaxUint8}}}}
	return p
}

// VideoSamples returns the program that makes one or two bytes of each RGBA64 pixel. A byte
// is the pixel's alpha, or if weighted, the sum of its channels times four floats of the control
// block, from 0 up to that alpha.
func VideoSamples(size int, weighted bool) *ir.Program {
	const weightStream = sourceStream + 1
	m := newPlanes(ir.Stream{Name: "weights", Operand: int(abi.Control), Size: 16 * size, Element: 4, Aligned: true}, size, 8)
	ar, p := newSteps(m.Builder), m.rgba64(sourceStream, 0)
	channel := func(c int) ir.Value { return m.Do(ir.ToFloat, m.whole(p[c])) }
	var bytes pixel
	for i := range size {
		x := ar.Mul(channel(spec.Alpha), ar.Const(1.0/0x101))
		if weighted {
			term := func(c int) ir.Value { return ar.Mul(channel(c), m.Cast(ir.Float, m.Load(weightStream, 4*i+c))) }
			x = ar.Min(ar.Max(ar.Add(ar.Add(term(0), term(1)), ar.Add(term(2), term(3))), ar.Const(0)), x)
		}
		bytes[i] = m.DoImm(ir.Extract, m.Do(ir.Truncate, ar.Add(x, ar.Const(0.5))), 0)
	}
	return compact(m.Finish(m.Do(ir.Join, bytes[:]...)))
}

// VideoMean returns the program that rounds the mean of two RGBA64 pixels from each of two rows.
func VideoMean() *ir.Program {
	m := newPlanes(opacityStream, 8, 16, 16)
	var mean deep
	for c := range mean {
		sum := m.Word(2)
		for i := range 4 {
			sum = m.Do(ir.Add, sum, m.whole(m.rgba64(sourceStream+i/2, i%2)[c]))
		}
		mean[c] = m.shortAt(m.DoImm(ir.Shr, sum, 2), 0)
	}
	return compact(m.Finish(m.pack(mean)...))
}
