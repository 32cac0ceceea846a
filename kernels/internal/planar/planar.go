// Package planar has the stages for a source with a row of floats for each channel. Only
// a program that has such a source links their kernels.
package planar

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/plan"
	"github.com/blendgen/blendgen/spec"
)

// Direct returns the stage that does the work of a plan's Direct[v] from planes. It lacks
// a kernel if there is none.
func Direct(p *plan.Plan, target spec.Format, v abi.Variant) pipeline.Stage {
	var f pipeline.Family
	switch {
	case p.Preset != 0:
		f = fused(p.Preset)
	case p.WeightedSum:
		f = weightedSum(target)
	}
	switch v {
	case abi.Masked:
		f.Plain = f.Masked
	case abi.Faded:
		f.Plain = 0
	}
	return f.Stage(p.Direct[abi.Row].Control)
}

var interleaving support.Kernel = interleave

// Interleave fetches the planes as RGBA32F, which suits any plan.
var Interleave = pipeline.Stage{Kernel: &interleaving, Kind: pipeline.Fetch, Role: abi.Source, Size: pipeline.WidestPixel}
