package spec

import "fmt"

// Format is a render-target format: a DXGI_FORMAT value, [RGB8], [BGR8], or a
// result of [ParseLayout].
type Format uint32

// FormatUnknown is DXGI_FORMAT_UNKNOWN. It marks an empty render-target slot.
const FormatUnknown Format = 0

// Kind says how a channel's bits stand for a number.
type Kind uint8

// The kinds of channel.
const (
	KindNone  Kind = iota // the format lacks the channel
	KindUnorm             // 0 to 1
	KindSRGB              // 0 to 1 through the sRGB curve
	KindSnorm             // −1 to 1 in two's complement
	KindFloat             // IEEE at 32 and 16 bits; unsigned with a 5-bit exponent at 11 and 10; a mantissa of [RGB9E5] at 9
	KindUint              // an integer, for logic ops
	KindSint              // an integer in two's complement, which can only be copied
)

// Channel places one channel in a pixel. A pixel is a run of elements in host
// byte order, unless it is [Format.BigEndian], and Offset counts from the lowest
// bit of the first.
type Channel struct {
	Offset, Width int // in bits
	Kind          Kind
}

// Element is the Go type that rows of a format are slices of.
type Element uint8

// The element types.
const (
	ElementByte Element = iota
	ElementUint16
	ElementUint32
	ElementFloat32

	// ElementUint64 occurs only in a layout.
	ElementUint64 Element = 8
)

// Size returns the element's size in bytes.
func (e Element) Size() int {
	if e == ElementUint64 {
		return 8
	}
	return min(1<<e, 4)
}

// String returns the name of the Go type.
func (e Element) String() string {
	names := [...]string{"byte", "uint16", "uint32", "float32", ElementUint64: "uint64"}
	if int(e) >= len(names) || names[e] == "" {
		return fmt.Sprintf("Element(%d)", uint8(e))
	}
	return names[e]
}

// FormatInfo is a row of the format table. Bits that no channel covers are
// padding, which blending keeps, except in [RGB9E5]: there they are the exponent
// that the channels share.
type FormatInfo struct {
	Name     string // without the DXGI_FORMAT_ prefix, or NAME=LAYOUT
	Short    string // as in kernel names
	WebGPU   string // or "" where WebGPU lacks the format
	Size     int    // bytes in a pixel
	Element  Element
	Channels [4]Channel // red, green, blue, alpha
}

// Formats returns the formats in order of value.
func Formats() []Format { return valid[Format](len(formatTable)) }

// Valid reports whether f is in the table, or is a layout.
func (f Format) Valid() bool { return f.row().Size != 0 }

// Info returns f's row of the table, or a zero row if f is not valid.
func (f Format) Info() FormatInfo { return *f.row() }

// row is Info without the copy.
func (f Format) row() *FormatInfo {
	if f >= Format(len(formatTable)) || formatTable[f] == nil {
		return &f.layout().FormatInfo
	}
	return formatTable[f]
}

// Size returns the bytes in a pixel, or 0 if f is not valid.
func (f Format) Size() int { return f.row().Size }

// Kind returns the kind of f's first channel, which the format is named after.
func (f Format) Kind() Kind {
	for _, ch := range &f.row().Channels {
		if ch.Kind != KindNone {
			return ch.Kind
		}
	}
	return KindNone
}

// Blendable reports whether f is valid and neither UINT nor SINT.
func (f Format) Blendable() bool {
	kind := f.Kind()
	return kind != KindNone && kind != KindUint && kind != KindSint
}

// integerName returns what messages call the kind of f, which is not blendable: UINT or SINT.
func (f Format) integerName() string { return f.String()[len(f.String())-len("UINT"):] }

func (f Format) takesLogicOps() bool { return f.Kind() == KindUint }

// String returns the DXGI name without its prefix, such as "R8G8B8A8_UNORM", or
// for a layout NAME=LAYOUT.
func (f Format) String() string {
	if !f.Valid() {
		return fmt.Sprintf("Format(%d)", uint32(f))
	}
	return f.row().Name
}

// IntegerArithmetic reports whether source blends onto target in 8-bit
// integers, not in float32: both must be UNORM with at most 8 bits a channel.
func IntegerArithmetic(target, source Format) bool {
	for _, f := range [...]Format{target, source} {
		if f.Kind() != KindUnorm {
			return false
		}
		for _, ch := range &f.row().Channels {
			if ch.Width > 8 {
				return false
			}
		}
	}
	return true
}

// counterpart returns the format most like f among those that suits accepts, for
// a message to suggest. The same size counts most, then the same channel widths.
func (f Format) counterpart(suits func(Format) bool) Format {
	best, bestScore := FormatUnknown, -1
	for _, other := range Formats() {
		if !suits(other) {
			continue
		}
		score := 0
		if other.Size() == f.Size() {
			score += 10 // more than all that follows
		}
		if other.Kind() == KindUnorm {
			score++
		}
		for c, ch := range other.Info().Channels {
			if ch.Width == f.Info().Channels[c].Width {
				score += 2
			}
		}
		if score > bestScore {
			best, bestScore = other, score
		}
	}
	return best
}
