package contender

import (
	"image"
	"runtime"
	"time"

	"github.com/anthonynsimon/bild/blend"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/spec"
)

// BildModes lacks bild's SoftLight, LinearLight and Subtract, which are other
// functions, and those with a quotient, which differ at 0/0.
var BildModes = map[spec.Mode]func(bg, fg image.Image) *image.RGBA{
	spec.ModeSourceOver: blend.Normal, spec.ModeMultiply: blend.Multiply, spec.ModeScreen: blend.Screen, spec.ModeOverlay: blend.Overlay,
	spec.ModeDarken: blend.Darken, spec.ModeLighten: blend.Lighten, spec.ModeDifference: blend.Difference, spec.ModeExclusion: blend.Exclusion,
	spec.ModeLinearDodge: blend.Add, spec.ModeLinearBurn: blend.LinearBurn,
}

// Bild blends the scene's one layer with anthonynsimon/bild, on one thread. Its sums are
// those of a straight source on an opaque target, whatever the type of the images says.
func Bild(s *scene.Scene) (scene.Runner, error) {
	dst, src := image.RGBA(surface(s, s.Dst)), image.RGBA(surface(s, s.LayerPix[0]))
	mode, threads := BildModes[s.Layers[0].Mode], runtime.GOMAXPROCS(1)
	return scene.Runner{Close: func() { runtime.GOMAXPROCS(threads) }, Pass: func() time.Duration {
		start := time.Now()
		result := mode(&dst, &src)
		took := time.Since(start)
		copy(s.Dst, result.Pix)
		return took
	}}, nil
}
