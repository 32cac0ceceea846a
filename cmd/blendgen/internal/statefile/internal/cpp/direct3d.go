package cpp

import (
	"fmt"
	"maps"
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
	levelField
)

const (
	blendState   = "BlendState"
	renderTarget = "RenderTarget"
)

// descType is one of Direct3D's structs. The zero value is any other type.
type descType struct {
	level   level
	d3d11   bool
	noLogic bool // lacks LogicOpEnable and LogicOp, which came with Direct3D 11.1
}

var descTypes = map[string]descType{
	"D3D11_BLEND_DESC":                       {levelDesc, true, true},
	"CD3D11_BLEND_DESC":                      {levelDesc, true, true},
	"D3D11_RENDER_TARGET_BLEND_DESC":         {levelTarget, true, true},
	"D3D11_BLEND_DESC1":                      {levelDesc, true, false},
	"CD3D11_BLEND_DESC1":                     {levelDesc, true, false},
	"D3D11_RENDER_TARGET_BLEND_DESC1":        {levelTarget, true, false},
	"D3D12_BLEND_DESC":                       {level: levelDesc},
	"CD3DX12_BLEND_DESC":                     {level: levelDesc},
	"D3D12_RENDER_TARGET_BLEND_DESC":         {level: levelTarget},
	"D3D12_GRAPHICS_PIPELINE_STATE_DESC":     {level: levelPipeline},
	"D3DX12_MESH_SHADER_PIPELINE_STATE_DESC": {level: levelPipeline},
}

var allTargetFields = []draft.Field{
	draft.BlendEnable, draft.LogicOpEnable, draft.SrcBlend, draft.DestBlend, draft.BlendOp,
	draft.SrcBlendAlpha, draft.DestBlendAlpha, draft.BlendOpAlpha, draft.LogicOp, draft.RenderTargetWriteMask,
}

var d3d11TargetFields = slices.DeleteFunc(slices.Clone(allTargetFields), func(f draft.Field) bool {
	return f == draft.LogicOpEnable || f == draft.LogicOp
})

var descFields = []draft.Field{draft.AlphaToCoverageEnable, draft.IndependentBlendEnable}

// targetFields returns the members of t's render-target struct, in order.
func (t descType) targetFields() []draft.Field {
	if t.noLogic {
		return d3d11TargetFields
	}
	return allTargetFields
}

// isDefault reports whether s is the tag that selects a helper's default constructor.
func isDefault(s span) bool {
	if s.Len() == 1 {
		return oneOf(s.At(0), "D3D11_DEFAULT", "D3D12_DEFAULT")
	}
	return s.Len() == 3 && oneOf(s.At(0), "CD3D11_DEFAULT", "CD3DX12_DEFAULT")
}

// constants holds what the Windows and Direct3D headers define.
var constants = sync.OnceValue(func() map[string]ctoken.Value {
	table := map[string]ctoken.Value{"TRUE": {N: 1}, "true": {N: 1}, "FALSE": {}, "false": {}}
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
	}
	for _, op := range spec.LogicOps() {
		add("LOGIC_OP_"+op.String(), uint32(op), draft.Logic)
	}
	for name, mask := range draft.MaskNames {
		add("COLOR_WRITE_ENABLE_"+name, uint32(mask), draft.Mask)
	}
	add("SIMULTANEOUS_RENDER_TARGET_COUNT", spec.MaxRenderTargets, draft.Number)
	return table
})

func isDirect3DName(text string) bool {
	return strings.HasPrefix(text, "D3D11_") || strings.HasPrefix(text, "D3D12_")
}

func namesDirect3D(s span) bool {
	for i := range s.Len() {
		if isDirect3DName(s.At(i)) {
			return true
		}
	}
	return false
}

// misspelt is the error for a name that looks like Direct3D's and is not.
type misspelt string

func (m misspelt) Error() string {
	nearest := suggest.Nearest(string(m), slices.Sorted(maps.Keys(constants())))
	return fmt.Sprintf("unknown value %s (did you mean %s?)", draft.Quote(string(m)), nearest)
}
