package preview

import (
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Int is an integer formula, on the format whose codes it was written for.
type Int struct {
	text    string
	format  spec.Format
	k       [4]uint8
	blender *reference.IntBlender
}

// NewInt returns an error if f is not valid for the format.
func NewInt(f *formula.Int, format spec.Format, k [4]uint8) (*Int, error) {
	blender, err := reference.NewIntBlender(f.Body, f.Keep, format, format)
	return &Int{f.String(), format, k, blender}, err
}

// blend takes two RGBA8 pixels to their nearest codes, and the result back.
func (f *Int) blend(dst, src []byte) {
	var stored [2][8]byte
	channels := f.format.Info().Channels
	for i, pixel := range [...][]byte{dst, src} {
		var codes reference.Codes
		for c, ch := range channels {
			codes[c] = rescale(uint32(pixel[c]), opaque, 1<<ch.Width-1)
		}
		reference.Pack(f.format, stored[i][:], codes)
	}
	f.blender.Pixel(stored[0][:], stored[1][:], f.k, opaque)
	copy(dst, []byte{0, 0, 0, opaque})
	for c, code := range reference.Unpack(f.format, stored[0][:]) {
		if channels[c].Kind != spec.KindNone {
			dst[c] = byte(rescale(code, 1<<channels[c].Width-1, opaque))
		}
	}
}

func rescale(code, from, to uint32) uint32 { return (code*to + from/2) / from }

// weighsSource reports whether f multiplies the source by its alpha itself, so that
// transparent white leaves black dark.
func (f *Int) weighsSource() bool {
	dst := []byte{0, 0, 0, opaque}
	f.blend(dst, []byte{opaque, opaque, opaque, 0})
	return dst[0] < 8
}
