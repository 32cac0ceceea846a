package kernels

import (
	"fmt"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/planar"
	"github.com/blendgen/blendgen/spec"
)

var planeNames = [4]string{"src[0]", "src[1]", "src[2]", "src[3]"}

// BlendPlanar blends a source that has a row for each of red, green, blue and
// alpha, as a shader that works on vectors leaves them. It gives the bits that
// [Blender.BlendInputs] gives for the same floats side by side.
//
// It panics before any write unless b's source is [spec.RGBA32F] and its state has
// no second source, or if a plane or the coverage is too short or partly overlaps dst.
func (b *Blender) BlendPlanar(dst []byte, src [4][]float32, c Coverage) {
	n := b.pixels(dst)
	switch {
	case b.isZero():
	case b.source != spec.RGBA32F:
		panic(fmt.Sprintf("%s: BlendPlanar needs a source of %v, not %v: pass kernels.From(spec.RGBA32F) to New or NewComposite", blenderName, spec.RGBA32F, b.source))
	case b.needsSrc1:
		panic(blenderName + ": the state reads a second source, which BlendPlanar lacks: use BlendInputs")
	}
	if n == 0 {
		return
	}
	for i := range src {
		if plane := Bytes(src[i]); !plainly(dst, plane, 4*n) || len(src[i]) < n {
			fit(planeNames[i], dst, plane, n, 4)
		}
	}
	if c.check(dst, n); c.form.None() {
		return
	}
	var j pipeline.Job
	v := abi.VariantOf(false, c.form.Step)
	j.StartRow(&b.plan.Plan, v, n, pipeline.Row{Target: address(dst), Coverage: c.address()})
	for i := range src {
		j.Set(abi.Plane(i), Bytes(src[i]), 0, 4)
	}
	c.form.Fetch(&j)
	direct := planar.Direct(&b.plan, b.target, v)
	if direct.Kernel != nil {
		j.Add(&direct)
	} else {
		j.Add(&planar.Interleave)
		j.Follow(&b.plan.Plan, v)
	}
	j.RunApart()
}
