package preview

import (
	"strings"

	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Entry is a valid state, mode or integer formula to draw.
type Entry struct {
	Label string // on a sheet
	State spec.RenderTargetBlendDesc
	Mode  *algebra.Blend // in place of State, or nil
	Int   *Int           // likewise
}

// String returns e's state text.
func (e Entry) String() string {
	if e.Int != nil {
		return e.Int.text
	}
	if e.Mode != nil {
		return e.Mode.String()
	}
	return e.State.String()
}

// Target returns the form of the target that e blends onto.
func (e Entry) Target() Alpha {
	if e.Mode != nil && e.Mode.StraightTarget {
		return Straight
	}
	return Premultiplied
}

// blender returns what blends one pixel.
func (e Entry) blender(factor [4]float32) func(dst, src, src1 []byte) {
	if e.Int != nil {
		return func(dst, src, _ []byte) { e.Int.blend(dst, src) }
	}
	format := spec.RGBA8
	if e.Mode != nil {
		c := e.Mode.Reference(format, format)
		return func(dst, src, _ []byte) { c.Pixel(dst, src, opaque) }
	}
	if e.State.LogicOpEnable {
		format = spec.RGBA8Uint
	}
	b := reference.Blender{State: e.State, Target: format, Source: format, Factor: factor}
	return func(dst, src, src1 []byte) { b.Pixel(dst, src, src1, opaque) }
}

// caption returns the lines below e's name on a sheet.
func (e Entry) caption(source Alpha) []string {
	if e.Int != nil {
		return append(wrap(e.Int.text, cellLines-2), source.String()+" source")
	}
	if e.Mode != nil {
		return modeCaption(*e.Mode, source)
	}
	s, lines := e.State, []string{"blending off"}
	switch {
	case s.BlendEnable:
		lines = []string{s.Color().String(), s.Alpha().String()}
	case s.LogicOpEnable:
		lines = []string{"logic." + s.LogicOp.String()}
	}
	form := source.String() + " source"
	if s.RenderTargetWriteMask != spec.ColorWriteEnableAll {
		form += ", mask " + s.RenderTargetWriteMask.String()
	}
	return append(lines, form)
}

func modeCaption(m algebra.Blend, source Alpha) []string {
	row := m.Row()
	var notes []string
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	note(row.Layering != spec.LayeringPlain, row.Layering.String())
	note(row.Weighted && !row.Y, "no s alone")
	note(row.Weighted && !row.Z, "no d alone")
	note(source == Straight, "straight s")
	note(m.StraightTarget, "straight d")
	note(m.Keep != 0, "mask "+m.Written().String())

	text := "rgb = " + row.Color.String()
	switch {
	case row.X:
		text = "f = " + row.Color.String()
	case row.Weighted:
		text = "nothing where they overlap"
	}
	if notes == nil {
		return wrap(text, cellLines-1)
	}
	return append(wrap(text, cellLines-2), strings.Join(notes, ", "))
}

// wrap breaks a formula into at most so many lines. The last may be too long.
func wrap(text string, most int) (lines []string) {
	for len(text) > cellLetters && len(lines)+1 < most {
		at := strings.LastIndex(text[:cellLetters], " ")
		if at < 0 {
			at = cellLetters
		}
		lines, text = append(lines, text[:at]), strings.TrimSpace(text[at:])
	}
	return append(lines, text)
}
