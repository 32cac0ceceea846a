package draft

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// Field is a scalar member of a blend desc.
type Field uint8

// The fields of a target in the order of d3d12.h, then those of the whole desc.
const (
	BlendEnable Field = iota
	LogicOpEnable
	SrcBlend
	DestBlend
	BlendOp
	SrcBlendAlpha
	DestBlendAlpha
	BlendOpAlpha
	LogicOp
	RenderTargetWriteMask
	AlphaToCoverageEnable
	IndependentBlendEnable
	fieldCount
)

// Kind is the type of a field or of a named value.
type Kind uint8

// The kinds. A Number suits any field.
const (
	Number Kind = iota
	Bool
	Factor
	Op
	Logic
	Mask
)

func (k Kind) String() string {
	return [...]string{"number", "boolean", "factor", "blend op", "logic op", "write mask"}[k]
}

// FieldNames holds what Direct3D calls each field.
var FieldNames = []string{
	"BlendEnable", "LogicOpEnable", "SrcBlend", "DestBlend", "BlendOp", "SrcBlendAlpha", "DestBlendAlpha",
	"BlendOpAlpha", "LogicOp", "RenderTargetWriteMask", "AlphaToCoverageEnable", "IndependentBlendEnable",
}

func (f Field) String() string { return FieldNames[f] }

// Kind returns the field's type.
func (f Field) Kind() Kind {
	return [...]Kind{Bool, Bool, Factor, Factor, Op, Factor, Factor, Op, Logic, Mask, Bool, Bool}[f]
}

// PerTarget reports whether each slot has a value of its own for f.
func (f Field) PerTarget() bool { return f < AlphaToCoverageEnable }

// VulkanNames holds what VkPipelineColorBlendAttachmentState calls each field, or "".
var VulkanNames = []string{
	"blendEnable", "", "srcColorBlendFactor", "dstColorBlendFactor", "colorBlendOp",
	"srcAlphaBlendFactor", "dstAlphaBlendFactor", "alphaBlendOp", "", "colorWriteMask",
}

// FieldNamed returns the field with exactly this name in Direct3D or Vulkan.
func FieldNamed(name string) (Field, bool) {
	if len(name) < len("BlendOp") {
		return 0, false
	}
	i := max(slices.Index(FieldNames, name), slices.Index(VulkanNames, name))
	return Field(i), i >= 0
}

// IsField reports whether [FieldNamed] knows name.
func IsField(name string) bool {
	_, ok := FieldNamed(name)
	return ok
}

// FieldFolded returns the field with this Direct3D name, in any letter case.
func FieldFolded(name string) (Field, bool) {
	i := slices.IndexFunc(FieldNames, func(s string) bool { return strings.EqualFold(s, name) })
	return Field(i), i >= 0
}

// FailUnknownField reports a name that is none of known.
func FailUnknownField(line int, name string, known []string) {
	Fail(line, "unknown field %s: %s", Quote(name), suggest.Advice(name, known, known))
}

// Fit returns n as f stores it, and fails if f's type cannot hold it.
func (f Field) Fit(line int, n int64) uint32 {
	switch {
	case f.Kind() == Bool && n != 0:
		return 1
	case f.Kind() == Mask && (n < 0 || n > math.MaxUint8):
		Fail(line, "%v is %d: masks are 0 to 15", f, n)
	case n < 0 || n > math.MaxUint32:
		Fail(line, "%v is %d, which is no %v: write its name", f, n, f.Kind())
	}
	return uint32(n)
}

// Parse reads a value of f by name, with or without its prefix, in any letter case.
func (f Field) Parse(name string) (uint32, error) {
	name = Clip(name)
	switch f.Kind() {
	case Bool:
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "true", "1":
			return 1, nil
		case "false", "0":
			return 0, nil
		}
		return 0, fmt.Errorf("unknown value %q: write true or false", name)
	case Factor:
		// A Direct3D _COLOR name in an alpha slot is left for validation,
		// which allows it while blending is off.
		if b, err := spec.ParseAlphaBlend(name); err == nil && f >= SrcBlendAlpha {
			return uint32(b), nil
		}
		b, err := spec.ParseBlend(name)
		return uint32(b), err
	case Op:
		op, err := spec.ParseBlendOp(name)
		return uint32(op), err
	case Logic:
		op, err := spec.ParseLogicOp(name)
		return uint32(op), err
	}
	return parseMaskName(name)
}

// MaskNames holds the names of the write-mask constants, without their prefix.
var MaskNames = map[string]spec.ColorWriteEnable{
	"RED": spec.ColorWriteEnableRed, "GREEN": spec.ColorWriteEnableGreen, "BLUE": spec.ColorWriteEnableBlue,
	"ALPHA": spec.ColorWriteEnableAlpha, "ALL": spec.ColorWriteEnableAll,
}

func parseMaskName(name string) (uint32, error) {
	bare := strings.ToUpper(strings.TrimSpace(name))
	for _, prefix := range [...]string{"D3D10_", "D3D11_", "D3D12_", "COLOR_WRITE_ENABLE_", "GPUCOLORWRITE."} {
		bare = strings.TrimPrefix(bare, prefix)
	}
	if mask, ok := MaskNames[bare]; ok {
		return uint32(mask), nil
	}
	mask, err := strconv.ParseUint(bare, 0, 8)
	if err != nil {
		return 0, fmt.Errorf("unknown write mask %q: write 0 to 15, or RED, GREEN, BLUE, ALPHA or ALL joined by |", name)
	}
	return uint32(mask), nil
}
