package selftest

import (
	"github.com/blendgen/blendgen/internal/copied/merge"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// multisampled returns a frame of one row whose samples are those of s.Dst, and what finds one.
func multisampled(s support.Sample, format merge.MergerFormat, samples int, planes bool) (*merge.MergerFrame, func(x, sample int) []byte) {
	n := len(s.Coverage)
	size := len(s.Dst) / n
	target, step, apart := merge.MergerTarget{Format: format, Pix: make([]byte, samples*len(s.Dst))}, samples*size, size
	if planes {
		target.PlaneStride, step, apart = len(s.Dst), size, len(s.Dst)
	}
	at := func(x, sample int) []byte { return target.Pix[x*step+sample%samples*apart:][:size] }
	for i := 0; i < n*samples; i++ {
		copy(at(i/samples, i), s.Dst[i/samples*size:])
	}
	return &merge.MergerFrame{Width: n, Height: 1, Samples: samples, Targets: []merge.MergerTarget{target}}, at
}

// Rehearse blends s through a merger: backwards onto one sample, then onto four that lie side by
// side, and then as a span onto four planes. Each time it keeps sample x%4 of pixel x.
func Rehearse(s support.Sample, format merge.MergerFormat, state planner.MergerState, integers bool) {
	if integers {
		support.Shorten(s.Src)
	}
	m := newMerger()
	n, src, src1 := len(s.Coverage), support.View[float32](s.Src), support.View[float32](s.Src1)
	coverage := make([]uint16, n)
	for round, samples := range [support.Rounds]int{1, 4, 4} {
		frame, at := multisampled(s, format, samples, round == 2)
		for x := range coverage {
			if coverage[x] = uint16(s.Coverage[x]); samples > 1 && x%97 == 5 {
				at(x, x+1)[0]++ // not all pixels have equal samples
			}
		}
		if err := m.Reset(&merge.MergerDesc{RenderTarget: [merge.MostTargets]planner.MergerState{state}}, frame); err != nil {
			panic(err)
		}
		m.SetFactor(s.Factor)
		for i := 0; i < n && round < 2; i++ {
			switch x := n - 1 - i; {
			case round == 1:
				m.PutSamples(i, 0, coverage[i], [4]float32(src[4*i:]), [4]float32(src1[4*i:]))
			case coverage[x]>>(x%4)&1 == 1 && planner.FieldNaming(&state, planner.OfSecond) == "":
				m.Put(x, 0, src[4*x], src[4*x+1], src[4*x+2], src[4*x+3])
			default:
				m.PutSamples(x, 0, coverage[x]>>(x%4), [4]float32(src[4*x:]), [4]float32(src1[4*x:]))
			}
		}
		if round == 2 {
			m.PutSpan(0, 0, n, coverage, src, src1)
		}
		m.Flush()
		for x := range coverage {
			copy(s.Dst[x*len(at(x, x)):], at(x, x))
		}
	}
}

// ClearAndResolve sets each pixel to the mean of itself and three samples that were cleared to the
// blend factor, first side by side and then in planes.
func ClearAndResolve(s support.Sample, format merge.MergerFormat) {
	for _, planes := range []bool{false, true} {
		frame, at := multisampled(s, format, 4, planes)
		frame.Clear(0, s.Factor)
		for x := range s.Coverage {
			copy(at(x, 1), s.Dst[x*len(at(x, 1)):])
		}
		frame.Resolve(s.Dst, 0, 0)
	}
}

// newMerger names the type where no variable can hide it.
func newMerger() *merge.Merger { return new(merge.Merger) }
