package lower

import (
	"math"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// A row of sample masks has 16 bits a pixel, like R16Uint.

// AlphaToCoverage returns the kernel that takes from each of a row of sample masks
// the samples that the source's alpha does not cover.
func AlphaToCoverage() *ir.Program {
	c := newControls[planner.SamplesBlock](abi.Prototype{Target: spec.R16Uint, Source: spec.RGBA32F}, false)
	alpha := c.Do(ir.Saturate, c.Cast(ir.Float, c.load(abi.Source, spec.Alpha)))
	covered := c.Do(ir.Truncate, c.Do(ir.FAdd, c.Do(ir.FMul, alpha, c.Do(ir.ToFloat, c.word(&c.block.Count))), c.Float(0.5)))
	// 1 << covered, through the exponent of a float.
	power := c.Do(ir.Truncate, c.Cast(ir.Float, c.Do(ir.Add, c.DoImm(ir.Shl, covered, 23), c.Word(math.Float32bits(1)))))
	return c.Finish(c.Do(ir.And, c.Do(ir.Sub, power, c.Word(1)), c.load(abi.Target, 0)))
}

// Select returns the kernel that copies those pixels of a size whose sample mask has any of
// the control block's bits.
func Select(size int) *ir.Program {
	element := min(size&-size, 4)
	b := ir.NewBuilder([]ir.Stream{
		{Name: "dst", Operand: int(abi.Target), Size: size, Element: element},
		{Name: "src", Operand: int(abi.Source), Size: size, Element: element},
		{Name: "masks", Operand: int(abi.Coverage), Size: 2, Element: 2},
		{Name: "control", Operand: int(abi.Control), Size: int(unsafe.Sizeof(planner.SamplesBlock{})), Element: 4, Aligned: true, Uniform: true},
	})
	chosen := b.Do(ir.And, b.Load(2, 0), b.Load(3, int(unsafe.Offsetof(planner.SamplesBlock{}.Bits))/4))
	words := make([]ir.Value, (size+3)/4)
	for i := range words {
		words[i] = b.Do(ir.IfEqual, chosen, b.Word(0), b.Load(0, i), b.Load(1, i))
	}
	return b.Finish(words...)
}

// sourceCodes returns a word of the source as a pixel of the target. For a UINT or SINT one,
// shader output is four integers, which are clamped to their channels.
func (l *lowering) sourceCodes(word int) ir.Value {
	if l.Target.Blendable() || l.Source == l.Target {
		return l.load(abi.Source, word)
	}
	codes := l.Word(0)
	for c, ch := range l.Target.Info().Channels {
		if ch.Kind == spec.KindNone || ch.Offset/32 != word {
			continue
		}
		x, top := l.load(abi.Source, c), ones(ch.Width)
		switch {
		case ch.Width == 32:
		case ch.Kind == spec.KindUint:
			x = l.Do(ir.IfEqual, l.Do(ir.And, x, l.Word(^top)), l.Word(0), x, l.Word(top))
		default:
			least, most := l.Word(^(top >> 1)), l.Word(top>>1)
			x = l.Do(ir.And, l.Do(ir.IfLess, x, least, least, l.Do(ir.IfLess, most, x, most, x)), l.Word(top))
		}
		codes = l.Do(ir.Or, codes, l.DoImm(ir.Shl, x, ch.Offset%32))
	}
	return codes
}
