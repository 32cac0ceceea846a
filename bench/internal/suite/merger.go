package suite

import (
	"fmt"

	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/generated"
	"github.com/blendgen/blendgen/bench/internal/native"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/spec"
)

var llvmpipe = peer("llvmpipe", native.LLVMpipe.Bind)

// shaded is a state on the output of llvmpipe's shader.
func shaded(state string, target spec.Format) scene.Job {
	return stateJob(state, target, spec.RGBA32F).At(scene.Tile, scene.Shaded)
}

func fourSamples(target spec.Format) scene.Job {
	job := shaded("StraightOver", target)
	job.Samples = 4
	return job
}

// draws returns the rows that set a merger against llvmpipe, with a generated merger's goals.
func draws(merger scene.Binder) []Row {
	over := func(target spec.Format, goal float64) Row {
		return row(target.Info().Short, goal, shaded("StraightOver", target), merger, llvmpipe)
	}
	sum, revealage := shaded("Plus", spec.RGBA16F), shaded("Revealage", spec.R8)
	sum.Second = &revealage
	unequal, cutout := fourSamples(spec.RGBA8), fourSamples(spec.RGBA8)
	unequal.Unequal, cutout.AlphaToCoverage = true, true
	return []Row{
		over(spec.RGBA8, 3), over(spec.RGB10A2, 3), over(spec.RG11B10F, 3), over(spec.RGBA32F, 3),
		over(spec.B5G6R5, 3), over(spec.RGBA8SRGB, 2), over(spec.RGBA16F, 4),
		row("Two targets: additive RGBA16F, revealage in R8", 4, sum, merger, llvmpipe),
		row("Four equal samples: RGBA8", 4, fourSamples(spec.RGBA8), merger, llvmpipe),
		row("Four equal samples: RGBA8SRGB", 4, fourSamples(spec.RGBA8SRGB), merger, llvmpipe),
		row("Four unequal samples: RGBA8", 1, unequal, merger, llvmpipe),
		row("Four samples with alpha-to-coverage", 2, cutout, merger, llvmpipe),
	}
}

func spans() Table {
	return Table{"spans", "A generated merger's spans", "`PutSpan` on each row of 256×256 pixels: straight over from floats, with samples in planes. " +
		"**llvmpipe's time is a whole draw**, with rasterising and a trivial shader. blendgen's is the blend stage alone, which reads that shader's output from memory.",
		NsPerPixel, append(draws(generated.Spans),
			row("An unlisted state: RGBA8", 2, shaded("StraightOver", spec.RGBA8), generated.UnlistedSpans, llvmpipe),
			row("An unlisted state: RGBA16F", 2.5, shaded("StraightOver", spec.RGBA16F), generated.UnlistedSpans, llvmpipe),
		)}
}

func libraryMerger() Table {
	rows := draws(contender.Merger)
	for i := range rows {
		rows[i].Goals.Native = 1
	}
	return Table{"merger", "The library's merger", "`kernels.Merger` on the jobs of the generated merger's spans. **llvmpipe's time is a whole draw.**", NsPerPixel, rows}
}

func fragments() Table {
	// Fragments take six times the memory of their pixels, and should not outgrow
	// the L2 cache: a shader hands them over in registers.
	job := func(run, samples int) scene.Job {
		j := stateJob("StraightOver", spec.RGBA8, spec.RGBA32F)
		j.Size, j.Run, j.Samples = scene.Size{Width: 160, Height: 96, Calls: 1}, run, samples
		return j
	}
	loop := exact("Plain Go", contender.PlainFragments)
	layouts := func(name string, goal float64, run int) Row {
		beside := job(run, 4)
		beside.SideBySide = true
		return worst(name, goal, versus("planes", job(run, 4), generated.PutSamples, loop), versus("side by side", beside, generated.PutSamples, loop))
	}
	rows := []Row{
		row("Put: scattered", 1.4, job(1, 1), generated.Put, loop),
		row("Put: runs of 16", 1.8, job(16, 1), generated.Put, loop),
		row("Put, unlisted state: runs of 16", 1.5, job(16, 1), generated.UnlistedPut, loop),
		row("The same, with a Reset every 64", 1, job(16, 1), generated.UnlistedDraws, loop),
		layouts("PutSamples, four samples: scattered", 1.5, 1),
		layouts("PutSamples, four samples: runs of 4", 2, 4),
		layouts("PutSamples, four samples: runs of 32", 3, 32),
		row("Generated writer: scattered", 1.8, job(1, 1), generated.Writer, loop),
		row("Generated writer: runs of 16", 2.5, job(16, 1), generated.Writer, loop),
		row("kernels.Writer: scattered", 1.8, job(1, 1), contender.Writer, loop),
		row("kernels.Writer: runs of 16", 2, job(16, 1), contender.Writer, loop),
	}
	for _, run := range []int{1, 4, 32} {
		rows = append(rows, row(fmt.Sprint("kernels.Merger, four samples: runs of ", run), 0, job(run, 4), contender.Merger, loop))
	}
	return Table{"fragments", "Single fragments", "Straight over from floats onto RGBA8, against a Go loop that is written for that state and gives the same bits. " +
		"`Put` and `PutSamples` are a generated merger's. Four samples start out equal, and the ends of each run are partly covered.", NsPerPixel, rows}
}
