package main

import (
	"errors"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/ir"
)

// video adds the kernels of package kernels/video.
func video(pkg *emit.Package) (err error) {
	g := pkg.Group("yuv" + stemSuffix)
	add := func(name, doc string, p *ir.Program) {
		_, failed := g.Function(name, []string{doc}, p, emit.Everywhere)
		err = errors.Join(err, failed)
	}
	add("over", "dst = src + dst*(1 - other)", lower.VideoOver(false))
	add("overFaded", "dst = src*opacity + dst*(1 - other*opacity)", lower.VideoOver(true))
	add("values", "dst = src . weights, up to src.a", lower.VideoSamples(1, true))
	add("valuePairs", "dst[i] = src . weights[i], up to src.a", lower.VideoSamples(2, true))
	add("alphas", "dst = src.a", lower.VideoSamples(1, false))
	add("alphaPairs", "dst[i] = src.a", lower.VideoSamples(2, false))
	add("mean", "dst = (src[0] + src[1] + other[0] + other[1]) / 4", lower.VideoMean())
	return err
}
