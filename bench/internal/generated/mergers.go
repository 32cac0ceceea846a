//go:build worker

package generated

import (
	"slices"

	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/spec"
)

func init() {
	Put, PutSamples, PlaneByPlane = fragments(listed, put), fragments(listed, putSamples), planeByPlane
	UnlistedPut, UnlistedDraws = fragments(unlisted, putUnlisted), unlistedDraws
	Spans = func(s *scene.Scene) (scene.Runner, error) { return spans(s, listed(s)) }
	UnlistedSpans = func(s *scene.Scene) (scene.Runner, error) { return spans(s, unlisted(s)) }
}

// describe returns the scene in the types of the listed merger.
func describe(s *scene.Scene) (desc ListedDesc, frame ListedFrame) {
	states := map[spec.RenderTargetBlendDesc]ListedDesc{
		must(spec.ParseState("StraightOver")): DrawStraightOverDesc(),
		must(spec.ParseState("Plus")):         DrawPlusDesc(),
		must(spec.ParseState("Revealage")):    DrawRevealageDesc(),
	}
	desc = ListedDesc{AlphaToCoverageEnable: s.AlphaToCoverage, IndependentBlendEnable: len(s.Slots) > 1}
	frame = ListedFrame{Width: s.Width, Height: s.Height, Samples: s.Samples}
	for slot, t := range s.Slots {
		pixel, sample := t.Steps()
		if t.SideBySide {
			sample = 0
		}
		desc.RenderTarget[slot] = states[t.State].RenderTarget[0]
		frame.Targets = append(frame.Targets, ListedTarget{Format: ListedFormat(t.Target), Pix: t.Dst, Stride: pixel * t.Width, PlaneStride: sample})
	}
	return desc, frame
}

// describeUnlisted takes a scene with one target of one sample.
func describeUnlisted(s *scene.Scene) (desc UnlistedDesc, frame UnlistedFrame) {
	d, f := describe(s)
	desc.RenderTarget[0] = UnlistedState(d.RenderTarget[0])
	target := UnlistedTarget{Format: UnlistedFormat(s.Target), Pix: s.Dst, Stride: f.Targets[0].Stride}
	return desc, UnlistedFrame{Width: s.Width, Height: s.Height, Targets: []UnlistedTarget{target}}
}

func listed(s *scene.Scene) *Listed {
	m := new(Listed)
	desc, frame := describe(s)
	return must(m, m.Reset(&desc, &frame))
}

func unlisted(s *scene.Scene) *Unlisted {
	m := new(Unlisted)
	desc, frame := describeUnlisted(s)
	return must(m, m.Reset(&desc, &frame))
}

func fragments[M any](merger func(*scene.Scene) M, putAll func(M, []contender.Fragment)) scene.Binder {
	return func(s *scene.Scene) (scene.Runner, error) {
		m, list := merger(s), contender.Fragments(s)
		return contender.Whole(func() { putAll(m, list) })
	}
}

// Each merger has a loop of its own, so that Put is inlined.

func put(m *Listed, list []contender.Fragment) {
	for i := range list {
		f := &list[i]
		m.Put(int(f.X), int(f.Y), f.Color[0], f.Color[1], f.Color[2], f.Color[3])
	}
	m.Flush()
}

func putUnlisted(m *Unlisted, list []contender.Fragment) {
	for i := range list {
		f := &list[i]
		m.Put(int(f.X), int(f.Y), f.Color[0], f.Color[1], f.Color[2], f.Color[3])
	}
	m.Flush()
}

func putSamples(m *Listed, list []contender.Fragment) {
	for i := range list {
		f := &list[i]
		m.PutSamples(int(f.X), int(f.Y), f.Coverage, f.Color)
	}
	m.Flush()
}

func unlistedDraws(s *scene.Scene) (scene.Runner, error) {
	m, draws := new(Unlisted), slices.Collect(slices.Chunk(contender.Fragments(s), 64))
	desc, frame := describeUnlisted(s)
	return contender.Whole(func() {
		for _, list := range draws {
			putUnlisted(must(m, m.Reset(&desc, &frame)), list)
		}
	})
}

type spanner interface {
	PutSpan(x, y, n int, coverage []uint16, outputs ...[]float32)
	Flush()
}

// spans gives each row of the scene to each merger.
func spans(s *scene.Scene, mergers ...spanner) (scene.Runner, error) {
	outputs := make([][]float32, len(s.Slots))
	return contender.Whole(func() {
		for y := range s.Height {
			for slot, t := range s.Slots {
				outputs[slot] = contender.View[float32](t.Src)[4*y*s.Width:][:4*s.Width]
			}
			for _, m := range mergers {
				m.PutSpan(0, y, s.Width, nil, outputs...)
			}
		}
		for _, m := range mergers {
			m.Flush()
		}
	})
}

func planeByPlane(s *scene.Scene) (scene.Runner, error) {
	var mergers []spanner
	for pix := range slices.Chunk(s.Dst, len(s.Dst)/s.Samples) {
		plane := &scene.Scene{Job: s.Job, Dst: pix}
		plane.Samples, plane.Slots = 1, []*scene.Scene{plane}
		mergers = append(mergers, listed(plane))
	}
	return spans(s, mergers...)
}
