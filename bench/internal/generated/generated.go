// Package generated runs the code that an engine would generate. That code is made for each
// run and laid over this folder when the worker is built, so it always comes from the
// generator as it stands. The files with the tag "worker" call it by name, as an engine does.
package generated

import (
	"errors"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/spec"
)

// These are nil outside a worker.
var (
	Row    scene.Binder // the kernel for the scene's state and target
	Fills  scene.Binder // rectangles of SourceOver
	Glyphs scene.Binder // the same through coverage
	Writer scene.Binder
)

// These call a merger whose line lists the scene's states, or one whose line lists none. They too are nil outside a worker.
var (
	Put           scene.Binder
	PutSamples    scene.Binder
	Spans         scene.Binder
	PlaneByPlane  scene.Binder // spans, to a merger of one sample for each plane
	UnlistedPut   scene.Binder
	UnlistedSpans scene.Binder
	UnlistedDraws scene.Binder // with a Reset every 64 fragments
)

// The layouts that are timed.
var (
	NDS   = must(spec.ParseLayout("NDS", "r5g5b5x1"))
	Panel = must(spec.ParseLayout("Panel", "b5g6r5.be"))
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// presets names each state as its preset is named, after a prefix.
func presets(prefix string, names ...string) (states []gen.State) {
	for _, name := range names {
		states = append(states, gen.State{Name: prefix + name, Desc: must(spec.ParseState(name))})
	}
	return states
}

// generate returns the code that the worker's files call.
func generate(isas []gen.ISA) (files []gen.File, err error) {
	type formats = []spec.Format
	bytes, floats := formats{spec.RGBA8}, formats{spec.RGBA32F}
	for _, line := range []gen.Config{
		{States: presets("Loop", "SourceOver", "StraightOver", "Plus", "Modulate"), Formats: formats{spec.RGBA8, spec.B5G6R5}, Sources: bytes},
		{States: presets("Layout", "SourceOver"), Formats: formats{spec.BGR5A1, NDS, Panel}, Sources: bytes},
		{States: presets("Plane", "Copy"), Formats: formats{spec.R8}, Variants: []gen.Variant{gen.Masked}},
		{States: presets("Shape", "SourceOver"), Variants: []gen.Variant{gen.Fill, gen.FillMasked}, Shapes: []gen.Shape{gen.ShapeRect}},
		{States: presets("Shader", "StraightOver"), Formats: formats{spec.RGBA8, spec.RGBA16F}, Sources: floats, Writer: "Fragments"},
		{
			Merger: "Listed", States: presets("Draw", "StraightOver", "Plus", "Revealage"),
			Formats: formats{spec.RGBA8, spec.RGB10A2, spec.RG11B10F, spec.RGBA32F, spec.B5G6R5, spec.RGBA8SRGB, spec.RGBA16F, spec.R8},
		},
		{Merger: "Unlisted", Formats: formats{spec.RGBA8, spec.RGBA16F}},
	} {
		line.Package, line.ISAs = "generated", isas
		more, lineErr := gen.Generate(line)
		files, err = append(files, more...), errors.Join(err, lineErr)
	}
	return files, err
}
