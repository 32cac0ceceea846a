//go:build worker

package generated

import (
	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/spec"
)

func init() { Row, Fills, Glyphs, Writer = row, contender.Pass(fills), contender.Pass(glyphs), writer }

func row(s *scene.Scene) (scene.Runner, error) {
	type job struct {
		state  spec.RenderTargetBlendDesc
		target spec.Format
	}
	on := func(target spec.Format, state string) job { return job{must(spec.ParseState(state)), target} }
	return map[job]scene.Binder{
		on(spec.RGBA8, "SourceOver"):     contender.Row(LoopSourceOverRGBA8),
		on(spec.RGBA8, "StraightOver"):   contender.Row(LoopStraightOverRGBA8),
		on(spec.RGBA8, "Plus"):           contender.Row(LoopPlusRGBA8),
		on(spec.RGBA8, "Modulate"):       contender.Row(LoopModulateRGBA8),
		on(spec.B5G6R5, "SourceOver"):    contender.Row(LoopSourceOverB5G6R5FromRGBA8),
		on(spec.B5G6R5, "StraightOver"):  contender.Row(LoopStraightOverB5G6R5FromRGBA8),
		on(spec.B5G6R5, "Plus"):          contender.Row(LoopPlusB5G6R5FromRGBA8),
		on(spec.B5G6R5, "Modulate"):      contender.Row(LoopModulateB5G6R5FromRGBA8),
		on(spec.BGR5A1, "SourceOver"):    contender.Row(LayoutSourceOverBGR5A1FromRGBA8),
		on(NDS, "SourceOver"):            contender.Row(LayoutSourceOverNDSFromRGBA8),
		on(Panel, "SourceOver"):          contender.Row(LayoutSourceOverPanelFromRGBA8),
		on(spec.RGBA16F, "StraightOver"): contender.Row(ShaderStraightOverRGBA16FFromRGBA32F),
		on(spec.R8, "Copy"):              contender.Masked(PlaneCopyR8Masked),
	}[job{s.State, s.Target}](s)
}

func fills(s *scene.Scene) {
	across := s.Bounds().Dx()
	for x := 0; x < across; x += s.Width {
		ShapeSourceOverRGBA8FillRect(s.Dst[4*x:], 4*across, s.Color, s.Width, s.Height)
	}
}

func glyphs(s *scene.Scene) {
	across := s.Bounds().Dx()
	for x := 0; x < across; x += s.Width {
		ShapeSourceOverRGBA8FillMaskedRect(s.Dst[4*x:], 4*across, s.Color, s.Coverage[x:], across, s.Width, s.Height)
	}
}

func writer(s *scene.Scene) (scene.Runner, error) {
	w, list := new(FragmentsRGBA8), contender.Fragments(s)
	w.Reset(ShaderStraightOverRGBA8FromRGBA32F, s.Dst, 4*s.Width, s.Width, s.Height)
	return contender.Whole(func() { write(w, list) })
}

func write(w *FragmentsRGBA8, list []contender.Fragment) {
	for i := range list {
		f := &list[i]
		w.Put(int(f.X), int(f.Y), f.Color[0], f.Color[1], f.Color[2], f.Color[3])
	}
	w.Flush()
}
