package lower

import (
	"math"
	"sync"

	"github.com/blendgen/blendgen/internal/ir"
)

// linear is the ideal sRGB curve, from an encoded value in 0..1 to light.
func linear(encoded float64) float64 {
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}

var srgbDecode = sync.OnceValue(func() *ir.Table {
	t := &ir.Table{Name: "srgbDecode", Doc: "holds the bits of the float32 nearest each sRGB code's light."}
	for code := range 256 {
		t.Words = append(t.Words, math.Float32bits(float32(linear(float64(code)/255))))
	}
	return t
})

// The floats from srgbFloor to 1 fall into buckets by the upper 16 of their
// bits. All below srgbFloor have code 0, and no bucket holds two of the 255
// thresholds between codes.
const (
	srgbFloor  = 0x1p-13
	bucketBits = 16
)

// srgbEncode has, for each bucket, the number that carries into the next code
// exactly when it is added to bits at or above the bucket's threshold.
var srgbEncode = sync.OnceValue(func() *ir.Table {
	threshold := func(code uint32) uint32 { // the least float32 with a higher code
		exact := linear((float64(code) + 0.5) / 255)
		bits := math.Float32bits(float32(exact))
		if float64(float32(exact)) < exact {
			bits++
		}
		return bits
	}
	t := &ir.Table{Name: "srgbEncode", Doc: "is indexed by the upper half of a float32's bits, from 2^-13.\nThose bits plus the entry have the nearest sRGB code in their upper half."}
	code := uint32(0)
	for first := math.Float32bits(srgbFloor); first <= math.Float32bits(1); first += 1 << bucketBits {
		entry := code<<bucketBits - first
		if next := threshold(code); code < 255 && next < first+1<<bucketBits {
			code++
			entry = code<<bucketBits - next
		}
		t.Words = append(t.Words, entry)
	}
	return t
})

func (l *lowering) encodeSRGB(x ir.Value) ir.Value {
	bits := l.Cast(ir.Word, l.Do(ir.FMax, x, l.Float(srgbFloor)))
	bucket := l.Do(ir.Sub, l.DoImm(ir.Shr, bits, bucketBits), l.Word(math.Float32bits(srgbFloor)>>bucketBits))
	return l.DoImm(ir.Shr, l.Do(ir.Add, bits, l.Lookup(srgbEncode(), bucket)), bucketBits)
}
