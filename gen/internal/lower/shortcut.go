package lower

import (
	"math"
	"slices"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// outcome is what a blend comes to under an assumption.
type outcome uint8

const (
	computed outcome = iota
	skipped          // the target stays as it is
	copied           // it becomes the source
)

// shortcuts finds the pixels that need no arithmetic, such as transparent and
// opaque ones. It asks the blend what it comes to with an input replaced by 0 or
// 1. There is at most one shortcut that skips and one that copies.
func (l *lowering) shortcuts(p *ir.Program, under func(assumption, inputs) outcome) []ir.Shortcut {
	costly := func(in ir.Inst) bool {
		return in.Varying && (in.Op.Multiplies() || in.Op == ir.FMul || in.Op == ir.MulHigh16)
	}
	if !slices.ContainsFunc(p.Insts, costly) {
		return nil // a test would cost as much as the blend
	}

	var found []ir.Shortcut
	var opaque []ir.Test
	if l.Variant.Coverage() == abi.Rows {
		opaque = []ir.Test{{Stream: l.stream(abi.Coverage), Mask: math.MaxUint8, Set: true}}
		found = append(found, ir.Shortcut{Tests: []ir.Test{{Stream: l.stream(abi.Coverage), Mask: math.MaxUint8}}})
	}
	for _, a := range [...]assumption{{abi.Source, true, false}, {abi.Source, false, false}, {abi.Second, false, false}, {abi.Target, true, true}} {
		if found != nil {
			break
		}
		if t, in, ok := l.assume(a); ok && !l.streams[t.Stream].Uniform && p.Reads(t.Stream) && under(a, in) == skipped {
			found = append(found, ir.Shortcut{Tests: []ir.Test{t}})
		}
	}
	a := assumption{abi.Source, true, true}
	if t, in, ok := l.assume(a); ok && l.alike() && !padded(l.Target) && l.Variant.Coverage() != abi.Uniform && under(a, in) == copied {
		if opaque = append(opaque, t); !l.streams[opaque[0].Stream].Uniform {
			found = append(found, ir.Shortcut{Tests: opaque, Copy: true})
		}
	}
	return found
}

// assumption says that a stream's alpha, or its whole pixel, is 0 or 1.
type assumption struct {
	role           abi.Role
	onlyAlpha, one bool
}

// assume returns the test for a, and the inputs where it holds. It fails if the
// stream is not of 4-byte pixels in which 0 and 1 are no bits and all bits.
func (l *lowering) assume(a assumption) (t ir.Test, in inputs, ok bool) {
	in = l.inputs()
	format, values := l.Source, in.of(a.role)
	if a.role == abi.Target {
		format = l.Target
	}
	t = ir.Test{Stream: l.stream(a.role), Set: a.one}
	if t.Stream < 0 || format.Size() != 4 || !roundTrips(format) {
		return t, in, false
	}
	for c, ch := range format.Info().Channels {
		if ch.Kind != spec.KindNone && (c == spec.Alpha || !a.onlyAlpha) {
			t.Mask |= ones(ch.Width) << ch.Offset
			if values[c] = l.math.zero(); a.one {
				values[c] = l.math.complement(values[c])
			}
		}
	}
	t.Mask = storedMask(format, t.Mask)
	return t, in, t.Mask != 0 && (a.onlyAlpha || t.Mask == math.MaxUint32)
}

// padded reports whether f has bits that no blend writes.
func padded(f spec.Format) bool { return control.Keep(f, spec.ColorWriteEnableAll) != [4]uint32{} }
