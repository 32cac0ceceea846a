package contender

// These are the loops that an engine already has for one state each, from RGBA8 onto
// RGBA8 and onto B5G6R5. They give blendgen's bits.

func div255(t uint32) uint32 { return (t + 127) / 255 }

func over(s, d, alpha uint32) uint32 { return min(s+div255(d*(255-alpha)), 255) }
func lerp(s, d, alpha uint32) uint32 { return div255(s*alpha + d*(255-alpha)) }
func add(s, d uint32) uint32         { return min(s+d, 255) }
func modulate(s, d uint32) uint32    { return div255(s * d) }
func rgba(p []byte) (r, g, b, a uint32) {
	return uint32(p[0]), uint32(p[1]), uint32(p[2]), uint32(p[3])
}

func unpack565(p uint16) (r, g, b uint32) {
	x := uint32(p)
	return (x>>11*527 + 23) >> 6, (x>>5&63*259 + 33) >> 6, (x&31*527 + 23) >> 6
}

func pack565(r, g, b uint32) uint16 { return uint16(div255(r*31)<<11 | div255(g*63)<<5 | div255(b*31)) }

// OverRGBA8 is SourceOver. Like the other overs, it skips what is transparent.
func OverRGBA8(dst, src []byte) {
	for i := 0; i+4 <= len(dst); i += 4 {
		d := dst[i : i+4 : i+4]
		switch r, g, b, a := rgba(src[i : i+4 : i+4]); {
		case r|g|b|a == 0:
		case a == 255:
			d[0], d[1], d[2], d[3] = byte(r), byte(g), byte(b), 255
		default:
			dr, dg, db, da := rgba(d)
			d[0], d[1], d[2], d[3] = byte(over(r, dr, a)), byte(over(g, dg, a)), byte(over(b, db, a)), byte(a+div255(da*(255-a)))
		}
	}
}

// StraightOverRGBA8 is StraightOver.
func StraightOverRGBA8(dst, src []byte) {
	for i := 0; i+4 <= len(dst); i += 4 {
		d := dst[i : i+4 : i+4]
		switch r, g, b, a := rgba(src[i : i+4 : i+4]); a {
		case 0:
		case 255:
			d[0], d[1], d[2], d[3] = byte(r), byte(g), byte(b), 255
		default:
			dr, dg, db, da := rgba(d)
			d[0], d[1], d[2], d[3] = byte(lerp(r, dr, a)), byte(lerp(g, dg, a)), byte(lerp(b, db, a)), byte(a+div255(da*(255-a)))
		}
	}
}

// AddRGBA8 is Plus.
func AddRGBA8(dst, src []byte) {
	for i := 0; i+4 <= len(dst); i += 4 {
		d := dst[i : i+4 : i+4]
		r, g, b, a := rgba(src[i : i+4 : i+4])
		dr, dg, db, da := rgba(d)
		d[0], d[1], d[2], d[3] = byte(add(r, dr)), byte(add(g, dg)), byte(add(b, db)), byte(add(a, da))
	}
}

// ModulateRGBA8 is Modulate.
func ModulateRGBA8(dst, src []byte) {
	for i := 0; i+4 <= len(dst); i += 4 {
		d := dst[i : i+4 : i+4]
		r, g, b, a := rgba(src[i : i+4 : i+4])
		dr, dg, db, da := rgba(d)
		d[0], d[1], d[2], d[3] = byte(modulate(r, dr)), byte(modulate(g, dg)), byte(modulate(b, db)), byte(modulate(a, da))
	}
}

// Over565 is SourceOver.
func Over565(dst []uint16, src []byte) {
	for i, p := range dst {
		if r, g, b, a := rgba(src[4*i : 4*i+4 : 4*i+4]); r|g|b|a != 0 {
			dr, dg, db := unpack565(p)
			dst[i] = pack565(over(r, dr, a), over(g, dg, a), over(b, db, a))
		}
	}
}

// StraightOver565 is StraightOver.
func StraightOver565(dst []uint16, src []byte) {
	for i, p := range dst {
		if r, g, b, a := rgba(src[4*i : 4*i+4 : 4*i+4]); a != 0 {
			dr, dg, db := unpack565(p)
			dst[i] = pack565(lerp(r, dr, a), lerp(g, dg, a), lerp(b, db, a))
		}
	}
}

// Add565 is Plus.
func Add565(dst []uint16, src []byte) {
	for i, p := range dst {
		r, g, b, _ := rgba(src[4*i : 4*i+4 : 4*i+4])
		dr, dg, db := unpack565(p)
		dst[i] = pack565(add(r, dr), add(g, dg), add(b, db))
	}
}

// Modulate565 is Modulate.
func Modulate565(dst []uint16, src []byte) {
	for i, p := range dst {
		r, g, b, _ := rgba(src[4*i : 4*i+4 : 4*i+4])
		dr, dg, db := unpack565(p)
		dst[i] = pack565(modulate(r, dr), modulate(g, dg), modulate(b, db))
	}
}

// MeanOfFour resolves four planes a byte at a time, without bounds checks.
func MeanOfFour(dst, planes []byte) {
	n := len(dst)
	a, b, c, d := planes[:n], planes[n:][:n], planes[2*n:][:n], planes[3*n:][:n]
	for i := range dst {
		dst[i] = byte((uint(a[i]) + uint(b[i]) + uint(c[i]) + uint(d[i]) + 2) / 4)
	}
}
