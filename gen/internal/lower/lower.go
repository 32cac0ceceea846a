// Package lower turns a blend into IR. It is the one place where the tables of
// package spec become arithmetic: kernels for a fixed blend and those that take
// theirs at run time both come from here.
//
// Every program reads its pixels, blends them, applies coverage and encodes the
// result. A [Blend] supplies the second step, and the formats decide the
// arithmetic of the others.
package lower

import (
	"fmt"
	"slices"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// Blend is what a kernel does to a pixel.
type Blend interface {
	// String returns its state text.
	String() string

	// Equations returns what it computes, for comments.
	Equations() []string

	// Reference returns what its kernels are tested against, on rows of pixels.
	Reference(abi.Prototype) func(support.Sample)

	signature(abi.Prototype) abi.Signature
	program(*lowering) *ir.Program
}

// Kernel is a blend, in a prototype that it is valid for.
type Kernel struct {
	Blend Blend
	abi.Prototype
}

// Signature returns what k takes. It follows the blend as written, so that no
// optimisation changes it.
func (k Kernel) Signature() abi.Signature { return k.Blend.signature(k.Prototype) }

// Program returns the IR for k.
func (k Kernel) Program() *ir.Program {
	return k.Blend.program(newLowering(k.Prototype, k.Signature()))
}

// pixel holds red, green, blue and alpha.
type pixel = [4]ir.Value

// inputs is the source, the second source, the target and the blend factor.
type inputs struct{ s, s1, d, k pixel }

// arithmetic is the number system that an equation is evaluated in.
type arithmetic interface {
	zero() ir.Value
	complement(x ir.Value) ir.Value
	least(x, y ir.Value) ir.Value
	greatest(x, y ir.Value) ir.Value

	// weigh returns x·fx + y·fy or x·fx − y·fy, clamped as the target demands.
	weigh(c spec.Combiner, x, fx, y, fy ir.Value) ir.Value

	// read returns an operand's pixel, ready to blend.
	read(role abi.Role, f spec.Format) pixel

	// write applies coverage to r and returns the words of the new pixel. A
	// channel that is None keeps its bits.
	write(r, d pixel) []ir.Value
}

// lowering is the state of one program under construction.
type lowering struct {
	*ir.Builder
	abi.Prototype
	operands abi.Signature
	streams  []ir.Stream // one for each operand, then any others
	math     arithmetic

	paired    bool                  // a Word holds 16 bits of two pixels; see [ir.Program.Paired]
	flushes   bool                  // denormals become zero on a target of 32-bit floats
	unclamped map[ir.Value]ir.Value // for a float result, what it was before its clamp
}

func newLowering(s abi.Prototype, operands abi.Signature, others ...ir.Stream) *lowering {
	l := &lowering{Prototype: s, operands: operands}
	for _, o := range operands {
		l.streams = append(l.streams, streamOf(o))
	}
	for c := 1; s.Planar && c < 4; c++ {
		plane := l.streams[1]
		plane.Name, plane.Operand = fmt.Sprint("plane", c), int(abi.Plane(c))
		l.streams = append(l.streams, plane)
	}
	l.streams = append(l.streams, others...)
	l.Builder = ir.NewBuilder(l.streams)
	if spec.IntegerArithmetic(s.Target, s.Source) {
		l.math = integers{l}
	} else {
		l.math, l.unclamped = floats{l}, map[ir.Value]ir.Value{}
	}
	return l
}

func streamOf(o abi.Operand) ir.Stream {
	if o.Planar {
		o.Format = spec.R32F
	}
	return ir.Stream{
		Name: o.Name(), Operand: int(o.Role), Size: o.Format.Size(), Element: HostElement(o.Format),
		Uniform: o.Step == abi.Uniform, Aligned: o.Role == abi.Factor && o.Format == spec.RGBA32F,
	}
}

// stream returns the index of the stream with this role, or -1.
func (l *lowering) stream(role abi.Role) int {
	return slices.IndexFunc(l.streams, func(s ir.Stream) bool { return s.Operand == int(role) })
}

// load returns a word of an operand's pixel, from the lowest bit up.
func (l *lowering) load(role abi.Role, word int) ir.Value {
	if f := l.formatOf(role); f.BigEndian() {
		return l.reordered(f, l.stored(role))[word]
	}
	if role == abi.Source && l.Planar {
		role, word = abi.Plane(word), 0
	}
	return l.storedWord(role, word)
}

func (l *lowering) covered() bool { return l.Variant.Coverage() != abi.Absent }

func (l *lowering) inputs() (in inputs) {
	for _, o := range l.operands {
		if p := in.of(o.Role); p != nil {
			*p = l.math.read(o.Role, o.Format)
		}
	}
	return in
}

// of returns the pixel of an operand, or nil for coverage.
func (in *inputs) of(role abi.Role) *pixel {
	return [abi.Roles]*pixel{abi.Target: &in.d, abi.Source: &in.s, abi.Second: &in.s1, abi.Factor: &in.k}[role]
}

// drive reads the inputs, blends them, and returns the words of the new pixel. blend
// returns the result before coverage, with None for each channel that keeps its bits.
func (l *lowering) drive(blend func(inputs) pixel) []ir.Value {
	in := l.inputs()
	return l.math.write(blend(in), in.d)
}

// written returns r with None for each channel that the target lacks, that the
// mask leaves out, or that would only be stored back as it was.
func (l *lowering) written(mask spec.ColorWriteEnable, r, d pixel) pixel {
	for c, ch := range l.Target.Info().Channels {
		if ch.Kind == spec.KindNone || !mask.Has(c) || r[c] == d[c] && roundTrips(l.Target) {
			r[c] = ir.None
		}
	}
	return r
}

// roundTrips reports whether decoding and encoding keeps every code of f.
func roundTrips(f spec.Format) bool { return f.Kind() == spec.KindUnorm || f.Kind() == spec.KindSRGB }

// old returns the words of the target's pixel.
func (l *lowering) old() []ir.Value { return l.reordered(l.Target, l.stored(abi.Target)) }

// alike reports whether the source's pixels differ from the target's in name at most.
func (l *lowering) alike() bool {
	s, d := l.Source.Info(), l.Target.Info()
	return s.Size == d.Size && s.Element == d.Element && s.Channels == d.Channels && l.Source.BigEndian() == l.Target.BigEndian()
}

// finish stores the words, unless they are the ones already there.
func (l *lowering) finish(words []ir.Value) *ir.Program {
	switch {
	case slices.Equal(words, l.old()):
		return l.Finish()
	case l.Target.BigEndian() && l.alike() && slices.Equal(words, l.reordered(l.Source, l.stored(abi.Source))):
		return l.Finish(l.stored(abi.Source)...) // a copy needs no byte order
	}
	return l.Finish(l.reordered(l.Target, words)...)
}
