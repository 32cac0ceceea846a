// Package fill sets a row of pixels to one colour. It checks nothing.
package fill

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/stage"
	"github.com/blendgen/blendgen/spec"
)

var (
	keepNothing control.Mask
	words       support.Kernel = repeatWord
)

// Row stores color in each of the n pixels of dst, and keeps their padding.
func Row(dst []byte, n int, f spec.Format, color *[4]float32) {
	var pixel [pipeline.WidestPixel]byte
	o := pipeline.Operands{abi.Target: {At: unsafe.Pointer(&pixel)}, abi.Source: {At: unsafe.Pointer(color)}}
	encode := stage.Store(f, spec.RGBA32F).Stage(pipeline.Block(&keepNothing))
	encode.Call(&o, 1, 1)

	repeat, size := padded(f).Stage(""), f.Size()
	if repeat.Kernel == nil {
		if !dispatch.Vector() || size == 3 || size > 4 || len(dst) < 4 {
			support.Repeat(dst, pixel[:size])
			return
		}
		// Smaller pixels go four bytes at a time, and the last word may overlap the one before.
		for i := size; i < 4; i++ {
			pixel[i] = pixel[i-size]
		}
		*(*[4]byte)(dst[len(dst)-4:]) = [4]byte(pixel[:])
		repeat.Kernel, size, n = &words, 4, len(dst)/4
	}
	if o[abi.Target].At, o[abi.Source].At = unsafe.Pointer(&dst[0]), unsafe.Pointer(&pixel); n <= support.Chunk {
		repeat.Call(&o, n, 1)
		return
	}
	j := pipeline.Job{Width: n, Height: 1, Color: pixel}
	j.Set(abi.Target, dst, 0, size)
	j.Add(&repeat)
	j.RunApart()
}
