package planner

import "unsafe"

// Way is a kind of table-driven kernel. Each takes shader output.
type Way uint8

// The ways. Each of the last three can do the work of those before it, more slowly.
const (
	NoWork    Way = iota // the state writes no bit
	ByLogic              // a logic op, or a copy of integers, under a LogicBlock
	ByStoring            // blending is off, under a MaskBlock
	BySideSum            // BySum onto all of four floats, without SRC_ALPHA_SAT, which lets them stay side by side
	BySum                // a FloatBlock without MIN, MAX or the second source
	ByAnyOp              // any FloatBlock
	Ways                 // how many there are
)

// Block has room for any control block: the words that tell a table-driven kernel which
// state to apply. In those, a mask is all ones or all zeros, a sign is a float32's sign
// bit or zero, and floats are stored as their bits.
type Block [unsafe.Sizeof(FloatBlock{}) / 4]uint32

// MaskBlock controls a kernel that only needs the write mask.
type MaskBlock struct {
	Keep [4]uint32 // see Encoding.Keep
}

// LogicBlock controls a bitwise kernel.
type LogicBlock struct {
	// Truth has, for each 32 bits of a pixel, the results for source bit s and
	// target bit d in row 2s+d.
	Truth [4][4]uint32
}

// Set makes l apply a logic op to all bits but these.
func (l *LogicBlock) Set(op uint8, keep [4]uint32) {
	for word := range l.Truth {
		for row := range l.Truth[word] {
			l.Truth[word][row] = MaskIf(truthTable[op]>>row&1 != 0)&^keep[word] | MaskIf(row&1 != 0)&keep[word]
		}
	}
}

// SamplesBlock controls the kernels on rows of sample masks.
type SamplesBlock struct {
	Count uint32 // samples in a pixel
	Bits  uint32 // of the samples that are to be written
}

// MaskIf returns all ones or all zeros.
func MaskIf(set bool) uint32 {
	if set {
		return ^uint32(0)
	}
	return 0
}

// Choose returns the quickest way to apply a valid state, with the blend factor k, and
// sets b for it.
func Choose(b *Block, s *MergerState, e *Encoding, k *[4]float32) Way {
	switch keep := e.Keep(s.RenderTargetWriteMask); {
	case keep == e.Keep(0):
		return NoWork
	case s.LogicOpEnable:
		(*LogicBlock)(unsafe.Pointer(b)).Set(s.LogicOp, keep)
		return ByLogic
	case e.Numbers >= Unsigned:
		(*LogicBlock)(unsafe.Pointer(b)).Set(CopyOp, keep)
		return ByLogic
	case !s.BlendEnable:
		(*MaskBlock)(unsafe.Pointer(b)).Keep = keep
		return ByStoring
	default:
		return (*FloatBlock)(unsafe.Pointer(b)).set(s, e, k, keep)
	}
}
