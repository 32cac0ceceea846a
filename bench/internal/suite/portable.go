package suite

import (
	"fmt"
	"image/draw"
	"math/rand/v2"
	"slices"

	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/generated"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
)

func anyState() Table {
	yardstick := imageDraw(draw.Over).doing(rgba8("SourceOver"))
	rng := rand.New(rand.NewPCG(1, 0))
	var states, formats, faded []Case
	for _, state := range randomStates(rng, 60) {
		states = append(states, versus(state, rgba8(state), contender.Blender, yardstick))
	}
	for _, f := range spec.Formats() {
		for i, state := range randomStates(rng, 2) {
			if job := stateJob(state, f, spec.RGBA32F); job.State.ValidateFormats(f, spec.RGBA32F) == nil {
				formats = append(formats, versus(fmt.Sprint(f.Info().Short, " ", i), job, contender.Blender, yardstick))
			}
		}
	}
	for _, m := range spec.Modes() {
		for _, straight := range []bool{false, true} {
			job := modeJob(spec.Composite{Mode: m, StraightSource: straight, StraightTarget: straight}, spec.RGBA8)
			job.Opacity = scene.Fade
			faded = append(faded, versus(job.Composite.String(), job, contender.Blender, yardstick))
		}
	}
	mode := func(m spec.Mode, goal float64) Row {
		return row(m.String(), goal, modeJob(spec.Composite{Mode: m}, spec.RGBA8), contender.Blender, yardstick)
	}
	return Table{"any", "Any state, on any machine", "No peer has all of these, so the measure is `image/draw`'s Over on RGBA8 in the same process, whatever blendgen's job.", Gigapixels, []Row{
		row("SourceOver", 33, rgba8("SourceOver"), byteRow(kernels.SourceOverRGBA8), yardstick).portable(25, 2),
		row("StraightOver from floats", 6, stateJob("StraightOver", spec.RGBA8, spec.RGBA32F), contender.Row(kernels.StraightOverRGBA8FromRGBA32F), yardstick).portable(3, 0.6),
		row("SourceOver on RGBA16F", 6, stateJob("SourceOver", spec.RGBA16F, spec.RGBA16F), contender.Row(kernels.SourceOverRGBA16F), yardstick),
		mode(spec.ModeMultiply, 11).portable(8, 0.7),
		mode(spec.ModeOverlay, 7).portable(4, 0.4),
		worst("Random states on RGBA8", 12, states...).portable(6, 1.2),
		worst("Random states on each format, from floats", 1, formats...),
		worst("Each mode, premultiplied or straight, with an opacity", 1.3, faded...),
	}}
}

// randomStates returns the text of states with uniformly random factors and ops. Every second
// one has a random write mask. None is a preset, which would have a fused kernel.
func randomStates(rng *rand.Rand, n int) (states []string) {
	equation := func(factors []spec.Blend) spec.Equation {
		ops := spec.BlendOps()
		return spec.Equation{Src: factors[rng.IntN(len(factors))], Dest: factors[rng.IntN(len(factors))], Op: ops[rng.IntN(len(ops))]}
	}
	for len(states) < n {
		s := spec.NewState(equation(spec.Blends()), equation(spec.AlphaBlends()))
		if len(states)%2 == 1 {
			s.RenderTargetWriteMask = spec.ColorWriteEnable(1 + rng.IntN(int(spec.ColorWriteEnableAll)))
		}
		if !slices.ContainsFunc(spec.Presets(), func(p spec.Preset) bool { return p.State.Canonical() == s.Canonical() }) {
			states = append(states, s.String())
		}
	}
	return states
}

func loops() Table {
	const who = "Plain Go"
	loop := func(state string, target spec.Format, plain scene.Binder) Case {
		return versus(state, stateJob(state, target, spec.RGBA8), generated.Row, exact(who, plain))
	}
	resolve := rgba8("off")
	resolve.Resolves = 4
	var clears []Case
	for _, f := range []spec.Format{spec.RGBA8, spec.RGB8, spec.RGBA16F, spec.RGBA32F} {
		copying := exact(who, byteRow(func(dst, src []byte) { copy(dst, src) })).doing(stateJob("off", f, f))
		clears = append(clears, versus(f.Info().Short, filled(stateJob("off", f, spec.RGBA8), translucent), contender.Clear, copying))
	}
	return Table{"loops", "A program's own loops", "Against the Go loop that a program would have for that one job, with the same bits.", Gigapixels, []Row{
		worst("Generated: four states on RGBA8", 0,
			loop("SourceOver", spec.RGBA8, byteRow(contender.OverRGBA8)), loop("StraightOver", spec.RGBA8, byteRow(contender.StraightOverRGBA8)),
			loop("Plus", spec.RGBA8, byteRow(contender.AddRGBA8)), loop("Modulate", spec.RGBA8, byteRow(contender.ModulateRGBA8))).portable(0, 1.2),
		worst("Generated: four states on 565", 0,
			loop("SourceOver", spec.B5G6R5, contender.Row(contender.Over565)), loop("StraightOver", spec.B5G6R5, contender.Row(contender.StraightOver565)),
			loop("Plus", spec.B5G6R5, contender.Row(contender.Add565)), loop("Modulate", spec.B5G6R5, contender.Row(contender.Modulate565))).portable(0, 1.2),
		row("Resolve: four RGBA8 samples", 10, resolve, contender.Resolve, exact(who, byteRow(contender.MeanOfFour))),
		worst("Fill, against copy", 0.9, clears...),
	}}
}
