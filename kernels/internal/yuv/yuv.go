// Package yuv holds the generated kernels behind package kernels/video. Each takes its planes
// in the order of the roles.
package yuv

import "github.com/blendgen/blendgen/internal/copied/support"

var (
	// Over and OverFaded blend a plane of values, with a plane of their alphas, onto samples.
	Over, OverFaded support.Kernel = over, overFaded

	// Values and Alphas make those planes from RGBA64 pixels, with one byte for each or with two.
	// The control block of Values has four weights for each byte.
	Values, Alphas = [2]support.Kernel{values, valuePairs}, [2]support.Kernel{alphas, alphaPairs}

	// Mean makes one RGBA64 pixel of two from each of two rows.
	Mean support.Kernel = mean
)
