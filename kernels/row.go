package kernels

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/kernels/internal/stage"
)

const blenderName = "kernels.Blender"

// Blend blends a row of source pixels onto dst. Rows of wider elements go
// through [Bytes].
func (b *Blender) Blend(dst, src []byte) { b.blend(dst, src, &noInputs) }

// BlendInputs is [Blender.Blend] with a second source, a solid colour or coverage.
func (b *Blender) BlendInputs(dst []byte, in Inputs) { b.blend(dst, in.Src, &in) }

var noInputs Inputs

// blend takes src in place of in.Src. Rasterisers call for single pixels, so it
// recognises the usual call in a few instructions and goes straight to a kernel.
func (b *Blender) blend(dst, src []byte, in *Inputs) {
	n, form := len(dst)>>(b.dstShift&7), in.Coverage.form
	size := n << (b.srcShift & 7)
	usual := b.short(dst, n) && !in.Solid && plainly(dst, src, size) && (!b.needsSrc1 || plainly(dst, in.Src1, size)) &&
		(form == 0 || form == control.Masked && plainly(dst, in.Coverage.row, n))
	d, s, s1, c := address(dst), address(src), address(in.Src1), address(in.Coverage.row)
	switch p := &b.plan; {
	case !usual:
		b.blendChecked(dst, &Inputs{src, in.Src1, in.Solid, in.Coverage})
	case b.fused[form] != 0:
		runFused(b.fused[form], d, s, s1, unsafe.Pointer(&b.factor), c, n)
	case p.direct == table:
		rows := operandRows{s, s, d, s1}
		stage.Table(p.key|control.Key(form), d, s, rows[p.rows[0][0]&3], rows[p.rows[0][1]&3], rows[p.rows[1][0]&3], rows[p.rows[1][1]&3], c, unsafe.Pointer(&p.table), n)
	case p.direct == floating:
		p.apply(d, s, s1, c, n)
	default:
		p.run(d, s, s1, c, n, form)
	}
}

// short reports whether dst is n whole pixels, from 1 to a chunk.
func (b *Blender) short(dst []byte, n int) bool {
	return uint(n-1) < stage.Chunk && n<<(b.dstShift&7) == len(dst)
}

// plainly reports whether row has size bytes that lie apart from dst.
func plainly(dst, row []byte, size int) bool {
	return len(row) >= size && uintptr(address(row))-uintptr(address(dst))+uintptr(size-1) >= uintptr(len(dst)+size-1)
}

// run blends n pixels, at most stage.Chunk, unchecked. coverage is nil if v has none.
func (b *Blender) run(dst, src, src1, coverage unsafe.Pointer, n int, v control.Variant) {
	if key := b.fused[v]; key != 0 {
		runFused(key, dst, src, src1, unsafe.Pointer(&b.factor), coverage, n)
	} else {
		b.plan.run(dst, src, src1, coverage, n, v)
	}
}

func (b *Blender) blendChecked(dst []byte, in *Inputs) {
	n := b.check(dst, in)
	if n == 0 || in.Coverage.form == control.Faded && in.Coverage.value == 0 {
		return
	}
	d, s, s1, c := address(dst), address(in.Src), address(in.Src1), address(in.Coverage.row)
	v := in.Coverage.form
	if v == control.Faded {
		c = unsafe.Pointer(&in.Coverage.value)
	}
	var color [16]byte // a copy, since the pixel may lie in dst
	if in.Solid {
		copy(color[:], in.Src)
		s, v = unsafe.Pointer(&color), v+control.Solid
	}

	for {
		pixels := min(n, stage.Chunk)
		b.run(d, s, s1, c, pixels, v)
		if n -= pixels; n == 0 {
			return
		}
		d = unsafe.Add(d, pixels<<b.dstShift)
		if !in.Solid {
			s = unsafe.Add(s, pixels<<b.srcShift)
		}
		if b.needsSrc1 {
			s1 = unsafe.Add(s1, pixels<<b.srcShift)
		}
		if in.Coverage.form == control.Masked {
			c = unsafe.Add(c, pixels)
		}
	}
}

// check returns the number of pixels in dst, or panics if the inputs do not suit it.
func (b *Blender) check(dst []byte, in *Inputs) int {
	n, d := len(dst)>>(b.dstShift&7), address(dst)
	switch {
	case n<<(b.dstShift&7) != len(dst):
		panic(_presets_fraction(blenderName, len(dst), 1<<b.dstShift))
	case n == 0:
	case in.Solid && len(in.Src)>>b.srcShift == 0:
		panic(blenderName + ": src is too short: a solid color is one whole pixel")
	case !in.Solid && b.unfit(d, n, in.Src, b.srcShift):
		panic(_presets_refusal(blenderName, "src", len(in.Src)>>b.srcShift, n))
	case b.needsSrc1 && len(in.Src1) == 0:
		panic(blenderName + ": the state reads a second source, and there is none: pass it as Inputs.Src1")
	case b.needsSrc1 && b.unfit(d, n, in.Src1, b.srcShift):
		panic(_presets_refusal(blenderName, "src1", len(in.Src1)>>b.srcShift, n))
	case in.Coverage.form == control.Masked && b.unfit(d, n, in.Coverage.row, 0):
		panic(_presets_refusal(blenderName, "coverage", len(in.Coverage.row), n))
	}
	return n
}

// unfit reports whether a row is too short for, or partly overlaps, the n pixels at dst.
func (b *Blender) unfit(dst unsafe.Pointer, n int, row []byte, shift uint8) bool {
	return len(row)>>shift < n || _presets_overlaps(dst, n<<b.dstShift, address(row), n<<shift)
}
