package lower

import (
	"github.com/blendgen/blendgen/gen/internal/piecewise"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/modemath"
	"github.com/blendgen/blendgen/spec"
)

// ontoOpaque returns the program for a straight source where the target is opaque, if the
// mode is made of pieces. Both base colours are then bytes, and the colour is
//
//	f(s, d)·sa + d·(1 − sa).
//
// If f is a byte too, that is a Lerp, which rounds as the float32 steps do. A product of
// s and d makes it a number of 65025ths, and the steps round those nearest a tie in their
// own way. So they remain, less the division and all that an alpha of 1 makes constant.
func (c compositing) ontoOpaque() *ir.Special {
	if !c.StraightSource || c.StraightTarget || !c.row.Weighted || !c.row.X || !c.row.Z || piecewise.Of(c.row.Color) == nil {
		return nil
	}
	c.lowering = newLowering(c.Prototype, c.operands)
	test, in, ok := c.assume(assumption{abi.Target, true, true})
	if !ok {
		return nil
	}
	d := c.inputs().d
	r, ok := c.lerped(in)
	if !ok {
		colors, ar := c, newSteps(c.Builder)
		colors.Keep, ar.dropsZeros = c.Keep|spec.ColorWriteEnableAlpha, true
		r = c.channels(colors.inFloats(ar, c.side(in.s, c.Source, modemath.Blended), c.side(d, spec.BGRX8, modemath.Blended))) // X reads as 255
	}
	r[spec.Alpha] = in.d[spec.Alpha]
	p := c.finish(c.math.write(c.written(c.Written(), r, d), d))
	if len(p.Stores) == 0 {
		return nil
	}
	return &ir.Special{Test: test, Program: p}
}

// lerped returns the colours, if Bytes compute f without rounding.
func (c compositing) lerped(in inputs) (r pixel, ok bool) {
	for channel := range spec.Alpha {
		f := c.byteOf(c.row.Color, in, channel)
		if f.v == ir.None || f.rounded {
			return r, false
		}
		r[channel] = c.Do(ir.Lerp, f.v, in.d[channel], in.s[spec.Alpha])
	}
	return r, true
}
