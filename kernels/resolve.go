package kernels

import (
	"github.com/blendgen/blendgen/internal/copied/merge"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/sample"
	"github.com/blendgen/blendgen/spec"
)

const resolveName = "kernels.Resolve"

// Resolve sets each pixel of dst to the mean of its 1, 2, 4, 8 or 16 samples in
// src. Both are in the format f, and dst keeps its padding.
//
// UNORM formats of at most 8 bits a channel average their stored codes, and round
// a half up. All others average the decoded values, which for sRGB are linear
// light, and encode once. Equal finite samples resolve to their own value.
//
// Resolve panics before any write if f is not blendable, the sample count is
// another, dst ends inside a pixel, src is too short, or a plane overlaps dst or
// another plane.
func Resolve(dst []byte, src Planes, f spec.Format, samples int) {
	n := blendablePixels(resolveName, dst, f)
	if fault := merge.SamplesFault(samples); fault != "" {
		panic(resolveName + ": the sample count" + fault)
	}
	if n == 0 {
		return
	}
	planes, fault := src.place(n, f.Size(), samples)
	if fault != "" {
		panic(resolveName + ": src: " + fault)
	}
	if support.Shares(support.Operand{At: address(dst)}, len(dst), planes, len(dst), samples) {
		panic(resolveName + ": dst overlaps a plane of src: pass a separate row")
	}
	sample.Means(f).Average(support.Address(dst), planes, len(dst), samples)
}
