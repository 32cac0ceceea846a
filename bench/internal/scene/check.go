package scene

import (
	"bytes"
	"cmp"
	"math"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// checkedPixels bounds a check, because the reference is slow.
const checkedPixels = 1 << 14

// Difference is how far a result lies from the exact one.
type Difference struct {
	Channels, Wrong int
	Worst           uint32 // in codes of the target's format
}

// Share returns the fraction of channels that are not exact.
func (d Difference) Share() float64 { return float64(d.Wrong) / float64(max(d.Channels, 1)) }

// Compare checks evenly spaced pixels of the targets, after a restore and one pass, against the reference.
func (s *Scene) Compare() (d Difference) {
	step := s.Pixels()/checkedPixels | 1 // odd, so that it visits every vector lane
	for _, t := range s.Slots {
		exact, size := t.exact(), t.Target.Size()
		pixelStep, sampleStep := t.Steps()
		want := make([][]byte, t.Samples)
		for i := 0; i < t.Pixels(); i += step {
			for sample := range want {
				want[sample] = bytes.Clone(t.backdrop[(i*pixelStep+sample*sampleStep)%len(t.backdrop):][:size])
			}
			exact(want, i)
			for sample := range want {
				d.add(t.Target, t.Unchecked, want[sample], t.Dst[i*pixelStep+sample*sampleStep:])
			}
		}
	}
	return d
}

func (d *Difference) add(f spec.Format, unchecked spec.ColorWriteEnable, wanted, found []byte) {
	want, got := reference.Unpack(f, wanted), reference.Unpack(f, found)
	for c, channel := range f.Info().Channels {
		if channel.Kind == spec.KindNone || unchecked.Has(c) {
			continue
		}
		d.Channels++
		if got[c] != want[c] {
			d.Wrong++
			d.Worst = max(d.Worst, max(got[c], want[c])-min(got[c], want[c]))
		}
	}
}

// exact returns what does the job to the samples of pixel i of this scene's own target.
func (s *Scene) exact() func(samples [][]byte, i int) {
	switch {
	case s.Resolves > 0:
		return func(samples [][]byte, i int) { reference.Pack(s.Target, samples[0], s.mean(i)) }
	case s.Layers != nil:
		var modes []*reference.Compositor
		for _, layer := range s.Layers {
			modes = append(modes, s.compositor(spec.Composite{Mode: layer.Mode, StraightSource: true, StraightTarget: true}))
		}
		return func(samples [][]byte, i int) {
			for layer, mode := range modes {
				mode.Pixel(samples[0], s.LayerPix[layer][i*s.Source.Size():], math.MaxUint8)
			}
		}
	case s.Composite != nil:
		mode := s.compositor(*s.Composite)
		return func(samples [][]byte, i int) {
			src, _, coverage := s.inputs(i)
			mode.Pixel(samples[0], src, coverage)
		}
	case s.Samples > 1:
		desc, formats := s.Desc()
		merger := reference.Merger{Desc: desc, Formats: formats[:1], Samples: s.Samples, SampleMask: math.MaxUint32, Factor: Factor()}
		return func(samples [][]byte, i int) {
			merger.Row(1, [][][]byte{samples}, [][]byte{s.Src[i*s.Source.Size():]}, s.BitsFrom(i))
		}
	}
	state := reference.Blender{State: s.State, Target: s.Target, Source: s.Source, Factor: Factor()}
	return func(samples [][]byte, i int) {
		src, src1, coverage := s.inputs(i)
		state.Pixel(samples[0], src, src1, coverage)
	}
}

// BitsFrom returns the covered samples of the pixels from i on, or nil if all are covered.
func (s *Scene) BitsFrom(i int) []uint16 {
	if s.SampleBits == nil {
		return nil
	}
	return s.SampleBits[i:]
}

func (s *Scene) compositor(c spec.Composite) *reference.Compositor {
	mode, err := reference.NewCompositor(c, s.Target, s.Source)
	if err != nil {
		panic(err)
	}
	return mode
}

func (s *Scene) mean(i int) reference.Codes {
	samples := make([]reference.Codes, s.Resolves)
	for plane := range samples {
		samples[plane] = reference.Unpack(s.Source, s.Src[(plane*s.Pixels()+i)*s.Source.Size():])
	}
	return reference.Resolve(s.Source, samples)
}

func (s *Scene) inputs(i int) (src, src1 []byte, coverage byte) {
	src, coverage = s.Src, cmp.Or(s.Opacity, math.MaxUint8)
	if !s.Solid() {
		src = s.Src[i*s.Source.Size():]
	}
	if s.Src1 != nil {
		src1 = s.Src1[i*s.Source.Size():]
	}
	if s.Masked {
		coverage = s.Coverage[i]
	}
	return src, src1, coverage
}
