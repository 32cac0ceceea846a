package spec

import (
	"fmt"
	"slices"
	"strings"
)

// refusal is a family of DXGI formats that no blend can target.
type refusal struct {
	rule     string
	instead  Format
	prefixes []string // of folded names
	parts    []string // anywhere in folded names
	values   []Format
}

var refusals = [...]refusal{
	{"a block-compressed format cannot be a render target", RGBA8, []string{"BC", "ASTC", "ETC", "EAC", "DXT"}, nil,
		[]Format{70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 94, 95, 96, 97, 98, 99}},
	{"a typeless format gives its bits no meaning to blend", RGBA8, nil, []string{"TYPELESS"},
		[]Format{1, 5, 9, 15, 19, 21, 22, 23, 27, 33, 39, 44, 46, 47, 48, 53, 60, 90, 92}},
	{"a depth or stencil format is never blended", R32F, []string{"D16", "D24", "D32", "DEPTH", "STENCIL"}, nil,
		[]Format{20, 40, 45, 55}},
	{"a SINT format takes neither blending nor logic ops", RGBA8Uint, nil, []string{"SINT"},
		[]Format{4, 8, 14, 18, 32, 38, 43, 52, 59, 64}},
}

// ParseFormat reads a format: its DXGI name with or without DXGI_FORMAT_, its
// DXGI value, its short name or its WebGPU name, in any letter case.
func ParseFormat(text string) (Format, error) {
	if n, ok := number(text); ok && !Format(n).Valid() {
		return 0, unsupportedNumber(Format(n))
	}
	f, _, err := lookup("format", text, len(formatTable), func(f Format) []string {
		info := f.Info()
		return []string{strings.ToLower(info.Short), info.Name, "DXGI_FORMAT_" + info.Name, info.WebGPU}
	})
	if err == nil {
		return f, nil
	}
	key := strings.TrimPrefix(fold(text), "DXGIFORMAT")
	for _, r := range refusals {
		if slices.ContainsFunc(r.prefixes, func(p string) bool { return strings.HasPrefix(key, p) }) ||
			slices.ContainsFunc(r.parts, func(p string) bool { return strings.Contains(key, p) }) {
			return 0, fmt.Errorf("format %q: %s: use one such as %v", strings.TrimSpace(text), r.rule, r.alternative(key))
		}
	}
	return 0, err
}

// alternative returns a format with the layout of the folded name, if there is
// one, and else the family's usual stand-in.
func (r refusal) alternative(key string) Format {
	for _, part := range r.parts {
		for _, kind := range [...]string{"UNORM", "FLOAT", "UINT"} {
			for _, f := range Formats() {
				if fold(f.String()) == strings.Replace(key, part, kind, 1) && f.Blendable() == r.instead.Blendable() {
					return f
				}
			}
		}
	}
	return r.instead
}

// unsupportedNumber explains a value that is not in the format table.
func unsupportedNumber(f Format) error {
	for _, r := range refusals {
		if slices.Contains(r.values, f) {
			return fmt.Errorf("format %d: %s: use one such as %v", uint32(f), r.rule, r.instead)
		}
	}
	return fmt.Errorf("format %d is not a blendable or UINT render-target format: use one such as %v (%d)", uint32(f), RGBA8, uint32(RGBA8))
}
