package kernels

import (
	"sync"

	"github.com/blendgen/blendgen/spec"
)

// twins has each Blender.fromStraight, so that Blenders that were made alike compare equal.
var twins sync.Map // of twinKey to *Blender

type twinKey struct {
	composite      spec.Composite
	target, source spec.Format
}

// NewComposite returns a Blender for a blend mode on a target format, which must
// be UNORM, sRGB or FLOAT. The Blender takes rows, rectangles, solid colours and
// coverage as any other does. It reads no second source and no blend factor.
func NewComposite(c spec.Composite, target spec.Format, opts ...Option) (*Blender, error) {
	source, err := sourceOf(target, opts, c.ValidateFormats)
	if err != nil {
		return nil, err
	}
	b := &Blender{composite: c, isComposite: true, target: target, source: source, dstPixel: newDivisor(target.Size())}
	b.plan.Composite(c, target, source)
	if !c.StraightSource && holdsImage(target) && holdsImage(source) {
		c.StraightSource = true
		twin, ok := twins.Load(twinKey{c, target, source})
		if !ok {
			made, _ := NewComposite(c, target, opts...) // valid, since b is
			twin, _ = twins.LoadOrStore(twinKey{c, target, source}, made)
		}
		b.fromStraight, _ = twin.(*Blender)
	}
	return b, nil
}

// Composite returns what [NewComposite] was given, or false if b is not from there.
func (b *Blender) Composite() (c spec.Composite, ok bool) { return b.composite, b.isComposite }
