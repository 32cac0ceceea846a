package spec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/blendgen/blendgen/internal/suggest"
)

const modePrefix = "mode."

// ParseMode reads a mode's name, with or without "mode." before it: its own, or
// the one it has in CSS, Vulkan, OpenGL, OpenRaster, cairo, pixman or XRender, in
// any letter case. It may end in +locked, +conjoint or +disjoint.
func ParseMode(text string) (Mode, error) {
	c, err := parseSuffixed(text)
	if c.StraightSource || c.StraightTarget {
		return 0, fmt.Errorf("%q has an alpha form, which belongs to a Composite: use ParseComposite", strings.TrimSpace(text))
	}
	return c.Mode, err
}

// lookupMode reads a name that has no suffix.
func lookupMode(text string) (Mode, error) {
	name, _ := cutModePrefix(text)
	key := operatorKey(name)
	if key == "" {
		return 0, errors.New("a mode's name is missing: write one such as mode.Multiply")
	}
	var names, choices []string
	for _, row := range Modes() {
		for _, m := range [...]Mode{row, row.Conjoint(), row.Disjoint()} {
			for _, spelling := range m.spellings() {
				if fold(spelling) == key {
					return m, nil
				}
				names = append(names, modePrefix+spelling)
			}
		}
		choices = append(choices, row.String())
	}
	if err := suffixAlone(name); err != nil {
		return 0, err
	}
	return 0, fmt.Errorf("unknown mode %q: %s", name, suggest.Advice(modePrefix+name, names, choices))
}

func (m Mode) spellings() []string {
	if _, kind := m.Split(); kind != LayeringPlain {
		return m.overlapOperators()
	}
	info := m.Info()
	names := append([]string{info.Name}, info.CSS...)
	if info.Vulkan != "" {
		names = append(names, vulkanStem(info.Vulkan), info.Vulkan, info.OpenGL)
	}
	if stem, ok := strings.CutSuffix(info.OpenGL, "_KHR"); ok {
		names = append(names, stem+"_NV")
	}
	return append(names, m.operatorNames()...)
}

func vulkanStem(name string) string {
	return strings.TrimSuffix(strings.TrimPrefix(name, "VK_BLEND_OP_"), "_EXT")
}

func cutModePrefix(text string) (name string, found bool) {
	if head, tail, dotted := strings.Cut(text, "."); dotted && fold(head) == "MODE" {
		return strings.TrimSpace(tail), true
	}
	return strings.TrimSpace(text), false
}

// ParseComposite reads the state text of a mode:
//
//	mode.NAME[+locked|+conjoint|+disjoint][+straight|+straightsrc|+straightdst][:MASK]
//
// NAME is any that [ParseMode] accepts. A full name, such as
// VK_BLEND_OP_OVERLAY_EXT, CAIRO_OPERATOR_OVER or svg:multiply, needs no "mode.".
// The suffixes come in any order, and an overlap may have its name in Vulkan or
// OpenGL. MASK lists the channels to write, as for [ParseState].
func ParseComposite(text string) (Composite, error) {
	if callsMode(text) {
		return Composite{}, errors.New("mode(FORMULA) works only when generating kernels: name a mode here, such as mode.Multiply")
	}
	body, maskText, masked := cutMask(text)
	c, err := parseSuffixed(body)
	if err != nil {
		return Composite{}, err
	}
	name, _, _ := strings.Cut(body, "+")
	if name, prefixed := cutModePrefix(name); !prefixed && !isExtensionName(name) && !isOperatorName(name) {
		return Composite{}, fmt.Errorf("%q names a mode only after %q: write %v", name, modePrefix, c)
	}
	if masked {
		written, err := parseMask(maskText)
		if err != nil {
			return Composite{}, err
		}
		c.Keep = written ^ ColorWriteEnableAll
	}
	return c, nil
}

// callsMode reports whether text starts with "mode(".
func callsMode(text string) bool {
	head, _, called := strings.Cut(text, "(")
	return called && fold(head) == "MODE"
}

// isExtensionName reports whether a mode's name has the suffix of a Vulkan or
// OpenGL extension, so that it cannot be a preset's or a factor's too.
func isExtensionName(name string) bool {
	key := fold(name)
	return strings.HasSuffix(key, "EXT") || strings.HasSuffix(key, "KHR") || strings.HasSuffix(key, "NV")
}
