package lower

import (
	"math"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/spec"
)

// Drawing is a call of image/draw.
type Drawing struct {
	Target, Source, Mask layout.Image
	Over                 bool // otherwise the op is Src

	// BySet says that image/draw calls the target's Set, as it does for a mask that lacks
	// RGBA64At. Unlike SetRGBA64, that drops the colour of a straight pixel whose alpha is 0.
	BySet bool
}

// Program returns the IR that gives image/draw's bits, for ill-formed colours too.
func (d Drawing) Program() *ir.Program {
	masked, target := d.Mask != layout.None, d.Target.Pixel()
	if !masked && (!d.Source.Pixel().HasAlpha() || !d.Over && d.Source == d.Target) {
		return Convert(target, d.Source.Pixel()) // nothing is multiplied or divided
	}
	m := newDeepMath(target, d.Source.Pixel(), d.Mask.Pixel())
	m.highOnly = !masked && !d.Over && d.Target == layout.RGBA
	r := m.premultiplied(sourceStream)
	switch {
	case masked && d.Over:
		cover := m.stored(maskStream).alpha()
		r = m.weigh(r, cover, m.premultiplied(targetStream), m.complement(m.scale(r.alpha(), cover)))
	case masked:
		r = m.scale(r, m.stored(maskStream).alpha())
	case d.Over:
		r = m.add(r, m.scale(m.premultiplied(targetStream), m.complement(r.alpha())))
	}

	if target.Straight {
		r = m.straightened(r, d.BySet)
	}
	words := m.pack(r)
	if target.Straight && masked && d.Over {
		// Multiplying by alpha and dividing again changes a pixel. Only a mask of 0 spares it that.
		for i, word := range words {
			words[i] = m.Do(ir.IfEqual, m.whole(m.stored(maskStream)[3]), m.Word(0), m.Load(targetStream, i), word)
		}
	}
	p := m.Finish(words...)
	p.Shortcuts = d.shortcuts()
	return p
}

// shortcuts finds the pixels that need no arithmetic.
func (d Drawing) shortcuts() (list []ir.Shortcut) {
	const alpha = 0xff000000
	source := d.Source.Pixel()
	eightBit := source.AlphaLast() && source.HasAlpha() && d.Target.Pixel().AlphaLast()
	opaque := []ir.Test{{Stream: sourceStream, Mask: alpha, Set: true}}
	switch {
	case d.Mask == layout.Alpha:
		opaque = []ir.Test{{Stream: maskStream, Mask: math.MaxUint8, Set: true}, opaque[0]}
		if d.Over {
			list = []ir.Shortcut{{Tests: []ir.Test{{Stream: maskStream, Mask: math.MaxUint8}}}}
		}
	case d.Over && eightBit:
		tests := []ir.Test{{Stream: sourceStream, Mask: math.MaxUint32}}
		if source.Straight {
			tests[0].Mask = alpha
		}
		if d.Target.Pixel().Straight {
			tests = append(tests, ir.Test{Stream: targetStream, Mask: alpha, Set: true})
		}
		list = []ir.Shortcut{{Tests: tests}}
	}
	if eightBit && (d.Mask == layout.None || d.Mask == layout.Alpha) {
		list = append(list, ir.Shortcut{Tests: opaque, Copy: true})
	}
	return list
}

// OpaqueText returns the program for Over onto RGBA through an Alpha mask, from a Solid that
// is opaque and has 8-bit channels. The weights of colour and target then add up to 255.
func OpaqueText() *ir.Program {
	m := newDeepMath(layout.RGBA.Pixel(), layout.Solid.Pixel(), layout.Alpha.Pixel())
	p := m.Finish(m.highBytes(m.mixBytes(m.stored(sourceStream), m.stored(targetStream), m.stored(maskStream))))
	p.Shortcuts = Drawing{Target: layout.RGBA, Source: layout.Solid, Mask: layout.Alpha, Over: true}.shortcuts()
	return p
}

// GreyRun returns the program from Gray onto Gray through an Alpha mask, for a run of one pixel
// or of four. A grey is opaque and is its own luma, so each byte is a channel to itself.
func GreyRun(pixels int, over bool) *ir.Program {
	run := [...]layout.Image{1: layout.Alpha, 4: layout.RGBA}[pixels].Pixel()
	m := newDeepMath(run, run, run)
	old := m.widened(m.Word(0))
	if over {
		old = m.stored(targetStream)
	}
	p := m.Finish(m.pack(m.mixBytes(m.stored(sourceStream), old, m.stored(maskStream)))...)
	if over {
		p.Shortcuts = []ir.Shortcut{{Tests: []ir.Test{{Stream: maskStream, Mask: ones(8 * pixels)}}}}
	}
	p.Compact = pixels == 1 || !over
	return p
}

// Convert returns the program that writes the source's channels in another layout, as
// they are, straight or premultiplied.
func Convert(to, from *layout.Pixel) *ir.Program {
	if to == from && to.Grey() { // a grey is its own luma, so any layout of its size copies it
		to = [...]layout.Image{1: layout.Alpha, 2: layout.Alpha16}[to.Size].Pixel()
		from = to
	}
	m := newDeepMath(to, from, layout.None.Pixel())
	m.highOnly = to.Channels[0].Width == 8 && !to.Grey()
	return m.Finish(m.pack(m.stored(sourceStream))...)
}

// Premultiply is [Convert] to a layout that is not straight, from one that may be.
func Premultiply(to, from *layout.Pixel) *ir.Program {
	m := newDeepMath(to, from, layout.None.Pixel())
	return m.Finish(m.pack(m.premultiplied(sourceStream))...)
}

// Straighten is [Convert] to a straight layout, from a premultiplied one. It divides before
// it narrows. A colour above its alpha becomes white.
func Straighten(to, from *layout.Pixel) *ir.Program {
	m := newDeepMath(to, from, layout.None.Pixel())
	p := m.stored(sourceStream)
	p = m.pairwise(func(w []ir.Value) ir.Value { return m.Do(ir.Min16, w[0], w[1]) }, p, p.alpha())
	return compact(m.Finish(m.pack(m.straightened(p, false))...))
}

// ScaleAlpha16 returns the program that stores an Alpha16 times the opacity, rounded down.
func ScaleAlpha16() *ir.Program {
	m := newDeepMath(layout.Alpha16.Pixel(), layout.Alpha16.Pixel(), layout.Alpha.Pixel())
	m.streams[maskStream].Operand, m.streams[maskStream].Uniform = int(abi.Opacity), true
	return compact(m.Finish(m.pack(m.scale(m.stored(sourceStream), m.stored(maskStream)))...))
}

func compact(p *ir.Program) *ir.Program {
	p.Compact = true
	return p
}

// AlphaOf returns the program that converts a mask to Alpha16, or rounds it to Alpha.
// The planes belong to the source, so a palette's one table is the control block.
func AlphaOf(to, from *layout.Pixel) *ir.Program {
	m := newDeepMath(to, from, layout.None.Pixel())
	m.streams[blueAlphaStream].Operand = int(abi.Control)
	a := m.stored(sourceStream)[spec.Alpha]
	if to.Size == 1 && a.low != a.high {
		const half = 128*255 + 255 // round(a / 257) = (255·a + half) >> 16
		a.high = m.DoImm(ir.Extract, m.Do(ir.Add, m.Do(ir.MulWord, m.whole(a), m.Word(255)), m.Word(half)), 2)
	}
	return m.Finish(m.pack(deep{a, a, a, a})...)
}
