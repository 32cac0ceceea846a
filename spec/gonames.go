package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/internal/suggest"
)

// This file has the names that Ebitengine and Go's bindings of WebGPU use. Any
// package may stand before one, since an import can be renamed.

// The types whose names begin those of their constants.
const (
	goFactor = "BlendFactor"
	goOp     = "BlendOperation"
	goFormat = "TextureFormat"
)

// unqualified returns a folded name without its package, if the rest is a constant
// of one of the types. Any other package becomes part of the name, so that
// gl.SRC_ALPHA is GL_SRC_ALPHA.
func unqualified(key string, types ...string) string {
	pkg, name, ok := strings.Cut(key, ".")
	switch {
	case !ok || pkg == "" || name == "":
		return key
	case pkg == "C" || slices.ContainsFunc(types, func(t string) bool { return name != fold(t) && strings.HasPrefix(name, fold(t)) }):
		return name
	}
	return pkg + name
}

// webGPUInGo returns the constants for a WebGPU name in Go and in webgpu.h.
func webGPUInGo(typeName, name string) []string {
	if name == "" {
		return nil
	}
	name = suggest.Camel(strings.ToUpper(strings.ReplaceAll(name, "-", "_")))
	return []string{typeName + name, "WGPU" + typeName + "_" + name}
}

// goSpellings returns a factor's names in the bindings of WebGPU and Vulkan, and in
// Ebitengine, which spells Vulkan's out.
func (b Blend) goSpellings() []string {
	info := b.Info()
	vulkan := goFactor + suggest.Camel(strings.TrimPrefix(info.Vulkan, "VK_BLEND_FACTOR_"))
	ebitengine := strings.NewReplacer("Src", "Source", "Dst", "Destination").Replace(vulkan)
	return append(webGPUInGo(goFactor, info.WebGPU), vulkan, ebitengine)
}

// defaultFactors reads a constant that stands for one factor on the source and another on the target.
func defaultFactors(text string) (src, dest Blend, ok bool) {
	switch unqualified(fold(text), goFactor) {
	case "BLENDFACTORDEFAULT": // Ebitengine
		return BlendOne, BlendInvSrcAlpha, true
	case "BLENDFACTORUNDEFINED": // WebGPU
		return BlendOne, BlendZero, true
	}
	return 0, 0, false
}

// notOneFactor returns what to write for a name that stands for two factors, or nil.
func notOneFactor(text string) error {
	text = strings.TrimSpace(text)
	if src, dest, ok := defaultFactors(text); ok {
		return fmt.Errorf("%q depends on its place: write %v for the source and %v for the target", text, src, dest)
	}
	direct3D9 := map[string]string{"BOTHSRCALPHA": "SRC_ALPHA,INV_SRC_ALPHA", "BOTHINVSRCALPHA": "INV_SRC_ALPHA,SRC_ALPHA"}
	key := strings.TrimPrefix(unqualified(fold(text), "D3DBLEND"), "D3DBLEND")
	if pair, ok := direct3D9[strings.TrimPrefix(key, "D3D9BLEND")]; ok {
		return fmt.Errorf("%q sets both factors, whatever the other one says: write %s", text, pair)
	}
	return nil
}

// presetAlias returns the folded alias that a Go name such as ebiten.BlendLighter or
// wgpu.BlendStateReplace would have in the table of presets.
func presetAlias(key string) string {
	key = strings.TrimSuffix(unqualified(key, "Blend"), "()")
	if name, ok := strings.CutPrefix(key, "BLENDSTATE"); ok {
		return "WGPU." + name + map[string]string{"ALPHA": "BLENDING", "PREMULTIPLIED": "ALPHABLENDING"}[name] // gputypes shortens these two
	}
	if name, ok := strings.CutPrefix(key, "BLEND"); ok {
		return "EBITEN." + name
	}
	return ""
}
