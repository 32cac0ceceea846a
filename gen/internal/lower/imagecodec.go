package lower

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/spec"
)

// The streams of a program on images. The first three have the index of their role.
const (
	targetStream = iota
	sourceStream
	maskStream
	cbStream
	crStream
	alphaStream

	// The tables of a palette: each word of a Solid, and the high bytes of its channels.
	redGreenStream  = cbStream
	blueAlphaStream = crStream
	highBytesStream = alphaStream
)

// newDeepMath starts a program on pixels of these layouts.
func newDeepMath(target, source, mask *layout.Pixel) deepMath {
	m := deepMath{layouts: [...]*layout.Pixel{target, source, mask}, streams: make([]ir.Stream, alphaStream+1)}
	words := func(count int) ir.Stream { return ir.Stream{Size: 4 * count, Element: 4, Aligned: true, Uniform: true} }
	for i := range m.streams {
		s, role := &m.streams[i], abi.Role(i)
		switch {
		case i <= maskStream && m.layouts[i].Size == 0:
			*s = words(2)
		case i <= maskStream && m.layouts[i].BigEndian:
			*s = ir.Stream{Size: m.layouts[i].Size, Element: 1}
		case i <= maskStream:
			*s = ir.Stream{Size: m.layouts[i].Size, Element: m.layouts[i].Element.Size()}
		case source.Model == layout.Indexed:
			*s = words(256)
		case i == alphaStream:
			*s = ir.Stream{Size: 1, Element: 1}
		default:
			*s = ir.Stream{Size: 1, Element: 1, Shift: source.Subsampling}
		}
		if i > maskStream {
			role = abi.Plane(i - maskStream)
		}
		s.Operand, s.Name = int(role), [...]string{"dst", "src", "mask", "cb", "cr", "alpha"}[i]
	}
	m.Builder = ir.NewBuilder(m.streams)

	// Alternate channels narrow with one shuffle less, unless they must be parted first.
	if m.pairs = [2][2]int{{0, 2}, {1, 3}}; target.Size == 8 || source.Size == 8 || source.Model == layout.Indexed {
		m.pairs = [2][2]int{{0, 1}, {2, 3}}
	}
	return m
}

// widened returns the four bytes of a Word as channels. Times 257, each is the byte twice.
func (m deepMath) widened(word ir.Value) (p deep) {
	for c := range p {
		x := m.DoImm(ir.Extract, word, c)
		p[c] = short{x, x}
	}
	return p
}

// bytesOf returns which bytes of a pixel hold the low and the high half of a channel.
// A channel of 8 bits has both in one.
func bytesOf(l *layout.Pixel, ch spec.Channel) (low, high int) {
	low, high = ch.Offset/8, (ch.Offset+ch.Width)/8-1
	if l.BigEndian {
		return high, low
	}
	return low, high
}

// unpack returns the channels of a layout, given its words. One that it lacks is full.
func (m deepMath) unpack(l *layout.Pixel, word func(i int) ir.Value) (p deep) {
	at := func(i int) ir.Value { return m.DoImm(ir.Extract, word(i/4), i%4) }
	for c, ch := range l.Channels {
		if p[c] = m.full(); ch.Kind != spec.KindNone {
			low, high := bytesOf(l, ch)
			p[c] = short{at(low), at(high)}
		}
	}
	return p
}

// stored returns a stream's pixel, with straight alpha if its layout has that.
func (m deepMath) stored(stream int) deep {
	l, word := m.layouts[stream], func(i int) ir.Value { return m.Load(stream, i) }
	switch l.Model {
	case layout.Indexed:
		if m.highOnly {
			return m.widened(m.Index(highBytesStream, word(0)))
		}
		return m.unpack(layout.Solid.Pixel(), func(i int) ir.Value { return m.Index(redGreenStream+i, word(0)) })
	case layout.Subtractive:
		light := m.complement(m.widened(word(0)))
		p := m.scale(light, light.alpha())
		p[spec.Alpha] = m.full()
		return p
	case layout.YCbCr:
		p := m.fromYCbCr()
		if l.HasAlpha() {
			p[spec.Alpha] = m.widened(m.Load(alphaStream, 0))[0]
		}
		return p
	}
	return m.unpack(l, word)
}

// pack returns the words of the target's pixel. As in package image/color, a channel of
// 8 bits is the high byte, and where channels share their bits, alpha is what is kept.
func (m deepMath) pack(p deep) (words []ir.Value) {
	l := m.layouts[targetStream]
	if l.Grey() {
		y := m.luma(p)
		p = deep{y, y, y}
	}
	var bytes [8]ir.Value
	for c, ch := range l.Channels {
		if ch.Kind != spec.KindNone {
			low, high := bytesOf(l, ch)
			bytes[low], bytes[high] = p[c].low, p[c].high
		}
	}
	for at := 0; at < l.Size; at += 4 {
		words = append(words, m.Do(ir.Join, bytes[at:at+4]...))
	}
	return words
}

// luma applies the JFIF weights, as fractions of 65536.
func (m deepMath) luma(p deep) short {
	sum := m.Word(1 << 15)
	for c, weight := range [...]uint32{19595, 38470, 7471} {
		sum = m.Do(ir.Add, sum, m.Do(ir.MulWord, m.whole(p[c]), m.Word(weight)))
	}
	return m.shortAt(sum, 2)
}

// fromYCbCr applies the JFIF equations as package image/color does. Each channel is a
// sum with 16 bits after the point, clamped to 24 bits, of which the top 16 count.
func (m deepMath) fromYCbCr() (p deep) {
	y := m.DoImm(ir.Extract, m.Load(sourceStream, 0), 0)
	luma := m.Do(ir.Join, y, y, y, m.Const(ir.Byte, 0))
	term := func(stream int, weight float64) ir.Value {
		return m.Do(ir.MulWord, m.Do(ir.Sub, m.Load(stream, 0), m.Word(128)), m.Word(uint32(weight*(1<<16)+0.5)))
	}
	sums := func(luma ir.Value) [3]ir.Value {
		return [...]ir.Value{
			m.Do(ir.Add, luma, term(crStream, 1.402)),
			m.Do(ir.Sub, m.Do(ir.Sub, luma, term(cbStream, 0.34414)), term(crStream, 0.71414)),
			m.Do(ir.Add, luma, term(cbStream, 1.772)),
		}
	}
	if m.highOnly {
		s := sums(luma)
		return m.widened(m.Do(ir.JoinSat, m.DoImm(ir.Sar, s[0], 16), m.DoImm(ir.Sar, s[1], 16), m.DoImm(ir.Sar, s[2], 16), m.Word(255)))
	}

	// With this in its top byte, each sum is a positive float, and those compare as their bits do.
	const lifted = 0x3f000000
	for c, sum := range sums(m.Do(ir.Or, luma, m.Word(lifted))) {
		clamped := m.Do(ir.FMin, m.Do(ir.FMax, m.Cast(ir.Float, sum), m.Const(ir.Float, lifted)), m.Const(ir.Float, lifted|0xffffff))
		p[c] = m.shortAt(m.Cast(ir.Word, clamped), 1)
	}
	p[3] = m.full()
	return p
}
