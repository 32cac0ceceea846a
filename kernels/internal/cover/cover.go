// Package cover turns a mask of bits, or a mask and an opacity, into the bytes of
// coverage that kernels take.
package cover

import (
	"encoding/binary"
	"math"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

// Form is all that describes a coverage, but for its mask. The zero Form is full coverage.
type Form struct {
	Step    abi.Step
	Bits    bool // the mask is one row of uint64s, the first pixel lowest
	Scaled  bool // it is to be multiplied by Opacity
	Opacity byte // what scales the mask, or the coverage itself if there is no mask
}

// Times returns f at an opacity. Opacities are multiplied with each other before the mask is.
func (f Form) Times(o byte) Form {
	switch {
	case o == math.MaxUint8:
	case f.Step == abi.Absent:
		f.Step, f.Opacity = abi.Uniform, o
	case f.Step == abi.Rows && !f.Scaled:
		f.Scaled, f.Opacity = true, o
	default:
		f.Opacity = byte((uint(f.Opacity)*uint(o) + 127) / 255)
	}
	return f
}

// Plain reports whether kernels take the coverage as it is.
func (f Form) Plain() bool { return !f.Bits && !f.Scaled }

// None reports whether f covers no pixel at all.
func (f Form) None() bool { return f.Step == abi.Uniform && f.Opacity == 0 }

// Fetch adds to a job the stages that make its coverage plain.
func (f Form) Fetch(j *pipeline.Job) {
	if j.Opacity = f.Opacity; f.Bits {
		j.Bits[abi.Coverage] = 1
		j.Add(&fetchBits)
	}
	if f.Scaled {
		j.Add(&fetchScaled)
	}
}

// Scale stores its source times the opacity.
var Scale support.Kernel = scale

var (
	spread      support.Kernel = spreadWords
	fetchBits                  = pipeline.Stage{Kernel: &spread, Kind: pipeline.Fetch, Role: abi.Coverage, Size: 1}
	fetchScaled                = pipeline.Stage{Kernel: &Scale, Kind: pipeline.Fetch, Role: abi.Coverage, Size: 1}
)

// spreadWords is spreadBits for a row of uint64s. It writes up to a multiple of 8 pixels.
func spreadWords(operands *support.Operand, width, _ int) {
	var bytes [support.Chunk / 8]byte
	if o := pipeline.All(operands); cpu.IsBigEndian {
		for i, word := range unsafe.Slice((*uint64)(o[abi.Source].At), (width+63)/64) {
			binary.LittleEndian.PutUint64(bytes[8*i:], word)
		}
		o[abi.Source].At = support.Address(bytes[:])
	}
	spreadBits(operands, (width+7)/8, 1)
}
