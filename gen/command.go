package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/spec"
)

// command returns a comment with the command that makes cfg's files. Its lists
// are sorted and its states spelled out, so it holds no path, and does not change
// with the order or the spelling of what was typed.
func (cfg Config) command(prefix string, blends []namedBlend) []string {
	format := func(f spec.Format) string {
		switch f {
		case SameSource:
			return "same"
		case PlanarSource:
			return "planar"
		}
		if f.IsLayout() {
			return f.String()
		}
		return strings.ToLower(f.Info().Short)
	}
	lines := []string{
		"blendgen -pkg " + cfg.Package + " -prefix " + prefix,
		"-format " + sortedList(orDefault(cfg.Formats, spec.RGBA8), format),
		"-source " + sortedList(cfg.sources(), format),
		"-variants " + sortedList(orDefault(cfg.Variants, Row), Variant.String),
		"-isa " + sortedList(append(slices.Clone(orDefault(cfg.ISAs, ISAs()...)), Go), ISA.String),
	}
	if slices.Contains(cfg.Shapes, ShapeRect) {
		lines = append(lines, "-shapes "+sortedList(cfg.Shapes, Shape.String))
	}
	if cfg.Merger != "" {
		lines = append(lines, "-merger "+cfg.Merger)
	}
	for _, d := range slices.SortedFunc(slices.Values(cfg.Descs), func(a, b Desc) int { return strings.Compare(a.Name, b.Name) }) {
		lines = append(lines, fmt.Sprintf("-desc '%s=%s'", d.Name, algebra.DescText(d.Desc)))
	}
	if cfg.Lookup != "" {
		lines = append(lines, "-lookup "+cfg.Lookup)
	}
	if cfg.Writer != "" {
		lines = append(lines, "-writer "+cfg.Writer)
	}
	flags := len(lines)
	for _, b := range blends {
		lines = append(lines, fmt.Sprintf("'%s=%v'", b.name, b.Blend))
	}
	slices.Sort(lines[flags:])
	return strings.Split("//\t"+strings.Join(lines, " \\\n//\t\t"), "\n")
}

func sortedList[T spec.Format | Variant | Shape | ISA](list []T, name func(T) string) string {
	var names []string
	for _, item := range slices.Compact(slices.Sorted(slices.Values(list))) {
		names = append(names, name(item))
	}
	return strings.Join(names, ",")
}
