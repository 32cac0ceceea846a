package font

import (
	"image"
	"unsafe"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/blendgen/blendgen/kernels/compat/draw"
)

// Drawer draws Src over Dst through the glyphs of Face, starting at Dot. It has the fields and
// methods of [font.Drawer], and leaves the same pixels and the same Dot. A pointer to
// either converts to a pointer to the other.
type Drawer font.Drawer

// DrawBytes is [Drawer.DrawString] for UTF-8 bytes.
func (d *Drawer) DrawBytes(s []byte) { d.DrawString(unsafe.String(unsafe.SliceData(s), len(s))) }

// DrawString draws s, and moves the dot past it.
func (d *Drawer) DrawString(s string) {
	l, previous := d.startLine(len(s)), noRune
	for _, c := range s {
		d.drawGlyph(l, previous, c)
		previous = c
	}
	l.finish()
}

// noRune precedes the first of a string.
const noRune rune = -1

// drawGlyph adds a glyph to l, or draws it at once if l is nil or cannot take it.
func (d *Drawer) drawGlyph(l *line, previous, c rune) {
	if previous != noRune {
		d.Dot.X += d.Face.Kern(previous, c)
	}
	r, mask, mp, advance, _ := d.Face.Glyph(d.Dot, c) // a face that lacks c may give a stand-in
	if !r.Empty() && (l == nil || !l.add(r, mp)) {
		draw.DrawMask(d.Dst, r, d.Src, image.Point{}, mask, mp, draw.Over)
	}
	d.Dot.X += advance
}

// BoundBytes is [Drawer.BoundString] for UTF-8 bytes.
func (d *Drawer) BoundBytes(s []byte) (bounds fixed.Rectangle26_6, advance fixed.Int26_6) {
	return (*font.Drawer)(d).BoundBytes(s)
}

// BoundString returns the box that s would fill, and how far the dot would move.
func (d *Drawer) BoundString(s string) (bounds fixed.Rectangle26_6, advance fixed.Int26_6) {
	return (*font.Drawer)(d).BoundString(s)
}

// MeasureBytes is [Drawer.MeasureString] for UTF-8 bytes.
func (d *Drawer) MeasureBytes(s []byte) (advance fixed.Int26_6) { return MeasureBytes(d.Face, s) }

// MeasureString returns how far drawing s would move the dot.
func (d *Drawer) MeasureString(s string) (advance fixed.Int26_6) { return MeasureString(d.Face, s) }
