package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/internal/suggest"
)

// refusal is a family of formats that no blend can target.
type refusal struct {
	reason   string
	prefixes string // of folded names, with spaces between them
	parts    string // anywhere in folded names
	values   []Format
}

var refusals = [...]refusal{
	{"a block-compressed format cannot be a render target: use one such as R8G8B8A8_UNORM", "BC ASTC ETC EAC DXT", "",
		[]Format{70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 94, 95, 96, 97, 98, 99}},
	{typeless + "R8G8B8A8_UNORM", "", "TYPELESS", []Format{1, 5, 9, 15, 19, 21, 22, 23, 27, 33, 39, 44, 46, 47, 48, 53, 60, 90, 92}},
	{"a depth or stencil format is never blended: use one such as R32_FLOAT", "D16 D24 D32 DEPTH STENCIL", "", []Format{20, 40, 45, 55}},
	{"video needs no kernel of your own: package github.com/blendgen/blendgen/kernels/video draws overlays on 8-bit frames, planar or NV12",
		"P01 P21 P41 Y21 Y41 V208 V210 V408 420 422 444", "YUV YVU YUY UYV YCBCR NV1 NV2 I41 I42 I44 YV1 YV2 YU1 P208 2PLANE 3PLANE",
		[]Format{100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 130, 131, 132}},
}

const typeless = "a typeless format gives its bits no meaning to blend: use one such as "

// ParseFormat reads a format: its DXGI name with or without DXGI_FORMAT_, its
// DXGI value, its short name, or its WebGPU or Vulkan name, in any letter case.
// Vulkan lists a packed format from the highest bit, so its R5G6B5_UNORM_PACK16
// is [B5G6R5], as is rgb565. Where a name means different bytes to different
// libraries or CPUs, such as ARGB8888, the error says which format to write.
// Text of the form NAME=LAYOUT goes to [ParseLayout].
func ParseFormat(text string) (Format, error) {
	if name, layout, ok := strings.Cut(text, "="); ok {
		return ParseLayout(name, layout)
	}
	if n, ok := number(text); ok && !Format(n).Valid() {
		return 0, unsupportedNumber(Format(n))
	}
	f, _, err := formatNames.lookup(text)
	if err == nil {
		return f, nil
	}
	key := unqualified(fold(text), goFormat)
	for _, prefix := range [...]string{"DXGIFORMAT", "VKFORMAT", fold(goFormat)} {
		key = strings.TrimPrefix(key, prefix)
	}
	for _, kind := range [...]string{"UNORM", "FLOAT"} {
		if typed, _, err := formatNames.lookup(strings.Replace(key, "TYPELESS", kind, 1)); err == nil && strings.Contains(key, "TYPELESS") {
			return 0, fmt.Errorf("format %q: %s%v", strings.TrimSpace(text), typeless, typed)
		}
	}
	for _, r := range refusals {
		if slices.ContainsFunc(strings.Fields(r.prefixes), func(p string) bool { return strings.HasPrefix(key, p) }) ||
			slices.ContainsFunc(strings.Fields(r.parts), func(p string) bool { return strings.Contains(key, p) }) {
			return 0, fmt.Errorf("format %q: %s", strings.TrimSpace(text), r.reason)
		}
	}
	if packed, ok := parsePacked(key); ok {
		return packed.format(strings.TrimSpace(text))
	}
	// Nearly every letter of a format's name has a meaning, so only swapped ones are a typo.
	if unknown := new(unknownName); errors.As(err, &unknown) {
		unknown.near = slices.DeleteFunc(slices.Clone(unknown.near), func(name string) bool { return !suggest.SameLetters(name, text) })
	}
	return 0, fmt.Errorf("%w%s", err, layoutAdvice(strings.TrimSpace(text)))
}

var formatNames = vocabulary[Format]{noun: "format", goType: goFormat, limit: len(formatTable), spellings: func(f Format) []string {
	info := f.Info()
	names := append([]string{strings.ToLower(info.Short), info.Name, info.WebGPU}, vulkanNames(info)...)
	names = append(names, webGPUInGo(goFormat, info.WebGPU)...)
	if f == RGB8 || f == BGR8 {
		return names
	}
	return append(names, "DXGI_FORMAT_"+info.Name)
}}

// vulkanNames derives a format's names in Vulkan from its DXGI name. Vulkan has
// no format with padding.
func vulkanNames(info FormatInfo) []string {
	layout, kind, _ := strings.Cut(info.Name, "_")
	if strings.Contains(layout, "X") {
		return nil
	}
	channels, _ := cutChannels(layout)
	float, pack := "SFLOAT", ""
	if len(channels) > info.Size/info.Element.Size() { // they share one element
		slices.Reverse(channels)
		float, pack = "UFLOAT", fmt.Sprintf("_PACK%d", 8*info.Size)
	}
	kind = strings.NewReplacer("UNORM_SRGB", "SRGB", "FLOAT", float, "SHAREDEXP", float).Replace(kind)
	name := strings.Join(channels, "") + "_" + kind + pack
	names := []string{name, "VK_FORMAT_" + name}
	// These formats began in an extension.
	if suffix, ok := map[string]string{"A8_UNORM": "_KHR", "A4R4G4B4_UNORM_PACK16": "_EXT"}[name]; ok {
		names = append(names, "VK_FORMAT_"+name+suffix)
	}
	return names
}

// unsupportedNumber explains a value that is not in the format table.
func unsupportedNumber(f Format) error {
	for _, r := range refusals {
		if slices.Contains(r.values, f) {
			return fmt.Errorf("format %d: %s", uint32(f), r.reason)
		}
	}
	return fmt.Errorf("format %d is not one of the render-target formats: use one such as %v (%d)", uint32(f), RGBA8, uint32(RGBA8))
}
