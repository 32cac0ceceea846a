package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/doc"
	"regexp"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/spec"
)

// sources returns cfg.Sources with its default, and with shader output if a merger needs that.
func (cfg Config) sources() []spec.Format {
	if cfg.Merger != "" {
		return append(slices.Clone(cfg.Sources), spec.RGBA32F)
	}
	return orDefault(cfg.Sources, SameSource)
}

// slotSuffix ends the name of a state that is one slot of a desc.
var slotSuffix = regexp.MustCompile(`RT[0-7]$`)

// descs checks cfg.Descs, and returns them in order of name, beside a desc for each other state.
func (cfg Config) descs() (list []emit.Desc, err error) {
	if cfg.Merger == "" && len(cfg.Descs) > 0 {
		return nil, errors.New("only a merger takes a whole desc: add one, as in -merger Merger")
	}
	if doc.IsPredeclared(cfg.Merger) || cfg.Merger == "init" || cfg.Merger == "main" {
		return nil, fmt.Errorf("merger name %q: Go has that name already: use one such as Merger", cfg.Merger)
	}
	given := map[string]*spec.BlendDesc{}
	for _, d := range cfg.Descs {
		if err := checkName("desc name", d.Name, "Leaves"); err != nil {
			return nil, err
		}
		if err := cmp.Or(d.Desc.Validate(), cfg.takes(d.Desc)); err != nil {
			return nil, fmt.Errorf("%s: %w", d.Name, err)
		}
		list, given[d.Name] = append(list, emit.Desc{Name: d.Name, BlendDesc: d.Desc}), &d.Desc
	}
	for _, s := range cfg.States {
		if d := given[s.Name]; d != nil && d.Target(0).Canonical() != s.Desc.Canonical() {
			return nil, fmt.Errorf("duplicate name %s, for a desc and another state: rename one", s.Name)
		} else if d == nil && given[slotSuffix.ReplaceAllString(s.Name, "")] == nil {
			list = append(list, emit.Desc{Name: s.Name, BlendDesc: spec.BlendDesc{RenderTarget: [spec.MaxRenderTargets]spec.RenderTargetBlendDesc{s.Desc}}})
		}
	}
	slices.SortFunc(list, func(a, b emit.Desc) int { return strings.Compare(a.Name, b.Name) })
	return list, nil
}

// takes returns an error if none of the formats can take a slot of d.
func (cfg Config) takes(d spec.BlendDesc) error {
	formats := orDefault(cfg.Formats, spec.RGBA8)
	for slot := range d.RenderTarget {
		if s := d.Target(slot); !slices.ContainsFunc(formats, func(f spec.Format) bool { return s.ValidateFormats(f, f) == nil }) {
			return fmt.Errorf("target %d: %w", slot, s.ValidateFormats(formats[0], formats[0]))
		}
	}
	return nil
}
