package kernels

import (
	"fmt"

	"github.com/blendgen/blendgen/kernels/internal/plan"
	"github.com/blendgen/blendgen/spec"
)

// Blender applies one state or blend mode to rows and rectangles of one format. It is
// immutable, and safe to share between goroutines. Blenders that were made alike compare
// equal. The zero Blender does nothing.
type Blender struct {
	state          spec.RenderTargetBlendDesc
	composite      spec.Composite // the zero value, unless isComposite
	isComposite    bool
	target, source spec.Format
	needsSrc1      bool // the state names it, whether or not the result depends on it
	dstPixel       divisor
	plan           plan.Plan
	fromStraight   *Blender // a premultiplied mode's twin, for the straight images that Draw may get
}

func (b *Blender) isZero() bool { return b.target == spec.FormatUnknown }

// Option changes what [New] and [NewComposite] make.
type Option struct {
	source     spec.Format
	setsSource bool
}

// From sets the format of both sources, which is the target's by default.
// Shader output is [spec.RGBA32F].
func From(source spec.Format) Option { return Option{source, true} }

// sourceOf returns the format of the sources, or the error that validate gives for the two formats.
func sourceOf(target spec.Format, opts []Option, validate func(target, source spec.Format) error) (spec.Format, error) {
	source := target
	for _, opt := range opts {
		if opt.setsSource {
			source = opt.source
		}
	}
	for _, f := range [...]spec.Format{target, source} {
		if f.IsLayout() {
			return source, fmt.Errorf("kernels: "+onlyGenerated, f)
		}
	}
	if err := validate(target, source); err != nil {
		return source, fmt.Errorf("kernels: %w", err)
	}
	return source, nil
}

const onlyGenerated = "the layout %v has no kernels in the library: generate them with blendgen -format"

// New returns a Blender for a state on a target format, with a blend factor of
// 1,1,1,1. It returns an error if Direct3D would refuse them.
func New(state spec.RenderTargetBlendDesc, target spec.Format, opts ...Option) (*Blender, error) {
	source, err := sourceOf(target, opts, state.ValidateFormats)
	if err != nil {
		return nil, err
	}
	b := &Blender{state: state, target: target, source: source, needsSrc1: state.UsesSrc1(), dstPixel: newDivisor(target.Size())}
	b.plan.State(state, target, source, [4]float32{1, 1, 1, 1})
	return b, nil
}

// State returns the state that [New] was given. For a Blender from [NewComposite]
// it returns the zero value, which says nothing of the blend: see [Blender.Composite].
func (b *Blender) State() spec.RenderTargetBlendDesc { return b.state }

// Target returns the format of the pixels that b writes.
func (b *Blender) Target() spec.Format { return b.target }

// Source returns the format of b's sources.
func (b *Blender) Source() spec.Format { return b.source }

// WithFactor returns a Blender like b whose blend factor is k: red, green, blue
// and alpha, whatever the order of the format.
func (b *Blender) WithFactor(k [4]float32) *Blender {
	c := *b
	if c.state.UsesFactor() {
		c.plan.State(c.state, c.target, c.source, k)
	}
	return &c
}

// Path is the kind of code that a [Blender] runs.
type Path uint8

// The paths, the fastest first.
const (
	// Fused is a kernel generated for this very state or mode and these formats.
	Fused Path = Path(plan.Fused)

	// TableDriven is one kernel that reads the state from a control block.
	TableDriven Path = Path(plan.TableDriven)

	// Monomorphized is a Go kernel for the colour equation, then one for the
	// alpha equation. It serves integer arithmetic without vector units.
	Monomorphized Path = Path(plan.Monomorphized)

	// Staged converts the source or the target a tile at a time, around a
	// kernel of another path.
	Staged Path = Path(plan.Staged)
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
// coverage, a preset that has no fused kernel for those takes a slower path.
func (b *Blender) Path() Path {
	if b.isZero() {
		return TableDriven
	}
	return Path(b.plan.Path)
}
