package cpp

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// level is a depth in the nest of structs: pipeline.BlendState.RenderTarget[0].SrcBlend.
type level uint8

const (
	levelPipeline level = iota + 1
	levelDesc
	levelTargets
	levelTarget
	levelColumn // Direct3D 10's array of one field for all targets
	levelField
)

const (
	blendState   = "BlendState"
	renderTarget = "RenderTarget"
)

// api says which members a struct has, and what its numbers mean.
type api uint8

const (
	direct3D12   api = iota
	direct3D11x1     // 11.1, which brought logic ops
	direct3D11
	direct3D10
	vulkan
)

// descType is one of the structs that are read. The zero value is any other type.
type descType struct {
	level level
	api   api
}

var descTypes = map[string]descType{
	"D3D10_BLEND_DESC":                       {levelDesc, direct3D10},
	"D3D11_BLEND_DESC":                       {levelDesc, direct3D11},
	"CD3D11_BLEND_DESC":                      {levelDesc, direct3D11},
	"D3D11_RENDER_TARGET_BLEND_DESC":         {levelTarget, direct3D11},
	"D3D11_BLEND_DESC1":                      {levelDesc, direct3D11x1},
	"CD3D11_BLEND_DESC1":                     {levelDesc, direct3D11x1},
	"D3D11_RENDER_TARGET_BLEND_DESC1":        {levelTarget, direct3D11x1},
	"D3D12_BLEND_DESC":                       {levelDesc, direct3D12},
	"CD3DX12_BLEND_DESC":                     {levelDesc, direct3D12},
	"D3D12_RENDER_TARGET_BLEND_DESC":         {levelTarget, direct3D12},
	"D3D12_GRAPHICS_PIPELINE_STATE_DESC":     {levelPipeline, direct3D12},
	"D3DX12_MESH_SHADER_PIPELINE_STATE_DESC": {levelPipeline, direct3D12},
	"VkPipelineColorBlendAttachmentState":    {levelTarget, vulkan},
}

var (
	allTargetFields = []draft.Field{
		draft.BlendEnable, draft.LogicOpEnable, draft.SrcBlend, draft.DestBlend, draft.BlendOp,
		draft.SrcBlendAlpha, draft.DestBlendAlpha, draft.BlendOpAlpha, draft.LogicOp, draft.RenderTargetWriteMask,
	}
	fieldsWithoutLogic = slices.DeleteFunc(slices.Clone(allTargetFields), func(f draft.Field) bool {
		return f == draft.LogicOpEnable || f == draft.LogicOp
	})
	descFields        = []draft.Field{draft.AlphaToCoverageEnable, draft.IndependentBlendEnable}
	direct3D10Fields  = slices.Concat(descFields[:1], fieldsWithoutLogic)
	direct3D10Columns = []draft.Field{draft.BlendEnable, draft.RenderTargetWriteMask}
)

// members returns the fields of t's struct at a level, in order. Those of Direct3D 11.0
// include the logic op, which code that is shared with 12 sets under an #if.
func (t descType) members(l level) []draft.Field {
	switch {
	case t.api == direct3D10:
		return direct3D10Fields
	case l == levelDesc:
		return descFields
	case t.api == vulkan:
		return fieldsWithoutLogic
	}
	return allTargetFields
}

func (t descType) has(f draft.Field) bool {
	return slices.Contains(t.members(levelTarget), f) || t.level < levelTarget && slices.Contains(t.members(levelDesc), f)
}

func (t descType) fieldName(f draft.Field) string {
	if t.api == vulkan {
		return draft.VulkanNames[f]
	}
	return f.String()
}

// slotOf returns where a target's field is kept: Direct3D 10's targets share their equations.
func (t descType) slotOf(slot int, f draft.Field) int {
	if t.api == direct3D10 && !slices.Contains(direct3D10Columns, f) {
		return 0
	}
	return slot
}

// vulkanFactors holds the factors in the order of VkBlendFactor.
var vulkanFactors = []spec.Blend{
	spec.BlendZero, spec.BlendOne, spec.BlendSrcColor, spec.BlendInvSrcColor, spec.BlendDestColor, spec.BlendInvDestColor,
	spec.BlendSrcAlpha, spec.BlendInvSrcAlpha, spec.BlendDestAlpha, spec.BlendInvDestAlpha,
	spec.BlendBlendFactor, spec.BlendInvBlendFactor, spec.BlendAlphaFactor, spec.BlendInvAlphaFactor, spec.BlendSrcAlphaSat,
	spec.BlendSrc1Color, spec.BlendInvSrc1Color, spec.BlendSrc1Alpha, spec.BlendInvSrc1Alpha,
}

func isVulkanValue(f draft.Field, n int64) bool {
	return (f.Kind() != draft.Factor || n < int64(len(vulkanFactors))) && (f.Kind() != draft.Op || n < int64(spec.BlendOpMax))
}

// direct3DValue translates a field's number.
func (t descType) direct3DValue(f draft.Field, n uint32) uint32 {
	switch {
	case t.api != vulkan:
	case f.Kind() == draft.Op:
		return n + 1
	case f.Kind() != draft.Factor:
	case n >= uint32(len(vulkanFactors)): // copied from a struct of Direct3D's
		return 0
	case f >= draft.SrcBlendAlpha:
		return uint32(vulkanFactors[n].AlphaTwin())
	default:
		return uint32(vulkanFactors[n])
	}
	return n
}

// isDefault reports whether s is the tag that selects a helper's default constructor.
func isDefault(s span) bool {
	if s.Len() == 1 {
		return oneOf(s.At(0), "D3D11_DEFAULT", "D3D12_DEFAULT")
	}
	return s.Len() == 3 && oneOf(s.At(0), "CD3D11_DEFAULT", "CD3DX12_DEFAULT")
}

// constants holds what the Windows, Direct3D and Vulkan headers define.
var constants = sync.OnceValue(func() map[string]ctoken.Value {
	table := map[string]ctoken.Value{"TRUE": {N: 1}, "true": {N: 1}, "FALSE": {}, "false": {}, "VK_TRUE": {N: 1}, "VK_FALSE": {}}
	add := func(name string, n uint32, kind draft.Kind) {
		for _, prefix := range [...]string{"D3D10_", "D3D11_", "D3D12_"} {
			table[prefix+name] = ctoken.Value{N: int64(n), Kind: kind}
		}
	}
	for _, b := range spec.Blends() {
		add("BLEND_"+b.String(), uint32(b), draft.Factor)
	}
	for _, op := range spec.BlendOps() {
		add("BLEND_OP_"+op.String(), uint32(op), draft.Op)
		table[op.Info().Vulkan] = ctoken.Value{N: int64(op) - 1, Kind: draft.Op}
	}
	for _, op := range spec.LogicOps() {
		add("LOGIC_OP_"+op.String(), uint32(op), draft.Logic)
	}
	for name, mask := range draft.MaskNames {
		add("COLOR_WRITE_ENABLE_"+name, uint32(mask), draft.Mask)
	}
	for n, b := range vulkanFactors {
		table[b.Info().Vulkan] = ctoken.Value{N: int64(n), Kind: draft.Factor}
	}
	for c, letter := range "RGBA" {
		table["VK_COLOR_COMPONENT_"+string(letter)+"_BIT"] = ctoken.Value{N: 1 << c, Kind: draft.Mask}
	}
	add("SIMULTANEOUS_RENDER_TARGET_COUNT", spec.MaxRenderTargets, draft.Number)
	return table
})

var direct3DName = regexp.MustCompile(`\bD3D1[12]_`)

// isNamedIn reports whether text has a name of t's API.
func (t descType) isNamedIn(text string) bool {
	if t.api == vulkan {
		return strings.Contains(text, "VK_BLEND_") || strings.Contains(text, "VK_COLOR_COMPONENT_")
	}
	return direct3DName.MatchString(text)
}

var constantNames = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(constants())) })

// unknownValue is the error for a name without a value, which may be a typo for one in the headers.
type unknownValue string

func (u unknownValue) Error() string {
	if text := string(u); direct3DName.MatchString(strings.ToUpper(draft.Clip(text))) || strings.HasPrefix(text, "VK_") {
		if name, ok := suggest.Typo(text, constantNames()); ok {
			return fmt.Sprintf("unknown value %s (did you mean %s?)", draft.Quote(text), name)
		}
	}
	return ctoken.Unknown(u).Error()
}
