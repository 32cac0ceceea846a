package contender

import (
	"cmp"
	"image"
	"math"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/kernels/draw"
	"github.com/blendgen/blendgen/spec/reference"
)

func newBlender(s *scene.Scene) (*kernels.Blender, error) {
	if s.Composite != nil {
		return kernels.NewComposite(*s.Composite, s.Target, kernels.From(s.Source))
	}
	b, err := kernels.New(s.State, s.Target, kernels.From(s.Source))
	if err != nil {
		return nil, err
	}
	return b.WithFactor(scene.Factor()), nil
}

func surface(s *scene.Scene, pix []byte) kernels.Surface {
	return kernels.Surface{Pix: pix, Stride: len(pix) / s.Height, Rect: s.Bounds()}
}

// Blender runs the scene's state or mode through a [kernels.Blender].
func Blender(s *scene.Scene) (scene.Runner, error) {
	b, err := newBlender(s)
	if err != nil {
		return scene.Runner{}, err
	}
	if s.Calls > 1 {
		return Row(b.Blend)(s)
	}
	in := kernels.Inputs{Src: s.Src, Src1: s.Src1, Coverage: kernels.Opacity(cmp.Or(s.Opacity, math.MaxUint8))}
	if s.Masked {
		in.Coverage = kernels.Mask(s.Coverage)
	}
	return Whole(func() { b.BlendInputs(s.Dst, in) })
}

// Rect runs [kernels.Blender.BlendRect], from a source surface.
func Rect(s *scene.Scene) (scene.Runner, error) {
	b, err := newBlender(s)
	if err != nil {
		return scene.Runner{}, err
	}
	dst, in := surface(s, s.Dst), kernels.RectInputs{Src: surface(s, s.Src)}
	return Whole(func() {
		for i := range s.Calls {
			b.BlendRect(dst, s.Cell(i), in)
		}
	})
}

// Writer puts the scene's fragments through a [kernels.Writer].
func Writer(s *scene.Scene) (scene.Runner, error) {
	b, err := newBlender(s)
	if err != nil {
		return scene.Runner{}, err
	}
	w, list := b.NewWriter(surface(s, s.Dst)), Fragments(s)
	return Whole(func() { putAll(w, list) })
}

func putAll(w *kernels.Writer, list []Fragment) {
	for i := range list {
		f := &list[i]
		w.Put(int(f.X), int(f.Y), f.Color[0], f.Color[1], f.Color[2], f.Color[3])
	}
	w.Flush()
}

// Merger gives each run of the scene, or else each row, to a [kernels.Merger].
func Merger(s *scene.Scene) (scene.Runner, error) {
	desc, formats := s.Desc()
	m, err := kernels.NewMerger(desc, formats, s.Samples)
	if err != nil {
		return scene.Runner{}, err
	}
	starts, n := runs(s)
	targets, outputs, sizes := make([]kernels.Planes, len(formats)), make([][]byte, len(formats)), make([]int, len(formats))
	for slot, t := range s.Slots {
		sizes[slot], targets[slot].Stride = t.Steps()
	}
	outputSize := s.Source.Size()
	return Whole(func() {
		for _, at := range starts {
			for slot, t := range s.Slots {
				targets[slot].Pix, outputs[slot] = t.Dst[at*sizes[slot]:], t.Src[at*outputSize:]
			}
			m.Merge(n, targets, outputs, s.BitsFrom(at))
		}
	})
}

// Layers flattens the scene's layers with [draw.Blend].
var Layers = Pass(func(s *scene.Scene) {
	dst := image.NRGBA(surface(s, s.Dst))
	for i, layer := range s.Layers {
		src := image.NRGBA(surface(s, s.LayerPix[i]))
		draw.Blend(&dst, dst.Rect, &src, image.Point{}, layer.Mode)
	}
})

// Resolve runs [kernels.Resolve].
var Resolve = Pass(func(s *scene.Scene) {
	kernels.Resolve(s.Dst, kernels.Planes{Pix: s.Src, Stride: len(s.Dst)}, s.Target, s.Resolves)
})

// Clear runs [kernels.Fill] with the scene's colour.
func Clear(s *scene.Scene) (scene.Runner, error) {
	color := reference.Decode(s.Source, reference.Unpack(s.Source, s.Src))
	return Whole(func() { kernels.Fill(s.Dst, s.Target, color) })
}
