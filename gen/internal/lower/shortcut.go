package lower

import (
	"math"
	"slices"

	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// shortcuts finds the pixels that need no arithmetic, such as transparent and
// opaque ones. It lowers the equation again with an input replaced by 0 or 1,
// and sees whether exact folding leaves just the target or just the source.
// There is at most one shortcut that skips and one that copies.
func (l *lowering) shortcuts(p *ir.Program) []ir.Shortcut {
	if !slices.ContainsFunc(p.Insts, func(in ir.Inst) bool { return in.Varying && (in.Op.Multiplies() || in.Op == ir.FMul) }) {
		return nil // a test would cost as much as the blend
	}
	if l.Coverage == PerPixel {
		return []ir.Shortcut{{Stream: l.stream(Cover), Mask: math.MaxUint8}}
	}

	var found []ir.Shortcut
	for _, a := range [...]assumption{{Src, true, false}, {Src, false, false}, {Src1, false, false}, {Dst, true, true}} {
		if s, in, ok := l.assume(a); ok && l.blend(in) == (pixel{}) {
			found = append(found, s)
			break
		}
	}
	if s, in, ok := l.assume(assumption{Src, true, true}); ok && l.Source == l.Target && l.Coverage == Full && l.blend(in) == in.s {
		s.Copy = true
		found = append(found, s)
	}
	return found
}

// assumption says that a stream's alpha, or its whole pixel, is 0 or 1.
type assumption struct {
	stream         string
	onlyAlpha, one bool
}

// assume returns the test for a, and the inputs where it holds. It fails if the
// stream is not a row of 4-byte pixels in which 0 and 1 are no bits and all bits.
func (l *lowering) assume(a assumption) (s ir.Shortcut, in inputs, ok bool) {
	in = l.inputs()
	format, values := l.Source, &in.s
	switch a.stream {
	case Src1:
		values = &in.s1
	case Dst:
		format, values = l.Target, &in.d
	}
	s = ir.Shortcut{Stream: l.stream(a.stream), Set: a.one}
	if s.Stream < 0 || l.streams[s.Stream].Uniform || format.Size() != 4 || !roundTrips(format) {
		return s, in, false
	}
	for c, ch := range format.Info().Channels {
		if ch.Kind != spec.KindNone && (c == spec.Alpha || !a.onlyAlpha) {
			s.Mask |= ones(ch.Width) << ch.Offset
			if values[c] = l.math.zero(); a.one {
				values[c] = l.math.complement(values[c])
			}
		}
	}
	return s, in, s.Mask != 0 && (a.onlyAlpha || s.Mask == math.MaxUint32)
}
