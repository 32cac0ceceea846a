package lower

import (
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/modemath"
	"github.com/blendgen/blendgen/spec"
)

// narrow returns the words of the new pixel in 8-bit arithmetic. Bytes and 16-bit
// halves round correctly, and so do the float32 steps wherever those apply. So
// all three give the same result, and the cheapest is taken.
func (c compositing) narrow() []ir.Value {
	in, out := c.inputs(), integers{c.lowering}
	r, ok := c.inBytes(in)
	if !ok {
		sourceRule, targetRule := modemath.Excesses(c.row, c.StraightSource, c.StraightTarget)
		s, d := c.side(in.s, c.Source, sourceRule), c.side(in.d, c.Target, targetRule)
		quad, ok := c.inHalves(s, d)
		if !ok {
			quad = c.inFloats(newSteps(c.Builder), s, d)
		}
		r = c.channels(quad)
	}
	if c.StraightTarget {
		out = integers{c.uncovered()}
	}
	return out.write(c.written(c.Written(), r, in.d), in.d)
}

// channels returns the Bytes of a Quad.
func (l *lowering) channels(quad ir.Value) (p pixel) {
	for channel := range p {
		p[channel] = l.DoImm(ir.Extract, l.Cast(ir.Word, quad), l.lane(channel))
	}
	return p
}

// side is the source or the target as a Quad.
type side struct {
	quad   ir.Value
	format spec.Format
	excess modemath.Excess
}

func (c compositing) side(p pixel, f spec.Format, excess modemath.Excess) side {
	var bytes pixel
	for channel, x := range p {
		bytes[c.lane(channel)] = x
	}
	if f.Info().Channels[spec.Alpha].Kind == spec.KindNone { // no colour is above 255
		excess = modemath.Blended
	}
	return side{c.Cast(ir.Quad, c.Do(ir.Join, bytes[:]...)), f, excess}
}

// onlyLowest and the two functions below are controls of a Swizzle.
const onlyLowest = ir.ZeroByte * 0x01010100

func (l *lowering) alphaInBytes() uint32 { return uint32(l.lane(spec.Alpha)) * 0x01010101 }

func (l *lowering) alphaInHalves() uint32 {
	return uint32(l.lane(spec.Alpha))*bothHalves | ir.ZeroByte*0x01000100
}

func (l *lowering) swizzle(quad ir.Value, control uint32) ir.Value {
	return l.DoImm(ir.Swizzle, quad, int(control))
}

// withExcess adds to a result what is above each side's alpha, if that is the rule.
func (c compositing) withExcess(quad ir.Value, sides ...side) ir.Value {
	for _, p := range sides {
		if p.excess == modemath.Added {
			quad = c.Do(ir.AddSat, quad, c.Do(ir.SubSat, p.quad, c.swizzle(p.quad, c.alphaInBytes())))
		}
	}
	return quad
}

// inFloats returns the result's Quad by the steps of package modemath. For a
// straight target it has coverage applied.
func (c compositing) inFloats(ar steps, s, d side) ir.Value {
	if !c.StraightTarget {
		return c.withExcess(c.joined(modemath.OntoPremultiplied8(ar, c.row, c.StraightSource, c.parted(ar, s), c.parted(ar, d))), s, d)
	}
	var coverage *ir.Value
	if c.covered() {
		x := ar.fromByte(c.load(abi.Coverage, 0))
		coverage = &x
	}
	r, visible := modemath.OntoStraight8(ar, c.row, c.StraightSource, c.parted(ar, s), c.parted(ar, d), coverage)
	return c.Do(ir.IfSame, visible, c.Float(0), d.quad, c.joined(r))
}

// parted returns a side's channels as Floats, without any excess that is to go.
func (c compositing) parted(ar steps, p side) pixel {
	quad := p.quad
	if p.excess != modemath.Blended {
		quad = c.Do(ir.Min, quad, c.swizzle(quad, c.alphaInBytes()))
	}
	channels := pixel{ar.Const(0), ar.Const(0), ar.Const(0), ar.Const(math.MaxUint8)}
	for channel, ch := range p.format.Info().Channels {
		from := quad
		if channel == spec.Alpha { // it need not wait for the cut
			from = p.quad
		}
		switch lane := c.lane(channel); {
		case ch.Kind == spec.KindNone:
		case lane == 3:
			channels[channel] = ar.fromByte(c.DoImm(ir.Shr, c.Cast(ir.Word, from), 8*lane))
		case lane == 0:
			channels[channel] = ar.fromByte(c.Do(ir.And, c.Cast(ir.Word, from), c.Word(math.MaxUint8)))
		default:
			channels[channel] = ar.fromByte(c.Cast(ir.Word, c.swizzle(from, onlyLowest|uint32(lane))))
		}
	}
	return channels
}

// joined truncates and clamps the Floats that will be stored.
func (c compositing) joined(r pixel) ir.Value {
	var words pixel
	for channel, x := range c.written(c.Written(), r, pixel{}) {
		if words[c.lane(channel)] = c.Word(0); x != ir.None {
			words[c.lane(channel)] = c.Do(ir.Truncate, x)
		}
	}
	return c.Cast(ir.Quad, c.Do(ir.JoinSat, words[:]...))
}
