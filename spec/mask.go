package spec

import "fmt"

// ColorWriteEnable is a write mask: a set of D3D12_COLOR_WRITE_ENABLE bits. It
// names channels, not byte positions.
type ColorWriteEnable uint8

// The bits of a write mask.
const (
	ColorWriteEnableRed   ColorWriteEnable = 1
	ColorWriteEnableGreen ColorWriteEnable = 2
	ColorWriteEnableBlue  ColorWriteEnable = 4
	ColorWriteEnableAlpha ColorWriteEnable = 8
	ColorWriteEnableAll   ColorWriteEnable = 15
)

// Alpha is the index of the alpha channel. Red, green and blue are 0, 1 and 2.
const Alpha = 3

const channelLetters = "rgba"

// Has reports whether m writes the channel with this index.
func (m ColorWriteEnable) Has(channel int) bool { return m>>channel&1 != 0 }

// String returns the letters of the written channels, or "none".
func (m ColorWriteEnable) String() string {
	if m > ColorWriteEnableAll {
		return fmt.Sprintf("ColorWriteEnable(%d)", uint8(m))
	}
	if m == 0 {
		return "none"
	}
	var letters []byte
	for c := range channelLetters {
		if m.Has(c) {
			letters = append(letters, channelLetters[c])
		}
	}
	return string(letters)
}
