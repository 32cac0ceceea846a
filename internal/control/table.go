package control

import (
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/spec"
)

// Table controls the integer kernel for 32-bit pixels with alpha last.
type Table struct {
	Factors [2]TableFactor // of the source term and the destination term
	Keep    uint32         // unused where FactorsCanKeep the colour
}

// TableFactor makes a factor for all four channels: a byte shuffle of the row
// that the colour factor reads, with the last byte of the row that the alpha
// factor reads, XORed with a constant.
type TableFactor struct {
	Pick        [4]uint32 // the shuffle, for four pixels
	TakeAlpha   uint32    // 255 in the last byte if the alpha factor reads a row
	Flip        uint32    // 255 for 1 − x, and the value of a constant factor
	Unsaturated uint32    // mask: the colour factor is not SRC_ALPHA_SAT
	Rows        [2]uint32 // the roles of those two rows, or of any row where none is read
	_           [3]uint32 // NEON loads a shuffle from a multiple of 16 bytes
}

// FactorsCanKeep reports whether op leaves the target as it is under the factors
// ZERO,ONE, which then stand in for a write mask.
func FactorsCanKeep(op spec.BlendOp) bool {
	return op.Info().Combiner == spec.CombineSum || op.Info().Reversed
}

// NewTable returns the block for a canonical state, whose k and write mask are
// in the pixels' byte order, and whose unwritten half has the other's op.
func NewTable(s spec.RenderTargetBlendDesc, k [4]byte) (t Table) {
	const zeroByte = 0x80
	t.Keep = Keep(spec.RGBA8, s.RenderTargetWriteMask)[0]
	for term := range t.Factors {
		f, pick := &t.Factors[term], uint32(zeroByte*0x01010101)
		f.Unsaturated = math.MaxUint32
		for c := range 4 {
			half, shift, e := c/spec.Alpha, 8*c, Equation(s, c)
			if !s.RenderTargetWriteMask.Has(c) {
				e.Src, e.Dest = spec.BlendZero, spec.BlendOne
			}
			w := Weights(e, c)[term]
			if w.Operand == planner.OfSaturate {
				w.Operand, f.Unsaturated = planner.OfSource, 0
			}
			switch {
			case w.Operand == planner.OfZero:
			case w.Operand == planner.OfFactor:
				f.Flip |= uint32(k[w.Channel]) << shift
			case c == spec.Alpha:
				f.Rows[half], f.TakeAlpha = uint32(abi.RoleOf(w.Operand)), 0xff<<shift
			default:
				f.Rows[half], pick = uint32(abi.RoleOf(w.Operand)), pick^(zeroByte|uint32(w.Channel))<<shift
			}
			f.Flip ^= maskIf(w.Inverted) & (0xff << shift)
		}
		for pixel := range uint32(4) {
			f.Pick[pixel] = pick + pixel*0x04040404
		}
	}
	return t
}

// ByteTable controls the integer kernel for pixels of one byte. The factor of each term is the
// row of a role, ANDed with Take and XORed with Flip.
type ByteTable struct {
	Factors [2]struct{ Row, Take, Flip uint32 }
}

// NewByteTable returns the block for an equation on the only channel of both formats.
func NewByteTable(e spec.Equation, channel int, k [4]byte) (t ByteTable) {
	for term, w := range Weights(e, channel) {
		f := &t.Factors[term]
		switch {
		case w.Operand == planner.OfZero, w.Operand == planner.OfSaturate: // the target is opaque
		case w.Operand == planner.OfFactor:
			f.Flip = uint32(k[w.Channel])
		case w.Channel != channel: // a missing alpha
			f.Flip = math.MaxUint8
		default:
			f.Row, f.Take = uint32(abi.RoleOf(w.Operand)), math.MaxUint8
		}
		f.Flip ^= maskIf(w.Inverted) & math.MaxUint8
	}
	return t
}

// FactorBytes returns the blend factor as integer arithmetic sees it.
func FactorBytes(k [4]float32) (bytes [4]byte) {
	unorm := planner.Encoding{Numbers: planner.ZeroToOne}
	for c, x := range k {
		bytes[c] = byte(float32(unorm.Clamp(x)*255) + 0.5)
	}
	return bytes
}
