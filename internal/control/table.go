package control

import (
	"math"

	"github.com/blendgen/blendgen/spec"
)

// Table controls the integer kernel for 32-bit pixels with alpha last.
type Table struct {
	Factors [2]TableFactor // of the source term and the destination term
	Keep    uint32
}

// TableFactor makes a factor for all four channels: a byte shuffle of the row
// that the colour factor reads, ORed with one of the row that the alpha factor
// reads, XORed with a constant.
type TableFactor struct {
	Pick        [2][4]uint32 // the two shuffles, each for four pixels
	Flip        uint32       // 255 for 1 − x, and the value of a constant factor
	Unsaturated uint32       // 0 in the bytes that are capped at 1 − D.a, else 255
	_           [2]uint32    // NEON loads a shuffle from a multiple of 16 bytes
}

// NewTable returns the block for a canonical state, whose k and write mask are
// in the pixels' byte order. It also returns the operand whose row each term's
// colour and alpha factors read; where they read none, any row will do.
func NewTable(s spec.RenderTargetBlendDesc, k [4]float32) (t Table, rows [2][2]spec.Operand) {
	const zeroByte = 0x80
	t.Keep = Keep(spec.RGBA8, s.RenderTargetWriteMask)[0]
	for term := range t.Factors {
		f := &t.Factors[term]
		f.Unsaturated = math.MaxUint32
		pick := [2]uint32{zeroByte * 0x01010101, zeroByte * 0x01010101}
		for c := range 4 {
			half, shift := c/spec.Alpha, 8*c
			info := terms(halves(s)[half])[term].Info()
			if info.Operand == spec.OperandSaturate {
				info = spec.BlendSrcAlpha.Info()
				f.Unsaturated &^= 0xff << shift
			}
			rows[term][half] = info.Operand
			switch {
			case info.Operand == spec.OperandZero:
			case info.Operand == spec.OperandFactor:
				f.Flip |= uint32(factorByte(info, k, c)) << shift
			case info.Alpha:
				pick[half] ^= (zeroByte | spec.Alpha) << shift
			default:
				pick[half] ^= (zeroByte | uint32(c)) << shift
			}
			f.Flip ^= maskIf(info.Inverted) & (0xff << shift)
		}
		for half := range pick {
			for pixel := range uint32(4) {
				f.Pick[half][pixel] = pick[half] + pixel*0x04040404
			}
		}
	}
	return t, rows
}

// FactorBytes returns the blend factor as integer arithmetic sees it.
func FactorBytes(k [4]float32) (bytes [4]byte) {
	for c := range bytes {
		bytes[c] = factorByte(spec.BlendBlendFactor.Info(), k, c)
	}
	return bytes
}

func factorByte(f spec.BlendInfo, k [4]float32, c int) byte {
	return byte(float32(blendFactor(f, k, c, spec.RGBA8)*255) + 0.5)
}
