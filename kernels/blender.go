package kernels

import (
	"fmt"
	"math/bits"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/spec"
)

// Blender applies one state to rows of one format. It is immutable, and safe
// to share between goroutines.
type Blender struct {
	state              spec.RenderTargetBlendDesc // canonical
	target, source     spec.Format
	dstShift, srcShift uint8 // log2 of the bytes in a pixel
	needsSrc1          bool
	factor             [4]float32

	fused fusedKeys
	plan  plan // for the variants that have no fused kernel
}

// Option changes what [New] makes.
type Option struct {
	source     spec.Format
	setsSource bool
}

// From sets the format of both sources, which is the target's by default.
// Shader output is [spec.RGBA32F].
func From(source spec.Format) Option { return Option{source, true} }

// New returns a Blender for a state on a target format, with a blend factor of
// 1,1,1,1. It returns an error if Direct3D would refuse them.
func New(state spec.RenderTargetBlendDesc, target spec.Format, opts ...Option) (*Blender, error) {
	source := target
	for _, opt := range opts {
		if opt.setsSource {
			source = opt.source
		}
	}
	if err := state.ValidateFormats(target, source); err != nil {
		return nil, fmt.Errorf("kernels: %w", err)
	}
	b := &Blender{
		state: state.Canonical(), target: target, source: source,
		dstShift:  uint8(bits.TrailingZeros(uint(target.Size()))),
		srcShift:  uint8(bits.TrailingZeros(uint(source.Size()))),
		needsSrc1: state.UsesSrc1(),
		factor:    [4]float32{1, 1, 1, 1},
	}
	b.fused = findFused(b.state, target, source)
	b.plan.init(b.state, target, source, b.factor)
	return b, nil
}

// WithFactor returns a Blender like b whose blend factor is k: red, green, blue
// and alpha, whatever the order of the format.
func (b *Blender) WithFactor(k [4]float32) *Blender {
	c := *b
	c.factor = k
	if c.state.UsesFactor() {
		c.plan.init(c.state, c.target, c.source, k)
	}
	return &c
}

// Path is the kind of code that a [Blender] runs.
type Path uint8

// The paths, the fastest first.
const (
	// Fused is a kernel generated for this very state and these formats.
	Fused Path = iota

	// TableDriven is one kernel that reads the state from a control block.
	TableDriven

	// Monomorphized is a Go kernel for the colour equation, then one for the
	// alpha equation. It serves integer arithmetic without vector units.
	Monomorphized

	// Staged converts the source or the target a chunk at a time, around a
	// TableDriven or Monomorphized kernel.
	Staged
)

// String returns "fused", "table-driven", "monomorphized" or "staged".
func (p Path) String() string {
	names := [...]string{"fused", "table-driven", "monomorphized", "staged"}
	if int(p) >= len(names) {
		return fmt.Sprintf("Path(%d)", uint8(p))
	}
	return names[p]
}

// Path returns the path that [Blender.Blend] takes. With a solid source or
// coverage, a preset that has no fused kernel for those takes a later one.
func (b *Blender) Path() Path {
	switch {
	case b.fused[0] != 0:
		return Fused
	case b.plan.decodeSource != 0 || b.plan.decodeTarget != 0:
		return Staged
	case b.plan.kind == monomorphized:
		return Monomorphized
	}
	return TableDriven
}

// fusedKeys holds the key of each variant's kernel for runFused, or 0.
type fusedKeys [control.Variants]control.Key

// fusion is a row of fusedTable. All presets write every channel.
type fusion struct {
	target, source spec.Format
	blends         bool
	color, alpha   spec.Equation
	keys           fusedKeys
}

func findFused(s spec.RenderTargetBlendDesc, target, source spec.Format) fusedKeys {
	if s.RenderTargetWriteMask == spec.ColorWriteEnableAll {
		for i := range fusedTable {
			f := &fusedTable[i]
			if f.target == target && f.source == source && f.blends == s.BlendEnable && f.color == s.Color() && f.alpha == s.Alpha() {
				return f.keys
			}
		}
	}
	return fusedKeys{}
}
