// Package preset holds the fused kernels of the named presets. Each has a checked
// function for a row, which package kernels wraps, and a support.Kernel whose name
// starts with Run. Kernels with equal code share that one.
package preset

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/spec"
)

// Variants holds a kernel, or nil, for each variant.
type Variants [abi.Variants]support.Kernel

// fusion is an entry of the generated table fusions: a preset on a pair of formats,
// and its kernels.
type fusion struct {
	key            uint64
	target, source spec.Format
	kernels        Variants
}

// Find returns the fused kernels for the state with a planner.StateKey, and the number of
// their entry, from 1. It returns nil and 0 if there are none.
func Find(key uint64, target, source spec.Format) (kernels *Variants, fusion int) {
	for i := range fusions {
		if f := &fusions[i]; f.key == key && f.target == target && f.source == source {
			return &f.kernels, i + 1
		}
	}
	return nil, 0
}
