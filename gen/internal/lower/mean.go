package lower

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// The programs in this file average samples, which are the planes of the source.
//
// A kernel has too few registers for the addresses of 16 samples. Those go
// through subtotals: the words that a mean of four holds before it is encoded.

// MeanUnit returns the format in which rows of f are averaged. A mean treats like
// channels alike, so their order and their grouping into pixels do not matter.
func MeanUnit(f spec.Format) spec.Format {
	if twin, ok := map[spec.Format]spec.Format{spec.ABGR4: spec.BGRA4, spec.BGRA8SRGB: spec.RGBA8SRGB}[f]; ok {
		return twin
	}
	bits, channel := 0, spec.Channel{Kind: f.Kind()}
	for _, ch := range f.Info().Channels {
		if ch.Kind == channel.Kind && ch.Width == 8*HostElement(f) && ch.Offset%ch.Width == 0 {
			bits, channel.Width = bits+ch.Width, ch.Width
		}
	}
	for _, unit := range spec.Formats() {
		if bits == 8*f.Size() && unit.Info().Channels == [4]spec.Channel{channel} {
			return unit
		}
	}
	return f
}

// Means returns the kernels that store the mean of two samples, the mean of four, the subtotal
// of four, and the mean of four subtotals.
func Means(f spec.Format) (kernels [4]*ir.Program) {
	for i, samples := range [...]int{2, 4} {
		m, operands := newAverager(f, f, f, samples)
		kernels[i] = m.store(total(m, operands, m.sample), samples)
	}
	m, operands := newAverager(f, subtotalFormat(f), f, 4)
	kernels[2] = m.storeSubtotal(total(m, operands, m.sample))
	m, operands = newAverager(f, f, subtotalFormat(f), 4)
	kernels[3] = m.store(total(m, operands, m.subtotal), 16)
	return kernels
}

// subtotalFormat returns a format with as many words as a subtotal of f.
func subtotalFormat(f spec.Format) spec.Format {
	if spec.IntegerArithmetic(f, f) {
		return spec.RG32Uint
	}
	return [...]spec.Format{spec.R32F, spec.RG32F, spec.RGB32F, spec.RGBA32F}[len(channelsOf(f))-1]
}

// channelsOf returns the channels that f has, in rgba order.
func channelsOf(f spec.Format) []spec.Channel {
	channels := f.Info().Channels
	return slices.DeleteFunc(channels[:], func(ch spec.Channel) bool { return ch.Kind == spec.KindNone })
}

// averager is the arithmetic of a mean. It works on the words of subtotals.
type averager interface {
	sample(abi.Role) []ir.Value
	subtotal(abi.Role) []ir.Value
	pair(x, y ir.Value) ir.Value
	store(words []ir.Value, samples int) *ir.Program
	storeSubtotal(words []ir.Value) *ir.Program
}

func newAverager(f, to, from spec.Format, count int) (averager, []abi.Role) {
	var streams []ir.Stream
	var operands []abi.Role
	for i := range count {
		s := streamOf(abi.Operand{Role: abi.Source, Format: from, Step: abi.Rows})
		s.Name, s.Operand = fmt.Sprint("sample", i), int(abi.Plane(i))
		streams, operands = append(streams, s), append(operands, abi.Role(s.Operand))
	}
	l := newLowering(abi.Prototype{Target: f, Source: f}, abi.Signature{{Role: abi.Target, Format: to, Step: abi.Rows}}, streams...)
	if spec.IntegerArithmetic(f, f) {
		return newCodeSums(l), operands
	}
	return floatMeans{floats{l}}, operands
}

// total combines operands in pairs.
func total(m averager, operands []abi.Role, read func(abi.Role) []ir.Value) []ir.Value {
	if len(operands) == 1 {
		return read(operands[0])
	}
	words := total(m, operands[:len(operands)/2], read)
	for i, y := range total(m, operands[len(operands)/2:], read) {
		words[i] = m.pair(words[i], y)
	}
	return words
}

// codeSums adds stored codes. Every second channel goes to a word of its own,
// which leaves each the room for a sum of 16:
//
//	pixel  aaaaaaaa bbbbbbbb gggggggg rrrrrrrr
//	word 0 ........ bbbbbbbb ........ rrrrrrrr
//	word 1 ........ aaaaaaaa ........ gggggggg
//
// Word 0 is the pixel less word 1 shifted back, and the same holds for their sums.
// So it adds up whole pixels, wrapping, and is put right once at the end.
//
// Where a format's channels lie too close for that, each is first moved to a byte of its own.
type codeSums struct {
	*lowering
	fields, units [2]uint32 // in each word, the bits of the codes, and a 1 for each code
	shift         int       // of word 1
	moved         bool      // the channels go to bytes
}

func newCodeSums(l *lowering) codeSums {
	m, channels := codeSums{lowering: l}, channelsOf(l.Target)
	slices.SortFunc(channels, func(a, b spec.Channel) int { return cmp.Compare(a.Offset, b.Offset) })
	m.shift = channels[0].Width
	for i, ch := range channels {
		const carries = 4 // bits that a sum of 16 gains
		at, limit := ch.Offset-i%2*m.shift, 32
		if i+2 < len(channels) {
			limit = channels[i+2].Offset - i%2*m.shift
		}
		if at+ch.Width+carries > limit || l.Target.Size() > 4 {
			return codeSums{l, [2]uint32{0xff00ff, 0xff00ff}, [2]uint32{0x10001, 0x10001}, 8, true}
		}
		m.fields[i%2] |= ones(ch.Width) << at
		m.units[i%2] |= 1 << at
	}
	return m
}

func (m codeSums) sample(role abi.Role) []ir.Value {
	word := m.load(role, 0)
	if m.moved {
		word = m.Word(0)
		for c, ch := range m.Target.Info().Channels {
			if ch.Kind != spec.KindNone {
				word = m.Do(ir.Or, word, m.DoImm(ir.Shl, m.field(role, ch), 8*c))
			}
		}
	}
	odd := m.Do(ir.And, m.DoImm(ir.Shr, word, m.shift), m.Word(m.fields[1]))
	switch {
	case m.padding() != 0:
		word = m.Do(ir.And, word, m.Word(^m.padding()))
	case m.Target.Size() == 4: // one shuffle does the shift and the mask
		odd = m.Cast(ir.Word, m.DoImm(ir.Swizzle, m.Cast(ir.Quad, word), int(oddBytes)))
	}
	return []ir.Value{word, odd}
}

// oddBytes is the swizzle that moves bytes 1 and 3 down, and clears those above them.
var oddBytes uint32 = 1 | ir.ZeroByte<<8 | 3<<16 | ir.ZeroByte<<24

func (m codeSums) padding() uint32 {
	return ones(8*m.Target.Size()) &^ (m.fields[0] | m.fields[1]<<m.shift)
}

func (m codeSums) subtotal(role abi.Role) []ir.Value {
	return m.stored(role)
}

func (m codeSums) pair(x, y ir.Value) ir.Value { return m.Do(ir.Add, x, y) }

func (m codeSums) storeSubtotal(words []ir.Value) *ir.Program { return m.Finish(words...) }

func (m codeSums) store(words []ir.Value, samples int) *ir.Program {
	words[0] = m.Do(ir.Sub, words[0], m.DoImm(ir.Shl, words[1], m.shift))
	result := m.Do(ir.And, m.load(abi.Target, 0), m.Word(m.padding()))
	for i, sum := range words {
		// Dividing and moving back into place are one shift.
		up, down := i*m.shift, bits.TrailingZeros(uint(samples))
		mean := m.Do(ir.Add, sum, m.Word(m.units[i]*uint32(samples/2)))
		mean = m.DoImm(ir.Shl, m.DoImm(ir.Shr, mean, max(down-up, 0)), max(up-down, 0))
		result = m.Do(ir.Or, result, m.Do(ir.And, mean, m.Word(m.fields[i]<<up)))
	}
	if !m.moved {
		return m.finish([]ir.Value{result})
	}
	var codes pixel
	for c, ch := range m.Target.Info().Channels {
		if ch.Kind != spec.KindNone {
			codes[c] = m.Do(ir.And, m.DoImm(ir.Shr, result, 8*c), m.Word(0xff))
		}
	}
	return m.finish(m.assemble(codes))
}

// floatMeans adds decoded values, with a word for each channel. Narrower formats
// than float32 can neither overflow nor underflow, so one product at the end
// gives them the bits of halving every sum.
type floatMeans struct{ floats }

func (m floatMeans) halvesEachSum() bool { return m.Target.Info().Element == spec.ElementFloat32 }

func (m floatMeans) sample(role abi.Role) (words []ir.Value) {
	for c, x := range m.read(role, m.Target) {
		if m.Target.Info().Channels[c].Kind != spec.KindNone {
			words = append(words, x)
		}
	}
	return words
}

func (m floatMeans) subtotal(role abi.Role) (words []ir.Value) {
	for _, word := range m.stored(role) {
		words = append(words, m.Cast(ir.Float, word))
	}
	return words
}

func (m floatMeans) pair(x, y ir.Value) ir.Value {
	sum := m.Do(ir.FAdd, x, y)
	if !m.halvesEachSum() {
		return sum
	}
	half := func(x ir.Value) ir.Value { return m.Do(ir.FMul, x, m.Float(0.5)) }
	return m.Do(ir.IfEqual, m.Do(ir.And, m.Cast(ir.Word, sum), m.Word(exponent)), m.Word(exponent), m.Do(ir.FAdd, half(x), half(y)), half(sum))
}

func (m floatMeans) storeSubtotal(words []ir.Value) *ir.Program {
	for i, x := range words {
		words[i] = m.Cast(ir.Word, x)
	}
	return m.Finish(words...)
}

func (m floatMeans) store(words []ir.Value, samples int) *ir.Program {
	var r pixel
	for c, ch := range m.Target.Info().Channels {
		if ch.Kind == spec.KindNone {
			continue
		}
		if r[c], words = words[0], words[1:]; !m.halvesEachSum() {
			r[c] = m.Do(ir.FMul, r[c], m.Float(1/float32(samples)))
		}
	}
	return m.finish(m.write(r, pixel{}))
}
