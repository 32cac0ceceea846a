// Package pipeline is the one way from a call to its kernels.
//
// An entry point puts its operands and a list of stages in a [Job]. Running the job
// orders pixels that overlap, cuts the rectangle into tiles, provides scratch memory,
// and bounds the time spent in assembly. A small call with one stage needs none of
// that, and goes straight to the kernel from [Plan.Run] or [Call.Direct].
//
// The package knows no kernel by name, so a program links only those of its plans.
package pipeline

import (
	"math"
	"sync"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/merge"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// Operands is the arguments of a kernel, by role.
type Operands [abi.Operands]support.Operand

// Kind says what a stage does with the operands of a tile.
type Kind uint8

// The kinds.
const (
	// Blend hands them to its kernel as they are.
	Blend Kind = iota

	// Fetch converts the operand of one role into scratch memory, where later stages
	// find it. Without a kernel it copies. Of a uniform operand it makes a row.
	Fetch

	// Store writes the scratch of the latest Fetch of the target back to where that read.
	Store
)

// Stage is a kernel and its part in a job. Equal stages compare equal: that is why the
// kernel is a pointer to a variable, and the control block a string.
type Stage struct {
	Kernel  *support.Kernel
	Control string // see [Block]
	Member  int16  // if Kernel runs a family of kernels, which one
	Kind    Kind

	// A Fetch has the role that it reads, and the bytes in a pixel that it writes.
	Role abi.Role
	Size uint8

	covered bool // the kernel takes coverage, which the job lacks
}

// Block returns the memory of a control block, which must not change afterwards.
func Block[T any](contents *T) string {
	return unsafe.String((*byte)(unsafe.Pointer(contents)), unsafe.Sizeof(*contents))
}

// Member returns the Member of the stage that a kernel was called for.
func Member(operands *support.Operand) int { return int(*(*int16)(All(operands)[abi.Member].At)) }

// All returns the array that a kernel's operands start.
func All(operands *support.Operand) *Operands { return (*Operands)(unsafe.Pointer(operands)) }

// bind sets the operands that s itself provides.
func (s *Stage) bind(o []support.Operand) {
	o[abi.Control].At, o[abi.Member].At = unsafe.Pointer(unsafe.StringData(s.Control)), unsafe.Pointer(&s.Member)
	if s.covered {
		o[abi.Coverage] = support.Operand{At: unsafe.Pointer(&fullCoverage)}
	}
}

// Call runs the kernel on at most [support.Chunk] pixels.
func (s *Stage) Call(o *Operands, width, height int) {
	support.Hide(s).bind(o[:])
	(*s.Kernel)(support.Hide(&o[0]), width, height)
}

// Export sets p to s, which has a kernel and must not change afterwards.
func (s *Stage) Export(p *merge.Plan) {
	p.Kernel, p.Member, p.Coverage = *s.Kernel, unsafe.Pointer(&s.Member), unsafe.Pointer(&fullCoverage)
	copy(support.BytesAt(unsafe.Pointer(&p.Control), int(unsafe.Sizeof(p.Control))), s.Control)
}

// Fetching returns s as a Fetch of a role, into pixels of this size.
func (s Stage) Fetching(role abi.Role, size int) Stage {
	s.Kind, s.Role, s.Size = Fetch, role, uint8(size)
	return s
}

// Idle is the kernel that changes nothing.
func Idle(*support.Operand, int, int) {}

// Family is a kernel that runs one of many, and two of those: one without coverage, and one
// with a row of it. Members count from 1. For 0 there is none, and for −1 there is nothing to do.
type Family struct {
	Kernel        *support.Kernel
	Plain, Masked int16
}

// Stage returns the stage for the member without coverage, which lacks a kernel if that is 0.
func (f Family) Stage(control string) Stage {
	if f.Plain == 0 {
		f.Kernel = nil
	}
	return Stage{Kernel: f.Kernel, Member: f.Plain, Control: control}
}

// Pair is a stage without coverage, and one with a row of it.
type Pair [2]Stage

var (
	fullCoverage [support.Chunk]byte
	fillOnce     sync.Once
)

// With returns the stages for both members. If there is only the second, it stands in for the
// first, and gets a row of 255s.
func (f Family) With(control string) Pair {
	p := Pair{f.Stage(control), {Kernel: f.Kernel, Member: f.Masked, Control: control}}
	if f.Plain == 0 {
		fillOnce.Do(func() { support.Repeat(fullCoverage[:], []byte{math.MaxUint8}) })
		p[0] = p[1]
		p[0].covered = true
	}
	return p
}
