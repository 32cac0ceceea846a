package neon

import (
	"fmt"
	"math/bits"
)

// stackPointer is SP's number as a base register.
const stackPointer = 31

func baseName(r int) string {
	if r == stackPointer {
		return "sp"
	}
	return fmt.Sprintf("x%d", r)
}

// direction is the L bit of a load or store.
type direction uint32

const (
	store direction = 0
	load  direction = 1 << 22
)

func (d direction) String() string {
	if d == load {
		return "ld"
	}
	return "st"
}

// transfer encodes LDR or STR of the low size bytes of a vector register. The
// address is base+offset, or with post set base, which then moves by offset.
func transfer(d direction, size, v, base, offset int, post bool) word {
	scale := bits.TrailingZeros(uint(size))
	if size != 1<<scale || size > 16 || !validVectors(v, base) {
		return failed("%vr of %d bytes of v%d", d, size, v)
	}
	w := word{
		bits: 0x3c000000 | uint32(scale&3)<<30 | uint32(scale>>2)<<23 | uint32(d) | uint32(base)<<5 | uint32(v),
		text: fmt.Sprintf("%vr %c%d, [%s", d, "bhsdq"[scale], v, baseName(base)),
	}
	switch {
	case post && offset >= 0 && offset < 256:
		w.bits |= uint32(offset)<<12 | 1<<10
		w.text += fmt.Sprintf("], #%d", offset)
	case !post && offset == 0:
		w.bits |= 1 << 24
		w.text += "]"
	case !post && offset > 0 && offset%size == 0 && offset/size < 4096:
		w.bits |= 1<<24 | uint32(offset/size)<<10
		w.text += fmt.Sprintf(", #%d]", offset)
	default:
		return failed("%s] with offset %d", w.text, offset)
	}
	return w
}

// planes encodes LDn or STn on the 2 to 4 registers from first, with t as b16, h4, h8
// or s4. With post set the base moves past what was transferred.
func planes(d direction, count int, t arrangement, first, base int, post bool) word {
	last := first + count - 1
	if count < 2 || count > 4 || t != b16 && t != h4 && t != h8 && t != s4 || !validVectors(first, last, base) {
		return failed("%v%d of v%d.%v", d, count, first, t)
	}
	w := word{bits: 0x0c000000 | t.q() | uint32(d) | uint32(4-count)<<14 | t.size()<<10 | uint32(base)<<5 | uint32(first)}
	separator := "-"
	if count == 2 {
		separator = ", "
	}
	w.text = fmt.Sprintf("%v%d {v%d.%v%sv%d.%v}, [%s]", d, count, first, t, separator, last, t, baseName(base))
	if post {
		w.bits |= 1<<23 | 31<<16
		w.text += fmt.Sprintf(", #%d", count*8<<(t&1))
	}
	return w
}

// duplicate encodes DUP of one lane of n to all of d, with t as b16 or s4.
func duplicate(t arrangement, d, n, lane int) word {
	text := fmt.Sprintf("dup v%d.%v, v%d.%c[%d]", d, t, n, "bhsd"[t.size()], lane)
	if t != b16 && t != s4 || lane < 0 || lane >= 128/t.laneBits() || !validVectors(d, n) {
		return failed("%s", text)
	}
	return word{bits: 0x4e000400 | uint32(2*lane+1)<<t.size()<<16 | uint32(n)<<5 | uint32(d), text: text}
}

// fill encodes MOVI of a byte to every lane.
func fill(d int, value uint8) word {
	text := fmt.Sprintf("movi v%d.16b, #%#x", d, value)
	if !validVectors(d) {
		return failed("%s", text)
	}
	return word{bits: 0x4f00e400 | uint32(value>>5)<<16 | uint32(value&31)<<5 | uint32(d), text: text}
}
