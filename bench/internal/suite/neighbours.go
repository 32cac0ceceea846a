package suite

import (
	"fmt"

	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/generated"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/kernels"
	compat "github.com/blendgen/blendgen/kernels/compat/draw"
	"github.com/blendgen/blendgen/spec"
)

const neighbourNote = "Each is set against a neighbour: the call of blendgen's own that the row names last."

func neighbour(job scene.Job, bind scene.Binder) Entry { return exact("Neighbour", bind).doing(job) }

// layout sets generated SourceOver from RGBA8 onto one format against that onto another.
func layout(target, other spec.Format) Case {
	return versus(target.Info().Short, stateJob("SourceOver", target, spec.RGBA8), generated.Row, neighbour(stateJob("SourceOver", other, spec.RGBA8), generated.Row))
}

func corners() Table {
	halves, plane := stateJob("StraightOver", spec.RGBA16F, spec.RGBA32F), masked(stateJob("Copy", spec.R8, spec.R8))
	gray := contender.Images{Target: "Gray", Source: "Gray", Mask: "Alpha"}.Twins(compat.DrawMask)
	locked := func(name string, onOpaque bool) Case {
		job := func(m spec.Mode) scene.Job { return layersJob(scene.Tile, onOpaque, scene.Layer{Mode: m}) }
		return versus(name, job(spec.ModeMultiply.Locked()), contender.Layers, neighbour(job(spec.ModeMultiply), contender.Layers))
	}
	unequal := fourSamples(spec.RGBA8)
	unequal.Unequal = true
	return Table{"corners", "Slow corners", neighbourNote, NsPerPixel, []Row{
		row("Table-driven from floats onto RGBA16F; generated", 0.5, halves, contender.Blender, neighbour(halves, generated.Row)),
		row("kernels.New with a mask on R8; generated", 0.7, plane, contender.Blender, neighbour(plane, generated.Row)),
		row("DrawMask from Gray onto Gray; generated for R8", 0.7, canvas(spec.R8, scene.Tile), gray.Ours, neighbour(plane, generated.Row)),
		worst("Locked Multiply on NRGBA; plain Multiply", 0.8, locked("translucent target", false), locked("opaque target", true)),
		worst("SourceOver on 565 or 555; on RGBA8", 0.4, layout(spec.B5G6R5, spec.RGBA8), layout(spec.BGR5A1, spec.RGBA8)),
		row("Four unequal samples; four targets of one sample", 0.9, unequal, generated.Spans, neighbour(unequal, generated.PlaneByPlane)),
	}}
}

func paths() Table {
	var faded, straight, short []Case
	for _, kind := range []string{"RGBA", "NRGBA"} {
		through := func(mask string) scene.Binder {
			return contender.Images{Target: kind, Source: "RGBA", Mask: mask}.Twins(compat.DrawMask).Ours
		}
		job := canvas(spec.RGBA8, scene.Tile)
		faded = append(faded, versus(kind, job, through("Faded"), neighbour(job, through("Alpha"))))
	}
	for _, m := range []spec.Mode{spec.ModeSourceOver, spec.ModeMultiply, spec.ModeScreen, spec.ModeOverlay, spec.ModeDarken} {
		job, premultiplied := modeJob(spec.Composite{Mode: m, StraightSource: true}, spec.RGBA8), modeJob(spec.Composite{Mode: m}, spec.RGBA8)
		job.OpaqueTarget, premultiplied.OpaqueTarget = true, true
		straight = append(straight, versus(m.String(), job, contender.Blender, neighbour(premultiplied, contender.Blender)))
	}
	for _, width := range []int{1, 3, 7} {
		add := func(name string, job scene.Job, bind scene.Binder) {
			short = append(short, versus(fmt.Sprint(name, ", ", width), small(job, width, 1), bind, neighbour(small(job, 8, 1), bind)))
		}
		add("a preset", rgba8("SourceOver"), byteRow(kernels.SourceOverRGBA8))
		add("a Blender", rgba8("sdl.MUL"), contender.Blender)
		add("a Blender from floats", stateJob("sdl.MUL", spec.RGBA8, spec.RGBA32F), contender.Blender)
	}
	return Table{"paths", "What a feature costs", neighbourNote, NsPerCall, []Row{
		worst("A layout of your own; the format with those widths", 0.9, layout(generated.NDS, spec.BGR5A1), layout(generated.Panel, spec.B5G6R5)),
		worst("A faded mask; the plain one", 0.6, faded...),
		worst("A straight source on an opaque target; a premultiplied one", 0.6, straight...),
		worst("A row of 1 to 7 pixels; a row of 8", 0.77, short...),
	}}
}
