// Package lower turns a blend state into IR. It is the one place where the
// tables of package spec become arithmetic: kernels for a fixed state and those
// that take the state at run time both come from here.
package lower

import (
	"slices"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// Coverage says where a kernel's coverage comes from.
type Coverage uint8

// The forms of coverage.
const (
	Full Coverage = iota
	PerPixel
	PerRow
)

// Kernel is a state that is valid for a pair of formats, and the form of its
// inputs.
type Kernel struct {
	State          spec.RenderTargetBlendDesc
	Target, Source spec.Format
	Solid          bool // the source is one pixel
	Coverage       Coverage
	ByteFactor     bool // the blend factor comes as an RGBA8 pixel, not as floats
}

// As returns k with its inputs in the form v.
func (k Kernel) As(v control.Variant) Kernel {
	k.Solid, k.Coverage = v >= control.Solid, Coverage(v%control.Solid)
	return k
}

// Names of streams.
const (
	Dst     = "dst"
	Src     = "src"
	Color   = "color" // in place of Src, if the source is solid
	Src1    = "src1"
	Factor  = "factor"
	Cover   = "coverage"
	Control = "control"
)

// Streams returns the kernel's arguments. They follow the state as written, so
// that no optimisation changes them.
func (k Kernel) Streams() []ir.Stream {
	streams := []ir.Stream{row(Dst, k.Target), row(Src, k.Source)}
	if k.Solid {
		streams[1].Name, streams[1].Uniform = Color, true
	}
	if k.State.UsesSrc1() {
		streams = append(streams, row(Src1, k.Source))
	}
	if k.State.UsesFactor() && k.ByteFactor {
		streams = append(streams, ir.Stream{Name: Factor, Size: 4, Element: 1, Uniform: true})
	} else if k.State.UsesFactor() {
		streams = append(streams, ir.Stream{Name: Factor, Size: 16, Element: 4, Aligned: true, Uniform: true})
	}
	if k.Coverage != Full {
		streams = append(streams, ir.Stream{Name: Cover, Size: 1, Element: 1, Uniform: k.Coverage == PerRow})
	}
	return streams
}

func row(name string, f spec.Format) ir.Stream {
	return ir.Stream{Name: name, Size: f.Size(), Element: f.Info().Element.Size()}
}

// Program returns the IR for k.
func (k Kernel) Program() *ir.Program {
	l := newLowering(k, k.Streams())
	p := l.finish(l.words())
	p.Shortcuts, p.Interleaved = l.shortcuts(p), k.interleaved()
	return p
}

// pixel holds red, green, blue and alpha.
type pixel = [4]ir.Value

// inputs is what a factor can read.
type inputs struct{ s, s1, d, k pixel }

// arithmetic is the number system that an equation is evaluated in.
type arithmetic interface {
	zero() ir.Value
	complement(x ir.Value) ir.Value
	least(x, y ir.Value) ir.Value
	greatest(x, y ir.Value) ir.Value

	// weigh returns x·fx + y·fy or x·fx − y·fy, clamped as the target demands.
	weigh(c spec.Combiner, x, fx, y, fy ir.Value) ir.Value

	// read returns a stream's pixel, ready to blend.
	read(stream string, f spec.Format) pixel

	// write applies coverage to r and returns the words of the new pixel. A
	// channel that is None keeps its bits.
	write(r, d pixel) []ir.Value
}

// lowering is the state of one program under construction.
type lowering struct {
	*ir.Builder
	Kernel
	streams []ir.Stream
	math    arithmetic

	unclamped map[ir.Value]ir.Value // for a float result, what it was before its clamp
}

func newLowering(k Kernel, streams []ir.Stream) *lowering {
	l := &lowering{Builder: ir.NewBuilder(streams), Kernel: k, streams: streams}
	if spec.IntegerArithmetic(k.Target, k.Source) {
		l.math = integers{l}
	} else {
		l.math, l.unclamped = floats{l}, map[ir.Value]ir.Value{}
	}
	return l
}

// stream returns the index of the stream with this name, or -1.
func (l *lowering) stream(name string) int {
	if name == Src && l.Solid {
		name = Color
	}
	return slices.IndexFunc(l.streams, func(s ir.Stream) bool { return s.Name == name })
}

func (l *lowering) load(name string, word int) ir.Value { return l.Load(l.stream(name), word) }

// old returns the words of the target's pixel.
func (l *lowering) old() []ir.Value {
	words := make([]ir.Value, l.streams[0].Words())
	for i := range words {
		words[i] = l.load(Dst, i)
	}
	return words
}

// finish stores the words, unless they are the ones already there.
func (l *lowering) finish(words []ir.Value) *ir.Program {
	if slices.Equal(words, l.old()) {
		return l.Finish()
	}
	return l.Finish(words...)
}

// words returns the new pixel.
func (l *lowering) words() []ir.Value {
	copies := !l.State.BlendEnable && l.Source == l.Target
	if !l.Target.Blendable() || copies && l.Coverage == Full {
		return l.bitwise()
	}
	in := l.inputs()
	words := l.math.write(l.blend(in), in.d)
	if copies && !roundTrips(l.Target) {
		for i, copied := range l.bitwise() {
			words[i] = l.Do(ir.IfEqual, l.load(Cover, 0), l.Word(255), copied, words[i])
		}
	}
	return words
}

// roundTrips reports whether decoding and encoding keeps every code of f.
func roundTrips(f spec.Format) bool { return f.Kind() == spec.KindUnorm || f.Kind() == spec.KindSRGB }

func (l *lowering) inputs() inputs {
	in := inputs{s: l.math.read(Src, l.Source), d: l.math.read(Dst, l.Target)}
	if l.stream(Src1) >= 0 {
		in.s1 = l.math.read(Src1, l.Source)
	}
	if l.stream(Factor) >= 0 && l.ByteFactor {
		in.k = l.math.read(Factor, spec.RGBA8)
	} else if l.stream(Factor) >= 0 {
		in.k = l.math.read(Factor, spec.RGBA32F)
	}
	return in
}

// blend returns the result before coverage, with None for each channel that
// keeps its bits.
func (l *lowering) blend(in inputs) pixel {
	var r pixel
	for c, ch := range l.Target.Info().Channels {
		if ch.Kind == spec.KindNone || !l.State.RenderTargetWriteMask.Has(c) {
			continue
		}
		r[c] = in.s[c]
		if l.State.BlendEnable {
			e := l.State.Color()
			if c == spec.Alpha {
				e = l.State.Alpha()
			}
			r[c] = l.combine(e.Op, in.s[c], l.factor(e.Src, c, in), in.d[c], l.factor(e.Dest, c, in))
		}
		if r[c] == in.d[c] && roundTrips(l.Target) {
			r[c] = ir.None
		}
	}
	return r
}

// factor returns the value of f for channel c.
func (l *lowering) factor(f spec.Blend, c int, in inputs) ir.Value {
	info, x := f.Info(), l.math.zero()
	if info.Alpha {
		c = spec.Alpha
	}
	switch info.Operand {
	case spec.OperandZero:
	case spec.OperandSrc:
		x = in.s[c]
	case spec.OperandDest:
		x = in.d[c]
	case spec.OperandSrc1:
		x = in.s1[c]
	case spec.OperandFactor:
		x = in.k[c]
	case spec.OperandSaturate:
		x = l.math.complement(x)
		if c != spec.Alpha {
			x = l.math.least(l.math.least(in.s[spec.Alpha], l.math.complement(in.d[spec.Alpha])), x)
		}
	}
	if info.Inverted {
		return l.math.complement(x)
	}
	return x
}

// combine applies an op to a channel of the source and the target.
func (l *lowering) combine(op spec.BlendOp, s, fs, d, fd ir.Value) ir.Value {
	switch info := op.Info(); {
	case info.Combiner == spec.CombineMin:
		return l.math.least(s, d)
	case info.Combiner == spec.CombineMax:
		return l.math.greatest(s, d)
	case info.Reversed:
		return l.math.weigh(info.Combiner, d, fd, s, fs)
	default:
		return l.math.weigh(info.Combiner, s, fs, d, fd)
	}
}
