package suite

import (
	"image/draw"

	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/generated"
	"github.com/blendgen/blendgen/bench/internal/native"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/kernels"
	kernelsdraw "github.com/blendgen/blendgen/kernels/draw"
	"github.com/blendgen/blendgen/spec"
)

// libraries returns an entry for each of these libraries that has the operator.
func libraries(op string, job scene.Job, list ...*native.Library) (entries []Entry) {
	for _, l := range list {
		e := peer(l.Name, l.Op(op)).doing(job)
		switch {
		case e.Bind == nil:
			continue
		case l == native.Pixman && job.Straight:
			e.Job.Source = spec.RGBA8
		case l == native.Libyuv && op == "SourceOver":
			e.Job.Unchecked = spec.ColorWriteEnableAlpha
		}
		entries = append(entries, e)
	}
	return entries
}

// bgra8 has the order for which the C libraries have the most vector code.
func bgra8(state string) scene.Job { return stateJob(state, spec.BGRA8, spec.BGRA8) }

var (
	byteRow      = contender.Row[byte, byte]
	sourceOver   = byteRow(kernels.SourceOverBGRA8)
	straightOver = byteRow(kernels.StraightOverBGRA8)
)

func presets() Table {
	preset := func(name string, goal float64, kernel scene.Binder, others ...Entry) Row {
		return row(name, goal, bgra8(name), kernel, append(libraries(name, bgra8(name), native.Libraries...), others...)...)
	}
	fill := func(name string, goal float64, job scene.Job, kernel scene.Binder) Row {
		return row(name, goal, job, kernel, append(libraries("SourceOver", job, native.Blend2D, native.Pixman), imageDraw(draw.Over))...)
	}
	pixman := func(name, state string, goal float64, job scene.Job, kernel scene.Binder) Row {
		return row(name, goal, job, kernel, libraries(state, job, native.Pixman)...)
	}
	over, glyphs := bgra8("SourceOver"), contender.FillThrough(kernels.SourceOverBGRA8FillMasked)
	return Table{"presets", "Presets", "256×256 pixels of random alpha. SDL's own modes run through `kernels.New`.", Gigapixels, []Row{
		preset("SourceOver", 1.8, sourceOver, imageDraw(draw.Over)),
		preset("StraightOver", 1, straightOver, imageDraw(draw.Over)),
		preset("DestinationOver", 1.1, byteRow(kernels.DestinationOverBGRA8)),
		preset("SourceIn", 1.1, byteRow(kernels.SourceInBGRA8)),
		preset("DestinationIn", 1.1, byteRow(kernels.DestinationInBGRA8)),
		preset("SourceOut", 1.1, byteRow(kernels.SourceOutBGRA8)),
		preset("DestinationOut", 1.1, byteRow(kernels.DestinationOutBGRA8)),
		preset("SourceAtop", 1.2, byteRow(kernels.SourceAtopBGRA8)),
		preset("DestinationAtop", 1.2, byteRow(kernels.DestinationAtopBGRA8)),
		preset("Xor", 1.2, byteRow(kernels.XorBGRA8)),
		preset("Screen", 1.2, byteRow(kernels.ScreenBGRA8)),
		preset("Modulate", 0.8, byteRow(kernels.ModulateBGRA8)),
		preset("CrossFade", 0.8, contender.WithFactor(kernels.CrossFadeBGRA8)),
		preset("Copy", 0.95, byteRow(kernels.CopyBGRA8), imageDraw(draw.Src)),
		preset("Clear", 0.95, byteRow(kernels.ClearBGRA8)),
		preset("Plus", 0.95, byteRow(kernels.PlusBGRA8)),
		preset("Subtract", 0.95, byteRow(kernels.SubtractBGRA8)),
		preset("ReverseSubtract", 0.95, byteRow(kernels.ReverseSubtractBGRA8)),
		preset("sdl.ADD", 1.5, contender.Blender),
		preset("sdl.MOD", 1.5, contender.Blender),
		preset("sdl.MUL", 1.5, contender.Blender),
		fill("A translucent colour", 1.3, filled(over, translucent), contender.Fill(kernels.SourceOverBGRA8Fill)),
		fill("A translucent colour through coverage", 1, masked(filled(over, translucent)), glyphs),
		fill("An opaque colour through coverage", 1, masked(filled(over, opaque)), glyphs),
		pixman("Subpixel text", "SubpixelFill", 1.5, filled(bgra8("SubpixelFill"), opaque), contender.FillThrough(kernels.SubpixelFillBGRA8Fill)),
		pixman("SourceOver on sRGB", "SourceOver", 15, stateJob("SourceOver", spec.BGRA8SRGB, spec.BGRA8SRGB), byteRow(kernels.SourceOverBGRA8SRGB)),
		pixman("SourceOver on RGB10A2", "SourceOver", 15, stateJob("SourceOver", spec.RGB10A2, spec.RGB10A2), contender.Row(kernels.SourceOverRGB10A2)),
	}}
}

func modes() Table {
	mode := func(m spec.Mode, goal float64) Row {
		job := modeJob(spec.Composite{Mode: m}, spec.BGRA8)
		return row(m.String(), goal, job, contender.Blender, libraries(m.String(), job, native.Blend2D, native.Pixman)...)
	}
	return Table{"modes", "Blend modes", "256×256 premultiplied pixels of random alpha, through `kernels.NewComposite`.", Gigapixels, []Row{
		mode(spec.ModeMultiply, 1.2), mode(spec.ModeOverlay, 1.2), mode(spec.ModeDarken, 1.2), mode(spec.ModeLighten, 1.1),
		mode(spec.ModeColorDodge, 4), mode(spec.ModeColorBurn, 4), mode(spec.ModeHardLight, 1.1), mode(spec.ModeSoftLight, 4),
		mode(spec.ModeDifference, 1.2), mode(spec.ModeExclusion, 1), mode(spec.ModeLinearLight, 1.1), mode(spec.ModePinLight, 1.1),
		mode(spec.ModeHue, 10), mode(spec.ModeSaturation, 10), mode(spec.ModeColor, 10), mode(spec.ModeLuminosity, 10),
	}}
}

func layersJob(size scene.Size, onOpaque bool, layers ...scene.Layer) scene.Job {
	return scene.Job{Size: size, Layers: layers, Target: spec.RGBA8, Source: spec.RGBA8, OpaqueTarget: onOpaque}
}

func layers() Table {
	// libvips weighs a translucent layer in a mode otherwise than the specifications do, so those are opaque.
	six := layersJob(scene.FullHD, true,
		scene.Layer{Mode: spec.ModeOverlay, Content: scene.Opaque}, scene.Layer{Mode: spec.ModeSourceOver, Content: scene.Random},
		scene.Layer{Mode: spec.ModeMultiply, Content: scene.Opaque}, scene.Layer{Mode: spec.ModeSourceOver, Content: scene.Discs},
		scene.Layer{Mode: spec.ModeScreen, Content: scene.Opaque}, scene.Layer{Mode: spec.ModeSourceOver, Content: scene.Sprite})
	var single []Case
	for _, m := range spec.Modes() {
		if contender.BildModes[m] != nil {
			single = append(single, versus(m.String(), layersJob(scene.Tile, true, scene.Layer{Mode: m}), contender.Layers, peer("bild", contender.Bild)))
		}
	}
	return Table{"layers", "Layers", "`draw.Blend` of `image.NRGBA` layers onto an opaque picture. Three of the six are opaque, in Overlay, Multiply and Screen, " +
		"and three have alpha and go over. libvips takes all six in one operation, and bild allocates its result.", Milliseconds, []Row{
		row("Six 1080p layers", 10, six, contender.Layers, peer("libvips", native.Libvips.Bind)),
		worst("One 256×256 layer, in each of bild's modes", 10, single...),
	}}
}

func frames() Table {
	var rows []Row
	for i, name := range []string{"SourceOver", "StraightOver"} {
		add := func(what string, size scene.Size, content scene.Content) {
			job := bgra8(name).At(size, content)
			rows = append(rows, row(name+": "+size.String()+", "+what, 1, job, []scene.Binder{sourceOver, straightOver}[i], libraries(name, job, native.Libraries...)...))
		}
		add("sprites", scene.Tile, scene.Sprite)
		add("random", scene.FullHD, scene.Random)
		add("sprites", scene.FullHD, scene.Sprite)
		add("discs", scene.FullHD, scene.Discs)
		add("random", scene.UHD, scene.Random)
	}
	return Table{"frames", "Sprites and large images", "Sprites and discs are mostly transparent or opaque. Large images are bound by memory.", Gigapixels, rows}
}

func shapes() Table {
	shape := func(name string, goal float64, job scene.Job, ours scene.Binder) Row {
		return row(name, goal, job, ours, append(libraries("SourceOver", job, native.Blend2D), imageDraw(draw.Over))...)
	}
	over, drawOver := rgba8("SourceOver"), contender.Draw(kernelsdraw.DrawMask, draw.Over)
	fill := filled(over, translucent)
	return Table{"shapes", "Small shapes", "SourceOver. Glyphs and fills have a translucent colour.", NsPerCall, []Row{
		shape("kernels/draw: an 8×12 glyph", 1.1, small(masked(fill), 8, 12), drawOver),
		shape("kernels/draw: a 1×1 fill", 1, small(fill, 1, 1), drawOver),
		shape("kernels/draw: a 4×4 fill", 1, small(fill, 4, 4), drawOver),
		shape("kernels/draw: a 1×200 fill", 1, small(fill, 1, 200), drawOver),
		shape("BlendRect: an 8×8 tile", 1, small(over, 8, 8), contender.Rect),
		shape("Generated: an 8×12 glyph", 1.1, small(masked(fill), 8, 12), generated.Glyphs),
		shape("Generated: a 4×4 fill", 1, small(fill, 4, 4), generated.Fills),
		shape("A preset: a row of 8", 1, small(over, 8, 1), byteRow(kernels.SourceOverRGBA8)),
		shape("A preset: a row of 64", 1, small(over, 64, 1), byteRow(kernels.SourceOverRGBA8)),
	}}
}

func limit() Table {
	against := func(name string, goal float64, job scene.Job, kernel scene.Binder) Row {
		return row(name, goal, job, kernel, peer(native.Limit.Name, native.Limit.Bind).doing(bgra8("Plus").At(job.Size, job.Content)))
	}
	return Table{"limit", "The limit of memory", "A saturating add in C loads and stores what a blend must, and computes next to nothing.", Gigapixels, []Row{
		against("Plus: 256x256", 0.95, bgra8("Plus"), byteRow(kernels.PlusBGRA8)),
		against("SourceOver: 256x256", 0.5, bgra8("SourceOver"), sourceOver),
		against("SourceOver: 1920x1080", 0.85, bgra8("SourceOver").At(scene.FullHD, scene.Random), sourceOver),
	}}
}
