package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

func ones(width int) uint32 { return uint32(uint64(1)<<width - 1) }

// field returns the code of a channel of an operand's pixel.
func (l *lowering) field(role abi.Role, ch spec.Channel) ir.Value { return l.fieldAt(role, ch, 0) }

// fieldAt returns that code shifted left.
func (l *lowering) fieldAt(role abi.Role, ch spec.Channel, to int) ir.Value {
	word, from, crosses := l.place(ch)
	code := l.shifted(l.load(role, word), to-from)
	if crosses {
		code = l.Do(ir.Or, code, l.shifted(l.load(role, word+1), to-from+l.wordBits()))
	}
	if end := ch.Offset + ch.Width; to == 0 && (end%l.wordBits() == 0 || end == 8*l.streams[l.stream(role)].Size) {
		return code
	}
	return l.Do(ir.And, code, l.code(ones(ch.Width)<<to))
}

// place returns the word and the bit where a channel starts, and whether it goes on into the next word.
func (l *lowering) place(ch spec.Channel) (word, bit int, crosses bool) {
	word, bit = ch.Offset/l.wordBits(), ch.Offset%l.wordBits()
	return word, bit, bit+ch.Width > l.wordBits()
}

// byteAt returns byte i of an operand's pixel, from the lowest up.
func (l *lowering) byteAt(role abi.Role, i int) ir.Value {
	return l.DoImm(ir.Extract, l.load(role, i/4), i%4)
}

// kept returns the words of the target's pixel with the written channels cleared.
func (l *lowering) kept(written spec.ColorWriteEnable) []ir.Value {
	words, keep := l.old(), control.Keep(l.Target, written)
	for i := range words {
		at := i * l.wordBits()
		if mask := keep[at/32] >> (at % 32) & l.pixelBits(i); mask != l.pixelBits(i) {
			words[i] = l.Do(ir.And, words[i], l.code(mask))
		}
	}
	return words
}

// pixelBits returns the bits of a word that lie inside the target's pixel.
func (l *lowering) pixelBits(word int) uint32 {
	return ones(min(l.wordBits(), 8*l.Target.Size()-l.wordBits()*word))
}

// assemble puts codes in their places in the target's pixel. Padding, and a
// channel whose code is None, keep their bits.
func (l *lowering) assemble(codes pixel) []ir.Value {
	written := present(codes)
	words := l.kept(written)
	for c, ch := range l.Target.Info().Channels {
		word, bit, crosses := l.place(ch)
		if written.Has(c) {
			words[word] = l.Do(ir.Or, words[word], l.shifted(codes[c], bit))
		}
		if written.Has(c) && crosses {
			words[word+1] = l.Do(ir.Or, words[word+1], l.shifted(codes[c], bit-l.wordBits()))
		}
	}
	return words
}

// present returns the channels of p that are not None.
func present(p pixel) (mask spec.ColorWriteEnable) {
	for c, x := range p {
		if x != ir.None {
			mask |= 1 << c
		}
	}
	return mask
}

// bitwise lowers a logic op, or a copy between equal formats.
func (l *lowering) bitwise(s spec.RenderTargetBlendDesc) []ir.Value {
	op := spec.LogicOpCopy
	if s.LogicOpEnable {
		op = s.LogicOp
	}
	var truth [4]ir.Value
	for row := range truth {
		truth[row] = l.Word(-uint32(op.Info().Truth >> row & 1))
	}
	words, keep := l.old(), control.Keep(l.Target, s.RenderTargetWriteMask)
	for i, d := range words {
		if keep[i] != l.pixelBits(i) {
			words[i] = l.Do(ir.Merge, l.Word(keep[i]), d, l.logic(truth, l.sourceCodes(i), d))
		}
	}
	if !l.Target.Blendable() {
		return l.unlessUncovered(words)
	}
	return words
}

// logic applies a truth table, whose row 2s+d is a mask of the results.
func (l *lowering) logic(truth [4]ir.Value, s, d ir.Value) ir.Value {
	return l.Do(ir.Merge, s, l.Do(ir.Merge, d, truth[3], truth[2]), l.Do(ir.Merge, d, truth[1], truth[0]))
}

// unlessUncovered keeps the pixel's bits where its coverage is 0.
func (l *lowering) unlessUncovered(words []ir.Value) []ir.Value {
	if l.covered() {
		for i, d := range l.old() {
			words[i] = l.ifEqual(l.load(abi.Coverage, 0), l.Word(0), d, words[i])
		}
	}
	return words
}
