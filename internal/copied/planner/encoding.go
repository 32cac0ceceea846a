package planner

import "math"

// Encoding is what planning needs to know of a format.
type Encoding struct {
	Name           string
	Size           int // bytes in a pixel
	Numbers        NumberKind
	Channels       [4][4]uint32 // for each channel, its bits in each 32 bits of a pixel
	SharesExponent bool
	FourFloats     bool // a pixel is four halves or four float32s
}

// NumberKind says what the channels of a format hold.
type NumberKind uint8

// The kinds of number. Those from Unsigned on cannot blend.
const (
	ZeroToOne NumberKind = iota
	MinusOneToOne
	SmallFloats
	WideFloats // whose denormals become zero
	Unsigned
	Signed
)

// Keep returns, for each 32 bits of a pixel, the bits that a write mask leaves alone,
// padding included.
func (e *Encoding) Keep(mask uint8) (keep [4]uint32) {
	for word := 0; 4*word < e.Size; word++ {
		bits := ^uint32(0)
		if left := e.Size - 4*word; left < 4 {
			bits = 1<<(8*left) - 1
		}
		for c := range e.Channels {
			bits &^= e.Channels[c][word] & -uint32(mask>>c&1)
		}
		keep[word] = bits
	}
	return keep
}

// Clamp returns a channel of the blend factor as the format's arithmetic sees it.
func (e *Encoding) Clamp(x float32) float32 {
	switch {
	case e.Numbers == WideFloats && x > -0x1p-126 && x < 0x1p-126:
		return math.Float32frombits(math.Float32bits(x) & signBit)
	case e.Numbers >= SmallFloats:
		return x
	case x >= 1:
		return 1
	case e.Numbers == MinusOneToOne && x <= -1:
		return -1
	case x > 0 || e.Numbers == MinusOneToOne && x < 0:
		return x
	}
	return 0
}
