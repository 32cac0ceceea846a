package released

import (
	"image"

	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
)

// anyCoverage returns coverage of any kind for n pixels.
func (r *random) anyCoverage(n int) kernels.Coverage {
	words := make([]uint64, n/64+1)
	for i := range words {
		words[i] = uint64(r.bits())<<32 | uint64(r.bits())
	}
	c := pick(r, kernels.Coverage{}, kernels.Mask(r.coverage(n)), kernels.Opacity(r.opacity()), kernels.Bits(words))
	if r.oneIn(3) {
		return c.WithOpacity(r.opacity())
	}
	return c
}

// shaderChecks covers the calls of a software rasteriser.
func shaderChecks() []check {
	var checks []check
	for _, f := range blendableFormats {
		add := func(name string, call func(t *trial, dst []byte, n int)) {
			checks = append(checks, repeated(name+"/"+f.Info().Short, 6, func(t *trial) {
				n := 1 + t.length()
				dst := t.pixels(f, n)
				call(t, dst, n)
				t.add(f, dst)
			}))
		}
		add("Fill", func(t *trial, dst []byte, _ int) { kernels.Fill(dst, f, t.factor()) })
		add("Resolve", func(t *trial, dst []byte, n int) {
			samples := 1 << t.below(5)
			kernels.Resolve(dst, kernels.Planes{Pix: t.pixels(f, n*samples), Stride: len(dst)}, f, samples)
		})
		add("BlendPlanar", func(t *trial, dst []byte, n int) {
			var planes [4][]float32
			for i := range planes {
				planes[i] = view[float32](t.pixels(spec.R32F, n))
			}
			t.blender(t.state(f, false), f, spec.RGBA32F).BlendPlanar(dst, planes, t.anyCoverage(n))
		})
		add("Writer", func(t *trial, dst []byte, n int) {
			row := kernels.Surface{Pix: dst, Stride: len(dst), Rect: image.Rect(0, 0, n, 1)}
			w := t.blender(t.state(f, false), f, spec.RGBA32F).NewWriter(row)
			for range 2 * n {
				w.Put(t.below(n+2)-1, t.below(8)/7, t.float(), t.float(), t.float(), t.float())
			}
			w.Flush()
		})
	}
	return checks
}
