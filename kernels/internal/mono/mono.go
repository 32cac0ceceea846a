// Package mono is integer arithmetic without vector units. It has a Go loop for
// each colour equation and for each alpha equation.
package mono

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/spec"
)

// Control is the control block of [Blend].
type Control struct {
	Color, Alpha spec.Equation // canonical, or zero if that half is not written
	Factor       [4]byte
}

// Blend is the kernel for pixels of four bytes with alpha last. It takes no
// coverage. Colour goes first, because it reads the old alpha.
var Blend support.Kernel = blend

func blend(operands *support.Operand, width, height int) {
	o := pipeline.All(operands)
	c := (*Control)(o[abi.Control].At)
	for y := range height {
		row := func(role abi.Role) *[4]byte { return (*[4]byte)(unsafe.Add(o[role].At, y*o[role].Stride)) }
		dst, src, src1 := row(abi.Target), row(abi.Source), row(abi.Second)
		color(c.Color, dst, src, src1, &c.Factor, width)
		alpha(c.Alpha, dst, src, src1, &c.Factor, width)
	}
}
