package support

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// Layout is what the test needs to know of a format.
type Layout struct {
	Name          string
	Size, Element int         // bytes in a pixel, and in each host-order element
	Floats        [][2]uint32 // the exponent and mantissa bits of each float in an element
}

// Sample is the input for one call of a kernel.
type Sample struct {
	Dst, Src, Src1, Coverage []byte
	Factor                   [4]float32
}

// Rounds is how often the test of a writer or a merger blends each pixel.
const Rounds = 3

// View returns a row as its elements.
func View[T uint16 | uint32 | uint64 | float32](row []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(row))), len(row)/int(unsafe.Sizeof(T(0))))
}

// Shorten makes random words into signed integers of all sizes.
func Shorten(row []byte) {
	words := View[uint32](row)
	for i, word := range words {
		words[i] = uint32(int32(word) >> (word % 32))
	}
}

// Quarters returns a row of floats as four planes.
func Quarters(row []float32) [4][]float32 {
	n := len(row) / 4
	return [4][]float32{row[:n], row[n : 2*n], row[2*n : 3*n], row[3*n:]}
}

// Random advances a SplitMix64 generator.
func Random(state *uint64) uint32 {
	*state += 0x9e3779b97f4a7c15
	z := (*state ^ *state>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return uint32(z >> 32)
}

// RandomK makes an integer formula's k from a sample's blend factor. Half of the bytes are small.
func RandomK(factor [4]float32) (k [4]uint8) {
	for i, x := range factor {
		state := uint64(math.Float32bits(x))
		k[i] = uint8(Random(&state)) >> (Random(&state) % 2 * 4)
	}
	return k
}

// Pixels makes a row of random pixels. With edges, many values are extremes.
func Pixels(state *uint64, f Layout, n int, edges bool) []byte {
	row := make([]byte, n*f.Size, n*f.Size+16) // the spare capacity keeps it aligned
	for i := 0; i < len(row); i += f.Element {
		bits, kind := Random(state), Random(state)%8
		switch {
		case edges && kind < 3:
			bits = [...]uint32{0, math.MaxUint32, bits}[kind]
		case len(f.Floats) == 1 && f.Element == 4:
			bits = math.Float32bits(float32(bits>>8) * 0x1p-24)
		case len(f.Floats) == 1:
			bits = ToHalf(float32(bits>>8) * 0x1p-24)
		}
		switch f.Element {
		case 1:
			row[i] = byte(bits)
		case 2:
			binary.NativeEndian.PutUint16(row[i:], uint16(bits))
		case 4:
			binary.NativeEndian.PutUint32(row[i:], bits)
		default:
			binary.NativeEndian.PutUint64(row[i:], uint64(bits)<<32|uint64(Random(state)))
		}
	}
	return row
}

// NewSample makes the input for n pixels.
func NewSample(state *uint64, target, source Layout, n int, edges bool) Sample {
	s := Sample{
		Dst:      Pixels(state, target, n, edges),
		Src:      Pixels(state, source, n, edges),
		Src1:     Pixels(state, source, n, edges),
		Coverage: Pixels(state, Layout{Size: 1, Element: 1}, n, edges),
	}
	for c := range s.Factor {
		s.Factor[c] = float32(int(Random(state)%320)-32) / 256
	}
	return s
}

// Digest hashes what blend makes of fixed inputs. Their lengths reach every
// loop of a kernel, and the last has runs that reach the shortcuts. The hash
// is FNV-1a over elements, with all NaNs as one.
func Digest(target, source Layout, blend func(Sample)) uint64 {
	const run, prime = 64, 0x100000001b3
	state, hash := uint64(1), uint64(0xcbf29ce484222325)
	for _, n := range [...]int{1, 7, 29, 3*run + 5} {
		s := NewSample(&state, target, source, n, true)
		for i := 0; n > run && i < run*source.Size; i++ {
			s.Src[run*source.Size+i], s.Src[2*run*source.Size+i], s.Coverage[run+i%run] = 0, 255, 0
		}
		blend(s)
		for i := 0; i < len(s.Dst); i += target.Element {
			bits := uint32(s.Dst[i])
			switch target.Element {
			case 2:
				bits = uint32(binary.NativeEndian.Uint16(s.Dst[i:]))
			case 4:
				bits = binary.NativeEndian.Uint32(s.Dst[i:])
			case 8:
				both := binary.NativeEndian.Uint64(s.Dst[i:])
				hash, bits = (hash^both>>32)*prime, uint32(both)
			}
			for _, f := range target.Floats {
				if exponent, mantissa := f[0], f[1]; bits&exponent == exponent && bits&mantissa != 0 {
					bits |= mantissa
					if len(target.Floats) == 1 { // it has a sign too
						bits = math.MaxUint32
					}
				}
			}
			hash = (hash ^ uint64(bits)) * prime
		}
	}
	return hash
}
