package kernels

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/kernels/internal/stage"
)

const blenderName = "kernels.Blender"

// Blend blends a row of source pixels onto dst. Rows of wider elements go
// through [Bytes].
func (b *Blender) Blend(dst, src []byte) {
	n, d, s := len(dst)>>(b.dstShift&7), address(dst), address(src)
	switch {
	case n > stage.Chunk || n<<(b.dstShift&7) != len(dst) || b.needsSrc1 || b.unfit(d, n, src, b.srcShift):
		b.BlendInputs(dst, Inputs{Src: src})
	case b.fused[0] != 0:
		runFused(b.fused[0], d, s, s, unsafe.Pointer(&b.factor), nil, n)
	default:
		b.plan.run(d, s, s, nil, n, 0)
	}
}

// BlendInputs is [Blender.Blend] with a second source, a solid colour or coverage.
func (b *Blender) BlendInputs(dst []byte, in Inputs) {
	n := b.check(dst, &in)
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
		if key := b.fused[v]; key != 0 {
			runFused(key, d, s, s1, unsafe.Pointer(&b.factor), c, pixels)
		} else {
			b.plan.run(d, s, s1, c, pixels, v)
		}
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
	return _presets_unfit(dst, n, 1<<(b.dstShift&7), address(row), len(row)>>(shift&7), 1<<(shift&7))
}
