package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Preset is a state that has a name here or in some engine.
type Preset struct {
	Name    string // as package kernels exports it, or "" if only engines name it
	State   RenderTargetBlendDesc
	Aliases []string // what engines call it, such as "sdl.BLEND"
}

var presetTable = [...]struct{ name, state, aliases string }{
	{"Copy", "off:rgba", "directxtk.Opaque xna.Opaque sdl.NONE wgpu.REPLACE ebiten.Copy"},
	{"Clear", "ZERO,ZERO,ADD/ZERO,ZERO,ADD:rgba", "ebiten.Clear"},
	{"Destination", "ZERO,ONE,ADD/ZERO,ONE,ADD:rgba", "ebiten.Destination"},
	{"SourceOver", "ONE,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgba", "premultiplied directxtk.AlphaBlend xna.AlphaBlend sdl.BLEND_PREMULTIPLIED wgpu.PREMULTIPLIED_ALPHA_BLENDING ebiten.SourceOver raylib.ALPHA_PREMULTIPLY bgfx.NORMAL godot.premul_alpha"},
	{"DestinationOver", "INV_DEST_ALPHA,ONE,ADD/INV_DEST_ALPHA,ONE,ADD:rgba", "ebiten.DestinationOver"},
	{"SourceIn", "DEST_ALPHA,ZERO,ADD/DEST_ALPHA,ZERO,ADD:rgba", "ebiten.SourceIn"},
	{"DestinationIn", "ZERO,SRC_ALPHA,ADD/ZERO,SRC_ALPHA,ADD:rgba", "ebiten.DestinationIn"},
	{"SourceOut", "INV_DEST_ALPHA,ZERO,ADD/INV_DEST_ALPHA,ZERO,ADD:rgba", "ebiten.SourceOut"},
	{"DestinationOut", "ZERO,INV_SRC_ALPHA,ADD/ZERO,INV_SRC_ALPHA,ADD:rgba", "ebiten.DestinationOut"},
	{"SourceAtop", "DEST_ALPHA,INV_SRC_ALPHA,ADD/DEST_ALPHA,INV_SRC_ALPHA,ADD:rgba", "ebiten.SourceAtop"},
	{"DestinationAtop", "INV_DEST_ALPHA,SRC_ALPHA,ADD/INV_DEST_ALPHA,SRC_ALPHA,ADD:rgba", "ebiten.DestinationAtop"},
	{"Xor", "INV_DEST_ALPHA,INV_SRC_ALPHA,ADD/INV_DEST_ALPHA,INV_SRC_ALPHA,ADD:rgba", "ebiten.Xor"},
	{"Plus", "ONE,ONE,ADD/ONE,ONE,ADD:rgba", "bgfx.ADD ebiten.Lighter raylib.ADD_COLORS"},
	{"StraightOver", "SRC_ALPHA,INV_SRC_ALPHA,ADD/ONE,INV_SRC_ALPHA,ADD:rgba", "imgui sdl.BLEND wgpu.ALPHA_BLENDING godot.mix"},
	{"Lerp", "SRC_ALPHA,INV_SRC_ALPHA,ADD/SRC_ALPHA,INV_SRC_ALPHA,ADD:rgba", "directxtk.NonPremultiplied xna.NonPremultiplied raylib.ALPHA bgfx.ALPHA"},
	{"StraightPlus", "SRC_ALPHA,ONE,ADD/SRC_ALPHA,ONE,ADD:rgba", "directxtk.Additive xna.Additive godot.add raylib.ADDITIVE"},
	{"Modulate", "DEST_COLOR,ZERO,ADD/DEST_ALPHA,ZERO,ADD:rgba", "godot.mul bgfx.MULTIPLY"},
	{"Modulate2x", "DEST_COLOR,SRC_COLOR,ADD/DEST_ALPHA,SRC_ALPHA,ADD:rgba", ""},
	{"Screen", "ONE,INV_SRC_COLOR,ADD/ONE,INV_SRC_ALPHA,ADD:rgba", "bgfx.SCREEN"},
	{"Min", "ONE,ONE,MIN/ONE,ONE,MIN:rgba", "bgfx.DARKEN"},
	{"Max", "ONE,ONE,MAX/ONE,ONE,MAX:rgba", "bgfx.LIGHTEN"},
	{"Subtract", "ONE,ONE,SUBTRACT/ONE,ONE,SUBTRACT:rgba", "raylib.SUBTRACT_COLORS"},
	{"ReverseSubtract", "ONE,ONE,REV_SUBTRACT/ONE,ONE,REV_SUBTRACT:rgba", ""},
	{"CrossFade", "BLEND_FACTOR,INV_BLEND_FACTOR,ADD/BLEND_FACTOR,INV_BLEND_FACTOR,ADD:rgba", ""},
	{"SubpixelText", "ONE,INV_SRC1_COLOR,ADD/ONE,INV_SRC1_ALPHA,ADD:rgba", ""},
	{"SubpixelFill", "SRC1_COLOR,INV_SRC1_COLOR,ADD/SRC1_ALPHA,INV_SRC1_ALPHA,ADD:rgba", ""},
	{"Revealage", "ZERO,INV_SRC_COLOR,ADD/ZERO,INV_SRC_ALPHA,ADD:rgba", ""},
	{"", "SRC_ALPHA,ONE,ADD/ZERO,ONE,ADD:rgba", "sdl.ADD"},
	{"", "ONE,ONE,ADD/ZERO,ONE,ADD:rgba", "sdl.ADD_PREMULTIPLIED"},
	{"", "ZERO,SRC_COLOR,ADD/ZERO,ONE,ADD:rgba", "sdl.MOD"},
	{"", "DEST_COLOR,INV_SRC_ALPHA,ADD/ZERO,ONE,ADD:rgba", "sdl.MUL"},
	{"", "DEST_COLOR,INV_SRC_ALPHA,ADD/DEST_ALPHA,INV_SRC_ALPHA,ADD:rgba", "raylib.MULTIPLIED"},
	{"", "SRC_ALPHA,ONE,REV_SUBTRACT/SRC_ALPHA,ONE,REV_SUBTRACT:rgba", "godot.sub"},
	{"", "DEST_COLOR,INV_DEST_COLOR,SUBTRACT/DEST_ALPHA,INV_DEST_ALPHA,SUBTRACT:rgba", "bgfx.LINEAR_BURN"},
}

// Presets returns every preset, the named ones first.
func Presets() []Preset {
	list := make([]Preset, len(presetTable))
	for i, row := range presetTable {
		state, err := ParseState(row.state)
		if err != nil {
			panic("spec: preset table: " + err.Error())
		}
		list[i] = Preset{row.name, state, strings.Fields(row.aliases)}
	}
	return list
}

// presetText returns the state text of the preset with this name or alias.
func presetText(word string) (string, error) {
	key, alias := fold(word), presetAlias(fold(word))
	// Engines disagree on these words. Each has the part of an alias that marks it as a candidate.
	stem := map[string]string{"ALPHA": "ALPHA", "ADDITIVE": "ADD", "MULTIPLY": ".MUL"}[key]
	var names, candidates []string
	for _, row := range presetTable {
		known := strings.Fields(row.name + " " + row.aliases)
		for _, name := range known {
			if fold(name) == key || fold(name) == alias {
				return row.state, nil
			}
		}
		names = append(names, known...)
		i := slices.IndexFunc(known, func(name string) bool {
			return strings.HasSuffix(fold(name), "."+key) || stem != "" && strings.Contains(fold(name), stem)
		})
		switch {
		case i > 0 && row.name != "":
			candidates = append(candidates, row.name+" ("+known[i]+")")
		case i >= 0:
			candidates = append(candidates, known[i])
		}
	}
	if mode, err := ParseMode(word); err == nil {
		return "", modeAsPreset(word, mode, candidates)
	} else if isOperatorName(word) {
		return "", err
	}
	if err := cmp.Or(notOneFactor(word), suffixAlone(word)); err != nil {
		return "", err
	}
	if len(candidates) > 1 {
		return "", fmt.Errorf("preset %q is ambiguous, as engines disagree on it: use one of %s", word, strings.Join(candidates, ", "))
	}
	// bgfx borrows the names of blend modes, such as DARKEN, for states that compute something else.
	if len(candidates) == 1 && !strings.Contains(candidates[0], "bgfx.") {
		return "", fmt.Errorf("unknown preset %q: did you mean %s?", word, candidates[0])
	}
	if _, err := ParseBlend(word); err == nil {
		return "", fmt.Errorf("%q is one factor, and a state needs two: write SRC,DEST[,OP]", word)
	}
	return "", &unknownName{"preset", word, append(names, "off"), presetsLike(word, names)}
}

// presetsLike returns the names of the engine that word starts with, or else
// those that belong to no engine.
func presetsLike(word string, names []string) []string {
	if !slices.ContainsFunc(names, func(name string) bool { return engineOf(name) == engineOf(word) }) {
		word = ""
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return engineOf(name) != engineOf(word) })
}

func engineOf(name string) string { return fold(name[:strings.IndexByte(name, '.')+1]) }

// modeAsPreset is the error for a mode's name where a preset's belongs. Engines
// give some of these names to states that only resemble the mode.
func modeAsPreset(word string, mode Mode, states []string) error {
	text := fmt.Sprintf("%q is a blend mode, not a preset: write %v", word, Composite{Mode: mode})
	switch {
	case len(states) > 1:
		text += "; as a state it is ambiguous, as engines disagree on it: use one of " + strings.Join(states, ", ")
	case len(states) == 1:
		text += "; the state " + states[0] + " is not the same blend"
	}
	return errors.New(text)
}
