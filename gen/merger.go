package gen

import (
	"errors"
	"fmt"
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
	given := map[string]bool{}
	for _, d := range cfg.Descs {
		if err := checkName("desc name", d.Name, "Leaves"); err != nil {
			return nil, err
		}
		if err := d.Desc.Validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", d.Name, err)
		}
		list, given[d.Name] = append(list, emit.Desc{Name: d.Name, BlendDesc: d.Desc}), true
	}
	for _, s := range cfg.States {
		if !given[s.Name] && !given[slotSuffix.ReplaceAllString(s.Name, "")] {
			list = append(list, emit.Desc{Name: s.Name, BlendDesc: spec.BlendDesc{RenderTarget: [spec.MaxRenderTargets]spec.RenderTargetBlendDesc{s.Desc}}})
		}
	}
	slices.SortFunc(list, func(a, b emit.Desc) int { return strings.Compare(a.Name, b.Name) })
	return list, nil
}
