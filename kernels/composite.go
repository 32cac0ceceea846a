package kernels

import "github.com/blendgen/blendgen/spec"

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
		b.fromStraight.Composite(c, target, source)
	}
	return b, nil
}

// Composite returns what [NewComposite] was given, or false if b is not from there.
func (b *Blender) Composite() (c spec.Composite, ok bool) { return b.composite, b.isComposite }
