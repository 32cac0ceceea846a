package spec

import (
	"errors"
	"fmt"
	"strings"
)

// parseSuffixed reads a mode's name and the suffixes that follow it.
func parseSuffixed(text string) (c Composite, err error) {
	words := strings.Split(text, "+")
	if c.Mode, err = lookupMode(words[0]); err != nil {
		return Composite{}, err
	}
	uncorrelated := false
	for _, word := range words[1:] {
		switch kind, ok := layeringNamed(word); {
		case !ok:
			if err := c.setAlphaForm(word); err != nil {
				return Composite{}, err
			}
		case kind == LayeringPlain:
			uncorrelated = true
		default:
			c.Mode = c.Mode.With(kind)
		}
	}
	if _, kind := c.Mode.Split(); uncorrelated && (kind == LayeringConjoint || kind == LayeringDisjoint) {
		return Composite{}, errors.New("a mode has one overlap: choose uncorrelated, conjoint or disjoint")
	}
	if err := c.Mode.validate(); err != nil {
		return Composite{}, err
	}
	return c, nil
}

// layeringNamed reads locked, or an overlap as we, Vulkan or OpenGL name it.
func layeringNamed(word string) (Layering, bool) {
	key := unqualified(fold(word))
	for kind, name := range [...]string{LayeringPlain: "UNCORRELATED", LayeringConjoint: "CONJOINT", LayeringDisjoint: "DISJOINT"} {
		if key == name || key == "VKBLENDOVERLAP"+name+"EXT" || key == "GL"+name+"NV" {
			return Layering(kind), true
		}
	}
	return LayeringLocked, key == "LOCKED"
}

// suffixAlone returns what to write if word is such a suffix without a mode, or nil.
func suffixAlone(word string) error {
	kind, ok := layeringNamed(word)
	if !ok {
		return nil
	}
	return fmt.Errorf("%q says how a mode weighs its areas, and needs a mode: write one such as %v", word, Composite{Mode: ModeSourceOver.With(kind)})
}

func (c *Composite) setAlphaForm(word string) error {
	const choices = "write one of +straight (both sides), +straightsrc and +straightdst, or none for premultiplied alpha"
	switch key := fold(word); {
	case key != "STRAIGHT" && key != "STRAIGHTSRC" && key != "STRAIGHTDST":
		return fmt.Errorf("unknown alpha form %q: %s; the other suffixes are +locked, +conjoint and +disjoint", "+"+strings.TrimSpace(word), choices)
	case c.StraightSource || c.StraightTarget:
		return errors.New("a mode has one alpha form: " + choices)
	default:
		c.StraightSource, c.StraightTarget = key != "STRAIGHTDST", key != "STRAIGHTSRC"
		return nil
	}
}
