package support

import "encoding/binary"

// Div255 returns t/255 rounded to nearest, for t up to 255², and at least 255 above.
func Div255(t uint32) uint32 { return (t + 128) * 257 >> 16 }

// Least returns the lesser of a and b.
func Least(a, b uint32) uint32 {
	if b < a {
		a = b
	}
	return a
}

// Greatest returns the greater of a and b.
func Greatest(a, b uint32) uint32 {
	if b > a {
		a = b
	}
	return a
}

// SubSat returns a - b, or 0 if that is negative. Both are below 2^31.
func SubSat(a, b uint32) uint32 { return (a - b) &^ uint32(int32(a-b)>>31) }

// Merge returns a where mask has a bit set, and else b.
func Merge[T uint32 | uint64](mask, a, b T) T { return a&mask | b&^mask }

// LoadShorts reads two uint16s as one word, the first lowest.
func LoadShorts(p []byte) uint32 {
	return uint32(binary.NativeEndian.Uint16(p)) | uint32(binary.NativeEndian.Uint16(p[2:]))<<16
}

// StoreShorts writes one word as two uint16s, the lowest first.
func StoreShorts(p []byte, word uint32) {
	binary.NativeEndian.PutUint16(p, uint16(word))
	binary.NativeEndian.PutUint16(p[2:], uint16(word>>16))
}

// Lanes is 1 in each 16-bit lane of a uint64. The lanes hold bytes 0, 2, 1 and 3
// of a pixel, so that one multiplication serves all four.
const Lanes uint64 = 0x0001_0001_0001_0001

// Spread puts the bytes of a pixel in lanes.
func Spread(word uint32) uint64 { return (uint64(word) | uint64(word)<<24) & (255 * Lanes) }

// Compact takes the bytes of a pixel out of their lanes.
func Compact(q uint64) uint32 { return uint32(q | q>>24) }

// DivLanes returns each lane over 255, rounded to nearest. None exceeds 255².
func DivLanes(t uint64) uint64 {
	t += 128 * Lanes
	return (t + t>>8&(255*Lanes)) >> 8 & (255 * Lanes)
}

// AddLanes returns a + b in each lane, or 255 if that is more.
func AddLanes(a, b uint64) uint64 {
	sum := a + b
	return (sum | (256*Lanes - sum>>8&Lanes)) & (255 * Lanes)
}

// SubLanes returns a - b in each lane, or 0 if that is negative.
func SubLanes(a, b uint64) uint64 {
	difference := a + 256*Lanes - b
	return difference & (difference >> 8 & Lanes * 255)
}
