package released

import (
	"image"

	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
)

// A new field passes apidiff, yet breaks unkeyed literals and conversions. These
// conversions stop the tests from compiling if one of the structs gains any.
var (
	_ = kernels.Inputs(struct {
		Src, Src1 []byte
		Solid     bool
		Coverage  kernels.Coverage
	}{})
	_ = kernels.RectInputs(struct {
		Src, Src1 kernels.Surface
		Solid     []byte
		Coverage  kernels.RectCoverage
	}{})
	_ = spec.Composite(struct {
		Mode                           spec.Mode
		StraightSource, StraightTarget bool
		Keep                           spec.ColorWriteEnable
	}{})
	_ = kernels.Surface(image.RGBA{})
)
