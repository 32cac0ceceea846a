package merge

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// packedRoom is scratch memory for samples that lie side by side, Capacity at a time.
type packedRoom struct {
	span   Room
	masks  [Capacity + 4]uint16 // one for each sample
	row    [Capacity]Color
	colors [2][Capacity]Color // of both sources, one for each sample
}

// BlendPacked is Bound.Packed for samples of a type. room starts a packedRoom.
func BlendPacked[Sample comparable](t *Bound, c *Tile, room *Room) {
	more, most := (*packedRoom)(unsafe.Pointer(room)), Capacity/c.samples
	firsts, second := unsafe.Pointer(&room.row), unsafe.Pointer(&more.colors[1])
	for at := 0; at < c.n; at += most {
		n := support.Lesser(most, c.n-at)
		dst, src, count := unsafe.Add(c.dst.At, at*c.samples*t.Size), unsafe.Add(c.src, at*colorSize), n*c.samples
		var src1 unsafe.Pointer
		if t.Second {
			src1 = unsafe.Add(c.src1, at*colorSize)
		}
		result := dst
		if c.all != c.of {
			result = unsafe.Pointer(&more.row)
		}
		if pickAlike[Sample](firsts, dst, n, c.samples) { // so their results are alike too
			t.Plan.Run(support.Operand{At: firsts}, src, src1, n, 1)
			repeatEach[Sample](result, firsts, n, c.samples)
		} else {
			if repeatEach[[colorSize]byte](unsafe.Pointer(&more.colors[0]), src, n, c.samples); t.Second {
				repeatEach[[colorSize]byte](second, src1, n, c.samples)
			}
			if result != dst {
				copy(support.BytesAt(result, count*t.Size), support.BytesAt(dst, count*t.Size))
			}
			t.Plan.Run(support.Operand{At: result}, unsafe.Pointer(&more.colors[0]), second, count, 1)
		}
		if result != dst {
			more.spread(c.masks[at:at+n], c.some, c.samples)
			t.selectFrom(dst, result, &more.masks[0], 1, count)
		}
	}
}

// nibbleBits has the bits of each number below 16, the lowest first.
var nibbleBits = [16][4]uint16{
	{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
	{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1},
}

// spread gives each sample a mask of its own: 1 if that of its pixel and some both have it.
func (room *packedRoom) spread(masks []uint16, some uint16, samples int) {
	for first := 0; first < samples; first += 4 {
		to := unsafe.Pointer(&room.masks[first])
		for i, mask := range masks {
			*(*[4]uint16)(unsafe.Add(to, 2*i*samples)) = nibbleBits[mask&some>>(first&15)&15]
		}
	}
}

// pickAlike copies the first sample of each of n pixels, and reports whether the others equal
// it. It stops at a pixel where they do not.
func pickAlike[Sample comparable](firsts, pixels unsafe.Pointer, n, samples int) bool {
	to := unsafe.Slice((*Sample)(firsts), n)
	if samples == 4 { // the usual number
		for i := range to {
			p := (*[4]Sample)(unsafe.Add(pixels, uintptr(i)*4*unsafe.Sizeof(to[0])))
			if to[i] = p[0]; p[1] != p[0] || p[2] != p[0] || p[3] != p[0] {
				return false
			}
		}
		return true
	}
	for i, from := 0, unsafe.Slice((*Sample)(pixels), n*samples); i < n; i++ {
		to[i] = from[i*samples]
		for _, other := range from[i*samples+1 : (i+1)*samples] {
			if other != to[i] {
				return false
			}
		}
	}
	return true
}

// repeatEach stores each of n values 2, 4, 8 or 16 times.
func repeatEach[Value any](to, from unsafe.Pointer, n, times int) {
	values := unsafe.Slice((*Value)(from), n)
	size := int(unsafe.Sizeof(values[0]))
	for first := 0; first < times; first += 4 {
		for i := range values {
			if at := unsafe.Add(to, (i*times+first)*size); times == 2 {
				(*[2]Value)(at)[0], (*[2]Value)(at)[1] = values[i], values[i]
			} else {
				p, v := (*[4]Value)(at), values[i]
				p[0], p[1], p[2], p[3] = v, v, v, v
			}
		}
	}
}

// PickEvery copies n samples that lie step bytes apart.
func PickEvery[Sample any](to, from unsafe.Pointer, n, step int) {
	for i, row := 0, unsafe.Slice((*Sample)(to), n); i < len(row); i++ {
		row[i] = *(*Sample)(unsafe.Add(from, i*step))
	}
}
