// Package yuv holds the generated kernels behind package kernels/video. Each takes its planes
// in the order of the roles.
package yuv

import "github.com/blendgen/blendgen/internal/copied/support"

// The kernels.
var (
	Over      support.Kernel = over // blends a plane of values, with a plane of their alphas, onto samples
	OverFaded support.Kernel = overFaded
	Mean      support.Kernel = mean // makes one RGBA64 pixel of two from each of two rows

	// These make those planes from RGBA64 pixels, with one byte for each or with two.
	Values = [2]support.Kernel{values, valuePairs} // its control block has four weights for each byte
	Alphas = [2]support.Kernel{alphas, alphaPairs}
)
