package spec

import "fmt"

// BlendOp combines the source and destination terms: a D3D12_BLEND_OP value.
type BlendOp uint32

// The 5 ops.
const (
	BlendOpAdd         BlendOp = 1
	BlendOpSubtract    BlendOp = 2
	BlendOpRevSubtract BlendOp = 3
	BlendOpMin         BlendOp = 4
	BlendOpMax         BlendOp = 5
)

// Combiner is the arithmetic that an op applies to its two terms.
type Combiner uint8

// The combiners. The first two weight S and D by their factors; the others
// take S and D as they are.
const (
	CombineSum Combiner = iota
	CombineDifference
	CombineMin
	CombineMax
)

// BlendOpInfo is a row of the op table.
type BlendOpInfo struct {
	Name     string // without the D3D12_BLEND_OP_ prefix
	Combiner Combiner
	Reversed bool // the destination term comes first

	// The op's name in other APIs.
	OpenGL, Vulkan, WebGPU string
}

var blendOpTable = [...]BlendOpInfo{
	BlendOpAdd:         {"ADD", CombineSum, false, "GL_FUNC_ADD", "VK_BLEND_OP_ADD", "add"},
	BlendOpSubtract:    {"SUBTRACT", CombineDifference, false, "GL_FUNC_SUBTRACT", "VK_BLEND_OP_SUBTRACT", "subtract"},
	BlendOpRevSubtract: {"REV_SUBTRACT", CombineDifference, true, "GL_FUNC_REVERSE_SUBTRACT", "VK_BLEND_OP_REVERSE_SUBTRACT", "reverse-subtract"},
	BlendOpMin:         {"MIN", CombineMin, false, "GL_MIN", "VK_BLEND_OP_MIN", "min"},
	BlendOpMax:         {"MAX", CombineMax, false, "GL_MAX", "VK_BLEND_OP_MAX", "max"},
}

// BlendOps returns the ops in order of value.
func BlendOps() []BlendOp { return valid[BlendOp](len(blendOpTable)) }

// Valid reports whether op is an op.
func (op BlendOp) Valid() bool { return op < BlendOp(len(blendOpTable)) && blendOpTable[op].Name != "" }

// Info returns op's row of the table, or a zero row if op is not valid.
func (op BlendOp) Info() BlendOpInfo {
	if !op.Valid() {
		return BlendOpInfo{}
	}
	return blendOpTable[op]
}

// UsesFactors reports whether op weights its terms. MIN and MAX do not.
func (op BlendOp) UsesFactors() bool {
	return !op.Valid() || blendOpTable[op].Combiner <= CombineDifference
}

// String returns the Direct3D name without its prefix, such as "ADD".
func (op BlendOp) String() string {
	if !op.Valid() {
		return fmt.Sprintf("BlendOp(%d)", uint32(op))
	}
	return blendOpTable[op].Name
}
