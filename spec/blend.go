package spec

import (
	"cmp"
	"fmt"
	"slices"
)

// Blend is a blend factor: a D3D12_BLEND value.
type Blend uint32

// The 19 factors. 0, 12 and 13 are not factors.
const (
	BlendZero           Blend = 1
	BlendOne            Blend = 2
	BlendSrcColor       Blend = 3
	BlendInvSrcColor    Blend = 4
	BlendSrcAlpha       Blend = 5
	BlendInvSrcAlpha    Blend = 6
	BlendDestAlpha      Blend = 7
	BlendInvDestAlpha   Blend = 8
	BlendDestColor      Blend = 9
	BlendInvDestColor   Blend = 10
	BlendSrcAlphaSat    Blend = 11
	BlendBlendFactor    Blend = 14
	BlendInvBlendFactor Blend = 15
	BlendSrc1Color      Blend = 16
	BlendInvSrc1Color   Blend = 17
	BlendSrc1Alpha      Blend = 18
	BlendInvSrc1Alpha   Blend = 19
	BlendAlphaFactor    Blend = 20
	BlendInvAlphaFactor Blend = 21
)

// Operand says where a factor takes its value from.
type Operand uint8

// The operands of factors.
const (
	OperandZero     Operand = iota // the number 0
	OperandSrc                     // the source
	OperandDest                    // the target
	OperandSrc1                    // the second source
	OperandFactor                  // the blend factor K
	OperandSaturate                // min(S.a, 1 − D.a, 1) for colour, 1 for alpha
)

// BlendInfo is a row of the factor table. A factor is an operand, a choice of
// channel and an optional complement.
type BlendInfo struct {
	Name      string // without the D3D12_BLEND_ prefix
	Operand   Operand
	Alpha     bool // reads the operand's alpha, not the channel being blended
	Inverted  bool // is 1 − x
	D3D12Only bool // D3D11 lacks it; D3D12 needs AlphaBlendFactorSupported

	// The factor's name in other APIs, or "" where there is none.
	OpenGL, Vulkan, WebGPU string

	twin Blend // of a _COLOR factor, the _ALPHA one
}

var blendTable = [...]BlendInfo{
	BlendZero: {Name: "ZERO", Operand: OperandZero,
		OpenGL: "GL_ZERO", Vulkan: "VK_BLEND_FACTOR_ZERO", WebGPU: "zero"},
	BlendOne: {Name: "ONE", Operand: OperandZero, Inverted: true,
		OpenGL: "GL_ONE", Vulkan: "VK_BLEND_FACTOR_ONE", WebGPU: "one"},
	BlendSrcColor: {Name: "SRC_COLOR", Operand: OperandSrc, twin: BlendSrcAlpha,
		OpenGL: "GL_SRC_COLOR", Vulkan: "VK_BLEND_FACTOR_SRC_COLOR", WebGPU: "src"},
	BlendInvSrcColor: {Name: "INV_SRC_COLOR", Operand: OperandSrc, Inverted: true, twin: BlendInvSrcAlpha,
		OpenGL: "GL_ONE_MINUS_SRC_COLOR", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR", WebGPU: "one-minus-src"},
	BlendSrcAlpha: {Name: "SRC_ALPHA", Operand: OperandSrc, Alpha: true,
		OpenGL: "GL_SRC_ALPHA", Vulkan: "VK_BLEND_FACTOR_SRC_ALPHA", WebGPU: "src-alpha"},
	BlendInvSrcAlpha: {Name: "INV_SRC_ALPHA", Operand: OperandSrc, Alpha: true, Inverted: true,
		OpenGL: "GL_ONE_MINUS_SRC_ALPHA", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA", WebGPU: "one-minus-src-alpha"},
	BlendDestAlpha: {Name: "DEST_ALPHA", Operand: OperandDest, Alpha: true,
		OpenGL: "GL_DST_ALPHA", Vulkan: "VK_BLEND_FACTOR_DST_ALPHA", WebGPU: "dst-alpha"},
	BlendInvDestAlpha: {Name: "INV_DEST_ALPHA", Operand: OperandDest, Alpha: true, Inverted: true,
		OpenGL: "GL_ONE_MINUS_DST_ALPHA", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA", WebGPU: "one-minus-dst-alpha"},
	BlendDestColor: {Name: "DEST_COLOR", Operand: OperandDest, twin: BlendDestAlpha,
		OpenGL: "GL_DST_COLOR", Vulkan: "VK_BLEND_FACTOR_DST_COLOR", WebGPU: "dst"},
	BlendInvDestColor: {Name: "INV_DEST_COLOR", Operand: OperandDest, Inverted: true, twin: BlendInvDestAlpha,
		OpenGL: "GL_ONE_MINUS_DST_COLOR", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR", WebGPU: "one-minus-dst"},
	BlendSrcAlphaSat: {Name: "SRC_ALPHA_SAT", Operand: OperandSaturate,
		OpenGL: "GL_SRC_ALPHA_SATURATE", Vulkan: "VK_BLEND_FACTOR_SRC_ALPHA_SATURATE", WebGPU: "src-alpha-saturated"},
	BlendBlendFactor: {Name: "BLEND_FACTOR", Operand: OperandFactor,
		OpenGL: "GL_CONSTANT_COLOR", Vulkan: "VK_BLEND_FACTOR_CONSTANT_COLOR", WebGPU: "constant"},
	BlendInvBlendFactor: {Name: "INV_BLEND_FACTOR", Operand: OperandFactor, Inverted: true,
		OpenGL: "GL_ONE_MINUS_CONSTANT_COLOR", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR", WebGPU: "one-minus-constant"},
	BlendSrc1Color: {Name: "SRC1_COLOR", Operand: OperandSrc1, twin: BlendSrc1Alpha,
		OpenGL: "GL_SRC1_COLOR", Vulkan: "VK_BLEND_FACTOR_SRC1_COLOR", WebGPU: "src1"},
	BlendInvSrc1Color: {Name: "INV_SRC1_COLOR", Operand: OperandSrc1, Inverted: true, twin: BlendInvSrc1Alpha,
		OpenGL: "GL_ONE_MINUS_SRC1_COLOR", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR", WebGPU: "one-minus-src1"},
	BlendSrc1Alpha: {Name: "SRC1_ALPHA", Operand: OperandSrc1, Alpha: true,
		OpenGL: "GL_SRC1_ALPHA", Vulkan: "VK_BLEND_FACTOR_SRC1_ALPHA", WebGPU: "src1-alpha"},
	BlendInvSrc1Alpha: {Name: "INV_SRC1_ALPHA", Operand: OperandSrc1, Alpha: true, Inverted: true,
		OpenGL: "GL_ONE_MINUS_SRC1_ALPHA", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA", WebGPU: "one-minus-src1-alpha"},
	BlendAlphaFactor: {Name: "ALPHA_FACTOR", Operand: OperandFactor, Alpha: true, D3D12Only: true,
		OpenGL: "GL_CONSTANT_ALPHA", Vulkan: "VK_BLEND_FACTOR_CONSTANT_ALPHA"},
	BlendInvAlphaFactor: {Name: "INV_ALPHA_FACTOR", Operand: OperandFactor, Alpha: true, Inverted: true, D3D12Only: true,
		OpenGL: "GL_ONE_MINUS_CONSTANT_ALPHA", Vulkan: "VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA"},
}

// Blends returns the factors in order of value.
func Blends() []Blend { return valid[Blend](len(blendTable)) }

// AlphaBlends returns the factors that an alpha slot accepts, in order of value.
func AlphaBlends() []Blend {
	return slices.DeleteFunc(Blends(), func(b Blend) bool { return b.AlphaTwin() != b })
}

// Valid reports whether b is a factor.
func (b Blend) Valid() bool { return b < Blend(len(blendTable)) && blendTable[b].Name != "" }

// Info returns b's row of the table, or a zero row if b is not valid.
func (b Blend) Info() BlendInfo { return *b.row() }

// row is Info without the copy.
func (b Blend) row() *BlendInfo {
	if b >= Blend(len(blendTable)) {
		b = 0
	}
	return &blendTable[b]
}

// AlphaTwin returns the _ALPHA twin of a _COLOR factor, and any other as it is.
func (b Blend) AlphaTwin() Blend { return cmp.Or(b.row().twin, b) }

// String returns the Direct3D name without its prefix, such as "SRC_ALPHA".
func (b Blend) String() string {
	if !b.Valid() {
		return fmt.Sprintf("Blend(%d)", uint32(b))
	}
	return blendTable[b].Name
}

// enum is a value that indexes one of the tables.
type enum interface {
	~uint32
	Valid() bool
	String() string
}

// valid lists the values below limit that have a row in their table.
func valid[T enum](limit int) []T {
	var list []T
	for v := range T(limit) {
		if v.Valid() {
			list = append(list, v)
		}
	}
	return list
}
