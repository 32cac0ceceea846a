package suite

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strings"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/scene"
	compat "github.com/blendgen/blendgen/kernels/compat/draw"
	kernelsdraw "github.com/blendgen/blendgen/kernels/draw"
	"github.com/blendgen/blendgen/spec"
)

// neverSlower is a goal of 1, less the noise.
const neverSlower = 0.95

// canvas is only the memory for twins, which check each other's bytes.
func canvas(f spec.Format, size scene.Size) scene.Job {
	return scene.Job{Size: size, Target: f, Source: f, Unchecked: spec.ColorWriteEnableAll}
}

// calls returns a case of compat/draw for each target and each input, which is a source, or "source:mask".
func calls(size scene.Size, op draw.Op, inputs, targets string) (cases []Case) {
	for target := range strings.FieldsSeq(targets) {
		job := canvas(spec.RGBA8, size)
		if strings.HasSuffix(target, "64") {
			job = canvas(spec.RGBA16, size)
		}
		for input := range strings.FieldsSeq(inputs) {
			source, mask, _ := strings.Cut(input, ":")
			twins := contender.Images{Target: target, Source: source, Mask: mask, Op: op}.Twins(compat.DrawMask)
			name := fmt.Sprintf("%s %s %s, %v", input, [...]string{draw.Over: "over", draw.Src: "replaces"}[op], target, size)
			cases = append(cases, versus(name, job, twins.Ours, peer("image/draw", twins.Theirs)))
		}
	}
	return cases
}

func images() Table {
	const eightBit, others = "RGBA NRGBA", "Gray Alpha Gray16 Alpha16 RGBA64 NRGBA64"
	both := func(inputs string) []Case {
		return append(calls(scene.Tile, draw.Over, inputs, eightBit), calls(scene.Tile, draw.Src, inputs, eightBit)...)
	}
	var multiply, tiny []Case
	for _, kind := range []string{"RGBA64", "NRGBA64"} {
		twins := contender.Images{Target: kind, Source: kind}.Twins(func(dst draw.Image, r image.Rectangle, src image.Image, sp image.Point, _ image.Image, _ image.Point, _ draw.Op) {
			kernelsdraw.Blend(dst, r, src, sp, spec.ModeMultiply)
		})
		multiply = append(multiply, versus(kind, canvas(spec.RGBA16, scene.Tile), twins.Unchecked, peer("image/draw", twins.Theirs)))
	}
	for _, shape := range [][2]int{{1, 1}, {4, 4}, {5, 5}, {16, 1}, {1, 64}} {
		size := scene.Size{Width: shape[0], Height: shape[1], Calls: 60}
		tiny = append(tiny, calls(size, draw.Over, "Uniform RGBA NRGBA YCbCr420 Paletted Foreign Uniform:Alpha Gray:Alpha", "RGBA")...)
	}
	rows := []Row{
		worst("Over among RGBA and NRGBA", 10, calls(scene.Tile, draw.Over, eightBit, eightBit)...),
		worst("From YCbCr onto those", 10, both("YCbCr444 YCbCr420 YCbCr410")...),
		worst("From the other types", 4, both("NYCbCrA420 Gray Gray16 CMYK Alpha RGBA64 NRGBA64 Paletted")...),
		worst("A colour through a mask, or an image at an opacity", 7, both("Uniform:Alpha RGBA:Uniform NRGBA:Uniform YCbCr420:Uniform")...),
		worst("An image through a mask", 4, both("RGBA:Alpha Gray:Alpha NRGBA:NRGBA Paletted:Paletted")...),
		worst("Onto grey, alpha and 16-bit images", 5, slices.Concat(calls(scene.Tile, draw.Src, "RGBA", others), calls(scene.Tile, draw.Over, "RGBA64 Uniform:Alpha", others))...),
		worst("Where image/draw only copies or fills", neverSlower, calls(scene.Tile, draw.Src, "RGBA Uniform", "RGBA")...),
		worst("Bitmap text, a call for each glyph", 2, calls(contender.LineSize(basicfont.Face7x13), draw.Over, "Opaque:Glyphs Uniform:Glyphs", eightBit)...),
		worst("Calls of a few pixels", neverSlower, tiny...),
		worst("draw.Blend: Multiply on 16-bit images, against Over", 4, multiply...),
	}
	for i := range rows {
		rows[i].Goals.Wasm = neverSlower
	}
	return Table{"images", "Go images", "`kernels/compat/draw` against the same call of `image/draw`, whose bytes it gives. `A:B` is a source through a mask.", Gigapixels, rows}
}

func programs() Table {
	twin := func(name string, color [4]byte, size scene.Size, twins contender.Twins) Case {
		return versus(name, filled(canvas(spec.RGBA8, size), color), twins.Ours, peer("The original", twins.Theirs))
	}
	paint := func(name string, goal float64, color [4]byte, stroke fixed.Int26_6) Row {
		screen, triangles := scene.Size{Width: 1024, Height: 768, Calls: 1}, contender.Triangles(stroke)
		return worst(name, goal, twin("256x256", color, scene.Tile, triangles), twin("1024x768", color, screen, triangles))
	}
	var lines []Case
	for _, face := range []*basicfont.Face{basicfont.Face7x13, inconsolata.Regular8x16} {
		size := contender.LineSize(face)
		lines = append(lines, twin("opaque "+size.String(), opaque, size, contender.Line(face)), twin("translucent "+size.String(), translucent, size, contender.Line(face)))
	}
	return Table{"programs", "Painters and text", "`RGBAPainter` on the spans of 40 triangles against freetype's, and `font.Drawer` against that of `x/image/font`. " +
		"Both give the original's bytes. A call is all the triangles, or one glyph.", NsPerCall, []Row{
		paint("Opaque triangles", 6, opaque, 0),
		paint("Translucent triangles", 4, translucent, 0),
		paint("Thin strokes", 1, opaque, fixed.I(1)),
		worst("A line in a bitmap face", 2, lines...),
	}}
}
