package released

import (
	"image"
	"image/color"
	"slices"

	"github.com/blendgen/blendgen/kernels"
	compat "github.com/blendgen/blendgen/kernels/compat/draw"
	"github.com/blendgen/blendgen/kernels/draw"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

const lastMode = spec.ModeEditorHardMix

// modeChecks has FLOAT targets apart, as only they take values outside 0..1.
func modeChecks() []check {
	floats := slices.DeleteFunc(slices.Clone(blendableFormats), func(f spec.Format) bool { return f.Kind() != spec.KindFloat })
	others := slices.DeleteFunc(slices.Clone(blendableFormats), func(f spec.Format) bool { return f.Kind() == spec.KindFloat || f.Kind() == spec.KindSnorm })
	var checks []check
	for plain := range lastMode + 1 {
		for _, mode := range []spec.Mode{plain, plain.Locked(), plain.Conjoint(), plain.Disjoint()} {
			add := func(name string, rounds int, common spec.Format, targets []spec.Format) {
				checks = append(checks, repeated("NewComposite/"+mode.String()+name, rounds, func(t *trial) {
					t.composite(spec.Composite{Mode: mode, StraightSource: t.oneIn(2), StraightTarget: t.oneIn(2)}, pick(t.random, common, pick(t.random, targets...)))
				}))
			}
			switch {
			case mode == plain:
				add("", 24, spec.RGBA8, others)
				add("/float", 10, spec.RGBA32F, floats)
			case mode.Valid():
				add("", 4, spec.RGBA8, others)
				add("/float", 2, spec.RGBA32F, floats)
			}
		}
	}
	return checks
}

func (t *trial) composite(c spec.Composite, target spec.Format) {
	if t.oneIn(4) && target != spec.RGB9E5 {
		c.Keep = spec.ColorWriteEnable(t.below(16))
	}
	source, n := pick(t.random, target, target, spec.RGBA32F, spec.RGBA8), 1+t.length()
	b, err := kernels.NewComposite(c, target, kernels.From(source))
	if err != nil {
		t.Fatal(err)
	}
	dst, in := t.pixels(target, n), kernels.Inputs{Src: t.pixels(source, n), Solid: t.oneIn(4), Coverage: t.anyCoverage(n)}
	if in.Solid {
		in.Src = in.Src[:source.Size()]
	}
	b.BlendInputs(dst, in)
	t.add(target, dst)
}

func formulaChecks() []check {
	var checks []check
	for _, text := range []string{"min(1,s*s/(1-d))", "sqrt(s*d)", "when(s<d,abs(s-0.25),max(d/s,0.5))"} {
		checks = append(checks, repeated("reference.NewFormulaCompositor/"+text, 12, func(t *trial) {
			f, n := pick(t.random, spec.RGBA8, spec.RGBA8SRGB, spec.RGBA16), 1+t.length()
			c, err := reference.NewFormulaCompositor(text, spec.Composite{StraightSource: t.oneIn(2), StraightTarget: t.oneIn(2)}, f, f)
			if err != nil {
				t.Fatal(err)
			}
			dst := t.pixels(f, n)
			c.Row(dst, t.pixels(f, n), pick(t.random, nil, t.coverage(n)))
			t.add(f, dst)
		}))
	}
	return checks
}

// imageTypes make an image of each type that can be drawn on, from random bytes.
var imageTypes = []struct {
	name      string
	pixelSize int
	from      func(*image.Alpha) draw.Image
}{
	{"RGBA", 4, func(p *image.Alpha) draw.Image { return (*image.RGBA)(p) }},
	{"NRGBA", 4, func(p *image.Alpha) draw.Image { return (*image.NRGBA)(p) }},
	{"RGBA64", 8, func(p *image.Alpha) draw.Image { return (*image.RGBA64)(p) }},
	{"NRGBA64", 8, func(p *image.Alpha) draw.Image { return (*image.NRGBA64)(p) }},
	{"Gray", 1, func(p *image.Alpha) draw.Image { return (*image.Gray)(p) }},
	{"Gray16", 2, func(p *image.Alpha) draw.Image { return (*image.Gray16)(p) }},
	{"Alpha", 1, func(p *image.Alpha) draw.Image { return p }},
	{"Alpha16", 2, func(p *image.Alpha) draw.Image { return (*image.Alpha16)(p) }},
}

func (r *random) anyImage(size image.Point) image.Image {
	switch r.below(6) {
	case 0:
		return image.NewUniform(color.NRGBA(r.color()))
	case 1:
		m := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio(r.below(6)))
		m.Y, m.Cb, m.Cr = r.coverage(len(m.Y)), r.coverage(len(m.Cb)), r.coverage(len(m.Cr))
		return m
	}
	kind := imageTypes[r.below(pick(r, 2, len(imageTypes)))]
	return kind.from(r.bytePlane(size, kind.pixelSize))
}

func anyImageChecks() []check {
	var checks []check
	for _, kind := range imageTypes {
		add := func(name string, call func(t *trial, dst draw.Image, r image.Rectangle, src, mask image.Image)) {
			checks = append(checks, repeated(name+"/onto "+kind.name, 40, func(t *trial) {
				size := t.size()
				plane := t.bytePlane(size, kind.pixelSize)
				mask := pick[image.Image](t.random, nil, nil, t.bytePlane(size, 1), draw.Faded(t.bytePlane(size, 1), t.opacity()))
				call(t, kind.from(plane), t.near(size), t.anyImage(size), mask)
				t.digest.Write(plane.Pix)
			}))
		}
		add("draw.DrawMask", func(t *trial, dst draw.Image, r image.Rectangle, src, mask image.Image) {
			draw.DrawMask(dst, r, src, t.point(), mask, t.point(), t.op())
		})
		add("compat/draw.DrawMask", func(t *trial, dst draw.Image, r image.Rectangle, src, mask image.Image) {
			compat.DrawMask(dst, r, src, t.point(), mask, t.point(), t.op())
		})
		add("draw.BlendMask", func(t *trial, dst draw.Image, r image.Rectangle, src, mask image.Image) {
			draw.BlendMask(dst, r, src, t.point(), mask, t.point(), spec.Mode(t.below(int(lastMode)+1)))
		})
	}
	return checks
}
