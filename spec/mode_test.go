package spec

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestModeTable(t *testing.T) {
	var got [][]string
	for _, m := range Modes() {
		row := modeTable[m]
		columns := []string{row.name, strings.TrimSuffix(strings.TrimPrefix(row.vulkan, "VK_BLEND_OP_"), "_EXT"), row.css, row.weights, row.color}
		for i, text := range columns {
			if text == "" {
				columns[i] = "-"
			}
		}
		if row.alpha != "" {
			columns = append(columns, row.alpha)
		}
		got = append(got, columns)
	}
	if diff := cmp.Diff(readTable(t, "modes.tsv"), got); diff != "" {
		t.Errorf("(-file +table):\n%s", diff)
	}
}

func TestEveryNameOfAModeParses(t *testing.T) {
	for _, m := range Modes() {
		for _, name := range m.spellings() {
			for _, text := range []string{name, strings.ToLower(name), " Mode." + strings.ToUpper(name) + "\r\n"} {
				if got, err := ParseMode(text); got != m || err != nil {
					t.Errorf("ParseMode(%q) = %v, %v, want %v", text, got, err, m)
				}
			}
		}
	}
}

func TestCompositeTextParsesBack(t *testing.T) {
	for _, m := range Modes() {
		for i := range 8 {
			want := Composite{m, i&1 != 0, i&2 != 0, ColorWriteEnable(i+int(m)) % 16}
			if got, err := ParseComposite(want.String()); got != want || err != nil {
				t.Errorf("%v parses as %v, %v", want, got, err)
			}
		}
	}
}

func TestParseComposite(t *testing.T) {
	for text, want := range map[string]string{
		"mode.soft-light+straight":                          "mode.SoftLight+straight",
		"mode.normal + StraightSrc : RGB":                   "mode.SourceOver+straightsrc:rgb",
		"mode.add":                                          "mode.LinearDodge",
		"mode.Addition+straight":                            "mode.LinearDodge+straight",
		"CAIRO_OPERATOR_ADD":                                "mode.PlusClamped",
		"VK_BLEND_OP_OVERLAY_EXT":                           "mode.Overlay",
		"GL_HSL_HUE_KHR+straightdst:none":                   "mode.Hue+straightdst:none",
		"mode.Multiply+straight+LOCKED:rg":                  "mode.Multiply+locked+straight:rg",
		"svg:multiply+uncorrelated+locked":                  "mode.Multiply+locked",
		"VK_BLEND_OP_XOR_EXT+VK_BLEND_OVERLAP_CONJOINT_EXT": "mode.Xor+conjoint",
		"GL_OVERLAY_NV+GL_DISJOINT_NV":                      "mode.Overlay+disjoint",
		"PIXMAN_OP_SATURATE":                                "mode.DestinationOver+disjoint",
		"cairo.OPERATOR_SATURATE+straight":                  "mode.DestinationOver+disjoint+straight",
		"PIXMAN_OP_CONJOINT_IN_REVERSE":                     "mode.DestinationIn+conjoint",
		"PictOpDisjointSrc":                                 "mode.Copy+disjoint",
		"VK_BLEND_OVERLAP_DISJOINT_EXT":                     "write one such as mode.SourceOver+disjoint",
		"PIXMAN_OP_SATURATE+conjoint":                       "a mode has one overlap",
		"mode.Hue+uncorrelated+disjoint":                    "a mode has one overlap",
		"mode.Xor+locked":                                   "its weights X, Y and Z are 011",
		"overlay":                                           `"overlay" names a mode only after "mode.": write mode.Overlay`,
		"mode.ovrlay":                                       "did you mean mode.Overlay?",
		"mode.":                                             "a mode's name is missing",
		"mode.Hue+strait":                                   `unknown alpha form "+strait"`,
		"mode.Hue+straightsrc+straightdst":                  "write one of +straight (both sides)",
		"mode.Hue:rgb+straight":                             "bad write mask",
		"mode(s*d)":                                         "only when generating kernels",
	} {
		c, err := ParseComposite(text)
		if err == nil && c.String() != want || err != nil && (strings.HasPrefix(want, "mode.") || !strings.Contains(err.Error(), want)) {
			t.Errorf("ParseComposite(%q) = %v, %v, want %s", text, c, err, want)
		}
	}
}

func TestLayerings(t *testing.T) {
	valid := 0
	for m := range 256 {
		want := Composite{Mode: Mode(m), StraightTarget: true}
		if err := want.ValidateFormats(RGBA8, RGBA8); want.Mode.Valid() != (err == nil) {
			t.Errorf("%v: %v", want, err)
		}
		if want.Mode.Valid() {
			valid++
			if got, err := ParseComposite(want.String()); got != want || err != nil {
				t.Errorf("%v parses as %v, %v", want, got, err)
			}
		}
	}
	if want := 51 + 2*40 + 28; valid != want { // the rows, those with weights, and those with 111
		t.Errorf("%d modes are valid, want %d", valid, want)
	}
	for m, want := range map[Mode]string{
		ModeHue.Locked().Locked():              "",
		ModeInvert.Locked():                    "Invert cannot be locked, as its weights X, Y and Z are 101",
		ModePlus.Locked():                      "Plus cannot be locked, as it has no weights",
		ModeRed.Conjoint():                     "Red cannot be conjoint, as it has no weights",
		ModeHue.Locked().Disjoint().Conjoint(): "a locked mode has the default overlap",
		ModeHue.Conjoint().Disjoint().Locked(): "a mode has one overlap",
	} {
		checkError(t, m.String(), Composite{Mode: m}.ValidateFormats(RGBA8, RGBA8), want)
	}
}

func TestBareModeNamePointsToTheMode(t *testing.T) {
	for _, m := range Modes() {
		name := strings.ToLower(m.String())
		isPreset := slices.ContainsFunc(Presets(), func(p Preset) bool { return p.Name == m.String() })
		if _, err := ParseState(name); isPreset != (err == nil) || err != nil && !strings.Contains(err.Error(), "write mode."+m.String()) {
			t.Errorf("ParseState(%q): %v", name, err)
		}
	}
	for _, text := range []string{"mode.Overlay", "mode(min(s, d))", "int(s + d)"} {
		if _, err := ParseState(text); err == nil || !strings.Contains(err.Error(), "not a Direct3D blend state") {
			t.Errorf("ParseState(%q): %v", text, err)
		}
	}
}

func TestCompositeFormats(t *testing.T) {
	for _, f := range Formats() {
		err := Composite{}.ValidateFormats(f, RGBA8)
		if refused := f.Kind() == KindSnorm || !f.Blendable(); refused != (err != nil) || refused && !strings.Contains(err.Error(), f.String()) {
			t.Errorf("onto %v: %v", f, err)
		}
		if err := (Composite{}).ValidateFormats(RGBA8, f); f.Blendable() != (err == nil) {
			t.Errorf("from %v: %v", f, err)
		}
	}
	for _, c := range []Composite{{Mode: 51}, {Keep: 16}} {
		if c.ValidateFormats(RGBA8, RGBA8) == nil {
			t.Errorf("%#v is valid", c)
		}
	}
}
