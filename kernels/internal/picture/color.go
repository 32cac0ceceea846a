package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
)

// Color is a colour of 16-bit channels, as kernels take a solid one.
type Color struct{ rg, ba uint32 }

// ColorOf returns the colour with the low 16 bits of these channels.
func ColorOf(r, g, b, a uint32) Color {
	return Color{r&math.MaxUint16 | g<<16, b&math.MaxUint16 | a<<16}
}

// Exactly returns the channels of c. It fails if c is nil, or if they exceed 16 bits.
func Exactly(c color.Color) (Color, bool) {
	if c == nil {
		return Color{}, false
	}
	r, g, b, a := c.RGBA()
	return ColorOf(r, g, b, a), r|g|b|a <= math.MaxUint16
}

// Widened returns the channels of c.
func Widened(c color.RGBA) Color {
	return Color{widen * (uint32(c.R) | uint32(c.G)<<16), widen * (uint32(c.B) | uint32(c.A)<<16)}
}

var white = Color{math.MaxUint32, math.MaxUint32}

// Alpha returns the last channel.
func (c Color) Alpha() uint32 { return c.ba >> 16 }

// EightBit reports whether eight bits hold each channel exactly.
func (c Color) EightBit() bool { return ((c.rg^c.rg>>8)|(c.ba^c.ba>>8))&0x00ff00ff == 0 }

// Word returns the bytes of c, with the first lowest.
func Word(c color.RGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// HighBytes cuts each channel to 8 bits, and returns their [Word].
func (c Color) HighBytes() uint32 {
	return c.rg>>8&0xff | c.rg>>24<<8 | c.ba&0xff00<<8 | c.ba&0xff000000
}

// Put stores c as Alpha, Alpha16, RGBA8 or RGBA16, whichever has the size of the pixel.
func (c Color) Put(pixel []byte) {
	switch len(pixel) {
	case 1:
		pixel[0] = c.Coverage(math.MaxUint8)
	case 2:
		binary.BigEndian.PutUint16(pixel, uint16(c.Alpha()))
	case 4:
		binary.LittleEndian.PutUint32(pixel, c.HighBytes())
	default:
		binary.NativeEndian.PutUint16(pixel, uint16(c.rg))
		binary.NativeEndian.PutUint16(pixel[2:], uint16(c.rg>>16))
		binary.NativeEndian.PutUint16(pixel[4:], uint16(c.ba))
		binary.NativeEndian.PutUint16(pixel[6:], uint16(c.ba>>16))
	}
}

// widen times an 8-bit channel is the same value in 16 bits.
const widen = 0x101

// Form says which channels to take from a colour.
type Form uint8

// The forms.
const (
	Premultiplied Form = iota
	Straight
	Stored   // straight or premultiplied, as each colour's type has it
	Covering // premultiplied, but a Gray or a Gray16 has its grey for alpha
)

// Of returns the channels of c.
func (f Form) Of(c color.Color) Color {
	if f == Straight || f == Stored {
		if stored, ok := straightChannels(c); ok {
			return stored
		}
	}
	r, g, b, a := c.RGBA()
	return f.from(r, g, b, a, isGrey(c))
}

func isGrey(c color.Color) bool {
	switch c.(type) {
	case color.Gray, color.Gray16:
		return true
	}
	return false
}

func isStraight(c color.Color) bool { _, straight := straightChannels(c); return straight }

// from is [Form.Of] for premultiplied channels.
func (f Form) from(r, g, b, a uint32, grey bool) Color {
	if f == Straight && a != 0 {
		r, g, b = min(r, a)*math.MaxUint16/a, min(g, a)*math.MaxUint16/a, min(b, a)*math.MaxUint16/a
	} else if f == Covering && grey {
		a = r
	}
	return ColorOf(r, g, b, a)
}

// At returns a function for the channels of each pixel of img.
func (f Form) At(img image.Image) func(x, y int) Color {
	usual, known := typical(img.ColorModel())
	if wide, ok := img.(image.RGBA64Image); ok && known && !isStraight(usual) {
		return func(x, y int) Color {
			r, g, b, a := wide.RGBA64At(x, y).RGBA() // unlike At, this does not allocate
			return f.from(r, g, b, a, isGrey(usual))
		}
	}
	return func(x, y int) Color { return f.Of(img.At(x, y)) }
}

func straightChannels(c color.Color) (channels Color, ok bool) {
	switch c := c.(type) {
	case color.NRGBA:
		return Widened(color.RGBA(c)), true
	case color.NRGBA64:
		return ColorOf(color.RGBA64(c).RGBA()), true
	case color.NYCbCrA:
		r, g, b, _ := c.YCbCr.RGBA()
		return ColorOf(r, g, b, widen*uint32(c.A)), true
	}
	return Color{}, false
}

// FormOf returns Straight if img keeps any colour so, and otherwise Premultiplied.
func FormOf(img image.Image) Form {
	if mayHold(img, isStraight) {
		return Straight
	}
	return Premultiplied
}

// NarrowFormOf returns the form in which a source is cut to 8 bits. A straight target shows
// all that a faint premultiplied colour would lose, so for that it is divided first.
func NarrowFormOf(src image.Image, straightTarget bool) Form {
	loses := func(c color.Color) bool { x := Stored.Of(c); return !x.EightBit() && x.Alpha() != math.MaxUint16 }
	if form := FormOf(src); form == Straight || !straightTarget || !mayHold(src, loses) {
		return form
	}
	return Straight
}

// Deep reports whether a mask, which may be nil, can cover in more than 256 levels.
func Deep(mask image.Image) bool {
	return mask != nil && mayHold(mask, func(c color.Color) bool { return Covering.Of(c).Alpha()%widen != 0 })
}

// mayHold reports whether img may have a colour that passes a test, which no [color.RGBA] does.
// Unless it lists its colours, a typical one of its model stands for them.
func mayHold(img image.Image, test func(color.Color) bool) bool {
	passes := func(c color.Color) bool { _, usual := c.(color.RGBA); return !usual && c != nil && test(c) }
	switch img := img.(type) {
	case *image.Uniform:
		return passes(img.C)
	case *image.Paletted:
		return slices.ContainsFunc(img.Palette, passes)
	case *image.RGBA, image.Rectangle:
		return false
	}
	c, _ := typical(img.ColorModel())
	return passes(c)
}

// typical returns a colour with the form and the depth of a model, and whether the model is known.
func typical(m color.Model) (color.Color, bool) {
	switch m {
	case color.NRGBAModel, color.NYCbCrAModel:
		return color.NRGBA{}, true
	case color.RGBAModel, color.AlphaModel, color.YCbCrModel, color.CMYKModel:
		return color.RGBA{}, true
	case color.NRGBA64Model:
		return color.NRGBA64{A: 1}, true
	case color.GrayModel:
		return color.Gray{}, true
	case color.Gray16Model:
		return color.Gray16{Y: 1}, true
	}
	return color.RGBA64{A: 1}, m == color.RGBA64Model || m == color.Alpha16Model
}

// Coverage rounds the alpha of c to 8 bits, multiplies it by an opacity, and rounds again.
func (c Color) Coverage(opacity uint8) byte {
	return byte(((c.Alpha()+widen/2)/widen*uint32(opacity) + math.MaxUint8/2) / math.MaxUint8)
}
