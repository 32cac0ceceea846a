package consoles

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The plain loops, as a program would have them.

func channels(p uint16) (r, g, b int) { return int(p & 31), int(p >> 5 & 31), int(p >> 10 & 31) }

func pixel(r, g, b int) uint16 { return uint16(r | g<<5 | b<<10) }

// eachChannel is the slow and general form of the loops on five bits.
func eachChannel(s, d uint16, f func(s, d int) int) uint16 {
	sr, sg, sb := channels(s)
	dr, dg, db := channels(d)
	return pixel(f(sr, dr), f(sg, dg), f(sb, db))
}

func playStation(f func(front, back int) int) func(dst, src []uint16) {
	return func(dst, src []uint16) {
		for i, s := range src {
			if s&0x8000 != 0 {
				s = 0x8000 | eachChannel(s, dst[i], f)
			}
			dst[i] = s
		}
	}
}

func brightness(f func(s int) int) func(dst, src []uint16) {
	return func(dst, src []uint16) {
		for i, s := range src {
			dst[i] = dst[i]&0x8000 | eachChannel(s, 0, func(s, _ int) int { return f(s) })
		}
	}
}

func addQuarter(dst, src []uint16) {
	for i, s := range src[:len(dst)] {
		if s&0x8000 != 0 {
			sr, sg, sb := channels(s)
			dr, dg, db := channels(dst[i])
			s = 0x8000 | pixel(min(31, dr+sr>>2), min(31, dg+sg>>2), min(31, db+sb>>2))
		}
		dst[i] = s
	}
}

func alpha(dst, src []uint16, k [4]uint8) {
	eva, evb := int(k[0]), int(k[1])
	for i, s := range src[:len(dst)] {
		sr, sg, sb := channels(s)
		dr, dg, db := channels(dst[i])
		dst[i] = dst[i]&0x8000 | pixel(min(31, (sr*eva+dr*evb)>>4), min(31, (sg*eva+dg*evb)>>4), min(31, (sb*eva+db*evb)>>4))
	}
}

func polygon(dst, src []uint32) {
	for i, s := range src {
		sa, da := s>>24&31, dst[i]>>24&31
		if sa == 0 {
			continue
		}
		p := dst[i]&0xe0c0c0c0 | max(sa, da)<<24
		for at := 0; at < 24; at += 8 {
			c := s >> at & 63
			if sa != 31 && da != 0 {
				c = (c*(sa+1) + dst[i]>>at&63*(31-sa)) / 32
			}
			p |= c << at
		}
		dst[i] = p
	}
}

func mix(dst, src []byte) {
	for i := 0; i+4 <= len(dst); i += 4 {
		s, d := src[i:i+4:i+4], dst[i:i+4:i+4]
		a := uint32(s[3])
		d[0] = byte((uint32(s[0])*a + uint32(d[0])*(255-a)) / 255)
		d[1] = byte((uint32(s[1])*a + uint32(d[1])*(255-a)) / 255)
		d[2] = byte((uint32(s[2])*a + uint32(d[2])*(255-a)) / 255)
		d[3] = byte((a*a + uint32(d[3])*(255-a)) / 255)
	}
}

func over(dst, src []byte) {
	for i := 0; i+4 <= len(dst); i += 4 {
		s, d := src[i:i+4:i+4], dst[i:i+4:i+4]
		front, back := uint32(s[3])*255, uint32(d[3])*(255-uint32(s[3]))
		total := front + back
		if total == 0 {
			clear(d)
			continue
		}
		d[0] = byte((uint32(s[0])*front + uint32(d[0])*back) / total)
		d[1] = byte((uint32(s[1])*front + uint32(d[1])*back) / total)
		d[2] = byte((uint32(s[2])*front + uint32(d[2])*back) / total)
		d[3] = byte(total / 255)
	}
}

type element interface{ byte | uint16 | uint32 }

func random[T element](seed uint64, n int) []T {
	rng, row := rand.New(rand.NewPCG(seed, 0)), make([]T, n)
	for i := range row {
		row[i] = T(rng.Uint32())
	}
	return row
}

// agree compares a kernel with its loop on n random elements.
func agree[T element](t *testing.T, name string, kernel, loop func(dst, src []T), n int) {
	t.Helper()
	src, got := random[T](1, n), random[T](2, n)
	want := slices.Clone(got)
	kernel(got, src)
	loop(want, src)
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("%s: element %d is %#x, want %#x", name, i, got[i], want[i])
		}
	}
}

func withK(blend func(dst, src []uint16, k [4]uint8), k0, k1 uint8) func(dst, src []uint16) {
	return func(dst, src []uint16) { blend(dst, src, [4]uint8{k0, k1}) }
}

func TestPlayStation(t *testing.T) {
	const n = 1 << 16
	agree(t, "Average", AverageConsole, playStation(func(f, b int) int { return (b + f) / 2 }), n)
	agree(t, "Add", AddConsole, playStation(func(f, b int) int { return min(b+f, 31) }), n)
	agree(t, "Subtract", SubtractConsole, playStation(func(f, b int) int { return max(b-f, 0) }), n)
	agree(t, "AddQuarter", AddQuarterConsole, addQuarter, n)
}

func TestGameBoyAdvance(t *testing.T) {
	const n = 1 << 12
	for a := range uint8(17) {
		agree(t, "Brighten", withK(BrightenConsole, a, 0), brightness(func(s int) int { return s + (31-s)*int(a)/16 }), n)
		agree(t, "Darken", withK(DarkenConsole, a, 0), brightness(func(s int) int { return s - s*int(a)/16 }), n)
		for b := range uint8(17) {
			agree(t, "Alpha", withK(AlphaConsole, a, b), withK(alpha, a, b), n)
		}
	}
}

func TestNintendoDS(t *testing.T) { agree(t, "Polygon", PolygonDS, polygon, 1<<16) }

func TestStraightAlpha(t *testing.T) {
	agree(t, "Mix", MixRGBA8, mix, 1<<22)
	agree(t, "Over", OverRGBA8, over, 1<<22)
}

// race times a loop, and each implementation of its kernel, on a row of so many elements.
func race[T element](b *testing.B, name string, kernel, loop func(dst, src []T), n int) {
	run := func(who string, blend func(dst, src []T)) {
		b.Run(name+"/"+who, func(b *testing.B) {
			src, dst := random[T](1, n), random[T](2, n)
			for b.Loop() {
				blend(dst, src)
			}
		})
	}
	run("loop", loop)
	defer func(best int) { _console_isa, _straight_isa = best, best }(_console_isa)
	for _, impl := range _console_implementations {
		if _console_isa, _straight_isa = impl.ISA, impl.ISA; impl.Runnable {
			run(impl.Name, kernel)
		}
	}
}

// BenchmarkFormulas times rows of 4,096 pixels.
func BenchmarkFormulas(b *testing.B) {
	const pixels = 4096
	race(b, "AddQuarter", AddQuarterConsole, addQuarter, pixels)
	race(b, "Alpha", withK(AlphaConsole, 10, 9), withK(alpha, 10, 9), pixels)
	race(b, "Mix", MixRGBA8, mix, 4*pixels)
	race(b, "Over", OverRGBA8, over, 4*pixels)
}
