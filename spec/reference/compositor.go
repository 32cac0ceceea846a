package reference

import (
	"math"

	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/internal/modemath"
	"github.com/blendgen/blendgen/spec"
)

// Compositor applies a blend mode to pixels. It is safe for concurrent use.
//
// It shares the order of its float32 steps with the generator, and is itself
// tested against real-number arithmetic.
type Compositor struct {
	composite      spec.Composite
	row            formula.Row
	target, source spec.Format

	// Each tape takes two pixels and the coverage.
	blend         *modemath.Tape // of the source and the target
	unpremultiply *modemath.Tape // of the result and the target, in wide arithmetic
}

// NewCompositor returns the Compositor of c for a pair of formats.
func NewCompositor(c spec.Composite, target, source spec.Format) (*Compositor, error) {
	if err := c.ValidateFormats(target, source); err != nil {
		return nil, err
	}
	return newCompositor(formula.ModeRow(c.Mode), c, target, source), nil
}

// NewFormulaCompositor is [NewCompositor] with a formula in s and d, such as
// "min(1, s*s/(1 - d))", in place of the row of c.Mode. The formula is locked,
// conjoint or disjoint if c.Mode is.
func NewFormulaCompositor(text string, c spec.Composite, target, source spec.Format) (*Compositor, error) {
	if err := c.ValidateFormats(target, source); err != nil {
		return nil, err
	}
	color, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	return newCompositor(formula.UserRow(color, c.Mode), c, target, source), nil
}

// narrow reports whether a row takes the 8-bit arithmetic.
func narrow(row formula.Row, target, source spec.Format) bool {
	return row.Layering == spec.LayeringPlain && spec.IntegerArithmetic(target, source)
}

type slot = modemath.Slot

func newCompositor(row formula.Row, c spec.Composite, target, source spec.Format) *Compositor {
	integer := narrow(row, target, source)
	blend := modemath.Record(9, func(ar modemath.Arithmetic[slot], in []slot) []slot {
		s, d := [4]slot(in), [4]slot(in[4:])
		switch {
		case integer && c.StraightTarget:
			r, visible := modemath.OntoStraight8(ar, row, c.StraightSource, s, d, &in[8])
			return append(r[:], visible)
		case integer:
			r := modemath.OntoPremultiplied8(ar, row, c.StraightSource, s, d)
			return r[:]
		}
		if c.StraightSource {
			s = modemath.Premultiply(ar, s)
		}
		if c.StraightTarget {
			d = modemath.Premultiply(ar, d)
		}
		r := modemath.Wide(ar, row, modemath.SwitchesOf[slot](row, c, target, source), target.Kind(), s, d)
		return r[:]
	})
	unpremultiply := modemath.Record(9, func(ar modemath.Arithmetic[slot], in []slot) []slot {
		r := modemath.Unpremultiply(ar, target.Kind(), [4]slot(in), [4]slot(in[4:]), &in[8])
		return r[:]
	})
	return &Compositor{c, row, target, source, blend, unpremultiply}
}

// play runs a tape on two pixels and the coverage. Only the tape of
// [modemath.OntoStraight8] has a fifth output, which is 0 where the pixel is kept.
func play[T int | float32](tape *modemath.Tape, s, d [4]T, coverage T) (pixel [4]float32, fifth float32) {
	var out [5]float32
	in := [9]float32{8: float32(coverage)}
	for c := range s {
		in[c], in[4+c] = float32(s[c]), float32(d[c])
	}
	tape.Run(out[:], in[:])
	return [4]float32(out[:]), out[4]
}

// Row blends each pixel of src onto the pixel of dst at the same index. coverage
// has a byte for each pixel, or is nil for full coverage.
func (m *Compositor) Row(dst, src, coverage []byte) {
	for i := range len(dst) / m.target.Size() {
		c := byte(255)
		if coverage != nil {
			c = coverage[i]
		}
		m.Pixel(dst[i*m.target.Size():], src[i*m.source.Size():], c)
	}
}

// Pixel blends the first pixel of src onto the first pixel of dst.
func (m *Compositor) Pixel(dst, src []byte, coverage byte) {
	if state, ok := m.row.State(m.composite); ok {
		Blender{State: state, Target: m.target, Source: m.source}.Pixel(dst, src, nil, coverage)
		return
	}
	if coverage == 0 {
		return
	}
	s, d := Unpack(m.source, src), Unpack(m.target, dst)
	var r Codes
	if narrow(m.row, m.target, m.source) {
		r = m.blendBytes(s, d, int(coverage))
	} else {
		r = m.blendWide(s, d, coverage)
	}
	for c := range d {
		if locked := c == spec.Alpha && m.row.Layering == spec.LayeringLocked; !locked && !m.composite.Keep.Has(c) {
			d[c] = r[c]
		}
	}
	Pack(m.target, dst, d)
}

// blendBytes is the 8-bit arithmetic. It sets aside any colour above its alpha, as
// [modemath.Excesses] asks, and applies the coverage unless the tape has done so.
func (m *Compositor) blendBytes(s, d Codes, coverage int) (out Codes) {
	var added [4]int
	wellFormed := func(p [4]int, rule modemath.Excess) [4]int {
		for c := 0; c < spec.Alpha && rule != modemath.Blended; c++ {
			excess := max(p[c]-p[spec.Alpha], 0)
			if p[c] -= excess; rule == modemath.Added {
				added[c] += excess
			}
		}
		return p
	}
	sourceRule, targetRule := modemath.Excesses(m.row, m.composite.StraightSource, m.composite.StraightTarget)
	old := widen(m.target, d)
	result, visible := play(m.blend, wellFormed(widen(m.source, s), sourceRule), wellFormed(old, targetRule), coverage)
	if m.composite.StraightTarget && visible == 0 {
		return d
	}
	for c, ch := range m.target.Info().Channels {
		r := min(max(int(result[c]), 0)+added[c], 255)
		if !m.composite.StraightTarget {
			r = divide(r*coverage+old[c]*(255-coverage), 255)
		}
		out[c] = uint32(divide(r*int(ones(ch.Width)), 255))
	}
	return out
}

// blendWide is the arithmetic of every other pair of formats.
func (m *Compositor) blendWide(s, d Codes, coverage byte) Codes {
	clamped := func(pixel [4]float32) [4]float32 {
		for c, x := range pixel {
			pixel[c] = clamp(m.target.Kind(), x)
		}
		return pixel
	}
	old := Decode(m.target, d)
	result, _ := play(m.blend, clamped(Decode(m.source, s)), old, 0)

	if !m.composite.StraightTarget { // the result is stored as with blending off
		var bits Codes
		for c, x := range result {
			bits[c] = math.Float32bits(x)
		}
		return Blender{Target: m.target, Source: spec.RGBA32F}.blendFloats(bits, Codes{}, d, coverage)
	}
	result, _ = play(m.unpremultiply, clamped(result), old, float32(coverage)/255)
	if result[spec.Alpha] == 0 && old[spec.Alpha] == 0 && !m.row.Erases() {
		return d
	}
	return Encode(m.target, result)
}
