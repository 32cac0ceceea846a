package pipeline

import (
	"image"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// WidestPixel is the most bytes in a pixel.
const WidestPixel = 16

// Job is a rectangle of at least one pixel, its operands, and the stages to run on them.
// It checks nothing, and running changes its operands.
//
// The addresses in it are hidden from escape analysis, so that callers' buffers can stay
// on the stack. It must therefore not outlive the call that made it.
type Job struct {
	Width, Height int
	Operands      Operands
	Bits          [abi.Operands]uint8 // in a pixel of each operand that is rows, and else 0

	// Color and Opacity are the source and the coverage, if those have no address. They
	// are copies, since the originals may lie in the target.
	_       [0]uint32 // kernels may load words
	Color   [WidestPixel]byte
	Opacity byte

	Dst  *Surface // the target, if it was placed
	near uint8    // has the bit of each role that was placed in its memory

	stages [12]*Stage
	count  int // of stages
	copies int // how many of them, from the first, copy an input that overlaps the target
	size   int // bytes of scratch that they need for each pixel
}

// Set gives a role to rows that start at pix, and have pixels of this size in bytes.
func (j *Job) Set(role abi.Role, pix []byte, stride, size int) {
	j.Operands[role], j.Bits[role] = support.Operand{At: support.Address(pix), Stride: stride}, uint8(8*size)
}

// Add appends a stage.
func (j *Job) Add(s *Stage) {
	j.stages[j.count] = support.Hide(s)
	j.count++
	j.size += int(s.Size)
}

// Stages returns what has been added.
func (j *Job) Stages() []*Stage { return j.stages[:j.count] }

func (j *Job) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Point{X: j.Width, Y: j.Height}}
}

// at returns an operand from the pixel p on.
func (j *Job) at(role abi.Role, p image.Point) support.Operand {
	o := j.Operands[role]
	o.At = unsafe.Add(o.At, p.Y*o.Stride+j.bytes(role, p.X))
	return o
}

// move sets those of o that are rows to start at p.
func (j *Job) move(o *Operands, p image.Point) {
	for role, bits := range &j.Bits {
		if bits != 0 {
			o[role] = j.at(abi.Role(role), p)
		}
	}
}

// bytes returns the memory that so many pixels of an operand take.
func (j *Job) bytes(role abi.Role, pixels int) int {
	return int(int64(pixels) * int64(j.Bits[role]) >> 3)
}

// Run runs the stages. A source, second source or coverage from [Job.Place] may overlap the
// target in any way, and the result is that of reading copies of them.
func (j *Job) Run() {
	if j.Operands[abi.Target].Stride < 0 { // so that addresses rise with y
		j.move(&j.Operands, image.Point{Y: j.Height - 1})
		for role := range j.Operands {
			j.Operands[role].Stride *= -1
		}
	}
	j.join()
	if j.near != 0 {
		j.runOverlapping()
	} else {
		j.RunApart()
	}
}

// join makes one long row of rows that are contiguous in every operand.
func (j *Job) join() {
	for role, bits := range &j.Bits {
		if 8*int64(j.Operands[role].Stride) != int64(j.Width)*int64(bits) {
			return
		}
	}
	j.Width, j.Height = j.Width*j.Height, 1
}

// RunApart is [Job.Run] where each input is the target itself or lies apart from it.
func (j *Job) RunApart() {
	o, opacity := &j.Operands, unsafe.Pointer(support.Hide(&j.Opacity))
	if o[abi.Opacity].At = opacity; o[abi.Coverage].At == nil {
		o[abi.Coverage].At = opacity
	}
	if o[abi.Source].At == nil {
		o[abi.Source].At = support.Address(j.Color[:])
	}
	if pixels := j.Width * j.Height; j.count == 1 && pixels <= support.Chunk {
		j.stages[0].Call(o, j.Width, j.Height)
	} else {
		j.runInTiles(pixels)
	}
}
