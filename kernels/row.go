package kernels

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/kernels/internal/stage"
	"github.com/blendgen/blendgen/spec"
)

const blenderName = "kernels.Blender"

// Blend blends a row of source pixels onto dst. Rows of wider elements go
// through [Bytes].
func (b *Blender) Blend(dst, src []byte) {
	if n := len(dst) >> (b.dstShift & 7); b.short(dst, n) && !b.needsSrc1 && plainly(dst, src, n<<(b.srcShift&7)) {
		b.run(address(dst), address(src), address(src), nil, n, 0)
	} else {
		b.blendChecked(dst, &Inputs{Src: src})
	}
}

// BlendInputs is [Blender.Blend] with a second source, a solid colour or coverage.
func (b *Blender) BlendInputs(dst []byte, in Inputs) {
	n, form := len(dst)>>(b.dstShift&7), in.Coverage.form
	if size := n << (b.srcShift & 7); b.short(dst, n) && !in.Solid && plainly(dst, in.Src, size) &&
		(!b.needsSrc1 || plainly(dst, in.Src1, size)) && (form == 0 || form == control.Masked && plainly(dst, in.Coverage.row, n)) {
		b.run(address(dst), address(in.Src), address(in.Src1), address(in.Coverage.row), n, form)
	} else {
		b.blendChecked(dst, &in)
	}
}

// Rasterisers call for single pixels, so the usual call is recognised in a few
// instructions. All others take blendChecked.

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
	switch p := &b.plan; {
	case b.fused[v] != 0:
		runFused(b.fused[v], dst, src, src1, unsafe.Pointer(&b.factor), coverage, n)
	case v <= control.Masked && p.direct == table:
		rows := [4]unsafe.Pointer{spec.OperandZero: src, spec.OperandSrc: src, spec.OperandDest: dst, spec.OperandSrc1: src1}
		stage.Table(p.key|control.Key(v), dst, src, rows[p.rows[0][0]&3], rows[p.rows[0][1]&3], rows[p.rows[1][0]&3], rows[p.rows[1][1]&3], coverage, unsafe.Pointer(&p.table), n)
	default:
		p.run(dst, src, src1, coverage, n, v)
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
